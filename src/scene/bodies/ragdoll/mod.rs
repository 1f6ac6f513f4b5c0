//! Decides which of the dead become ragdolls, and when.

mod contacts;
mod doll;
mod limits;
mod shape;
mod skin;
mod solver;

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use glam::Vec3;

use super::{MAX_DISTANCE, time_step};
use crate::content::character::{CharacterRole, Weapon};
use crate::content::{Character, Content, Id};
use crate::sim::{EventKind, FighterId, FighterRef, Posed, Sim};
use doll::Blow;
pub use doll::Ragdoll;
use shape::Shape;

/// The most ragdolls that move at once. The viewers' are allowed besides.
const MAX_AWAKE: usize = 10;
/// The most that are kept, moving or asleep.
const MAX_KEPT: usize = 96;
/// The most of the dying that wait for their frame, or for room.
const MAX_WAITING: usize = 64;

type ShapeKey = (Id<Character>, Option<Id<Weapon>>);

#[derive(Default)]
pub struct Ragdolls {
    dolls: BTreeMap<FighterId, Ragdoll>,
    /// Those who have died near the camera and still play their clips, with what killed them.
    waiting: BTreeMap<FighterId, Option<Blow>>,
    /// Measuring one poses the character many times. It is `None` if no volume is on a joint.
    shapes: Vec<(ShapeKey, Option<Shape>)>,
    /// The content that the shapes were measured from.
    content: Weak<Content>,
}

impl Ragdolls {
    pub fn get(&self, fighter: &FighterRef) -> Option<&Ragdoll> {
        self.dolls.get(&fighter.id).filter(|doll| doll.fits(fighter))
    }

    /// Where a fighter's ragdoll is, which may be far from where the simulation has it.
    pub fn position_of(&self, id: FighterId) -> Option<Vec3> {
        self.dolls.get(&id).map(Ragdoll::position)
    }

    pub fn awake_count(&self) -> usize {
        self.dolls.values().filter(|doll| doll.is_awake()).count()
    }

    pub(super) fn advance(&mut self, sim: &Sim) {
        let (fighters, mut room) = (sim.fighters(), MAX_AWAKE.saturating_sub(self.awake_count()));
        self.dolls.retain(|&id, doll| {
            let Some(fighter) =
                fighters.get(id).filter(|it| !it.vitals.is_alive() && doll.fits(it))
            else {
                return false;
            };
            if doll.follow_ground(sim, &fighter) && !doll.is_awake() && room > 0 {
                doll.wake();
                room -= 1;
            }
            doll.advance(sim, time_step(&fighter));
            true
        });
    }

    /// Starts the ragdolls whose frames have come, as far as there is room. `missed` may hold
    /// fighters that died unseen. `pose` gives the pose that is drawn.
    pub(super) fn start_due(
        &mut self,
        sim: &Sim,
        viewers: &[FighterId],
        eyes: &[Vec3],
        missed: &[FighterId],
        pose: impl Fn(&FighterRef, f32, &mut Posed),
    ) {
        let fighters = sim.fighters();
        let distance = |fighter: &FighterRef| {
            eyes.iter().map(|eye| eye.distance(fighter.body.now.position)).fold(f32::MAX, f32::min)
        };
        let can_go_limp = |id: FighterId| {
            let fighter = fighters.get(id).filter(|fighter| !fighter.vitals.is_alive())?;
            let is_near = viewers.contains(&id) || distance(&fighter) < MAX_DISTANCE;
            let entries = &fighter.playing()?.definition.timeline.entries;
            // One that is held may yet be dropped into its death move.
            let has_key = fighter.grip().is_held() || entries.iter().any(|entry| entry.ragdoll);
            (is_near && has_key).then_some(fighter)
        };
        self.waiting.extend(missed.iter().map(|&id| (id, None)));
        for event in &sim.report().events {
            if let EventKind::Hit(hit) = &event.kind
                && hit.is_lethal
                && let Some(fighter) = can_go_limp(event.fighter)
            {
                self.waiting.insert(fighter.id, Some(Blow::of(&fighter, hit)));
            } else if event.kind == EventKind::Death {
                self.waiting.entry(event.fighter).or_default();
            }
        }
        let rank = |fighter: &FighterRef| {
            let is_boss = fighter.character.role == CharacterRole::Boss;
            (!viewers.contains(&fighter.id), !is_boss, distance(fighter).to_bits())
        };
        let waiting = std::mem::take(&mut self.waiting).into_iter();
        let mut dying: Vec<_> =
            waiting.filter_map(|(id, blow)| Some((can_go_limp(id)?, blow))).collect();
        dying.sort_by_key(|(fighter, _)| rank(fighter));

        let mut room = MAX_AWAKE.saturating_sub(self.awake_count());
        for (fighter, blow) in dying.into_iter().take(MAX_WAITING) {
            let Some(playing) = fighter.playing() else { continue };
            if fighter.grip().is_held() {
                self.waiting.insert(fighter.id, None);
                continue;
            }
            let has_room = viewers.contains(&fighter.id) || room > 0 && self.dolls.len() < MAX_KEPT;
            let is_due = playing.is_in(|entry| entry.ragdoll) || !fighter.body.counts_as_grounded();
            if is_due && has_room && fighter.clock.hit_stop == 0 && time_step(&fighter) > 0.0 {
                room = room.saturating_sub(self.start(sim, &fighter, blow, &pose).into());
            } else if playing.active.step.upto < playing.definition.duration() {
                // One that has had to play on is past the blow.
                self.waiting.insert(fighter.id, blow.filter(|_| has_room || !is_due));
            }
        }
    }

    /// Returns whether the fighter has a shape to make one from.
    fn start(
        &mut self,
        sim: &Sim,
        fighter: &FighterRef,
        blow: Option<Blow>,
        pose: &impl Fn(&FighterRef, f32, &mut Posed),
    ) -> bool {
        if !self.content.ptr_eq(&Arc::downgrade(sim.content())) {
            (self.content, self.shapes) = (Arc::downgrade(sim.content()), Vec::new());
        }
        let key = (fighter.identity.character, fighter.identity.weapon);
        let index = self.shapes.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            self.shapes.push((key, Shape::measure(fighter)));
            self.shapes.len() - 1
        });
        let Some(shape) = &self.shapes[index].1 else { return false };
        let poses = [0.0, 1.0].map(|alpha| {
            let mut posed = Posed::default();
            pose(fighter, alpha, &mut posed);
            posed
        });
        self.dolls.insert(fighter.id, Ragdoll::new(shape, fighter, poses, blow));
        true
    }
}
