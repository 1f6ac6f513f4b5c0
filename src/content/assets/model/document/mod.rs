//! Opens a `.glb` or `.gltf` file and loads its buffers.
//!
//! Only the types of the `gltf` crate are used. Its validation rejects quantised and meshopt files,
//! and its readers panic on bad indices, so every lookup goes through [`Document::get`].

pub mod accessor;
mod chunks;
pub mod compression;
pub mod draco;
mod footprint;
pub mod limits;
pub mod normalise;
mod quaternion_filter;
pub mod support;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use gltf::json::root::Get;
use gltf::json::validation::USize64;
use gltf::json::{self, Index};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::ReadExternal;
use crate::content::files::{decode_text, refuse_lfs_pointer};

/// The binary chunk of a `.glb`.
pub struct BinaryChunk {
    pub bytes: Vec<u8>,
    /// Where it starts in the file.
    offset: usize,
}

/// A glTF file's JSON, which is within the limits.
pub struct DocumentHeader {
    root: json::Root,
    raw: Value,
    binary_chunk: Option<BinaryChunk>,
}

impl DocumentHeader {
    pub fn new(mut raw: Value, binary_chunk: Option<BinaryChunk>) -> Result<Self, String> {
        let root = normalise::typed(&mut raw).map_err(invalid_json)?;
        limits::check_counts(&root, &raw)?;
        let views = raw["bufferViews"].as_array().into_iter().flatten();
        let lengths = views.filter_map(compression::extension).map(compression::decoded_length);
        limits::BYTES.check(lengths.fold(0, usize::saturating_add))?;
        Ok(Self { root, raw, binary_chunk })
    }

    /// Empties the compressed views, for a reader that wants only images.
    pub fn without_compressed_views(mut self) -> Self {
        for (index, view) in self.root.buffer_views.iter_mut().enumerate() {
            if compression::extension(&self.raw["bufferViews"][index]).is_some() {
                (view.byte_offset, view.byte_length) = (None, USize64(0));
                self.raw["bufferViews"][index] = Value::Null;
            }
        }
        self.root.meshes.clear();
        self
    }

    pub fn decoded_bytes(&self) -> u64 {
        footprint::decoded_bytes(&self.root, &self.raw)
    }
}

/// A parsed glTF file with its buffers loaded.
pub struct Document {
    pub root: json::Root,
    /// The same JSON untyped, for extensions.
    pub raw: Value,
    pub hash: u64,
    /// The file's buffers, followed by one for each decompressed view. A buffer that no view uses
    /// is left empty.
    pub buffers: Vec<Vec<u8>>,
    /// The buffer index and byte range of each buffer view.
    pub views: Vec<(usize, Range<usize>)>,
    /// Where the buffer that has no URI starts in the file.
    pub binary_chunk_offset: usize,
    /// The views whose Draco data has been decoded.
    pub draco_views: Vec<Index<json::buffer::View>>,
    total_bytes: usize,
}

impl Document {
    /// Loads the buffers. Each external file that is read is mixed into `hash`.
    pub fn new(
        DocumentHeader { root, raw, binary_chunk }: DocumentHeader,
        hash: u64,
        read_external: &mut ReadExternal,
    ) -> Result<Self, String> {
        let binary_chunk_offset = binary_chunk.as_ref().map_or(0, |chunk| chunk.offset);
        let mut binary_chunk = binary_chunk.map(|chunk| chunk.bytes);
        let (buffers, views, total_bytes) =
            (Vec::new(), Vec::new(), binary_chunk.as_ref().map_or(0, Vec::len));
        let draco_views = Vec::new();
        let mut document =
            Self { root, raw, hash, buffers, views, binary_chunk_offset, draco_views, total_bytes };

        let used = document.used_buffers();
        let uris: Vec<_> = document.root.buffers.iter().map(|buffer| buffer.uri.clone()).collect();
        let mut buffers = Vec::new();
        for (index, uri) in uris.iter().enumerate() {
            let is_fallback = compression::extension(&document.raw["buffers"][index])
                .is_some_and(|extension| extension["fallback"] == true);
            buffers.push(match uri {
                _ if is_fallback || !used.contains(&index) => Vec::new(),
                Some(uri) => document.fetch(uri, read_external)?,
                None => binary_chunk.take().unwrap_or_default(),
            });
        }
        for (index, view) in document.root.buffer_views.iter().enumerate() {
            let (buffer, length) = (view.buffer.value(), size(view.byte_length));
            let offset = view.byte_offset.map_or(0, size);
            document.views.push(
                match compression::extension(&document.raw["bufferViews"][index]) {
                    Some(extension) => {
                        let bytes =
                            compression::decode(extension, &buffers, &mut document.total_bytes)?;
                        let view = (buffers.len(), 0..bytes.len());
                        buffers.push(bytes);
                        view
                    }
                    None => slice(&buffers[..uris.len()], buffer, offset, length)
                        .map(|_| (buffer, offset..offset + length))?,
                },
            );
        }
        document.buffers = buffers;
        document.draco_views = document.decode_draco()?;
        Ok(document)
    }

    fn used_buffers(&self) -> BTreeSet<usize> {
        let views = self.root.buffer_views.iter().enumerate();
        let buffer = |(index, view): (usize, &json::buffer::View)| match compression::extension(
            &self.raw["bufferViews"][index],
        ) {
            Some(extension) => compression::source(extension).map(|(buffer, _)| buffer),
            None => Some(view.buffer.value()),
        };
        views.filter_map(buffer).collect()
    }

    /// Returns the bytes of a data URI or an external file.
    pub fn fetch(
        &mut self,
        uri: &str,
        read_external: &mut ReadExternal,
    ) -> Result<Vec<u8>, String> {
        limits::BYTES.check(self.total_bytes)?;
        let bytes = match uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
            Some((_, data)) => STANDARD_PAD_INDIFFERENT
                .decode(data)
                .map_err(|error| format!("embedded data is damaged ({error}); export it again"))?,
            // Some exporters leave a literal % unescaped.
            None => read_external(&unescape(uri))
                .or_else(|error| read_external(uri).or(Err(error)))?
                .into_owned(),
        };
        self.total_bytes += bytes.len();
        limits::BYTES.check(self.total_bytes)?;
        self.hash = xxh3_64_with_seed(&bytes, self.hash);
        Ok(bytes)
    }

    pub fn get<T>(&self, index: Index<T>) -> Result<&T, String>
    where
        json::Root: Get<T>,
    {
        let kind =
            std::any::type_name::<T>().rsplit("::").next().unwrap_or_default().to_lowercase();
        self.root.get(index).ok_or_else(|| {
            format!("it refers to {kind} {index}, which it does not have; export it again")
        })
    }

    /// A buffer view's bytes, decompressed, and its stride if it sets one.
    pub fn view(&self, index: Index<json::buffer::View>) -> Result<(&[u8], Option<usize>), String> {
        let stride =
            self.get(index)?.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0);
        let (buffer, range) = self.views[index.value()].clone();
        Ok((&self.buffers[buffer][range], stride))
    }
}

/// The file's JSON object, and the binary chunk of a `.glb`.
pub fn parse_json(bytes: &[u8]) -> Result<(Value, Option<BinaryChunk>), String> {
    let (text, binary_chunk) = split_chunks(bytes)?;
    limits::check_text(&text)?;
    let mut raw =
        Value::Object(serde_json::from_str(text.trim_end_matches('\0')).map_err(invalid_json)?);
    support::check(&raw)?;
    normalise::normalise(&mut raw);
    Ok((raw, binary_chunk))
}

pub fn unescape(uri: &str) -> Cow<'_, str> {
    percent_encoding::percent_decode_str(uri).decode_utf8_lossy()
}

fn invalid_json(error: serde_json::Error) -> String {
    format!("this is not a valid glTF file ({error}); export it again as glTF 2.0")
}

pub fn number(value: &Value, default: f32) -> f32 {
    value.as_f64().map_or(default, |value| value as f32)
}

pub fn size(value: USize64) -> usize {
    usize::try_from(value.0).unwrap_or(usize::MAX)
}

pub fn slice(
    buffers: &[Vec<u8>],
    buffer: usize,
    offset: usize,
    length: usize,
) -> Result<&[u8], String> {
    let bytes = buffers.get(buffer).and_then(|bytes| bytes.get(offset..)?.get(..length));
    bytes.ok_or_else(|| format!("buffer {buffer} is shorter than the file says; export it again"))
}

/// The JSON text, and the binary chunk of a `.glb`.
fn split_chunks(bytes: &[u8]) -> Result<(String, Option<BinaryChunk>), String> {
    refuse_lfs_pointer(bytes)?;
    if super::convert::is_fbx(bytes) {
        return Err("this is an FBX file, which a game does not read; convert it with `quillon import FILE --name NAME`, and name the .glb that it writes".into());
    }
    if bytes.starts_with(b"BLENDER") {
        return Err("this is a Blender file; use File > Export > glTF 2.0".into());
    }
    let not_gltf = |_| "this is not a glTF file; export it as glTF 2.0 (.glb or .gltf)".to_owned();
    if !bytes.starts_with(b"glTF") {
        return Ok((decode_text(bytes).map_err(not_gltf)?, None));
    }
    let (json, binary_chunk) = chunks::split(bytes)?;
    Ok((decode_text(json).map_err(not_gltf)?, binary_chunk))
}
