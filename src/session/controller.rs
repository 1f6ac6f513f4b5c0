//! What gives one player slot its intents, and the record of them.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::sim::{Brain, ButtonEdge, Command, FighterId, Intent, Sim};

/// Where a slot's intents come from.
#[derive(Clone)]
pub enum InputSource {
    /// Whoever calls [`Session::step`](super::Session::step).
    Person,
    /// The character's own `[ai]`, pressing the buttons that a person would.
    Bot,
    /// A person takes over where it ends.
    Replay(Arc<[Intent]>),
}

#[derive(Clone)]
pub(super) struct Controller {
    pub source: InputSource,
    pub bot: BotState,
    /// One for each tick so far. After a rewind it extends past the current tick.
    pub recorded: Vec<Intent>,
    /// An intent carries one command, so the others wait here for the ticks that follow.
    pub waiting: VecDeque<Box<Command>>,
    /// Whether the last intent's command came from `waiting`.
    has_just_sent: bool,
}

/// The part of a controller that a snapshot keeps.
#[derive(Clone)]
pub(super) struct BotState {
    brain: Brain,
    /// A recording has pressed other buttons than the bot would have.
    has_diverged: bool,
}

impl Default for BotState {
    fn default() -> Self {
        Self { brain: Brain::bot(), has_diverged: false }
    }
}

impl Controller {
    pub fn new(source: InputSource) -> Self {
        let (bot, recorded, waiting, has_just_sent) = Default::default();
        Self { source, bot, recorded, waiting, has_just_sent }
    }

    /// The intent of `player` for the next tick: what is recorded for it, or else a new one.
    pub fn next_intent(&mut self, sim: &Sim, player: FighterId, person: Option<Intent>) -> Intent {
        self.has_just_sent = false;
        if let Some(recorded) = self.recorded.get(sim.tick() as usize) {
            // The bot keeps deciding, so that it can go on from where the recording ends.
            if matches!(self.source, InputSource::Bot) {
                self.bot.has_diverged |= self.bot.brain.play(sim, player).edges != recorded.edges;
            }
            return recorded.clone();
        }
        let mut person = person.unwrap_or_else(|| sim.idle_intent(player));
        // The debugger's commands apply no matter who has the controls.
        self.waiting.extend(person.command.take());
        let mut intent = self.ask_source(sim, player, person);
        if intent.command.is_none() {
            intent.command = self.waiting.pop_front();
            self.has_just_sent = intent.command.is_some();
        }
        self.recorded.push(intent.clone());
        intent
    }

    fn ask_source(&mut self, sim: &Sim, player: FighterId, person: Intent) -> Intent {
        // A recording may end with buttons down that whoever takes over is not holding.
        let releasing_all = |mut intent: Intent| {
            intent.edges.insert(0, ButtonEdge::ReleaseAll);
            intent
        };
        let tick = sim.tick() as usize;
        match &self.source {
            InputSource::Person => person,
            InputSource::Bot if self.bot.has_diverged => {
                self.bot = BotState::default();
                releasing_all(self.bot.brain.play(sim, player))
            }
            InputSource::Bot => self.bot.brain.play(sim, player),
            InputSource::Replay(intents) if tick == intents.len() => releasing_all(person),
            InputSource::Replay(intents) => intents.get(tick).cloned().unwrap_or(person),
        }
    }

    /// A new level numbers its fighters afresh, so what the bot remembers of them is wrong, and so
    /// is any command that is not about the player's own items.
    pub fn forget_level(&mut self) {
        self.bot.brain = Brain::bot();
        // The tick that changes the level takes no intents.
        let ignored = self.recorded.last().filter(|_| self.has_just_sent);
        if let Some(command) = ignored.and_then(|intent| intent.command.clone()) {
            self.waiting.push_front(command);
        }
        self.waiting.retain(|it| {
            matches!(
                **it,
                Command::UseItem { .. } | Command::Wear { .. } | Command::DropItem { .. }
            )
        });
    }
}
