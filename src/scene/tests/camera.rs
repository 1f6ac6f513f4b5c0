//! The camera indoors.

use glam::Vec3;
use serde_json::json;

use crate::content::model::fixture::GltfFixture;
use crate::math::Bounds;
use crate::scene::{Camera, CameraAngles, Scene};
use crate::sim::ViewAngles;
use crate::sim::tests::lab::{Game, Lab};

/// A box, by its least and its greatest corner.
type Block = [[f32; 3]; 2];

const FLOOR: Block = [[-30.0, -1.0, -30.0], [30.0, 0.0, 30.0]];

/// A player in a level of boxes, who looks along +Z.
struct Walk {
    lab: Lab,
    scene: Scene,
    blocks: Vec<Bounds>,
    /// What each tick showed.
    views: Vec<View>,
}

#[derive(Debug)]
struct View {
    camera: Camera,
    /// From the point that the camera turns about, to the camera.
    arm: Vec3,
    opacity: f32,
}

impl View {
    fn pitch(&self) -> f32 {
        (self.camera.rotation * Vec3::Z).y.asin()
    }
}

impl Walk {
    /// The level, its positions and the player are all multiplied by `scale`.
    fn new(blocks: &[Block], start: [f32; 3], foe: Option<[f32; 3]>, scale: f32) -> Self {
        let bounds = |block: &Block| Bounds::from_points(block.map(|end| Vec3::from(end) * scale));
        let blocks: Vec<Bounds> = blocks.iter().chain([&FLOOR]).map(bounds).collect();
        let mut model = GltfFixture::new(json!([{ "name": "level", "mesh": 0 }]));
        model.mesh(&blocks.iter().flat_map(triangles).collect::<Vec<_>>());
        let hero = format!("scale = {scale}\nbody.radius = 0.45\nmovement.speed = {}", 5.0 * scale);
        let game = Game::new("").with("characters/hero", &hero);
        game.write("assets/room.gltf", model.bytes());
        let place = |point: [f32; 3]| format!("position = {:?}", point.map(|axis| axis * scale));
        let foe = foe.map_or(String::new(), |at| format!("{{ character = 'foe', {} }}", place(at)));
        let level = format!("model = 'room.gltf'\nplayer.{}\nfighters = [{foe}]", place(start));
        game.write("data/levels/room.toml", level);
        let mut lab = game.start();
        lab.intent.view = ViewAngles::new(0.0, ViewAngles::RESTING_PITCH);
        let mut walk = Self { lab, scene: Scene::default(), blocks, views: Vec::new() };
        walk.run(Vec3::ZERO, 90).views.drain(..89);
        walk
    }

    /// On every tick, the camera must be in the player's room and clear of its walls.
    fn run(&mut self, direction: Vec3, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            if let Some(yaw) = self.lab.with_fighter(0, |hero| hero.lock.view()) {
                self.lab.intent.view = ViewAngles::new(yaw, ViewAngles::RESTING_PITCH);
            }
            let yaw = self.lab.intent.view.yaw();
            self.lab.intent.steer(direction, yaw);
            self.scene.tick(&self.lab.run(1).sim);
            let (sim, scene) = (&self.lab.sim, &mut self.scene);
            let frame = scene.frame(sim, 1.0, CameraAngles::of_viewer(sim, 1.0));
            let framing = sim.level().cameras.usual.1.framing(0.0);
            let (pivot, height) =
                self.lab.with_fighter(0, |hero| (hero.pivot(framing, 1.0), hero.height()));
            let (camera, eye) = (frame.camera, frame.camera.position);
            let gap = |point: Vec3| {
                let gaps = self.blocks.iter().map(|it| point.clamp(it.min, it.max).distance(point));
                gaps.fold(f32::MAX, f32::min)
            };
            assert!(gap(eye) > camera.near * 1.5, "the camera is in a wall at {eye}");
            let is_seen = (0..100).all(|step| gap(eye.lerp(pivot, step as f32 / 100.0)) > 0.0);
            assert!(is_seen, "a wall is between {eye} and {pivot}");
            let hero = frame.instances.iter().find(|it| it.has_rim && !it.fades_as_occluder);
            let opacity = hero.map_or(0.0, |hero| hero.opacity());
            assert!(opacity == 0.0 || eye.distance(pivot) > height * 0.25, "inside the head");
            self.views.push(View { camera, arm: eye - pivot, opacity });
        }
        self
    }

    fn last(&self) -> &View {
        self.views.last().unwrap()
    }

    fn shortest_arm(&self) -> f32 {
        self.views.iter().map(|view| view.arm.length()).fold(f32::MAX, f32::min)
    }

    /// The most that the camera has moved about the player in one tick.
    fn largest_jump(&self) -> f32 {
        self.views.windows(2).map(|pair| pair[0].arm.distance(pair[1].arm)).fold(0.0, f32::max)
    }
}

fn triangles(block: &Bounds) -> Vec<[f32; 3]> {
    let faces =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let corner =
        |index: usize| std::array::from_fn(|axis| [block.min, block.max][index >> axis & 1][axis]);
    faces.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]).map(corner).collect()
}

/// It runs along Z, and is closed at z = -10.
fn corridor(width: f32, height: f32) -> Vec<Block> {
    let x = width / 2.0;
    vec![
        [[-x - 0.2, 0.0, -10.0], [-x, height, 25.0]],
        [[x, 0.0, -10.0], [x + 0.2, height, 25.0]],
        [[-x, 0.0, -10.2], [x, height, -10.0]],
        [[-x, height, -10.0], [x, height + 0.2, 25.0]],
    ]
}

/// A wall across z = 0, with a door 1.2 m wide and 2.1 m high.
const DOORWAY: [Block; 3] = [
    [[-20.0, 0.0, -0.15], [-0.6, 5.0, 0.15]],
    [[0.6, 0.0, -0.15], [20.0, 5.0, 0.15]],
    [[-0.6, 2.1, -0.15], [0.6, 5.0, 0.15]],
];

#[test]
fn in_the_open_the_camera_is_where_the_game_puts_it() {
    let mut walk = Walk::new(&[], [0.0; 3], None, 1.0);
    let expected = Vec3::new(-0.55, 4.0 * 0.2_f32.sin(), -4.0 * 0.2_f32.cos());
    for view in &walk.run(Vec3::Z, 60).views {
        assert!(view.arm.distance(expected) < 0.01 && view.opacity == 1.0, "{view:?}");
    }
}

#[test]
fn with_its_back_to_a_wall_the_camera_cranes_only_in_the_open() {
    let open = Walk::new(&[[[-9.0, 0.0, -10.2], [9.0, 9.0, -10.0]]], [0.0, 0.0, -9.5], None, 1.0);
    assert!(open.last().pitch() < -1.0 && open.last().arm.length() > 2.2, "{:?}", open.last());
    for (height, scale) in [(2.4, 1.0), (4.0, 1.0), (2.4, 0.5), (2.4, 3.0)] {
        let mut walk = Walk::new(&corridor(1.6, height), [-0.3, 0.0, -9.5], None, scale);
        assert!(walk.last().pitch().abs() < 0.3 && walk.last().opacity < 0.05, "{:?}", walk.last());
        let view = walk.run(Vec3::Z, 150).last();
        assert!(view.arm.length() > 3.8 * scale && view.opacity == 1.0, "{view:?}");
        assert!(walk.largest_jump() < 0.2 * scale, "{}", walk.largest_jump());
    }
}

#[test]
fn a_narrow_low_corridor_leaves_the_arm_long_and_still() {
    for (x, scale) in [(-0.12, 1.0), (0.12, 1.0), (0.0, 0.5), (0.0, 3.0)] {
        let mut walk = Walk::new(&corridor(1.2, 2.0), [x, 0.0, 0.0], None, scale);
        walk.run(Vec3::Z, 120).run(Vec3::ZERO, 60);
        assert!(walk.shortest_arm() > 3.7 * scale, "{x} {scale}: {}", walk.shortest_arm());
        assert!(walk.largest_jump() < 0.01 * scale, "{x} {scale}: {}", walk.largest_jump());
    }
}

#[test]
fn the_camera_follows_through_a_door_without_a_jump() {
    for scale in [0.5, 1.0, 3.0] {
        for (x, pace) in [(0.0, 1.0), (-0.12, 1.0), (0.12, 0.3), (0.0, -1.0)] {
            let mut walk = Walk::new(&DOORWAY, [x, 0.0, -7.0 * f32::signum(pace)], None, scale);
            walk.run(Vec3::Z * pace, (200.0 / pace.abs()) as u32);
            let (arm, jump) = (walk.shortest_arm() / scale, walk.largest_jump() / scale);
            assert!(arm > 3.0 && jump < 0.15, "{scale} {x} {pace}: {arm} {jump}");
            let end = walk.run(Vec3::ZERO, 180).last().arm;
            assert!(end.distance(walk.views[0].arm) < 0.02 * scale, "it did not return: {end}");
        }
    }
}

#[test]
fn the_camera_draws_in_before_a_corner_comes_between() {
    let mut walk = Walk::new(&DOORWAY, [0.0, 0.0, -7.0], None, 1.0);
    walk.run(Vec3::Z, 108).run(Vec3::X, 90);
    assert!(walk.lab.position(0).x > 5.0 && walk.largest_jump() < 0.6, "{}", walk.largest_jump());
}

#[test]
fn stairs_under_a_ceiling_keep_the_player_in_view_both_ways() {
    let mut blocks = corridor(1.6, 9.0);
    for step in 0..20 {
        let (z, top) = (step as f32 * 0.3, (step + 1) as f32 * 0.18);
        blocks.push([[-0.8, 0.0, z], [0.8, top, 25.0]]);
        blocks.push([[-0.8, top + 2.4, -10.0], [0.8, 9.0, if step == 19 { 25.0 } else { z }]]);
    }
    for (start, direction) in [([0.0, 0.0, -5.0], 1.0), ([0.0, 3.6, 11.0], -1.0_f32)] {
        let mut walk = Walk::new(&blocks, start, None, 1.0);
        walk.lab.intent.view = ViewAngles::new(direction.acos(), ViewAngles::RESTING_PITCH);
        walk.run(Vec3::ZERO, 120).views.clear();
        walk.run(Vec3::Z * direction, 220);
        assert!((walk.lab.position(0).y - start[1]).abs() > 3.5, "{}", walk.lab.position(0));
        let (arm, jump) = (walk.shortest_arm(), walk.largest_jump());
        assert!(arm > 2.0 && jump < 0.3, "{direction}: {arm} {jump}");
        assert!(walk.views.iter().all(|view| view.opacity == 1.0 && view.pitch().abs() < 0.8));
    }
}

#[test]
fn a_lock_on_in_a_corridor_shows_both_fighters() {
    let foe = Vec3::new(0.0, 0.0, 2.0);
    let mut walk = Walk::new(&corridor(1.6, 2.4), [0.0; 3], Some(foe.into()), 1.0);
    walk.lab.tap("lock_on");
    let View { camera, arm, opacity } = walk.run(Vec3::ZERO, 120).last();
    assert!(arm.length() > 3.5 && *opacity == 1.0, "{arm}");
    assert!(arm.x.abs() > 0.3, "the player hides the foe: {arm}");
    for chest in [Vec3::Y * 1.3, foe + Vec3::Y * 1.3] {
        let on_screen = camera.view_projection(1.0).project_point3(chest);
        assert!(on_screen.truncate().abs().max_element() < 0.6, "{on_screen}");
    }
    assert!(walk.lab.with_fighter(0, |hero| hero.lock.target.is_some()));
}

#[test]
fn no_turn_or_step_puts_the_camera_outside_the_room() {
    let mut random = fastrand::Rng::with_seed(7);
    for scale in [0.5, 1.0, 3.0] {
        let blocks = [&corridor(3.0, 2.4)[..], &DOORWAY].concat();
        let mut walk = Walk::new(&blocks, [0.0, 0.0, -1.0], None, scale);
        for _ in 0..40 {
            let [yaw, pitch, heading] =
                [3.1, 1.2, 3.1].map(|most| (random.f32() * 2.0 - 1.0) * most);
            walk.lab.intent.view = ViewAngles::new(yaw, pitch);
            walk.run(Vec3::Z.rotate_y(heading), 15);
        }
    }
}
