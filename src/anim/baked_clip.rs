//! A clip baked for fast playback. It stores a whole pose (a row) at each key, so sampling is one
//! SIMD pass over two rows.

use wide::f32x4;

use super::curve::{KeySegment, KeyTimes};
use super::soa_transform::SoaTransform;
use super::{Clip, Pose, Skeleton};
use crate::math::{FloatOps, Transform};

/// The largest error allowed between the interpolated rows and the clip's curves. It applies to
/// quaternions, scales and morph weights, and to translations as a fraction of the longest bone.
const TOLERANCE: f32 = 1.5e-4;
/// How many times the span between two keys may be halved to meet the tolerance.
const MAX_SUBDIVISIONS: u32 = 5;
/// A clip whose rows would need more memory than this keeps only some of its keys.
const MAX_BYTES: usize = 64 << 20;

#[derive(Debug)]
pub struct BakedClip {
    start: f32,
    times: KeyTimes,
    /// These two hold all the rows, one after another.
    transforms: Vec<SoaTransform>,
    morph_weights: Vec<f32>,
    transforms_per_row: usize,
    morphs_per_row: usize,
}

/// A baked clip at one time: the two rows around it, and the fraction between them.
pub struct ClipSample<'a> {
    transforms: [&'a [SoaTransform]; 2],
    morph_weights: [&'a [f32]; 2],
    fraction: f32,
}

/// The exact pose at one file time.
struct Row {
    time: f32,
    pose: Pose,
}

struct ClipBaker<'a> {
    pose_at: &'a dyn Fn(f32) -> Pose,
    skeleton: &'a Skeleton,
    longest_bone: f32,
    spare_rows: usize,
    times: Vec<f32>,
    transforms: Vec<SoaTransform>,
    morph_weights: Vec<f32>,
}

impl BakedClip {
    /// `adjust` may change each pose. It is given the time in seconds from the clip's first key.
    pub fn new(clip: &Clip, skeleton: &Skeleton, adjust: impl Fn(f32, &mut Pose)) -> Self {
        let pose_at = |time: f32| {
            let mut pose = skeleton.rest().clone();
            clip.sample_at_file_time(skeleton, time, &mut pose);
            adjust(time - clip.start, &mut pose);
            pose
        };
        let transforms_per_row = skeleton.rest().transforms.len();
        let morphs_per_row = skeleton.rest().morph_weights.len();
        let row_bytes = transforms_per_row * size_of::<SoaTransform>()
            + (morphs_per_row + 1) * size_of::<f32>();
        let max_rows = (MAX_BYTES / row_bytes).max(2);
        let mut keys = clip.key_times();
        if keys.len() > max_rows {
            let kept = (0..max_rows).map(|row| keys[row * (keys.len() - 1) / (max_rows - 1)]);
            keys = kept.collect();
        }
        let bones = (0..skeleton.len()).map(|joint| skeleton.rest().local(joint).translation);
        let mut baker = ClipBaker {
            pose_at: &pose_at,
            skeleton,
            longest_bone: bones.map(|bone| bone.length()).fold(0.0, f32::at_least),
            spare_rows: max_rows - keys.len(),
            times: Vec::new(),
            transforms: Vec::new(),
            morph_weights: Vec::new(),
        };
        let mut last = Row { time: keys[0], pose: pose_at(keys[0]) };
        baker.add_row(&last);
        for &time in &keys[1..] {
            let next = Row { time, pose: pose_at(time) };
            baker.add_span(&last, &next, MAX_SUBDIVISIONS);
            last = next;
        }
        let ClipBaker { times, mut transforms, morph_weights, .. } = baker;
        transforms.shrink_to_fit();
        Self {
            start: clip.start,
            times: KeyTimes::new(times),
            transforms,
            morph_weights,
            transforms_per_row,
            morphs_per_row,
        }
    }

    /// `time` is seconds from the clip's first key.
    #[inline]
    pub fn sample(&self, time: f32) -> ClipSample<'_> {
        let KeySegment { from, to, fraction, .. } = self.times.segment(self.start + time);
        let (width, morphs) = (self.transforms_per_row, self.morphs_per_row);
        ClipSample {
            transforms: [
                &self.transforms[from * width..][..width],
                &self.transforms[to * width..][..width],
            ],
            morph_weights: [
                &self.morph_weights[from * morphs..][..morphs],
                &self.morph_weights[to * morphs..][..morphs],
            ],
            fraction,
        }
    }
}

impl ClipSample<'_> {
    #[inline(always)]
    pub(super) fn transforms(&self) -> impl Iterator<Item = SoaTransform> {
        let ([from, to], fraction) = (self.transforms, f32x4::splat(self.fraction));
        from.iter().zip(to).map(move |(from, to)| from.lerp(to, fraction))
    }

    #[inline(always)]
    pub(super) fn morph_weights(&self) -> impl Iterator<Item = f32> {
        let ([from, to], fraction) = (self.morph_weights, self.fraction);
        from.iter().zip(to).map(move |(from, to)| from + (to - from) * fraction)
    }

    pub(super) fn local(&self, joint: usize) -> Transform {
        let [from, to] = self.transforms.map(|row| &row[joint / SoaTransform::JOINTS]);
        from.lerp(to, f32x4::splat(self.fraction)).get(joint % SoaTransform::JOINTS)
    }
}

impl ClipBaker<'_> {
    fn add_row(&mut self, Row { time, pose }: &Row) {
        for transform in &pose.transforms {
            let before = self.transforms.len().checked_sub(pose.transforms.len());
            let aligned = before.map(|before| transform.aligned_with(&self.transforms[before]));
            self.transforms.push(aligned.unwrap_or(*transform));
        }
        self.morph_weights.extend(&pose.morph_weights);
        self.times.push(*time);
    }

    /// Adds `to`, preceded by any extra rows that a fast rotation or a spline needs.
    fn add_span(&mut self, from: &Row, to: &Row, subdivisions: u32) {
        let middle = from.time.midpoint(to.time);
        let can_subdivide =
            subdivisions > 0 && self.spare_rows > 0 && from.time < middle && middle < to.time;
        // The midpoint is no use as a test, because a uniform rotation and an eased one both match
        // linear interpolation there.
        if can_subdivide
            && [0.25, 0.625].iter().any(|&fraction| self.exceeds_tolerance(from, to, fraction))
        {
            self.spare_rows -= 1;
            let middle = Row { time: middle, pose: (self.pose_at)(middle) };
            self.add_span(from, &middle, subdivisions - 1);
            self.add_span(&middle, to, subdivisions - 1);
        } else {
            self.add_row(to);
        }
    }

    fn exceeds_tolerance(&self, from: &Row, to: &Row, fraction: f32) -> bool {
        let exact = (self.pose_at)(from.time + (to.time - from.time) * fraction);
        let (mut interpolated, to) = (from.pose.clone(), &to.pose);
        let (transforms, morph_weights) = ([&*to.transforms; 2], [&*to.morph_weights; 2]);
        interpolated.blend(&ClipSample { transforms, morph_weights, fraction: 0.0 }, fraction);
        let joint_exceeds = |joint| {
            let (actual, exact) = (interpolated.local(joint), exact.local(joint));
            let rotation_error =
                actual.rotation * actual.rotation.dot(exact.rotation).signum() - exact.rotation;
            let size = self.longest_bone.at_least(exact.translation.length());
            rotation_error.length() > TOLERANCE
                || actual.translation.distance(exact.translation) > TOLERANCE * size
                || actual.scale.distance(exact.scale) > TOLERANCE * exact.scale.length()
        };
        let mut morphs = interpolated.morph_weights.iter().zip(&exact.morph_weights);
        (0..self.skeleton.len()).any(joint_exceeds)
            || morphs.any(|(actual, exact)| (actual - exact).abs() > TOLERANCE)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use glam::{Quat, Vec3};

    use super::*;
    use crate::anim::{Channel, Curve, Interpolation, Track};

    #[test]
    fn it_matches_the_curves_for_uneven_keys_steps_splines_and_large_rotations() {
        let joints = [("a", None), ("b", Some(0)), ("c", Some(1)), ("d", Some(2)), ("e", Some(0))];
        let skeleton = Skeleton::of(&joints);
        let track = |joint, channel, times: &[f32], values: Vec<f32>, interpolation| {
            let width = if channel == Channel::Rotation { 4 } else { 3 };
            let curve = Arc::new(Curve::new(times.to_vec(), values, width, interpolation).unwrap());
            Track { joint, channel, curve }
        };
        let rotations = |angles: [f32; 3]| {
            angles.into_iter().flat_map(|angle| Quat::from_rotation_x(angle).to_array()).collect()
        };
        let spline =
            [0.0, 1.0, 3.0, -2.0, 2.0, 0.0].into_iter().flat_map(|value| [value; 3]).collect();
        let jump = [1.0, 2.0, 5.0, 6.0].into_iter().flat_map(|value| [value; 3]).collect();
        let tracks = vec![
            track(
                0,
                Channel::Rotation,
                &[0.5, 1.0, 2.5],
                rotations([0.0, 2.9, -2.9]),
                Interpolation::Linear,
            ),
            track(
                4,
                Channel::Rotation,
                &[0.5, 1.25, 2.0],
                rotations([0.0, 1.0, 2.0]),
                Interpolation::Step,
            ),
            track(2, Channel::Translation, &[0.6, 2.1], spline, Interpolation::CubicSpline),
            track(3, Channel::Scale, &[0.5, 1.5, 1.5, 2.0], jump, Interpolation::Linear),
        ];
        let clip = Clip::new(String::new(), tracks);
        let baked = BakedClip::new(&clip, &skeleton, |_, _| {});
        let (mut played, mut exact) = (Pose::default(), skeleton.rest().clone());
        for time in (-8..300).map(|step| step as f32 / 128.0) {
            played.set_from_sample(&baked.sample(time));
            clip.sample(&skeleton, time, &mut exact);
            for joint in 0..skeleton.len() {
                let [actual, expected] = [&played, &exact].map(|pose| pose.local(joint).matrix());
                assert!(actual.abs_diff_eq(expected, 1e-3), "joint {joint} at {time}");
            }
        }
        let mut matrices = Vec::new();
        skeleton.append_matrices(&played, &glam::Affine3A::IDENTITY, &mut matrices);
        let reached = Quat::from_rotation_x(-2.9) * Vec3::splat(2.0 + 6.0);
        assert!(matrices[3].transform_point3(Vec3::ONE).abs_diff_eq(reached, 1e-4));
    }
}
