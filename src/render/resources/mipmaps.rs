//! Generates mip levels on the CPU. wgpu's blitter could use the GPU, but it minifies without
//! filtering.

use std::sync::LazyLock;

use image::RgbaImage;
use rayon::prelude::*;

use crate::content::Color;

static SRGB_TO_LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|value| Color::from_srgb([value as f32; 3]).0.x));

/// Halves an image by averaging each 2 × 2 block. The colours of an sRGB image are averaged in
/// linear space.
pub fn downsample(image: &RgbaImage, srgb: bool) -> RgbaImage {
    let (full_width, full_height, full) = (image.width(), image.height(), image.as_raw());
    let [width, height] = [full_width, full_height].map(|side| (side / 2).max(1));
    let (mut rgba, to_linear) = (RgbaImage::new(width, height), &*SRGB_TO_LINEAR);
    rgba.par_chunks_mut(width as usize * 4).enumerate().with_min_len(32).for_each(|(y, row)| {
        for (index, value) in row.iter_mut().enumerate() {
            let (x, channel) = (index / 4, index % 4);
            let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| {
                let x = (2 * x + right).min(full_width as usize - 1);
                let y = (2 * y + down).min(full_height as usize - 1);
                usize::from(full[(y * full_width as usize + x) * 4 + channel])
            });
            *value = if srgb && channel < 3 {
                let mean = block.iter().map(|&encoded| to_linear[encoded]).sum::<f32>() / 4.0;
                to_linear.partition_point(|&linear| linear < mean * 0.999).min(255)
            } else {
                (block.iter().sum::<usize>() + 2) / 4
            } as u8;
        }
    });
    rgba
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn srgb_colours_are_averaged_in_linear_space() {
        let image = RgbaImage::from_raw(2, 1, vec![0, 0, 77, 0, 255, 255, 77, 255]).unwrap();
        assert_eq!(downsample(&image, true).into_raw(), [188, 188, 77, 128]);
        assert_eq!(downsample(&image, false).into_raw(), [128, 128, 77, 128]);
    }
}
