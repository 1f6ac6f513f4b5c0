//! Works out where an action happens, and builds the commands that have a place.

use glam::{Vec2, Vec3};

use super::actions;
use super::context::{Author, RuleContext};
use super::expressions::{amount, evaluate};
use crate::content::fx::Script;
use crate::content::level::{Faction, Pickup};
use crate::content::rulebook::{Place, Position, Salvo, Summons};
use crate::content::scripting::{Expression, Value};
use crate::content::{Character, Cue, Feedback, Id};
use crate::math::{yaw_direction, yaw_of};
use crate::physics::Layers;
use crate::physics::controller::{Capsule, CharacterController};
use crate::sim::{Command, FighterId, Side, Sim};

/// Metres from the origin beyond which nothing happens.
const MAX_DISTANCE: f32 = 10_000.0;
/// Metres above and below a place within which something that is put there lands on the ground.
const GROUND_SNAP: f32 = 1.5;
/// Metres to the point that a projectile is aimed at, if it has only a direction.
const AIM_DISTANCE: f32 = 10.0;
/// Metres around its place over which a drop of several pickups is scattered.
const DROP_SPREAD: f32 = 1.6;
/// What spawning a fighter counts as, in the work that a tick's rules may do.
const SPAWN_WORK: u32 = 50;
/// Metres within which a pickup counts as dropped beside a fighter.
const NEAR_DROP: f32 = 8.0;

#[derive(Clone, Copy)]
pub struct Spot {
    pub position: Vec3,
    /// A clear point that `position` is measured from. Nothing is put beyond a wall from it.
    pub anchor: Vec3,
    pub yaw: Option<f32>,
    /// The fighter that stands there.
    pub fighter: Option<FighterId>,
    /// It is a marker, a fighter or a position in the level, and not a point that has been worked out.
    pub is_in_level: bool,
}

impl Spot {
    fn at(position: Vec3) -> Self {
        Self { position, anchor: position, yaw: None, fighter: None, is_in_level: false }
    }

    fn in_level(position: Vec3) -> Self {
        Self { is_in_level: true, ..Self::at(position) }
    }
}

impl Sim {
    /// Where a fighter stands, and the yaw that it faces.
    pub(super) fn stance(&self, id: FighterId) -> Option<(Vec3, f32)> {
        self.with_fighters(|fighters| {
            fighters.get(id).map(|found| (found.body.now.position, found.body.now.yaw))
        })
    }

    pub(in crate::sim) fn spot_of(&self, id: FighterId) -> Option<Spot> {
        Some(Spot { fighter: Some(id), ..Spot::in_level(self.stance(id)?.0) })
    }

    /// A point, a fighter or a marker's name. It is `None` for a fighter that has gone.
    pub(super) fn spot(&self, value: &Value) -> Result<Option<Spot>, String> {
        match value {
            Value::Point(point) if point.length() < MAX_DISTANCE => Ok(Some(Spot::at(*point))),
            Value::Point(_) => Err(format!("this point is over {MAX_DISTANCE} m from the origin")),
            Value::Fighter(serial) => Ok(self.state.find(*serial).and_then(|id| self.spot_of(id))),
            Value::Text(name) => {
                let marker = self.level().markers.find(name);
                let marker = marker.ok_or_else(|| format!("this level has no marker `{name}`"))?;
                let yaw = Some(yaw_of(marker.matrix3.z_axis.into()));
                Ok(Some(Spot { yaw, ..Spot::in_level(marker.translation.into()) }))
            }
            _ => Err("a point, a fighter or a marker's name is needed here".into()),
        }
    }

    /// The point of a spot that is aimed at, or launched from: a fighter's chest.
    pub(super) fn aim_point(&self, spot: Spot) -> Vec3 {
        let chest = spot
            .fighter
            .and_then(|id| self.with_fighters(|fighters| Some(fighters.get(id)?.chest())));
        chest.unwrap_or(spot.position)
    }

    /// The nearest point to a spot, on the way from its anchor, where a body fits.
    pub(super) fn settle(&self, spot: Spot, capsule: Capsule) -> Vec3 {
        const STEPS: u8 = 8;
        let (collision, up) = (&self.collision, Vec3::Y * capsule.height * 0.5);
        let controller = CharacterController { capsule, collision };
        let grounded =
            |point: Vec3| collision.ground_below(point + up, up.y + GROUND_SNAP).unwrap_or(point);
        let mut points = (0..STEPS)
            .map(|step| spot.position.lerp(spot.anchor, f32::from(step) / f32::from(STEPS)));
        let clear = points.find_map(|point| {
            let is_cut_off = collision.blocks_line(Layers::BODIES, spot.anchor + up, point + up);
            Some(grounded(point)).filter(|&point| !is_cut_off && !controller.is_blocked_at(point))
        });
        clear.unwrap_or(spot.anchor)
    }

    fn faction_of(&self, id: FighterId) -> Option<Faction> {
        self.with_fighters(|fighters| Some(fighters.get(id)?.identity.faction))
    }

    /// Whose a projectile is, and its faction.
    pub(super) fn launcher(&self, context: &RuleContext) -> (Option<u32>, Faction) {
        let is_own = matches!(context.author, Author::Subject | Author::ForSubject);
        let owner = context.by.or(is_own.then_some(context.subject));
        match owner.and_then(|owner| Some((owner, self.faction_of(owner)?))) {
            Some((owner, faction)) => (Some(owner.serial), faction),
            None => (None, self.content.rulebook.ids.hazard),
        }
    }

    /// Counts fighters or pickups towards the work that a tick's rules may do.
    pub(in crate::sim) fn may_spawn_by_rule(&mut self, count: u32) -> bool {
        self.may_work(count.saturating_mul(SPAWN_WORK))
    }

    /// Returns the new fighter, if there was room for it.
    pub(super) fn spawn_at(
        &mut self,
        context: &RuleContext,
        character: Id<Character>,
        spot: Spot,
        faction: Option<Id<Faction>>,
    ) -> Option<FighterId> {
        self.may_spawn_by_rule(1).then_some(())?;
        let book = &self.content.rulebook;
        let own = self.faction_of(context.subject).filter(|_| context.author == Author::Subject);
        let side = match faction.map(|name| book.faction(name)).or(own) {
            Some(faction) if faction != book.ids.enemy => Side::Faction(faction),
            _ => Side::Enemy,
        };
        let capsule = self.content.characters.get(character)?.body.capsule(false);
        let (position, before) = (self.settle(spot, capsule), self.state.order.last().copied());
        self.apply(Command::Spawn { character, position, yaw: spot.yaw, side, has_ai: true });
        self.state.order.last().copied().filter(|&last| Some(last) > before)
    }

    pub(in crate::sim) fn drop_at(
        &self,
        context: &RuleContext,
        kind: Id<Pickup>,
        spot: Spot,
        amount: f32,
    ) -> Command {
        let capsule = Capsule { radius: 0.2, height: 1.0, step_height: 0.3, max_slope: 60.0 };
        // A point that has been worked out near `self` must not be beyond a wall from it.
        let feet = self.stance(context.subject).map(|(feet, _)| feet);
        let is_near = |feet: &Vec3| feet.distance(spot.position) < NEAR_DROP;
        let anchor =
            feet.filter(is_near).filter(|_| !spot.is_in_level && spot.anchor == spot.position);
        let position = self.settle(Spot { anchor: anchor.unwrap_or(spot.anchor), ..spot }, capsule);
        let ground = self.collision.ground_below(position + Vec3::Y * 0.3, f32::MAX);
        // What a player drops while falling out of the level could never be fetched.
        let slot = spot.fighter.and_then(|id| self.slot_of(id));
        let safe = slot.map(|slot| self.players()[slot].last_safe_position);
        let ground = ground.filter(|ground| ground.y > self.level().kill_plane());
        let is_own = context.author == Author::Subject && spot.fighter == Some(context.subject);
        let by = is_own.then_some(context.subject.serial);
        Command::PlacePickup { kind, position: ground.or(safe).unwrap_or(position), amount, by }
    }
}

fn evaluated(sim: &mut Sim, expression: &Expression, context: &RuleContext) -> Option<Spot> {
    let value = evaluate(sim, expression, context)?;
    sim.spot(&value).map_err(|message| sim.fail(expression.problem(message))).ok()?
}

/// `None` if the level has no such marker, or the fighter has gone.
pub fn resolve(sim: &mut Sim, context: &RuleContext, place: &Place) -> Option<Spot> {
    let marker = match &place.marker {
        Some(name) => Some(sim.spot(&Value::Text(name.clone())).ok()??),
        None => None,
    };
    let point = context.point.filter(|_| context.acts_at_point && context.it.is_none());
    let spot = match (&place.position, marker) {
        (Position::Expression(expression), _) => evaluated(sim, expression, context)?,
        (Position::InLevel(offset), _) => {
            let position = marker.map_or(Vec3::ZERO, |marker| marker.position) + *offset;
            Spot { yaw: marker.and_then(|marker| marker.yaw), ..Spot::in_level(position) }
        }
        (_, Some(marker)) => marker,
        (Position::Here, None) => {
            point.map(Spot::in_level).or_else(|| sim.spot_of(context.target()))?
        }
        (Position::ByFighter(offset), None) => {
            let stance = sim.stance(context.target());
            let (anchor, yaw) =
                (point.or(stance.map(|(feet, _)| feet))?, stance.map_or(0.0, |(_, yaw)| yaw));
            let position = anchor + offset.rotate_y(yaw);
            Spot { anchor, is_in_level: point.is_some(), ..Spot::at(position) }
        }
    };
    Some(Spot { yaw: place.yaw.or(spot.yaw), ..spot })
}

/// Away from `from`, or else from the subject. The subject itself goes backwards.
pub fn knock_back(
    sim: &Sim,
    context: &RuleContext,
    fighter: u32,
    speed: f32,
    from: Option<Vec3>,
) -> Option<Command> {
    let (position, yaw) = sim.stance(sim.state.find(fighter)?)?;
    let from = from.or(context.point.filter(|_| context.acts_at_point));
    let from = from.or_else(|| Some(sim.stance(context.subject)?.0)).unwrap_or(position);
    let direction = (position - from).with_y(0.0).normalize_or(-yaw_direction(yaw));
    Some(Command::KnockBack { fighter, velocity: direction * speed })
}

pub fn summon(sim: &mut Sim, context: &RuleContext, summons: &Summons) -> Option<()> {
    let count = amount(sim, &summons.count, context)?.round() as u32;
    let (spot, mut random) = (resolve(sim, context, &summons.place)?, sim.next_random(context));
    // Several on one point would be thrown apart.
    let is_crowded = summons.area == Vec2::ZERO && (count > 1 || spot.fighter.is_some());
    let area =
        if is_crowded { Vec2::splat(2.0 * (count as f32 + 1.0).sqrt()) } else { summons.area };
    for _ in 0..count {
        let spot = scattered(spot, area, &mut random);
        let id = sim.spawn_at(context, summons.character, spot, summons.faction)?;
        let fighter = id.serial;
        if let Some(status) = summons.status {
            sim.apply(Command::AddStatus {
                fighter,
                status,
                stacks: 1,
                duration: None,
                by: context.instigator(fighter),
            });
        }
        summons.enters.inspect(|&action| sim.apply(Command::StartMove { fighter, action }));
        if let Some(block) = &summons.each {
            actions::run(sim, block, &RuleContext { it: Some(id), ..*context });
        }
    }
    Some(())
}

pub fn drop(
    sim: &mut Sim,
    context: &RuleContext,
    kind: Id<Pickup>,
    count: f32,
    amount: f32,
    place: &Place,
) -> Option<()> {
    let (spot, mut random) = (resolve(sim, context, place)?, sim.next_random(context));
    let area = if count > 1.0 { Vec2::splat(DROP_SPREAD) } else { Vec2::ZERO };
    for _ in 0..count.round() as u32 {
        sim.may_spawn_by_rule(1).then_some(())?;
        sim.apply(sim.drop_at(context, kind, scattered(spot, area, &mut random), amount));
    }
    Some(())
}

fn scattered(spot: Spot, area: Vec2, random: &mut fastrand::Rng) -> Spot {
    let [x, z] = area.to_array().map(|metres| metres * (random.f32() - 0.5));
    Spot { position: spot.position + Vec3::new(x, 0.0, z), ..spot }
}

pub fn salvo(sim: &mut Sim, context: &RuleContext, salvo: &Salvo) -> Option<Command> {
    let spot = resolve(sim, context, &salvo.place)?;
    let from = sim.aim_point(spot);
    let along = |yaw| Spot::at(from + yaw_direction(yaw) * AIM_DISTANCE);
    let facing = || along(sim.stance(context.target()).map_or(0.0, |(_, yaw)| yaw));
    let aim = match (&salvo.aim, spot.yaw) {
        (Some(expression), _) => evaluated(sim, expression, context)?,
        (None, Some(yaw)) => along(yaw),
        (None, None) => sim
            .spot_of(context.other)
            .filter(|other| other.fighter != spot.fighter)
            .unwrap_or_else(facing),
    };
    let (by, faction) = sim.launcher(context);
    Some(Command::Launch {
        volley: salvo.volley,
        faction: salvo.faction.map_or(faction, |name| sim.content.rulebook.faction(name)),
        from,
        at: sim.aim_point(aim),
        target: aim.fighter.map(|id| id.serial),
        by,
    })
}

/// The level's own sounds are heard everywhere, and others from where they happen.
pub fn sound(sim: &Sim, context: &RuleContext, cue: Id<Cue>) -> Command {
    let is_placed =
        !matches!(context.author, Author::LevelAlone | Author::Step) || context.it.is_some();
    let point = context.point.filter(|_| context.acts_at_point);
    let point =
        point.or_else(|| Some(sim.aim_point(sim.spot_of(context.target())?))).filter(|_| is_placed);
    Command::Play { feedback: Feedback { sound: Some(cue), fx: None }, fighter: None, point }
}

pub fn noise(sim: &mut Sim, context: &RuleContext, radius: f32, place: &Place) -> Option<Command> {
    Some(Command::Noise { position: resolve(sim, context, place)?.position, radius })
}

pub fn effect(
    sim: &mut Sim,
    context: &RuleContext,
    script: Id<Script>,
    place: &Place,
) -> Option<Command> {
    Some(resolve(sim, context, place)?.play(Feedback { sound: None, fx: Some(script) }))
}

impl Spot {
    pub fn play(self, feedback: Feedback) -> Command {
        Command::Play {
            feedback,
            fighter: self.fighter.map(|id| id.serial),
            point: Some(self.position),
        }
    }
}
