//! Tests that draw small images on the shared device and read their pixels.

mod crowds;
mod fixtures;
mod lighting;
mod materials;
mod models;
mod reference_images;
mod renderer;
mod scenery;
mod visibility;

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3};
use image::RgbaImage;
use serde_json::{Value, json};

use super::OffscreenRenderer;
use super::gpu::Gpu;
use super::quality::Quality;
use crate::content::model::fixture::GltfFixture;
use crate::content::{Color, Model};
use crate::fx::PointLight;
use crate::scene::{Frame, Overlay};

const IMAGE_SIZE: u32 = 64;
/// A square that faces a camera looking along +Z.
const SQUARE: [[f32; 3]; 6] =
    [[-1., -1., 0.], [-1., 1., 0.], [1., 1., 0.], [-1., -1., 0.], [1., 1., 0.], [1., -1., 0.]];

fn offscreen(quality: Quality) -> OffscreenRenderer {
    OffscreenRenderer::with_gpu(
        Gpu::shared(),
        Quality { shadow_map_size: 256, ..quality },
        [IMAGE_SIZE; 2],
    )
    .unwrap()
}

/// Returns a black world, with the camera 5 m in front of the origin.
fn black_frame() -> Frame {
    let mut frame = Frame { shadow_focus: (Vec3::ZERO, 4.0), ..Frame::default() };
    frame.camera.position.z = -5.0;
    let environment = &mut frame.environment;
    [environment.sky_color, environment.horizon_color, environment.ground_color] =
        [Color(Vec3::ZERO); 3];
    (environment.sun_strength.0, environment.ambient_strength.0, environment.bloom.0) =
        (0.0, 0.0, 0.0);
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

fn with_material(mut fixture: GltfFixture, material: Value) -> Arc<Model> {
    fixture.json["materials"] = json!([material]);
    fixture.json["meshes"][0]["primitives"][0]["material"] = 0.into();
    Arc::new(fixture.parse().unwrap())
}

fn square(material: Value) -> Arc<Model> {
    let mut fixture = GltfFixture::new(json!([{ "mesh": 0 }]));
    fixture.mesh(&SQUARE);
    with_material(fixture, material)
}

fn at(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::new(x, y, z))
}

fn project(frame: &Frame, point: Vec3) -> Vec2 {
    let clip = frame.camera.view_projection(1.0).project_point3(point);
    (Vec2::new(clip.x, -clip.y) + 1.0) / 2.0 * IMAGE_SIZE as f32
}

fn pixel_at(image: &RgbaImage, frame: &Frame, point: Vec3) -> [u8; 4] {
    let pixel = project(frame, point);
    image[(pixel.x as u32, pixel.y as u32)].0
}

fn count_bright_pixels(image: &RgbaImage) -> usize {
    image.pixels().filter(|pixel| pixel[0] > 60).count()
}
