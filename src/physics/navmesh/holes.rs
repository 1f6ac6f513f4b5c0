//! Joins each hole in a walkable region to the region's outline.
//!
//! A small obstacle in a wide space leaves a hole. Rerecast cannot triangulate one, and would give
//! up on the whole level.

use glam::{I64Vec2, U16Vec3};
use rerecast::Contour;

type Corner = (U16Vec3, u32);

pub fn join_holes(contours: &mut Vec<Contour>) {
    contours.sort_by_key(|own| (own.region.bits(), std::cmp::Reverse(area(&own.vertices).abs())));
    for region in contours.chunk_by_mut(|a, b| a.region == b.region) {
        let Some((outline, others)) = region.split_first_mut() else { continue };
        let winding = area(&outline.vertices).signum();
        let holes = others.iter_mut().filter(|own| area(&own.vertices).signum() != winding);
        let mut holes: Vec<Vec<Corner>> =
            holes.map(|own| std::mem::take(&mut own.vertices)).collect();
        while let Some((hole, from, to)) = shortest_bridge(&outline.vertices, &holes, winding) {
            let (hole, start) = (holes.swap_remove(hole), outline.vertices[from]);
            let round = hole.iter().cycle().skip(to).take(hole.len() + 1).copied();
            outline.vertices.splice(from + 1..from + 1, round.chain([start]));
        }
    }
    contours.retain(|own| !own.vertices.is_empty());
}

fn flat(corner: &Corner) -> I64Vec2 {
    I64Vec2::new(corner.0.x.into(), corner.0.z.into())
}

fn edges(ring: &[Corner]) -> impl Iterator<Item = [I64Vec2; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| [flat(a), flat(b)])
}

fn area(ring: &[Corner]) -> i64 {
    edges(ring).map(|[a, b]| a.perp_dot(b)).sum()
}

fn side([a, b]: [I64Vec2; 2], point: I64Vec2) -> i64 {
    (b - a).perp_dot(point - a).signum()
}

/// The hole, the outline's corner and the hole's corner.
fn shortest_bridge(
    outline: &[Corner],
    holes: &[Vec<Corner>],
    winding: i64,
) -> Option<(usize, usize, usize)> {
    let corners =
        holes.iter().enumerate().flat_map(|(hole, own)| (0..own.len()).map(move |to| (hole, to)));
    let mut bridges: Vec<_> = corners
        .flat_map(|(hole, to)| (0..outline.len()).map(move |from| (hole, from, to)))
        .collect();
    let ends =
        |&(hole, from, to): &(usize, usize, usize)| [flat(&outline[from]), flat(&holes[hole][to])];
    bridges.sort_by_key(|bridge| ends(bridge)[0].distance_squared(ends(bridge)[1]));
    bridges.into_iter().find(|bridge| {
        let line @ [start, end] = ends(bridge);
        let [before, after] =
            [outline.len() - 1, 1].map(|step| flat(&outline[(bridge.1 + step) % outline.len()]));
        // An earlier bridge doubles its corners, and only one of the two faces this way.
        let inside = [[before, start], [start, after]].map(|edge| side(edge, end) == winding);
        let is_convex = side([before, start], after) == winding;
        let crosses = |edge: [I64Vec2; 2]| {
            !edge.iter().any(|corner| line.contains(corner))
                && side(line, edge[0]) != side(line, edge[1])
                && side(edge, start) != side(edge, end)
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
    fn routes_go_round_posts_wherever_they_stand() {
        let quad = |[a, b, c, d]: [Vec3; 4]| [[a, b, c], [a, c, d]];
        let square =
            [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, z)| Vec3::new(x, 0.0, z));
        for seed in 0..24 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut triangles = quad(square.map(|corner| corner * 14.0)).to_vec();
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
                let route: Vec<_> = [from]
                    .into_iter()
                    .chain(navmesh.corners(from, to).unwrap())
                    .chain([to])
                    .collect();
                assert!(
                    route
                        .windows(2)
                        .all(|leg| !level.is_between(leg[0] + Vec3::Y, leg[1] + Vec3::Y)),
                    "seed {seed}"
                );
            }
        }
    }
}
