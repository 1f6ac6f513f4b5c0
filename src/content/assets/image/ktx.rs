//! Decodes the largest level of a KTX2 image: Basis Universal (ETC1S or UASTC), or 8-bit pixels.

use std::borrow::Cow;

use basisu::{DecodeFlags, TargetFormat, Transcoder};
use image::{RgbaImage, imageops};
use ktx2::{ColorModel, Format, Reader, SupercompressionScheme};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

const DAMAGED: &str = "this KTX2 image is damaged";
/// The bytes in a block of UASTC, which holds 4 by 4 pixels.
const UASTC_BLOCK_BYTES: usize = 16;

enum Encoding {
    Etc1s,
    Uastc,
    /// The bytes in a pixel, and which of them are red, green, blue and alpha. One that is past the
    /// end is 255.
    Plain(usize, [usize; 4]),
}

pub struct KtxImage<'a> {
    reader: Reader<&'a [u8]>,
    encoding: Encoding,
    pub width: u32,
    pub height: u32,
}

impl<'a> KtxImage<'a> {
    pub fn is_ktx(bytes: &[u8]) -> bool {
        bytes.starts_with(&ktx2::MAGIC)
    }

    /// Reads only the header.
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let reader = Reader::new(bytes).map_err(|_| DAMAGED)?;
        let header = reader.header();
        if header.face_count > 1 || header.layer_count > 1 || header.pixel_depth > 1 {
            return Err("this KTX2 file is a cube map, an array or a volume, not one image".into());
        }
        let encoding = match (header.format, reader.color_model()) {
            (None, Some(ColorModel::ETC1S)) => Encoding::Etc1s,
            (None, Some(ColorModel::UASTC)) => Encoding::Uastc,
            (Some(Format::R8_UNORM | Format::R8_SRGB), _) => Encoding::Plain(1, [0, 0, 0, 3]),
            (Some(Format::R8G8_UNORM | Format::R8G8_SRGB), _) => Encoding::Plain(2, [0, 1, 2, 3]),
            (Some(Format::R8G8B8_UNORM | Format::R8G8B8_SRGB), _) => {
                Encoding::Plain(3, [0, 1, 2, 3])
            }
            (Some(Format::R8G8B8A8_UNORM | Format::R8G8B8A8_SRGB), _) => {
                Encoding::Plain(4, [0, 1, 2, 3])
            }
            (Some(Format::B8G8R8A8_UNORM | Format::B8G8R8A8_SRGB), _) => {
                Encoding::Plain(4, [2, 1, 0, 3])
            }
            (format, _) => {
                let format = format.map_or("an unknown format".into(), |it| format!("{it:?}"));
                return Err(format!(
                    "this KTX2 image is in {format}, not ETC1S, UASTC or 8-bit pixels"
                ));
            }
        };
        Ok(Self { reader, encoding, width: header.pixel_width, height: header.pixel_height })
    }

    /// The caller must have checked the image's size, which bounds the memory that this takes.
    pub fn decode(&self) -> Result<RgbaImage, String> {
        let (width, height) = (self.width as usize, self.height as usize);
        let pixels = match self.encoding {
            Encoding::Etc1s => (self.reader.header().supercompression_scheme)
                .filter(|&scheme| scheme == SupercompressionScheme::BasisLZ)
                .and_then(|_| self.transcode()),
            // The transcoder believes whatever size a level claims, so the level is proved first.
            Encoding::Uastc => self
                .level(width.div_ceil(4) * height.div_ceil(4) * UASTC_BLOCK_BYTES)
                .and_then(|_| self.transcode()),
            Encoding::Plain(size, channels) => self.level(width * height * size).map(|level| {
                let to_rgba =
                    |pixel: &[u8]| channels.map(|at| pixel.get(at).copied().unwrap_or(255));
                level.chunks_exact(size).flat_map(to_rgba).collect()
            }),
        };
        let image = pixels.and_then(|pixels| RgbaImage::from_raw(self.width, self.height, pixels));
        let mut image = image.ok_or(DAMAGED)?;
        let mut keys = self.reader.key_value_data();
        if keys.any(|(key, value)| key == "KTXorientation" && value.get(1) == Some(&b'u')) {
            imageops::flip_vertical_in_place(&mut image);
        }
        Ok(image)
    }

    fn transcode(&self) -> Option<Vec<u8>> {
        let transcoder = Transcoder::new(self.reader.data()).ok()?;
        transcoder.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE).ok()
    }

    /// The largest level, unpacked, if it has exactly this length. Unpacking stops soon after that.
    fn level(&self, length: usize) -> Option<Cow<'_, [u8]>> {
        let level = self
            .reader
            .levels()
            .next()
            .filter(|it| it.uncompressed_byte_length == length as u64)?;
        let bytes: Cow<[u8]> = match self.reader.header().supercompression_scheme {
            None => level.data.into(),
            Some(SupercompressionScheme::Zstandard) => {
                let (mut decoder, mut source) = (FrameDecoder::new(), level.data);
                decoder.init(&mut source).ok()?;
                let strategy = BlockDecodingStrategy::UptoBytes(length + 1);
                decoder
                    .decode_blocks(&mut source, strategy)
                    .ok()
                    .filter(|&is_finished| is_finished)?;
                decoder.collect()?.into()
            }
            Some(SupercompressionScheme::ZLIB) => {
                miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(level.data, length)
                    .ok()?
                    .into()
            }
            Some(_) => return None,
        };
        (bytes.len() == length).then_some(bytes)
    }
}
