//! Keyframe curves, with glTF's three interpolation modes.

use glam::{Quat, Vec3, Vec4};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interpolation {
    Step,
    Linear,
    /// Each key holds an in-tangent, a value and an out-tangent.
    CubicSpline,
}

/// Each key has `width` components. The curve is constant before the first key and after the last.
#[derive(Debug)]
pub struct Curve {
    times: KeyTimes,
    values: Vec<f32>,
    width: usize,
    interpolation: Interpolation,
}

/// The times of the keys, in order. There is at least one.
#[derive(Debug)]
pub(super) struct KeyTimes {
    keys: Vec<f32>,
    keys_per_second: f32,
}

/// A position between two keys, which are `seconds` apart.
pub(super) struct KeySegment {
    pub from: usize,
    pub to: usize,
    pub fraction: f32,
    pub seconds: f32,
}

impl Curve {
    /// Returns `None` unless the times are sorted and there is the right number of values for them.
    pub fn new(
        times: Vec<f32>,
        values: Vec<f32>,
        width: usize,
        interpolation: Interpolation,
    ) -> Option<Self> {
        let per_key = if interpolation == Interpolation::CubicSpline { 3 * width } else { width };
        let fits = !times.is_empty() && values.len() == times.len() * per_key;
        (fits && width > 0 && times.is_sorted()).then(|| Self {
            times: KeyTimes::new(times),
            values,
            width,
            interpolation,
        })
    }

    pub fn bytes(&self) -> usize {
        size_of::<f32>() * (self.times.keys.len() + self.values.len())
    }

    pub fn start(&self) -> f32 {
        self.times.keys[0]
    }

    pub fn end(&self) -> f32 {
        self.times.keys[self.times.keys.len() - 1]
    }

    /// The time of each key, and the last instant before each discontinuity.
    pub fn breakpoints(&self) -> impl Iterator<Item = f32> {
        let (times, is_step) = (&self.times.keys, self.interpolation == Interpolation::Step);
        let jumps = times.windows(2).filter(move |pair| is_step || pair[0] == pair[1]);
        times.iter().copied().chain(jumps.map(|pair| pair[1].next_down()))
    }

    /// Whether every key is within `tolerance` of `value`.
    pub fn stays_at(&self, value: &[f32], tolerance: f32) -> bool {
        (0..self.times.keys.len())
            .all(|key| self.value(key).iter().zip(value).all(|(a, b)| (a - b).abs() <= tolerance))
    }

    pub fn vector(&self, time: f32) -> Vec3 {
        let mut vector = [0.0; 3];
        self.sample(time, &mut vector);
        vector.into()
    }

    pub fn rotation(&self, time: f32) -> Quat {
        // Quantised and carelessly exported keys are not quite unit length.
        let unit = |key: &[f32]| Quat::from_vec4(Vec4::from_slice(key).normalize_or(Vec4::W));
        if self.interpolation == Interpolation::Linear {
            let KeySegment { from, to, fraction, .. } = self.times.segment(time);
            return unit(self.value(from)).slerp(unit(self.value(to)), fraction).normalize();
        }
        let mut rotation = [0.0; 4];
        self.sample(time, &mut rotation);
        unit(&rotation)
    }

    /// Fills `out` with the leading components of the value at `time`.
    pub fn sample(&self, time: f32, out: &mut [f32]) {
        let KeySegment { from, to, fraction: t, seconds } = self.times.segment(time);
        let ends = self.value(from).iter().zip(self.value(to));
        for (index, (out, (a, b))) in out.iter_mut().zip(ends).enumerate() {
            *out = match self.interpolation {
                Interpolation::Step => *a,
                Interpolation::Linear => a + (b - a) * t,
                Interpolation::CubicSpline => {
                    let out_tangent = self.values[(3 * from + 2) * self.width + index] * seconds;
                    let in_tangent = self.values[3 * to * self.width + index] * seconds;
                    let ease = t * t * (3.0 - 2.0 * t);
                    a + (b - a) * ease + t * (1.0 - t) * (out_tangent * (1.0 - t) - in_tangent * t)
                }
            };
        }
    }

    fn value(&self, key: usize) -> &[f32] {
        let slot = if self.interpolation == Interpolation::CubicSpline { 3 * key + 1 } else { key };
        &self.values[slot * self.width..][..self.width]
    }
}

impl KeyTimes {
    pub fn new(keys: Vec<f32>) -> Self {
        let length = keys[keys.len() - 1] - keys[0];
        Self {
            keys_per_second: if length > 0.0 { (keys.len() - 1) as f32 / length } else { 0.0 },
            keys,
        }
    }

    #[inline]
    pub fn segment(&self, time: f32) -> KeySegment {
        let (times, last) = (&self.keys, self.keys.len() - 1);
        if !(times[0]..times[last]).contains(&time) {
            let key = if time >= times[last] { last } else { 0 };
            return KeySegment { from: key, to: key, fraction: 0.0, seconds: 0.0 };
        }
        // Exporters usually space keys evenly, in which case this guess avoids the binary search.
        let guess = (((time - times[0]) * self.keys_per_second) as u32 as usize).min(last - 1);
        let from = if (times[guess]..times[guess + 1]).contains(&time) {
            guess
        } else {
            times.partition_point(|&key| key <= time) - 1
        };
        let seconds = times[from + 1] - times[from];
        KeySegment { from, to: from + 1, fraction: (time - times[from]) / seconds, seconds }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value_at(curve: &Curve, time: f32) -> f32 {
        let mut out = [0.0];
        curve.sample(time, &mut out);
        out[0]
    }

    #[test]
    fn uneven_keys_are_found_and_times_outside_them_are_clamped() {
        let curve = |interpolation| {
            Curve::new(vec![1.0, 1.5, 9.0], vec![2.0, 4.0, 19.0], 1, interpolation).unwrap()
        };
        let times = [0.0, 1.0, 1.25, 1.5, 2.0, 9.0, 50.0];
        let (linear, step) = (curve(Interpolation::Linear), curve(Interpolation::Step));
        assert_eq!(
            times.map(|time| value_at(&linear, time)),
            [2.0, 2.0, 3.0, 4.0, 5.0, 19.0, 19.0]
        );
        assert_eq!(times.map(|time| value_at(&step, time)), [2.0, 2.0, 2.0, 4.0, 4.0, 19.0, 19.0]);
    }

    #[test]
    fn spline_tangents_are_per_second() {
        // y = t^2 from 0 to 2, which a cubic reproduces exactly.
        let values = vec![0.0, 0.0, 0.0, 4.0, 4.0, 4.0];
        let curve = Curve::new(vec![0.0, 2.0], values, 1, Interpolation::CubicSpline).unwrap();
        assert_eq!([0.5, 1.0, 1.5].map(|time| value_at(&curve, time)), [0.25, 1.0, 2.25]);
    }

    #[test]
    fn malformed_keys_are_refused() {
        assert!(Curve::new(vec![], vec![], 1, Interpolation::Linear).is_none());
        assert!(Curve::new(vec![1.0, 0.0], vec![0.0; 2], 1, Interpolation::Linear).is_none());
        assert!(Curve::new(vec![0.0, 1.0], vec![0.0; 2], 1, Interpolation::CubicSpline).is_none());
    }
}
