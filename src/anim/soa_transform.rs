//! The local transforms of four joints as a structure of arrays, so that one SIMD instruction works
//! on all four.

use std::array::from_fn;

use glam::{Affine3A, Quat, Vec3, Vec4};
use wide::f32x4;

use crate::math::Transform;

#[derive(Clone, Copy, Debug)]
pub(super) struct SoaTransform {
    /// Only approximately normalised.
    rotation: [f32x4; 4],
    translation: [f32x4; 3],
    scale: [f32x4; 3],
}

impl SoaTransform {
    pub const JOINTS: usize = 4;
    pub const IDENTITY: Self = Self {
        rotation: [f32x4::ZERO, f32x4::ZERO, f32x4::ZERO, f32x4::ONE],
        translation: [f32x4::ZERO; 3],
        scale: [f32x4::ONE; 3],
    };

    pub fn get(&self, lane: usize) -> Transform {
        let read = |lanes: f32x4| lanes.as_array()[lane];
        Transform {
            translation: Vec3::from(self.translation.map(read)),
            rotation: Quat::from_vec4(Vec4::from(self.rotation.map(read)).normalize_or(Vec4::W)),
            scale: Vec3::from(self.scale.map(read)),
        }
    }

    pub fn set(&mut self, lane: usize, local: Transform) {
        let write = |components: &mut [f32x4], values: &[f32]| {
            components
                .iter_mut()
                .zip(values)
                .for_each(|(component, value)| component.as_mut_array()[lane] = *value);
        };
        write(&mut self.rotation, &local.rotation.to_array());
        write(&mut self.translation, &local.translation.to_array());
        write(&mut self.scale, &local.scale.to_array());
    }

    /// The same rotations, with each quaternion's sign chosen so that interpolating to it from
    /// `other` takes the shortest path.
    #[inline(always)]
    pub fn aligned_with(&self, other: &Self) -> Self {
        let sign = dot(&self.rotation, &other.rotation);
        Self { rotation: from_fn(|axis| self.rotation[axis].flipsign(sign)), ..*self }
    }

    /// For neighbouring keys, which are already aligned and are too close together to need
    /// normalising.
    #[inline(always)]
    pub fn lerp(&self, other: &Self, fraction: f32x4) -> Self {
        let lerp = |from: f32x4, to: f32x4| from + (to - from) * fraction;
        Self {
            rotation: from_fn(|axis| lerp(self.rotation[axis], other.rotation[axis])),
            translation: from_fn(|axis| lerp(self.translation[axis], other.translation[axis])),
            scale: from_fn(|axis| lerp(self.scale[axis], other.scale[axis])),
        }
    }

    /// Interpolates towards `other` by `weight`. The rotations take the shortest path.
    #[inline(always)]
    pub fn blend(&self, other: &Self, weight: f32x4) -> Self {
        let mixed = self.lerp(&other.aligned_with(self), weight);
        let inverse_length = f32x4::ONE / dot(&mixed.rotation, &mixed.rotation).sqrt();
        Self { rotation: from_fn(|axis| mixed.rotation[axis] * inverse_length), ..mixed }
    }

    #[inline(always)]
    pub fn matrices(&self) -> [Affine3A; 4] {
        let ([x, y, z, w], one) = (self.rotation, f32x4::ONE);
        let twice = f32x4::splat(2.0) / dot(&self.rotation, &self.rotation);
        let (x2, y2, z2) = (x * twice, y * twice, z * twice);
        let (xx, xy, xz, yy, yz, zz) = (x * x2, x * y2, x * z2, y * y2, y * z2, z * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
        let [sx, sy, sz] = self.scale;
        let right = transpose_to_vectors([(one - yy - zz) * sx, (xy + wz) * sx, (xz - wy) * sx]);
        let up = transpose_to_vectors([(xy - wz) * sy, (one - xx - zz) * sy, (yz + wx) * sy]);
        let forward = transpose_to_vectors([(xz + wy) * sz, (yz - wx) * sz, (one - xx - yy) * sz]);
        let origin = transpose_to_vectors(self.translation);
        from_fn(|lane| bytemuck::cast([right[lane], up[lane], forward[lane], origin[lane]]))
    }
}

#[inline(always)]
fn dot(a: &[f32x4; 4], b: &[f32x4; 4]) -> f32x4 {
    (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
}

#[inline(always)]
fn transpose_to_vectors([x, y, z]: [f32x4; 3]) -> [f32x4; 4] {
    f32x4::transpose([x, y, z, f32x4::ZERO])
}
