//! How the bot creeps up behind a foe that is off its guard, and strikes first.

use std::f32::consts::PI;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Perception;
use super::input_synthesis::InputSynthesis;
use super::offence::is_free;
use crate::content::Id;
use crate::content::input::Buttons;
use crate::content::moves::Move;
use crate::math::{FloatOps, angle_delta, yaw_direction, yaw_of};
use crate::sim::world::grid::Proxy;
use crate::sim::{FighterId, FighterRef};

/// Ticks after which it gives up on stealth, and fights the foe as it would any other.
const PATIENCE: u32 = 1800;
/// It does not creep while a foe within this many metres is after it.
const FIGHT_RANGE: f32 = 15.0;
/// The metres and the radians that it keeps between itself and the edge of the foe's senses.
const MARGIN: f32 = 1.5;
const ANGLE_MARGIN: f32 = 0.2;
/// Metres between the two bodies at which it strikes.
const STRIKING_GAP: f32 = 0.5;
/// It is behind the foe at this many radians from where the foe faces.
const BEHIND: f32 = 2.3;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Stalking {
    /// It keeps to one foe, even while that is out of sight.
    foe: Option<FighterId>,
    ticks: u32,
}

impl Stalking {
    /// Where to go, while it stalks a foe. It presses the buttons for crouching and for the blow.
    pub fn destination(
        &mut self,
        perception: &Perception,
        synthesis: &mut InputSynthesis,
        target: Option<&Proxy>,
    ) -> Option<Vec3> {
        let (fighter, position) = (&perception.fighter, perception.position());
        let quarry = |id: FighterId| {
            let foe = perception.fighters.get(id)?;
            (foe.is_off_guard() && foe.vitals.is_alive() && foe.is_hostile_to(fighter))
                .then_some(foe)
        };
        let Some(foe) = self.foe.and_then(quarry) else {
            *self = Self { foe: target.and_then(|it| quarry(it.id)).map(|foe| foe.id), ticks: 0 };
            return None;
        };
        self.ticks = self.ticks.saturating_add(1);
        let behaviour = &foe.character.behaviour;
        let has_blind_side = behaviour.field_of_view / 2.0 + ANGLE_MARGIN < PI;
        if self.ticks > PATIENCE || !has_blind_side || is_hunted(perception) {
            return None;
        }
        let (action, definition) = opener(perception, synthesis, foe.id)?;
        let body = foe.body.now;
        let (away, distance) = (position - body.position).with_y(0.0).normalize_and_length();
        let bearing = angle_delta(body.yaw, yaw_of(away));
        let is_in_view = bearing.abs() < foe.field_of_view() / 2.0 + ANGLE_MARGIN;
        let earshot = behaviour.awareness.hearing.map_or(0.0, |hearing| hearing.running.0);
        if distance < MARGIN + earshot.at_least(if is_in_view { behaviour.sight } else { 0.0 }) {
            synthesis.tap(Buttons::CROUCH);
        }
        let gap = distance - foe.character.body.radius.0 - fighter.character.body.radius.0;
        if gap < STRIKING_GAP && (bearing.abs() > BEHIND || is_in_view) {
            if is_free(fighter, synthesis) && (body.position.y - position.y).abs() < 1.0 {
                synthesis.start(action, definition, None);
            }
            return Some(body.position);
        }
        Some(match is_in_view && gap > MARGIN {
            true => flank(perception, &foe, away, bearing),
            false if bearing.abs() > BEHIND => body.position,
            false => body.position - yaw_direction(body.yaw) * (distance - gap + MARGIN),
        })
    }
}

fn is_hunted(perception: &Perception) -> bool {
    let fighter = &perception.fighter;
    let foes = perception.spatial.grid;
    let foes = foes.foes_within(perception.position(), FIGHT_RANGE, fighter.identity.faction);
    let mut foes = foes.filter_map(|proxy| perception.fighters.get(proxy.id));
    foes.any(|foe| foe.vitals.is_alive() && foe.controls.hunted == Some(fighter.id))
}

/// Its `ambush` if that can start, or else its first melee attack.
fn opener<'a>(
    perception: &Perception<'a>,
    synthesis: &InputSynthesis,
    foe: FighterId,
) -> Option<(Id<Move>, &'a Move)> {
    let (behaviour, moveset) =
        (&perception.fighter.character.behaviour, perception.fighter.moveset);
    let usable = |id: Id<Move>, condition| {
        let definition = moveset.moves.get(id).filter(|found| synthesis.can_start(found))?;
        perception.may_use(id, definition, condition, Some(foe)).then_some((id, definition))
    };
    let attacks = perception.phase.attacks.iter();
    let mut attacks = attacks.filter_map(|attack| usable(attack.action, attack.condition.as_ref()));
    let ambush = behaviour.ambush.and_then(|id| usable(id, None));
    ambush.or_else(|| attacks.find(|(_, definition)| !definition.is_ranged()))
}

/// A step round the foe towards its back, out of its sight. With no room for one, the bot waits.
fn flank(perception: &Perception, foe: &FighterRef, away: Vec3, bearing: f32) -> Vec3 {
    let (behaviour, position) = (&foe.character.behaviour, perception.position());
    let safe = behaviour.sight * behaviour.awareness.crouch_sight + MARGIN;
    let outwards = (safe - position.distance(foe.body.now.position)).clamp(-1.0, 1.0);
    let step = Vec3::Y.cross(away) * bearing.signum() + away * outwards;
    if perception.is_walkable(step) { position + step.normalize_or_zero() } else { position }
}
