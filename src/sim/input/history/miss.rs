//! Why an input pattern did not match, as reported by the matcher itself.

use super::{HistoryEntry, InputHistory, fits};
use crate::content::input::{ButtonTest, Buttons, InputPattern, PatternStage};

/// Why one stage of a pattern rejected one entry of the history.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MissReason {
    /// The history ran out.
    Missing,
    /// These were held instead.
    Wrong(Buttons),
    /// Ticks too soon for a timed release.
    Early(u32),
    /// Ticks past the step timeout.
    Overlong(u32),
}

/// An attempt whose last button was right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Miss {
    pub reason: MissReason,
    /// Counted from 1, as it was written.
    pub step: usize,
    /// The mismatch lies between that step and the one before.
    pub is_leniency: bool,
    /// How many of the last steps were right.
    pub steps_right: usize,
    /// When the attempt ended, on the fighter's clock.
    pub at: u32,
}

impl InputHistory {
    /// Every attempt at `pattern` that the history still holds and that failed, oldest first.
    pub fn misses(&self, pattern: &InputPattern, timeout: u32) -> impl Iterator<Item = Miss> {
        (1..=self.entries.len()).filter_map(move |end| miss(pattern, &self.entries[..end], timeout))
    }
}

fn miss(pattern: &InputPattern, entries: &[HistoryEntry], timeout: u32) -> Option<Miss> {
    let (at, steps) = (entries.last()?.since, pattern.stages.last()?.step);
    let fits_within = |stages: &&Vec<PatternStage>, timeout| {
        !stages.is_empty() && fits(stages, entries, None, timeout, &mut |_, _| {})
    };
    let forms = [&pattern.stages, &pattern.merged_stages];
    if forms.iter().any(|stages| fits_within(stages, timeout)) {
        return None;
    }
    // Timing is blamed only if the buttons were right: otherwise any old press would be "too long".
    let slow_form = forms.into_iter().find(|stages| fits_within(stages, u32::MAX));
    let (stages, timeout) = slow_form.map_or((&pattern.stages, u32::MAX), |form| (form, timeout));
    let mut furthest: Option<Miss> = None;
    fits(stages, entries, None, timeout, &mut |stage, reason| {
        let PatternStage { step, is_leniency, .. } = *stage;
        let is_timing = matches!(reason, MissReason::Overlong(_));
        let counts = if slow_form.is_some() { is_timing } else { !stage.optional };
        if counts
            && furthest.is_none_or(|other| (step, !is_leniency) < (other.step, !other.is_leniency))
        {
            let steps_right =
                if is_timing { steps } else { steps - step + usize::from(is_leniency) };
            furthest = Some(Miss { reason, step, is_leniency, steps_right, at });
        }
    });
    furthest.filter(|other| other.steps_right > 0 || matches!(other.reason, MissReason::Early(_)))
}

impl HistoryEntry {
    /// Why it passes none of a stage's tests.
    pub(super) fn miss_reason(&self, stage: &PatternStage) -> MissReason {
        let early = |test: &ButtonTest| {
            let ButtonTest::Released(button, after) = *test else { return None };
            let (_, ticks) = self.released.iter().find(|(other, _)| *other == button)?;
            Some(MissReason::Early(after.saturating_sub(*ticks)))
        };
        stage.any_of.iter().find_map(early).unwrap_or(MissReason::Wrong(self.held))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::input::ButtonNames;

    /// Each of `held` lasts its ticks. The step timeout is 15.
    fn reason(input: &str, held: &[(&str, u32)]) -> Option<String> {
        let (names, mut history, mut now) = (ButtonNames::default(), InputHistory::default(), 0);
        let pattern = InputPattern::parse(input, &names).unwrap();
        for (button, ticks) in held {
            history.record(names.get(button).unwrap_or_default(), now, 7);
            now += ticks;
        }
        let miss = history.misses(&pattern, 15).last();
        assert!(miss.is_none() || !history.matches(&pattern, 15));
        miss.map(|miss| miss.explain(&pattern, &names))
    }

    #[test]
    fn a_miss_names_the_step_as_it_was_written() {
        let taps = |gap, third| {
            let held =
                [("crouch", 3), ("", gap), ("crouch", 3), ("", 2), ("jump", third), ("primary", 1)];
            reason("crouch, crouch, jump, primary", &held)
        };
        assert_eq!(taps(15, 15), None);
        assert_eq!(taps(15, 19).unwrap(), "step 3 was held 4 ticks too long");
        assert_eq!(taps(16, 15).unwrap(), "step 2 came 1 tick too late");
    }

    #[test]
    fn wrong_buttons_are_blamed_before_timing() {
        let input = "crouch, jump, primary";
        let wrong = reason(input, &[("guard", 3), ("jump", 90), ("primary", 1)]);
        assert_eq!(wrong.unwrap(), "step 1 wants `crouch`, and was `guard`");
        let short = reason(input, &[("jump", 3), ("primary", 1)]);
        assert_eq!(short.unwrap(), "step 1 is not in the history");
        assert_eq!(reason(input, &[("crouch", 3), ("jump", 3)]), None);
    }

    #[test]
    fn a_charge_says_how_much_longer_it_needed() {
        let early = reason("release primary after 1s", &[("primary", 48), ("", 1)]);
        assert_eq!(early.unwrap(), "step 1 was let go 12 ticks too soon");
    }
}
