//! The clips that a character can play, from its own model and from shared animation files.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Mat3A, Quat, Vec3};

use super::Rig;
use crate::anim::retarget::Retargeter;
use crate::anim::{
    BakedClip, Clip, ClipSample, PlaceholderClip, Pose, RigHierarchy, RootMotion, RootMotionPath,
    Skeleton,
};
use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::{Footprint, Model, unknown_name};

/// A clip bound to a character, with its root motion extracted from the pose.
#[derive(Debug)]
pub struct Motion {
    pub clip: Clip,
    root: Option<RootMotionPath>,
    /// Baked the first time that the clip plays.
    baked: OnceLock<BakedClip>,
    /// Transforms from the root motion's space to the character's, including the character's scale.
    to_character: Mat3A,
}

impl Motion {
    pub fn has_root(&self) -> bool {
        self.root.is_some()
    }

    #[inline]
    pub fn sample(&self, skeleton: &Skeleton, time: f32) -> ClipSample<'_> {
        let remove_root_motion = |time, pose: &mut Pose| {
            self.root.iter().for_each(|root| root.remove_from(skeleton, time, pose));
        };
        self.baked
            .get_or_init(|| BakedClip::new(&self.clip, skeleton, remove_root_motion))
            .sample(time)
    }

    /// The root motion between two clip times, in metres.
    pub fn travel(&self, from: f32, to: f32) -> RootMotion {
        let travel = self.root.as_ref().map(|root| root.between(from, to)).unwrap_or_default();
        RootMotion { offset: self.to_character * travel.offset, ..travel }
    }
}

/// A clip after binding or retargeting. It is cached between loads, so it is not baked again.
struct BoundClip {
    motion: Arc<Motion>,
    warning: Option<String>,
    /// The size of its curves, if they are its own and not the file's.
    retargeted_bytes: usize,
}

pub struct Clips {
    body: Arc<Model>,
    /// The shared animation files, with their paths.
    shared: Vec<(String, Arc<Model>)>,
    /// Placeholder clips start from this clip's first pose.
    idle: Option<Name>,
    correction: Affine3A,
    root_joint: Option<usize>,
    /// The model's rotation, if its file does not have +Y up. Root motion is measured after it.
    tilt: Option<Quat>,
    to_character: Mat3A,
    bound: BTreeMap<String, Arc<Motion>>,
}

/// The keys of a character that say where its clips come from.
pub struct ClipKeys<'a> {
    /// Animation files to search after the body's model.
    pub shared_files: &'a [Name],
    pub root_joint: Option<&'a Name>,
    pub idle: Option<&'a Name>,
    pub model_rotation: Quat,
    pub scale: f32,
}

impl Clips {
    pub fn load(context: &mut LoadContext, rig: &Rig, keys: ClipKeys) -> Option<Self> {
        let body = rig.models[RigHierarchy::BODY].clone();
        let read = |file: &Name| Some((file.get_ref().clone(), context.loader.named_model(file)?));
        let shared: Vec<_> = keys.shared_files.iter().map(read).collect();
        let root_joint = match keys.root_joint {
            Some(name) => Some(Rig::joint(context, &body.skeleton, name)?),
            None => None,
        };
        let tilt = Some(keys.model_rotation).filter(|rotation| (*rotation * Vec3::Y).y < 0.999);
        let to_character = rig.hierarchy.correction().matrix3 * keys.scale;
        Some(Self {
            body,
            shared: shared.into_iter().collect::<Option<_>>()?,
            idle: keys.idle.filter(|idle| !idle.get_ref().starts_with('@')).cloned(),
            correction: *rig.hierarchy.correction(),
            root_joint,
            tilt,
            to_character: tilt
                .map_or(to_character, |tilt| to_character * Mat3A::from_quat(tilt.inverse())),
            bound: BTreeMap::new(),
        })
    }

    pub fn find(&mut self, context: &mut LoadContext, name: &Name) -> Option<Arc<Motion>> {
        if let Some(motion) = self.bound.get(name.get_ref()) {
            return Some(motion.clone());
        }
        let motion = match PlaceholderClip::ALL
            .iter()
            .find(|placeholder| placeholder.name == name.get_ref())
        {
            Some(placeholder) => self.placeholder(context, placeholder),
            None => self.find_in_files(context, name)?,
        };
        self.bound.insert(name.get_ref().clone(), motion.clone());
        Some(motion)
    }

    pub fn has(&self, name: &str) -> bool {
        let mut files = std::iter::once(&self.body).chain(self.shared.iter().map(|(_, file)| file));
        files.any(|file| file.clips.iter().any(|clip| clip.name == name))
    }

    /// An empty clip, which leaves the skeleton in its rest pose.
    pub fn rest_pose(&self) -> Arc<Motion> {
        self.motion(Clip::new(String::new(), Vec::new()), None, false)
    }

    /// The same clip, with the root's vertical motion extracted as root motion too.
    pub fn with_vertical_travel(&self, motion: &Motion) -> Arc<Motion> {
        self.motion(motion.clip.clone(), motion.root.as_ref().map(RootMotionPath::joint), true)
    }

    fn placeholder(
        &mut self,
        context: &mut LoadContext,
        placeholder: &PlaceholderClip,
    ) -> Arc<Motion> {
        let idle = self.idle.clone().and_then(|idle| self.find(context, &idle));
        let skeleton = &self.body.skeleton;
        let mut pose = Pose::default();
        pose.set_from_sample(&idle.unwrap_or_else(|| self.rest_pose()).sample(skeleton, 0.0));
        self.motion(placeholder.clip(skeleton, &pose, &self.correction), None, false)
    }

    /// Looks a clip up by name or by index. `#2` is clip 2 of the body's model, and `FILE#2` is
    /// clip 2 of a shared file.
    fn find_in_files(&self, context: &mut LoadContext, name: &Name) -> Option<Arc<Motion>> {
        let shared = self.shared.iter().map(|(path, file)| (path.as_str(), file));
        let mut files = std::iter::once(("", &self.body)).chain(shared);
        let all =
            files.clone().flat_map(|(_, file)| file.clips.iter().map(move |clip| (file, clip)));
        let found = all.clone().find(|(_, clip)| clip.name == *name.get_ref()).or_else(|| {
            let (path, index) = name.get_ref().rsplit_once('#')?;
            let (_, file) = files.find(|(file_path, _)| *file_path == path)?;
            Some((file, file.clips.get(index.parse::<usize>().ok()?)?))
        });
        let unknown = || unknown_name("clip", name.get_ref(), all.map(|(_, clip)| &clip.name));
        let (file, clip) = context.loader.report(name, found.ok_or_else(unknown))?;
        let (index, models) = (file.clips.element_offset(clip), [file.id, self.body.id]);
        let key = format!("{:?}", (index, models, self.root_joint, self.tilt, self.to_character));
        let bound_clip = context.loader.derived_asset(&key, || self.bind_to_body(file, clip));
        let BoundClip { motion, warning, retargeted_bytes } =
            &*context.loader.report(name, bound_clip)?;
        if let Some((path, _)) = self.shared.iter().find(|(_, shared)| Arc::ptr_eq(shared, file)) {
            let footprint = Footprint::resident(*retargeted_bytes as u64);
            let charged = context.loader.charge(&format!("assets/{path}"), &key, footprint);
            context.loader.report(name, charged)?;
        }
        warning.iter().for_each(|warning| context.loader.warn(name.span(), warning));
        Some(motion.clone())
    }

    fn bind_to_body(&self, file: &Model, clip: &Clip) -> Result<BoundClip, String> {
        let bound_clip = |clip, root, warning| BoundClip {
            motion: self.motion(clip, root, false),
            warning,
            retargeted_bytes: 0,
        };
        if file.id == self.body.id {
            return Ok(bound_clip(clip.clone(), self.root_joint, None));
        }
        let retarget = Retargeter::new(&file.skeleton, &file.clips, &self.body.skeleton);
        if let Some(retarget) = retarget.filter(|retarget| !retarget.is_same_rig()) {
            let carrier = self.root_joint.map(|root| retarget.root_motion_joint(root));
            let clip = retarget.retarget_clip(clip, carrier);
            return Ok(BoundClip {
                retargeted_bytes: clip.bytes(),
                ..bound_clip(clip, carrier, None)
            });
        }
        let (target, source) = (&self.body.skeleton, &file.skeleton);
        let joints: Vec<_> = source.names().iter().map(|joint| target.find(joint)).collect();
        let warning = clip.joints().find(|&joint| joints[joint].is_none()).map(|missing| {
            let nearest = unknown_name("joint", &source.names()[missing], target.names());
            format!("this clip is for another skeleton: the model has {nearest}")
        });
        match warning {
            Some(error) if clip.joints().all(|joint| joints[joint].is_none()) => Err(error),
            warning => Ok(bound_clip(clip.remapped(source, &joints), self.root_joint, warning)),
        }
    }

    fn motion(&self, clip: Clip, root: Option<usize>, lifts: bool) -> Arc<Motion> {
        let root = root
            .map(|joint| RootMotionPath::bake(&clip, &self.body.skeleton, joint, self.tilt, lifts));
        Arc::new(Motion { clip, root, baked: OnceLock::new(), to_character: self.to_character })
    }
}
