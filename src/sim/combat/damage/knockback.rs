//! Pushes and lifts the victim of a hit.

use glam::Vec3;

use crate::content::damage::Damage;
use crate::sim::combat::hit::Hit;
use crate::sim::world::fighter::FighterMut;

/// A melee hit replaces the knockback, so that a combo does not pile it up. Other hits add to it.
pub fn knock_back(victim: &mut FighterMut, hit: &Hit, fraction: f32) {
    let (Damage { push, lift, melee, .. }, fraction) =
        (hit.damage, fraction * hit.falloff.effects * (1.0 - victim.character.resist.push.0));
    if push != 0.0 {
        let kept = if melee { Vec3::ZERO } else { victim.body.knockback };
        victim.body.knockback =
            kept - hit.geometry.normal.with_y(0.0).normalize_or_zero() * push * fraction;
    }
    if lift * fraction > 0.0 && !victim.character.body.fixed {
        victim.body.leap(victim.body.velocity.y + lift * fraction);
    }
}
