//! What the bot does and enemies do not: turn the camera, lock on, and find the way through a
//! level.
//!
//! It uses only what a player can see: visible foes, visible pickups, and the level's goal marker.

use std::f32::consts::PI;

use glam::Vec3;

use super::input_synthesis::InputSynthesis;
use super::{GLANCE, Perception};
use crate::content::input::Buttons;
use crate::math::{heading, turn_between, yaw_of};
use crate::sim::combat::targeting;
use crate::sim::world::grid::Proxy;
use crate::sim::{Sim, ViewAngles};

/// The fraction of the remaining turn that its view makes each tick. Captures show this view.
const PAN: f32 = 0.07;
/// The maximum distance in metres that it goes out of its way for a pickup.
const DETOUR: f32 = 20.0;
/// The fraction of its health below which it leaves a fight to heal.
const DESPERATE: f32 = 0.45;
/// It switches its lock to another foe only if that foe is this many metres nearer.
const NEARER: f32 = 3.0;
/// A prop blocks its way when it is within this many radians to either side.
const IN_THE_WAY: f32 = 0.8;

/// Any foe that lock-on would find.
pub fn foe<'a>(perception: &Perception<'a>) -> Option<&'a Proxy> {
    let me = &perception.me;
    targeting::best_foe(me, me.forward(), PI, me.character.movement.lock_range.0, perception.around)
}

/// A prop that it has walked into.
pub fn obstacle<'a>(perception: &Perception<'a>) -> Option<&'a Proxy> {
    let (me, position) = (&perception.me, perception.position());
    let near = perception.around.grid.near(position, me.character.body.radius.0 + 0.2).into_iter();
    let mut props = near.filter(|proxy| proxy.is_prop && proxy.can_be_hurt_by(me.identity.faction));
    props.find(|proxy| turn_between(me.body.now.yaw, proxy.bearing(position)).abs() < IN_THE_WAY)
}

/// Where it wants to go for a reason other than fighting.
pub fn destination(sim: &Sim, perception: &Perception, is_fighting: bool) -> Option<Vec3> {
    let (me, position) = (&perception.me, perception.position());
    let worth_taking = sim.progress().pickups.iter().filter(|lying| {
        let Some(pickup) = sim.content().pickups.get(lying.kind) else { return false };
        let is_urgent = pickup.health > 0 && me.vitals.fraction() < DESPERATE;
        let is_wasted = me.vitals.full_health - me.vitals.health < pickup.health / 2;
        let mut gates = sim.level().gates.iter().zip(&sim.progress().gates);
        let above = lying.position + Vec3::Y;
        me.wants(pickup)
            && (is_urgent || !is_fighting && !is_wasted)
            && lying.position.distance(position) < DETOUR
            && !perception.around.terrain.walls.is_between(me.chest(), above)
            && !gates.any(|(gate, gate_state)| {
                gate_state.is_shut && gate.wall.is_between(me.chest(), above)
            })
    });
    let places = worth_taking.map(|lying| lying.position);
    let nearest = places.min_by(|a, b| a.distance(position).total_cmp(&b.distance(position)));
    refuge(sim, perception).or(nearest).or_else(|| if is_fighting { None } else { sim.goal(me.id) })
}

/// A point that leads out of the area that a foe's skill has marked on the ground.
fn refuge(sim: &Sim, perception: &Perception) -> Option<Vec3> {
    let (me, position) = (&perception.me, perception.position());
    sim.bound_casts().into_iter().find_map(|((caster, _), skill, sight)| {
        let is_hostile = perception.around.grid.find(caster)?.faction.opposes(me.identity.faction);
        let is_noticed = perception.watch(caster).is_some();
        let (centre, radius) = (sight.place(perception.around.grid), skill.mark?.1);
        let out = (position - centre).with_y(0.0).normalize_or(heading(me.body.now.yaw + PI / 2.0));
        (is_hostile && is_noticed && position.distance(centre) < radius).then(|| position + out)
    })
}

pub fn look(perception: &Perception, target: Option<&Proxy>, steering: Vec3) -> ViewAngles {
    let (me, yaw) = (&perception.me, perception.me.controls.intent.view.yaw());
    let bearing = target.map(|target| target.bearing(perception.position()));
    let ahead = (steering != Vec3::ZERO).then(|| yaw_of(steering));
    let wanted = me.lock.view().or(bearing).or(ahead).unwrap_or(yaw);
    ViewAngles::new(yaw + turn_between(yaw, wanted) * PAN, ViewAngles::RESTING_PITCH)
}

pub fn mind_lock(perception: &Perception, hands: &mut InputSynthesis, wants_lock: bool) {
    if !perception.tick.is_multiple_of(GLANCE) {
        return;
    }
    let me = &perception.me;
    let Some(held) = me.lock.target.and_then(|who| perception.around.grid.find(who)) else {
        return hands.tap(if wants_lock { Buttons::LOCK_ON } else { Buttons::NONE });
    };
    let gap = |proxy: &Proxy| proxy.gap(perception.position());
    let is_first = |proxy: &Proxy| {
        let other = perception.fighters.get(proxy.id);
        other.is_some_and(|other| me.character.behaviour.first.contains(&other.identity.character))
    };
    let mut in_sight =
        targeting::foes_in_sight(me, me.character.movement.lock_range.0, perception.around);
    hands.tap(match foe(perception) {
        _ if !wants_lock => Buttons::LOCK_ON,
        _ if is_first(held) => Buttons::NONE,
        _ if in_sight.any(is_first) => Buttons::TARGET_LEFT,
        Some(best) if gap(best) + NEARER < gap(held) => Buttons::LOCK_ON,
        _ => Buttons::NONE,
    });
}
