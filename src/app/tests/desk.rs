//! A whole small game with its menus and its saves, and someone at its devices.

use std::path::PathBuf;

use egui::{Pos2, Rect};
use gilrs::{Button, EventType};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::app::play::Play;
use crate::app::{Folders, Live, Shell, screens};
use crate::math::time::TICK_SECONDS;
use crate::scene::Camera;
use crate::session::{InputSource, Session};
use crate::sim::Setup;
use crate::sim::tests::lab::Game;
use crate::ui::menu::Spot;

/// The checkpoint comes by itself. Walking forward then loses, and walking back wins.
const ROOM: &str = "
model = 'room.gltf'
player = {}
steps = [
  { when.after = 0.5, name = 'ledge', checkpoint = { position = [0, 0, 1] } },
  { when.reach = { position = [0, 0, 5], area = [8, 2] }, end = 'lost' },
]
triggers = [{ when.reach = { position = [0, 0, -5], area = [8, 2] }, end = 'won' }]";

/// Any tap of primary scores, and then the level ends.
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
    game.write("data/menus.toml", "levels = { room = {}, arena = {}, yard = {} }");
    game
}

pub fn saves(game: &Game) -> PathBuf {
    game.0.path().join("saves")
}

pub struct Desk {
    pub shell: Shell,
    pub size: egui::Vec2,
    context: egui::Context,
}

impl Desk {
    pub fn at_title(game: &Game) -> Self {
        Self::open(game, None, InputSource::Person)
    }

    pub fn open(game: &Game, level: Option<&'static str>, source: InputSource) -> Self {
        let start = move |content: std::sync::Arc<crate::content::Content>| {
            let level = content.find("level", &content.levels, level.unwrap_or("room"))?;
            Session::new(content, Setup::of(level), source.clone())
        };
        let (live, saves) = (Live::open(&game.files(), Box::new(start)).unwrap(), saves(game));
        assert!(live.errors.is_empty(), "{}", live.errors[0]);
        let locate =
            move |_: &str| Some(Folders { settings: saves.clone(), progress: saves.clone() });
        let mut shell = Shell::new(live, level.is_some(), Box::new(locate)).unwrap();
        shell.focus(true);
        Self { shell, size: egui::vec2(1280.0, 720.0), context: egui::Context::default() }
    }

    pub fn play(&mut self) -> &mut Play {
        self.shell.live.play.as_mut().unwrap()
    }

    pub fn screen(&self) -> &'static str {
        self.shell.front.name()
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.shell.advance(TICK_SECONDS, |_| {}).unwrap();
        }
        self
    }

    /// Holds a key until the screen is another.
    pub fn walk(&mut self, key: KeyCode) -> &mut Self {
        self.play().devices.key(key, true);
        assert!((0..900).any(|_| self.wait(1).screen() != "fight"), "the fight never ended");
        self.play().devices.key(key, false);
        self
    }

    pub fn keys(&mut self, keys: &[KeyCode]) -> &mut Self {
        for (&key, is_down) in keys.iter().flat_map(|key| [(key, true), (key, false)]) {
            self.play().devices.key(key, is_down);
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
        buttons.iter().fold(self, |desk, &button| desk.hold(button, true).hold(button, false))
    }

    /// Returns every corner that was drawn.
    pub fn draw(&mut self) -> Vec<Pos2> {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        let input = egui::RawInput { screen_rect, ..Default::default() };
        let (mut overlay, _) = crate::ui::paint(&self.context, input, |context| {
            screens::draw(&mut self.shell, context, &Camera::default(), &Default::default());
        });
        overlay.textures.clear();
        let corners = |own: egui::ClippedPrimitive| match own.primitive {
            egui::epaint::Primitive::Mesh(mesh) => mesh.vertices,
            _ => Vec::new(),
        };
        overlay.primitives.into_iter().flat_map(corners).map(|corner| corner.pos).collect()
    }

    /// Where it is drawn, in shares of the window.
    pub fn find(&mut self, spot: Spot) -> Rect {
        self.draw();
        let found = self.shell.front.spots().iter().rfind(|(_, own)| *own == spot);
        found.unwrap_or_else(|| panic!("no {spot:?} on {}", self.screen())).0
    }

    pub fn press_at(&mut self, at: Pos2, is_down: bool) -> &mut Self {
        self.shell.point(at);
        self.play().devices.mouse_button(MouseButton::Left, is_down);
        self.wait(1)
    }

    pub fn click(&mut self, spot: Spot) -> &mut Self {
        let at = self.find(spot).center();
        self.press_at(at, true).press_at(at, false)
    }

    /// An action's controls, as they now work.
    pub fn controls(&mut self, action: &str) -> Vec<String> {
        let bound = self.play().devices.bindings.action_mut(action).unwrap();
        bound.iter().map(|binding| binding.written()).collect()
    }
}
