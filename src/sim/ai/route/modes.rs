//! How an AI uses movement modes along its route: it climbs, sprints and flies.

use std::f32::consts::TAU;

use glam::Vec3;

use super::{ARRIVAL_DISTANCE, MAX_ROUTE_LIFE, Route};
use crate::content::character::ModeKind;
use crate::content::input::Buttons;
use crate::math::Bounds;
use crate::physics::Layers;
use crate::physics::navmesh::{Agent, Traversal, Waypoint};
use crate::sim::Intent;
use crate::sim::ai::{Brain, Perception};
use crate::sim::world::grid::Proxy;
use crate::sim::world::timer::Timer;

/// A climber lets go after this many ticks without getting anywhere, as when it meets another.
const PATIENCE: u32 = 90;
/// A sprint starts with at least the first of these left to go, and stops at the second. They are
/// in metres: to the goal, and to the next corner.
const SPRINT_DISTANCES: [[f32; 2]; 2] = [[12.0, 6.0], [5.0, 2.0]];
/// The same for how full the counters are that it costs, so that some is left to fight with.
const SPRINT_RESERVE: [f32; 2] = [0.9, 0.55];
/// Metres from a moving trap within which it does not sprint, as it times traps for its usual speed.
const TRAP_RANGE: f32 = 8.0;

impl Brain {
    /// For a fighter that has been put somewhere else.
    pub(in crate::sim) fn forget_route(&mut self) {
        self.steering.route = Route::default();
    }

    /// Holds the buttons that its modes need on this tick.
    pub(in crate::sim::ai) fn work_modes(
        &mut self,
        perception: &Perception,
        steering: Vec3,
        intent: &mut Intent,
    ) {
        let (fighter, route) = (&perception.fighter, &mut self.steering.route);
        let goal = route.goal.take();
        if fighter.modes.is_attached() && route.stalled >= PATIENCE {
            self.input.tap(Buttons::CROUCH);
        }
        if let Some(sprinting) = fighter.character.modes.sprint {
            // The bot keeps its strength for a fight that it is in.
            let has_cause = !self.input.uses_buttons() || self.target.is_none();
            let is_wanted = has_cause
                && steering.length() > 0.9
                && goal.is_some_and(|goal| route.is_worth_sprinting(perception, goal));
            // The bot has only a player's buttons, so it does without one that would start a move.
            let starts_move = || {
                let mut inputs = fighter.moveset.inputs.iter();
                inputs.any(|(input, _)| {
                    input.last_buttons() - Buttons::DIRECTIONS == sprinting.button
                })
            };
            if !self.input.uses_buttons() {
                intent.sprint = is_wanted;
            } else if is_wanted != fighter.modes.is_latched()
                && !self.input.is_busy()
                && !starts_move()
            {
                self.input.tap(sprinting.button);
            }
        }
    }

    /// A flier comes down once it has a melee attack planned. Returns its steering, if it is near its
    /// target but must first find room.
    pub(in crate::sim::ai) fn swoop(
        &mut self,
        perception: &Perception,
        target: Option<&Proxy>,
    ) -> Option<Vec3> {
        let (fighter, feet) = (&perception.fighter, perception.position());
        let plan = self.offence.plan.as_ref().filter(|_| fighter.modes.is_flying())?;
        let target = target?;
        fighter.swoops_for(fighter.moveset.moves.get(plan.action)?).then_some(())?;
        let (controller, waist) =
            (fighter.controller(perception.spatial.collision), target.centre().y);
        let radius = controller.capsule.radius;
        let has_room = |at: Vec3| {
            at.y <= waist
                || target.gap(at) > 0.8 * radius && controller.is_line_clear(at, at.with_y(waist))
        };
        if has_room(feet) {
            if !self.input.is_busy() {
                self.input.tap(Buttons::CROUCH);
            }
            return None;
        }
        (target.gap(feet) < plan.range + radius && perception.can_see(target)).then_some(())?;
        let away = (feet - target.position).with_y(0.0).normalize_or(Vec3::Z);
        let mut sides = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0].into_iter().map(|eighths| {
            let offset = away.rotate_y(eighths * TAU / 8.0) * (target.radius + 1.5 * radius);
            target.position.with_y(feet.y) + offset
        });
        let side = sides.find(|&side| has_room(side) && controller.is_line_clear(feet, side))?;
        Some((side - feet).normalize_or_zero())
    }
}

impl Route {
    /// The steering up or down, if it is on a ladder or a ledge.
    pub(super) fn climb(&mut self, perception: &Perception) -> Option<Vec3> {
        let (modes, height) = (perception.fighter.modes, perception.position().y);
        let Some(inwards) = modes.inwards() else {
            self.stalled = 0;
            return None;
        };
        let has_moved = std::mem::replace(&mut self.height, height) != height;
        self.stalled =
            if has_moved { 0 } else { self.stalled + perception.fighter.clock.time.ticks() };
        if self.is_leap_next() {
            (self.is_airborne, self.life) = (true, Timer::start(perception.tick, MAX_ROUTE_LIFE));
        }
        // Its route may have changed since it got on.
        let is_up = match self.waypoints.last().map(|next| next.traversal) {
            _ if modes.kind() == Some(ModeKind::Ledge) => true,
            Some(Traversal::Ladder { is_up }) => is_up,
            next => matches!(next, Some(Traversal::Jump { .. })),
        };
        Some(if is_up { inwards } else { -inwards })
    }

    /// The metres within which it has reached a corner. Those of a crowd, and those that lead to a
    /// climb, are roomy, or a queue would jam as each of it tried to stand on the same spot.
    pub(super) fn arrival_distance(&self, perception: &Perception) -> f32 {
        let character = perception.fighter.character;
        let leads_to_climb = match self.waypoints[..] {
            [.., Waypoint { traversal: Traversal::Ladder { .. }, .. }, _] => true,
            [.., Waypoint { traversal: Traversal::Jump { takeoff }, position }, _] => {
                character.modes.has_ledge && position.y - takeoff.y > character.body.height.0
            }
            _ => false,
        };
        let is_roomy = leads_to_climb
            || perception.spatial.grid.is_crowded()
                && self.waypoints.iter().rev().take(2).all(|it| it.traversal == Traversal::Walk);
        ARRIVAL_DISTANCE + if is_roomy { character.body.radius.0 } else { 0.0 }
    }

    fn is_worth_sprinting(&self, perception: &Perception, goal: Vec3) -> bool {
        let (sim, fighter, position) = (perception.sim, &perception.fighter, perception.position());
        let stage = usize::from(fighter.modes.kind() == Some(ModeKind::Sprint));
        let ([to_goal, to_corner], next) = (SPRINT_DISTANCES[stage], self.waypoints.last());
        let can_spare = |&(id, _): &_| {
            sim.counter(Some(fighter), id).is_some_and(|it| it.fraction() >= SPRINT_RESERVE[stage])
        };
        let nearby = Bounds::from_points([position]).expanded(Vec3::splat(TRAP_RANGE));
        let mut movers = sim.level().movers.iter().zip(&sim.progress().movers);
        position.distance(goal) > to_goal
            && next.map_or(self.leads_to_goal, |next| {
                next.traversal == Traversal::Walk && next.position.distance(position) > to_corner
            })
            && fighter.character.modes.cost_of(ModeKind::Sprint).iter().all(can_spare)
            && !movers.any(|(mover, state)| {
                (mover.damage.is_some() || mover.crush.is_some())
                    && !state.is_parked(mover)
                    && mover.swept_bounds.intersects(&nearby)
            })
    }
}

impl Perception<'_> {
    /// Its body, and the ways of climbing that it can use now.
    pub(super) fn agent(&self) -> Agent {
        let (fighter, modes) = (&self.fighter, self.fighter.modes);
        let agent = fighter.character.agent(fighter.moveset, &self.sim.content.rules);
        let may_use = |kind| !modes.is_barred(kind) && !modes.is_flying();
        Agent {
            climbs_ladders: agent.climbs_ladders && may_use(ModeKind::Ladder),
            reach: if may_use(ModeKind::Ledge) { agent.reach } else { 0.0 },
            ..agent
        }
    }

    /// Whether it is flying, and can get to a goal without turning: level and then down, or else on
    /// a slant.
    pub(super) fn can_fly_straight_to(&self, goal: Vec3) -> bool {
        let (collision, feet) = (self.spatial.collision, self.position());
        let capsule = self.fighter.character.body.capsule(false);
        let is_clear = |from: Vec3, to: Vec3| {
            let (direction, distance) = (to - from).normalize_and_length();
            let radius = 0.9 * capsule.radius;
            distance < 1e-3
                || capsule.axis(from).into_iter().all(|end| {
                    collision.cast_sphere(Layers::BODIES, end, radius, direction, distance)
                        >= distance
                })
        };
        let (over, waist) = (goal.with_y(feet.y), Vec3::Y * capsule.height / 2.0);
        self.fighter.modes.is_flying()
            && (is_clear(feet, over)
                && !collision.blocks_line(Layers::BODIES, over + waist, goal + waist)
                || is_clear(feet, goal))
    }
}
