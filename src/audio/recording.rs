//! Mixes a run tick by tick, and saves it as a WAV file.

use std::path::Path;

use glam::Vec2;

use super::mixer::Mixer;
use crate::content::{Cue, Table};
use crate::scene::Frame;

pub const SAMPLE_RATE: u32 = 48_000;
pub const SAMPLES_PER_TICK: usize = SAMPLE_RATE as usize / 60;

#[derive(Default)]
pub struct WavRecorder {
    mixer: Mixer,
    /// Interleaved left and right samples.
    samples: Vec<i16>,
}

impl WavRecorder {
    pub fn new() -> Self {
        Self::default()
    }

    /// Mixes and appends one tick of sound.
    pub fn add_tick(&mut self, frame: &Frame, cues: &Table<Cue>) {
        let mut tick = [Vec2::ZERO; SAMPLES_PER_TICK];
        self.mixer.update(frame, cues);
        self.mixer.mix(SAMPLE_RATE, &mut tick);
        let scaled = tick.iter().flat_map(|sample| (sample * f32::from(i16::MAX)).to_array());
        self.samples.extend(scaled.map(|value| value.round() as i16));
    }

    pub fn save(&self, path: &Path) -> Result<(), String> {
        let failed = |reason: String| format!("{} cannot be written: {reason}", path.display());
        if size_of_val(&self.samples[..]) > u32::MAX as usize - 100 {
            return Err(failed("a WAV file holds only six hours; record fewer ticks".into()));
        }
        self.write(path).map_err(|error| failed(format!("{error}; choose another path")))
    }

    fn write(&self, path: &Path) -> hound::Result<()> {
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut writer = hound::WavWriter::create(path, format)?;
        self.samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
        writer.finalize()
    }
}
