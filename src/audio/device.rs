//! The system's default sound output, through rodio.

use std::error::Error;
use std::time::Duration;

use glam::Vec2;
use rodio::cpal::{self, BufferSize, ErrorKind};
use rodio::{
    ChannelCount, DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink, SampleRate, Source,
};

use super::speakers::Line;

/// Frames mixed each time the lock is taken.
const BLOCK: usize = 128;
/// About 20 ms. With rodio's own 50, a hit is heard after it is seen.
const BUFFER: BufferSize = BufferSize::Fixed(1024);
const STEREO: ChannelCount = ChannelCount::MIN.saturating_add(1);

/// Plays the line until the result is dropped.
pub fn open(line: Line) -> Result<MixerDeviceSink, String> {
    hush_alsa();
    let failed = line.clone();
    let on_error = move |error: cpal::Error| {
        // The stream plays on through these.
        let passing = [ErrorKind::Xrun, ErrorKind::DeviceChanged, ErrorKind::RealtimeDenied];
        if !passing.contains(&error.kind()) {
            failed.fail(error.to_string());
        }
    };
    let explain = |error: DeviceSinkError| error.source().unwrap_or(&error).to_string();
    let builder = DeviceSinkBuilder::from_default_device().map_err(explain)?;
    let builder = builder.with_buffer_size(BUFFER).with_error_callback(on_error);
    let mut sink = builder.open_sink_or_fallback().map_err(explain)?;
    sink.log_on_drop(false);
    let rate = sink.config().sample_rate();
    sink.mixer().add(Feed { line, rate, block: [Vec2::ZERO; BLOCK], taken: 0, hushed: false });
    Ok(sink)
}

/// Keeps this thread's ALSA complaints, a dozen lines for one missing card, off standard error.
fn hush_alsa() {
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
}

struct Feed {
    line: Line,
    rate: SampleRate,
    block: [Vec2; BLOCK],
    /// Samples of the block that have been handed over.
    taken: usize,
    hushed: bool,
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.taken == 2 * BLOCK {
            if !std::mem::replace(&mut self.hushed, true) {
                hush_alsa();
            }
            self.line.drain(self.rate.get(), &mut self.block);
            self.taken = 0;
        }
        let sample = self.block[self.taken / 2][self.taken % 2];
        self.taken += 1;
        Some(sample)
    }
}

impl Source for Feed {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
