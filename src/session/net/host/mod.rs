//! The host: it runs the fight, decides each turn's input, and never waits for a client.

mod admission;
mod guest;
mod history;
mod seats;
mod transfer;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::link::{Channel, Listener, Traffic};
use super::manifest::Manifest;
use super::wire::{EditedFile, SlotInput, ToClient, Turn};
use super::{Conditions, HASH_INTERVAL};
use crate::content::files::fold_name;
use crate::content::{Content, Files};
use crate::session::Session;
use crate::sim::{Intent, MAX_PLAYERS, Setup};
use guest::Guest;
use history::History;
use seats::Seating;

pub struct HostOptions {
    /// Where the models, images and sounds that are edited during the match are read from.
    pub files: Files,
    /// How many slots may be filled.
    pub capacity: usize,
}

/// Something that the person who hosts should be told.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Joined(usize),
    Left(usize),
    /// It has no slot, and watches unless it asks for one.
    Connected,
    Refused(String),
    /// A guest's fight differed at this turn.
    Desync(u32),
}

pub struct Host {
    /// They are added to every guest's connection.
    pub conditions: Conditions,
    /// While it is set, guests know that there is no fight to join yet.
    pub is_in_menus: bool,
    listener: Box<dyn Listener>,
    files: Files,
    guests: Vec<Guest>,
    history: History,
    seating: Seating,
    /// The fight as the last turn left it. Any other change means that guests need its state.
    fight: FightStamp,
    manifest: Manifest,
    /// By folded path, every file that has changed since the match began.
    edited: BTreeMap<String, EditedFile>,
    notices: Vec<Notice>,
    connections_made: u64,
}

struct FightStamp {
    content: Arc<Content>,
    first: Setup,
    tick: u32,
}

impl FightStamp {
    fn of(session: &Session) -> Self {
        let (content, first) = (session.sim.content().clone(), session.first().clone());
        Self { content, first, tick: session.sim.tick() }
    }

    fn matches(&self, session: &Session) -> bool {
        self.tick == session.sim.tick()
            && Arc::ptr_eq(&self.content, session.sim.content())
            && self.first == *session.first()
    }
}

impl Host {
    pub fn new(
        listener: Box<dyn Listener>,
        session: &Session,
        HostOptions { files, capacity }: HostOptions,
    ) -> Result<Self, String> {
        super::refuse_own_systems(&session.sim)?;
        Ok(Self {
            conditions: Conditions::default(),
            is_in_menus: false,
            listener,
            files,
            guests: Vec::new(),
            history: History::default(),
            seating: Seating::new(capacity),
            fight: FightStamp::of(session),
            manifest: Manifest::of(session.sim.content()),
            edited: BTreeMap::new(),
            notices: Vec::new(),
            connections_made: 0,
        })
    }

    /// Runs one tick. `local` has the slot and the intent of each person at this machine.
    pub fn step(&mut self, session: &mut Session, local: &[(usize, Intent)]) {
        self.serve(session, local);
        let sim = &session.sim;
        let mut people: [Intent; MAX_PLAYERS] = std::array::from_fn(|slot| {
            let player = sim.players().get(slot).filter(|player| player.is_present());
            player.map(|player| sim.idle_intent(player.fighter)).unwrap_or_default()
        });
        let turn = self.history.newest() + 1;
        let remote = self.guests.iter_mut().flat_map(|guest| guest.take_intents(turn, sim));
        for (slot, intent) in remote.chain(local.iter().cloned()) {
            people[slot] = intent;
        }
        session.step(people);
        self.fight.tick = session.sim.tick();

        let mut inputs = Turn::default();
        for (input, intent) in inputs.iter_mut().zip(session.last_intents()) {
            *input = SlotInput::of(intent, session.sim.content());
        }
        self.history.push(inputs);
        if turn.is_multiple_of(HASH_INTERVAL) && !self.guests.is_empty() {
            let message = ToClient::Hash { turn, hash: session.sim.state_hash() };
            self.members().for_each(|guest| _ = guest.connection.send(Channel::Stream, &message));
        }
        self.send_updates();
    }

    /// Looks after the guests on a tick when the fight stands still.
    pub fn wait(&mut self, session: &mut Session) {
        self.serve(session, &[]);
        self.send_updates();
    }

    fn serve(&mut self, session: &mut Session, local: &[(usize, Intent)]) {
        self.follow(session);
        // This comes before any guest can leave a slot that a new fight has given to someone else.
        self.seating.keep_seats(&mut self.guests, session, local, &mut self.notices);
        self.accept_guests();
        self.read_messages(session);
        self.answer_hellos(session);
        // A guest hears that the menus have opened before any state, and that they have closed after.
        self.announce_menus(true);
        self.send_states(&session.sim);
        self.announce_menus(false);
    }

    fn announce_menus(&mut self, are_open: bool) {
        let is_so = self.is_in_menus == are_open;
        for guest in self.members().filter(|guest| is_so && guest.knows_of_menus != are_open) {
            guest.connection.send(Channel::Stream, &ToClient::InMenus(are_open));
            guest.knows_of_menus = are_open;
        }
    }

    /// Notices a reload, a retry or a new fight.
    fn follow(&mut self, session: &Session) {
        if self.fight.matches(session) {
            return;
        }
        let manifest = Manifest::of(session.sim.content());
        let (content, changed) = (session.sim.content(), self.manifest.differences(&manifest));
        self.edited.extend(changed.iter().map(|&path| (path.into(), (path.into(), None))));
        for path in content.files.keys().filter(|path| changed.contains(&*fold_name(path))) {
            let text = content.texts.get(path).map(|text| text.clone().into_bytes());
            let bytes = text.or_else(|| self.files.read(path).ok().map(Vec::from));
            self.edited.insert(fold_name(path), (path.clone(), bytes));
        }
        (self.manifest, self.fight) = (manifest, FightStamp::of(session));
        self.members().for_each(|guest| guest.is_state_due = true);
    }

    fn send_updates(&mut self) {
        let members = self.guests.iter_mut().filter(|guest| guest.is_member());
        members.for_each(|guest| guest.send_update(&self.history));
    }

    fn members(&mut self) -> impl Iterator<Item = &mut Guest> {
        self.guests.iter_mut().filter(|guest| guest.is_member())
    }

    /// Whether a guest has a slot.
    pub fn has_players(&self) -> bool {
        self.guests.iter().any(|guest| guest.slots().next().is_some())
    }

    /// Each guest's slots, and its traffic.
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub fn guests(&self) -> impl Iterator<Item = (Vec<usize>, Traffic)> {
        let members = self.guests.iter().filter(|guest| guest.is_member());
        members.map(|guest| (guest.slots().collect(), guest.connection.traffic()))
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }
}

/// The guests get the last turns, so that every machine ends on the same tick.
impl Drop for Host {
    fn drop(&mut self) {
        for mut guest in std::mem::take(&mut self.guests) {
            guest.flush(&self.history);
            guest.connection.send(Channel::Stream, &ToClient::End(self.history.newest()));
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Joined(slot) => write!(formatter, "player {} has joined", slot + 1),
            Self::Left(slot) => write!(formatter, "player {} has left", slot + 1),
            Self::Connected => write!(formatter, "a guest has connected"),
            Self::Refused(reason) => write!(formatter, "a guest was turned away: {reason}"),
            Self::Desync(turn) => {
                write!(formatter, "a guest's fight differed at tick {turn}, and is being put right")
            }
        }
    }
}
