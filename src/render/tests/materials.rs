//! Tangents, UV sets, filters and specular workflows.

use std::f32::consts::{FRAC_PI_2, PI};

use super::fixtures::{pbr_material, scaled};
use super::*;

const RED_GREEN: [[u8; 4]; 2] = [[255, 0, 0, 255], [0, 255, 0, 255]];
/// Tilts a normal by 45 degrees, towards the right of the image.
const TILTED_RIGHT: [u8; 4] = [218, 128, 218, 255];

/// A square with normals, whose image is upright as the camera sees it. Its right is -X.
fn textured_square(nodes: Value, pixels: &[[u8; 4]]) -> GltfFixture {
    let mut fixture = GltfFixture::new(nodes);
    fixture.mesh(&SQUARE);
    fixture.attribute("NORMAL", &[[0.0, 0.0, -1.0]; 6]);
    fixture.attribute("TEXCOORD_0", &SQUARE.map(|[x, y, _]| [(1.0 - x) / 2.0, (1.0 - y) / 2.0]));
    fixture.texture(pixels);
    fixture
}

/// The colour of a model's middle, with a light at `light`.
fn color(
    offscreen: &mut OffscreenRenderer,
    model: &Arc<Model>,
    transform: Affine3A,
    light: Vec3,
) -> [u8; 4] {
    let mut frame = black_frame();
    frame.add_at_rest(model, transform);
    frame.effects.lights.push(PointLight { position: light, color: Vec3::ONE, range: 9.0 });
    pixel_at(&offscreen.draw(&frame, None).unwrap(), &frame, Vec3::ZERO)
}

#[test]
fn a_normal_map_follows_tangents_mirrors_skins_and_texture_transforms() {
    let mut offscreen = offscreen(Quality::LOW);
    let mut lit_from = |texel, transform, change: &dyn Fn(&mut GltfFixture)| {
        let mut fixture = textured_square(json!([{ "mesh": 0 }]), &[texel]);
        fixture.material(matte());
        fixture.json["materials"][0]["normalTexture"] = json!({ "index": 0 });
        change(&mut fixture);
        let model = Arc::new(fixture.parse().unwrap());
        let sides = [Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Y];
        let brightness =
            |side: &Vec3| color(&mut offscreen, &model, transform, *side - Vec3::Z * 0.2)[0];
        sides.into_iter().max_by_key(brightness).unwrap()
    };
    // Where the right and the top of the image point.
    let mut axes = |transform, change: &dyn Fn(&mut GltfFixture)| {
        [TILTED_RIGHT, [128, 218, 218, 255]].map(|texel| lit_from(texel, transform, change))
    };
    let (plain, mirror) = (Affine3A::IDENTITY, Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)));
    let (x, y) = (Vec3::X, Vec3::Y);
    assert_eq!(axes(plain, &|_| {}), [-x, y]);
    assert_eq!(axes(mirror, &|_| {}), [x, y]);
    let supplied =
        |w| move |it: &mut GltfFixture| it.attribute("TANGENT", &[[0.0, 1.0, 0.0, w]; 6]);
    assert_eq!(axes(plain, &supplied(1.0)), [y, x]);
    assert_eq!(axes(plain, &supplied(-1.0)), [y, -x]);
    assert_eq!(axes(mirror, &supplied(1.0)), [y, -x]);
    assert_eq!(axes(plain, &|it| it.attribute("TANGENT", &[[0.0; 4]; 6])), [-x, y]);
    let morphed = |it: &mut GltfFixture| {
        supplied(1.0)(it);
        let target = json!({ "TANGENT": it.floats(&[[1.0, -1.0, 0.0]; 6]) });
        it.json["meshes"][0]["primitives"][0]["targets"] = json!([target]);
        it.json["nodes"][0]["weights"] = json!([1]);
    };
    assert_eq!(axes(plain, &morphed), [x, -y]);
    let skinned = |it: &mut GltfFixture| {
        let quarter_turn = Quat::from_rotation_z(FRAC_PI_2).to_array();
        it.json["nodes"] = json!([{ "mesh": 0, "skin": 0 }, { "rotation": quarter_turn }]);
        it.json["skins"] = json!([{ "joints": [1] }]);
        it.add_weights(0, &[[0; 4]; 6], &[[1.0, 0.0, 0.0, 0.0]; 6]);
    };
    assert_eq!(axes(plain, &skinned), [-y, -x]);

    // With no normals the tangents are derived from the transformed UVs, so the two must agree.
    let transforms =
        [json!({ "rotation": FRAC_PI_2 }), json!({ "scale": [-9, 1] }), json!({ "rotation": PI })];
    for transform in transforms {
        let [smooth, flat] = [true, false].map(|has_normals| {
            axes(plain, &|it| {
                it.json["materials"][0]["normalTexture"]["extensions"]["KHR_texture_transform"] =
                    transform.clone();
                let attributes =
                    it.json["meshes"][0]["primitives"][0]["attributes"].as_object_mut();
                attributes.unwrap().retain(|name, _| has_normals || name != "NORMAL");
            })
        });
        assert!(smooth == flat && smooth != [-x, y], "{transform}: {smooth:?} {flat:?}");
    }
}

#[test]
fn a_baked_normal_map_makes_rounded_normals_look_flat() {
    let mut fixture = textured_square(json!([{ "mesh": 0 }]), &[TILTED_RIGHT]);
    fixture.attribute("NORMAL", &[Vec3::new(1.0, 0.0, -1.0).normalize().to_array(); 6]);
    let tangent = Vec3::new(-1.0, 0.0, -1.0).normalize().extend(1.0);
    fixture.attribute("TANGENT", &[tangent.to_array(); 6]);
    let mut material = pbr_material([0.2; 3], 0.0, 0.5);
    let flat = square(material.clone());
    material["normalTexture"] = json!({ "index": 0 });
    let (baked, mut offscreen) = (with_material(fixture, material), offscreen(Quality::HIGH));
    for light in [Vec3::new(1.0, 0.0, -0.5), Vec3::new(-1.0, 0.5, -0.5), -Vec3::Z] {
        let [a, b] =
            [&flat, &baked].map(|it| color(&mut offscreen, it, Affine3A::IDENTITY, light)[0]);
        assert!(a.abs_diff(b) <= 3 && a > 20, "{a} {b} from {light}");
    }
}

#[test]
fn each_map_reads_its_own_uv_set() {
    let mut offscreen = offscreen(Quality::LOW);
    let map = |set: u8| json!({ "index": 0, "texCoord": set });
    let among_others = |set| {
        json!({
            "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1], "metallicRoughnessTexture": map(1) },
            "occlusionTexture": map(2), "emissiveTexture": map(set), "emissiveFactor": [1, 1, 1],
        })
    };
    let alone = |set| {
        let mut material = unlit([1.0; 4]);
        material["pbrMetallicRoughness"]["baseColorTexture"] = map(set);
        material
    };
    for green_set in [0, 1, 2, 5] {
        for material in [alone(green_set), among_others(green_set)] {
            let mut fixture = textured_square(json!([{ "mesh": 0 }]), &RED_GREEN);
            for set in 0..6 {
                let u = if set == green_set { 0.75 } else { 0.25 };
                fixture.attribute(&format!("TEXCOORD_{set}"), &[[u, 0.5]; 6]);
            }
            let model = with_material(fixture, material);
            let [red, green, ..] = color(&mut offscreen, &model, Affine3A::IDENTITY, Vec3::Z);
            assert!(green > 150 && red < 100, "set {green_set}: {red} {green}");
        }
    }
}

#[test]
fn each_minification_filter_is_honoured() {
    let mut offscreen = offscreen(Quality::HIGH);
    // How many shades there are along the middle of a picture of stripes that is far too fine.
    let mut shades = |filter: u32, stripe: usize| {
        let stripes: Vec<_> =
            (0..512).map(|at| [[0, 0, 0, 255], [255; 4]][at / stripe % 2]).collect();
        let mut fixture = textured_square(json!([{ "mesh": 0 }]), &stripes);
        fixture.json["samplers"] = json!([{ "minFilter": filter }]);
        fixture.json["textures"][0]["sampler"] = 0.into();
        let (mut material, mut frame) = (unlit([0.5, 0.5, 0.5, 1.0]), black_frame());
        material["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
        frame.environment.vignette.0 = 0.0;
        frame.add(&with_material(fixture, material), &[scaled(3.17)], &[]);
        let image = offscreen.draw(&frame, None).unwrap();
        let mut row: Vec<_> = (12..52).map(|x| image[(x, 32)][0]).collect();
        row.sort_unstable();
        row.chunk_by(|a, b| b - a < 4).count()
    };
    let [nearest, linear] = [9728, 9729].map(|filter| shades(filter, 1));
    assert!(nearest == 2 && linear > 2, "{nearest} {linear}");
    assert_eq!([9984, 9985, 9986, 9987].map(|filter| shades(filter, 1)), [1; 4]);
    let [nearest, linear] = [9984, 9985].map(|filter| shades(filter, 32));
    assert!(nearest == 2 && linear > 2, "{nearest} {linear}");
}

#[test]
fn specular_glossiness_looks_like_the_same_material_in_the_core_workflow() {
    let mut offscreen = offscreen(Quality::HIGH);
    let mut look = |material: Value, texel: [u8; 4]| {
        let model = with_material(textured_square(json!([{ "mesh": 0 }]), &[texel]), material);
        color(&mut offscreen, &model, Affine3A::IDENTITY, Vec3::new(0.9, 0.0, -1.5))
    };
    let glossy = |fields: Value| json!({ "pbrMetallicRoughness": {}, "extensions": { "KHR_materials_pbrSpecularGlossiness": fields } });
    let (black, map) = (json!([0, 0, 0, 1]), json!({ "index": 0 }));
    // 188 in sRGB is a half.
    let (gold, gold_texel) = (pbr_material([1.0, 0.5, 0.0], 1.0, 0.6), [255, 188, 0, 102]);
    let mut green = pbr_material([0.0, 1.0, 0.0], 0.0, 1.0);
    green["extensions"]["KHR_materials_specular"] = json!({ "specularColorFactor": [0, 0, 0] });
    let mut dense = pbr_material([0.0; 3], 0.0, 0.6);
    dense["extensions"]["KHR_materials_ior"] = json!({ "ior": 3 });
    let cases = [
        (
            &gold,
            json!({ "diffuseFactor": black, "specularFactor": [1, 0.5, 0], "glossinessFactor": 0.4 }),
            [0; 4],
        ),
        (&gold, json!({ "diffuseFactor": black, "specularGlossinessTexture": map }), gold_texel),
        (
            &green,
            json!({ "diffuseTexture": map, "specularFactor": [0, 0, 0], "glossinessFactor": 0 }),
            RED_GREEN[1],
        ),
        (
            &dense,
            json!({ "diffuseFactor": black, "specularFactor": [0.25, 0.25, 0.25], "glossinessFactor": 0.4 }),
            [0; 4],
        ),
    ];
    for (core, fields, texel) in cases {
        let (expected, found) = (look(core.clone(), texel), look(glossy(fields), texel));
        let is_near = expected.iter().zip(found).all(|(a, b)| a.abs_diff(b) <= 3);
        assert!(is_near && found[1] > 30, "{found:?} is not {expected:?}");
    }
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn the_mirror_test_looks_the_same_with_generated_tangents_and_with_lods() {
    let corpus = std::path::PathBuf::from(std::env::var_os("QUILLON_CORPUS").unwrap());
    let file = std::fs::read(corpus.join("imports/NormalTangentMirrorTest.glb")).unwrap();
    let supplied = Model::parse(&file, &mut |_| unreachable!()).unwrap();
    let mut generated = supplied.clone();
    generated.meshes[0].primitives[0].tangents.clear();
    let draw = |model: &Model, lod_error_pixels| {
        let mut frame = Frame::default();
        frame.camera.position.z = -3.0;
        frame.add_at_rest(&Arc::new(model.clone()), Affine3A::from_rotation_y(PI));
        let quality = Quality { lod_error_pixels, ..Quality::LOW };
        let offscreen = OffscreenRenderer::with_gpu(Gpu::shared(), quality, [400; 2]);
        offscreen.unwrap().draw(&frame, None).unwrap()
    };
    let expected = draw(&supplied, 0.0);
    for (name, found) in [("tangents", draw(&generated, 0.0)), ("LODs", draw(&supplied, 0.8))] {
        let pairs = expected.pixels().zip(found.pixels());
        let wrong = pairs.filter(|(a, b)| a[0].abs_diff(b[0]) > 30).count();
        assert!(wrong < 400, "{name} change {wrong} pixels");
    }
}
