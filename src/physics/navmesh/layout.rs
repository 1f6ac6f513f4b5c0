//! An arrangement of a level's movers, and its ladders, as navigation sees them.

use std::hash::{Hash, Hasher};

use glam::Affine3A;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::math::Bounds;
use crate::physics::climbing::Ladder;
use crate::physics::collision::{Instance, bounds_of};

#[derive(Clone, Default)]
pub struct Layout {
    pub parts: Vec<LayoutPart>,
    pub rides: Vec<Ride>,
    pub ladders: Vec<Ladder>,
    /// No path goes below this height.
    pub kill_plane: f32,
}

/// A mover in one position.
#[derive(Clone)]
pub struct LayoutPart {
    pub(super) instances: Vec<Instance>,
    /// A platform can be walked on, but is in nobody's way. Any other part is solid.
    pub(super) platform: Option<Platform>,
    bounds: Bounds,
    hash: u64,
}

/// A mover at one of its stops. It is a floor that is there only some of the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Platform {
    pub mover: u16,
    pub stop: u16,
}

/// A mover's journey from one stop to the next.
#[derive(Clone, Copy)]
pub struct Ride {
    pub from: Platform,
    /// Takes a point on the platform to where it ends up.
    pub carry: Affine3A,
    pub seconds: f32,
}

impl LayoutPart {
    /// `shape_id` must change whenever the instances' shapes do.
    pub fn new(shape_id: u64, instances: Vec<Instance>, platform: Option<Platform>) -> Self {
        let mut hasher = Xxh3::new();
        (shape_id, platform).hash(&mut hasher);
        for instance in &instances {
            (instance.transform.to_cols_array().map(f32::to_bits), instance.layers)
                .hash(&mut hasher);
        }
        let bounds = bounds_of(&instances);
        Self { instances, platform, bounds, hash: hasher.finish() }
    }
}

impl Layout {
    pub(super) fn parts_in(&self, bounds: Bounds) -> impl Iterator<Item = &LayoutPart> {
        self.parts.iter().filter(move |part| part.bounds.intersects(&bounds))
    }

    pub(super) fn hash_in(&self, bounds: Bounds) -> u64 {
        self.parts_in(bounds).fold(0, |hash, part| hash.rotate_left(5).wrapping_mul(31) ^ part.hash)
    }
}
