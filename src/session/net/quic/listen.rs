//! Listens for guests, and lets in those who know the invite's secret.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tokio::sync::{Semaphore, mpsc};
use tokio::time::timeout;
use web_transport_quinn::crypto::default_provider;
use web_transport_quinn::http::StatusCode;
use web_transport_quinn::quinn::crypto::rustls::QuicServerConfig;
use web_transport_quinn::quinn::rustls::pki_types::PrivatePkcs8KeyDer;
use web_transport_quinn::quinn::{Endpoint, Incoming, ServerConfig, rustls};
use web_transport_quinn::{ALPN, RecvStream, Request, SendStream, Session};

use super::link::{QuicLink, pair};
use super::runtime::NetworkThread;
use super::{CLOSE_TIMEOUT, HANDSHAKE_TIMEOUT, sha256, transport};
use crate::session::net::wire::MAX_CLIENT_MESSAGE_BYTES;
use crate::session::net::{Invite, Link, Listener};

pub const DEFAULT_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 47800);
/// How many connections may be on their way in at once. More are refused.
pub const MAX_HANDSHAKES: usize = 32;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

pub struct QuicListener {
    pub invite: Invite,
    links: mpsc::Receiver<QuicLink>,
    thread: Arc<NetworkThread>,
}

/// Reads `IP:PORT`, or a port alone for every interface.
pub fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let of_port = |port| SocketAddr::new(DEFAULT_ADDRESS.ip(), port);
    (text.parse().ok())
        .or_else(|| text.trim_start_matches(':').parse().ok().map(of_port))
        .or_else(|| {
            text.strip_prefix("localhost").and_then(|it| format!("127.0.0.1{it}").parse().ok())
        })
        .ok_or("write an address and a port, such as 0.0.0.0:47800, or only a port")
}

#[cfg_attr(not(feature = "client"), allow(dead_code))]
pub fn listen(address: Option<SocketAddr>) -> Result<(Box<dyn Listener>, Invite), String> {
    let listener = QuicListener::open(address.unwrap_or(DEFAULT_ADDRESS))?;
    let invite = listener.invite.clone();
    Ok((Box::new(listener), invite))
}

impl QuicListener {
    pub fn open(address: SocketAddr) -> Result<Self, String> {
        let (config, certificate_hash) =
            server_config().map_err(|error| format!("cannot make a certificate: {error}"))?;
        let secret = ring::rand::generate(&ring::rand::SystemRandom::new())
            .map(|bytes| u128::from_le_bytes(bytes.expose()))
            .map_err(|_| "the system has no random numbers for the invite's secret")?;
        let thread = Arc::new(NetworkThread::start()?);
        let bind = || {
            let _runtime = thread.handle.enter();
            let endpoint = Endpoint::server(config, address)?;
            endpoint.local_addr().map(|bound| (endpoint, bound))
        };
        let (endpoint, bound) = bind().map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => format!(
                "port {} is in use, perhaps by another host; close that, or listen on another port",
                address.port()
            ),
            _ => format!("cannot listen on {address}: {error}"),
        })?;
        let (sender, links) = mpsc::channel(MAX_HANDSHAKES);
        thread.endpoints().send(endpoint.clone()).ok();
        thread.handle.spawn(accept_all(endpoint, secret, sender));
        let ip = if bound.ip().is_unspecified() { own_ip() } else { bound.ip() };
        let address = SocketAddr::new(ip, bound.port()).to_string();
        Ok(Self { invite: Invite { address, certificate_hash, secret }, links, thread })
    }
}

impl Listener for QuicListener {
    fn accept(&mut self) -> Option<Box<dyn Link>> {
        let mut link = self.links.try_recv().ok()?;
        link.thread = Some(self.thread.clone());
        Some(Box::new(link))
    }
}

/// This machine's address on its usual network. Connecting a UDP socket only looks up the route,
/// and sends nothing. The other address is one that is reserved for documentation.
fn own_ip() -> IpAddr {
    let routed = || {
        let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
        socket.connect((Ipv4Addr::new(192, 0, 2, 1), 9))?;
        socket.local_addr()
    };
    routed().map_or(Ipv4Addr::LOCALHOST.into(), |address| address.ip())
}

/// With a new certificate, whose hash is returned too.
fn server_config() -> Result<(ServerConfig, [u8; 32]), Box<dyn std::error::Error>> {
    let key = rcgen::KeyPair::generate()?;
    let mut parameters = rcgen::CertificateParams::new(["quillon".to_owned()])?;
    // A browser trusts a certificate by its hash only if it lasts less than two weeks.
    let now = rcgen::date_time_ymd(1970, 1, 1) + SystemTime::UNIX_EPOCH.elapsed()?;
    (parameters.not_before, parameters.not_after) = (now - DAY, now + 12 * DAY);
    let certificate = parameters.self_signed(&key)?.der().clone();
    let hash = sha256(&certificate);
    let mut crypto = rustls::ServerConfig::builder_with_provider(default_provider())
        .with_protocol_versions(&[&rustls::version::TLS13])?
        .with_no_client_auth()
        .with_single_cert(
            vec![certificate],
            PrivatePkcs8KeyDer::from(key.serialize_der()).into(),
        )?;
    crypto.alpn_protocols = vec![ALPN.into()];
    let mut config = ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(crypto)?));
    config.transport_config(transport());
    Ok((config, hash))
}

async fn accept_all(endpoint: Endpoint, secret: u128, links: mpsc::Sender<QuicLink>) {
    let handshakes = Arc::new(Semaphore::new(MAX_HANDSHAKES));
    loop {
        let incoming = tokio::select! {
            incoming = endpoint.accept() => incoming,
            () = links.closed() => None,
        };
        let Some(incoming) = incoming else { break };
        // When it is busy, a forged address must not be able to take up a place.
        if handshakes.available_permits() < MAX_HANDSHAKES / 2 && incoming.may_retry() {
            incoming.retry().ok();
            continue;
        }
        // Dropping `incoming` refuses it.
        let Ok(permit) = handshakes.clone().try_acquire_owned() else { continue };
        let links = links.clone();
        tokio::spawn(async move {
            let admitted = timeout(HANDSHAKE_TIMEOUT, handshake(incoming, secret)).await;
            drop(permit);
            let (link, carrier) = pair();
            if let Ok(Some((session, streams))) = admitted
                && links.try_send(link).is_ok()
            {
                carrier.run(session, streams, MAX_CLIENT_MESSAGE_BYTES).await;
            }
        });
    }
    endpoint.set_server_config(None);
}

async fn handshake(
    incoming: Incoming,
    secret: u128,
) -> Option<(Session, (SendStream, RecvStream))> {
    let connection = incoming.await.ok()?;
    let request = Request::accept(connection.clone()).await.ok()?;
    // Comparing hashes keeps the time that it takes from telling anything of the secret.
    if sha256(request.url.path().as_bytes()) != sha256(Invite::path(secret).as_bytes()) {
        request.reject(StatusCode::FORBIDDEN).await.ok();
        timeout(CLOSE_TIMEOUT, connection.closed()).await.ok();
        return None;
    }
    let session = request.ok().await.ok()?;
    let streams = session.accept_bi().await.ok()?;
    Some((session, streams))
}
