//! Bytes to text.

const LARGEST_DATA_FILE: usize = 1_000_000;
const NOT_UNICODE: &str = "this is not Unicode text; save it as UTF-8";

/// UTF-8, or UTF-16 as Windows editors write it, without the byte-order mark.
pub fn decode_text(bytes: &[u8]) -> Result<String, String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|pair| unit(*pair)).collect();
        String::from_utf16(&units).ok()
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => str::from_utf8(rest).ok().map(str::to_owned),
    }
    .map(|text| if text.contains('\n') { text } else { text.replace('\r', "\n") })
    .ok_or_else(|| NOT_UNICODE.into())
}

/// A TOML file or a script. It comes out the same whichever editor saved it.
pub fn data_text(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > LARGEST_DATA_FILE {
        let limit = LARGEST_DATA_FILE / 1_000_000;
        return Err(format!("this is over the limit of {limit} MB for a text file; split it"));
    }
    let text = decode_text(bytes)?;
    // UTF-16 with no mark passes for UTF-8, with a zero beside each letter.
    if text.contains('\0') { Err(NOT_UNICODE.into()) } else { Ok(text.replace("\r\n", "\n")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_read_as_editors_save_it() {
        for bytes in
            [&b"\xC3\xA9"[..], b"\xEF\xBB\xBF\xC3\xA9", b"\xFF\xFE\xE9\x00", b"\xFE\xFF\x00\xE9"]
        {
            assert_eq!(decode_text(bytes).as_deref(), Ok("é"));
        }
        assert!(decode_text(b"\xE9 ").is_err());
        assert_eq!(decode_text(b"a\rb\r").as_deref(), Ok("a\nb\n"));
    }
}
