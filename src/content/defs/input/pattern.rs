//! Input patterns, which are matched against a fighter's input history.

use smallvec::SmallVec;

use super::Buttons;

/// A sequence of stages that must match consecutive history entries, ending at the newest.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// The text in the data file.
    pub text: String,
    pub stages: Vec<Stage>,
    /// An alternative form with the final direction and button pressed together. It is empty if the
    /// pattern does not end that way.
    pub rushed: Vec<Stage>,
    pub rank: Rank,
}

/// The priority of a pattern. When several match at once, the earliest variant wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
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
pub struct Stage {
    pub any_of: SmallVec<[Test; 2]>,
    pub optional: bool,
    /// Exempt from the step timeout.
    pub unlimited: bool,
    /// The number of the step in the text that it belongs to, counted from 1.
    pub step: usize,
    /// Whether it was inserted before that step for leniency.
    pub is_slack: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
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

impl Pattern {
    /// The minimum number of history entries that can match.
    pub fn min_length(&self) -> usize {
        self.stages.iter().filter(|stage| !stage.optional).count()
    }

    /// The ticks for which a hold or a release needs its button to be down.
    pub fn wait(&self) -> u32 {
        match self.stages.last().and_then(|stage| stage.any_of.first()) {
            Some(Test::Held(_, ticks) | Test::Released(_, ticks)) => *ticks,
            _ => 0,
        }
    }

    /// The buttons that the last stage asks for.
    pub fn last_buttons(&self) -> Buttons {
        match self.stages.last().and_then(|stage| stage.any_of.first()) {
            Some(
                Test::Exact(buttons)
                | Test::Has(buttons)
                | Test::Pressed(buttons)
                | Test::Held(buttons, _),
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
            Some(Test::Released(buttons, _)) => *buttons,
            _ => self.last_buttons(),
        }
    }

    /// An ideal way to enter the pattern, starting with nothing held. Each item is the buttons to
    /// hold and the number of ticks.
    pub fn performance(&self) -> Vec<(Buttons, u32)> {
        const TAP_TICKS: u32 = 3;
        let required = self.stages.iter().filter(|stage| !stage.optional);
        let play = |stage: &Stage| match *stage.any_of.first()? {
            Test::Exact(held) | Test::Has(held) | Test::Pressed(held) => Some((held, TAP_TICKS)),
            Test::Released(held, after) | Test::Held(held, after) => Some((held, after + 1)),
            Test::PartOf(_) => None,
        };
        required.filter_map(play).chain([(Buttons::NONE, 1)]).collect()
    }
}
