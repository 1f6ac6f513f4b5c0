//! Climbing a ladder. A fighter gets on by walking or jumping into it, or by walking off its top.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::ModeContext;
use super::mantle::{self, Mantle, Outcome};
use super::pose::ClipSample;
use crate::content::character::ModeClip;
use crate::math::FloatOps;
use crate::physics::climbing::{LADDER_HALF_WIDTH, LADDER_SLACK, Ladder, Ledge, MIN_FACING};
use crate::physics::controller::CharacterController;
use crate::sim::world::fighter::FighterMut;
use crate::sim::world::grid::Grid;
use crate::sim::{Event, EventKind, FighterRef};

/// Metres between a capsule and a ladder within which it can be taken: from the front, and from above.
const GRAB_RANGE: [f32; 2] = [0.2, 0.3];

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct OnLadder {
    /// An index into the level's ladders.
    index: usize,
    pub inwards: Vec3,
    /// The cycles of its clip from the top of the ladder, so that hands and feet keep to the rungs.
    phase: f32,
    /// It is getting off at the top, or on.
    pub mantle: Option<Mantle>,
}

impl OnLadder {
    pub(super) fn start(fighter: &FighterRef, around: ModeContext) -> Option<Self> {
        around.level.ladders.first().filter(|_| !fighter.controls.intent.avoids_ladders)?;
        let (direction, feet) = (fighter.reaching()?, fighter.body.now.position);
        let capsule = fighter.character.body.capsule(false);
        let controller = CharacterController { capsule, collision: around.spatial.collision };
        around.level.ladders.iter().enumerate().find_map(|(index, placed)| {
            let (ladder, inwards) = (&placed.ladder, placed.ladder.inwards);
            let (offset, facing) = ((feet - ladder.foot).with_y(0.0), direction.dot(inwards));
            let behind = offset.dot(inwards);
            ((offset - inwards * behind).length() <= LADDER_HALF_WIDTH).then_some(())?;
            let on_ladder = Self { index, inwards, phase: 0.0, mantle: None };
            if facing >= MIN_FACING {
                let heights = ladder.lowest_hold(capsule.height)..ladder.top() - LADDER_SLACK;
                let can_take = (-capsule.radius - GRAB_RANGE[0]..0.0).contains(&behind)
                    && heights.contains(&feet.y)
                    && controller.fits_at(feet)
                    && controller.is_line_clear(feet, ladder.climber_at(feet.y, capsule.radius));
                return can_take.then_some(on_ladder);
            }
            let is_at_top = facing <= -MIN_FACING
                && fighter.body.is_grounded
                && (-capsule.radius..capsule.radius + GRAB_RANGE[1]).contains(&behind)
                && (feet.y - ladder.top()).abs() <= LADDER_SLACK;
            let exit = is_at_top.then(|| controller.ladder_exit(ladder))??;
            let ledge = Ledge { top: feet, ..exit };
            let hang =
                ledge.climber_at(mantle::hang_height(fighter, &ledge).at_least(ladder.foot.y));
            (controller.fits_at(feet) && controller.is_way_clear(feet, hang))
                .then_some(Self { mantle: Some(Mantle::down(ledge)), ..on_ladder })
        })
    }

    pub(super) fn advance(
        &mut self,
        fighter: &mut FighterMut,
        around: ModeContext,
        events: &mut Vec<Event>,
    ) -> bool {
        let ladder = around.level.ladders.get(self.index).map(|placed| &placed.ladder);
        let Some((ladder, climbing)) = ladder.zip(fighter.character.modes.ladder) else {
            return false;
        };
        let goes_on = match &mut self.mantle {
            Some(mantle) => {
                let outcome = mantle.advance(fighter, around.spatial.collision);
                self.mantle.take_if(|_| outcome == Outcome::Hanging);
                outcome != Outcome::Over
            }
            None => self.climb(fighter, ladder, climbing.speed, around),
        };
        let phase = (fighter.body.now.position.y - ladder.top()) / climbing.rise;
        let rung = |phase: f32| (2.0 * phase).floor();
        if self.mantle.is_none() && self.phase != 0.0 && rung(phase) != rung(self.phase) {
            events.push(Event { fighter: fighter.id, kind: EventKind::Step });
        }
        (self.phase, self.inwards) = (phase, ladder.inwards);
        goes_on
    }

    fn climb(
        &mut self,
        fighter: &mut FighterMut,
        ladder: &Ladder,
        speed: f32,
        around: ModeContext,
    ) -> bool {
        let (climber, collision) = (fighter.as_ref(), around.spatial.collision);
        let (controller, feet) = (climber.controller(collision), climber.body.now.position);
        let way = Some(climber.climbing_input(ladder.inwards)).filter(|&way| {
            climber.is_unhindered() && !is_queuing(&climber, way, around.spatial.grid)
        });
        let rise = way.unwrap_or(0.0)
            * speed
            * climber.identity.traits.walk_speed
            * climber.clock.seconds();
        let here = ladder.climber_at(feet.y, controller.capsule.radius);
        let mut next = here + Vec3::Y * rise;
        let reach = climber.character.modes.mantle.reach;
        if rise > 0.0 && next.y >= ladder.top() - reach - LADDER_SLACK {
            match controller.ladder_exit(ladder) {
                Some(exit) if next.y < mantle::hang_height(&climber, &exit) => {}
                Some(exit) if controller.is_way_clear(here, exit.top) => {
                    self.mantle = Some(Mantle::up(&climber, exit));
                    next = here;
                }
                _ => next.y = next.y.at_most(feet.y.at_least(ladder.top() - reach)),
            }
        }
        let is_in_reach =
            (ladder.lowest_hold(controller.capsule.height)..ladder.top()).contains(&next.y);
        if rise < 0.0 && mantle::touch_down(fighter, next, collision) || !is_in_reach {
            return false;
        }
        // It waits under whatever is in its way.
        mantle::carry(fighter, [here, next], ladder.inwards, collision)
            || controller.fits_at(here)
                && mantle::carry(fighter, [here; 2], ladder.inwards, collision)
    }

    pub(super) fn sample(&self, fighter: &FighterRef) -> ClipSample {
        let standoff = Ladder::standoff(fighter.character.body.radius.0);
        let lean = standoff - fighter.character.modes.mantle.gap;
        let on_rungs = ClipSample { clip: ModeClip::Rungs, phase: self.phase, lean };
        self.mantle.map_or(on_rungs, |mantle| mantle.sample(fighter))
    }
}

/// Whether another climber is just ahead of it. Climbers are fixed, so nothing else keeps them apart.
fn is_queuing(fighter: &FighterRef, way: f32, grid: &Grid) -> bool {
    let feet = fighter.body.now.position;
    let mut others = grid.within(feet, fighter.character.body.radius.0 / 2.0);
    way != 0.0
        && others.any(|other| {
            let lead = (other.position.y - feet.y) * way;
            let is_ahead = lead > 0.0 || lead == 0.0 && other.id < fighter.id;
            let length = if way > 0.0 { fighter.height() } else { other.height };
            other.is_attached && other.id != fighter.id && is_ahead && lead < length
        })
}
