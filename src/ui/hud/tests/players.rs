//! What the HUD shows of several players: markers, rounds, and each view's part of the window.

use egui::{Rect, Shape, pos2};

use super::TestWindow;
use crate::content::damage::Damage;
use crate::scene::{CameraAngles, Scene};
use crate::session::{InputSource, Session};
use crate::sim::tests::lab::Game;
use crate::sim::{Command, Setup};
use crate::ui::{ControlScheme, Huds};

struct Party {
    session: Session,
    scene: Scene,
    huds: Huds,
}

impl Party {
    fn new(level: &str, player_count: usize, slots: &[usize]) -> Self {
        let game = Game::new("");
        game.write("data/levels/room.toml", format!("model = 'room.gltf'\nplayer = {{}}\n{level}"));
        let content = game.load();
        let setup = Setup { player_count, ..Setup::of(content.start) };
        let mut scene = Scene::default();
        scene.slots = slots.into();
        let session = Session::new(content, setup, InputSource::Person).unwrap();
        Self { session, scene, huds: Huds::default() }
    }

    /// Runs some ticks, and returns each text of the HUD with its bounds in a window of 1280x720.
    fn texts_after(&mut self, ticks: u32) -> Vec<(String, Rect)> {
        let Self { session, scene, huds } = self;
        for _ in 0..ticks {
            session.step([]);
            scene.tick(&session.sim);
            huds.tick(&session.sim, &scene.viewers(&session.sim));
        }
        let (sim, content) = (&session.sim, session.sim.content());
        let views = scene.frame_with(sim, 1.0, |id| CameraAngles::of_fighter(sim, id, 1.0)).views();
        let controls = ControlScheme { bindings: &content.bindings, is_on_pad: false };
        let window = TestWindow::new(&content.interface);
        let drawn =
            window.run_frame(|canvas| huds.draw(canvas, (sim, 1.0), &views, |_| (controls, false)));
        let text = |shape: &Shape| match shape {
            Shape::Text(text) => {
                Some((text.galley.text().to_owned(), shape.visual_bounding_rect()))
            }
            _ => None,
        };
        drawn.1.iter().filter_map(text).collect()
    }

    fn kill(&mut self, fighter: u32) {
        let damage = Damage { amount: 1e6, ..Damage::default() }.into();
        self.session
            .send_command(0, Command::Damage { fighter, by: None, damage, can_be_evaded: false });
    }

    fn shows_after(&mut self, ticks: u32, text: &str) -> bool {
        self.texts_after(ticks).iter().any(|(drawn, _)| drawn == text)
    }
}

#[test]
fn every_view_of_a_split_screen_shows_every_players_number_once() {
    let texts = Party::new("", 5, &[0, 1, 2, 4]).texts_after(5);
    for corner in [pos2(0.0, 0.0), pos2(640.0, 0.0), pos2(0.0, 360.0), pos2(640.0, 360.0)] {
        let quarter = Rect::from_min_size(corner, egui::vec2(640.0, 360.0));
        let inside = texts.iter().filter(|(_, bounds)| quarter.contains_rect(*bounds));
        let mut numbers: Vec<_> =
            inside.map(|(text, _)| &**text).filter(|it| it.len() == 1).collect();
        numbers.sort_unstable();
        assert_eq!(numbers, ["1", "2", "3", "4", "5"], "at {corner}");
    }
    assert!(!Party::new("", 1, &[0]).shows_after(5, "1"));
}

#[test]
fn a_fallen_player_and_its_helper_are_each_told_what_to_do() {
    for (slot, expected) in [(0, "Help up"), (1, "Waiting for help")] {
        let mut party = Party::new("other_players = [{ position = [0, 0, 9] }]", 2, &[slot]);
        assert!(!party.shows_after(5, expected));
        party.kill(1);
        assert!(party.shows_after(5, expected));
    }
}

#[test]
fn a_match_shows_its_countdown_timer_and_winner_through_either_kind_of_camera() {
    for split_screen in [true, false] {
        let level =
            "other_players = [{ position = [0, 0, 9], faction = 'blue' }]\nrounds.time = 60";
        let mut party = Party::new(&format!("{level}\nsplit_screen = {split_screen}"), 2, &[0, 1]);
        assert!(party.shows_after(5, "Round 1") && party.shows_after(190, "Fight"));
        assert!(party.shows_after(120, "58") && !party.shows_after(0, "Fight"));
        party.kill(0);
        assert!(party.shows_after(5, "Team 2 wins"));
    }
}
