//! Decodes text files, and encodes edited text in the same way.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

const MAX_DATA_FILE_BYTES: usize = 1_000_000;
const NOT_UNICODE: &str = "is not Unicode text; save it as UTF-8";

/// A decoded text file, with what is needed to write it back in its original encoding.
pub struct TextFile {
    /// The text without its byte-order mark. U+FFFD replaces any bytes that could not be decoded.
    pub text: String,
    /// The offset in `text` of the first such replacement.
    pub malformed_at: Option<usize>,
    encoding: &'static Encoding,
    has_bom: bool,
    /// Whether lines ended in CR alone. TOML does not allow that, so `text` has LF instead.
    has_cr_line_endings: bool,
    /// Half a UTF-16 code unit at the end of the file, left by tools that append a one-byte
    /// newline.
    trailing_byte: Option<u8>,
}

impl TextFile {
    /// Decodes UTF-8, or UTF-16 if a byte-order mark says so. The encoding is never guessed.
    pub fn decode(bytes: &[u8]) -> Self {
        let bom_encoding = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let unit = if bom_encoding.is_some_and(|encoding| encoding != UTF_8) { 2 } else { 1 };
        let (bytes, rest) = bytes.split_at(bytes.len() / unit * unit);
        let (text, encoding, is_malformed) = UTF_8.decode(bytes);
        let has_cr_line_endings = text.contains('\r') && !text.contains('\n');
        Self {
            malformed_at: is_malformed.then(|| well_formed_length(bytes, text.len())),
            text: if has_cr_line_endings { text.replace('\r', "\n") } else { text.into_owned() },
            encoding,
            has_bom: bom_encoding.is_some(),
            has_cr_line_endings,
            trailing_byte: rest.first().copied(),
        }
    }

    /// Decodes a TOML file or a script, and normalises its line endings to LF.
    pub fn decode_data(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MAX_DATA_FILE_BYTES {
            let limit = MAX_DATA_FILE_BYTES / 1_000_000;
            return Err(format!("this is over the limit of {limit} MB for a text file; split it"));
        }
        let file = Self::decode(bytes);
        // UTF-16 with no byte-order mark is valid UTF-8, with a NUL beside each ASCII letter.
        if let Some(zero) = file.text.find('\0') {
            return Err(file.error_at(zero));
        }
        Ok(Self {
            malformed_at: file.malformed_at.map(|at| at - file.text[..at].matches("\r\n").count()),
            text: file.text.replace("\r\n", "\n"),
            ..file
        })
    }

    /// Fails if any bytes could not be decoded.
    pub fn well_formed(self) -> Result<Self, String> {
        match self.malformed_at {
            Some(at) => Err(self.error_at(at)),
            None => Ok(self),
        }
    }

    fn error_at(&self, at: usize) -> String {
        format!("line {} {NOT_UNICODE}", self.text[..at].matches('\n').count() + 1)
    }

    /// The reverse of [`Self::decode`], for an edited copy of a well-formed file's text.
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let bom = if self.has_bom { "\u{FEFF}" } else { "" };
        let text = if self.has_cr_line_endings { text.replace('\n', "\r") } else { text.into() };
        let text = format!("{bom}{text}");
        // `encoding_rs` has no encoder for UTF-16.
        let mut bytes = if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        };
        bytes.extend(self.trailing_byte);
        bytes
    }
}

/// The length of the text before the first malformed byte. Searching for U+FFFD would not work,
/// because a valid file may contain that character.
fn well_formed_length(bytes: &[u8], decoded_length: usize) -> usize {
    // The decoder stops early unless it has room for its longest character.
    let mut text = String::with_capacity(decoded_length + 4);
    let _ = UTF_8.new_decoder().decode_to_string_without_replacement(bytes, &mut text, true);
    text.len()
}

/// Decodes a text file, and fails if any of it is malformed.
pub fn decode_text(bytes: &[u8]) -> Result<String, String> {
    Ok(TextFile::decode(bytes).well_formed()?.text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_supported_encoding_round_trips() {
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
    fn the_error_names_the_first_malformed_line() {
        for bytes in [&b"\xEF\xBF\xBD\r\n\xE9\r\n\xE9"[..], b"\xFF\xFEa\0\n\0\x00\xD8a\0"] {
            assert_eq!(decode_text(bytes), Err(format!("line 2 {NOT_UNICODE}")));
        }
    }
}
