//! Everything that one tick hands to the next.

use hecs::{EntityBuilder, World};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::fighter;
use super::fighter::FighterMut;
use super::iteration::IterationScratch;
use super::players::{self, MAX_PLAYERS, Player};
use super::registry::COMPONENTS;
use super::state_hash::StateHasher;
use crate::content::level::{Faction, Spawn};
use crate::content::{Character, Content, Id, Names};
use crate::math::time::ScaledTime;
use crate::sim::ai::Brain;
use crate::sim::combat::grabs::Pair;
use crate::sim::combat::hit::Hit;
use crate::sim::combat::impacts::FlungBodies;
use crate::sim::level::{Progress, movers};
use crate::sim::movement::modes::ModeState;
use crate::sim::projectiles::ProjectileState;
use crate::sim::rules::{RuleState, holdings};
use crate::sim::skills::Schedule;
use crate::sim::{Extensions, FighterId, Score, Setup, projectiles};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Running,
    /// The players have won or, if they are rivals, one faction of them has.
    Won,
    Lost,
}

#[derive(Serialize, Deserialize)]
pub struct State {
    #[serde(skip)]
    pub world: World,
    pub setup: Setup,
    pub tick: u32,
    pub outcome: Outcome,
    pub winner: Option<Faction>,
    /// By slot.
    pub players: Vec<Player>,
    /// Every fighter, in spawn order.
    pub order: Vec<FighterId>,
    spawned: u32,
    pub projectiles: ProjectileState,
    pub schedule: Schedule,
    pub time: ScaledTime,
    /// The paired moves that are playing.
    pub pairs: Vec<Pair>,
    pub flung: FlungBodies,
    pub progress: Progress,
    pub rules: RuleState,
    pub score: Score,
    #[serde(skip)]
    pub extensions: Extensions,
    #[serde(skip)]
    pub scratch: IterationScratch,
    #[serde(skip)]
    pub(super) builder: EntityBuilder,
}

impl State {
    /// A state with no fighters.
    pub fn empty(setup: Setup, tick: u32) -> Self {
        Self {
            world: World::new(),
            score: setup.score,
            setup,
            tick,
            outcome: Outcome::Running,
            winner: None,
            players: Vec::new(),
            order: Vec::new(),
            spawned: 0,
            projectiles: ProjectileState::default(),
            schedule: Schedule::default(),
            time: ScaledTime::default(),
            pairs: Vec::new(),
            flung: FlungBodies::new(),
            progress: Progress::default(),
            rules: RuleState::default(),
            extensions: Extensions::default(),
            scratch: IterationScratch::default(),
            builder: EntityBuilder::new(),
        }
    }

    /// A state with only the players' fighters.
    pub fn new(content: &Content, setup: Setup, tick: u32) -> Result<Self, String> {
        if !(1..=MAX_PLAYERS).contains(&setup.player_count) {
            let count = setup.player_count;
            return Err(format!("a fight has 1 to {MAX_PLAYERS} players, not {count}"));
        }
        let level = content.level(setup.level);
        let mut state = Self::empty(setup, tick);
        state.progress.fit(level);
        state.rules.now = state.setup.starting_clock();
        let collision = movers::collision_world(level, &state.progress.movers);
        for slot in 0..state.setup.player_count {
            let spawn = players::start_of(level, &collision, &state.setup, slot);
            state.players.push(Player::new(FighterId::NOBODY, spawn));
            if state.setup.is_filled(slot) {
                state.spawn_player(content, slot, spawn)?;
            }
        }
        Ok(state)
    }

    /// Gives a slot a new fighter.
    pub fn spawn_player(
        &mut self,
        content: &Content,
        slot: usize,
        spawn: Spawn,
    ) -> Result<FighterId, String> {
        let id = self.spawn(content, self.setup.character_of(slot, content), spawn, None)?;
        self.make_controllable(content, id);
        self.players[slot].fighter = id;
        let level = content.level(self.setup.level);
        if let Some(fighter) = self.fighter_mut(content, id) {
            fighter.identity.is_player = true;
            // Its character's timers count from the start of the level, and not from a retry.
            (fighter.identity.born, fighter.identity.traits.next_due) = (0, 0);
            fighter.statuses.level_locks.clone_from(&level.locked);
        }
        Ok(id)
    }

    pub fn spawn(
        &mut self,
        content: &Content,
        character: Id<Character>,
        spawn: Spawn,
        brain: Option<Brain>,
    ) -> Result<FighterId, String> {
        let missing = || format!("no character `{}`", content.name(character));
        let definition = content.characters.get(character).ok_or_else(missing)?;
        let components = &mut self.builder;
        components.add_bundle(fighter::components(
            self.spawned,
            character,
            definition,
            spawn,
            self.rules.now,
        ));
        let brain = brain.filter(|_| definition.behaviour.is_enabled);
        if brain.is_some() || fighter::can_act(definition) {
            components.add_bundle(fighter::control_components(spawn.yaw));
        }
        if definition.modes.has_any() {
            components.add(ModeState::default());
        }
        if let Some(brain) = brain {
            components.add(brain);
        }
        let id = FighterId { serial: self.spawned, entity: self.world.spawn(components.build()) };
        self.spawned += 1;
        self.order.push(id);
        if let Some(mut fighter) = FighterMut::new(&mut self.world, content, id) {
            holdings::outfit(&mut fighter, None, content, self.rules.now);
        }
        Ok(id)
    }

    /// Gives a fighter the components for taking intents, unless it already has them.
    pub fn make_controllable(&mut self, content: &Content, id: FighterId) {
        let Some(mut found) = self.fighter_mut(content, id) else { return };
        if found.controls.get_mut().is_none() {
            let components = fighter::control_components(found.body.now.yaw);
            self.world.insert(id.entity, components).ok();
        }
    }

    /// The fighter that has this serial.
    pub fn find(&self, serial: u32) -> Option<FighterId> {
        Some(self.order[self.order.binary_search_by_key(&serial, |id| id.serial).ok()?])
    }

    pub fn despawn(&mut self, id: FighterId) {
        if let Ok(index) = self.order.binary_search(&id) {
            self.order.remove(index);
        }
        self.world.despawn(id.entity).ok();
        self.rules.variables.remove_owner(id.serial);
    }

    pub fn fighter_mut<'a>(
        &'a mut self,
        content: &'a Content,
        id: FighterId,
    ) -> Option<FighterMut<'a>> {
        FighterMut::new(&mut self.world, content, id)
    }

    /// A random generator for one fighter, one purpose and this tick, so no generator state is
    /// stored.
    #[inline]
    pub fn random(&self, id: FighterId, purpose: &str) -> fastrand::Rng {
        self.random_of(id.serial, purpose)
    }

    #[inline]
    pub fn random_of(&self, serial: u32, purpose: &str) -> fastrand::Rng {
        let key = [self.setup.seed, self.tick.into(), serial.into(), xxh3_64(purpose.as_bytes())];
        fastrand::Rng::with_seed(xxh3_64(key.map(u64::to_le_bytes).as_flattened()))
    }

    pub fn hash(&self, names: &Names, waiting_hits: &[Hit]) -> u64 {
        let mut hasher = StateHasher::new(names);
        hasher.add(&(self, waiting_hits));
        let absent = self.players.iter().filter(|it| it.absence.is_some()).map(|it| &it.fighter);
        let entities = self
            .order
            .iter()
            .chain(absent)
            .map(|id| id.entity)
            .chain(projectiles::in_launch_order(&self.world));
        for entity in entities.filter_map(|entity| self.world.entity(entity).ok()) {
            for component in &COMPONENTS {
                (component.hash)(entity, &mut hasher);
            }
        }
        self.extensions.hash(&mut hasher);
        hasher.finish()
    }

    pub fn inspect(&self, entity: hecs::Entity) -> Vec<(&'static str, serde_json::Value)> {
        let Ok(entity) = self.world.entity(entity) else { return Vec::new() };
        COMPONENTS.iter().filter_map(|kind| Some((kind.name, (kind.inspect)(entity)?))).collect()
    }
}
