//! Copies the bytes that a model's accessors read into one new buffer.

use std::collections::BTreeMap;
use std::ops::Range;

use gltf::json::validation::Checked;
use gltf::json::{Index, buffer};
use serde_json::{Value, json};

use crate::content::model::document::accessor::damaged;
use crate::content::model::document::{Document, compression, limits, size};

/// glTF aligns data to this many bytes, so a shorter gap is only padding.
const ALIGNMENT: usize = 4;

pub struct BufferLayout<'a> {
    document: &'a Document,
    /// For each byte of each of the document's buffers, whether the model uses it.
    used: Vec<Vec<bool>>,
    pub binary: Vec<u8>,
    pub views: Vec<Value>,
    /// The size that the compressed views have once they are decoded.
    pub fallback_length: usize,
}

/// Evenly spaced elements in a buffer view.
struct ElementRun {
    /// A JSON pointer to the object that holds its `bufferView` and `byteOffset`.
    owner: String,
    view: Index<buffer::View>,
    offset: usize,
    element_size: usize,
    /// The view's stride, if it has one. Sparse data has none.
    stride: Option<usize>,
    count: usize,
}

impl ElementRun {
    fn elements(&self) -> impl Iterator<Item = Range<usize>> {
        let stride = self.stride.unwrap_or(self.element_size);
        let starts = (0..self.count).map(move |index| self.offset + index * stride);
        starts.map(|start| start..start + self.element_size)
    }

    fn end(&self) -> Option<usize> {
        let Some(last) = self.count.checked_sub(1) else { return Some(0) };
        let stride = self.stride.unwrap_or(self.element_size);
        last.checked_mul(stride)?.checked_add(self.offset)?.checked_add(self.element_size)
    }
}

impl<'a> BufferLayout<'a> {
    /// Points the accessors of `json`, which is a copy of the document's, at the new views.
    pub fn of_accessors(document: &'a Document, json: &mut Value) -> Result<Self, String> {
        let used = document.buffers.iter().map(|buffer| vec![false; buffer.len()]).collect();
        let mut layout =
            Self { document, used, binary: Vec::new(), views: Vec::new(), fallback_length: 0 };
        let runs = element_runs(document)?;
        for run in &runs {
            run.elements().for_each(|range| layout.mark_used(run.view, range));
        }
        let mut compressed = BTreeMap::new();
        for run in &runs {
            let Some(Value::Object(owner)) = json.pointer_mut(&run.owner) else {
                return Err("one of its accessors is damaged; export it again".into());
            };
            let view = run.view.value();
            let kept = *compressed.entry(view).or_insert_with(|| layout.copy_compressed(view));
            let view = match kept {
                Some(view) => view,
                None => {
                    owner.remove("byteOffset");
                    layout.copy_elements(run)?
                }
            };
            owner.insert("bufferView".into(), view.into());
            limits::BYTES.check(layout.binary.len())?;
        }
        Ok(layout)
    }

    /// `range` is relative to the start of the view.
    pub fn mark_used(&mut self, view: Index<buffer::View>, range: Range<usize>) {
        let (buffer, view_range) = self.document.views[view.value()].clone();
        self.used[buffer][view_range][range].fill(true);
    }

    /// Whether the file's buffers hold only marked bytes and zero padding.
    pub fn uses_every_byte(&self) -> bool {
        let buffers = self.document.buffers.iter().zip(&self.used);
        buffers.take(self.document.root.buffers.len()).all(|(bytes, used)| {
            has_no_gaps(used) && bytes.iter().zip(used).all(|(byte, used)| *used || *byte == 0)
        })
    }

    /// Returns the index of a new view of these bytes.
    pub fn add_view(&mut self, bytes: &[u8]) -> usize {
        let offset = self.append(bytes);
        self.views.push(json!({ "buffer": 0, "byteOffset": offset, "byteLength": bytes.len() }));
        self.views.len() - 1
    }

    fn append(&mut self, bytes: &[u8]) -> usize {
        let offset = self.binary.len().next_multiple_of(ALIGNMENT);
        self.binary.resize(offset, 0);
        self.binary.extend_from_slice(bytes);
        offset
    }

    fn copy_elements(&mut self, run: &ElementRun) -> Result<usize, String> {
        let (source, _) = self.document.view(run.view)?;
        // Only vertex attributes have a stride, and each of their elements must be aligned.
        let stride =
            run.stride.map_or(run.element_size, |_| run.element_size.next_multiple_of(ALIGNMENT));
        let mut bytes = vec![0; run.count * stride];
        for (row, range) in bytes.chunks_mut(stride).zip(run.elements()) {
            row[..run.element_size].copy_from_slice(&source[range]);
        }
        let view = self.add_view(&bytes);
        if stride != run.element_size {
            self.views[view]["byteStride"] = stride.into();
        }
        Ok(view)
    }

    /// A compressed view cannot be cut, so it stays compressed only if all of it is used.
    fn copy_compressed(&mut self, view: usize) -> Option<usize> {
        let document = self.document;
        let mut copy = document.raw["bufferViews"][view].clone();
        let (name, extension) = compression::named_extension(&copy)?;
        let (buffer, range) = compression::source(extension).filter(|_| extension.is_object())?;
        let (mut extension, decoded) = (extension.clone(), &self.used[document.views[view].0]);
        let decoded_length = has_no_gaps(decoded).then_some(decoded.len())?;
        extension["byteOffset"] = self.append(document.buffers[buffer].get(range.clone())?).into();
        extension["buffer"] = 0.into();
        self.used[buffer][range].fill(true);
        copy["buffer"] = 1.into();
        copy["byteOffset"] = self.fallback_length.into();
        copy["byteLength"] = decoded_length.into();
        copy["extensions"] = json!({ name: extension });
        self.fallback_length += decoded_length.next_multiple_of(ALIGNMENT);
        self.views.push(copy);
        Some(self.views.len() - 1)
    }
}

fn has_no_gaps(used: &[bool]) -> bool {
    used.split(|used| *used).all(|gap| gap.len() < ALIGNMENT)
}

/// The data that each accessor reads. Fails unless every run lies within its view.
fn element_runs(document: &Document) -> Result<Vec<ElementRun>, String> {
    let (mut runs, mut total) = (Vec::new(), 0_usize);
    for (index, accessor) in (0..).zip(&document.root.accessors) {
        let damaged = || damaged(Index::new(index));
        let (Checked::Valid(component_type), Checked::Valid(shape)) =
            (accessor.component_type, accessor.type_)
        else {
            return Err(damaged());
        };
        let (element_size, count) =
            (component_type.0.size() * shape.multiplicity(), size(accessor.count));
        let (owner, first) = (format!("/accessors/{index}"), runs.len());
        if let Some(sparse) = &accessor.sparse {
            let Checked::Valid(index_type) = sparse.indices.component_type else {
                return Err(damaged());
            };
            let (indices, values) = (&sparse.indices, &sparse.values);
            for (part, view, offset, element_size) in [
                ("indices", indices.buffer_view, indices.byte_offset, index_type.0.size()),
                ("values", values.buffer_view, values.byte_offset, element_size),
            ] {
                let (owner, count) =
                    (format!("{owner}/sparse/{part}"), size(sparse.count).min(count));
                runs.push(ElementRun {
                    owner,
                    view,
                    offset: size(offset),
                    element_size,
                    stride: None,
                    count,
                });
            }
        }
        if let Some(view) = accessor.buffer_view {
            let (offset, stride) = (accessor.byte_offset.map_or(0, size), document.view(view)?.1);
            runs.push(ElementRun { owner, view, offset, element_size, stride, count });
        }
        for run in &runs[first..] {
            let length = document.view(run.view)?.0.len();
            run.end().filter(|&end| end <= length).ok_or_else(damaged)?;
            total = total.saturating_add(run.count.saturating_mul(run.element_size));
            limits::BYTES.check(total)?;
        }
    }
    Ok(runs)
}
