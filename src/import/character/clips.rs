//! The clips that come with a character, bound to its skeleton so that they can be sampled and
//! measured.

use glam::{Affine3A, Vec3};

use super::{GltfFile, MeasuredBody, roles};
use crate::anim::Clip;
use crate::anim::retarget::{NameWords, Retargeter};
use crate::math::FloatOps;

const FRAMES_PER_SECOND: f32 = 60.0;
const MAX_FRAMES: usize = 900;
/// In one sampled clip, at 64 bytes each. A model with thousands of nodes gets fewer frames.
const MAX_TRANSFORMS: usize = 2_000_000;

pub struct ImportedClip {
    /// The name by which a data file refers to it.
    pub reference: String,
    /// The clip's name or, if that is generic, its file's name.
    pub title: String,
    pub words: NameWords,
    pub clip: Clip,
    pub is_retargeted: bool,
    /// Whether `words` says what it was seen to do, as its name did not.
    pub is_labelled: bool,
}

/// A clip's joint transforms in character space, sampled at even intervals.
pub struct SampledClip {
    pub frames: Vec<Vec<Affine3A>>,
    /// Seconds between frames.
    pub step: f32,
}

impl ImportedClip {
    pub fn new(reference: String, title: &str, clip: Clip, is_retargeted: bool) -> Self {
        // Blender puts the armature's name first, and the layer's last.
        let action = title.rsplit('|').find(|part| !is_generic_name(part)).unwrap_or(title);
        let (title, words) = (action.into(), NameWords::of(action));
        Self { reference, title, words, clip, is_retargeted, is_labelled: false }
    }

    pub fn collect(file: &GltfFile, clip_sources: &[GltfFile]) -> Result<Vec<Self>, String> {
        let (skeleton, own) = (&file.model.skeleton, &file.model.clips);
        let mut clips: Vec<Self> = Vec::new();
        let mut add = |indexed_reference: String, title: &str, clip: Clip, is_retargeted| {
            let is_unique = !clip.name.is_empty()
                && !clip.name.starts_with('@')
                && title == clip.name
                && clips.iter().all(|imported| imported.clip.name != clip.name);
            let reference = if is_unique { clip.name.clone() } else { indexed_reference };
            clips.push(Self::new(reference, title, clip, is_retargeted));
        };
        for (index, clip) in own.iter().enumerate() {
            // Mixamo names the file after its one clip.
            let is_download =
                is_generic_name(&clip.name) && NameWords::of(&clip.name).has("mixamo");
            let title = if is_download && clip.duration > 0.1 { &file.stem } else { &clip.name };
            add(format!("#{index}"), title, clip.clone(), false);
        }
        for GltfFile { model, stem, path, .. } in clip_sources {
            let retarget = Retargeter::new(&model.skeleton, &model.clips, skeleton)
                .filter(|retarget| !retarget.is_same_rig());
            let names = model.skeleton.names().iter();
            let joints: Vec<_> = names.map(|name| skeleton.find(name)).collect();
            for (index, clip) in model.clips.iter().enumerate() {
                let bound = match &retarget {
                    Some(retarget) => {
                        retarget.retarget_clip(clip, skeleton.parent(retarget.target().hips()))
                    }
                    None if clip.joints().any(|joint| joints[joint].is_some()) => {
                        clip.remapped(&model.skeleton, &joints)
                    }
                    None => {
                        let reason = "clips can be shared only between humanoids, or between \
                                      skeletons with the same joint names";
                        return Err(format!("`{stem}` is for another skeleton; {reason}"));
                    }
                };
                let title = if is_generic_name(&clip.name) { stem } else { &clip.name };
                add(format!("{path}#{index}"), title, bound, retarget.is_some());
            }
        }
        strip_shared_prefix(&mut clips[..own.len()]);
        Ok(clips)
    }

    pub fn sample(&self, body: &MeasuredBody) -> SampledClip {
        let steps = step_count(self.clip.duration, body.skeleton().len());
        let step = (self.clip.duration / steps as f32).at_least(1e-6);
        let frame = |index: usize| {
            let (mut pose, mut joints) = (body.skeleton().rest().clone(), Vec::new());
            self.clip.sample(body.skeleton(), index as f32 * step, &mut pose);
            body.skeleton().append_matrices(&pose, &body.correction(), &mut joints);
            joints
        };
        SampledClip { frames: (0..=steps).map(frame).collect(), step }
    }
}

impl SampledClip {
    /// The path of a point that is attached to `joint`, and lies at `point` at rest.
    pub fn path(&self, body: &MeasuredBody, joint: usize, point: Vec3) -> Vec<Vec3> {
        let local = body.rest[joint].inverse().transform_point3(point);
        let local = if local.is_finite() { local } else { Vec3::ZERO };
        self.frames.iter().map(|frame| frame[joint].transform_point3(local)).collect()
    }

    /// A joint's horizontal displacement from the first frame to the last.
    pub fn displacement(&self, joint: usize) -> Vec3 {
        let [first, last] =
            [0, self.frames.len() - 1].map(|frame| self.frames[frame][joint].translation);
        Vec3::from(last - first).with_y(0.0)
    }
}

fn step_count(seconds: f32, joints: usize) -> usize {
    let affordable = (MAX_TRANSFORMS / joints.max(1)).clamp(1, MAX_FRAMES);
    ((seconds * FRAMES_PER_SECOND) as usize).clamp(1, affordable)
}

/// Drops the creature's name from its clips' words, or every clip of a `Death_Knight` is a death.
fn strip_shared_prefix(clips: &mut [ImportedClip]) {
    let [first, _, _, ..] = &*clips else { return };
    let is_shared = |&(index, word): &(usize, &String)| {
        let has_word = |it: &ImportedClip| it.words.list().get(index) == Some(word);
        clips.iter().all(|it| has_word(it) && it.words.list().len() > index + 1)
            && !NameWords::of(word).has(roles::FLYING_OR_SWIMMING)
    };
    let length = first.words.list().iter().enumerate().take_while(is_shared).count();
    // A file of nothing but attacks keeps that word.
    if clips.iter().any(|it| it.words.without_prefix(length).has("idle walk")) {
        clips.iter_mut().for_each(|it| it.words = it.words.without_prefix(length));
    }
}

/// Whether a name is only the default that an exporter gives every clip.
pub fn is_generic_name(name: &str) -> bool {
    let filler = "mixamo com armature action animation anim take unreal layer base scene clip default track nla";
    let is_filler =
        |word: &String| word.parse::<u32>().is_ok() || filler.split(' ').any(|term| term == word);
    NameWords::of(name).list().iter().all(is_filler)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_clip_of_a_huge_skeleton_is_sampled_more_coarsely() {
        let cases = [(0.0, 0), (2.0, 100), (60.0, 2_000), (60.0, 65_536)];
        assert_eq!(cases.map(|(seconds, joints)| step_count(seconds, joints)), [1, 120, 900, 30]);
    }
}
