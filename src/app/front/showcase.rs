//! Draws any screen by itself, as a new player sees it once it has settled.

use super::listening::Listening;
use super::options::Tab;
use super::{Front, Open, Screen};
use crate::app::profile::Profile;
use crate::app::rebinding::Slot;
use crate::scene::Camera;
use crate::sim::{Setup, Sim};
use crate::ui::Canvas;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Showcase {
    Title,
    Difficulty,
    Replace,
    Pause,
    Leave,
    Moves,
    Settings,
    Rebind,
    Reset,
    Defeat,
    Results,
}

impl Showcase {
    pub fn aim(self, camera: &mut Camera) {
        if matches!(self, Self::Title | Self::Difficulty | Self::Replace) {
            super::make_room_for_title(camera);
        }
    }

    /// `tab` counts from 0.
    pub fn draw(self, tab: usize, canvas: &Canvas, sim: &Sim, is_on_pad: bool) {
        let first = Setup { checkpoint: None, ..sim.setup().clone() };
        let action = sim.content().bindings.actions().next().map(|(name, _)| name);
        let listening = Listening::new(action.unwrap_or_default(), Slot::Key);
        let screen = match self {
            Self::Title => Screen::Title,
            Self::Difficulty => Screen::Difficulty(first.level),
            Self::Replace => Screen::Replace(first.level),
            Self::Pause => Screen::Pause,
            Self::Leave => Screen::Leave { quits: false },
            Self::Moves => Screen::Moves,
            Self::Settings => Screen::Settings,
            Self::Rebind => Screen::Listening(listening),
            Self::Reset => Screen::Reset(Tab::Game),
            Self::Defeat => Screen::Defeat,
            Self::Results => Screen::Results { first, is_record: true },
        };
        let mut stack = vec![Open { age: f32::MAX, ..Open::new(screen) }];
        stack[0].cursor.tab = tab;
        Front { stack, ..Front::default() }.draw(canvas, (sim, &Profile::default()), is_on_pad);
    }
}
