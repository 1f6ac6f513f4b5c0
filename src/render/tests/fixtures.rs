//! Small models for test scenes.

use std::f32::consts::{PI, TAU};

use super::*;

pub fn pbr_material(color: [f32; 3], metallic: f32, roughness: f32) -> Value {
    let [r, g, b] = color;
    json!({ "pbrMetallicRoughness": {
        "baseColorFactor": [r, g, b, 1.0], "metallicFactor": metallic, "roughnessFactor": roughness,
    } })
}

/// Yields the vertices of a grid of triangles that covers the unit square.
fn grid(cells: u8) -> impl Iterator<Item = Vec2> {
    let corners = (0..cells).flat_map(move |row| (0..cells).map(move |column| (column, row)));
    corners.flat_map(move |(column, row)| {
        let first = Vec2::new(column.into(), row.into());
        SQUARE.map(|[x, y, _]| (first + (Vec2::new(x, y) + 1.0) / 2.0) / f32::from(cells))
    })
}

/// Returns a model with a ball of radius 1 on each of these nodes.
pub fn balls(nodes: Value, material: Value) -> Arc<Model> {
    let on_ball = |uv: Vec2| {
        let rotation =
            Quat::from_rotation_y(-uv.x.fract() * TAU) * Quat::from_rotation_x(uv.y * PI);
        ((rotation * Vec3::NEG_Y * 1e4).round() / 1e4 + 0.0).to_array()
    };
    let (points, mut fixture) =
        (grid(24).map(on_ball).collect::<Vec<_>>(), GltfFixture::new(nodes));
    fixture.mesh(&points);
    fixture.json["meshes"][0]["primitives"][0]["attributes"]["NORMAL"] =
        fixture.floats(&points).into();
    with_material(fixture, material)
}

pub fn ball(material: Value) -> Arc<Model> {
    balls(json!([{ "mesh": 0 }]), material)
}

/// Returns a banner as large as a [`square`], pinned along its top edge.
pub fn banner(mut material: Value) -> Arc<Model> {
    let mut fixture = GltfFixture::new(json!([{ "mesh": 0 }]));
    fixture.mesh(&grid(6).map(|uv| (uv * 2.0 - 1.0).extend(0.0).to_array()).collect::<Vec<_>>());
    let colors = fixture.floats(&grid(6).map(|uv| [1.0, 1.0, 1.0, 1.0 - uv.y]).collect::<Vec<_>>());
    fixture.json["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = colors.into();
    (material["extras"], material["doubleSided"]) = (json!({ "wind": 1 }), true.into());
    with_material(fixture, material)
}

/// Returns a model with one `KHR_lights_punctual` light and no mesh.
pub fn lamp(light: Value) -> Arc<Model> {
    let mut fixture =
        GltfFixture::new(json!([{ "extensions": { "KHR_lights_punctual": { "light": 0 } } }]));
    fixture.json["extensions"]["KHR_lights_punctual"]["lights"] = json!([light]);
    Arc::new(fixture.parse().unwrap())
}

pub fn scaled(size: f32) -> Affine3A {
    Affine3A::from_scale(Vec3::splat(size))
}

/// Returns a [`square`] whose texture 0 is an 8 × 8 chequerboard of `a` and `b`.
pub fn chequered([a, b]: [[u8; 4]; 2], material: Value) -> Arc<Model> {
    use base64::prelude::*;
    let chequer = RgbaImage::from_fn(64, 64, |x, y| {
        image::Rgba(if (x / 8 + y / 8) % 2 == 0 { a } else { b })
    });
    let mut png = std::io::Cursor::new(Vec::new());
    chequer.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let mut fixture = GltfFixture::new(json!([{ "mesh": 0 }]));
    fixture.mesh(&SQUARE);
    let uvs = fixture.floats(&SQUARE.map(|[x, y, _]| [x / 2.0 + 0.5, y / 2.0 + 0.5]));
    fixture.json["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = uvs.into();
    let uri = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png.get_ref()));
    (fixture.json["images"], fixture.json["textures"]) =
        (json!([{ "uri": uri }]), json!([{ "source": 0 }]));
    with_material(fixture, material)
}

/// Returns a morphing square whose corners each follow two joints, with weights that sum to 0.7.
/// Or else each has eight weights, of which the weakest four are for the second joint.
pub fn skinned_square(has_eight_joints: bool) -> Arc<Model> {
    let mut fixture = GltfFixture::new(json!([{ "mesh": 0, "skin": 0 }, {}, {}]));
    fixture.mesh(&SQUARE);
    let weights = SQUARE.map(|[_, y, _]| [0.35 + y * 0.2, 0.35 - y * 0.2, 0.0, 0.0]);
    fixture.add_weights(0, &[[0, 1, 0, 0]; 6], &weights);
    if has_eight_joints {
        fixture.add_weights(0, &[[0; 4]; 6], &[[0.2; 4]; 6]);
        fixture.add_weights(1, &[[1; 4]; 6], &SQUARE.map(|[_, y, _]| [0.1 - y * 0.05; 4]));
    }
    let targets = [SQUARE.map(|[x, y, _]| [x * y * 0.4, 0.0, 0.0]), [[0.0, 0.5, 0.0]; 6]]
        .map(|deltas| json!({ "POSITION": fixture.floats(&deltas) }));
    fixture.json["meshes"][0]["primitives"][0]["targets"] = json!(targets);
    let binds = [at(0.3, 0.0, 0.0), at(0.0, -0.2, 0.0)];
    let binds = fixture.floats(&binds.map(|bind| glam::Mat4::from(bind).to_cols_array()));
    fixture.json["skins"] = json!([{ "joints": [2, 1], "inverseBindMatrices": binds }]);
    with_material(fixture, unlit([1.0; 4]))
}
