//! Mipmapped sprite textures for effects, including the built-in ones.

use std::sync::{Arc, OnceLock};

use glam::Vec2;
use image::imageops::FilterType;
use image::{DynamicImage, Rgba, RgbaImage};

use crate::content::Image;
use crate::math::{self, FloatOps};

/// The opacity at a point from -1 to 1 on each axis.
type Opacity = fn(Vec2) -> f32;

const BUILT_IN: [(&str, Opacity); 5] = [
    ("dot", |at| (1.0 - at.length_squared()).at_least(0.0).pow(3)),
    ("spark", spark),
    ("smoke", smoke),
    ("ring", |at| (1.0 - ((at.length() - 0.82) / 0.16).squared()).at_least(0.0).squared()),
    ("streak", |at| (1.0 - at.y * at.y).pow(3) * (1.0 - at.x.pow(4))),
];

/// An image resized to a power-of-two square, with mipmaps. All sprites then fit in one texture
/// array, so any mix of effects takes one draw call.
#[derive(Debug)]
pub struct Sprite {
    pub image: Arc<Image>,
    decoded: OnceLock<DecodedSprite>,
}

#[derive(Debug)]
#[cfg_attr(not(feature = "client"), allow(dead_code))]
struct DecodedSprite {
    mip_levels: Vec<Vec<u8>>,
    is_white: bool,
}

#[cfg_attr(not(feature = "client"), allow(dead_code))]
impl Sprite {
    /// Larger images are scaled down to this.
    pub const MAX_SIZE: u32 = 512;

    pub fn new(image: Arc<Image>) -> Self {
        Self { image, decoded: OnceLock::new() }
    }

    /// The RGBA mip levels, from the largest down to one pixel. The first call decodes the image.
    pub fn mip_levels(&self) -> &[Vec<u8>] {
        &self.decoded().mip_levels
    }

    pub fn is_white(&self) -> bool {
        self.decoded().is_white
    }

    fn decoded(&self) -> &DecodedSprite {
        self.decoded.get_or_init(|| {
            let plain_white = || RgbaImage::from_pixel(1, 1, Rgba([255; 4])).into();
            let top = square(self.image.decode_or_warn().unwrap_or_else(plain_white));
            let is_white = top.as_chunks::<4>().0.iter().all(|pixel| pixel[..3] == [255; 3]);
            let mip_levels = std::iter::successors(Some(top), |level| halve(level)).collect();
            DecodedSprite { mip_levels, is_white }
        })
    }

    pub fn dot() -> Arc<Self> {
        Self::generated(0)
    }

    pub fn built_in(name: &str) -> Option<Arc<Self>> {
        BUILT_IN
            .iter()
            .position(|(built_in_name, _)| built_in_name.eq_ignore_ascii_case(name))
            .map(Self::generated)
    }

    fn generated(index: usize) -> Arc<Self> {
        const SIZE: u32 = 128;
        static SPRITES: [OnceLock<Arc<Sprite>>; 5] = [const { OnceLock::new() }; 5];
        let pixel = |x: u32, y: u32| {
            let at = Vec2::new(x as f32, y as f32) / (SIZE - 1) as f32;
            Rgba([255, 255, 255, (BUILT_IN[index].1(at * 2.0 - 1.0) * 255.0).round() as u8])
        };
        let draw = || Image::generated(RgbaImage::from_fn(SIZE, SIZE, pixel));
        SPRITES[index].get_or_init(|| Arc::new(Self::new(Arc::new(draw())))).clone()
    }
}

fn square(mut pixels: DynamicImage) -> Vec<u8> {
    let size = pixels.width().max(pixels.height()).next_power_of_two().min(Sprite::MAX_SIZE);
    if (pixels.width(), pixels.height()) != (size, size) {
        pixels = pixels.resize_exact(size, size, FilterType::Triangle);
    }
    pixels.into_rgba8().into_raw()
}

fn halve(level: &[u8]) -> Option<Vec<u8>> {
    let row = 4 * (level.len() / 4).isqrt();
    let mut half = Vec::with_capacity(level.len() / 4);
    for rows in level.chunks_exact(2 * row) {
        for left in (0..row).step_by(8) {
            let mean = |at: usize| {
                let pair = |at: usize| rows[at] as u16 + rows[at + 4] as u16;
                ((pair(at) + pair(at + row) + 2) / 4) as u8
            };
            half.extend_from_slice(&[mean(left), mean(left + 1), mean(left + 2), mean(left + 3)]);
        }
    }
    (!half.is_empty()).then_some(half)
}

fn spark(at: Vec2) -> f32 {
    let ray =
        |along: f32, across: f32| (1.0 - along.abs()).squared() * math::exp(-across.abs() * 26.0);
    let core = (1.0 - at.length()).at_least(0.0).pow(5) * 1.6;
    (core + ray(at.x, at.y) + ray(at.y, at.x)).at_most(1.0)
}

fn smoke(at: Vec2) -> f32 {
    let octave = |n: u32| noise(at * 2.0_f32.pow(n) + n as f32 * 7.3 + 40.0) / 2.0_f32.pow(n);
    let billow: f32 = (1..5).map(octave).sum();
    let body = (1.0 - at.length_squared()).at_least(0.0);
    (body * (body + 2.2 * billow - 1.15)).clamp(0.0, 1.0)
}

/// Smooth value noise from 0 to 1, with about one feature per unit.
pub fn noise(at: Vec2) -> f32 {
    let corner = |offset: Vec2| {
        let cell = (at.floor() + offset).as_ivec2();
        (xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(&cell)) >> 40) as f32 / (1 << 24) as f32
    };
    let ease = (at - at.floor()).map(|t| t * t * (3.0 - 2.0 * t));
    let row =
        |y: f32| corner(Vec2::new(0.0, y)) * (1.0 - ease.x) + corner(Vec2::new(1.0, y)) * ease.x;
    row(0.0) * (1.0 - ease.y) + row(1.0) * ease.y
}
