//! Bodies that react: inertial blending, springs, locked feet, IK and ragdolls.
//!
//! All of it changes only what is drawn. The simulation tests hits against the poses as they were
//! animated and aimed. Each part advances once a tick, and keeps its last result too, so that frames
//! can lie in between.

mod foot_lock;
mod ik;
mod joint_springs;
mod ragdoll;
mod reach;
mod spring_bones;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;

use super::characters::pose_stats::PoseStats;
use super::spatial;
use crate::anim::{RigHierarchy, Skeleton};
use crate::content::character::CharacterRole;
use crate::sim::{EventKind, FighterId, FighterRef, Posed, Sim};
use foot_lock::FootLocks;
use ik::Ik;
use joint_springs::JointSprings;
pub use ragdoll::Ragdolls;
use reach::Reach;
use spring_bones::SpringBones;

/// Besides the viewers and their targets, only this many fighters react: the nearest to each camera.
const MAX_FIGHTERS: usize = 24;
/// They must be within this many metres of it.
const MAX_DISTANCE: f32 = 30.0;

#[derive(Default)]
pub struct Bodies {
    near: BTreeMap<FighterId, Body>,
    pub ragdolls: Ragdolls,
    /// The tick that was last seen.
    tick: Option<u32>,
}

struct Body {
    /// The skeleton that the joint indices are for. A reload may replace it.
    skeleton: Arc<Skeleton>,
    springs: JointSprings,
    feet: FootLocks,
    ik: Ik,
    reach: Reach,
    bones: SpringBones,
}

/// The seconds that pass for a fighter's body on this tick. Nothing here takes time from elsewhere.
fn time_step(fighter: &FighterRef) -> f32 {
    if fighter.clock.is_stopped { 0.0 } else { fighter.clock.seconds() }
}

fn skeleton_of<'a>(fighter: &FighterRef<'a>) -> &'a Arc<Skeleton> {
    &fighter.moveset.rig.models[RigHierarchy::BODY].skeleton
}

impl Bodies {
    pub fn tick(&mut self, sim: &Sim, viewers: &[FighterId], eyes: &[Vec3], stats: &PoseStats) {
        let is_first = self.tick.is_none_or(|last| last.wrapping_add(1) != sim.tick());
        if is_first {
            *self = Self::default();
        }
        self.tick = Some(sim.tick());
        self.ragdolls.advance(sim);

        let (fighters, mut posed) = (sim.fighters(), Posed::default());
        let nearest =
            |&eye| spatial::nearest_fighters(sim, eye, (MAX_FIGHTERS, MAX_DISTANCE), None);
        let mut ids: Vec<_> = eyes.iter().flat_map(nearest).collect();
        ids.extend(viewers.iter().filter_map(|&id| fighters.get(id)?.lock.target));
        ids.extend(viewers);
        ids.sort_unstable();
        ids.dedup();
        let mut before = std::mem::take(&mut self.near);
        for fighter in ids.iter().filter_map(|&id| fighters.get(id)) {
            let kept = before.remove(&fighter.id).filter(|body| body.fits(&fighter));
            let mut body = kept.unwrap_or_else(|| Body::new(&fighter));
            let rig = &fighter.moveset.rig;
            if fighter.character.role != CharacterRole::Prop || !rig.springs.is_empty() {
                stats.measure(1, || body.tick(sim, &fighter, &self.ragdolls, &mut posed));
            }
            self.near.insert(fighter.id, body);
        }
        for fighter in ids.iter().filter_map(|&id| fighters.get(id)) {
            self.reach_for(&fighter, fighter.victim().and_then(|id| fighters.get(id)), &mut posed);
        }
        for event in &sim.report().events {
            if let EventKind::Hit(hit) = &event.kind
                && let Some(body) = self.near.get_mut(&event.fighter)
                && let Some(fighter) = fighters.get(event.fighter).filter(|_| !hit.is_over_time)
            {
                stats.measure(1, || fighter.pose_into(1.0, &mut posed));
                body.springs.strike(&fighter, hit, &posed);
            }
        }
        // The scene has missed the deaths of those who are dead already, as after a rewind.
        let missed = if is_first { &ids[..] } else { &[] };
        self.ragdolls.start_due(sim, viewers, eyes, missed, |fighter, alpha, posed| {
            stats.measure(1, || fighter.pose_into(alpha, posed));
            if let Some(body) = self.near.get(&fighter.id) {
                body.apply(fighter, alpha, posed);
            }
        });
    }

    /// It runs once every body has advanced, because the hand must meet the victim as that is drawn.
    fn reach_for(&mut self, holder: &FighterRef, victim: Option<FighterRef>, posed: &mut Posed) {
        let point = victim.map(|victim| {
            self.pose_into(&victim, 1.0, posed);
            victim.held_point(posed)
        });
        let Some(body) = self.near.get_mut(&holder.id) else { return };
        if point.is_some() {
            holder.pose_into(1.0, posed);
            body.apply_own(holder, 1.0, posed);
        }
        body.reach.tick(holder, point.map(|point| (&*posed, point)), time_step(holder));
    }

    pub fn pose(&self, fighter: &FighterRef, alpha: f32) -> Posed {
        let mut posed = Posed::default();
        self.pose_into(fighter, alpha, &mut posed);
        posed
    }

    /// The pose that is drawn.
    pub fn pose_into(&self, fighter: &FighterRef, alpha: f32, posed: &mut Posed) {
        fighter.pose_into(alpha, posed);
        let body = self.near.get(&fighter.id).filter(|body| body.fits(fighter));
        match self.ragdolls.get(fighter) {
            Some(ragdoll) => ragdoll.apply(fighter, alpha, posed),
            None => body.into_iter().for_each(|body| body.apply(fighter, alpha, posed)),
        }
        body.into_iter().for_each(|body| body.bones.apply(fighter, alpha, posed));
    }

    /// Whether the body may be drawn away from where it stands: as a ragdoll, or lower so that a foot
    /// can reach the ground.
    pub fn may_move_root(&self, fighter: &FighterRef, alpha: f32) -> bool {
        self.ragdolls.get(fighter).is_some()
            || self.near.get(&fighter.id).is_some_and(|body| body.ik.may_lower_body(fighter, alpha))
    }
}

impl Body {
    fn new(fighter: &FighterRef) -> Self {
        let (springs, feet, ik, reach, bones) = Default::default();
        Self { skeleton: skeleton_of(fighter).clone(), springs, feet, ik, reach, bones }
    }

    fn fits(&self, fighter: &FighterRef) -> bool {
        Arc::ptr_eq(&self.skeleton, skeleton_of(fighter))
    }

    /// Each part sees the pose as the parts before it have left it.
    fn tick(&mut self, sim: &Sim, fighter: &FighterRef, ragdolls: &Ragdolls, posed: &mut Posed) {
        let (step, has_bones) = (time_step(fighter), !fighter.moveset.rig.springs.is_empty());
        let ragdoll = ragdolls.get(fighter);
        if ragdoll.is_some() && !has_bones {
            return;
        }
        fighter.pose_into(1.0, posed);
        if let Some(ragdoll) = ragdoll {
            ragdoll.apply(fighter, 1.0, posed);
        } else {
            self.springs.tick(fighter, posed, step, sim.report().reposed.contains(&fighter.id));
            self.springs.apply(fighter, 1.0, posed);
            self.feet.tick(sim, fighter, posed, step);
            self.ik.tick(sim, fighter, posed, &self.feet);
            if has_bones {
                self.ik.apply(fighter, 1.0, &self.feet, posed);
            }
        }
        self.bones.tick(sim, fighter, posed, step);
    }

    fn apply(&self, fighter: &FighterRef, alpha: f32, posed: &mut Posed) {
        self.apply_own(fighter, alpha, posed);
        self.reach.apply(fighter, alpha, posed);
    }

    /// The parts that depend on no other body.
    fn apply_own(&self, fighter: &FighterRef, alpha: f32, posed: &mut Posed) {
        self.springs.apply(fighter, alpha, posed);
        self.ik.apply(fighter, alpha, &self.feet, posed);
    }
}
