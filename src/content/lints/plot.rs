//! What a level's steps and triggers can cause, and how early.

use std::collections::HashMap;

use crate::content::level::{Ability, Pickup, PlotStep, SpawnGroup};
use crate::content::rulebook::NameKind;
use crate::content::{Character, Content, Id, Level};

/// Something that a condition or an action depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fact {
    Present(Id<Character>),
    FoePresent,
    HazardLaunched,
    PickupPlaced(Id<Pickup>),
    Unlocked(Id<Ability>),
    Gate { index: usize, is_shut: bool },
}

pub struct PlotFacts<'a> {
    level: &'a Level,
    /// The steps and triggers that cause each fact. `None` is the start of the level.
    causes: HashMap<Fact, Vec<Option<usize>>>,
    /// The highest wave that can be reached.
    pub last_wave: u32,
}

impl<'a> PlotFacts<'a> {
    pub fn of(content: &Content, level: &'a Level) -> Self {
        let waves = level.plot.iter().filter(|step| step.is_wave);
        let last_wave = waves
            .fold(0u32, |sum, step| sum.saturating_add(if step.repeats { u32::MAX } else { 1 }));
        let mut plot = Self { level, causes: HashMap::new(), last_wave };
        plot.add(Fact::Present(level.player_character.unwrap_or(content.player)), None);
        for start in &level.other_players {
            start.character.into_iter().for_each(|id| plot.add(Fact::Present(id), None));
            if start.spawn.faction.opposes(level.player.faction) {
                plot.add(Fact::FoePresent, None);
            }
        }
        for (index, gate) in level.movers.iter().enumerate() {
            plot.add(Fact::Gate { index, is_shut: !gate.starts_open }, None);
            if gate.is_worked_by_rule {
                plot.add(Fact::Gate { index, is_shut: gate.starts_open }, None);
            }
        }
        plot.add_rules(content);
        if !level.storms.is_empty() {
            plot.add(Fact::HazardLaunched, None);
        }
        level.fighters.iter().for_each(|group| plot.add_group(content, group, None));
        for (index, step) in level.plot.iter().enumerate() {
            let cause = Some(index);
            step.spawns.iter().for_each(|group| plot.add_group(content, group, cause));
            step.pickups.iter().for_each(|&(pickup, _)| plot.add_pickup(content, pickup, cause));
            step.unlock.iter().for_each(|&ability| plot.add(Fact::Unlocked(ability), cause));
            for &(index, is_shut) in &step.movers {
                plot.add(Fact::Gate { index, is_shut }, cause);
            }
            if !step.hazards.is_empty() {
                plot.add(Fact::HazardLaunched, cause);
            }
        }
        plot
    }

    /// Nothing tells when a rule will run, so whatever any rule does counts from the start.
    fn add_rules(&mut self, content: &Content) {
        let book = &content.rulebook;
        for character in book.acted_on(NameKind::Character) {
            self.add(Fact::Present(character), None);
            self.add(Fact::FoePresent, None);
        }
        book.acted_on(NameKind::Pickup).for_each(|pickup| self.add_pickup(content, pickup, None));
        book.acted_on(NameKind::Ability)
            .for_each(|ability| self.add(Fact::Unlocked(ability), None));
        book.acted_on::<()>(NameKind::Projectile)
            .take(1)
            .for_each(|_| self.add(Fact::HazardLaunched, None));
        book.acted_on::<()>(NameKind::Faction)
            .take(1)
            .for_each(|_| self.add(Fact::FoePresent, None));
    }

    fn add(&mut self, fact: Fact, cause: Option<usize>) {
        self.causes.entry(fact).or_default().push(cause);
    }

    fn add_group(&mut self, content: &Content, group: &SpawnGroup, cause: Option<usize>) {
        self.add(Fact::Present(group.character), cause);
        if group.spawn.faction.opposes(self.level.player.faction) {
            self.add(Fact::FoePresent, cause);
        }
        group.drops.into_iter().for_each(|pickup| self.add_pickup(content, pickup, cause));
    }

    fn add_pickup(&mut self, content: &Content, id: Id<Pickup>, cause: Option<usize>) {
        self.add(Fact::PickupPlaced(id), cause);
        for &ability in content.pickups.get(id).into_iter().flat_map(|pickup| &pickup.unlock) {
            self.add(Fact::Unlocked(ability), cause);
        }
    }

    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        self.causes.keys().copied()
    }

    pub fn can_happen(&self, fact: Fact) -> bool {
        self.causes.contains_key(&fact)
    }

    /// Whether the fact can become true while the step or trigger at `index` is still waiting.
    pub fn can_happen_before(&self, fact: Fact, index: usize) -> bool {
        let steps: &[PlotStep] = &self.level.plot;
        let is_in_time = |cause: usize| {
            cause != index && steps[cause].active_range.start < steps[index].active_range.end
        };
        self.causes.get(&fact).into_iter().flatten().any(|cause| cause.is_none_or(is_in_time))
    }
}
