//! Poses many fighters at once, into the lists that they are drawn from, and counts all posing.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::time::{Duration, Instant};

use glam::Affine3A;
use rayon::prelude::*;

use super::Instance;
use super::poise::Poises;
use crate::anim::Figure;
use crate::sim::{FighterRef, Posed};

/// Fewer take less time to pose than to hand to another thread.
const FEWEST_TO_SHARE: usize = 16;

/// Every pose that the scene makes goes through this.
#[derive(Default)]
pub struct Tally {
    poses: Cell<usize>,
    time: Cell<Duration>,
}

impl Tally {
    pub fn count<T>(&self, poses: usize, pose: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let posed = pose();
        self.time.update(|time| time + start.elapsed());
        self.poses.update(|so_far| so_far + poses);
        posed
    }

    pub fn take(&self) -> (usize, Duration) {
        (self.poses.take(), self.time.take())
    }
}

/// Fighters whose poses will lie end to end.
pub struct Sitting<'a> {
    sitters: Vec<Sitter<'a>>,
    joints: Range<usize>,
    morph_weights: Range<usize>,
}

/// With how many joints and morph weights it has.
struct Sitter<'a>(FighterRef<'a>, usize, usize);

/// A fighter, and where its pose goes.
pub struct Seat<'a>(&'a FighterRef<'a>, &'a mut [Affine3A], &'a mut [f32]);

impl<'a> Sitting<'a> {
    /// It follows so many joints and morph weights that are in the lists already.
    pub fn after(joints: usize, morph_weights: usize) -> Self {
        Self {
            sitters: Vec::new(),
            joints: joints..joints,
            morph_weights: morph_weights..morph_weights,
        }
    }

    /// Adds an instance for each of its pieces, and returns those.
    pub fn add(&mut self, seen: FighterRef<'a>, instances: &mut Vec<Instance>) -> Range<usize> {
        fn grow(all: &mut Range<usize>, count: usize) -> Range<usize> {
            all.end += count;
            all.end - count..all.end
        }
        let (rig, first) = (&seen.moveset.rig, instances.len());
        let before = (self.joints.end, self.morph_weights.end);
        for (piece, model) in rig.models.iter().enumerate() {
            let joints = grow(&mut self.joints, model.skeleton.len());
            let weights = grow(&mut self.morph_weights, model.skeleton.rest().morph_weights.len());
            let instance = instances.push_mut(Instance::new(model, joints, weights));
            instance.has_rim = true;
            if piece == Figure::BODY {
                instance.hidden = rig.hidden.clone();
            }
        }
        let sitter = Sitter(seen, self.joints.end - before.0, self.morph_weights.end - before.1);
        self.sitters.push(sitter);
        first..instances.len()
    }

    /// Makes room in the lists, and shares it out.
    pub fn seats(
        &'a self,
        joints: &'a mut Vec<Affine3A>,
        morph_weights: &'a mut Vec<f32>,
    ) -> impl Iterator<Item = Seat<'a>> {
        joints.resize(self.joints.end, Affine3A::ZERO);
        morph_weights.resize(self.morph_weights.end, 0.0);
        let mut joints = &mut joints[self.joints.clone()];
        let mut weights = &mut morph_weights[self.morph_weights.clone()];
        self.sitters.iter().filter_map(move |Sitter(seen, joint_count, weight_count)| {
            let joints = joints.split_off_mut(..*joint_count)?;
            Some(Seat(seen, joints, weights.split_off_mut(..*weight_count)?))
        })
    }
}

pub fn pose_all(mut seats: Vec<Seat>, poises: &Poises, tally: &Tally, alpha: f32) {
    thread_local!(static POSED: RefCell<Posed> = RefCell::default());
    let pose = |seats: &mut [Seat]| {
        POSED.with_borrow_mut(|posed| {
            for seat in seats {
                poises.pose_into(seat.0, alpha, posed);
                seat.fill(posed);
            }
        });
    };
    tally.count(seats.len(), || seats.par_chunks_mut(FEWEST_TO_SHARE).for_each(pose));
}

impl Seat<'_> {
    fn fill(&mut self, posed: &Posed) {
        fn write<T: Copy>(room: &mut &mut [T], own: &[T]) {
            if let Some(place) = room.split_off_mut(..own.len()) {
                place.copy_from_slice(own);
            }
        }
        let Self(seen, joints, weights) = self;
        let rig = &seen.moveset.rig;
        for (piece, model) in rig.models.iter().enumerate() {
            write(joints, rig.figure.joints(&posed.figure, piece));
            if !weights.is_empty() {
                let pose = if piece == Figure::BODY { &posed.body } else { model.skeleton.rest() };
                write(weights, &pose.morph_weights);
            }
        }
    }
}
