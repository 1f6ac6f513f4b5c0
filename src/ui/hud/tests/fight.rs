//! What the HUD shows of a fight, and what it leaves out.

use egui::Vec2;
use glam::{Quat, Vec3};

use super::super::layout::{Layout, Needs};
use super::super::{Hud, foes, warnings};
use super::{Easel, Painted};
use crate::content::damage::Damage;
use crate::content::input::{Binding, Bindings};
use crate::sim::tests::lab::{Game, Lab};
use crate::ui::Controls;

struct Seat {
    lab: Lab,
    hud: Hud,
    easel: Easel,
    bindings: Bindings,
    is_on_pad: bool,
}

impl Seat {
    /// The camera is behind the hero, and looks along +Z.
    fn new(game: &Game) -> Self {
        let lab = game.start();
        let (mut easel, bindings) =
            (Easel::new(&lab.sim.content().interface), lab.sim.content().bindings.clone());
        easel.camera.position = Vec3::new(0.0, 2.0, -3.0);
        Self { lab, hud: Hud::default(), easel, bindings, is_on_pad: false }
    }

    fn with_level(game: Game, more: &str) -> Self {
        game.write("data/levels/room.toml", game.read("data/levels/room.toml") + "\n" + more);
        Self::new(&game)
    }

    fn run(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.hud.tick(&self.lab.run(1).sim));
        self
    }

    fn look(&self) -> Painted {
        let controls = Controls { bindings: &self.bindings, is_on_pad: self.is_on_pad };
        self.easel.paint(|canvas| self.hud.draw(canvas, &self.lab.sim, 1.0, controls))
    }

    fn warnings(&self) -> Vec<Vec2> {
        let sim = &self.lab.sim;
        let found = self.easel.ask(|canvas| self.lab.see(0, |me| warnings::find(canvas, sim, &me)));
        found.iter().map(|warning| warning.way).collect()
    }

    fn turn_round(&mut self) -> &mut Self {
        self.easel.camera.position.z *= -1.0;
        self.easel.camera.rotation *= Quat::from_rotation_y(std::f32::consts::PI);
        self
    }
}

const SLOW_CUT: &str = "[moves.cut]\nclip = 'still'\ninput = 'primary'\naim.distance = 6\n\
    timeline = [{ from = 20, to = 22, strike = true }]";

#[test]
fn a_wind_up_is_warned_of_only_while_the_attacker_is_out_of_view() {
    let mut seat = Seat::new(&Game::new(SLOW_CUT).with_foes(&[[0.0, 5.0], [0.0, 28.0]]));
    assert_eq!(seat.run(2).turn_round().warnings(), [], "nobody is attacking");
    seat.lab.command(2, "cut");
    assert_eq!(seat.run(2).warnings(), [], "that one is too far off to matter");
    seat.lab.command(1, "cut");
    let behind = seat.run(2).warnings();
    assert!(behind.len() == 1 && behind[0].y > 0.99, "{behind:?}");
    assert_eq!(seat.turn_round().warnings(), [], "the player can see it");
    assert_eq!(seat.turn_round().run(55).warnings(), [], "the blow has passed");
}

#[test]
fn a_projectile_is_warned_of_only_if_it_is_hostile_unseen_and_on_course() {
    let warnings = |hazard: &str| {
        let game = Game::new("");
        game.write("data/projectiles/dart.toml", "straight.speed = 10\ndamage.amount = 1");
        let step = format!("[[steps]]\nlaunch = [{{ projectile = 'dart', {hazard} }}]");
        Seat::with_level(game, &step).run(10).warnings()
    };
    let from_the_left = warnings("position = [12, 1, 0], yaw = -90");
    assert!(from_the_left.len() == 1 && from_the_left[0].x < -0.99, "{from_the_left:?}");
    for harmless in [
        "position = [0, 1, 12], yaw = 180",
        "position = [12, 1, 0], yaw = 90",
        "position = [12, 1, -5], yaw = -90",
        "position = [12, 1, 0], yaw = -90, faction = 'player'",
    ] {
        assert_eq!(warnings(harmless), [], "{harmless}");
    }
}

#[test]
fn a_prompt_follows_a_rebind_and_the_device() {
    let mut seat =
        Seat::with_level(Game::new(""), "[[steps]]\nprompt = 'Hold {guard}, and {move}.'");
    assert_eq!(seat.run(30).look().texts[1..], ["Hold", "F", ",", "and", "W", "A", "S", "D", "."]);
    seat.is_on_pad = true;
    assert_eq!(seat.look().texts[1..], ["Hold", "LB", ",", "and", "L", "."]);
    let guard = seat.bindings.names.find("guard").unwrap();
    let mut rebind = |controls: &[&str], is_on_pad| {
        let (_, bound) = seat.bindings.buttons.iter_mut().find(|own| own.0 == guard).unwrap();
        *bound = controls.iter().map(|own| Binding::parse(own).unwrap()).collect();
        seat.is_on_pad = is_on_pad;
        seat.look().texts[2..4].join(" ")
    };
    assert_eq!(rebind(&["pad_lt + pad_rt", "shift_left"], true), "LT RT");
    assert_eq!(rebind(&["pad_lt + pad_rt", "shift_left"], false), "Shift ,");
    assert_eq!(rebind(&[], false), "(unbound) ,");
}

#[test]
fn a_crowd_gets_a_few_bars_that_do_not_touch_and_only_once_it_is_hurt() {
    let places: Vec<_> = (0..190).map(|n| [(n % 19) as f32 - 9.0, (n / 19) as f32 + 3.0]).collect();
    let mut seat = Seat::new(&Game::new("").with_foes(&places));
    let bars = |seat: &Seat| {
        let (sim, fighters) = (&seat.lab.sim, seat.lab.sim.fighters());
        let player = fighters.get(sim.player()).unwrap();
        seat.easel.ask(|canvas| {
            let layout = Layout::new(canvas.size, Needs::default());
            let plates =
                foes::plates(canvas, &layout, (sim, 1.0), &player, fighters.iter().skip(1));
            plates.iter().map(|plate| plate.bar).collect::<Vec<_>>()
        })
    };
    assert_eq!(bars(seat.run(2)), []);
    for foe in 1..=190 {
        seat.lab.wound(foe, Damage { amount: 10.0, ..Damage::default() });
    }
    let shown = bars(seat.run(2));
    assert_eq!(shown.len(), foes::MAX_BARS);
    assert!(
        shown.iter().all(|bar| shown.iter().filter(|other| other.intersects(*bar)).count() == 1)
    );
    assert_eq!(bars(seat.run(250)), []);
}

#[test]
fn a_boss_gets_its_bar_and_a_prop_gets_nothing() {
    let look = |role: &str| {
        let foe = format!("title = 'Ogre'\nrole = '{role}'");
        let mut seat =
            Seat::new(&Game::new("").with("characters/foe", &foe).with_foes(&[[0.0, 9.0]]));
        seat.lab.wound(1, Damage { amount: 10.0, ..Damage::default() });
        let controls = Controls { bindings: &seat.bindings.clone(), is_on_pad: false };
        seat.run(2);
        let shapes =
            seat.easel.pass(|canvas| seat.hud.draw(canvas, &seat.lab.sim, 1.0, controls)).1;
        (seat.look().says("Ogre"), shapes.len())
    };
    let (boss, fighter, prop) = (look("boss"), look("fighter"), look("prop"));
    assert!(boss.0 && !fighter.0 && !prop.0 && prop.1 < fighter.1, "{boss:?} {fighter:?} {prop:?}");
}

#[test]
fn a_withheld_skill_shows_once_it_is_unlocked_and_is_announced() {
    let game = Game::new("[moves.cast]\nclip = 'short'\ninput = 'skill_1'\nskill = 'spark'");
    game.write("data/skills/spark.toml", "title = 'Spark'\n[[sections]]\ndamage.amount = 1");
    let level = "locked = ['spark']\n[[steps]]\nwhen.after = 1\nunlock = 'spark'";
    let mut seat = Seat::with_level(game, level);
    assert_eq!(seat.run(30).look().texts, ["stick"]);
    assert_eq!(seat.run(60).look().texts, ["Sp", "1", "stick", "Spark unlocked"]);
    assert!(!seat.run(300).look().says("Spark unlocked"));
}

#[test]
fn a_shot_hides_all_but_its_banner_and_notices_wait_for_its_end() {
    let step = "[[steps]]\nname = 'door'\ncheckpoint = {}\nbanner.title = 'The Door'\n\
        shot = { from = [0, 3, 3], look = [0, 0, 0], time = 5 }";
    let mut seat = Seat::with_level(Game::new(""), step);
    assert_eq!(seat.run(30).look().texts, ["The Door"]);
    assert_eq!(seat.run(30).look().texts, ["Space", "Skip", "The Door"]);
    assert_eq!(seat.run(300).look().texts, ["stick", "Checkpoint"]);
}

#[test]
fn only_an_endless_level_shows_its_wave_and_score() {
    for endless in [false, true] {
        let level = format!("endless = {endless}\n[[steps]]\nwave = true");
        let painted = Seat::with_level(Game::new(""), &level).run(300).look();
        assert_eq!([painted.says("Wave 1"), painted.says("Score 0")], [endless; 2]);
    }
}

#[test]
fn practice_lists_moves_by_the_players_controls_and_leaves_other_words_alone() {
    let game = Game::new(SLOW_CUT.replace("'primary'", "'crouch, jump'\nwhen = 'air'").as_str());
    game.write("data/interface.toml", "words.in_air = '{} mid jump'");
    let texts = Seat::with_level(game, "practice = true").run(2).look().texts.join(" ");
    assert!(texts.ends_with("Cut C , Space mid jump"), "{texts}");
}
