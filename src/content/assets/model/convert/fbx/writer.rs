//! Builds a glTF file with one buffer, and stops as soon as it is over a limit.

use std::collections::BTreeSet;

use bytemuck::Pod;
use serde_json::{Value, json};

use crate::content::model::document::accessor::MAX_MAGNITUDE;
use crate::content::model::document::limits;
use crate::math::FloatOps;

const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

pub struct GltfWriter {
    pub json: Value,
    binary: Vec<u8>,
    warnings: BTreeSet<String>,
    numbers: usize,
    objects: usize,
}

impl GltfWriter {
    pub fn new() -> Self {
        let json = json!({ "asset": { "version": "2.0", "generator": "Quillon" } });
        Self { json, binary: Vec::new(), warnings: BTreeSet::new(), numbers: 0, objects: 0 }
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.insert(warning.into());
    }

    /// Adds an item to one of the file's lists, and returns its index.
    pub fn push(&mut self, list: &str, item: Value) -> Result<usize, String> {
        self.objects += 1;
        limits::JSON_OBJECTS.check(self.objects)?;
        Ok(match &mut self.json[list] {
            Value::Array(items) => {
                items.push(item);
                items.len() - 1
            }
            absent => {
                *absent = json!([item]);
                0
            }
        })
    }

    pub fn view(&mut self, bytes: &[u8]) -> Result<usize, String> {
        let offset = self.binary.len().next_multiple_of(4);
        limits::BYTES.check(offset + bytes.len())?;
        self.binary.resize(offset, 0);
        self.binary.extend_from_slice(bytes);
        let view = json!({ "buffer": 0, "byteOffset": offset, "byteLength": bytes.len() });
        self.push("bufferViews", view)
    }

    /// Adds an accessor of elements that have `width` numbers each.
    pub fn floats(&mut self, values: &[f32], width: usize) -> Result<usize, String> {
        check_range(values)?;
        self.accessor(values, width, FLOAT)
    }

    /// As [`Self::floats`], with the bounds that glTF requires of positions and times.
    pub fn bounded_floats(&mut self, values: &[f32], width: usize) -> Result<usize, String> {
        let accessor = self.floats(values, width)?;
        self.set_bounds(accessor, values, width);
        Ok(accessor)
    }

    /// Adds an accessor of vectors that are mostly zero, and stores only the others.
    pub fn sparse_vectors(&mut self, vectors: &[[f32; 3]]) -> Result<usize, String> {
        check_range(vectors.as_flattened())?;
        self.count_numbers(3 * vectors.len())?;
        let (indices, values): (Vec<u32>, Vec<[f32; 3]>) =
            (0..).zip(vectors.iter().copied()).filter(|(_, value)| *value != [0.0; 3]).unzip();
        let mut accessor =
            json!({ "componentType": FLOAT, "count": vectors.len(), "type": "VEC3" });
        if !indices.is_empty() {
            let index_view = self.view(bytemuck::cast_slice(&indices))?;
            accessor["sparse"] = json!({
                "count": indices.len(),
                "indices": { "bufferView": index_view, "componentType": UNSIGNED_INT },
                "values": { "bufferView": self.view(bytemuck::cast_slice(&values))? },
            });
        }
        let accessor = self.push("accessors", accessor)?;
        self.set_bounds(accessor, vectors.as_flattened(), 3);
        Ok(accessor)
    }

    pub fn joints(&mut self, joints: &[u16]) -> Result<usize, String> {
        self.accessor(joints, 4, UNSIGNED_SHORT)
    }

    pub fn indices(&mut self, indices: &[u32]) -> Result<usize, String> {
        // The largest value of each type is reserved.
        let short = |&index: &u32| u16::try_from(index).ok().filter(|&index| index < u16::MAX);
        match indices.iter().map(short).collect::<Option<Vec<_>>>() {
            Some(shorts) => self.accessor(&shorts, 1, UNSIGNED_SHORT),
            None => self.accessor(indices, 1, UNSIGNED_INT),
        }
    }

    pub fn count_numbers(&mut self, count: usize) -> Result<(), String> {
        self.numbers = self.numbers.saturating_add(count);
        limits::NUMBERS.check(self.numbers)
    }

    pub fn finish(mut self, warnings: &mut Vec<String>) -> (Value, Vec<u8>) {
        warnings.extend(self.warnings);
        if !self.binary.is_empty() {
            self.json["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        }
        (self.json, self.binary)
    }

    fn accessor<T: Pod>(&mut self, values: &[T], width: usize, kind: u32) -> Result<usize, String> {
        self.count_numbers(values.len())?;
        let shape = match width {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{width}"),
        };
        let (view, count) = (self.view(bytemuck::cast_slice(values))?, values.len() / width);
        let accessor =
            json!({ "bufferView": view, "componentType": kind, "count": count, "type": shape });
        self.push("accessors", accessor)
    }

    fn set_bounds(&mut self, accessor: usize, values: &[f32], width: usize) {
        let extremes = |choose: fn(f32, f32) -> f32| {
            let column = |first| values.iter().copied().skip(first).step_by(width).reduce(choose);
            json!(Vec::from_iter((0..width).filter_map(column)))
        };
        let accessor = &mut self.json["accessors"][accessor];
        accessor["min"] = extremes(f32::at_most);
        accessor["max"] = extremes(f32::at_least);
    }
}

pub fn check_range(values: &[f32]) -> Result<(), String> {
    match values.iter().all(|value| value.abs() <= MAX_MAGNITUDE) {
        true => Ok(()),
        false => {
            Err("it holds NaN, infinity or a huge number; fix the model and export it again".into())
        }
    }
}
