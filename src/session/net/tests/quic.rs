//! Real connections, on loopback. Every wait is bounded.

use std::net::UdpSocket;
use std::time::Duration;

use crate::session::net::link::{Channel, Packet};
use crate::session::net::quic::{QuicListener, connect, parse_address};
use crate::session::net::wire::MAX_CLIENT_MESSAGE_BYTES;
use crate::session::net::{Invite, Link, Listener};

fn listen() -> QuicListener {
    QuicListener::open(parse_address("127.0.0.1:0").unwrap()).unwrap()
}

fn wait_for<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    let mut attempt = |_| poll().or_else(|| (std::thread::sleep(Duration::from_millis(5)), None).1);
    (0..12_000).find_map(&mut attempt).expect("it never happened")
}

fn next(link: &mut dyn Link) -> Result<Packet, String> {
    wait_for(|| link.receive().transpose())
}

fn dial(invite: &Invite, bytes: &[u8]) -> Box<dyn Link> {
    let mut link = connect(invite).unwrap();
    link.send(Packet { channel: Channel::Stream, bytes: bytes.into() });
    link
}

#[test]
fn traffic_is_encrypted_and_goes_through_a_forwarded_port() {
    const WORDS: &[u8] = b"a plain message that nobody on the way may read";
    let (mut listener, relay) = (listen(), UdpSocket::bind("127.0.0.1:0").unwrap());
    relay.set_nonblocking(true).unwrap();
    let (host_address, mut guest_address) = (listener.invite.address.parse().unwrap(), None);
    let (mut seen, mut buffer) = (Vec::new(), [0; 2048]);
    let mut forward = || {
        while let Ok((length, from)) = relay.recv_from(&mut buffer) {
            let guest = *guest_address.get_or_insert(from);
            relay.send_to(&buffer[..length], if from == guest { host_address } else { guest }).ok();
            seen.extend_from_slice(&buffer[..length]);
        }
    };
    let address = relay.local_addr().unwrap().to_string();
    let mut guest = dial(&Invite { address, ..listener.invite.clone() }, WORDS);
    let mut host = wait_for(|| (forward(), listener.accept()).1);
    assert_eq!(wait_for(|| (forward(), host.receive().unwrap()).1).bytes, WORDS);
    let echo = wait_for(|| {
        host.send(Packet { channel: Channel::Datagram, bytes: WORDS.into() });
        (forward(), guest.receive().unwrap()).1
    });
    assert_eq!((echo.channel, &echo.bytes[..]), (Channel::Datagram, WORDS));
    let secret = format!("{:032x}", listener.invite.secret);
    for plain in [WORDS, secret.as_bytes()] {
        assert!(!seen.windows(plain.len()).any(|window| window == plain));
    }
    assert!(guest.traffic().bytes_received > 0 && guest.traffic().bytes_sent > 0);
}

#[test]
fn without_the_secret_or_with_another_certificate_nobody_gets_in() {
    let mut listener = listen();
    let invite = listener.invite.clone();
    let wrong_secret = Invite { secret: invite.secret ^ 1, ..invite.clone() };
    for wrong in [wrong_secret, Invite { certificate_hash: [0; 32], ..invite }] {
        let error = next(&mut *dial(&wrong, b"hello")).unwrap_err();
        assert!(error.contains("wrong or out of date"), "{error}");
    }
    assert!(listener.accept().is_none());
    assert_ne!(listen().invite.secret, listener.invite.secret);
}

#[test]
fn an_oversized_message_ends_that_link_alone_and_last_words_arrive() {
    let mut listener = listen();
    let mut good = dial(&listener.invite, b"hello");
    let mut to_good = wait_for(|| listener.accept());
    let mut bad = dial(&listener.invite, &vec![0; MAX_CLIENT_MESSAGE_BYTES + 1]);
    let error = next(&mut *wait_for(|| listener.accept())).unwrap_err();
    assert!(error.contains("size limit") && next(&mut *bad).is_err(), "{error}");

    assert_eq!(next(&mut *to_good).unwrap().bytes, b"hello");
    to_good.send(Packet { channel: Channel::Stream, bytes: vec![7; 300_000] });
    drop((to_good, listener));
    assert_eq!(next(&mut *good).unwrap().bytes, vec![7; 300_000]);
    assert!(next(&mut *good).is_err());
}

#[test]
fn a_port_in_use_and_a_port_with_no_host_are_named() {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = socket.local_addr().unwrap();
    let error = QuicListener::open(address).err().unwrap();
    assert!(error.contains(&format!("port {} is in use", address.port())), "{error}");
    let invite = Invite { address: address.to_string(), certificate_hash: [0; 32], secret: 0 };
    let error = next(&mut *dial(&invite, b"hello")).unwrap_err();
    assert!(error.contains(&format!("no host answers at {address}")), "{error}");
}

#[test]
fn only_so_many_connections_can_be_on_their_way_in() {
    use crate::session::net::quic::MAX_HANDSHAKES;
    let listener = listen();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let connected = runtime.block_on(async {
        let mut idlers = Vec::new();
        for _ in 0..MAX_HANDSHAKES + 3 {
            idlers.push(crate::session::net::quic::connect_quic(&listener.invite).await);
        }
        idlers.iter().map(Result::is_ok).collect::<Vec<_>>()
    });
    assert!(connected[0] && connected.contains(&false), "{connected:?}");
}
