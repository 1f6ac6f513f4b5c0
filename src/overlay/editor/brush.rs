//! What the palette adds, and how a click or a drag gives it a place and a size.

use glam::{Quat, Vec3};

use super::placement;
use crate::content::edit::{EntryKind, LevelEntry};
use crate::math::yaw_of;

/// Metres above the ground at which a light is added.
const LIGHT_HEIGHT: f32 = 2.5;
/// The rise of a drawn ramp or flight of stairs, for each metre of its run.
const GRADIENT: f32 = 0.5;
const DEFAULT_MARKER_NAME: &str = "marker";

#[derive(Clone)]
pub struct Brush {
    pub label: String,
    /// What is added, at the origin.
    pub entry: LevelEntry,
    /// Degrees.
    pub yaw: f32,
    /// Whether it is added on the surface under the pointer. If not, it is added on the work plane.
    pub is_on_surfaces: bool,
    stroke: Stroke,
}

/// What a drag draws.
#[derive(Clone, Copy, PartialEq)]
enum Stroke {
    /// Nothing: it only turns the entry to face the pointer.
    Point,
    /// Its footprint, from corner to corner.
    Footprint,
    /// The same, with its top where it is drawn.
    Floor,
    /// The same, rising in the direction of the drag.
    Slope,
    /// Its length, from end to end.
    Line,
}

impl Brush {
    fn new(label: &str, entry: LevelEntry, stroke: Stroke) -> Self {
        // A wall begins where another ends, and would otherwise start on top of it.
        let is_on_surfaces = !matches!(stroke, Stroke::Floor | Stroke::Line);
        Self { label: label.into(), entry, yaw: 0.0, is_on_surfaces, stroke }
    }

    pub fn blocks() -> Vec<Self> {
        let blocks = [
            ("Floor", "box = [4, 0.5, 4]", Stroke::Floor),
            ("Wall", "box = [4, 3, 0.5]", Stroke::Line),
            ("Box", "box = [1, 1, 1]", Stroke::Footprint),
            ("Ramp", "ramp = [2, 2, 4]", Stroke::Slope),
            ("Stairs", "stairs = [2, 2, 4]", Stroke::Slope),
        ];
        let piece = |text| LevelEntry::new(EntryKind::Piece, "pieces", None, text);
        blocks.map(|(label, text, stroke)| Self::new(label, piece(text), stroke)).into()
    }

    pub fn fixtures() -> Vec<Self> {
        let listed = |kind, key, text: &str| LevelEntry::new(kind, key, None, text);
        let trigger = |action| {
            listed(EntryKind::Area, "triggers", &format!("when.reach.area = [2, 2]\n{action}"))
        };
        let light = "color = '#ffd9a0'\nintensity = 7\nrange = 12";
        let marker = LevelEntry::new(EntryKind::Marker, "markers", Some(DEFAULT_MARKER_NAME), "");
        vec![
            Self::new("Light", listed(EntryKind::Light, "lights", light), Stroke::Point),
            Self::new("Marker", marker, Stroke::Point),
            Self::new("Trigger", trigger("prompt = 'You are here.'"), Stroke::Footprint),
            Self::new("Goal", trigger("end = 'won'"), Stroke::Footprint),
            Self::new(
                "Other player",
                listed(EntryKind::Player, "other_players", ""),
                Stroke::Point,
            ),
        ]
    }

    /// `key` is `character`, `model` or `prefab`.
    pub fn named(key: &str, name: &str) -> Self {
        let mut entry = match key {
            "character" => LevelEntry::new(EntryKind::Fighter, "fighters", None, ""),
            _ => LevelEntry::new(EntryKind::Piece, "pieces", None, ""),
        };
        entry.set(key, name);
        Self::new(name, entry, Stroke::Point)
    }

    pub fn hint(&self) -> &'static str {
        match self.stroke {
            Stroke::Point => "Click to add it, or drag to add it and turn it.",
            Stroke::Footprint | Stroke::Floor => "Click to add it, or drag from corner to corner.",
            Stroke::Slope => "Click to add it, or drag from a bottom corner to the far top corner.",
            Stroke::Line => "Click to add it, or drag from end to end.",
        }
    }

    /// The entry that a drag between two points adds. For a click they are the same point.
    pub fn stroke(&self, from: Vec3, to: Vec3, snapping: super::Snapping) -> LevelEntry {
        let (mut entry, drag) = (self.entry.clone(), (to - from).with_y(0.0));
        let mut size = placement::size(&entry).unwrap_or_default();
        let (mut position, mut yaw) = (from + drag / 2.0, self.yaw);
        // A drag along one axis leaves the other at its usual size.
        let or_usual =
            |drawn: Vec3| Vec3::select(drawn.abs().cmplt(Vec3::splat(0.01)), size, drawn.abs());
        match self.stroke {
            _ if drag.length() < 0.01 => {}
            Stroke::Point => (position, yaw) = (from, snapping.degrees(yaw_of(drag).to_degrees())),
            Stroke::Footprint | Stroke::Floor => (size, yaw) = (or_usual(drag), 0.0),
            Stroke::Slope => {
                yaw = (yaw_of(drag).to_degrees() / 90.0).round() * 90.0;
                size = or_usual(Quat::from_rotation_y(-yaw.to_radians()) * drag);
                size.y = size.z * GRADIENT;
            }
            Stroke::Line => {
                // It overshoots each end by half its thickness, so that corners close.
                size.x = drag.length() + size.z;
                yaw = (yaw_of(drag).to_degrees() + 90.0).rem_euclid(180.0);
            }
        }
        position.y += match entry.kind {
            EntryKind::Light => LIGHT_HEIGHT,
            _ if self.stroke == Stroke::Floor => -size.y,
            _ => 0.0,
        };
        if entry.name().is_some_and(|name| name.trim().is_empty()) {
            entry.path[1] = DEFAULT_MARKER_NAME.into();
        }
        placement::set_size(&mut entry, size);
        entry.set_numbers("position", position.into());
        if placement::has_yaw(&entry) && ((yaw + 0.01).rem_euclid(360.0)) > 0.02 {
            placement::set_yaw(&mut entry, yaw);
        }
        entry
    }
}
