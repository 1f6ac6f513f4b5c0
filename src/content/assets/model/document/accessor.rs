//! Reads any accessor as numbers: interleaved, sparse, quantised or plain.

use bytemuck::Pod;
use gltf::json::accessor::ComponentType;
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};

use super::document::{Document, size};
use crate::math::FloatOps;

/// Far beyond any real use, and small enough that products stay finite.
pub(super) const LARGEST_NUMBER: f32 = 1e9;

/// Elements of `width` numbers each.
pub(super) struct Numbers<T> {
    pub values: Vec<T>,
    pub width: usize,
}

impl Numbers<f32> {
    pub fn count(&self) -> usize {
        self.values.len() / self.width
    }

    /// Each element, with `fill` standing in for any numbers that it lacks.
    pub fn rows<const N: usize>(&self, fill: f32) -> impl Iterator<Item = [f32; N]> {
        let width = self.width.min(N);
        self.values.chunks_exact(self.width).map(move |own| {
            let mut row = [fill; N];
            row[..width].copy_from_slice(&own[..width]);
            row
        })
    }
}

impl Document {
    pub fn floats(&self, index: Index<Accessor>) -> Result<Numbers<f32>, String> {
        let (kind, Numbers { values: bytes, width }) = self.packed(index)?;
        let is_normalized = self.get(index)?.normalized;
        let unit = |largest: f32| is_normalized.then_some(largest);
        let values = match kind {
            ComponentType::I8 => scaled(&bytes, unit(i8::MAX.into()), |own: i8| own as f32),
            ComponentType::U8 => scaled(&bytes, unit(u8::MAX.into()), |own: u8| own as f32),
            ComponentType::I16 => scaled(&bytes, unit(i16::MAX.into()), |own: i16| own as f32),
            ComponentType::U16 => scaled(&bytes, unit(u16::MAX.into()), |own: u16| own as f32),
            ComponentType::U32 => scaled(&bytes, unit(u32::MAX as f32), |own: u32| own as f32),
            ComponentType::F32 => typed(&bytes),
        };
        if !values.iter().all(|value| value.abs() <= LARGEST_NUMBER) {
            return Err(format!(
                "accessor {index} holds NaN, infinity or a huge number; mend the model and export it again"
            ));
        }
        Ok(Numbers { values, width })
    }

    pub fn integers(&self, index: Index<Accessor>) -> Result<Vec<u32>, String> {
        // First, since `limits` counts these as one number each.
        if self.get(index)?.type_ != Checked::Valid(gltf::accessor::Dimensions::Scalar) {
            return Err(damaged(index));
        }
        let (kind, Numbers { values: bytes, .. }) = self.packed(index)?;
        whole_numbers(kind, &bytes).ok_or_else(|| damaged(index))
    }

    /// The bytes of its numbers, end to end. `limits` has seen to it that they are not too many.
    fn packed(&self, index: Index<Accessor>) -> Result<(ComponentType, Numbers<u8>), String> {
        let damaged = || damaged(index);
        let accessor = self.get(index)?;
        let (Checked::Valid(kind), Checked::Valid(shape)) =
            (accessor.component_type, accessor.type_)
        else {
            return Err(damaged());
        };
        let (kind, width) = (kind.0, shape.multiplicity());
        let element = kind.size() * width;
        let mut values = vec![0; size(accessor.count) * element];
        if let Some(view) = accessor.buffer_view {
            let (bytes, stride) = self.view(view)?;
            let (offset, stride) =
                (accessor.byte_offset.map_or(0, size), stride.unwrap_or(element));
            let run = if stride == element { values.len().max(1) } else { element };
            for (index, own) in values.chunks_mut(run).enumerate() {
                own.copy_from_slice(nth(bytes, offset, stride, index, run).ok_or_else(damaged)?);
            }
        }
        if let Some(sparse) = &accessor.sparse {
            let Checked::Valid(place_kind) = sparse.indices.component_type else {
                return Err(damaged());
            };
            let count = size(sparse.count).min(size(accessor.count));
            let (places, offset) =
                (self.view(sparse.indices.buffer_view)?.0, sparse.indices.byte_offset);
            let places = nth(places, size(offset), 0, 0, count * place_kind.0.size());
            let places = places.and_then(|own| whole_numbers(place_kind.0, own));
            let replacements = self.view(sparse.values.buffer_view)?.0;
            for (entry, place) in places.ok_or_else(damaged)?.into_iter().enumerate() {
                let row = values.chunks_mut(element).nth(place as usize);
                let bytes =
                    nth(replacements, size(sparse.values.byte_offset), element, entry, element);
                row.ok_or_else(damaged)?.copy_from_slice(bytes.ok_or_else(damaged)?);
            }
        }
        Ok((kind, Numbers { values, width }))
    }
}

pub(super) fn damaged(index: Index<Accessor>) -> String {
    format!("accessor {index} does not fit its data; export it again")
}

fn nth(bytes: &[u8], offset: usize, stride: usize, index: usize, length: usize) -> Option<&[u8]> {
    bytes.get(offset..)?.get(stride.checked_mul(index)?..)?.get(..length)
}

/// glTF is little-endian, as is every machine that wgpu draws on.
fn typed<T: Pod>(bytes: &[u8]) -> Vec<T> {
    let mut values = vec![T::zeroed(); bytes.len() / size_of::<T>()];
    bytemuck::cast_slice_mut(&mut values).copy_from_slice(bytes);
    values
}

/// `unit` is the value that stands for 1, if they are normalised.
fn scaled<T: Pod>(bytes: &[u8], unit: Option<f32>, widen: impl Fn(T) -> f32) -> Vec<f32> {
    let values = typed::<T>(bytes);
    match unit {
        Some(unit) => values.iter().map(|&own| (widen(own) / unit).at_least(-1.0)).collect(),
        None => values.iter().map(|&own| widen(own)).collect(),
    }
}

/// Some exporters call their indices signed.
fn whole_numbers(kind: ComponentType, bytes: &[u8]) -> Option<Vec<u32>> {
    match kind {
        ComponentType::U8 | ComponentType::I8 => {
            Some(bytes.iter().map(|&own| own as u32).collect())
        }
        ComponentType::U16 | ComponentType::I16 => {
            Some(typed::<u16>(bytes).iter().map(|&own| own as u32).collect())
        }
        ComponentType::U32 => Some(typed(bytes)),
        ComponentType::F32 => None,
    }
}
