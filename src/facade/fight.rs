//! A fight that the caller steps.

use super::error::unknown;
use super::system::SystemExtension;
use super::{Commands, Error, ErrorKind, System, World};
use crate::content::input::Buttons;
use crate::session::{Replay, Session};
use crate::sim::{ButtonEdge, Command, Intent, ViewAngles};

/// A running fight. A clone is a snapshot, which continues exactly as the original would.
pub struct Fight {
    session: Session,
    held: Buttons,
    /// The presses and releases since the last step.
    edges: Vec<ButtonEdge>,
    view: Option<ViewAngles>,
    /// The caller's commands since the last step.
    commands: Vec<Command>,
    /// Whether the caller has given any, which a replay would lack.
    has_had_commands: bool,
}

impl Fight {
    pub(super) fn new(session: Session) -> Self {
        let (edges, view, commands, has_had_commands) = Default::default();
        Self { session, held: Buttons::NONE, edges, view, commands, has_had_commands }
    }

    /// Holds down one of the game's buttons, such as `"primary"`, until it is released.
    /// `"forward"`, `"backward"`, `"left"` and `"right"` also move the player, as keys do.
    pub fn press(&mut self, button: &str) -> Result<(), Error> {
        let button = self.button(button)?;
        self.edges.extend((!self.held.has(button)).then_some(ButtonEdge::Down(button)));
        self.held = self.held | button;
        Ok(())
    }

    /// Releases a button. A press and a release before the same step count as a tap.
    pub fn release(&mut self, button: &str) -> Result<(), Error> {
        let button = self.button(button)?;
        self.edges.extend(self.held.has(button).then_some(ButtonEdge::Up(button)));
        self.held = self.held - button;
        Ok(())
    }

    /// Sets the view direction, which is where `"forward"` leads when no target is locked. Angles
    /// are in degrees. A yaw of 0 faces +Z and 90 faces +X, and positive pitch is upwards.
    pub fn look(&mut self, yaw: f32, pitch: f32) {
        self.view = Some(ViewAngles::new(yaw.to_radians(), pitch.clamp(-90.0, 90.0).to_radians()));
    }

    /// Answers the [open offer](World::offer) with an option's `index`, or leaves it. Like
    /// [`Self::use_item`] and [`Self::wear`] it is the player's input, and each step takes one of them.
    pub fn choose(&mut self, option: Option<u16>) -> Result<(), Error> {
        self.send(|commands| commands.choose(option))
    }

    /// Uses one of the player's items, as the inventory page does.
    pub fn use_item(&mut self, item: &str) -> Result<(), Error> {
        let player = self.world().player();
        self.send(|commands| commands.use_item(player, item))
    }

    /// Puts on one of the player's items, or takes it off, as the inventory page does.
    pub fn wear(&mut self, item: &str, is_worn: bool) -> Result<(), Error> {
        let player = self.world().player();
        self.send(|commands| commands.wear(player, item, is_worn))
    }

    /// Changes the fight as a [`System`] can, on the next step.
    pub fn commands(&mut self) -> Commands<'_> {
        Commands { sim: &self.session.sim, queue: &mut self.commands }
    }

    /// Starts again from the last checkpoint, or else from the start of this level, with no button
    /// held. A replay starts again from its beginning.
    pub fn retry(&mut self) -> Result<(), Error> {
        let mut session = self.session.fork();
        session.retry().map_err(|message| ErrorKind::Play.because(message))?;
        *self = Self::new(session);
        Ok(())
    }

    /// The text of a replay file for the fight since its start or its last retry. It has no state
    /// hashes. A replay holds only input, so it cannot be made after using [`Self::commands`].
    pub fn to_replay(&self) -> Result<String, Error> {
        let message = "a replay cannot hold what `Fight::commands` did; give them from a system";
        match self.has_had_commands {
            true => Err(ErrorKind::Replay.because(message)),
            false => Ok(Replay::of(&self.session).to_json()),
        }
    }

    /// Runs one tick, which is a sixtieth of a second.
    pub fn step(&mut self) {
        let mut intent = Intent {
            edges: self.edges.drain(..).collect(),
            view: self.view.take().unwrap_or(self.session.idle_intent().view),
            double_taps: self.session.sim.content().bindings.double_tap_dodge,
            ..Intent::default()
        };
        intent.steer_by(self.held);
        self.has_had_commands |= !self.commands.is_empty();
        self.commands.drain(..).for_each(|command| self.session.sim.enqueue(command));
        self.session.step([intent]);
    }

    /// The state of the fight after the last step.
    pub fn world(&self) -> World<'_> {
        World(&self.session.sim)
    }

    /// This fight's copy of the first system of that type, if the game has one.
    pub fn system<S: System>(&self) -> Option<&S> {
        self.session.sim.extensions().find::<SystemExtension<S>>().map(|found| &found.system)
    }

    /// A hash of all the state that carries over between ticks, including that of added systems.
    /// For one version of Quillon, it is the same on every machine.
    pub fn state_hash(&self) -> u64 {
        self.session.sim.state_hash()
    }

    fn button(&self, name: &str) -> Result<Buttons, Error> {
        self.session.sim.content().bindings.names.find(name).map_err(unknown)
    }

    fn send(&mut self, give: impl FnOnce(&mut Commands) -> Result<(), Error>) -> Result<(), Error> {
        let mut queue = Vec::new();
        give(&mut Commands { sim: &self.session.sim, queue: &mut queue })?;
        if self.session.is_played_by_person() {
            queue.into_iter().for_each(|command| self.session.send_command(0, command));
        }
        Ok(())
    }
}

/// The clone has no events until it is stepped.
impl Clone for Fight {
    fn clone(&self) -> Self {
        let (edges, commands) = (self.edges.clone(), self.commands.clone());
        Self { session: self.session.fork(), edges, commands, ..*self }
    }
}
