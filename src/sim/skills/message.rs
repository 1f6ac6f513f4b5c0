//! The messages between a caster, the authority and bystanders. They hold only ids and numbers.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::content::character::Weapon;
use crate::content::moves::Move;
use crate::content::{Character, Id, Skill};
use crate::sim::combat::attack::AttackDefinition;
use crate::sim::{Event, EventKind, FighterId, Sim};

/// Metres within which a fighter hears of a cast or a hit.
const MESSAGE_RANGE: f32 = 60.0;

/// Fighters are named by their serials.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Message {
    CastRequest(Request),
    CastRejected {
        caster: u32,
        skill: Id<Skill>,
        reason: Refusal,
    },
    CastStarted {
        caster: u32,
        skill: Id<Skill>,
        attack: u32,
        target: Option<u32>,
        form: CastForm,
    },
    /// Whatever of the attack had not been launched by this tick never will be.
    CastInterrupted {
        caster: u32,
        attack: u32,
        tick: u32,
    },
    AttackReleased(Release),
    HitDealt(HitReport),
    HitTaken(HitReport),
    HitSeen(HitReport),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub caster: u32,
    pub skill: Id<Skill>,
    pub pvp_mask: u8,
    pub targets: Vec<u32>,
    pub point: Option<Vec3>,
}

impl Request {
    pub const FORCE_ATTACK: u8 = 1;
    pub const NEUTRAL_PLAYERS: u8 = 2;
    pub const ALLIES: u8 = 4;
}

/// Why a cast was refused. The reasons are checked in this order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    UnknownSkill,
    Busy,
    Cooldown,
    BadTarget,
    Forbidden,
    OutOfRange,
    NoMana,
}

/// How a cast is timed and aimed. Durations are in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CastForm {
    Timed { duration: u32 },
    Instant,
    AtPosition { point: Vec3, duration: Option<u32> },
}

/// An attack that has been released, and when each of its shots launches and lands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Release {
    pub caster: u32,
    pub attack: u32,
    #[serde(with = "TaggedDefinition")]
    pub recipe: AttackDefinition,
    pub level: u8,
    pub by_companion: bool,
    /// The fighter that it was aimed at or, if there is none, the point.
    pub cast_target: Option<u32>,
    pub point: Vec3,
    /// The serials of the fighters that it affects.
    pub targets: Vec<u32>,
    /// Seconds.
    pub attack_duration: Option<f32>,
    pub fire_delay: f32,
    pub damage_delay: f32,
    /// The fire delay came from the animation's marker.
    pub signalled: bool,
    pub fire_tick: u32,
    pub shots: Vec<ShotTiming>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShotTiming {
    pub target: Option<u32>,
    pub shot: u32,
    pub launch_tick: u32,
    pub impact_tick: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HitReport {
    pub caster: u32,
    pub target: u32,
    pub attack: u32,
    #[serde(with = "TaggedDefinition")]
    pub recipe: AttackDefinition,
    pub shot: u32,
    pub tick: u32,
    /// Health lost.
    pub damage: i32,
    pub point: Vec3,
    pub critical: bool,
    pub guarded: bool,
    pub fatal: bool,
}

/// The form of an [`AttackDefinition`] in a message. A snapshot's bytes cannot hold a tag field.
#[derive(Serialize, Deserialize)]
#[serde(remote = "AttackDefinition", tag = "by", rename_all = "snake_case")]
enum TaggedDefinition {
    Skill {
        skill: Id<Skill>,
        section: u8,
    },
    Weapon {
        character: Id<Character>,
        weapon: Option<Id<Weapon>>,
        action: Id<Move>,
        entry: u8,
        tracer: u8,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct AddressedMessage {
    pub to: Recipients,
    pub message: Message,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recipients {
    Authority,
    Only(FighterId),
    Near(Vec3),
    /// The fighters near a point, except for these two.
    Bystanders(Vec3, [FighterId; 2]),
}

impl Message {
    /// `about` becomes the `fighter` of the message's event.
    pub fn post(self, about: FighterId, to: Recipients, events: &mut Vec<Event>) {
        events.push(Event {
            fighter: about,
            kind: EventKind::Message(Box::new(AddressedMessage { to, message: self })),
        });
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::CastRequest(_) => "cast_request",
            Self::CastRejected { .. } => "cast_rejected",
            Self::CastStarted { .. } => "cast_started",
            Self::CastInterrupted { .. } => "cast_interrupted",
            Self::AttackReleased(_) => "attack_released",
            Self::HitDealt(_) => "hit_dealt",
            Self::HitTaken(_) => "hit_taken",
            Self::HitSeen(_) => "hit_seen",
        }
    }
}

impl HitReport {
    pub fn route(self, caster: FighterId, target: FighterId, events: &mut Vec<Event>) {
        Message::HitDealt(self).post(caster, Recipients::Only(caster), events);
        Message::HitTaken(self).post(target, Recipients::Only(target), events);
        Message::HitSeen(self).post(
            target,
            Recipients::Bystanders(self.point, [caster, target]),
            events,
        );
    }
}

impl Sim {
    /// The messages that reached a fighter on the last tick.
    pub fn inbox(&self, id: FighterId) -> impl Iterator<Item = &Message> {
        let position = self.grid.find(id).map(|proxy| proxy.position);
        let is_near = move |point: Vec3| {
            position.is_some_and(|position| position.distance(point) <= MESSAGE_RANGE)
        };
        self.report.events.iter().filter_map(move |event| {
            let EventKind::Message(addressed) = &event.kind else { return None };
            let is_heard = match addressed.to {
                Recipients::Authority => false,
                Recipients::Only(only) => only == id,
                Recipients::Near(point) => is_near(point),
                Recipients::Bystanders(point, parties) => is_near(point) && !parties.contains(&id),
            };
            is_heard.then_some(&addressed.message)
        })
    }
}
