//! Reactions: the moves that the game starts automatically. They are looked up by name when a
//! character loads.

use std::collections::BTreeSet;

use crate::content::Id;
use crate::content::moves::Move;

/// An event, other than pain, that a fighter reacts to with a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReactionKind {
    Death,
    Blocked,
    GuardBreak,
    Parried,
    Launched,
    Juggled,
    Knockdown,
    WallBounce,
    GroundBounce,
    BreakFree,
    ShakenOff,
    Land,
    Victory,
    HelpedUp,
}

/// The move names for each [`ReactionKind`], in order of preference.
pub(super) const REACTION_MOVE_NAMES: [&[&str]; 14] = [
    &["death"],
    &["blocked"],
    &["guard_break", "high_pain", "pain"],
    &["parried", "guard_break", "high_pain", "pain"],
    &["launched"],
    &["juggled", "launched"],
    &["knockdown"],
    &["wall_bounce", "juggled", "launched"],
    &["ground_bounce", "juggled", "launched"],
    &["break_free"],
    &["shaken_off", "parried", "pain"],
    &["land"],
    &["victory"],
    &["helped_up", "get_up"],
];

/// The side of the victim that a hit came from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum HitSide {
    #[default]
    Front,
    Left,
    Right,
    Behind,
}

/// Everything that selects a hit reaction.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flinch {
    pub is_high: bool,
    pub is_crouching: bool,
    pub is_airborne: bool,
    pub zone: Option<usize>,
    pub side: HitSide,
}

const KINDS: [&str; 2] = ["pain", "high_pain"];
const POSTURES: [Option<&str>; 3] = [None, Some("crouch"), Some("air")];
const SIDES: [&str; 4] = ["front", "left", "right", "behind"];

type BySide = [Option<Id<Move>>; SIDES.len()];

pub struct Reactions {
    by_kind: [Option<Id<Move>>; REACTION_MOVE_NAMES.len()],
    /// Indexed by zone, kind and posture. Index 0 is for hits outside any zone.
    flinches: Vec<[[BySide; POSTURES.len()]; KINDS.len()]>,
}

/// The move names for a hit reaction, in order of preference.
fn flinch_names(
    zone: Option<&str>,
    kind: &str,
    posture: Option<&str>,
    side: &str,
) -> impl Iterator<Item = String> + use<> {
    let names = [
        posture.zip(zone).map(|(posture, zone)| format!("{posture}_{kind}_{zone}")),
        zone.map(|zone| format!("{kind}_{zone}")),
        posture.map(|posture| format!("{posture}_{kind}")),
        Some(format!("{kind}_from_{side}")),
        Some(String::from(kind)),
        Some("pain".into()),
    ];
    names.into_iter().flatten()
}

/// Every reaction name that the game looks for in a character with these zones.
pub fn reaction_names<'a>(zones: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    let mut names: BTreeSet<String> =
        REACTION_MOVE_NAMES.into_iter().flatten().map(|&name| name.into()).collect();
    for zone in zones.map(Some).chain([None]) {
        for (kind, posture) in KINDS.iter().flat_map(|kind| POSTURES.map(|posture| (kind, posture)))
        {
            names.extend(SIDES.iter().flat_map(|side| flinch_names(zone, kind, posture, side)));
        }
    }
    names
}

impl Reactions {
    pub fn new(zones: &[&str], find: impl Fn(&str) -> Option<Id<Move>>) -> Self {
        let flinch = |zone: Option<&str>, kind, posture: Option<&str>, side| {
            flinch_names(zone, kind, posture, side).find_map(|name| find(&name))
        };
        let table = |zone| {
            KINDS.map(|kind| {
                POSTURES.map(|posture| SIDES.map(|side| flinch(zone, kind, posture, side)))
            })
        };
        Self {
            by_kind: REACTION_MOVE_NAMES.map(|names| names.iter().find_map(|name| find(name))),
            flinches: [None]
                .into_iter()
                .chain(zones.iter().copied().map(Some))
                .map(table)
                .collect(),
        }
    }

    pub fn move_for(&self, kind: ReactionKind) -> Option<Id<Move>> {
        self.by_kind[kind as usize]
    }

    pub fn move_for_flinch(&self, flinch: Flinch) -> Option<Id<Move>> {
        let posture = if flinch.is_airborne { 2 } else { usize::from(flinch.is_crouching) };
        let table = self.flinches.get(flinch.zone.map_or(0, |zone| zone + 1))?;
        table[usize::from(flinch.is_high)][posture][flinch.side as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Names;

    fn chosen_move(moves: &[&str], flinch: Flinch) -> String {
        let mut names = Names::default();
        for name in moves {
            names.intern::<Move>(name);
        }
        let reactions = Reactions::new(&["head"], |name| names.find(name));
        names.text(reactions.move_for_flinch(flinch).unwrap()).into()
    }

    #[test]
    fn high_pain_on_the_head_picks_the_most_specific_move() {
        let flinch = Flinch { is_high: true, zone: Some(0), ..Flinch::default() };
        let moves = ["pain", "pain_head", "high_pain", "high_pain_head"];
        assert_eq!(
            [2, 3, 4].map(|count| chosen_move(&moves[..count], flinch)),
            ["pain", "high_pain", "high_pain_head"]
        );
    }

    #[test]
    fn posture_and_zone_come_before_the_side() {
        let flinch =
            Flinch { is_crouching: true, zone: Some(0), side: HitSide::Left, ..Flinch::default() };
        let moves = ["pain", "pain_from_left", "crouch_pain", "pain_head", "crouch_pain_head"];
        for count in 1..=moves.len() {
            assert_eq!(chosen_move(&moves[..count], flinch), moves[count - 1]);
        }
    }
}
