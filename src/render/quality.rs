//! How much work goes into a picture.

use std::ops::RangeInclusive;

const SCALES: RangeInclusive<f32> = 0.25..=2.0;
/// Multisampled HDR takes some 70 bytes a pixel, and a software adapter has no limit of its own.
pub const MAX_PIXELS: u32 = 7680 * 4320;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// Samples a pixel: 1 or 4.
    pub samples: u32,
    /// The world is drawn this many times as wide as the picture, and stretched to fit.
    pub scale: f32,
    /// It is never drawn with more pixels than this. The overlay always has them all.
    pub most_pixels: u32,
    pub shadow_size: u32,
    /// The radius of each shadow map, in radii of the frame's shadow focus.
    pub cascades: &'static [f32],
    /// Filtered samples in a shadow's soft edge.
    pub shadow_taps: u32,
    /// Ambient occlusion and sunbeams, which share a pass.
    pub has_occlusion: bool,
    pub most_lights: usize,
    /// Pixels by which a simpler mesh may differ from the true one.
    pub mesh_error: f32,
    /// Whether shaders do the small things that a software adapter has no time for.
    pub is_fine: bool,
    pub anisotropy: u16,
}

impl Quality {
    pub const HIGH: Self = Self {
        samples: 4,
        scale: 1.0,
        most_pixels: MAX_PIXELS,
        shadow_size: 2048,
        cascades: &[0.55, 1.7, 6.0],
        shadow_taps: 12,
        has_occlusion: true,
        most_lights: 512,
        mesh_error: 0.8,
        is_fine: true,
        anisotropy: 8,
    };

    pub const MEDIUM: Self = Self {
        most_pixels: 1920 * 1080,
        cascades: &[1.1, 4.0],
        shadow_taps: 6,
        has_occlusion: false,
        most_lights: 256,
        mesh_error: 1.2,
        anisotropy: 4,
        ..Self::HIGH
    };

    /// Playable with no GPU.
    pub const LOW: Self = Self {
        samples: 1,
        scale: 1.0,
        most_pixels: 640 * 360,
        shadow_size: 1024,
        cascades: &[1.5],
        shadow_taps: 1,
        has_occlusion: false,
        most_lights: 12,
        mesh_error: 2.0,
        is_fine: false,
        anisotropy: 1,
    };

    /// This, unless the variables `QUILLON_QUALITY` and `QUILLON_RENDER_SCALE` ask for another.
    pub fn or_requested(self) -> Result<Self, String> {
        let read =
            |name| std::env::var_os(name).unwrap_or_default().to_string_lossy().to_lowercase();
        self.or_named(&read("QUILLON_QUALITY"))?.scaled(&read("QUILLON_RENDER_SCALE"))
    }

    fn or_named(self, name: &str) -> Result<Self, String> {
        match name {
            "" => Ok(self),
            "low" => Ok(Self::LOW),
            "medium" => Ok(Self::MEDIUM),
            "high" => Ok(Self::HIGH),
            _ => Err(format!("QUILLON_QUALITY is `{name}`; set it to `low`, `medium` or `high`")),
        }
    }

    fn scaled(self, text: &str) -> Result<Self, String> {
        match text.parse() {
            _ if text.is_empty() => Ok(self),
            Ok(scale) if SCALES.contains(&scale) => {
                Ok(Self { scale, most_pixels: MAX_PIXELS, ..self })
            }
            _ => {
                Err(format!("QUILLON_RENDER_SCALE is `{text}`; set it to a number from 0.25 to 2"))
            }
        }
    }

    /// The size at which to draw the world, for a picture of this size.
    pub fn world_size(&self, size: [u32; 2], largest_side: u32) -> [u32; 2] {
        let most = (self.most_pixels as f32 / (size[0] as f32 * size[1] as f32)).sqrt();
        size.map(|side| {
            ((side as f32 * self.scale.min(most)).round() as u32).clamp(1, largest_side)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_render_scale_replaces_the_presets_own_size() {
        let size = |scale| Quality::LOW.scaled(scale).map(|own| own.world_size([1280, 720], 2048));
        assert_eq!(["", "0.75", "2"].map(size), [[640, 360], [960, 540], [2048, 1440]].map(Ok));
        assert!(["0", "nan", "3", "half"].map(size).iter().all(Result::is_err));
    }
}
