//! Steering, root motion, knockback and gravity.

use glam::Vec3;

use crate::anim::Travel;
use crate::content::character::Situation;
use crate::content::input::Buttons;
use crate::content::moves::Face;
use crate::math::time::TICK_SECONDS;
use crate::math::{FloatOps, heading, yaw_of};
use crate::physics::controller::{Capsule, Walls};
use crate::sim::combat::targeting;
use crate::sim::moves::state::{MoveCause, PlayingMove};
use crate::sim::world::fighter::FighterMut;
use crate::sim::world::grid::Grid;
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::{Event, EventKind, FighterRef, Sim, moves};

/// The fraction of knockback that is left after a tick, on the ground and in the air.
const SHOVE_KEPT: [f32; 2] = [0.87, 0.96];
/// The fraction of the step smoothing offset that is left after a tick.
const LAG_KEPT: f32 = 0.78;
const FASTEST_FALL: f32 = 55.0;
/// Metres a second. A slower landing causes no event and no landing move.
const HARD_LANDING: f32 = 3.5;

pub fn run(sim: &mut Sim) {
    let level = sim.content.level(sim.state.setup.level);
    let (terrain, walls) = (&*level.terrain, sim.state.progress.walls(level));
    let gravity = sim.content.rules.gravity.0;
    sim.state.par_for_each::<()>(&sim.content, &mut sim.report.events, |actor, events| {
        if actor.clock.is_stopped || actor.character.body.fixed {
            return;
        }
        crouch(actor, &walls);
        let steering = actor.as_ref().steering();
        turn(actor, steering, &sim.grid);
        walk(actor, steering);
        let landing = displace(actor, gravity, &walls, &sim.grid);
        if landing > HARD_LANDING {
            events.push(Event { fighter: actor.id, kind: EventKind::Land });
            let is_free = actor.action.active.is_none() && actor.vitals.is_alive();
            if let Some(land) = actor.moveset.reactions.to(Situation::Land).filter(|_| is_free) {
                moves::start(
                    actor,
                    land,
                    MoveCause::Circumstance,
                    SpatialQueries::new(&sim.grid, terrain),
                    events,
                );
            }
        }
    });
}

impl FighterRef<'_> {
    pub(in crate::sim) fn capsule<'a>(&'a self, walls: &'a Walls) -> Capsule<'a> {
        let body = &self.character.body;
        let (radius, step, slope) = (body.radius.0, body.step.0, body.slope.0);
        Capsule { radius, height: self.height(), step, slope, walls }
    }

    /// Whether the fighter may walk: no move is playing, or the move leaves the legs free.
    fn has_legs(&self) -> bool {
        let spares = |playing: PlayingMove| playing.spares_legs() && !self.action.is_in_hitstun();
        self.vitals.is_alive() && self.playing().is_none_or(spares)
    }
}

fn crouch(actor: &mut FighterMut, walls: &Walls) {
    let me = actor.as_ref();
    let wants_to = me.controls.history.held().has(Buttons::CROUCH)
        && me.character.locomotion.crouching.is_some()
        && me.body.is_grounded
        && (me.has_legs() || me.action.is_in_hitstun() && me.body.is_crouching);
    let standing = Capsule { height: me.character.body.height.0, ..me.capsule(walls) };
    actor.body.is_crouching =
        wants_to || me.body.is_crouching && !standing.fits_at(me.body.now.position);
}

fn turn(actor: &mut FighterMut, steering: Vec3, grid: &Grid) {
    let me = actor.as_ref();
    let playing = me.playing();
    let strafes = me.strafes();
    let bend = playing.and_then(|playing| targeting::bend(playing, me.body.now.position, grid));
    let steered = || {
        let keeps_facing =
            !strafes && playing.is_some_and(|own| own.definition.face != Face::Ahead);
        let usual =
            (me.has_legs() && !keeps_facing).then(|| me.character.movement.turn.0.to_radians());
        let rate = playing.and_then(|playing| playing.setting(|entry| entry.turn)).or(usual)?;
        let way = || (steering != Vec3::ZERO).then(|| yaw_of(steering));
        Some((if strafes { me.forward() } else { way()? }, rate * TICK_SECONDS))
    };
    let wanted = if strafes && me.has_legs() { steered().or(bend) } else { bend.or_else(steered) };
    let cast =
        me.caster.cast.as_ref().map(|cast| (cast.sight.point - me.body.now.position).with_y(0.0));
    let cast = cast.filter(|way| way.length() > me.character.body.radius.0);
    let cast =
        cast.map(|way| (yaw_of(way), me.character.movement.turn.0.to_radians() * TICK_SECONDS));
    if let Some((yaw, most)) = cast.or(wanted) {
        actor.body.turn_to(yaw, most);
    }
}

fn walk(actor: &mut FighterMut, steering: Vec3) {
    let me = actor.as_ref();
    let (movement, playing) = (&me.character.movement, me.playing());
    let allowed = playing.and_then(|playing| playing.setting(|entry| entry.walk));
    let mut share =
        allowed.unwrap_or(f32::from(me.has_legs())) * me.status_effects.pace(&me.character.resist);
    let is_firing = |own: PlayingMove| {
        own.definition.timeline.entries.iter().any(|entry| entry.shoot.is_some())
    };
    if !me.action.firing.is_finished(me.clock.now) || playing.is_some_and(is_firing) {
        share *= me.moveset.firing_walk_speed;
    }
    let forwardness =
        steering.normalize_or_zero().dot(heading(me.body.now.yaw)).at_least(0.0).pow(4);
    let speed = match me.body.is_crouching {
        true => movement.crouch_speed.0,
        false => {
            movement.strafe_speed.0 + (movement.speed.0 - movement.strafe_speed.0) * forwardness
        }
    };
    let grip = if me.body.is_grounded { 1.0 } else { movement.air_control.0 };
    let is_rooted = share == 0.0
        && me.body.is_grounded
        && playing.is_some_and(|own| own.definition.root_motion);
    let velocity = match is_rooted {
        true => Vec3::ZERO,
        false => {
            let most = movement.acceleration.0 * grip * TICK_SECONDS;
            me.body.velocity.with_y(0.0).move_towards(steering * speed * share, most)
        }
    };
    actor.body.velocity = velocity.with_y(actor.body.velocity.y);
}

/// Returns the speed at which the fighter hit the ground, if it did.
fn displace(actor: &mut FighterMut, gravity: f32, walls: &Walls, grid: &Grid) -> f32 {
    let me = actor.as_ref();
    let travel = me
        .playing()
        .map(|playing| root_motion(playing, me.body.now.position, grid))
        .unwrap_or_default();
    let scale =
        me.playing().and_then(|playing| playing.setting(|entry| entry.gravity)).unwrap_or(1.0);
    let (from, was_grounded) = (me.body.now, me.body.is_grounded && travel.offset.y < 1e-4);
    let rise =
        (me.body.velocity.y - gravity * scale * TICK_SECONDS).clamp(-FASTEST_FALL, FASTEST_FALL);
    let mut velocity = me.body.velocity.with_y(if was_grounded { 0.0 } else { rise });
    let mut displacement = (velocity + me.body.knockback) * TICK_SECONDS;
    if travel.offset != Vec3::ZERO {
        displacement += travel.offset.rotate_y(from.yaw);
    }
    let walker = me.capsule(walls).slide(from.position, was_grounded, displacement);

    let landing = if walker.is_grounded { -velocity.y } else { 0.0 };
    let wall = walker.pushed.with_y(0.0).normalize_or_zero();
    velocity -= wall * velocity.dot(wall).at_most(0.0);
    if walker.is_grounded || walker.pushed.y < -1e-3 && velocity.y > 0.0 {
        velocity.y = 0.0;
    }
    let body = &mut *actor.body;
    let stair = walker.position.y - from.position.y - displacement.y;
    let is_stair = walker.is_grounded && (was_grounded || stair > 0.2) && stair.abs() > 0.06;
    let lag = (from.step_smoothing - if is_stair { stair } else { 0.0 }) * LAG_KEPT;
    // It would otherwise end on a subnormal number, which some processors are slow with.
    body.now.step_smoothing = if lag.abs() < 1e-5 { 0.0 } else { lag };
    body.now.position = walker.position;
    body.now.yaw += travel.yaw;
    body.velocity = velocity;
    body.knockback = (body.knockback * SHOVE_KEPT[usize::from(!walker.is_grounded)])
        .move_towards(Vec3::ZERO, 0.005);
    body.set_grounded(walker.is_grounded);
    landing
}

fn root_motion(
    PlayingMove { active, definition }: PlayingMove,
    position: Vec3,
    grid: &Grid,
) -> Travel {
    if !definition.root_motion {
        return Travel::default();
    }
    let step = active.step;
    let mut travel = definition.timeline.travel(&definition.motion, step.after.max(0), step.upto);
    if let Some(blow) = definition.timeline.first_blow().filter(|&blow| blow > 0) {
        let wound_up = step.upto.min(blow) - step.after.clamp(0, blow);
        travel.offset.z += active.stretch * wound_up as f32 / blow as f32;
    }
    if let Some(target) = active.target.and_then(|target| grid.find(target)) {
        let room = target.gap(position) - definition.aim.stop;
        travel.offset.z = travel.offset.z.at_most(room.at_least(0.0));
    }
    travel
}
