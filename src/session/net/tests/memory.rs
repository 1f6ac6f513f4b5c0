//! Links in memory. They lose nothing: a `Connection` adds the delay and the loss.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::math::time::TICKS_PER_SECOND;
use crate::session::net::link::Packet;
use crate::session::net::{Link, Listener, Traffic};

/// Of IP, UDP and QUIC.
const HEADER_BYTES: u64 = 60;

#[derive(Clone, Default)]
pub struct MemoryNetwork {
    ticks: Arc<AtomicU32>,
    arriving: Arc<Mutex<Vec<MemoryLink>>>,
}

pub struct MemoryLink {
    /// While it is set nothing gets through, and neither end is told.
    pub is_cut: Arc<AtomicBool>,
    sender: Sender<Packet>,
    receiver: Receiver<Packet>,
    traffic: Traffic,
    ticks: Arc<AtomicU32>,
    made: u32,
}

impl MemoryNetwork {
    pub fn tick(&self) {
        self.ticks.fetch_add(1, Relaxed);
    }

    pub fn connect(&self) -> MemoryLink {
        let ((to_host, from_client), (to_client, from_host)) = (channel(), channel());
        let is_cut = Arc::<AtomicBool>::default();
        let link = |sender, receiver| MemoryLink {
            is_cut: is_cut.clone(),
            sender,
            receiver,
            traffic: Traffic::default(),
            ticks: self.ticks.clone(),
            made: self.ticks.load(Relaxed),
        };
        self.arriving.lock().unwrap().insert(0, link(to_client, from_client));
        link(to_host, from_host)
    }
}

impl Listener for MemoryNetwork {
    fn accept(&mut self) -> Option<Box<dyn Link>> {
        Some(Box::new(self.arriving.lock().unwrap().pop()?))
    }
}

impl Link for MemoryLink {
    fn send(&mut self, packet: Packet) {
        self.traffic.bytes_sent += packet.bytes.len() as u64 + HEADER_BYTES;
        let is_lost = packet.channel == crate::session::net::link::Channel::Datagram;
        if !(is_lost && self.is_cut.load(Relaxed)) {
            self.sender.send(packet).ok();
        }
    }

    fn receive(&mut self) -> Result<Option<Packet>, String> {
        if self.is_cut.load(Relaxed) {
            return Ok(None);
        }
        match self.receiver.try_recv() {
            Ok(packet) => {
                self.traffic.bytes_received += packet.bytes.len() as u64 + HEADER_BYTES;
                Ok(Some(packet))
            }
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err("the connection was lost".into()),
        }
    }

    fn traffic(&self) -> Traffic {
        self.traffic
    }

    fn age(&self) -> Duration {
        Duration::from_secs((self.ticks.load(Relaxed) - self.made).into()) / TICKS_PER_SECOND
    }
}
