//! Input patterns, which are matched against a fighter's input history.

use smallvec::SmallVec;

use super::Buttons;

/// A sequence of stages that must match consecutive history entries, ending at the newest.
#[derive(Clone, Debug, PartialEq)]
pub struct InputPattern {
    /// The text in the data file.
    pub text: String,
    pub stages: Vec<PatternStage>,
    /// An alternative form with the final direction and button pressed together. It is empty if the
    /// pattern does not end that way.
    pub merged_stages: Vec<PatternStage>,
    pub priority: InputPriority,
}

/// The priority of a pattern. When several match at once, the earliest variant wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum InputPriority {
    /// A sequence, a chord or a timed release. It can cancel an ordinary attack.
    Combo,
    /// One direction, tapped twice. Players can disable these.
    DoubleTap,
    /// A single button press, regardless of what else is held.
    Press,
    /// Matches for as long as its buttons are held.
    Hold,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PatternStage {
    pub any_of: SmallVec<[ButtonTest; 2]>,
    pub optional: bool,
    /// Exempt from the step timeout.
    pub ignores_timeout: bool,
    /// The number of the step in the text that it belongs to, counted from 1.
    pub step: usize,
    /// Whether it was inserted before that step for leniency.
    pub is_leniency: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ButtonTest {
    Exact(Buttons),
    Has(Buttons),
    /// Some of these buttons, but not all: a partly pressed chord.
    PartOf(Buttons),
    /// At least these buttons, one of which has just been pressed.
    Pressed(Buttons),
    /// Held now, for at least this many ticks. This tests the current buttons, not the history.
    Held(Buttons, u32),
    /// Released after being held for at least this many ticks.
    Released(Buttons, u32),
}

impl InputPattern {
    /// The minimum number of history entries that can match.
    pub fn min_length(&self) -> usize {
        self.stages.iter().filter(|stage| !stage.optional).count()
    }

    /// The ticks for which a hold or a release needs its button to be down.
    pub fn hold_ticks(&self) -> u32 {
        match self.stages.last().and_then(|stage| stage.any_of.first()) {
            Some(ButtonTest::Held(_, ticks) | ButtonTest::Released(_, ticks)) => *ticks,
            _ => 0,
        }
    }

    /// The buttons that the last stage asks for.
    pub fn last_buttons(&self) -> Buttons {
        match self.stages.last().and_then(|stage| stage.any_of.first()) {
            Some(
                ButtonTest::Exact(buttons)
                | ButtonTest::Has(buttons)
                | ButtonTest::Pressed(buttons)
                | ButtonTest::Held(buttons, _),
            ) => *buttons,
            _ => Buttons::NONE,
        }
    }

    pub fn is_release(&self) -> bool {
        self.trigger() != self.last_buttons()
    }

    /// The buttons whose press or release completes the pattern.
    pub fn trigger(&self) -> Buttons {
        match self.stages.last().and_then(|stage| stage.any_of.first()) {
            Some(ButtonTest::Released(buttons, _)) => *buttons,
            _ => self.last_buttons(),
        }
    }

    /// An ideal way to enter the pattern, starting with nothing held. Each item is the buttons to
    /// hold and the number of ticks.
    pub fn ideal_inputs(&self) -> Vec<(Buttons, u32)> {
        const TAP_TICKS: u32 = 3;
        let required = self.stages.iter().filter(|stage| !stage.optional);
        let play = |stage: &PatternStage| match *stage.any_of.first()? {
            ButtonTest::Exact(held) | ButtonTest::Has(held) | ButtonTest::Pressed(held) => {
                Some((held, TAP_TICKS))
            }
            ButtonTest::Released(held, after) | ButtonTest::Held(held, after) => {
                Some((held, after + 1))
            }
            ButtonTest::PartOf(_) => None,
        };
        required.filter_map(play).chain([(Buttons::NONE, 1)]).collect()
    }
}
