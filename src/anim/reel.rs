//! A clip laid out for playing: whole poses at its keys, so that a sample is one pass over two rows.

use wide::f32x4;

use super::curve::{Segment, Times};
use super::quartet::Quartet;
use super::{Clip, Pose, Skeleton};
use crate::math::{FloatOps, Transform};

/// How far a straight line between two rows may stray from the clip's curves: in a quaternion, a
/// scale or a morph weight, or as a share of the longest bone.
const TOLERANCE: f32 = 1.5e-4;
/// The most times that the span between two keys is halved to meet that.
const MAX_HALVINGS: u32 = 5;
/// A clip whose rows would take more keeps only some of its keys.
const MAX_BYTES: usize = 64 << 20;

#[derive(Debug)]
pub struct Reel {
    start: f32,
    times: Times,
    /// Row after row, and likewise the morph weights.
    quartets: Vec<Quartet>,
    morph_weights: Vec<f32>,
    /// The length of a row of each.
    widths: [usize; 2],
}

/// A reel at one moment.
pub struct Sample<'a> {
    quartets: [&'a [Quartet]; 2],
    morph_weights: [&'a [f32]; 2],
    fraction: f32,
}

struct Winder<'a> {
    pose_at: &'a dyn Fn(f32) -> Pose,
    skeleton: &'a Skeleton,
    longest_bone: f32,
    spare_rows: usize,
    times: Vec<f32>,
    quartets: Vec<Quartet>,
    morph_weights: Vec<f32>,
}

impl Reel {
    /// `adjust` may change each pose, given its seconds from the clip's first key.
    pub fn new(clip: &Clip, skeleton: &Skeleton, adjust: impl Fn(f32, &mut Pose)) -> Self {
        let pose_at = |time: f32| {
            let mut pose = skeleton.rest().clone();
            clip.sample_in_file(skeleton, time, &mut pose);
            adjust(time - clip.start, &mut pose);
            pose
        };
        let widths = [skeleton.rest().quartets.len(), skeleton.rest().morph_weights.len()];
        let row_bytes = widths[0] * size_of::<Quartet>() + (widths[1] + 1) * size_of::<f32>();
        let most_rows = (MAX_BYTES / row_bytes).max(2);
        let mut keys = clip.key_times();
        if keys.len() > most_rows {
            let kept = (0..most_rows).map(|row| keys[row * (keys.len() - 1) / (most_rows - 1)]);
            keys = kept.collect();
        }
        let bones = (0..skeleton.len()).map(|joint| skeleton.rest().local(joint).translation);
        let mut winder = Winder {
            pose_at: &pose_at,
            skeleton,
            longest_bone: bones.map(|bone| bone.length()).fold(0.0, f32::at_least),
            spare_rows: most_rows - keys.len(),
            times: Vec::new(),
            quartets: Vec::new(),
            morph_weights: Vec::new(),
        };
        let mut last = (keys[0], pose_at(keys[0]));
        winder.add(&last);
        for &time in &keys[1..] {
            let next = (time, pose_at(time));
            winder.add_span(&last, &next, MAX_HALVINGS);
            last = next;
        }
        let Winder { times, mut quartets, morph_weights, .. } = winder;
        quartets.shrink_to_fit();
        Self { start: clip.start, times: Times::new(times), quartets, morph_weights, widths }
    }

    /// `time` is seconds from the clip's first key.
    #[inline]
    pub fn at(&self, time: f32) -> Sample<'_> {
        let Segment { from, to, fraction, .. } = self.times.segment(self.start + time);
        let [joints, morphs] = self.widths;
        Sample {
            quartets: [
                &self.quartets[from * joints..][..joints],
                &self.quartets[to * joints..][..joints],
            ],
            morph_weights: [
                &self.morph_weights[from * morphs..][..morphs],
                &self.morph_weights[to * morphs..][..morphs],
            ],
            fraction,
        }
    }
}

impl Sample<'_> {
    #[inline(always)]
    pub(super) fn quartets(&self) -> impl Iterator<Item = Quartet> {
        let ([from, to], fraction) = (self.quartets, f32x4::splat(self.fraction));
        from.iter().zip(to).map(move |(from, to)| from.lerp(to, fraction))
    }

    #[inline(always)]
    pub(super) fn morph_weights(&self) -> impl Iterator<Item = f32> {
        let ([from, to], fraction) = (self.morph_weights, self.fraction);
        from.iter().zip(to).map(move |(from, to)| from + (to - from) * fraction)
    }

    pub(super) fn local(&self, joint: usize) -> Transform {
        let [from, to] = self.quartets.map(|row| &row[joint / Quartet::JOINTS]);
        from.lerp(to, f32x4::splat(self.fraction)).get(joint % Quartet::JOINTS)
    }
}

impl Winder<'_> {
    fn add(&mut self, (time, pose): &(f32, Pose)) {
        for quartet in &pose.quartets {
            let before = self.quartets.len().checked_sub(pose.quartets.len());
            let aligned = before.map(|before| quartet.aligned_with(&self.quartets[before]));
            self.quartets.push(aligned.unwrap_or(*quartet));
        }
        self.morph_weights.extend(&pose.morph_weights);
        self.times.push(*time);
    }

    /// Adds `to`, and before it whatever rows a fast turn or a spline needs.
    fn add_span(&mut self, from: &(f32, Pose), to: &(f32, Pose), halvings: u32) {
        let middle = from.0.midpoint(to.0);
        let can_halve = halvings > 0 && self.spare_rows > 0 && from.0 < middle && middle < to.0;
        // An even turn and an eased one both agree with the straight line halfway.
        if can_halve && [0.25, 0.625].iter().any(|&share| self.strays(from, to, share)) {
            self.spare_rows -= 1;
            let middle = (middle, (self.pose_at)(middle));
            self.add_span(from, &middle, halvings - 1);
            self.add_span(&middle, to, halvings - 1);
        } else {
            self.add(to);
        }
    }

    fn strays(&self, from: &(f32, Pose), to: &(f32, Pose), share: f32) -> bool {
        let exact = (self.pose_at)(from.0 + (to.0 - from.0) * share);
        let (mut straight, to) = (from.1.clone(), &to.1);
        let (quartets, morph_weights) = ([&*to.quartets; 2], [&*to.morph_weights; 2]);
        straight.blend(&Sample { quartets, morph_weights, fraction: 0.0 }, share);
        let joint_strays = |joint| {
            let (own, exact) = (straight.local(joint), exact.local(joint));
            let turn = own.rotation * own.rotation.dot(exact.rotation).signum() - exact.rotation;
            let size = self.longest_bone.at_least(exact.translation.length());
            turn.length() > TOLERANCE
                || own.translation.distance(exact.translation) > TOLERANCE * size
                || own.scale.distance(exact.scale) > TOLERANCE * exact.scale.length()
        };
        let mut morphs = straight.morph_weights.iter().zip(&exact.morph_weights);
        (0..self.skeleton.len()).any(joint_strays)
            || morphs.any(|(own, exact)| (own - exact).abs() > TOLERANCE)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use glam::{Quat, Vec3};

    use super::super::{Channel, Curve, Interpolation, Track};
    use super::*;

    #[test]
    fn it_plays_uneven_steps_splines_and_wide_turns_as_their_curves_do() {
        let joints = [("a", None), ("b", Some(0)), ("c", Some(1)), ("d", Some(2)), ("e", Some(0))];
        let skeleton = Skeleton::of(&joints);
        let track = |joint, channel, times: &[f32], values: Vec<f32>, how| {
            let width = if channel == Channel::Rotation { 4 } else { 3 };
            let curve = Arc::new(Curve::new(times.to_vec(), values, width, how).unwrap());
            Track { joint, channel, curve }
        };
        let turns = |angles: [f32; 3]| {
            angles.into_iter().flat_map(|own| Quat::from_rotation_x(own).to_array()).collect()
        };
        let spline = [0.0, 1.0, 3.0, -2.0, 2.0, 0.0].into_iter().flat_map(|own| [own; 3]).collect();
        let jump = [1.0, 2.0, 5.0, 6.0].into_iter().flat_map(|own| [own; 3]).collect();
        let tracks = vec![
            track(
                0,
                Channel::Rotation,
                &[0.5, 1.0, 2.5],
                turns([0.0, 2.9, -2.9]),
                Interpolation::Linear,
            ),
            track(
                4,
                Channel::Rotation,
                &[0.5, 1.25, 2.0],
                turns([0.0, 1.0, 2.0]),
                Interpolation::Step,
            ),
            track(2, Channel::Translation, &[0.6, 2.1], spline, Interpolation::CubicSpline),
            track(3, Channel::Scale, &[0.5, 1.5, 1.5, 2.0], jump, Interpolation::Linear),
        ];
        let clip = Clip::new(String::new(), tracks);
        let reel = Reel::new(&clip, &skeleton, |_, _| {});
        let (mut played, mut exact) = (Pose::default(), skeleton.rest().clone());
        for time in (-8..300).map(|step| step as f32 / 128.0) {
            played.take(&reel.at(time));
            clip.sample(&skeleton, time, &mut exact);
            for joint in 0..skeleton.len() {
                let [own, wanted] = [&played, &exact].map(|pose| pose.local(joint).matrix());
                assert!(own.abs_diff_eq(wanted, 1e-3), "joint {joint} at {time}");
            }
        }
        let mut matrices = Vec::new();
        skeleton.append_matrices(&played, &glam::Affine3A::IDENTITY, &mut matrices);
        let reached = Quat::from_rotation_x(-2.9) * Vec3::splat(2.0 + 6.0);
        assert!(matrices[3].transform_point3(Vec3::ONE).abs_diff_eq(reached, 1e-4));
    }
}
