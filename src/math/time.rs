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

/// Rounds `seconds` up to whole ticks, with a tolerance for the rounding error in a decimal number.
pub fn ticks(seconds: f32) -> u32 {
    (f64::from(seconds) * f64::from(TICKS_PER_SECOND) - 0.001).ceil().at_least(0.0) as u32
}

/// A clock that runs slower or faster than the fight. Its scale is a whole number of thousandths, so
/// it never drifts.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ScaledTime {
    rate: u16,
    /// How far the whole ticks that it has counted are ahead of its exact time.
    lead: u16,
    ticks: u16,
}

impl Default for ScaledTime {
    fn default() -> Self {
        Self { rate: Self::UNIT, lead: 0, ticks: 1 }
    }
}

impl ScaledTime {
    pub const MAX_SCALE: f32 = 4.0;
    const UNIT: u16 = 1000;

    /// Passes one tick of the fight.
    #[inline]
    pub fn advance(&mut self, scale: f32) {
        if scale == 1.0 {
            *self = Self::default();
            return;
        }
        self.rate = (scale.clamp(0.0, Self::MAX_SCALE) * f32::from(Self::UNIT)).round() as u16;
        self.ticks = self.rate.saturating_sub(self.lead).div_ceil(Self::UNIT);
        self.lead = self.lead + self.ticks * Self::UNIT - self.rate;
    }

    #[inline]
    pub fn scale(self) -> f32 {
        f32::from(self.rate) / f32::from(Self::UNIT)
    }

    /// How many of its own ticks have begun in the latest tick of the fight.
    #[inline]
    pub fn ticks(self) -> u32 {
        self.ticks.into()
    }

    /// The fraction of its latest tick that has yet to pass.
    pub fn lead(self) -> f32 {
        f32::from(self.lead) / f32::from(Self::UNIT)
    }

    /// What a fraction that applies once a tick, such as a decay, comes to in the latest one.
    #[inline]
    pub fn compound(self, fraction: f32) -> f32 {
        if self.rate == Self::UNIT { fraction } else { super::powf(fraction, self.scale()) }
    }
}

/// One advance of a clock: every time later than `after`, up to and including `upto`.
///
/// Consecutive intervals neither overlap nor leave gaps, so each timed event fires exactly once.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Interval {
    pub after: Flicks,
    pub upto: Flicks,
}

impl Interval {
    /// The interval that starts a clock. It contains only time zero.
    pub const FIRST: Self = Self { after: -1, upto: 0 };

    #[cfg(test)]
    fn next(self, length: Flicks) -> Self {
        Self { after: self.upto, upto: self.upto + length }
    }

    pub fn contains(self, time: Flicks) -> bool {
        self.after < time && time <= self.upto
    }

    /// Whether the window `from..to` is open during this interval. A window that opens and closes
    /// within one interval counts as open for that interval.
    pub fn is_window_open(self, from: Flicks, to: Flicks) -> bool {
        (from..to).contains(&self.upto) || self.contains(from)
    }

    /// How far through the interval `time` lies, from 0 to 1.
    pub fn fraction_at(self, time: Flicks) -> f32 {
        ((time - self.after) as f32 / (self.upto - self.after).max(1) as f32).clamp(0.0, 1.0)
    }

    /// The index of each mark that the interval contains, in order, on a clock that repeats every
    /// `period`. `marks` must be sorted and lie in `0..=period`.
    pub fn looping_marks(self, marks: &[Flicks], period: Flicks) -> impl Iterator<Item = usize> {
        let cycles = self.after.max(0) / period..=self.upto / period;
        cycles.flat_map(move |cycle| {
            (0..marks.len()).filter(move |&mark| self.contains(cycle * period + marks[mark]))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn looping_marks_keep_their_count_and_order_for_any_interval_lengths() {
        let period = SECOND;
        let marks = [0, period / 2, period];
        let end = 100 * period;
        let mut expected = [0, 1, 2].repeat(100);
        expected.push(0);
        for seed in 0..50 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut interval = Interval::FIRST;
            let mut fired: Vec<usize> = interval.looping_marks(&marks, period).collect();
            while interval.upto < end {
                let to_boundary = period - interval.upto % period;
                let lengths = [0, 1, to_boundary, period * 5 / 2, random.i64(0..period)];
                interval = interval.next(lengths[random.usize(..5)].min(end - interval.upto));
                fired.extend(interval.looping_marks(&marks, period));
            }
            assert_eq!(fired, expected, "seed {seed}");
        }
    }

    fn open_ticks(from: Flicks, to: Flicks) -> Vec<usize> {
        let intervals =
            std::iter::successors(Some(Interval::FIRST), |interval| Some(interval.next(TICK)));
        intervals
            .take(60)
            .enumerate()
            .filter(|(_, interval)| interval.is_window_open(from, to))
            .map(|(tick, _)| tick)
            .collect()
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
    fn a_scaled_clock_counts_exactly_its_share_of_ticks() {
        for (scale, expected) in
            [(0.0, 0), (0.001, 3), (0.3, 900), (1.0, 3000), (2.5, 7500), (9.0, 12_000)]
        {
            let mut time = ScaledTime::default();
            let ticks = (0..3000).map(|_| {
                time.advance(scale);
                time.ticks()
            });
            assert_eq!(ticks.sum::<u32>(), expected, "{scale}");
        }
    }

    #[test]
    fn seconds_round_up_to_ticks() {
        assert_eq!([0.0, 0.1, 0.25, 0.3, 0.101, -1.0].map(ticks), [0, 6, 15, 18, 7, 0]);
    }
}
