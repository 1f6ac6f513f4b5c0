//! A node's attachments: models, emitters, sounds, a light, cloth and child effects.

use std::sync::Arc;

use glam::Vec3;

use super::compiler::ScriptCompiler;
use super::event::{NodeNames, NodeReference};
use super::keys::{KeyReader, NON_NEGATIVE};
use super::script::{StateBit, bits};
use super::syntax::ScriptLine;
use super::{Cape, Particles, Script};
use crate::anim::Clip;
use crate::content::{Cue, Id, Model};

#[derive(Debug)]
pub struct Attachments {
    /// One of these is picked at random.
    pub geoms: Vec<Arc<Model>>,
    pub group: Option<WorldGroup>,
    pub anim: Option<Arc<AnimatedModel>>,
    /// State bits that are used only to choose the clip of `anim`.
    pub anim_bits: Vec<StateBit>,
    pub emitters: Vec<Arc<Particles>>,
    pub particle_magnet: Option<NodeReference>,
    pub particle_other: Option<NodeReference>,
    /// One of these is picked at random. `None` stands for a missing cue.
    pub sounds: Vec<Option<SoundAttachment>>,
    pub child: Option<Script>,
    /// One of these is picked at random.
    pub capes: Vec<Arc<Cape>>,
    pub ribbon: Option<Arc<Particles>>,
    pub ribbon_edge: Option<NodeReference>,
    pub light: Option<PointLight>,
    pub decal: Option<Arc<Particles>>,
    pub on_collision: PhysicsResponse,
    /// Contacts slower than this along the normal, in metres per frame, are ignored.
    pub collision_threshold: f32,
    pub on_break: PhysicsResponse,
}

#[derive(Debug)]
pub enum WorldGroup {
    Model(Arc<Model>),
    /// The model that the game supplies for the host.
    External,
}

/// A model, and the clips that fit its skeleton.
#[derive(Debug)]
pub struct AnimatedModel {
    pub model: Arc<Model>,
    pub clips: Vec<Clip>,
    /// For each clip, the state bit that selects it, which is the clip's name.
    pub clip_bits: Vec<StateBit>,
}

#[derive(Clone, Copy, Debug)]
pub struct SoundAttachment {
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
pub struct PhysicsResponse {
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
            name if name.eq_ignore_ascii_case("External") => Some(WorldGroup::External),
            name => compiler.model(line, name).map(WorldGroup::Model),
        });
        let parts = keys.all(&["Part", "Part1", "Part2", "Part3", "Part4", "Part5"]);
        let emitters =
            parts.iter().filter_map(|line| compiler.particles(line, line.name()?)).collect();
        let ribbon = keys.read("Ribbon", |line| {
            let edge = line.values_up_to(2).get(1).map(|token| names.reference(&token.text));
            Some((compiler.particles(line, &line.names().first()?.text)?, edge))
        });
        let (ribbon, ribbon_edge) = ribbon.unzip();
        let mut reaction = |script, destroys| PhysicsResponse {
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
                .map(|line| SoundAttachment::read(line, compiler))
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

impl SoundAttachment {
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
