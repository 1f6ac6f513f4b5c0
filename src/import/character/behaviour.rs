//! Writes how the character gets about and fights: `[modes]`, `[on]`, `[pain]` and `[ai]`.

use super::anatomy::{BodyPart, PartKind};
use super::roles::ClipRole;
use super::weapon::GeneratedWeapon;
use super::{BodyPlan, GameDefaults, MeasuredBody, moves};
use crate::import::toml_writer::{TomlWriter, number, quoted};
use crate::math::FloatOps;

/// The heights at which a sword swings and at which a foe's chest is, in metres.
const SWORD_HEIGHT: f32 = 1.4;
const CHEST_HEIGHT: f32 = 1.1;

pub fn write(
    writer: &mut TomlWriter,
    body: &MeasuredBody,
    defaults: &GameDefaults,
    weapon: Option<&GeneratedWeapon>,
) {
    if body.plan == BodyPlan::Flier {
        let is_bulk = |part: &&BodyPart| matches!(part.kind, PartKind::Trunk | PartKind::Head);
        let bulk = body.bounds_of(body.anatomy.parts.iter().filter(is_bulk));
        let middle = if bulk.is_empty() { body.core.centre() } else { bulk.centre() };
        let height = (SWORD_HEIGHT - middle.y).clamp(0.4, 1.2);
        let strike = weapon.map_or(0.0, GeneratedWeapon::strike_height);
        writer.comment("It keeps within a sword's reach, and comes down to `low` to attack.");
        writer.table("modes.fly").key("height", number(height));
        writer.key("low", number((CHEST_HEIGHT - strike).clamp(0.1, height)));
    } else if body.humanoid.is_none() && !body.anatomy.feet.is_empty() {
        let effects =
            ["step", "land"].map(|key| Some((key, defaults.feedback.as_ref()?.get(key)?)));
        if effects.iter().any(Option::is_some) {
            writer.table("on");
        }
        effects.into_iter().flatten().for_each(|(key, value)| _ = writer.key(key, value));
    }

    if body.humanoid.is_none() {
        writer.comment("Seconds between flinches, so that quick cuts cannot hold it still.");
        writer.table("pain").key("min_gap", 1);
    }
    writer.comment("How it fights as the bot, or as an enemy.").table("ai");
    if body.humanoid.is_some() {
        writer.key("spacing", 1.6).key("pause", "[0.3, 0.9]").key("chain", 0.7);
    } else {
        let distance = weapon.map_or(0.0, GeneratedWeapon::longest_aim);
        writer.key("spacing", number((distance + 0.7).at_least(1.6)));
        writer.key("pause", "[0.4, 1.1]").key("chain", 0.5);
        // Legs that only walk forwards would slide sideways.
        if body.plan != BodyPlan::Flier && ClipRole::StrafeLeft.find_clip(&body.clips).is_none() {
            writer.key("circle", 0.15);
        }
    }
    let has_move = |defence: &&toml::Value| {
        defence.get("move").and_then(|name| defaults.inherited("moves", name.as_str()?)).is_some()
    };
    let mut defences: Vec<_> =
        defaults.defences.iter().filter(has_move).map(ToString::to_string).collect();
    if defaults.base.is_none() {
        let dodge = quoted(moves::DODGE_BACK);
        defences.push(format!(
            "{{ move = {dodge}, chance = 0.6, lead = 0.12, while_recovering = true }}"
        ));
    }
    if !defences.is_empty() {
        writer.rows("defences", &defences);
    }
}
