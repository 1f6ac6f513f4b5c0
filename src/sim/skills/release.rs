//! Turns an attack that has come due into its animation, its targets and its schedule of shots.

use super::message::{Message, Recipients, Release};
use super::{MAX_SCHEDULED, ScheduledAttack, ScheduledShot};
use crate::content::Content;
use crate::content::skill::{FlightTime, Section};
use crate::math::time::ticks;
use crate::sim::combat::aim::{AimContext, AimTarget};
use crate::sim::combat::attack::AttackSource;
use crate::sim::moves::animation;
use crate::sim::moves::state::MoveCause;
use crate::sim::world::fighter::FighterMut;
use crate::sim::world::grid::Proxy;
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::{Event, FighterRef, Limit, Sim, moves};

pub fn release(sim: &mut Sim, content: &Content, mut attack: ScheduledAttack) -> Option<()> {
    if sim.state.schedule.is_full() {
        sim.report.note_limit(Limit::Shots);
        return None;
    }
    let (recipe, context) = (attack.credit.recipe, AimContext::new(&sim.state, content, &sim.grid));
    let (section, composer) = (recipe.section(content), recipe.composer(content)?);
    let (events, sight) = (&mut sim.report.events, attack.sight.refreshed(&sim.grid));
    let mut actor = sim.state.fighter_mut(content, attack.caster)?;
    let own_section = section.filter(|_| !attack.is_companions);
    let moves_started = actor.action.started;
    let signal =
        own_section.and_then(|section| animate(&mut actor, section, &attack, context, events));
    if let Some(playing) =
        actor.as_ref().playing().filter(|_| actor.action.started != moves_started)
    {
        attack.stamp = attack.stamp.map(|stamp| stamp.renewed(playing));
    }
    let fire_delay = signal.or(section.map(|section| section.fire_delay)).unwrap_or(0.0);
    let fire_tick = context.tick.saturating_add(ticks(fire_delay));

    let (me, launches) = (actor.as_ref(), section.is_some_and(|section| section.launch.is_some()));
    let (targets, feet) = (targets(&me, section, sight, context), me.body.now.position);
    let aimed_at = sight.place(&sim.grid);
    let ends = targets.iter().map(|proxy| (AimTarget::on(proxy), proxy.position));
    let mut shots = Vec::new();
    let ends = ends.take(MAX_SCHEDULED / usize::from(composer.count));
    for (sight, end) in ends.chain(targets.is_empty().then_some((sight, aimed_at))) {
        let flight = if launches { 0 } else { composer.flight_time.ticks(feet.distance(end)) };
        for shot in 0..u32::from(composer.count) {
            let launch = fire_tick
                .saturating_add(composer.delay)
                .saturating_add(composer.interval.saturating_mul(shot));
            let attack = ScheduledAttack {
                credit: AttackSource { shot, ..attack.credit },
                sight,
                at: launch,
                ..attack
            };
            shots.push(ScheduledShot {
                attack,
                impact: launch.saturating_add(flight),
                hurts: !targets.is_empty(),
            });
        }
    }
    let release = Release {
        caster: attack.caster.serial,
        attack: attack.credit.attack,
        recipe,
        level: recipe.skill(content).map_or(10, |skill| skill.level),
        by_companion: attack.is_companions || section.is_some_and(|section| section.by_companion),
        cast_target: sight.target.map(|target| target.serial),
        point: sight.point,
        targets: targets.iter().map(|proxy| proxy.id.serial).collect(),
        attack_duration: section.and_then(|section| section.attack_duration),
        fire_delay,
        damage_delay: match (section, composer.flight_time) {
            (Some(section), _) => section.damage_delay,
            (None, FlightTime::Seconds(seconds)) => seconds,
            (None, _) => 0.0,
        },
        signalled: signal.is_some(),
        fire_tick,
        shots: shots.iter().map(ScheduledShot::timing).collect(),
    };
    Message::AttackReleased(release).post(attack.caster, Recipients::Near(feet), events);
    sim.state.schedule.shots.extend(shots);
    Some(())
}

/// Starts the section's move, unless the caster has gone on to something else.
/// Returns the seconds until its `fire` marker.
fn animate(
    actor: &mut FighterMut,
    section: &Section,
    attack: &ScheduledAttack,
    context: AimContext,
    events: &mut Vec<Event>,
) -> Option<f32> {
    let is_casting =
        actor.caster.cast.as_ref().is_some_and(|cast| cast.attack == attack.credit.attack);
    let Some((id, definition)) =
        section.action.and_then(|id| Some((id, actor.moveset.moves.get(id)?)))
    else {
        let playing = actor.as_ref().playing().filter(|_| is_casting)?;
        let seconds = playing.definition.timeline.until_fire(playing.active.step.upto)?;
        return Some(seconds / playing.active.rate);
    };
    let length = definition.timeline.seconds_between(0, definition.duration());
    let rate = section.attack_duration.map_or(1.0, |wanted| length / wanted);
    if is_casting || actor.action.active.is_none() {
        moves::start(actor, id, MoveCause::Input, context.around, events);
        actor.action.active.iter_mut().for_each(|active| active.rate = rate);
        animation::advance_layers(actor);
        if let Some(cast) = actor.caster.cast.as_mut().filter(|_| is_casting) {
            cast.action = actor.action.started;
        }
    }
    definition.timeline.until_fire(0).map(|seconds| seconds / rate)
}

fn targets<'a>(
    me: &FighterRef,
    section: Option<&Section>,
    sight: AimTarget,
    context: AimContext<'a>,
) -> Vec<&'a Proxy> {
    let SpatialQueries { grid, terrain } = context.around;
    let aimed_at = sight.target.and_then(|target| grid.find(target));
    let centre = aimed_at.map_or(sight.point, |proxy| proxy.position);
    let mut targets: Vec<&Proxy> =
        aimed_at.into_iter().filter(|proxy| proxy.is_alive && proxy.id != me.id).collect();
    if let Some(area) = section.and_then(|section| section.area) {
        targets.extend(grid.near(centre, area).into_iter().filter(|proxy| {
            let is_level = (proxy.position.y - centre.y).abs() <= area;
            is_level && proxy.is_foe_of(me.identity.faction) && Some(proxy.id) != sight.target
        }));
    }
    if section.is_none_or(|section| section.needs_line_of_sight && section.launch.is_none()) {
        targets.retain(|proxy| !terrain.solid.is_between(me.chest(), proxy.chest()));
    }
    targets
}
