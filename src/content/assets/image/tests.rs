//! KTX2 files, built in code.

use std::path::Path;

use image::RgbaImage;

use super::{Image, ImageName};
use crate::content::tests::corruption::try_seeds;
use crate::content::tests::mutation::corrupt_bytes;

const SIDE: u32 = 4;
/// Vulkan's numbers for formats, and KTX2's for supercompression.
const UASTC: u32 = 0;
const RGB: u32 = 29;
const RGBA: u32 = 43;
const BC7: u32 = 145;
const ZSTANDARD: u32 = 2;
const ZLIB: u32 = 3;

/// A file with one level, which says that it unpacks to `length` bytes.
fn ktx(format: u32, scheme: u32, level: &[u8], length: u64) -> Vec<u8> {
    let (descriptor_at, descriptor_length) = (104, 44);
    let header =
        [format, 1, SIDE, SIDE, 0, 0, 1, 1, scheme, descriptor_at, descriptor_length, 0, 0];
    let index = [0, 0, u64::from(descriptor_at + descriptor_length), level.len() as u64, length];
    let (model, block) = if format == UASTC { (166, 0x0303) } else { (1, 0) };
    // One sample of 128 bits, whose channel is UASTC's RGBA.
    let descriptor = [
        descriptor_length,
        0,
        40 << 16 | 2,
        0x02_0100 | model,
        block,
        16,
        0,
        0x037f_0000,
        0,
        0,
        u32::MAX,
    ];
    let words = |words: &[u32]| bytemuck::cast_slice(words).to_vec();
    [&ktx2::MAGIC[..], &words(&header), bytemuck::cast_slice(&index), &words(&descriptor), level]
        .concat()
}

fn packed_ktx(format: u32, scheme: u32, level: &[u8]) -> Vec<u8> {
    let packed = match scheme {
        // A frame with a small window, and one block that is stored as it is.
        ZSTANDARD => {
            [&[0x28, 0xb5, 0x2f, 0xfd, 0, 0][..], &(level.len() << 3 | 1).to_le_bytes()[..3], level]
                .concat()
        }
        ZLIB => miniz_oxide::deflate::compress_to_vec_zlib(level, 6),
        _ => level.to_vec(),
    };
    ktx(format, scheme, &packed, level.len() as u64)
}

pub fn plain_ktx(color: [u8; 4]) -> Vec<u8> {
    packed_ktx(RGBA, 0, &color.repeat(16))
}

/// Files in which every pixel is `[10, 20, 30, 255]`.
fn samples() -> [Vec<u8>; 5] {
    // A block of one colour is the five bits of its mode, and then the colour.
    let block = (0x17 | u128::from(u32::from_le_bytes([10, 20, 30, 255])) << 5).to_le_bytes();
    [
        plain_ktx([10, 20, 30, 255]),
        packed_ktx(RGB, ZSTANDARD, &[10, 20, 30].repeat(16)),
        packed_ktx(RGB, ZLIB, &[10, 20, 30].repeat(16)),
        packed_ktx(UASTC, 0, &block),
        packed_ktx(UASTC, ZSTANDARD, &block),
    ]
}

fn decode(bytes: &[u8]) -> Result<RgbaImage, String> {
    Ok(Image::open(bytes, ImageName::default(), || None)?.decode()?.into_rgba8())
}

#[test]
fn each_kind_of_ktx2_decodes_and_another_is_named() {
    for file in samples() {
        assert_eq!(decode(&file), Ok(RgbaImage::from_pixel(SIDE, SIDE, [10, 20, 30, 255].into())));
    }
    assert!(decode(&packed_ktx(BC7, 0, &[0; 16])).unwrap_err().contains("BC7"));
}

#[test]
fn a_ktx2_level_is_unpacked_no_further_than_its_size() {
    // Each block of four bytes repeats one byte 131,072 times, which makes 13 GB.
    let bomb = [&[0x28, 0xb5, 0x2f, 0xfd, 0, 0x80][..], &[2, 0, 0x10, 7].repeat(100_000)].concat();
    let mut too_wide = plain_ktx([0; 4]);
    too_wide[20..24].copy_from_slice(&100_000_u32.to_le_bytes());
    let bombs = [(RGBA, 64), (UASTC, 16), (UASTC, 1 << 40)]
        .map(|(format, length)| ktx(format, ZSTANDARD, &bomb, length));
    for file in bombs.iter().chain([&too_wide]) {
        let allocated = allocation_counter::measure(|| assert!(decode(file).is_err())).bytes_max;
        assert!(allocated < 4_000_000, "{allocated}");
    }
}

fn try_corrupting(files: &[Vec<u8>], seeds: u64) {
    try_seeds(seeds, |random| {
        let mut bytes = random.choice(files).unwrap().clone();
        let at = random.usize(..bytes.len());
        match random.bool() {
            true => corrupt_bytes(&mut bytes, random),
            false => bytes[at] = random.u8(..),
        }
        decode(&bytes).inspect_err(|error| assert!(error.contains("save it again as"))).is_ok()
    });
}

#[test]
fn a_corrupted_ktx2_image_is_rejected_or_decodes() {
    try_corrupting(&samples(), 3000);
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn corpus_ktx2_images_decode_and_may_be_corrupted() {
    let files = ["basecolor", "normal"].map(|map| {
        let name = format!("imports/ktx2/StainedGlassLamp_hardware_{map}.ktx2");
        std::fs::read(Path::new(&std::env::var_os("QUILLON_CORPUS").unwrap()).join(name)).unwrap()
    });
    let [color, normal] = files.each_ref().map(|file| decode(file).unwrap());
    assert!(color.pixels().any(|pixel| *pixel != color[(0, 0)]));
    let facing_out = normal.pixels().filter(|pixel| pixel[2] > 200).count();
    assert!(facing_out * 2 > normal.pixels().len());
    try_corrupting(&files, 200);
}
