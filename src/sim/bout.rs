//! A fight with someone at the controls, recorded as it goes.

use std::sync::Arc;

use super::brain::Brain;
use super::{Edge, Intent, Limit, Setup, Sim};
use crate::content::{Content, Level};

/// Who plays the hero.
#[derive(Clone)]
pub enum Pilot {
    /// Whoever calls [`Bout::step`].
    Person,
    /// The character's own `[ai]`, pressing the buttons that a person would.
    Bot,
    /// A person takes over where it ends.
    Replay(Arc<[Intent]>),
}

pub struct Bout {
    pub sim: Sim,
    /// What the recording starts from.
    first: Setup,
    pilot: Pilot,
    bot: Brain,
    /// One for each tick so far.
    recorded: Vec<Intent>,
    /// The limits that the log has been told of.
    reached: Vec<Limit>,
}

impl Bout {
    pub fn new(content: Arc<Content>, setup: Setup, pilot: Pilot) -> Result<Self, String> {
        let sim = Sim::new(content, setup)?;
        // Building it at the first search would stall the fight.
        sim.level().terrain.navmesh();
        let (recorded, reached) = Default::default();
        Ok(Self { sim, first: setup, pilot, bot: Brain::bot(), recorded, reached })
    }

    pub fn snapshot(&self) -> Self {
        let Self { sim, first, pilot, bot, recorded, reached } = self;
        Self {
            sim: sim.snapshot(),
            first: *first,
            pilot: pilot.clone(),
            bot: bot.clone(),
            recorded: recorded.clone(),
            reached: reached.clone(),
        }
    }

    /// From where it began.
    pub fn restart(&mut self) -> Result<(), String> {
        *self = Self::new(self.sim.content.clone(), self.first, self.pilot.clone())?;
        Ok(())
    }

    /// From the last checkpoint. A replay has only the one start.
    pub fn retry(&mut self) -> Result<(), String> {
        if !matches!(self.pilot, Pilot::Replay(_)) {
            self.first = self.sim.fallback();
        }
        self.restart()
    }

    pub fn first(&self) -> Setup {
        self.first
    }

    /// Returns whether the fight had to start again, because the level's cast or plot has changed.
    pub fn reload(&mut self, content: Arc<Content>) -> Result<bool, String> {
        let (before, after) = (self.sim.level(), content.level(self.sim.setup().level));
        let outline = |level: &Level| {
            let bands: Vec<_> = level.beats.iter().map(|beat| beat.bands.clone()).collect();
            (level.player, level.fighters.clone(), level.locked.clone(), level.gates.len(), bands)
        };
        let restarts = outline(before) != outline(after);
        self.sim.reload(content);
        if restarts {
            self.retry()?;
        }
        Ok(restarts)
    }

    pub fn is_played_by_person(&self) -> bool {
        match &self.pilot {
            Pilot::Person => true,
            Pilot::Bot => false,
            Pilot::Replay(intents) => self.recorded.len() >= intents.len(),
        }
    }

    pub fn replay_length(&self) -> Option<u32> {
        let Pilot::Replay(intents) = &self.pilot else { return None };
        Some(intents.len() as u32)
    }

    pub fn step(&mut self, person: Intent) {
        let intent = match &self.pilot {
            Pilot::Person => person,
            Pilot::Bot => self.bot.play(&self.sim),
            Pilot::Replay(intents) => {
                intents.get(self.recorded.len()).cloned().unwrap_or_else(|| {
                    // Whatever the recording ended with held down, the person is not holding.
                    let lets_go = (self.recorded.len() == intents.len()).then_some(Edge::Forget);
                    Intent { edges: lets_go.into_iter().chain(person.edges).collect(), ..person }
                })
            }
        };
        self.recorded.push(intent.clone());
        self.sim.step(intent);
        if self.sim.has_just_arrived() {
            self.bot = Brain::bot();
            self.sim.level().terrain.navmesh();
        }
        for &limit in &self.sim.report.limits {
            if !self.reached.contains(&limit) {
                tracing::warn!("{}", limit.explain(&self.sim.content));
                self.reached.push(limit);
            }
        }
    }

    /// The intent of someone who touches nothing.
    pub fn hands_off(&self) -> Intent {
        let roster = self.sim.roster();
        let view = roster.get(self.sim.player()).map(|player| player.controls.intent.view);
        Intent { view: view.unwrap_or_default(), ..Intent::default() }
    }

    pub fn recorded(&self) -> &[Intent] {
        &self.recorded
    }
}
