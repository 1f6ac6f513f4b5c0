//! `data/rules/NAME.toml`: counters, stats, rules and choices that hold in every level.

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::Deserialize;

use super::counter::{CounterTable, Owner};
use super::variable::VariableData;
use super::{ChoiceData, NameKind, RuleList, Scope, Stat, Status};
use crate::content::Id;
use crate::content::character::ModeKind;
use crate::content::context::LoadContext;
use crate::content::damage::BUILT_IN_DAMAGE_TYPES;
use crate::content::data::Name;
use crate::content::data::values::NamedTable;
use crate::content::interface::HudPartList;
use crate::content::scripting::api::is_built_in;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Rule file")]
pub struct RuleFileData {
    /// Counters, by name. A plain number is the start value.
    counters: CounterTable,
    /// Variables, by name. Each holds text, a point or a fighter.
    variables: NamedTable<VariableData>,
    /// The game's own stats, each with the base value that every fighter has.
    stats: NamedTable<f32>,
    /// The game's own damage types, besides `normal`, `fire`, `ice` and `poison`.
    damage_types: Vec<Name>,
    /// How many items can be worn in each slot. Any slot that is not listed holds one.
    slots: NamedTable<NonZeroU32>,
    /// Signals that only a Rust program sends, or that a script sends by a name that it builds.
    signals: Vec<String>,
    /// Rules that hold in every level.
    rules: RuleList,
    /// Dialogue, cards and shops that `offer` can show, by name.
    choices: NamedTable<ChoiceData>,
    /// Parts that are added to the HUD, or that change those that it has.
    hud: HudPartList,
}

impl LoadContext<'_> {
    /// Loads `data/rules/`, before anything that may use a stat or a damage type that it declares.
    pub(in crate::content) fn load_rule_files(&mut self) {
        self.declare_built_in_names();
        let names = self.loader.concrete_definition_names("rules");
        let read = |name: &String| self.loader.read_definition("rules", name);
        let files: Vec<RuleFileData> = names.iter().filter_map(read).collect();
        for file in &files {
            for name in file.damage_types.iter() {
                self.declare_field::<()>(NameKind::DamageType, name);
            }
            for (name, base) in &file.stats.0 {
                let stat = Stat::Declared(self.declare_field(NameKind::Stat, name));
                self.rulebook.stats.push((stat, *base));
            }
            for (name, data) in &file.variables.0 {
                self.add_variable(name, data);
            }
            for name in &file.signals {
                self.declare::<()>(NameKind::Signal, name);
            }
            let slots =
                file.slots.0.iter().map(|(name, size)| (name.get_ref().clone(), size.get()));
            self.rulebook.slots.extend(slots);
        }
        for file in &files {
            for (name, data) in file.counters.entries() {
                let id = self.declare_field(NameKind::Counter, name);
                let book = &self.rulebook;
                if book.counters.iter().any(|counter| counter.id == id)
                    || book
                        .fighter_counters
                        .iter()
                        .any(|(other, _)| other.get_ref() == name.get_ref())
                {
                    self.loader
                        .error(name.span(), "another rule file has this counter; remove one");
                } else if data.owner() == Some(Owner::Fighter) {
                    self.rulebook.fighter_counters.push((name.clone(), data));
                } else {
                    let counter = data.compile(self, name, None);
                    self.rulebook.counters.push(counter);
                }
            }
            let rules = self.rule_set(&file.rules, Scope::Game);
            self.rulebook.rules.extend(rules);
            self.add_choices(&file.choices);
        }
        files.into_iter().for_each(|file| self.add_hud(file.hud));
    }

    fn declare_built_in_names(&mut self) {
        for (kind, folder) in NameKind::FOLDERS {
            for name in self.loader.concrete_definition_names(folder) {
                let id = self.declare(kind, &name);
                if matches!(kind, NameKind::Weapon | NameKind::Skill) {
                    Status::add_unlock(self, id);
                }
            }
        }
        self.rulebook.vocabulary.declare(NameKind::DamageType, "normal", Id::<()>::NONE);
        let buttons = self.buttons.clone();
        let names = [
            (NameKind::DamageType, BUILT_IN_DAMAGE_TYPES.to_vec()),
            (NameKind::Counter, vec!["stamina", "mana"]),
            (NameKind::Health, vec!["health"]),
            (NameKind::Tag, vec!["boss", "prop", "fighter"]),
            (NameKind::Mode, ModeKind::NAMES.to_vec()),
            (NameKind::Button, buttons.all().collect()),
        ];
        for (kind, names) in names {
            names.into_iter().for_each(|name| _ = self.declare::<()>(kind, name));
        }
    }

    /// Declares a name that expressions will read, so it must be a free identifier.
    pub fn declare_field<T>(&mut self, kind: NameKind, name: &Name) -> Id<T> {
        let (text, label) = (name.get_ref().as_str(), kind.label());
        let others = [
            NameKind::Counter,
            NameKind::Health,
            NameKind::Item,
            NameKind::Stat,
            NameKind::Variable,
        ];
        let is_taken = |other: &NameKind| {
            *other != kind && self.rulebook.vocabulary.get::<()>(*other, text).is_some()
        };
        let is_reserved = match kind {
            NameKind::DamageType => ["damage", "percent", "slow", "push", "cap"].contains(&text),
            _ => {
                is_built_in(text)
                    || Stat::BUILT_IN.iter().any(|(known, _)| *known == text)
                    || others.iter().any(is_taken)
            }
        };
        if !rhai::is_valid_function_name(text) {
            let fix = "use letters, digits and `_`, and no word of the script language";
            self.loader
                .error(name.span(), format!("expressions could not name this {label}; {fix}"));
        } else if is_reserved {
            let message =
                format!("`{text}` already means something else; give this {label} another name");
            self.loader.error(name.span(), message);
        }
        self.declare(kind, text)
    }
}
