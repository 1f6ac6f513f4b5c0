//! Small models for test scenes.

use std::f32::consts::{PI, TAU};

use super::*;

pub fn painted(color: [f32; 3], metallic: f32, roughness: f32) -> Value {
    let [r, g, b] = color;
    json!({ "pbrMetallicRoughness": {
        "baseColorFactor": [r, g, b, 1.0], "metallicFactor": metallic, "roughnessFactor": roughness,
    } })
}

/// The corners of triangles that cover a square from 0 to 1.
fn grid(cells: u8) -> impl Iterator<Item = Vec2> {
    let corners = (0..cells).flat_map(move |row| (0..cells).map(move |column| (column, row)));
    corners.flat_map(move |(column, row)| {
        let first = Vec2::new(column.into(), row.into());
        SQUARE.map(|[x, y, _]| (first + (Vec2::new(x, y) + 1.0) / 2.0) / f32::from(cells))
    })
}

/// Of radius 1, once on each of these nodes.
pub fn balls(nodes: Value, material: Value) -> Arc<Model> {
    let on_ball = |at: Vec2| {
        let turn = Quat::from_rotation_y(-at.x.fract() * TAU) * Quat::from_rotation_x(at.y * PI);
        ((turn * Vec3::NEG_Y * 1e4).round() / 1e4 + 0.0).to_array()
    };
    let (points, mut fixture) = (grid(24).map(on_ball).collect::<Vec<_>>(), Fixture::new(nodes));
    fixture.mesh(&points);
    fixture.json["meshes"][0]["primitives"][0]["attributes"]["NORMAL"] =
        fixture.floats(&points).into();
    finish(fixture, material)
}

pub fn ball(material: Value) -> Arc<Model> {
    balls(json!([{ "mesh": 0 }]), material)
}

/// As large as a [`square`], and pinned along its top.
pub fn banner(mut material: Value) -> Arc<Model> {
    let mut fixture = Fixture::new(json!([{ "mesh": 0 }]));
    fixture.mesh(&grid(6).map(|at| (at * 2.0 - 1.0).extend(0.0).to_array()).collect::<Vec<_>>());
    let colors = fixture.floats(&grid(6).map(|at| [1.0, 1.0, 1.0, 1.0 - at.y]).collect::<Vec<_>>());
    fixture.json["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = colors.into();
    (material["extras"], material["doubleSided"]) = (json!({ "wind": 1 }), true.into());
    finish(fixture, material)
}

/// One light of `KHR_lights_punctual`, and no mesh.
pub fn lamp(light: Value) -> Arc<Model> {
    let mut fixture =
        Fixture::new(json!([{ "extensions": { "KHR_lights_punctual": { "light": 0 } } }]));
    fixture.json["extensions"]["KHR_lights_punctual"]["lights"] = json!([light]);
    Arc::new(fixture.parse().unwrap())
}

pub fn sized(size: f32) -> Affine3A {
    Affine3A::from_scale(Vec3::splat(size))
}

/// A [`square`] whose texture 0 is a chequer of `a` and `b`, with 8 cells a side.
pub fn chequered([a, b]: [[u8; 4]; 2], material: Value) -> Arc<Model> {
    use base64::prelude::*;
    let chequer = RgbaImage::from_fn(64, 64, |x, y| {
        image::Rgba(if (x / 8 + y / 8) % 2 == 0 { a } else { b })
    });
    let mut png = std::io::Cursor::new(Vec::new());
    chequer.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let mut fixture = Fixture::new(json!([{ "mesh": 0 }]));
    fixture.mesh(&SQUARE);
    let uvs = fixture.floats(&SQUARE.map(|[x, y, _]| [x / 2.0 + 0.5, y / 2.0 + 0.5]));
    fixture.json["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = uvs.into();
    let uri = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png.get_ref()));
    (fixture.json["images"], fixture.json["textures"]) =
        (json!([{ "uri": uri }]), json!([{ "source": 0 }]));
    finish(fixture, material)
}
