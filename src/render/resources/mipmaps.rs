//! Generates mip levels on the CPU. wgpu's blitter could use the GPU, but it minifies without
//! filtering.

use std::sync::LazyLock;

use rayon::prelude::*;

use crate::content::{Color, Image};

static SRGB_TO_LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|value| Color::from_srgb([value as f32; 3]).0.x));

/// Halves an image by averaging each 2 × 2 block. The colours of an sRGB image are averaged in
/// linear space.
pub fn downsample(image: &Image, srgb: bool) -> Image {
    let [width, height] = [image.width, image.height].map(|side| (side / 2).max(1));
    let (mut rgba, to_linear) = (vec![0; (width * height * 4) as usize], &*SRGB_TO_LINEAR);
    rgba.par_chunks_mut(width as usize * 4).enumerate().with_min_len(32).for_each(|(y, row)| {
        for (index, value) in row.iter_mut().enumerate() {
            let (x, channel) = (index / 4, index % 4);
            let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| {
                let x = (2 * x + right).min(image.width as usize - 1);
                let y = (2 * y + down).min(image.height as usize - 1);
                usize::from(image.rgba[(y * image.width as usize + x) * 4 + channel])
            });
            *value = if srgb && channel < 3 {
                let mean = block.iter().map(|&encoded| to_linear[encoded]).sum::<f32>() / 4.0;
                to_linear.partition_point(|&linear| linear < mean * 0.999).min(255)
            } else {
                (block.iter().sum::<usize>() + 2) / 4
            } as u8;
        }
    });
    Image::new(width, height, rgba)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn srgb_colours_are_averaged_in_linear_space() {
        let image = Image::new(2, 1, vec![0, 0, 77, 0, 255, 255, 77, 255]);
        assert_eq!(downsample(&image, true).rgba, [188, 188, 77, 128]);
        assert_eq!(downsample(&image, false).rgba, [128, 128, 77, 128]);
    }
}
