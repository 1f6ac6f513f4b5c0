//! The events that a scenario can expect, and the fields that pick among them.

use serde_json::Value;

use super::expectation::ExpectationData;
use crate::content::data::Name;
use crate::content::level::LevelCompiler;
use crate::content::rulebook::{NameKind, Trigger};

const HIT_EVENTS: [&str; 4] = ["hit", "block", "parry", "guard_break"];
const MOVE_EVENTS: [&str; 4] = ["move_started", "combo", "move_ended", "cue"];
/// Each has a `name` and an `amount`.
const RULE_EVENTS: &str = "full empty counter_changed status_added status_removed status_expired \
    item_gained item_lost item_used area_entered area_left used offered chosen signal \
    released escaped severed wall_bounce ground_bounce revived level_resumed alert_changed called_out \
    mode_started mode_ended player_joined player_left round_started round_ended";
const OTHER_EVENTS: &str = "evaded grab cry pain high_pain healed death step land scenery shot projectile_hit \
    projectile_death projectile_cue reflected cast_refused cast_request cast_rejected cast_started \
    cast_interrupted attack_released hit_dealt hit_taken hit_seen limit_reached weapon_switched \
    locked_on triggered checkpoint wave arrived gate pickup unlocked fell ranked_up level_started \
    won lost zone_broken wall_struck played notice rule_failed";

pub struct ExpectedEvent {
    pub kind: String,
    /// The required fields, named as in the event log.
    pub fields: Vec<(&'static str, Value)>,
    pub count: Option<usize>,
}

/// The field of the event log that `name` stands for, and the kind of name that it holds.
fn name_field(kind: &str, name: &str) -> Option<(&'static str, NameKind)> {
    let key = match kind {
        "notice" => return Some(("text", NameKind::Any)),
        "rule_failed" => return Some(("file", NameKind::Any)),
        "played" if name.ends_with(".fx") => return Some(("fx", NameKind::Effect)),
        "played" => return Some(("sound", NameKind::Sound)),
        "checkpoint" | "unlocked" => "name",
        "level_started" => "level",
        "pickup" => "pickup",
        "weapon_switched" => "weapon",
        "zone_broken" => "zone",
        "projectile_hit" | "projectile_death" | "projectile_cue" => "projectile",
        "cast_refused" | "cast_request" | "cast_rejected" | "cast_started" => "skill",
        _ if kind == "evaded" || kind == "grab" || HIT_EVENTS.contains(&kind) => "by",
        _ if MOVE_EVENTS.contains(&kind) => "move",
        _ if is_of_rules(kind) => "name",
        _ => return None,
    };
    Some((key, Trigger::from_key(kind)?.name_kind()?))
}

fn is_of_rules(kind: &str) -> bool {
    RULE_EVENTS.split_whitespace().any(|known| known == kind)
}

impl ExpectationData {
    pub(super) fn describes_event(&self) -> bool {
        self.count.or(self.attacker).is_some()
            || self.amount.is_some()
            || [&self.action, &self.zone, &self.name].iter().any(|name| name.is_some())
    }

    /// Every name is validated, because a misspelt one would silently satisfy `count = 0`.
    pub(super) fn expected_event(
        &self,
        event: &Name,
        compiler: &mut LevelCompiler,
    ) -> Option<Result<ExpectedEvent, String>> {
        let others = [OTHER_EVENTS, RULE_EVENTS].into_iter().flat_map(str::split_whitespace);
        let kinds = HIT_EVENTS.into_iter().chain(MOVE_EVENTS).chain(others);
        let kinds: Vec<_> = kinds.collect();
        if !kinds.contains(&event.get_ref().as_str())
            && Trigger::from_key(event.get_ref()).is_some()
        {
            let fix = "expect the event that it comes from, such as `hit`, `death` or `grab`";
            return Some(Err(format!("only rules hear `{}`; {fix}", event.get_ref())));
        }
        compiler.context.loader.index_of("event", event, &kinds)?;
        if let Some(action) = &self.action {
            compiler.move_of_any_character(action)?;
        }
        if let Some(zone) = &self.zone {
            compiler.context.refer::<()>(NameKind::Zone, zone);
        }
        let kind = event.get_ref().as_str();
        let is_hit = HIT_EVENTS.contains(&kind);
        let is_attack = is_hit || kind == "evaded" || kind == "grab";
        let has_amount = is_hit || ["healed", "pickup"].contains(&kind) || is_of_rules(kind);
        let text = |name: &Option<Name>| name.as_ref().map(|name| name.get_ref().as_str().into());
        let candidates: [(_, Option<Value>, _); 4] = [
            ("move", text(&self.action), is_attack || MOVE_EVENTS.contains(&kind)),
            ("attacker", self.attacker.map(Value::from), is_attack),
            ("amount", self.amount.map(Value::from), has_amount),
            ("zone", text(&self.zone), is_hit || kind == "zone_broken"),
        ];
        let lacks = |key| format!("`{kind}` has no `{key}`; remove it");
        let field = |(key, value, applies): (&'static str, Option<Value>, bool)| {
            let field = (if is_attack && key == "move" { "by" } else { key }, value?);
            Some(applies.then_some(field).ok_or_else(|| lacks(key)))
        };
        let named = self.name.as_ref().map(|name| {
            let (key, kind) = name_field(kind, name.get_ref()).ok_or_else(|| lacks("name"))?;
            let id = compiler.context.refer::<()>(kind, name);
            Ok((key, compiler.context.loader.names.text(id).into()))
        });
        let fields = candidates.into_iter().filter_map(field).chain(named);
        let (fields, count) = (fields.collect::<Result<_, _>>(), self.count.map(|it| it as usize));
        Some(fields.map(|fields| ExpectedEvent { kind: kind.into(), fields, count }))
    }
}
