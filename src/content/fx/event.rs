//! Script events: the node that each one creates or changes, and where that node is placed.

use std::ops::RangeInclusive;

use super::attachments::Attachments;
use super::behaviour::Behaviour;
use super::compiler::ScriptCompiler;
use super::keys::KeyReader;
use super::script::{BitTest, StateBit, bits, warn_about_obsolete_keys};
use super::syntax::{Block, ScriptLine};
use crate::content::Problem;

#[derive(Debug)]
pub struct FxEvent {
    /// The event's source location, for warnings raised at run time.
    pub warning_template: Problem,
    pub action: EventAction,
    pub name: Option<NodeName>,
    pub at: NodeReference,
    pub pivot: Option<Pivot>,
    pub inherit: TransformChannels,
    pub update: TransformChannels,
    pub lifespan: Option<f32>,
    pub lifespan_jitter: f32,
    pub power: RangeInclusive<f32>,
    /// False if the game's effect settings disable this event.
    pub is_enabled: bool,
    pub lives_while: Option<BitTest>,
    pub lives_until: Option<BitTest>,
    pub one_at_a_time: bool,
    pub adopts_host: bool,
    pub state_bits: Vec<StateBit>,
    pub behaviour: Behaviour,
    pub magnet: Option<NodeReference>,
    pub look_at: Option<NodeReference>,
    pub attachments: Attachments,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EventAction {
    Create,
    /// Creates a node that pulses the host's brightness.
    Pulse,
    Destroy,
    SetState,
}

/// The name of a node or an input. Comparison ignores letter case.
#[derive(Clone, Debug)]
pub struct NodeName {
    pub text: String,
    key: u64,
}

#[derive(Clone, Debug)]
pub enum NodeReference {
    Origin,
    Target,
    Camera,
    /// A node, an input or a bone, tried in that order.
    Named {
        name: NodeName,
        is_node: bool,
        input: Option<usize>,
    },
}

/// The joint of the parent's model that a node attaches to.
#[derive(Debug)]
pub enum Pivot {
    Geom(String),
    Anim(String),
}

/// The parts of its parent's transform that a node inherits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TransformChannels(u8);

impl TransformChannels {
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

    fn read(line: &ScriptLine) -> Option<Self> {
        let names = [
            ("Position", Self::POSITION),
            ("Rotation", Self::ROTATION),
            ("Scale", Self::SCALE),
            ("SuperRotation", Self::SUPER_ROTATION),
            ("All", Self::ALL),
            ("None", Self::NONE),
        ];
        line.names().iter().filter_map(|token| line.choose(token, &names)).reduce(Self::with)
    }
}

impl NodeName {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), key: xxhash_rust::xxh3::xxh3_64(text.to_lowercase().as_bytes()) }
    }
}

impl PartialEq for NodeName {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

/// The names that a script gives to nodes and inputs.
pub(super) struct NodeNames {
    nodes: Vec<NodeName>,
    inputs: Vec<Option<NodeName>>,
}

impl NodeNames {
    pub fn gather<'a>(
        inputs: impl Iterator<Item = &'a Block>,
        events: impl Iterator<Item = &'a Block>,
    ) -> Self {
        let input = |block: &Block| {
            let keys = KeyReader::new(&block.lines, 1.0);
            let name = keys.read("InpName", ScriptLine::name).map(NodeName::new);
            keys.finish();
            name
        };
        let node = |block: &Block| {
            KeyReader::new(&block.lines, 1.0).read("EName", ScriptLine::name).map(NodeName::new)
        };
        Self { nodes: events.filter_map(node).collect(), inputs: inputs.map(input).collect() }
    }

    pub fn reference(&self, text: &str) -> NodeReference {
        let name = NodeName::new(text);
        match text.to_lowercase().as_str() {
            "origin" => NodeReference::Origin,
            "target" => NodeReference::Target,
            "camera" => NodeReference::Camera,
            _ => NodeReference::Named {
                is_node: self.nodes.contains(&name),
                input: self.inputs.iter().position(|input| input.as_ref() == Some(&name)),
                name,
            },
        }
    }

    pub fn read(&self, keys: &KeyReader, key: &'static str) -> Option<NodeReference> {
        keys.read(key, ScriptLine::name).map(|text| self.reference(text))
    }
}

impl FxEvent {
    pub(super) fn read(block: &Block, names: &NodeNames, compiler: &mut ScriptCompiler) -> Self {
        let settings = compiler.settings;
        let keys = KeyReader::new(&block.lines, settings.unit);
        let EventType { action, mut inherit, mut update } = read_event_type(&keys);
        let mut at = names.read(&keys, "At").unwrap_or(NodeReference::Origin);
        if keys.flag("CameraSpace") {
            (at, inherit, update) =
                (NodeReference::Camera, TransformChannels::ALL, TransformChannels::ALL);
        }
        let name = keys.read("EName", ScriptLine::name).map(NodeName::new);
        let one_at_a_time = keys.flag_line("OneAtATime");
        let destroy = keys.line("Type").filter(|_| action == EventAction::Destroy);
        if let Some(line) = destroy.or(one_at_a_time).filter(|_| name.is_none()) {
            line.error("`Destroy` and `OneAtATime` need a node's name; add an `EName`");
        }
        let geom_pivot = keys.number("AltPiv").filter(|index| *index >= 1.0);
        let geom_pivot =
            geom_pivot.map(|index| Pivot::Geom(format!("altpivot_{:02}", index as u32)));
        let anim_pivot =
            keys.read("AnimPiv", ScriptLine::name).map(|bone| Pivot::Anim(bone.into()));
        let needs_hardware = keys.flag("HardwareOnly") | keys.flag("SoftwareOnly");
        let needs_physics = keys.flag("PhysicsOnly");
        let file = keys.read("Bhvr", |line| compiler.behaviour(line)).unwrap_or_default();
        let overrides: Vec<_> = block.blocks.iter().flat_map(|block| &block.lines).collect();
        let mut behaviour = Behaviour::read(file, &overrides, settings.unit);
        behaviour.body = behaviour.body.filter(|_| settings.physics);
        warn_about_obsolete_keys(&keys);
        let event = Self {
            warning_template: block.opening.site(),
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
            adopts_host: keys.flag("AdoptParentEntity"),
            state_bits: keys.read("SetState", |line| Some(bits(line))).unwrap_or_default(),
            behaviour,
            magnet: names.read(&keys, "Magnet"),
            look_at: names.read(&keys, "LookAt"),
            attachments: Attachments::read(&keys, names, compiler),
        };
        keys.finish();
        event
    }

    pub fn targets_all_nodes(&self) -> bool {
        self.name.as_ref().is_some_and(|name| name.text.eq_ignore_ascii_case("All"))
    }

    pub fn creates_node(&self) -> bool {
        matches!(self.action, EventAction::Create | EventAction::Pulse)
    }

    /// Whether the event creates a node that none of its keys would ever destroy.
    pub(super) fn is_endless(&self) -> bool {
        let is_attached = self.update != TransformChannels::NONE
            && matches!(self.at, NodeReference::Named { is_node: true, .. });
        let has_an_end = self.lifespan.is_some()
            || self.lives_while.is_some()
            || self.lives_until.is_some()
            || self.attachments.on_collision.destroys
            || self.attachments.on_break.destroys;
        self.creates_node() && !is_attached && !has_an_end
    }
}

#[derive(Clone, Copy)]
struct EventType {
    action: EventAction,
    /// The channels copied from the parent when the node is created.
    inherit: TransformChannels,
    /// The channels that keep following the parent.
    update: TransformChannels,
}

fn read_event_type(keys: &KeyReader) -> EventType {
    const ALL: TransformChannels = TransformChannels::ALL;
    const NONE: TransformChannels = TransformChannels::NONE;
    const POSITION: TransformChannels = TransformChannels::POSITION;
    let preset = |action, inherit, update| Some(EventType { action, inherit, update });
    let types = [
        ("Create", None),
        ("Local", preset(EventAction::Create, ALL, ALL)),
        ("Posit", preset(EventAction::Create, ALL, POSITION)),
        ("PositOnly", preset(EventAction::Create, POSITION, POSITION)),
        ("Start", preset(EventAction::Create, ALL, NONE)),
        ("StartPositOnly", preset(EventAction::Create, POSITION, NONE)),
        ("Destroy", preset(EventAction::Destroy, NONE, NONE)),
        ("SetState", preset(EventAction::SetState, NONE, NONE)),
        ("SetLight", preset(EventAction::Pulse, ALL, ALL)),
    ];
    let inherit = keys.read("Inherit", TransformChannels::read).unwrap_or(POSITION);
    let update = keys.read("Update", TransformChannels::read).unwrap_or(NONE);
    let Some(fixed) = keys.choice("Type", &types).flatten() else {
        return EventType { action: EventAction::Create, inherit: inherit.with(update), update };
    };
    for line in keys.all(&["Inherit", "Update"]) {
        line.warn("only `Type Create` reads this key; remove it or change the type");
    }
    fixed
}

fn read_power(line: &ScriptLine) -> Option<RangeInclusive<f32>> {
    let bounds = line.numbers(&[2])?;
    if bounds[0] > bounds[1] {
        line.error("this range is empty; put the lower power first");
    }
    Some(bounds[0]..=bounds[1])
}
