//! A match that a test can control: a host, and guests that the bot or the test plays.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::memory::MemoryNetwork;
use crate::content::{Content, Files};
use crate::session::net::{
    Client, ClientOptions, Conditions, Host, HostOptions, Milestone, Notice, SeatRequest,
};
use crate::session::{InputSource, Session};
use crate::sim::tests::lab::{DEMO, Game};
use crate::sim::{Brain, ButtonEdge, Event, Intent, MAX_PLAYERS, Setup, Sim};

pub fn conditions(round_trip_ms: u64, loss: f32) -> Conditions {
    let round_trip = Duration::from_millis(round_trip_ms);
    Conditions { round_trip, jitter: round_trip / 5, loss }
}

pub struct Match {
    pub network: MemoryNetwork,
    /// `None` once it has ended the match.
    pub host: Option<Host>,
    pub session: Session,
    pub guests: Vec<Guest>,
    pub notices: Vec<Notice>,
    /// The host's, each with its tick.
    pub events: Vec<(u32, Event)>,
    /// What a new guest has.
    pub files: Files,
    pub content: Arc<Content>,
    identities: u64,
}

pub type Viewer = Box<dyn FnMut(&Sim)>;

pub struct Guest {
    pub client: Client,
    pub sim: Sim,
    pub error: Option<String>,
    pub is_cut: Arc<AtomicBool>,
    /// With none, the first seat gives `intent`, whose edges and command are used once.
    pub brain: Option<Brain>,
    pub intent: Intent,
    /// Each with its tick.
    pub confirmed: Vec<(u32, Event)>,
    pub shown: Vec<(u32, Event)>,
    /// It is called for each tick that is shown.
    pub viewer: Option<Viewer>,
    pub retracted: usize,
    pub replacements: usize,
    /// By confirmed tick, the hash of the game's files.
    pub content_hashes: BTreeMap<u32, u64>,
}

impl Match {
    pub fn of_demo(level: &str, seed: u64) -> Self {
        Self::new(Files::Demo, DEMO.clone(), level, seed, MAX_PLAYERS)
    }

    pub fn of(game: &Game) -> Self {
        Self::new(game.files(), game.load(), "room", 0, MAX_PLAYERS)
    }

    pub fn new(
        files: Files,
        content: Arc<Content>,
        level: &str,
        seed: u64,
        capacity: usize,
    ) -> Self {
        let level = content.find("level", &content.levels, level).unwrap();
        let setup = Setup { seed, ..Setup::of(level) }.with_roster(&[]);
        let session = Session::new(content.clone(), setup, InputSource::Person).unwrap();
        let (network, options) =
            (MemoryNetwork::default(), HostOptions { files: files.clone(), capacity });
        let host = Some(Host::new(Box::new(network.clone()), &session, options).unwrap());
        let (guests, notices, events) = Default::default();
        Self {
            network,
            host,
            session,
            guests,
            notices,
            events,
            files,
            content,
            identities: seed << 8,
        }
    }

    pub fn join(&mut self, conditions: Conditions) -> &mut Guest {
        self.identities += 1;
        self.join_as(self.identities, Some(SeatRequest::default()), conditions)
    }

    pub fn join_as(
        &mut self,
        identity: u64,
        seat: Option<SeatRequest>,
        it: Conditions,
    ) -> &mut Guest {
        let (link, content) = (self.network.connect(), self.content.clone());
        let (is_cut, sim) =
            (link.is_cut.clone(), Sim::new(content.clone(), Setup::of(content.start)));
        let options = ClientOptions {
            files: self.files.clone(),
            content,
            identity,
            is_spectator: seat.is_none(),
            first_seats: Vec::from_iter(seat),
        };
        let mut client = Client::new(Box::new(link), options);
        (*client.conditions(), client.max_prediction) = (it, Some(8));
        let (error, brain, intent, confirmed, shown, retracted, replacements, content_hashes) =
            Default::default();
        let sim = sim.unwrap();
        self.guests.push(Guest {
            client,
            sim,
            error,
            is_cut,
            brain,
            intent,
            confirmed,
            shown,
            viewer: None,
            retracted,
            replacements,
            content_hashes,
        });
        self.guests.last_mut().unwrap().intent.double_taps = true;
        self.guests.last_mut().unwrap()
    }

    pub fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.network.tick();
            if let Some(host) = &mut self.host {
                host.step(&mut self.session, &[]);
                self.notices.extend(host.take_notices());
                self.events.extend(events_of(&self.session.sim));
            }
            self.guests.iter_mut().filter(|it| it.error.is_none()).for_each(Guest::tick);
        }
        self
    }

    /// Ends the match, and checks that every guest who is still in it ends as the host does.
    pub fn finish(&mut self) -> &mut Self {
        self.host = None;
        self.run(120);
        for (index, guest) in self.guests.iter().enumerate().filter(|(_, it)| it.error.is_none()) {
            assert!(guest.client.has_ended(), "guest {index}");
            assert_eq!(guest.sim.tick(), self.session.sim.tick(), "guest {index}");
            assert_eq!(guest.sim.state_hash(), self.session.sim.state_hash(), "guest {index}");
        }
        self
    }

    /// As [`Self::finish`], and none has had an error or a desync.
    pub fn finish_cleanly(&mut self) -> &mut Self {
        for (index, guest) in self.finish().guests.iter().enumerate() {
            assert_eq!(
                (&guest.error, guest.client.statistics().desyncs),
                (&None, 0),
                "guest {index}"
            );
        }
        self
    }

    pub fn present(&self) -> Vec<usize> {
        self.session.sim.present_slots().collect()
    }
}

impl Guest {
    pub fn with_bot(&mut self) -> &mut Self {
        self.brain = Some(Brain::bot());
        self
    }

    pub fn tap(&mut self, button: &str) {
        let button = self.sim.content().bindings.names.find(button).unwrap();
        self.intent.edges.extend([ButtonEdge::Down(button), ButtonEdge::Up(button)]);
    }

    fn tick(&mut self) {
        let player = self.client.slot(0).and_then(|slot| self.sim.players().get(slot));
        let player = player.filter(|player| self.client.has_joined() && player.is_present());
        let intent = player.map(|player| match &mut self.brain {
            Some(brain) => brain.play(&self.sim, player.fighter),
            None => {
                let (edges, command) =
                    (std::mem::take(&mut self.intent.edges), self.intent.command.take());
                Intent { edges, command, ..self.intent.clone() }
            }
        });
        let people = Vec::from_iter(intent.map(|intent| (0, intent)));
        let result = self.client.tick(&mut self.sim, &people, |milestone, sim| match milestone {
            Milestone::Confirmed => {
                self.confirmed.extend(events_of(sim));
                let last = self.content_hashes.last_key_value().map(|(_, hash)| *hash);
                let hash = sim.content().files.values().fold(0, |all, hash| all ^ hash);
                self.content_hashes.extend((last != Some(hash)).then_some((sim.tick(), hash)));
            }
            Milestone::Shown => {
                self.shown.extend(events_of(sim));
                self.viewer.iter_mut().for_each(|view| view(sim));
                self.retracted += sim.report().retracted.len();
            }
            Milestone::Replaced => {
                self.replacements += 1;
                self.brain.iter_mut().for_each(|brain| *brain = Brain::bot());
            }
        });
        self.error = result.err();
    }
}

fn events_of(sim: &Sim) -> impl Iterator<Item = (u32, Event)> {
    sim.report().events.iter().map(|event| (sim.tick(), event.clone()))
}

pub fn count(events: &[(u32, Event)], key: &str) -> usize {
    events.iter().filter(|(_, event)| event.key() == key).count()
}
