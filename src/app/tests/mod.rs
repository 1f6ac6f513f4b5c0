//! Tests that drive the game with device events and file changes, without a window.

mod aiming;
mod casting;
mod choices;
mod combos;
mod commands;
mod editor;
mod frozen;
mod harness;
mod input;
mod keeping;
mod languages;
mod menus;
mod panels;
mod reloading;
mod rewinding;
mod rule_panels;
mod saving;
mod soak;
mod together;

use gilrs::{Axis, Button, EventType};
use winit::keyboard::KeyCode;

use super::play::{Gameplay, SimulatedTick};
use crate::math::time::TICK_SECONDS;
use crate::session::{InputSource, Session};
use crate::sim::tests::lab::DEMO;
use crate::sim::{EventKind, Setup};

/// Plays the demo's training level, and records the moves that the player starts.
struct InputTest {
    play: Gameplay,
    moves: Vec<String>,
}

impl InputTest {
    fn new() -> Self {
        let level = DEMO.find("level", &DEMO.levels, "training").unwrap();
        let session = Session::new(DEMO.clone(), Setup::of(level), InputSource::Person).unwrap();
        Self { play: Gameplay::new(session), moves: Vec::new() }
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.frame(1);
        }
        self
    }

    fn frame(&mut self, ticks: u32) -> &mut Self {
        self.play.advance(ticks as f32 * TICK_SECONDS, |SimulatedTick { sim, .. }| {
            for event in
                sim.report().events.iter().filter(|event| event.fighter == sim.first_player())
            {
                if let EventKind::MoveStarted(action) = event.kind {
                    self.moves.push(sim.content().name(action).into());
                }
            }
        });
        self
    }

    fn key(&mut self, code: KeyCode, is_down: bool) -> &mut Self {
        self.play.people.key(code, is_down);
        self
    }

    fn button(&mut self, pad: usize, button: Button, is_down: bool) -> &mut Self {
        let code = button.to_nec().unwrap();
        let event = if is_down {
            EventType::ButtonPressed(button, code)
        } else {
            EventType::ButtonReleased(button, code)
        };
        self.play.people.pad_event(pad, event);
        self
    }

    fn stick(&mut self, pad: usize, tilt: glam::Vec2) -> &mut Self {
        // The native code is ignored, and gilrs can only make one for a button.
        let code = Button::South.to_nec().unwrap();
        for (axis, value) in [(Axis::LeftStickX, tilt.x), (Axis::LeftStickY, tilt.y)] {
            self.play.people.pad_event(pad, EventType::AxisChanged(axis, value, code));
        }
        self
    }

    fn speed(&self) -> f32 {
        let sim = &self.play.session.sim;
        sim.fighters().get(sim.first_player()).unwrap().body.velocity.length()
    }
}
