//! Sprinting. It lasts while its button is held or, after a tap, until the fighter stops.

use serde::{Deserialize, Serialize};

use super::{MIN_TILT, Mode, ModeState};
use crate::sim::FighterRef;

/// A press of fewer ticks than this is a tap.
const TAP_TICKS: u32 = 15;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Sprint {
    /// For how long the button has been down, up to the length of a tap.
    held_ticks: u32,
    /// It goes on without the button, until that is pressed again.
    is_latched: bool,
}

impl Sprint {
    pub(super) fn start(fighter: &FighterRef) -> Option<Self> {
        let is_wanted = is_pressed(fighter) || fighter.controls.intent.sprint;
        (is_wanted && fighter.body.is_grounded && can_run(fighter))
            .then_some(Self { held_ticks: 0, is_latched: false })
    }

    pub(super) fn advance(&mut self, fighter: &FighterRef) -> bool {
        if fighter.controls.intent.sprint {
            // However brief it is, it is not a tap.
            *self = Self { held_ticks: TAP_TICKS, is_latched: false };
            return can_run(fighter);
        }
        let is_pressed = is_pressed(fighter);
        if is_pressed {
            // The press that undoes a tap is not another tap.
            let held_ticks = if self.is_latched { TAP_TICKS } else { self.held_ticks + 1 };
            *self = Self { held_ticks: held_ticks.min(TAP_TICKS), is_latched: false };
        } else {
            self.is_latched = self.held_ticks < TAP_TICKS;
        }
        (is_pressed || self.is_latched) && can_run(fighter)
    }
}

fn is_pressed(fighter: &FighterRef) -> bool {
    let sprinting = fighter.character.modes.sprint;
    sprinting.is_some_and(|sprinting| fighter.controls.history.held().has(sprinting.button))
}

fn can_run(fighter: &FighterRef) -> bool {
    fighter.steering().length() > MIN_TILT
        && !fighter.body.is_crouching
        && fighter.identity.traits.walk_speed > 0.0
        && fighter.is_unhindered()
}

impl ModeState {
    /// Whether it is sprinting without holding the button.
    pub(in crate::sim) fn is_latched(&self) -> bool {
        matches!(self.current, Some(Mode::Sprint(Sprint { is_latched: true, .. })))
    }
}

impl FighterRef<'_> {
    /// `None` unless it is sprinting.
    #[inline]
    pub(in crate::sim) fn sprint_speed(&self) -> Option<f32> {
        matches!(self.modes.current, Some(Mode::Sprint(_)))
            .then(|| self.character.modes.sprint.map(|sprinting| sprinting.speed))?
    }
}
