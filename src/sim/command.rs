//! The one way to change a fight from outside its systems. A level's steps, a Rust program's
//! systems and the debugger all give commands.

use glam::Vec3;

use super::ai::Brain;
use super::combat::hit::{Hit, HitGeometry};
use super::combat::vitals::Vitals;
use super::level::{movers, pickups, spawn_if_room};
use super::moves::state::MoveCause;
use super::projectiles::{Launch, ProjectileSource, launch};
use super::world::fighter::FighterMut;
use super::world::state::State;
use super::{AimTarget, Event, EventKind, FighterId, Sim, moves};
use crate::content::character::Weapon;
use crate::content::level::{Ability, Faction, Pickup, Spawn};
use crate::content::moves::Move;
use crate::content::{Character, Content, Id, Projectile};
use crate::math::yaw_of;
use crate::sim::world::spatial::SpatialQueries;

/// Metres from the origin beyond which the debugger spawns nobody. Its commands also come from
/// replays, which may have been written by hand.
const MAX_SPAWN_DISTANCE: f32 = 10_000.0;

/// Fighters are named by their serials. A command that cannot be carried out does nothing, as when
/// its fighter has died since.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub enum Command {
    Spawn {
        character: Id<Character>,
        position: Vec3,
        /// Radians. With none, it faces the nearest player.
        yaw: Option<f32>,
        side: Side,
        has_ai: bool,
    },
    /// A player cannot be removed.
    Remove(u32),
    /// Fills health, stamina and mana, and ends status effects and cooldowns.
    Restore(u32),
    /// Takes health by a hit from nobody, which nothing lessens.
    Hurt {
        fighter: u32,
        amount: u32,
    },
    Heal {
        fighter: u32,
        amount: u32,
    },
    /// Starts a move at no cost, whatever the fighter is doing.
    StartMove {
        fighter: u32,
        action: Id<Move>,
    },
    /// Puts a weapon in the fighter's hand, with no move to draw it.
    Equip {
        fighter: u32,
        weapon: Id<Weapon>,
    },
    /// Launches a projectile that belongs to nobody.
    Launch {
        kind: Id<Projectile>,
        faction: Faction,
        from: Vec3,
        at: Vec3,
    },
    PlacePickup {
        kind: Id<Pickup>,
        position: Vec3,
    },
    /// Gives every player a weapon or a skill, for the rest of the run.
    Unlock(Id<Ability>),
    /// `mover` is an index into the level's movers, and `by` is the player who caused it.
    SetMover {
        mover: usize,
        is_shut: bool,
        by: u32,
    },
}

/// The faction of a fighter that is spawned.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub enum Side {
    /// That of the nearest player.
    Ally,
    /// `enemy`. It starts out hunting the nearest player.
    Enemy,
    Faction(Faction),
}

impl Sim {
    pub fn execute(&mut self, command: Command) {
        try_execute(self, command);
    }
}

fn try_execute(sim: &mut Sim, command: Command) -> Option<()> {
    let Sim { state, content, grid, hits, report, .. } = sim;
    match command {
        Command::Spawn { character, position, yaw, side, has_ai } => {
            // Only a Rust system names a faction, and the facade has already checked its position.
            let is_checked = matches!(side, Side::Faction(_));
            (is_checked || position.length() < MAX_SPAWN_DISTANCE).then_some(())?;
            let player = sim.nearest_player(position);
            let yaw = yaw.unwrap_or(yaw_of(sim.position_of(player) - position));
            let faction = match side {
                Side::Ally => player.faction,
                Side::Enemy => Faction::enemy(&sim.content.names, sim.state.setup.level.cast()),
                Side::Faction(faction) => faction,
            };
            let target = (side == Side::Enemy).then_some(player.fighter);
            let brain = has_ai.then(|| Brain::hunting(target));
            let id = spawn_if_room(sim, character, Spawn { position, yaw, faction }, brain)?;
            sim.state.fighter_mut(&sim.content, id)?.identity.arrived = Some(sim.state.tick);
            sim.report.events.push(Event { fighter: id, kind: EventKind::Arrived });
            sim.rebuild_grid();
        }
        Command::Remove(serial) => {
            let id = find(&sim.state, serial).filter(|&id| !sim.is_player(id))?;
            sim.state.despawn(id);
            sim.rebuild_grid();
        }
        Command::Restore(serial) => {
            let mut fighter = living(state, content, serial)?;
            *fighter.vitals = Vitals::full(fighter.character);
            *fighter.status_effects = Default::default();
            fighter.move_state.cooldowns.clear();
            fighter.caster.get_mut()?.refresh(&fighter.character.mana);
        }
        Command::Hurt { fighter, amount } => {
            let victim = living(state, content, fighter)?;
            let (origin, point) = (victim.body.now.position, victim.as_ref().chest());
            let geometry = HitGeometry { origin, point, ..HitGeometry::default() };
            hits.push(Hit::exact(victim.id, amount as f32, geometry));
        }
        Command::Heal { fighter, amount } => {
            let fighter = living(state, content, fighter)?;
            let gained = fighter.vitals.heal(amount.try_into().unwrap_or(i32::MAX));
            let healed = Event { fighter: fighter.id, kind: EventKind::Healed(gained) };
            report.events.extend((gained > 0).then_some(healed));
        }
        Command::StartMove { fighter, action } => {
            let spatial = SpatialQueries::new(grid, &sim.collision);
            let mut fighter = living(state, content, fighter)?;
            moves::start(
                &mut fighter,
                action,
                MoveCause::Circumstance,
                spatial,
                &mut report.events,
            );
        }
        Command::Equip { fighter, weapon } => {
            living(state, content, fighter)?.identity.weapon = Some(weapon);
        }
        Command::Launch { kind, faction, from, at } => {
            let source = ProjectileSource::default();
            launch(sim, Launch::new(kind, faction, from, AimTarget::at(at), source));
        }
        Command::PlacePickup { kind, position } => state.progress.place_pickup(kind, position, 0),
        Command::Unlock(ability) => pickups::unlock(sim, &[ability]),
        Command::SetMover { mover, is_shut, by } => {
            let by = find(state, by)?;
            movers::set(sim, mover, is_shut, by);
        }
    }
    Some(())
}

fn find(state: &State, serial: u32) -> Option<FighterId> {
    Some(state.order[state.order.binary_search_by_key(&serial, |id| id.serial).ok()?])
}

fn living<'a>(state: &'a mut State, content: &'a Content, serial: u32) -> Option<FighterMut<'a>> {
    let id = find(state, serial)?;
    state.fighter_mut(content, id).filter(|fighter| fighter.vitals.is_alive())
}
