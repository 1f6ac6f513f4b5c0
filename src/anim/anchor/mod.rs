//! An anchor names a place on a fighter, as a hook and an offset. All effects and sounds attach to
//! fighters through one.

use glam::{Affine3A, Vec3};

use super::{HookRef, RigHierarchy, RigPose};

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OffsetSpace {
    /// The offset turns with the hook.
    #[default]
    Hook,
    /// The offset turns with the model, however the joint turns.
    Model,
}

/// Where an anchor lies when its hook or hanger is absent.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fallback {
    /// At the feet.
    Bottom,
    /// Three quarters of the way up.
    #[default]
    Centre,
}

/// An anchor holds names rather than indices, so it stays valid when the weapon or skeleton
/// changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Anchor {
    pub hook: Option<String>,
    /// The attached model on which to look for the hook, instead of the body.
    pub hanger: Option<String>,
    pub offset: Vec3,
    pub space: OffsetSpace,
    pub fallback: Fallback,
}

impl Anchor {
    /// The anchor's world transform on a fighter that is `height` metres tall.
    pub fn resolve(&self, rig: &RigHierarchy, pose: &RigPose, height: f32) -> Affine3A {
        self.resolve_on_hook(rig, pose).unwrap_or_else(|| {
            let mut transform = rig.root(pose, RigHierarchy::BODY);
            if self.fallback == Fallback::Centre {
                transform.translation.y += 0.75 * height;
            }
            transform
        })
    }

    pub fn find(&self, rig: &RigHierarchy) -> Option<HookRef> {
        let piece = match &self.hanger {
            Some(name) => rig.find_hanger(name)?,
            None => RigHierarchy::BODY,
        };
        rig.find_hook(piece, self.hook.as_deref()?, false)
    }

    fn resolve_on_hook(&self, rig: &RigHierarchy, pose: &RigPose) -> Option<Affine3A> {
        let hook = self.find(rig)?;
        let mut transform = rig.hook_world(pose, hook);
        let space = match self.space {
            OffsetSpace::Hook => transform,
            OffsetSpace::Model => rig.root(pose, hook.piece),
        };
        transform.translation += space.transform_vector3a(self.offset.into());
        Some(transform)
    }
}

#[cfg(test)]
mod tests;
