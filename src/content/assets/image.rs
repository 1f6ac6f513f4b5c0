//! Decoded images.

use std::io::Cursor;

use image::{ImageReader, Limits};

use crate::content::catch_panic;

const MAX_SIZE: u32 = 8192;

/// Rows of 8-bit RGBA, top first, with straight alpha.
#[derive(Debug)]
pub struct Image {
    /// A hash of the pixels. The renderer uses it as a cache key.
    pub id: u64,
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl Image {
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Self {
        Self { id: xxhash_rust::xxh3::xxh3_64_with_seed(&rgba, width.into()), width, height, rgba }
    }

    /// The pixel count in the file's header, or 0 if the file will fail to decode anyway.
    pub fn declared_pixel_count(bytes: &[u8]) -> usize {
        let size = catch_panic(|| reader(bytes).ok()?.into_dimensions().ok()).flatten();
        size.map_or(0, |(width, height)| width as usize * height as usize)
    }

    /// Decodes a PNG, JPEG or WebP file.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let fix = format!("save it again as PNG, JPEG or WebP, at most {MAX_SIZE} pixels a side");
        let reader = reader(bytes)?;
        let decoded = catch_panic(|| reader.decode()).ok_or(format!("it is damaged; {fix}"))?;
        let image = decoded.map_err(|error| format!("{error}; {fix}"))?.into_rgba8();
        if image.is_empty() {
            return Err(format!("the image is empty; {fix}"));
        }
        Ok(Self::new(image.width(), image.height(), image.into_raw()))
    }
}

fn reader(bytes: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>, String> {
    let mut reader = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(|error| error.to_string())?;
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_SIZE);
    limits.max_image_height = Some(MAX_SIZE);
    reader.limits(limits);
    Ok(reader)
}
