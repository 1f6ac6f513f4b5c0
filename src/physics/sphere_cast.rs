//! Sweeps a sphere against a capsule. The solution is analytic, whereas parry's general shape cast
//! iterates.

use glam::Vec3;

use crate::math::FloatOps;

/// The gap, in metres, that counts as touching, so that a sphere placed at a contact point is still
/// in contact.
const CONTACT_TOLERANCE: f32 = 1e-3;

#[inline]
pub fn closest_point_on_segment([a, b]: [Vec3; 2], point: Vec3) -> Vec3 {
    let axis = b - a;
    a + axis * ((point - a).dot(axis) / axis.length_squared().at_least(1e-12)).clamp(0.0, 1.0)
}

/// The fraction of `step` after which a point comes within `radius` of `axis`. It is 0 if the point
/// starts there.
#[inline]
pub fn time_of_impact(from: Vec3, step: Vec3, axis: [Vec3; 2], radius: f32) -> Option<f32> {
    if from.distance_squared(closest_point_on_segment(axis, from))
        <= (radius + CONTACT_TOLERANCE).squared()
    {
        return Some(0.0);
    }
    let entry_time = |offset: Vec3, step: Vec3| {
        let (closing, outside) = (-offset.dot(step), offset.length_squared() - radius * radius);
        let discriminant = closing * closing - step.length_squared() * outside;
        (closing > 0.0 && outside > 0.0 && discriminant >= 0.0)
            .then(|| outside / (closing + discriminant.sqrt()))
    };
    let (offset, (along, length)) = (from - axis[0], (axis[1] - axis[0]).normalize_and_length());
    let side = entry_time(offset - along * offset.dot(along), step - along * step.dot(along))
        .filter(|&time| (0.0..=length).contains(&(offset + step * time).dot(along)));
    let ends =
        || axis.into_iter().filter_map(|end| entry_time(from - end, step)).reduce(f32::at_most);
    side.or_else(ends).filter(|&time| time <= 1.0)
}

#[cfg(test)]
mod tests {
    use parry3d::math::Pose;
    use parry3d::query::{self, PointQuery, ShapeCastOptions};
    use parry3d::shape::{Ball, Capsule};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn point(scale: f32) -> impl Strategy<Value = Vec3> {
        [-scale..scale, -scale..scale, -scale..scale].prop_map(Vec3::from)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_sweep_matches_parry(
            (from, towards, a, b) in (point(4.0), point(1.5), point(1.0), point(1.0)),
            (ball, radius, scale) in (0.01_f32..0.5, 0.05_f32..0.6, 0.0_f32..3.0),
            (is_upright, is_ball) in (any::<bool>(), prop::bool::weighted(0.1)),
        ) {
            let b = if is_ball { a } else if is_upright { a.with_y(b.y) } else { b };
            let step = (towards - from) * scale;
            let parry_time = |margin: f32| {
                let options = ShapeCastOptions::with_max_time_of_impact(1.0);
                let (start, capsule) = (Pose::from_translation(from), Capsule::new(a, b, radius + margin));
                let hit = query::cast_shapes(&start, step, &Ball::new(ball), &Pose::IDENTITY, Vec3::ZERO, &capsule, options);
                hit.unwrap().map_or(f32::INFINITY, |hit| hit.time_of_impact)
            };
            // Parry's result is approximate, so ours must lie between its results for a radius 2 cm
            // larger and 2 cm smaller.
            let ours = time_of_impact(from, step, [a, b], radius + ball).unwrap_or(f32::INFINITY);
            prop_assert!((parry_time(0.02)..=parry_time(-0.02)).contains(&ours), "{ours} against {}", parry_time(0.0));
            // Parry's distance to a point is exact, so the contact must be right to the millimetre.
            if ours > 0.0 && ours <= 1.0 {
                let gap = Capsule::new(a, b, radius).distance_to_local_point(from + step * ours, true);
                prop_assert!((gap - ball).abs() < 1e-3, "{gap} for {ball}");
            }
        }
    }
}
