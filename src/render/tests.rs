//! Draws small pictures on the shared device, and reads their pixels.

mod crowds;
mod pictures;
mod props;
mod world;

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3};
use image::RgbaImage;
use serde_json::{Value, json};

use super::gpu::Gpu;
use super::quality::Quality;
use super::{Offscreen, gpu, models, screen};
use crate::content::model::fixture::Fixture;
use crate::content::{Color, Model};
use crate::fx::Light;
use crate::scene::{Frame, Overlay};

const SIDE: u32 = 64;
/// Faces a camera that looks along +Z.
const SQUARE: [[f32; 3]; 6] =
    [[-1., -1., 0.], [-1., 1., 0.], [1., 1., 0.], [-1., -1., 0.], [1., 1., 0.], [1., -1., 0.]];

fn offscreen(quality: Quality) -> Offscreen {
    Offscreen::on(Gpu::shared(), Quality { shadow_size: 256, ..quality }, [SIDE; 2]).unwrap()
}

/// A black world, seen from 5 m before the origin.
fn night() -> Frame {
    let mut frame = Frame { shadow_focus: (Vec3::ZERO, 4.0), ..Frame::default() };
    frame.camera.position.z = -5.0;
    let look = &mut frame.environment;
    [look.sky_color, look.horizon_color, look.ground_color] = [Color(Vec3::ZERO); 3];
    (look.sun_strength.0, look.ambient_strength.0, look.bloom.0) = (0.0, 0.0, 0.0);
    frame
}

fn unlit(color: [f32; 4]) -> Value {
    json!({
        "pbrMetallicRoughness": { "baseColorFactor": color },
        "extensions": { "KHR_materials_unlit": {} },
    })
}

fn matte() -> Value {
    json!({ "pbrMetallicRoughness": { "metallicFactor": 0 } })
}

fn finish(mut fixture: Fixture, material: Value) -> Arc<Model> {
    fixture.json["materials"] = json!([material]);
    fixture.json["meshes"][0]["primitives"][0]["material"] = 0.into();
    Arc::new(fixture.parse().unwrap())
}

fn square(material: Value) -> Arc<Model> {
    let mut fixture = Fixture::new(json!([{ "mesh": 0 }]));
    fixture.mesh(&SQUARE);
    finish(fixture, material)
}

fn at(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::new(x, y, z))
}

fn project(frame: &Frame, point: Vec3) -> Vec2 {
    let clip = frame.camera.view_projection(1.0).project_point3(point);
    (Vec2::new(clip.x, -clip.y) + 1.0) / 2.0 * SIDE as f32
}

fn seen(picture: &RgbaImage, frame: &Frame, point: Vec3) -> [u8; 4] {
    let pixel = project(frame, point);
    picture[(pixel.x as u32, pixel.y as u32)].0
}

/// A morphing square whose corners each follow two joints, with weights that sum to 0.7.
fn limb() -> Arc<Model> {
    let mut fixture = Fixture::new(json!([{ "mesh": 0, "skin": 0 }, {}, {}]));
    fixture.mesh(&SQUARE);
    let weights = SQUARE.map(|[_, y, _]| [0.35 + y * 0.2, 0.35 - y * 0.2, 0.0, 0.0]);
    fixture.weigh(0, &[[0, 1, 0, 0]; 6], &weights);
    let targets = [SQUARE.map(|[x, y, _]| [x * y * 0.4, 0.0, 0.0]), [[0.0, 0.5, 0.0]; 6]]
        .map(|deltas| json!({ "POSITION": fixture.floats(&deltas) }));
    fixture.json["meshes"][0]["primitives"][0]["targets"] = json!(targets);
    let binds = [at(0.3, 0.0, 0.0), at(0.0, -0.2, 0.0)];
    let binds = fixture.floats(&binds.map(|bind| glam::Mat4::from(bind).to_cols_array()));
    fixture.json["skins"] = json!([{ "joints": [2, 1], "inverseBindMatrices": binds }]);
    finish(fixture, unlit([1.0; 4]))
}

#[test]
fn the_gpu_puts_vertices_where_the_cpu_does() {
    let (model, mut offscreen) = (limb(), offscreen(Quality::LOW));
    for (distance, turn, weights) in [(0.0, 0.5, [1.0, 0.0]), (100.0, -0.8, [0.3, 0.9])] {
        let mut frame = night();
        frame.camera.position.x = distance;
        // Another instance comes first, so that this one's data does not start at zero.
        frame.add(&model, &[at(distance, 0.0, -9.0); 3], &[0.7, 0.7]);
        let bent = at(distance + 0.4, -0.5, 0.0) * Affine3A::from_rotation_z(turn);
        let joints = [at(9.0, 9.0, 9.0), at(distance, 0.0, 0.5), bent];
        frame.add(&model, &joints, &weights);
        let picture = offscreen.draw(&frame, None).unwrap();

        let corners =
            model.positions(&model.parts[0], &model.meshes[0].primitives[0], &joints, &weights);
        let corners: Vec<_> = corners.map(|corner| project(&frame, corner)).collect();
        let mut covered = 0;
        for (x, y, pixel) in picture.enumerate_pixels() {
            let centre = Vec2::new(x as f32, y as f32) + 0.5;
            let inset = |t: &[Vec2]| {
                let edge = |i: usize| (centre - t[i]).perp_dot((t[(i + 1) % 3] - t[i]).normalize());
                edge(0).min(edge(1)).min(edge(2))
            };
            let inset = corners.chunks(3).map(inset).fold(f32::MIN, f32::max);
            if inset.abs() > 0.02 {
                assert_eq!(pixel[0] > 100, inset > 0.0, "pixel {x}, {y}");
            }
            covered += u32::from(pixel[0] > 100);
        }
        assert!(covered > 200, "{covered}");
    }
}

#[test]
fn a_part_is_culled_by_where_it_is_and_not_where_it_rests() {
    let (model, mut offscreen) = (limb(), offscreen(Quality::LOW));
    for (reach, shows) in [(6.0, true), (0.0, false)] {
        let mut frame = night();
        frame.camera.position.x = 6.0;
        frame.shadow_focus.0.y = 500.0;
        let moved = at(reach, 0.0, 0.0);
        frame.add(&model, &[Affine3A::IDENTITY, moved, moved], &[0.0; 2]);
        let picture = offscreen.draw(&frame, None).unwrap();
        assert_eq!(seen(&picture, &frame, Vec3::X * 6.0)[0] > 100, shows);
        assert_eq!(offscreen.renderer.stats().draws, u32::from(shows));
    }
}

#[test]
fn shadows_fall_away_from_the_sun_but_not_from_hidden_parts() {
    let model = square(matte());
    for quality in [Quality::LOW, Quality::HIGH] {
        let mut offscreen = offscreen(quality);
        for hidden in [false, true] {
            let mut frame = night();
            let look = &mut frame.environment;
            (look.sun_azimuth, look.sun_elevation, look.sun_strength.0) = (135.0, 0.0, 1.0);
            frame.add(&model, &[Affine3A::from_scale(Vec3::splat(4.0))], &[]);
            // Behind the camera and off to one side.
            frame.add(&model, &[at(7.0, 0.0, -8.0)], &[]).hidden = [hidden].into();
            let picture = offscreen.draw(&frame, None).unwrap();
            assert!(seen(&picture, &frame, Vec3::X)[0] > 150);
            assert_eq!(seen(&picture, &frame, Vec3::NEG_X)[0] < 40, !hidden);
        }
    }
}

#[test]
fn point_lights_and_glow_colour_only_what_they_reach() {
    let (model, mut frame) = (square(matte()), night());
    frame.add(&model, &[at(-1.5, 0.0, 0.0)], &[]);
    frame.add(&model, &[at(1.5, 0.0, 0.0)], &[]).glow = Vec3::Z;
    let light = Light { position: Vec3::new(-1.5, 0.0, -1.0), color: Vec3::X, range: 2.5 };
    // More lights than there is room for, none of which matters.
    frame.effects.lights = vec![Light { position: Vec3::Z * 90.0, ..light }; 200];
    frame.effects.lights.push(light);
    let picture = offscreen(Quality::LOW).draw(&frame, None).unwrap();
    let [lit, glowing] = [-1.5, 1.5].map(|x| seen(&picture, &frame, Vec3::X * x));
    assert!(lit[0] > 180 && lit[2] < 60, "{lit:?}");
    assert!(glowing[2] > 120 && glowing[0] < 40, "{glowing:?}");
}

#[test]
fn back_faces_show_only_if_double_sided_and_mirroring_changes_nothing() {
    let mut offscreen = offscreen(Quality::LOW);
    let turned = Affine3A::from_quat(Quat::from_rotation_y(std::f32::consts::PI));
    let mirror = Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0));
    for double_sided in [false, true] {
        let mut material = matte();
        material["doubleSided"] = double_sided.into();
        let model = square(material);
        for (place, front) in [(mirror, true), (turned, false), (turned * mirror, false)] {
            let mut frame = night();
            frame.effects.lights.push(Light { position: -Vec3::Z, color: Vec3::ONE, range: 9.0 });
            frame.add(&model, &[place], &[]);
            let picture = offscreen.draw(&frame, None).unwrap();
            assert_eq!(seen(&picture, &frame, Vec3::ZERO)[0] > 150, front || double_sided);
        }
    }
}

#[test]
fn a_normal_map_tilts_towards_the_right_and_the_top_of_its_image() {
    let mut fixture = Fixture::new(json!([{ "mesh": 0 }]));
    fixture.mesh(&SQUARE);
    let uvs = fixture.floats(&SQUARE.map(|[x, y, _]| [(1.0 - x) / 2.0, (1.0 - y) / 2.0]));
    fixture.json["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = uvs.into();
    let mut png = std::io::Cursor::new(Vec::new());
    let tilted = RgbaImage::from_pixel(2, 2, [200, 200, 200, 255].into());
    tilted.write_to(&mut png, image::ImageFormat::Png).unwrap();
    fixture.json["images"] = json!([{ "bufferView": fixture.view(png.get_ref()) }]);
    fixture.json["textures"] = json!([{ "source": 0 }]);
    let mut material = matte();
    material["normalTexture"] = json!({ "index": 0 });

    let mut frame = night();
    frame.add(&finish(fixture, material), &[Affine3A::IDENTITY], &[]);
    let mut offscreen = offscreen(Quality::LOW);
    for (side, lit) in [(-Vec3::X, true), (Vec3::Y, true), (Vec3::X, false), (-Vec3::Y, false)] {
        let position = side - Vec3::Z * 0.2;
        frame.effects.lights = vec![Light { position, color: Vec3::ONE, range: 9.0 }];
        let picture = offscreen.draw(&frame, None).unwrap();
        assert_eq!(seen(&picture, &frame, Vec3::ZERO)[0] > 100, lit, "from {side}");
    }
}

#[test]
fn the_nearer_blended_surface_is_on_top_and_a_mask_cuts_out() {
    let with_mode = |color, mode: &str| {
        let mut material = unlit(color);
        material["alphaMode"] = mode.into();
        square(material)
    };
    let (red, blue) =
        (with_mode([1., 0., 0., 0.7], "BLEND"), with_mode([0., 0., 1., 0.7], "BLEND"));
    let (cut, mut offscreen) = (with_mode([0., 1., 0., 0.4], "MASK"), offscreen(Quality::LOW));
    for red_depth in [-1.0, 1.0] {
        let mut frame = night();
        frame.add(&red, &[at(0.0, 0.0, red_depth)], &[]);
        frame.add(&blue, &[at(0.0, 0.0, 0.0)], &[]);
        frame.add(&cut, &[at(0.0, 0.0, -2.0)], &[]);
        let [r, g, b, _] = seen(&offscreen.draw(&frame, None).unwrap(), &frame, Vec3::ZERO);
        assert_eq!(r > b, red_depth < 0.0);
        assert!(r.min(b) > 100 && g < 60, "{r} {g} {b}");
    }
}

#[test]
fn copies_add_no_draws_and_a_model_that_is_gone_is_dropped() {
    let (model, mut offscreen) = (square(matte()), offscreen(Quality::LOW));
    for copies in [1, 300] {
        let mut frame = night();
        for copy in 0..copies {
            frame.add(&model, &[at(0.0, 0.0, copy as f32 * 0.001)], &[]);
        }
        offscreen.draw(&frame, None).unwrap();
        let stats = offscreen.renderer.stats();
        assert_eq!((stats.draws, stats.triangles, stats.models), (2, copies * 4, 1));
    }
    drop(model);
    for _ in 0..models::GRACE {
        offscreen.draw(&night(), None).unwrap();
    }
    assert_eq!(offscreen.renderer.stats().models, 0);
}

#[test]
fn any_window_size_is_skipped_or_drawn() {
    let mut frame = night();
    frame.add(&square(unlit([1.0; 4])), &[Affine3A::IDENTITY], &[]);
    for quality in [Quality { most_pixels: 900, ..Quality::LOW }, Quality::HIGH] {
        let mut offscreen = offscreen(quality);
        let before = offscreen.draw(&frame, None).unwrap();
        assert!(seen(&before, &frame, Vec3::ZERO)[0] > 100);
        let windows = [[0, 0], [800, 0], [1, 1], [u32::MAX, 1], [1, 700], [33, 7]];
        let renderer = &mut offscreen.renderer;
        let sizes = windows.map(|size| screen::drawable_size(size, renderer.gpu.largest_side()));
        assert_eq!(sizes[..3], [None, None, Some([1, 1])]);
        for size in sizes.into_iter().flatten() {
            let output = gpu::texture("window", size, wgpu::TextureFormat::Rgba8Unorm);
            renderer.draw(&frame, None, &renderer.gpu.device.create_texture(&output));
        }
        assert!(offscreen.draw(&frame, None).unwrap() == before);
    }
    for size in [[0, 0], [800, 0], [u32::MAX, 1], [8000, 8000]] {
        let error = Offscreen::on(Gpu::shared(), Quality::LOW, size).err().unwrap();
        assert!(error.contains("pixels a side"), "{error}");
    }
}

#[test]
fn the_overlay_keeps_its_colours_and_its_textures_outlive_the_device() {
    let (context, color) = (egui::Context::default(), egui::Color32::from_rgb(200, 100, 30));
    let overlay = || {
        let output = context.run_ui(egui::RawInput::default(), |ui| {
            let area = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::Vec2::splat(20.0));
            ui.painter().rect_filled(area, 0.0, color);
        });
        let primitives = context.tessellate(output.shapes, 1.0);
        Some(Overlay { primitives, textures: output.textures_delta, pixels_per_point: 1.0 })
    };
    let mut lost = Offscreen::on(Gpu::headless().unwrap(), Quality::LOW, [SIDE; 2]).unwrap();
    assert_eq!(lost.draw(&night(), overlay()).unwrap()[(10, 10)].0, color.to_array());
    lost.renderer.gpu.device.destroy();
    for _ in 0..2 {
        assert!(lost.draw(&night(), overlay()).is_err());
    }
    assert!(lost.renderer.gpu.is_lost());

    let mut fresh = offscreen(Quality::LOW);
    fresh.renderer.overlay.restore(&Gpu::shared(), lost.renderer.overlay.history);
    assert_eq!(fresh.draw(&night(), overlay()).unwrap()[(10, 10)].0, color.to_array());
}
