//! Generates the boxes, ramps and stairs that a level is blocked out with.
//!
//! Each fills a cube of one metre that stands on the origin, and a piece's transform gives it its
//! size. So shapes of every size share one mesh, and are drawn together.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use xxhash_rust::xxh3::xxh3_64;

use super::{AlphaMode, Material, Mesh, Model, ModelPart, Primitive, Vertex};
use crate::anim::{Joint, Skeleton};
use crate::math::{Bounds, Transform};

/// Ramps and stairs rise towards +Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlockOut {
    Ramp,
    /// A box is a flight of one step.
    Steps(u16),
}

const UNIT_BOUNDS: Bounds =
    Bounds { min: Vec3::new(-0.5, 0.0, -0.5), max: Vec3::new(0.5, 1.0, 0.5) };

impl BlockOut {
    pub const BOX: Self = Self::Steps(1);

    /// `color` is in linear space.
    pub fn model(self, color: Vec3) -> Model {
        let material = Material { is_block_out: true, ..matte(color) };
        generated_model(
            xxh3_64(format!("{self:?} {color}").as_bytes()),
            [self.primitive()],
            material,
        )
    }

    fn primitive(self) -> Primitive {
        let mut faces = Faces::default();
        match self {
            Self::Ramp => {
                let [foot, top, heel] = [[-0.5, 0.0], [0.5, 1.0], [0.5, 0.0]].map(Vec2::from);
                for edge in [[foot, top], [top, heel], [heel, foot]] {
                    faces.add_across(edge);
                }
                faces.add_sides(&[foot, top, heel]);
            }
            Self::Steps(count) => {
                let at = |along: u16, up: u16| {
                    Vec2::new(along.into(), up.into()) / f32::from(count) - Vec2::X * 0.5
                };
                for step in 0..count {
                    let [nose, back] = [at(step, step + 1), at(step + 1, step + 1)];
                    faces.add_across([at(step, step), nose]);
                    faces.add_across([nose, back]);
                    faces.add_sides(&[at(step, 0), nose, back, at(step + 1, 0)]);
                }
                faces.add_across([at(count, count), at(count, 0)]);
                faces.add_across([at(count, 0), at(0, 0)]);
            }
        }
        let Faces { vertices, indices } = faces;
        Primitive { vertices, indices, ..Primitive::default() }
    }
}

/// The faces of a profile that is extruded along X. A point of the profile is `[z, y]`, and points
/// run clockwise.
#[derive(Default)]
struct Faces {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Faces {
    fn add_across(&mut self, [from, to]: [Vec2; 2]) {
        let corners = [(-0.5, from), (-0.5, to), (0.5, to), (0.5, from)];
        let corners = corners.map(|(x, point)| Vec3::new(x, point.y, point.x));
        self.add(&corners, Bounds::from_points(corners));
    }

    fn add_sides(&mut self, profile: &[Vec2]) {
        let side = |x| profile.iter().map(move |point| Vec3::new(x, point.y, point.x));
        self.add(&side(0.5).collect::<Vec<_>>(), UNIT_BOUNDS);
        self.add(&side(-0.5).rev().collect::<Vec<_>>(), UNIT_BOUNDS);
    }

    /// Adds a convex face. Its two sets of texture coordinates are the distances to the near and
    /// far edges of `outline`, along the axes that `shaders/common/block_out.wgsl` chooses.
    fn add(&mut self, corners: &[Vec3], outline: Bounds) {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
        let project = |offset: Vec3| match normal.abs() {
            facing if facing.y > 0.5 => offset.xz(),
            facing if facing.x > 0.5 => offset.zy(),
            _ => offset.xy(),
        };
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.iter().map(|&corner| Vertex {
            position: corner.into(),
            normal: normal.into(),
            uvs: [corner - outline.min, outline.max - corner].map(|offset| project(offset).into()),
            color: [1.0; 4],
            joints: [0; 4],
            weights: [1.0, 0.0, 0.0, 0.0],
        }));
        let fan = (2..corners.len() as u32).flat_map(|corner| [0, corner - 1, corner]);
        self.indices.extend(fan.map(|corner| first + corner));
    }
}

/// A model of one node, with a mesh for each primitive.
pub(super) fn generated_model(
    id: u64,
    primitives: impl IntoIterator<Item = Primitive>,
    material: Material,
) -> Model {
    let joint = Joint {
        name: String::new(),
        parent: None,
        rest: Transform::IDENTITY,
        morph_weights: Vec::new(),
    };
    let (mut meshes, mut parts) = (Vec::new(), Vec::new());
    for (mesh, primitive) in primitives.into_iter().enumerate() {
        let positions = primitive.vertices.iter().map(|vertex| vertex.position.into());
        let joint_bounds = vec![(0, Bounds::from_points(positions))];
        parts.push(ModelPart { joint: 0, mesh, skin: None, instance: None, joint_bounds });
        meshes.push(Mesh { primitives: vec![primitive], has_weights: false });
    }
    Model {
        id,
        skeleton: Arc::new(Skeleton::new(vec![joint])),
        node_indices: vec![0],
        meshes,
        skins: Vec::new(),
        parts,
        lights: Vec::new(),
        materials: vec![material],
        clips: Vec::new(),
        warnings: Vec::new(),
    }
}

pub(super) fn matte(color: Vec3) -> Material {
    Material {
        base_color: color.extend(1.0),
        metallic: 0.0,
        roughness: 0.85,
        specular: Vec3::splat(0.04),
        grazing_specular: 1.0,
        is_specular_glossiness: false,
        uv_sets: Vec::new(),
        emissive: Vec3::ZERO,
        normal_scale: 1.0,
        occlusion_strength: 1.0,
        alpha: AlphaMode::Opaque,
        double_sided: false,
        unlit: false,
        wind: 0.0,
        is_block_out: false,
        base_color_map: None,
        metallic_roughness_map: None,
        normal_map: None,
        occlusion_map: None,
        emissive_map: None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The signed volume is right only if the surface is closed and every face points outwards.
    #[test]
    fn each_shape_encloses_its_volume() {
        for (shape, expected) in
            [(BlockOut::BOX, 1.0), (BlockOut::Ramp, 0.5), (BlockOut::Steps(4), 0.625)]
        {
            let Primitive { vertices, indices, .. } = shape.primitive();
            let corner = |index: u32| Vec3::from(vertices[index as usize].position) + 3.0;
            let triangles = indices.as_chunks().0.iter().map(|triangle| triangle.map(corner));
            let volume: f32 = triangles.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
            assert!((volume - expected).abs() < 1e-3, "{shape:?} holds {volume}");
        }
    }
}
