//! Events: what a tick reports to the rest of the program.

use glam::{Quat, Vec3};
use serde_json::{Value, json};

use smallvec::SmallVec;

use super::skills::message::{AddressedMessage, Refusal};
use super::{AttackDefinition, FighterId, ProjectileId};
use crate::content::character::{Volume, Weapon, Zone};
use crate::content::level::{Ability, Pickup, PlotStep};
use crate::content::moves::Move;
use crate::content::projectile::{Conditions, MAX_GENERATIONS, Moment};
use crate::content::{Content, Id, Level, Projectile, Show, Skill};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The fighter that it happened to, or that owns the projectile. It may be `FighterId::NOBODY`.
    pub fighter: FighterId,
    pub kind: EventKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EventKind {
    MoveStarted(Id<Move>),
    /// The move that has just started was a combo.
    Combo(Id<Move>),
    MoveEnded {
        action: Id<Move>,
        interrupted: bool,
    },
    /// A timeline has reached an entry with a sound or an effect.
    Cue {
        action: Id<Move>,
        entry: usize,
    },
    Hit(HitEvent),
    Block(HitEvent),
    Parry(HitEvent),
    GuardBreak(HitEvent),
    /// A cry comes with every hit that gets past the pain delay, whether or not it causes a flinch.
    Cry,
    Pain,
    HighPain,
    /// The fighter has regained this much health.
    Healed(i32),
    Death,
    Step,
    Land,
    /// The fighter's blade or shot has met the level.
    Scenery {
        point: Vec3,
        normal: Vec3,
    },
    Shot {
        action: Id<Move>,
        entry: usize,
        from: Vec3,
        to: Vec3,
    },
    /// Holds the victims' serials. The list is empty when a projectile explodes on empty ground.
    ProjectileHit(ProjectileInfo, SmallVec<[u32; 4]>),
    ProjectileDeath(ProjectileInfo, Conditions),
    /// A projectile has reached a moment that has a sound or an effect.
    ProjectileCue(Box<ProjectileCue>),
    /// The fighter's parry has reflected a projectile.
    Reflected {
        point: Vec3,
        direction: Vec3,
    },
    /// The fighter's own check has refused a skill, so nothing was asked of the authority.
    Refused {
        skill: Id<Skill>,
        reason: Refusal,
    },
    Message(Box<AddressedMessage>),
    LimitReached(Limit),
    WeaponSwitched(Option<Id<Weapon>>),
    LockedOn(FighterId),
    /// A step or a trigger has run. The number is its index in the level's plot.
    StepRan(usize),
    Checkpoint(Id<PlotStep>),
    Wave(u32),
    /// The fighter has been spawned after the start of the level.
    Arrived,
    Gate {
        gate: usize,
        is_shut: bool,
    },
    Pickup {
        kind: Id<Pickup>,
        point: Vec3,
    },
    Unlocked(Id<Ability>),
    /// The fighter has fallen out of the level.
    Fell,
    RankedUp,
    /// This level has replaced the previous one, of which no state is left.
    LevelStarted(Id<Level>),
    Won,
    Lost,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HitEvent {
    pub attacker: Option<FighterId>,
    /// The move or skill that dealt it.
    pub by: Option<Id<Move>>,
    /// The health lost, before it is capped at what the victim had left.
    pub amount: i32,
    /// An index into the report's `breakdowns`, which keeps every event small.
    pub breakdown: u32,
    pub zone: Option<Id<Zone>>,
    pub joint: Option<Id<Volume>>,
    pub point: Vec3,
    /// The direction in which the blade or the shot was moving.
    pub direction: Vec3,
    pub show: Show,
    pub is_critical: bool,
    /// It is a part of damage over time.
    pub is_over_time: bool,
    /// It has an `AttackSource`, so cast messages report it too.
    pub is_routed: bool,
}

/// Identifies a projectile in an event, and says where it was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProjectileInfo {
    pub kind: Id<Projectile>,
    pub serial: u32,
    pub point: Vec3,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProjectileCue {
    pub info: ProjectileInfo,
    pub id: ProjectileId,
    pub moment: Moment,
    pub rotation: Quat,
    /// The attack that launched it.
    pub attack: Option<AttackDefinition>,
}

/// A limit that has prevented something from being spawned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Projectiles,
    Generations(Id<Projectile>),
    Fighters,
    Shots,
    Reach(Id<Projectile>),
}

impl Limit {
    pub fn explain(self, content: &Content) -> String {
        match self {
            Self::Projectiles => format!(
                "{} projectiles are in flight or were asked for at once, so no more are launched; raise `most_projectiles` in game.toml if that is meant",
                content.rules.most_projectiles
            ),
            Self::Generations(kind) => format!(
                "the projectile `{}` spawns nothing more, as {MAX_GENERATIONS} generations have led to it",
                content.name(kind)
            ),
            Self::Reach(kind) => format!(
                "the projectile `{}` cannot be thrown as far as its aim, so it was not launched",
                content.name(kind)
            ),
            Self::Shots => {
                "too many scheduled shots are on their way, so no more are released".into()
            }
            Self::Fighters => format!(
                "there are {} fighters, so there is no room for more; raise `most_fighters` in game.toml if that is meant",
                content.rules.most_fighters
            ),
        }
    }
}

impl Event {
    pub fn key(&self) -> &'static str {
        match &self.kind {
            EventKind::MoveStarted(_) => "move_started",
            EventKind::Combo(_) => "combo",
            EventKind::MoveEnded { .. } => "move_ended",
            EventKind::Cue { .. } => "cue",
            EventKind::Hit(_) => "hit",
            EventKind::Block(_) => "block",
            EventKind::Parry(_) => "parry",
            EventKind::GuardBreak(_) => "guard_break",
            EventKind::Cry => "cry",
            EventKind::Pain => "pain",
            EventKind::HighPain => "high_pain",
            EventKind::Healed(_) => "healed",
            EventKind::Death => "death",
            EventKind::Step => "step",
            EventKind::Land => "land",
            EventKind::Scenery { .. } => "scenery",
            EventKind::Shot { .. } => "shot",
            EventKind::ProjectileHit(..) => "projectile_hit",
            EventKind::ProjectileDeath(..) => "projectile_death",
            EventKind::ProjectileCue(_) => "projectile_cue",
            EventKind::Reflected { .. } => "reflected",
            EventKind::Refused { .. } => "cast_refused",
            EventKind::Message(letter) => letter.message.kind(),
            EventKind::LimitReached(_) => "limit_reached",
            EventKind::WeaponSwitched(_) => "weapon_switched",
            EventKind::LockedOn(_) => "locked_on",
            EventKind::StepRan(_) => "triggered",
            EventKind::Checkpoint(_) => "checkpoint",
            EventKind::Wave(_) => "wave",
            EventKind::Arrived => "arrived",
            EventKind::Gate { .. } => "gate",
            EventKind::Pickup { .. } => "pickup",
            EventKind::Unlocked(_) => "unlocked",
            EventKind::Fell => "fell",
            EventKind::RankedUp => "ranked_up",
            EventKind::LevelStarted(_) => "level_started",
            EventKind::Won => "won",
            EventKind::Lost => "lost",
        }
    }

    pub fn to_json(&self, tick: u32, content: &Content) -> Value {
        let mut value = match &self.kind {
            EventKind::MoveStarted(action)
            | EventKind::Combo(action)
            | EventKind::Cue { action, .. } => {
                json!({ "move": content.name(*action) })
            }
            EventKind::MoveEnded { action, interrupted } => {
                json!({ "move": content.name(*action), "interrupted": interrupted })
            }
            EventKind::Hit(impact)
            | EventKind::Block(impact)
            | EventKind::Parry(impact)
            | EventKind::GuardBreak(impact) => json!({
                "attacker": impact.attacker,
                "by": impact.by.map(|by| content.name(by)),
                "amount": impact.amount,
                "zone": impact.zone.map(|zone| content.name(zone)),
                "joint": impact.joint.map(|joint| content.name(joint)),
                "point": impact.point,
                "critical": impact.is_critical,
                "over_time": impact.is_over_time,
            }),
            EventKind::ProjectileHit(own, victims) => {
                own.to_json(content, "victims", json!(victims))
            }
            EventKind::ProjectileDeath(own, causes) => {
                own.to_json(content, "causes", json!(causes.members()))
            }
            EventKind::ProjectileCue(cue) => cue.info.to_json(content, "moment", json!(cue.moment)),
            EventKind::Refused { skill, reason } => {
                json!({ "skill": content.name(*skill), "reason": reason })
            }
            EventKind::Message(letter) => with_names(json!(letter.message), content),
            EventKind::Healed(amount) => json!({ "amount": amount }),
            EventKind::LimitReached(limit) => json!({ "message": limit.explain(content) }),
            EventKind::Scenery { point, .. } | EventKind::Reflected { point, .. } => {
                json!({ "point": point })
            }
            EventKind::Shot { from, to, .. } => json!({ "from": from, "to": to }),
            EventKind::WeaponSwitched(weapon) => {
                json!({ "weapon": weapon.map(|id| content.name(id)) })
            }
            EventKind::LockedOn(target) => json!({ "target": target }),
            EventKind::StepRan(index) => json!({ "index": index }),
            EventKind::Checkpoint(name) => json!({ "name": content.name(*name) }),
            EventKind::Wave(wave) => json!({ "wave": wave }),
            EventKind::Gate { gate, is_shut } => json!({ "index": gate, "shut": is_shut }),
            EventKind::Pickup { kind, point } => {
                json!({ "pickup": content.name(*kind), "point": point })
            }
            EventKind::Unlocked(ability) => json!({ "name": content.name(*ability) }),
            EventKind::LevelStarted(level) => json!({ "level": content.name(*level) }),
            _ => json!({}),
        };
        value["tick"] = tick.into();
        value["kind"] = self.key().into();
        value["fighter"] =
            (self.fighter != FighterId::NOBODY).then_some(self.fighter.serial).into();
        value
    }
}

impl ProjectileInfo {
    fn to_json(self, content: &Content, key: &str, value: Value) -> Value {
        json!({ "projectile": content.name(self.kind), "serial": self.serial, "point": self.point, key: value })
    }
}

/// Ids mean nothing outside the running game, so a log gets the names that they stand for.
fn with_names(mut message: Value, content: &Content) -> Value {
    for (key, value) in message.as_object_mut().into_iter().flatten() {
        let is_id = ["skill", "character", "weapon", "action"].contains(&key.as_str());
        *value = match serde_json::from_value::<Id<()>>(value.clone()) {
            Ok(id) if is_id => content.name(id).into(),
            _ => with_names(value.take(), content),
        };
    }
    message
}
