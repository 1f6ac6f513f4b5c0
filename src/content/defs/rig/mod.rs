//! A character's rig: its body and attached models, their hooks, and the joints used for IK.

mod clips;
mod parts;
mod springs;

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

pub use clips::{ClipKeys, Clips, Motion};
pub use springs::{SpringBone, SpringData};

use crate::anim::{Hanger, Hook, HookRef, RigHierarchy, Skeleton};
use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::data::values::{NamedTable, Positive, Rotation};
use crate::content::{Model, unknown_name};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Hook")]
pub struct HookData {
    /// The joint that the hook (socket) follows. Default: the model's root.
    joint: Option<Name>,
    /// The offset along the joint's axes. It is in metres, whatever unit the rig was built in.
    #[serde(deserialize_with = "crate::content::data::values::vector")]
    #[schemars(with = "[f32; 3]")]
    offset: Vec3,
    /// The rotation about the joint's axes, as `[pitch, yaw, roll]` in degrees.
    rotation: Rotation,
    /// If true, the hook follows the joint's position, but keeps the model's orientation.
    fixed_direction: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Hanger")]
pub struct HangerData {
    /// The attached model: a glTF file under `assets/`.
    model: Name,
    /// The hook (socket) or joint that it is attached to.
    hook: Name,
    /// The model's offset from that hook, in metres.
    #[serde(default, deserialize_with = "crate::content::data::values::vector")]
    #[schemars(with = "[f32; 3]")]
    offset: Vec3,
    /// The model's rotation on that hook, as `[pitch, yaw, roll]` in degrees.
    #[serde(default)]
    rotation: Rotation,
    /// A multiplier for the model's size. Default: 1.
    scale: Option<Positive>,
    /// Whether it inherits the scale of what it is attached to. Default: true.
    inherit_scale: Option<bool>,
    /// Hooks (sockets) on the attached model, by name.
    #[serde(default)]
    hooks: NamedTable<HookData>,
}

/// The keys of a character that describe its rig.
pub struct RigKeys<'a> {
    pub model: &'a Name,
    /// Brings the model file to metres, facing +Z, with its feet at the origin.
    pub correction: Affine3A,
    pub hide: &'a [Name],
    pub upper_body: Option<&'a Name>,
    pub feet: &'a [Name],
    pub look: &'a [Name],
    pub springs: &'a NamedTable<SpringData>,
    pub hooks: &'a NamedTable<HookData>,
    pub hangers: &'a NamedTable<HangerData>,
}

/// A model to attach to a rig, and where to put it.
pub struct HangerPlacement<'a> {
    pub name: &'a str,
    pub model: &'a Name,
    /// The hook that it is attached to.
    pub hook: &'a Name,
    /// Its transform relative to that hook.
    pub local: Affine3A,
    pub inherit_scale: bool,
    /// The hooks on the attached model.
    pub hooks: &'a NamedTable<HookData>,
}

#[derive(Clone)]
pub struct Rig {
    pub hierarchy: RigHierarchy,
    /// The body's model, and then one for each hanger.
    pub models: Vec<Arc<Model>>,
    /// For each joint of the body, whether its mesh is hidden.
    pub hidden: Arc<[bool]>,
    /// The parts that statuses show or hide, in the order of the rig.
    pub switched_parts: Vec<parts::SwitchedPart>,
    /// A mask over the body's joints: 1 from the waist up, and 0 below.
    pub upper_body: Option<Arc<[f32]>>,
    /// The hip, knee and foot joints of each leg that uses foot IK.
    pub legs: Vec<[usize; 3]>,
    /// The look-at joints, which together turn towards a target.
    pub look_at_joints: Vec<usize>,
    /// Parents come before their children.
    pub springs: Vec<SpringBone>,
}

impl Rig {
    pub fn load(context: &mut LoadContext, keys: RigKeys) -> Option<Self> {
        let model = context.loader.named_model(keys.model)?;
        let skeleton = model.skeleton.clone();
        let mut subtree = |name| Some(skeleton.subtree(Self::joint(context, &skeleton, name)?));
        let hidden: Vec<_> = keys.hide.iter().filter_map(&mut subtree).collect();
        let upper_body = keys.upper_body.map(|name| subtree(name).unwrap_or_default());
        let leg = |name| {
            let foot = Self::joint(context, &skeleton, name)?;
            let leg_joints =
                skeleton.parent(foot).and_then(|knee| Some([skeleton.parent(knee)?, knee, foot]));
            let too_short =
                || "a foot needs a shin and a thigh above it; name the joint at the ankle".into();
            context.loader.report(name, leg_joints.ok_or_else(too_short))
        };
        let legs = keys.feet.iter().filter_map(leg).collect();
        let look =
            keys.look.iter().filter_map(|name| Self::joint(context, &skeleton, name)).collect();
        let joints = || 0..skeleton.len();
        let mut rig = Self {
            hierarchy: RigHierarchy::new(
                skeleton.clone(),
                compile_hooks(context, &skeleton, keys.hooks),
                keys.correction,
            ),
            models: vec![model],
            switched_parts: Vec::new(),
            legs,
            look_at_joints: look,
            springs: springs::compile(context, &skeleton, keys.springs),
            hidden: joints().map(|joint| hidden.iter().any(|part| part.contains(&joint))).collect(),
            upper_body: upper_body
                .map(|upper| joints().map(|joint| f32::from(upper.contains(&joint))).collect()),
        };
        for (name, hanger) in &keys.hangers.0 {
            let scale = Vec3::splat(hanger.scale.map_or(1.0, |scale| scale.0));
            let local =
                Affine3A::from_scale_rotation_translation(scale, hanger.rotation.0, hanger.offset);
            let placement = HangerPlacement {
                name: name.get_ref(),
                model: &hanger.model,
                hook: &hanger.hook,
                local,
                inherit_scale: hanger.inherit_scale.unwrap_or(true),
                hooks: &hanger.hooks,
            };
            rig.attach(context, placement);
        }
        Some(rig)
    }

    pub fn attach(&mut self, context: &mut LoadContext, placement: HangerPlacement) -> Option<()> {
        let HangerPlacement { name, model, hook, local, inherit_scale, hooks } = placement;
        let from = Self::hook(context, &self.hierarchy, hook);
        let (model, from) = context.loader.named_model(model).zip(from)?;
        let hanger = Hanger { name: name.into(), from, local, inherit_scale };
        let hooks = compile_hooks(context, &model.skeleton, hooks);
        self.hierarchy.attach(hanger, model.skeleton.clone(), hooks);
        self.models.push(model);
        Some(())
    }

    /// Makes a hidden node and its children visible again.
    pub fn reveal(&mut self, context: &mut LoadContext, node: &Name) {
        let skeleton = self.hierarchy.skeleton(RigHierarchy::BODY);
        if let Some(joint) = Self::joint(context, skeleton, node) {
            Arc::make_mut(&mut self.hidden)[skeleton.subtree(joint)].fill(false);
        }
    }

    /// Finds a hook or joint on the body, or failing that on an attached model.
    pub fn hook(
        context: &mut LoadContext,
        hierarchy: &RigHierarchy,
        name: &Name,
    ) -> Option<HookRef> {
        let known = (0..hierarchy.piece_count()).flat_map(|piece| {
            let joints = hierarchy.skeleton(piece).names().iter().map(String::as_str);
            hierarchy.declared_hooks(piece).map(|(name, _)| name).chain(joints)
        });
        let found = hierarchy.find_hook(RigHierarchy::BODY, name.get_ref(), true);
        context
            .loader
            .report(name, found.ok_or_else(|| unknown_name("hook or joint", name.get_ref(), known)))
    }

    fn joint(context: &mut LoadContext, skeleton: &Skeleton, name: &Name) -> Option<usize> {
        let unknown = || unknown_name("joint", name.get_ref(), skeleton.names());
        context.loader.report(name, skeleton.find(name.get_ref()).ok_or_else(unknown))
    }
}

fn compile_hooks(
    context: &mut LoadContext,
    skeleton: &Skeleton,
    data: &NamedTable<HookData>,
) -> Vec<(String, Hook)> {
    let compile = |(name, data): &(Name, HookData)| {
        let hook = Hook {
            joint: data.joint.as_ref().and_then(|joint| Rig::joint(context, skeleton, joint)),
            offset: data.offset,
            rotation: data.rotation.0,
            fixed_direction: data.fixed_direction,
        };
        (name.get_ref().clone(), hook)
    };
    data.0.iter().map(compile).collect()
}
