//! Bytes to text, and back.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

const LARGEST_DATA_FILE: usize = 1_000_000;
const NOT_UNICODE: &str = "is not Unicode text; save it as UTF-8";

/// A text file, and all that it takes to write it back as it was saved.
pub struct TextFile {
    /// Without the byte-order mark. U+FFFD stands for any bytes that could not be decoded.
    pub text: String,
    /// Where in `text` the first such bytes were.
    pub malformed_at: Option<usize>,
    encoding: &'static Encoding,
    has_mark: bool,
    /// Its lines ended in CR alone, which TOML does not allow, and now end in LF.
    has_bare_returns: bool,
    /// Half a UTF-16 code unit at the end, as a tool leaves that appends a line break of one byte.
    odd_byte: Option<u8>,
}

impl TextFile {
    /// UTF-8, unless a byte-order mark says UTF-16.
    pub fn decode(bytes: &[u8]) -> Self {
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let unit = if marked.is_some_and(|encoding| encoding != UTF_8) { 2 } else { 1 };
        let (bytes, rest) = bytes.split_at(bytes.len() / unit * unit);
        let (text, encoding, is_malformed) = UTF_8.decode(bytes);
        let has_bare_returns = text.contains('\r') && !text.contains('\n');
        Self {
            malformed_at: is_malformed.then(|| well_formed_length(bytes, text.len())),
            text: if has_bare_returns { text.replace('\r', "\n") } else { text.into_owned() },
            encoding,
            has_mark: marked.is_some(),
            has_bare_returns,
            odd_byte: rest.first().copied(),
        }
    }

    /// A TOML file or a script. Its text comes out the same whichever editor saved it.
    pub fn decode_data(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > LARGEST_DATA_FILE {
            let limit = LARGEST_DATA_FILE / 1_000_000;
            return Err(format!("this is over the limit of {limit} MB for a text file; split it"));
        }
        let file = Self::decode(bytes);
        // UTF-16 with no mark passes for UTF-8, with a zero beside each letter.
        if let Some(zero) = file.text.find('\0') {
            return Err(file.refusal(zero));
        }
        Ok(Self {
            malformed_at: file.malformed_at.map(|at| at - file.text[..at].matches("\r\n").count()),
            text: file.text.replace("\r\n", "\n"),
            ..file
        })
    }

    /// Refuses a file of which some bytes were lost in decoding.
    pub fn well_formed(self) -> Result<Self, String> {
        match self.malformed_at {
            Some(at) => Err(self.refusal(at)),
            None => Ok(self),
        }
    }

    fn refusal(&self, at: usize) -> String {
        format!("line {} {NOT_UNICODE}", self.text[..at].matches('\n').count() + 1)
    }

    /// The reverse of [`Self::decode`], for an edited copy of a well-formed file's text.
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mark = if self.has_mark { "\u{FEFF}" } else { "" };
        let text = if self.has_bare_returns { text.replace('\n', "\r") } else { text.into() };
        let text = format!("{mark}{text}");
        // `encoding_rs` has no encoder for UTF-16.
        let mut bytes = if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        };
        bytes.extend(self.odd_byte);
        bytes
    }
}

/// Searching for U+FFFD would not do, since a file may hold that character too.
fn well_formed_length(bytes: &[u8], decoded_length: usize) -> usize {
    // The decoder stops early unless it has room for its longest character.
    let mut text = String::with_capacity(decoded_length + 4);
    let _ = UTF_8.new_decoder().decode_to_string_without_replacement(bytes, &mut text, true);
    text.len()
}

/// The text of a file that must be Unicode throughout.
pub fn decode_text(bytes: &[u8]) -> Result<String, String> {
    Ok(TextFile::decode(bytes).well_formed()?.text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_read_as_editors_save_it() {
        for bytes in [
            &b"\xC3\xA9"[..],
            b"\xEF\xBB\xBF\xC3\xA9",
            b"\xFF\xFE\xE9\x00",
            b"\xFE\xFF\x00\xE9",
            b"\xFF\xFE\xE9\x00\n",
        ] {
            assert_eq!(decode_text(bytes).as_deref(), Ok("é"));
            assert_eq!(TextFile::decode(bytes).encode("é"), bytes);
        }
        assert!(decode_text(b"\xE9 ").is_err());
        assert_eq!(decode_text(b"a\rb\r").as_deref(), Ok("a\nb\n"));
    }

    #[test]
    fn a_refusal_names_the_first_line_that_is_malformed() {
        for bytes in [&b"\xEF\xBF\xBD\r\n\xE9\r\n\xE9"[..], b"\xFF\xFEa\0\n\0\x00\xD8a\0"] {
            assert_eq!(decode_text(bytes), Err(format!("line 2 {NOT_UNICODE}")));
        }
    }
}
