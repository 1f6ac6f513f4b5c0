//! Decoded sound files.

use std::io::Cursor;

use glam::Vec2;
use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, TrackType};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::MetadataOptions;

/// Over twenty minutes of stereo at 48 kHz.
const MOST_SAMPLES: usize = 128 << 20;

/// Mono or stereo, and never empty.
#[derive(Debug)]
pub struct Samples {
    pub rate: u32,
    pub stereo: bool,
    /// From -1 to 1. In stereo, left and right take turns.
    pub values: Vec<f32>,
}

impl Samples {
    /// Ogg Vorbis, WAV, FLAC or MP3.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        read(bytes).map_err(|error| {
            format!("this sound cannot be read ({error}); save it as Ogg Vorbis, WAV, FLAC or MP3")
        })
    }

    /// The length, counting left and right as one.
    pub fn frames(&self) -> usize {
        self.values.len() >> u8::from(self.stereo)
    }

    /// Left and right.
    pub fn frame(&self, index: usize) -> Vec2 {
        if self.stereo {
            Vec2::new(self.values[2 * index], self.values[2 * index + 1])
        } else {
            Vec2::splat(self.values[index])
        }
    }

    /// More than two channels are mixed down to one.
    fn append(&mut self, interleaved: &[f32], channels: usize) {
        // Lossy formats overshoot a little; a float file can hold anything.
        let sane = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(-2.0, 2.0) };
        for frame in interleaved.chunks_exact(channels) {
            if self.stereo {
                self.values.extend([frame[0], frame[channels - 1]].map(sane));
            } else {
                self.values.push(sane(frame.iter().sum::<f32>() / channels as f32));
            }
        }
    }
}

fn read(bytes: &[u8]) -> Result<Samples, Error> {
    let stream = MediaSourceStream::new(
        Box::new(Cursor::new(bytes.to_vec())),
        MediaSourceStreamOptions::default(),
    );
    let mut format = symphonia::default::get_probe().probe(
        &Hint::new(),
        stream,
        FormatOptions::default(),
        MetadataOptions::default(),
    )?;
    let silent = || Error::DecodeError("it holds no sound");
    let track = format.default_track(TrackType::Audio).ok_or_else(silent)?;
    let parameters =
        track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or_else(silent)?;
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(parameters, &AudioDecoderOptions::default())?;
    let track = track.id;

    let mut samples = Samples { rate: 0, stereo: false, values: Vec::new() };
    let mut interleaved: Vec<f32> = Vec::new();
    while let Some(packet) = format.next_packet()? {
        if packet.track_id != track {
            continue;
        }
        let decoded = match decoder.decode(&packet) {
            // An MP3 that was cut from a longer one opens with frames that cannot be decoded.
            Err(Error::DecodeError(_)) if samples.values.is_empty() => continue,
            decoded => decoded?,
        };
        let channels = decoded.spec().channels().count().max(1);
        if samples.values.is_empty() {
            (samples.rate, samples.stereo) = (decoded.spec().rate(), channels == 2);
        }
        decoded.copy_to_vec_interleaved(&mut interleaved);
        samples.append(&interleaved, channels);
        if samples.values.len() > MOST_SAMPLES {
            return Err(Error::LimitError("it is longer than 20 minutes"));
        }
    }
    if samples.values.is_empty() || samples.rate == 0 { Err(silent()) } else { Ok(samples) }
}
