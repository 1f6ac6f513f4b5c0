//! The editable numbers of a move, and the file that sets each one.

use std::ops::RangeInclusive;

use toml_edit::Item;

use super::history::FileChange;
use super::patch::Patch;
use super::toml_file::{PathSegment, TomlFile, child_path, number};
use super::{rounded, splice};
use crate::content::Files;
use crate::content::rulebook::MAX_COUNT;

/// Keys that can be edited even if a move or an attack omits them, with their default values.
const MOVE_DEFAULTS: [(&str, f64); 3] = [("speed", 1.0), ("cost", 0.0), ("cooldown", 0.0)];
const ATTACK_DEFAULTS: [(&str, f64); 1] = [("mult", 1.0)];
const ATTACK_KEYS: [&str; 2] = ["strike", "shoot"];

pub struct MoveSheet {
    /// The weapon's files and then the character's, each before the one that it extends.
    sources: Vec<TomlFile>,
    /// The index of the source that has the timeline.
    timeline_source: usize,
    pub numbers: Vec<EditableNumber>,
    /// The weapon's `damage`, which is the base for its attacks.
    pub damage: Vec<EditableNumber>,
    pub rows: Vec<TimelineRow>,
}

/// One entry of a timeline.
pub struct TimelineRow {
    /// Its other keys, such as `strike` and `sound`, each with its value as written.
    pub keys: Vec<(String, String)>,
    /// `at`, or `from`.
    pub start: EditableNumber,
    /// The `to` frame, which is infinite if omitted. It is `None` for an entry that uses `at`.
    pub end: Option<EditableNumber>,
    pub numbers: Vec<EditableNumber>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EditableNumber {
    /// The dotted path within the move, the row or the row's attack, such as `aim.turn`.
    pub label: String,
    pub value: f64,
    source: usize,
    keys: Vec<PathSegment>,
}

impl MoveSheet {
    pub fn open(
        files: &Files,
        character: &str,
        weapon: Option<&str>,
        move_name: &str,
    ) -> Result<Self, String> {
        let weapon_chain =
            weapon.map(|weapon| TomlFile::read_extends_chain(files, "weapons", weapon));
        let mut sources = weapon_chain.transpose()?.unwrap_or_default();
        let (weapon_sources, root) =
            (0..sources.len(), ["moves", move_name].map(PathSegment::from));
        // A weapon's move completely replaces the character's move of that name.
        let mut chain = weapon_sources.clone();
        if !sources.iter().any(|source| source.get(&root).is_some()) {
            sources.extend(TomlFile::read_extends_chain(files, "characters", character)?);
            chain = weapon_sources.end..sources.len();
        }
        let first_with =
            |keys: &[PathSegment]| chain.clone().find(|&index| sources[index].get(keys).is_some());
        let nearest = first_with(&root).ok_or(format!("the files no longer have `{move_name}`"))?;
        let timeline = child_path(&root, "timeline");
        let timeline_source = first_with(&timeline).unwrap_or(nearest);

        let merged = |chain: std::ops::Range<usize>, keys: &[PathSegment]| {
            let mut numbers = Vec::new();
            chain.for_each(|index| collect_numbers(&sources[index], index, keys, "", &mut numbers));
            numbers
        };
        let mut numbers = merged(chain.clone(), &root);
        add_defaults(&MOVE_DEFAULTS, nearest, &root, "", &mut numbers);
        // A value would have no effect in a file from which that key is not inherited.
        for number in &mut numbers {
            let unsetter =
                (chain.start..number.source).find(|&at| sources[at].unsets(&number.keys));
            number.source = unsetter.unwrap_or(number.source);
        }
        let line = |index| {
            TimelineRow::read(
                &sources[timeline_source],
                timeline_source,
                &child_path(&timeline, PathSegment::Index(index)),
            )
        };
        let lines: Vec<TimelineRow> = (0..).map_while(line).collect();
        let has_attack = lines.iter().any(TimelineRow::is_attack);
        let damage =
            if has_attack { merged(weapon_sources, &["damage".into()]) } else { Vec::new() };
        Ok(Self { sources, timeline_source, numbers, damage, rows: lines })
    }

    /// The file that has the timeline.
    pub fn path(&self) -> &str {
        &self.sources[self.timeline_source].path
    }

    pub fn path_of(&self, number: &EditableNumber) -> &str {
        &self.sources[number.source].path
    }

    /// The change that writes these numbers, which must all be in one file. Returns `None` if the
    /// file already has these values.
    pub(super) fn change(&self, numbers: &[EditableNumber]) -> Result<Option<FileChange>, String> {
        let Some(source) = numbers.first().map(|first| &self.sources[first.source]) else {
            return Ok(None);
        };
        let text = numbers.iter().try_fold(source.document.raw().to_owned(), |text, number| {
            // A file that only unsets a key may have no table to put it in.
            let with_tables = || {
                let set = vec![(number.keys.clone(), rounded(number.value))];
                let is_unset = source.unsets(&number.keys);
                is_unset.then(|| Patch { set, ..Patch::default() }.apply(&text))?
            };
            splice::set(&text, &number.keys, number.value).or_else(with_tables).ok_or_else(|| {
                format!(
                    "`{}` cannot be put into `{}` because of its layout; edit the file by hand",
                    number.label, source.path
                )
            })
        })?;
        let (path, before, after) =
            (source.path.clone(), source.bytes.clone(), source.file.encode(&text));
        Ok((before != after).then_some(FileChange { path, before, after }))
    }
}

impl TimelineRow {
    fn read(source: &TomlFile, index: usize, keys: &[PathSegment]) -> Option<Self> {
        let table = source.get(keys)?.as_table_like()?;
        let mut numbers = Vec::new();
        collect_numbers(source, index, keys, "", &mut numbers);
        let is_frame = |key: &str| matches!(key, "at" | "from" | "to");
        numbers.retain(|number| !is_frame(&number.label));
        for attack in ATTACK_KEYS {
            if table.get(attack).is_some_and(|item| item.as_bool() != Some(false)) {
                add_defaults(
                    &ATTACK_DEFAULTS,
                    index,
                    &child_path(keys, attack),
                    attack,
                    &mut numbers,
                );
            }
        }
        for number in &mut numbers {
            let inner_label = ATTACK_KEYS
                .iter()
                .find_map(|attack| number.label.strip_prefix(attack)?.strip_prefix('.'));
            number.label = inner_label.unwrap_or(&number.label).to_owned();
        }
        let frame = |key: &str, default: f64| EditableNumber {
            label: key.into(),
            value: table.get(key).and_then(number).unwrap_or(default),
            source: index,
            keys: child_path(keys, key),
        };
        let written = |item: &Item| {
            let span = item.span().filter(|_| !item.is_table_like());
            span.and_then(|span| source.document.raw().get(span)).unwrap_or_default().to_owned()
        };
        let others = table.iter().filter(|(key, _)| !is_frame(key));
        let is_instant = table.contains_key("at");
        Some(Self {
            keys: others.map(|(key, item)| (key.into(), written(item))).collect(),
            start: frame(if is_instant { "at" } else { "from" }, 1.0),
            end: (!is_instant).then(|| frame("to", f64::INFINITY)),
            numbers,
        })
    }

    pub fn has(&self, wanted: &[&str]) -> bool {
        self.keys.iter().any(|(key, _)| wanted.contains(&key.as_str()))
    }

    pub fn is_attack(&self) -> bool {
        self.has(&ATTACK_KEYS)
    }
}

impl EditableNumber {
    pub fn with_value(&self, value: f64) -> Self {
        Self { value, ..self.clone() }
    }

    /// Whether the two are the same key of the same file.
    pub fn is_same_key(&self, other: &Self) -> bool {
        (self.source, &self.keys) == (other.source, &other.keys)
    }

    pub fn is_integer(&self) -> bool {
        matches!(self.name(), "hit_stop" | "parts" | "count")
            || matches!(self.table(), "add_status" | "remove_status" | "give" | "take")
    }

    /// A sensible range for this key. The value is still validated when the file is loaded.
    pub fn range(&self) -> RangeInclusive<f64> {
        let (min, max) = match self.name() {
            // The key is a counter's, an item's or a status's name, which may be any word.
            _ if matches!(self.table(), "add" | "set") => (-f64::from(MAX_COUNT), MAX_COUNT.into()),
            "knock_back" | "position" | "yaw" | "pitch" => (-1e4, 1e4),
            "count" => (1.0, 1e4),
            "heal" => (0.0, 1.0),
            "travel" | "gravity" | "leap" | "launch" | "lift" | "push" | "offset" => (-1e4, 1e4),
            "speed" | "interval" | "duration" => (0.01, 1e4),
            "fps" | "parts" => (1.0, 255.0),
            "hit_stop" => (0.0, 255.0),
            "crit_chance" | "drain" | "strength" => (0.0, 1.0),
            _ => (0.0, 1e6),
        };
        min..=max
    }

    /// The key of the table that it is in.
    fn table(&self) -> &str {
        self.keys.iter().rev().filter_map(PathSegment::name).nth(1).unwrap_or_default()
    }

    fn name(&self) -> &str {
        self.keys.iter().rev().find_map(PathSegment::name).unwrap_or_default()
    }
}

fn dotted(label: &str, key: &str) -> String {
    if label.is_empty() { key.into() } else { format!("{label}.{key}") }
}

/// Adds the numbers under `keys` that no more derived file has already set.
fn collect_numbers(
    source: &TomlFile,
    source_index: usize,
    keys: &[PathSegment],
    label: &str,
    numbers: &mut Vec<EditableNumber>,
) {
    let Some(item) = source.get(keys) else { return };
    if let Some(table) = item.as_table_like() {
        for (key, _) in table.iter().filter(|(key, _)| *key != "timeline") {
            collect_numbers(
                source,
                source_index,
                &child_path(keys, key),
                &dotted(label, key),
                numbers,
            );
        }
    } else if let Some(list) = item.as_array() {
        for (index, value) in list.iter().enumerate() {
            // A list of tables, such as `do`, is numbered.
            let key = match ["x", "y", "z"].get(index) {
                _ if value.is_inline_table() => (index + 1).to_string(),
                Some(axis) => axis.to_string(),
                None => break,
            };
            collect_numbers(
                source,
                source_index,
                &child_path(keys, PathSegment::Index(index)),
                &dotted(label, &key),
                numbers,
            );
        }
    } else if let Some(value) = number(item).filter(|value| value.is_finite())
        && numbers.iter().all(|number| number.label != label)
    {
        numbers.push(EditableNumber {
            label: label.into(),
            value,
            source: source_index,
            keys: keys.into(),
        });
    }
}

fn add_defaults(
    defaults: &[(&str, f64)],
    source: usize,
    keys: &[PathSegment],
    label: &str,
    numbers: &mut Vec<EditableNumber>,
) {
    for &(key, value) in defaults {
        let label = dotted(label, key);
        if numbers.iter().all(|number| number.label != label) {
            numbers.push(EditableNumber { label, value, source, keys: child_path(keys, key) });
        }
    }
}
