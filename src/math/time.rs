//! Integer time, and the one interval rule that events, windows and root motion share.

use super::FloatOps;

/// 1/705,600,000 s. A tick, and a frame at every common rate, is a whole number of these, so an
/// event that lies exactly on a tick never slips to the next through rounding.
pub type Flicks = i64;

pub const SECOND: Flicks = 705_600_000;
pub const TICKS_PER_SECOND: u32 = 60;
pub const TICK: Flicks = SECOND / TICKS_PER_SECOND as Flicks;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

pub fn seconds(time: Flicks) -> f32 {
    (time as f64 / SECOND as f64) as f32
}

/// Whole ticks that cover `seconds`, forgiving the rounding in a written number.
pub fn ticks(seconds: f32) -> u32 {
    (f64::from(seconds) * f64::from(TICKS_PER_SECOND) - 0.001).ceil().at_least(0.0) as u32
}

/// One advance of a clock: every moment later than `after`, up to and including `upto`.
///
/// Consecutive steps share no moment and skip none, so whatever is tied to a moment happens once.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Interval {
    pub after: Flicks,
    pub upto: Flicks,
}

impl Interval {
    /// The step that starts a clock: it holds moment zero and nothing else.
    pub const FIRST: Self = Self { after: -1, upto: 0 };

    #[cfg(test)]
    fn next(self, length: Flicks) -> Self {
        Self { after: self.upto, upto: self.upto + length }
    }

    pub fn reaches(self, moment: Flicks) -> bool {
        self.after < moment && moment <= self.upto
    }

    /// Whether the window `from..to` is open on this step. One too short to last until the end of
    /// any step is open on the step that reaches it.
    pub fn is_inside(self, from: Flicks, to: Flicks) -> bool {
        (from..to).contains(&self.upto) || self.reaches(from)
    }

    /// How far through the step `moment` lies, from 0 to 1.
    pub fn fraction_at(self, moment: Flicks) -> f32 {
        ((moment - self.after) as f32 / (self.upto - self.after).max(1) as f32).clamp(0.0, 1.0)
    }

    /// The index of each mark reached, in order, on a clock that repeats every `period`.
    /// `marks` are sorted and lie in `0..=period`.
    pub fn looping(self, marks: &[Flicks], period: Flicks) -> impl Iterator<Item = usize> {
        let laps = self.after.max(0) / period..=self.upto / period;
        laps.flat_map(move |lap| {
            (0..marks.len()).filter(move |&mark| self.reaches(lap * period + marks[mark]))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loop_events_keep_their_count_and_order_however_time_is_cut() {
        let period = SECOND;
        let marks = [0, period / 2, period];
        let end = 100 * period;
        let mut expected = [0, 1, 2].repeat(100);
        expected.push(0);
        for seed in 0..50 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut step = Interval::FIRST;
            let mut fired: Vec<usize> = step.looping(&marks, period).collect();
            while step.upto < end {
                let to_boundary = period - step.upto % period;
                let lengths = [0, 1, to_boundary, period * 5 / 2, random.i64(0..period)];
                step = step.next(lengths[random.usize(..5)].min(end - step.upto));
                fired.extend(step.looping(&marks, period));
            }
            assert_eq!(fired, expected, "seed {seed}");
        }
    }

    fn open_ticks(from: Flicks, to: Flicks) -> Vec<usize> {
        let steps = std::iter::successors(Some(Interval::FIRST), |step| Some(step.next(TICK)));
        steps.take(60).enumerate().filter(|(_, s)| s.is_inside(from, to)).map(|(t, _)| t).collect()
    }

    #[test]
    fn a_window_closes_on_the_tick_that_reaches_its_end() {
        assert_eq!(open_ticks(0, 8 * SECOND / 24), (0..20).collect::<Vec<_>>());
    }

    #[test]
    fn a_window_shorter_than_a_tick_is_not_skipped() {
        assert_eq!(open_ticks(TICK * 3 + 10, TICK * 3 + 20), [4]);
    }

    #[test]
    fn written_seconds_round_up_to_ticks() {
        assert_eq!([0.0, 0.1, 0.25, 0.3, 0.101, -1.0].map(ticks), [0, 6, 15, 18, 7, 0]);
    }
}
