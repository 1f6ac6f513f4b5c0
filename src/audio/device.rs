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
    let usual = || DeviceSinkBuilder::from_default_device().map_err(explain);
    let with_buffer =
        |size| usual().map(|own| own.with_buffer_size(size).with_error_callback(on_error.clone()));
    let mut sink = match with_buffer(BUFFER)?.open_stream() {
        Ok(sink) => sink,
        // rodio's fallback starts at the card's highest rate, so its usual one is tried first.
        Err(_) => with_buffer(BufferSize::Default)?.open_sink_or_fallback().map_err(explain)?,
    };
    sink.log_on_drop(false);
    sink.mixer().add(Feed::new(line, sink.config().sample_rate(), sink.config().channel_count()));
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
    /// rodio makes one channel of two by dropping the right, so both must then hold the mean.
    is_mono: bool,
    block: [Vec2; BLOCK],
    /// Samples of the block that have been handed over.
    taken: usize,
    hushed: bool,
}

impl Feed {
    fn new(line: Line, rate: SampleRate, channels: ChannelCount) -> Self {
        let is_mono = channels < STEREO;
        Self { line, rate, is_mono, block: [Vec2::ZERO; BLOCK], taken: 0, hushed: false }
    }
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
        let frame = self.block[self.taken / 2];
        let sample = if self.is_mono { frame.element_sum() / 2.0 } else { frame[self.taken % 2] };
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sides_are_heard_on_any_number_of_channels() {
        let rate = SampleRate::new(16_000).unwrap();
        for frame in [&[0.375][..], &[0.25, 0.5], &[0.25, 0.5, 0.0, 0.0, 0.0, 0.0]] {
            let channels = ChannelCount::new(frame.len() as u16).unwrap();
            let (card, heard) = rodio::mixer::mixer(channels, rate);
            let block = [Vec2::new(0.25, 0.5); BLOCK];
            card.add(Feed { block, ..Feed::new(Line::default(), rate, channels) });
            assert_eq!(heard.take(2 * frame.len()).collect::<Vec<_>>(), frame.repeat(2));
        }
    }
}
