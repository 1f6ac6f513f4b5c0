//! Translates the shaders as wgpu does for Direct3D 12 and Metal, which no test machine has.

use naga::back::pipeline_constants::process_overrides;
use naga::back::{PipelineConstants, hlsl, msl};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{EntryPoint, Module, ScalarKind};

use super::shaders::ShaderSources;
use crate::render::quality::Quality;

const PRESETS: [Quality; 3] = [Quality::LOW, Quality::MEDIUM, Quality::HIGH];

/// The override constants of each variant to translate. There are millions of combinations, so these
/// give any two flags all four of theirs, and each number every value that a preset has.
fn variants(module: &Module) -> Vec<PipelineConstants> {
    let bits = module.overrides.len().next_power_of_two().ilog2() as usize;
    let count = if module.overrides.is_empty() { 1 } else { 2 + 2 * bits };
    let variant = |variant: usize| {
        let preset = PRESETS[variant % PRESETS.len()];
        let constants = module.overrides.iter().enumerate().map(|(index, (_, constant))| {
            // Two indices differ in some bit. The last two variants have all flags off, and all on.
            let is_on = (index >> (variant / 2) ^ variant) & 1 == 1;
            let name = constant.name.clone().unwrap();
            let value = match (name.as_str(), module.types[constant.ty].inner.scalar_kind()) {
                (_, Some(ScalarKind::Bool)) => is_on.into(),
                ("TEXTURE_MASK", _) => f64::from(if is_on { u32::MAX } else { 0 }),
                ("CASCADES", _) => preset.cascade_radii.len() as f64,
                ("SHADOW_TAPS", _) => preset.shadow_taps.into(),
                _ => panic!("give `{name}` its values here"),
            };
            (name, value)
        });
        constants.collect()
    };
    (0..count).map(variant).collect()
}

/// Returns the HLSL and the MSL. Both are of the oldest versions that players' machines may have.
fn translate(
    module: &Module,
    info: &ModuleInfo,
    EntryPoint { stage, name, .. }: &EntryPoint,
    constants: &PipelineConstants,
) -> Result<[String; 2], Box<dyn std::error::Error>> {
    let (module, info) = process_overrides(module, info, Some((*stage, name)), constants)?;
    let entry_point = Some((*stage, name.clone()));

    let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
    let pipeline = hlsl::PipelineOptions { entry_point: entry_point.clone() };
    let mut hlsl = String::new();
    let written = hlsl::Writer::new(&mut hlsl, &options, &pipeline).write(&module, &info, None)?;
    written.entry_point_names.into_iter().try_for_each(|name| name.map(drop))?;

    let policy = BoundsCheckPolicy::Restrict;
    let bounds_check_policies = BoundsCheckPolicies {
        index: policy,
        buffer: policy,
        image_load: policy,
        ..Default::default()
    };
    let options =
        msl::Options { lang_version: (2, 1), bounds_check_policies, ..Default::default() };
    let pipeline = msl::PipelineOptions { entry_point, ..Default::default() };
    let (msl, written) = msl::write_string(&module, &info, &options, &pipeline)?;
    written.entry_point_names.into_iter().try_for_each(|name| name.map(drop))?;
    Ok([hlsl, msl])
}

#[test]
fn every_shader_translates_to_hlsl_and_msl() {
    let shaders = ShaderSources::built_in();
    let capabilities =
        Capabilities::default() & hlsl::supported_capabilities() & msl::supported_capabilities();
    let modules = Vec::from_iter(shaders.modules());
    assert!(modules.contains(&"passes/surfaces") && modules.contains(&"effects/sort"));
    for file in modules {
        let module = shaders.parse(file).unwrap();
        let info = Validator::new(ValidationFlags::all(), capabilities).validate(&module).unwrap();
        assert!(!module.entry_points.is_empty(), "{file} has no entry point");
        for constants in variants(&module) {
            for entry in &module.entry_points {
                let sources =
                    translate(&module, &info, entry, &constants).unwrap_or_else(|error| {
                        panic!("`{}` of {file}, with {constants:?}: {error:?}", entry.name)
                    });
                assert!(sources.iter().all(|source| source.contains(&entry.name)), "{file}");
            }
        }
    }
}
