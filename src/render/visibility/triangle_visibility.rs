//! Measures how visible each triangle of a mesh is from outside, with a small software rasteriser.

use glam::{Mat3, Vec3, Vec3Swizzles};

use crate::math::Bounds;

/// The width and height of each view, in pixels.
const VIEW_SIZE: usize = 96;
const VIEW_COUNT: u8 = 12;
/// The rotation about Y from one view to the next, in radians.
const GOLDEN_ANGLE: f32 = 2.4;

/// Returns the number of pixels that each triangle covers, summed over views from all around the
/// mesh.
pub fn visible_pixel_counts(triangles: &[[Vec3; 3]]) -> Vec<u32> {
    let bounds = Bounds::from_points(triangles.as_flattened().iter().copied());
    let (centre, scale) = (bounds.centre(), VIEW_SIZE as f32 / bounds.size().length());
    let mut counts = vec![0; triangles.len()];
    for view in (0..VIEW_COUNT).map(f32::from) {
        let pitch = (1.6 * view / f32::from(VIEW_COUNT) - 0.6).asin();
        let rotation = Mat3::from_rotation_x(pitch) * Mat3::from_rotation_y(view * GOLDEN_ANGLE);
        let mut depth_buffer = vec![(f32::MIN, None); VIEW_SIZE * VIEW_SIZE];
        for (index, corners) in triangles.iter().enumerate() {
            let corners =
                corners.map(|corner| rotation * (corner - centre) * scale + VIEW_SIZE as f32 / 2.0);
            for (pixel, depth) in rasterize(corners) {
                if depth > depth_buffer[pixel].0 {
                    depth_buffer[pixel] = (depth, Some(index));
                }
            }
        }
        depth_buffer
            .into_iter()
            .filter_map(|(_, index)| index)
            .for_each(|index| counts[index] += 1);
    }
    counts
}

/// Yields the index of each pixel whose centre a triangle covers, and the triangle's Z there.
fn rasterize([a, b, c]: [Vec3; 3]) -> impl Iterator<Item = (usize, f32)> {
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    let span = |low: f32, high: f32| low as usize..VIEW_SIZE.min(high.ceil() as usize);
    let cells = span(low.y, high.y).flat_map(move |y| span(low.x, high.x).map(move |x| (x, y)));
    cells.filter_map(move |(x, y)| {
        let [p, q, r] = [a, b, c].map(|corner| corner.xy() - glam::vec2(x as f32, y as f32) - 0.5);
        let barycentric = Vec3::new(q.perp_dot(r), r.perp_dot(p), p.perp_dot(q));
        let barycentric = barycentric / barycentric.element_sum();
        let depth = barycentric.dot(Vec3::new(a.z, b.z, c.z));
        barycentric.cmpge(Vec3::ZERO).all().then_some((y * VIEW_SIZE + x, depth))
    })
}
