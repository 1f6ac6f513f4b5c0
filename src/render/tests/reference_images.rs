//! Compares whole scenes with the reference images in `tests/pictures`. `QUILLON_BLESS=1` rewrites
//! those images.

use std::f32::consts::FRAC_PI_2;
use std::path::Path;

use glam::Vec4;

use super::fixtures::{ball, banner, chequered, lamp, pbr_material, scaled};
use super::*;
use crate::content::{Environment, EnvironmentData};
use crate::scene::Streak;

const SIZE: [u32; 2] = [192, 108];

fn reference_renderer(quality: Quality) -> OffscreenRenderer {
    OffscreenRenderer::with_gpu(Gpu::shared(), Quality { shadow_map_size: 512, ..quality }, SIZE)
        .unwrap()
}

fn environment_at(hour: f32, keys: &str) -> Environment {
    toml::from_str::<EnvironmentData>(keys).unwrap().resolve(hour, None)
}

/// Allows for the differences between drivers: small ones everywhere, and large ones in a few
/// pixels along edges.
fn is_similar(a: &RgbaImage, b: &RgbaImage) -> bool {
    let difference = |(a, b): (&image::Rgba<u8>, &image::Rgba<u8>)| {
        (0..3).map(|channel| usize::from(a[channel].abs_diff(b[channel]))).max().unwrap_or(0)
    };
    let differences: Vec<_> = a.pixels().zip(b.pixels()).map(difference).collect();
    a.dimensions() == b.dimensions()
        && differences.iter().sum::<usize>() < differences.len()
        && differences.iter().filter(|difference| **difference > 12).count()
            < differences.len() / 200
}

fn assert_matches_reference(name: &str, image: &RgbaImage) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/pictures/{name}.png"));
    if std::env::var_os("QUILLON_BLESS").is_some() {
        image::DynamicImage::from(image.clone()).into_rgb8().save(&path).unwrap();
    }
    if !is_similar(image, &image::open(&path).unwrap().into_rgba8()) {
        let actual = std::env::temp_dir().join(format!("quillon-{name}.png"));
        image.save(&actual).unwrap();
        panic!("{} differs from {}", actual.display(), path.display());
    }
}

/// Returns a floor, a wall, balls that are gold, steel, painted and emissive, and a row of boulders
/// that recedes into the distance.
fn yard(environment: Environment) -> Frame {
    let mut frame = Frame { environment, shadow_focus: (Vec3::ZERO, 8.0), ..Frame::default() };
    (frame.camera.position, frame.camera.field_of_view) = (Vec3::new(0.0, 2.4, -6.5), 0.8);
    frame.camera.rotation = Quat::from_rotation_x(0.16);
    let stone = pbr_material([0.4, 0.38, 0.36], 0.0, 0.8);
    let slab = square(stone.clone());
    frame.add(&slab, &[Affine3A::from_rotation_x(FRAC_PI_2) * scaled(200.0)], &[]);
    frame.add(&slab, &[at(3.0, 0.0, 1.2) * scaled(2.5)], &[]);
    let mut glowing = pbr_material([0.0; 3], 0.0, 1.0);
    glowing["emissiveFactor"] = json!([1.0, 0.3, 0.05]);
    glowing["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = 12.into();
    frame.add(&ball(glowing), &[at(-1.1, 0.2, -1.5) * scaled(0.2)], &[]);
    let materials =
        [([1.0, 0.7, 0.3], 1.0, 0.15), ([0.7; 3], 1.0, 0.45), ([0.6, 0.05, 0.04], 0.0, 0.4)];
    for ((color, metallic, roughness), x) in materials.into_iter().zip([2.4, 0.0, -2.4]) {
        let model = ball(pbr_material(color, metallic, roughness));
        frame.add(&model, &[at(x, 1.0, 0.0)], &[]).has_rim = metallic == 0.0;
    }
    let boulder = ball(stone);
    for distance in [8.0, 18.0, 40.0, 80.0] {
        frame.add(&boulder, &[at(-2.5 - 90.0 / distance * 0.5, 1.0, distance) * scaled(2.0)], &[]);
    }
    frame
}

#[test]
fn dusk_with_shadows_reflections_and_fog() {
    let frame = yard(environment_at(
        18.5,
        "fog_distance = 25\nfog_falloff = 1.5\nsun_azimuth = -100\nsunbeams = 1",
    ));
    assert_matches_reference(
        "dusk",
        &reference_renderer(Quality::HIGH).draw(&frame, None).unwrap(),
    );
    assert_matches_reference(
        "dusk_low",
        &reference_renderer(Quality::LOW).draw(&frame, None).unwrap(),
    );
}

#[test]
fn indoors_with_many_lamps_and_grading() {
    let keys = "indoor = 1\nsun_strength = 0\nhaze_distance = 30\ncontrast = 1.15\nshadow_tint = '#c8d8ff'";
    let mut frame = yard(environment_at(21.0, keys));
    let spot = json!({ "type": "spot", "intensity": 60000, "spot": { "outerConeAngle": 0.5 } });
    frame.add(&lamp(spot), &[at(-2.0, 4.0, -1.0) * Affine3A::from_rotation_x(-FRAC_PI_2)], &[]);
    frame.effects.lights.extend((0..300_u16).map(|index| PointLight {
        position: Vec3::new(
            f32::from(index % 15) * 1.5 - 12.0,
            0.3,
            f32::from(index / 15) * 1.5 - 2.0,
        ),
        color: Vec3::AXES[usize::from(index % 7 % 3)] * 2.0 + 0.2,
        range: 0.8,
    }));
    assert_matches_reference(
        "indoors",
        &reference_renderer(Quality::HIGH).draw(&frame, None).unwrap(),
    );
}

#[test]
fn night_with_a_hit_flash_a_dissolving_body_wind_and_streaks() {
    let mut frame = yard(environment_at(0.0, "sun_azimuth = 150\nexposure = 1.5"));
    (frame.seconds, frame.wind) = (2.0, Vec3::new(3.0, 0.0, -1.0));
    frame.instances[4].dissolve = Vec4::new(8.0, 2.0, 0.3, 0.5);
    frame.instances[5].glow = Vec3::new(0.9, 0.4, 0.2);
    frame.add(&banner(pbr_material([0.1, 0.5, 0.9], 0.0, 1.0)), &[at(-3.0, 3.4, 2.0)], &[]);
    frame.streaks.extend([0.05, 0.1, 0.2, 0.3].map(|width| Streak {
        head: Vec3::new(0.0, 2.2 + width * 5.0, 0.0),
        width,
        tail: Vec3::new(3.0, 2.0 + width * 3.0, 0.0),
        glow: 4.0,
        color: [0.2, 1.0, 0.4, 1.0],
    }));
    assert_matches_reference(
        "night",
        &reference_renderer(Quality::HIGH).draw(&frame, None).unwrap(),
    );
}

#[test]
fn every_kind_of_map() {
    let mut frame =
        Frame { environment: environment_at(10.0, "sun_azimuth = 150"), ..black_frame() };
    let (map, white, black) = (json!({ "index": 0 }), [255; 4], [0, 0, 0, 255]);
    let moved = |transform: Value| json!({ "index": 0, "extensions": { "KHR_texture_transform": transform } });
    let colored = |map: &Value| json!({ "pbrMetallicRoughness": { "baseColorTexture": map, "metallicFactor": 0 } });
    let with = |mut material: Value, key: &str, value: Value| {
        material[key] = value;
        material
    };
    let tiles = [
        ([[200, 30, 30, 255], white], colored(&map)),
        ([black, white], colored(&moved(json!({ "rotation": 0.5, "scale": [0.5, 0.5] })))),
        // Without mipmaps, this tile would be noise instead of grey.
        ([black, white], colored(&moved(json!({ "scale": [23.3, 23.3] })))),
        (
            [black, [0, 255, 80, 255]],
            with(
                with(pbr_material([0.0; 3], 0.0, 1.0), "emissiveTexture", map.clone()),
                "emissiveFactor",
                json!([1, 1, 1]),
            ),
        ),
        ([black, white], with(pbr_material([0.3; 3], 0.0, 1.0), "occlusionTexture", map.clone())),
        (
            [[40, 128, 220, 255], [215, 128, 220, 255]],
            with(pbr_material([0.4; 3], 0.0, 1.0), "normalTexture", map.clone()),
        ),
        (
            [[0, 30, 255, 255], [0, 255, 0, 255]],
            json!({ "pbrMetallicRoughness": { "metallicRoughnessTexture": map } }),
        ),
        ([[30, 30, 200, 255], [0; 4]], with(colored(&map), "alphaMode", "MASK".into())),
    ];
    for (index, (colors, material)) in (0..8_u8).zip(tiles) {
        let (x, y) = (3.3 - 2.2 * f32::from(index % 4), 1.1 - 2.2 * f32::from(index / 4));
        frame.add(&chequered(colors, material), &[at(x, y, 0.0)], &[]);
    }
    assert_matches_reference(
        "maps",
        &reference_renderer(Quality::HIGH).draw(&frame, None).unwrap(),
    );
}

#[test]
fn fog_is_thickest_far_below_its_height() {
    let image = reference_renderer(Quality::LOW)
        .draw(
            &yard(environment_at(12.0, "fog_distance = 30\nfog_height = 400\nvignette = 0")),
            None,
        )
        .unwrap();
    assert!(
        (0..3).all(|channel| image[(50, 60)][channel].abs_diff(image[(140, 60)][channel]) < 12)
    );
}

/// This also proves that the tolerance is tight enough to notice a missing pass.
#[test]
fn every_key_of_the_look_changes_the_image() {
    let rows = "sun_azimuth = 0; sun_elevation = 60; sun_color = '#ff0000'; sun_strength = 0
        sky_color = '#ff0000'; horizon_color = '#ff0000'; ground_color = '#ff0000'; clouds = 1
        stars = 40; ambient_strength = 0; indoor = 1; indoor_color = '#ff0000'; occlusion = 0
        rim_color = '#ff0000'; rim_strength = 0; haze_distance = 20; fog_distance = 1000
        fog_height = 3; fog_falloff = 9; fog_color = '#ff0000'; bloom = 0; exposure = 2
        contrast = 1.2; saturation = 0.7; shadow_tint = '#c0d0ff'; highlight_tint = '#ffe0c0'
        vignette = 0; sunbeams = 2; room = { from = [0, -1, -9], to = [9, 9, 9] }";
    let defaults = ["indoor = 0.4", "fog_distance = 60", "rim_strength = 3", "clouds = 0.3"];
    let (mut frame, mut renderer) =
        (yard(Environment::default()), reference_renderer(Quality::HIGH));
    let mut render = |row: &str| {
        let others = defaults
            .into_iter()
            .filter(|default| default.split(' ').next() != row.split(' ').next());
        frame.environment =
            environment_at(10.0, &others.chain([row]).collect::<Vec<_>>().join("\n"));
        renderer.draw(&frame, None).unwrap()
    };
    let plain = render("");
    let rows = rows.split([';', '\n']).map(str::trim);
    assert_eq!(rows.filter(|row| is_similar(&render(row), &plain)).collect::<Vec<_>>(), [""; 0]);
}
