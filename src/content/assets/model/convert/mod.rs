//! Converts FBX and VRM files to plain glTF, for `import` and `model`. A game reads only glTF.

// Its library is in C, and a page imports nothing.
#[cfg(not(target_family = "wasm"))]
mod fbx;
mod licence;
#[cfg(test)]
mod tests;
mod vrm;

use std::borrow::Cow;

use gltf::binary::{Glb, Header};
use serde_json::Value;

use super::ModelReader;
use super::document::parse_json;
use vrm::SpringChain;

/// What a file says besides its model, and what converting it has lost.
#[derive(Clone, Debug, Default)]
pub struct ModelNotes {
    /// Who made it and how it may be used, a line for each term.
    pub licence: Vec<String>,
    pub springs: Vec<SpringChain>,
    pub warnings: Vec<String>,
}

impl ModelNotes {
    /// The whole licence that a glTF file states, line by line. Any other file has none.
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub fn full_licence(bytes: &[u8]) -> Vec<String> {
        parse_json(bytes).map(|(json, _)| licence::in_full(&json)).unwrap_or_default()
    }
}

/// Returns any other file unchanged, including one that will fail to load.
pub(super) fn to_gltf(bytes: Vec<u8>, reader: &mut ModelReader) -> Result<Vec<u8>, String> {
    #[cfg(not(target_family = "wasm"))]
    if is_fbx(&bytes) {
        let (json, binary) = fbx::convert(&bytes, reader)?;
        return write_glb(&json, Some(&binary));
    }
    let Ok((mut json, binary_chunk)) = parse_json(&bytes) else { return Ok(bytes) };
    let is_vrm = vrm::convert(&mut json, &mut reader.notes)?;
    reader.notes.licence = licence::of_gltf(&json);
    match is_vrm {
        true => write_glb(&json, binary_chunk.as_ref().map(|chunk| &chunk.bytes[..])),
        false => Ok(bytes),
    }
}

/// Whether these bytes start a binary or an ASCII FBX file.
pub(super) fn is_fbx(bytes: &[u8]) -> bool {
    let start = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii_start();
    ["Kaydara FBX", ";", "FBXHeaderExtension"]
        .iter()
        .any(|magic| start.starts_with(magic.as_bytes()))
}

fn write_glb(json: &Value, binary: Option<&[u8]>) -> Result<Vec<u8>, String> {
    // The writer works out the length.
    let header = Header { magic: *b"glTF", version: 2, length: 0 };
    let (json, bin) = (json.to_string().into_bytes().into(), binary.map(Cow::from));
    Glb { header, json, bin }.to_vec().map_err(|error| error.to_string())
}

/// Converts one channel of a colour from sRGB to linear space.
fn to_linear(value: f32) -> f32 {
    match value <= 0.04045 {
        true => value / 12.92,
        false => libm::powf((value + 0.055) / 1.055, 2.4),
    }
}
