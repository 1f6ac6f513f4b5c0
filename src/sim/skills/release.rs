//! Turns an attack that has come due into its animation, its targets and its schedule of shots.

use super::message::{Message, Recipients, Release};
use super::{MAX_SCHEDULED, ScheduledAttack, ScheduledShot};
use crate::content::Content;
use crate::content::skill::{FlightTime, Section};
use crate::math::time::ticks;
use crate::physics::Layers;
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
        sim.report.report_limit(Limit::Shots);
        return None;
    }
    let (attack_definition, context) =
        (attack.source.definition, AimContext::new(&sim.state, content, &sim.grid, &sim.collision));
    let (section, composer) =
        (attack_definition.section(content), attack_definition.composer(content)?);
    let (events, aim) = (&mut sim.report.events, attack.aim.refreshed(&sim.grid));
    let mut fighter = sim.state.fighter_mut(content, attack.caster)?;
    let own_section = section.filter(|_| !attack.is_by_companion);
    let moves_started = fighter.move_state.started;
    let signal =
        own_section.and_then(|section| animate(&mut fighter, section, &attack, context, events));
    if let Some(playing) =
        fighter.as_ref().playing().filter(|_| fighter.move_state.started != moves_started)
    {
        attack.stamp = attack.stamp.map(|stamp| stamp.renewed(playing));
    }
    let fire_delay = signal.or(section.map(|section| section.fire_delay)).unwrap_or(0.0);
    let fire_tick = context.tick.saturating_add(ticks(fire_delay));

    let (fighter_ref, launches) =
        (fighter.as_ref(), section.is_some_and(|section| section.launch.is_some()));
    let (targets, feet) =
        (targets(&fighter_ref, section, aim, context), fighter_ref.body.now.position);
    let aimed_at = aim.position(&sim.grid);
    let ends = targets.iter().map(|proxy| (AimTarget::on(proxy), proxy.position));
    let mut shots = Vec::new();
    let ends = ends.take(MAX_SCHEDULED / usize::from(composer.count));
    for (aim, end) in ends.chain(targets.is_empty().then_some((aim, aimed_at))) {
        let flight = if launches { 0 } else { composer.flight_time.ticks(feet.distance(end)) };
        for shot in 0..u32::from(composer.count) {
            let launch = fire_tick
                .saturating_add(composer.delay)
                .saturating_add(composer.interval.saturating_mul(shot));
            let attack = ScheduledAttack {
                source: AttackSource { shot, ..attack.source },
                aim,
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
        attack: attack.source.attack,
        recipe: attack_definition,
        level: attack_definition.skill(content).map_or(10, |skill| skill.level),
        by_companion: attack.is_by_companion || section.is_some_and(|section| section.by_companion),
        cast_target: aim.target.map(|target| target.serial),
        point: aim.point,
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
    fighter: &mut FighterMut,
    section: &Section,
    attack: &ScheduledAttack,
    context: AimContext,
    events: &mut Vec<Event>,
) -> Option<f32> {
    let is_casting =
        fighter.caster.cast.as_ref().is_some_and(|cast| cast.attack == attack.source.attack);
    let Some((id, definition)) =
        section.action.and_then(|id| Some((id, fighter.moveset.moves.get(id)?)))
    else {
        let playing = fighter.as_ref().playing().filter(|_| is_casting)?;
        let seconds = playing.definition.timeline.until_fire(playing.active.step.upto)?;
        return Some(seconds / playing.active.rate);
    };
    let length = definition.timeline.seconds_between(0, definition.duration());
    let rate = section.attack_duration.map_or(1.0, |wanted| length / wanted);
    if is_casting || fighter.move_state.active.is_none() {
        moves::start(fighter, id, MoveCause::Input, context.spatial, events);
        fighter.move_state.active.iter_mut().for_each(|active| active.rate = rate);
        animation::advance_layers(fighter);
        if let Some(cast) = fighter.caster.get_mut()?.cast.as_mut().filter(|_| is_casting) {
            cast.action = fighter.move_state.started;
        }
    }
    definition.timeline.until_fire(0).map(|seconds| seconds / rate)
}

fn targets<'a>(
    fighter: &FighterRef,
    section: Option<&Section>,
    aim: AimTarget,
    context: AimContext<'a>,
) -> Vec<&'a Proxy> {
    let SpatialQueries { grid, collision } = context.spatial;
    let aimed_at = aim.target.and_then(|target| grid.find(target));
    let centre = aimed_at.map_or(aim.point, |proxy| proxy.position);
    let mut targets: Vec<&Proxy> =
        aimed_at.into_iter().filter(|proxy| proxy.is_alive && proxy.id != fighter.id).collect();
    if let Some(area) = section.and_then(|section| section.area) {
        targets.extend(grid.near(centre, area).into_iter().filter(|proxy| {
            let is_level = (proxy.position.y - centre.y).abs() <= area;
            is_level && proxy.is_foe_of(fighter.identity.faction) && Some(proxy.id) != aim.target
        }));
    }
    if section.is_none_or(|section| section.needs_line_of_sight && section.launch.is_none()) {
        targets.retain(|proxy| {
            !collision.blocks_line(Layers::ATTACKS, fighter.chest(), proxy.chest())
        });
    }
    targets
}
