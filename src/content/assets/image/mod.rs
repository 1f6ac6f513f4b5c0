//! Images. Loading reads only the header, and whoever needs the pixels decodes them.

mod ktx;
#[cfg(test)]
pub mod tests;

use std::fmt;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::OnceLock;

use image::{DynamicImage, ImageFormat, ImageReader, ImageResult, Limits, RgbaImage};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::footprint::Footprint;
use super::source::Source;
use crate::content::catch_panic;
use ktx::KtxImage;

const MAX_SIZE: u32 = 8192;
/// The interface draws no image larger than this.
const ICON_SIZE: u32 = 256;

/// An image that has not been decoded. It holds at least one pixel.
#[derive(Debug)]
pub struct Image {
    /// A hash of the encoded bytes. The renderer uses it as a cache key.
    pub id: u64,
    pub width: u32,
    pub height: u32,
    pub name: ImageName,
    data: ImageData,
    icon: OnceLock<Option<RgbaImage>>,
}

#[derive(Debug)]
enum ImageData {
    Encoded(Source),
    Generated(RgbaImage),
}

/// Which image a message is about.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ImageName {
    pub file: String,
    /// The image's index, if `file` is a model that embeds it.
    pub index: Option<usize>,
}

impl Image {
    /// Reads the header of an image file. `locate` gives the file on disk that holds
    /// `bytes`, and their offset in it, so that a large image need not stay in memory.
    pub fn open(
        bytes: &[u8],
        name: ImageName,
        locate: impl FnOnce() -> Option<(PathBuf, u64)>,
    ) -> Result<Self, String> {
        let (width, height) = dimensions(bytes)?;
        if width == 0 || height == 0 {
            return Err(with_fix("the image is empty"));
        }
        let data = ImageData::Encoded(Source::new(bytes, locate));
        Ok(Self { id: xxh3_64(bytes), width, height, name, data, icon: OnceLock::new() })
    }

    pub fn generated(pixels: RgbaImage) -> Self {
        let (width, height) = pixels.dimensions();
        let id = xxh3_64_with_seed(&pixels, width.into());
        let (name, data) = (ImageName::default(), ImageData::Generated(pixels));
        Self { id, width, height, name, data, icon: OnceLock::new() }
    }

    /// The pixel count in a file's header, or 0 if the file will fail to decode anyway.
    pub fn declared_pixel_count(bytes: &[u8]) -> usize {
        dimensions(bytes).map_or(0, |(width, height)| width as usize * height as usize)
    }

    pub fn footprint(&self) -> Footprint {
        let resident = match &self.data {
            ImageData::Encoded(source) => source.resident_bytes(),
            ImageData::Generated(pixels) => pixels.len() as u64,
        };
        Footprint { resident, on_demand: 4 * u64::from(self.width) * u64::from(self.height) }
    }

    /// Decodes the pixels, with straight alpha. No copy is kept.
    pub fn decode(&self) -> Result<DynamicImage, String> {
        match &self.data {
            ImageData::Encoded(source) => {
                let pixels = decode(&source.read()?)?;
                match (pixels.width(), pixels.height()) == (self.width, self.height) {
                    true => Ok(pixels),
                    false => Err(with_fix("its header gives the wrong size")),
                }
            }
            ImageData::Generated(pixels) => Ok(pixels.clone().into()),
        }
    }

    /// As [`Self::decode`], for a running game, which carries on without a damaged image.
    pub fn decode_or_warn(&self) -> Option<DynamicImage> {
        self.decode().map_err(|error| tracing::warn!("{} is left out: {error}", self.name)).ok()
    }

    /// The image as a small square for the interface, which is kept. `None` if it is damaged.
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub fn icon(&self) -> Option<&RgbaImage> {
        let side = ICON_SIZE.min(self.width.max(self.height));
        let shrink = |pixels: DynamicImage| pixels.thumbnail_exact(side, side).into_rgba8();
        self.icon.get_or_init(|| self.decode_or_warn().map(shrink)).as_ref()
    }
}

impl ImageName {
    pub fn of_file(file: &str) -> Self {
        Self { file: file.into(), index: None }
    }
}

impl fmt::Display for ImageName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.index {
            Some(index) if self.file.is_empty() => write!(f, "image {index}"),
            Some(index) => write!(f, "image {index} of `{}`", self.file),
            None => write!(f, "`{}`", self.file),
        }
    }
}

fn dimensions(bytes: &[u8]) -> Result<(u32, u32), String> {
    match KtxImage::is_ktx(bytes) {
        true => read_ktx(bytes, |image| Ok((image.width, image.height))),
        false => read(bytes, ImageReader::into_dimensions),
    }
}

fn decode(bytes: &[u8]) -> Result<DynamicImage, String> {
    match KtxImage::is_ktx(bytes) {
        true => read_ktx(bytes, |image| image.decode().map(DynamicImage::from)),
        false => read(bytes, ImageReader::decode),
    }
}

fn read_ktx<T>(
    bytes: &[u8],
    take: impl FnOnce(KtxImage) -> Result<T, String>,
) -> Result<T, String> {
    let checked = || match KtxImage::open(bytes)? {
        image if image.width.max(image.height) > MAX_SIZE => Err("it is too large".into()),
        image => take(image),
    };
    catch_panic(checked).ok_or_else(|| with_fix("it is damaged"))?.map_err(with_fix)
}

/// A TGA file has no signature, so it is known by a header that makes sense.
fn is_tga(bytes: &[u8]) -> bool {
    let has_depth = matches!(bytes.get(16), Some(8 | 15 | 16 | 24 | 32));
    has_depth && matches!(bytes, [_, 0, 2 | 3 | 10 | 11, ..] | [_, 1, 1 | 9, ..])
}

fn read<'a, T>(
    bytes: &'a [u8],
    take: impl FnOnce(ImageReader<Cursor<&'a [u8]>>) -> ImageResult<T>,
) -> Result<T, String> {
    let mut reader =
        ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(with_fix)?;
    if is_tga(bytes) {
        reader.set_format(ImageFormat::Tga);
    }
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_SIZE);
    limits.max_image_height = Some(MAX_SIZE);
    reader.limits(limits);
    catch_panic(|| take(reader)).ok_or_else(|| with_fix("it is damaged"))?.map_err(with_fix)
}

fn with_fix(error: impl fmt::Display) -> String {
    format!("{error}; save it again as PNG, JPEG or WebP, at most {MAX_SIZE} pixels a side")
}
