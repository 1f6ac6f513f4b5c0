//! Finds where an encoded image ends, since decoders ignore whatever follows it.

use image::ImageFormat;

/// The image without any bytes after its end, and its MIME type.
pub fn trim(bytes: &[u8]) -> (&[u8], &'static str) {
    if bytes.starts_with(&ktx2::MAGIC) {
        return (
            ktx_length(bytes).and_then(|length| bytes.get(..length)).unwrap_or(bytes),
            "image/ktx2",
        );
    }
    // Of the formats that can be decoded, only TGA has no signature.
    let format = image::guess_format(bytes).unwrap_or(ImageFormat::Tga);
    let length = match format {
        ImageFormat::Png => png_length(bytes),
        ImageFormat::Jpeg => jpeg_length(bytes),
        ImageFormat::WebP => webp_length(bytes),
        _ => None,
    };
    (length.and_then(|length| bytes.get(..length)).unwrap_or(bytes), format.to_mime_type())
}

/// The largest level is listed first and stored last.
fn ktx_length(bytes: &[u8]) -> Option<usize> {
    let level = ktx2::LevelIndex::from_bytes(bytes.get(ktx2::Header::LENGTH..)?.first_chunk()?);
    let length = level.byte_offset.checked_add(level.byte_length)?.try_into().ok()?;
    ktx2::Reader::new(bytes.get(..length)?).is_ok().then_some(length)
}

fn png_length(bytes: &[u8]) -> Option<usize> {
    let mut end = 8;
    loop {
        let (length, kind) = bytes.get(end..)?.split_first_chunk()?;
        end = end.checked_add(12)?.checked_add(u32::from_be_bytes(*length) as usize)?;
        if kind.starts_with(b"IEND") {
            return Some(end);
        }
    }
}

fn jpeg_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += match *bytes.get(at..)? {
            [0xFF, 0xD9, ..] => return Some(at + 2),
            // A segment is skipped whole, since it may hold a thumbnail with an end marker.
            [0xFF, 0xC0..=0xCF | 0xDA..=0xFE, high, low, ..] => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
    }
}

fn webp_length(bytes: &[u8]) -> Option<usize> {
    (u32::from_le_bytes(*bytes.get(4..)?.first_chunk()?) as usize).checked_add(8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_after_an_image_are_cut_off() {
        for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
            let mut file = std::io::Cursor::new(Vec::new());
            let pixel = |x, y| image::Rgb([(x * 37) as u8, (x * y) as u8, 255]);
            image::RgbImage::from_fn(33, 17, pixel).write_to(&mut file, format).unwrap();
            let padded = [file.get_ref(), &b"private\xFF\xD9"[..]].concat();
            assert_eq!(trim(&padded), (&file.get_ref()[..], format.to_mime_type()));
        }
    }
}
