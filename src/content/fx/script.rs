//! Scripts (`.fx`): an effect's own keys, and the conditions that run its events.

use std::collections::HashSet;
use std::sync::Arc;

use glam::Vec3;

use super::Group;
use super::compiler::Compiler;
use super::event::{Action, Event, Name, NodeNames};
use super::keys::{Keys, NOT_NEGATIVE};
use super::syntax::{Block, Line};
use crate::content::Model;

const MAX_EVENTS: usize = 50;

/// A copy shares its conditions, so a running effect keeps one.
#[derive(Clone, Debug)]
pub struct Script {
    /// Changes when the script, or anything that it uses, does.
    pub fingerprint: u64,
    pub settings: super::Settings,
    pub lifespan: Option<u32>,
    pub anim_scale: f32,
    pub force_radius: f32,
    pub min_scale: Vec3,
    pub max_scale: Vec3,
    pub flags: Flags,
    pub conditions: Arc<[Condition]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Flags {
    pub inherits_alpha: bool,
    pub adopts_host: bool,
    pub is_armor: bool,
    pub inherits_pace: bool,
    pub inherits_bits: bool,
    pub can_be_suppressed: bool,
    pub suits_animal_heads: bool,
    pub wears_costume: bool,
}

#[derive(Debug)]
pub struct Condition {
    pub trigger: Trigger,
    /// Whether it can fire more than once.
    pub recurs: bool,
    pub chance: f32,
    pub repeat: i32,
    pub repeat_jitter: i32,
    pub picks_one: bool,
    pub events: Vec<Arc<Event>>,
}

#[derive(Debug)]
pub enum Trigger {
    Time(u32),
    Cycle(u32),
    TimeOfDay {
        start: f32,
        end: f32,
    },
    /// The node of this name has reached its magnet.
    Hit(Name),
    BeamHit(Name),
    Force {
        threshold: f32,
        rest: u32,
    },
    Bits(BitTest),
    DefaultSurface,
    Death,
}

/// A state bit's name, in upper case.
pub type Bit = Arc<str>;

/// Alternatives, each of which needs all of its bits.
#[derive(Debug, Default)]
pub struct BitTest(Vec<Vec<Bit>>);

impl BitTest {
    pub(super) fn read(keys: &Keys, key: &'static str) -> Option<Self> {
        let lines = keys.all(&[key]);
        (!lines.is_empty()).then(|| Self(lines.into_iter().map(bits).collect()))
    }

    pub fn passes(&self, is_set: impl Fn(&str) -> bool) -> bool {
        self.0.iter().any(|all| all.iter().all(|bit| is_set(bit)))
    }
}

pub(super) fn bits(line: &Line) -> Vec<Bit> {
    line.names().iter().map(|word| word.text.to_uppercase().into()).collect()
}

/// Accepts the keys that the language has outgrown, with a note.
pub(super) fn note_obsolete(keys: &Keys) {
    let flags = ["SoundOnly", "PowerLoopingSound", "NoReticle"].map(|f| (f, keys.switched_on(f)));
    let numbers = ["PerformanceRadius", "Lighting"]
        .map(|key| (key, keys.read(key, |line| line.numbers(&[1]).map(|_| line))));
    for (name, line) in flags.into_iter().chain(numbers) {
        if let Some(line) = line {
            line.warn_of_key(format!("`{name}` is obsolete and does nothing; it can be removed"));
        }
    }
}

impl Script {
    /// Metres in each frame at which its node `Prime` closes on its magnet.
    pub fn prime_rate(&self) -> Option<f32> {
        let events = self.conditions.iter().flat_map(|condition| &condition.events);
        let prime = Some(super::Name::new("Prime"));
        let rates =
            events.filter(|event| event.name == prime).map(|event| event.behaviour.track_rate);
        rates.map(|rate| rate * self.anim_scale).find(|&rate| rate > 0.0)
    }

    pub(super) fn read(block: &Block, compiler: &mut Compiler) -> Self {
        let keys = Keys::new(&block.lines, compiler.settings.unit);
        let events = || block.inner("Condition").flat_map(|condition| condition.inner("Event"));
        if let Some(extra) = events().nth(MAX_EVENTS) {
            let remedy = "move some into a `ChildFX`";
            extra.opening.error(format!("a file holds at most {MAX_EVENTS} events; {remedy}"));
        }
        let names = NodeNames::gather(block.inner("Input"), events().take(MAX_EVENTS));
        let mut room = MAX_EVENTS;
        let mut condition = |block: &Block| {
            let events = block.inner("Event").take(room);
            let events: Vec<_> =
                events.map(|e| Arc::new(Event::read(e, &names, compiler))).collect();
            room -= events.len();
            Condition::read(block, events, compiler.settings.unit)
        };
        let conditions = block.inner("Condition").map(&mut condition).collect();
        note_obsolete(&keys);
        let script = Self {
            fingerprint: 0,
            settings: compiler.settings,
            lifespan: keys.number("LifeSpan").filter(|n| *n > 0.0).map(|n| n.ceil() as u32),
            anim_scale: keys.within("AnimScale", NOT_NEGATIVE).unwrap_or(1.0),
            force_radius: keys.size("OnForceRadius").unwrap_or(0.0),
            min_scale: keys.scale("ClampMinScale").unwrap_or(Vec3::NEG_INFINITY),
            max_scale: keys.scale("ClampMaxScale").unwrap_or(Vec3::INFINITY),
            flags: Flags {
                inherits_alpha: keys.switch("InheritAlpha"),
                adopts_host: keys.switch("AdoptParentEntity"),
                is_armor: keys.switch("IsArmor"),
                inherits_pace: keys.switch("InheritAnimScale"),
                inherits_bits: !keys.switch("DontInheritBits"),
                can_be_suppressed: !keys.switch("DontSuppress"),
                wears_costume: !keys.switch("DontInheritTexFromCostume"),
                suits_animal_heads: !keys.switch("NotCompatibleWithAnimalHead"),
            },
            conditions,
        };
        keys.finish();
        script.warn_of_endless_nodes(block);
        script
    }

    /// Adds the models that it, or any effect that it starts, may show among the scene's.
    pub fn gather_models(&self, seen: &mut HashSet<u64>, models: &mut Vec<Arc<Model>>) {
        if !seen.insert(self.fingerprint) {
            return;
        }
        for event in self.conditions.iter().flat_map(|condition| &condition.events) {
            let cargo = &event.cargo;
            let capes = cargo.capes.iter().map(|cape| &cape.model);
            let geoms = cargo.geoms.iter().filter(|_| event.behaviour.blend.is_none());
            models.extend(
                geoms.chain(capes).chain(cargo.anim.iter().map(|anim| &anim.model)).cloned(),
            );
            if let Some(Group::Model(model)) = &cargo.group {
                models.push(model.clone());
            }
            let linked = [&cargo.child, &cargo.on_collision.script, &cargo.on_break.script];
            linked.into_iter().flatten().for_each(|script| script.gather_models(seen, models));
        }
    }

    fn warn_of_endless_nodes(&self, block: &Block) {
        let events = || self.conditions.iter().flat_map(|condition| &condition.events);
        for (condition, block) in self.conditions.iter().zip(block.inner("Condition")) {
            for (event, block) in condition.events.iter().zip(block.inner("Event")) {
                let destroys_it = |other: &Arc<Event>| {
                    other.action == Action::Destroy
                        && (other.names_all() || other.name == event.name)
                };
                if !event.is_endless() || events().any(destroys_it) {
                    continue;
                }
                match condition.trigger {
                    Trigger::Cycle(_) if self.lifespan.is_none() && !event.one_at_a_time => block
                        .opening
                        .warn("nothing ends the nodes of this `Cycle`; give them a `LifeSpan`"),
                    Trigger::Death => block.opening.warn(
                        "a node made on `Death` holds its effect open for ever; give it a `LifeSpan`",
                    ),
                    _ => {}
                }
            }
        }
    }
}

impl Condition {
    fn read(block: &Block, events: Vec<Arc<Event>>, unit: f32) -> Self {
        let keys = Keys::new(&block.lines, unit);
        let trigger = Trigger::read(&keys, &block.opening);
        let chance = keys.read("Chance", |line| {
            let chance = line.numbers(&[0, 1])?.first().copied().unwrap_or(0.0);
            if chance < 0.0 {
                line.error("a chance cannot be negative; write a fraction from 0 to 1");
            } else if chance > 1.0 {
                line.warn("a chance above 1 is certain; write a fraction from 0 to 1");
            }
            Some(if chance > 0.0 { chance } else { 1.0 })
        });
        let count = |key, most: f32, must_be_whole: bool| {
            let read = |line: &Line| {
                let count = line.numbers(&[1])?[0];
                if !(0.0..=most).contains(&count) || (must_be_whole && count.fract() != 0.0) {
                    line.error(format!(
                        "{count} is not allowed; write a whole number from 0 to {most}"
                    ));
                }
                Some(count as i32)
            };
            keys.read(key, read).unwrap_or(0)
        };
        let condition = Self {
            recurs: keys.switch("DoMany")
                || matches!(trigger, Trigger::Cycle(_) | Trigger::Force { .. }),
            trigger,
            chance: chance.unwrap_or(1.0),
            repeat: count("Repeat", 1000.0, false),
            repeat_jitter: count("RepeatJitter", 255.0, true),
            picks_one: keys.switch("Random"),
            events,
        };
        keys.finish();
        condition
    }
}

impl Trigger {
    fn read(keys: &Keys, opening: &Line) -> Self {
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
            "PrimeBeamHit" => Self::BeamHit(Name::new("Prime")),
            "Force" => Self::Force { threshold, rest: time.max(1) },
            "TriggerBits" => Self::Bits(bits.unwrap_or_else(|| {
                on.error("there are no bits to test; add a line such as `TriggerBits AIR`");
                BitTest::default()
            })),
            "DefaultSurface" => Self::DefaultSurface,
            "Death" => Self::Death,
            hit => Self::Hit(Name::new(hit.trim_end_matches("Hit"))),
        }
    }
}
