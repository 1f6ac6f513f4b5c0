//! A fight that the caller steps.

use super::system::SystemExtension;
use super::{Error, System, World};
use crate::content::input::Buttons;
use crate::session::Session;
use crate::sim::{ButtonEdge, Intent, ViewAngles};

/// A running fight. A clone is a snapshot, which continues exactly as the original would.
pub struct Fight {
    session: Session,
    held: Buttons,
    /// The presses and releases since the last step.
    edges: Vec<ButtonEdge>,
    view: Option<ViewAngles>,
}

impl Fight {
    pub(super) fn new(session: Session) -> Self {
        Self { session, held: Buttons::NONE, edges: Vec::new(), view: None }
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

    /// Runs one tick, which is a sixtieth of a second.
    pub fn step(&mut self) {
        let mut intent = Intent {
            edges: self.edges.drain(..).collect(),
            view: self.view.take().unwrap_or(self.session.idle_intent().view),
            double_taps: self.session.sim.content().bindings.double_tap_dodge,
            ..Intent::default()
        };
        intent.steer_by(self.held);
        self.session.step([intent]);
    }

    /// The state of the fight after the last step.
    pub fn world(&self) -> World<'_> {
        World(&self.session.sim)
    }

    /// This fight's copy of the first system of that type, if the game has one.
    pub fn system<S: System>(&self) -> Option<&S> {
        self.session.sim.extensions().find::<SystemExtension<S>>().map(|extension| &extension.0)
    }

    /// A hash of all the state that carries over between ticks, including that of added systems.
    /// For one version of Quillon, it is the same on every machine.
    pub fn state_hash(&self) -> u64 {
        self.session.sim.state_hash()
    }

    fn button(&self, name: &str) -> Result<Buttons, Error> {
        self.session.sim.content().bindings.names.find(name).map_err(Error)
    }
}

/// The clone has no events until it is stepped.
impl Clone for Fight {
    fn clone(&self) -> Self {
        Self { session: self.session.fork(), edges: self.edges.clone(), ..*self }
    }
}
