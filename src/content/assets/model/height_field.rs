//! Generates the mesh of a height field.

use glam::{UVec2, Vec3};

use super::block_out::{generated_model, matte};
use super::{Model, Primitive, Vertex};

/// The mesh is cut into chunks of this many squares a side, so that those out of view are culled.
const CHUNK_SQUARES: u32 = 32;
/// Steep ground fades to this colour, in linear space.
const ROCK: Vec3 = Vec3::new(0.2, 0.18, 0.16);

/// Heights on a regular grid, which is centred on the origin.
pub struct HeightField {
    pub size: Vec3,
    /// Along X and Z. There is one more height than there are squares.
    pub squares: UVec2,
    /// By row along X. Each is a fraction of the size.
    pub heights: Vec<f32>,
}

impl HeightField {
    /// The bytes that the model of a grid takes.
    pub fn model_bytes(squares: UVec2) -> u64 {
        let points = squares.map(|count| count + count.div_ceil(CHUNK_SQUARES)).as_u64vec2();
        points.element_product() * (size_of::<Vertex>() + size_of::<[u32; 6]>()) as u64
    }

    /// `color` is in linear space.
    pub fn model(&self, id: u64, color: Vec3) -> Model {
        let starts = |count: u32| (0..count).step_by(CHUNK_SQUARES as usize);
        let chunks = starts(self.squares.y)
            .flat_map(|z| starts(self.squares.x).map(move |x| UVec2::new(x, z)))
            .map(|first| self.chunk(first, color));
        generated_model(id, chunks, matte(Vec3::ONE))
    }

    fn chunk(&self, first: UVec2, color: Vec3) -> Primitive {
        let UVec2 { x: columns, y: rows } = (self.squares - first).min(UVec2::splat(CHUNK_SQUARES));
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        vertices.reserve_exact(((columns + 1) * (rows + 1)) as usize);
        indices.reserve_exact((columns * rows * 6) as usize);
        for z in 0..=rows {
            for x in 0..=columns {
                let (near, far) = (z * (columns + 1) + x, (z + 1) * (columns + 1) + x);
                if x < columns && z < rows {
                    indices.extend([near, far, near + 1, near + 1, far, far + 1]);
                }
                vertices.push(self.vertex(first.x + x, first.y + z, color));
            }
        }
        Primitive { vertices, indices, ..Primitive::default() }
    }

    fn vertex(&self, x: u32, z: u32, color: Vec3) -> Vertex {
        let along_x = self.point(x + 1, z) - self.point(x.saturating_sub(1), z);
        let along_z = self.point(x, z + 1) - self.point(x, z.saturating_sub(1));
        let (position, normal) = (self.point(x, z), along_z.cross(along_x).normalize_or(Vec3::Y));
        // Hollows are darker, and a speckle shows the lie of the ground where the light does not.
        let speckle = fastrand::Rng::with_seed(u64::from(x) << 32 | u64::from(z)).f32();
        let shade = 0.6 + 0.6 * position.y / self.size.y + 0.2 * speckle;
        let color = color.lerp(ROCK, ((0.85 - normal.y) / 0.2).clamp(0.0, 1.0)) * shade;
        Vertex {
            position: position.into(),
            normal: normal.into(),
            uvs: [[0.0; 2]; 2],
            color: color.min(Vec3::ONE).extend(1.0).into(),
            joints: [0; 4],
            weights: [1.0, 0.0, 0.0, 0.0],
        }
    }

    fn point(&self, x: u32, z: u32) -> Vec3 {
        let UVec2 { x: columns, y: rows } = self.squares;
        let (x, z) = (x.min(columns), z.min(rows));
        let height = self.heights[(z * (columns + 1) + x) as usize];
        Vec3::new(x as f32 / columns as f32 - 0.5, height, z as f32 / rows as f32 - 0.5) * self.size
    }
}
