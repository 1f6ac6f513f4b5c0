//! Limits how much a level places. Copies are counted before they are made, so that a grid of
//! grids is refused at once.

use crate::content::Model;

const MAX_THINGS: u64 = 200_000;
/// Keeps the renderer's buffers within the sizes that every GPU allows.
const MAX_NODES: u64 = 500_000;
const MAX_TRIANGLES: u64 = 200_000_000;
const MAX_THINGS_IN_GAME: u64 = 4_000_000;

#[derive(Clone, Copy, Default)]
pub struct Cost {
    /// Pieces, lights, effects, starts and copies of prefabs.
    things: u64,
    nodes: u64,
    triangles: u64,
}

/// How much all the levels of a game have placed so far.
#[derive(Default)]
pub struct GameBudget {
    things: u64,
}

impl Cost {
    pub fn of_things(count: usize) -> Self {
        Self { things: count as u64, ..Self::default() }
    }

    pub fn of_model(model: &Model) -> Self {
        let skins = model.parts.iter().filter_map(|part| part.skin);
        let skin_joints: usize = skins.map(|skin| model.skins[skin].joints.len()).sum();
        let morphs = model.skeleton.rest().morph_weights.len();
        let primitives = model.parts.iter().flat_map(|part| &model.meshes[part.mesh].primitives);
        Self {
            things: 1,
            nodes: (model.transform_count() + skin_joints + morphs) as u64,
            triangles: primitives.map(|primitive| primitive.indices.len() as u64 / 3).sum(),
        }
    }

    /// The cost of placing a prefab that holds this much.
    pub fn as_prefab(self) -> Self {
        Self { things: self.things + 1, ..self }
    }

    /// Adds `copies` of `each`, unless that would pass a limit.
    pub fn add(&mut self, each: Self, copies: u64, game: &mut GameBudget) -> Result<(), String> {
        let sum = |total: u64, each: u64, limit: u64, scope: &str, what: &str| {
            let sum = total.saturating_add(each.saturating_mul(copies));
            let error =
                || format!("{scope} at most {limit} {what}; shrink a `grid`, or place less");
            (sum <= limit).then_some(sum).ok_or_else(error)
        };
        let (level, things) = ("a level places", "pieces, prefabs, lights, effects and starts");
        let total = Self {
            things: sum(self.things, each.things, MAX_THINGS, level, things)?,
            nodes: sum(self.nodes, each.nodes, MAX_NODES, level, "nodes of models")?,
            triangles: sum(self.triangles, each.triangles, MAX_TRIANGLES, level, "triangles")?,
        };
        let scope = "a game's levels and their prefabs together place";
        game.things = sum(game.things, each.things, MAX_THINGS_IN_GAME, scope, things)?;
        *self = total;
        Ok(())
    }
}
