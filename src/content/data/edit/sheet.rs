//! A move as it is written: its numbers, and the file that has the last word on each.

use std::ops::RangeInclusive;

use toml_edit::Item;

use super::history::Change;
use super::source::{Key, Source, number};
use super::splice;
use crate::content::Files;

/// Keys that are offered where a move, or a strike, leaves them out.
const USUAL_OF_MOVE: [(&str, f64); 3] = [("speed", 1.0), ("cost", 0.0), ("cooldown", 0.0)];
const USUAL_OF_BLOW: [(&str, f64); 1] = [("mult", 1.0)];
const BLOWS: [&str; 2] = ["strike", "shoot"];

pub struct Sheet {
    /// The weapon's files and then the character's, each before the one that it extends.
    sources: Vec<Source>,
    /// The one of them that has the timeline.
    home: usize,
    pub numbers: Vec<Number>,
    /// The weapon's `damage`, which its strikes start from.
    pub damage: Vec<Number>,
    pub lines: Vec<Line>,
}

/// One entry of a timeline.
pub struct Line {
    /// Its other keys, such as `strike` and `sound`, each with its value as written.
    pub keys: Vec<(String, String)>,
    /// `at`, or `from`.
    pub start: Number,
    /// `None` for an instant. It is infinite if it is not written.
    pub end: Option<Number>,
    pub numbers: Vec<Number>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    /// Its keys within the move, the line or the line's blow, such as `aim.turn`.
    pub label: String,
    pub value: f64,
    source: usize,
    keys: Vec<Key>,
}

impl Sheet {
    pub fn open(
        files: &Files,
        character: &str,
        weapon: Option<&str>,
        action: &str,
    ) -> Result<Self, String> {
        let held = weapon.map(|weapon| Source::lineage(files, "weapons", weapon));
        let mut sources = held.transpose()?.unwrap_or_default();
        let (held, root) = (0..sources.len(), ["moves", action].map(Key::from));
        // A weapon's move replaces the character's whole.
        let mut lineage = held.clone();
        if !sources.iter().any(|source| source.get(&root).is_some()) {
            sources.extend(Source::lineage(files, "characters", character)?);
            lineage = held.end..sources.len();
        }
        let first_with =
            |keys: &[Key]| lineage.clone().find(|&index| sources[index].get(keys).is_some());
        let nearest = first_with(&root).ok_or(format!("the files no longer have `{action}`"))?;
        let timeline = with(&root, "timeline");
        let home = first_with(&timeline).unwrap_or(nearest);

        let merged = |lineage: std::ops::Range<usize>, keys: &[Key]| {
            let mut numbers = Vec::new();
            lineage.for_each(|index| gather((&sources[index], index), keys, "", &mut numbers));
            numbers
        };
        let mut numbers = merged(lineage.clone(), &root);
        offer(&USUAL_OF_MOVE, nearest, &root, "", &mut numbers);
        let line = |index| Line::read((&sources[home], home), &with(&timeline, Key::Index(index)));
        let lines: Vec<Line> = (0..).map_while(line).collect();
        let has_blow = lines.iter().any(Line::is_blow);
        let damage = if has_blow { merged(held, &["damage".into()]) } else { Vec::new() };
        Ok(Self { sources, home, numbers, damage, lines })
    }

    /// The file that has the timeline.
    pub fn path(&self) -> &str {
        &self.sources[self.home].path
    }

    pub fn path_of(&self, number: &Number) -> &str {
        &self.sources[number.source].path
    }

    /// What gives these numbers, which are all of one file, their values. `None` if they have them.
    pub(super) fn change(&self, numbers: &[Number]) -> Result<Option<Change>, String> {
        let Some(source) = numbers.first().map(|first| &self.sources[first.source]) else {
            return Ok(None);
        };
        let text = numbers.iter().try_fold(source.document.raw().to_owned(), |text, number| {
            splice::set(&text, &number.keys, number.value).ok_or_else(|| {
                format!(
                    "`{}` cannot be put into `{}` as it is laid out; type it there",
                    number.label, source.path
                )
            })
        })?;
        let (path, before, after) =
            (source.path.clone(), source.bytes.clone(), source.file.encode(&text));
        Ok((before != after).then_some(Change { path, before, after }))
    }
}

impl Line {
    fn read((source, index): (&Source, usize), keys: &[Key]) -> Option<Self> {
        let table = source.get(keys)?.as_table_like()?;
        let mut numbers = Vec::new();
        gather((source, index), keys, "", &mut numbers);
        let is_frame = |key: &str| matches!(key, "at" | "from" | "to");
        numbers.retain(|number| !is_frame(&number.label));
        for blow in BLOWS {
            if table.get(blow).is_some_and(|item| item.as_bool() != Some(false)) {
                offer(&USUAL_OF_BLOW, index, &with(keys, blow), blow, &mut numbers);
            }
        }
        for number in &mut numbers {
            let within =
                BLOWS.iter().find_map(|blow| number.label.strip_prefix(blow)?.strip_prefix('.'));
            number.label = within.unwrap_or(&number.label).to_owned();
        }
        let frame = |key: &str, usual: f64| Number {
            label: key.into(),
            value: table.get(key).and_then(number).unwrap_or(usual),
            source: index,
            keys: with(keys, key),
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

    pub fn is_blow(&self) -> bool {
        self.has(&BLOWS)
    }
}

impl Number {
    pub fn at(&self, value: f64) -> Self {
        Self { value, ..self.clone() }
    }

    /// Whether the two are the same key of the same file.
    pub fn is(&self, other: &Self) -> bool {
        (self.source, &self.keys) == (other.source, &other.keys)
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.name(), "hit_stop" | "parts")
    }

    /// What makes sense for its key. Loading has the last word.
    pub fn range(&self) -> RangeInclusive<f64> {
        let (least, most) = match self.name() {
            "travel" | "gravity" | "leap" | "launch" | "lift" | "push" | "offset" => (-1e4, 1e4),
            "speed" | "interval" | "duration" => (0.01, 1e4),
            "fps" | "parts" => (1.0, 255.0),
            "hit_stop" => (0.0, 255.0),
            "crit_chance" | "drain" | "strength" => (0.0, 1.0),
            _ => (0.0, 1e6),
        };
        least..=most
    }

    fn name(&self) -> &str {
        let names = self.keys.iter().rev().find_map(|key| match key {
            Key::Name(name) => Some(name.as_str()),
            Key::Index(_) => None,
        });
        names.unwrap_or_default()
    }
}

fn with(keys: &[Key], last: impl Into<Key>) -> Vec<Key> {
    keys.iter().cloned().chain([last.into()]).collect()
}

fn dotted(label: &str, key: &str) -> String {
    if label.is_empty() { key.into() } else { format!("{label}.{key}") }
}

/// Adds the numbers under `keys` that no nearer file has given.
fn gather(from: (&Source, usize), keys: &[Key], label: &str, numbers: &mut Vec<Number>) {
    let Some(item) = from.0.get(keys) else { return };
    if let Some(table) = item.as_table_like() {
        for (key, _) in table.iter().filter(|(key, _)| *key != "timeline") {
            gather(from, &with(keys, key), &dotted(label, key), numbers);
        }
    } else if let Some(list) = item.as_array() {
        for (index, axis) in ["x", "y", "z"].into_iter().enumerate().take(list.len()) {
            gather(from, &with(keys, Key::Index(index)), &dotted(label, axis), numbers);
        }
    } else if let Some(value) = number(item).filter(|value| value.is_finite())
        && numbers.iter().all(|known| known.label != label)
    {
        numbers.push(Number { label: label.into(), value, source: from.1, keys: keys.into() });
    }
}

fn offer(
    usual: &[(&str, f64)],
    source: usize,
    keys: &[Key],
    label: &str,
    numbers: &mut Vec<Number>,
) {
    for &(key, value) in usual {
        let label = dotted(label, key);
        if numbers.iter().all(|known| known.label != label) {
            numbers.push(Number { label, value, source, keys: with(keys, key) });
        }
    }
}
