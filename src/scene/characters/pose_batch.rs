//! Poses many fighters in parallel, straight into the lists that they are drawn from.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use glam::Affine3A;
use rayon::prelude::*;

use super::pose_stats::PoseStats;
use crate::anim::RigHierarchy;
use crate::content::weapon::WEAPON_HANGER;
use crate::scene::bodies::Bodies;
use crate::scene::frame::Instance;
use crate::sim::{FighterRef, Posed};

/// Fewer fighters than this take less time to pose than to hand to another thread.
const JOBS_PER_CHUNK: usize = 16;

/// Fighters whose poses will be stored one after another.
pub struct PoseBatch<'a> {
    jobs: Vec<PoseJob<'a>>,
    joints: Range<usize>,
    morph_weights: Range<usize>,
}

struct PoseJob<'a> {
    fighter: FighterRef<'a>,
    joint_count: usize,
    weight_count: usize,
}

/// A fighter, and the slices that its pose is written to.
pub struct PoseOutput<'a> {
    fighter: &'a FighterRef<'a>,
    joints: &'a mut [Affine3A],
    weights: &'a mut [f32],
}

impl<'a> PoseBatch<'a> {
    /// The arguments say how many joints and morph weights are in the lists already.
    pub fn starting_at(joints: usize, morph_weights: usize) -> Self {
        Self {
            jobs: Vec::new(),
            joints: joints..joints,
            morph_weights: morph_weights..morph_weights,
        }
    }

    /// Adds an instance for each piece that the fighter shows, and returns their range in `instances`.
    pub fn add(&mut self, fighter: FighterRef<'a>, instances: &mut Vec<Instance>) -> Range<usize> {
        fn grow(all: &mut Range<usize>, count: usize) -> Range<usize> {
            all.end += count;
            all.end - count..all.end
        }
        let (rig, first) = (&fighter.moveset.rig, instances.len());
        let (first_joint, first_weight) = (self.joints.end, self.morph_weights.end);
        let has = |status| fighter.statuses.stacks(status) > 0;
        let stowed =
            fighter.has_hands_full().then(|| rig.hierarchy.find_hanger(WEAPON_HANGER)).flatten();
        for (piece, model) in rig.models.iter().enumerate() {
            let joints = grow(&mut self.joints, model.skeleton.len());
            let weights = grow(&mut self.morph_weights, model.skeleton.rest().morph_weights.len());
            if !rig.shows_piece(piece, has) || stowed == Some(piece) {
                continue;
            }
            let instance = instances.push_mut(Instance::new(model, joints, weights));
            instance.has_rim = true;
            if piece == RigHierarchy::BODY {
                instance.hidden = rig.hidden.clone();
                for (joints, is_shown) in rig.switched_joints(has) {
                    if instance.hidden[joints.clone()].contains(&is_shown) {
                        Arc::make_mut(&mut instance.hidden)[joints].fill(!is_shown);
                    }
                }
            }
        }
        self.jobs.push(PoseJob {
            fighter,
            joint_count: self.joints.end - first_joint,
            weight_count: self.morph_weights.end - first_weight,
        });
        first..instances.len()
    }

    /// Grows the lists, and splits the new space among the fighters.
    pub fn outputs(
        &'a self,
        joints: &'a mut Vec<Affine3A>,
        morph_weights: &'a mut Vec<f32>,
    ) -> impl Iterator<Item = PoseOutput<'a>> {
        joints.resize(self.joints.end, Affine3A::ZERO);
        morph_weights.resize(self.morph_weights.end, 0.0);
        let mut joints = &mut joints[self.joints.clone()];
        let mut weights = &mut morph_weights[self.morph_weights.clone()];
        self.jobs.iter().filter_map(move |PoseJob { fighter, joint_count, weight_count }| {
            let joints = joints.split_off_mut(..*joint_count)?;
            Some(PoseOutput { fighter, joints, weights: weights.split_off_mut(..*weight_count)? })
        })
    }
}

pub fn pose_all(mut outputs: Vec<PoseOutput>, bodies: &Bodies, stats: &PoseStats, alpha: f32) {
    thread_local!(static POSED: RefCell<Posed> = RefCell::default());
    let pose = |outputs: &mut [PoseOutput]| {
        POSED.with_borrow_mut(|posed| {
            for output in outputs {
                bodies.pose_into(output.fighter, alpha, posed);
                output.write_pose(posed);
            }
        });
    };
    stats.measure(outputs.len(), || outputs.par_chunks_mut(JOBS_PER_CHUNK).for_each(pose));
}

impl PoseOutput<'_> {
    fn write_pose(&mut self, posed: &Posed) {
        fn write<T: Copy>(remaining: &mut &mut [T], items: &[T]) {
            if let Some(slice) = remaining.split_off_mut(..items.len()) {
                slice.copy_from_slice(items);
            }
        }
        let Self { fighter, joints, weights } = self;
        let rig = &fighter.moveset.rig;
        for (piece, model) in rig.models.iter().enumerate() {
            write(joints, rig.hierarchy.joints(&posed.world, piece));
            if !weights.is_empty() {
                let pose =
                    if piece == RigHierarchy::BODY { &posed.body } else { model.skeleton.rest() };
                write(weights, &pose.morph_weights);
            }
        }
    }
}
