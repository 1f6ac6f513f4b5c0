//! Getting over the top of a ladder or a ledge: straight up, and then forwards. Played backwards,
//! it gets onto a ladder from above.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::pose::ClipSample;
use crate::content::character::ModeClip;
use crate::math::{FloatOps, yaw_of};
use crate::physics::CollisionWorld;
use crate::physics::climbing::Ledge;
use crate::sim::FighterRef;
use crate::sim::movement::motion::STEP_SMOOTHING_DECAY;
use crate::sim::world::fighter::FighterMut;

/// The fractions of a mantle by which the body has risen, and has gone forwards. In the rest it
/// straightens up.
const RISE_END: f32 = 6.0 / 11.0;
const STEP_END: f32 = 9.0 / 11.0;
/// How fast a body is drawn in to what it has taken hold of, in its own heights a second.
const PULL_SPEED: f32 = 2.5;
/// Radians a second, at which it turns to face that.
const TURN_RATE: f32 = 14.0;
/// A body that something has moved further than this many of its heights has lost its hold.
const MAX_STRAY: f32 = 0.75;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Mantle {
    ledge: Ledge,
    /// From 0 at the hang to 1 on top.
    progress: f32,
    pub is_descending: bool,
}

#[derive(PartialEq)]
pub enum Outcome {
    UnderWay,
    /// It has climbed down as far as the hang.
    Hanging,
    /// It is on the ground, or something is in its way.
    Over,
}

impl Mantle {
    /// It starts part of the way through, if the body is already above the hang.
    pub fn up(fighter: &FighterRef, ledge: Ledge) -> Self {
        let hang = hang_height(fighter, &ledge);
        let risen = (fighter.body.now.position.y - hang) / (ledge.top.y - hang).at_least(1e-3);
        Self { ledge, progress: risen.clamp(0.0, 1.0) * RISE_END, is_descending: false }
    }

    pub fn down(ledge: Ledge) -> Self {
        Self { ledge, progress: 1.0, is_descending: true }
    }

    pub fn advance(&mut self, fighter: &mut FighterMut, collision: &CollisionWorld) -> Outcome {
        let step = fighter.clock.seconds() / fighter.character.modes.mantle.seconds;
        let before = self.position(&fighter.as_ref());
        self.progress =
            (self.progress + if self.is_descending { -step } else { step }).clamp(0.0, 1.0);
        let next = self.position(&fighter.as_ref());
        let is_dropping = self.is_descending && self.progress < RISE_END;
        if is_dropping && touch_down(fighter, next, collision) {
            return Outcome::Over;
        }
        if !carry(fighter, [before, next], self.ledge.inwards, collision) {
            return Outcome::Over;
        }
        match self.progress {
            0.0 if self.is_descending => Outcome::Hanging,
            1.0 if !self.is_descending => {
                fighter.body.set_grounded(true);
                Outcome::Over
            }
            _ => Outcome::UnderWay,
        }
    }

    fn forwards(&self) -> f32 {
        ((self.progress - RISE_END) / (STEP_END - RISE_END)).clamp(0.0, 1.0)
    }

    fn position(&self, fighter: &FighterRef) -> Vec3 {
        let (hang, top) = (hang_height(fighter, &self.ledge), self.ledge.top);
        let height = hang + (top.y - hang) * (self.progress / RISE_END).at_most(1.0);
        self.ledge.climber_at(height).lerp(top.with_y(height), self.forwards())
    }

    pub fn sample(&self, fighter: &FighterRef) -> ClipSample {
        let lean = self.ledge.standoff - fighter.character.modes.mantle.gap;
        ClipSample {
            clip: ModeClip::Mantle,
            phase: self.progress,
            lean: lean * (1.0 - self.forwards()),
        }
    }
}

/// The height of the feet of a fighter who hangs from a ledge.
pub fn hang_height(fighter: &FighterRef, ledge: &Ledge) -> f32 {
    ledge.lip.y - fighter.character.modes.mantle.reach
}

/// Takes a body from one point of a climb to the next. One that is not yet at the first is drawn in
/// as it goes. Returns false, and leaves it where it is, if it has strayed or would not fit.
pub fn carry(
    fighter: &mut FighterMut,
    [from, to]: [Vec3; 2],
    inwards: Vec3,
    collision: &CollisionWorld,
) -> bool {
    let (stray, height) = (fighter.body.now.position - from, fighter.character.body.height.0);
    let next = to + stray.move_towards(Vec3::ZERO, PULL_SPEED * height * fighter.clock.seconds());
    let controller = fighter.as_ref().controller(collision);
    let can_go = stray.length() <= MAX_STRAY * height.at_least(2.0)
        && controller.is_line_clear(fighter.body.now.position, next);
    if can_go {
        fighter.body.now.position = next;
        fighter.body.turn_to(yaw_of(inwards), TURN_RATE * fighter.clock.seconds());
    }
    let smoothing = &mut fighter.body.now.step_smoothing;
    *smoothing = if smoothing.abs() < 1e-4 {
        0.0
    } else {
        *smoothing * fighter.clock.time.compound(STEP_SMOOTHING_DECAY)
    };
    can_go
}

/// Stands a body on the ground, if going down to a height would bring it there.
pub fn touch_down(fighter: &mut FighterMut, next: Vec3, collision: &CollisionWorld) -> bool {
    let (feet, controller) = (fighter.body.now.position, fighter.as_ref().controller(collision));
    let above = feet + Vec3::Y * controller.capsule.climb();
    let ground = collision.ground_below(above, (above.y - next.y).at_least(0.0));
    let landing = ground.filter(|&ground| controller.fits_at(ground));
    if let Some(landing) = landing {
        fighter.body.now.position = landing;
        fighter.body.set_grounded(true);
    }
    landing.is_some()
}
