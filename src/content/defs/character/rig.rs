//! A character's models, joined into one figure.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::CharacterData;
use crate::anim::{Figure, Hanger, Hook, HookRef, Skeleton};
use crate::content::context::Library;
use crate::content::data::Name;
use crate::content::data::values::{Named, Positive, Rotation};
use crate::content::{Model, unknown_name};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Hook")]
pub struct HookData {
    /// The joint that it follows. Default: the model's root.
    joint: Option<Name>,
    /// Along the joint's axes, in metres, whatever unit the rig was built in.
    #[serde(deserialize_with = "crate::content::data::values::vector")]
    #[schemars(with = "[f32; 3]")]
    offset: Vec3,
    /// About the joint's axes, as `[pitch, yaw, roll]` in degrees.
    rotation: Rotation,
    /// If true it moves with the joint, and turns with the model.
    fixed_direction: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Hanger")]
pub(super) struct HangerData {
    /// A glTF file under `assets/`.
    model: Name,
    /// What it hangs from.
    hook: Name,
    /// Metres from that hook.
    #[serde(default, deserialize_with = "crate::content::data::values::vector")]
    #[schemars(with = "[f32; 3]")]
    offset: Vec3,
    /// Turns it on that hook, as `[pitch, yaw, roll]` in degrees.
    #[serde(default)]
    rotation: Rotation,
    /// Multiplies the model's size. Default: 1.
    scale: Option<Positive>,
    /// Whether it grows with what it hangs from. Default: true.
    inherit_scale: Option<bool>,
    /// Frames on the hanger, by name.
    #[serde(default)]
    hooks: Named<HookData>,
}

#[derive(Clone)]
pub struct Rig {
    pub figure: Figure,
    /// One for each piece of the figure.
    pub models: Vec<Arc<Model>>,
    /// By joint of the body: whether the part that it holds is left out of the picture.
    pub hidden: Arc<[bool]>,
    /// By joint of the body: 1 from the waist up, 0 below.
    pub upper_body: Option<Arc<[f32]>>,
    /// The hip, knee and foot of each leg that is set on the ground.
    pub legs: Vec<[usize; 3]>,
    /// The joints that share the turn towards a target.
    pub look: Vec<usize>,
}

impl Rig {
    pub(super) fn load(library: &mut Library, data: &CharacterData) -> Option<Self> {
        let model = library.loader.named_model(&data.model)?;
        let skeleton = model.skeleton.clone();
        let unit = Vec3::splat(data.model_scale.map_or(1.0, |scale| scale.0));
        let correction = Affine3A::from_scale_rotation_translation(
            unit,
            data.model_rotation.0,
            data.model_offset,
        );
        let mut subtree = |name| Some(skeleton.subtree(Self::joint(library, &skeleton, name)?));
        let hidden: Vec<_> = data.hide.iter().filter_map(&mut subtree).collect();
        let upper_body = data.upper_body.as_ref().map(|name| subtree(name).unwrap_or_default());
        let leg = |name| {
            let foot = Self::joint(library, &skeleton, name)?;
            let above =
                skeleton.parent(foot).and_then(|knee| Some([skeleton.parent(knee)?, knee, foot]));
            let too_short =
                || "a foot needs a shin and a thigh above it; name the joint at the ankle".into();
            library.loader.report(name, above.ok_or_else(too_short))
        };
        let legs = data.feet.iter().filter_map(leg).collect();
        let look =
            data.look.iter().filter_map(|name| Self::joint(library, &skeleton, name)).collect();
        let joints = || 0..skeleton.len();
        let mut rig = Self {
            figure: Figure::new(
                skeleton.clone(),
                hooks(library, &skeleton, &data.hooks),
                correction,
            ),
            models: vec![model],
            legs,
            look,
            hidden: joints().map(|joint| hidden.iter().any(|part| part.contains(&joint))).collect(),
            upper_body: upper_body
                .map(|upper| joints().map(|j| f32::from(upper.contains(&j))).collect()),
        };
        for (name, hanger) in &data.hangers.0 {
            let scale = Vec3::splat(hanger.scale.map_or(1.0, |scale| scale.0));
            let local =
                Affine3A::from_scale_rotation_translation(scale, hanger.rotation.0, hanger.offset);
            let placement = (local, hanger.inherit_scale.unwrap_or(true));
            rig.hang(
                library,
                name.get_ref(),
                (&hanger.model, &hanger.hook),
                placement,
                &hanger.hooks,
            );
        }
        Some(rig)
    }

    pub fn hang(
        &mut self,
        library: &mut Library,
        name: &str,
        (model, hook): (&Name, &Name),
        (local, inherit_scale): (Affine3A, bool),
        own_hooks: &Named<HookData>,
    ) -> Option<()> {
        let from = self.figure.find_hook(Figure::BODY, hook.get_ref(), true);
        let from = from.or_else(|| Self::hook(library, &self.figure, hook));
        let (model, from) = library.loader.named_model(model).zip(from)?;
        let hanger = Hanger { name: name.into(), from, local, inherit_scale };
        let hooks = hooks(library, &model.skeleton, own_hooks);
        self.figure.hang(hanger, model.skeleton.clone(), hooks);
        self.models.push(model);
        Some(())
    }

    /// Brings a hidden node, and its children, back into the picture.
    pub fn reveal(&mut self, library: &mut Library, node: &Name) {
        let skeleton = self.figure.skeleton(Figure::BODY);
        if let Some(joint) = Self::joint(library, skeleton, node) {
            Arc::make_mut(&mut self.hidden)[skeleton.subtree(joint)].fill(false);
        }
    }

    /// A hook or joint of the body, or else of a model that hangs from it.
    pub fn hook(library: &mut Library, figure: &Figure, name: &Name) -> Option<HookRef> {
        let known = (0..figure.piece_count()).flat_map(|piece| {
            let joints = figure.skeleton(piece).names().iter().map(String::as_str);
            figure.declared_hooks(piece).map(|(name, _)| name).chain(joints)
        });
        let found = figure.find_hook(Figure::BODY, name.get_ref(), true);
        library
            .loader
            .report(name, found.ok_or_else(|| unknown_name("hook or joint", name.get_ref(), known)))
    }

    pub(super) fn joint(library: &mut Library, skeleton: &Skeleton, name: &Name) -> Option<usize> {
        let unknown = || unknown_name("joint", name.get_ref(), skeleton.names());
        library.loader.report(name, skeleton.find(name.get_ref()).ok_or_else(unknown))
    }
}

fn hooks(
    library: &mut Library,
    skeleton: &Skeleton,
    data: &Named<HookData>,
) -> Vec<(String, Hook)> {
    let compile = |(name, data): &(Name, HookData)| {
        let hook = Hook {
            joint: data.joint.as_ref().and_then(|joint| Rig::joint(library, skeleton, joint)),
            offset: data.offset,
            rotation: data.rotation.0,
            fixed_direction: data.fixed_direction,
        };
        (name.get_ref().clone(), hook)
    };
    data.0.iter().map(compile).collect()
}
