//! The commands that change the level, or what it shows.

use super::{Command, Side};
use crate::content::level::{LevelEnding, Spawn};
use crate::content::rulebook::Trigger;
use crate::math::yaw_of;
use crate::sim::ai::Brain;
use crate::sim::combat::attack::Instigator;
use crate::sim::level::{corpses, movers, pickups, respawn, spawn_if_room};
use crate::sim::multiplayer::joining;
use crate::sim::projectiles::{Launch, ProjectileSource, launch_volley, stop_near};
use crate::sim::rules::offers;
use crate::sim::{AimTarget, Event, EventKind, FighterId, Seat, Sim};

/// Metres from the origin beyond which the debugger spawns nobody. Its commands also come from
/// replays, which may have been written by hand.
const MAX_SPAWN_DISTANCE: f32 = 10_000.0;

pub fn apply(sim: &mut Sim, command: Command) -> Option<()> {
    let fighter_or_nobody = |sim: &Sim, serial| sim.state.find(serial).unwrap_or(FighterId::NOBODY);
    let slot = |sim: &Sim, serial| sim.slot_of(sim.state.find(serial)?);
    match command {
        Command::Spawn { character, position, yaw, side, has_ai } => {
            // Whoever names a faction has already checked the position.
            let is_checked = matches!(side, Side::Faction(_));
            (is_checked || position.length() < MAX_SPAWN_DISTANCE).then_some(())?;
            let player = sim.nearest_player(position);
            let yaw = yaw.unwrap_or(yaw_of(sim.position_of(player) - position));
            let faction = match side {
                Side::Ally => player.faction,
                Side::Enemy => sim.content.rulebook.ids.enemy,
                Side::Faction(faction) => faction,
            };
            let target = (side == Side::Enemy).then_some(player.fighter);
            let brain = has_ai.then(|| Brain::hunting(target));
            let id = spawn_if_room(sim, character, Spawn { position, yaw, faction }, brain)?;
            sim.state.fighter_mut(&sim.content, id)?.identity.arrived = Some(sim.state.tick);
            sim.report.events.push(Event { fighter: id, kind: EventKind::Arrived });
            sim.is_grid_stale = true;
        }
        Command::Remove(serial) => {
            let id = sim.state.find(serial).filter(|&id| !sim.is_player(id))?;
            corpses::remove(sim, id)?;
        }
        Command::Revive { fighter, fraction } => corpses::revive(sim, fighter, fraction, None)?,
        Command::StopProjectiles { fighter, radius, reflects } => {
            stop_near(sim, fighter, radius, reflects)?
        }
        Command::Launch { volley, faction, from, at, target, by } => {
            let [target, fighter] = [target, by].map(|serial| sim.state.find(serial?));
            let source = ProjectileSource::of(Instigator { fighter, ..Instigator::default() });
            let aim = AimTarget { target, point: at };
            launch_volley(sim, &volley, Launch::new(volley.projectile, faction, from, aim, source));
        }
        Command::PlacePickup { kind, position, amount, by } => {
            let progress = &mut sim.state.progress;
            (progress.pickups.len() + progress.pickups_elsewhere.len() < pickups::MAX_PICKUPS)
                .then_some(())?;
            progress.place_pickup(kind, position, amount, 0);
            progress.pickups.last_mut()?.dropped_by = by;
        }
        Command::RemovePickups { kind, near } => {
            sim.may_work(sim.progress().pickups.len() as u32 / 64);
            let progress = &mut sim.state.progress;
            match near {
                Some((centre, radius)) => progress
                    .pickups
                    .retain(|it| it.kind != kind || it.position.distance(centre) > radius),
                None => progress.remove_pickups(|other| other == kind),
            }
        }
        Command::Noise { position, radius } => sim.make_noise(position, radius),
        Command::Respawn(tag) => respawn(sim, tag),
        Command::Unlock(ability) => pickups::unlock(sim, &[ability]),
        Command::SetMover { mover, is_shut, by } => {
            let by = fighter_or_nobody(sim, by);
            movers::set(sim, mover, is_shut, by);
        }
        Command::Play { feedback, fighter, point } => {
            let fighter =
                fighter.map_or(FighterId::NOBODY, |serial| fighter_or_nobody(sim, serial));
            sim.report.events.push(Event { fighter, kind: EventKind::Played { feedback, point } });
        }
        Command::Music(cue) => sim.state.progress.music = Some(cue),
        Command::SetCamera { fighter, camera } => sim.set_camera(fighter, camera)?,
        Command::Show(notice) => sim.show(notice),
        Command::Signal { name, amount, from } => {
            sim.report.events.push(Event::of_rule(
                fighter_or_nobody(sim, from),
                Trigger::Signal,
                name,
                amount,
            ));
        }
        Command::Offer { fighter, choice, other } => {
            let slot = slot(sim, fighter)
                .filter(|_| sim.living_players().any(|it| it.fighter.serial == fighter))?;
            offers::add(sim, slot, choice, fighter_or_nobody(sim, other));
        }
        Command::Choose { fighter, option } => offers::choose(sim, slot(sim, fighter)?, option)?,
        Command::Checkpoint(fighter) => {
            let player = slot(sim, fighter).map_or(sim.lead_player(), |slot| &sim.players()[slot]);
            sim.state.rules.checkpoint_for = Some(player.fighter);
        }
        Command::GoTo(level) => {
            sim.state.rules.destination = Some(level);
            sim.state.progress.ending = Some((LevelEnding::Won, sim.lead_player().faction));
        }
        Command::End { ending, by } => {
            let player = slot(sim, by).map_or(sim.lead_player(), |slot| &sim.players()[slot]);
            sim.state.progress.ending = Some((ending, player.faction));
        }
        Command::Join { slot, character, team } => {
            joining::join(sim, slot.into(), Seat { character, team })?
        }
        Command::Leave { slot } => joining::leave(sim, slot.into())?,
        _ => {}
    }
    Some(())
}
