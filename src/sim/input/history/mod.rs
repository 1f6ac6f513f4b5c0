//! A fighter's recent buttons, and the one matcher that reads combos, dodges and presses in them.

mod miss;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub use miss::{Miss, MissReason};

use crate::content::input::{ButtonTest, Buttons, InputPattern, PatternStage};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct InputHistory {
    /// Oldest first.
    entries: Vec<HistoryEntry>,
    /// Each button that is down, and since when. A combo empties the entries, but not this.
    down: SmallVec<[(Buttons, u32); 4]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HistoryEntry {
    pub held: Buttons,
    pub since: u32,
    pressed: Buttons,
    /// Each button let go, and the ticks for which it had been down.
    released: SmallVec<[(Buttons, u32); 1]>,
}

impl InputHistory {
    pub fn held(&self) -> Buttons {
        self.down.iter().fold(Buttons::NONE, |all, (button, _)| all | *button)
    }

    pub fn entries(&self) -> &[HistoryEntry] {
        &self.entries
    }

    /// Adds an entry, and keeps the newest `max_entries`. It does nothing if `held` has not
    /// changed.
    pub fn record(&mut self, held: Buttons, now: u32, max_entries: usize) -> bool {
        let before = self.held();
        if held == before {
            return false;
        }
        let let_go = self.down.iter().filter(|(button, _)| !held.has(*button));
        let released = let_go.map(|&(button, since)| (button, now - since)).collect();
        self.down.retain(|(button, _)| held.has(*button));
        self.down.extend((held - before).each().map(|button| (button, now)));
        self.entries.push(HistoryEntry { held, since: now, pressed: held - before, released });
        self.entries.drain(..self.entries.len().saturating_sub(max_entries.max(1)));
        true
    }

    pub fn clear_entries(&mut self) {
        self.entries.clear();
    }

    /// `timeout` is the maximum number of ticks that a matched entry may last, except for the
    /// newest.
    pub fn matches(&self, pattern: &InputPattern, timeout: u32) -> bool {
        let mut forms = [&pattern.stages, &pattern.merged_stages].into_iter();
        forms.any(|stages| {
            !stages.is_empty() && fits(stages, &self.entries, None, timeout, &mut |_, _| {})
        })
    }

    /// Whether the buttons that are down keep a `hold` input going, once it has started.
    pub fn sustains(&self, pattern: &InputPattern) -> bool {
        self.holds(pattern, u32::MAX)
    }

    /// Whether a `hold` input's buttons are down, and will have been for long enough by `when`.
    pub fn holds(&self, pattern: &InputPattern, when: u32) -> bool {
        let is_down = |button, ticks| {
            self.down.iter().any(|&(other, since)| other == button && when - since >= ticks)
        };
        let is_held = |test: &ButtonTest| matches!(*test, ButtonTest::Held(all, ticks) if all.each().all(|button| is_down(button, ticks)));
        pattern.stages.iter().flat_map(|stage| &stage.any_of).any(is_held)
    }
}

/// Matches backwards from the last entry, which lasted until `until`. Each mismatch goes to
/// `on_miss`.
fn fits(
    stages: &[PatternStage],
    entries: &[HistoryEntry],
    until: Option<u32>,
    timeout: u32,
    on_miss: &mut impl FnMut(&PatternStage, MissReason),
) -> bool {
    let Some((stage, earlier_stages)) = stages.split_last() else { return true };
    match entries.split_last() {
        None => on_miss(stage, MissReason::Missing),
        Some((entry, _)) if !stage.any_of.iter().any(|test| entry.passes(*test)) => {
            on_miss(stage, entry.miss_reason(stage));
        }
        Some((entry, earlier)) => {
            let lasted =
                until.filter(|_| !stage.ignores_timeout).map_or(0, |until| until - entry.since);
            if lasted > timeout {
                on_miss(stage, MissReason::Overlong(lasted - timeout));
            } else if fits(earlier_stages, earlier, Some(entry.since), timeout, on_miss) {
                return true;
            }
        }
    }
    stage.optional && fits(earlier_stages, entries, until, timeout, on_miss)
}

impl HistoryEntry {
    fn passes(&self, test: ButtonTest) -> bool {
        match test {
            ButtonTest::Exact(buttons) => self.held == buttons,
            ButtonTest::Has(buttons) | ButtonTest::Held(buttons, _) => self.held.has(buttons),
            ButtonTest::PartOf(chord) => {
                chord.has(self.held) && chord != self.held && !self.held.is_empty()
            }
            ButtonTest::Pressed(buttons) => {
                // Steering while an attack button stays down is not another attack.
                let actions = buttons - Buttons::DIRECTIONS - Buttons::CROUCH;
                let triggers = if actions.is_empty() { buttons } else { actions };
                self.held.without_opposites().has(buttons) && !(self.pressed & triggers).is_empty()
            }
            ButtonTest::Released(button, after) => {
                self.released.iter().any(|&(other, ticks)| other == button && ticks >= after)
            }
        }
    }
}
