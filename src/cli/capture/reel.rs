//! The file that a capture fills.

use std::path::{Path, PathBuf};

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, RgbaImage};

use crate::audio::Recording;
use crate::content::files::unwritable;
use crate::content::{Cue, Table};
use crate::math::time::TICKS_PER_SECOND;
use crate::scene::Frame;

const USUAL_SHEET: u32 = 12;
const MAX_PIXELS: u64 = 400_000_000;
/// From 1, the best palette, to 30, the quickest.
const GIF_SPEED: i32 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Still,
    Gif,
    Wav,
}

impl Format {
    pub fn path(text: &str) -> Result<(PathBuf, Self), String> {
        let format = match text.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).as_deref()
        {
            Some("png" | "jpg") => Self::Still,
            Some("gif") => Self::Gif,
            Some("wav") => Self::Wav,
            _ => return Err("name a file that ends in .png, .jpg, .gif or .wav".into()),
        };
        Ok((text.into(), format))
    }

    /// Ticks between frames.
    pub fn every(self, asked: Option<u32>, ticks: u32) -> u32 {
        match self {
            Self::Still => asked.unwrap_or(ticks.div_ceil(USUAL_SHEET)),
            Self::Gif => asked.unwrap_or(3),
            Self::Wav => 1,
        }
    }
}

pub struct Reel {
    path: PathBuf,
    format: Format,
    every: u32,
    pictures: Vec<RgbaImage>,
    sound: Recording,
}

impl Reel {
    pub fn new(
        path: &Path,
        format: Format,
        [width, height]: [u32; 2],
        (pictures, every): (u32, u32),
    ) -> Result<Self, String> {
        if format != Format::Wav
            && u64::from(width) * u64::from(height) * u64::from(pictures) > MAX_PIXELS
        {
            return Err(format!(
                "{pictures} pictures of {width}x{height} are too many; lower --ticks or --size, or raise --every"
            ));
        }
        Ok(Self { path: path.into(), format, every, pictures: Vec::new(), sound: Recording::new() })
    }

    pub fn add_picture(&mut self, picture: RgbaImage) {
        self.pictures.push(picture);
    }

    pub fn add_sound(&mut self, frame: &Frame, cues: &Table<Cue>) {
        self.sound.add_tick(frame, cues);
    }

    pub fn save(self) -> Result<(), String> {
        let path = &self.path;
        match self.format {
            Format::Wav => self.sound.save(path),
            Format::Still => DynamicImage::from(contact_sheet(&self.pictures))
                .into_rgb8()
                .save(path)
                .map_err(|error| unwritable(path, error)),
            Format::Gif => {
                let bytes =
                    gif(self.pictures, self.every).map_err(|error| unwritable(path, error))?;
                std::fs::write(path, bytes).map_err(|error| unwritable(path, error))
            }
        }
    }
}

fn contact_sheet(pictures: &[RgbaImage]) -> RgbaImage {
    let (width, height) = pictures.first().map_or((1, 1), RgbaImage::dimensions);
    let count = pictures.len().max(1) as u32;
    let columns = (count as f32).sqrt().ceil() as u32;
    let mut sheet = RgbaImage::from_pixel(
        width * columns,
        height * count.div_ceil(columns),
        image::Rgba([0, 0, 0, 255]),
    );
    for (index, picture) in (0..).zip(pictures) {
        image::imageops::replace(
            &mut sheet,
            picture,
            (index % columns * width).into(),
            (index / columns * height).into(),
        );
    }
    sheet
}

fn gif(pictures: Vec<RgbaImage>, every: u32) -> image::ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = GifEncoder::new_with_speed(&mut bytes, GIF_SPEED);
    encoder.set_repeat(Repeat::Infinite)?;
    let delay = Delay::from_numer_denom_ms(every * 1000, TICKS_PER_SECOND);
    encoder.encode_frames(
        pictures.into_iter().map(|picture| image::Frame::from_parts(picture, 0, 0, delay)),
    )?;
    drop(encoder);
    Ok(bytes)
}
