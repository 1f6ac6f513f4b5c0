//! One thing that a level places, as its table is written.

use toml::{Table, Value};

use crate::content::data::edit::patch::{is_same, make_value_at, merge, value_at};
use crate::content::data::edit::toml_file::{KeyPath, PathSegment, child_path};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntryKind {
    Piece,
    Decor,
    Mover,
    Gate,
    Light,
    Marker,
    /// Where a player starts, or restarts after dying.
    Player,
    Fighter,
    Pickup,
    /// A step or a trigger that has a `when.reach`, or one of the `areas`.
    Area,
    Thing,
}

/// Where each kind is written. `#` stands for any item of a list, and `*` for any key of a table.
const PLACES: [(&str, EntryKind); 18] = [
    ("player", EntryKind::Player),
    ("other_players.#", EntryKind::Player),
    ("steps.#.checkpoint", EntryKind::Player),
    ("fighters.#", EntryKind::Fighter),
    ("steps.#.spawn.#", EntryKind::Fighter),
    ("triggers.#.spawn.#", EntryKind::Fighter),
    ("steps.#", EntryKind::Area),
    ("triggers.#", EntryKind::Area),
    ("steps.#.pickups.#", EntryKind::Pickup),
    ("triggers.#.pickups.#", EntryKind::Pickup),
    ("areas.*", EntryKind::Area),
    ("things.*", EntryKind::Thing),
    ("markers.*", EntryKind::Marker),
    ("lights.#", EntryKind::Light),
    ("gates.*", EntryKind::Gate),
    ("movers.*", EntryKind::Mover),
    ("decor.#", EntryKind::Decor),
    ("pieces.#", EntryKind::Piece),
];

/// The keys that say what a piece is.
const SHAPE_KEYS: [&str; 6] = ["model", "prefab", "box", "ramp", "stairs", "terrain"];

#[derive(Clone, Debug, PartialEq)]
pub struct LevelEntry {
    pub kind: EntryKind,
    /// The path of its table in the level. It identifies the entry until an earlier one in its list
    /// is removed.
    pub path: KeyPath,
    /// Its table, after `extends`.
    pub value: Value,
}

impl LevelEntry {
    /// An entry for the top-level list or table `key`, with the keys that `text` has in TOML.
    pub fn new(kind: EntryKind, key: &str, name: Option<&str>, text: &str) -> Self {
        let path = vec![key.into(), name.map_or(PathSegment::Index(0), PathSegment::from)];
        Self { kind, path, value: text.parse::<Table>().unwrap_or_default().into() }
    }

    pub(super) fn all_in(level: &Value) -> Vec<Self> {
        let mut entries = Vec::new();
        for (pattern, kind) in PLACES {
            let found = pattern.split('.').fold(vec![(KeyPath::new(), level)], |found, key| {
                found.iter().flat_map(|(path, value)| children(path, value, key)).collect()
            });
            let found =
                found.into_iter().map(|(path, value)| Self { kind, path, value: value.clone() });
            entries.extend(found.filter(|entry| entry.placement().is_some()));
        }
        entries
    }

    /// The path from its table to the one that holds its position.
    fn placement_path(&self) -> KeyPath {
        if self.is_reach_area() { vec!["when".into(), "reach".into()] } else { Vec::new() }
    }

    fn is_reach_area(&self) -> bool {
        self.kind == EntryKind::Area && !self.is_in("areas")
    }

    fn placement(&self) -> Option<&Table> {
        value_at(&self.value, &self.placement_path())?.as_table()
    }

    fn placement_mut(&mut self) -> Option<&mut Table> {
        let path = self.placement_path();
        make_value_at(&mut self.value, &path)?.as_table_mut()
    }

    /// A key of the table that holds its position. So are those of the methods below.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.placement()?.get(key)
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.placement_mut().and_then(|table| table.insert(key.into(), value.into()));
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    pub fn number(&self, key: &str) -> Option<f32> {
        finite(self.get(key)?)
    }

    pub fn numbers<const N: usize>(&self, key: &str) -> Option<[f32; N]> {
        let numbers: Option<Vec<f32>> = self.get(key)?.as_array()?.iter().map(finite).collect();
        numbers?.try_into().ok()
    }

    pub fn set_number(&mut self, key: &str, number: f32) {
        self.set(key, rounded(number.into()));
    }

    /// Numbers that have not changed keep all their digits.
    pub fn set_numbers<const N: usize>(&mut self, key: &str, numbers: [f32; N]) {
        let value = |(index, number): (usize, f32)| {
            let old = self.get(key).and_then(|list| list.get(index));
            old.filter(|old| finite(old) == Some(number)).cloned().unwrap_or(rounded(number.into()))
        };
        let list: Vec<Value> = numbers.into_iter().enumerate().map(value).collect();
        self.set(key, list);
    }

    /// Which of `model`, `prefab`, `box`, `ramp`, `stairs` and `terrain` it has.
    pub fn shape_key(&self) -> Option<&'static str> {
        SHAPE_KEYS.into_iter().find(|key| self.get(key).is_some())
    }

    /// Adds keys to its own table. A dotted key leaves the rest of the table that it is in.
    pub fn add_keys(&mut self, keys: Table) {
        merge(&mut self.value, &keys.into());
    }

    pub fn is_same(&self, other: &Self) -> bool {
        is_same(&self.value, &other.value)
    }

    /// Whether it is under this top-level key.
    pub fn is_in(&self, key: &str) -> bool {
        self.path.first().and_then(PathSegment::name) == Some(key)
    }

    /// Its name, if it is a marker, a gate, a mover, a thing or one of the `areas`.
    pub fn name(&self) -> Option<&str> {
        self.path.get(1)?.name()
    }

    /// Such as `piece 3: wall` or `step 2, spawn 1: raider`. Items count from 1.
    pub fn label(&self) -> String {
        let mut label = String::new();
        for (depth, key) in self.path.iter().enumerate() {
            label += &match key {
                PathSegment::Index(index) => format!(" {}", index + 1),
                PathSegment::Name(name) if depth == 1 => format!(" {name}"),
                PathSegment::Name(name) => {
                    let singular = name.trim_end_matches('s').replace('_', " ");
                    if depth == 0 { singular } else { format!(", {singular}") }
                }
            };
        }
        let named =
            ["character", "pickup", "prefab", "model"].into_iter().find_map(|key| self.text(key));
        let stem = named.and_then(|name| name.rsplit(['/', '\\']).next()?.split('.').next());
        let area = self.is_reach_area().then_some("area");
        stem.or(self.shape_key()).or(area).map_or(label.clone(), |what| format!("{label}: {what}"))
    }

    /// What to remove to delete it. A step outlives its area, because the plot depends on it.
    /// Returns `None` for the first player's start, which every level needs.
    pub fn removal_path(&self) -> Option<KeyPath> {
        let within = if self.is_in("steps") { self.placement_path() } else { Vec::new() };
        (!self.is_in("player")).then(|| [self.path.clone(), within].concat())
    }

    /// A copy to add. What there can be only one of is copied as the nearest kind that can have
    /// many: the player's start as another player's, a step's area as a trigger, and a checkpoint as
    /// a marker.
    pub fn duplicate(&self) -> Self {
        let mut copy = match self.path.last().and_then(PathSegment::name) {
            _ if self.is_in("player") => Self::new(self.kind, "other_players", None, ""),
            _ if self.is_in("steps") && self.kind == EntryKind::Area => {
                Self::new(self.kind, "triggers", None, "")
            }
            Some(name) if self.is_in("steps") => {
                Self::new(EntryKind::Marker, "markers", Some(name), "")
            }
            _ => return self.clone(),
        };
        for (key, value) in self.placement().into_iter().flatten() {
            copy.set(key, value.clone());
        }
        copy
    }
}

fn children<'a>(path: &[PathSegment], value: &'a Value, key: &str) -> Vec<(KeyPath, &'a Value)> {
    let named = |(name, child): (&String, &'a Value)| (child_path(path, name.as_str()), child);
    match (key, value) {
        ("#", Value::Array(items)) => {
            (0..).map(|index| child_path(path, PathSegment::Index(index))).zip(items).collect()
        }
        ("*", Value::Table(table)) => table.iter().map(named).collect(),
        (_, Value::Table(table)) => table.get_key_value(key).map(named).into_iter().collect(),
        _ => Vec::new(),
    }
}

/// A number that a level could load. The editor must survive a file that has any other.
fn finite(value: &Value) -> Option<f32> {
    let number = value.as_float().or(value.as_integer().map(|integer| integer as f64))?;
    (number.abs() <= 1e6).then_some(number as f32)
}

/// A number as a person would write it: to three decimal places, and with none if it is whole.
pub fn rounded(number: f64) -> Value {
    let number = (number * 1e3).round() / 1e3;
    if number.fract() == 0.0 { Value::Integer(number as i64) } else { Value::Float(number) }
}
