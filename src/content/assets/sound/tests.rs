//! Sounds as people have them.

use super::{Samples, SoundFile};
use crate::content::tests::media;

fn chunk(name: &[u8], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body].concat()
}

/// A WAV file at 8 kHz. `more` is what follows the common part of its format.
fn wav([tag, channels, block, bits]: [u16; 4], more: &[u16], data: &[u8]) -> Vec<u8> {
    let format = [&[tag, channels, 8000, 0, 0, 0, block, bits], more].concat();
    let chunks = [chunk(b"fmt ", bytemuck::cast_slice(&format)), chunk(b"data", data)];
    chunk(b"RIFF", &[&b"WAVE"[..], &chunks.concat()].concat())
}

/// Bytes that compress no further, as those of a JPEG.
fn cover_art(length: usize) -> Vec<u8> {
    let (mut art, mut random) = (vec![0; length], fastrand::Rng::with_seed(1));
    random.fill(&mut art);
    art
}

#[test]
fn both_kinds_of_adpcm_play() {
    // Each block starts at a quarter of full scale, and then does not change.
    let ima = [&[0, 0x20, 0, 0][..], &[0; 252]].concat().repeat(3);
    let microsoft = [&[0, 16, 0, 0, 0x20, 0, 0x20][..], &[0; 249]].concat().repeat(3);
    let coefficients = [256_i16, 0, 512, -256, 0, 0, 192, 64, 240, 0, 460, -208, 392, -232];
    let more = [&[32, 500, 7][..], &coefficients.map(|it| it as u16)].concat();
    for (file, frames) in [
        (wav([0x11, 1, 256, 4], &[2, 505], &ima), 3 * 505),
        (wav([0x02, 1, 256, 4], &more, &microsoft), 3 * 500),
    ] {
        assert_eq!(Samples::decode(&file).unwrap().values, vec![0.25; frames]);
    }
}

#[test]
fn a_sound_that_was_written_to_a_pipe_plays_in_full() {
    let whole = wav([1, 1, 2, 16], &[], bytemuck::cast_slice(&[0x2000_u16; 4000]));
    for (magic, file_length, data_length) in [
        (b"RIFF", u32::MAX, u32::MAX),
        (b"RIFF", 0, 0),
        (b"RIFF", 36, 0),
        (b"RIFF", 0x8000_0024, 0x8000_0000),
        (b"RIFF", 0x7FFF_FFFF, 0x7FFF_FFFF),
        (b"RIFF", 0, 8000),
        (b"RF64", u32::MAX, u32::MAX),
    ] {
        let lengths = [file_length, data_length].map(u32::to_le_bytes);
        let file = [magic, &lengths[0], &whole[8..40], &lengths[1], &whole[44..]].concat();
        assert_eq!(Samples::decode(&file).unwrap().values, [0.25; 4000], "{file_length}");
    }
    let header =
        b"FORM\0\0\0\0AIFFCOMM\0\0\0\x12\0\x01\0\0\0\0\0\x10\x40\x0B\xFA\0\0\0\0\0\0\0SSND";
    let aiff = [&header[..], &[0; 12], &[0x20, 0].repeat(4000)].concat();
    assert_eq!(Samples::decode(&aiff).unwrap().values, [0.25; 4000]);
}

#[test]
fn the_tags_after_an_empty_sound_are_not_played() {
    let empty = wav([1, 1, 2, 16], &[], &[]);
    let file = chunk(b"RIFF", &[&empty[8..], &chunk(b"junk", &[9; 64])].concat());
    assert!(Samples::decode(&file).unwrap_err().contains("no sound"));
}

#[test]
fn surround_is_mixed_down_by_the_standard_coefficients() {
    // Frame n has 0.5 in channel n alone, so the result lists each channel's gains.
    let gains = |channels: u16, speakers: Option<u16>| {
        let samples = (0..channels * channels).map(|at| u16::from(at % (channels + 1) == 0) << 14);
        let samples: Vec<_> = samples.flat_map(u16::to_le_bytes).collect();
        let more = speakers.map(|it| [22, 16, it, 0, 1, 0, 0, 0x10, 0x80, 0xAA00, 0x3800, 0x719B]);
        let format = [if speakers.is_some() { 0xFFFE } else { 1 }, channels, 2 * channels, 16];
        let file = wav(format, more.as_ref().map_or(&[], |more| more), &samples);
        let sound = Samples::decode(&file).unwrap();
        let percent = |frame| (sound.frame(frame) * 200.0).round().as_ivec2().to_array();
        (0..sound.frames()).map(percent).collect::<Vec<_>>()
    };
    let five_one = [[100, 0], [0, 100], [71, 71], [0, 0], [71, 0], [0, 71]];
    for speakers in [Some(0x3F), Some(0x60F), Some(0), None] {
        assert_eq!(gains(6, speakers), five_one, "{speakers:?}");
    }
    assert_eq!(gains(8, Some(0x63F)), [&five_one[..], &five_one[4..]].concat());
    assert_eq!(gains(4, Some(0x0F)), five_one[..4]);
    assert_eq!(gains(4, None), [&five_one[..2], &five_one[4..]].concat());
}

#[test]
fn an_mp3_plays_whatever_the_size_of_its_cover_art() {
    let (art, mp3) = (cover_art(2 << 20), media::mp3());
    let id3 = [&b"ID3\x03\0\0\x01\0\0\0"[..], &art].concat();
    let length = (art.len() as u32 + 32).to_le_bytes();
    let ape = [&art[..], b"APETAGEX\xD0\x07\0\0", &length, &[0; 16]].concat();
    let id3v1 = [&b"TAG"[..], &[0; 125]].concat();
    let expected = Samples::decode(&mp3).unwrap().frames();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("song.mp3");
    let files: [&[&[u8]]; 4] =
        [&[&id3, &mp3], &[&id3, &id3, &mp3], &[&mp3, &ape], &[&id3, &mp3, &ape, &id3v1]];
    for file in files.map(<[_]>::concat) {
        std::fs::write(&path, &file).unwrap();
        let sound = SoundFile::open(&file, "song.mp3", || Some(path.clone())).unwrap();
        assert_eq!(sound.decode().unwrap().frames(), expected);
    }
}

#[test]
fn a_refusal_names_the_codec() {
    let ogg = |packet: &[u8]| [&b"OggS"[..], &[0; 22], &[1, 19], packet].concat();
    let cases = [
        (ogg(b"OpusHead"), "Opus"),
        (ogg(b"Speex   "), "Speex"),
        (b"\0\0\0\x1CftypM4A stsdmp4a".to_vec(), "AAC in an MP4 file"),
        (b"\0\0\0\x1CftypM4A stsdalac".to_vec(), "Apple Lossless (ALAC) in an MP4 file"),
        (b"\x1A\x45\xDF\xA3webm A_OPUS".to_vec(), "Opus in a WebM or Matroska file"),
        (b"ID3\x04\0\0\0\0\0\x01x\xFF\xF1\x50\x80".to_vec(), "AAC"),
        (b"\xFF\xFD\x90\0".to_vec(), "MP2"),
        (b"\x30\x26\xB2\x75\x8E\x66\xCF\x11".to_vec(), "WMA"),
        (b"MThd".to_vec(), "MIDI"),
        (wav([0x31, 1, 65, 0], &[], &[]), "GSM in a WAV file"),
        (wav([0x1234, 1, 65, 0], &[], &[]), "codec 0x1234 in a WAV file"),
    ];
    for (header, codec) in cases {
        // What follows the header must not be taken for the sound.
        let error = Samples::decode(&[header, media::mp3()].concat()).unwrap_err();
        assert!(error.starts_with(&format!("this sound is {codec}, which")), "{error}");
    }
}

#[test]
fn a_header_that_ends_anywhere_is_refused() {
    let headers = [wav([1, 1, 2, 16], &[], &[]), b"ID3\x04\0\x10\0\0\0\x01x".to_vec()];
    for header in headers {
        assert!((0..header.len()).all(|length| Samples::decode(&header[..length]).is_err()));
    }
}
