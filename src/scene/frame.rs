//! Everything needed to draw and sound one picture. It is plain data: no GPU and no world.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};

use super::clearing::Clearing;
use super::lent::Lent;
use super::{Extra, Stills};
use crate::content::model::Part;
use crate::content::{Cue, Environment, Id, Model};
use crate::fx::{HostId, Sound, Visuals};

#[derive(Default)]
pub struct Frame {
    pub camera: Camera,
    pub environment: Environment,
    /// The clock of all that sways, drifts and flickers.
    pub seconds: f32,
    /// Metres a second.
    pub wind: Vec3,
    /// The ball, as centre and radius, within which the sun must cast sharp shadows.
    pub shadow_focus: (Vec3, f32),
    pub clearing: Option<Clearing>,
    pub instances: Lent<Instance>,
    /// The world transforms of every instance's joints, end to end.
    pub joints: Lent<Affine3A>,
    /// Every instance's morph weights, end to end.
    pub morph_weights: Vec<f32>,
    /// The distant fighters of a crowd, and the poses that they are drawn with.
    pub extras: Lent<Extra>,
    pub stills: Vec<Arc<Stills>>,
    pub effects: Visuals,
    pub streaks: Lent<Streak>,
    /// Sounds that have started since the last frame.
    pub sounds: Vec<Sound>,
    /// The piece that should be playing now. A change cross-fades.
    pub music: Option<Id<Cue>>,
}

/// One posed copy of a model.
pub struct Instance {
    pub model: Arc<Model>,
    /// In [`Frame::joints`]: one for each joint of the model's skeleton.
    pub joints: Range<usize>,
    /// In [`Frame::morph_weights`], laid out as in the model's poses.
    pub morph_weights: Range<usize>,
    /// By joint: whether the part that it holds is left out. Empty shows them all.
    pub hidden: Arc<[bool]>,
    /// Linear light added to the surface, most at its rim: the flash of a hit.
    pub glow: Vec3,
    /// Multiplies its light and its opacity.
    pub tint: Vec4,
    /// The light of its burning edge, and the share of it that has burnt away.
    pub dissolve: Vec4,
    /// Whether it takes the level's rim light, as characters do.
    pub has_rim: bool,
    /// Whether it is seen through where it reaches into the frame's clearing.
    pub gives_way: bool,
}

/// The trail of a projectile: `Streak` in `shaders/effects/streaks.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Streak {
    pub head: Vec3,
    /// Metres across its head.
    pub width: f32,
    pub tail: Vec3,
    /// Multiplies its colour.
    pub glow: f32,
    /// Linear. Its alpha fades it.
    pub color: [f32; 4],
}

impl Instance {
    /// Plain, and with all its parts showing.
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
            gives_way: false,
        }
    }

    /// From 0, faded or burnt away, to 1.
    pub fn presence(&self) -> f32 {
        self.tint.w * (1.0 - self.dissolve.w)
    }

    pub fn shows(&self, part: &Part) -> bool {
        self.hidden.get(part.joint) != Some(&true)
    }
}

impl Frame {
    /// Adds the models that the effects carry, but for those on a host that is `unseen`.
    pub fn add_props(&mut self, unseen: Option<HostId>) {
        let joints = std::mem::take(&mut self.effects.prop_joints);
        for prop in std::mem::take(&mut self.effects.props) {
            if unseen.is_none() || prop.host != unseen {
                let weights = &prop.model.skeleton.rest().morph_weights;
                let instance = self.add(&prop.model, &joints[prop.joints], weights);
                (instance.tint, instance.dissolve) = (prop.tint, prop.dissolve);
            }
        }
    }

    /// Adds a model, given its joints in the world, with all its parts showing.
    pub fn add(
        &mut self,
        model: &Arc<Model>,
        joints: &[Affine3A],
        morph_weights: &[f32],
    ) -> &mut Instance {
        fn append<T: Copy>(all: &mut Vec<T>, own: &[T]) -> Range<usize> {
            all.extend_from_slice(own);
            all.len() - own.len()..all.len()
        }
        let joints = append(&mut self.joints, joints);
        let morph_weights = append(&mut self.morph_weights, morph_weights);
        self.instances.push_mut(Instance::new(model, joints, morph_weights))
    }

    pub fn add_at_rest(&mut self, model: &Arc<Model>, place: Affine3A) -> &mut Instance {
        let (skeleton, first) = (&model.skeleton, self.joints.len());
        self.joints.extend(skeleton.rest_matrices().iter().map(|joint| place * *joint));
        let instance = self.add(model, &[], &skeleton.rest().morph_weights);
        instance.joints.start = first;
        instance
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub position: Vec3,
    /// It looks along +Z with Y up, as everything does, so the picture's right is its -X.
    pub rotation: Quat,
    /// Radians, top to bottom.
    pub field_of_view: f32,
    /// Metres to the nearest thing drawn. There is no farthest.
    pub near: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, field_of_view: 1.0, near: 0.08 }
    }
}

impl Camera {
    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_rotation_translation(self.rotation, self.position)
    }

    /// World to clip space. Depth is reversed: 1 at the near plane, 0 infinitely far.
    pub fn view_projection(&self, aspect: f32) -> Mat4 {
        let zoom = 1.0 / (self.field_of_view / 2.0).tan();
        let projection =
            Mat4::from_cols(Vec4::X * -zoom / aspect, Vec4::Y * zoom, Vec4::W, Vec4::Z * self.near);
        projection * Mat4::from(self.matrix().inverse())
    }
}
