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
    /// The last source may have left buttons down that this one is not holding.
    is_handed_over: bool,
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
        let (bot, recorded, waiting, has_just_sent, is_handed_over) = Default::default();
        Self { source, bot, recorded, waiting, has_just_sent, is_handed_over }
    }

    pub fn hand_over(&mut self, source: InputSource) {
        (self.source, self.bot, self.is_handed_over) = (source, BotState::default(), true);
    }

    /// The intent of a slot for the next tick: what is recorded for it, or else a new one.
    pub fn next_intent(&mut self, sim: &Sim, slot: usize, person: Option<Intent>) -> Intent {
        let player = sim.players().get(slot).filter(|it| it.is_present()).map(|it| it.fighter);
        if player.is_none() {
            self.bot = BotState::default();
        }
        self.has_just_sent = false;
        if let Some(recorded) = self.recorded.get(sim.tick() as usize) {
            // The bot keeps deciding, so that it can go on from where the recording ends.
            if let (InputSource::Bot, Some(player)) = (&self.source, player) {
                self.bot.has_diverged |= self.bot.brain.play(sim, player).edges != recorded.edges;
            }
            return recorded.clone();
        }
        let mut person = person.or_else(|| Some(sim.idle_intent(player?))).unwrap_or_default();
        // The debugger's commands apply no matter who has the controls.
        self.waiting.extend(person.command.take());
        let mut intent = self.ask_source(sim, player, person);
        if std::mem::take(&mut self.is_handed_over) {
            intent.edges.insert(0, ButtonEdge::ReleaseAll);
        }
        if intent.command.is_none() {
            intent.command = self.waiting.pop_front();
            self.has_just_sent = intent.command.is_some();
        }
        self.recorded.push(intent.clone());
        intent
    }

    fn ask_source(&mut self, sim: &Sim, player: Option<FighterId>, person: Intent) -> Intent {
        // A recording may end with buttons down that whoever takes over is not holding.
        let releasing_all = |mut intent: Intent| {
            intent.edges.insert(0, ButtonEdge::ReleaseAll);
            intent
        };
        let tick = sim.tick() as usize;
        match (&self.source, player) {
            (InputSource::Replay(intents), _) if tick < intents.len() => intents[tick].clone(),
            (_, None) => Intent::default(),
            (InputSource::Bot, Some(player)) if self.bot.has_diverged => {
                self.bot = BotState::default();
                releasing_all(self.bot.brain.play(sim, player))
            }
            (InputSource::Bot, Some(player)) => self.bot.brain.play(sim, player),
            (InputSource::Replay(intents), _) if tick == intents.len() => releasing_all(person),
            (InputSource::Person | InputSource::Replay(_), _) => person,
        }
    }

    /// A new level numbers its fighters afresh, so what the bot remembers of them is wrong, and so
    /// is any command that is not about the roster or the player's own items.
    pub fn forget_level(&mut self, player: Option<FighterId>) {
        self.bot.brain = Brain::bot();
        // The tick that changes the level takes no intents, but players can join and leave on it.
        let ignored = self.recorded.last().filter(|_| self.has_just_sent);
        if let Some(command) =
            ignored.and_then(|it| it.command.clone()).filter(|it| !it.changes_roster())
        {
            self.waiting.push_front(command);
        }
        self.waiting.retain_mut(|command| match (&mut **command, player) {
            (
                Command::UseItem { fighter, .. }
                | Command::Wear { fighter, .. }
                | Command::DropItem { fighter, .. },
                Some(player),
            ) => {
                *fighter = player.serial;
                true
            }
            (command, _) => command.changes_roster(),
        });
    }
}
