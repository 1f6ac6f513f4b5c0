//! Decodes primitives that are compressed with Draco, and points their accessors at the result.

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use gltf::json::accessor::ComponentType;
use gltf::json::mesh::Mode;
use gltf::json::validation::{Checked, USize64};
use gltf::json::{Accessor, Index, buffer};
use serde::Deserialize;
use serde_json::Value;

use super::{Document, limits, size};
use crate::content::catch_panic;

pub const EXTENSION: &str = "KHR_draco_mesh_compression";
/// Enough for every attribute that a vertex is likely to have, including those that are not read.
const MAX_VERTEX_BYTES: usize = 256;

/// A compressed primitive, as the file's JSON describes it.
struct CompressedPrimitive {
    view: Index<buffer::View>,
    /// Each accessor, with its attribute's id in the stream.
    attributes: Vec<(Index<Accessor>, u32)>,
    positions: Index<Accessor>,
    indices: Option<Index<Accessor>>,
}

impl CompressedPrimitive {
    fn read(primitive: &Value) -> Option<Self> {
        let (extension, accessors) =
            (&primitive["extensions"][EXTENSION], &primitive["attributes"]);
        let attribute = |(name, id): (&String, &Value)| {
            Some((Index::deserialize(&accessors[name]).ok()?, u32::deserialize(id).ok()?))
        };
        let mut attributes =
            Vec::from_iter(extension["attributes"].as_object()?.iter().filter_map(attribute));
        attributes.dedup_by_key(|(accessor, _)| *accessor);
        Some(Self {
            view: Index::deserialize(&extension["bufferView"]).ok()?,
            attributes,
            positions: Index::deserialize(&accessors["POSITION"]).ok()?,
            indices: Index::deserialize(&primitive["indices"]).ok(),
        })
    }
}

fn damaged() -> String {
    "its Draco data is damaged; export it again".into()
}

impl Document {
    /// Returns the views that held the compressed data.
    pub(super) fn decode_draco(&mut self) -> Result<Vec<Index<buffer::View>>, String> {
        let (mut views, plain_views) = (Vec::new(), self.views.len());
        for mesh in 0..self.root.meshes.len() {
            for index in 0..self.root.meshes[mesh].primitives.len() {
                let raw = &self.raw["meshes"][mesh]["primitives"][index];
                if raw["extensions"][EXTENSION].is_null() || raw["attributes"]["POSITION"].is_null()
                {
                    continue;
                }
                let primitive = CompressedPrimitive::read(raw).ok_or_else(damaged)?;
                // A file may also carry the plain data, for programs that lack Draco.
                if self
                    .get(primitive.positions)?
                    .buffer_view
                    .is_some_and(|it| it.value() < plain_views)
                {
                    continue;
                }
                if primitive.view.value() >= plain_views {
                    return Err(damaged());
                }
                self.decode_primitive(&primitive)
                    .map_err(|error| format!("mesh {mesh}: {error}"))?;
                self.root.meshes[mesh].primitives[index].mode = Checked::Valid(Mode::Triangles);
                views.push(primitive.view);
            }
        }
        if !views.is_empty() {
            limits::check_counts(&self.root, &self.raw)?;
        }
        Ok(views)
    }

    /// The limits have been checked against the counts that the accessors declare, so the stream
    /// is held to those. Some encoders add vertices at seams, and do not declare them.
    fn decode_primitive(&mut self, primitive: &CompressedPrimitive) -> Result<(), String> {
        let vertices = size(self.get(primitive.positions)?.count);
        let corners = size(self.get(primitive.indices.unwrap_or(primitive.positions))?.count);
        let max_vertices = 2 * vertices;
        let decode_limits =
            DecodeLimits::default().with_max_faces(corners as u64 / 3).with_max_decoded_bytes(
                (max_vertices * MAX_VERTEX_BYTES).min(limits::BYTES.max()) as u64,
            );
        let mut stream =
            DecoderBuffer::new(self.view(primitive.view)?.0).with_limits(decode_limits);
        let mut mesh = Mesh::new();
        let too_large =
            || "its Draco data holds more than the file declares; export it again".to_owned();
        match catch_panic(|| MeshDecoder::new().decode(&mut stream, &mut mesh)) {
            Some(Ok(())) if mesh.num_points() <= max_vertices => {}
            Some(Ok(())) => return Err(too_large()),
            Some(Err(error)) if error.kind() == draco_core::ErrorKind::LimitExceeded => {
                return Err(too_large());
            }
            _ => return Err(damaged()),
        }
        let corners = Vec::from_iter(mesh.faces().as_flattened().iter().map(|point| point.0));
        if corners.iter().any(|&point| point as usize >= mesh.num_points()) {
            return Err(damaged());
        }
        for &(accessor, id) in &primitive.attributes {
            let attribute = mesh.attribute_by_unique_id(id).ok_or_else(damaged)?;
            let Checked::Valid(shape) = self.get(accessor)?.type_ else { return Err(damaged()) };
            let width =
                Some(shape.multiplicity()).filter(|&width| width <= 4).ok_or_else(damaged)?;
            let mut values = catch_panic(|| attribute.read_f32s(mesh.num_points(), width))
                .ok_or_else(damaged)?;
            if primitive.indices.is_none() {
                let rows =
                    corners.iter().flat_map(|&point| &values[point as usize * width..][..width]);
                values = rows.copied().collect();
            }
            self.set_data(accessor, &values, width)?;
        }
        // Any index within the limits is exact as a float.
        let corners = Vec::from_iter(corners.into_iter().map(|point| point as f32));
        let Some(indices) = primitive.indices else { return Ok(()) };
        let Checked::Valid(kind) = &mut self.root.accessors[indices.value()].component_type else {
            return Err(damaged());
        };
        if mesh.num_points() >= 1 << (8 * kind.0.size()).min(31) {
            kind.0 = ComponentType::U32;
        }
        self.set_data(indices, &corners, 1)
    }

    /// Gives an accessor a new view of these values, in its own component type.
    fn set_data(
        &mut self,
        index: Index<Accessor>,
        values: &[f32],
        width: usize,
    ) -> Result<(), String> {
        let Checked::Valid(kind) = self.get(index)?.component_type else { return Err(damaged()) };
        let mut bytes = Vec::with_capacity(values.len() * kind.0.size());
        for &value in values {
            match kind.0 {
                ComponentType::F32 => bytes.extend(value.to_le_bytes()),
                integer => bytes.extend(&(value as i32).to_le_bytes()[..integer.size()]),
            }
        }
        self.total_bytes += bytes.len();
        limits::BYTES.check(self.total_bytes)?;
        let view = self.root.push(buffer::View {
            buffer: Index::new(self.buffers.len() as u32),
            byte_length: USize64(bytes.len() as u64),
            byte_offset: None,
            // Repacking aligns the elements of a view that has a stride.
            byte_stride: (width > 1).then(|| buffer::Stride(width * kind.0.size())),
            name: None,
            target: None,
            extensions: None,
            extras: Default::default(),
        });
        self.views.push((self.buffers.len(), 0..bytes.len()));
        self.buffers.push(bytes);
        let accessor = &mut self.root.accessors[index.value()];
        (accessor.buffer_view, accessor.byte_offset) = (Some(view), None);
        accessor.count = USize64((values.len() / width) as u64);
        Ok(())
    }
}
