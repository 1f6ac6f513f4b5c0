//! Finds the images of an FBX file, inside it or near it, and stores them as glTF allows.

use std::collections::HashMap;
use std::io::Cursor;

use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::json;
use ufbx::Texture;

use super::writer::GltfWriter;
use crate::content::model::ModelReader;
use crate::content::model::document::limits;
use crate::content::{Image, ImageName};

/// An index into an [`ImageTable`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ImageId(usize);

struct StoredImage {
    name: String,
    /// A PNG, JPEG or WebP file.
    bytes: Vec<u8>,
    has_alpha: bool,
    is_normal_map: bool,
    /// Its index in the glTF file, once a material uses it.
    written: Option<usize>,
}

pub struct ImageTable<'a> {
    reader: &'a mut ModelReader,
    images: Vec<StoredImage>,
    /// By the path that the file gives. `None` for one that is missing or damaged.
    opened: HashMap<String, Option<ImageId>>,
    combined: HashMap<(&'static str, [Option<ImageId>; 2]), ImageId>,
    total_bytes: usize,
    total_pixels: usize,
}

/// The texture that names a file. A layered one gives its first layer's.
pub fn file_of(texture: &Texture) -> Option<&Texture> {
    let file = (&texture.file_textures).into_iter().next().unwrap_or(texture);
    (!file.content.is_empty() || paths(file).next().is_some()).then_some(file)
}

fn paths(texture: &Texture) -> impl Iterator<Item = &str> {
    let paths = [&*texture.relative_filename, &*texture.absolute_filename, &*texture.filename];
    paths.into_iter().filter(|path| !path.is_empty())
}

fn key_of(texture: &Texture) -> &str {
    paths(texture).next().unwrap_or(&texture.element.name)
}

impl<'a> ImageTable<'a> {
    pub fn new(reader: &'a mut ModelReader) -> Self {
        let (images, opened, combined) = Default::default();
        Self { reader, images, opened, combined, total_bytes: 0, total_pixels: 0 }
    }

    /// Warns and returns `None` if the image is missing or damaged.
    pub fn open(
        &mut self,
        texture: &Texture,
        writer: &mut GltfWriter,
    ) -> Result<Option<ImageId>, String> {
        let path = key_of(texture);
        if let Some(&known) = self.opened.get(path) {
            return Ok(known);
        }
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let bytes = match texture.content.is_empty() {
            true => self.reader.read_nearby(&Vec::from_iter(paths(texture))),
            false => Ok(texture.content.to_vec()),
        };
        self.count_bytes(bytes.as_ref().map_or(0, Vec::len))?;
        let found = bytes
            .and_then(|bytes| Ok((Image::open(&bytes, ImageName::default(), || None)?, bytes)));
        self.count_pixels(found.as_ref().map_or((0, 0), |(image, _)| (image.width, image.height)))?;
        let id = match found.and_then(|(image, bytes)| Ok((image.decode()?.into_rgba8(), bytes))) {
            Ok((pixels, bytes)) => Some(self.store(name, &pixels, Some(bytes))?),
            Err(error) => {
                writer.warn(format!("image `{name}` is left out: {error}"));
                None
            }
        };
        self.opened.insert(path.into(), id);
        Ok(id)
    }

    /// It is true of a missing image too.
    pub fn was_opened(&self, texture: &Texture) -> bool {
        self.opened.contains_key(key_of(texture))
    }

    pub fn has_alpha(&self, image: ImageId) -> bool {
        self.images[image.0].has_alpha
    }

    /// FBX has one slot for normal maps and height maps, and only their pixels tell them apart.
    pub fn is_normal_map(&self, image: ImageId) -> bool {
        self.images[image.0].is_normal_map
    }

    /// Makes one image from the pixels of two, at the larger size. An absent one is white. `kind`
    /// names what `merge` does, so that the work is done once.
    pub fn combine(
        &mut self,
        kind: &'static str,
        sources: [Option<ImageId>; 2],
        merge: impl Fn([Rgba<u8>; 2]) -> Rgba<u8>,
    ) -> Result<ImageId, String> {
        if let Some(&known) = self.combined.get(&(kind, sources)) {
            return Ok(known);
        }
        let decode = |source: Option<ImageId>| match source {
            Some(ImageId(index)) => {
                Image::open(&self.images[index].bytes, ImageName::default(), || None)?
                    .decode()
                    .map(|pixels| pixels.into_rgba8())
            }
            None => Ok(RgbaImage::from_pixel(1, 1, Rgba([255; 4]))),
        };
        let layers = [decode(sources[0])?, decode(sources[1])?];
        let [a, b] = &layers;
        let (width, height) = (a.width().max(b.width()), a.height().max(b.height()));
        self.count_pixels((width, height))?;
        let [mut merged, second] = layers.map(|layer| match layer.dimensions() {
            size if size == (width, height) => layer,
            (1, 1) => RgbaImage::from_pixel(width, height, layer[(0, 0)]),
            _ => imageops::resize(&layer, width, height, FilterType::Triangle),
        });
        for (pixel, other) in merged.pixels_mut().zip(second.pixels()) {
            *pixel = merge([*pixel, *other]);
        }
        let id = self.store(kind, &merged, None)?;
        self.combined.insert((kind, sources), id);
        Ok(id)
    }

    /// Adds the image to the glTF file, once, and returns its index there.
    pub fn write(&mut self, image: ImageId, writer: &mut GltfWriter) -> Result<usize, String> {
        let StoredImage { name, bytes, written, .. } = &mut self.images[image.0];
        if let Some(index) = *written {
            return Ok(index);
        }
        let format = image::guess_format(bytes).unwrap_or(ImageFormat::Png);
        let entry = json!({ "name": name, "bufferView": writer.view(bytes)?, "mimeType": format.to_mime_type() });
        Ok(*written.insert(writer.push("images", entry)?))
    }

    /// Keeps `file` if it is a PNG or a JPEG, and otherwise makes a PNG.
    fn store(
        &mut self,
        name: &str,
        pixels: &RgbaImage,
        file: Option<Vec<u8>>,
    ) -> Result<ImageId, String> {
        let is_allowed = |file: &Vec<u8>| {
            matches!(image::guess_format(file), Ok(ImageFormat::Png | ImageFormat::Jpeg))
        };
        let bytes = match file.filter(is_allowed) {
            Some(file) => file,
            None => {
                let mut png = Cursor::new(Vec::new());
                pixels.write_to(&mut png, ImageFormat::Png).map_err(|error| error.to_string())?;
                self.count_bytes(png.get_ref().len())?;
                png.into_inner()
            }
        };
        // A stride that is prime samples every column of an image whose width is a power of two.
        let samples = || {
            pixels.as_chunks::<4>().0.iter().step_by(if pixels.len() > 1 << 20 { 13 } else { 1 })
        };
        let bluish =
            samples().filter(|[r, g, b, _]| *b > 160 && *b > (*r).min(*g).saturating_add(24));
        self.images.push(StoredImage {
            name: name.into(),
            bytes,
            has_alpha: samples().any(|pixel| pixel[3] < 128),
            is_normal_map: bluish.count() * 4 > samples().count(),
            written: None,
        });
        Ok(ImageId(self.images.len() - 1))
    }

    fn count_bytes(&mut self, count: usize) -> Result<(), String> {
        self.total_bytes += count;
        limits::BYTES.check(self.total_bytes)
    }

    fn count_pixels(&mut self, (width, height): (u32, u32)) -> Result<(), String> {
        self.total_pixels += width as usize * height as usize;
        limits::PIXELS.check(self.total_pixels)
    }
}
