//! Steering, root motion, knockback and gravity.

use glam::Vec3;

use super::modes::{self, ModeContext};
use crate::anim::RootMotion;
use crate::content::character::ReactionKind;
use crate::content::input::Buttons;
use crate::content::moves::StartFacing;
use crate::math::time::TICK_SECONDS;
use crate::math::{FloatOps, yaw_direction, yaw_of};
use crate::physics::CollisionWorld;
use crate::physics::controller::CharacterController;
use crate::sim::combat::targeting;
use crate::sim::moves::state::{MoveCause, PlayingMove};
use crate::sim::world::fighter::FighterMut;
use crate::sim::world::grid::Grid;
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::{Event, EventKind, FighterRef, Sim, moves};

/// The fraction of knockback that is left after a tick, on the ground and in the air.
const KNOCKBACK_DECAY: [f32; 2] = [0.87, 0.96];
/// The fraction of the step smoothing offset that is left after a tick.
pub(super) const STEP_SMOOTHING_DECAY: f32 = 0.78;
const MAX_FALL_SPEED: f32 = 55.0;
/// Metres a second. A slower landing causes no event and no landing move.
const HARD_LANDING: f32 = 3.5;
/// Metres a second. Slower knockback into a wall causes no event.
const HARD_WALL_STRIKE: f32 = 2.0;

pub fn run(sim: &mut Sim) {
    let collision = &sim.collision;
    let gravity = sim.content.rules.gravity.0;
    let level = sim.content.level(sim.state.setup.level);
    let around = ModeContext { spatial: SpatialQueries::new(&sim.grid, collision), level, gravity };
    sim.state.par_for_each::<()>(&sim.content, &mut sim.report.events, |fighter, events| {
        let is_held = fighter.move_state.grip().is_held();
        if fighter.clock.is_stopped || fighter.character.body.fixed || is_held {
            return;
        }
        if modes::advance(fighter, around, events) {
            return;
        }
        crouch(fighter, collision);
        let steering = fighter.as_ref().steering();
        turn(fighter, steering, &sim.grid);
        walk(fighter, steering);
        let landing = displace(fighter, gravity, SpatialQueries::new(&sim.grid, collision), events);
        if landing > HARD_LANDING {
            events.push(Event { fighter: fighter.id, kind: EventKind::Land(landing) });
            let is_free = fighter.move_state.active.is_none() && fighter.vitals.is_alive();
            if let Some(land) =
                fighter.moveset.reactions.move_for(ReactionKind::Land).filter(|_| is_free)
            {
                moves::start(
                    fighter,
                    land,
                    MoveCause::Circumstance,
                    SpatialQueries::new(&sim.grid, collision),
                    events,
                );
            }
        }
    });
}

impl FighterRef<'_> {
    pub(in crate::sim) fn controller<'a>(
        &self,
        collision: &'a CollisionWorld,
    ) -> CharacterController<'a> {
        CharacterController {
            capsule: self.character.body.capsule(self.body.is_crouching),
            collision,
        }
    }

    /// Whether it is on the ground, or flying.
    pub(in crate::sim) fn is_supported(&self) -> bool {
        self.body.is_grounded || self.modes.is_flying()
    }

    /// Whether the fighter may walk: no move is playing, or the move leaves the legs free.
    fn can_walk(&self) -> bool {
        let spares =
            |playing: PlayingMove| playing.leaves_legs_free() && !self.move_state.is_in_hitstun();
        self.vitals.is_alive() && self.playing().is_none_or(spares)
    }
}

fn crouch(fighter: &mut FighterMut, collision: &CollisionWorld) {
    let fighter_ref = fighter.as_ref();
    let wants_to = fighter_ref.character.locomotion.crouching.is_some()
        && fighter_ref.controls.history.held().has(Buttons::CROUCH)
        && fighter_ref.body.is_grounded
        && (fighter_ref.can_walk()
            || fighter_ref.move_state.is_in_hitstun() && fighter_ref.body.is_crouching);
    let standing =
        CharacterController { capsule: fighter_ref.character.body.capsule(false), collision };
    fighter.body.is_crouching = wants_to
        || fighter_ref.body.is_crouching
            && !standing.has_headroom_at(fighter_ref.body.now.position);
}

fn turn(fighter: &mut FighterMut, steering: Vec3, grid: &Grid) {
    let fighter_ref = fighter.as_ref();
    let playing = fighter_ref.playing();
    let strafes = fighter_ref.strafes() && fighter_ref.sprint_speed().is_none();
    let tracking_turn = playing
        .and_then(|playing| targeting::tracking_turn(playing, fighter_ref.body.now.position, grid));
    let steered = || {
        let keeps_facing = !strafes
            && playing.is_some_and(|playing| playing.definition.face != StartFacing::Ahead);
        let usual = (fighter_ref.can_walk() && !keeps_facing)
            .then(|| fighter_ref.character.movement.turn.0.to_radians());
        let rate = playing.and_then(|playing| playing.setting(|entry| entry.turn)).or(usual)?;
        let direction = || (steering != Vec3::ZERO).then(|| yaw_of(steering));
        Some((if strafes { fighter_ref.forward() } else { direction()? }, rate * TICK_SECONDS))
    };
    let wanted = if strafes && fighter_ref.can_walk() {
        steered().or(tracking_turn)
    } else {
        tracking_turn.or_else(steered)
    };
    let cast = fighter_ref
        .caster
        .cast
        .as_ref()
        .map(|cast| (cast.aim.point - fighter_ref.body.now.position).with_y(0.0));
    let cast = cast.filter(|direction| direction.length() > fighter_ref.character.body.radius.0);
    let cast = cast.map(|direction| {
        (yaw_of(direction), fighter_ref.character.movement.turn.0.to_radians() * TICK_SECONDS)
    });
    if let Some((yaw, max_turn)) = cast.or(wanted) {
        fighter.body.turn_to(yaw, max_turn * fighter.clock.time.scale());
    }
}

fn walk(fighter: &mut FighterMut, steering: Vec3) {
    let fighter_ref = fighter.as_ref();
    let (movement, playing) = (&fighter_ref.character.movement, fighter_ref.playing());
    let allowed = playing.and_then(|playing| playing.setting(|entry| entry.walk));
    let mut fraction = allowed.unwrap_or(f32::from(fighter_ref.can_walk()))
        * fighter_ref.identity.traits.walk_speed;
    let is_firing = |playing: PlayingMove| {
        playing.definition.timeline.entries.iter().any(|entry| entry.shoot.is_some())
    };
    if !fighter_ref.move_state.firing.is_finished(fighter_ref.clock.now)
        || playing.is_some_and(is_firing)
    {
        fraction *= fighter_ref.moveset.firing_walk_speed;
    }
    let forwardness = match steering.try_normalize() {
        Some(way) => way.dot(yaw_direction(fighter_ref.body.now.yaw)).at_least(0.0).pow(4),
        None => 0.0,
    };
    let speed = match fighter_ref.body.is_crouching {
        true => movement.crouch_speed.0,
        false => {
            let top_speed = fighter_ref.sprint_speed().unwrap_or(movement.speed.0);
            movement.strafe_speed.0 + (top_speed - movement.strafe_speed.0) * forwardness
        }
    };
    let grip = if fighter_ref.is_supported() { 1.0 } else { movement.air_control.0 };
    let is_rooted = fraction == 0.0
        && fighter_ref.is_supported()
        && playing.is_some_and(|playing| playing.definition.root_motion);
    let velocity = match is_rooted {
        true => Vec3::ZERO,
        false => {
            let max_change = movement.acceleration.0 * grip * fighter_ref.clock.seconds();
            fighter_ref
                .body
                .velocity
                .with_y(0.0)
                .move_towards(steering * speed * fraction, max_change)
        }
    };
    fighter.body.velocity = velocity.with_y(fighter.body.velocity.y);
}

/// Returns the speed at which the fighter hit the ground, if it did.
fn displace(
    fighter: &mut FighterMut,
    gravity: f32,
    SpatialQueries { grid, collision }: SpatialQueries,
    events: &mut Vec<Event>,
) -> f32 {
    let fighter_ref = fighter.as_ref();
    let travel = fighter_ref
        .playing()
        .map(|playing| root_motion(playing, fighter_ref.body.now.position, grid))
        .unwrap_or_default();
    let scale = fighter_ref
        .playing()
        .and_then(|playing| playing.setting(|entry| entry.gravity))
        .unwrap_or(1.0)
        * fighter_ref.identity.traits.gravity;
    let is_flying = fighter_ref.modes.is_flying();
    let scale = if is_flying { 0.0 } else { scale };
    let (from, was_grounded) =
        (fighter_ref.body.now, fighter_ref.body.is_grounded && travel.offset.y < 1e-4);
    let (time, seconds) = (fighter_ref.clock.time, fighter_ref.clock.seconds());
    let rise = (fighter_ref.body.velocity.y - gravity * scale * seconds)
        .clamp(-MAX_FALL_SPEED, MAX_FALL_SPEED);
    let mut velocity = fighter_ref.body.velocity.with_y(if was_grounded { 0.0 } else { rise });
    let mut displacement = (velocity + fighter_ref.body.knockback) * seconds;
    if travel.offset != Vec3::ZERO {
        displacement += travel.offset.rotate_y(from.yaw);
    }
    let (controller, hint) = (fighter_ref.controller(collision), &mut fighter.body.ground_hint);
    let result = controller.move_with_hint(from.position, was_grounded, displacement, Some(hint));

    let landing = if result.is_grounded { -velocity.y } else { 0.0 };
    let wall = result.collision_push.with_y(0.0).normalize_or_zero();
    velocity -= wall * velocity.dot(wall).at_most(0.0);
    if result.is_grounded || result.collision_push.y < -1e-3 && velocity.y > 0.0 {
        velocity.y = 0.0;
    }
    let body = &mut *fighter.body;
    let speed = -body.knockback.dot(wall);
    let is_thrown_at_wall = speed > HARD_WALL_STRIKE;
    if is_thrown_at_wall && !body.is_against_wall {
        events.push(Event {
            fighter: fighter.id,
            kind: EventKind::WallStruck { speed, normal: wall },
        });
    }
    body.is_against_wall = is_thrown_at_wall;
    let stair = result.position.y - from.position.y - displacement.y;
    let is_stair = result.is_grounded && (was_grounded || stair > 0.2) && stair.abs() > 0.06;
    let smoothing = (from.step_smoothing - if is_stair { stair } else { 0.0 })
        * time.compound(STEP_SMOOTHING_DECAY);
    // It would otherwise end on a subnormal number, which some processors are slow with.
    body.now.step_smoothing = if smoothing.abs() < 1e-5 { 0.0 } else { smoothing };
    body.now.position = result.position;
    body.now.yaw += travel.yaw;
    body.velocity = velocity;
    body.knockback = (body.knockback
        * time.compound(KNOCKBACK_DECAY[usize::from(!result.is_grounded && !is_flying)]))
    .move_towards(Vec3::ZERO, 0.005 * time.scale());
    body.set_grounded(result.is_grounded);
    landing
}

fn root_motion(
    PlayingMove { active, definition }: PlayingMove,
    position: Vec3,
    grid: &Grid,
) -> RootMotion {
    if !definition.root_motion {
        return RootMotion::default();
    }
    let step = active.step;
    let mut travel = definition.timeline.travel(&definition.motion, step.after.max(0), step.upto);
    if let Some(strike_time) =
        definition.timeline.first_attack_time().filter(|&strike_time| strike_time > 0)
    {
        let wound_up = step.upto.min(strike_time) - step.after.clamp(0, strike_time);
        travel.offset.z +=
            (active.stretch + active.warp.step_in) * wound_up as f32 / strike_time as f32;
    }
    let target = active.target.filter(|_| definition.pair.is_none());
    if let Some(target) = target.and_then(|target| grid.find(target)) {
        let room = target.gap(position) - definition.aim.stop + active.warp.step_in;
        travel.offset.z = travel.offset.z.at_most(room.at_least(0.0));
    }
    travel
}
