//! Decides from their names which nodes of a placed model are drawn, and which are solid.

use std::sync::Arc;

use crate::content::Model;
use crate::content::model::{ModelPart, Topology};

/// What a node's mesh stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocks {
    Nothing,
    /// Fighters, but not blades, shots, sight or the camera.
    Bodies,
    Everything,
}

/// Both lists have an item for each joint of the model.
#[derive(Debug)]
pub struct NodeRoles {
    pub hidden: Arc<[bool]>,
    pub blocks: Vec<Blocks>,
}

#[derive(Clone, Copy, PartialEq)]
enum Named {
    Scenery,
    Collision,
    Barrier,
}

impl NodeRoles {
    /// For a level's own `model`, in which `barrier…` nodes are invisible walls.
    pub fn of_level(model: &Model) -> Self {
        Self::new(model, true)
    }

    /// For a piece. Kits name their railings `barrier`, so here that name means nothing.
    pub fn of_piece(model: &Model) -> Self {
        Self::new(model, false)
    }

    /// If any nodes are named `collision…`, they replace the visible meshes as collision geometry.
    fn new(model: &Model, has_barriers: bool) -> Self {
        let mut named: Vec<Named> = Vec::new();
        for (joint, name) in model.skeleton.names().iter().enumerate() {
            let inherited =
                model.skeleton.parent(joint).map_or(Named::Scenery, |parent| named[parent]);
            named.push(match name.to_lowercase() {
                name if name.starts_with("collision") => Named::Collision,
                name if name.starts_with("barrier") && has_barriers => Named::Barrier,
                _ => inherited,
            });
        }
        let is_collider = |part: &ModelPart| {
            let mut primitives = model.meshes[part.mesh].primitives.iter();
            named[part.joint] == Named::Collision
                && primitives.any(|primitive| primitive.topology == Topology::Triangles)
        };
        let has_collider = model.parts.iter().any(is_collider);
        let blocks = |role: &Named| match role {
            Named::Scenery if has_collider => Blocks::Nothing,
            Named::Scenery | Named::Collision => Blocks::Everything,
            Named::Barrier => Blocks::Bodies,
        };
        Self {
            hidden: named.iter().map(|role| *role != Named::Scenery).collect(),
            blocks: named.iter().map(blocks).collect(),
        }
    }

    pub fn without_collision(&self) -> Self {
        Self { hidden: self.hidden.clone(), blocks: vec![Blocks::Nothing; self.blocks.len()] }
    }

    pub fn is_solid(&self) -> bool {
        self.blocks.iter().any(|blocks| *blocks != Blocks::Nothing)
    }

    /// A question about barriers that have a material, and so were probably meant to be seen.
    pub(super) fn doubtful_barriers(&self, model: &Model) -> Option<String> {
        let default_material = model.materials.len() - 1;
        let mut doubtful = model.parts.iter().filter(|part| {
            let mut primitives = model.meshes[part.mesh].primitives.iter();
            self.blocks[part.joint] == Blocks::Bodies
                && primitives.any(|primitive| primitive.material != default_material)
        });
        let name = &model.skeleton.names()[doubtful.next()?.joint];
        let others = match doubtful.count() {
            0 => String::new(),
            count => format!(" (and {count} more)"),
        };
        Some(format!(
            "the node `{name}`{others} has a material, but is not drawn, because a name that starts with `barrier` makes an invisible wall; rename it if it should be seen, or else remove its material"
        ))
    }
}
