//! Recognises the codecs that cannot be played, so that a refusal can name them.

use super::container::{WAV_EXTENSIBLE, chunk};

const BY_FIRST_BYTES: &[(&[u8], &str)] = &[
    (b"\x30\x26\xB2\x75\x8E\x66\xCF\x11", "WMA"),
    (b"ADIF", "AAC"),
    (b"\x0B\x77", "AC-3 (Dolby Digital)"),
    (b"\x7F\xFE\x80\x01", "DTS"),
    (b"#!AMR", "AMR"),
    (b"wvpk", "WavPack"),
    (b"MAC ", "Monkey's Audio"),
    (b"MPCK", "Musepack"),
    (b"TTA1", "True Audio"),
    (b"qoaf", "QOA"),
    (b".snd", "Sun AU"),
    (b"riff", "Wave64"),
    (b"FSB5", "an FMOD bank"),
    (b"BKHD", "a Wwise bank"),
    (b"MThd", "MIDI"),
    (b"IMPM", "a tracker module"),
    (b"Extended Module:", "a tracker module"),
];
/// What an MP4, a Matroska or a CAF file calls each codec.
const IN_CONTAINERS: &[(&str, &[&[u8]])] = &[
    ("Opus", &[b"dOps", b"A_OPUS", b"opus\0"]),
    ("AAC", &[b"mp4a", b"A_AAC", b"aac \0"]),
    ("Apple Lossless (ALAC)", &[b"alac", b"A_ALAC"]),
    ("Vorbis", &[b"A_VORBIS"]),
    ("FLAC", &[b"dfLa", b"A_FLAC"]),
    ("AC-3 (Dolby Digital)", &[b"dac3", b"dec3", b"A_AC3", b"A_EAC3"]),
    ("PCM", &[b"lpcm", b"A_PCM"]),
];
/// A container lists its codecs within this many bytes of one of its ends.
const SEARCHED_BYTES: usize = 1 << 20;
const PLAYABLE_IN_AIFF: [&[u8; 4]; 11] = [
    b"none", b"alaw", b"ulaw", b"fl32", b"fl64", b"sowt", b"twos", b"in24", b"in32", b"23ni",
    b"raw ",
];

/// What the sound is, if it is of a kind that cannot be played. Ask before decoding, because the
/// decoder finds MP3 frames in almost any compressed data.
pub fn identify(sound: &[u8]) -> Option<String> {
    let name = match sound {
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => return Some(in_container(sound, "an MP4")),
        [0x1A, 0x45, 0xDF, 0xA3, ..] => return Some(in_container(sound, "a WebM or Matroska")),
        [b'c', b'a', b'f', b'f', ..] => return Some(in_container(sound, "a CAF")),
        [_, _, _, _, _, _, _, _, b'W', b'A', b'V', b'E', ..]
        | [_, _, _, _, _, _, _, _, b'X', b'W', b'M', b'A', ..] => return in_wav(sound),
        [_, _, _, _, _, _, _, _, b'A', b'I', b'F', b'C', ..] => return in_aiff(sound),
        [b'O', b'g', b'g', b'S', ..] => match sound.get(27 + usize::from(*sound.get(26)?)..)? {
            packet if packet.starts_with(b"OpusHead") => "Opus",
            packet if packet.starts_with(b"Speex") => "Speex",
            _ => return None,
        },
        // An MPEG frame, whose second byte gives the layer.
        [0xFF, second @ 0xE0..=0xFF, ..] => match second >> 1 & 3 {
            0 => "AAC",
            1 => return None,
            2 => "MP2",
            _ => "MP1",
        },
        _ => BY_FIRST_BYTES.iter().find(|(magic, _)| sound.starts_with(magic))?.1,
    };
    Some(name.into())
}

fn in_container(sound: &[u8], container: &str) -> String {
    let searched = sound.len().min(SEARCHED_BYTES);
    let ends = [&sound[..searched], &sound[sound.len() - searched..]];
    let has = |mark: &&[u8]| ends.iter().any(|end| end.windows(mark.len()).any(|it| it == *mark));
    match IN_CONTAINERS.iter().find(|(_, marks)| marks.iter().any(has)) {
        Some((codec, _)) => format!("{codec} in {container} file"),
        None => format!("in {container} file"),
    }
}

fn in_wav(sound: &[u8]) -> Option<String> {
    let format = &sound[chunk(sound, b"fmt ")?.0..];
    let tag_at = |at: usize| Some(u16::from_le_bytes(*format.get(at..)?.first_chunk()?));
    let tag = tag_at(0).filter(|&tag| tag != WAV_EXTENSIBLE).or_else(|| tag_at(24))?;
    let name = match tag {
        // PCM, Microsoft ADPCM, floating point, A-law, mu-law and IMA ADPCM.
        0x01 | 0x02 | 0x03 | 0x06 | 0x07 | 0x11 => return None,
        0x20 => "Yamaha ADPCM",
        0x31 => "GSM",
        0x45 | 0x64 => "G.726",
        0x50 => "MP2",
        0x55 => "MP3",
        0x69 => "Xbox ADPCM",
        0xFF | 0x1600..=0x1610 | 0x706D => "AAC",
        0x160..=0x163 => "WMA",
        0x165 | 0x166 => "XMA",
        0x28F => "G.722",
        0x92 | 0x2000 => "AC-3 (Dolby Digital)",
        0x08 | 0x2001 => "DTS",
        0x566F | 0x674F..=0x6771 | 0xFFFF => "Vorbis",
        0x704F => "Opus",
        0xF1AC => "FLAC",
        _ => return Some(format!("codec {tag:#06x} in a WAV file")),
    };
    Some(format!("{name} in a WAV file"))
}

fn in_aiff(sound: &[u8]) -> Option<String> {
    let codec: &[u8; 4] = sound.get(chunk(sound, b"COMM")?.0 + 18..)?.first_chunk()?;
    let is_playable = PLAYABLE_IN_AIFF.iter().any(|it| it.eq_ignore_ascii_case(codec));
    (!is_playable).then(|| format!("codec `{}` in an AIFF file", codec.escape_ascii()))
}
