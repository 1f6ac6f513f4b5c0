//! Halves images. wgpu's own blitter would do it on the GPU, but it shrinks without filtering.

use std::sync::LazyLock;

use rayon::prelude::*;

use crate::content::{Color, Image};

static LIGHT: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|level| Color::from_srgb([level as f32; 3]).0.x));

/// Each pixel is the mean of four. In sRGB that is the mean of their light.
pub fn halved(image: &Image, srgb: bool) -> Image {
    let [width, height] = [image.width, image.height].map(|side| (side / 2).max(1));
    let (mut rgba, light) = (vec![0; (width * height * 4) as usize], &*LIGHT);
    rgba.par_chunks_mut(width as usize * 4).enumerate().with_min_len(32).for_each(|(y, row)| {
        for (index, level) in row.iter_mut().enumerate() {
            let (x, channel) = (index / 4, index % 4);
            let four = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| {
                let x = (2 * x + right).min(image.width as usize - 1);
                let y = (2 * y + down).min(image.height as usize - 1);
                usize::from(image.rgba[(y * image.width as usize + x) * 4 + channel])
            });
            *level = if srgb && channel < 3 {
                let mean = four.iter().map(|&own| light[own]).sum::<f32>() / 4.0;
                light.partition_point(|&own| own < mean * 0.999).min(255)
            } else {
                (four.iter().sum::<usize>() + 2) / 4
            } as u8;
        }
    });
    Image::new(width, height, rgba)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn black_and_white_make_the_grey_of_half_the_light() {
        let image = Image::new(2, 1, vec![0, 0, 77, 0, 255, 255, 77, 255]);
        assert_eq!(halved(&image, true).rgba, [188, 188, 77, 128]);
        assert_eq!(halved(&image, false).rgba, [128, 128, 77, 128]);
    }
}
