//! What an event's node carries: models, emitters, sounds, light, cloth and other effects.

use std::sync::Arc;

use glam::Vec3;

use super::compiler::Compiler;
use super::event::{NodeNames, Reference};
use super::keys::{Keys, NOT_NEGATIVE};
use super::script::{Bit, bits};
use super::syntax::Line;
use super::{Cape, Particles, Script};
use crate::anim::Clip;
use crate::content::{Cue, Id, Model};

#[derive(Debug)]
pub struct Cargo {
    /// One is picked.
    pub geoms: Vec<Arc<Model>>,
    pub group: Option<Group>,
    pub anim: Option<Arc<Puppet>>,
    /// Bits that only choose the `anim`'s clip.
    pub anim_bits: Vec<Bit>,
    pub emitters: Vec<Arc<Particles>>,
    pub particle_magnet: Option<Reference>,
    pub particle_other: Option<Reference>,
    /// One is picked; none stands for a cue that is missing.
    pub sounds: Vec<Option<SoundUse>>,
    pub child: Option<Script>,
    /// One is picked.
    pub capes: Vec<Arc<Cape>>,
    pub ribbon: Option<Arc<Particles>>,
    pub ribbon_edge: Option<Reference>,
    pub light: Option<Lamp>,
    pub decal: Option<Arc<Particles>>,
    pub on_collision: Reaction,
    /// Metres a frame, along the normal, below which a contact does not count.
    pub collision_threshold: f32,
    pub on_break: Reaction,
}

#[derive(Debug)]
pub enum Group {
    Model(Arc<Model>),
    /// Whatever the game supplies for the host.
    External,
}

/// A model, and the clips that fit its skeleton.
#[derive(Debug)]
pub struct Puppet {
    pub model: Arc<Model>,
    pub clips: Vec<Clip>,
    /// The bit that chooses each clip: its name.
    pub clip_bits: Vec<Bit>,
}

#[derive(Clone, Copy, Debug)]
pub struct SoundUse {
    pub cue: Id<Cue>,
    pub loops: bool,
    pub radius: f32,
    pub fade: f32,
    pub volume: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    /// Linear, with the intensity multiplied in.
    pub color: Vec3,
    pub range: f32,
}

/// What follows when a rigid body collides, or its joint breaks.
#[derive(Debug)]
pub struct Reaction {
    pub script: Option<Script>,
    pub destroys: bool,
}

impl Cargo {
    pub(super) fn read(keys: &Keys, names: &NodeNames, compiler: &mut Compiler) -> Self {
        let mut geoms = Vec::new();
        for line in keys.all(&["Geom"]) {
            geoms.extend(line.names().iter().filter_map(|name| compiler.model(line, &name.text)));
        }
        let group = keys.read("WorldGroup", |line| match line.name()? {
            name if name.eq_ignore_ascii_case("External") => Some(Group::External),
            name => compiler.model(line, name).map(Group::Model),
        });
        let parts = keys.all(&["Part", "Part1", "Part2", "Part3", "Part4", "Part5"]);
        let emitters =
            parts.iter().filter_map(|line| compiler.particles(line, line.name()?)).collect();
        let ribbon = keys.read("Ribbon", |line| {
            let edge = line.up_to(2).get(1).map(|word| names.reference(&word.text));
            Some((compiler.particles(line, &line.names().first()?.text)?, edge))
        });
        let (ribbon, ribbon_edge) = ribbon.unzip();
        let mut reaction = |script, destroys| Reaction {
            script: keys.read(script, |line| compiler.linked_script(line)),
            destroys: keys.switch(destroys),
        };
        Self {
            on_collision: reaction("CEvent", "CDestroy"),
            on_break: reaction("JEvent", "JDestroy"),
            collision_threshold: keys.size("CThresh").unwrap_or(0.0),
            geoms,
            group,
            anim: keys.read("Anim", |line| compiler.puppet(line)),
            anim_bits: keys.read("NewState", |line| Some(bits(line))).unwrap_or_default(),
            emitters,
            particle_magnet: names.read(keys, "PMagnet"),
            particle_other: names.read(keys, "POther"),
            sounds: keys
                .all(&["Sound"])
                .iter()
                .map(|line| SoundUse::read(line, compiler))
                .collect(),
            child: keys.read("ChildFX", |line| compiler.linked_script(line)),
            capes: keys.all(&["Cape"]).iter().filter_map(|line| compiler.cape(line)).collect(),
            ribbon,
            ribbon_edge: ribbon_edge.flatten(),
            light: keys.read("Light", |line| Lamp::read(line, keys.unit)),
            decal: keys.read("Decal", |line| compiler.particles(line, line.name()?)),
        }
    }
}

impl SoundUse {
    fn read(line: &Line, compiler: &mut Compiler) -> Option<Self> {
        let name = &line.names().first()?.text;
        let numbers: Vec<_> = line.up_to(4)[1..].iter().map(|word| line.number(word)).collect();
        let number = |index: usize| numbers.get(index).copied().flatten();
        let unit = compiler.settings.unit;
        let length = |index| number(index).map(|length| line.limit(length, NOT_NEGATIVE) * unit);
        let (cue, loops) = compiler.cue(line, name)?;
        Some(Self {
            cue,
            loops,
            radius: length(0).unwrap_or(30.0),
            fade: length(1).unwrap_or(10.0),
            volume: number(2).map_or(1.0, |volume| line.limit(volume, 0.0..=1.0)),
        })
    }
}

impl Lamp {
    fn read(line: &Line, unit: f32) -> Option<Self> {
        let numbers = line.numbers(&[5])?;
        Some(Self {
            color: line.color(&numbers) * line.limit(numbers[3], NOT_NEGATIVE),
            range: line.limit(numbers[4], NOT_NEGATIVE) * unit,
        })
    }
}
