//! Finds a model's images, and reads their headers.

use std::sync::Arc;

use gltf::json;

use super::document::{Document, limits, unescape};
use super::{ModelPath, ReadExternal};
use crate::content::files::normalise;
use crate::content::{Image, ImageName};

/// An inner error says why that image is skipped.
pub(super) fn read_all(
    document: &mut Document,
    read_external: &mut ReadExternal,
    model: Option<ModelPath>,
) -> Result<Vec<Result<Arc<Image>, String>>, String> {
    let (mut images, mut total_bytes, mut total_pixels) = (Vec::new(), 0, 0);
    for (index, source) in std::mem::take(&mut document.root.images).iter().enumerate() {
        let external = source.uri.as_ref().filter(|_| source.buffer_view.is_none());
        let fetched = external.map(|uri| document.fetch(uri, read_external));
        let bytes = match (source.buffer_view, &fetched) {
            (Some(view), _) => Ok(document.view(view)?.0),
            (None, Some(fetched)) => fetched.as_deref().map_err(String::clone),
            (None, None) => Err("it has no data".into()),
        };
        // Any number of images may share one view, and each may keep its own copy.
        total_bytes += bytes.as_ref().map_or(0, |bytes| bytes.len());
        limits::BYTES.check(total_bytes)?;
        let image = bytes.and_then(|bytes| open(bytes, document, source, index, model));
        total_pixels += image.as_ref().map_or(0, |it| it.width as usize * it.height as usize);
        limits::PIXELS.check(total_pixels)?;
        let left_out = |error| format!("image {index} is left out: {error}");
        images.push(image.map(Arc::new).map_err(left_out));
    }
    Ok(images)
}

fn open(
    bytes: &[u8],
    document: &Document,
    source: &json::Image,
    index: usize,
    model: Option<ModelPath>,
) -> Result<Image, String> {
    let embedded_in = |file: &str| ImageName { file: file.into(), index: Some(index) };
    let Some(model) = model else { return Image::open(bytes, embedded_in(""), || None) };
    let Some(view) = source.buffer_view else {
        let file = source.uri.as_deref().and_then(|uri| external_file(model, uri));
        let name = file.as_deref().map_or_else(|| embedded_in(model.path), ImageName::of_file);
        return Image::open(bytes, name, || Some((model.files.on_disk(&file?)?, 0)));
    };
    Image::open(bytes, embedded_in(model.path), || {
        let (buffer, range) = &document.views[view.value()];
        // A decompressed view has a buffer that is not among the file's.
        let (file, start) = match &document.root.buffers.get(*buffer)?.uri {
            Some(uri) => (external_file(model, uri)?, 0),
            None => (model.path.to_owned(), document.binary_chunk_offset),
        };
        Some((model.files.on_disk(&file)?, (start + range.start) as u64))
    })
}

/// The path in the game of the file that [`Document::fetch`] reads for a URI.
fn external_file(model: ModelPath, uri: &str) -> Option<String> {
    let path = |name: &str| normalise(&format!("{}/../{name}", model.path)).ok();
    match unescape(Some(uri).filter(|uri| !uri.starts_with("data:"))?) {
        unescaped if unescaped == uri => path(uri),
        unescaped => {
            path(&unescaped).filter(|path| model.files.on_disk(path).is_some()).or(path(uri))
        }
    }
}
