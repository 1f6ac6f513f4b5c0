//! What a move asks of the input history.

use smallvec::SmallVec;

use super::Buttons;

/// Stages that must fit consecutive entries of the history, and end at the newest.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// As the designer wrote it.
    pub text: String,
    pub stages: Vec<Stage>,
    /// The same, with a last direction and button pressed as one. Empty if it does not end so.
    pub rushed: Vec<Stage>,
    pub rank: Rank,
}

/// When several patterns match at once, the earliest rank wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// A sequence, a chord or a timed release. It may cut an ordinary attack short.
    Combo,
    /// One direction, twice. Players can switch these off.
    DoubleTap,
    /// One button going down, whatever else is held.
    Press,
    /// Buttons being down, for as long as they are.
    Hold,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stage {
    pub any_of: SmallVec<[Test; 2]>,
    pub optional: bool,
    /// Exempt from the step timeout.
    pub unlimited: bool,
    /// Which written step it is, counted from 1.
    pub step: usize,
    /// It was not written, but added before that step.
    pub is_slack: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    Exact(Buttons),
    Has(Buttons),
    /// Some of these, but not all: a chord on its way down.
    PartOf(Buttons),
    /// At least these, and one of them has just gone down.
    Pressed(Buttons),
    /// Down now, and for at least this many ticks. It is asked of the buttons, not of the history.
    Held(Buttons, u32),
    /// Let go after being held for at least this many ticks.
    Released(Buttons, u32),
}

impl Pattern {
    /// The fewest history entries that can match.
    pub fn shortest(&self) -> usize {
        self.stages.iter().filter(|stage| !stage.optional).count()
    }

    /// Ticks for which a hold or a release needs its button down.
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

    /// The buttons whose press or release sets it off.
    pub fn trigger(&self) -> Buttons {
        match self.stages.last().and_then(|stage| stage.any_of.first()) {
            Some(Test::Released(buttons, _)) => *buttons,
            _ => self.last_buttons(),
        }
    }

    /// One clean way to play it from empty hands: what to hold, and for how many ticks.
    pub fn performance(&self) -> Vec<(Buttons, u32)> {
        const TAP: u32 = 3;
        let required = self.stages.iter().filter(|stage| !stage.optional);
        let play = |stage: &Stage| match *stage.any_of.first()? {
            Test::Exact(held) | Test::Has(held) | Test::Pressed(held) => Some((held, TAP)),
            Test::Released(held, after) | Test::Held(held, after) => Some((held, after + 1)),
            Test::PartOf(_) => None,
        };
        required.filter_map(play).chain([(Buttons::NONE, 1)]).collect()
    }
}
