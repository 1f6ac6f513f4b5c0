//! Every clip that comes with a character, bound to its body and ready to be watched.

use glam::{Affine3A, Vec3};

use super::{Body, Source};
use crate::anim::Clip;
use crate::anim::retarget::{Humanoid, Retarget, Words};
use crate::math::FloatOps;

const FRAMES_PER_SECOND: f32 = 60.0;
const MAX_FRAMES: usize = 900;

pub struct Take {
    /// How a data file names it.
    pub reference: String,
    /// Its own name or, where that says nothing, its file's.
    pub title: String,
    pub words: Words,
    pub clip: Clip,
    pub is_retargeted: bool,
}

/// A clip's joints in the character's space, at even steps.
pub struct Film {
    pub frames: Vec<Vec<Affine3A>>,
    /// Seconds between frames.
    pub step: f32,
}

impl Take {
    pub fn new(reference: String, title: &str, clip: Clip, is_retargeted: bool) -> Self {
        Self { reference, title: title.into(), words: Words::of(title), clip, is_retargeted }
    }

    pub fn all(body: &Body, extras: &[Source]) -> Result<Vec<Self>, String> {
        let mut takes: Vec<Self> = Vec::new();
        let mut add = |place: String, title: &str, clip: Clip, is_retargeted| {
            let is_unique = !clip.name.is_empty()
                && !clip.name.starts_with('@')
                && title == clip.name
                && takes.iter().all(|take| take.clip.name != clip.name);
            let reference = if is_unique { clip.name.clone() } else { place };
            takes.push(Self::new(reference, title, clip, is_retargeted));
        };
        for (index, clip) in body.model.clips.iter().enumerate() {
            add(format!("#{index}"), &clip.name, clip.clone(), false);
        }
        let carrier = body.humanoid.as_ref().map(Humanoid::hips);
        let carrier = carrier.and_then(|hips| body.skeleton().parent(hips));
        for Source { model, stem, path, .. } in extras {
            let retarget = Retarget::new(&model.skeleton, &model.clips, body.skeleton())
                .filter(|retarget| !retarget.is_same_rig());
            let names = model.skeleton.names().iter();
            let joints: Vec<_> = names.map(|name| body.skeleton().find(name)).collect();
            for (index, clip) in model.clips.iter().enumerate() {
                let bound = match &retarget {
                    Some(retarget) => retarget.clip(clip, carrier),
                    None if clip.joints().any(|joint| joints[joint].is_some()) => {
                        clip.rebound(&model.skeleton, &joints)
                    }
                    None => {
                        let remedy =
                            "clips pass only between humanoids, or joints of the same names";
                        return Err(format!("`{stem}` is for another skeleton; {remedy}"));
                    }
                };
                let title = if is_nameless(&clip.name) { stem } else { &clip.name };
                add(format!("{path}#{index}"), title, bound, retarget.is_some());
            }
        }
        Ok(takes)
    }

    pub fn film(&self, body: &Body) -> Film {
        let steps = ((self.clip.duration * FRAMES_PER_SECOND) as usize).clamp(1, MAX_FRAMES);
        let step = (self.clip.duration / steps as f32).at_least(1e-6);
        let frame = |index: usize| {
            let (mut pose, mut joints) = (body.skeleton().rest().clone(), Vec::new());
            self.clip.sample(body.skeleton(), index as f32 * step, &mut pose);
            body.skeleton().append_matrices(&pose, &body.correction(), &mut joints);
            joints
        };
        Film { frames: (0..=steps).map(frame).collect(), step }
    }
}

impl Film {
    /// Where a point that rests at `point` goes, on a joint.
    pub fn path(&self, body: &Body, joint: usize, point: Vec3) -> Vec<Vec3> {
        let local = body.rest[joint].inverse().transform_point3(point);
        let local = if local.is_finite() { local } else { Vec3::ZERO };
        self.frames.iter().map(|frame| frame[joint].transform_point3(local)).collect()
    }

    /// How far over the ground a joint ends from where it began.
    pub fn drift(&self, joint: usize) -> Vec3 {
        let [first, last] = [0, self.frames.len() - 1].map(|at| self.frames[at][joint].translation);
        Vec3::from(last - first).with_y(0.0)
    }
}

/// Whether it has only the name that its exporter gives every clip.
pub fn is_nameless(name: &str) -> bool {
    let filler =
        "mixamo com armature action animation anim take unreal layer base scene clip default";
    let is_filler =
        |word: &String| word.parse::<u32>().is_ok() || filler.split(' ').any(|own| own == word);
    Words::of(name).list().iter().all(is_filler)
}
