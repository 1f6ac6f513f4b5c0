//! Everything that one tick hands to the next.

use hecs::{EntityBuilder, World};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::fighter;
use super::fighter::FighterMut;
use super::iteration::IterationScratch;
use super::registry::COMPONENTS;
use super::state_hash::StateHasher;
use crate::content::level::Spawn;
use crate::content::{Character, Content, Id, Names};
use crate::sim::ai::Brain;
use crate::sim::level::Progress;
use crate::sim::level::score::StyleMeter;
use crate::sim::projectiles::ProjectileState;
use crate::sim::skills::Schedule;
use crate::sim::{Extensions, FighterId, Score, Setup, projectiles};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Running,
    Won,
    Lost,
}

#[derive(Serialize)]
pub struct State {
    #[serde(skip)]
    pub world: World,
    pub setup: Setup,
    pub tick: u32,
    pub outcome: Outcome,
    pub has_celebrated: bool,
    pub player: FighterId,
    /// Everyone, in the order that they were spawned.
    pub order: Vec<FighterId>,
    spawned: u32,
    pub projectiles: ProjectileState,
    pub schedule: Schedule,
    pub progress: Progress,
    pub score: Score,
    pub meter: StyleMeter,
    #[serde(skip)]
    pub extensions: Extensions,
    #[serde(skip)]
    pub scratch: IterationScratch,
    #[serde(skip)]
    builder: EntityBuilder,
}

impl State {
    /// With only the player in it.
    pub fn new(content: &Content, setup: Setup, tick: u32) -> Result<Self, String> {
        let mut state = Self {
            world: World::new(),
            setup: setup.clone(),
            tick,
            outcome: Outcome::Running,
            has_celebrated: false,
            player: FighterId::NOBODY,
            order: Vec::new(),
            spawned: 0,
            projectiles: ProjectileState::default(),
            schedule: Schedule::default(),
            progress: Progress::default(),
            score: setup.score,
            meter: StyleMeter::default(),
            extensions: Extensions::default(),
            scratch: IterationScratch::default(),
            builder: EntityBuilder::new(),
        };
        let level = content.level(setup.level);
        state.player = state.spawn(content, setup.player_in(content), level.player, None)?;
        state.progress.last_safe_position = level.player.position;
        if let Some(player) = state.fighter_mut(content, state.player) {
            player.identity.locked.clone_from(&level.locked);
        }
        Ok(state)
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
        components.add_bundle(fighter::components(self.spawned, character, definition, spawn));
        if let Some(brain) = brain.filter(|_| definition.behaviour.is_enabled) {
            components.add(brain);
        }
        let who = FighterId { serial: self.spawned, entity: self.world.spawn(components.build()) };
        self.spawned += 1;
        self.order.push(who);
        Ok(who)
    }

    pub fn despawn(&mut self, who: FighterId) {
        if let Ok(place) = self.order.binary_search(&who) {
            self.order.remove(place);
        }
        self.world.despawn(who.entity).ok();
    }

    pub fn fighter_mut<'a>(
        &'a mut self,
        content: &'a Content,
        who: FighterId,
    ) -> Option<FighterMut<'a>> {
        FighterMut::new(&mut self.world, content, who)
    }

    /// One fighter's random numbers for one purpose on this tick. They need no state of their own.
    #[inline]
    pub fn random(&self, who: FighterId, purpose: &str) -> fastrand::Rng {
        self.random_of(who.serial, purpose)
    }

    #[inline]
    pub fn random_of(&self, serial: u32, purpose: &str) -> fastrand::Rng {
        let key = [self.setup.seed, self.tick.into(), serial.into(), xxh3_64(purpose.as_bytes())];
        fastrand::Rng::with_seed(xxh3_64(key.map(u64::to_le_bytes).as_flattened()))
    }

    /// Entity handles, and those still to be handed out, are the same in the copy.
    pub fn copy(&self) -> Self {
        let mut world = World::new();
        let mut builder = EntityBuilder::new();
        for entity in self.world.iter() {
            for component in &COMPONENTS {
                (component.copy)(entity, &mut builder);
            }
            world.spawn_at(entity.entity(), builder.build());
        }
        world.set_freelist(&self.world.freelist().collect::<Vec<_>>());
        let (projectiles, schedule) = (self.projectiles.clone(), self.schedule.clone());
        let (progress, meter) = (self.progress.clone(), self.meter.clone());
        let (order, extensions) = (self.order.clone(), self.extensions.clone());
        let rounds = IterationScratch::default();
        Self {
            world,
            setup: self.setup.clone(),
            order,
            extensions,
            scratch: rounds,
            builder,
            projectiles,
            schedule,
            progress,
            meter,
            ..*self
        }
    }

    pub fn hash(&self, names: &Names) -> u64 {
        let mut hasher = StateHasher::new(names);
        hasher.add(self);
        let entities =
            self.order.iter().map(|who| who.entity).chain(projectiles::in_order(&self.world));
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
