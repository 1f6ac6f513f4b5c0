//! The built-in models. They are written as glTF and loaded like any other.

use std::f32::consts::{PI, TAU};
use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use crate::content::Model;
use crate::math;

pub const NAMES: [&str; 4] = ["sphere", "box", "ring", "beam"];

/// Finds a built-in model. Each is one metre across, except that the beam is a tube 0.1 m wide that
/// runs one metre along +Z.
pub fn built_in(name: &str) -> Option<Arc<Model>> {
    static MODELS: LazyLock<[Option<Arc<Model>>; 4]> = LazyLock::new(|| {
        [sphere(), cube(), ring(), beam()].map(|grid| grid.into_model(false).map(Arc::new))
    });
    MODELS[NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))?].clone()
}

/// The built-in box in stone grey, for use as a floor.
#[cfg_attr(not(feature = "client"), allow(dead_code))]
pub fn grey_box() -> Option<Arc<Model>> {
    let mut model = cube().into_model(false)?;
    model.materials.first_mut()?.base_color = Vec3::splat(0.13).extend(1.0);
    model.id = !model.id;
    Some(Arc::new(model))
}

fn sphere() -> GridMesh {
    GridMesh::new(25, 13, |uv| {
        let (around, (width, height)) = (Vec2::from_angle(uv.x * TAU), math::sin_cos(uv.y * PI));
        let normal = Vec3::new(around.y * width, height, around.x * width);
        (normal / 2.0, normal)
    })
}

fn cube() -> GridMesh {
    let mut cube = GridMesh::default();
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let up = Vec3::new(normal.y, normal.z, normal.x);
        let face = |uv: Vec2| normal / 2.0 + up.cross(normal) * (uv.x - 0.5) + up * (0.5 - uv.y);
        cube.add(2, 2, |uv| (face(uv), normal));
    }
    cube
}

fn ring() -> GridMesh {
    GridMesh::new(49, 7, |uv| {
        let (around, (rise, run)) = (Vec2::from_angle(uv.x * TAU), math::sin_cos(-uv.y * TAU));
        let out = Vec3::new(around.y, 0.0, around.x);
        let normal = out * run + Vec3::Y * rise;
        (out * 0.48 + normal * 0.02, normal)
    })
}

fn beam() -> GridMesh {
    GridMesh::new(2, 13, |uv| {
        let normal = Vec2::from_angle(uv.y * TAU).extend(0.0);
        (normal * 0.05 + Vec3::Z * uv.x, normal)
    })
}

/// A mesh made of grids of quads. Seen from the front, U runs right and V runs down.
#[derive(Default)]
pub struct GridMesh {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    indices: Vec<u32>,
}

impl GridMesh {
    /// `point` gives the position and normal at a texture coordinate.
    pub fn new(columns: usize, rows: usize, point: impl Fn(Vec2) -> (Vec3, Vec3)) -> Self {
        let mut grid = Self::default();
        grid.add(columns, rows, point);
        grid
    }

    fn add(&mut self, columns: usize, rows: usize, point: impl Fn(Vec2) -> (Vec3, Vec3)) {
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            let vertex = self.positions.len();
            let last = Vec2::new(columns as f32, rows as f32) - 1.0;
            let uv = Vec2::new(column as f32, row as f32) / last;
            let (position, normal) = point(uv);
            self.positions.push(position);
            self.normals.push(normal);
            self.uvs.push(uv);
            if row + 1 < rows && column + 1 < columns {
                let corners = [0, columns, 1, 1, columns, columns + 1];
                self.indices.extend(corners.map(|corner| (vertex + corner) as u32));
            }
        }
    }

    /// If the model is skinned, vertex n follows joint n + 1.
    pub fn into_model(self, is_skinned: bool) -> Option<Model> {
        const FLOAT: u32 = 5126;
        let count = self.positions.len();
        let (mut buffer, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
        let mut accessor = |bytes: &[u8], kind: &str, component: u32, count: usize| {
            let index = views.len();
            views.push(json!({"buffer": 0, "byteOffset": buffer.len(), "byteLength": bytes.len()}));
            accessors.push(json!({
                "bufferView": index, "type": kind, "componentType": component, "count": count,
            }));
            buffer.extend_from_slice(bytes);
            index
        };
        let mut attributes = json!({
            "POSITION": accessor(bytemuck::cast_slice(&self.positions), "VEC3", FLOAT, count),
            "NORMAL": accessor(bytemuck::cast_slice(&self.normals), "VEC3", FLOAT, count),
            "TEXCOORD_0": accessor(bytemuck::cast_slice(&self.uvs), "VEC2", FLOAT, count),
        });
        let indices =
            accessor(bytemuck::cast_slice(&self.indices), "SCALAR", 5125, self.indices.len());
        let mut nodes = vec![json!({"mesh": 0})];
        let mut skins: Vec<Value> = Vec::new();
        if is_skinned {
            let joints: Vec<[u16; 4]> = (0..count).map(|slot| [slot as u16, 0, 0, 0]).collect();
            let weights = vec![[1.0_f32, 0.0, 0.0, 0.0]; count];
            attributes["JOINTS_0"] =
                accessor(bytemuck::cast_slice(&joints), "VEC4", 5123, count).into();
            attributes["WEIGHTS_0"] =
                accessor(bytemuck::cast_slice(&weights), "VEC4", FLOAT, count).into();
            let joints: Vec<usize> = (1..=count).collect();
            nodes = vec![json!({}); count + 1];
            nodes[0] = json!({"mesh": 0, "skin": 0, "children": joints});
            skins.push(json!({"joints": joints}));
        }
        let document = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": nodes,
            "skins": skins,
            "meshes": [{"primitives": [{"attributes": attributes, "indices": indices, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.85}}],
            "accessors": accessors,
            "bufferViews": views,
            "buffers": [{"uri": "buffer", "byteLength": buffer.len()}],
        });
        Model::parse(document.to_string().as_bytes(), &mut |_| Ok(buffer.clone().into())).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_model_loads_and_faces_outwards() {
        for name in NAMES {
            let model = built_in(name).unwrap();
            let primitive = &model.meshes[0].primitives[0];
            for triangle in primitive.indices.as_chunks::<3>().0 {
                let vertices = triangle.map(|index| primitive.vertices[index as usize]);
                let [a, b, column] = vertices.map(|vertex| Vec3::from(vertex.position));
                assert!((b - a).cross(column - a).dot(vertices[0].normal.into()) > -1e-7, "{name}");
            }
        }
    }
}
