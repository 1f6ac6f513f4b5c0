//! Gathers declarations and references while a game loads, and checks them against each other.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use super::counter::CounterData;
use super::looks::StatusLooks;
use super::{
    Block, BuiltInIds, Choice, Counter, Item, NameKind, Needs, PartOwner, RuleSet, Rulebook, Stat,
    Status, Variable, Vocabulary,
};
use crate::content::character::AlertState;
use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::defs::faction::{ENEMY, Faction};
use crate::content::defs::weapon::Ability;
use crate::content::files::fold_name;
use crate::content::interface::HudPartList;
use crate::content::scripting::{Expression, Interpreter, Library};
use crate::content::{Character, Id, Level, Problem, Table, unknown_name};

/// Where a name or an expression stands, which decides what it may refer to.
#[derive(Clone, Copy, Default)]
pub struct Mention {
    /// The level whose file it is in.
    pub level: Option<Id<Level>>,
    pub has_hit: bool,
    /// The lints follow a step's or a pickup's own `unlock`, so it does not count as a rule's.
    pub is_in_plot: bool,
    /// The hit has not been settled yet, so it can be changed.
    pub can_change_hit: bool,
    /// It is in a scenario, which must leave the game as it is.
    pub is_aside: bool,
}

impl Mention {
    /// In a script, which any rule may call.
    pub const ANYWHERE: Self = Self {
        level: None,
        is_in_plot: false,
        has_hit: true,
        can_change_hit: true,
        is_aside: false,
    };
}

#[derive(Default)]
pub struct RulebookBuilder {
    pub vocabulary: Vocabulary,
    pub mention: Mention,
    pub needs: Needs,
    pub(super) rules: RuleSet,
    pub(super) counters: Vec<Counter>,
    /// The counters that every fighter has.
    pub(super) fighter_counters: Vec<(Name, CounterData)>,
    /// The base value of each stat that the game declares.
    pub stats: Vec<(Stat, f32)>,
    pub(super) variables: Table<Variable>,
    pub statuses: Table<Status>,
    pub items: Table<Item>,
    pub choices: Table<Choice>,
    pub(super) choice_files: HashMap<Id<Choice>, String>,
    pub(super) slots: BTreeMap<String, u32>,
    pub(super) delayed: Table<Arc<Block>>,
    pub granted: Vec<Id<Ability>>,
    /// What any status grants or forbids.
    pub switched: Vec<Id<Ability>>,
    pub(super) unlocks: Vec<(Id<Ability>, Id<Status>)>,
    pub(super) looks: StatusLooks,
    /// The `[[hud]]` tables of each file, with the level if it is one.
    pub(super) hud: Vec<(Option<Id<Level>>, HudPartList)>,
    /// Those of characters, statuses and items, by file and offset, since several may inherit one.
    pub(super) owned_hud: BTreeMap<(String, usize), (HudPartList, Vec<PartOwner>)>,
    references: Vec<(NameKind, Name, Option<Id<Level>>)>,
    /// Those that have yet to be checked.
    pub(super) expressions: Vec<(Expression, Mention)>,
    pub(super) has_expressions: bool,
    pub(super) library: Library,
    acted_on: HashSet<(NameKind, Id<()>)>,
}

impl RulebookBuilder {
    pub fn add_expression(&mut self, expression: &Expression) {
        self.expressions.push((expression.clone(), self.mention));
    }

    pub(super) fn check_later(&mut self, kind: NameKind, name: &Name) {
        self.references.push((kind, name.clone(), self.mention.level));
    }
}

impl LoadContext<'_> {
    pub fn declare<T>(&mut self, kind: NameKind, name: &str) -> Id<T> {
        let id = self.loader.names.intern(name);
        if !self.rulebook.mention.is_aside {
            self.rulebook.vocabulary.declare(kind, name, id);
        }
        id
    }

    /// The id of a name. If nothing in the game turns out to have that name, it is an error.
    pub fn refer<T>(&mut self, kind: NameKind, name: &Name) -> Id<T> {
        let folded = fold_name(name.get_ref());
        let has_file = |member: &&NameKind| {
            let folder = member.folder();
            folder.is_some_and(|folder| self.loader.definitions_in(folder).contains_key(&folded))
        };
        let kind = kind.members().iter().find(has_file).map_or(kind, |member| *member);
        let found = match (kind, kind.folder()) {
            (_, Some(folder)) => self.loader.resolve_in_folder(folder, kind.label(), name),
            (NameKind::Sound, _) => self.sound(name).map(Id::cast),
            (NameKind::Effect, _) => self.script(name).map(Id::cast),
            (NameKind::DamageType | NameKind::Button, _) => {
                let found = self.rulebook.vocabulary.find(kind, name.get_ref());
                self.loader.report(name, found)
            }
            _ => {
                self.rulebook.check_later(kind, name);
                return self.loader.names.intern(name.get_ref());
            }
        };
        // A script looks the name up as it is written there, which may be in another letter case.
        if let Some(id) = found.filter(|_| !self.rulebook.mention.is_aside) {
            self.rulebook.vocabulary.declare(kind, name.get_ref(), id);
        }
        found.unwrap_or(Id::NONE)
    }

    /// As [`Self::refer`], for a name that an action spawns, starts, opens or sends.
    pub fn act_on<T>(&mut self, kind: NameKind, name: &Name) -> Id<T> {
        let Mention { is_aside, is_in_plot, .. } = self.rulebook.mention;
        let id = match kind {
            NameKind::Signal if is_aside => self.refer(kind, name),
            NameKind::Signal | NameKind::Faction => self.declare(kind, name.get_ref()),
            _ => self.refer(kind, name),
        };
        if !is_aside && (kind != NameKind::Ability || !is_in_plot) {
            self.rulebook.acted_on.insert((kind, id.cast()));
        }
        id
    }

    pub fn require_unsettled_hit(&mut self, span: Range<usize>, key: &str) {
        if !self.rulebook.mention.can_change_hit {
            let fix = "use it with no `delay`, in a rule that is `on` `before_hit_dealt` or `before_hit_taken`";
            self.loader.error(span, format!("`{key}` changes a hit before it lands; {fix}"));
        }
    }

    /// Checks every name, once all of the game's definitions have loaded.
    pub(in crate::content) fn check_rulebook(
        &mut self,
        characters: &mut Table<Character>,
        levels: &mut Table<Level>,
    ) {
        // A file that did not load has declared nothing, and every use of its names would be blamed.
        let is_whole = !self.loader.problems.iter().any(Problem::is_error);
        let library = Library::load(&mut self.loader);
        let is_whole = is_whole && !self.loader.problems.iter().any(Problem::is_error);
        let expressions = std::mem::take(&mut self.rulebook.expressions);
        self.built_in_ids();
        self.declare_definitions(characters, levels);
        if is_whole {
            library.check(self, &expressions);
            self.check_references(levels);
            self.apply_status_looks(characters);
        }
        let built = &mut self.rulebook;
        (built.library, built.has_expressions) = (library, !expressions.is_empty());
        built.references.clear();
        characters.values_mut().for_each(|character| character.lock_until_granted(&built.granted));
        for level in levels.values_mut() {
            level.is_saved_by_rule = built.needs.checkpoints;
            for mover in &mut level.movers {
                let id = self.loader.names.intern(&mover.name);
                mover.is_worked_by_rule = built.acted_on.contains(&(NameKind::Mover, id));
            }
        }
    }

    /// Builds the interpreter.
    pub(in crate::content) fn finish_rulebook(&mut self) -> Rulebook {
        let ids = self.built_in_ids();
        let built = std::mem::take(&mut self.rulebook);
        let vocabulary = Arc::new(built.vocabulary);
        Rulebook {
            interpreter: built
                .has_expressions
                .then(|| Interpreter::new(built.library, &vocabulary)),
            rules: built.rules,
            counters: built.counters,
            variables: built.variables,
            statuses: built.statuses,
            items: built.items,
            choices: built.choices,
            slots: built.slots,
            delayed: built.delayed,
            unlocks: built.unlocks,
            needs: built.needs,
            acted_on: built.acted_on,
            vocabulary,
            ids,
        }
    }

    fn built_in_ids(&mut self) -> BuiltInIds {
        let [enemy, hazard, neutral, _] = [ENEMY, "hazard", "neutral", "player"].map(|name| {
            self.declare::<()>(NameKind::Faction, name);
            Faction::named(self, name)
        });
        let [health, stamina, mana] =
            ["health", "stamina", "mana"].map(|name| self.loader.names.intern(name));
        let player = self.declare(NameKind::Tag, "player");
        let alert_states = AlertState::KEYS.map(|name| self.declare(NameKind::AlertState, name));
        BuiltInIds { health, stamina, mana, player, enemy, hazard, neutral, alert_states }
    }

    /// Declares the names that are inside characters and levels, and those of sounds and effects.
    fn declare_definitions(&mut self, characters: &Table<Character>, levels: &Table<Level>) {
        let (names, vocabulary) = (&self.loader.names, &mut self.rulebook.vocabulary);
        let mut declare = |kind, id: Id<()>| vocabulary.declare(kind, names.text(id), id);
        for (_, character) in characters.iter() {
            character.zones.iter().for_each(|zone| declare(NameKind::Zone, zone.name.cast()));
            for (id, action) in character.movesets().flat_map(|moveset| moveset.moves.iter()) {
                declare(NameKind::Move, id.cast());
                action.group.inspect(|group| declare(NameKind::MoveGroup, group.cast()));
            }
        }
        for (_, level) in levels.iter() {
            let players = level.other_players.iter().map(|start| start.spawn).chain([level.player]);
            let spawns = level.spawn_groups().map(|group| group.spawn).chain(players);
            spawns.for_each(|spawn| declare(NameKind::Faction, spawn.faction.name.cast()));
            let steps = level.plot.iter().filter_map(|step| step.name);
            steps.for_each(|name| declare(NameKind::Step, name.cast()));
        }
        self.cues.table.iter().for_each(|(id, _)| declare(NameKind::Sound, id.cast()));
        self.scripts.table.iter().for_each(|(id, _)| declare(NameKind::Effect, id.cast()));
        for mover in levels.iter().flat_map(|(_, level)| &level.movers) {
            self.declare::<()>(NameKind::Mover, &mover.name);
        }
    }

    pub(super) fn check_references(&mut self, levels: &Table<Level>) {
        if self.rulebook.references.is_empty() {
            return;
        }
        let vocabulary = &self.rulebook.vocabulary;
        let stats: BTreeSet<String> =
            vocabulary.stats().into_iter().map(|(name, _)| name).collect();
        for (kind, name, level) in std::mem::take(&mut self.rulebook.references) {
            let (text, names) = (name.get_ref().as_str(), &self.loader.names);
            let levels = levels.iter().filter(|(id, _)| level.is_none_or(|level| level == *id));
            let levels = levels.map(|(_, level)| level);
            let among = |known: Vec<&str>| match known.contains(&text) {
                true => Ok(()),
                false => Err(unknown_name(kind.label(), text, known)),
            };
            let found = match kind {
                NameKind::Any => Ok(()),
                NameKind::Stat if stats.contains(text) => Ok(()),
                NameKind::Stat => Err(unknown_name("stat", text, &stats)),
                NameKind::Marker
                    if levels.clone().any(|level| level.markers.find(text).is_some()) =>
                {
                    Ok(())
                }
                NameKind::Marker => Err(unknown_name(
                    "marker",
                    text,
                    levels.flat_map(|level| level.markers.names()),
                )),
                NameKind::Mover if level.is_some() => among(
                    levels.flat_map(|level| &level.movers).map(|mover| &*mover.name).collect(),
                ),
                // A level that failed to load has no list, and its own error has been reported.
                NameKind::Camera if level.is_some() && levels.clone().next().is_some() => {
                    let cameras = levels.flat_map(|level| level.cameras.ids());
                    among(cameras.map(|id| names.text(id)).collect())
                }
                NameKind::Area if level.is_some() => {
                    let areas = levels.flat_map(|level| &level.areas);
                    among(areas.map(|area| names.text(area.name)).collect())
                }
                _ => vocabulary.find::<()>(kind, text).map(drop),
            };
            self.loader.report(&name, found);
        }
    }
}
