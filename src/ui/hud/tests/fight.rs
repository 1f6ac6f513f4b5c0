//! What the HUD shows and hides during a fight.

use egui::Vec2;
use glam::{Quat, Vec3};

use super::{Painted, TestWindow};
use crate::content::damage::Damage;
use crate::content::input::{Binding, Bindings};
use crate::sim::FighterRef;
use crate::sim::tests::lab::{Game, Lab};
use crate::ui::hud::Hud;
use crate::ui::hud::layout::{HudLayout, VisiblePanels};
use crate::ui::hud::markers::{alerts, attack_warnings, health_bars};
use crate::ui::hud::parts::PartReader;
use crate::ui::{ControlScheme, Wording};

pub struct Fixture {
    pub lab: Lab,
    hud: Hud,
    pub window: TestWindow,
    bindings: Bindings,
    is_on_pad: bool,
}

impl Fixture {
    /// The camera is behind the hero, and looks along +Z.
    pub fn new(game: &Game) -> Self {
        let lab = game.start();
        let (mut window, bindings) =
            (TestWindow::new(&lab.sim.content().interface), lab.sim.content().bindings.clone());
        window.camera.position = Vec3::new(0.0, 2.0, -3.0);
        Self { lab, hud: Hud::default(), window, bindings, is_on_pad: false }
    }

    fn with_level(game: Game, extra_toml: &str) -> Self {
        game.write("data/levels/room.toml", game.read("data/levels/room.toml") + "\n" + extra_toml);
        Self::new(&game)
    }

    pub fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            let sim = &self.lab.run(1).sim;
            self.hud.tick(sim, sim.first_player());
        }
        self
    }

    pub fn paint_hud(&self) -> Painted {
        let controls = ControlScheme { bindings: &self.bindings, is_on_pad: self.is_on_pad };
        self.window.paint(|canvas| {
            self.hud.draw(canvas, &self.lab.sim, self.lab.sim.first_player(), 1.0, controls)
        })
    }

    pub fn reader(&self) -> PartReader<'_> {
        let controls = ControlScheme { bindings: &self.bindings, is_on_pad: self.is_on_pad };
        let (sim, interface) = (&self.lab.sim, &*self.window.interface);
        let key_labels = &self.window.key_labels;
        let wording = Wording { sim, interface, key_labels, controls, viewer: sim.first_player() };
        PartReader { wording, trails: &self.hud.health_trails }
    }

    fn warnings(&self) -> Vec<Vec2> {
        let sim = &self.lab.sim;
        let found = self.window.query(|canvas| {
            self.lab.with_fighter(0, |viewer| attack_warnings::find(canvas, sim, &viewer))
        });
        found.iter().map(|warning| warning.direction).collect()
    }

    fn turn_round(&mut self) -> &mut Self {
        self.window.camera.position.z *= -1.0;
        self.window.camera.rotation *= Quat::from_rotation_y(std::f32::consts::PI);
        self
    }
}

const SLOW_CUT: &str = "[moves.cut]\nclip = 'still'\ninput = 'primary'\naim.distance = 6\n\
    timeline = [{ from = 20, to = 22, strike = true }]";

#[test]
fn a_wind_up_gets_a_warning_only_while_the_attacker_is_off_screen() {
    let mut fixture = Fixture::new(&Game::new(SLOW_CUT).with_foes(&[[0.0, 5.0], [0.0, 28.0]]));
    assert_eq!(fixture.run(2).turn_round().warnings(), [], "nobody is attacking");
    fixture.lab.force_move(2, "cut");
    assert_eq!(fixture.run(2).warnings(), [], "that attacker is too far away to be a threat");
    fixture.lab.force_move(1, "cut");
    let behind = fixture.run(2).warnings();
    assert!(behind.len() == 1 && behind[0].y > 0.99, "{behind:?}");
    assert_eq!(fixture.turn_round().warnings(), [], "the player can see it");
    assert_eq!(fixture.turn_round().run(55).warnings(), [], "the attack is over");
}

#[test]
fn a_projectile_gets_a_warning_only_if_hostile_off_screen_and_on_course() {
    let warnings = |hazard: &str| {
        let game = Game::new("");
        game.write("data/projectiles/dart.toml", "straight.speed = 10\ndamage.amount = 1");
        let step = format!("[[steps]]\nlaunch = [{{ projectile = 'dart', {hazard} }}]");
        Fixture::with_level(game, &step).run(10).warnings()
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
    let mut fixture =
        Fixture::with_level(Game::new(""), "[[steps]]\nprompt = 'Hold {guard}, and {move}.'");
    assert_eq!(
        fixture.run(30).paint_hud().texts[1..],
        ["Hold", "F", ",", "and", "W", "A", "S", "D", "."]
    );
    fixture.is_on_pad = true;
    assert_eq!(fixture.paint_hud().texts[1..], ["Hold", "LB", ",", "and", "L", "."]);
    let guard = fixture.bindings.names.find("guard").unwrap();
    let mut rebind = |controls: &[&str], is_on_pad| {
        let (_, bound) =
            fixture.bindings.buttons.iter_mut().find(|entry| entry.0 == guard).unwrap();
        *bound = controls.iter().map(|control| Binding::parse(control).unwrap()).collect();
        fixture.is_on_pad = is_on_pad;
        fixture.paint_hud().texts[2..4].join(" ")
    };
    assert_eq!(rebind(&["pad_lt + pad_rt", "shift_left"], true), "LT RT");
    assert_eq!(rebind(&["pad_lt + pad_rt", "shift_left"], false), "Shift ,");
    assert_eq!(rebind(&[], false), "(unbound) ,");
}

#[test]
fn a_crowd_gets_a_few_separate_health_bars_only_when_hurt() {
    let positions: Vec<_> =
        (0..190).map(|n| [(n % 19) as f32 - 9.0, (n / 19) as f32 + 3.0]).collect();
    let mut fixture = Fixture::new(&Game::new("").with_foes(&positions));
    let bars = |fixture: &Fixture| {
        let (sim, fighters) = (&fixture.lab.sim, fixture.lab.sim.fighters());
        let viewer = fighters.get(sim.first_player()).unwrap();
        fixture.window.query(|canvas| {
            let layout = HudLayout::new(canvas.size, VisiblePanels::default());
            let placed = health_bars::lay_out_bars(
                canvas,
                &layout,
                fixture.reader(),
                1.0,
                &viewer,
                fighters.iter().skip(1),
            );
            placed.iter().map(|bar| bar.rect).collect::<Vec<_>>()
        })
    };
    assert_eq!(bars(fixture.run(2)), []);
    for foe in 1..=190 {
        fixture.lab.queue_hit(foe, Damage { amount: 10.0, ..Damage::default() });
    }
    let shown = bars(fixture.run(2));
    assert_eq!(shown.len(), health_bars::MAX_BARS);
    assert!(
        shown.iter().all(|bar| shown.iter().filter(|other| other.intersects(*bar)).count() == 1)
    );
    assert_eq!(bars(fixture.run(250)), []);
}

#[test]
fn a_boss_gets_its_bar_and_a_prop_gets_nothing() {
    let paint_with_role = |role: &str| {
        let foe = format!("title = 'Ogre'\nrole = '{role}'");
        let mut fixture =
            Fixture::new(&Game::new("").with("characters/foe", &foe).with_foes(&[[0.0, 9.0]]));
        fixture.lab.queue_hit(1, Damage { amount: 10.0, ..Damage::default() });
        let controls = ControlScheme { bindings: &fixture.bindings.clone(), is_on_pad: false };
        fixture.run(2);
        let shapes = fixture
            .window
            .run_frame(|canvas| {
                fixture.hud.draw(
                    canvas,
                    &fixture.lab.sim,
                    fixture.lab.sim.first_player(),
                    1.0,
                    controls,
                )
            })
            .1;
        (fixture.paint_hud().has_text("Ogre"), shapes.len())
    };
    let (boss, fighter, prop) =
        (paint_with_role("boss"), paint_with_role("fighter"), paint_with_role("prop"));
    assert!(boss.0 && !fighter.0 && !prop.0 && prop.1 < fighter.1, "{boss:?} {fighter:?} {prop:?}");
}

#[test]
fn a_locked_skill_is_shown_and_announced_once_it_is_unlocked() {
    let game = Game::new("[moves.cast]\nclip = 'short'\ninput = 'skill_1'\nskill = 'spark'");
    game.write("data/skills/spark.toml", "title = 'Spark'\n[[sections]]\ndamage.amount = 1");
    let level = "locked = ['spark']\n[[steps]]\nwhen.after = 1\nunlock = 'spark'";
    let mut fixture = Fixture::with_level(game, level);
    assert_eq!(fixture.run(30).paint_hud().texts, ["stick"]);
    assert_eq!(fixture.run(60).paint_hud().texts, ["Sp", "1", "stick", "Spark unlocked"]);
    assert!(!fixture.run(300).paint_hud().has_text("Spark unlocked"));
}

#[test]
fn a_cutscene_hides_all_but_its_banner_and_delays_notices() {
    let step = "[[steps]]\nname = 'door'\ncheckpoint = {}\nbanner.title = 'The Door'\n\
        shot = { from = [0, 3, 3], look = [0, 0, 0], time = 5 }";
    let mut fixture = Fixture::with_level(Game::new(""), step);
    assert_eq!(fixture.run(30).paint_hud().texts, ["The Door"]);
    assert_eq!(fixture.run(30).paint_hud().texts, ["Space", "Skip", "The Door"]);
    assert_eq!(fixture.run(300).paint_hud().texts, ["stick", "Checkpoint"]);
}

#[test]
fn only_an_endless_level_shows_its_wave_and_score() {
    for endless in [false, true] {
        let level = format!("endless = {endless}\n[[steps]]\nwave = true");
        let painted = Fixture::with_level(Game::new(""), &level).run(300).paint_hud();
        assert_eq!([painted.has_text("Wave 1"), painted.has_text("Score 0")], [endless; 2]);
    }
}

#[test]
fn practice_lists_moves_by_the_players_controls_and_leaves_other_words_alone() {
    let game = Game::new(SLOW_CUT.replace("'primary'", "'crouch, jump'\nwhen = 'air'").as_str());
    game.write("data/interface.toml", "words.in_air = '{} mid jump'");
    let texts = Fixture::with_level(game, "practice = true").run(2).paint_hud().texts.join(" ");
    assert!(texts.ends_with("Cut C , Space mid jump"), "{texts}");
}

#[test]
fn a_mark_fills_over_a_foe_with_awareness_and_goes_once_it_fights() {
    let watched = |ai: &str, z| {
        let foe = format!("ai = {{ sight = 12, field_of_view = 360{ai} }}");
        Fixture::new(&Game::new("").with("characters/foe", &foe).with_foes(&[[0.0, z]]))
    };
    let marks = |test: &Fixture| {
        test.window.query(|canvas| {
            let layout = HudLayout::new(canvas.size, VisiblePanels::default());
            let find =
                |viewer: FighterRef| alerts::find(canvas, &layout, &test.lab.sim, 1.0, &viewer);
            test.lab.with_fighter(0, find)
        })
    };
    let mut test = watched(", awareness = true", 11.0);
    assert!(marks(&test).is_empty());
    let [first, second] = [(); 2].map(|()| marks(test.run(30)).remove(0));
    assert!(first.alert.level < second.alert.level && second.direction.is_none());
    assert!(test.paint_hud().has_text("?") && test.run(60).paint_hud().has_text("!"));
    assert!(marks(test.run(90)).is_empty());
    let behind = marks(watched(", awareness = true", -8.0).run(30)).remove(0);
    assert!(behind.direction.unwrap().y > 0.99);
    assert!(marks(watched("", 11.0).run(30)).is_empty());
}
