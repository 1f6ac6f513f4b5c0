//! A component for each kind of mover. Each kind is stepped in a loop of its own.

use glam::{Quat, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::StepContext;
use super::components::{Flight, ProjectileSource};
use crate::content::Projectile;
use crate::content::projectile::{Ballistic, BallisticSolver, Mover};
use crate::math::{self, FloatOps};
use crate::physics::sphere_cast::closest_point_on_segment;
use crate::sim::combat::aim::AimTarget;

/// Where a mover would take its projectile on this tick.
pub struct ProposedMovement {
    pub to: Vec3,
    pub has_arrived: bool,
    /// The direction to face, if that is not the direction of movement.
    pub facing: Option<Vec3>,
}

pub trait MoverState: hecs::Component + Clone {
    /// The index of this mover's pool.
    const INDEX: usize;
    const TURNS: bool = true;

    /// None if an edit has given the projectile another kind of mover.
    fn advance(
        &mut self,
        flight: &Flight,
        source: &ProjectileSource,
        definition: &Projectile,
        context: &StepContext,
    ) -> Option<ProposedMovement>;
}

pub const MOVER_KINDS: usize = 6;

#[derive(Clone, Serialize, Deserialize)]
pub struct Still;

#[derive(Clone, Serialize, Deserialize)]
pub struct Straight {
    pub from: Vec3,
    pub velocity: Vec3,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Guided {
    pub from: Vec3,
    pub goal: Goal,
    /// The gain of each sway: rightwards, ahead and upwards.
    pub gains: [f32; 3],
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Thrown {
    pub from: Vec3,
    pub velocity: Vec3,
    /// The horizontal distance in metres to its aim.
    pub distance: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Homing {
    pub direction: Vec3,
    pub speed: f32,
    pub goal: Goal,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Carried;

/// A point that follows a target for as long as that lives.
#[derive(Clone, Serialize, Deserialize)]
pub struct Goal {
    pub aim: AimTarget,
    pub jitter: Vec3,
}

impl ProposedMovement {
    #[inline]
    pub fn to(to: Vec3, has_arrived: bool) -> Self {
        Self { to, has_arrived, facing: None }
    }
}

impl Goal {
    /// Where it is, and its velocity.
    fn follow(&mut self, context: &StepContext) -> (Vec3, Vec3) {
        let target = self.aim.target.and_then(|target| context.grid.find(target));
        let target = target.filter(|proxy| proxy.is_alive);
        self.aim = target.map_or(self.aim, AimTarget::on);
        (self.aim.point + self.jitter, target.map_or(Vec3::ZERO, |proxy| proxy.velocity()))
    }
}

impl MoverState for Still {
    const INDEX: usize = 0;
    const TURNS: bool = false;

    fn advance(
        &mut self,
        flight: &Flight,
        _: &ProjectileSource,
        _: &Projectile,
        _: &StepContext,
    ) -> Option<ProposedMovement> {
        Some(ProposedMovement::to(flight.position, false))
    }
}

impl MoverState for Straight {
    const INDEX: usize = 1;
    const TURNS: bool = false;

    #[inline]
    fn advance(
        &mut self,
        flight: &Flight,
        _: &ProjectileSource,
        _: &Projectile,
        context: &StepContext,
    ) -> Option<ProposedMovement> {
        Some(ProposedMovement::to(self.from + self.velocity * context.seconds(flight.age), false))
    }
}

impl MoverState for Guided {
    const INDEX: usize = 2;

    fn advance(
        &mut self,
        flight: &Flight,
        _: &ProjectileSource,
        definition: &Projectile,
        context: &StepContext,
    ) -> Option<ProposedMovement> {
        let Mover::Interpolated(mover) = &definition.mover else { return None };
        let vector = self.goal.follow(context).0 - self.from;
        let flown = context.seconds(flight.age) * mover.speed.0;
        let alpha = if flown < vector.length() - 1e-5 { flown / vector.length() } else { 1.0 };
        let ahead = vector.with_y(0.0).normalize_or_zero();
        let sways =
            mover.sways().into_iter().zip(self.gains).zip([ahead.cross(Vec3::Y), ahead, Vec3::Y]);
        let sway: Vec3 = sways.map(|((sway, gain), axis)| axis * sway.at(alpha) * gain).sum();
        Some(ProposedMovement::to(self.from + vector * alpha + sway, alpha == 1.0))
    }
}

impl Thrown {
    /// None if it cannot get there.
    pub fn solve(mover: &Ballistic, from: Vec3, to: Vec3) -> Option<Self> {
        let (g, distance, rise) = (mover.gravity, from.xz().distance(to.xz()), to.y - from.y);
        let (speed, pitch) = match mover.solver {
            BallisticSolver::Pitch(pitch) => {
                let clearance =
                    2.0 * math::cos(pitch).squared() * (distance * math::tan(pitch) - rise);
                ((g * distance * distance / clearance).sqrt(), pitch)
            }
            BallisticSolver::Speed { speed, high_arc } => {
                let square = speed * speed;
                let root =
                    (square * square - g * (g * distance * distance + 2.0 * rise * square)).sqrt();
                (speed, math::atan2(square + if high_arc { root } else { -root }, g * distance))
            }
        };
        let ahead = (to - from).with_y(0.0).try_normalize()?;
        let velocity = (ahead * math::cos(pitch) + Vec3::Y * math::sin(pitch)) * speed;
        (velocity.is_finite() && speed <= mover.max_speed).then_some(Self {
            from,
            velocity,
            distance,
        })
    }

    pub fn flight_time(&self) -> f32 {
        self.distance / self.velocity.xz().length()
    }
}

impl MoverState for Thrown {
    const INDEX: usize = 3;

    fn advance(
        &mut self,
        flight: &Flight,
        _: &ProjectileSource,
        definition: &Projectile,
        context: &StepContext,
    ) -> Option<ProposedMovement> {
        let Mover::Ballistic(mover) = &definition.mover else { return None };
        let time = context.seconds(flight.age);
        let to = self.from + self.velocity * time - Vec3::Y * mover.gravity * time * time / 2.0;
        Some(ProposedMovement::to(to, time >= self.flight_time()))
    }
}

impl MoverState for Homing {
    const INDEX: usize = 4;

    fn advance(
        &mut self,
        flight: &Flight,
        _: &ProjectileSource,
        definition: &Projectile,
        context: &StepContext,
    ) -> Option<ProposedMovement> {
        let Mover::Tracking(mover) = &definition.mover else { return None };
        if context.elapsed() == 0.0 {
            return Some(ProposedMovement::to(flight.position, false));
        }
        let ((goal, velocity), from) = (self.goal.follow(context), flight.position);
        let lead = if self.speed > 0.0 { from.distance(goal) / self.speed } else { 0.0 };
        let wanted =
            (goal + velocity * lead * mover.prediction.0 - from).normalize_or(self.direction);
        let max_speed = mover.max_speed.map_or(f32::MAX, |speed| speed.0);
        self.speed = (self.speed + mover.acceleration * context.elapsed()).clamp(0.0, max_speed);
        let max_turn = mover.lateral_acceleration.0 / self.speed * context.elapsed();
        self.direction = if max_turn > 0.0 && max_turn < self.direction.angle_between(wanted) {
            let axis =
                self.direction.cross(wanted).normalize_or(self.direction.any_orthonormal_vector());
            (Quat::from_axis_angle(axis, max_turn) * self.direction).normalize()
        } else {
            wanted
        };
        let to = from + self.direction * self.speed * context.elapsed();
        let has_arrived = closest_point_on_segment([from, to], goal).distance(goal)
            <= definition.radius.at_least(1e-3);
        Some(ProposedMovement { to, has_arrived, facing: Some(self.direction) })
    }
}

impl MoverState for Carried {
    const INDEX: usize = 5;

    fn advance(
        &mut self,
        flight: &Flight,
        source: &ProjectileSource,
        _: &Projectile,
        context: &StepContext,
    ) -> Option<ProposedMovement> {
        let held = || {
            let (fighter, attack_source) =
                (context.fighters.get(source.instigator.fighter?)?, source.instigator.attack?);
            let cast =
                fighter.caster.cast.as_ref().filter(|cast| cast.attack == attack_source.attack)?;
            let hand = fighter.hand(
                attack_source.definition.section(context.content)?,
                false,
                context.collision,
            );
            Some(ProposedMovement {
                to: hand,
                has_arrived: false,
                facing: Some(cast.aim.point - hand),
            })
        };
        Some(held().unwrap_or(ProposedMovement::to(flight.position, true)))
    }
}
