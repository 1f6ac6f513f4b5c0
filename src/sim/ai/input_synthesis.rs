//! How an AI starts a move: an enemy requests it directly, and the bot presses its buttons.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::content::Id;
use crate::content::input::{Buttons, InputPattern};
use crate::content::moves::Move;
use crate::sim::{ButtonEdge, FighterRef, Intent};

/// Ticks for which a held move, such as a guard, is kept up.
const HOLD_TICKS: u32 = 45;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct InputSynthesis {
    uses_buttons: bool,
    /// The buttons to hold in turn, each for a number of ticks.
    script: VecDeque<(Buttons, u32)>,
    held: Buttons,
    /// The buttons to hold on this tick, if no script is running.
    resting: Buttons,
    tapped: Buttons,
    request: Option<Id<Move>>,
}

impl InputSynthesis {
    pub fn with_buttons() -> Self {
        Self { uses_buttons: true, ..Self::default() }
    }

    pub fn uses_buttons(&self) -> bool {
        self.uses_buttons
    }

    pub fn is_busy(&self) -> bool {
        !self.script.is_empty()
    }

    pub fn can_start(&self, definition: &Move) -> bool {
        !self.uses_buttons || !definition.inputs.is_empty()
    }

    /// Ticks from [`Self::start`] until the move is matched.
    pub fn delay(&self, definition: &Move) -> u32 {
        let input = definition.inputs.first().filter(|_| self.uses_buttons);
        input.map_or(0, |input| {
            input.ideal_inputs().iter().rev().skip(2).map(|(_, ticks)| ticks).sum()
        })
    }

    /// `input` is the pattern to press, if it is not the move's own.
    pub fn start(&mut self, id: Id<Move>, definition: &Move, input: Option<&InputPattern>) {
        self.script.clear();
        if let Some(held) = definition.held_input() {
            self.script.push_back((held.last_buttons(), HOLD_TICKS));
        } else if let Some(input) =
            input.or(definition.inputs.first()).filter(|_| self.uses_buttons)
        {
            self.script.extend((!self.held.is_empty()).then_some((Buttons::NONE, 1)));
            self.script.extend(input.ideal_inputs());
        }
        if !self.uses_buttons {
            self.request = Some(id);
        }
    }

    pub fn rest(&mut self, fighter: &FighterRef, is_walking: bool) {
        let rest = fighter.character.behaviour.rest;
        let definition = rest.and_then(|rest| fighter.moveset.moves.get(rest));
        let Some(definition) = definition.filter(|definition| definition.upper_body || !is_walking)
        else {
            return;
        };
        self.resting = definition.held_input().map_or(Buttons::NONE, InputPattern::last_buttons);
        if fighter.move_state.active.is_none() && !self.uses_buttons {
            self.request = rest;
        }
    }

    pub fn tap(&mut self, button: Buttons) {
        self.tapped = self.tapped | button;
    }

    pub fn write_intent(&mut self, intent: &mut Intent) {
        let mut wanted = std::mem::take(&mut self.resting);
        if let Some((held, ticks)) = self.script.front_mut() {
            (wanted, *ticks) = (*held, ticks.saturating_sub(1));
            self.script.pop_front_if(|(_, ticks)| *ticks == 0);
        }
        wanted = wanted | std::mem::take(&mut self.tapped);
        if wanted != self.held {
            intent.edges.extend((self.held - wanted).each().map(ButtonEdge::Up));
            intent.edges.extend((wanted - self.held).each().map(ButtonEdge::Down));
        }
        intent.request = self.request.take();
        self.held = wanted;
    }
}
