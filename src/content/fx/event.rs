//! Events: the node that each makes or changes, and where it goes.

use std::ops::RangeInclusive;

use super::behaviour::Behaviour;
use super::cargo::Cargo;
use super::compiler::Compiler;
use super::keys::Keys;
use super::script::{Bit, BitTest, bits, note_obsolete};
use super::syntax::{Block, Line};
use crate::content::Problem;

#[derive(Debug)]
pub struct Event {
    /// Where it was written, for warnings raised in play.
    pub site: Problem,
    pub action: Action,
    pub name: Option<Name>,
    pub at: Reference,
    pub pivot: Option<Pivot>,
    pub inherit: Channels,
    pub update: Channels,
    pub lifespan: Option<f32>,
    pub lifespan_jitter: f32,
    pub power: RangeInclusive<f32>,
    /// False if the game's settings rule it out.
    pub is_enabled: bool,
    pub lives_while: Option<BitTest>,
    pub lives_until: Option<BitTest>,
    pub one_at_a_time: bool,
    pub adopts_host: bool,
    pub sets: Vec<Bit>,
    pub behaviour: Behaviour,
    pub magnet: Option<Reference>,
    pub look_at: Option<Reference>,
    pub cargo: Cargo,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Make,
    /// Makes a node that pulses the host's brightness.
    Pulse,
    Destroy,
    SetState,
}

/// Equal whatever its letter case.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    key: u64,
}

#[derive(Clone, Debug)]
pub enum Reference {
    Origin,
    Target,
    Camera,
    /// A node, an input or a bone, tried in that order.
    Named {
        name: Name,
        is_node: bool,
        input: Option<usize>,
    },
}

/// A joint of the parent's model to sit on.
#[derive(Debug)]
pub enum Pivot {
    Geom(String),
    Anim(String),
}

/// What a node takes from its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Channels(u8);

impl Channels {
    pub const NONE: Self = Self(0);
    pub const POSITION: Self = Self(1);
    pub const ROTATION: Self = Self(2);
    pub const SCALE: Self = Self(4);
    /// Rotation that turns offsets and velocities as well.
    pub const SUPER_ROTATION: Self = Self(2 | 8);
    pub const ALL: Self = Self(15);

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    fn read(line: &Line) -> Option<Self> {
        let names = [
            ("Position", Self::POSITION),
            ("Rotation", Self::ROTATION),
            ("Scale", Self::SCALE),
            ("SuperRotation", Self::SUPER_ROTATION),
            ("All", Self::ALL),
            ("None", Self::NONE),
        ];
        line.names().iter().filter_map(|word| line.choose(word, &names)).reduce(Self::with)
    }
}

impl Name {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), key: xxhash_rust::xxh3::xxh3_64(text.to_lowercase().as_bytes()) }
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

/// The names that a script gives to nodes and inputs.
pub(super) struct NodeNames {
    nodes: Vec<Name>,
    inputs: Vec<Option<Name>>,
}

impl NodeNames {
    pub fn gather<'a>(
        inputs: impl Iterator<Item = &'a Block>,
        events: impl Iterator<Item = &'a Block>,
    ) -> Self {
        let input = |block: &Block| {
            let keys = Keys::new(&block.lines, 1.0);
            let name = keys.read("InpName", Line::name).map(Name::new);
            keys.finish();
            name
        };
        let node =
            |block: &Block| Keys::new(&block.lines, 1.0).read("EName", Line::name).map(Name::new);
        Self { nodes: events.filter_map(node).collect(), inputs: inputs.map(input).collect() }
    }

    pub fn reference(&self, text: &str) -> Reference {
        let name = Name::new(text);
        match text.to_lowercase().as_str() {
            "origin" => Reference::Origin,
            "target" => Reference::Target,
            "camera" => Reference::Camera,
            _ => Reference::Named {
                is_node: self.nodes.contains(&name),
                input: self.inputs.iter().position(|input| input.as_ref() == Some(&name)),
                name,
            },
        }
    }

    pub fn read(&self, keys: &Keys, key: &'static str) -> Option<Reference> {
        keys.read(key, Line::name).map(|text| self.reference(text))
    }
}

impl Event {
    pub(super) fn read(block: &Block, names: &NodeNames, compiler: &mut Compiler) -> Self {
        let settings = compiler.settings;
        let keys = Keys::new(&block.lines, settings.unit);
        let (action, mut inherit, mut update) = read_type(&keys);
        let mut at = names.read(&keys, "At").unwrap_or(Reference::Origin);
        if keys.switch("CameraSpace") {
            (at, inherit, update) = (Reference::Camera, Channels::ALL, Channels::ALL);
        }
        let name = keys.read("EName", Line::name).map(Name::new);
        let one_at_a_time = keys.switched_on("OneAtATime");
        let destroy = keys.line("Type").filter(|_| action == Action::Destroy);
        if let Some(line) = destroy.or(one_at_a_time).filter(|_| name.is_none()) {
            line.error("`Destroy` and `OneAtATime` need a node's name; add an `EName`");
        }
        let geom_pivot = keys.number("AltPiv").filter(|index| *index >= 1.0);
        let geom_pivot =
            geom_pivot.map(|index| Pivot::Geom(format!("altpivot_{:02}", index as u32)));
        let anim_pivot = keys.read("AnimPiv", Line::name).map(|bone| Pivot::Anim(bone.into()));
        let needs_hardware = keys.switch("HardwareOnly") | keys.switch("SoftwareOnly");
        let needs_physics = keys.switch("PhysicsOnly");
        let file = keys.read("Bhvr", |line| compiler.behaviour(line)).unwrap_or_default();
        let overrides: Vec<_> = block.blocks.iter().flat_map(|block| &block.lines).collect();
        let mut behaviour = Behaviour::read(file, &overrides, settings.unit);
        behaviour.body = behaviour.body.filter(|_| settings.physics);
        note_obsolete(&keys);
        let event = Self {
            site: block.opening.site(),
            action,
            name,
            at,
            pivot: anim_pivot.or(geom_pivot),
            inherit,
            update,
            lifespan: keys.number("LifeSpan").filter(|frames| *frames > 0.0),
            lifespan_jitter: keys.number("LifeSpanJitter").unwrap_or(0.0),
            power: keys.read("Power", read_power).unwrap_or(0.0..=10.0),
            is_enabled: (settings.physics || !needs_physics)
                && (settings.hardware || !needs_hardware),
            lives_while: BitTest::read(&keys, "While"),
            lives_until: BitTest::read(&keys, "Until"),
            one_at_a_time: one_at_a_time.is_some(),
            adopts_host: keys.switch("AdoptParentEntity"),
            sets: keys.read("SetState", |line| Some(bits(line))).unwrap_or_default(),
            behaviour,
            magnet: names.read(&keys, "Magnet"),
            look_at: names.read(&keys, "LookAt"),
            cargo: Cargo::read(&keys, names, compiler),
        };
        keys.finish();
        event
    }

    pub fn names_all(&self) -> bool {
        self.name.as_ref().is_some_and(|name| name.text.eq_ignore_ascii_case("All"))
    }

    pub fn makes_a_node(&self) -> bool {
        matches!(self.action, Action::Make | Action::Pulse)
    }

    /// Whether it makes a node that nothing in the event itself would end.
    pub(super) fn is_endless(&self) -> bool {
        let is_attached = self.update != Channels::NONE
            && matches!(self.at, Reference::Named { is_node: true, .. });
        let has_an_end = self.lifespan.is_some()
            || self.lives_while.is_some()
            || self.lives_until.is_some()
            || self.cargo.on_collision.destroys
            || self.cargo.on_break.destroys;
        self.makes_a_node() && !is_attached && !has_an_end
    }
}

/// The action, what is taken from the parent at birth, and what is refreshed afterwards.
fn read_type(keys: &Keys) -> (Action, Channels, Channels) {
    const ALL: Channels = Channels::ALL;
    const NONE: Channels = Channels::NONE;
    const POSITION: Channels = Channels::POSITION;
    let types = [
        ("Create", None),
        ("Local", Some((Action::Make, ALL, ALL))),
        ("Posit", Some((Action::Make, ALL, POSITION))),
        ("PositOnly", Some((Action::Make, POSITION, POSITION))),
        ("Start", Some((Action::Make, ALL, NONE))),
        ("StartPositOnly", Some((Action::Make, POSITION, NONE))),
        ("Destroy", Some((Action::Destroy, NONE, NONE))),
        ("SetState", Some((Action::SetState, NONE, NONE))),
        ("SetLight", Some((Action::Pulse, ALL, ALL))),
    ];
    let inherit = keys.read("Inherit", Channels::read).unwrap_or(POSITION);
    let update = keys.read("Update", Channels::read).unwrap_or(NONE);
    let Some(fixed) = keys.choice("Type", &types).flatten() else {
        return (Action::Make, inherit.with(update), update);
    };
    for line in keys.all(&["Inherit", "Update"]) {
        line.warn("only `Type Create` reads this key; remove it or change the type");
    }
    fixed
}

fn read_power(line: &Line) -> Option<RangeInclusive<f32>> {
    let ends = line.numbers(&[2])?;
    if ends[0] > ends[1] {
        line.error("this range is empty; put the lower power first");
    }
    Some(ends[0]..=ends[1])
}
