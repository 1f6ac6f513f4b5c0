//! Everything needed to draw one frame and play its audio. It is plain data, with no GPU resources
//! and no references to the simulation.

#[cfg(feature = "client")]
pub mod overlay;
mod pool;

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3, Vec4};

use super::camera::occluder_fade::OccluderFade;
use super::camera::projection::Camera;
use super::crowd::cached_poses::{CachedPoses, CrowdInstance};
use super::scenery::Scenery;
use super::viewers::{View, Viewers, Viewport};
use crate::content::model::Texture;
use crate::content::{Cue, Environment, Id, Level, Model};
use crate::fx::{HostId, Sound, Visuals};
use pool::{PooledVec, VecPool};

#[derive(Default)]
pub struct Frame {
    pub camera: Camera,
    /// The part of the image that it fills.
    pub viewport: Viewport,
    /// Those whom the camera follows.
    pub viewers: Viewers,
    /// The other views of a split screen. Only this first one has the sounds and the music.
    pub other_views: Vec<Frame>,
    /// Sounds are heard from this many metres in front of the camera.
    pub listener_distance: f32,
    pub environment: Environment,
    /// The time that drives everything that sways, drifts or flickers.
    pub seconds: f32,
    /// The wind's velocity, in metres a second.
    pub wind: Vec3,
    /// The centre and radius of the sphere in which the sun must cast sharp shadows.
    pub shadow_focus: (Vec3, f32),
    pub occluder_fade: Option<OccluderFade>,
    pub scenery: Arc<Scenery>,
    /// The models that are posed anew for this frame.
    pub instances: PooledVec<Instance>,
    /// The world transforms of all instances' joints, concatenated.
    pub joints: PooledVec<Affine3A>,
    /// The morph weights of all instances, concatenated.
    pub morph_weights: Vec<f32>,
    /// The distant fighters of a crowd. They are drawn with the cached poses below.
    pub crowd: PooledVec<CrowdInstance>,
    pub cached_poses: Vec<Arc<CachedPoses>>,
    pub effects: Visuals,
    pub streaks: PooledVec<Streak>,
    /// How much the player wants the glare of effects reduced, from 0 to 1.
    pub flash_reduction: f32,
    /// Sounds that have started since the last frame.
    pub sounds: Vec<Sound>,
    /// The tags of sounds that should fade out.
    pub silenced: Vec<u64>,
    /// The world's time scale, if it is not 1.
    pub time_scale: Option<f32>,
    /// The music that should be playing now. A change cross-fades.
    pub music: Option<Id<Cue>>,
    /// A window sets this. Without it, each texture is decoded when it is first drawn.
    pub preload: Option<Arc<Preload>>,
}

/// Textures to upload when a level starts, so that the fight does not stall when they appear.
pub struct Preload {
    pub level: Id<Level>,
    pub textures: Vec<Texture>,
}

/// Keeps the storage of a frame's long lists for the next frame.
#[derive(Default)]
pub struct FramePools {
    instances: VecPool<Instance>,
    joints: VecPool<Affine3A>,
    crowd: VecPool<CrowdInstance>,
    streaks: VecPool<Streak>,
}

impl FramePools {
    pub fn empty_frame(&self) -> Frame {
        Frame {
            instances: self.instances.take(),
            joints: self.joints.take(),
            crowd: self.crowd.take(),
            streaks: self.streaks.take(),
            ..Frame::default()
        }
    }
}

/// One posed copy of a model.
pub struct Instance {
    pub model: Arc<Model>,
    /// A range of [`Frame::joints`], with one entry for each joint of the model's skeleton.
    pub joints: Range<usize>,
    /// A range of [`Frame::morph_weights`], laid out as in the model's poses.
    pub morph_weights: Range<usize>,
    /// For each joint, whether the part attached to it is hidden. If empty, all parts are shown.
    pub hidden: Arc<[bool]>,
    /// Linear light that is added to the surface, mostly at its rim, for the flash of a hit.
    pub glow: Vec3,
    /// Multiplies its colour and its opacity.
    pub tint: Vec4,
    /// The colour of the dissolving edge, and in `w` the fraction that has dissolved.
    pub dissolve: Vec4,
    /// Whether it takes the level's rim light, as characters do.
    pub has_rim: bool,
    /// Whether it fades where it is inside the frame's occluder fade cone.
    pub fades_as_occluder: bool,
}

/// The trail of a projectile. It mirrors `Streak` in `shaders/effects/streaks.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Streak {
    pub head: Vec3,
    /// The width at the head, in metres.
    pub width: f32,
    pub tail: Vec3,
    /// Multiplies its colour.
    pub glow: f32,
    /// A linear colour, whose alpha is the opacity.
    pub color: [f32; 4],
}

impl Instance {
    /// An untinted instance with all its parts showing.
    pub fn new(model: &Arc<Model>, joints: Range<usize>, morph_weights: Range<usize>) -> Self {
        Self {
            model: model.clone(),
            joints,
            morph_weights,
            hidden: Arc::default(),
            glow: Vec3::ZERO,
            tint: Vec4::ONE,
            dissolve: Vec4::ZERO,
            has_rim: false,
            fades_as_occluder: false,
        }
    }

    /// Ranges from 0, when it has faded or dissolved completely, to 1.
    pub fn opacity(&self) -> f32 {
        self.tint.w * (1.0 - self.dissolve.w)
    }

    /// `morph_weights` is the list that [`Self::morph_weights`] is a range of.
    pub fn shows_joint(&self, joint: usize, morph_weights: &[f32]) -> bool {
        self.hidden.get(joint) != Some(&true)
            && self.model.skeleton.is_visible(joint, &morph_weights[self.morph_weights.clone()])
    }
}

impl Frame {
    /// This frame, and then those of the other views.
    pub fn with_other_views(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.other_views)
    }

    pub fn views(&self) -> Vec<View> {
        let view = |frame: &Self| View {
            camera: frame.camera,
            viewport: frame.viewport,
            viewers: frame.viewers.clone(),
        };
        self.with_other_views().map(view).collect()
    }

    pub fn listener(&self) -> Camera {
        let ahead = self.camera.rotation * Vec3::Z * self.listener_distance;
        Camera { position: self.camera.position + ahead, ..self.camera }
    }

    /// Adds the models that effects show, and multiplies the opacity of those on one `faded` host.
    pub fn add_effect_models(&mut self, faded: Option<(HostId, f32)>) {
        let joints = std::mem::take(&mut self.effects.model_joints);
        for attached in std::mem::take(&mut self.effects.models) {
            let faded = faded.filter(|(host, _)| attached.host == Some(*host));
            let opacity = faded.map_or(1.0, |(_, opacity)| opacity);
            if opacity > 0.0 {
                let weights = &attached.model.skeleton.rest().morph_weights;
                let instance = self.add(&attached.model, &joints[attached.joints], weights);
                (instance.tint, instance.dissolve) = (attached.tint, attached.dissolve);
                instance.tint.w *= opacity;
            }
        }
    }

    /// Adds a model with all its parts showing. `joints` are world transforms.
    pub fn add(
        &mut self,
        model: &Arc<Model>,
        joints: &[Affine3A],
        morph_weights: &[f32],
    ) -> &mut Instance {
        fn append<T: Copy>(all: &mut Vec<T>, items: &[T]) -> Range<usize> {
            all.extend_from_slice(items);
            all.len() - items.len()..all.len()
        }
        let joints = append(&mut self.joints, joints);
        let morph_weights = append(&mut self.morph_weights, morph_weights);
        self.instances.push_mut(Instance::new(model, joints, morph_weights))
    }

    pub fn add_at_rest(&mut self, model: &Arc<Model>, transform: Affine3A) -> &mut Instance {
        let (skeleton, first) = (&model.skeleton, self.joints.len());
        self.joints.extend(skeleton.rest_matrices().iter().map(|joint| transform * *joint));
        let instance = self.add(model, &[], &skeleton.rest().morph_weights);
        instance.joints.start = first;
        instance
    }
}
