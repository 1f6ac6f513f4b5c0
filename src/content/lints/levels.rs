//! Warns about levels whose locks, conditions and actions cannot work as intended.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use glam::Vec3;

use super::capabilities::{PlayerCapabilities, Requirement};
use super::plot::{Fact, PlotFacts};
use crate::content::character::CharacterRole;
use crate::content::data::{OutlineNode, SourceMap};
use crate::content::level::{Ability, Pickup, PlayerAction};
use crate::content::projectile::PayloadTrigger;
use crate::content::{Character, Content, Id, Level, Problem};

/// Facts that apply to every level of a game.
struct GameFacts<'a> {
    content: &'a Content,
    /// Characters that projectiles spawn, and that can therefore appear in any level.
    summoned: HashSet<Id<Character>>,
}

/// What the player can bring into a level from the levels that lead to it.
#[derive(Default)]
struct CarriedOver {
    unlocks: HashSet<Id<Ability>>,
    pickups: HashSet<Id<Pickup>>,
}

struct LevelLinter<'a> {
    carried: CarriedOver,
    game: &'a GameFacts<'a>,
    level: &'a Level,
    plot: &'a PlotFacts<'a>,
    player_id: Id<Character>,
    player: &'a PlayerCapabilities,
    /// The abilities that are locked in this level or in any level after it.
    locked_onwards: HashSet<Id<Ability>>,
    /// The steps and triggers that wait for the player in mid-air.
    groundless: HashSet<usize>,
    document: OutlineNode<'a>,
    warnings: LevelWarnings<'a>,
}

/// Collects the warnings about one level.
struct LevelWarnings<'a> {
    sources: &'a SourceMap,
    name: &'a str,
    problems: &'a mut Vec<Problem>,
}

impl LevelWarnings<'_> {
    fn add(&mut self, span: Range<usize>, message: impl Into<String>) {
        let mut problem = self.sources.warning(span, message);
        if problem.file != format!("data/levels/{}.toml", self.name) {
            problem.users.push(format!("level `{}`", self.name));
        }
        self.problems.push(problem);
    }
}

pub fn check(content: &Content, sources: &SourceMap) -> Vec<Problem> {
    let levels = content.levels.iter();
    let plots: Vec<PlotFacts> =
        levels.clone().map(|(_, level)| PlotFacts::of(content, level)).collect();
    let mut game = GameFacts { content, summoned: HashSet::new() };
    for (_, projectile) in content.projectiles.iter() {
        for moment in [PayloadTrigger::Birth, PayloadTrigger::Hit, PayloadTrigger::Removal] {
            game.summoned.extend(&projectile.payload(moment).characters);
        }
    }
    let mut carried: HashMap<Id<Level>, CarriedOver> = HashMap::new();
    for ((_, level), plot) in levels.clone().zip(&plots) {
        for fact in plot.facts() {
            let mut next = level.next;
            // A level that already has the fact has already passed it on, so this ends even if the
            // levels form a cycle.
            while let Some(id) = next {
                let brought = carried.entry(id).or_default();
                let is_new = match fact {
                    Fact::Unlocked(ability) => brought.unlocks.insert(ability),
                    Fact::PickupPlaced(pickup) => brought.pickups.insert(pickup),
                    _ => false,
                };
                next = content.levels.get(id).filter(|_| is_new).and_then(|level| level.next);
            }
        }
    }

    let (mut problems, mut capabilities) = (Vec::new(), HashMap::new());
    let mut locked_around: HashMap<Id<Pickup>, HashSet<Id<Ability>>> = HashMap::new();
    for ((id, level), plot) in levels.zip(&plots) {
        let (name, player_id) =
            (content.name(id), level.player_character.unwrap_or(content.player));
        let document = sources.outline.document(&format!("levels/{name}"));
        let Some((document, character)) = document.zip(content.characters.get(player_id)) else {
            continue;
        };
        let onwards = std::iter::successors(Some(level), |level| content.levels.get(level.next?));
        let onwards = onwards.take(content.levels.len());
        let mut linter = LevelLinter {
            carried: carried.remove(&id).unwrap_or_default(),
            game: &game,
            groundless: groundless_areas(level),
            level,
            plot,
            player_id,
            player: capabilities
                .entry(player_id)
                .or_insert_with(|| PlayerCapabilities::of(character)),
            locked_onwards: onwards.flat_map(|level| level.locked.iter().copied()).collect(),
            document,
            warnings: LevelWarnings { sources, name, problems: &mut problems },
        };
        linter.check_level();
        linter.check_locks(character);
        linter.check_plot();
        for fact in plot.facts() {
            if let Fact::PickupPlaced(pickup) = fact {
                locked_around.entry(pickup).or_default().extend(&linter.locked_onwards);
            }
        }
    }
    // A pickup can be used in many levels, so warn only if it unlocks nothing in any of them.
    for (pickup, locked) in locked_around {
        let document = sources.outline.document(&format!("pickups/{}", content.name(pickup)));
        for (name, span) in document.into_iter().flat_map(|document| document.strings("unlock")) {
            if content.names.find(name).is_none_or(|ability| !locked.contains(&ability)) {
                let message = format!(
                    "no level that has this pickup locks `{name}`, so there is nothing to unlock; add it to a level's `locked`"
                );
                problems.push(sources.warning(span, message));
            }
        }
    }
    problems
}

impl<'a> LevelLinter<'a> {
    fn name<T>(&self, id: Id<T>) -> &'a str {
        self.game.content.name(id)
    }

    fn check_level(&mut self) {
        let (level, document) = (self.level, self.document);
        let has_foes = self.plot.can_happen(Fact::FoePresent);
        if level.next.is_some()
            && !level.has_scripted_win()
            && (!has_foes || level.endless || level.practice)
        {
            let message =
                "nothing wins this level, so `next` is never reached; add `end = \"won\"`";
            self.warnings.add(document.locate(&["next"]), message);
        }
        if level.player.position.y <= level.kill_plane() {
            let message = "the player starts under `falls.below`, and so falls for ever; lower it";
            let keys = ["falls.below", "player.position", "player.marker"];
            self.warnings.add(document.locate(&keys), message);
        }
        for measure in level.grade_thresholds.iter().flat_map(|grades| grades.reversed_measures()) {
            let message =
                "`grades` reward a worse run; write the best threshold first and the worst second";
            self.warnings.add(document.locate(&[format!("grades.{measure}")]), message);
        }
    }

    fn check_locks(&mut self, character: &Character) {
        for (name, span) in self.document.strings("locked") {
            if !self.has_ability(name) {
                let message = format!(
                    "the player, `{}`, has no weapon or skill `{name}` to lock; give it to that character, or remove it here",
                    self.name(self.player_id)
                );
                self.warnings.add(span, message);
            }
        }
        let is_locked = |weapon: Id<_>| self.level.locked.contains(&weapon.cast());
        if character.movesets().all(|moveset| moveset.weapon.is_some_and(is_locked)) {
            let message = "all the player's weapons are locked, so the first stays in hand; leave one out, or give the character a weapon to start with";
            self.warnings.add(self.document.locate(&["locked"]), message);
        }
    }

    fn has_ability(&self, name: &str) -> bool {
        self.game.content.names.find(name).is_some_and(|id| self.player.abilities.contains(&id))
    }

    fn check_plot(&mut self) {
        let (level, document) = (self.level, self.document);
        let nodes = [document.select("steps.*"), document.select("triggers.*")].concat();
        let last_step = level.plot[..level.step_count].iter().position(|step| step.end.is_some());
        for (index, (step, node)) in level.plot.iter().zip(nodes).enumerate() {
            let label = level.step_label(index);
            match last_step.filter(|&last| step.active_range.start > last) {
                // One warning covers all the steps that follow.
                Some(last) if index < level.step_count && index > last + 1 => {}
                Some(last) => {
                    let message = format!(
                        "{label} never runs, since step {} ends the level; move that `end`, or remove this",
                        last + 1
                    );
                    self.warnings.add(node.locate(&["from"]), message);
                }
                None => {
                    for (key, message) in self.condition_problems(index) {
                        self.warnings.add(node.locate(&[key]), format!("{label} {message}"));
                    }
                    self.check_actions(index, node);
                }
            }
        }
    }

    /// The problems with a step's `when`, each with the key that causes it.
    fn condition_problems(&self, index: usize) -> Vec<(&'static str, String)> {
        let (level, step) = (self.level, &self.level.plot[index]);
        let (when, mut problems) = (&step.when, Vec::new());
        let mut add = |key, message: &str| problems.push((key, message.to_owned()));
        let waits = when.after > 0 || when.times > 0 || when.foes.is_some();
        let watches = when.reach.is_some() || when.health.is_some() || when.taken.is_some();
        if when.or_after != u32::MAX && !waits && !watches {
            add(
                "when.or_after",
                "has nothing to wait for, so it runs at once; use `after` in place of `or_after`",
            );
        }
        if step.repeats && !waits {
            add("repeat", "runs again on every tick that its `when` holds; give it an `after`");
        }
        if self.groundless.contains(&index) {
            add(
                "when.reach",
                "has no ground at the middle of its `reach`; move that onto the level",
            );
        }
        match when.health {
            Some((Some(character), _))
                if !self.plot.can_happen_before(Fact::Present(character), index)
                    && !self.game.summoned.contains(&character) =>
            {
                let name = self.name(character);
                add(
                    "when.health.of",
                    &format!(
                        "waits on the health of `{name}`, but none is in the level by then; place or spawn one earlier, or name another character"
                    ),
                );
            }
            Some((None, below)) if below <= 0.0 => {
                add("when.health.below", "waits for health to fall below zero; raise `below`");
            }
            _ => {}
        }
        let is_carried = |id| {
            self.carried.pickups.contains(&id) && !self.plot.can_happen(Fact::PickupPlaced(id))
        };
        let can_be_taken =
            |id| self.plot.can_happen_before(Fact::PickupPlaced(id), index) || is_carried(id);
        if let Some(pickup) = when.taken.filter(|&id| !can_be_taken(id)) {
            let name = self.name(pickup);
            add(
                "when.taken",
                &format!(
                    "waits for `{name}` to be taken, but none is placed or dropped by then; add it to earlier `pickups` or `drops`"
                ),
            );
        }
        if let Some(max_foes) = when.foes {
            if !self.plot.can_happen(Fact::FoePresent) {
                add(
                    "when.foes",
                    "counts foes, but the level never has any; add some, or remove `foes`",
                );
            } else if level.practice && self.starting_foes() > max_foes {
                add(
                    "when.foes",
                    "waits for foes to die, but nobody dies in `practice`; wait for something else",
                );
            }
        }
        if let Some(action) = when.action {
            let blocker = self.blocker(self.player.moves.get(&action), index);
            if let Some(blocker) = blocker {
                add(
                    "when.move",
                    &format!("waits for the move `{}`, but {blocker}", self.name(action)),
                );
            }
        }
        if let Some(blocker) =
            when.player_action.and_then(|action| self.action_blocker(action, index))
        {
            add("when.did", &format!("waits for what the player cannot do, since {blocker}"));
        }
        problems
    }

    fn starting_foes(&self) -> u32 {
        let (level, characters) = (self.level, &self.game.content.characters);
        let foes = level.fighters.iter().filter(|group| {
            group.spawn.faction.opposes(level.player.faction)
                && characters
                    .get(group.character)
                    .is_some_and(|foe| foe.role != CharacterRole::Prop)
        });
        foes.map(|group| u32::from(group.count_in(0))).sum()
    }

    fn action_blocker(&self, action: PlayerAction, index: usize) -> Option<String> {
        let has_foe = self.plot.can_happen_before(Fact::FoePresent, index);
        let has_opponent = match action {
            PlayerAction::Hit
            | PlayerAction::Kill
            | PlayerAction::HighPain
            | PlayerAction::LockOn => has_foe,
            PlayerAction::Parry | PlayerAction::Block => {
                has_foe || self.plot.can_happen_before(Fact::HazardLaunched, index)
            }
            _ => true,
        };
        if !has_opponent {
            return Some("no foe is in the level by then; place or spawn one earlier".into());
        }
        if action == PlayerAction::Kill && self.level.practice {
            return Some("nobody dies in `practice`; wait for something else".into());
        }
        let (_, requirements) = self.player.actions.iter().find(|(other, _)| *other == action)?;
        self.blocker(Some(requirements), index)
    }

    /// Explains why the player meets none of the `requirements` while the step or trigger waits. It
    /// is `None` if one can be met.
    fn blocker(&self, requirements: Option<&HashSet<Requirement>>, index: usize) -> Option<String> {
        let is_locked = |ability: &Id<Ability>| {
            self.level.locked.contains(ability)
                && !self.carried.unlocks.contains(ability)
                && !self.plot.can_happen_before(Fact::Unlocked(*ability), index)
        };
        let locks = requirements
            .into_iter()
            .flatten()
            .map(|requirement| requirement.iter().flatten().copied().find(is_locked));
        let locks: Vec<Id<Ability>> = locks.collect::<Option<_>>()?;
        Some(match locks.into_iter().map(|ability| self.name(ability)).min() {
            Some(name) => format!("`{name}` is still locked by then; unlock it earlier"),
            None => format!(
                "the player, `{}`, has no such move or nothing to use it with; give it to that character, or wait for something else",
                self.name(self.player_id)
            ),
        })
    }

    fn check_actions(&mut self, index: usize, node: OutlineNode) {
        let (step, label) = (&self.level.plot[index], self.level.step_label(index));
        for (name, span) in node.strings("unlock") {
            let ability = self.game.content.names.find(name);
            if ability.is_some_and(|ability| self.locked_onwards.contains(&ability)) {
                continue;
            }
            let fix = match self.has_ability(name) {
                true => "; add it to `locked`, or remove it here",
                false => {
                    " and the player does not have; give it to the player's character and add it to `locked`"
                }
            };
            self.warnings
                .add(span, format!("{label} unlocks `{name}`, which is never locked{fix}"));
        }
        // A step's gates are in file order, with those to open first.
        let gate_names = [node.strings("open"), node.strings("shut")].concat();
        for (&(index, is_shut), (name, span)) in step.movers.iter().zip(gate_names) {
            if !self.plot.can_happen(Fact::Gate { index, is_shut: !is_shut }) {
                let message = match is_shut {
                    true => format!(
                        "shuts `{name}`, which is never open; give it `open = true`, or open it first"
                    ),
                    false => format!(
                        "opens `{name}`, which is never shut; give it `open = false`, or shut it first"
                    ),
                };
                self.warnings.add(span, format!("{label} {message}"));
            }
        }
        for (group, node) in step.spawns.iter().zip(node.select("spawn.*")) {
            if group.from_wave > self.plot.last_wave {
                let message = match self.plot.last_wave {
                    0 => "spawns by the wave, but there are no waves; add `wave = true`".into(),
                    last => format!(
                        "spawns from wave {}, but the last is wave {last}; lower `from_wave`",
                        group.from_wave
                    ),
                };
                self.warnings
                    .add(node.locate(&["from_wave", "grow"]), format!("{label} {message}"));
            }
        }
    }
}

fn groundless_areas(level: &Level) -> HashSet<usize> {
    let areas =
        level.plot.iter().enumerate().filter_map(|(index, step)| Some((index, step.when.reach?)));
    let (indices, columns): (Vec<_>, Vec<_>) =
        areas.map(|(index, area)| (index, (area.centre + Vec3::Y * 3.0, 6.0))).unzip();
    let found = indices.into_iter().zip(level.find_ground(&columns));
    found.filter_map(|(index, has_ground)| (!has_ground).then_some(index)).collect()
}
