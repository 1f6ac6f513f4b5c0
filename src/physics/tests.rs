//! Walking and paths agree on generated levels.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};

use super::collision::{Instance, Shape, StaticCollision};
use super::controller::{Capsule, CharacterController, MoveResult};
use super::navmesh::{Agent, Layout, MeshCache, NavQuery, Navmesh, Path, SearchLimit, Traversal};
use super::{CollisionWorld, Layers};
use crate::math;

const HUMAN: Capsule = Capsule { radius: 0.4, height: 1.8, step_height: 0.35, max_slope: 48.0 };
/// Metres a tick.
const STRIDE: f32 = 5.0 / 60.0;

/// A level of boxes. Everything but the ground is placed in `frame`.
struct Site {
    frame: Affine3A,
    cube: Shape,
    instances: Vec<Instance>,
}

struct Built {
    frame: Affine3A,
    collision: CollisionWorld,
    meshes: Arc<MeshCache>,
}

fn between(random: &mut fastrand::Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}

impl Site {
    fn new(ground: f32, frame: Affine3A) -> Self {
        let corner =
            |bits: u32| Vec3::new((bits & 1) as f32, (bits >> 1 & 1) as f32, (bits >> 2) as f32);
        let faces =
            [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];
        let indices = faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
        let cube = Shape::new((0..8).map(corner).collect(), indices).unwrap();
        let mut site = Self { frame: Affine3A::IDENTITY, cube, instances: Vec::new() };
        site.add([-ground / 2.0, -1.0, -ground / 2.0], [ground / 2.0, 0.0, ground / 2.0]);
        Self { frame, ..site }
    }

    /// At any angle, anywhere on 20 to 1,000 m of ground.
    fn random(random: &mut fastrand::Rng) -> Self {
        let ground = [20.0, 60.0, 200.0, 1000.0][random.usize(..4)];
        let [x, z] = [(); 2].map(|()| between(random, -0.5, 0.5) * (ground - 19.0));
        let rotation = Quat::from_rotation_y(random.f32() * TAU);
        Self::new(ground, Affine3A::from_rotation_translation(rotation, Vec3::new(x, 0.0, z)))
    }

    fn add(&mut self, min: [f32; 3], max: [f32; 3]) {
        let (min, max) = (Vec3::from(min), Vec3::from(max));
        self.add_transformed(Affine3A::from_scale_rotation_translation(
            max - min,
            Quat::IDENTITY,
            min,
        ));
    }

    fn add_transformed(&mut self, transform: Affine3A) {
        self.instances.extend(Instance::new(&self.cube, self.frame * transform, Layers::ALL));
    }

    /// They rise from the origin along Z, to a landing. Returns a point on that.
    fn add_stairs(&mut self, width: f32, rise: f32, tread: f32, count: u32) -> Vec3 {
        for step in (0..count).map(|step| step as f32) {
            self.add(
                [-width, 0.0, step * tread],
                [width, (step + 1.0) * rise, (step + 1.0) * tread],
            );
        }
        self.add_landing(width, count as f32 * rise, count as f32 * tread)
    }

    fn add_landing(&mut self, width: f32, height: f32, start: f32) -> Vec3 {
        self.add([-width, 0.0, start], [width, height, start + 2.5]);
        Vec3::new(0.0, height, start + 1.2)
    }

    fn build(self) -> Built {
        let collision = CollisionWorld::new(Arc::new(StaticCollision::new(self.instances)));
        Built { frame: self.frame, collision, meshes: Arc::default() }
    }
}

impl Built {
    fn at(&self, point: Vec3) -> Vec3 {
        self.frame.transform_point3(point)
    }

    fn navmesh(&self, capsule: Capsule, jump_speed: f32) -> Arc<Navmesh> {
        let agent = Agent {
            capsule,
            speed: 5.0,
            jump_speed,
            gravity: 20.0,
            reach: 0.0,
            climbs_ladders: false,
        };
        Arc::new(Navmesh::new(agent, self.collision.level.clone(), self.meshes.clone()))
    }

    fn path(&self, capsule: Capsule, jump_speed: f32, from: Vec3, to: Vec3) -> Path {
        let layout = Layout { kill_plane: -0.5, ..Layout::default() };
        let limit = SearchLimit { tiles: 24, ..SearchLimit::PLAY };
        let mut path = NavQuery::new(self.navmesh(capsule, jump_speed), &layout)
            .find_path_to_point(self.at(from), self.at(to), limit);
        path.is_complete &=
            path.waypoints.last().is_some_and(|end| end.position.distance(self.at(to)) < 0.5);
        path
    }

    /// Whether the controller gets to the last of some points, going straight from each to the next.
    fn walks(&self, capsule: Capsule, from: Vec3, points: &[Vec3]) -> bool {
        let controller = CharacterController { capsule, collision: &self.collision };
        let mut body =
            MoveResult { position: self.at(from), is_grounded: true, collision_push: Vec3::ZERO };
        for point in points {
            // It may take three times as long as it would on open ground.
            for _ in 0..(3.0 * point.distance(body.position) / STRIDE) as u32 + 20 {
                let step = (point - body.position).with_y(0.0).clamp_length_max(STRIDE);
                body = controller.move_and_slide(
                    body.position,
                    body.is_grounded,
                    step.with_y(if body.is_grounded { 0.0 } else { -0.1 }),
                );
            }
        }
        points.last().is_some_and(|end| {
            end.xz().distance(body.position.xz()) < 0.2 && (end.y - body.position.y).abs() < 0.5
        })
    }

    /// Checks that the controller and the navmesh both do as expected, and that the path can be walked.
    #[track_caller]
    fn expect(
        &self,
        capsule: Capsule,
        [from, ahead, to]: [Vec3; 3],
        is_passable: bool,
        case: &str,
    ) {
        let straight = [ahead, to].map(|point| self.at(point));
        assert_eq!(self.walks(capsule, from, &straight), is_passable, "walking: {case}");
        let path = self.path(capsule, 0.0, from, to);
        assert_eq!(path.is_complete, is_passable, "path: {case}: {path:?}");
        let corners: Vec<Vec3> = path.waypoints.iter().map(|waypoint| waypoint.position).collect();
        assert!(!is_passable || self.walks(capsule, from, &corners), "following: {case}: {path:?}");
    }
}

fn random_body(random: &mut fastrand::Rng) -> Capsule {
    let scale = between(random, 0.5, 1.6);
    match random.u32(..4) {
        0 => {
            Capsule { radius: 0.4 * scale, height: 1.8 * scale, step_height: 0.35 * scale, ..HUMAN }
        }
        // A dog, which is too low for its capsule to float.
        1 => Capsule {
            radius: 0.5,
            height: 1.0,
            step_height: between(random, 0.2, 0.4),
            max_slope: 35.0,
        },
        _ => HUMAN,
    }
}

#[test]
fn stairs_are_climbed_and_found_if_their_risers_are_within_the_step() {
    for seed in 0..120 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut site, body) = (Site::random(random), random_body(random));
        let fraction =
            [between(random, 0.3, 1.0), between(random, 0.7, 1.0), 1.0, between(random, 1.1, 2.0)]
                [seed as usize % 4];
        let (rise, tread) =
            (fraction * body.step_height, between(random, 1.1 * body.min_tread(), 0.5));
        let top = site.add_stairs(4.0, rise, tread, 7);
        // It goes up at an angle of as much as 70 degrees, as far as the flight is wide enough.
        let across = (math::tan(between(random, -70.0, 70.0).to_radians()) * (top.z + 1.0) / 2.0)
            .clamp(-3.0, 3.0);
        let (from, to, built) = (Vec3::new(-across, 0.0, -1.0), top.with_x(across), site.build());
        let case = format!("seed {seed}, {rise}/{tread}, {body:?}");
        built.expect(body, [from, to, to], fraction <= 1.0, &case);
        built.expect(body, [to, from, from], true, &format!("down, {case}"));
    }
}

#[test]
fn ramps_are_climbed_and_found_if_they_are_within_the_slope() {
    for seed in 0..60 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut site, body) = (Site::random(random), random_body(random));
        let body =
            Capsule { step_height: if seed % 5 == 0 { 0.0 } else { body.step_height }, ..body };
        let excess =
            [between(random, -18.0, 0.0), 0.0, between(random, 2.0, 25.0)][seed as usize % 3];
        let (angle, height) = ((body.max_slope + excess).to_radians(), 1.7);
        let slab = Affine3A::from_scale_rotation_translation(
            Vec3::new(3.0, -0.2, height / math::sin(angle)),
            Quat::from_rotation_x(-angle),
            Vec3::X * -1.5,
        );
        site.add_transformed(slab);
        let top = site.add_landing(1.5, height, height / math::tan(angle));
        let from = Vec3::new(between(random, -1.0, 1.0), 0.0, -1.5);
        site.build().expect(
            body,
            [from, top, top],
            excess <= 0.0,
            &format!("seed {seed}, {excess}, {body:?}"),
        );
    }
}

#[test]
fn doors_are_passed_and_found_if_the_body_fits() {
    for seed in 0..120 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut site, body) = (Site::random(random), random_body(random));
        let (is_narrow, is_low) = (seed % 4 == 0, seed % 4 == 1);
        let half = body.radius
            * if is_narrow { between(random, 0.5, 0.9) } else { between(random, 1.2, 1.6) };
        let height = body.height
            * if is_low { between(random, 0.6, 0.96) } else { between(random, 1.02, 1.3) };
        let thickness = between(random, 0.05, 1.0);
        site.add([-3.0, 0.0, 0.0], [-half, 4.0, thickness]);
        site.add([half, 0.0, 0.0], [3.0, 4.0, thickness]);
        site.add([-half, height, 0.0], [half, 4.0, thickness]);
        site.add([-3.2, 0.0, 0.0], [-3.0, 4.0, 5.0]);
        site.add([3.0, 0.0, 0.0], [3.2, 4.0, 5.0]);
        site.add([-3.0, 0.0, 5.0], [3.0, 4.0, 5.2]);
        let points = [Vec3::new(between(random, -4.0, 4.0), 0.0, -3.0), Vec3::NEG_Z, Vec3::Z * 3.0];
        site.build().expect(
            body,
            points,
            !is_narrow && !is_low,
            &format!("seed {seed}, {half} by {height}, {body:?}"),
        );
    }
}

#[test]
fn every_path_through_random_clutter_can_be_walked_and_every_walk_has_a_path() {
    let mut found = 0;
    for seed in 0..30 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut site = Site::random(random);
        for _ in 0..25 {
            let size = Vec3::new(
                between(random, 0.1, 2.5),
                [0.2, 0.3, 0.6, 1.0, 3.0][random.usize(..5)],
                between(random, 0.1, 2.5),
            );
            let position = Vec3::new(between(random, -4.0, 4.0), 0.0, between(random, -4.0, 4.0));
            site.add_transformed(Affine3A::from_scale_rotation_translation(
                size,
                Quat::from_rotation_y(random.f32() * TAU),
                position,
            ));
        }
        let built = site.build();
        for _ in 0..6 {
            let from = math::yaw_direction(random.f32() * TAU) * 8.5;
            let path = built.path(HUMAN, 0.0, from, -from);
            let corners: Vec<Vec3> =
                path.waypoints.iter().map(|waypoint| waypoint.position).collect();
            assert!(
                path.is_complete && built.walks(HUMAN, from, &corners),
                "seed {seed}: {path:?}"
            );
            found += usize::from(corners.len() > 1);
        }
    }
    assert!(found > 150, "{found}");
}

#[test]
fn drops_and_jumps_are_links_only_as_far_as_the_body_can_make_them() {
    for seed in 0..12 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (gap, is_crossable) = if seed % 2 == 0 {
            (between(random, 1.0, 2.5), true)
        } else {
            (between(random, 4.5, 6.0), false)
        };
        let mut site = Site::random(random);
        site.add([-2.0, 0.0, -4.0], [2.0, 3.0, -1.0]);
        site.add([-2.0, 0.0, gap - 1.0], [2.0, 3.0, gap + 2.0]);
        site.add([4.0, 0.0, -2.0], [6.0, 1.0, 0.0]);
        let (built, case) = (site.build(), format!("seed {seed}"));
        let [near, far, low, floor] =
            [[0.0, 3.0, -2.5], [0.0, 3.0, gap + 0.5], [5.0, 1.0, -1.0], [5.0, 0.0, 4.0]]
                .map(Vec3::from);
        let has = |path: &Path, wanted: fn(Traversal) -> bool| {
            path.is_complete && path.waypoints.iter().any(|next| wanted(next.traversal))
        };
        let is_jump = |traversal| matches!(traversal, Traversal::Jump { .. });
        assert!(
            has(&built.path(HUMAN, 0.0, near, floor), |traversal| traversal == Traversal::Drop),
            "{case}"
        );
        assert_eq!(has(&built.path(HUMAN, 7.4, near, far), is_jump), is_crossable, "{case}");
        assert!(has(&built.path(HUMAN, 7.4, floor, low), is_jump), "{case}");
        assert!(!built.path(HUMAN, 0.0, floor, low).is_complete, "{case}");
        // With no way there, it does not drop to where it cannot come back from.
        let stuck = built.path(HUMAN, 0.0, near, far);
        assert!(
            stuck.is_cut_short || stuck.waypoints.iter().all(|next| next.position.y > 2.0),
            "{case}"
        );
        assert!(!stuck.is_complete, "{case}");
    }
}

#[test]
fn tiles_are_built_only_where_needed_and_once_for_each_shape() {
    let built = Site::new(1000.0, Affine3A::IDENTITY).build();
    let path = built.path(HUMAN, 0.0, Vec3::new(-490.0, 0.0, 3.0), Vec3::new(490.0, 0.0, 3.0));
    assert!(path.is_complete && path.waypoints.len() == 1, "{path:?}");
    assert!(built.meshes.count() < 20, "{}", built.meshes.count());
}
