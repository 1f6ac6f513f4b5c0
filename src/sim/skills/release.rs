//! Turns an attack that has come due into its animation, its targets and its schedule of shots.

use super::message::{Audience, Message, Release};
use super::{Attack, MOST_SCHEDULED, Shot};
use crate::anim::time::ticks;
use crate::content::Content;
use crate::content::skill::{FlightTime, Section};
use crate::sim::action::Cause;
use crate::sim::credit::Credit;
use crate::sim::fighter::Actor;
use crate::sim::grid::Spot;
use crate::sim::sight::{Outlook, Sight};
use crate::sim::{Event, Limit, Seen, Sim, animation, moves};

pub fn release(sim: &mut Sim, content: &Content, attack: Attack) -> Option<()> {
    if sim.state.schedule.is_full() {
        sim.report.reach(Limit::Shots);
        return None;
    }
    let (recipe, outlook) = (attack.credit.recipe, Outlook::new(&sim.state, content, &sim.grid));
    let (section, composer) = (recipe.section(content), recipe.composer(content)?);
    let (events, sight) = (&mut sim.report.events, attack.sight.refreshed(&sim.grid));
    let mut actor = sim.state.actor(content, attack.caster)?;
    let own_section = section.filter(|_| !attack.is_companions);
    let signal =
        own_section.and_then(|section| animate(&mut actor, section, &attack, outlook, events));
    let fire_delay = signal.or(section.map(|section| section.fire_delay)).unwrap_or(0.0);
    let fire_tick = outlook.tick.saturating_add(ticks(fire_delay));

    let (me, launches) = (actor.seen(), section.is_some_and(|section| section.launch.is_some()));
    let (targets, feet) = (targets(&me, section, sight, outlook), me.body.now.position);
    let aimed_at = sight.place(&sim.grid);
    let ends = targets.iter().map(|spot| (Sight::on(spot), spot.position));
    let mut shots = Vec::new();
    let ends = ends.take(MOST_SCHEDULED / usize::from(composer.count));
    for (sight, end) in ends.chain(targets.is_empty().then_some((sight, aimed_at))) {
        let flight = if launches { 0 } else { composer.flight_time.ticks(feet.distance(end)) };
        for shot in 0..u32::from(composer.count) {
            let launch = fire_tick
                .saturating_add(composer.delay)
                .saturating_add(composer.interval.saturating_mul(shot));
            let attack =
                Attack { credit: Credit { shot, ..attack.credit }, sight, at: launch, ..attack };
            shots.push(Shot {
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
        targets: targets.iter().map(|spot| spot.who.serial).collect(),
        attack_duration: section.and_then(|section| section.attack_duration),
        fire_delay,
        damage_delay: match (section, composer.flight_time) {
            (Some(section), _) => section.damage_delay,
            (None, FlightTime::Seconds(seconds)) => seconds,
            (None, _) => 0.0,
        },
        signalled: signal.is_some(),
        fire_tick,
        shots: shots.iter().map(Shot::timing).collect(),
    };
    Message::AttackReleased(release).post(attack.caster, Audience::Near(feet), events);
    sim.state.schedule.shots.extend(shots);
    Some(())
}

/// Starts the section's move, unless the caster has gone on to something else.
/// Returns the seconds until its `fire` marker.
fn animate(
    actor: &mut Actor,
    section: &Section,
    attack: &Attack,
    outlook: Outlook,
    events: &mut Vec<Event>,
) -> Option<f32> {
    let is_casting =
        actor.caster.cast.as_ref().is_some_and(|cast| cast.attack == attack.credit.attack);
    let Some((id, definition)) =
        section.action.and_then(|id| Some((id, actor.stance.moves.get(id)?)))
    else {
        let playing = actor.seen().playing().filter(|_| is_casting)?;
        let seconds = playing.definition.timeline.until_fire(playing.active.step.upto)?;
        return Some(seconds / playing.active.rate);
    };
    let length = definition.timeline.seconds_between(0, definition.duration());
    let rate = section.attack_duration.map_or(1.0, |wanted| length / wanted);
    if is_casting || actor.action.active.is_none() {
        moves::start(actor, id, Cause::Input, outlook.around, events);
        actor.action.active.iter_mut().for_each(|active| active.rate = rate);
        animation::advance_layers(actor);
        if let Some(cast) = actor.caster.cast.as_mut().filter(|_| is_casting) {
            cast.action = actor.action.started;
        }
    }
    definition.timeline.until_fire(0).map(|seconds| seconds / rate)
}

fn targets<'a>(
    me: &Seen,
    section: Option<&Section>,
    sight: Sight,
    outlook: Outlook<'a>,
) -> Vec<&'a Spot> {
    let (grid, terrain) = outlook.around;
    let aimed_at = sight.target.and_then(|target| grid.find(target));
    let centre = aimed_at.map_or(sight.point, |spot| spot.position);
    let mut targets: Vec<&Spot> =
        aimed_at.into_iter().filter(|spot| spot.is_alive && spot.who != me.who).collect();
    if let Some(area) = section.and_then(|section| section.area) {
        targets.extend(grid.near(centre, area).into_iter().filter(|spot| {
            let is_level = (spot.position.y - centre.y).abs() <= area;
            is_level && spot.is_foe_of(me.fighter.faction) && Some(spot.who) != sight.target
        }));
    }
    if section.is_none_or(|section| section.needs_line_of_sight && section.launch.is_none()) {
        targets.retain(|spot| !terrain.solid.is_between(me.chest(), spot.chest()));
    }
    targets
}
