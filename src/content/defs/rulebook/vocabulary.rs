//! Every name that rules and scripts can refer to, by kind.

use std::collections::{BTreeMap, HashMap};

use super::Stat;
use crate::content::{Id, unknown_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameKind {
    Counter,
    Variable,
    Stat,
    DamageType,
    Status,
    Item,
    Tag,
    Move,
    MoveGroup,
    Weapon,
    Skill,
    Character,
    Projectile,
    Pickup,
    Level,
    Difficulty,
    Zone,
    AlertState,
    Mode,
    Faction,
    Button,
    Sound,
    Effect,
    Mover,
    Marker,
    Area,
    Camera,
    Thing,
    Step,
    Choice,
    Signal,
    /// `health` alone.
    Health,
    // Each of the rest stands for several of the kinds above.
    Resource,
    ResourceOrVariable,
    Ability,
    MoveOrSkill,
    Grantable,
    CounterOrStatus,
    StatusOrTag,
    StatusOrItem,
    ResourceOrStatus,
    Placeholder,
    /// It is not checked.
    Any,
}

impl NameKind {
    /// The folder of `data/` that has a file for each name.
    pub fn folder(self) -> Option<&'static str> {
        Self::FOLDERS.iter().find(|(kind, _)| *kind == self).map(|(_, folder)| *folder)
    }

    pub const FOLDERS: [(Self, &str); 8] = [
        (Self::Status, "statuses"),
        (Self::Item, "items"),
        (Self::Weapon, "weapons"),
        (Self::Skill, "skills"),
        (Self::Character, "characters"),
        (Self::Projectile, "projectiles"),
        (Self::Pickup, "pickups"),
        (Self::Level, "levels"),
    ];

    pub(super) fn members(&self) -> &[Self] {
        match self {
            Self::Resource => &[Self::Counter, Self::Item, Self::Health],
            Self::ResourceOrVariable => &[Self::Counter, Self::Item, Self::Health, Self::Variable],
            Self::Ability => &[Self::Weapon, Self::Skill],
            Self::MoveOrSkill => &[Self::Move, Self::Skill],
            Self::Grantable => &[Self::Move, Self::MoveGroup, Self::Weapon, Self::Skill],
            Self::CounterOrStatus => &[Self::Counter, Self::Status],
            Self::StatusOrTag => &[Self::Status, Self::Tag],
            Self::StatusOrItem => &[Self::Status, Self::Item],
            Self::ResourceOrStatus => &[Self::Counter, Self::Item, Self::Health, Self::Status],
            Self::Placeholder => {
                &[Self::Button, Self::Counter, Self::Item, Self::Health, Self::Stat]
            }
            Self::Tag => &[Self::Tag, Self::Character],
            single => std::slice::from_ref(single),
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Counter | Self::Health => "counter",
            Self::Variable => "variable",
            Self::Stat => "stat",
            Self::DamageType => "damage type",
            Self::Status => "status",
            Self::Item => "item",
            Self::Tag => "tag or character",
            Self::Move => "move",
            Self::MoveGroup => "group",
            Self::Weapon => "weapon",
            Self::Skill => "skill",
            Self::Character => "character",
            Self::Projectile => "projectile",
            Self::Pickup => "pickup",
            Self::Level => "level",
            Self::Difficulty => "difficulty",
            Self::Zone => "zone",
            Self::AlertState => "alert state",
            Self::Mode => "movement mode",
            Self::Faction => "faction",
            Self::Button => "button",
            Self::Sound => "sound",
            Self::Effect => "effect",
            Self::Mover => "gate or mover",
            Self::Marker => "marker",
            Self::Area => "area",
            Self::Camera => "camera",
            Self::Thing => "thing to use",
            Self::Step => "step",
            Self::Choice => "choice",
            Self::Signal => "signal that anything sends, named",
            Self::Resource => "counter or item",
            Self::ResourceOrVariable => "counter, item or variable",
            Self::Ability => "weapon or skill",
            Self::MoveOrSkill => "move or skill",
            Self::Grantable => "move, group, weapon or skill",
            Self::CounterOrStatus => "counter or status",
            Self::StatusOrTag => "status or tag",
            Self::StatusOrItem => "status or item",
            Self::ResourceOrStatus => "counter, status or item",
            Self::Placeholder => "button or counter",
            Self::Any => "name",
        }
    }
}

#[derive(Default)]
pub struct Vocabulary {
    names: HashMap<NameKind, BTreeMap<String, Id<()>>>,
}

impl Vocabulary {
    pub(super) fn declare<T>(&mut self, kind: NameKind, name: &str, id: Id<T>) {
        let names = self.names.entry(kind).or_default();
        if !names.contains_key(name) {
            names.insert(name.into(), id.cast());
        }
    }

    pub fn get<T>(&self, kind: NameKind, name: &str) -> Option<Id<T>> {
        kind.members().iter().find_map(|kind| self.names.get(kind)?.get(name)).map(|id| id.cast())
    }

    /// The error suggests the closest name.
    pub fn find<T>(&self, kind: NameKind, name: &str) -> Result<Id<T>, String> {
        let known = || self.all::<T>(kind).map(|(name, _)| name);
        self.get(kind, name).ok_or_else(|| unknown_name(kind.label(), name, known()))
    }

    pub fn all<T>(&self, kind: NameKind) -> impl Iterator<Item = (&str, Id<T>)> {
        let tables: Vec<_> =
            kind.members().iter().filter_map(|kind| self.names.get(kind)).collect();
        tables.into_iter().flatten().map(|(name, id)| (name.as_str(), id.cast()))
    }

    /// Every stat, with its name. Of two with one name, the later is meant.
    pub fn stats(&self) -> Vec<(String, Stat)> {
        let mut all = Vec::new();
        for (name, id) in self.all(NameKind::DamageType) {
            all.push((format!("{name}_dealt"), Stat::Dealt(id)));
            all.push((format!("{name}_taken"), Stat::Taken(id)));
        }
        for (name, id) in self.all(NameKind::Counter) {
            all.push((format!("max_{name}"), Stat::Max(id)));
            all.push((format!("min_{name}"), Stat::Min(id)));
            all.push((format!("{name}_rate"), Stat::Rate(id)));
            all.push((format!("{name}_cost"), Stat::Cost(id)));
        }
        for (name, id) in self.all(NameKind::Status) {
            all.push((format!("{name}_duration"), Stat::Duration(id)));
        }
        all.extend(Stat::BUILT_IN.map(|(name, stat)| (name.to_owned(), stat)));
        all.extend(self.all(NameKind::Stat).map(|(name, id)| (name.into(), Stat::Declared(id))));
        all
    }
}
