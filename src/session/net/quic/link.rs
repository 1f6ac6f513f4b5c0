//! One QUIC connection: the game's end of it, and the task that carries its packets.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::mpsc::{self, error::TryRecvError};
use tokio::time::timeout;
use web_transport_quinn::{RecvStream, SendStream, Session, quinn};

use super::CLOSE_TIMEOUT;
use super::runtime::NetworkThread;
use crate::session::net::link::{Channel, Link, Packet, Traffic};

/// More datagrams than this are discarded while the game is too busy to read them.
const MAX_WAITING_DATAGRAMS: usize = 256;
/// The stream is not read while this many of its messages wait for the game.
const MAX_WAITING_MESSAGES: usize = 4;
/// A peer that leaves this many messages unread is dropped.
const MAX_UNSENT_MESSAGES: usize = 128;

/// Of IPv4 and UDP.
const HEADER_BYTES: u64 = 28;

const LOST: &str = "the connection was lost";

#[derive(Default)]
struct Shared {
    session: OnceLock<Session>,
    ending: OnceLock<String>,
}

pub struct QuicLink {
    shared: Arc<Shared>,
    /// `None` once the peer has been dropped for not reading.
    outgoing: Option<mpsc::Sender<Vec<u8>>>,
    messages: mpsc::Receiver<Vec<u8>>,
    datagrams: mpsc::Receiver<Vec<u8>>,
    made: Instant,
    /// It is dropped last, and waits for the carrier to finish.
    pub(super) thread: Option<Arc<NetworkThread>>,
}

/// The network thread's end of a [`QuicLink`].
pub struct Carrier {
    shared: Arc<Shared>,
    outgoing: mpsc::Receiver<Vec<u8>>,
    messages: mpsc::Sender<Vec<u8>>,
    datagrams: mpsc::Sender<Vec<u8>>,
}

pub fn pair() -> (QuicLink, Carrier) {
    let (outgoing, unsent) = mpsc::channel(MAX_UNSENT_MESSAGES);
    let (message_sender, messages) = mpsc::channel(MAX_WAITING_MESSAGES);
    let (datagram_sender, datagrams) = mpsc::channel(MAX_WAITING_DATAGRAMS);
    let shared = Arc::<Shared>::default();
    let carrier = Carrier {
        shared: shared.clone(),
        outgoing: unsent,
        messages: message_sender,
        datagrams: datagram_sender,
    };
    let (outgoing, made) = (Some(outgoing), Instant::now());
    (QuicLink { shared, outgoing, messages, datagrams, made, thread: None }, carrier)
}

impl Link for QuicLink {
    fn send(&mut self, Packet { channel, bytes }: Packet) {
        match (channel, self.shared.session.get()) {
            (Channel::Datagram, Some(session)) => drop(session.send_datagram(bytes.into())),
            (Channel::Datagram, None) => {}
            (Channel::Stream, _) => drop(self.outgoing.take_if(|it| it.try_send(bytes).is_err())),
        }
    }

    fn receive(&mut self) -> Result<Option<Packet>, String> {
        match self.messages.try_recv() {
            Ok(bytes) => Ok(Some(Packet { channel: Channel::Stream, bytes })),
            Err(TryRecvError::Empty) if self.outgoing.is_some() => {
                let bytes = self.datagrams.try_recv().ok();
                Ok(bytes.map(|bytes| Packet { channel: Channel::Datagram, bytes }))
            }
            Err(_) => Err(self.shared.ending.get().map_or(LOST, String::as_str).into()),
        }
    }

    fn traffic(&self) -> Traffic {
        let Some(session) = self.shared.session.get() else { return Traffic::default() };
        let stats = quinn::Connection::stats(session);
        let [bytes_sent, bytes_received] =
            [stats.udp_tx, stats.udp_rx].map(|it| it.bytes + it.datagrams * HEADER_BYTES);
        Traffic { round_trip: stats.path.rtt, bytes_sent, bytes_received }
    }

    fn age(&self) -> Duration {
        self.made.elapsed()
    }
}

impl Carrier {
    /// Ends a link that never connected.
    pub fn fail(self, reason: String) {
        self.shared.ending.set(reason).ok();
    }

    /// Completes when the game has dropped its end.
    pub async fn abandoned(&self) {
        self.messages.closed().await;
    }

    /// Runs until either side closes. A larger message than `max_bytes` ends the connection.
    pub async fn run(self, session: Session, streams: (SendStream, RecvStream), max_bytes: usize) {
        let Self { shared, mut outgoing, messages, datagrams } = self;
        let (mut writer, mut reader) = streams;
        shared.session.set(session.clone()).ok();
        let read_datagrams = async {
            while let Ok(bytes) = session.read_datagram().await {
                datagrams.try_send(bytes.into()).ok();
            }
            // The stream may still hold the peer's last messages.
            std::future::pending::<()>().await;
        };
        let read_messages = async {
            loop {
                match read_message(&mut reader, max_bytes).await {
                    Ok(bytes) => drop(messages.send(bytes).await),
                    Err(reason) => break shared.ending.set(reason.into()).ok(),
                }
            }
        };
        let write_messages = async {
            while let Some(bytes) = outgoing.recv().await {
                writer.write_u32(bytes.len() as u32).await.ok();
                writer.write_all(&bytes).await.ok();
            }
            // The peer closes the connection when it has read to the end.
            writer.finish().ok();
            timeout(CLOSE_TIMEOUT, session.closed()).await.ok();
        };
        let give_up = async {
            messages.closed().await;
            tokio::time::sleep(CLOSE_TIMEOUT).await;
        };
        tokio::select! {
            () = read_datagrams => {}
            _ = read_messages => {}
            () = write_messages => {}
            () = give_up => {}
        }
        quinn::Connection::close(&session, 0_u32.into(), b"");
    }
}

/// Memory grows with the bytes that arrive, and not with the length that the peer claims.
async fn read_message(reader: &mut RecvStream, max_bytes: usize) -> Result<Vec<u8>, &'static str> {
    let length = reader.read_u32().await.map_err(|_| LOST)?;
    if length as usize > max_bytes {
        return Err("a message was over the size limit");
    }
    let mut bytes = Vec::new();
    let read = reader.take(length.into()).read_to_end(&mut bytes).await;
    if read.is_ok_and(|count| count == length as usize) { Ok(bytes) } else { Err(LOST) }
}
