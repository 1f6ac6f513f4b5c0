//! An invite: where a host is, how to recognise it, and the secret that lets a guest in.

use std::fmt;
use std::str::FromStr;

use percent_encoding::percent_decode_str;

const HEX_DIGITS: usize = u128::BITS as usize / 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Invite {
    /// `HOST:PORT`.
    pub address: String,
    /// The SHA-256 hash of the host's certificate.
    pub certificate_hash: [u8; 32],
    pub secret: u128,
}

impl Invite {
    /// The path of the WebTransport request, which is encrypted like all the rest.
    pub(super) fn path(secret: u128) -> String {
        format!("/{secret:032x}")
    }
}

/// The code is hexadecimal, because chat programs take `_` and `-` for formatting.
impl fmt::Display for Invite {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/", self.address)?;
        self.certificate_hash.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))?;
        write!(formatter, "{:032x}", self.secret)
    }
}

impl FromStr for Invite {
    type Err = String;

    /// A pasted invite may have been quoted, or broken over lines, or may be a link to a page.
    fn from_str(text: &str) -> Result<Self, String> {
        let text: String = text.split_whitespace().collect();
        let linked = text.split_once("join=").and_then(|(_, rest)| rest.split('&').next());
        let linked = linked.map(|part| percent_decode_str(part).decode_utf8_lossy());
        let text = linked.as_deref().unwrap_or(&text);
        let text = text.trim_matches(|letter: char| !letter.is_alphanumeric() && letter != '[');
        let has_port = |address: &str| {
            let parts = address.rsplit_once(':');
            parts.is_some_and(|(host, port)| !host.is_empty() && port.parse::<u16>().is_ok())
        };
        let (address, code) = text
            .split_once('/')
            .filter(|(address, _)| has_port(address))
            .ok_or("this is not an invite; one looks like HOST:PORT/CODE, and the host has it")?;
        let is_whole =
            code.len() == 3 * HEX_DIGITS && code.bytes().all(|it| it.is_ascii_hexdigit());
        let word = |index: usize| {
            let digits = code.get(index * HEX_DIGITS..)?.get(..HEX_DIGITS).filter(|_| is_whole)?;
            u128::from_str_radix(digits, 16).ok()
        };
        let (Some(high), Some(low), Some(secret)) = (word(0), word(1), word(2)) else {
            return Err("this invite is cut short or damaged; copy the whole of it again".into());
        };
        let certificate_hash = bytemuck::cast([high.to_be_bytes(), low.to_be_bytes()]);
        Ok(Self { address: super::printable(address), certificate_hash, secret })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invite_survives_pasting_and_a_damaged_one_is_named() {
        for address in ["192.0.2.7:47800", "[::1]:9", "games.example:1"] {
            let certificate_hash = std::array::from_fn(|index| 7 * index as u8);
            let invite = Invite { address: address.into(), certificate_hash, secret: 5 };
            let text = invite.to_string();
            assert!(text.starts_with(address));
            let (head, tail) = text.split_at(40);
            for pasted in [
                text.clone(),
                format!("\u{FEFF}{text}\r\n"),
                format!(" “{head}\n{}”. ", tail.to_uppercase()),
                format!("<`{text}`>"),
                format!("https://games.example/a/#join={}&spectate", text.replace(':', "%3A")),
            ] {
                assert_eq!(pasted.parse(), Ok(invite.clone()), "{pasted}");
            }
            for damaged in [head.into(), format!("{text}0"), format!("{head}é{}", &tail[2..])] {
                assert!(damaged.parse::<Invite>().unwrap_err().contains("cut short"));
            }
        }
        for other in ["", "hello", "192.0.2.7:47800", "host/abc", ":1/abc", "a:99999/abc"] {
            assert!(other.parse::<Invite>().unwrap_err().contains("not an invite"), "{other}");
        }
    }
}
