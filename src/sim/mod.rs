//! The authoritative simulation: a world of fighters, stepped 60 times a second. Intents go in, and
//! events come out.
//!
//! The same content, seed and intents give the same state on any number of threads. Nothing here
//! depends on a clock, and the output of worker threads is merged in spawn order.

mod ai;
mod combat;
mod command;
mod event;
mod event_key;
mod extension;
mod input;
mod level;
mod movement;
mod moves;
mod multiplayer;
mod projectiles;
mod rules;
mod setup;
mod skills;
#[cfg(test)]
pub mod tests;
mod world;

use std::sync::Arc;
use std::time::Duration;

#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use ai::Alert;
pub use ai::{AiDecision, Brain};
pub use combat::aim::AimTarget;
pub use combat::attack::AttackDefinition;
pub use combat::breakdown::DamageBreakdown;
pub use combat::grabs::Grip;
pub use combat::hit::multiplied;
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use combat::hurtboxes::hurt_capsules;
pub use combat::tracers::sweep::Blade;
pub use command::{Command, Side};
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use event::{Event, EventKind, HitEvent, Limit, ProjectileCue, ProjectileInfo, RuleEvent};
pub use event_key::EventKey;
pub use extension::{Extension, Extensions};
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use input::controls::CUTSCENE_SKIP_DELAY;
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use input::history::{InputHistory, Miss, MissReason};
pub use input::intent::{AimOffset, ButtonEdge, Intent, ViewAngles};
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use level::score::{Score, StyleDisplay};
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use level::{SavedWorld, Showing};
pub use movement::body::Placement;
pub use moves::BlockedReason;
pub use moves::animation::Posed;
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use moves::preview::{MovePreview, PreviewSubject};
pub use moves::state::{MoveCause, PlayingMove};
pub use multiplayer::reviving::Fallen;
pub use multiplayer::roster::Seat;
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use multiplayer::rounds::{RoundPhase, RoundStatus};
pub use projectiles::{ProjectileId, ProjectileRef};
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use rules::holdings::{CounterState, SavedParty, StatTerm, statuses::ActiveStatus};
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use rules::{
    Firing, RuleContext, Verdict,
    actions::Payment,
    offers::{OfferedOption, OpenOffer},
    things::Usable,
};
pub use setup::{SavePoint, Setup};
pub use skills::message::{Message, Refusal, Release, ShotTiming};
use web_time::Instant;
pub use world::fighter::{FighterId, FighterRef, Fighters};
pub use world::players::MAX_PLAYERS;
pub use world::snapshot::Snapshot;
pub use world::state::Outcome;

use crate::content::rulebook::Rule;
use crate::content::{Content, Id, Level};
use crate::physics::CollisionWorld;
use combat::{damage, grabs, hit, hurtboxes, impacts, reactions, shots, tracers, warping};
use input::controls;
use movement::{modes, motion, plane, separation};
use moves::animation;
use world::fighter;
use world::grid::Grid;
use world::state::State;

type System = fn(&mut Sim);

/// The systems that make up one tick, in the order in which they run.
const SYSTEMS: &[(&str, System)] = &[
    ("clocks", world::clock::advance),
    ("orders", extension::execute_commands),
    ("brains", ai::think),
    ("things", rules::things::run),
    ("intent", controls::read_intents),
    ("conditions", rules::conditions::run),
    ("moves", moves::run),
    ("warping", warping::run),
    ("movers", level::movers::run),
    ("modes", modes::run),
    ("motion", motion::run),
    ("plane", plane::run),
    ("separation", separation::run),
    ("plane_again", plane::run_again),
    ("impacts", impacts::run),
    ("animation", animation::advance),
    ("grabs", grabs::run),
    ("shots", shots::run),
    ("tracers", tracers::run),
    ("skills", skills::run),
    ("projectiles", projectiles::run),
    ("afflictions", rules::timers::run),
    ("falls", level::falls::run),
    ("damage", damage::run),
    ("reactions", reactions::run),
    ("rules", rules::dispatch::run),
    ("spawns", projectiles::spawns::run),
    ("level", level::run),
    ("late_rules", rules::dispatch::run_late),
    ("late_grabs", grabs::settle),
    ("cameras", level::cameras::run),
    ("grid", Sim::rebuild_grid),
    ("noises", ai::spread_noises),
    ("extensions", extension::run),
];

pub struct Sim {
    content: Arc<Content>,
    state: State,
    /// Between ticks, it is always as [`Self::rebuild_grid`] would leave it.
    grid: Grid,
    is_grid_stale: bool,
    /// It follows from the level and the state of its movers.
    collision: CollisionWorld,
    navigation: level::NavigationCache,
    /// Those that are queued after the `damage` system wait for the next tick, so they are state too.
    hits: Vec<hit::Hit>,
    reactions: Vec<reactions::Reaction>,
    grabs: Vec<grabs::PendingGrab>,
    projectile_scratch: projectiles::ProjectileScratch,
    hurtboxes: hurtboxes::Hurtboxes,
    ai_scheduler: ai::AiScheduler,
    separation_scratch: separation::SeparationScratch,
    tracer_scratch: tracers::TracerScratch,
    watched_rule: Option<Id<Rule>>,
    /// See [`Self::predict`].
    is_predicting: bool,
    report: Report,
}

/// What the last tick did. None of it is state.
#[derive(Default)]
pub struct Report {
    pub events: Vec<Event>,
    /// Every blade position that a tracer was tested at.
    pub blades: Vec<Blade>,
    /// The arithmetic of each [`HitEvent`].
    pub breakdowns: Vec<DamageBreakdown>,
    /// How many poses were computed for hitboxes and hurtboxes.
    pub poses: usize,
    /// The capacity limits that were reached.
    pub limits: Vec<Limit>,
    /// The number of projectile launches, including those that failed.
    launches: u32,
    /// The number of noises that commands have made.
    noises: u32,
    /// The fighters with an [`EventKind::Death`], which saves searching all the events of a volley.
    deaths: Vec<FighterId>,
    /// Those of them that an action has asked to remove.
    removals: Vec<FighterId>,
    pub rules: rules::RuleReport,
    pub timings: Vec<(&'static str, Duration)>,
    /// Events that were shown and, after a rollback, did not happen.
    pub retracted: Vec<EventKey>,
    /// The fighters whose pose a rollback has changed.
    pub reposed: Vec<FighterId>,
}

impl Report {
    fn clear(&mut self) {
        self.events.clear();
        self.blades.clear();
        self.breakdowns.clear();
        self.deaths.clear();
        self.timings.clear();
        self.retracted.clear();
        self.reposed.clear();
        self.rules.clear();
        self.noises = 0;
        (self.poses, self.launches, self.limits) = (0, 0, Vec::new());
    }

    fn report_limit(&mut self, limit: Limit) {
        if !self.limits.contains(&limit) {
            self.limits.push(limit);
            self.events
                .push(Event { fighter: FighterId::NOBODY, kind: EventKind::LimitReached(limit) });
        }
    }
}

impl Sim {
    pub fn new(content: Arc<Content>, setup: Setup) -> Result<Self, String> {
        Self::start(content, setup, 0)
    }

    /// The fight from its last checkpoint, with the ticks counting on from this one.
    pub fn retried(&self) -> Result<Self, String> {
        Self::start(self.content.clone(), self.retry_setup(), self.tick())
    }

    fn start(content: Arc<Content>, setup: Setup, tick: u32) -> Result<Self, String> {
        let state = State::new(&content, setup, tick)?;
        let mut sim = Self::from_state(content, state);
        level::begin(&mut sim);
        level::cameras::run(&mut sim);
        sim.rebuild_grid();
        projectiles::spawns::refill_storms(&mut sim);
        Ok(sim)
    }

    fn from_state(content: Arc<Content>, state: State) -> Self {
        let (grid, hits, reactions, report) = Default::default();

        let mut sim = Self {
            collision: CollisionWorld::new(
                content.level(state.setup.level).terrain.collision().clone(),
            ),
            navigation: Default::default(),
            content,
            state,
            grid,
            is_grid_stale: false,
            watched_rule: None,
            is_predicting: false,
            hits,
            reactions,
            grabs: Vec::new(),
            projectile_scratch: Default::default(),
            hurtboxes: Default::default(),
            ai_scheduler: Default::default(),
            separation_scratch: Default::default(),
            tracer_scratch: Default::default(),
            report,
        };
        sim.reconcile();
        sim
    }

    /// Runs one tick, with an intent for each player slot in turn. A slot with none is idle.
    /// The command of an intent is obeyed even if its slot is empty, or does not exist yet.
    pub fn step(&mut self, intents: impl IntoIterator<Item = Intent>) {
        self.step_after(intents, |_| {});
    }

    /// As [`Self::step`]. `opening` acts before the tick's systems, so rules hear of what it does.
    pub fn step_after(
        &mut self,
        intents: impl IntoIterator<Item = Intent>,
        opening: impl FnOnce(&mut Self),
    ) {
        self.report.clear();
        self.state.tick += 1;
        self.report.rules.is_clock_stopped = self.is_choosing();
        self.state.rules.now += u32::from(!self.report.rules.is_clock_stopped);
        // On the first tick of a level, the intents were still meant for the previous level.
        let mut intents = intents.into_iter();
        match level::outcome::travel(self) {
            true => controls::take_roster_commands(self, &mut intents),
            false => controls::take_intents(self, &mut intents),
        }
        opening(self);
        self.run_systems();
    }

    fn run_systems(&mut self) {
        for &(name, system) in SYSTEMS {
            let start = Instant::now();
            system(self);
            self.report.timings.push((name, start.elapsed()));
        }
        self.report.poses += self.hurtboxes.take_count();
    }

    fn rebuild_grid(&mut self) {
        self.state.with_fighters(&self.content, |fighters| self.grid.rebuild(fighters));
        self.hurtboxes.invalidate(self.grid.proxies.len());
        self.is_grid_stale = false;
    }

    pub fn state_hash(&self) -> u64 {
        self.state.hash(&self.content.names, &self.hits)
    }

    /// Each of a fighter's components, by name.
    pub fn inspect(&self, id: FighterId) -> Vec<(&'static str, serde_json::Value)> {
        self.state.inspect(id.entity)
    }

    pub fn inspect_projectile(&self, id: ProjectileId) -> Vec<(&'static str, serde_json::Value)> {
        self.state.inspect(id.entity)
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The broadphase grid of fighters, as the last tick left it.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn level(&self) -> &Level {
        self.content.level(self.state.setup.level)
    }

    /// The setup that this level started from, updated to its last checkpoint.
    pub fn setup(&self) -> &Setup {
        &self.state.setup
    }

    /// Ticks stepped so far.
    pub fn tick(&self) -> u32 {
        self.state.tick
    }

    pub fn outcome(&self) -> Outcome {
        self.state.outcome
    }

    pub fn fighters(&self) -> Fighters<'_> {
        Fighters::new(
            fighter::QueryView::Fresh(self.state.world.view()),
            &self.state,
            &self.content,
        )
    }

    /// Takes a fighter away from its AI, and gives it this intent for the next tick.
    pub fn override_intent(&mut self, id: FighterId, intent: Intent) {
        self.state.world.remove_one::<Brain>(id.entity).ok();
        self.state.make_controllable(&self.content, id);
        if let Ok(controls) = self.state.world.query_one_mut::<&mut controls::Controls>(id.entity) {
            controls.intent = intent;
        }
    }

    pub fn report(&self) -> &Report {
        &self.report
    }
}
