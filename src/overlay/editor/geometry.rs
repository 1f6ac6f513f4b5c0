//! Where each entry is, and what shape it has. Places come from the files, so that they are right
//! before a save has loaded. Shapes come from the loaded level, which has expanded grids and prefabs.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Weak};

use glam::{Affine3A, EulerRot, Quat, Vec3};

use super::placement;
use super::shape::{Part, Placed, Shape};
use crate::content::edit::{EntryKind, LevelEntry, LevelSheet};
use crate::content::level::{Level, Markers};
use crate::content::model::BlockOut;
use crate::content::{AssetCache, Content, Files, Loader, Model, Names};
use crate::math::{Bounds, yaw_of};
use crate::overlay::viewport::picking::MAX_DISTANCE;
use crate::physics::Layers;
use crate::sim::Sim;

/// Metres from a start to its icon, which is then about where the fighter's head is.
const START_ICON_HEIGHT: f32 = 1.9;

#[derive(Default)]
pub struct Geometry {
    /// One for each entry of the sheet.
    pub placed: Vec<Placed>,
    /// The content that the rest was taken from, when it last matched the files.
    content: Weak<Content>,
    markers: Arc<Markers>,
    /// By [`shape_key`].
    shapes: HashMap<String, Arc<Shape>>,
    /// The [`place_key`] of each solid entry that the game is showing.
    loaded: HashSet<String>,
    /// Models for entries that have not loaded, by `model`, or by `box`, `ramp` or `stairs`.
    models: HashMap<String, Arc<Model>>,
}

/// The distance to the level's first surface along a ray.
pub fn cast_ray(sim: &Sim, from: Vec3, direction: Vec3) -> Option<f32> {
    sim.collision().cast_ray(Layers::CAMERA, from, direction, MAX_DISTANCE).map(|hit| hit.distance)
}

impl Geometry {
    pub fn new(sheet: &LevelSheet, sim: &Sim) -> Self {
        let blocks =
            [("box", BlockOut::BOX), ("ramp", BlockOut::Ramp), ("stairs", BlockOut::Steps(10))];
        let models =
            blocks.map(|(key, block)| (key.into(), Arc::new(block.model(Vec3::splat(0.5)))));
        let markers = sim.level().markers.clone();
        let mut geometry = Self { markers, models: models.into(), ..Self::default() };
        geometry.place_all(sheet);
        geometry
    }

    /// Reads a model under `assets/`, so that it can be shown before the level has loaded it.
    pub fn load_model(&mut self, files: &Files, name: &str) -> Result<(), String> {
        let model = Loader::new(files, Names::default(), &mut AssetCache::default()).model(name)?;
        self.models.insert(name.into(), model);
        Ok(())
    }

    /// Takes shapes from the level in play, which must have been loaded from `sheet`.
    pub fn follow(&mut self, sheet: &LevelSheet, sim: &Sim, files: &Files) {
        let content = Arc::downgrade(sim.content());
        if !std::mem::replace(&mut self.content, content.clone()).ptr_eq(&content) {
            self.take_shapes(sheet, sim.level());
            // Movers are not among the level's pieces, so their shapes are always estimated.
            let movers = sheet.entries.iter().filter(|entry| entry.kind == EntryKind::Mover);
            for name in movers.filter_map(|mover| mover.text("model")) {
                if !self.models.contains_key(name) {
                    self.load_model(files, name).ok();
                }
            }
            self.place_all(sheet);
        }
    }

    fn take_shapes(&mut self, sheet: &LevelSheet, level: &Level) {
        let mut pieces = HashMap::<_, Vec<_>>::new();
        for piece in level.pieces.iter() {
            pieces.entry(&piece.origin).or_default().push(piece);
        }
        let pieces: HashMap<_, _> = pieces
            .into_iter()
            .filter_map(|(origin, pieces)| {
                Some((sheet.path_of(&origin.file, origin.key, origin.index)?, pieces))
            })
            .collect();
        (self.markers, self.shapes, self.loaded) =
            (level.markers.clone(), HashMap::new(), HashSet::new());
        for entry in sheet.entries.iter().filter(|entry| is_solid(entry)) {
            let (placed, key) = (self.place(entry, sheet), shape_key(entry));
            self.loaded.insert(place_key(&key, placed.origin, placed.yaw));
            let (to_local, Some(pieces)) = (placed.frame().inverse(), pieces.get(&entry.path))
            else {
                continue;
            };
            let parts = pieces.iter().map(|piece| Part {
                model: piece.model.clone(),
                transform: to_local * piece.transform,
            });
            self.shapes.entry(key).or_insert_with(|| Arc::new(Shape::of(parts.collect())));
        }
    }

    pub fn place_all(&mut self, sheet: &LevelSheet) {
        self.placed = sheet.entries.iter().map(|entry| self.place(entry, sheet)).collect();
    }

    pub fn place(&self, entry: &LevelEntry, sheet: &LevelSheet) -> Placed {
        self.place_at_marker(entry, |name| sheet.marker(name))
    }

    /// Places edited entries, any of which may be the marker of another.
    pub fn place_together(&self, entries: &[LevelEntry], sheet: &LevelSheet) -> Vec<Placed> {
        let markers = entries.iter().filter(|entry| entry.kind == EntryKind::Marker);
        let markers: HashMap<_, _> =
            markers.filter_map(|marker| Some((marker.name()?, marker))).collect();
        let marker = |name: &str| markers.get(name).copied().or(sheet.marker(name));
        entries.iter().map(|entry| self.place_at_marker(entry, marker)).collect()
    }

    fn place_at_marker<'a>(
        &self,
        entry: &LevelEntry,
        written: impl Fn(&str) -> Option<&'a LevelEntry>,
    ) -> Placed {
        let marker = entry.text("marker").and_then(|name| match written(name) {
            Some(marker) => {
                Some((placement::position(marker), marker.number("yaw").unwrap_or(0.0)))
            }
            None => self.markers.find(name).map(|marker| {
                (marker.translation.into(), yaw_of(marker.transform_vector3(Vec3::Z)).to_degrees())
            }),
        });
        let (marker_position, marker_yaw) = marker.unwrap_or_default();
        let origin = marker_position + placement::position(entry);
        let yaw =
            if placement::has_yaw(entry) { entry.number("yaw").unwrap_or(marker_yaw) } else { 0.0 };
        let key = is_solid(entry).then(|| shape_key(entry));
        let known = key.as_ref().and_then(|key| self.shapes.get(key)).cloned();
        let is_start = matches!(entry.kind, EntryKind::Player | EntryKind::Fighter);
        Placed {
            origin,
            yaw,
            shape: known.unwrap_or_else(|| Arc::new(self.estimate_shape(entry))),
            icon_height: if is_start { START_ICON_HEIGHT } else { 0.0 },
            is_solid: key.is_some(),
            is_resizable: ["grid", "rotation", "scale"].iter().all(|key| entry.get(key).is_none()),
            is_loaded: key.is_none_or(|key| self.loaded.contains(&place_key(&key, origin, yaw))),
        }
    }

    /// The shape of one copy of an entry, from its keys alone.
    fn estimate_shape(&self, entry: &LevelEntry) -> Shape {
        let size = placement::size(entry);
        let name = entry.text("model").or(placement::block_key(entry));
        let Some(model) = name.and_then(|name| self.models.get(name)).cloned() else {
            let size = size.unwrap_or(if is_solid(entry) { Vec3::ONE } else { Vec3::ZERO });
            let half = size.with_y(0.0) / 2.0;
            return Shape {
                bounds: Bounds::from_points([-half, half.with_y(size.y)]),
                parts: Vec::new(),
            };
        };
        let scale =
            entry.numbers("scale").map(Vec3::from).or(entry.number("scale").map(Vec3::splat));
        let [x, y, z] = entry.numbers("rotation").unwrap_or_default().map(f32::to_radians);
        let transform = Affine3A::from_quat(Quat::from_euler(EulerRot::YXZ, y, x, z))
            * Affine3A::from_scale(scale.unwrap_or(Vec3::ONE) * size.unwrap_or(Vec3::ONE));
        Shape::of(vec![Part { model, transform }])
    }
}

fn is_solid(entry: &LevelEntry) -> bool {
    matches!(entry.kind, EntryKind::Piece | EntryKind::Decor | EntryKind::Mover)
}

/// The same for entries that have the same shape, wherever they are.
fn shape_key(entry: &LevelEntry) -> String {
    let keys = entry.value.as_table().into_iter().flatten();
    let keys = keys.filter(|(key, _)| !matches!(key.as_str(), "position" | "yaw" | "marker"));
    keys.map(|(key, value)| format!("{key}={value};")).collect()
}

fn place_key(shape_key: &str, origin: Vec3, yaw: f32) -> String {
    format!("{shape_key}{origin}{yaw}")
}
