//! How much work goes into a picture.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// Samples a pixel: 1 or 4.
    pub samples: u32,
    /// A larger picture is drawn with this many pixels and stretched. The overlay never is.
    pub most_pixels: u32,
    pub shadow_size: u32,
    /// The radius of each of one or two shadow maps, in radii of the frame's shadow focus.
    pub cascades: &'static [f32],
    /// Samples along each side of a shadow's soft edge.
    pub shadow_taps: u32,
    pub most_lights: usize,
    pub cloud_octaves: u32,
    pub anisotropy: u16,
}

impl Quality {
    pub const HIGH: Self = Self {
        samples: 4,
        most_pixels: u32::MAX,
        shadow_size: 2048,
        cascades: &[1.1, 4.0],
        shadow_taps: 3,
        most_lights: super::view::MOST_LIGHTS,
        cloud_octaves: 6,
        anisotropy: 8,
    };

    /// Playable with no GPU.
    pub const LOW: Self = Self {
        samples: 1,
        most_pixels: 640 * 360,
        shadow_size: 1024,
        cascades: &[1.5],
        shadow_taps: 1,
        most_lights: 4,
        cloud_octaves: 4,
        anisotropy: 1,
    };

    /// This, unless the variable `QUILLON_QUALITY` asks for another.
    pub fn or_requested(self) -> Result<Self, String> {
        let name = std::env::var_os("QUILLON_QUALITY").unwrap_or_default();
        match name.to_string_lossy().to_lowercase().as_str() {
            "" => Ok(self),
            "low" => Ok(Self::LOW),
            "high" => Ok(Self::HIGH),
            other => Err(format!("QUILLON_QUALITY is `{other}`; set it to `low` or `high`")),
        }
    }

    /// The size at which to draw the world, for a picture of this size.
    pub fn world_size(&self, size: [u32; 2]) -> [u32; 2] {
        let scale = (self.most_pixels as f32 / (size[0] as f32 * size[1] as f32)).sqrt().min(1.0);
        size.map(|side| ((side as f32 * scale).round() as u32).max(1))
    }
}
