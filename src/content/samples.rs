//! Decoded sound files.

use std::io::Cursor;

use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, TrackType};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::MetadataOptions;

const MOST_SAMPLES: usize = 64 << 20;

/// One channel: a sound gets its side from where it is played.
#[derive(Debug)]
pub struct Samples {
    pub rate: u32,
    pub mono: Vec<f32>,
}

impl Samples {
    /// Ogg Vorbis, WAV, FLAC or MP3.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        read(bytes).map_err(|error| {
            format!("this sound cannot be read ({error}); save it as Ogg Vorbis, WAV, FLAC or MP3")
        })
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

    let mut samples = Samples { rate: 0, mono: Vec::new() };
    let mut interleaved: Vec<f32> = Vec::new();
    while let Some(packet) = format.next_packet()? {
        if packet.track_id != track {
            continue;
        }
        let decoded = decoder.decode(&packet)?;
        let channels = decoded.spec().channels().count().max(1);
        samples.rate = decoded.spec().rate();
        decoded.copy_to_vec_interleaved(&mut interleaved);
        let mixed =
            interleaved.chunks(channels).map(|frame| frame.iter().sum::<f32>() / channels as f32);
        samples.mono.extend(mixed.map(|sample| if sample.is_finite() { sample } else { 0.0 }));
        if samples.mono.len() > MOST_SAMPLES {
            return Err(Error::LimitError("it is longer than 20 minutes"));
        }
    }
    if samples.mono.is_empty() || samples.rate == 0 { Err(silent()) } else { Ok(samples) }
}
