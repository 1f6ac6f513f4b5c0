//! Grabbing a ledge, hanging from it and climbing onto it. Ledges are found in the collision world.

use serde::{Deserialize, Serialize};

use super::ModeContext;
use super::mantle::{self, Mantle, Outcome};
use super::pose::ClipSample;
use crate::content::character::ModeClip;
use crate::math::FloatOps;
use crate::physics::climbing::{LOWEST_GRAB, Ledge};
use crate::physics::controller::CharacterController;
use crate::sim::FighterRef;
use crate::sim::world::fighter::FighterMut;

/// A fighter hangs for this many ticks before it can do anything.
const SETTLE_TICKS: u32 = 10;
/// A lip that is lower than this fraction of its reach is climbed at once, with no hang.
const LOWEST_HANG: f32 = 0.8;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct OnLedge {
    pub ledge: Ledge,
    /// For how long it has hung, up to the time that it takes to settle.
    ticks: u32,
    mantle: Option<Mantle>,
}

impl OnLedge {
    pub(super) fn start(fighter: &FighterRef, around: ModeContext) -> Option<Self> {
        let (body, capsule) = (fighter.body, fighter.character.body.capsule(false));
        let direction = fighter.reaching()?;
        // Only a character that cannot jump climbs from a stand.
        (!body.is_grounded || fighter.moveset.jump().is_none()).then_some(())?;
        let controller = CharacterController { capsule, collision: around.spatial.collision };
        let (feet, reach) = (body.now.position, fighter.character.modes.mantle.reach);
        // It does not grab what its jump will carry it onto.
        let to_apex =
            body.velocity.y.at_least(0.0).squared() / (2.0 * around.gravity.at_least(0.1));
        let lowest = (to_apex + capsule.climb()).at_least(reach * LOWEST_GRAB);
        let ledge = controller.find_ledge(feet, direction, [feet.y + lowest, feet.y + reach])?;
        controller.fits_at(feet).then_some(())?;
        let hang = ledge.climber_at(mantle::hang_height(fighter, &ledge));
        let above = hang.with_y(feet.y + capsule.climb());
        let hangs = ledge.lip.y - feet.y >= reach * LOWEST_HANG
            && controller.collision.ground_below(above, above.y - hang.y).is_none()
            && controller.is_line_clear(feet, hang);
        Some(Self { ledge, ticks: 0, mantle: (!hangs).then(|| Mantle::up(fighter, ledge)) })
    }

    pub(super) fn is_hanging(&self) -> bool {
        self.mantle.is_none() && self.ticks == SETTLE_TICKS
    }

    pub(super) fn advance(&mut self, fighter: &mut FighterMut, around: ModeContext) -> bool {
        let collision = around.spatial.collision;
        if let Some(mantle) = &mut self.mantle {
            return mantle.advance(fighter, collision) == Outcome::UnderWay;
        }
        self.ticks = (self.ticks + fighter.clock.time.ticks()).min(SETTLE_TICKS);
        let (climber, Ledge { inwards, top, .. }) = (fighter.as_ref(), self.ledge);
        let controller = climber.controller(collision);
        let hang = self.ledge.climber_at(mantle::hang_height(&climber, &self.ledge));
        let can_act = self.is_hanging() && climber.is_unhindered();
        let way = if can_act { climber.climbing_input(inwards) } else { 0.0 };
        if way > 0.0 && controller.is_way_clear(hang, top) {
            self.mantle = Some(Mantle::up(&climber, self.ledge));
        }
        // An edit of the level may have taken the ledge away.
        let is_there = controller.ground(top, 0.1, 0.0).is_some();
        way >= 0.0
            && is_there
            && controller.fits_at(hang)
            && mantle::carry(fighter, [hang; 2], inwards, collision)
    }

    pub(super) fn sample(&self, fighter: &FighterRef) -> ClipSample {
        let lean = self.ledge.standoff - fighter.character.modes.mantle.gap;
        let hanging = ClipSample { clip: ModeClip::Hang, phase: 0.0, lean };
        self.mantle.map_or(hanging, |mantle| mantle.sample(fighter))
    }
}
