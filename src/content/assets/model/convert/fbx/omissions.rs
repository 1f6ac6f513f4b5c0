//! Warns of what an FBX file has that changes how it looks, and that is not converted.

use ufbx::{AnimCurve, AnimProp, ElementType, Material, MaterialTexture, Scene, SkinDeformer};

use super::textures::{ImageTable, file_of};
use super::writer::GltfWriter;

/// Only this many maps of a material, and layers of a map, are looked at.
const MAX_MAPS: usize = 64;

/// Call it once the takes have been checked against their limits.
pub fn warn_of_scene(scene: &Scene, writer: &mut GltfWriter) {
    let (mut animates_visibility, mut animates_materials) = (false, false);
    for take in &scene.anim_stacks {
        for layer in &take.layers {
            for property in layer.anim_props.iter().filter(|property| changes(property)) {
                animates_visibility |= property.prop_name == "Visibility";
                animates_materials |=
                    matches!(property.element.type_, ElementType::Material | ElementType::Texture);
            }
        }
    }
    for (is_present, warning) in [
        (
            !scene.nurbs_surfaces.is_empty(),
            "its NURBS surfaces are left out; convert them to polygons",
        ),
        (
            !scene.cache_deformers.is_empty(),
            "its geometry caches are left out; animate it with joints",
        ),
        (!scene.lights.is_empty(), "its lights are left out; export it as glTF to keep them"),
        (
            scene.skin_deformers.iter().any(|skin| is_dual_quaternion(skin)),
            "its dual-quaternion skin is blended linearly, so a twisted joint looks thinner",
        ),
        (
            !scene.constraints.is_empty(),
            "its constraints are left out; bake the animation when you export it",
        ),
        (animates_visibility, "its animated visibility is left out; animate the scale instead"),
        (animates_materials, "the animation of its materials is left out; use an effect instead"),
    ] {
        if is_present {
            writer.warn(warning);
        }
    }
}

/// Call it once the material has been converted. It names the maps whose images nothing has opened,
/// such as a specular map or the upper layers of a layered texture.
pub fn warn_of_maps(material: &Material, images: &ImageTable, writer: &mut GltfWriter) {
    let is_unused = |map: &&MaterialTexture| {
        let files = (&map.texture.file_textures).into_iter().take(MAX_MAPS);
        files.filter_map(file_of).any(|file| !images.was_opened(file))
    };
    let unused = material.textures.iter().take(MAX_MAPS).filter(is_unused);
    let names = Vec::from_iter(unused.map(|map| format!("`{}`", map.material_prop)));
    if !names.is_empty() {
        writer.warn(format!(
            "material `{}` has images that are left out, in {}; bake their look into its other maps",
            material.element.name,
            names.join(", ")
        ));
    }
}

/// Exporters bake a constant curve for every property of a joint.
fn changes(property: &AnimProp) -> bool {
    let varies =
        |curve: &AnimCurve| curve.keyframes.windows(2).any(|keys| keys[0].value != keys[1].value);
    property.anim_value.curves.iter().filter_map(Option::as_deref).any(varies)
}

fn is_dual_quaternion(skin: &SkinDeformer) -> bool {
    use ufbx::SkinningMethod::{BlendedDqLinear, DualQuaternion};
    matches!(skin.skinning_method, DualQuaternion | BlendedDqLinear)
}
