//! Graphics quality presets.

use std::ops::RangeInclusive;

const RENDER_SCALE_RANGE: RangeInclusive<f32> = 0.25..=2.0;
/// Multisampled HDR takes about 70 bytes per pixel, and a software adapter enforces no limit
/// itself.
pub const MAX_PIXELS: u32 = 7680 * 4320;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    pub name: &'static str,
    /// Samples per pixel: 1 or 4.
    pub msaa_samples: u32,
    /// The world is rendered at this multiple of the output's size, and then scaled to fit.
    pub render_scale: f32,
    /// The world is never rendered with more pixels than this. The overlay is always at full size.
    pub max_pixels: u32,
    pub shadow_map_size: u32,
    /// The radius of each shadow cascade, as a multiple of the radius of the frame's shadow focus.
    pub cascade_radii: &'static [f32],
    /// The number of filtered shadow map samples that soften a shadow's edge.
    pub shadow_taps: u32,
    /// Enables ambient occlusion and sunbeams, which are computed in the same pass.
    pub has_occlusion: bool,
    pub max_lights: usize,
    /// How far a LOD may deviate from the full mesh on screen.
    pub lod_error_pixels: f32,
    /// Enables the shading details that are too slow for a software adapter.
    pub has_full_shading: bool,
    pub anisotropy: u16,
}

impl Quality {
    pub const HIGH: Self = Self {
        name: "high",
        msaa_samples: 4,
        render_scale: 1.0,
        max_pixels: MAX_PIXELS,
        shadow_map_size: 2048,
        cascade_radii: &[0.55, 1.7, 6.0],
        shadow_taps: 12,
        has_occlusion: true,
        max_lights: 512,
        lod_error_pixels: 0.8,
        has_full_shading: true,
        anisotropy: 8,
    };

    pub const MEDIUM: Self = Self {
        name: "medium",
        max_pixels: 1920 * 1080,
        cascade_radii: &[1.1, 4.0],
        shadow_taps: 6,
        has_occlusion: false,
        max_lights: 256,
        lod_error_pixels: 1.2,
        anisotropy: 4,
        ..Self::HIGH
    };

    /// Playable with no GPU.
    pub const LOW: Self = Self {
        name: "low",
        msaa_samples: 1,
        render_scale: 1.0,
        max_pixels: 640 * 360,
        shadow_map_size: 1024,
        cascade_radii: &[1.5],
        shadow_taps: 1,
        has_occlusion: false,
        max_lights: 12,
        lod_error_pixels: 2.0,
        has_full_shading: false,
        anisotropy: 1,
    };

    /// Applies the environment variables `QUILLON_QUALITY` and `QUILLON_RENDER_SCALE`, if they are
    /// set.
    pub fn with_env_overrides(self) -> Result<Self, String> {
        let env_var =
            |name| std::env::var_os(name).unwrap_or_default().to_string_lossy().to_lowercase();
        self.with_preset(&env_var("QUILLON_QUALITY"))?
            .with_render_scale(&env_var("QUILLON_RENDER_SCALE"))
    }

    fn with_preset(self, name: &str) -> Result<Self, String> {
        match name {
            "" => Ok(self),
            "low" => Ok(Self::LOW),
            "medium" => Ok(Self::MEDIUM),
            "high" => Ok(Self::HIGH),
            _ => Err(format!("QUILLON_QUALITY is `{name}`; set it to `low`, `medium` or `high`")),
        }
    }

    fn with_render_scale(self, text: &str) -> Result<Self, String> {
        match text.parse() {
            _ if text.is_empty() => Ok(self),
            Ok(render_scale) if RENDER_SCALE_RANGE.contains(&render_scale) => {
                Ok(Self { render_scale, max_pixels: MAX_PIXELS, ..self })
            }
            _ => {
                Err(format!("QUILLON_RENDER_SCALE is `{text}`; set it to a number from 0.25 to 2"))
            }
        }
    }

    /// Returns the size at which to render the world for an output of this size.
    pub fn render_size(&self, size: [u32; 2], max_texture_size: u32) -> [u32; 2] {
        let max_scale = (self.max_pixels as f32 / (size[0] as f32 * size[1] as f32)).sqrt();
        size.map(|side| {
            ((side as f32 * self.render_scale.min(max_scale)).round() as u32)
                .clamp(1, max_texture_size)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_render_scale_replaces_the_presets_own_size() {
        let size = |render_scale| {
            Quality::LOW
                .with_render_scale(render_scale)
                .map(|quality| quality.render_size([1280, 720], 2048))
        };
        assert_eq!(["", "0.75", "2"].map(size), [[640, 360], [960, 540], [2048, 1440]].map(Ok));
        assert!(["0", "nan", "3", "half"].map(size).iter().all(Result::is_err));
    }
}
