//! The system's default sound output, through rodio.

use std::error::Error;
use std::time::Duration;

use glam::Vec2;
use rodio::cpal::{self, BufferSize, ErrorKind};
use rodio::{
    ChannelCount, DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink, SampleRate, Source,
};

use super::output::SharedMixer;

/// The number of sample frames that are mixed each time the lock is taken.
const BLOCK_FRAMES: usize = 128;
/// About 20 ms. With rodio's default of 50 ms, a hit is heard noticeably later than it is seen.
const BUFFER_SIZE: BufferSize = BufferSize::Fixed(1024);
const STEREO: ChannelCount = ChannelCount::MIN.saturating_add(1);

/// Plays the mixer's output until the returned sink is dropped.
pub fn open(mixer: SharedMixer) -> Result<MixerDeviceSink, String> {
    silence_alsa_errors();
    let error_target = mixer.clone();
    let on_error = move |error: cpal::Error| {
        // The stream keeps playing after these errors.
        let recoverable = [ErrorKind::Xrun, ErrorKind::DeviceChanged, ErrorKind::RealtimeDenied];
        if !recoverable.contains(&error.kind()) {
            error_target.fail(error.to_string());
        }
    };
    let explain = |error: DeviceSinkError| error.source().unwrap_or(&error).to_string();
    let default_builder = || DeviceSinkBuilder::from_default_device().map_err(explain);
    let with_buffer = |size| {
        default_builder()
            .map(|builder| builder.with_buffer_size(size).with_error_callback(on_error.clone()))
    };
    let mut sink = match with_buffer(BUFFER_SIZE)?.open_stream() {
        Ok(sink) => sink,
        // rodio's fallback starts at the device's highest sample rate, so the default rate is tried
        // first.
        Err(_) => with_buffer(BufferSize::Default)?.open_sink_or_fallback().map_err(explain)?,
    };
    sink.log_on_drop(false);
    sink.mixer().add(MixerSource::new(
        mixer,
        sink.config().sample_rate(),
        sink.config().channel_count(),
    ));
    Ok(sink)
}

/// Keeps this thread's ALSA errors off standard error. One missing sound card prints a dozen lines.
fn silence_alsa_errors() {
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
}

/// Feeds the mixer's output to rodio, one block at a time.
struct MixerSource {
    mixer: SharedMixer,
    rate: SampleRate,
    /// rodio converts stereo to mono by dropping the right channel, so for a mono device both
    /// channels hold the average.
    is_mono: bool,
    block: [Vec2; BLOCK_FRAMES],
    /// How many samples of the block have been consumed.
    consumed: usize,
    is_alsa_silenced: bool,
}

impl MixerSource {
    fn new(mixer: SharedMixer, rate: SampleRate, channels: ChannelCount) -> Self {
        let is_mono = channels < STEREO;
        Self {
            mixer,
            rate,
            is_mono,
            block: [Vec2::ZERO; BLOCK_FRAMES],
            consumed: 0,
            is_alsa_silenced: false,
        }
    }
}

impl Iterator for MixerSource {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.consumed == 2 * BLOCK_FRAMES {
            if !std::mem::replace(&mut self.is_alsa_silenced, true) {
                silence_alsa_errors();
            }
            self.mixer.read_samples(self.rate.get(), &mut self.block);
            self.consumed = 0;
        }
        let frame = self.block[self.consumed / 2];
        let sample =
            if self.is_mono { frame.element_sum() / 2.0 } else { frame[self.consumed % 2] };
        self.consumed += 1;
        Some(sample)
    }
}

impl Source for MixerSource {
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
    fn left_and_right_are_played_on_any_number_of_channels() {
        let rate = SampleRate::new(16_000).unwrap();
        for frame in [&[0.375][..], &[0.25, 0.5], &[0.25, 0.5, 0.0, 0.0, 0.0, 0.0]] {
            let channels = ChannelCount::new(frame.len() as u16).unwrap();
            let (device, output) = rodio::mixer::mixer(channels, rate);
            let block = [Vec2::new(0.25, 0.5); BLOCK_FRAMES];
            device.add(MixerSource {
                block,
                ..MixerSource::new(SharedMixer::default(), rate, channels)
            });
            assert_eq!(output.take(2 * frame.len()).collect::<Vec<_>>(), frame.repeat(2));
        }
    }
}
