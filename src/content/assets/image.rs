//! Decoded images.

use std::io::Cursor;

use image::{ImageReader, Limits};

use crate::content::catch_panic;

const LARGEST_SIDE: u32 = 8192;

/// Rows of 8-bit RGBA, top first, with straight alpha.
#[derive(Debug)]
pub struct Image {
    /// A hash of the pixels, under which the renderer keeps its copy.
    pub id: u64,
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl Image {
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Self {
        Self { id: xxhash_rust::xxh3::xxh3_64_with_seed(&rgba, width.into()), width, height, rgba }
    }

    /// How many pixels a file says that it has, or 0 if it will be refused anyway.
    pub fn stated_pixels(bytes: &[u8]) -> usize {
        let size = catch_panic(|| reader(bytes).ok()?.into_dimensions().ok()).flatten();
        size.map_or(0, |(width, height)| width as usize * height as usize)
    }

    /// PNG, JPEG or WebP.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let remedy =
            format!("save it again as PNG, JPEG or WebP, at most {LARGEST_SIDE} pixels a side");
        let reader = reader(bytes)?;
        let decoded = catch_panic(|| reader.decode()).ok_or(format!("it is damaged; {remedy}"))?;
        let image = decoded.map_err(|error| format!("{error}; {remedy}"))?.into_rgba8();
        if image.is_empty() {
            return Err(format!("the image is empty; {remedy}"));
        }
        Ok(Self::new(image.width(), image.height(), image.into_raw()))
    }
}

fn reader(bytes: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>, String> {
    let mut reader =
        ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|e| e.to_string())?;
    let mut limits = Limits::default();
    limits.max_image_width = Some(LARGEST_SIDE);
    limits.max_image_height = Some(LARGEST_SIDE);
    reader.limits(limits);
    Ok(reader)
}
