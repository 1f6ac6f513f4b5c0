//! Refuses a model that is too large from what it states, before memory is set aside for it.

use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, Root};

use super::document::size;

/// The most of something that a model may have, and what that is called.
pub(super) struct Limit(usize, &'static str);

const JSON_OBJECTS: Limit = Limit(500_000, "objects in its JSON");
const JSON_VALUES: Limit = Limit(4_000_000, "values in its JSON");
const NODES: Limit = Limit(65_536, "nodes");
const JOINTS: Limit = Limit(2_048, "joints in a skin");
const MORPH_TARGETS: Limit = Limit(1_024, "morph targets in a mesh");
const VERTICES: Limit = Limit(4_000_000, "vertices");
const INDICES: Limit = Limit(24_000_000, "indices");
const NUMBERS: Limit = Limit(64_000_000, "numbers in its accessors");
const PLACED: Limit = Limit(100_000_000, "vertices and indices over all copies of its meshes");
pub(super) const DEPTH: Limit = Limit(512, "nodes inside one another");
pub(super) const BYTES: Limit = Limit(512_000_000, "bytes in its buffers and images");
pub(super) const PIXELS: Limit = Limit(32 * 4096 * 4096, "pixels in its images");

impl Limit {
    pub fn check(&self, count: usize) -> Result<(), String> {
        let Self(most, what) = *self;
        match count <= most {
            true => Ok(()),
            false => Err(format!("it has more than {most} {what}; simplify it or split it")),
        }
    }
}

/// Parsed JSON can take a hundred times the room of its text.
pub(super) fn check_text(json: &str) -> Result<(), String> {
    let count = |sign: char| json.matches(sign).take(JSON_VALUES.0 + 1).count();
    JSON_OBJECTS.check(count('{'))?;
    JSON_VALUES.check(count(',') + count('['))
}

/// An accessor needs no data behind it and may be used many times, so each use is counted.
pub(super) fn check_counts(root: &Root) -> Result<(), String> {
    NODES.check(root.nodes.len())?;
    let mut tally = Tally { root, vertices: 0, indices: 0, numbers: 0 };
    for skin in &root.skins {
        JOINTS.check(skin.joints.len())?;
        tally.read(skin.inverse_bind_matrices)?;
    }
    for clip in &root.animations {
        for sampler in clip.channels.iter().filter_map(|own| clip.samplers.get(own.sampler.value()))
        {
            tally.read(Some(sampler.input))?;
            tally.read(Some(sampler.output))?;
        }
    }
    let mut sizes = Vec::new();
    for mesh in &root.meshes {
        let primitives = mesh.primitives.iter().map(|primitive| tally.primitive(primitive));
        sizes.push(primitives.sum::<Result<usize, String>>()?);
    }
    let placed = root.nodes.iter().filter_map(|node| sizes.get(node.mesh?.value()));
    PLACED.check(placed.fold(0, |sum, &own| own.saturating_add(sum)))
}

struct Tally<'a> {
    root: &'a Root,
    vertices: usize,
    indices: usize,
    numbers: usize,
}

impl Tally<'_> {
    /// Returns what each copy of it adds to [`PLACED`].
    fn primitive(&mut self, primitive: &Primitive) -> Result<usize, String> {
        let positions = primitive.attributes.get(&Checked::Valid(Semantic::Positions));
        let (vertices, indices) = (self.count(positions.copied()), self.count(primitive.indices));
        self.vertices = self.vertices.saturating_add(vertices);
        self.indices = self.indices.saturating_add(indices);
        VERTICES.check(self.vertices)?;
        INDICES.check(self.indices)?;
        for &attribute in primitive.attributes.values() {
            self.read(Some(attribute))?;
        }
        let targets = primitive.targets.as_deref().unwrap_or_default();
        MORPH_TARGETS.check(targets.len())?;
        for accessor in targets.iter().flat_map(|target| [target.positions, target.normals]) {
            // What a target leaves out is filled in.
            self.add(self.length(accessor).max(3 * vertices))?;
        }
        Ok(1 + vertices * (1 + targets.len()) + indices)
    }

    fn read(&mut self, accessor: Option<Index<Accessor>>) -> Result<(), String> {
        self.add(self.length(accessor))
    }

    fn add(&mut self, numbers: usize) -> Result<(), String> {
        self.numbers = self.numbers.saturating_add(numbers);
        NUMBERS.check(self.numbers)
    }

    fn count(&self, accessor: Option<Index<Accessor>>) -> usize {
        accessor.and_then(|index| self.root.get(index)).map_or(0, |own| size(own.count))
    }

    fn length(&self, accessor: Option<Index<Accessor>>) -> usize {
        match accessor.and_then(|index| self.root.get(index)).map(|own| own.type_) {
            Some(Checked::Valid(shape)) => {
                self.count(accessor).saturating_mul(shape.multiplicity())
            }
            _ => 0,
        }
    }
}
