//! How a save recognises a trigger or a spawn group, which have no names, after the level has
//! changed.

use std::collections::{BTreeMap, VecDeque};

use glam::Vec3;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::content::level::{PlotStep, SpawnGroup};
use crate::content::{Content, Level};

/// Two descriptions, either of which is enough to match, so that editing one does not make a new
/// thing. Saves hold this text, so its wording is part of their format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedIdentity {
    /// The lasting effects of a trigger, or the members of a group.
    what: String,
    /// What a trigger waits for, or where a group starts.
    at: String,
}

impl SavedIdentity {
    pub fn of_plot_step(content: &Content, level: &Level, plot_step: &PlotStep) -> Self {
        let mut what = Vec::new();
        what.extend(plot_step.movers.iter().map(|&(gate, is_shut)| {
            format!("{} {}", if is_shut { "shut" } else { "open" }, level.movers[gate].name)
        }));
        what.extend(
            plot_step.spawns.iter().map(|group| format!("spawn {}", members(content, group))),
        );
        what.extend(
            plot_step.pickups.iter().map(|&(kind, _)| format!("lay {}", content.name(kind))),
        );
        what.extend(plot_step.unlock.iter().map(|&id| format!("unlock {}", content.name(id))));
        what.extend(plot_step.end.map(|_| "end".into()));
        what.sort();

        let (when, mut at) = (&plot_step.when, Vec::new());
        at.extend((when.after > 0).then(|| format!("after {}", when.after)));
        at.extend(when.reach.map(|area| format!("reach {}", point(area.centre))));
        at.extend(when.foes.map(|foes| format!("foes {foes}")));
        at.extend(
            when.player_action
                .map(|deed| format!("did {}", serde_json::json!(deed)).replace('"', "")),
        );
        at.extend(when.action.map(|action| format!("move {}", content.name(action))));
        at.extend((when.times > 1).then(|| format!("times {}", when.times)));
        at.extend(when.taken.map(|kind| format!("taken {}", content.name(kind))));
        at.extend(when.health.map(|(character, below)| {
            format!("health {} {below:.2}", character.map_or("player", |id| content.name(id)))
        }));
        at.extend((!when.wording.is_empty()).then(|| format!("if {}", when.wording)));
        Self { what: what.join(", "), at: at.join(", ") }
    }

    pub fn of_group(content: &Content, group: &SpawnGroup) -> Self {
        Self { what: members(content, group), at: point(group.spawn.position) }
    }
}

fn members(content: &Content, group: &SpawnGroup) -> String {
    let (character, faction) =
        (content.name(group.character), content.name(group.spawn.faction.name));
    let drops = group.drops.map(|kind| format!(" with {}", content.name(kind)));
    format!("{character} of {faction}{}", drops.unwrap_or_default())
}

fn point(position: Vec3) -> String {
    let [x, y, z] = position.to_array().map(|metres| metres + 0.0);
    format!("{x:.1} {y:.1} {z:.1}")
}

/// For each of `current`, the index of the same thing in `saved`. Those that agree in both halves
/// are paired first, and then those that agree in one. Duplicates are paired in order.
pub fn pair(saved: &[&SavedIdentity], current: &[SavedIdentity]) -> Vec<Option<usize>> {
    let keys: [fn(&SavedIdentity) -> [&str; 2]; 3] =
        [|id| [&id.what, &id.at], |id| [&id.what, ""], |id| ["", &id.at]];
    let (mut pairs, mut is_paired) = (vec![None; current.len()], vec![false; saved.len()]);
    for (pass, key) in keys.into_iter().enumerate() {
        let mut free: BTreeMap<_, VecDeque<usize>> = BTreeMap::new();
        for (index, id) in saved.iter().enumerate().filter(|&(index, _)| !is_paired[index]) {
            free.entry(key(id)).or_default().push_back(index);
        }
        // Two empty halves do not count as a match.
        if pass > 0 {
            free.remove(&["", ""]);
        }
        for (pair, id) in pairs.iter_mut().zip(current).filter(|(pair, _)| pair.is_none()) {
            *pair = free.get_mut(&key(id)).and_then(VecDeque::pop_front);
            pair.inspect(|&index| is_paired[index] = true);
        }
    }
    pairs
}

/// A hash that changes with anything that could make a saved world unwinnable, but not with text or
/// lighting.
pub fn layout(content: &Content, level: &Level) -> String {
    let mut lines = vec![format!("{} {}", level.collision_id, level.kill_plane())];
    lines.extend(
        level
            .movers
            .iter()
            .map(|gate| format!("{} {} {}", gate.name, gate.describe_geometry(), gate.starts_open)),
    );
    lines.extend(level.plot.iter().map(|plot_step| {
        let SavedIdentity { what, at } = SavedIdentity::of_plot_step(content, level, plot_step);
        let name = plot_step.name.map_or("", |name| content.name(name));
        let end = plot_step.active_range.end.min(level.step_count + 1);
        format!(
            "{name} {what} {at} {} {end} {:?}",
            plot_step.active_range.start, plot_step.checkpoint
        )
    }));
    let placed = level.plot.iter().flat_map(|plot_step| &plot_step.pickups);
    lines.extend(placed.map(|&(kind, position)| format!("{} {position}", content.name(kind))));
    lines.extend(level.spawn_groups().map(|group| {
        format!("{} {} {}", members(content, group), group.spawn.position, group.area)
    }));
    format!("{:016x}", xxh3_64(lines.join("\n").as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_match_is_never_taken_by_a_half_one() {
        let ids = |pairs: &[(&str, &str)]| -> Vec<SavedIdentity> {
            pairs
                .iter()
                .map(|&(what, at)| SavedIdentity { what: what.into(), at: at.into() })
                .collect()
        };
        let saved = ids(&[("wolf", "den"), ("bear", "cave"), ("rat", "drain"), ("", "hall")]);
        let current = ids(&[
            ("wolf", "road"),
            ("bat", "cave"),
            ("wolf", "den"),
            ("rat", "loft"),
            ("", "yard"),
        ]);
        let saved: Vec<_> = saved.iter().collect();
        assert_eq!(pair(&saved, &current), [None, Some(1), Some(0), Some(2), None]);
    }
}
