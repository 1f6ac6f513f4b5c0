//! A fight that is played across a network, as its host or as a guest.

use std::collections::VecDeque;
use std::sync::Arc;

use super::presenter::Presenter;
use super::slots::LocalIntents;
use super::{Gameplay, SimulatedTick};
use crate::content::Content;
use crate::math::time::TICK_SECONDS;
use crate::overlay::{DebugControls, NetworkStatus, TickKind};
use crate::session::net::{Client, Host, Invite, MAX_SEATS, Milestone, SeatRequest};
use crate::session::{Rewind, Session};
use crate::sim::Command;

#[derive(Default)]
pub enum Network {
    #[default]
    Offline,
    Host(Box<Hosting>),
    Guest(Box<GuestSession>),
}

pub struct Hosting {
    pub host: Host,
    pub invite: Invite,
    /// While the title screen is open, the guests stay in this fight, which stands still.
    pub parked: Option<Session>,
    /// Seconds since the guests were last looked after, while no fight was running.
    idle_seconds: f32,
}

/// A person's number is their seat.
pub struct GuestSession {
    pub client: Client,
    /// This machine's own game. The fight's may have the host's edits.
    pub own_content: Arc<Content>,
    /// Why it has ended. The fight must not be used after that.
    pub failure: Option<String>,
    /// Whether the last tick showed nothing new.
    pub is_stalled: bool,
    /// By seat, the commands that wait for an intent to carry them.
    commands: [VecDeque<Command>; MAX_SEATS],
}

impl Hosting {
    pub fn new(host: Host, invite: Invite, parked: Option<Session>) -> Self {
        Self { host, invite, parked, idle_seconds: 0.0 }
    }
}

impl GuestSession {
    pub fn new(client: Client, own_content: Arc<Content>) -> Self {
        Self { client, own_content, failure: None, is_stalled: true, commands: Default::default() }
    }

    pub(super) fn sit(&mut self, number: usize, request: SeatRequest) {
        self.commands[number].clear();
        self.client.sit(number, request);
    }

    pub(super) fn send_command(&mut self, slot: usize, command: Command) {
        if let Some(seat) = self.seat_of(slot) {
            self.commands[seat].push_back(command);
        }
    }

    pub(super) fn is_command_waiting(&self, slot: usize) -> bool {
        let is_waiting = |seat: usize| self.client.has_unshown_command(seat);
        self.seat_of(slot).is_some_and(|seat| !self.commands[seat].is_empty() || is_waiting(seat))
    }

    fn seat_of(&self, slot: usize) -> Option<usize> {
        (0..MAX_SEATS).find(|&seat| self.client.slot(seat) == Some(slot))
    }
}

impl Network {
    pub fn is_online(&self) -> bool {
        !matches!(self, Self::Offline)
    }

    pub fn is_guest(&self) -> bool {
        matches!(self, Self::Guest(_))
    }

    /// Whether somebody elsewhere is playing, so that the fight cannot be paused.
    pub fn has_remote_players(&self) -> bool {
        match self {
            Self::Offline => false,
            Self::Host(hosting) => hosting.host.has_players(),
            Self::Guest(_) => true,
        }
    }

    /// Whether somebody elsewhere has this slot, or may have.
    pub(super) fn is_remote(&self, slot: usize) -> bool {
        match self {
            Self::Offline => false,
            Self::Host(hosting) => hosting.host.guests().any(|(slots, _)| slots.contains(&slot)),
            Self::Guest(_) => true,
        }
    }

    pub fn status(&self) -> NetworkStatus {
        match self {
            Self::Offline => NetworkStatus::Offline,
            Self::Host(hosting) => NetworkStatus::Host(hosting.host.guests().collect()),
            Self::Guest(guest) => NetworkStatus::Guest(guest.client.statistics()),
        }
    }
}

impl Gameplay {
    /// Ends the match, for everybody if this machine is its host. Returns this machine's own game.
    pub fn go_offline(&mut self) -> Arc<Content> {
        match std::mem::take(&mut self.network) {
            Network::Guest(guest) => guest.own_content,
            Network::Host(hosting) => {
                let slots = hosting.host.guests().flat_map(|(slots, _)| slots);
                slots
                    .filter(|_| hosting.parked.is_none())
                    .for_each(|slot| self.session.leave(slot));
                self.session.sim.content().clone()
            }
            Network::Offline => self.session.sim.content().clone(),
        }
    }

    /// Looks after the guests during a frame in which their fight does not run.
    pub fn keep_guests_waiting(&mut self, seconds: f32) {
        let Network::Host(hosting) = &mut self.network else { return };
        let Hosting { host, parked, idle_seconds, .. } = &mut **hosting;
        *idle_seconds += seconds;
        if *idle_seconds >= TICK_SECONDS {
            *idle_seconds = 0.0;
            host.wait(parked.as_mut().unwrap_or(&mut self.session));
        }
    }

    /// Time is shared, so the debugger cannot stop it or turn it back. Only the host's can change
    /// the fight.
    pub(super) fn limit_debugger(&mut self) {
        let DebugControls { free_camera, watched_rule, conditions, .. } = self.debug_controls;
        let commands = match &mut self.network {
            Network::Offline => return,
            Network::Host(hosting) => {
                hosting.host.conditions = conditions;
                std::mem::take(&mut self.debug_controls.commands)
            }
            Network::Guest(guest) => {
                *guest.client.conditions() = conditions;
                Vec::new()
            }
        };
        // A host who is alone may have paused, and then a command needs a tick.
        let pending_steps = self.debug_controls.pending_steps.min(1);
        self.debug_controls = DebugControls {
            pending_steps: if self.network.has_remote_players() { 0 } else { pending_steps },
            commands,
            free_camera,
            watched_rule,
            conditions,
            ..DebugControls::default()
        };
        self.rewind = Rewind::default();
    }

    /// A guest's tick may show several ticks of the fight, or none.
    pub(super) fn step_as_guest(
        &mut self,
        mut intents: LocalIntents,
        on_tick: &mut dyn FnMut(SimulatedTick),
    ) {
        let Self { network: Network::Guest(guest), session, scene, huds, people, .. } = self else {
            return;
        };
        let mut seated = Vec::new();
        for person in people.all_mut() {
            person.slot = guest.client.slot(person.number);
            if let Some(mut intent) = person.slot.and_then(|slot| intents[slot].take()) {
                intent.command = guest.commands[person.number].pop_front().map(Box::new);
                seated.push((person.number, intent));
            }
        }
        let mut presenter = Presenter { scene, huds, people, has_rumble: true, is_paused: false };
        guest.is_stalled = true;
        let result =
            guest.client.tick(&mut session.sim, &seated, |milestone, sim| match milestone {
                Milestone::Confirmed => on_tick(SimulatedTick { sim, kind: TickKind::Live }),
                Milestone::Shown => {
                    guest.is_stalled = false;
                    presenter.show_tick(sim);
                }
                Milestone::Replaced => {
                    presenter.reset(sim);
                    presenter.people.discard_presses();
                }
            });
        guest.failure = guest.failure.take().or(result.err());
    }
}
