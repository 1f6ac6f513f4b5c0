//! Who plays a fight, and its history: player slots, replays, rewinding and scenarios.

#[cfg(feature = "client")]
pub mod background;
mod controller;
mod event_log;
mod explanations;
pub mod launch;
pub mod net;
mod replay;
#[cfg_attr(not(feature = "client"), allow(dead_code))]
mod rewind;
mod roster;
pub mod scenario;
#[cfg(test)]
pub mod tests;

use std::sync::Arc;

pub use controller::InputSource;
pub use replay::Replay;
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use rewind::{Rewind, TickRange};

use crate::content::{Content, Level, Problem};
use crate::sim::{Command, EventKind, Intent, Limit, MAX_PLAYERS, SavedParty, Setup, Sim};
use controller::Controller;
use replay::HashCheck;
use smallvec::SmallVec;

const MAX_FAILURES: usize = 32;

pub struct Session {
    pub sim: Sim,
    pub hash_check: HashCheck,
    /// What the recording starts from.
    first: Setup,
    /// One for each player slot, and for each that is about to be joined. Their recordings are all of one length.
    controllers: Vec<Controller>,
    /// The limits that have already been warned of.
    logged_limits: Vec<Limit>,
    /// Each rule or script that has failed since the game's files were loaded.
    failures: Vec<Problem>,
    /// Whether ticks that had been played were thrown away, by taking over after a rewind.
    pub has_undone_ticks: bool,
}

#[cfg_attr(not(feature = "client"), allow(dead_code))]
impl Session {
    /// With the same source for every slot.
    pub fn new(content: Arc<Content>, setup: Setup, source: InputSource) -> Result<Self, String> {
        let sources = vec![source; setup.player_count];
        Self::with_sources(content, setup, sources)
    }

    /// With a player slot for each source.
    pub fn with_sources(
        content: Arc<Content>,
        setup: Setup,
        sources: Vec<InputSource>,
    ) -> Result<Self, String> {
        Self::start(content, Setup { player_count: sources.len(), ..setup }, sources)
    }

    /// The sources beyond the slots that it starts with are for players who join later.
    fn start(
        content: Arc<Content>,
        first: Setup,
        sources: Vec<InputSource>,
    ) -> Result<Self, String> {
        let sim = Sim::new(content, first.clone())?;
        let controllers = sources.into_iter().map(Controller::new).collect();
        Ok(Self {
            sim,
            hash_check: HashCheck::default(),
            first,
            controllers,
            logged_limits: Vec::new(),
            failures: Vec::new(),
            has_undone_ticks: false,
        })
    }

    /// Plays a replay back, and checks the fight against the state hashes that it holds.
    pub fn playing(content: Arc<Content>, replay: &Replay) -> Result<Self, String> {
        let (setup, inputs) = replay.resolve(&content)?;
        let expectation = replay.expectation(&content)?;
        let sources = inputs.into_iter().map(|intents| InputSource::Replay(intents.into()));
        let mut session = Self::start(content, setup, sources.collect())?;
        session.hash_check.expectation = Some(expectation.into());
        Ok(session)
    }

    /// A whole copy, with its recording.
    pub fn fork(&self) -> Self {
        Self {
            sim: self.sim.fork(),
            hash_check: self.hash_check.clone(),
            first: self.first.clone(),
            controllers: self.controllers.clone(),
            logged_limits: self.logged_limits.clone(),
            failures: self.failures.clone(),
            has_undone_ticks: self.has_undone_ticks,
        }
    }

    /// Runs one tick. `people` has the intent of whoever sits at each slot, in turn. A slot with
    /// none is idle, and a bot or a recording that has the controls ignores it.
    pub fn step(&mut self, people: impl IntoIterator<Item = Intent>) {
        self.step_after(people, |_| {});
    }

    /// See [`Sim::step_after`]. What `opening` does is not recorded.
    fn step_after(
        &mut self,
        people: impl IntoIterator<Item = Intent>,
        opening: impl FnOnce(&mut Sim),
    ) {
        let people: SmallVec<[Intent; MAX_PLAYERS]> =
            people.into_iter().take(MAX_PLAYERS).collect();
        let last_to_command = people.iter().rposition(|intent| intent.command.is_some());
        self.add_slots(last_to_command.map_or(0, |slot| slot + 1));
        let (mut people, sim) = (people.into_iter(), &self.sim);
        let intents: SmallVec<[Intent; MAX_PLAYERS]> = (self.controllers.iter_mut().enumerate())
            .map(|(slot, controller)| controller.next_intent(sim, slot, people.next()))
            .collect();
        let (outcome, mut failures) = (self.sim.outcome(), self.sim.take_late_failures());
        self.sim.step_after(intents, opening);
        self.add_slots(self.sim.players().len());
        self.hash_check.follow(&self.sim, outcome);
        if self.sim.has_just_arrived() {
            for (slot, controller) in self.controllers.iter_mut().enumerate() {
                controller.forget_level(self.sim.players().get(slot).map(|player| player.fighter));
            }
        }
        for &limit in &self.sim.report().limits {
            if !self.logged_limits.contains(&limit) {
                tracing::warn!("{}", limit.explain(self.sim.content()));
                self.logged_limits.push(limit);
            }
        }
        // Failures are the last events of their tick.
        for event in self.sim.report().events.iter().rev() {
            let EventKind::RuleFailed(problem) = &event.kind else { break };
            failures.push(Problem::clone(problem));
        }
        for problem in failures {
            if !self.failures.contains(&problem) && self.failures.len() < MAX_FAILURES {
                tracing::warn!("{problem}");
                self.failures.push(problem);
            }
        }
    }

    /// Queues a command for a slot's intents, so that it is recorded. Each tick takes one for each
    /// slot, except for those that are played again after a rewind.
    pub fn send_command(&mut self, slot: usize, command: Command) {
        if let Some(controller) = self.controller(slot) {
            controller.waiting.push_back(Box::new(command));
        }
    }

    /// The number of ticks that it will take to send the commands that are waiting.
    pub fn waiting_commands(&self) -> usize {
        self.controllers.iter().map(|controller| controller.waiting.len()).max().unwrap_or(0)
    }

    pub fn failures(&self) -> &[Problem] {
        &self.failures
    }

    /// The same session at its first tick, under `content` and with nothing recorded.
    fn restarted(&self, content: Arc<Content>) -> Result<Self, String> {
        let sources = self.controllers.iter().map(|controller| controller.source.clone());
        let mut fresh = Self::start(content, self.first.clone(), sources.collect())?;
        fresh.sim.extend(self.sim.extensions());
        fresh.hash_check = self.hash_check.restarted();
        Ok(fresh)
    }

    /// From where it began, with the players who are in it now.
    pub fn restart(&mut self) -> Result<(), String> {
        if self.replay_length().is_none() {
            self.first = self.first.clone().with_players_of(self.sim.setup());
        }
        let fresh = self.restarted(self.sim.content().clone())?;
        let previous = std::mem::replace(self, fresh);
        self.keep_joins_of(previous);
        Ok(())
    }

    /// Starts again with this profile, unless it began with it.
    pub fn start_with_profile(&mut self, profile: &SavedParty) -> Result<(), String> {
        if self.first.world.profile == *profile {
            return Ok(());
        }
        Arc::make_mut(&mut self.first.world).profile.clone_from(profile);
        self.restart()
    }

    /// From the last checkpoint. A replay has only the one start.
    pub fn retry(&mut self) -> Result<(), String> {
        if self.replay_length().is_none() {
            self.first = self.sim.retry_setup();
        }
        self.restart()
    }

    pub fn first(&self) -> &Setup {
        &self.first
    }

    /// Whether `content` has other fighters or gates for this level, which a running fight cannot take.
    fn is_outdated_by(&self, content: &Content) -> bool {
        let outline = |level: &Level| {
            let spawns: Vec<_> = level.plot.iter().map(|step| step.spawns.clone()).collect();
            let gates: Vec<_> = level.movers.iter().map(|gate| gate.name.clone()).collect();
            let starts = (level.player, level.other_players.clone(), level.fighters.clone());
            (starts, level.locked.clone(), gates, spawns)
        };
        outline(self.sim.level()) != outline(content.level(self.sim.setup().level))
    }

    /// Returns whether the fight had to start again.
    pub fn reload(&mut self, content: Arc<Content>) -> Result<bool, String> {
        let restarts = self.is_outdated_by(&content);
        self.sim.reload(content);
        self.failures.clear();
        if restarts {
            self.retry()?;
        }
        Ok(restarts)
    }

    fn played(&self) -> usize {
        self.sim.tick() as usize
    }

    /// Whether it has been rewound, so that the next tick is one that the recording has.
    pub fn is_rewound(&self) -> bool {
        self.played() < self.recorded().len()
    }

    /// Whether a person has the first slot on the next tick.
    pub fn is_played_by_person(&self) -> bool {
        match &self.controllers[0].source {
            _ if self.is_rewound() => false,
            InputSource::Person => true,
            InputSource::Bot => false,
            InputSource::Replay(intents) => self.played() >= intents.len(),
        }
    }

    pub fn replay_length(&self) -> Option<u32> {
        let InputSource::Replay(intents) = &self.controllers[0].source else { return None };
        Some(intents.len() as u32)
    }

    /// The intent of a person in the first slot who touches nothing.
    pub fn idle_intent(&self) -> Intent {
        self.sim.idle_intent(self.sim.players()[0].fighter)
    }

    /// The first slot's intent on each tick.
    pub fn recorded(&self) -> &[Intent] {
        &self.controllers[0].recorded
    }
}
