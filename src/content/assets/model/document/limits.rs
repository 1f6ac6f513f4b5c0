//! Rejects a model whose declared sizes are too large, before memory is allocated for it.

use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, Root};
use serde_json::Value;

use super::size;
use crate::content::model::instances;

/// A maximum count, and the description of what is counted.
pub struct Limit(usize, &'static str);

pub const JSON_OBJECTS: Limit = Limit(500_000, "objects in its JSON");
const JSON_VALUES: Limit = Limit(4_000_000, "values in its JSON");
pub const NODES: Limit = Limit(65_536, "nodes");
const GPU_INSTANCES: Limit = Limit(250_000, "GPU instances");
pub const JOINTS: Limit = Limit(2_048, "joints in a skin");
pub const MORPH_TARGETS: Limit = Limit(1_024, "morph targets in a mesh");
pub const VERTICES: Limit = Limit(4_000_000, "vertices");
pub const INDICES: Limit = Limit(24_000_000, "indices");
pub const NUMBERS: Limit = Limit(64_000_000, "numbers in its accessors");
const INSTANCED: Limit = Limit(100_000_000, "vertices and indices over all copies of its meshes");
pub const DEPTH: Limit = Limit(512, "levels of nested nodes");
pub const BYTES: Limit = Limit(512_000_000, "bytes in its buffers and images");
pub const PIXELS: Limit = Limit(32 * 4096 * 4096, "pixels in its images");

impl Limit {
    pub const fn new(max: usize, description: &'static str) -> Self {
        Self(max, description)
    }

    pub fn max(&self) -> usize {
        self.0
    }

    pub fn check(&self, count: usize) -> Result<(), String> {
        if count <= self.0 { Ok(()) } else { Err(self.exceeded()) }
    }

    pub fn exceeded(&self) -> String {
        let Self(max, description) = *self;
        format!("it has more than {max} {description}; simplify it or split it")
    }
}

/// Limits the JSON before it is parsed, which can take a hundred times the memory of the text.
pub fn check_text(json: &str) -> Result<(), String> {
    let count = |symbol: char| json.matches(symbol).take(JSON_VALUES.0 + 1).count();
    JSON_OBJECTS.check(count('{'))?;
    JSON_VALUES.check(count(',') + count('['))
}

/// An accessor needs no data behind it and may be used many times, so each use is counted.
pub fn check_counts(root: &Root, raw: &Value) -> Result<(), String> {
    NODES.check(root.nodes.len())?;
    let mut totals = Totals { root, vertices: 0, indices: 0, numbers: 0 };
    for skin in &root.skins {
        JOINTS.check(skin.joints.len())?;
        totals.add_accessor(skin.inverse_bind_matrices)?;
    }
    for clip in &root.animations {
        for sampler in
            clip.channels.iter().filter_map(|channel| clip.samplers.get(channel.sampler.value()))
        {
            totals.add_accessor(Some(sampler.input))?;
            totals.add_accessor(Some(sampler.output))?;
        }
    }
    let mut sizes = Vec::new();
    for mesh in &root.meshes {
        let primitives = mesh.primitives.iter().map(|primitive| totals.add_primitive(primitive));
        sizes.push(primitives.sum::<Result<usize, String>>()?);
    }
    let (mut gpu_instances, mut instanced) = (0_usize, 0_usize);
    for (index, node) in root.nodes.iter().enumerate() {
        let Some(mesh) = node.mesh else { continue };
        let size = sizes.get(mesh.value()).copied().unwrap_or(0);
        let count = instances::count(root, &raw["nodes"][index]);
        gpu_instances = gpu_instances.saturating_add(count.unwrap_or(0));
        GPU_INSTANCES.check(gpu_instances)?;
        instanced = instanced.saturating_add(size.saturating_mul(count.unwrap_or(1)));
        instances::accessors(&raw["nodes"][index])
            .try_for_each(|it| totals.add_accessor(Some(it)))?;
    }
    INSTANCED.check(instanced)
}

struct Totals<'a> {
    root: &'a Root,
    vertices: usize,
    indices: usize,
    numbers: usize,
}

impl Totals<'_> {
    /// Returns how much each instance of the primitive counts towards [`INSTANCED`].
    fn add_primitive(&mut self, primitive: &Primitive) -> Result<usize, String> {
        let positions = primitive.attributes.get(&Checked::Valid(Semantic::Positions));
        let (vertices, indices) = (self.count(positions.copied()), self.count(primitive.indices));
        self.vertices = self.vertices.saturating_add(vertices);
        self.indices = self.indices.saturating_add(indices);
        VERTICES.check(self.vertices)?;
        INDICES.check(self.indices)?;
        for &attribute in primitive.attributes.values() {
            self.add_accessor(Some(attribute))?;
        }
        let targets = primitive.targets.as_deref().unwrap_or_default();
        MORPH_TARGETS.check(targets.len())?;
        for accessor in targets.iter().flat_map(|target| [target.positions, target.normals]) {
            // Attributes that a morph target omits are still allocated.
            self.add(self.number_count(accessor).max(3 * vertices))?;
        }
        if targets.iter().any(|target| target.tangents.is_some()) {
            for target in targets {
                self.add(self.number_count(target.tangents).max(3 * vertices))?;
            }
        }
        Ok(1 + vertices * (1 + targets.len()) + indices)
    }

    fn add_accessor(&mut self, accessor: Option<Index<Accessor>>) -> Result<(), String> {
        self.add(self.number_count(accessor))
    }

    fn add(&mut self, numbers: usize) -> Result<(), String> {
        self.numbers = self.numbers.saturating_add(numbers);
        NUMBERS.check(self.numbers)
    }

    fn count(&self, accessor: Option<Index<Accessor>>) -> usize {
        accessor.and_then(|index| self.root.get(index)).map_or(0, |accessor| size(accessor.count))
    }

    fn number_count(&self, accessor: Option<Index<Accessor>>) -> usize {
        match accessor.and_then(|index| self.root.get(index)).map(|accessor| accessor.type_) {
            Some(Checked::Valid(shape)) => {
                self.count(accessor).saturating_mul(shape.multiplicity())
            }
            _ => 0,
        }
    }
}
