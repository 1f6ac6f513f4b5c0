//! What a tick tells the outside.

use glam::Vec3;
use serde_json::{Value, json};

use super::Who;
use crate::content::character::{Volume, Weapon, Zone};
use crate::content::moves::Move;
use crate::content::{Content, Id, Show};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// Whom it happened to.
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
    WeaponSwitched(Option<Id<Weapon>>),
    LockedOn(Who),
    Won,
    Lost,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Impact {
    pub attacker: Option<Who>,
    /// Health lost, before it is capped at what was left.
    pub amount: i32,
    pub zone: Option<Id<Zone>>,
    pub joint: Option<Id<Volume>>,
    pub point: Vec3,
    /// The way that the blade was going.
    pub direction: Vec3,
    pub show: Show,
}

impl Event {
    pub fn kind(&self) -> &'static str {
        match self.what {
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
            What::Death => "death",
            What::Step => "step",
            What::Land => "land",
            What::Scenery { .. } => "scenery",
            What::Shot { .. } => "shot",
            What::WeaponSwitched(_) => "weapon_switched",
            What::LockedOn(_) => "locked_on",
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
                "amount": impact.amount,
                "zone": impact.zone.map(|zone| content.name(zone)),
                "joint": impact.joint.map(|joint| content.name(joint)),
                "point": impact.point,
            }),
            What::Scenery { point, .. } => json!({ "point": point }),
            What::Shot { from, to, .. } => json!({ "from": from, "to": to }),
            What::WeaponSwitched(weapon) => json!({ "weapon": weapon.map(|id| content.name(id)) }),
            What::LockedOn(target) => json!({ "target": target }),
            _ => json!({}),
        };
        value["tick"] = tick.into();
        value["kind"] = self.kind().into();
        value["fighter"] = self.who.serial.into();
        value
    }
}
