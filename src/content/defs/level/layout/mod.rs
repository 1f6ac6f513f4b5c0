//! What a level places: its model, pieces, decor, lights, ladders, markers and prefabs. They compile
//! to flat lists in the level's own space.

mod budget;
mod builder;
mod grid;
mod height_map;
mod keys;
mod ladders;
mod lights;
mod markers;
mod prefab;
mod roles;
mod shape;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub use budget::GameBudget;
pub(super) use builder::{LayoutBuilder, PieceData};
pub use height_map::TerrainData;
pub(super) use keys::with_piece_keys;
pub use keys::{PieceKeys, Size};
pub(super) use ladders::LadderData;
pub use ladders::PlacedLadder;
pub use lights::Light;
pub(super) use lights::LightData;
pub(super) use markers::MarkerData;
pub use markers::{Markers, ResolvedPlacement};
pub use roles::{Blocks, NodeNames, NodeRoles};
pub use shape::Shapes;

use super::spawn::PrefabStart;
use crate::content::fx::Script;
use crate::content::{Id, Loader, Model};
use crate::math::{Bounds, without_scale};
use budget::Cost;
use shape::Shape;

/// One copy of a model in a level.
#[derive(Clone, Debug)]
pub struct Piece {
    pub model: Arc<Model>,
    /// It may mirror, and scale each axis differently. For a box, a ramp or stairs it includes the
    /// size, because their models fill a cube of one metre.
    pub transform: Affine3A,
    pub roles: Arc<NodeRoles>,
    pub origin: Origin,
}

/// The entry of a level's file that placed something. All the copies in a grid share their entry,
/// and so does everything in a prefab.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Origin {
    /// Such as `data/levels/crypt.toml`. It is the level's own file, or one that it extends.
    pub file: Arc<str>,
    /// `model`, `pieces`, `decor`, `lights`, `ladders` or `markers`.
    pub key: &'static str,
    /// The entry's index under that key, in that file. It is 0 for the model and for a marker.
    pub index: usize,
}

/// Numbers the entries under one key, starting again in each file that `extends` has merged.
struct Origins {
    key: &'static str,
    last: Option<Origin>,
}

impl Origins {
    fn of(key: &'static str) -> Self {
        Self { key, last: None }
    }

    fn next(&mut self, loader: &Loader, entry: &Range<usize>) -> Origin {
        let (file, _) = loader.sources.origin(entry);
        let origin = match self.last.take().filter(|last| *last.file == *file) {
            Some(last) => Origin { index: last.index + 1, ..last },
            None => Origin { file: file.into(), key: self.key, index: 0 },
        };
        self.last.insert(origin).clone()
    }
}

/// Everything that one file, or one entry of it, places.
pub(super) struct Layout {
    /// The file's own `model`, which is also its first piece.
    pub model: Option<Arc<Model>>,
    pub pieces: Vec<Piece>,
    pub lights: Vec<Light>,
    pub ladders: Vec<PlacedLadder>,
    pub effects: Vec<(Id<Script>, Affine3A)>,
    /// The `fighters` of prefabs. A level compiles its own.
    pub fighters: Vec<PrefabStart>,
    pub markers: Arc<Markers>,
    /// The bounds of its pieces.
    bounds: Bounds,
    cost: Cost,
    /// How many prefabs deep it goes.
    depth: usize,
}

impl Layout {
    fn empty() -> Self {
        Self {
            model: None,
            pieces: Vec::new(),
            lights: Vec::new(),
            ladders: Vec::new(),
            effects: Vec::new(),
            fighters: Vec::new(),
            markers: Arc::default(),
            bounds: Bounds::EMPTY,
            cost: Cost::default(),
            depth: 0,
        }
    }

    fn of_shape(Shape { model, roles, size, bounds, cost }: Shape) -> Self {
        let transform = Affine3A::from_scale(size);
        Self {
            markers: Arc::new(Markers::of_model(Some(model.clone()))),
            pieces: vec![Piece { model, transform, roles, origin: Origin::default() }],
            bounds: bounds.transformed(&transform),
            cost,
            ..Self::empty()
        }
    }

    /// A copy in which nothing is solid.
    fn without_collision(&self) -> Self {
        let mut roles = HashMap::new();
        let piece = |piece: &Piece| {
            let roles = roles.entry(Arc::as_ptr(&piece.roles));
            let roles = roles.or_insert_with(|| Arc::new(piece.roles.without_collision()));
            Piece { roles: roles.clone(), ..piece.clone() }
        };
        Self {
            model: self.model.clone(),
            pieces: self.pieces.iter().map(piece).collect(),
            lights: self.lights.clone(),
            ladders: self.ladders.clone(),
            effects: self.effects.clone(),
            fighters: self.fighters.clone(),
            markers: self.markers.clone(),
            ..*self
        }
    }

    fn size(&self) -> Vec3 {
        if self.bounds.is_empty() { Vec3::ZERO } else { self.bounds.size() }
    }

    /// Adds a copy of `inner`, apart from its markers and its cost.
    fn add_copy(&mut self, inner: &Self, at: Affine3A, origin: &Origin) {
        self.pieces.extend(inner.pieces.iter().map(|piece| Piece {
            model: piece.model.clone(),
            transform: at * piece.transform,
            roles: piece.roles.clone(),
            origin: origin.clone(),
        }));
        self.lights.extend(inner.lights.iter().map(|light| Light {
            source: light.source.clone(),
            transform: without_scale(&(at * light.transform)),
            origin: origin.clone(),
        }));
        self.ladders.extend(inner.ladders.iter().map(|ladder| ladder.transformed(at)));
        let effects = inner.effects.iter();
        self.effects.extend(effects.map(|&(fx, local)| (fx, without_scale(&(at * local)))));
        self.fighters.extend(
            inner
                .fighters
                .iter()
                .map(|start| PrefabStart { prefab: at * start.prefab, ..start.clone() }),
        );
        self.bounds = self.bounds.union(inner.bounds.transformed(&at));
    }

    /// A hash of everything solid. For a level that is only a model, it is that model's id.
    pub fn collision_id(&self) -> u64 {
        let placed = self.pieces.iter().skip(self.model.is_some().into());
        let mut bytes = Vec::new();
        let add = |id: u64, piece: &Piece| {
            bytes.clear();
            bytes.extend(piece.model.id.to_le_bytes());
            bytes.extend(piece.transform.to_cols_array().into_iter().flat_map(f32::to_le_bytes));
            bytes.extend(piece.roles.blocks.iter().map(|&blocks| blocks as u8));
            xxh3_64_with_seed(&bytes, id)
        };
        let id = self.model.as_ref().map_or(0, |model| model.id);
        placed.filter(|piece| piece.roles.is_solid()).fold(id, add)
    }
}
