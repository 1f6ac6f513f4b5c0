//! An anchor turns a fighter into a place: the one way that effects and sounds are put on one.

use glam::{Affine3A, Vec3};

use super::{Figure, FigurePose, HookRef};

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

/// It holds names, not indices, so it outlives a change of weapon or skeleton.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Anchor {
    pub hook: Option<String>,
    /// The child model to look on, in place of the body.
    pub hanger: Option<String>,
    pub offset: Vec3,
    pub space: OffsetSpace,
    pub fallback: Fallback,
}

impl Anchor {
    /// The anchor's frame on a fighter `height` metres tall.
    pub fn resolve(&self, figure: &Figure, pose: &FigurePose, height: f32) -> Affine3A {
        self.on_hook(figure, pose).unwrap_or_else(|| {
            let mut frame = figure.root(pose, Figure::BODY);
            if self.fallback == Fallback::Centre {
                frame.translation.y += 0.75 * height;
            }
            frame
        })
    }

    pub fn find(&self, figure: &Figure) -> Option<HookRef> {
        let piece = match &self.hanger {
            Some(name) => figure.find_hanger(name)?,
            None => Figure::BODY,
        };
        figure.find_hook(piece, self.hook.as_deref()?, false)
    }

    fn on_hook(&self, figure: &Figure, pose: &FigurePose) -> Option<Affine3A> {
        let hook = self.find(figure)?;
        let mut frame = figure.hook_world(pose, hook);
        let space = match self.space {
            OffsetSpace::Hook => frame,
            OffsetSpace::Model => figure.root(pose, hook.piece),
        };
        frame.translation += space.transform_vector3a(self.offset.into());
        Some(frame)
    }
}

#[cfg(test)]
mod tests;
