//! Poses that are reused for several frames, and the distant fighters that are drawn with them.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use crate::math::Bounds;
use crate::scene::characters::tint::FighterTint;
use crate::scene::frame::Instance;

/// The poses that were computed for one frame, laid out like a frame's own.
#[derive(Default)]
pub struct CachedPoses {
    /// The other fields change only when this does.
    pub id: u64,
    pub instances: Vec<Instance>,
    pub joints: Vec<Affine3A>,
    pub morph_weights: Vec<f32>,
}

/// A distant fighter, drawn with a recent pose that is moved to where the fighter is now.
#[derive(Clone)]
pub struct CrowdInstance {
    /// An index into the frame's cached poses.
    pub cache_index: usize,
    /// A range of those poses' instances: the body, and then its hangers.
    pub instances: Range<usize>,
    /// Moves the pose from where it was made to where the fighter is now.
    pub transform: UprightTransform,
    pub tint: FighterTint,
    pub feet: Vec3,
    /// The scale of its shadow, from 0 to 1.
    pub shadow_scale: f32,
    /// A number from 0 to 1 that is always the same for one fighter, for spreading out LOD changes.
    pub phase: f32,
}

/// A rotation about Y and a uniform scale, followed by a translation. It must match the shader's
/// version in `shaders/common/skinning.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct UprightTransform {
    pub translation: Vec3,
    /// The cosine and sine of the angle, each multiplied by the scale.
    pub rotation_scale: Vec2,
}

impl CachedPoses {
    pub(in crate::scene) fn new_id() -> u64 {
        static IDS: AtomicU64 = AtomicU64::new(1);
        IDS.fetch_add(1, Ordering::Relaxed)
    }

    /// Returns poses that are ready to be filled. They reuse the old storage unless a frame still
    /// holds it.
    pub(in crate::scene) fn recycle(shared: &mut Arc<Self>) -> Self {
        let mut poses = Arc::get_mut(shared).map(std::mem::take).unwrap_or_default();
        // A camera cut poses everyone at once, and that much capacity is seldom needed again.
        poses.joints.shrink_to(2 * poses.joints.len());
        poses.instances.clear();
        Self { id: Self::new_id(), ..poses }
    }
}

impl UprightTransform {
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation_scale: Vec2::X };

    /// `upright` must rotate only about Y, and must scale uniformly.
    pub fn from_affine(upright: &Affine3A) -> Self {
        Self {
            translation: upright.translation.into(),
            rotation_scale: upright.matrix3.z_axis.zx(),
        }
    }

    /// The transform that moves something placed by `earlier` to where `self` would place it.
    pub fn relative_to(self, earlier: Self) -> Self {
        let inverse =
            earlier.rotation_scale * Vec2::new(1.0, -1.0) / earlier.rotation_scale.length_squared();
        let rotated =
            Self { translation: Vec3::ZERO, rotation_scale: self.rotation_scale.rotate(inverse) };
        Self {
            translation: self.translation - rotated.transform_point(earlier.translation),
            ..rotated
        }
    }

    /// This transform, followed by scaling about `centre`.
    pub fn scaled_about(self, centre: Vec3, scale: f32) -> Self {
        Self {
            translation: centre.lerp(self.translation, scale),
            rotation_scale: self.rotation_scale * scale,
        }
    }

    pub fn transform_point(self, point: Vec3) -> Vec3 {
        let horizontal = self.rotation_scale.rotate(point.zx());
        Vec3::new(horizontal.y, point.y * self.rotation_scale.length(), horizontal.x)
            + self.translation
    }

    pub fn transform_bounds(self, bounds: &Bounds) -> Bounds {
        let (half_extents, turn) = (bounds.size() / 2.0, self.rotation_scale.abs());
        let half_extents = Vec3::new(
            turn.dot(half_extents.xz()),
            half_extents.y * turn.length(),
            turn.dot(half_extents.zx()),
        );
        let centre = self.transform_point(bounds.centre());
        Bounds { min: centre - half_extents, max: centre + half_extents }
    }
}
