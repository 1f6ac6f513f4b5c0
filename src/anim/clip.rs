//! An animation clip: curves that drive the joints of one skeleton.

use std::sync::Arc;

use super::{Curve, Interpolation, Pose, Skeleton};
use crate::math::{FloatOps, Transform};

const KEYS_PER_SECOND: f32 = 60.0;
const MAX_KEYS: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Channel {
    Translation,
    Rotation,
    Scale,
    MorphWeights,
    /// The weight of just one morph target.
    MorphWeight(usize),
    /// 1 to show the joint and its descendants, or 0 to hide them.
    Visibility,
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
    /// The time of the first key in the file. Playback starts there, so that a cycle exported from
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

    /// Builds a clip by sampling `pose_at` at even intervals. A channel that stays at rest gets no
    /// track.
    pub fn from_poses(
        name: String,
        skeleton: &Skeleton,
        duration: f32,
        pose_at: impl Fn(f32) -> Pose,
    ) -> Self {
        let spans = ((duration * KEYS_PER_SECOND).round() as usize).clamp(1, MAX_KEYS);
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
                if keys.clone().all(|value| value.distance(rest) <= 1e-4 * rest.length()) {
                    continue;
                }
                let values =
                    keys.flat_map(|value| value.to_array().into_iter().take(width)).collect();
                let curve = Curve::new(times.clone(), values, width, Interpolation::Linear);
                tracks.extend(curve.map(|curve| Track { joint, channel, curve: Arc::new(curve) }));
            }
        }
        Self { name, start: 0.0, duration, tracks }
    }

    /// Overwrites the channels that the clip animates with their values `time` seconds after its
    /// first key. A [`super::BakedClip`] is far faster for a clip that is played repeatedly.
    pub fn sample(&self, skeleton: &Skeleton, time: f32, pose: &mut Pose) {
        self.sample_at_file_time(skeleton, self.start + time, pose);
    }

    /// The memory that its curves take.
    pub fn bytes(&self) -> usize {
        self.tracks.iter().map(|track| track.curve.bytes()).sum()
    }

    /// Every file time at which any curve has a key or a discontinuity, in order. There is at least
    /// one.
    pub(super) fn key_times(&self) -> Vec<f32> {
        let breakpoints = self.tracks.iter().flat_map(|track| track.curve.breakpoints());
        let mut times: Vec<f32> = breakpoints.chain([self.start]).collect();
        times.sort_by(f32::total_cmp);
        times.dedup();
        times
    }

    pub(super) fn sample_at_file_time(&self, skeleton: &Skeleton, time: f32, pose: &mut Pose) {
        for Track { joint, channel, curve } in &self.tracks {
            match channel {
                Channel::Translation => {
                    pose.update_local(*joint, |local| local.translation = curve.vector(time))
                }
                Channel::Rotation => {
                    pose.update_local(*joint, |local| local.rotation = curve.rotation(time))
                }
                Channel::Scale => {
                    pose.update_local(*joint, |local| local.scale = curve.vector(time))
                }
                Channel::MorphWeights => {
                    curve.sample(time, &mut pose.morph_weights[skeleton.morphs(*joint)]);
                }
                // A clip that came from another skeleton may drive what this one lacks.
                Channel::MorphWeight(target) => {
                    if let Some(slot) = skeleton.morphs(*joint).nth(*target) {
                        curve.sample(time, &mut pose.morph_weights[slot..=slot]);
                    }
                }
                Channel::Visibility => {
                    if let Some(slot) = skeleton.visibility_slot(*joint) {
                        curve.sample(time, &mut pose.morph_weights[slot..=slot]);
                    }
                }
            }
        }
    }

    /// The same clip for another skeleton. `joints` maps each joint of `source` to the joint of the
    /// same name, if there is one.
    pub fn remapped(&self, source: &Skeleton, joints: &[Option<usize>]) -> Self {
        // Drop translations that only repeat the source's bone lengths, because they would force
        // its proportions on the target.
        let is_needed = |track: &&Track| {
            let rest = source.rest().local(track.joint).translation;
            track.channel != Channel::Translation
                || !track.curve.stays_at(&rest.to_array(), 1e-4 * rest.length().at_least(0.01))
        };
        let remap = |track: &Track| Some(Track { joint: joints[track.joint]?, ..track.clone() });
        let tracks = self.tracks.iter().filter(is_needed).filter_map(remap).collect();
        Self { name: self.name.clone(), tracks, ..*self }
    }

    /// The joints that the clip drives. A joint may be listed more than once.
    pub fn joints(&self) -> impl Iterator<Item = usize> {
        self.tracks.iter().map(|track| track.joint)
    }
}
