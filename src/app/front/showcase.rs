//! Draws any screen by itself, as a new player sees it once it has settled.

use super::listening::Listening;
use super::options::Tab;
use super::{Front, Open, Screen};
use crate::app::profile::Profile;
use crate::app::rebinding::Slot;
use crate::sim::{Setup, Sim};
use crate::ui::Canvas;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Showcase {
    Title,
    Difficulty,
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
    /// `tab` counts from 0.
    pub fn draw(self, tab: usize, canvas: &Canvas, sim: &Sim, is_on_pad: bool) {
        let first = Setup { checkpoint: None, ..sim.setup() };
        let action = sim.content().bindings.actions().next().map(|(name, _)| name);
        let listening = Listening::new(action.unwrap_or_default(), Slot::Key);
        let screens = match self {
            Self::Title => vec![Screen::Title],
            Self::Difficulty => vec![Screen::Difficulty(first.level)],
            Self::Pause => vec![Screen::Pause],
            Self::Leave => vec![Screen::Pause, Screen::Leave { quits: false }],
            Self::Moves => vec![Screen::Moves],
            Self::Settings => vec![Screen::Settings],
            Self::Rebind => vec![Screen::Settings, Screen::Listening(listening)],
            Self::Reset => vec![Screen::Settings, Screen::Reset(Tab::Game)],
            Self::Defeat => vec![Screen::Defeat],
            Self::Results => vec![Screen::Results { first, is_record: true }],
        };
        let mut stack: Vec<_> =
            screens.into_iter().map(|screen| Open { age: f32::MAX, ..Open::new(screen) }).collect();
        stack[0].cursor.tab = tab;
        Front { stack, ..Front::default() }.draw(canvas, (sim, &Profile::default()), is_on_pad);
    }
}
