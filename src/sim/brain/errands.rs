//! What the bot does that no enemy has to: look about, lock on, and find its way through a level.
//!
//! It goes by what a player is shown: foes in sight, pickups in sight, and the level's goal mark.

use std::f32::consts::PI;

use glam::Vec3;

use super::hands::Hands;
use super::{GLANCE, Senses};
use crate::anim::{heading, turn_between, yaw_of};
use crate::content::input::Buttons;
use crate::sim::grid::Spot;
use crate::sim::{Sim, View, aim};

/// The share of a turn that its view, which a capture shows, makes each tick.
const PAN: f32 = 0.07;
/// Metres that it goes out of its way for a pickup.
const DETOUR: f32 = 20.0;
/// The share of its health under which it leaves a fight for a cure.
const DESPERATE: f32 = 0.45;
/// Metres by which another foe must be nearer for it to give up the one that it has locked.
const NEARER: f32 = 3.0;
/// Radians to either side.
const IN_THE_WAY: f32 = 0.8;

/// Any foe that lock-on would find.
pub fn foe<'a>(senses: &Senses<'a>) -> Option<&'a Spot> {
    let me = &senses.me;
    aim::best_foe(me, me.forward(), (PI, me.character.movement.lock_range.0), senses.around)
}

/// A prop that it has walked into.
pub fn obstacle<'a>(senses: &Senses<'a>) -> Option<&'a Spot> {
    let (me, position) = (&senses.me, senses.position());
    let near = senses.around.0.near(position, me.character.body.radius.0 + 0.2).into_iter();
    let mut props = near.filter(|spot| spot.is_prop && spot.can_be_hurt_by(me.fighter.faction));
    props.find(|spot| turn_between(me.body.now.yaw, spot.bearing(position)).abs() < IN_THE_WAY)
}

/// Where it has business other than fighting.
pub fn destination(sim: &Sim, senses: &Senses, is_fighting: bool) -> Option<Vec3> {
    let (me, position) = (&senses.me, senses.position());
    let worth_taking = sim.progress().pickups.iter().filter(|lying| {
        let Some(pickup) = sim.content().pickups.get(lying.kind) else { return false };
        let is_urgent = pickup.health > 0 && me.vitals.share() < DESPERATE;
        let is_wasted = me.vitals.full_health - me.vitals.health < pickup.health / 2;
        let mut gates = sim.level().gates.iter().zip(&sim.progress().gates);
        let above = lying.position + Vec3::Y;
        me.wants(pickup)
            && (is_urgent || !is_fighting && !is_wasted)
            && lying.position.distance(position) < DETOUR
            && !senses.around.1.walls.is_between(me.chest(), above)
            && !gates.any(|(gate, latch)| latch.is_shut && gate.wall.is_between(me.chest(), above))
    });
    let places = worth_taking.map(|lying| lying.position);
    let nearest = places.min_by(|a, b| a.distance(position).total_cmp(&b.distance(position)));
    refuge(sim, senses).or(nearest).or_else(|| if is_fighting { None } else { sim.goal() })
}

/// The way out of a foe's mark on the ground.
fn refuge(sim: &Sim, senses: &Senses) -> Option<Vec3> {
    let (me, position) = (&senses.me, senses.position());
    sim.bound_casts().into_iter().find_map(|((caster, _), skill, sight)| {
        let is_hostile = senses.around.0.find(caster)?.faction.opposes(me.fighter.faction);
        let is_noticed = senses.watch(caster).is_some();
        let (centre, radius) = (sight.place(senses.around.0), skill.mark?.1);
        let out = (position - centre).with_y(0.0).normalize_or(heading(me.body.now.yaw + PI / 2.0));
        (is_hostile && is_noticed && position.distance(centre) < radius).then(|| position + out)
    })
}

pub fn look(senses: &Senses, target: Option<&Spot>, steering: Vec3) -> View {
    let (me, yaw) = (&senses.me, senses.me.controls.intent.view.yaw());
    let bearing = target.map(|target| target.bearing(senses.position()));
    let ahead = (steering != Vec3::ZERO).then(|| yaw_of(steering));
    let wanted = me.lock.view().or(bearing).or(ahead).unwrap_or(yaw);
    View::new(yaw + turn_between(yaw, wanted) * PAN, View::RESTING_PITCH)
}

pub fn mind_lock(senses: &Senses, hands: &mut Hands, wants_lock: bool) {
    if !senses.tick.is_multiple_of(GLANCE) {
        return;
    }
    let me = &senses.me;
    let Some(held) = me.lock.target.and_then(|who| senses.around.0.find(who)) else {
        return hands.tap(if wants_lock { Buttons::LOCK_ON } else { Buttons::NONE });
    };
    let gap = |spot: &Spot| spot.gap(senses.position());
    let is_first = |spot: &Spot| {
        let other = senses.roster.get(spot.who);
        other.is_some_and(|other| me.character.behaviour.first.contains(&other.fighter.character))
    };
    let mut in_sight = aim::foes_in_sight(me, me.character.movement.lock_range.0, senses.around);
    hands.tap(match foe(senses) {
        _ if !wants_lock => Buttons::LOCK_ON,
        _ if is_first(held) => Buttons::NONE,
        _ if in_sight.any(is_first) => Buttons::TARGET_LEFT,
        Some(best) if gap(best) + NEARER < gap(held) => Buttons::LOCK_ON,
        _ => Buttons::NONE,
    });
}
