//! The hooks, hurtboxes, attachments and hitboxes of a character and its weapon, as numbers to edit.

use std::ops::Range;

use toml::{Table, Value};
use toml_edit::Item;

use super::history::FileChange;
use super::patch::{Patch, make_value_at, value_at};
use super::rounded;
use super::toml_file::{KeyPath, PathSegment, TomlFile, child_path, number};
use crate::content::Files;
use crate::content::weapon::WEAPON_HANGER;

const ZERO: &[f64] = &[0.0; 3];
const HOOK_KEYS: [(&str, &[f64]); 2] = [("offset", ZERO), ("rotation", ZERO)];
const HANGER_KEYS: [(&str, &[f64]); 3] = [("offset", ZERO), ("rotation", ZERO), ("scale", &[1.0])];
const TRACER_KEYS: [(&str, &[f64]); 2] = [("length", &[1.0]), ("width", &[0.0])];

pub struct RigSheet {
    /// The weapon's files and then the character's, each before the one that it extends.
    sources: Vec<TomlFile>,
    /// The indices of the character's files.
    character: Range<usize>,
    pub items: Vec<RigItem>,
}

#[derive(Clone)]
pub struct RigItem {
    /// The heading that it is listed under.
    pub group: &'static str,
    pub label: String,
    pub target: RigTarget,
    pub fields: Vec<RigField>,
}

/// What an item is, by the names that find it in a loaded rig.
#[derive(Clone, PartialEq)]
pub enum RigTarget {
    Hanger(String),
    /// A hook on that hanger, or on the body.
    Hook(Option<String>, String),
    /// A hitbox that starts at that hook.
    Tracer(String),
    /// A hurtbox between these hooks.
    Volume([String; 2]),
}

#[derive(Clone)]
pub struct RigField {
    /// Such as `offset` or `radius`. The offsets of a hurtbox's ends are `from` and `to`.
    pub key: &'static str,
    /// One number, or three.
    pub values: Vec<f64>,
    /// The indices of the files that define its owner.
    chain: Range<usize>,
    path: KeyPath,
    /// For the end of a hurtbox that is a joint, and so needs a hook to be moved.
    joint: Option<String>,
}

/// New values for one field.
#[derive(Clone, Copy)]
pub struct RigEdit<'a> {
    pub field: &'a RigField,
    pub values: &'a [f64],
    /// Whether an inherited value is changed in its own file, and so for all that extend it.
    pub is_shared: bool,
}

impl RigSheet {
    /// `is_joint` says whether a name is that of a joint of the body.
    pub fn open(
        files: &Files,
        character: &str,
        weapon: Option<&str>,
        is_joint: impl Fn(&str) -> bool,
    ) -> Result<Self, String> {
        let weapon = weapon.map(|weapon| TomlFile::read_extends_chain(files, "weapons", weapon));
        let mut sources = weapon.transpose()?.unwrap_or_default();
        let weapon = 0..sources.len();
        sources.extend(TomlFile::read_extends_chain(files, "characters", character)?);
        let character = weapon.end..sources.len();
        let mut sheet = Self { sources, character: character.clone(), items: Vec::new() };

        if sheet.get(&weapon, &["model".into()]).is_some() {
            sheet.add_hanger("Weapon", "grip", WEAPON_HANGER, &weapon, Vec::new());
        }
        let main = vec!["tracer".into()];
        let main = sheet.get(&weapon, &main).map(|_| ("blade".to_owned(), main));
        let weapon_tracers = main.into_iter().chain(sheet.entries(&weapon, &[], "tracers"));
        let own_tracers = sheet.entries(&character, &[], "tracers").into_iter();
        let weapon_tracers = weapon_tracers.map(|tracer| (&weapon, tracer));
        for (chain, (name, path)) in weapon_tracers.chain(own_tracers.map(|it| (&character, it))) {
            let hook = sheet.text(chain, &child_path(&path, "joint"));
            // Any other tracer without a hook runs from the eye.
            let Some(hook) = hook.or((path.len() == 1).then(|| "melee".into())) else { continue };
            sheet.add("Hitboxes", name, RigTarget::Tracer(hook), chain, &path, &TRACER_KEYS);
        }
        for (name, path) in sheet.entries(&character, &[], "hangers") {
            sheet.add_hanger("Attachments", &name, &name, &character, path);
        }
        for (zone, path) in sheet.entries(&character, &[], "zones") {
            sheet.add_volumes(&zone, &child_path(&path, "volumes"), &is_joint);
        }
        sheet.add_volumes("no zone", &["volumes".into()], &is_joint);
        for (name, path) in sheet.entries(&character, &[], "hooks") {
            let target = RigTarget::Hook(None, name.clone());
            sheet.add("Hooks", name, target, &character, &path, &HOOK_KEYS);
        }
        Ok(sheet)
    }

    /// The value in use, and the index of the file that sets it.
    fn get(&self, chain: &Range<usize>, path: &[PathSegment]) -> Option<(usize, &Item)> {
        // A list replaces the one that it inherits, so its items do not merge.
        let whole = path.iter().take_while(|segment| segment.name().is_some()).count();
        let index =
            chain.clone().find(|&index| self.sources[index].get(&path[..whole]).is_some())?;
        Some((index, self.sources[index].get(path)?))
    }

    fn text(&self, chain: &Range<usize>, path: &[PathSegment]) -> Option<String> {
        self.get(chain, path)?.1.as_str().map(String::from)
    }

    /// The name and the path of each entry of a table, in any of the files.
    fn entries(
        &self,
        chain: &Range<usize>,
        owner: &[PathSegment],
        key: &str,
    ) -> Vec<(String, KeyPath)> {
        let (table, mut entries) = (child_path(owner, key), Vec::<(String, KeyPath)>::new());
        for source in self.sources[chain.clone()].iter().rev() {
            let names = source.get(&table).and_then(Item::as_table_like).into_iter();
            for (name, _) in names.flat_map(|table| table.iter()) {
                let path = child_path(&table, name);
                if !source.is_hidden(&path) && entries.iter().all(|(other, _)| other != name) {
                    entries.push((name.into(), path));
                }
            }
        }
        entries
    }

    fn field(
        &self,
        chain: &Range<usize>,
        owner: &[PathSegment],
        (key, default): (&'static str, &[f64]),
    ) -> RigField {
        let path = child_path(owner, key);
        let read = |(_, item): (usize, &Item)| match default.len() {
            1 => number(item).map(|number| vec![number]),
            count => (0..count).map(|index| number(item.get(index)?)).collect(),
        };
        let values = self.get(chain, &path).and_then(read).unwrap_or(default.into());
        RigField { key, values, chain: chain.clone(), path, joint: None }
    }

    fn add(
        &mut self,
        group: &'static str,
        label: String,
        target: RigTarget,
        chain: &Range<usize>,
        path: &[PathSegment],
        keys: &[(&'static str, &[f64])],
    ) {
        let fields = keys.iter().map(|&key| self.field(chain, path, key)).collect();
        self.items.push(RigItem { group, label, target, fields });
    }

    fn add_hanger(
        &mut self,
        group: &'static str,
        label: &str,
        name: &str,
        chain: &Range<usize>,
        path: KeyPath,
    ) {
        self.add(group, label.into(), RigTarget::Hanger(name.into()), chain, &path, &HANGER_KEYS);
        for (hook, path) in self.entries(chain, &path, "hooks") {
            let (label, target) =
                (format!("{name}: {hook}"), RigTarget::Hook(Some(name.into()), hook));
            self.add(group, label, target, chain, &path, &HOOK_KEYS);
        }
    }

    fn add_volumes(&mut self, zone: &str, list: &[PathSegment], is_joint: impl Fn(&str) -> bool) {
        let chain = self.character.clone();
        let hooks = self.entries(&chain, &[], "hooks");
        for index in 0.. {
            let path = child_path(list, PathSegment::Index(index));
            let Some(from) = self.text(&chain, &child_path(&path, "from")) else { break };
            let to = self.text(&chain, &child_path(&path, "to"));
            let mut fields = vec![self.field(&chain, &path, ("radius", &[0.1]))];
            for (key, end) in [("from", Some(&from)), ("to", to.as_ref())] {
                let Some(end) = end else { continue };
                match hooks.iter().find(|(name, _)| name.eq_ignore_ascii_case(end)) {
                    Some((_, hook)) => {
                        fields.push(RigField { key, ..self.field(&chain, hook, ("offset", ZERO)) });
                    }
                    None if is_joint(end) => fields.push(RigField {
                        joint: Some(end.clone()),
                        ..self.field(&chain, &path, (key, ZERO))
                    }),
                    None => {}
                }
            }
            let ends = to.as_ref().map_or(from.clone(), |to| format!("{from} to {to}"));
            let target = RigTarget::Volume([from.clone(), to.unwrap_or(from)]);
            let label = format!("{zone}: {ends}");
            self.items.push(RigItem { group: "Hurt volumes", label, target, fields });
        }
    }

    /// The index of the file that an edit of this field goes to.
    fn destination(&self, RigField { chain, path, .. }: &RigField, is_shared: bool) -> usize {
        let nearest = (1..=path.len()).rev().find_map(|depth| self.get(chain, &path[..depth]));
        let source = nearest.filter(|_| is_shared).map_or(chain.start, |(index, _)| index);
        // A value would have no effect in a file from which that key is not inherited.
        (chain.start..source).find(|&at| self.sources[at].unsets(path)).unwrap_or(source)
    }

    pub fn path_of(&self, field: &RigField, is_shared: bool) -> &str {
        &self.sources[self.destination(field, is_shared)].path
    }

    /// Returns `None` if the field already has these values.
    pub(super) fn change(&self, edit: RigEdit) -> Result<Option<FileChange>, String> {
        if edit.values == edit.field.values {
            return Ok(None);
        }
        let source = &self.sources[self.destination(edit.field, edit.is_shared)];
        let text = self.edited_text(source, edit).ok_or_else(|| {
            let (key, path) = (edit.field.key, &source.path);
            format!(
                "`{key}` cannot be put into `{path}` because of its layout; edit the file by hand"
            )
        })?;
        let (path, before, after) =
            (source.path.clone(), source.bytes.clone(), source.file.encode(&text));
        Ok((before != after).then_some(FileChange { path, before, after }))
    }

    fn edited_text(
        &self,
        source: &TomlFile,
        RigEdit { field, values, .. }: RigEdit,
    ) -> Option<String> {
        let (mut text, mut set) = (source.document.raw().to_owned(), Vec::new());
        let mut value = match values {
            [one] => rounded(*one),
            _ => Value::Array(values.iter().copied().map(rounded).collect()),
        };
        if let Some(joint) = &field.joint {
            let hooks = self.entries(&field.chain, &[], "hooks");
            let mut names = (1..).map(|number: u32| format!("{joint}_volume_{number}"));
            let name =
                names.find(|name| hooks.iter().all(|(it, _)| !it.eq_ignore_ascii_case(name)))?;
            let keys = [("joint".into(), joint.as_str().into()), ("offset".into(), value)];
            set.push((vec!["hooks".into(), name.as_str().into()], Table::from_iter(keys).into()));
            value = name.into();
        }
        let list = field.path.iter().position(|segment| segment.name().is_none());
        match list.map(|depth| field.path.split_at(depth)) {
            // An inherited list can only be replaced whole. Appending gives each item its own line.
            Some((list, inside)) if source.get(list).is_none() => {
                let inherited = self.sources[self.get(&field.chain, list)?.0].document.raw();
                let mut items = value_at(&Value::Table(inherited.parse().ok()?), list)?.clone();
                *make_value_at(&mut items, inside)? = value;
                set.push((list.into(), Value::Array(Vec::new())));
                text = Patch { set, ..Patch::default() }.apply(&text)?;
                let append = [(list.into(), items.as_array()?.clone())].into();
                Patch { append, ..Patch::default() }.apply(&text)
            }
            _ => {
                set.push((field.path.clone(), value));
                Patch { set, ..Patch::default() }.apply(&text)
            }
        }
    }
}

impl RigItem {
    /// The numbers of a field. The list is empty if the item has no such field.
    pub fn values(&self, key: &str) -> &[f64] {
        self.fields.iter().find(|field| field.key == key).map_or(&[], |field| &field.values)
    }
}
