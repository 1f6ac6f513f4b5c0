//! Decodes Ogg Vorbis, WAV, AIFF, FLAC and MP3 files, one packet at a time.

use std::io::Cursor;

use glam::Vec2;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::MetadataOptions;
use symphonia::core::packet::Packet;

use super::container::Container;
use super::{SoundFormat, downmix, other_codecs};
use crate::content::catch_panic;

/// Twenty minutes at 48 kHz.
const MAX_FRAMES: u64 = 20 * 60 * 48_000;
const TOO_LONG: &str = "this sound is over the limit of 20 minutes at 48 kHz; shorten it";
const FIX: &str = "convert it to Ogg Vorbis, FLAC, MP3 or 16-bit PCM WAV";
const NO_SOUND: &str = "it holds no sound";
/// Packets' durations may understate what they decode to, by their padding.
const PADDING_FRAMES: u64 = 1 << 16;

/// The packets of a file's sound track.
struct Packets<'a> {
    container: Box<dyn FormatReader + 'a>,
    track: u32,
    parameters: AudioCodecParameters,
    /// Once this many frames have been read, the file may end without a proper ending.
    enough_frames: Option<u64>,
    frames: u64,
}

impl<'a> Packets<'a> {
    fn open(source: Box<dyn MediaSource + 'a>, file: Container) -> Result<Self, Error> {
        let source = Box::new(file.open(source)?);
        let container = symphonia::default::get_probe().probe(
            &Hint::new(),
            MediaSourceStream::new(source, MediaSourceStreamOptions::default()),
            FormatOptions::default(),
            MetadataOptions::default(),
        )?;
        let track =
            container.default_track(TrackType::Audio).ok_or(Error::DecodeError(NO_SOUND))?;
        let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio());
        let parameters = parameters.ok_or(Error::DecodeError(NO_SOUND))?.clone();
        // An impossibly large length means that the file's writer did not know it.
        let enough = |total| if total > MAX_FRAMES { 0 } else { total - total / 100 };
        let enough_frames = track.num_frames.filter(|_| !file.is_ogg).map(enough);
        Ok(Self { track: track.id, parameters, enough_frames, frames: 0, container })
    }

    fn next(&mut self) -> Result<Option<Packet>, Error> {
        loop {
            let is_complete = self.enough_frames.is_some_and(|enough| self.frames >= enough);
            let packet = match self.container.next_packet() {
                Err(Error::IoError(_)) if is_complete => None,
                Err(Error::IoError(_)) => return Err(Error::DecodeError("it is cut short")),
                Err(Error::ResetRequired) => {
                    return Err(Error::DecodeError("it is several sounds in a row"));
                }
                packet => packet?,
            };
            let Some(packet) = packet else { return Ok(None) };
            if packet.track_id == self.track {
                self.frames = self.frames.saturating_add(packet.dur.get());
                return match self.frames <= MAX_FRAMES {
                    true => Ok(Some(packet)),
                    false => Err(Error::LimitError(TOO_LONG)),
                };
            }
        }
    }
}

/// Finds a file's format without decoding it. Hours of silence compress into a small file and a
/// header may lie, so the length is the sum of the packets' durations.
pub fn scan(bytes: &[u8]) -> Result<SoundFormat, String> {
    let container = Container::of(bytes);
    if let Some(codec) = other_codecs::identify(container.sound(bytes)) {
        return Err(format!("this sound is {codec}, which cannot be played; {FIX}"));
    }
    guarded(|| {
        let mut packets = Packets::open(Box::new(Cursor::new(bytes)), container)?;
        if symphonia::default::get_codecs().get_audio_decoder(packets.parameters.codec).is_none() {
            return Err(Error::Unsupported("its codec"));
        }
        while packets.next()?.is_some() {}
        let Packets { parameters, frames, .. } = packets;
        let rate = parameters.sample_rate.filter(|&rate| rate > 0 && frames > 0);
        Ok(SoundFormat {
            rate: rate.ok_or(Error::DecodeError(NO_SOUND))?,
            stereo: parameters.channels.is_some_and(|channels| channels.count() >= 2),
            frames: frames as usize,
            container,
        })
    })
}

pub struct SoundDecoder {
    packets: Packets<'static>,
    codec: Box<dyn AudioDecoder>,
    format: SoundFormat,
    decoded_frames: u64,
    interleaved: Vec<f32>,
    /// For surround, the left and right gains of each channel.
    downmix: Vec<Vec2>,
}

impl SoundDecoder {
    pub(super) fn new(source: Box<dyn MediaSource>, format: SoundFormat) -> Result<Self, String> {
        guarded(|| {
            let packets = Packets::open(source, format.container)?;
            let codec = symphonia::default::get_codecs()
                .make_audio_decoder(&packets.parameters, &AudioDecoderOptions::default())?;
            let (interleaved, downmix) = Default::default();
            Ok(Self { packets, codec, format, decoded_frames: 0, interleaved, downmix })
        })
    }

    /// Appends the next packet's samples to `values`, laid out as in [`super::Samples`]. Returns
    /// `false` at the end of the sound.
    pub fn decode_into(&mut self, values: &mut Vec<f32>) -> Result<bool, String> {
        guarded(|| {
            let Some(packet) = self.packets.next()? else {
                return (self.decoded_frames > 0)
                    .then_some(false)
                    .ok_or(Error::DecodeError(NO_SOUND));
            };
            let decoded = match self.codec.decode(&packet) {
                // An MP3 that was cut from a longer one starts with frames that cannot be decoded.
                Err(Error::DecodeError(_)) if self.decoded_frames == 0 => return Ok(true),
                decoded => decoded?,
            };
            let channels = decoded.spec().channels().count().max(1);
            decoded.copy_to_vec_interleaved(&mut self.interleaved);
            self.decoded_frames += (self.interleaved.len() / channels) as u64;
            if self.decoded_frames > 2 * self.format.frames as u64 + PADDING_FRAMES {
                return Err(Error::DecodeError("it is longer than it says"));
            }
            if channels > 2 && self.downmix.is_empty() {
                let lacks_speakers = self.format.container.lacks_speakers;
                self.downmix = downmix::gains(decoded.spec().channels(), lacks_speakers);
            }
            append(values, self.format.stereo, &mut self.interleaved, channels, &self.downmix);
            Ok(true)
        })
    }
}

/// An MP3 may change its number of channels from one packet to the next.
fn append(
    values: &mut Vec<f32>,
    stereo: bool,
    interleaved: &mut [f32],
    channels: usize,
    downmix: &[Vec2],
) {
    // Lossy formats overshoot a little, and a float file can hold any value.
    for value in &mut *interleaved {
        if value.is_nan() || *value > 2.0 || *value < -2.0 {
            *value = if value.is_nan() { 0.0 } else { 2.0_f32.copysign(*value) };
        }
    }
    let frames = interleaved.chunks_exact(channels);
    match (stereo, channels) {
        (false, 1) | (true, 2) => values.extend_from_slice(interleaved),
        (true, 1) => values.extend(frames.flat_map(|frame| [frame[0]; 2])),
        (true, _) => values.extend(frames.flat_map(|frame| {
            frame.iter().zip(downmix).map(|(value, gains)| *gains * *value).sum::<Vec2>().to_array()
        })),
        _ => values.extend(frames.map(|frame| frame.iter().sum::<f32>() / channels as f32)),
    }
}

fn guarded<T>(call: impl FnOnce() -> Result<T, Error>) -> Result<T, String> {
    // symphonia panics on some corrupt Vorbis headers.
    let result = catch_panic(call).unwrap_or(Err(Error::DecodeError("it is damaged")));
    result.map_err(|error| match error {
        Error::LimitError(TOO_LONG) => TOO_LONG.into(),
        _ => format!("this sound cannot be read ({error}); {FIX}"),
    })
}
