//! Links over QUIC. They speak WebTransport, which is the only way that a browser can reach QUIC.

mod connect;
mod link;
mod listen;
mod runtime;

use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use web_transport_quinn::quinn::congestion::BbrConfig;
use web_transport_quinn::quinn::{TransportConfig, VarInt};

pub use connect::connect;
pub use listen::{DEFAULT_ADDRESS, QuicListener, listen, parse_address};
#[cfg(test)]
pub use {connect::connect_quic, listen::MAX_HANDSHAKES};

/// A peer that has been silent for this long is gone.
const IDLE_TIMEOUT: Duration = Duration::from_secs(6);
/// How long a connection may take to show the secret.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a closing connection may take to deliver its last messages.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(3);

fn transport() -> Arc<TransportConfig> {
    let mut config = TransportConfig::default();
    config
        .max_idle_timeout(IDLE_TIMEOUT.try_into().ok())
        .keep_alive_interval(Some(Duration::from_millis(500)))
        .initial_rtt(Duration::from_millis(100))
        .mtu_discovery_config(None)
        // The usual controller takes every loss for congestion, and would starve a lossy link.
        .congestion_controller_factory(Arc::new(BbrConfig::default()))
        // HTTP/3 needs a few streams of its own. These bound what a stranger can make us buffer.
        .max_concurrent_bidi_streams(VarInt::from_u32(2))
        .max_concurrent_uni_streams(VarInt::from_u32(8))
        .receive_window(VarInt::from_u32(2 << 20))
        .datagram_receive_buffer_size(Some(64 << 10))
        // Old input is worth less than new, and the oldest is what a full buffer discards.
        .datagram_send_buffer_size(8 << 10);
    Arc::new(config)
}

fn sha256(bytes: &[u8]) -> [u8; 32] {
    bytemuck::pod_read_unaligned(ring::digest::digest(&ring::digest::SHA256, bytes).as_ref())
}

/// Where this program is, and whose it is.
pub fn owner() -> impl Hash {
    let names = ["HOSTNAME", "COMPUTERNAME", "USER", "USERNAME"].map(std::env::var_os);
    (names, std::env::home_dir(), std::env::current_exe().ok())
}
