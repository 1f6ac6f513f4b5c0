//! Finds which part strikes in a clip, and when, from the speed of its tip.

use glam::Vec3;

use super::clips::ImportedClip;
use super::strikers::Striker;
use super::{MeasuredBody, distance_to_segment};
use crate::math::FloatOps;

/// A strike's window is open while the tip has at least this fraction of its peak speed.
const ACTIVE_SPEED_FRACTION: f32 = 0.35;
/// The longest that the window is open before and after the peak, in seconds.
const MAX_LEAD_SECONDS: f32 = 0.05;
const MAX_FOLLOW_THROUGH_SECONDS: f32 = 0.1;
/// The strike is the first peak that has at least this fraction of the greatest force.
const PEAK_FRACTION: f32 = 0.85;
/// In a combo, each blow has at least this fraction of the greatest force, and the tip draws back
/// to this fraction of its reach before the next.
const COMBO_FRACTION: f32 = 0.6;
/// A clip of fewer seconds is one blow.
const MIN_COMBO_SECONDS: f32 = 1.5;
const MAX_BLOWS: usize = 5;
/// A leaping attack strikes within this many metres of the end of its root motion.
const LANDING_DISTANCE: f32 = 1.0;
/// In metres per second. Anything slower is not a strike.
const MIN_FORCE: f32 = 0.8;

pub struct DetectedStrike {
    pub striker: Striker,
    /// In seconds.
    pub window: [f32; 2],
    /// The windows of a combo's further blows.
    pub later_windows: Vec<[f32; 2]>,
    /// How far ahead of the fighter the tip gets.
    pub reach: f32,
    /// The striker's two ends, on each frame of the window.
    sweep: Vec<[Vec3; 2]>,
    pub force: f32,
}

impl DetectedStrike {
    /// Finds the strike of each striker that makes one. `root` is the joint whose root motion moves
    /// the fighter.
    pub fn find_all(
        body: &MeasuredBody,
        imported: &ImportedClip,
        strikers: &[Striker],
        root: Option<usize>,
    ) -> Vec<Self> {
        let sampled = imported.sample(body);
        let root_motion = match root.map(|root| sampled.path(body, root, body.position(root))) {
            Some(path) => path.iter().map(|position| (position - path[0]).with_y(0.0)).collect(),
            None => vec![Vec3::ZERO; sampled.frames.len()],
        };
        let in_place = |joint, point| -> Vec<Vec3> {
            sampled
                .path(body, joint, point)
                .iter()
                .zip(&root_motion)
                .map(|(position, offset)| position - offset)
                .collect()
        };
        let strikes = strikers.iter().filter_map(|striker| {
            let [hilt, tip] =
                [striker.from, striker.to].map(|position| Some(in_place(striker.joint?, position)));
            Self::from_paths(striker, &hilt?, &tip?, &root_motion, sampled.step)
        });
        strikes.collect()
    }

    /// A strike whose striker stays in one place for the whole window.
    pub fn fixed(striker: Striker, window: [f32; 2]) -> Self {
        let Striker { from, to, .. } = striker;
        let (later_windows, sweep) = (Vec::new(), vec![[from, to]]);
        Self { striker, window, later_windows, reach: to.z, sweep, force: 0.0 }
    }

    /// The tip's height in the middle of the window.
    pub fn height(&self) -> f32 {
        self.sweep[self.sweep.len() / 2][1].y
    }

    /// The distance by which it misses a vertical post that stands this far ahead.
    pub fn miss_distance(&self, ahead: f32) -> f32 {
        // Interpolate, because a fast blade can skip past the post between two frames.
        let interpolated = |substep: usize| {
            let (from, to) = (self.sweep[substep / 8], self.sweep[substep.div_ceil(8)]);
            [0, 1].map(|end| from[end].lerp(to[end], (substep % 8) as f32 / 8.0).with_y(0.0))
        };
        let lines = (0..=8 * (self.sweep.len() - 1)).map(interpolated);
        lines.map(|line| distance_to_segment(Vec3::Z * ahead, line)).fold(f32::MAX, f32::at_most)
    }

    /// `hilt` and `tip` are paths without the fighter's `root_motion`, which adds to the speed of a
    /// lunge.
    fn from_paths(
        striker: &Striker,
        hilt: &[Vec3],
        tip: &[Vec3],
        root_motion: &[Vec3],
        step: f32,
    ) -> Option<Self> {
        let farthest = tip.iter().map(|position| position.z).fold(0.0, f32::at_least);
        let landing = root_motion.iter().map(|position| position.z).fold(0.0, f32::at_least)
            - LANDING_DISTANCE;
        let displacement = |frame: usize| {
            tip[frame + 1] - tip[frame] + root_motion[frame + 1] - root_motion[frame]
        };
        let speed = |frame: usize| displacement(frame).length() / step;
        // Discount the wind-up, which is behind or overhead, and the recovery, which moves
        // backwards or up.
        let force = |frame: usize| {
            let direction = displacement(frame).normalize_or_zero();
            let remaining = (landing - root_motion[frame + 1].z).at_least(0.0);
            let ahead = ((tip[frame + 1].z - remaining) / farthest).at_least(0.0);
            speed(frame)
                * ahead
                * (1.0 + direction.z.at_most(0.0))
                * (1.0 - 0.4 * direction.y.at_least(0.0))
        };
        let end = tip.len() - 1;
        let greatest = (0..end).map(force).fold(0.0, f32::at_least);
        let is_peak = |frame: usize| frame + 1 == end || force(frame) >= force(frame + 1);
        let peak_after = |start: usize, fraction: f32| {
            (start..end).find(|&frame| force(frame) >= fraction * greatest && is_peak(frame))
        };
        let window_at = |peak: usize| {
            let is_active = |&frame: &usize| {
                let is_withdrawing = -displacement(frame).z > 0.75 * speed(frame) * step;
                speed(frame) > ACTIVE_SPEED_FRACTION * speed(peak)
                    && tip[frame + 1].z > 0.2 * farthest
                    && !is_withdrawing
            };
            let lead = (MAX_LEAD_SECONDS / step).round().at_least(1.0) as usize;
            let first = (0..peak).rev().take(lead).take_while(is_active).last().unwrap_or(peak);
            let after = (peak..end).take(1 + (MAX_FOLLOW_THROUGH_SECONDS / step) as usize);
            [first, after.take_while(is_active).last().unwrap_or(peak) + 1]
        };
        let next_blow = |&peak: &usize| {
            let earliest = window_at(peak)[1] + (0.2 / step) as usize;
            let drawn_back = (peak..end).find(|&it| tip[it].z < COMBO_FRACTION * farthest)?;
            peak_after(drawn_back.max(earliest), COMBO_FRACTION)
        };
        let blows = std::iter::successors(peak_after(0, COMBO_FRACTION), next_blow);
        let mut blows: Vec<usize> = blows.take(MAX_BLOWS).collect();
        if blows.len() < 2 || end as f32 * step < MIN_COMBO_SECONDS {
            blows = vec![peak_after(0, PEAK_FRACTION)?];
        }
        let (peak, [first, last]) = (blows[0], window_at(blows[0]));
        let seconds = |window: [usize; 2]| window.map(|frame| frame as f32 * step);
        let reach = tip[first..=last].iter().map(|position| position.z).fold(0.0, f32::at_least);
        (force(peak) > MIN_FORCE).then(|| Self {
            striker: striker.clone(),
            window: seconds([first, last]),
            later_windows: blows[1..].iter().map(|&peak| seconds(window_at(peak))).collect(),
            reach,
            sweep: (first..=last).map(|frame| [hilt[frame], tip[frame]]).collect(),
            force: force(peak) * reach,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_blow_of_a_combo_gets_a_window() {
        let striker =
            Striker { name: String::new(), joint: None, from: Vec3::ZERO, to: Vec3::ZERO };
        let thrust = [0.0, 0.0, 0.3, 0.9, 0.9, 0.6, 0.3, 0.0].map(|z| Vec3::Z * z);
        let (still, path) = (&[Vec3::ZERO; 24], &thrust.repeat(3));
        let strike = DetectedStrike::from_paths(&striker, still, path, still, 0.125).unwrap();
        assert_eq!(strike.window, [0.125, 0.375]);
        assert_eq!(strike.later_windows, [[1.125, 1.375], [2.125, 2.375]]);
    }

    #[test]
    fn the_window_covers_the_thrust_even_if_the_recovery_is_faster() {
        let striker =
            Striker { name: String::new(), joint: None, from: Vec3::ZERO, to: Vec3::ZERO };
        let ahead = [0.2, -0.3, -0.3, 0.3, 0.6, 0.9, 0.9, 0.9, 0.4, 0.2];
        let (still, path) = (&[Vec3::ZERO; 10], &ahead.map(|z| Vec3::Z * z));
        let strike = DetectedStrike::from_paths(&striker, still, path, still, 0.125).unwrap();
        assert_eq!((strike.window, strike.reach), ([0.375, 0.625], 0.9));
        assert!(strike.miss_distance(0.5) < 1e-6 && (strike.miss_distance(1.0) - 0.1).abs() < 1e-6);
        assert!(
            DetectedStrike::from_paths(&striker, still, &[Vec3::Z; 10], still, 0.125).is_none()
        );
    }
}
