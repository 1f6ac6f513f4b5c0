//! A relay on loopback that delays, reorders and loses packets. Each guest has one of its own.

use std::collections::BTreeMap;
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Each way, so that the round trip is 120 ms on average.
const DELAY_MICROSECONDS: std::ops::Range<u64> = 48_000..72_000;
const LOSS: f32 = 0.05;

/// It stops when it is dropped.
pub struct Relay {
    /// The host's invite, with the relay's address in place of the host's.
    pub invite: String,
    is_stopped: Arc<AtomicBool>,
}

impl Relay {
    pub fn to(invite: &str, seed: u64) -> Self {
        let (host, code) = invite.trim().split_once('/').unwrap();
        let (host, socket) = (host.parse().unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        let invite = format!("{}/{code}", socket.local_addr().unwrap());
        let is_stopped = Arc::<AtomicBool>::default();
        let flag = is_stopped.clone();
        std::thread::spawn(move || forward(&socket, host, seed, &flag));
        Self { invite, is_stopped }
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }
}

fn forward(socket: &UdpSocket, host: SocketAddr, seed: u64, is_stopped: &AtomicBool) {
    socket.set_read_timeout(Some(Duration::from_millis(2))).unwrap();
    let (mut random, mut guest, mut buffer) = (fastrand::Rng::with_seed(seed), None, [0; 2048]);
    let mut held: BTreeMap<Instant, (SocketAddr, Vec<u8>)> = BTreeMap::new();
    while !is_stopped.load(Ordering::Relaxed) {
        if let Ok((length, from)) = socket.recv_from(&mut buffer) {
            guest = guest.or(Some(from));
            let to = if from == host { guest } else { Some(host) };
            let due = Instant::now() + Duration::from_micros(random.u64(DELAY_MICROSECONDS));
            let to = to.filter(|_| random.f32() >= LOSS);
            held.extend(to.map(|to| (due, (to, buffer[..length].to_vec()))));
        }
        while let Some(next) = held.first_entry().filter(|next| *next.key() <= Instant::now()) {
            let (to, bytes) = next.remove();
            socket.send_to(&bytes, to).ok();
        }
    }
}
