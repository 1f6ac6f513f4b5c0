//! Scripts (`.fx`): an effect's top-level keys, and the conditions that run its events.

use std::collections::HashSet;
use std::sync::Arc;

use glam::Vec3;

use super::WorldGroup;
use super::compiler::ScriptCompiler;
use super::event::{EventAction, FxEvent, NodeName, NodeNames};
use super::keys::{KeyReader, NON_NEGATIVE};
use super::syntax::{Block, ScriptLine};
use crate::content::Model;

const MAX_EVENTS: usize = 50;

/// A compiled effect script. Clones share their conditions, so each running effect holds a clone.
#[derive(Clone, Debug)]
pub struct Script {
    /// Changes when the script, or anything that it uses, does.
    pub fingerprint: u64,
    pub settings: super::FxSettings,
    pub lifespan: Option<u32>,
    pub anim_scale: f32,
    pub force_radius: f32,
    pub min_scale: Vec3,
    pub max_scale: Vec3,
    pub flags: ScriptFlags,
    pub conditions: Arc<[FxCondition]>,
}

#[derive(Clone, Copy, Debug)]
pub struct ScriptFlags {
    pub inherits_alpha: bool,
    pub adopts_host: bool,
    pub is_armor: bool,
    pub inherits_anim_scale: bool,
    pub inherits_bits: bool,
    pub can_be_suppressed: bool,
    pub suits_animal_heads: bool,
    pub inherits_costume_texture: bool,
}

#[derive(Debug)]
pub struct FxCondition {
    pub trigger: FxTrigger,
    /// Whether it can fire more than once.
    pub is_recurring: bool,
    pub chance: f32,
    pub repeat: i32,
    pub repeat_jitter: i32,
    pub picks_one: bool,
    pub events: Vec<Arc<FxEvent>>,
}

#[derive(Debug)]
pub enum FxTrigger {
    Time(u32),
    Cycle(u32),
    TimeOfDay {
        start: f32,
        end: f32,
    },
    /// The node of this name has reached its magnet.
    Hit(NodeName),
    BeamHit(NodeName),
    Force {
        threshold: f32,
        rest: u32,
    },
    Bits(BitTest),
    DefaultSurface,
    Death,
}

/// A state bit's name, in upper case.
pub type StateBit = Arc<str>;

/// A test of state bits. It passes if all the bits of any one inner list are set.
#[derive(Debug, Default)]
pub struct BitTest(Vec<Vec<StateBit>>);

impl BitTest {
    pub(super) fn read(keys: &KeyReader, key: &'static str) -> Option<Self> {
        let lines = keys.all(&[key]);
        (!lines.is_empty()).then(|| Self(lines.into_iter().map(bits).collect()))
    }

    pub fn passes(&self, is_set: impl Fn(&str) -> bool) -> bool {
        self.0.iter().any(|all| all.iter().all(|bit| is_set(bit)))
    }
}

pub(super) fn bits(line: &ScriptLine) -> Vec<StateBit> {
    line.names().iter().map(|token| token.text.to_uppercase().into()).collect()
}

/// Accepts obsolete keys, with a warning.
pub(super) fn warn_about_obsolete_keys(keys: &KeyReader) {
    let flags =
        ["SoundOnly", "PowerLoopingSound", "NoReticle"].map(|flag| (flag, keys.flag_line(flag)));
    let numbers = ["PerformanceRadius", "Lighting"]
        .map(|key| (key, keys.read(key, |line| line.numbers(&[1]).map(|_| line))));
    for (name, line) in flags.into_iter().chain(numbers) {
        if let Some(line) = line {
            line.warn_at_key(format!("`{name}` is obsolete and does nothing; it can be removed"));
        }
    }
}

impl Script {
    /// The speed, in metres per frame, at which the node named `Prime` approaches its magnet.
    pub fn prime_rate(&self) -> Option<f32> {
        let events = self.conditions.iter().flat_map(|condition| &condition.events);
        let prime = Some(super::NodeName::new("Prime"));
        let rates =
            events.filter(|event| event.name == prime).map(|event| event.behaviour.track_rate);
        rates.map(|rate| rate * self.anim_scale).find(|&rate| rate > 0.0)
    }

    pub(super) fn read(block: &Block, compiler: &mut ScriptCompiler) -> Self {
        let keys = KeyReader::new(&block.lines, compiler.settings.unit);
        let events =
            || block.children("Condition").flat_map(|condition| condition.children("Event"));
        if let Some(extra) = events().nth(MAX_EVENTS) {
            let fix = "move some into a `ChildFX`";
            extra.opening.error(format!("a file holds at most {MAX_EVENTS} events; {fix}"));
        }
        let names = NodeNames::gather(block.children("Input"), events().take(MAX_EVENTS));
        let mut events_left = MAX_EVENTS;
        let mut condition = |block: &Block| {
            let events = block.children("Event").take(events_left);
            let events: Vec<_> =
                events.map(|event| Arc::new(FxEvent::read(event, &names, compiler))).collect();
            events_left -= events.len();
            FxCondition::read(block, events, compiler.settings.unit)
        };
        let conditions = block.children("Condition").map(&mut condition).collect();
        warn_about_obsolete_keys(&keys);
        let script = Self {
            fingerprint: 0,
            settings: compiler.settings,
            lifespan: keys
                .number("LifeSpan")
                .filter(|frames| *frames > 0.0)
                .map(|frames| frames.ceil() as u32),
            anim_scale: keys.within("AnimScale", NON_NEGATIVE).unwrap_or(1.0),
            force_radius: keys.size("OnForceRadius").unwrap_or(0.0),
            min_scale: keys.scale("ClampMinScale").unwrap_or(Vec3::NEG_INFINITY),
            max_scale: keys.scale("ClampMaxScale").unwrap_or(Vec3::INFINITY),
            flags: ScriptFlags {
                inherits_alpha: keys.flag("InheritAlpha"),
                adopts_host: keys.flag("AdoptParentEntity"),
                is_armor: keys.flag("IsArmor"),
                inherits_anim_scale: keys.flag("InheritAnimScale"),
                inherits_bits: !keys.flag("DontInheritBits"),
                can_be_suppressed: !keys.flag("DontSuppress"),
                inherits_costume_texture: !keys.flag("DontInheritTexFromCostume"),
                suits_animal_heads: !keys.flag("NotCompatibleWithAnimalHead"),
            },
            conditions,
        };
        keys.finish();
        script.warn_about_endless_nodes(block);
        script
    }

    /// Adds the models that this script, or any effect that it starts, may draw with the scene's
    /// meshes.
    pub fn collect_models(&self, visited: &mut HashSet<u64>, models: &mut Vec<Arc<Model>>) {
        if !visited.insert(self.fingerprint) {
            return;
        }
        for event in self.conditions.iter().flat_map(|condition| &condition.events) {
            let attachments = &event.attachments;
            let capes = attachments.capes.iter().map(|cape| &cape.model);
            let geoms = attachments.geoms.iter().filter(|_| event.behaviour.blend.is_none());
            models.extend(
                geoms.chain(capes).chain(attachments.anim.iter().map(|anim| &anim.model)).cloned(),
            );
            if let Some(WorldGroup::Model(model)) = &attachments.group {
                models.push(model.clone());
            }
            let linked = [
                &attachments.child,
                &attachments.on_collision.script,
                &attachments.on_break.script,
            ];
            linked.into_iter().flatten().for_each(|script| script.collect_models(visited, models));
        }
    }

    fn warn_about_endless_nodes(&self, block: &Block) {
        let events = || self.conditions.iter().flat_map(|condition| &condition.events);
        for (condition, block) in self.conditions.iter().zip(block.children("Condition")) {
            for (event, block) in condition.events.iter().zip(block.children("Event")) {
                let destroys_it = |other: &Arc<FxEvent>| {
                    other.action == EventAction::Destroy
                        && (other.targets_all_nodes() || other.name == event.name)
                };
                if !event.is_endless() || events().any(destroys_it) {
                    continue;
                }
                match condition.trigger {
                    FxTrigger::Cycle(_) if self.lifespan.is_none() && !event.one_at_a_time => block
                        .opening
                        .warn("nothing ends the nodes of this `Cycle`; give them a `LifeSpan`"),
                    FxTrigger::Death => block.opening.warn(
                        "a node made on `Death` keeps its effect alive forever; give it a `LifeSpan`",
                    ),
                    _ => {}
                }
            }
        }
    }
}

impl FxCondition {
    fn read(block: &Block, events: Vec<Arc<FxEvent>>, unit: f32) -> Self {
        let keys = KeyReader::new(&block.lines, unit);
        let trigger = FxTrigger::read(&keys, &block.opening);
        let chance = keys.read("Chance", |line| {
            let chance = line.numbers(&[0, 1])?.first().copied().unwrap_or(0.0);
            if chance < 0.0 {
                line.error("a chance cannot be negative; write a fraction from 0 to 1");
            } else if chance > 1.0 {
                line.warn("a chance above 1 is certain; write a fraction from 0 to 1");
            }
            Some(if chance > 0.0 { chance } else { 1.0 })
        });
        let count = |key, max: f32, must_be_integer: bool| {
            let read = |line: &ScriptLine| {
                let count = line.numbers(&[1])?[0];
                if !(0.0..=max).contains(&count) || (must_be_integer && count.fract() != 0.0) {
                    line.error(format!(
                        "{count} is not allowed; write a whole number from 0 to {max}"
                    ));
                }
                Some(count as i32)
            };
            keys.read(key, read).unwrap_or(0)
        };
        let condition = Self {
            is_recurring: keys.flag("DoMany")
                || matches!(trigger, FxTrigger::Cycle(_) | FxTrigger::Force { .. }),
            trigger,
            chance: chance.unwrap_or(1.0),
            repeat: count("Repeat", 1000.0, false),
            repeat_jitter: count("RepeatJitter", 255.0, true),
            picks_one: keys.flag("Random"),
            events,
        };
        keys.finish();
        condition
    }
}

impl FxTrigger {
    fn read(keys: &KeyReader, opening: &ScriptLine) -> Self {
        let time = keys.read("Time", |line| {
            let time = line.numbers(&[1])?[0];
            if time < 0.0 {
                line.error("a time cannot be negative; count frames from 0");
            }
            Some(time.ceil() as u32)
        });
        let time = time.unwrap_or(0);
        let hour = |key| keys.within(key, 0.0..=24.0);
        let (start, end) = (hour("DayStart").unwrap_or(0.0), hour("DayEnd").unwrap_or(24.0));
        let threshold = keys.number("ForceThreshold").unwrap_or(0.0);
        let bits = BitTest::read(keys, "TriggerBits");
        let names = [
            "Time",
            "Cycle",
            "TimeOfDay",
            "PrimeHit",
            "Prime1Hit",
            "Prime2Hit",
            "Prime3Hit",
            "Prime4Hit",
            "Prime5Hit",
            "PrimeBeamHit",
            "Force",
            "TriggerBits",
            "DefaultSurface",
            "Death",
        ];
        let on = keys.line("On").unwrap_or(opening);
        match keys.choice("On", &names.map(|name| (name, name))).unwrap_or("Time") {
            "Time" => Self::Time(time),
            "Cycle" => {
                if time == 0 {
                    on.error("a `Cycle` needs a period; add a `Time` of 1 or more");
                }
                Self::Cycle(time.max(1))
            }
            "TimeOfDay" => Self::TimeOfDay { start, end },
            "PrimeBeamHit" => Self::BeamHit(NodeName::new("Prime")),
            "Force" => Self::Force { threshold, rest: time.max(1) },
            "TriggerBits" => Self::Bits(bits.unwrap_or_else(|| {
                on.error("there are no bits to test; add a line such as `TriggerBits AIR`");
                BitTest::default()
            })),
            "DefaultSurface" => Self::DefaultSurface,
            "Death" => Self::Death,
            hit => Self::Hit(NodeName::new(hit.trim_end_matches("Hit"))),
        }
    }
}
