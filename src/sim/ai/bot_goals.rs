//! What the bot does and enemies do not: turn the camera, lock on, and find the way through a
//! level.
//!
//! It uses only what a player can see: visible foes, visible pickups, and the level's goal marker.

use std::f32::consts::PI;

use glam::Vec3;

use super::bot_errands::Errands;
use super::bot_rescue::Rescue;
use super::input_synthesis::InputSynthesis;
use super::{Perception, SCAN_INTERVAL, uses};
use crate::content::input::Buttons;
use crate::math::{angle_delta, yaw_direction, yaw_of};
use crate::physics::Layers;
use crate::sim::ViewAngles;
use crate::sim::combat::targeting;
use crate::sim::world::grid::Proxy;

/// The fraction of the remaining turn that its view makes each tick. Captures show this view.
const VIEW_TURN_FRACTION: f32 = 0.07;
/// The maximum distance in metres that it goes out of its way for a pickup.
const MAX_DETOUR: f32 = 20.0;
/// The fraction of its health below which it leaves a fight to heal.
const LOW_HEALTH: f32 = 0.45;
/// It switches its lock to another foe only if that foe is this many metres nearer.
const LOCK_SWITCH_MARGIN: f32 = 3.0;
/// A prop blocks its way when it is within this many radians to either side.
const OBSTACLE_ANGLE: f32 = 0.8;

/// Any foe that lock-on would find.
pub fn foe<'a>(perception: &Perception<'a>) -> Option<&'a Proxy> {
    let fighter = &perception.fighter;
    targeting::best_foe(
        fighter,
        fighter.forward(),
        PI,
        fighter.character.movement.lock_range.0,
        perception.spatial,
    )
}

/// A prop that it has walked into.
pub fn obstacle<'a>(perception: &Perception<'a>) -> Option<&'a Proxy> {
    let (fighter, position) = (&perception.fighter, perception.position());
    let near =
        perception.spatial.grid.near(position, fighter.character.body.radius.0 + 0.2).into_iter();
    let mut props =
        near.filter(|proxy| proxy.is_prop && proxy.can_be_hurt_by(fighter.identity.faction));
    props.find(|proxy| {
        angle_delta(fighter.body.now.yaw, proxy.yaw_from(position)).abs() < OBSTACLE_ANGLE
    })
}

/// Where it wants to go for a reason other than fighting.
pub fn destination(
    perception: &Perception,
    errands: &mut Errands,
    rescue: &mut Rescue,
    synthesis: &mut InputSynthesis,
    is_fighting: bool,
) -> Option<Vec3> {
    let (sim, fighter, position) = (perception.sim, &perception.fighter, perception.position());
    let worth_taking = sim.progress().pickups.iter().filter(|placed| {
        let Some(pickup) = sim.content().pickups.get(placed.kind) else { return false };
        let health = sim.health_in(pickup);
        let is_urgent = fighter.vitals.fraction() < LOW_HEALTH
            && (health > 0 || uses::is_restocked_by(perception, pickup));
        let is_wasted = fighter.vitals.full_health - fighter.vitals.health < health / 2;
        let above = placed.position + Vec3::Y;
        sim.wants(fighter, pickup)
            && (is_urgent || !is_fighting && !is_wasted)
            && placed.position.distance(position) < MAX_DETOUR
            && !perception.spatial.collision.blocks_line(Layers::BODIES, fighter.chest(), above)
    });
    let positions = worth_taking.map(|placed| placed.position);
    let nearest = positions.min_by(|a, b| a.distance(position).total_cmp(&b.distance(position)));
    escape_point(perception)
        .or_else(|| rescue.destination(perception))
        .or(nearest)
        .or_else(|| if is_fighting { None } else { errands.destination(perception, synthesis) })
}

/// A point that leads out of the area that a foe's skill has marked on the ground.
fn escape_point(perception: &Perception) -> Option<Vec3> {
    let (fighter, position) = (&perception.fighter, perception.position());
    perception.sim.pending_casts().into_iter().find_map(|((caster, _), skill, aim)| {
        let is_hostile =
            perception.spatial.grid.find(caster)?.faction.opposes(fighter.identity.faction);
        let is_noticed = perception.observed_move(caster).is_some();
        let (centre, radius) = (aim.position(perception.spatial.grid), skill.mark?.1);
        let out = (position - centre)
            .with_y(0.0)
            .normalize_or(yaw_direction(fighter.body.now.yaw + PI / 2.0));
        (is_hostile && is_noticed && position.distance(centre) < radius).then(|| position + out)
    })
}

pub fn look(perception: &Perception, target: Option<&Proxy>, steering: Vec3) -> ViewAngles {
    let (fighter, yaw) = (&perception.fighter, perception.fighter.controls.intent.view.yaw());
    let yaw_to_target = target.map(|target| target.yaw_from(perception.position()));
    let ahead = (steering != Vec3::ZERO).then(|| yaw_of(steering));
    let wanted = fighter.lock.view().or(yaw_to_target).or(ahead).unwrap_or(yaw);
    ViewAngles::new(yaw + angle_delta(yaw, wanted) * VIEW_TURN_FRACTION, ViewAngles::RESTING_PITCH)
}

pub fn update_lock(perception: &Perception, synthesis: &mut InputSynthesis, wants_lock: bool) {
    if !perception.tick.is_multiple_of(SCAN_INTERVAL) {
        return;
    }
    let fighter = &perception.fighter;
    let Some(held) = fighter.lock.target.and_then(|id| perception.spatial.grid.find(id)) else {
        return synthesis.tap(if wants_lock { Buttons::LOCK_ON } else { Buttons::NONE });
    };
    let gap = |proxy: &Proxy| proxy.gap(perception.position());
    let is_first = |proxy: &Proxy| {
        let other = perception.fighters.get(proxy.id);
        other.is_some_and(|other| {
            fighter.character.behaviour.priority_targets.contains(&other.identity.character)
        })
    };
    let mut in_sight = targeting::foes_in_sight(
        fighter,
        fighter.character.movement.lock_range.0,
        perception.spatial,
    );
    synthesis.tap(match foe(perception) {
        _ if !wants_lock => Buttons::LOCK_ON,
        _ if is_first(held) => Buttons::NONE,
        _ if in_sight.any(is_first) => Buttons::TARGET_LEFT,
        Some(best) if gap(best) + LOCK_SWITCH_MARGIN < gap(held) => Buttons::LOCK_ON,
        _ => Buttons::NONE,
    });
}
