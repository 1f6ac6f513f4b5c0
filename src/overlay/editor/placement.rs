//! Reads and changes an entry's position, yaw and size, whichever keys its kind uses for them.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};

use super::shape::Placed;
use crate::content::edit::{EntryKind, LevelEntry};

/// The sizes, in metres, that the level has when an entry omits them.
const DEFAULT_AREA: [f32; 2] = [4.0, 4.0];
const DEFAULT_GATE_HEIGHT: f32 = 10.0;

/// Its position, relative to its marker if it has one.
pub fn position(entry: &LevelEntry) -> Vec3 {
    entry.numbers("position").unwrap_or_default().into()
}

pub fn translate(entry: &mut LevelEntry, offset: Vec3) {
    let old = position(entry);
    // Turning about a pivot leaves rounding errors, which must not rewrite a number.
    let new = Vec3::select(offset.abs().cmplt(Vec3::splat(5e-4)), old, old + offset);
    if new != old {
        entry.set_numbers("position", new.into());
    }
}

pub fn has_yaw(entry: &LevelEntry) -> bool {
    !matches!(entry.kind, EntryKind::Light | EntryKind::Pickup | EntryKind::Area | EntryKind::Thing)
}

pub fn set_yaw(entry: &mut LevelEntry, degrees: f32) {
    entry.set_number("yaw", 180.0 - (180.0 - degrees).rem_euclid(360.0));
}

/// Whether it belongs on the ground, and so follows the ground when it is dragged.
pub fn stands(entry: &LevelEntry) -> bool {
    matches!(entry.kind, EntryKind::Player | EntryKind::Fighter | EntryKind::Pickup)
}

/// `box`, `ramp` or `stairs`, if it is one of those.
pub fn block_key(entry: &LevelEntry) -> Option<&'static str> {
    entry.shape_key().filter(|key| !matches!(*key, "model" | "prefab" | "terrain"))
}

/// Its size along its own axes, if its keys give one. An axis that it has no key for is 0.
pub fn size(entry: &LevelEntry) -> Option<Vec3> {
    let flat = |[x, z]: [f32; 2]| Vec3::new(x, 0.0, z);
    match (entry.kind, block_key(entry)) {
        (_, Some(key)) => entry.numbers(key).map(Vec3::from),
        (EntryKind::Area, _) => Some(flat(entry.numbers("area").unwrap_or(DEFAULT_AREA))),
        (EntryKind::Fighter, _) => entry.numbers("area").map(flat),
        (EntryKind::Gate, _) => {
            let height = entry.number("height").unwrap_or(DEFAULT_GATE_HEIGHT);
            Some(Vec3::new(entry.number("width")?, height, 0.0))
        }
        _ => None,
    }
}

pub fn set_size(entry: &mut LevelEntry, new: Vec3) {
    let old = size(entry).unwrap_or_default();
    match (entry.kind, block_key(entry)) {
        _ if new == old => {}
        (_, Some(key)) => entry.set_numbers(key, new.into()),
        (EntryKind::Gate, _) => {
            for (key, axis) in [("width", 0), ("height", 1)] {
                if new[axis] != old[axis] {
                    entry.set_number(key, new[axis]);
                }
            }
        }
        _ => entry.set_numbers("area", [new.x, new.z]),
    }
}

/// A turn about a vertical axis, followed by a move.
#[derive(Clone, Copy, Default)]
pub struct Motion {
    pub pivot: Vec3,
    pub degrees: f32,
    pub offset: Vec3,
}

impl Motion {
    pub fn by(offset: Vec3) -> Self {
        Self { offset, ..Self::default() }
    }

    fn displacement(self, point: Vec3) -> Vec3 {
        let arm = point - self.pivot;
        Quat::from_rotation_y(self.degrees.to_radians()) * arm - arm + self.offset
    }

    /// Moved copies of the entries, which keep their places relative to each other.
    pub fn apply(self, entries: &[(&LevelEntry, &Placed)]) -> Vec<LevelEntry> {
        let markers = entries.iter().filter(|(entry, _)| entry.kind == EntryKind::Marker);
        let markers: BTreeMap<_, _> =
            markers.filter_map(|(entry, placed)| Some((entry.name()?, placed.origin))).collect();
        let moved = |&(entry, placed): &(&LevelEntry, &Placed)| {
            // An entry already moves with its marker.
            let marker = entry.text("marker").and_then(|name| markers.get(name));
            let carried = marker.map_or(Vec3::ZERO, |&marker| self.displacement(marker));
            let mut entry = entry.clone();
            translate(&mut entry, self.displacement(placed.origin) - carried);
            if self.degrees != 0.0 && has_yaw(&entry) {
                set_yaw(&mut entry, placed.yaw + self.degrees);
            }
            // An area always lies along the axes, so a quarter turn swaps its sides.
            let is_area = matches!(entry.kind, EntryKind::Area | EntryKind::Fighter);
            let is_across = (45.0..135.0).contains(&self.degrees.rem_euclid(180.0));
            if let Some(size) = size(&entry).filter(|_| is_area && is_across) {
                set_size(&mut entry, Vec3::new(size.z, 0.0, size.x));
            }
            entry
        };
        entries.iter().map(moved).collect()
    }
}
