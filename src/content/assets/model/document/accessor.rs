//! Reads glTF accessors, including interleaved, sparse and quantised ones.

use bytemuck::Pod;
use gltf::json::accessor::ComponentType;
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};

use super::{Document, size};
use crate::math::FloatOps;

/// Far beyond any real use, and small enough that products stay finite.
pub const MAX_MAGNITUDE: f32 = 1e9;

/// An accessor's data: a flat list of elements with `width` components each.
pub struct Elements<T> {
    pub values: Vec<T>,
    pub width: usize,
}

impl Elements<f32> {
    pub fn count(&self) -> usize {
        self.values.len() / self.width
    }

    /// Each element as an array, with `fill` for any missing components.
    pub fn rows<const N: usize>(&self, fill: f32) -> impl Iterator<Item = [f32; N]> {
        let width = self.width.min(N);
        self.values.chunks_exact(self.width).map(move |element| {
            let mut row = [fill; N];
            row[..width].copy_from_slice(&element[..width]);
            row
        })
    }
}

impl Document {
    pub fn floats(&self, index: Index<Accessor>) -> Result<Elements<f32>, String> {
        match self.repaired_floats(index)? {
            (elements, false) => Ok(elements),
            (_, true) => Err(format!(
                "accessor {index} holds NaN, infinity or a huge number; fix the model and export it again"
            )),
        }
    }

    /// Reads NaN, infinity and huge numbers as zero, and also returns whether there were any.
    pub fn repaired_floats(&self, index: Index<Accessor>) -> Result<(Elements<f32>, bool), String> {
        let (component_type, Elements { values: bytes, width }) = self.packed_bytes(index)?;
        let is_normalized = self.get(index)?.normalized;
        let unit = |max: f32| is_normalized.then_some(max);
        let mut values = match component_type {
            ComponentType::I8 => to_floats(&bytes, unit(i8::MAX.into()), |value: i8| value as f32),
            ComponentType::U8 => to_floats(&bytes, unit(u8::MAX.into()), |value: u8| value as f32),
            ComponentType::I16 => {
                to_floats(&bytes, unit(i16::MAX.into()), |value: i16| value as f32)
            }
            ComponentType::U16 => {
                to_floats(&bytes, unit(u16::MAX.into()), |value: u16| value as f32)
            }
            ComponentType::U32 => {
                to_floats(&bytes, unit(u32::MAX as f32), |value: u32| value as f32)
            }
            ComponentType::F32 => cast_values(&bytes),
        };
        let is_usable = |value: f32| value.abs() <= MAX_MAGNITUDE;
        let is_damaged = !values.iter().all(|&value| is_usable(value));
        if is_damaged {
            values.iter_mut().filter(|value| !is_usable(**value)).for_each(|value| *value = 0.0);
        }
        Ok((Elements { values, width }, is_damaged))
    }

    pub fn integers(&self, index: Index<Accessor>) -> Result<Vec<u32>, String> {
        // Check this before allocating, because `limits` assumes one number for each index.
        if self.get(index)?.type_ != Checked::Valid(gltf::accessor::Dimensions::Scalar) {
            return Err(damaged(index));
        }
        let (component_type, Elements { values: bytes, .. }) = self.packed_bytes(index)?;
        read_indices(component_type, &bytes).ok_or_else(|| damaged(index))
    }

    /// The accessor's bytes with no gaps. `limits` has already checked that the size is acceptable.
    fn packed_bytes(
        &self,
        index: Index<Accessor>,
    ) -> Result<(ComponentType, Elements<u8>), String> {
        let damaged = || damaged(index);
        let accessor = self.get(index)?;
        let (Checked::Valid(component_type), Checked::Valid(shape)) =
            (accessor.component_type, accessor.type_)
        else {
            return Err(damaged());
        };
        let (component_type, width) = (component_type.0, shape.multiplicity());
        let element_size = component_type.size() * width;
        let mut values = vec![0; size(accessor.count) * element_size];
        if let Some(view) = accessor.buffer_view {
            let (bytes, stride) = self.view(view)?;
            let (offset, stride) =
                (accessor.byte_offset.map_or(0, size), stride.unwrap_or(element_size));
            let chunk_size =
                if stride == element_size { values.len().max(1) } else { element_size };
            for (index, chunk) in values.chunks_mut(chunk_size).enumerate() {
                chunk.copy_from_slice(
                    element_bytes(bytes, offset, stride, index, chunk_size).ok_or_else(damaged)?,
                );
            }
        }
        if let Some(sparse) = &accessor.sparse {
            let Checked::Valid(index_type) = sparse.indices.component_type else {
                return Err(damaged());
            };
            let count = size(sparse.count).min(size(accessor.count));
            let (indices, offset) =
                (self.view(sparse.indices.buffer_view)?.0, sparse.indices.byte_offset);
            let indices = element_bytes(indices, size(offset), 0, 0, count * index_type.0.size());
            let indices = indices.and_then(|bytes| read_indices(index_type.0, bytes));
            let replacements = self.view(sparse.values.buffer_view)?.0;
            for (entry, target) in indices.ok_or_else(damaged)?.into_iter().enumerate() {
                let row = values.chunks_mut(element_size).nth(target as usize);
                let bytes = element_bytes(
                    replacements,
                    size(sparse.values.byte_offset),
                    element_size,
                    entry,
                    element_size,
                );
                row.ok_or_else(damaged)?.copy_from_slice(bytes.ok_or_else(damaged)?);
            }
        }
        Ok((component_type, Elements { values, width }))
    }
}

pub fn damaged(index: Index<Accessor>) -> String {
    format!("accessor {index} does not fit its data; export it again")
}

fn element_bytes(
    bytes: &[u8],
    offset: usize,
    stride: usize,
    index: usize,
    length: usize,
) -> Option<&[u8]> {
    bytes.get(offset..)?.get(stride.checked_mul(index)?..)?.get(..length)
}

/// glTF is little-endian, as is every machine that wgpu supports.
fn cast_values<T: Pod>(bytes: &[u8]) -> Vec<T> {
    let mut values = vec![T::zeroed(); bytes.len() / size_of::<T>()];
    bytemuck::cast_slice_mut(&mut values).copy_from_slice(bytes);
    values
}

/// For normalised integers, `unit` is the value that represents 1.
fn to_floats<T: Pod>(bytes: &[u8], unit: Option<f32>, widen: impl Fn(T) -> f32) -> Vec<f32> {
    let values = cast_values::<T>(bytes);
    match unit {
        Some(unit) => values.iter().map(|&value| (widen(value) / unit).at_least(-1.0)).collect(),
        None => values.iter().map(|&value| widen(value)).collect(),
    }
}

/// Signed types are read as unsigned, because some exporters mislabel their indices.
fn read_indices(component_type: ComponentType, bytes: &[u8]) -> Option<Vec<u32>> {
    match component_type {
        ComponentType::U8 | ComponentType::I8 => {
            Some(bytes.iter().map(|&value| value as u32).collect())
        }
        ComponentType::U16 | ComponentType::I16 => {
            Some(cast_values::<u16>(bytes).iter().map(|&value| value as u32).collect())
        }
        ComponentType::U32 => Some(cast_values(bytes)),
        ComponentType::F32 => None,
    }
}
