//! Multiplies two transforms with SIMD. The portable build of glam is scalar, which is slow on a
//! chain of joints.

use glam::{Affine3A, Vec3A};
use wide::f32x4;

/// Returns `parent * child`, bit for bit.
#[inline(always)]
pub fn compose(parent: &Affine3A, child: &Affine3A) -> Affine3A {
    let [x, y, z, origin]: &[f32x4; 4] = bytemuck::cast_ref(parent);
    let transform = |column: &Vec3A| *x * column.x + *y * column.y + *z * column.z;
    let axes = &child.matrix3;
    bytemuck::cast([
        transform(&axes.x_axis),
        transform(&axes.y_axis),
        transform(&axes.z_axis),
        transform(&child.translation) + *origin,
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compose_matches_glam_bit_for_bit() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut random_matrix =
            || Affine3A::from_cols_array(&std::array::from_fn(|_| random.f32() - 0.5));
        for _ in 0..100 {
            let (parent, child) = (random_matrix(), random_matrix());
            assert_eq!(compose(&parent, &child).to_cols_array(), (parent * child).to_cols_array());
        }
    }
}
