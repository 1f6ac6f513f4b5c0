//! Players join and leave a fight that is under way.
//!
//! The fighter of one who has left stays in the world, but without its [`Identity`] and outside the
//! spawn order. No system and no query for fighters finds it, so none has to test for it.

use serde::{Deserialize, Serialize};

use super::roster::Seat;
use crate::content::Id;
use crate::content::level::Spawn;
use crate::content::rulebook::{Keep, Trigger};
use crate::sim::combat::targeting::Lock;
use crate::sim::input::controls::Controls;
use crate::sim::level::{cameras, pickups, restore_newcomer};
use crate::sim::movement::modes;
use crate::sim::rules::holdings::{SavedHoldings, inventory, refresh};
use crate::sim::world::fighter::Identity;
use crate::sim::world::players::{Player, start_of};
use crate::sim::world::state::State;
use crate::sim::{Event, FighterId, MAX_PLAYERS, Sim, moves};

#[derive(Clone, Serialize, Deserialize)]
pub struct Absence {
    pub identity: Identity,
    /// The tick on which the player left.
    pub since: u32,
}

/// It does nothing to a slot that is filled. What `choice` leaves open stays as the slot last had it.
pub fn join(sim: &mut Sim, slot: usize, choice: Seat) -> Option<()> {
    (slot < MAX_PLAYERS && !sim.setup().is_filled(slot)).then_some(())?;
    let (content, before) = (sim.content.clone(), sim.setup().seat(slot));
    let (level, unlocked) = (content.level(sim.setup().level), pickups::unlocked(sim));
    let character = choice.character.filter(|&id| content.characters.get(id).is_some());
    let seat =
        Seat { character: character.or(before.character), team: choice.team.or(before.team) };
    sim.state.setup.roster.seats[slot] = seat;
    for empty in sim.players().len()..=slot {
        let start = start_of(level, &sim.collision, sim.setup(), empty);
        sim.state.players.push(Player::new(FighterId::NOBODY, start));
        sim.state.setup.roster.is_absent[empty] = true;
        sim.state.setup.player_count = empty + 1;
    }
    // An action may have moved it to another faction, and leaving does not undo that.
    let faction = match sim.players()[slot].absence.is_some() && seat.team == before.team {
        true => sim.players()[slot].faction,
        false => start_of(level, &sim.collision, sim.setup(), slot).faction,
    };
    let (entrance, first_event) = (sim.entrance_for(slot, faction), sim.report.events.len());
    let ally = sim.present_players().find(|player| player.faction == faction);
    let camera = ally.map(|ally| ally.camera);
    if sim.state.bring_back(slot).is_some() {
        resume(sim, slot, entrance);
    } else {
        sim.state.spawn_player(&content, slot, entrance).ok()?;
        restore_newcomer(sim, slot);
    }
    sim.state.setup.roster.is_absent[slot] = false;
    let player = &mut sim.state.players[slot];
    (player.faction, player.last_safe_position) = (faction, entrance.position);
    player.camera = camera.unwrap_or(player.camera);
    let id = player.fighter;
    pickups::unlock_for(sim, id, &unlocked);
    // Catching up with the others is not news.
    sim.report.events.truncate(first_event);
    sim.report.events.push(event(id, Trigger::PlayerJoined, slot));
    cameras::run(sim);
    sim.is_grid_stale = true;
    Some(())
}

pub fn leave(sim: &mut Sim, slot: usize) -> Option<()> {
    let id = sim.players().get(slot).filter(|player| player.is_present())?.fighter;
    let mut fighter = sim.state.fighter_mut(&sim.content, id)?;
    // The dead keep their move, so that they come back lying down.
    if fighter.vitals.is_alive() {
        moves::end(&mut fighter, true, &mut sim.report.events);
        modes::end(&mut fighter, &mut sim.report.events);
    }
    sim.state.players[slot].offers.clear();
    sim.state.put_away(slot, sim.tick());
    sim.state.setup.roster.is_absent[slot] = true;
    sim.report.events.push(event(id, Trigger::PlayerLeft, slot));
    sim.is_grid_stale = true;
    Some(())
}

/// Its amount is the player's number, counted from 1.
fn event(player: FighterId, trigger: Trigger, slot: usize) -> Event {
    Event::of_rule(player, trigger, Id::<()>::NONE, (slot + 1) as f32)
}

/// Puts a fighter that has been brought back at its entrance, with nothing pressed.
fn resume(sim: &mut Sim, slot: usize, entrance: Spawn) -> Option<()> {
    let (content, id) = (sim.content.clone(), sim.players()[slot].fighter);
    let character = sim.setup().character_of(slot, &content);
    let now = sim.state.rules.now;
    let mut fighter = sim.state.fighter_mut(&content, id)?;
    // One that is dead would have to die again in its new body.
    if fighter.identity.character != character && fighter.vitals.is_alive() {
        return change_character(sim, slot, entrance);
    }
    modes::relocate(&mut fighter, entrance.position, entrance.yaw, &mut sim.report.events);
    fighter.identity.faction = entrance.faction;
    *fighter.controls.get_mut()? = Controls::facing(entrance.yaw);
    *fighter.lock.get_mut()? = Lock::default();
    refresh(&mut fighter, &content, now, &mut sim.report.events);
    Some(())
}

/// Replaces a slot's fighter with one of the character that it has now chosen. The new one is as
/// hurt as the old, and has its holdings.
fn change_character(sim: &mut Sim, slot: usize, entrance: Spawn) -> Option<()> {
    let (content, old) = (sim.content.clone(), sim.players()[slot].fighter);
    let (held, fraction) = sim.with_player(&sim.players()[slot], |fighter| {
        let held = SavedHoldings::capture(sim, fighter, &(Keep::Level..=Keep::Profile));
        (held, fighter.vitals.fraction())
    })?;
    let id = sim.state.spawn_player(&content, slot, entrance).ok()?;
    sim.state.despawn(old);
    let mut fighter = sim.state.fighter_mut(&content, id)?;
    // Changing back and forth would otherwise be an endless supply of potions.
    for &(item, _) in &fighter.character.items {
        if content.rulebook.items.get(item).is_some_and(|it| it.can_be_used() && it.is_consumed) {
            inventory::set(&mut fighter, &content, item, 0, &mut sim.report.events);
        }
    }
    held.restore(sim, id);
    let fighter = sim.state.fighter_mut(&content, id)?;
    fighter.vitals.health = ((fraction * fighter.vitals.full_health as f32) as i32).max(1);
    Some(())
}

impl State {
    fn put_away(&mut self, slot: usize, since: u32) -> Option<()> {
        let id = self.players[slot].fighter;
        let identity = self.world.remove_one::<Identity>(id.entity).ok()?;
        self.order.retain(|&other| other != id);
        self.players[slot].absence = Some(Absence { identity, since });
        Some(())
    }

    /// Returns the tick on which it left.
    fn bring_back(&mut self, slot: usize) -> Option<u32> {
        let (id, absence) = (self.players[slot].fighter, self.players[slot].absence.take()?);
        self.world.insert_one(id.entity, absence.identity).ok()?;
        self.order.insert(self.order.partition_point(|&other| other < id), id);
        Some(absence.since)
    }
}

impl Sim {
    /// Makes a change that must reach the fighters of absent players too, such as a reload.
    pub(in crate::sim) fn including_absent(&mut self, change: impl FnOnce(&mut Self)) {
        let absent: Vec<_> = (0..self.players().len())
            .filter_map(|slot| Some((slot, self.state.bring_back(slot)?)))
            .collect();
        change(self);
        for &(slot, since) in &absent {
            self.state.put_away(slot, since);
        }
        if !absent.is_empty() {
            self.rebuild_grid();
        }
    }
}
