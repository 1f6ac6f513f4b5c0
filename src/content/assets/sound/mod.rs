//! Sound files. Loading finds only their format, and samples are decoded when they are played.

#![cfg_attr(not(feature = "client"), allow(dead_code))]

mod container;
mod decoder;
mod downmix;
mod other_codecs;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use glam::Vec2;

pub use decoder::SoundDecoder;

use super::footprint::Footprint;
use super::source::Source;
use container::Container;

#[derive(Clone, Copy, Debug)]
pub struct SoundFormat {
    /// Frames per second. A frame is one sample for each channel.
    pub rate: u32,
    /// True for surround too, which is mixed down.
    pub stereo: bool,
    /// The length according to the container, which decoding may not match exactly. At least 1.
    pub frames: usize,
    container: Container,
}

#[derive(Debug)]
pub struct SoundFile {
    pub path: String,
    pub format: SoundFormat,
    source: Source,
    preloaded: OnceLock<Arc<Samples>>,
    has_warned: AtomicBool,
}

/// The PCM samples of a mono or stereo sound, or of a part of one.
#[derive(Clone, Debug)]
pub struct Samples {
    pub rate: u32,
    pub stereo: bool,
    /// Nominally from -1 to 1. Stereo samples are interleaved, left first.
    pub values: Vec<f32>,
}

impl SoundFile {
    /// `on_disk` gives the file that holds `bytes`, so that a large sound need not stay in memory.
    pub fn open(
        bytes: &[u8],
        path: &str,
        on_disk: impl FnOnce() -> Option<PathBuf>,
    ) -> Result<Self, String> {
        let format = decoder::scan(bytes)?;
        Ok(Self::new(path, format, Source::new(bytes, || Some((on_disk()?, 0)))))
    }

    fn new(path: &str, format: SoundFormat, source: Source) -> Self {
        let (preloaded, has_warned) = Default::default();
        Self { path: path.into(), format, source, preloaded, has_warned }
    }

    pub fn footprint(&self) -> Footprint {
        let values = (self.format.frames as u64) << u8::from(self.format.stereo);
        Footprint { resident: self.source.resident_bytes(), on_demand: 4 * values }
    }

    pub fn decoder(&self) -> Result<SoundDecoder, String> {
        SoundDecoder::new(self.source.stream()?, self.format)
    }

    /// Decodes the whole sound to find any damage, and keeps none of it.
    pub fn verify(&self) -> Result<(), String> {
        let (mut decoder, mut values) = (self.decoder()?, Vec::new());
        while decoder.decode_into(&mut values)? {
            values.clear();
        }
        Ok(())
    }

    /// Decodes the whole sound. The result holds at least one frame.
    pub fn decode(&self) -> Result<Samples, String> {
        let (mut decoder, mut samples) = (self.decoder()?, Samples::empty(self.format));
        while decoder.decode_into(&mut samples.values)? {}
        samples.values.shrink_to_fit();
        Ok(samples)
    }

    /// Decodes the sound and keeps it, so that it can start at once. A damaged one is left to be
    /// streamed, which plays as much as it can.
    pub fn preload(&self) {
        if self.preloaded().is_none() {
            match self.decode() {
                Ok(samples) => drop(self.preloaded.set(samples.into())),
                Err(error) => self.warn_once(&error),
            }
        }
    }

    pub fn preloaded(&self) -> Option<&Arc<Samples>> {
        self.preloaded.get()
    }

    /// Reports damage that a running game has met.
    pub fn warn_once(&self, error: &str) {
        if !self.has_warned.swap(true, Ordering::Relaxed) {
            tracing::warn!("`{}` does not play in full: {error}", self.path);
        }
    }
}

impl Samples {
    pub fn empty(SoundFormat { rate, stereo, .. }: SoundFormat) -> Self {
        Self { rate, stereo, values: Vec::new() }
    }

    pub fn frames(&self) -> usize {
        self.values.len() >> u8::from(self.stereo)
    }

    /// The left and right samples of a frame.
    pub fn frame(&self, index: usize) -> Vec2 {
        if self.stereo {
            Vec2::new(self.values[2 * index], self.values[2 * index + 1])
        } else {
            Vec2::splat(self.values[index])
        }
    }

    /// Decodes the bytes of a whole file.
    #[cfg(test)]
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        SoundFile::open(bytes, "test", || None)?.decode()
    }
}

/// A sound that is already preloaded.
#[cfg(test)]
impl From<Samples> for SoundFile {
    fn from(samples: Samples) -> Self {
        let (rate, stereo, frames) = (samples.rate, samples.stereo, samples.frames());
        let format = SoundFormat { rate, stereo, frames, container: Container::default() };
        let file = Self::new("test", format, Source::new(&[], || None));
        Self { preloaded: Arc::new(samples).into(), ..file }
    }
}
