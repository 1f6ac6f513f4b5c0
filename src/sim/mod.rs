//! The authority: a world of fighters, stepped 60 times a second. Intent goes in, events come out.
//!
//! The same content, seed and intents give the same state on any number of threads. So nothing
//! here reads a clock, and whatever threads yield is put in the order of spawning.

mod action;
mod afflictions;
mod aim;
mod animation;
mod body;
mod bout;
mod brain;
mod columns;
mod command;
mod controller;
mod controls;
mod credit;
mod crew;
mod damage;
mod event;
mod extension;
mod fighter;
mod grid;
mod history;
mod hit;
mod hurtboxes;
mod intent;
mod level;
mod motion;
mod moves;
mod pain;
mod prefetch;
mod projectiles;
mod reactions;
mod reconcile;
mod registry;
mod rehearsal;
mod replay;
mod rewind;
mod rounds;
pub mod scenario;
mod selection;
mod separation;
mod setup;
mod shots;
mod sight;
mod skills;
mod state;
mod state_hash;
mod style;
mod sum;
mod sweep;
#[cfg(test)]
pub mod tests;
mod tracers;
mod vitals;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use action::{Cause, Playing};
pub use animation::Posed;
pub use bout::{Bout, Pilot};
pub use command::Command;
pub use controls::SHOT_GRACE;
pub use credit::Recipe;
pub use event::{Cue, Event, Impact, Limit, What};
pub use extension::{Extension, Extensions, Order};
pub use fighter::{Roster, Seen, Who};
pub use history::{Fault, History};
pub use hit::multiplied;
pub use hurtboxes::hurt_capsules;
pub use intent::{Edge, Intent, View};
pub use level::{SavedWorld, Showing};
pub use projectiles::{Flying, Which};
pub use rehearsal::{Rehearsal, Subject};
pub use replay::Replay;
pub use rewind::{Rewind, Span};
pub use setup::{Bookmark, Setup};
pub use sight::Sight;
pub use skills::message::{Message, Refusal, Release, Timing};
pub use state::Verdict;
pub use style::{Flair, Score};
pub use sum::Sum;
pub use sweep::Blade;

use crate::content::{Content, Level};
use grid::Grid;
use state::State;

type System = fn(&mut Sim);

/// One tick, in order.
const SYSTEMS: [(&str, System); 20] = [
    ("clocks", fighter::advance_clocks),
    ("orders", extension::obey),
    ("brains", brain::think),
    ("intent", controls::read_intents),
    ("moves", moves::run),
    ("motion", motion::run),
    ("separation", separation::run),
    ("animation", animation::advance),
    ("shots", shots::run),
    ("tracers", tracers::run),
    ("skills", skills::run),
    ("projectiles", projectiles::run),
    ("afflictions", afflictions::run),
    ("falls", level::falls::run),
    ("damage", damage::run),
    ("reactions", reactions::run),
    ("spawns", projectiles::spawns::run),
    ("level", level::run),
    ("grid", Sim::index),
    ("extensions", extension::run),
];

pub struct Sim {
    content: Arc<Content>,
    state: State,
    /// Always as [`Self::index`] would make it, between ticks.
    grid: Grid,
    hits: Vec<hit::Hit>,
    reactions: Vec<reactions::Reaction>,
    barn: projectiles::Barn,
    hurtboxes: hurtboxes::Hurtboxes,
    council: brain::Council,
    jostle: separation::Jostle,
    tracing: tracers::Tracing,
    report: Report,
}

/// What the last tick did. None of it is state.
#[derive(Default)]
pub struct Report {
    pub events: Vec<Event>,
    /// Every place that a tracer was tested at.
    pub blades: Vec<Blade>,
    /// The arithmetic of each [`Impact`].
    pub sums: Vec<Sum>,
    pub poses: usize,
    pub limits: Vec<Limit>,
    /// Of projectiles, counting those that came to nothing.
    launches: u32,
    /// Those with a [`What::Death`], so that a volley's events need not be searched for them.
    slain: Vec<Who>,
    pub timings: Vec<(&'static str, Duration)>,
}

impl Report {
    fn clear(&mut self) {
        self.events.clear();
        self.blades.clear();
        self.sums.clear();
        self.slain.clear();
        self.timings.clear();
        (self.poses, self.launches, self.limits) = (0, 0, Vec::new());
    }

    fn reach(&mut self, limit: Limit) {
        if !self.limits.contains(&limit) {
            self.limits.push(limit);
            self.events.push(Event { who: Who::NOBODY, what: What::LimitReached(limit) });
        }
    }
}

impl Sim {
    pub fn new(content: Arc<Content>, setup: Setup) -> Result<Self, String> {
        Self::start(content, setup, 0)
    }

    fn start(content: Arc<Content>, setup: Setup, tick: u32) -> Result<Self, String> {
        let state = State::new(&content, setup, tick)?;
        let mut sim = Self::from_state(content, state);
        level::begin(&mut sim);
        sim.index();
        projectiles::spawns::keep_storms(&mut sim);
        Ok(sim)
    }

    fn from_state(content: Arc<Content>, state: State) -> Self {
        let (grid, hits, reactions, report) = Default::default();
        let (barn, hurtboxes, council, jostle, tracing) = Default::default();
        let mut sim = Self {
            content,
            state,
            grid,
            hits,
            reactions,
            barn,
            hurtboxes,
            council,
            jostle,
            tracing,
            report,
        };
        sim.reconcile();
        sim
    }

    pub fn step(&mut self, mut player: Intent) {
        self.report.clear();
        self.state.tick += 1;
        // On the first tick of a level, the intent was still meant for the last.
        if !level::verdict::travel(self) {
            if let Some(command) = player.command.take() {
                self.obey(&command);
            }
            controls::take_intent(self, player);
        }
        for (name, system) in SYSTEMS {
            let start = Instant::now();
            system(self);
            self.report.timings.push((name, start.elapsed()));
        }
        self.report.poses += self.hurtboxes.take_count();
    }

    fn index(&mut self) {
        self.state.with_roster(&self.content, |roster| self.grid.rebuild(roster));
        self.hurtboxes.forget(self.grid.spots.len());
    }

    /// A copy in a fresh world, which goes on exactly as this one would.
    pub fn snapshot(&self) -> Self {
        Self::from_state(self.content.clone(), self.state.copy())
    }

    pub fn state_hash(&self) -> u64 {
        self.state.hash(&self.content.names)
    }

    /// Each of a fighter's components, by name.
    pub fn inspect(&self, who: Who) -> Vec<(&'static str, serde_json::Value)> {
        self.state.inspect(who.entity)
    }

    pub fn inspect_projectile(&self, which: Which) -> Vec<(&'static str, serde_json::Value)> {
        self.state.inspect(which.entity)
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    pub fn level(&self) -> &Level {
        self.content.level(self.state.setup.level)
    }

    /// What this level started from, moved up to its last checkpoint.
    pub fn setup(&self) -> &Setup {
        &self.state.setup
    }

    /// Ticks stepped so far.
    pub fn tick(&self) -> u32 {
        self.state.tick
    }

    pub fn verdict(&self) -> Verdict {
        self.state.verdict
    }

    pub fn player(&self) -> Who {
        self.state.player
    }

    pub fn roster(&self) -> Roster<'_> {
        Roster::over(fighter::Columns::Fresh(self.state.world.view()), &self.state, &self.content)
    }

    pub fn report(&self) -> &Report {
        &self.report
    }
}
