//! The clips that a character can play: its model's own, and those of shared files.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Mat3A, Vec3};

use super::{CharacterData, Rig};
use crate::anim::retarget::Retarget;
use crate::anim::{Clip, Figure, Pose, Reel, RootPath, Sample, Skeleton, StandIn, Travel};
use crate::content::context::Library;
use crate::content::data::Name;
use crate::content::{Model, unknown_name};

/// A clip bound to a character, with its travel taken out of the pose.
#[derive(Debug)]
pub struct Motion {
    pub clip: Clip,
    root: Option<RootPath>,
    /// Made when it is first played.
    reel: OnceLock<Reel>,
    /// From the model file's space to the character's, at the character's size.
    to_character: Mat3A,
}

impl Motion {
    pub fn has_root(&self) -> bool {
        self.root.is_some()
    }

    #[inline]
    pub fn at(&self, skeleton: &Skeleton, time: f32) -> Sample<'_> {
        let stay = |time, pose: &mut Pose| {
            self.root.iter().for_each(|root| root.remove_from(skeleton, time, pose));
        };
        self.reel.get_or_init(|| Reel::new(&self.clip, skeleton, stay)).at(time)
    }

    /// In metres, between two times of the clip.
    pub fn travel(&self, from: f32, to: f32) -> Travel {
        let travel = self.root.as_ref().map(|root| root.between(from, to)).unwrap_or_default();
        Travel { offset: self.to_character * travel.offset, ..travel }
    }
}

/// It is kept from load to load, and with it the motion's reel.
struct Fitted {
    motion: Arc<Motion>,
    warning: Option<String>,
}

pub struct Clips {
    body: Arc<Model>,
    /// With their paths.
    shared: Vec<(String, Arc<Model>)>,
    /// Stand-ins hold its first pose.
    idle: Option<Name>,
    correction: Affine3A,
    root_joint: Option<usize>,
    to_character: Mat3A,
    bound: BTreeMap<String, Arc<Motion>>,
}

impl Clips {
    pub(super) fn load(library: &mut Library, data: &CharacterData, rig: &Rig) -> Option<Self> {
        let body = rig.models[Figure::BODY].clone();
        let read = |file: &Name| Some((file.get_ref().clone(), library.loader.named_model(file)?));
        let shared: Vec<_> = data.clips.iter().map(read).collect();
        let root_joint = match &data.root_joint {
            Some(name) => Some(Rig::joint(library, &body.skeleton, name)?),
            None => None,
        };
        if let Some(name) = &data.root_joint
            && (data.model_rotation.0 * Vec3::Y).y < 0.999
        {
            let message = "root motion needs a model that stands upright; export it with +Y up";
            library.loader.error(name.span(), message);
        }
        Some(Self {
            body,
            shared: shared.into_iter().collect::<Option<_>>()?,
            idle: data.locomotion.idle.clone().filter(|idle| !idle.get_ref().starts_with('@')),
            correction: *rig.figure.correction(),
            root_joint,
            to_character: rig.figure.correction().matrix3 * data.scale.map_or(1.0, |scale| scale.0),
            bound: BTreeMap::new(),
        })
    }

    pub fn find(&mut self, library: &mut Library, name: &Name) -> Option<Arc<Motion>> {
        if let Some(motion) = self.bound.get(name.get_ref()) {
            return Some(motion.clone());
        }
        let motion = match StandIn::ALL.iter().find(|own| own.name == name.get_ref()) {
            Some(stand_in) => self.stand_in(library, stand_in),
            None => self.bind(library, name)?,
        };
        self.bound.insert(name.get_ref().clone(), motion.clone());
        Some(motion)
    }

    /// A clip that moves nothing.
    pub fn at_rest(&self) -> Arc<Motion> {
        self.motion(Clip::new(String::new(), Vec::new()), None, false)
    }

    /// The same clip, with its root's rise and fall as travel too.
    pub fn lifted(&self, motion: &Motion) -> Arc<Motion> {
        self.motion(motion.clip.clone(), motion.root.as_ref().map(RootPath::joint), true)
    }

    fn stand_in(&mut self, library: &mut Library, stand_in: &StandIn) -> Arc<Motion> {
        let idle = self.idle.clone().and_then(|idle| self.find(library, &idle));
        let skeleton = &self.body.skeleton;
        let mut pose = Pose::default();
        pose.take(&idle.unwrap_or_else(|| self.at_rest()).at(skeleton, 0.0));
        self.motion(stand_in.clip(skeleton, &pose, &self.correction), None, false)
    }

    /// `#2` is the model's clip at that place, and `FILE#2` a shared file's.
    fn bind(&self, library: &mut Library, name: &Name) -> Option<Arc<Motion>> {
        let shared = self.shared.iter().map(|(path, file)| (path.as_str(), file));
        let mut files = std::iter::once(("", &self.body)).chain(shared);
        let all = files.clone().flat_map(|(_, file)| file.clips.iter().map(move |own| (file, own)));
        let found = all.clone().find(|(_, clip)| clip.name == *name.get_ref()).or_else(|| {
            let (path, place) = name.get_ref().rsplit_once('#')?;
            let (_, file) = files.find(|(own, _)| *own == path)?;
            Some((file, file.clips.get(place.parse::<usize>().ok()?)?))
        });
        let unknown = || unknown_name("clip", name.get_ref(), all.map(|(_, clip)| &clip.name));
        let (file, clip) = library.loader.report(name, found.ok_or_else(unknown))?;
        let (place, models) = (file.clips.element_offset(clip), [file.id, self.body.id]);
        let key = format!("{:?}", (place, models, self.root_joint, self.to_character));
        let fitted = library.loader.derived(&key, || self.fit(file, clip));
        let Fitted { motion, warning } = &*library.loader.report(name, fitted)?;
        warning.iter().for_each(|warning| library.loader.warn(name.span(), warning));
        Some(motion.clone())
    }

    fn fit(&self, file: &Model, clip: &Clip) -> Result<Fitted, String> {
        let fitted =
            |clip, root, warning| Fitted { motion: self.motion(clip, root, false), warning };
        if file.id == self.body.id {
            return Ok(fitted(clip.clone(), self.root_joint, None));
        }
        let retarget = Retarget::new(&file.skeleton, &file.clips, &self.body.skeleton);
        if let Some(retarget) = retarget.filter(|retarget| !retarget.is_same_rig()) {
            let carrier = self.root_joint.map(|root| retarget.carrier(root));
            return Ok(fitted(retarget.clip(clip, carrier), carrier, None));
        }
        let (own, source) = (&self.body.skeleton, &file.skeleton);
        let joints: Vec<_> = source.names().iter().map(|joint| own.find(joint)).collect();
        let warning = clip.joints().find(|&joint| joints[joint].is_none()).map(|lost| {
            let nearest = unknown_name("joint", &source.names()[lost], own.names());
            format!("this clip is for another skeleton: the model has {nearest}")
        });
        match warning {
            Some(error) if clip.joints().all(|joint| joints[joint].is_none()) => Err(error),
            warning => Ok(fitted(clip.rebound(source, &joints), self.root_joint, warning)),
        }
    }

    fn motion(&self, clip: Clip, root: Option<usize>, lifts: bool) -> Arc<Motion> {
        let root = root.map(|joint| RootPath::bake(&clip, &self.body.skeleton, joint, lifts));
        Arc::new(Motion { clip, root, reel: OnceLock::new(), to_character: self.to_character })
    }
}
