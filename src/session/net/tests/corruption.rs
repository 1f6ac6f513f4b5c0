//! Damaged messages and states. None may cause a panic or a hang, at either end.

use super::lab::{Match, conditions};
use super::trust::{seated, send, state_of, update, with_false_host};
use crate::session::net::link::{Channel, Packet};
use crate::session::net::manifest::Manifest;
use crate::session::net::wire::{self, HostUpdate, SlotInput, ToClient, ToHost, Turn, TurnRun};
use crate::session::net::{Link, SeatRequest};
use crate::session::replay::StoredCommand;
use crate::sim::tests::lab::{DEMO, Game};
use crate::sim::{AimOffset, ButtonEdge, Intent, Sim, ViewAngles};

fn random_input(random: &mut fastrand::Rng) -> SlotInput {
    let names = &DEMO.bindings.names;
    let edge = |random: &mut fastrand::Rng| {
        let button = names.find(random.choice(Vec::from_iter(names.all())).unwrap()).unwrap();
        [ButtonEdge::Down(button), ButtonEdge::Up(button), ButtonEdge::ReleaseAll]
            [random.usize(..3)]
    };
    let intent = Intent {
        edges: (0..random.usize(..3)).map(|_| edge(random)).collect(),
        movement: [random.i8(-127..), random.i8(0..2)],
        view: ViewAngles([random.i16(..), random.i16(0..2)]),
        aim: random.bool().then(|| AimOffset([random.i16(..), 0, i16::MIN])),
        strafe: random.bool(),
        double_taps: random.bool(),
        assist: random.bool(),
        avoids_ladders: random.bool(),
        ..Intent::default()
    };
    let mut input = SlotInput::of(&intent, &DEMO);
    assert_eq!(input.intent(&DEMO), intent);
    let command = StoredCommand::Choose { fighter: 0, option: Some(random.u16(..3)) };
    input.command = (random.u8(..8) == 0).then(|| command.into());
    input
}

fn damage(bytes: &mut Vec<u8>, random: &mut fastrand::Rng) {
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..=bytes.len());
        match (random.u8(..8), bytes.get_mut(at)) {
            (0, _) => bytes.truncate(at),
            (1, _) => drop(bytes.splice(at..at, [0xFF, 0xFF, 0xFF, 0xFF, 0x0F])),
            (2..5, Some(byte)) => *byte ^= 1 << random.u8(..8),
            (_, Some(byte)) => *byte = random.u8(..),
            (_, None) => bytes.push(random.u8(..)),
        }
    }
}

#[test]
fn any_run_of_turns_is_read_back_as_it_was_packed() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let mut turns = vec![Turn::default()];
        for _ in 0..random.usize(..12) {
            let next = |last: &SlotInput| {
                if random.bool() { last.held() } else { random_input(&mut random) }
            };
            turns.push(turns.last().unwrap().each_ref().map(next));
        }
        let (run, count) = TurnRun::pack(7, &turns, random.usize(..1000));
        let expected = Vec::from_iter((7..).zip(turns).take(count as usize));
        assert_eq!(run.unpack(count), Ok(expected));
        assert!(run.unpack(count - 1).is_err());
    }
}

/// Gives the same bytes to a host and to a client, each in the middle of a match.
pub struct MessageTarget(Game);

impl MessageTarget {
    pub fn new() -> Self {
        Self(Game::new("moves.jab = { clip = 'wave', input = 'primary' }").with_foes(&[[1.0, 1.0]]))
    }

    /// A message of every kind.
    pub fn seeds(&self) -> Vec<Vec<u8>> {
        let (play, mut random) = (Match::of(&self.0), fastrand::Rng::with_seed(1));
        let request = SeatRequest { character: Some("hero".into()), team: Some(1) };
        let (manifest, first_seats) =
            (Manifest::of(&play.content), [Some(request.clone()), None, None, None]);
        let to_host = [
            ToHost::Hello { identity: 1, manifest, is_spectator: false, first_seats },
            ToHost::Sit(1, request),
            ToHost::Stand(0),
            ToHost::NeedState { differs_at: Some(60) },
            update(4, 0, |input| *input = random_input(&mut random)),
        ];
        let mut turns = [(); 4].map(|()| Turn::default().map(|_| random_input(&mut random)));
        turns[0][0].command =
            Some(StoredCommand::Join { slot: 0, character: None, team: None }.into());
        let (turns, echo) =
            (TurnRun::pack(1, &turns, usize::MAX).0, Some(wire::Echo { clock: 1, turn: 2 }));
        let to_client = [
            ToClient::Refused("no".into()),
            ToClient::Seated { seat: 0, slot: Some(0) },
            ToClient::State(3, state_of(&play).pack().unwrap()),
            ToClient::Hash { turn: 60, hash: 1 },
            ToClient::Update(HostUpdate { states: 1, echo, input_received: 1, turns }),
            ToClient::End(0),
        ];
        to_host.iter().map(wire::encode).chain(to_client.iter().map(wire::encode)).collect()
    }

    /// Returns how many of the two ends accepted every message.
    pub fn feed(&self, messages: &[Vec<u8>]) -> usize {
        let (mut play, (mut follower, mut host)) = (Match::of(&self.0), with_false_host(&self.0));
        let mut guest = seated(&mut play);
        send(&mut *host, &ToClient::Seated { seat: 0, slot: Some(0) });
        send(&mut *host, &ToClient::State(0, state_of(&follower).pack().unwrap()));
        for bytes in messages {
            let packet = Packet { channel: Channel::Stream, bytes: bytes.clone() };
            follower.run(2);
            guest.send(packet.clone());
            host.send(packet);
        }
        let is_kept = !play.run(8).present().is_empty();
        usize::from(is_kept) + usize::from(follower.run(8).guests[0].error.is_none())
    }
}

#[test]
fn damaged_messages_are_refused_or_harmless() {
    let (target, mut random) = (MessageTarget::new(), fastrand::Rng::with_seed(1));
    let (seeds, mut accepted) = (target.seeds(), 0);
    for round in 0..30_000 {
        let mut bytes = random.choice(&seeds).unwrap().clone();
        damage(&mut bytes, &mut random);
        let is_message = match (wire::decode(&bytes), wire::decode(&bytes)) {
            (Ok(ToHost::Update(update)), _) => update.input.unpack(10).is_ok(),
            (_, Ok(ToClient::Update(update))) => update.turns.unpack(10).is_ok(),
            (_, Ok(ToClient::State(_, state))) => state.unpack().is_ok(),
            (to_host, to_client) => to_host.is_ok() || to_client.is_ok(),
        };
        if is_message && round % 20 == 0 {
            accepted += target.feed(&[bytes]);
        }
    }
    assert!(accepted > 50, "{accepted}");
}

#[test]
fn a_damaged_state_with_a_true_checksum_is_refused_or_runs() {
    let mut play = Match::of_demo("skirmish", 1);
    (0..2).for_each(|_| _ = play.join(conditions(0, 0.0)).with_bot());
    let (whole, mut random) = (state_of(play.run(400)).snapshot, fastrand::Rng::with_seed(1));
    assert!(Sim::from_untrusted(DEMO.clone(), &whole).is_ok());
    let rounds = std::env::var("QUILLON_NETWORK_SEEDS").map_or(1, |it| it.parse().unwrap()) * 600;
    let mut accepted = 0;
    for _ in 0..rounds {
        let mut bytes = whole[..whole.len() - 8].to_vec();
        damage(&mut bytes, &mut random);
        bytes.extend(xxhash_rust::xxh3::xxh3_64(&bytes).to_le_bytes());
        let Ok(mut sim) = Sim::from_untrusted(DEMO.clone(), &bytes) else { continue };
        // A client ends the match if a later tick panics.
        let run = || (0..10).for_each(|_| sim.step([]));
        accepted += usize::from(crate::content::catch_panic(run).is_some());
    }
    assert!(accepted > rounds / 10 && accepted < rounds, "{accepted}");
}
