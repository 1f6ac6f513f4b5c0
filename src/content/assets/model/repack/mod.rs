//! Rewrites a model as one self-contained file that holds only the data that the model uses.

mod image_length;
mod layout;
mod prune;

use std::borrow::Cow;
use std::collections::BTreeSet;

use base64::Engine;
use gltf::binary::{Glb, Header};
use serde_json::{Map, Value, json};

use super::ReadExternal;
use super::document::{Document, DocumentHeader, compression, limits, parse_json, support};
use crate::content::files::MAX_FILE_BYTES;
use crate::content::{Image, ImageName};
use layout::BufferLayout;
use prune::items;

const GLB_HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

pub struct RepackedModel {
    json: Value,
    binary: Vec<u8>,
    /// Whether all the binary data of the original and its external files was kept.
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub was_minimal: bool,
    /// What was dropped although it changes how the model looks.
    pub warnings: Vec<String>,
}

impl RepackedModel {
    /// Reads only the files that the model's scene and clips use.
    pub fn new(bytes: &[u8], read_external: &mut ReadExternal) -> Result<Self, String> {
        let (original, binary_chunk) = parse_json(bytes)?;
        let (mut json, binary_chunk_length) =
            (original.clone(), binary_chunk.as_ref().map(|chunk| chunk.bytes.len()));
        prune::prune(&mut json);
        let was_pruned =
            ["accessors", "bufferViews", "images"].iter().any(|list| json[list] != original[list]);
        let mut document =
            Document::new(DocumentHeader::new(json.clone(), binary_chunk)?, 0, read_external)?;
        let images = read_images(&mut document, read_external)?;
        let mut layout = BufferLayout::of_accessors(&document, &mut json)?;
        replace_draco(&document, &mut json, &mut layout);

        let (mut warnings, mut unusable, mut was_trimmed) = (Vec::new(), BTreeSet::new(), false);
        for (index, (source, file)) in document.root.images.iter().zip(&images).enumerate() {
            let entry =
                json.pointer_mut(&format!("/images/{index}")).and_then(Value::as_object_mut);
            let trimmed = file.as_ref().ok().map(|file| image_length::trim(file));
            let (Some(entry), Some((image, mime_type)), Ok(file)) = (entry, trimmed, file) else {
                let reason = file.as_ref().err().map_or("it is damaged", String::as_str);
                let name = source.uri.as_ref().filter(|uri| !uri.starts_with("data:"));
                let name = name.or(source.name.as_ref()).cloned().unwrap_or(index.to_string());
                warnings.push(format!("image `{name}` is left out: {reason}"));
                unusable.insert(index);
                continue;
            };
            was_trimmed |= image.len() < file.len();
            source.buffer_view.into_iter().for_each(|view| layout.mark_used(view, 0..image.len()));
            entry.remove("uri");
            entry.insert("bufferView".into(), layout.add_view(image).into());
            entry.insert("mimeType".into(), mime_type.into());
        }
        prune::remove_images(&mut json, &unusable);
        // Loading warns of whatever remains.
        warnings.extend(support::pruned_warnings(&original, &json));

        let was_minimal = !was_pruned
            && !was_trimmed
            && unusable.is_empty()
            && layout.uses_every_byte()
            && has_only_loaded_buffers(&document, binary_chunk_length)
            && has_only_standard_chunks(bytes, binary_chunk_length);
        let BufferLayout { binary, views, fallback_length, .. } = layout;
        set_buffers(&mut json, views, binary.len(), fallback_length);
        Ok(Self { json, binary, was_minimal, warnings })
    }

    pub fn to_glb(&self) -> Result<Vec<u8>, String> {
        // The writer works out the length.
        let header = Header { magic: *b"glTF", version: 2, length: 0 };
        let bin = self.json.get("buffers").map(|_| Cow::from(&self.binary));
        let glb = Glb { header, json: self.json.to_string().into_bytes().into(), bin };
        within_limit(glb.to_vec().map_err(|error| error.to_string())?)
    }

    /// Writes a `.gltf` file, with the buffer in a data URI.
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub fn to_gltf(&self) -> Result<Vec<u8>, String> {
        let mut json = self.json.clone();
        if let Some(buffer) = json.pointer_mut("/buffers/0") {
            let data = base64::engine::general_purpose::STANDARD.encode(&self.binary);
            buffer["uri"] = format!("data:application/octet-stream;base64,{data}").into();
        }
        within_limit(json.to_string().into_bytes())
    }
}

fn within_limit(file: Vec<u8>) -> Result<Vec<u8>, String> {
    let limit = MAX_FILE_BYTES / 1_000_000;
    match file.len() as u64 <= MAX_FILE_BYTES {
        true => Ok(file),
        false => {
            Err(format!("as one file it is over the limit of {limit} MB; simplify it or split it"))
        }
    }
}

/// The copy holds Draco's meshes decoded. A file that is otherwise minimal need not be copied.
fn replace_draco(document: &Document, json: &mut Value, layout: &mut BufferLayout) {
    for &view in &document.draco_views {
        layout.mark_used(view, 0..document.views[view.value()].1.len());
    }
    if document.draco_views.is_empty() {
        return;
    }
    for (index, accessor) in document.root.accessors.iter().enumerate() {
        if let Some(Value::Object(copy)) = json.pointer_mut(&format!("/accessors/{index}")) {
            copy.insert("count".into(), accessor.count.0.into());
            copy.insert("componentType".into(), json!(accessor.component_type));
        }
    }
    prune::remove_draco(json);
}

/// Reads each image's encoded bytes. An inner error says why that image is unusable.
fn read_images(
    document: &mut Document,
    read_external: &mut ReadExternal,
) -> Result<Vec<Result<Vec<u8>, String>>, String> {
    let (mut files, mut total) = (Vec::new(), 0);
    for image in document.root.images.clone() {
        let file = match (image.buffer_view, &image.uri) {
            (Some(view), _) => Ok(document.view(view)?.0.to_vec()),
            (None, Some(uri)) => document.fetch(uri, read_external),
            (None, None) => Err("it has no data".into()),
        };
        total += file.as_ref().map_or(0, Vec::len);
        limits::BYTES.check(total)?;
        files.push(file);
    }
    let pixels = files.iter().flatten().map(|file| Image::declared_pixel_count(file));
    limits::PIXELS.check(pixels.fold(0, usize::saturating_add))?;
    let validate =
        |file: Vec<u8>| Image::open(&file, ImageName::default(), || None)?.decode().map(|_| file);
    Ok(files.into_iter().map(|file| file.and_then(validate)).collect())
}

/// Whether every buffer and the binary chunk were loaded. One that no view uses is not.
fn has_only_loaded_buffers(document: &Document, binary_chunk_length: Option<usize>) -> bool {
    let buffers = || document.root.buffers.iter().zip(&document.buffers);
    let is_chunk_loaded =
        |length| buffers().any(|(buffer, bytes)| buffer.uri.is_none() && bytes.len() == length);
    buffers().all(|(buffer, bytes)| buffer.uri.is_none() || !bytes.is_empty())
        && binary_chunk_length.is_none_or(is_chunk_loaded)
}

/// Whether a `.glb` ends with its JSON and binary chunks.
fn has_only_standard_chunks(file: &[u8], binary_chunk_length: Option<usize>) -> bool {
    let json_length = file.strip_prefix(b"glTF").and_then(|rest| rest.get(8..)?.first_chunk());
    json_length.is_none_or(|length| {
        let json = CHUNK_HEADER_BYTES + u32::from_le_bytes(*length) as usize;
        file.len()
            == GLB_HEADER_BYTES
                + json
                + binary_chunk_length.map_or(0, |length| CHUNK_HEADER_BYTES + length)
    })
}

/// Sets the new buffers and views, and updates the lists of extensions.
fn set_buffers(json: &mut Value, views: Vec<Value>, length: usize, fallback_length: usize) {
    let compressions: BTreeSet<_> =
        views.iter().filter_map(compression::named_extension).map(|(name, _)| name).collect();
    let mut buffers = Vec::from_iter((!views.is_empty()).then(|| json!({ "byteLength": length })));
    if !compressions.is_empty() {
        let fallback_flags =
            compressions.iter().map(|&name| (name.into(), json!({ "fallback": true })));
        buffers.push(
            json!({ "byteLength": fallback_length, "extensions": Map::from_iter(fallback_flags) }),
        );
    }
    (json["buffers"], json["bufferViews"]) = (buffers.into(), views.into());
    let present = prune::extensions_in(json);
    for list in ["extensionsUsed", "extensionsRequired"] {
        let names = items(&json[list]).iter().filter_map(Value::as_str);
        // Quantisation changes what accessors may hold, and has no object of its own.
        let names = names.filter(|&name| present.contains(name) || name == "KHR_mesh_quantization");
        json[list] = json!(names.chain(compressions.iter().copied()).collect::<BTreeSet<_>>());
    }
    // glTF does not allow an empty list.
    if let Some(fields) = json.as_object_mut() {
        fields.retain(|_, field| field.as_array().is_none_or(|list| !list.is_empty()));
    }
}
