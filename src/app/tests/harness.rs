//! A test harness: a small game with menus and saves, driven by simulated devices.

use std::path::PathBuf;

use egui::{Pos2, Rect};
use gilrs::{Button, EventType};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::app::menus::MenuStack;
use crate::app::play::Gameplay;
use crate::app::play::hot_reload::LiveGame;
use crate::app::shell::{OnlineOptions, Shell, ShellOptions};
use crate::app::storage::profile::SaveFolders;
use crate::math::time::TICK_SECONDS;
use crate::scene::Camera;
use crate::session::{InputSource, Session};
use crate::sim::tests::lab::Game;
use crate::sim::{Command, Extension, Setup, Sim};
use crate::ui::menu::HitTarget;

/// The checkpoint is reached after half a second. Then walking forward loses, and walking back
/// wins.
const ROOM: &str = "
model = 'room.gltf'
player = {}
steps = [
  { when.after = 0.5, name = 'ledge', checkpoint = { position = [0, 0, 1] } },
  { when.reach = { position = [0, 0, 5], area = [8, 2] }, end = 'lost' },
]
triggers = [{ when.reach = { position = [0, 0, -5], area = [8, 2] }, end = 'won' }]";

/// Any tap of primary scores, and the level ends after three seconds.
const ARENA: &str = "
model = 'room.gltf'
player = {}
endless = true
fighters = [{ character = 'foe', position = [0, 0, 1] }]
steps = [{ when.after = 3, end = 'lost' }]";

pub fn game() -> Game {
    let cut =
        "[moves.cut]\nclip = 'still'\ninput = 'primary'\ntimeline = [{ from = 3, strike = true }]";
    let game = Game::new(cut);
    game.write("data/levels/room.toml", ROOM);
    game.write("data/levels/arena.toml", ARENA);
    game.write("data/levels/yard.toml", "model = 'room.gltf'\nplayer = {}\npractice = true");
    game.write("data/menus.toml", "online = false\nlevels = { room = {}, arena = {}, yard = {} }");
    game
}

pub fn saves(game: &Game) -> PathBuf {
    game.0.path().join("saves")
}

pub struct TestApp {
    pub shell: Shell,
    pub size: egui::Vec2,
    context: egui::Context,
}

impl TestApp {
    pub fn at_title(game: &Game) -> Self {
        Self::open(game, None, InputSource::Person)
    }

    pub fn open(game: &Game, level: Option<&'static str>, source: InputSource) -> Self {
        Self::launch(game, level, source, true)
    }

    /// Opens the title screen as a packed game does, with no debugger.
    pub fn packed(game: &Game) -> Self {
        Self::launch(game, None, InputSource::Person, false)
    }

    fn launch(
        game: &Game,
        level: Option<&'static str>,
        source: InputSource,
        has_debugger: bool,
    ) -> Self {
        let start = move |content: std::sync::Arc<crate::content::Content>| {
            let level = content.find("level", &content.levels, level.unwrap_or("room"))?;
            Session::new(content, Setup::of(level), source.clone())
        };
        let (live, saves) = (LiveGame::open(&game.files(), Box::new(start)).unwrap(), saves(game));
        assert!(live.errors.is_empty(), "{}", live.errors[0]);
        let find_save_folders = Box::new(move |_: &str| {
            Some(SaveFolders { settings: saves.clone(), progress: saves.clone() })
        });
        let options = ShellOptions {
            skips_title: level.is_some(),
            has_debugger,
            find_save_folders,
            language: None,
            online: OnlineOptions { listen: "127.0.0.1:0".parse().ok(), ..Default::default() },
        };
        let mut shell = Shell::new(live, options).unwrap();
        shell.set_focus(true);
        shell.online.clipboard.stand_in = Some(String::new());
        Self { shell, size: egui::vec2(1280.0, 720.0), context: egui::Context::default() }
    }

    pub fn play(&mut self) -> &mut Gameplay {
        self.shell.live.play.as_mut().unwrap()
    }

    /// The main menus, or else the first person's offer.
    fn top_menus(&self) -> &MenuStack {
        if self.shell.menus.is_open() { &self.shell.menus } else { &self.shell.offers[0] }
    }

    pub fn screen(&self) -> &'static str {
        if self.shell.select.is_some() { "players" } else { self.top_menus().name() }
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.shell.advance(TICK_SECONDS, |_| {}).unwrap();
        }
        self
    }

    /// Holds a key until a menu opens.
    pub fn walk(&mut self, key: KeyCode) -> &mut Self {
        self.play().people.key(key, true);
        assert!((0..900).any(|_| self.wait(1).screen() != "fight"), "the fight never ended");
        self.play().people.key(key, false);
        self
    }

    pub fn keys(&mut self, keys: &[KeyCode]) -> &mut Self {
        for (&key, is_down) in keys.iter().flat_map(|key| [(key, true), (key, false)]) {
            self.play().people.key(key, is_down);
            self.wait(1);
        }
        self
    }

    pub fn hold(&mut self, button: Button, is_down: bool) -> &mut Self {
        let event = if is_down { EventType::ButtonPressed } else { EventType::ButtonReleased };
        self.shell.pad_event(0, event(button, button.to_nec().unwrap()));
        self.wait(1)
    }

    pub fn buttons(&mut self, buttons: &[Button]) -> &mut Self {
        buttons.iter().fold(self, |app, &button| app.hold(button, true).hold(button, false))
    }

    /// Draws the UI, and returns the position of every vertex.
    pub fn draw(&mut self) -> Vec<Pos2> {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        let input = egui::RawInput { screen_rect, ..Default::default() };
        let (mut overlay, _) = crate::ui::paint(&self.context, input, |context| {
            self.shell.draw_ui(context, &Camera::default(), &Default::default());
        });
        overlay.textures.clear();
        let vertices = |clipped: egui::ClippedPrimitive| match clipped.primitive {
            egui::epaint::Primitive::Mesh(mesh) => mesh.vertices,
            _ => Vec::new(),
        };
        overlay.primitives.into_iter().flat_map(vertices).map(|vertex| vertex.pos).collect()
    }

    /// Draws the UI, and returns every text in it.
    pub fn texts(&mut self) -> Vec<String> {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        let input = egui::RawInput { screen_rect, ..Default::default() };
        let mut output = self.context.run_pass(input, |context| {
            self.shell.draw_ui(context, &Camera::default(), &Default::default());
        });
        output.textures_delta.clear();
        let text = |clipped: egui::epaint::ClippedShape| match clipped.shape {
            egui::Shape::Text(shape) => Some(shape.galley.text().to_owned()),
            _ => None,
        };
        output.shapes.into_iter().filter_map(text).collect()
    }

    /// Finds where a widget is drawn, in fractions of the window's size.
    pub fn find(&mut self, target: HitTarget) -> Rect {
        self.draw();
        let found = self.top_menus().hit_areas().iter().rfind(|(_, drawn)| *drawn == target);
        found.unwrap_or_else(|| panic!("no {target:?} on {}", self.screen())).0
    }

    pub fn press_at(&mut self, at: Pos2, is_down: bool) -> &mut Self {
        self.shell.on_pointer_moved(at);
        self.play().people.mouse_button(MouseButton::Left, is_down);
        self.wait(1)
    }

    pub fn click(&mut self, target: HitTarget) -> &mut Self {
        let at = self.find(target).center();
        self.press_at(at, true).press_at(at, false)
    }

    /// The controls that are currently bound to an action.
    pub fn controls(&mut self, action: &str) -> Vec<String> {
        let bound = self.play().people.all_mut()[0].input.bindings.action_mut(action).unwrap();
        bound.iter().map(|binding| binding.to_notation()).collect()
    }
}

/// An added system. It is saved if it has a name.
#[derive(Clone)]
pub struct TickCounter(pub u32, pub Option<&'static str>);

impl Extension for TickCounter {
    fn run(&mut self, _: &Sim, _: &mut Vec<Command>) {
        self.0 += 1;
    }

    fn copy(&self) -> Box<dyn Extension> {
        Box::new(self.clone())
    }

    fn encode(&self) -> Vec<u8> {
        self.0.to_le_bytes().into()
    }

    fn name(&self) -> Option<&str> {
        self.1
    }

    fn save(&self) -> Result<String, String> {
        Ok(format!("{} ticks", self.0))
    }

    fn load(&mut self, saved: &str) -> Result<(), String> {
        self.0 = saved.trim_end_matches(" ticks").parse().map_err(|_| "no number")?;
        Ok(())
    }
}
