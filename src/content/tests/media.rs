//! Small images and sounds in each format.

use std::io::Cursor;

use image::{ImageFormat, RgbImage};
use symphonia::core::checksum::{Crc8Ccitt, Crc16Ansi, Crc32};
use symphonia::core::io::Monitor;

use crate::content::Image;

pub fn decode_image(bytes: &[u8]) -> Result<image::DynamicImage, String> {
    Image::open(bytes, Default::default(), || None)?.decode()
}

pub fn encoded_image(format: ImageFormat) -> Vec<u8> {
    let pixels = RgbImage::from_fn(24, 20, |x, y| [x * 9, y * 12, x * y].map(|c| c as u8).into());
    let mut file = Cursor::new(Vec::new());
    pixels.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// A PNG that declares a square of this size, but holds no pixel data.
pub fn header_only_png(size: u32) -> Vec<u8> {
    let chunk = |body: &[u8]| {
        let shift = |crc: u32, _| crc >> 1 ^ (0xEDB8_8320 * (crc & 1));
        let crc = !body.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift));
        [&(body.len() as u32 - 4).to_be_bytes(), body, &crc.to_be_bytes()].concat()
    };
    let header = [b"IHDR", &size.to_be_bytes()[..], &size.to_be_bytes(), &[8, 6, 0, 0, 0]].concat();
    [b"\x89PNG\r\n\x1a\n".to_vec(), chunk(&header), chunk(b"IDAT"), chunk(b"IEND")].concat()
}

pub fn wav() -> Vec<u8> {
    let header = b"RIFF\x24\x02\0\0WAVEfmt \x10\0\0\0\x01\0\x02\0\x80\xbb\0\0\0\xee\x02\0\x04\0\x10\0data\0\x02\0\0";
    header.iter().copied().chain((0..=255).chain(0..=255)).collect()
}

/// A stereo sawtooth at 48 kHz, whose channels differ.
#[cfg(feature = "client")]
pub fn ramp_wav(frames: u32) -> Vec<u8> {
    let mut file = wav()[..44].to_vec();
    file[4..8].copy_from_slice(&(4 * frames + 36).to_le_bytes());
    file[40..44].copy_from_slice(&(4 * frames).to_le_bytes());
    let samples = (0..frames).flat_map(|frame| [frame % 9001, frame % 499 + 1]);
    file.extend(samples.flat_map(|sample| (sample as u16).to_le_bytes()));
    file
}

/// A few silent MP3 frames.
pub fn mp3() -> Vec<u8> {
    [&[0xFF, 0xFB, 0x10, 0x00][..], &[0; 100]].concat().repeat(8)
}

/// Blocks of 32,768 silent samples at 48 kHz, under a header that gives no length.
pub fn flac(blocks: u32) -> Vec<u8> {
    flac_of_subframes(blocks, 0)
}

/// A file whose packets are whole, but hold a kind of subframe that does not exist.
pub fn undecodable_flac() -> Vec<u8> {
    flac_of_subframes(2, 4)
}

fn flac_of_subframes(blocks: u32, subframe_header: u8) -> Vec<u8> {
    let header = b"fLaC\x80\0\0\x22\x80\0\x80\0\0\0\0\0\0\0\x0b\xb8\0\xf0\0\0\0\0";
    let mut file = [&header[..], &[0; 16]].concat();
    for number in (0..blocks).filter_map(char::from_u32) {
        let mut frame = [b"\xFF\xF8\xFA\x08", number.to_string().as_bytes()].concat();
        let (mut crc8, mut crc16) = (Crc8Ccitt::new(0), Crc16Ansi::new(0));
        crc8.process_buf_bytes(&frame);
        frame.extend([crc8.crc(), subframe_header, 0, 0]);
        crc16.process_buf_bytes(&frame);
        file.extend(frame.into_iter().chain(crc16.crc().to_be_bytes()));
    }
    file
}

/// Recomputes an Ogg file's checksums, so that corrupted data reaches the decoder.
pub fn fix_ogg_checksums(mut rest: &mut [u8]) -> Option<()> {
    while rest.starts_with(b"OggS") {
        let sizes = rest.get(27..27 + usize::from(*rest.get(26)?))?;
        let length = 27 + sizes.iter().map(|&size| 1 + usize::from(size)).sum::<usize>();
        let (page, after) = rest.split_at_mut_checked(length)?;
        page[22..26].fill(0);
        let mut crc = Crc32::new(0);
        crc.process_buf_bytes(page);
        page[22..26].copy_from_slice(&crc.crc().to_le_bytes());
        rest = after;
    }
    Some(())
}
