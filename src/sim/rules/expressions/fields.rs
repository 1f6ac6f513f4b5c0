//! The fields of fighters, the hit, the event and the game, as expressions read them.

use glam::Vec3;

use crate::content::damage::DamageType;
use crate::content::moves::HitOutcome;
use crate::content::rulebook::{Trigger, VariableValue};
use crate::content::scripting::api::{EventField, Field, FighterField, GameField, HitField, Kind};
use crate::content::scripting::{NOBODY, Value};
use crate::math::time::TICKS_PER_SECOND;
use crate::math::{angle_delta, yaw_of};
use crate::sim::rules::context::{HitInfo, RuleContext};
use crate::sim::{FighterId, FighterRef, Fighters, Sim};

/// A field's value, and the further operations that reading it counts as.
pub fn get(sim: &Sim, context: &RuleContext, serial: u32, field: Field) -> (Value, u32) {
    let id = find(sim, context, serial);
    let value = match field {
        Field::Resource(resource) => sim.count_of(id, resource).into(),
        Field::Stat(stat) => sim.stat_of(id, stat).into(),
        Field::Variable(variable) => match sim.variable(serial, variable) {
            Some(VariableValue::Fighter(serial)) => Value::Fighter(*serial),
            Some(VariableValue::Text(text)) => text.as_str().into(),
            Some(VariableValue::Point(point)) => Value::Point(*point),
            None => Value::Nothing,
        },
        Field::Fighter(field) => sim.with_fighters(|fighters| match fighters.get(id) {
            Some(fighter) => of_fighter(sim, context, fighters, &fighter, field),
            None => blank(FighterField::ALL[field as usize].2),
        }),
        Field::Hit(field) => {
            let unsettled =
                context.trigger.is_some_and(Trigger::is_before_hit).then(|| sim.unsettled_hit());
            match unsettled.flatten().or(context.hit) {
                Some(hit) => of_hit(sim, context, &hit, field),
                None => blank(HitField::ALL[field as usize].2),
            }
        }
        Field::Event(EventField::Name) => sim.content.name(context.name).into(),
        Field::Event(EventField::Amount) => context.amount.into(),
        Field::Event(EventField::Point) => Value::Point(
            context.point.or(sim.stance(context.subject).map(|(feet, _)| feet)).unwrap_or_default(),
        ),
        Field::Game(field) => of_game(sim, field),
    };
    let scans_all = field == Field::Game(GameField::FoesLeft);
    (value, if scans_all { sim.state.order.len() as u32 / 16 } else { 0 })
}

pub fn find(sim: &Sim, context: &RuleContext, serial: u32) -> FighterId {
    let known = [context.subject, context.other].into_iter().find(|id| id.serial == serial);
    known.or_else(|| sim.state.find(serial)).unwrap_or(FighterId::NOBODY)
}

fn blank(kind: Kind) -> Value {
    match kind {
        Kind::Bool => false.into(),
        Kind::Number => 0.into(),
        Kind::Text | Kind::Name(_) => "".into(),
        Kind::Fighter => Value::Fighter(NOBODY),
        Kind::Place => Value::Point(Vec3::ZERO),
        Kind::List => Value::Fighters(Vec::new()),
    }
}

pub fn seconds(ticks: u32) -> Value {
    Value::Number(f64::from(ticks) / f64::from(TICKS_PER_SECOND))
}

fn of_fighter(
    sim: &Sim,
    context: &RuleContext,
    fighters: &Fighters,
    fighter: &FighterRef,
    field: FighterField,
) -> Value {
    use FighterField::*;
    let (content, playing, body) = (&sim.content, fighter.playing(), fighter.body);
    // `distance` and its like lie between `self` and `other`, or between a third fighter and `self`.
    let counterpart = || {
        fighters.get(if fighter.id == context.subject { context.other } else { context.subject })
    };
    let offset = || counterpart().map(|other| other.body.now.position - body.now.position);
    let serial = |id: Option<FighterId>| Value::Fighter(id.map_or(NOBODY, |id| id.serial));
    match field {
        Exists => true.into(),
        Alive => fighter.vitals.is_alive().into(),
        IsPlayer => fighter.identity.is_player.into(),
        Character => content.name(fighter.identity.character).into(),
        Faction => content.name(fighter.identity.faction.name).into(),
        HealthFraction => Value::Number(
            f64::from(fighter.vitals.health.max(0)) / f64::from(fighter.vitals.full_health),
        ),
        Weapon => fighter.identity.weapon.map_or("", |id| content.name(id)).into(),
        Move => playing.map_or("", |playing| content.name(playing.active.action)).into(),
        Frame => playing.map_or(0.0, |playing| playing.frame()).into(),
        Attacking => playing.is_some_and(|playing| playing.definition.is_attack()).into(),
        Guarding => {
            playing.is_some_and(|playing| playing.is_in(|entry| entry.guard || entry.parry)).into()
        }
        Staggered => fighter.move_state.is_in_hitstun().into(),
        Exposed => fighter.is_exposed().into(),
        Held => fighter.holder().is_some().into(),
        Holding => fighter.victim().is_some().into(),
        Invulnerable => fighter.is_invulnerable().into(),
        Grounded => body.counts_as_grounded().into(),
        Airborne => (!body.counts_as_grounded()).into(),
        Camera => fighter.controls.camera.map_or("", |id| content.name(id)).into(),
        Crouching => body.is_crouching.into(),
        MovementMode => fighter.modes.kind().map_or("", |kind| kind.name()).into(),
        Alert => (fighter.identity.is_player || fighter.controls.hunted.is_some()).into(),
        AlertLevel => fighter.alert().level.into(),
        AlertState => fighter.alert().state.key().into(),
        Position => Value::Point(body.now.position),
        Yaw => angle_delta(0.0, body.now.yaw).to_degrees().into(),
        Speed => {
            ((body.now.position - body.last.position).length() * TICKS_PER_SECOND as f32).into()
        }
        Age => seconds(sim.state.rules.now.wrapping_sub(fighter.identity.born)),
        SinceHurt => seconds(sim.tick().saturating_sub(fighter.vitals.damaged_at)),
        StyleRank => {
            sim.style_display(fighter.id).rank.map_or(0, |(index, _)| index as u32 + 1).into()
        }
        ComboHits => sim.style_display(fighter.id).combo.into(),
        Foe => serial(sim.foe_of(fighter)),
        Attacker => serial(fighter.pain.attacker.map(|(id, _)| id)),
        Distance => offset().map_or(FAR, Vec3::length).into(),
        Bearing => offset()
            .map_or(0.0, |to| angle_delta(body.now.yaw, yaw_of(to)).abs().to_degrees())
            .into(),
        Height => offset().map_or(0.0, |to| -to.y).into(),
        PlayerNumber => sim.slot_of(fighter.id).map_or(0, |slot| slot as u32 + 1).into(),
        RoundsWon => sim.rounds_won(fighter.identity.faction).into(),
        ReviveProgress => {
            let fallen = sim.fallen().find(|fallen| fallen.fighter == fighter.id);
            fallen.and_then(|fallen| fallen.progress).unwrap_or(0.0).into()
        }
        Hostile => {
            fighters.get(context.subject).is_some_and(|it| fighter.is_hostile_to(&it)).into()
        }
    }
}

/// The distance in metres to a fighter that is not there, so that it is never near.
pub const FAR: f32 = 1_000_000.0;

fn of_hit(sim: &Sim, context: &RuleContext, hit: &HitInfo, field: HitField) -> Value {
    use HitField::*;
    let content = &sim.content;
    match field {
        Amount => Value::Number(hit.amount.into()),
        Lost => Value::Number(hit.lost.into()),
        Type => DamageType::name(hit.kind, &content.names).into(),
        Move => content.name(hit.by).into(),
        Projectile => content.name(hit.projectile).into(),
        Zone => content.name(hit.zone).into(),
        Melee => hit.is_melee.into(),
        Direct => hit.is_direct.into(),
        Critical => hit.is_critical.into(),
        FromBehind => hit.is_from_behind.into(),
        Blocked => (hit.outcome == HitOutcome::Block).into(),
        Parried => (hit.outcome == HitOutcome::Parry).into(),
        Lethal => hit.is_lethal.into(),
        Point => Value::Point(context.point.unwrap_or_default()),
    }
}

fn of_game(sim: &Sim, field: GameField) -> Value {
    let (content, setup) = (&sim.content, sim.setup());
    match field {
        GameField::Time => seconds(sim.state.rules.now),
        GameField::Wave => sim.state.score.wave.into(),
        GameField::FoesLeft => sim.foes_left().into(),
        GameField::Level => content.name(sim.level().name).into(),
        GameField::Difficulty => {
            setup.difficulty.or(content.difficulty).map_or("", |id| content.name(id)).into()
        }
        GameField::Players => {
            Value::Fighters(sim.living_players().map(|player| player.fighter.serial).collect())
        }
        GameField::FallenPlayers => {
            Value::Fighters(sim.fallen().map(|fallen| fallen.fighter.serial).collect())
        }
        GameField::PlayerCount => (sim.present_slots().count() as u32).into(),
        GameField::RoundNumber => sim.round().map_or(0, |round| round.number).into(),
        GameField::RoundTimeLeft => seconds(sim.round().and_then(|it| it.time_left).unwrap_or(0)),
    }
}

impl Sim {
    /// The fighter that it is locked on to, attacking or hunting, or else the nearest foe that it
    /// could lock on to.
    pub(in crate::sim) fn foe_of(&self, fighter: &FighterRef) -> Option<FighterId> {
        let attacked = fighter.move_state.active.as_ref().and_then(|active| active.target);
        let nearest = || {
            let (feet, range) =
                (fighter.body.now.position, fighter.character.movement.lock_range.0);
            let foes = self.grid.foes_within(feet, range, fighter.identity.faction);
            let foes = foes.filter(|proxy| proxy.is_foe_of(fighter.identity.faction));
            foes.min_by(|a, b| a.gap(feet).total_cmp(&b.gap(feet)).then(a.id.cmp(&b.id)))
                .map(|proxy| proxy.id)
        };
        let chosen = attacked.or(fighter.lock.target).or(fighter.controls.hunted);
        // Only a player searches, because in a crowd every search would cost as much as a hit.
        chosen.or_else(|| fighter.identity.is_player.then(nearest).flatten())
    }
}
