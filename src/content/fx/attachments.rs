//! A node's attachments: models, emitters, sounds, a light, cloth and child effects.

use std::sync::Arc;

use glam::Vec3;

use super::compiler::ScriptCompiler;
use super::event::{NodeNames, Reference};
use super::keys::{KeyReader, NON_NEGATIVE};
use super::script::{Bit, bits};
use super::syntax::ScriptLine;
use super::{Cape, Particles, Script};
use crate::anim::Clip;
use crate::content::{Cue, Id, Model};

#[derive(Debug)]
pub struct Attachments {
    /// One of these is picked at random.
    pub geoms: Vec<Arc<Model>>,
    pub group: Option<Group>,
    pub anim: Option<Arc<Puppet>>,
    /// State bits that are used only to choose the clip of `anim`.
    pub anim_bits: Vec<Bit>,
    pub emitters: Vec<Arc<Particles>>,
    pub particle_magnet: Option<Reference>,
    pub particle_other: Option<Reference>,
    /// One of these is picked at random. `None` stands for a missing cue.
    pub sounds: Vec<Option<SoundUse>>,
    pub child: Option<Script>,
    /// One of these is picked at random.
    pub capes: Vec<Arc<Cape>>,
    pub ribbon: Option<Arc<Particles>>,
    pub ribbon_edge: Option<Reference>,
    pub light: Option<PointLight>,
    pub decal: Option<Arc<Particles>>,
    pub on_collision: Reaction,
    /// Contacts slower than this along the normal, in metres per frame, are ignored.
    pub collision_threshold: f32,
    pub on_break: Reaction,
}

#[derive(Debug)]
pub enum Group {
    Model(Arc<Model>),
    /// The model that the game supplies for the host.
    External,
}

/// A model, and the clips that fit its skeleton.
#[derive(Debug)]
pub struct Puppet {
    pub model: Arc<Model>,
    pub clips: Vec<Clip>,
    /// For each clip, the state bit that selects it, which is the clip's name.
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
pub struct PointLight {
    /// In linear space, multiplied by the intensity.
    pub color: Vec3,
    pub range: f32,
}

/// What happens when a rigid body collides or its joint breaks.
#[derive(Debug)]
pub struct Reaction {
    pub script: Option<Script>,
    pub destroys: bool,
}

impl Attachments {
    pub(super) fn read(keys: &KeyReader, names: &NodeNames, compiler: &mut ScriptCompiler) -> Self {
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
            let edge = line.values_up_to(2).get(1).map(|token| names.reference(&token.text));
            Some((compiler.particles(line, &line.names().first()?.text)?, edge))
        });
        let (ribbon, ribbon_edge) = ribbon.unzip();
        let mut reaction = |script, destroys| Reaction {
            script: keys.read(script, |line| compiler.linked_script(line)),
            destroys: keys.flag(destroys),
        };
        Self {
            on_collision: reaction("CEvent", "CDestroy"),
            on_break: reaction("JEvent", "JDestroy"),
            collision_threshold: keys.size("CThresh").unwrap_or(0.0),
            geoms,
            group,
            anim: keys.read("Anim", |line| compiler.animated_model(line)),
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
            light: keys.read("Light", |line| PointLight::read(line, keys.unit)),
            decal: keys.read("Decal", |line| compiler.particles(line, line.name()?)),
        }
    }
}

impl SoundUse {
    fn read(line: &ScriptLine, compiler: &mut ScriptCompiler) -> Option<Self> {
        let name = &line.names().first()?.text;
        let numbers: Vec<_> =
            line.values_up_to(4)[1..].iter().map(|token| line.number(token)).collect();
        let number = |index: usize| numbers.get(index).copied().flatten();
        let unit = compiler.settings.unit;
        let length = |index| {
            number(index).map(|length| line.clamp_with_warning(length, NON_NEGATIVE) * unit)
        };
        let (cue, loops) = compiler.cue(line, name)?;
        Some(Self {
            cue,
            loops,
            radius: length(0).unwrap_or(30.0),
            fade: length(1).unwrap_or(10.0),
            volume: number(2).map_or(1.0, |volume| line.clamp_with_warning(volume, 0.0..=1.0)),
        })
    }
}

impl PointLight {
    fn read(line: &ScriptLine, unit: f32) -> Option<Self> {
        let numbers = line.numbers(&[5])?;
        Some(Self {
            color: line.color(&numbers) * line.clamp_with_warning(numbers[3], NON_NEGATIVE),
            range: line.clamp_with_warning(numbers[4], NON_NEGATIVE) * unit,
        })
    }
}
