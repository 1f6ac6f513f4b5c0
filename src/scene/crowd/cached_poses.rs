//! Poses that are reused for several frames, and the distant fighters that are drawn with them.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use crate::math::Bounds;
use crate::scene::characters::tint::Paint;
use crate::scene::frame::Instance;

/// The poses that were computed for one frame, laid out like a frame's own.
#[derive(Default)]
pub struct Stills {
    /// The other fields change only when this does.
    pub id: u64,
    pub instances: Vec<Instance>,
    pub joints: Vec<Affine3A>,
    pub morph_weights: Vec<f32>,
}

/// A distant fighter, drawn with a recent pose that is moved to where the fighter is now.
#[derive(Clone)]
pub struct Extra {
    /// An index into the frame's cached poses.
    pub stills: usize,
    /// A range of those poses' instances: the body, and then its hangers.
    pub instances: Range<usize>,
    /// Moves the pose from where it was made to where the fighter is now.
    pub drift: Drift,
    pub paint: Paint,
    pub feet: Vec3,
    /// The scale of its shadow, from 0 to 1.
    pub shadow: f32,
    /// A number from 0 to 1 that is always the same for one fighter, for spreading out LOD changes.
    pub lot: f32,
}

/// A rotation about Y and a uniform scale, followed by a translation. It must match the shader's
/// version in `shaders/common/skinning.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Drift {
    pub shift: Vec3,
    /// The cosine and sine of the angle, each multiplied by the scale.
    pub turn: Vec2,
}

impl Stills {
    /// Returns poses that are ready to be filled. They reuse the old storage unless a frame still
    /// holds it.
    pub(in crate::scene) fn recycle(shared: &mut Arc<Self>) -> Self {
        static IDS: AtomicU64 = AtomicU64::new(1);
        let mut poses = Arc::get_mut(shared).map(std::mem::take).unwrap_or_default();
        // A camera cut poses everyone at once, and that much capacity is seldom needed again.
        poses.joints.shrink_to(2 * poses.joints.len());
        poses.instances.clear();
        Self { id: IDS.fetch_add(1, Ordering::Relaxed), ..poses }
    }
}

impl Drift {
    pub const NONE: Self = Self { shift: Vec3::ZERO, turn: Vec2::X };

    /// `upright` must rotate only about Y, and must scale uniformly.
    pub fn from_affine(upright: &Affine3A) -> Self {
        Self { shift: upright.translation.into(), turn: upright.matrix3.z_axis.zx() }
    }

    /// The transform that moves something placed by `earlier` to where `self` would place it.
    pub fn relative_to(self, earlier: Self) -> Self {
        let inverse = earlier.turn * Vec2::new(1.0, -1.0) / earlier.turn.length_squared();
        let rotated = Self { shift: Vec3::ZERO, turn: self.turn.rotate(inverse) };
        Self { shift: self.shift - rotated.point(earlier.shift), ..rotated }
    }

    /// This transform, followed by scaling about `centre`.
    pub fn shrunk(self, centre: Vec3, scale: f32) -> Self {
        Self { shift: centre.lerp(self.shift, scale), turn: self.turn * scale }
    }

    pub fn point(self, point: Vec3) -> Vec3 {
        let horizontal = self.turn.rotate(point.zx());
        Vec3::new(horizontal.y, point.y * self.turn.length(), horizontal.x) + self.shift
    }

    pub fn bounds(self, bounds: &Bounds) -> Bounds {
        let (half_extents, turn) = (bounds.size() / 2.0, self.turn.abs());
        let half_extents = Vec3::new(
            turn.dot(half_extents.xz()),
            half_extents.y * turn.length(),
            turn.dot(half_extents.zx()),
        );
        let centre = self.point(bounds.centre());
        Bounds { min: centre - half_extents, max: centre + half_extents }
    }
}
