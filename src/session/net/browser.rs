//! A link from a page to a host, through the browser's WebTransport. `web/link.js` carries its packets.

use std::net::SocketAddr;
use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;

use super::link::{Channel, Link, Listener, Packet, Traffic};
use super::wire::MAX_HOST_MESSAGE_BYTES;
use super::{Invite, printable};

#[wasm_bindgen(raw_module = "./link.js")]
extern "C" {
    #[wasm_bindgen(js_name = Link)]
    type Carrier;

    #[wasm_bindgen(constructor, js_class = Link)]
    fn new(address: &str, path: &str, certificate_hash: Vec<u8>, max_bytes: usize) -> Carrier;

    #[wasm_bindgen(method, js_class = Link, js_name = sendDatagram)]
    fn send_datagram(this: &Carrier, bytes: Vec<u8>);

    #[wasm_bindgen(method, js_class = Link, js_name = sendMessage)]
    fn send_message(this: &Carrier, bytes: Vec<u8>);

    #[wasm_bindgen(method, js_class = Link, js_name = nextDatagram)]
    fn next_datagram(this: &Carrier) -> Option<Vec<u8>>;

    #[wasm_bindgen(method, js_class = Link, js_name = nextMessage)]
    fn next_message(this: &Carrier) -> Option<Vec<u8>>;

    #[wasm_bindgen(method, getter, js_class = Link)]
    fn ending(this: &Carrier) -> Option<String>;

    #[wasm_bindgen(method, getter, js_class = Link, js_name = roundTripMilliseconds)]
    fn round_trip_milliseconds(this: &Carrier) -> u32;

    #[wasm_bindgen(method, js_class = Link)]
    fn close(this: &Carrier);

    /// A random text that lasts as long as this tab, even if its page is reloaded.
    #[wasm_bindgen(js_name = tabIdentity)]
    pub fn owner() -> String;
}

struct BrowserLink {
    carrier: Carrier,
    /// A browser does not count its packets' headers.
    traffic: Traffic,
    made: Instant,
}

/// Returns at once. If the host cannot be reached, the link ends with the reason.
pub fn connect(invite: &Invite) -> Result<Box<dyn Link>, String> {
    let hash = invite.certificate_hash.into();
    let carrier =
        Carrier::new(&invite.address, &Invite::path(invite.secret), hash, MAX_HOST_MESSAGE_BYTES);
    Ok(Box::new(BrowserLink { carrier, traffic: Traffic::default(), made: Instant::now() }))
}

pub fn listen(_: Option<SocketAddr>) -> Result<(Box<dyn Listener>, Invite), String> {
    Err("a browser can join a match, but cannot host one".into())
}

impl Link for BrowserLink {
    fn send(&mut self, Packet { channel, bytes }: Packet) {
        self.traffic.bytes_sent += bytes.len() as u64;
        match channel {
            Channel::Datagram => self.carrier.send_datagram(bytes),
            Channel::Stream => self.carrier.send_message(bytes),
        }
    }

    fn receive(&mut self) -> Result<Option<Packet>, String> {
        let packet = if let Some(bytes) = self.carrier.next_message() {
            Packet { channel: Channel::Stream, bytes }
        } else if let Some(bytes) = self.carrier.next_datagram() {
            Packet { channel: Channel::Datagram, bytes }
        } else {
            return self.carrier.ending().map_or(Ok(None), |reason| Err(printable(&reason)));
        };
        self.traffic.bytes_received += packet.bytes.len() as u64;
        Ok(Some(packet))
    }

    fn traffic(&self) -> Traffic {
        let round_trip = Duration::from_millis(self.carrier.round_trip_milliseconds().into());
        Traffic { round_trip, ..self.traffic }
    }

    fn age(&self) -> Duration {
        self.made.elapsed()
    }
}

impl Drop for BrowserLink {
    fn drop(&mut self) {
        self.carrier.close();
    }
}
