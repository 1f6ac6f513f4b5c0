//! Splits a `.glb` file into its chunks.

use super::BinaryChunk;

const HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

/// Returns the JSON and the binary chunk. Chunks of other kinds are skipped, as glTF requires.
pub fn split(file: &[u8]) -> Result<(&[u8], Option<BinaryChunk>), String> {
    let word = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize);
    let damaged = || "this .glb is damaged or cut short; export it again as glTF 2.0".to_owned();
    let length = word(8).filter(|length| (HEADER_BYTES..=file.len()).contains(length));
    let (version, length) = word(4).zip(length).ok_or_else(damaged)?;
    if version != 2 {
        return Err(format!("this is glTF {version}; export it again as glTF 2.0"));
    }
    let chunk = |at: usize| {
        let body = file.get(at + CHUNK_HEADER_BYTES..)?.get(..word(at)?)?;
        Some((&file[at + 4..at + CHUNK_HEADER_BYTES], body))
    };
    let (_, json) = chunk(HEADER_BYTES).filter(|(kind, _)| kind == b"JSON").ok_or_else(damaged)?;
    let mut at = HEADER_BYTES + CHUNK_HEADER_BYTES + json.len();
    while at < length {
        let ((kind, body), offset) = (chunk(at).ok_or_else(damaged)?, at + CHUNK_HEADER_BYTES);
        if kind == b"BIN\0" {
            return Ok((json, Some(BinaryChunk { bytes: body.into(), offset })));
        }
        at = offset + body.len();
    }
    Ok((json, None))
}
