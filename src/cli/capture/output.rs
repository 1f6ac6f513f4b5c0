//! Collects the captured images or sound, and writes the output file.

use std::path::PathBuf;

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, RgbaImage};

use crate::audio::WavRecorder;
use crate::content::files::write_error;
use crate::content::{Cue, Table};
use crate::math::time::TICKS_PER_SECOND;
use crate::scene::Frame;

const DEFAULT_SHEET_IMAGES: u32 = 12;
const MAX_PIXELS: u64 = 400_000_000;
/// The encoder's speed, from 1 for the best palette to 30 for the fastest.
const GIF_SPEED: i32 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Still,
    Gif,
    Wav,
}

/// The value of `--out`.
#[derive(Clone)]
pub struct OutputFile {
    pub path: PathBuf,
    pub format: Format,
}

impl OutputFile {
    pub fn parse(text: &str) -> Result<Self, String> {
        let format =
            match text.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).as_deref() {
                Some("png" | "jpg") => Format::Still,
                Some("gif") => Format::Gif,
                Some("wav") => Format::Wav,
                _ => return Err("name a file that ends in .png, .jpg, .gif or .wav".into()),
            };
        Ok(Self { path: text.into(), format })
    }
}

impl Format {
    pub fn ticks_between_images(self, requested: Option<u32>, ticks: u32) -> u32 {
        match self {
            Self::Still => requested.unwrap_or(ticks.div_ceil(DEFAULT_SHEET_IMAGES)),
            Self::Gif => requested.unwrap_or(3),
            Self::Wav => 1,
        }
    }
}

pub struct CaptureOutput {
    path: PathBuf,
    format: Format,
    every: u32,
    images: Vec<RgbaImage>,
    sound: WavRecorder,
}

impl CaptureOutput {
    pub fn new(
        OutputFile { path, format }: OutputFile,
        [width, height]: [u32; 2],
        image_count: u32,
        every: u32,
    ) -> Result<Self, String> {
        if format != Format::Wav
            && u64::from(width) * u64::from(height) * u64::from(image_count) > MAX_PIXELS
        {
            return Err(format!(
                "{image_count} images of {width}x{height} are too many; lower --ticks or --size, or raise --every"
            ));
        }
        Ok(Self { path, format, every, images: Vec::new(), sound: WavRecorder::new() })
    }

    pub fn add_image(&mut self, image: RgbaImage) {
        self.images.push(image);
    }

    pub fn add_sound(&mut self, frame: &Frame, cues: &Table<Cue>) {
        self.sound.add_tick(frame, cues);
    }

    pub fn save(self) -> Result<(), String> {
        let path = &self.path;
        match self.format {
            Format::Wav => self.sound.save(path),
            Format::Still => DynamicImage::from(contact_sheet(&self.images))
                .into_rgb8()
                .save(path)
                .map_err(|error| write_error(path, error)),
            Format::Gif => {
                let bytes =
                    gif(self.images, self.every).map_err(|error| write_error(path, error))?;
                std::fs::write(path, bytes).map_err(|error| write_error(path, error))
            }
        }
    }
}

fn contact_sheet(images: &[RgbaImage]) -> RgbaImage {
    let (width, height) = images.first().map_or((1, 1), RgbaImage::dimensions);
    let count = images.len().max(1) as u32;
    let columns = (count as f32).sqrt().ceil() as u32;
    let mut sheet = RgbaImage::from_pixel(
        width * columns,
        height * count.div_ceil(columns),
        image::Rgba([0, 0, 0, 255]),
    );
    for (index, image) in (0..).zip(images) {
        image::imageops::replace(
            &mut sheet,
            image,
            (index % columns * width).into(),
            (index / columns * height).into(),
        );
    }
    sheet
}

fn gif(images: Vec<RgbaImage>, every: u32) -> image::ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = GifEncoder::new_with_speed(&mut bytes, GIF_SPEED);
    encoder.set_repeat(Repeat::Infinite)?;
    let delay = Delay::from_numer_denom_ms(every * 1000, TICKS_PER_SECOND);
    encoder.encode_frames(
        images.into_iter().map(|image| image::Frame::from_parts(image, 0, 0, delay)),
    )?;
    drop(encoder);
    Ok(bytes)
}
