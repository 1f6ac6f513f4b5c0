//! The WGSL modules, each joined from files in `shaders/`.

/// The text of these files in `shaders/`, one after another.
macro_rules! wgsl {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name, ".wgsl"))),+)
    };
}
pub(super) use wgsl;

pub const SURFACE: &str = wgsl!("view", "air", "posing", "material", "lighting", "surface");
pub const SHADOW: &str = wgsl!("posing", "material", "shadow");
pub const SKY: &str = wgsl!("view", "screen", "air", "sky");
pub const DEPTH: &str = wgsl!("screen", "depth");
pub const BLOOM: &str = wgsl!("view", "screen", "bloom");
pub const TONE_MAP: &str = wgsl!("view", "screen", "tone_map");

/// Panics with naga's own report unless the module is valid on any GPU.
#[cfg(test)]
pub fn validate(source: &str) -> wgpu::naga::Module {
    use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};
    let module = wgpu::naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    Validator::new(ValidationFlags::all(), Capabilities::default())
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    module
}

#[cfg(test)]
mod tests {
    use super::super::{materials, view};
    use super::*;

    #[test]
    fn every_module_is_valid() {
        for source in [SURFACE, SHADOW, SKY, DEPTH, BLOOM, TONE_MAP] {
            assert!(!validate(source).entry_points.is_empty());
        }
    }

    #[test]
    fn uniforms_are_the_same_size_in_both_languages() {
        let module = validate(SURFACE);
        let size = |name| {
            let mut types = module.types.iter();
            let (_, found) = types.find(|(_, own)| own.name.as_deref() == Some(name)).unwrap();
            found.inner.size(module.to_ctx()) as usize
        };
        assert_eq!(size("View"), size_of::<view::Uniform>());
        assert_eq!(size("Material"), size_of::<materials::Uniform>());
    }
}
