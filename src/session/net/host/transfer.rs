//! Sends the fight's state to the guests who need it. The same transfer serves a newcomer, a
//! desync, a reload, a retry and a new fight.

use std::cell::LazyCell;
use std::time::Duration;

use super::Host;
use super::guest::Guest;
use crate::session::net::link::Channel;
use crate::session::net::wire::{MAX_HOST_MESSAGE_BYTES, NAME_SEPARATOR, StateTransfer, ToClient};
use crate::sim::Sim;

/// A guest that asks again waits this long, because the host's tick pays for each state.
const TIME_BETWEEN_STATES: Duration = Duration::from_secs(2);

impl Host {
    pub(super) fn send_states(&mut self, sim: &Sim) {
        let plain = LazyCell::new(|| {
            let mut snapshot = Vec::new();
            sim.write_state(&mut snapshot);
            StateTransfer { snapshot, content_hash: sim.content().hash(), ..Default::default() }
        });
        let packed = LazyCell::new(|| plain.pack());
        for guest in self.guests.iter_mut().filter(|guest| is_due(guest)) {
            let state = match guest.manifest == self.manifest {
                true => packed.clone(),
                false => {
                    let names = Vec::from_iter(sim.content().names.texts()).join(NAME_SEPARATOR);
                    let paths = self.manifest.differences(&guest.manifest).into_iter();
                    let files = paths.filter_map(|path| self.edited.get(path)).cloned().collect();
                    StateTransfer { names: Some(names), files, ..plain.clone() }.pack()
                }
            };
            let message = match state {
                Some(state) => ToClient::State(self.history.newest(), state),
                None => ToClient::Refused(format!(
                    "the fight and the host's edits are over the limit of {} MB",
                    MAX_HOST_MESSAGE_BYTES >> 20
                )),
            };
            guest.flush(&self.history);
            guest.connection.send(Channel::Stream, &message);
            guest.manifest.clone_from(&self.manifest);
            (guest.is_state_due, guest.has_asked_for_state) = (false, false);
            (guest.states_sent, guest.last_state_at) =
                (guest.states_sent + 1, guest.connection.age());
        }
    }
}

fn is_due(guest: &Guest) -> bool {
    guest.is_state_due
        || guest.has_asked_for_state
            && guest.report.states == guest.states_sent
            && guest.connection.age() > guest.last_state_at + TIME_BETWEEN_STATES
}
