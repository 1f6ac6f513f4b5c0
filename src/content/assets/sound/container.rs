//! Presents a sound file to the decoder without its tags, and with the lengths that a program
//! leaves out when it writes to a pipe.

use std::io::{self, Read, Seek, SeekFrom};

use symphonia::core::io::MediaSource;

use crate::content::files::MAX_FILE_BYTES;

const ID3V1_BYTES: usize = 128;
const APE_FOOTER_BYTES: usize = 32;
/// The format tag of a WAV file that gives its codec and its speakers further on.
pub const WAV_EXTENSIBLE: u16 = 0xFFFE;

/// Where the sound is in its file, and how its header is corrected.
#[derive(Clone, Copy, Debug, Default)]
pub struct Container {
    start: usize,
    end: usize,
    /// Offsets from `start`, each with the bytes to read there.
    patches: [Option<(usize, [u8; 4])>; 3],
    pub is_ogg: bool,
    /// True for a WAV file that does not say which speaker each channel is for.
    pub lacks_speakers: bool,
}

impl Container {
    pub fn of(file: &[u8]) -> Self {
        let mut start = 0;
        while let Some(length) = id3v2_length(&file[start..]) {
            start = file.len().min(start + length);
        }
        let sound = &file[start..];
        let mut container = Self { start, end: file.len(), ..Self::default() };
        match sound.first_chunk() {
            Some(b"RIFF" | b"RF64" | b"BW64") => container.correct_wav(sound),
            Some(b"FORM") => container.correct_aiff(sound),
            Some(b"OggS") => container.is_ogg = true,
            _ => container.end = start + without_trailing_tags(sound).len(),
        }
        container
    }

    pub fn sound<'a>(&self, file: &'a [u8]) -> &'a [u8] {
        &file[self.start..self.end]
    }

    /// `file` reads the bytes that [`Self::of`] was given.
    pub fn open<'a>(self, file: Box<dyn MediaSource + 'a>) -> io::Result<impl MediaSource + 'a> {
        let mut reader = Reader { file, container: self, position: 0 };
        reader.rewind().map(|()| reader)
    }

    fn correct_wav(&mut self, sound: &[u8]) {
        // The decoder takes the largest length to mean that it is unknown.
        self.patches = [Some((0, *b"RIFF")), Some((4, [0xFF; 4])), None];
        let format = chunk(sound, b"fmt ").map(|(start, _)| &sound[start..]).unwrap_or_default();
        self.lacks_speakers = !format.starts_with(&WAV_EXTENSIBLE.to_le_bytes())
            || little_endian(format, 20) == Some(0);
        let Some((start, declared)) = chunk(sound, b"data") else { return };
        let long_length = chunk(sound, b"ds64").and_then(|(at, _)| little_endian(sound, at + 8));
        let declared = long_length.unwrap_or(declared);
        // An empty sound may be followed by other chunks, and the file's length then counts them.
        let is_empty = declared == 0 && little_endian(sound, 4) == Some(sound.len() - 8);
        let length =
            if is_placeholder(declared) && !is_empty { sound.len() - start } else { declared };
        self.patches[2] = Some((start - 4, (length as u32).to_le_bytes()));
    }

    fn correct_aiff(&mut self, sound: &[u8]) {
        if let Some((start, _)) = chunk(sound, b"SSND").filter(|found| is_placeholder(found.1)) {
            let to_end =
                |from: usize| Some((from - 4, ((sound.len() - from) as u32).to_be_bytes()));
            self.patches = [to_end(8), to_end(start), None];
        }
    }
}

fn is_placeholder(length: usize) -> bool {
    length == 0 || length as u64 > MAX_FILE_BYTES
}

fn little_endian(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// Where the body of a chunk of a WAV or AIFF file starts, and the length that it declares.
pub fn chunk(sound: &[u8], name: &[u8; 4]) -> Option<(usize, usize)> {
    let read = if sound.starts_with(b"FORM") { u32::from_be_bytes } else { u32::from_le_bytes };
    let mut start: usize = 12;
    loop {
        let (found, rest) = sound.get(start..)?.split_first_chunk()?;
        let length = read(*rest.first_chunk()?) as usize;
        if found == name {
            return Some((start + 8, length));
        }
        start = (start + 8 + length % 2).checked_add(length)?;
    }
}

/// Cover art makes this tag longer than the decoder will search for the sound.
fn id3v2_length(bytes: &[u8]) -> Option<usize> {
    let [b'I', b'D', b'3', _, _, flags, size @ ..] = bytes.first_chunk::<10>()? else {
        return None;
    };
    let body = size.iter().fold(0, |sum, byte| sum << 7 | usize::from(byte & 0x7F));
    Some(body + if flags & 0x10 == 0 { 10 } else { 20 })
}

/// An APE tag may hold cover art too, parts of which would pass for MP3 frames.
fn without_trailing_tags(sound: &[u8]) -> &[u8] {
    let before_ape_tag = |end: usize| {
        let footer = sound[end.checked_sub(APE_FOOTER_BYTES)?..].strip_prefix(b"APETAGEX")?;
        let header = if little_endian(footer, 12)? >> 31 == 1 { APE_FOOTER_BYTES } else { 0 };
        sound.get(..end.checked_sub(little_endian(footer, 4)?)?.checked_sub(header)?)
    };
    before_ape_tag(sound.len())
        .or_else(|| before_ape_tag(sound.len().checked_sub(ID3V1_BYTES)?))
        .unwrap_or(sound)
}

struct Reader<'a> {
    file: Box<dyn MediaSource + 'a>,
    container: Container,
    /// From the start of the sound.
    position: u64,
}

impl Reader<'_> {
    fn length(&self) -> u64 {
        (self.container.end - self.container.start) as u64
    }
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.length().saturating_sub(self.position).min(buffer.len() as u64);
        let count = self.file.read(&mut buffer[..wanted as usize])?;
        for (first, bytes) in self.container.patches.into_iter().flatten() {
            for (at, byte) in (first as u64..).zip(bytes) {
                if let Some(index) = at.checked_sub(self.position).filter(|&it| it < count as u64) {
                    buffer[index as usize] = byte;
                }
            }
        }
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Reader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.length().checked_add_signed(offset),
        };
        let position = position.ok_or(io::ErrorKind::InvalidInput)?.min(self.length());
        self.file.seek(SeekFrom::Start(self.container.start as u64 + position))?;
        self.position = position;
        Ok(position)
    }
}

impl MediaSource for Reader<'_> {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.length())
    }
}
