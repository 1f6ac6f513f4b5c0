//! Drives the editor as a person would, by places in the world.

use std::time::{Duration, Instant};

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::Queryable;
use glam::Vec3;

use crate::app::tests::panels::{PanelTest, camera, on_screen};
use crate::content::edit::LevelSheet;
use crate::session::InputSource;
use crate::sim::Sim;
use crate::sim::tests::lab::Game;

impl PanelTest {
    pub fn editing(game: &Game) -> Self {
        let mut test = Self::open(game, InputSource::Person);
        test.click("Edit level").wait(1);
        test
    }

    pub fn sim(&mut self) -> &Sim {
        &self.play().session.sim
    }

    #[track_caller]
    pub fn wait_until(&mut self, is_done: impl Fn(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !is_done(self.wait(0)) {
            assert!(start.elapsed() < Duration::from_secs(60), "{:#?}", self.0.root());
            std::thread::sleep(Duration::from_millis(20));
        }
        self.wait(0)
    }

    /// Waits until the game is running on the level's files as they are now.
    #[track_caller]
    pub fn reload(&mut self) -> &mut Self {
        self.wait_until(|test| {
            let (files, sim) = (test.0.state().shell.live.files.clone(), test.sim());
            let sheet = LevelSheet::open(&files, sim.content().name(sim.setup().level));
            sheet.unwrap().is_loaded_in(sim.content())
        })
    }

    pub fn at(&mut self, point: Vec3) -> Pos2 {
        on_screen(&camera(self.0.state_mut()), point)
    }

    pub fn start_drag(&mut self, from: Vec3, to: Vec3) -> Pos2 {
        let (from, to) = (self.at(from), self.at(to));
        self.press(PointerButton::Primary, from, true).0.hover_at(to);
        self.wait(0);
        to
    }

    pub fn drag(&mut self, from: Vec3, to: Vec3) -> &mut Self {
        let to = self.start_drag(from, to);
        self.press(PointerButton::Primary, to, false)
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.0.key_press_modifiers(modifiers, key);
        self.wait(0)
    }

    pub fn tap(&mut self, key: Key) -> &mut Self {
        self.key(Modifiers::NONE, key)
    }

    pub fn type_number(&mut self, field: &str, text: &str) -> &mut Self {
        self.0.get_by_role_and_label(Role::SpinButton, field).focus();
        self.wait(0).key(Modifiers::COMMAND, Key::A).0.event(Event::Text(text.into()));
        self.tap(Key::Enter)
    }

    /// The length in the world of this many points of the screen, at `point`.
    pub fn metres(&mut self, points: f32, point: Vec3) -> f32 {
        points / self.at(point).distance(self.at(point + Vec3::X))
    }
}
