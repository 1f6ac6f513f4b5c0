//! Reads any accessor as numbers: interleaved, sparse, quantised or plain.

use gltf::json::accessor::ComponentType;
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};

use super::document::{Document, size};

const MOST_NUMBERS: usize = 64 << 20;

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
        self.values
            .chunks(self.width)
            .map(move |row| std::array::from_fn(|i| row.get(i).copied().unwrap_or(fill)))
    }
}

impl Document {
    pub fn floats(&self, index: Index<Accessor>) -> Result<Numbers<f32>, String> {
        let normalized = self.get(index)?.normalized;
        let numbers = self.read(index, |kind, bytes| {
            let (value, largest) = number(kind, bytes);
            (if normalized && kind != ComponentType::F32 {
                (value / largest).max(-1.0)
            } else {
                value
            }) as f32
        })?;
        if numbers.values.iter().any(|value| !value.is_finite()) {
            return Err(format!(
                "accessor {index} holds NaN or infinity; mend the model and export it again"
            ));
        }
        Ok(numbers)
    }

    pub fn integers(&self, index: Index<Accessor>) -> Result<Vec<u32>, String> {
        Ok(self.read(index, |kind, bytes| number(kind, bytes).0 as u32)?.values)
    }

    fn read<T: Copy + Default>(
        &self,
        index: Index<Accessor>,
        convert: impl Fn(ComponentType, &[u8]) -> T,
    ) -> Result<Numbers<T>, String> {
        let damaged = || format!("accessor {index} does not fit its data; export it again");
        let accessor = self.get(index)?;
        let (Checked::Valid(kind), Checked::Valid(shape)) =
            (accessor.component_type, accessor.type_)
        else {
            return Err(damaged());
        };
        let (kind, width, count) = (kind.0, shape.multiplicity(), size(accessor.count));
        let total =
            count.checked_mul(width).filter(|&total| total <= MOST_NUMBERS).ok_or_else(damaged)?;
        let element = kind.size() * width;
        let mut values = vec![T::default(); total];
        let fill = |row: &mut [T], bytes: &[u8]| {
            for (value, bytes) in row.iter_mut().zip(bytes.chunks(kind.size())) {
                *value = convert(kind, bytes);
            }
        };
        if let Some(view) = accessor.buffer_view {
            let (bytes, stride) = self.view(view)?;
            let offset = accessor.byte_offset.map_or(0, size);
            for (row_index, row) in values.chunks_mut(width).enumerate() {
                fill(
                    row,
                    nth(bytes, offset, stride.unwrap_or(element), row_index, element)
                        .ok_or_else(damaged)?,
                );
            }
        }
        if let Some(sparse) = &accessor.sparse {
            let Checked::Valid(place_kind) = sparse.indices.component_type else {
                return Err(damaged());
            };
            let (places, place_size) =
                (self.view(sparse.indices.buffer_view)?.0, place_kind.0.size());
            let replacements = self.view(sparse.values.buffer_view)?.0;
            for entry in 0..size(sparse.count) {
                let place =
                    nth(places, size(sparse.indices.byte_offset), place_size, entry, place_size);
                let row = place.and_then(|place| {
                    values.chunks_mut(width).nth(number(place_kind.0, place).0 as usize)
                });
                let bytes =
                    nth(replacements, size(sparse.values.byte_offset), element, entry, element);
                fill(row.ok_or_else(damaged)?, bytes.ok_or_else(damaged)?);
            }
        }
        Ok(Numbers { values, width })
    }
}

fn nth(bytes: &[u8], offset: usize, stride: usize, index: usize, length: usize) -> Option<&[u8]> {
    bytes.get(offset..)?.get(stride.checked_mul(index)?..)?.get(..length)
}

/// A component's value, and the value that stands for 1 when it is normalised.
fn number(kind: ComponentType, bytes: &[u8]) -> (f64, f64) {
    use bytemuck::pod_read_unaligned as read;
    match kind {
        ComponentType::I8 => (read::<i8>(bytes).into(), i8::MAX.into()),
        ComponentType::U8 => (read::<u8>(bytes).into(), u8::MAX.into()),
        ComponentType::I16 => (i16::from_le_bytes(read(bytes)).into(), i16::MAX.into()),
        ComponentType::U16 => (u16::from_le_bytes(read(bytes)).into(), u16::MAX.into()),
        ComponentType::U32 => (u32::from_le_bytes(read(bytes)).into(), u32::MAX.into()),
        ComponentType::F32 => (f32::from_le_bytes(read(bytes)).into(), 1.0),
    }
}
