//! Measures how much of each triangle of a mesh is seen from outside it.

use glam::{Mat3, Vec3, Vec3Swizzles};

use crate::math::Bounds;

/// Pixels along each side of a view.
const SIDE: usize = 96;
const VIEWS: u8 = 12;
/// Radians from one view to the next, round Y.
const GOLDEN_ANGLE: f32 = 2.4;

/// For each triangle, the pixels that show it in views from all round.
pub fn exposure(triangles: &[[Vec3; 3]]) -> Vec<u32> {
    let bounds = Bounds::around(triangles.as_flattened().iter().copied());
    let (centre, zoom) = (bounds.centre(), SIDE as f32 / bounds.size().length());
    let mut seen = vec![0; triangles.len()];
    for view in (0..VIEWS).map(f32::from) {
        let pitch = (1.6 * view / f32::from(VIEWS) - 0.6).asin();
        let turn = Mat3::from_rotation_x(pitch) * Mat3::from_rotation_y(view * GOLDEN_ANGLE);
        let mut nearest = vec![(f32::MIN, None); SIDE * SIDE];
        for (index, corners) in triangles.iter().enumerate() {
            let corners = corners.map(|own| turn * (own - centre) * zoom + SIDE as f32 / 2.0);
            for (pixel, depth) in pixels(corners) {
                if depth > nearest[pixel].0 {
                    nearest[pixel] = (depth, Some(index));
                }
            }
        }
        nearest.into_iter().filter_map(|(_, index)| index).for_each(|index| seen[index] += 1);
    }
    seen
}

/// Each pixel whose middle a triangle covers, and its Z there.
fn pixels([a, b, c]: [Vec3; 3]) -> impl Iterator<Item = (usize, f32)> {
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    let span = |low: f32, high: f32| low as usize..SIDE.min(high.ceil() as usize);
    let cells = span(low.y, high.y).flat_map(move |y| span(low.x, high.x).map(move |x| (x, y)));
    cells.filter_map(move |(x, y)| {
        let [p, q, r] = [a, b, c].map(|own| own.xy() - glam::vec2(x as f32, y as f32) - 0.5);
        let shares = Vec3::new(q.perp_dot(r), r.perp_dot(p), p.perp_dot(q));
        let shares = shares / shares.element_sum();
        let depth = shares.dot(Vec3::new(a.z, b.z, c.z));
        shares.cmpge(Vec3::ZERO).all().then_some((y * SIDE + x, depth))
    })
}
