//! Paired moves: one fighter seizes another, and both play matched clips until it lets go.
//!
//! Each fighter's part is a [`Grip`] in its running move. Whatever ends either move therefore ends
//! the pair, and no other system needs to know how to free a fighter.

mod alignment;
mod release;
mod seizing;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use seizing::{PendingGrab, seize_pending};

use super::attack::{Instigator, MoveStamp};
use super::hit::{Hit, HitGeometry};
use crate::anim::RigHierarchy;
use crate::content::Content;
use crate::content::character::Moveset;
use crate::content::moves::{Move, TimelineEntry};
use crate::math::time::Flicks;
use crate::math::yaw_direction;
use crate::sim::moves::state::{ActiveMove, MoveCause, MoveState};
use crate::sim::world::clock::Clock;
use crate::sim::world::fighter::FighterMut;
use crate::sim::{Event, FighterId, FighterRef, Posed, Sim, moves};
use release::Ending;

/// A fighter's part in a paired move. Its partner is its move's `target`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grip {
    #[default]
    None,
    /// Its paired move has started, and has yet to seize a victim.
    Seeking,
    Holding,
    Held {
        /// The buttons that it has pressed in the open `escape` window.
        presses: u8,
    },
}

impl Grip {
    #[inline]
    pub fn is_held(self) -> bool {
        matches!(self, Self::Held { .. })
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Pair {
    holder: Partner,
    victim: Partner,
    /// Seconds left in which to bring the victim to the holder's hook.
    aligning: f32,
    /// The clip time up to which the holder's timeline has been acted on.
    played: Flicks,
}

/// A fighter, and the serial of its move in a pair.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Partner {
    id: FighterId,
    serial: u32,
}

impl Partner {
    /// Its move, if it is still playing its part in that.
    fn active(self, world: &mut hecs::World) -> Option<&mut ActiveMove> {
        let active = world.query_one_mut::<&mut MoveState>(self.id.entity).ok()?.active.as_mut();
        active.filter(|active| active.serial == self.serial && active.grip != Grip::None)
    }
}

impl FighterRef<'_> {
    #[inline]
    pub fn grip(&self) -> Grip {
        self.move_state.grip()
    }

    /// The fighter that has seized this one.
    pub fn holder(&self) -> Option<FighterId> {
        self.move_state.active.as_ref().filter(|active| active.grip.is_held())?.target
    }

    /// The fighter that this one has seized.
    pub fn victim(&self) -> Option<FighterId> {
        self.move_state.active.as_ref().filter(|active| active.grip == Grip::Holding)?.target
    }

    /// The point of a victim's body by which it is held.
    pub fn held_point(&self, posed: &Posed) -> Vec3 {
        let hierarchy = &self.moveset.rig.hierarchy;
        match self.playing().and_then(|playing| playing.definition.held_at) {
            Some(hook) => hierarchy.hook_position(&posed.world, hook),
            None => {
                let root = hierarchy.root(&posed.world, RigHierarchy::BODY);
                Vec3::from(root.translation) + Vec3::Y * self.height() * 0.7
            }
        }
    }
}

/// Takes a fighter out of its pair. Its partner is freed by the end of the tick.
pub fn break_off(fighter: &mut FighterMut, events: &mut Vec<Event>) {
    match fighter.move_state.active.as_mut().filter(|_| !fighter.vitals.is_alive()) {
        // The rest of its clip is its death.
        Some(active) => {
            (active.grip, active.target, active.cause) = (Grip::None, None, MoveCause::Death)
        }
        None => moves::end(fighter, true, events),
    }
}

/// Runs once both fighters have moved and been animated.
pub fn run(sim: &mut Sim) {
    if sim.state.pairs.is_empty() && sim.grid.seekers.is_empty() {
        return;
    }
    let content = sim.content.clone();
    for index in 0..sim.grid.seekers.len() {
        seizing::seize_target(sim, &content, sim.grid.seekers[index]);
    }
    let mut pairs = std::mem::take(&mut sim.state.pairs);
    pairs.retain_mut(|pair| {
        let ending = advance(sim, &content, pair).unwrap_or(Some(Ending::Interrupted));
        ending.map(|ending| release::free(sim, &content, *pair, ending)).is_none()
    });
    sim.state.pairs = pairs;
}

/// Runs at the end of the tick. It frees the partners of fighters that have been interrupted, and
/// gives the two fighters of each pair the same hit-stop.
pub fn settle(sim: &mut Sim) {
    if sim.state.pairs.is_empty() {
        return;
    }
    let (content, mut pairs) = (sim.content.clone(), std::mem::take(&mut sim.state.pairs));
    pairs.retain(|pair| {
        let world = &mut sim.state.world;
        // A holder that has gone on to another paired move keeps its victim for that.
        let state = world.query_one_mut::<&MoveState>(pair.holder.id.entity);
        let goes_on = state.is_ok_and(|state| state.grip() == Grip::Seeking);
        let is_whole =
            (goes_on || pair.holder.active(world).is_some()) && pair.victim.active(world).is_some();
        if !is_whole {
            release::free(sim, &content, *pair, Ending::Interrupted);
            return false;
        }
        let entities = [pair.holder, pair.victim].map(|partner| partner.id.entity);
        if let [Ok(holder), Ok(victim)] = world.query_disjoint_mut::<&mut Clock, 2>(entities) {
            holder.hit_stop = holder.hit_stop.max(victim.hit_stop);
            victim.hit_stop = holder.hit_stop;
        }
        true
    });
    sim.state.pairs = pairs;
}

/// Returns how the pair has ended, if it has. The outer `None` is for one that has been broken.
fn advance(sim: &mut Sim, content: &Content, pair: &mut Pair) -> Option<Option<Ending>> {
    pair.victim.active(&mut sim.state.world)?;
    pair.holder.active(&mut sim.state.world)?;
    let holder = sim.state.fighter_mut(content, pair.holder.id)?;
    let moveset =
        content.characters.get(holder.identity.character)?.moveset(holder.identity.weapon);
    let holder = holder.as_ref();
    let playing = holder.playing()?;
    let (action, time, yaw) =
        (playing.active.action, playing.active.step.upto, holder.body.now.yaw);
    let definition = moveset.moves.get(action)?;
    let barred = holder.move_state.barred_entries(action, definition);
    let needed_presses = playing.setting(|entry| entry.escape);
    let instigator =
        Instigator { fighter: Some(holder.id), stamp: Some(MoveStamp::of(playing)), attack: None };

    let mut victim = sim.state.fighter_mut(content, pair.victim.id)?;
    moves::follow(&mut victim, time, &mut sim.report.events);
    let is_alive = victim.vitals.is_alive();
    let Grip::Held { presses } = &mut victim.move_state.active.as_mut()?.grip else { return None };
    match needed_presses {
        Some(needed) if *presses >= needed && is_alive => return Some(Some(Ending::Escaped)),
        Some(_) => {}
        None => *presses = 0,
    }
    let point = alignment::align(sim, pair, definition.pair.as_ref()?, content)?;

    let reached = std::mem::replace(&mut pair.played, time) + 1..=time;
    let entries = definition.timeline.entries.iter().enumerate();
    let due =
        entries.filter(|(index, entry)| reached.contains(&entry.from) && barred >> index & 1 == 0);
    for (_, entry) in due {
        let hit = hit_of(sim, entry, instigator, pair.victim.id, (point, yaw));
        if entry.release.is_some() {
            return Some(Some(Ending::Released(hit.map(Box::new))));
        }
        sim.hits.extend(hit);
    }
    Some(
        (time >= definition.duration() && !continues(moveset, definition))
            .then_some(Ending::Released(None)),
    )
}

/// Whether the move that follows takes over the victim.
fn continues(moveset: &Moveset, definition: &Move) -> bool {
    let next = definition.then.and_then(|next| moveset.moves.get(next));
    next.is_some_and(|next| next.pair.is_some())
}

/// An entry's `hit`, which lands at `point` and travels the way that the holder faces or throws.
fn hit_of(
    sim: &Sim,
    entry: &TimelineEntry,
    instigator: Instigator,
    victim: FighterId,
    (point, yaw): (Vec3, f32),
) -> Option<Hit> {
    let direction = yaw_direction(yaw + entry.release.unwrap_or(0.0));
    let origin = sim.grid.find(victim)?.position - direction;
    let geometry = HitGeometry { volume: None, origin, point, normal: -direction, direction };
    Some(Hit {
        is_from_hold: true,
        ..Hit::new(instigator, victim, **entry.hit.as_ref()?, geometry)
    })
}
