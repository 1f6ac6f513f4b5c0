//! Ragdolls: how they take over, rest, and keep to their budget.

use glam::Vec3;

use super::bodies::Yard;
use crate::anim::RigHierarchy;
use crate::physics::Layers;
use crate::sim::Command;
use crate::sim::tests::lab::Game;

impl Yard {
    fn kill(&mut self, fighter: u32, velocity: Vec3) -> &mut Self {
        self.lab.sim.enqueue(Command::KnockBack { fighter, velocity });
        self.lab.sim.enqueue(Command::Hurt { fighter, amount: 100_000 });
        self
    }

    fn awake(&self) -> usize {
        self.scene.pose_cache.bodies.ragdolls.awake_count()
    }

    fn ragdoll(&self, fighter: u32) -> Option<Vec3> {
        self.scene.pose_cache.bodies.ragdolls.position_of(self.lab.id_of(fighter))
    }

    /// Where the ends of its hurt volumes are drawn.
    fn ends(&self, fighter: u32, alpha: f32) -> Vec<Vec3> {
        let posed = self.drawn(fighter, alpha);
        self.lab.with_fighter(fighter, |it| {
            let ends = it.character.volumes.iter().flat_map(|volume| volume.ends);
            ends.map(|end| it.moveset.rig.hierarchy.hook_position(&posed.world, end)).collect()
        })
    }

    /// The length of every bone between two joints that hurt volumes name.
    fn bone_lengths(&self, fighter: u32) -> Vec<f32> {
        let posed = self.drawn(fighter, 1.0);
        self.lab.with_fighter(fighter, |it| {
            let hierarchy = &it.moveset.rig.hierarchy;
            let (world, skeleton) = (
                hierarchy.joints(&posed.world, RigHierarchy::BODY),
                hierarchy.skeleton(RigHierarchy::BODY),
            );
            let joints = it.character.volumes.iter().filter_map(|volume| volume.ends[1].hook.joint);
            let bones =
                joints.filter_map(|joint| Some([world[joint], world[skeleton.parent(joint)?]]));
            bones.map(|[a, b]| a.translation.distance(b.translation)).collect()
        })
    }

    /// Where some of the vertices of its skinned meshes are drawn.
    fn skin(&self, fighter: u32) -> Vec<Vec3> {
        let posed = self.drawn(fighter, 1.0);
        self.lab.with_fighter(fighter, |it| {
            let (rig, weights) = (&it.moveset.rig, &posed.body.morph_weights);
            let (model, joints) =
                (&rig.models[0], rig.hierarchy.joints(&posed.world, RigHierarchy::BODY));
            let parts = model.parts.iter().filter(|part| part.skin.is_some());
            let vertices = parts.flat_map(|part| {
                let primitives = model.meshes[part.mesh].primitives.iter();
                primitives.flat_map(move |it| model.positions(part, it, joints, weights))
            });
            vertices.step_by(7).collect()
        })
    }

    fn height_over_ground(&self, point: Vec3) -> f32 {
        let hit =
            self.lab.sim.collision().cast_ray(Layers::BODIES, point.with_y(9.0), Vec3::NEG_Y, 20.0);
        point.y - (9.0 - hit.unwrap().distance)
    }
}

fn furthest(before: &[Vec3], after: &[Vec3]) -> f32 {
    before.iter().zip(after).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max)
}

/// Four of a character die on the stairs, each pushed another way.
fn assert_settles_on_stairs(game: Game, character: &str) {
    let one = |x: i32| {
        format!("{{ character = '{character}', position = [{x}, 1.8, 6.85], yaw = {} }}", x * 50)
    };
    let mut yard =
        Yard::in_game(game, &format!("fighters = [{}]", [-4, -1, 1, 4].map(one).join(", ")));
    for (fighter, push) in
        (1..).zip([[0.0; 3], [0.0, 0.0, -5.0], [0.0, 0.0, 5.0], [-2.0, 0.0, -2.0]])
    {
        yard.kill(fighter, push.into());
    }
    assert_eq!(yard.run(45).awake(), 4);
    let lengths = [1, 2, 3, 4].map(|fighter| yard.bone_lengths(fighter));
    let mut steps = Vec::new();
    while yard.awake() > 0 && steps.len() < 400 {
        let before: Vec<Vec3> = (1..=4).flat_map(|fighter| yard.ends(fighter, 1.0)).collect();
        yard.run(1);
        let after: Vec<Vec3> = (1..=4).flat_map(|fighter| yard.ends(fighter, 1.0)).collect();
        steps.push(furthest(&before, &after));
    }
    // The last of them is all but still for half a second before it sleeps.
    let (ticks, last) = (steps.len(), &steps[steps.len() - 30..]);
    assert!(last.iter().all(|&step| step < 0.003), "{character}: {last:?}");
    assert!(ticks < 310, "{character} took {ticks} ticks to sleep");
    yard.run(1);
    for (fighter, lengths) in (1..).zip(lengths) {
        let (ends, now) = (yard.ends(fighter, 1.0), yard.bone_lengths(fighter));
        assert!(
            lengths.iter().zip(now).all(|(a, b)| (a - b).abs() < 0.01),
            "{character} stretched"
        );
        let skin = yard.skin(fighter).into_iter();
        let mut heights: Vec<f32> = skin.map(|vertex| yard.height_over_ground(vertex)).collect();
        heights.sort_by(f32::total_cmp);
        let [lowest, low, middle] =
            [0, 3, 50].map(|percent| heights[heights.len() * percent / 100]);
        assert!(low > -0.02, "{character} {fighter} has sunk: {low}");
        assert!(lowest < 0.03 && middle < 0.6, "{character} {fighter} floats: {lowest} {middle}");
        assert!(
            ends.iter().all(|&end| yard.height_over_ground(end) > 0.0),
            "{character} {fighter}"
        );
        assert!(furthest(&ends, &yard.run(10).ends(fighter, 0.5)) < 1e-4, "{character} jitters");
    }
}

#[test]
fn bodies_come_to_rest_on_stairs_whole_and_above_them() {
    for character in ["knight", "revenant", "shield_bearer", "hound"] {
        assert_settles_on_stairs(Game::copy_of_demo(), character);
    }
}

#[test]
fn so_does_a_body_with_another_skeleton() {
    let Some(corpus) = std::env::var_os("QUILLON_CORPUS") else { return };
    let (game, models) = (Game::copy_of_demo(), std::path::Path::new(&corpus).join("models"));
    game.write("assets/guest/Knight.glb", std::fs::read(models.join("Knight.glb")).unwrap());
    let guest = include_str!("../../../examples/guest_knight/data/characters/guest_knight.toml");
    let unarmed = guest.split("[ai]").next().unwrap().replace("[\"guest_sword\"]", "[]");
    let death = "[moves.death]\nclip = 'Death_A'\ntimeline = [{ at = 4, ragdoll = true }]";
    let body = unarmed.split("[moves.").next().unwrap();
    game.write("data/characters/guest.toml", format!("{body}{death}"));
    assert_settles_on_stairs(game, "guest");
}

const HUSK: &str = "fighters = [{ character = 'husk', position = [-9, 0, -3] }]";

#[test]
fn it_takes_over_without_a_jump_and_its_knees_bend_only_one_way() {
    let mut yard = Yard::new(HUSK);
    assert_eq!(yard.kill(1, Vec3::X * 2.0).run(3).ragdoll(1), None);
    for tick in 0..150 {
        let before = yard.ends(1, 1.0);
        let (start, end) = (yard.run(1).ends(1, 0.0), yard.ends(1, 1.0));
        assert!(furthest(&before, &start) < 0.06 && furthest(&before, &end) < 0.25, "{tick}");
        let posed = yard.drawn(1, 1.0);
        let knee = yard.lab.with_fighter(1, |it| it.moveset.rig.legs[0][1]);
        let shin = posed.body.local(knee).rotation * Vec3::NEG_Y;
        assert!(shin.z < 0.25 && shin.x.abs() < 0.35, "{tick}: {shin}");
    }
    assert!(yard.ragdoll(1).unwrap().y < 0.35);
}

#[test]
fn a_body_that_dies_in_the_air_goes_limp_at_once_and_keeps_its_speed() {
    let mut yard = Yard::new(HUSK);
    yard.command(Command::Leap { fighter: 1, speed: 8.0 }).run(5).kill(1, Vec3::X * 6.0).run(1);
    let from = yard.ragdoll(1).unwrap();
    let velocity = (yard.run(6).ragdoll(1).unwrap() - from) * 10.0;
    assert!((5.0..7.0).contains(&velocity.x) && velocity.y > 3.0, "{velocity}");
    yard.lab.fighter_mut(1).clock.hit_stop = 5;
    let stopped = yard.ragdoll(1);
    assert_eq!(yard.run(5).ragdoll(1), stopped);
}

#[test]
fn a_move_with_no_ragdoll_key_plays_to_its_end() {
    let mut yard = Yard::new("fighters = [{ character = 'colossus', position = [-9, 0, -3] }]");
    assert_eq!(yard.kill(1, Vec3::ZERO).run(60).ragdoll(1), None);
}

#[test]
fn in_a_massacre_the_nearest_go_limp_and_the_rest_play_their_clips() {
    let one = |at: u32| {
        format!("{{ character = 'husk', position = [{}, 0, -4] }}", 1.5 + at as f32 * 1.2)
    };
    let mut yard =
        Yard::new(&format!("fighters = [{}]", (0..20).map(one).collect::<Vec<_>>().join(", ")));
    (1..=20).for_each(|fighter| _ = yard.kill(fighter, Vec3::ZERO));
    let limp: Vec<u32> =
        (1..=20).filter(|&fighter| yard.run(2).ragdoll(fighter).is_some()).collect();
    assert_eq!((yard.awake(), limp.last()), (10, Some(&10)));
    assert!((1..=10).all(|fighter| yard.ragdoll(fighter).is_some()));
    let [drawn, animated] = yard.joint(20, "head");
    assert!(drawn.distance(animated) < 0.02);
    assert!(yard.kill(0, Vec3::ZERO).run(15).ragdoll(0).is_some(), "the player is over the budget");
}

#[test]
fn a_ragdoll_survives_a_reload_a_teleport_and_a_rewind() {
    let mut yard = Yard::new(HUSK);
    let lying = yard.kill(1, Vec3::ZERO).run(280).ends(1, 1.0);
    let position = yard.lab.position(1) + Vec3::X * 4.0;
    yard.lab.place(1, position.into());
    let moved: Vec<Vec3> = lying.iter().map(|&end| end + Vec3::X * 4.0).collect();
    assert!(furthest(&moved, &yard.run(30).ends(1, 1.0)) < 0.05);

    // A fresh load makes new skeletons, as an edit of the model would.
    yard.lab.reload(&yard.game);
    assert!(yard.ends(1, 0.5).iter().all(|end| end.y < 0.8));
    assert!(yard.run(5).ends(1, 0.5).iter().all(|end| end.y < 0.8));
    yard.scene.reset();
    assert!(yard.run(30).ragdoll(1).is_some_and(|hips| hips.distance(position) < 1.5));
}

#[test]
fn a_sleeping_body_rides_a_platform() {
    let mut yard = Yard::new(
        "fighters = [{ character = 'husk', position = [-15, 0.4, -3] }]
        movers.raft = { box = [7, 0.4, 7], position = [-15, 0, -3], path = [{ position = [3, 2, 0] }], time = 1 }
        steps = [{ when.after = 5, open = 'raft' }]",
    );
    let lying = yard.kill(1, Vec3::ZERO).run(270).ragdoll(1).unwrap();
    let moved = yard.run(90).ragdoll(1).unwrap() - lying;
    assert!(moved.distance(Vec3::new(3.0, 2.0, 0.0)) < 0.05, "{moved}");
}
