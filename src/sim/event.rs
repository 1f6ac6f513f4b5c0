//! What a tick tells the outside.

use glam::{Quat, Vec3};
use serde_json::{Value, json};

use smallvec::SmallVec;

use super::skills::message::{Letter, Refusal};
use super::{Recipe, Which, Who};
use crate::content::character::{Volume, Weapon, Zone};
use crate::content::level::{Ability, Beat, Pickup};
use crate::content::moves::Move;
use crate::content::projectile::{Conditions, MOST_GENERATIONS, Moment};
use crate::content::{Content, Id, Level, Projectile, Show, Skill};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// Whom it happened to, or whose projectile it is. It may be nobody.
    pub who: Who,
    pub what: What,
}

#[derive(Clone, Debug, PartialEq)]
pub enum What {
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
    Hit(Impact),
    Block(Impact),
    Parry(Impact),
    GuardBreak(Impact),
    /// The cry comes with every blow that gets past the pain delay, flinch or no flinch.
    Cry,
    Pain,
    HighPain,
    /// A drain has given back this much health.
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
    /// With its victims' serials. A shell that bursts on empty ground has none.
    ProjectileHit(Passing, SmallVec<[u32; 4]>),
    ProjectileDeath(Passing, Conditions),
    /// A projectile has something to show.
    ProjectileCue(Box<Cue>),
    /// The fighter's parry has sent a projectile back.
    Reflected {
        point: Vec3,
        direction: Vec3,
    },
    /// The fighter's own check has refused a skill, so nothing was asked of the authority.
    Refused {
        skill: Id<Skill>,
        reason: Refusal,
    },
    Letter(Box<Letter>),
    LimitReached(Limit),
    WeaponSwitched(Option<Id<Weapon>>),
    LockedOn(Who),
    /// A step or a trigger has run. It is this one of the level's beats.
    Beat(usize),
    Checkpoint(Id<Beat>),
    Wave(u32),
    /// A beat has spawned the fighter.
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
    /// Out of the level.
    Fell,
    RankedUp,
    /// It has followed the last, and nothing of that one is left.
    LevelStarted(Id<Level>),
    Won,
    Lost,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Impact {
    pub attacker: Option<Who>,
    /// The move or skill that dealt it.
    pub by: Option<Id<Move>>,
    /// Health lost, before it is capped at what was left.
    pub amount: i32,
    /// In the report's sums, which keeps every event small.
    pub sum: u32,
    pub zone: Option<Id<Zone>>,
    pub joint: Option<Id<Volume>>,
    pub point: Vec3,
    /// The way that the blade was going.
    pub direction: Vec3,
    pub show: Show,
    pub is_critical: bool,
    /// It is a part of damage over time.
    pub is_lingering: bool,
    /// It belongs to an attack, so messages tell of it too.
    pub is_routed: bool,
}

/// Which projectile, and where it was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passing {
    pub kind: Id<Projectile>,
    pub serial: u32,
    pub point: Vec3,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    pub passing: Passing,
    pub which: Which,
    pub moment: Moment,
    pub rotation: Quat,
    /// The attack that launched it.
    pub recipe: Option<Recipe>,
}

/// What has kept something from being spawned.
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
                "the projectile `{}` spawns nothing more, as {MOST_GENERATIONS} generations have led to it",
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
    pub fn kind(&self) -> &'static str {
        match &self.what {
            What::MoveStarted(_) => "move_started",
            What::Combo(_) => "combo",
            What::MoveEnded { .. } => "move_ended",
            What::Cue { .. } => "cue",
            What::Hit(_) => "hit",
            What::Block(_) => "block",
            What::Parry(_) => "parry",
            What::GuardBreak(_) => "guard_break",
            What::Cry => "cry",
            What::Pain => "pain",
            What::HighPain => "high_pain",
            What::Healed(_) => "healed",
            What::Death => "death",
            What::Step => "step",
            What::Land => "land",
            What::Scenery { .. } => "scenery",
            What::Shot { .. } => "shot",
            What::ProjectileHit(..) => "projectile_hit",
            What::ProjectileDeath(..) => "projectile_death",
            What::ProjectileCue(_) => "projectile_cue",
            What::Reflected { .. } => "reflected",
            What::Refused { .. } => "cast_refused",
            What::Letter(letter) => letter.message.kind(),
            What::LimitReached(_) => "limit_reached",
            What::WeaponSwitched(_) => "weapon_switched",
            What::LockedOn(_) => "locked_on",
            What::Beat(_) => "triggered",
            What::Checkpoint(_) => "checkpoint",
            What::Wave(_) => "wave",
            What::Arrived => "arrived",
            What::Gate { .. } => "gate",
            What::Pickup { .. } => "pickup",
            What::Unlocked(_) => "unlocked",
            What::Fell => "fell",
            What::RankedUp => "ranked_up",
            What::LevelStarted(_) => "level_started",
            What::Won => "won",
            What::Lost => "lost",
        }
    }

    pub fn to_json(&self, tick: u32, content: &Content) -> Value {
        let mut value = match &self.what {
            What::MoveStarted(action) | What::Combo(action) | What::Cue { action, .. } => {
                json!({ "move": content.name(*action) })
            }
            What::MoveEnded { action, interrupted } => {
                json!({ "move": content.name(*action), "interrupted": interrupted })
            }
            What::Hit(impact)
            | What::Block(impact)
            | What::Parry(impact)
            | What::GuardBreak(impact) => json!({
                "attacker": impact.attacker,
                "by": impact.by.map(|by| content.name(by)),
                "amount": impact.amount,
                "zone": impact.zone.map(|zone| content.name(zone)),
                "joint": impact.joint.map(|joint| content.name(joint)),
                "point": impact.point,
                "critical": impact.is_critical,
                "over_time": impact.is_lingering,
            }),
            What::ProjectileHit(own, victims) => own.to_json(content, "victims", json!(victims)),
            What::ProjectileDeath(own, causes) => {
                own.to_json(content, "causes", json!(causes.members()))
            }
            What::ProjectileCue(cue) => cue.passing.to_json(content, "moment", json!(cue.moment)),
            What::Refused { skill, reason } => {
                json!({ "skill": content.name(*skill), "reason": reason })
            }
            What::Letter(letter) => with_names(json!(letter.message), content),
            What::Healed(amount) => json!({ "amount": amount }),
            What::LimitReached(limit) => json!({ "message": limit.explain(content) }),
            What::Scenery { point, .. } | What::Reflected { point, .. } => {
                json!({ "point": point })
            }
            What::Shot { from, to, .. } => json!({ "from": from, "to": to }),
            What::WeaponSwitched(weapon) => json!({ "weapon": weapon.map(|id| content.name(id)) }),
            What::LockedOn(target) => json!({ "target": target }),
            What::Beat(index) => json!({ "index": index }),
            What::Checkpoint(name) => json!({ "name": content.name(*name) }),
            What::Wave(wave) => json!({ "wave": wave }),
            What::Gate { gate, is_shut } => json!({ "index": gate, "shut": is_shut }),
            What::Pickup { kind, point } => {
                json!({ "pickup": content.name(*kind), "point": point })
            }
            What::Unlocked(ability) => json!({ "name": content.name(*ability) }),
            What::LevelStarted(level) => json!({ "level": content.name(*level) }),
            _ => json!({}),
        };
        value["tick"] = tick.into();
        value["kind"] = self.kind().into();
        value["fighter"] = (self.who != Who::NOBODY).then_some(self.who.serial).into();
        value
    }
}

impl Passing {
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
