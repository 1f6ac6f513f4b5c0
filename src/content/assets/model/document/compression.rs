//! Decodes buffer views that are compressed with meshopt.

use std::ops::Range;

use meshopt::ffi;
use serde::Deserialize;
use serde_json::Value;

use super::{limits, slice};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct MeshoptView {
    buffer: usize,
    #[serde(default)]
    byte_offset: usize,
    byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

pub fn extension(owner: &Value) -> Option<&Value> {
    named_extension(owner).map(|(_, extension)| extension)
}

pub fn named_extension(owner: &Value) -> Option<(&'static str, &Value)> {
    ["EXT_meshopt_compression", "KHR_meshopt_compression"]
        .into_iter()
        .find_map(|name| Some((name, owner["extensions"].get(name)?)))
}

/// The buffer index and byte range of the compressed data.
pub fn source(extension: &Value) -> Option<(usize, Range<usize>)> {
    let MeshoptView { buffer, byte_offset, byte_length, .. } =
        MeshoptView::deserialize(extension).ok()?;
    Some((buffer, byte_offset..byte_offset.checked_add(byte_length)?))
}

/// The length of a view after decompression, or 0 if it will fail to decode anyway.
pub fn decoded_length(extension: &Value) -> usize {
    MeshoptView::deserialize(extension)
        .map_or(0, |view| view.count.saturating_mul(view.byte_stride))
}

#[expect(unsafe_code, reason = "meshopt's safe wrappers need the stride at compile time")]
pub fn decode(
    extension: &Value,
    buffers: &[Vec<u8>],
    total_bytes: &mut usize,
) -> Result<Vec<u8>, String> {
    let damaged = || "its meshopt data is damaged; export it again".to_owned();
    let view = MeshoptView::deserialize(extension).map_err(|_| damaged())?;
    let source = slice(buffers, view.buffer, view.byte_offset, view.byte_length)?;
    let (count, stride) = (view.count, view.byte_stride);
    let length = count.saturating_mul(stride);
    *total_bytes = total_bytes.saturating_add(length);
    limits::BYTES.check(*total_bytes)?;
    let decoder = match (view.mode.as_str(), stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => ffi::meshopt_decodeVertexBuffer,
        ("TRIANGLES", 2 | 4) if count % 3 == 0 => ffi::meshopt_decodeIndexBuffer,
        ("INDICES", 2 | 4) => ffi::meshopt_decodeIndexSequence,
        _ => return Err(damaged()),
    };
    let filter: Option<unsafe extern "C" fn(_, _, _)> = match (view.filter.as_deref(), stride) {
        (None | Some("NONE"), _) | (Some("QUATERNION"), 8) => None,
        (Some("OCTAHEDRAL"), 4 | 8) => Some(ffi::meshopt_decodeFilterOct),
        (Some("EXPONENTIAL"), _) if stride % 4 == 0 => Some(ffi::meshopt_decodeFilterExp),
        (Some("COLOR"), 4 | 8) => Some(ffi::meshopt_decodeFilterColor),
        _ => return Err(damaged()),
    };
    let mut words = vec![0u32; length.div_ceil(4)];
    let out = words.as_mut_ptr().cast();
    // SAFETY: `words` is aligned and holds `count * stride` bytes, the matches above admit only the
    // strides that each function accepts, and the decoders never read past `source.len()`.
    unsafe {
        if decoder(out, count, stride, source.as_ptr(), source.len()) != 0 {
            return Err(damaged());
        }
        if let Some(filter) = filter {
            filter(out, count, stride);
        }
    }
    if view.filter.as_deref() == Some("QUATERNION") {
        super::quaternion_filter::decode(bytemuck::cast_slice_mut(&mut words));
    }
    Ok(bytemuck::cast_slice(&words)[..length].to_vec())
}
