//! A component for each kind of mover. Each kind is stepped in a loop of its own.

use glam::{Quat, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::Scope;
use super::components::{Flight, ProjectileSource};
use crate::content::Projectile;
use crate::content::projectile::{Ballistic, Mover, Solver};
use crate::math::{self, FloatOps};
use crate::physics::sphere_cast::nearest_on;
use crate::sim::combat::aim::AimTarget;

/// Where a mover would take its projectile on this tick.
pub struct Leg {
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
        own: &Projectile,
        scope: &Scope,
    ) -> Option<Leg>;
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
    pub sight: AimTarget,
    pub jitter: Vec3,
}

impl Leg {
    #[inline]
    pub fn to(to: Vec3, has_arrived: bool) -> Self {
        Self { to, has_arrived, facing: None }
    }
}

impl Goal {
    /// Where it is, and its velocity.
    fn follow(&mut self, scope: &Scope) -> (Vec3, Vec3) {
        let target = self.sight.target.and_then(|target| scope.grid.find(target));
        let target = target.filter(|proxy| proxy.is_alive);
        self.sight = target.map_or(self.sight, AimTarget::on);
        (self.sight.point + self.jitter, target.map_or(Vec3::ZERO, |proxy| proxy.velocity()))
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
        _: &Scope,
    ) -> Option<Leg> {
        Some(Leg::to(flight.position, false))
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
        scope: &Scope,
    ) -> Option<Leg> {
        Some(Leg::to(self.from + self.velocity * scope.seconds(flight.age), false))
    }
}

impl MoverState for Guided {
    const INDEX: usize = 2;

    fn advance(
        &mut self,
        flight: &Flight,
        _: &ProjectileSource,
        own: &Projectile,
        scope: &Scope,
    ) -> Option<Leg> {
        let Mover::Interpolated(mover) = &own.mover else { return None };
        let way = self.goal.follow(scope).0 - self.from;
        let flown = scope.seconds(flight.age) * mover.speed.0;
        let alpha = if flown < way.length() - 1e-5 { flown / way.length() } else { 1.0 };
        let ahead = way.with_y(0.0).normalize_or_zero();
        let sways =
            mover.sways().into_iter().zip(self.gains).zip([ahead.cross(Vec3::Y), ahead, Vec3::Y]);
        let sway: Vec3 = sways.map(|((sway, gain), axis)| axis * sway.at(alpha) * gain).sum();
        Some(Leg::to(self.from + way * alpha + sway, alpha == 1.0))
    }
}

impl Thrown {
    /// None if it cannot get there.
    pub fn solve(mover: &Ballistic, from: Vec3, to: Vec3) -> Option<Self> {
        let (g, distance, rise) = (mover.gravity, from.xz().distance(to.xz()), to.y - from.y);
        let (speed, pitch) = match mover.solver {
            Solver::Pitch(pitch) => {
                let clearance =
                    2.0 * math::cos(pitch).squared() * (distance * math::tan(pitch) - rise);
                ((g * distance * distance / clearance).sqrt(), pitch)
            }
            Solver::Speed { speed, high_arc } => {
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
        own: &Projectile,
        scope: &Scope,
    ) -> Option<Leg> {
        let Mover::Ballistic(mover) = &own.mover else { return None };
        let time = scope.seconds(flight.age);
        let to = self.from + self.velocity * time - Vec3::Y * mover.gravity * time * time / 2.0;
        Some(Leg::to(to, time >= self.flight_time()))
    }
}

impl MoverState for Homing {
    const INDEX: usize = 4;

    fn advance(
        &mut self,
        flight: &Flight,
        _: &ProjectileSource,
        own: &Projectile,
        scope: &Scope,
    ) -> Option<Leg> {
        let Mover::Tracking(mover) = &own.mover else { return None };
        let ((goal, velocity), from) = (self.goal.follow(scope), flight.position);
        let lead = if self.speed > 0.0 { from.distance(goal) / self.speed } else { 0.0 };
        let wanted =
            (goal + velocity * lead * mover.prediction.0 - from).normalize_or(self.direction);
        let fastest = mover.max_speed.map_or(f32::MAX, |speed| speed.0);
        self.speed = (self.speed + mover.acceleration * scope.dt).clamp(0.0, fastest);
        let most = mover.lateral_acceleration.0 / self.speed * scope.dt;
        self.direction = if most > 0.0 && most < self.direction.angle_between(wanted) {
            let axis =
                self.direction.cross(wanted).normalize_or(self.direction.any_orthonormal_vector());
            (Quat::from_axis_angle(axis, most) * self.direction).normalize()
        } else {
            wanted
        };
        let to = from + self.direction * self.speed * scope.dt;
        let has_arrived = nearest_on([from, to], goal).distance(goal) <= own.radius.at_least(1e-3);
        Some(Leg { to, has_arrived, facing: Some(self.direction) })
    }
}

impl MoverState for Carried {
    const INDEX: usize = 5;

    fn advance(
        &mut self,
        flight: &Flight,
        source: &ProjectileSource,
        _: &Projectile,
        scope: &Scope,
    ) -> Option<Leg> {
        let held = || {
            let (me, credit) =
                (scope.fighters.get(source.instigator.fighter?)?, source.instigator.attack?);
            let cast = me.caster.cast.as_ref().filter(|cast| cast.attack == credit.attack)?;
            let hand = me.hand(credit.recipe.section(scope.content)?, false, scope.terrain);
            Some(Leg { to: hand, has_arrived: false, facing: Some(cast.sight.point - hand) })
        };
        Some(held().unwrap_or(Leg::to(flight.position, true)))
    }
}
