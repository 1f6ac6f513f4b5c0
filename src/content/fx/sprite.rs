//! Mipmapped sprite textures for effects, including the built-in ones.

use std::sync::{Arc, OnceLock};

use glam::Vec2;
use image::imageops::FilterType;
use image::{DynamicImage, RgbaImage};

use crate::content::Image;
use crate::content::background::BackgroundTask;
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
    /// The RGBA mip levels, from the largest down to one pixel.
    pub mip_levels: BackgroundTask<Vec<Vec<u8>>>,
}

impl Sprite {
    /// Larger images are scaled down to this.
    pub const MAX_SIZE: u32 = 512;

    pub fn new(image: Arc<Image>) -> Self {
        Self { image: image.clone(), mip_levels: BackgroundTask::start(move || mip_chain(&image)) }
    }

    pub fn is_white(&self) -> bool {
        self.image.rgba.as_chunks::<4>().0.iter().all(|pixel| pixel[..3] == [255; 3])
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
        let pixel = |pixel: u32| {
            let at = Vec2::new((pixel % SIZE) as f32, (pixel / SIZE) as f32) / (SIZE - 1) as f32;
            [255, 255, 255, (BUILT_IN[index].1(at * 2.0 - 1.0) * 255.0).round() as u8]
        };
        let draw = || Image::new(SIZE, SIZE, (0..SIZE * SIZE).flat_map(pixel).collect());
        SPRITES[index].get_or_init(|| Arc::new(Self::new(Arc::new(draw())))).clone()
    }
}

fn mip_chain(image: &Image) -> Vec<Vec<u8>> {
    let size = image.width.max(image.height).next_power_of_two().min(Sprite::MAX_SIZE);
    let pixels = RgbaImage::from_raw(image.width, image.height, image.rgba.clone());
    let mut pixels = DynamicImage::from(pixels.unwrap_or_default());
    if (image.width, image.height) != (size, size) {
        pixels = pixels.resize_exact(size, size, FilterType::Triangle);
    }
    std::iter::successors(Some(pixels.into_bytes()), |level| halve(level)).collect()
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
