//! An animation: curves that drive the joints of one skeleton.

use std::sync::Arc;

use super::{Curve, Interpolation, Pose, Skeleton};
use crate::math::{FloatOps, Transform};

const BAKED_KEYS_PER_SECOND: f32 = 60.0;
const MAX_BAKED_KEYS: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Channel {
    Translation,
    Rotation,
    Scale,
    MorphWeights,
}

#[derive(Clone, Debug)]
pub struct Track {
    pub joint: usize,
    pub channel: Channel,
    pub curve: Arc<Curve>,
}

#[derive(Clone, Debug)]
pub struct Clip {
    pub name: String,
    /// When the first key lies in the file. Playback starts there, so that a cycle exported from
    /// frame 1 does not pause on every loop.
    pub start: f32,
    /// Seconds from the first key to the last.
    pub duration: f32,
    tracks: Vec<Track>,
}

impl Clip {
    pub fn new(name: String, tracks: Vec<Track>) -> Self {
        let start =
            tracks.iter().map(|track| track.curve.start()).reduce(f32::at_most).unwrap_or(0.0);
        let end = tracks.iter().map(|track| track.curve.end()).fold(start, f32::at_least);
        Self { name, start, duration: end - start, tracks }
    }

    /// Samples `pose_at` evenly. Whatever stays at rest gets no track.
    pub fn bake(
        name: String,
        skeleton: &Skeleton,
        duration: f32,
        pose_at: impl Fn(f32) -> Pose,
    ) -> Self {
        let spans = ((duration * BAKED_KEYS_PER_SECOND).round() as usize).clamp(1, MAX_BAKED_KEYS);
        let times: Vec<f32> = (0..=spans).map(|key| duration * key as f32 / spans as f32).collect();
        let poses: Vec<Pose> = times.iter().map(|&time| pose_at(time)).collect();
        let mut tracks = Vec::new();
        for channel in [Channel::Translation, Channel::Rotation, Channel::Scale] {
            let key = |local: Transform| match channel {
                Channel::Translation => local.translation.extend(0.0),
                Channel::Rotation => local.rotation.into(),
                _ => local.scale.extend(0.0),
            };
            let width = if channel == Channel::Rotation { 4 } else { 3 };
            for joint in 0..skeleton.len() {
                let rest = key(skeleton.rest().local(joint));
                let keys = poses.iter().map(|pose| key(pose.local(joint)));
                if keys.clone().all(|own| own.distance(rest) <= 1e-4 * rest.length()) {
                    continue;
                }
                let values = keys.flat_map(|own| own.to_array().into_iter().take(width)).collect();
                let curve = Curve::new(times.clone(), values, width, Interpolation::Linear);
                tracks.extend(curve.map(|curve| Track { joint, channel, curve: Arc::new(curve) }));
            }
        }
        Self { name, start: 0.0, duration, tracks }
    }

    /// Overwrites what the clip animates, `time` seconds after its first key. A [`super::Reel`] is
    /// far quicker for a clip that is played again and again.
    pub fn sample(&self, skeleton: &Skeleton, time: f32, pose: &mut Pose) {
        self.sample_in_file(skeleton, self.start + time, pose);
    }

    /// Every time in the file at which any curve bends or jumps, in order. There is at least one.
    pub(super) fn key_times(&self) -> Vec<f32> {
        let corners = self.tracks.iter().flat_map(|track| track.curve.corners());
        let mut times: Vec<f32> = corners.chain([self.start]).collect();
        times.sort_by(f32::total_cmp);
        times.dedup();
        times
    }

    pub(super) fn sample_in_file(&self, skeleton: &Skeleton, time: f32, pose: &mut Pose) {
        for Track { joint, channel, curve } in &self.tracks {
            match channel {
                Channel::Translation => {
                    pose.change(*joint, |own| own.translation = curve.vector(time))
                }
                Channel::Rotation => pose.change(*joint, |own| own.rotation = curve.rotation(time)),
                Channel::Scale => pose.change(*joint, |own| own.scale = curve.vector(time)),
                Channel::MorphWeights => {
                    curve.sample(time, &mut pose.morph_weights[skeleton.morphs(*joint)]);
                }
            }
        }
    }

    /// The same clip for another skeleton. `joints` maps each of `source`'s joints to its
    /// namesake, if it has one.
    pub fn rebound(&self, source: &Skeleton, joints: &[Option<usize>]) -> Self {
        // A translation that only repeats the source's bone length would force its proportions.
        let moves = |track: &&Track| {
            let rest = source.rest().local(track.joint).translation;
            track.channel != Channel::Translation
                || !track.curve.stays_at(&rest.to_array(), 1e-4 * rest.length().at_least(0.01))
        };
        let rebind = |track: &Track| Some(Track { joint: joints[track.joint]?, ..track.clone() });
        let tracks = self.tracks.iter().filter(moves).filter_map(rebind).collect();
        Self { name: self.name.clone(), tracks, ..*self }
    }

    /// The joints that the clip drives, with repeats.
    pub fn joints(&self) -> impl Iterator<Item = usize> {
        self.tracks.iter().map(|track| track.joint)
    }
}
