//! The JSON form of events, as the event log and scenarios use it.

use serde_json::{Value, json};

use crate::content::damage::DamageType;
use crate::content::{Content, Id};
use crate::sim::{Event, EventKind, FighterId, ProjectileInfo};

impl Event {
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
            EventKind::Hit(hit)
            | EventKind::Block(hit)
            | EventKind::Parry(hit)
            | EventKind::GuardBreak(hit) => json!({
                "attacker": hit.attacker,
                "by": hit.by.map(|by| content.name(by)),
                "amount": hit.amount,
                "zone": hit.zone.map(|zone| content.name(zone)),
                "joint": hit.joint.map(|joint| content.name(joint)),
                "point": hit.point,
                "critical": hit.is_critical,
                "over_time": hit.is_over_time,
                "type": DamageType::name(hit.kind, &content.names),
            }),
            EventKind::Evaded { attacker, by } => {
                json!({ "attacker": attacker, "by": by.map(|by| content.name(by)) })
            }
            EventKind::Grab { attacker, by } => {
                json!({ "attacker": attacker, "by": content.name(*by) })
            }
            EventKind::ProjectileHit(info, victims) => {
                projectile_json(info, content, "victims", json!(victims))
            }
            EventKind::ProjectileDeath(info, causes) => {
                projectile_json(info, content, "causes", json!(causes.members()))
            }
            EventKind::ProjectileCue(cue) => {
                projectile_json(&cue.info, content, "moment", json!(cue.moment))
            }
            EventKind::Refused { skill, reason } => {
                json!({ "skill": content.name(*skill), "reason": reason })
            }
            EventKind::Message(addressed) => with_names(json!(addressed.message), content),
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
            EventKind::Pickup { kind, point, amount } => {
                json!({ "pickup": content.name(*kind), "point": point, "amount": amount })
            }
            EventKind::Unlocked(ability) => json!({ "name": content.name(*ability) }),
            EventKind::LevelStarted(level) => json!({ "level": content.name(*level) }),
            EventKind::ZoneBroken(zone) => json!({ "zone": content.name(*zone) }),
            EventKind::WallStruck { speed, .. } | EventKind::Land(speed) => {
                json!({ "speed": speed })
            }
            EventKind::Rule(event) => {
                json!({ "name": content.name(event.name), "amount": event.amount, "other": event.other })
            }
            EventKind::Played { feedback, point } => json!({
                "sound": feedback.sound.map(|cue| content.name(cue)),
                "fx": feedback.fx.map(|script| content.name(script)),
                "point": point,
            }),
            EventKind::Notice(notice) => {
                json!({ "style": notice.kind, "text": notice.text, "detail": notice.detail })
            }
            EventKind::RuleFailed(problem) => json!({
                "file": problem.file,
                "line": problem.location.as_ref().map(|place| place.line),
                "message": problem.message,
            }),
            _ => json!({}),
        };
        value["tick"] = tick.into();
        value["kind"] = self.key().into();
        value["fighter"] =
            (self.fighter != FighterId::NOBODY).then_some(self.fighter.serial).into();
        value
    }
}

/// The fields that every projectile event has, and one more.
fn projectile_json(info: &ProjectileInfo, content: &Content, key: &str, value: Value) -> Value {
    json!({ "projectile": content.name(info.kind), "serial": info.serial, "point": info.point, key: value })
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
