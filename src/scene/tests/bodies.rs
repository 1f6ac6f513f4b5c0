//! Springs, inertial blending and locked feet, and the fixture for ragdolls too.

use glam::Vec3;

use crate::anim::RigHierarchy;
use crate::scene::Scene;
use crate::sim::tests::lab::{Game, Lab};
use crate::sim::{Command, Posed, ViewAngles, hurt_capsules};

/// The demo's characters on a floor. Stairs rise by 3.6 m from z = 4 to z = 10.
pub struct Yard {
    pub game: Game,
    pub lab: Lab,
    pub scene: Scene,
}

impl Yard {
    /// `level` is more TOML for the level. No fighter has its AI.
    pub fn new(level: &str) -> Self {
        Self::in_game(Game::copy_of_demo(), level)
    }

    pub fn in_game(game: Game, level: &str) -> Self {
        let pieces = "{ box = [60, 1, 60], position = [0, -1, 0] }, { stairs = [12, 3.6, 6], position = [0, 0, 7] }";
        game.write("data/levels/yard.toml", format!("player = {{}}\npieces = [{pieces}]\n{level}"));
        let mut lab = Lab::new(game.load(), "yard");
        let others = lab.sim.fighters().order()[1..].to_vec();
        for id in others {
            lab.sim.override_intent(id, Default::default());
        }
        let mut yard = Self { game, lab, scene: Scene::default() };
        yard.run(20);
        yard
    }

    pub fn run(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.scene.tick(&self.lab.run(1).sim));
        self
    }

    pub fn command(&mut self, command: Command) -> &mut Self {
        self.lab.sim.enqueue(command);
        self.run(1)
    }

    pub fn drawn(&self, fighter: u32, alpha: f32) -> Posed {
        self.lab.with_fighter(fighter, |it| self.scene.pose_cache.bodies.pose(&it, alpha))
    }

    /// Where a joint is drawn, and where the simulation has it.
    pub fn joint(&self, fighter: u32, name: &str) -> [Vec3; 2] {
        self.lab.with_fighter(fighter, |it| {
            let hierarchy = &it.moveset.rig.hierarchy;
            let joint = hierarchy.skeleton(RigHierarchy::BODY).find(name).unwrap();
            [self.drawn(fighter, 1.0), it.pose(1.0)].map(|posed| {
                hierarchy.joints(&posed.world, RigHierarchy::BODY)[joint].translation.into()
            })
        })
    }

    fn deviation(&self, fighter: u32, name: &str) -> f32 {
        let [drawn, animated] = self.joint(fighter, name);
        drawn.distance(animated)
    }

    /// How far a joint travels over the next ticks, as it is drawn and as the simulation has it.
    fn travel(&mut self, name: &str, ticks: u32, mut each: impl FnMut(&mut Lab)) -> [Vec<f32>; 2] {
        let mut steps = [Vec::new(), Vec::new()];
        for _ in 0..ticks {
            let before = self.joint(0, name);
            each(&mut self.lab);
            let after = self.run(1).joint(0, name);
            (0..2).for_each(|which| steps[which].push(before[which].distance(after[which])));
        }
        steps
    }
}

fn largest(steps: Vec<f32>) -> f32 {
    steps.into_iter().fold(0.0, f32::max)
}

#[test]
fn a_struck_body_gives_way_and_springs_back() {
    let game = Game::copy_of_demo();
    game.write("data/characters/post.toml", "extends = 'dummy'\npain.enabled = false\nlook = []");
    let mut yard =
        Yard::in_game(game, "fighters = [{ character = 'post', position = [0, 0, 1.6] }]");
    let deviation = |yard: &Yard| {
        yard.lab.with_fighter(1, |it| {
            let [drawn, animated] =
                [yard.drawn(1, 1.0), it.pose(1.0)].map(|posed| hurt_capsules(&it, &posed));
            // The legs are left out, as their feet stay where they were before the push.
            let upper = drawn.iter().zip(animated).filter(|(drawn, _)| drawn.segment.b.y > 0.7);
            largest(upper.map(|(a, b)| a.segment.b.distance(b.segment.b)).collect())
        })
    };
    assert!(deviation(&yard) < 1e-3);
    yard.lab.request_move("slash");
    let most = largest((0..50).map(|_| deviation(yard.run(1))).collect());
    assert!(yard.lab.victims() == [1] && (0.03..0.4).contains(&most), "{most}");
    assert!(deviation(yard.run(60)) < 5e-3, "{}", deviation(&yard));
}

#[test]
fn a_jump_of_the_pose_or_the_yaw_is_spread_over_several_ticks() {
    let moves = "[moves.snap]\nclip = 'ledge_hang'\nblend_in = 0\n[moves.spin]\nclip = 'idle'\nface = 'view'";
    for action in ["snap", "spin"] {
        let game = Game::copy_of_demo();
        game.write("data/characters/knight.toml", game.read("data/characters/knight.toml") + moves);
        let mut yard = Yard::in_game(game, "");
        yard.lab.request_move(action).intent.view = ViewAngles::new(3.0, 0.0);
        let [drawn, animated] = yard.travel("hand_r", 25, |_| {}).map(largest);
        assert!(animated > 0.5 && drawn < animated / 3.0, "{action}: {drawn} {animated}");
        assert!(yard.deviation(0, "hand_r") < 0.02, "{action}");
    }
}

#[test]
fn a_planted_foot_stays_put_while_the_body_turns_and_then_steps() {
    let (mut yard, mut yaw) = (Yard::new(""), 0.0);
    yard.lab.intent.strafe = true;
    let mut turn = |lab: &mut Lab| {
        yaw += 0.02;
        lab.intent.view = ViewAngles::new(yaw, 0.0);
    };
    let [drawn, animated] = yard.travel("foot_l", 15, &mut turn).map(|it| it.iter().sum::<f32>());
    assert!(animated > 0.04 && drawn < 0.004, "{drawn} {animated}");
    for _ in 0..150 {
        assert!(
            yard.travel("foot_l", 1, &mut turn)[0][0] < 0.09 && yard.deviation(0, "foot_l") < 0.2
        );
    }
}

#[test]
fn a_tail_trails_behind_a_shove_but_not_a_teleport_and_keeps_its_length() {
    let mut yard = Yard::new("fighters = [{ character = 'hound', position = [-9, 0, 0] }]");
    let resting = yard.run(90).deviation(1, "tail_3");
    yard.command(Command::Teleport { fighter: 1, position: Vec3::X * 9.0, yaw: None });
    assert!(
        largest((0..30).map(|_| yard.run(1).deviation(1, "tail_3")).collect()) < resting + 0.05
    );
    yard.command(Command::KnockBack { fighter: 1, velocity: Vec3::X * 8.0 }).run(3);
    let ([drawn, animated], [base, animated_base]) =
        (yard.joint(1, "tail_3"), yard.joint(1, "tail_2"));
    assert!(drawn.x < animated.x - 0.1, "{drawn} {animated}");
    assert!((drawn.distance(base) - animated.distance(animated_base)).abs() < 1e-4);

    yard.lab.fighter_mut(1).clock.hit_stop = 10;
    let stopped = yard.run(1).joint(1, "tail_3")[0];
    assert!(yard.run(8).joint(1, "tail_3")[0].distance(stopped) < 2e-3);
    assert!(yard.run(150).deviation(1, "tail_3") < resting + 0.05);
}

#[test]
fn a_hand_meets_the_body_that_it_holds_whatever_its_size_or_step() {
    // The last two stand on the stairs, above the knight and below him.
    for (scale, [knight, victim]) in [
        (0.6, [0.0, 1.2]),
        (0.85, [0.0, 1.2]),
        (1.1, [0.0, 1.2]),
        (1.0, [3.4, 4.3]),
        (1.0, [6.0, 4.9]),
    ] {
        let game = Game::copy_of_demo();
        game.write("data/characters/victim.toml", format!("extends = 'dummy'\nscale = {scale}"));
        let mut yard =
            Yard::in_game(game, "fighters = [{ character = 'victim', position = [0, 0, -5] }]");
        for (fighter, z) in [(0, knight), (1, victim)] {
            let position =
                yard.lab.sim.collision().ground_below(Vec3::new(0.0, 9.0, z), 10.0).unwrap();
            let yaw = Some(if victim > knight { 0.0 } else { std::f32::consts::PI });
            yard.command(Command::Teleport { fighter, position, yaw });
        }
        yard.command(Command::StartMove { fighter: 0, action: yard.lab.id("finisher") }).run(16);
        for _ in 0..25 {
            yard.run(1);
            let hand = yard.lab.with_fighter(0, |holder| {
                let hook = holder.playing().unwrap().definition.pair.unwrap().hook;
                holder.moveset.rig.hierarchy.hook_position(&yard.drawn(0, 1.0).world, hook)
            });
            let point = yard.lab.with_fighter(1, |held| held.held_point(&yard.drawn(1, 1.0)));
            // A body that is too high is held further down.
            let miss = (point - hand).with_y((point.y - hand.y).min(0.0));
            assert!(miss.length() < 0.06, "scale {scale} at z = {victim}: {miss}");
        }
    }
}
