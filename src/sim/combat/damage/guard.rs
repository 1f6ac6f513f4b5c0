//! Whether a guard or a parry stops a hit.

use crate::content::moves::HitOutcome;
use crate::math::{angle_delta, yaw_direction, yaw_of};
use crate::sim::FighterRef;
use crate::sim::combat::hit::Hit;

pub fn hit_outcome(fighter: &FighterRef, hit: &Hit) -> HitOutcome {
    let is_parryable = hit.damage.melee || hit.is_parryable;
    match fighter.playing().filter(|_| fighter.covers(hit)) {
        Some(playing) if is_parryable && playing.is_in(|entry| entry.parry) => HitOutcome::Parry,
        Some(playing) if playing.is_in(|entry| entry.guard || entry.parry) => HitOutcome::Block,
        _ => HitOutcome::Hit,
    }
}

impl FighterRef<'_> {
    /// Whether a guard or a parry would stop this hit.
    pub(in crate::sim) fn covers(&self, hit: &Hit) -> bool {
        let (yaw, from) = (self.body.now.yaw, hit.geometry.origin - self.body.now.position);
        let angle = angle_delta(yaw, yaw_of(from.with_y(0.0).normalize_or(yaw_direction(yaw))));
        angle.abs() <= self.character.guard.arc.0.to_radians() / 2.0 && !hit.damage.unblockable
    }
}
