//! Flying and hovering. A flier steers as a walker does, and this mode chooses its height.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Mode, ModeContext};
use crate::content::Id;
use crate::content::character::Flying;
use crate::content::moves::Move;
use crate::math::FloatOps;
use crate::physics::Layers;
use crate::sim::moves::state::MoveCause;
use crate::sim::world::fighter::FighterMut;
use crate::sim::{FighterRef, Sim};

/// Ground that falls away by more than this many metres is a gap, over which it keeps its height.
const MAX_DIP: f32 = 3.0;
/// Metres beyond its capsule that it looks ahead for something to go under or over.
const LOOK_AHEAD: f32 = 0.8;
/// The number of heights at which it looks for a way past that.
const DETOURS: u32 = 8;
/// Its vertical speed for each metre that it is from its height.
const STIFFNESS: f32 = 6.0;
const CEILING_GAP: f32 = 0.05;
/// Metres above its `low` from which it can start a melee attack.
const LOW_SLACK: f32 = 0.3;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Flight {
    /// The height of the ground that it flies over, or of its foe's if that is higher.
    floor: Option<f32>,
}

impl Flight {
    pub(super) fn start(fighter: &FighterRef) -> Option<Self> {
        let is_free = fighter.playing().is_none_or(|playing| {
            let is_incidental = playing.active.cause == MoveCause::Circumstance
                || playing.active.cause.is_chosen() && playing.definition.held_input().is_some();
            is_incidental && !playing.definition.until_landing
        });
        is_free.then(Self::default)
    }

    pub(super) fn advance(&mut self, fighter: &mut FighterMut, around: ModeContext) -> bool {
        let Some(flying) = fighter.character.modes.fly else { return false };
        let wanted = self.choose_height(&fighter.as_ref(), flying, around);
        let (body, limit) = (&mut *fighter.body, flying.rise_speed);
        let change = fighter.character.movement.acceleration.0.at_least(STIFFNESS * limit)
            * fighter.clock.seconds();
        let speed = ((wanted - body.now.position.y) * STIFFNESS).clamp(-limit, limit);
        // It would otherwise end on a subnormal number, which some processors are slow with.
        let speed = if speed.abs() < 1e-3 { 0.0 } else { speed };
        body.leap(speed.clamp(body.velocity.y - change, body.velocity.y + change));
        true
    }

    fn choose_height(&mut self, fighter: &FighterRef, flying: Flying, around: ModeContext) -> f32 {
        let (collision, feet) = (around.spatial.collision, fighter.body.now.position);
        let (controller, kill_plane) = (fighter.controller(collision), around.level.kill_plane());
        let ground_under = |feet: Vec3| {
            let above = feet + Vec3::Y * 0.1;
            collision
                .ground_below(above, (above.y - kill_plane).at_least(0.0))
                .map(|ground| ground.y)
        };
        let foe = fighter.lock.target.or(fighter.controls.hunted);
        let foe = foe.and_then(|foe| around.spatial.grid.find(foe));
        let ground = ground_under(feet);
        let floor = match (ground, foe.and_then(|foe| ground_under(foe.position)), self.floor) {
            (_, Some(foes), _) => ground.map_or(foes, |own| own.at_least(foes)),
            (Some(own), _, None) => own,
            (Some(own), _, Some(floor)) if own > floor - MAX_DIP || fighter.holds_crouch() => own,
            (.., floor) => floor.unwrap_or(feet.y - flying.height),
        };
        self.floor = Some(floor);

        let (waist, height) = (fighter.height() / 2.0, flying.height.at_least(flying.low));
        let range = (floor + height - feet.y).at_least(0.0) + waist + CEILING_GAP;
        let ceiling = collision.cast_ray(Layers::BODIES, feet + Vec3::Y * waist, Vec3::Y, range);
        let highest =
            ceiling.map_or(floor + height, |hit| feet.y + hit.distance - waist - CEILING_GAP);
        let is_low = fighter.holds_crouch()
            || fighter.playing().is_some_and(|playing| is_melee(playing.definition));
        let wanted = (floor + if is_low { flying.low } else { flying.height }).at_most(highest);

        let Some(direction) = fighter.steering().try_normalize() else { return wanted };
        let ahead = feet + direction * (controller.capsule.radius + LOOK_AHEAD);
        let is_open = |&y: &f32| controller.is_line_clear(feet.with_y(y), ahead.with_y(y));
        if is_open(&wanted) {
            return wanted;
        }
        let lowest = ground.unwrap_or(floor).at_most(highest);
        let detours =
            (0..=DETOURS).map(|at| lowest + (highest - lowest) * at as f32 / DETOURS as f32);
        let nearest = |a: &f32, b: &f32| (a - wanted).abs().total_cmp(&(b - wanted).abs());
        detours.filter(is_open).min_by(nearest).unwrap_or(wanted)
    }
}

fn is_melee(definition: &Move) -> bool {
    definition.is_attack() && !definition.is_ranged()
}

impl Sim {
    /// Where a fighter stands, or the ground that it flies over if it could stand there.
    pub(in crate::sim) fn footing_of(&self, fighter: &FighterRef) -> Option<Vec3> {
        let feet = fighter.body.now.position;
        if !fighter.modes.is_flying() {
            return fighter.body.is_grounded.then_some(feet);
        }
        let above = feet + Vec3::Y * 0.1;
        let depth = (above.y - self.level().kill_plane()).at_least(0.0);
        let ground = self.collision.ground_below(above, depth)?;
        (!fighter.controller(&self.collision).is_blocked_at(ground)).then_some(ground)
    }
}

impl FighterRef<'_> {
    /// The height of the ground that it stands on, or flies over.
    #[inline]
    pub(in crate::sim) fn floor(&self) -> f32 {
        match self.modes.current {
            Some(Mode::Fly(Flight { floor: Some(floor) })) => floor,
            _ => self.body.now.position.y,
        }
    }

    /// Whether it is a flier that comes down to make this attack.
    pub(in crate::sim) fn swoops_for(&self, definition: &Move) -> bool {
        self.modes.is_flying() && is_melee(definition)
    }

    /// It is false for a flier that has yet to come down for this attack.
    pub(in crate::sim) fn is_placed_for(&self, attack: Id<Move>) -> bool {
        let Some(flying) = &self.character.modes.fly else { return true };
        let height = self.body.now.position.y - self.floor();
        self.moveset.moves.get(attack).is_none_or(|definition| !self.swoops_for(definition))
            || (-LOW_SLACK..flying.low + LOW_SLACK).contains(&height)
    }
}
