//! Who plays a fight, and its history: input sources, replays, rewinding and scenarios.

pub mod launch;
mod replay;
mod rewind;
pub mod scenario;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use replay::Replay;
pub use rewind::{Rewind, Span};

use crate::content::{Content, Level};
use crate::sim::{Brain, ButtonEdge, Intent, Limit, Setup, Sim};
use replay::HashCheck;

/// Who plays the hero.
#[derive(Clone)]
pub enum InputSource {
    /// Whoever calls [`Bout::step`].
    Person,
    /// The character's own `[ai]`, pressing the buttons that a person would.
    Bot,
    /// A person takes over where it ends.
    Replay(Arc<[Intent]>),
}

pub struct Session {
    pub sim: Sim,
    pub hash_check: HashCheck,
    /// What the recording starts from.
    first: Setup,
    source: InputSource,
    bot: Brain,
    /// A recording has pressed other buttons than the bot would have.
    has_strayed: bool,
    /// One for each tick so far. After a rewind it runs on past the present.
    recorded: Vec<Intent>,
    /// The limits that the log has been told of.
    reached: Vec<Limit>,
}

/// A bout between two ticks, less its recording.
struct Snapshot {
    pub sim: Sim,
    bot: Brain,
    has_strayed: bool,
}

impl Session {
    pub fn new(content: Arc<Content>, setup: Setup, source: InputSource) -> Result<Self, String> {
        let sim = Sim::new(content, setup.clone())?;
        // Building it at the first search would stall the fight.
        sim.level().terrain.navmesh();
        let (audit, has_strayed, recorded, reached) = Default::default();
        Ok(Self {
            sim,
            hash_check: audit,
            first: setup,
            source,
            bot: Brain::bot(),
            has_strayed,
            recorded,
            reached,
        })
    }

    /// A whole copy, recording and all.
    pub fn fork(&self) -> Self {
        let Snapshot { sim, bot, has_strayed } = self.snapshot();
        let (recorded, reached) = (self.recorded.clone(), self.reached.clone());
        Self {
            sim,
            hash_check: self.hash_check.clone(),
            first: self.first.clone(),
            source: self.source.clone(),
            bot,
            has_strayed,
            recorded,
            reached,
        }
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot { sim: self.sim.snapshot(), bot: self.bot.clone(), has_strayed: self.has_strayed }
    }

    /// Under the content that the snapshot was taken with. The recording is kept, and plays again.
    fn restore(&mut self, Snapshot { sim, bot, has_strayed }: &Snapshot) {
        (self.sim, self.bot, self.has_strayed) = (sim.snapshot(), bot.clone(), *has_strayed);
    }

    /// Cuts the recording at this tick, and gives the person the controls.
    fn take_over(&mut self) {
        self.recorded.truncate(self.played());
        self.hash_check.expectation = None;
        if !self.is_played_by_person() || self.replay_length().is_some() {
            self.source = InputSource::Replay(self.recorded.as_slice().into());
        }
    }

    /// Back to the first tick under `content`, with the recording still to play.
    fn recast(&mut self, content: Arc<Content>) -> Result<(), String> {
        let mut fresh = Self::new(content, self.first.clone(), self.source.clone())?;
        fresh.sim.extend(self.sim.extensions());
        let (recorded, audit) = (std::mem::take(&mut self.recorded), self.hash_check.restarted());
        *self = Self { recorded, hash_check: audit, ..fresh };
        Ok(())
    }

    /// From where it began.
    pub fn restart(&mut self) -> Result<(), String> {
        let (extensions, audit) = (self.sim.extensions().clone(), self.hash_check.restarted());
        *self = Self::new(self.sim.content().clone(), self.first.clone(), self.source.clone())?;
        self.sim.extend(&extensions);
        self.hash_check = audit;
        Ok(())
    }

    /// From the last checkpoint. A replay has only the one start.
    pub fn retry(&mut self) -> Result<(), String> {
        if !matches!(self.source, InputSource::Replay(_)) {
            self.first = self.sim.retry_setup();
        }
        self.restart()
    }

    pub fn first(&self) -> &Setup {
        &self.first
    }

    /// Whether `content` has another cast or plot for this level, which a running fight cannot take.
    fn is_outdated_by(&self, content: &Content) -> bool {
        let outline = |level: &Level| {
            let bands: Vec<_> = level.plot.iter().map(|beat| beat.spawns.clone()).collect();
            let gates: Vec<_> = level.gates.iter().map(|gate| gate.name.clone()).collect();
            (level.player, level.fighters.clone(), level.locked.clone(), gates, bands)
        };
        outline(self.sim.level()) != outline(content.level(self.sim.setup().level))
    }

    /// Returns whether the fight had to start again.
    pub fn reload(&mut self, content: Arc<Content>) -> Result<bool, String> {
        let restarts = self.is_outdated_by(&content);
        self.sim.reload(content);
        if restarts {
            self.retry()?;
        }
        Ok(restarts)
    }

    fn played(&self) -> usize {
        self.sim.tick() as usize
    }

    /// Whether it has been wound back, so that the next tick is one that the recording has.
    pub fn is_rewound(&self) -> bool {
        self.played() < self.recorded.len()
    }

    pub fn is_played_by_person(&self) -> bool {
        match &self.source {
            _ if self.is_rewound() => false,
            InputSource::Person => true,
            InputSource::Bot => false,
            InputSource::Replay(intents) => self.played() >= intents.len(),
        }
    }

    pub fn replay_length(&self) -> Option<u32> {
        let InputSource::Replay(intents) = &self.source else { return None };
        Some(intents.len() as u32)
    }

    pub fn step(&mut self, mut person: Intent) {
        let intent = match self.recorded.get(self.played()).cloned() {
            Some(again) => {
                // The bot thinks along, so that it can go on from where the recording ends.
                if matches!(self.source, InputSource::Bot) {
                    self.has_strayed |= self.bot.play(&self.sim).edges != again.edges;
                }
                again
            }
            None => {
                // The debugger is heeded whoever has the controls.
                let command = person.command.take();
                let mut fresh = self.ask_source(person);
                fresh.command = command.or(fresh.command);
                self.recorded.push(fresh.clone());
                fresh
            }
        };
        let verdict = self.sim.outcome();
        self.sim.step(intent);
        self.hash_check.follow(&self.sim, verdict);
        if self.sim.has_just_arrived() {
            self.bot = Brain::bot();
            self.sim.level().terrain.navmesh();
        }
        for &limit in &self.sim.report().limits {
            if !self.reached.contains(&limit) {
                tracing::warn!("{}", limit.explain(self.sim.content()));
                self.reached.push(limit);
            }
        }
    }

    fn ask_source(&mut self, person: Intent) -> Intent {
        // Whatever a recording ended with held down, the next pilot is not holding.
        let letting_go = |mut intent: Intent| {
            intent.edges.insert(0, ButtonEdge::ReleaseAll);
            intent
        };
        match &self.source {
            InputSource::Person => person,
            InputSource::Bot if self.has_strayed => {
                (self.bot, self.has_strayed) = (Brain::bot(), false);
                letting_go(self.bot.play(&self.sim))
            }
            InputSource::Bot => self.bot.play(&self.sim),
            InputSource::Replay(intents) if self.played() == intents.len() => letting_go(person),
            InputSource::Replay(intents) => intents.get(self.played()).cloned().unwrap_or(person),
        }
    }

    /// The intent of someone who touches nothing.
    pub fn idle_intent(&self) -> Intent {
        let view = self.sim.with_fighters(|fighters| {
            fighters.get(self.sim.player()).map(|player| player.controls.intent.view)
        });
        Intent { view: view.unwrap_or_default(), ..Intent::default() }
    }

    pub fn recorded(&self) -> &[Intent] {
        &self.recorded
    }
}
