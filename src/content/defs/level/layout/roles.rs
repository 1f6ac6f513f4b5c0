//! Decides from their names which nodes of a placed model are drawn, and which are solid.

use std::collections::HashSet;
use std::sync::Arc;

use crate::content::data::Spanned;
use crate::content::data::values::OneOrMany;
use crate::content::model::{ModelPart, Topology};
use crate::content::{Loader, Model, unknown_name};

/// The names of some nodes of a model.
pub type NodeNames = Spanned<OneOrMany<String>>;

/// What a node's mesh stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocks {
    Nothing,
    /// Fighters, but not blades, shots, sight or the camera.
    Bodies,
    Everything,
}

/// Each list has an item for each joint of the model.
#[derive(Debug)]
pub struct NodeRoles {
    pub hidden: Arc<[bool]>,
    pub blocks: Vec<Blocks>,
    /// False for the nodes that `only` or `without` leave out. Their lights do not shine.
    pub is_placed: Vec<bool>,
}

#[derive(Clone, Copy, PartialEq)]
enum Named {
    Scenery,
    Collision,
    Barrier,
    LeftOut,
}

impl NodeRoles {
    /// For a level's own `model`, in which `barrier…` nodes are invisible walls.
    pub fn of_level(model: &Model) -> Self {
        Self::new(model, true, vec![true; model.skeleton.len()])
    }

    /// For a piece. Kits name their railings `barrier`, so here that name means nothing.
    pub fn of_piece(model: &Model, is_placed: Vec<bool>) -> Self {
        Self::new(model, false, is_placed)
    }

    /// If any nodes are named `collision…`, they replace the visible meshes as collision geometry.
    fn new(model: &Model, has_barriers: bool, is_placed: Vec<bool>) -> Self {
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
        for (role, _) in named.iter_mut().zip(&is_placed).filter(|(_, is_placed)| !**is_placed) {
            *role = Named::LeftOut;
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
            Named::LeftOut => Blocks::Nothing,
        };
        Self {
            hidden: named.iter().map(|role| *role != Named::Scenery).collect(),
            blocks: named.iter().map(blocks).collect(),
            is_placed,
        }
    }

    pub fn without_collision(&self) -> Self {
        Self {
            hidden: self.hidden.clone(),
            blocks: vec![Blocks::Nothing; self.blocks.len()],
            is_placed: self.is_placed.clone(),
        }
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

/// For each joint, whether it is placed. Each name stands for a node and its children. Where both
/// lists apply, the one that names the nearer node wins.
pub(super) fn select_nodes(
    loader: &mut Loader,
    model: &Model,
    only: Option<&NodeNames>,
    without: Option<&NodeNames>,
) -> Option<Vec<bool>> {
    let (skeleton, names) = (&model.skeleton, model.skeleton.names());
    let known: HashSet<&String> = names.iter().collect();
    let mut resolve = |list: Option<&NodeNames>| -> Option<HashSet<&String>> {
        let find = |name: Spanned<String>| {
            let found = known.get(name.get_ref()).copied();
            loader.report(&name, found.ok_or_else(|| unknown_name("node", name.get_ref(), names)))
        };
        list.into_iter().flat_map(OneOrMany::names).map(find).collect()
    };
    let (kept, dropped) = (resolve(only)?, resolve(without)?);
    let mut is_placed: Vec<bool> = Vec::new();
    for (joint, name) in names.iter().enumerate() {
        let inherited = skeleton.parent(joint).map_or(only.is_none(), |parent| is_placed[parent]);
        is_placed.push(!dropped.contains(name) && (inherited || kept.contains(name)));
    }
    Some(is_placed)
}
