//! What the host and the client need of a transport. QUIC provides it, and tests do so in memory.

use std::time::Duration;

/// The largest datagram that is sent. Every path that carries QUIC has room for it.
pub const MAX_DATAGRAM_BYTES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Channel {
    /// Messages may be lost, or arrive out of order.
    Datagram,
    /// Messages all arrive, in order.
    Stream,
}

#[derive(Clone, Debug)]
pub struct Packet {
    pub channel: Channel,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    /// It is zero until it is known, and some browsers never say.
    pub round_trip: Duration,
    pub bytes_sent: u64,
    pub bytes_received: u64,
}

/// One end of a connection. No method blocks. Dropping it closes the connection, after what has
/// been sent on the stream.
pub trait Link: Send {
    fn send(&mut self, packet: Packet);

    /// The error says why the connection has ended. It comes after all that arrived before then.
    fn receive(&mut self) -> Result<Option<Packet>, String>;

    fn traffic(&self) -> Traffic;

    /// The time since the link was made.
    fn age(&self) -> Duration;
}

pub trait Listener: Send {
    /// The next connection that has shown the invite's secret.
    fn accept(&mut self) -> Option<Box<dyn Link>>;
}
