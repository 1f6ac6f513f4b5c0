//! Connects to the host that an invite names.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::time::timeout;
use web_transport_quinn::crypto::default_provider;
use web_transport_quinn::quinn::crypto::rustls::QuicClientConfig;
use web_transport_quinn::quinn::rustls::client::danger::{
    HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier,
};
use web_transport_quinn::quinn::rustls::crypto::{self, WebPkiSupportedAlgorithms};
use web_transport_quinn::quinn::rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use web_transport_quinn::quinn::rustls::{self, DigitallySignedStruct, SignatureScheme};
use web_transport_quinn::quinn::{ClientConfig, Connection, ConnectionError, Endpoint};
use web_transport_quinn::{ALPN, ClientError, RecvStream, SendStream, Session};

use super::link::pair;
use super::runtime::NetworkThread;
use super::{HANDSHAKE_TIMEOUT, sha256, transport};
use crate::session::net::wire::MAX_HOST_MESSAGE_BYTES;
use crate::session::net::{Invite, Link};

const WRONG_INVITE: &str = "this invite is wrong or out of date; ask the host for a new one";

/// Returns at once. If the host cannot be reached, the link ends with the reason.
pub fn connect(invite: &Invite) -> Result<Box<dyn Link>, String> {
    let (thread, (mut link, carrier)) = (NetworkThread::start()?, pair());
    let (invite, endpoints) = (invite.clone(), thread.endpoints());
    thread.handle.spawn(async move {
        let opened = tokio::select! {
            opened = timeout(HANDSHAKE_TIMEOUT, open(&invite)) => opened,
            () = carrier.abandoned() => return,
        };
        match opened.unwrap_or_else(|_| Err(no_answer(&invite))) {
            Ok((endpoint, session, streams)) => {
                endpoints.send(endpoint).ok();
                carrier.run(session, streams, MAX_HOST_MESSAGE_BYTES).await;
            }
            Err(reason) => carrier.fail(reason),
        }
    });
    link.thread = Some(Arc::new(thread));
    Ok(Box::new(link))
}

fn no_answer(Invite { address, .. }: &Invite) -> String {
    format!("no host answers at {address}; check that it is running, and that its UDP port is open")
}

fn failure(error: impl std::fmt::Display) -> String {
    crate::session::net::printable(&format!("cannot connect: {error}"))
}

async fn open(invite: &Invite) -> Result<(Endpoint, Session, (SendStream, RecvStream)), String> {
    let (endpoint, connection) = connect_quic(invite).await?;
    let url = format!("https://{}{}", connection.remote_address(), Invite::path(invite.secret));
    let url: url::Url = url.parse().map_err(failure)?;
    let session = Session::connect(connection, url).await.map_err(|error| match error {
        ClientError::HttpError(_) => WRONG_INVITE.into(),
        error => failure(error),
    })?;
    let streams = session.open_bi().await.map_err(failure)?;
    Ok((endpoint, session, streams))
}

/// The first half of joining, which shows no secret.
pub async fn connect_quic(invite: &Invite) -> Result<(Endpoint, Connection), String> {
    // A host listens on IPv4 unless it is told otherwise.
    let found = tokio::net::lookup_host(&invite.address).await.ok();
    let remote = found.and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
    let remote = remote.ok_or_else(|| format!("there is no such address as {}", invite.address))?;
    let local: IpAddr = match remote.ip() {
        ip if ip.is_loopback() => ip,
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let endpoint = Endpoint::client((local, 0).into()).map_err(failure)?;
    let verifier = Arc::new(PinnedCertificate {
        hash: invite.certificate_hash,
        algorithms: default_provider().signature_verification_algorithms,
        has_refused: AtomicBool::new(false),
    });
    let config = client_config(verifier.clone()).map_err(failure)?;
    let connecting = endpoint.connect_with(config, remote, "quillon").map_err(failure)?;
    let connection = connecting.await.map_err(|error| match error {
        _ if verifier.has_refused.load(Ordering::Relaxed) => WRONG_INVITE.into(),
        ConnectionError::TimedOut => no_answer(invite),
        ConnectionError::ConnectionClosed(_) => "the host is busy or closing; try again".into(),
        error => failure(error),
    })?;
    Ok((endpoint, connection))
}

fn client_config(
    verifier: Arc<PinnedCertificate>,
) -> Result<ClientConfig, Box<dyn std::error::Error + Send + Sync>> {
    let mut crypto = rustls::ClientConfig::builder_with_provider(default_provider())
        .with_protocol_versions(&[&rustls::version::TLS13])?
        .dangerous()
        .with_custom_certificate_verifier(verifier)
        .with_no_client_auth();
    crypto.alpn_protocols = vec![ALPN.into()];
    let mut config = ClientConfig::new(Arc::new(QuicClientConfig::try_from(crypto)?));
    config.transport_config(transport());
    Ok(config)
}

/// Trusts only the certificate whose hash is in the invite. `web_transport_quinn` has one too, but
/// its builder panics on a machine without IPv6, and takes no transport settings.
#[derive(Debug)]
struct PinnedCertificate {
    hash: [u8; 32],
    algorithms: WebPkiSupportedAlgorithms,
    has_refused: AtomicBool,
}

impl ServerCertVerifier for PinnedCertificate {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        _intermediates: &[CertificateDer],
        _name: &ServerName,
        _revocations: &[u8],
        _now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        if sha256(certificate) == self.hash {
            return Ok(ServerCertVerified::assertion());
        }
        self.has_refused.store(true, Ordering::Relaxed);
        Err(rustls::CertificateError::UnknownIssuer.into())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
