//! Decoded sound files.

use std::io::Cursor;

use glam::Vec2;
use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::MetadataOptions;
use symphonia::core::packet::Packet;

/// Twenty minutes at 48 kHz.
const MAX_FRAMES: u64 = 20 * 60 * 48_000;
const TOO_LONG: &str = "this sound is over the limit of 20 minutes at 48 kHz; shorten it";

/// The PCM samples of a mono or stereo sound. There is always at least one.
#[derive(Debug)]
pub struct Samples {
    pub rate: u32,
    pub stereo: bool,
    /// Nominally from -1 to 1. Stereo samples are interleaved, left first.
    pub values: Vec<f32>,
}

impl Samples {
    /// Decodes an Ogg Vorbis, WAV, FLAC or MP3 file.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        // symphonia panics on some corrupt Vorbis headers.
        let read = crate::content::catch_panic(|| read(bytes))
            .unwrap_or(Err(Error::DecodeError("it is damaged")));
        read.map_err(|error| match error {
            Error::LimitError(TOO_LONG) => TOO_LONG.into(),
            _ => format!(
                "this sound cannot be read ({error}); save it as Ogg Vorbis, WAV, FLAC or MP3"
            ),
        })
    }

    /// The length in frames. A frame is one sample for each channel.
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

    /// More than two channels are mixed down to one.
    fn append(&mut self, interleaved: &mut [f32], channels: usize) {
        // Lossy formats overshoot a little, and a float file can hold any value.
        for value in &mut *interleaved {
            if value.is_nan() || *value > 2.0 || *value < -2.0 {
                *value = if value.is_nan() { 0.0 } else { 2.0_f32.copysign(*value) };
            }
        }
        let frames = interleaved.chunks_exact(channels);
        match (self.stereo, channels) {
            (false, 1) | (true, 2) => self.values.extend_from_slice(interleaved),
            (true, _) => {
                self.values.extend(frames.flat_map(|frame| [frame[0], frame[channels - 1]]))
            }
            _ => {
                self.values.extend(frames.map(|frame| frame.iter().sum::<f32>() / channels as f32))
            }
        }
    }
}

fn open(bytes: &[u8]) -> Result<Box<dyn FormatReader + '_>, Error> {
    let stream =
        MediaSourceStream::new(Box::new(Cursor::new(bytes)), MediaSourceStreamOptions::default());
    symphonia::default::get_probe().probe(
        &Hint::new(),
        stream,
        FormatOptions::default(),
        MetadataOptions::default(),
    )
}

/// Hours of silence compress into a small file. Summing the packets' durations detects that without
/// decoding them.
fn check_length(bytes: &[u8], track: u32) -> Result<(), Error> {
    let (mut format, mut frames) = (open(bytes)?, 0_u64);
    while let Ok(Some(packet)) = format.next_packet() {
        frames = frames.saturating_add(if packet.track_id == track { packet.dur.get() } else { 0 });
        if frames > MAX_FRAMES {
            return Err(Error::LimitError(TOO_LONG));
        }
    }
    Ok(())
}

fn next_packet(format: &mut dyn FormatReader, is_complete: bool) -> Result<Option<Packet>, Error> {
    match format.next_packet() {
        Err(Error::IoError(_)) if is_complete => Ok(None),
        Err(Error::IoError(_)) => Err(Error::DecodeError("it is cut short")),
        Err(Error::ResetRequired) => Err(Error::DecodeError("it is several sounds in a row")),
        packet => packet,
    }
}

fn read(bytes: &[u8]) -> Result<Samples, Error> {
    let mut format = open(bytes)?;
    let no_audio = || Error::DecodeError("it holds no sound");
    let track = format.default_track(TrackType::Audio).ok_or_else(no_audio)?;
    let parameters =
        track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or_else(no_audio)?;
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(parameters, &AudioDecoderOptions::default())?;
    let (track, declared_frames) = (track.id, track.num_frames);
    check_length(bytes, track)?;

    let mut samples = Samples { rate: 0, stereo: false, values: Vec::new() };
    let mut interleaved: Vec<f32> = Vec::new();
    // A WAV file that was written to a pipe declares an impossibly large length.
    let is_complete = |frames: usize| {
        let has_all_frames = |total| total > MAX_FRAMES || frames as u64 >= total - total / 100;
        declared_frames.is_some_and(has_all_frames) && !bytes.starts_with(b"OggS")
    };
    while let Some(packet) = next_packet(&mut *format, is_complete(samples.frames()))? {
        if packet.track_id != track {
            continue;
        }
        let decoded = match decoder.decode(&packet) {
            // An MP3 that was cut from a longer one starts with frames that cannot be decoded.
            Err(Error::DecodeError(_)) if samples.values.is_empty() => continue,
            decoded => decoded?,
        };
        let channels = decoded.spec().channels().count().max(1);
        if samples.values.is_empty() {
            (samples.rate, samples.stereo) = (decoded.spec().rate(), channels == 2);
        }
        decoded.copy_to_vec_interleaved(&mut interleaved);
        samples.append(&mut interleaved, channels);
        if samples.frames() as u64 > MAX_FRAMES {
            return Err(Error::LimitError(TOO_LONG));
        }
    }
    if samples.values.is_empty() || samples.rate == 0 { Err(no_audio()) } else { Ok(samples) }
}
