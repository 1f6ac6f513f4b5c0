//! Poses that serve for several pictures, and the distant fighters that are drawn with them.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::{Instance, Paint};
use crate::math::Bounds;

/// The poses that were made for one picture, laid out as a frame's own are.
#[derive(Default)]
pub struct Stills {
    /// While this stays the same, so does all the rest.
    pub id: u64,
    pub instances: Vec<Instance>,
    pub joints: Vec<Affine3A>,
    pub morph_weights: Vec<f32>,
}

/// A distant fighter: a pose that it had lately, moved to where it is now.
#[derive(Clone)]
pub struct Extra {
    /// In the frame's stills, and then in their instances: its body, and what hangs from that.
    pub stills: usize,
    pub instances: Range<usize>,
    pub drift: Drift,
    pub paint: Paint,
    pub feet: Vec3,
    /// The size of its shadow, from 0 to 1.
    pub shadow: f32,
    /// From 0 to 1, and always the same for one fighter.
    pub lot: f32,
}

/// A turn about Y and a change of size, and then a shift. `drifted` in `posing.wgsl` agrees.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Drift {
    pub shift: Vec3,
    /// The cosine and the sine, both times the size.
    pub turn: Vec2,
}

impl Stills {
    /// Readies them to be filled anew, in the same storage unless a frame still shows them.
    pub(super) fn renew(shared: &mut Arc<Self>) -> Self {
        static IDS: AtomicU64 = AtomicU64::new(1);
        let mut stills = Arc::get_mut(shared).map(std::mem::take).unwrap_or_default();
        // A cut of the camera poses everyone at once, and that much room is seldom needed again.
        stills.joints.shrink_to(2 * stills.joints.len());
        stills.instances.clear();
        Self { id: IDS.fetch_add(1, Ordering::Relaxed), ..stills }
    }
}

impl Drift {
    pub const NONE: Self = Self { shift: Vec3::ZERO, turn: Vec2::X };

    /// `upright` may only turn about Y, and must scale evenly.
    pub fn of(upright: &Affine3A) -> Self {
        Self { shift: upright.translation.into(), turn: upright.matrix3.z_axis.zx() }
    }

    /// The one that takes what `earlier` placed to where this would place it.
    pub fn since(self, earlier: Self) -> Self {
        let back = earlier.turn * Vec2::new(1.0, -1.0) / earlier.turn.length_squared();
        let turned = Self { shift: Vec3::ZERO, turn: self.turn.rotate(back) };
        Self { shift: self.shift - turned.point(earlier.shift), ..turned }
    }

    /// This, and then a shrinking towards a point.
    pub fn shrunk(self, centre: Vec3, share: f32) -> Self {
        Self { shift: centre.lerp(self.shift, share), turn: self.turn * share }
    }

    pub fn point(self, point: Vec3) -> Vec3 {
        let level = self.turn.rotate(point.zx());
        Vec3::new(level.y, point.y * self.turn.length(), level.x) + self.shift
    }

    pub fn bounds(self, bounds: &Bounds) -> Bounds {
        let (half, turn) = (bounds.size() / 2.0, self.turn.abs());
        let half = Vec3::new(turn.dot(half.xz()), half.y * turn.length(), turn.dot(half.zx()));
        let centre = self.point(bounds.centre());
        Bounds { min: centre - half, max: centre + half }
    }
}
