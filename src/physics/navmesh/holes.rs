//! Joins each hole in a walkable region to the region's outline.
//!
//! A small obstacle in a wide space leaves a hole. Rerecast cannot triangulate holes, and would
//! fail for the whole level.

use glam::{I64Vec2, U16Vec3};
use rerecast::Contour;

type ContourVertex = (U16Vec3, u32);

/// A pair of edges that joins a hole to the outline.
struct Bridge {
    hole: usize,
    /// A vertex of the outline.
    from: usize,
    /// A vertex of the hole.
    to: usize,
}

pub fn join_holes(contours: &mut Vec<Contour>) {
    contours.sort_by_key(|contour| {
        (contour.region.bits(), std::cmp::Reverse(signed_area(&contour.vertices).abs()))
    });
    for region in contours.chunk_by_mut(|a, b| a.region == b.region) {
        let Some((outline, others)) = region.split_first_mut() else { continue };
        let winding = signed_area(&outline.vertices).signum();
        let holes =
            others.iter_mut().filter(|contour| signed_area(&contour.vertices).signum() != winding);
        let mut holes: Vec<Vec<ContourVertex>> =
            holes.map(|contour| std::mem::take(&mut contour.vertices)).collect();
        while let Some(Bridge { hole, from, to }) =
            shortest_bridge(&outline.vertices, &holes, winding)
        {
            let (hole, start) = (holes.swap_remove(hole), outline.vertices[from]);
            let hole_loop = hole.iter().cycle().skip(to).take(hole.len() + 1).copied();
            outline.vertices.splice(from + 1..from + 1, hole_loop.chain([start]));
        }
    }
    contours.retain(|contour| !contour.vertices.is_empty());
}

fn xz(vertex: &ContourVertex) -> I64Vec2 {
    I64Vec2::new(vertex.0.x.into(), vertex.0.z.into())
}

fn edges(ring: &[ContourVertex]) -> impl Iterator<Item = [I64Vec2; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| [xz(a), xz(b)])
}

fn signed_area(ring: &[ContourVertex]) -> i64 {
    edges(ring).map(|[a, b]| a.perp_dot(b)).sum()
}

fn side_of([a, b]: [I64Vec2; 2], point: I64Vec2) -> i64 {
    (b - a).perp_dot(point - a).signum()
}

/// The shortest bridge from the outline to any hole that crosses no edge.
fn shortest_bridge(
    outline: &[ContourVertex],
    holes: &[Vec<ContourVertex>],
    winding: i64,
) -> Option<Bridge> {
    let hole_vertices =
        holes.iter().enumerate().flat_map(|(hole, ring)| (0..ring.len()).map(move |to| (hole, to)));
    let mut bridges: Vec<_> = hole_vertices
        .flat_map(|(hole, to)| (0..outline.len()).map(move |from| Bridge { hole, from, to }))
        .collect();
    let ends = |&Bridge { hole, from, to }: &Bridge| [xz(&outline[from]), xz(&holes[hole][to])];
    bridges.sort_by_key(|bridge| ends(bridge)[0].distance_squared(ends(bridge)[1]));
    bridges.into_iter().find(|bridge| {
        let line @ [start, end] = ends(bridge);
        let [before, after] =
            [outline.len() - 1, 1].map(|step| xz(&outline[(bridge.from + step) % outline.len()]));
        // An earlier bridge duplicates its end vertices, and only one of the two copies faces this
        // way.
        let inside = [[before, start], [start, after]].map(|edge| side_of(edge, end) == winding);
        let is_convex = side_of([before, start], after) == winding;
        let crosses = |edge: [I64Vec2; 2]| {
            !edge.iter().any(|vertex| line.contains(vertex))
                && side_of(line, edge[0]) != side_of(line, edge[1])
                && side_of(edge, start) != side_of(edge, end)
        };
        (if is_convex { inside == [true; 2] } else { inside.contains(&true) })
            && !edges(outline).chain(holes.iter().flat_map(|hole| edges(hole))).any(crosses)
    })
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use crate::physics::Collider;
    use crate::physics::navmesh::Navmesh;

    #[test]
    fn paths_avoid_posts_at_random_positions() {
        let quad = |[a, b, c, d]: [Vec3; 4]| [[a, b, c], [a, c, d]];
        let square =
            [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, z)| Vec3::new(x, 0.0, z));
        for seed in 0..24 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut triangles = quad(square.map(|vertex| vertex * 14.0)).to_vec();
            let posts =
                [(); 5].map(|()| Vec3::new(random.f32() - 0.5, 0.0, random.f32() - 0.5) * 22.0);
            for post in posts {
                for (a, b) in [(0, 1), (1, 2), (2, 3), (3, 0)]
                    .map(|(a, b)| (post + square[a] * 0.15, post + square[b] * 0.15))
                {
                    triangles.extend(quad([a, b, b + Vec3::Y * 3.0, a + Vec3::Y * 3.0]));
                }
            }
            let navmesh = Navmesh::build(&triangles).unwrap_or_else(|| panic!("seed {seed}"));
            let level = Collider::new(&triangles).unwrap();
            for post in posts {
                let (from, to) = (post.with_x(-12.8), post.with_x(12.8));
                let path: Vec<_> = [from]
                    .into_iter()
                    .chain(navmesh.find_path(from, to).unwrap())
                    .chain([to])
                    .collect();
                assert!(
                    path.windows(2)
                        .all(|segment| !level
                            .blocks_line(segment[0] + Vec3::Y, segment[1] + Vec3::Y)),
                    "seed {seed}"
                );
            }
        }
    }
}
