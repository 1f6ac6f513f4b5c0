//! A game's own mechanics: counters, stats, statuses, items, rules, choices and things to use.
//!
//! These refer to one another, and to definitions that load later, only by name. The names are
//! checked together once everything has loaded.

mod actions;
mod aside;
mod builder;
mod choice;
mod counter;
mod file;
mod hud;
mod item;
mod looks;
mod rule;
mod stat;
mod status;
mod text;
mod thing;
mod trigger;
mod variable;
mod vocabulary;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

pub use actions::{
    Action, ActionsData, Block, Branch, Cost, CostData, Notice, NoticeKind, Place, Position, Salvo,
    Summons, Target, WithActions,
};
pub use builder::{Mention, RulebookBuilder};
pub use choice::{Choice, ChoiceData, ChoiceOption, ChoiceStyle};
pub use counter::{Counter, CounterTable, Keep, MAX_COUNT, Pause};
pub use file::RuleFileData;
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use hud::{HudPart, PartOwner, PartSource};
pub use item::{Item, ItemData};
pub use rule::{Limits, Rule, RuleList, RuleSet, Scope, Timing};
pub use stat::{Modifier, Stat};
pub use status::{OverTime, Stacking, Status, StatusData};

pub use thing::{Area, AreaData, Thing, ThingData};
pub use trigger::{Trigger, Triggers};
pub use variable::{Variable, VariableData, VariableValue};
pub use vocabulary::{NameKind, Vocabulary};

use super::faction::Faction;
use super::weapon::Ability;
use crate::content::scripting::Interpreter;
use crate::content::{Id, Table};

/// Marks the [`Id`] of something counted: a counter, an item or `health`.
#[derive(Debug)]
pub enum Resource {}

/// Marks the [`Id`] of a tag. A character's name is one too.
#[derive(Debug)]
pub enum Tag {}

/// What the whole game shares.
pub struct Rulebook {
    /// The rules of `data/rules/`, in the order of their files' names.
    pub rules: RuleSet,
    /// The counters that belong to no fighter, and that every level has.
    pub counters: Vec<Counter>,
    pub variables: Table<Variable>,
    pub statuses: Table<Status>,
    pub items: Table<Item>,
    pub choices: Table<Choice>,
    /// How many items each slot holds, where that is not one.
    pub slots: BTreeMap<String, u32>,
    /// The blocks that have a `delay`.
    pub delayed: Table<Arc<Block>>,
    /// The hidden status that stands for each weapon or skill that the run has unlocked.
    pub unlocks: Vec<(Id<Ability>, Id<Status>)>,
    pub vocabulary: Arc<Vocabulary>,
    /// `None` in a game with no expressions.
    pub interpreter: Option<Interpreter>,
    pub needs: Needs,
    pub ids: BuiltInIds,
    /// The names that any action or script acts on, for the lints.
    acted_on: HashSet<(NameKind, Id<()>)>,
}

/// The work that a game's data calls for. The simulation skips the rest.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    /// The events that any rule is `on`.
    pub triggers: Triggers,
    /// Those of them that a fighter's own rule is `on`.
    pub fighter_triggers: Triggers,
    /// Those of them that a projectile's rule is `on`.
    pub projectile_triggers: Triggers,
    pub timeline_actions: bool,
    /// A rule runs on a timer, or watches a condition.
    pub timers: bool,
    /// An action saves a checkpoint, or goes to another level.
    pub checkpoints: bool,
    /// An action goes to another level.
    pub detours: bool,
    /// A move or a timeline entry has an `if`, or a cost other than stamina.
    pub conditional_moves: bool,
    /// A stat can change a hit.
    pub hit_stats: bool,
    /// A stat can change the world's time.
    pub world_time: bool,
    /// Something changes a fighter's `visibility` or its `noise`.
    pub stealth_stats: bool,
    /// A modifier's amount is an expression.
    pub varying_modifiers: bool,
    /// The farthest from which any character can be used, in metres.
    pub use_radius: f32,
}

#[derive(Clone, Copy)]
pub struct BuiltInIds {
    pub health: Id<Resource>,
    pub stamina: Id<Resource>,
    pub mana: Id<Resource>,
    pub player: Id<Tag>,
    pub enemy: Faction,
    pub hazard: Faction,
    pub neutral: Faction,
    /// In the order of `AlertState::KEYS`.
    pub alert_states: [Id<()>; 5],
}

impl Rulebook {
    /// The names of one kind that any action or script acts on, in no particular order.
    pub fn acted_on<T>(&self, kind: NameKind) -> impl Iterator<Item = Id<T>> {
        self.acted_on.iter().filter(move |(other, _)| *other == kind).map(|(_, id)| id.cast())
    }

    pub fn faction(&self, name: Id<Faction>) -> Faction {
        Faction { name, is_neutral: name == self.ids.neutral.name }
    }
}
