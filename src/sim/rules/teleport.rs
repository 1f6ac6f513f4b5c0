//! The `teleport` action and its script functions.

use glam::Vec3;

use super::context::RuleContext;
use super::places::{self, Spot};
use crate::content::rulebook::{Place, VariableValue};
use crate::physics::controller::CharacterController;
use crate::physics::teleport::Teleporter;
use crate::sim::{Command, FighterId, Sim};

/// What finding room at a place counts as, in the work that a tick's rules may do.
const ARRIVAL_WORK: u32 = 10;

pub fn command(
    sim: &mut Sim,
    context: &RuleContext,
    place: &Place,
    through_walls: Option<bool>,
) -> Option<Command> {
    let spot = places::resolve(sim, context, place)?;
    sim.teleport_to(context.target(), spot, through_walls)
}

impl Sim {
    /// Unless `through_walls` says otherwise, walls do not bar the way to a place in the level, but
    /// stop a blink to a point that has been worked out. `None` if the fighter stays where it is.
    pub(super) fn teleport_to(
        &mut self,
        id: FighterId,
        spot: Spot,
        through_walls: Option<bool>,
    ) -> Option<Command> {
        self.may_work(0).then_some(())?;
        let (capsule, from) = self.with_fighters(|fighters| {
            let fighter = fighters.get(id)?;
            Some((fighter.character.body.capsule(false), fighter.body.now.position))
        })?;
        let controller = CharacterController { capsule, collision: &self.collision };
        let teleporter = Teleporter { controller, kill_plane: self.level().kill_plane(), from };
        let is_place = || spot.is_in_level || self.is_remembered(id, spot.position);
        let (position, work) = match through_walls.unwrap_or_else(is_place) {
            true => (teleporter.arrive(spot.position), ARRIVAL_WORK),
            false => (Some(teleporter.blink(spot.position)), teleporter.strides(spot.position)),
        };
        self.may_work(work);
        Some(Command::Teleport { fighter: id.serial, position: position?, yaw: spot.yaw })
    }

    /// Whether a shared variable holds this point, or one of the fighter's own.
    fn is_remembered(&self, fighter: FighterId, point: Vec3) -> bool {
        let mut variables = self.content.rulebook.variables.iter();
        variables
            .any(|(id, _)| self.variable(fighter.serial, id) == Some(&VariableValue::Point(point)))
    }
}
