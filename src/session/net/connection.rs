//! A link that carries messages, and can add delay and loss to them.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;

use super::link::{Channel, Link, MAX_DATAGRAM_BYTES, Packet, Traffic};

/// How many packets one poll takes from a link, so that a flood cannot hold up a tick.
const MAX_PACKETS_PER_POLL: usize = 512;

/// A worse network than the real one, for the debugger and tests.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    /// Half is added in each direction.
    pub round_trip: Duration,
    /// Each packet is held for up to this much longer, which also reorders datagrams.
    pub jitter: Duration,
    /// The fraction of packets that is lost in each direction.
    pub loss: f32,
}

pub struct Connection {
    link: Box<dyn Link>,
    pub conditions: Conditions,
    random: fastrand::Rng,
    outgoing: DelayLine,
    incoming: DelayLine,
    /// Why the link has ended. It is reported once `incoming` is empty.
    ending: Option<String>,
}

/// Packets in the order in which they are due.
#[derive(Default)]
struct DelayLine {
    packets: VecDeque<(Duration, Packet)>,
    stream_due: Duration,
}

impl DelayLine {
    fn push(&mut self, packet: Packet, now: Duration, it: Conditions, random: &mut fastrand::Rng) {
        let mut due = now + it.round_trip / 2 + it.jitter.mul_f32(random.f32());
        let is_lost = random.f32() < it.loss;
        match packet.channel {
            Channel::Datagram if is_lost => return,
            Channel::Datagram => {}
            // A stream sends a lost packet again, and those behind it wait.
            Channel::Stream => {
                due = (due + it.round_trip * u32::from(is_lost)).max(self.stream_due);
                self.stream_due = due;
            }
        }
        let place = self.packets.partition_point(|(other, _)| *other <= due);
        self.packets.insert(place, (due, packet));
    }

    fn pop(&mut self, now: Duration) -> Option<Packet> {
        self.packets.pop_front_if(|(due, _)| *due <= now).map(|(_, packet)| packet)
    }
}

impl Connection {
    pub fn new(link: Box<dyn Link>, seed: u64) -> Self {
        let (conditions, outgoing, incoming, ending) = Default::default();
        let random = fastrand::Rng::with_seed(seed);
        Self { link, conditions, random, outgoing, incoming, ending }
    }

    /// A message that is too large for a datagram goes on the stream. Returns its size in bytes.
    pub fn send(&mut self, channel: Channel, message: &impl Serialize) -> usize {
        let bytes = super::wire::encode(message);
        let (size, now) = (bytes.len(), self.age());
        let channel = if size > MAX_DATAGRAM_BYTES { Channel::Stream } else { channel };
        self.outgoing.push(Packet { channel, bytes }, now, self.conditions, &mut self.random);
        self.flush(now);
        size
    }

    fn flush(&mut self, now: Duration) {
        while let Some(packet) = self.outgoing.pop(now) {
            self.link.send(packet);
        }
    }

    /// The packets that have arrived. The error says why the connection has ended.
    pub fn poll(&mut self) -> Result<Vec<Packet>, String> {
        let now = self.age();
        self.flush(now);
        for _ in 0..MAX_PACKETS_PER_POLL {
            match self.link.receive() {
                Ok(Some(it)) => self.incoming.push(it, now, self.conditions, &mut self.random),
                Ok(None) => break,
                Err(reason) => {
                    self.ending.get_or_insert(reason);
                    break;
                }
            }
        }
        match &self.ending {
            Some(reason) if self.incoming.packets.is_empty() => Err(reason.clone()),
            _ => Ok(std::iter::from_fn(|| self.incoming.pop(now)).collect()),
        }
    }

    pub fn age(&self) -> Duration {
        self.link.age()
    }

    pub fn traffic(&self) -> Traffic {
        let (traffic, added) = (self.link.traffic(), self.conditions);
        Traffic { round_trip: traffic.round_trip + added.round_trip + added.jitter, ..traffic }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.flush(Duration::MAX);
    }
}
