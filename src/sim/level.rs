//! The level's own rules: falls, corpses, practice, and who has won.

use super::action::Cause;
use super::body::Body;
use super::hit::Hit;
use super::{Event, Sim, Verdict, What, Who, moves};
use crate::anim::time::ticks;
use crate::content::character::Situation;
use crate::content::damage::Damage;

/// Seconds without a wound after which a fighter in practice is whole again.
const PRACTICE_REST: f32 = 3.0;

/// Whoever has fallen out of the level dies of it or, in practice, is put back.
pub fn catch_falls(sim: &mut Sim) {
    let level = sim.content.level(sim.state.setup.level);
    sim.state.each(&sim.content, |actor| {
        let position = actor.body.now.position;
        if position.y > level.terrain.abyss {
            return;
        }
        if level.practice {
            *actor.body = Body::at(actor.fighter.home, actor.body.now.yaw);
            return;
        }
        *actor.body = Body::at(position.with_y(level.terrain.abyss), actor.body.now.yaw);
        let fatal =
            Damage { amount: actor.vitals.health as f32, unblockable: true, ..Damage::default() };
        sim.hits.push(Hit { point: position, ..Hit::on(actor.who, fatal) });
    });
}

pub fn run(sim: &mut Sim) {
    let (tick, player) = (sim.state.tick, sim.state.player);
    let (is_practice, corpse_time) = (sim.level().practice, ticks(sim.content.rules.corpse_time.0));
    let mut corpses: Vec<Who> = Vec::new();
    sim.state.each(&sim.content, |actor| {
        let since_wound = tick - actor.vitals.wounded_at;
        if is_practice && actor.vitals.is_alive() && since_wound > ticks(PRACTICE_REST) {
            actor.vitals.health = actor.vitals.full_health;
        } else if !actor.vitals.is_alive() && actor.who != player && since_wound > corpse_time {
            moves::end(actor, true, &mut sim.report.events);
            corpses.push(actor.who);
        }
    });
    for corpse in corpses {
        sim.state.despawn(corpse);
    }
    if sim.state.verdict == Verdict::Running {
        sim.state.verdict = judge(sim);
        match sim.state.verdict {
            Verdict::Won => sim.report.events.push(Event { who: player, what: What::Won }),
            Verdict::Lost => sim.report.events.push(Event { who: player, what: What::Lost }),
            Verdict::Running => {}
        }
    }
    celebrate(sim);
}

/// A level that starts with nobody hostile is never won.
fn judge(sim: &Sim) -> Verdict {
    let (roster, level) = (sim.roster(), sim.level());
    let Some(player) = roster.get(sim.player()).filter(|player| player.vitals.is_alive()) else {
        return Verdict::Lost;
    };
    let had_foes =
        level.fighters.iter().any(|(_, spawn)| spawn.faction.opposes(player.fighter.faction));
    let has_foes =
        roster.iter().any(|other| other.vitals.is_alive() && other.is_hostile_to(&player));
    if had_foes && !has_foes && !level.practice { Verdict::Won } else { Verdict::Running }
}

/// Once, as soon as the winner is free.
fn celebrate(sim: &mut Sim) {
    if sim.state.verdict != Verdict::Won || sim.state.has_celebrated {
        return;
    }
    let around = (&sim.grid, &*sim.content.level(sim.state.setup.level).terrain);
    let player = sim.state.actor(&sim.content, sim.state.player);
    let is_free =
        |player: &super::fighter::Actor| player.action.active.is_none() && player.body.is_grounded;
    let Some(mut player) = player.filter(is_free) else { return };
    if let Some(victory) = player.stance.reactions.to(Situation::Victory) {
        moves::start(&mut player, victory, Cause::Circumstance, around, &mut sim.report.events);
    }
    sim.state.has_celebrated = true;
}
