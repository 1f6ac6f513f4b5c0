//! The geometry of a swing: where a blade passes within one tick, and what it touches.

use glam::Vec3;
use parry3d::math::Pose;
use parry3d::query::details::closest_points_segment_segment_with_locations;
use parry3d::query::{self, Ray, RayCast};
use parry3d::shape::{Capsule, Segment, Triangle};

use crate::content::weapon::Tracer;
use crate::math::FloatOps;
use crate::physics::{CollisionWorld, Layers};
use crate::sim::FighterRef;

/// Metres that the tip may travel between two tested poses.
const MAX_STEP_TRAVEL: f32 = 0.1;
const MAX_STEPS: usize = 66;
/// Steps used to measure the arc. The chord alone would be too short on a fast turn.
const COARSE_STEPS: usize = 3;
/// A rough sweep is posed only at its ends if the cosine of the angle between them is above this.
const SMALL_TURN: f32 = 0.8;
const EYE_HEIGHT: f32 = 0.92;

/// A tracer at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Blade {
    pub base: Vec3,
    pub direction: Vec3,
    pub length: f32,
    pub width: f32,
    /// The level's surface normal, if the level cut the blade short.
    pub wall: Option<Vec3>,
}

/// A coarse sampling of a tracer's path from `from`, a fraction of this tick, to the tick's end.
pub struct Sweep<'a> {
    fighter: &'a FighterRef<'a>,
    tracer: &'a Tracer,
    from: f32,
    coarse: [Blade; COARSE_STEPS + 1],
    /// If it is rough, the number of poses that it took. All its other blades are interpolated.
    rough_poses: Option<usize>,
}

impl<'a> Sweep<'a> {
    pub fn new(fighter: &'a FighterRef, tracer: &'a Tracer, from: f32, is_rough: bool) -> Self {
        let posed = |step| Blade::of(fighter, tracer, alpha(from, step, COARSE_STEPS));
        let (first, last) = (posed(0), posed(COARSE_STEPS));
        let has_ends_only = is_rough && first.direction.dot(last.direction) > SMALL_TURN;
        let coarse = std::array::from_fn(|step| match step {
            0 => first,
            COARSE_STEPS => last,
            _ if has_ends_only => first.towards(&last, step as f32 / COARSE_STEPS as f32),
            _ => posed(step),
        });
        let rough_poses = is_rough.then_some(if has_ends_only { 2 } else { COARSE_STEPS + 1 });
        Self { fighter, tracer, from, coarse, rough_poses }
    }

    /// The number of poses that it takes to sample this many steps.
    pub fn poses(&self, steps: usize) -> usize {
        self.rough_poses.unwrap_or(steps + 1)
    }

    /// How many steps it needs.
    pub fn steps(&self) -> usize {
        let travel = |pair: &[Blade]| {
            pair[0].tip().distance(pair[1].tip()).at_least(pair[0].base.distance(pair[1].base))
        };
        let fastest = self.coarse.windows(2).map(travel).fold(0.0, f32::at_least);
        // The tenth extra covers what even short chords cut off.
        let needed = (fastest * 1.1 / MAX_STEP_TRAVEL).ceil() as usize;
        // It is a multiple of the coarse steps, so that their poses can be reused.
        needed.clamp(1, MAX_STEPS / COARSE_STEPS) * COARSE_STEPS
    }

    /// The blade at the start, and after each of `steps` even steps.
    pub fn samples(&self, steps: usize) -> impl Iterator<Item = Blade> {
        (0..=steps).map(move |step| {
            match (step * COARSE_STEPS / steps, step * COARSE_STEPS % steps) {
                (coarse, 0) => self.coarse[coarse],
                (coarse, past) if self.rough_poses.is_some() => self.coarse[coarse]
                    .towards(&self.coarse[coarse + 1], past as f32 / steps as f32),
                _ => Blade::of(self.fighter, self.tracer, alpha(self.from, step, steps)),
            }
        })
    }
}

fn alpha(from: f32, step: usize, steps: usize) -> f32 {
    1.0 - (1.0 - from) * (steps - step) as f32 / steps as f32
}

impl Blade {
    pub fn of(fighter: &FighterRef, tracer: &Tracer, alpha: f32) -> Self {
        let (base, direction) = match tracer.hook {
            Some(hook) => {
                let hierarchy = &fighter.moveset.rig.hierarchy;
                let frame =
                    fighter.with_pose(alpha, |posed| hierarchy.hook_world(&posed.world, hook));
                (frame.translation.into(), Vec3::from(frame.matrix3.z_axis).normalize_or(Vec3::Z))
            }
            None => {
                let eye = fighter.body.position_at(alpha) + Vec3::Y * fighter.height() * EYE_HEIGHT;
                (eye, fighter.aim_direction())
            }
        };
        let scale = fighter.character.scale;
        Self {
            base,
            direction,
            length: tracer.length * scale,
            width: tracer.width * scale,
            wall: None,
        }
    }

    fn towards(&self, other: &Self, fraction: f32) -> Self {
        let direction = self.direction.lerp(other.direction, fraction).normalize_or(self.direction);
        Self { base: self.base.lerp(other.base, fraction), direction, ..*self }
    }

    pub fn tip(&self) -> Vec3 {
        self.base + self.direction * self.length
    }

    /// Clips the blade to the level. If a wall is between `chest` and the hand, nothing of it is
    /// left.
    pub fn cut_by(self, level: &CollisionWorld, chest: Vec3) -> Self {
        if level.blocks_line(Layers::ATTACKS, chest, self.base) {
            return Self { base: chest, length: 0.0, width: 0.0, ..self };
        }
        let hit = level.cast_ray(Layers::ATTACKS, self.base, self.direction, self.length);
        hit.map_or(self, |hit| Self { length: hit.distance, wall: Some(hit.normal), ..self })
    }

    /// How far along the blade it meets a capsule, now or on its way here from `before`.
    pub fn touches(&self, before: Option<&Self>, capsule: &Capsule) -> Option<f32> {
        let (axis, radius) = (capsule.segment, capsule.radius + self.width);
        let segment = Segment::new(self.base, self.tip());
        let (on_segment, on_axis) =
            closest_points_segment_segment_with_locations(&Pose::IDENTITY, &segment, &axis);
        let nearest = segment.point_at(&on_segment);
        let clearance = nearest.distance(axis.point_at(&on_axis)) - radius;
        if clearance <= 0.0 {
            let inflated = Capsule::new(axis.a, axis.b, radius);
            let entry =
                inflated.cast_local_ray(&Ray::new(self.base, self.direction), self.length, true);
            return entry.or(Some(nearest.distance(self.base)));
        }
        let before = before.filter(|before| before.length > 0.0 && self.length > 0.0)?;
        if clearance > before.tip().distance(segment.b).at_least(before.base.distance(segment.a)) {
            return None;
        }
        let swept = [
            Triangle::new(before.base, before.tip(), segment.b),
            Triangle::new(before.base, segment.b, segment.a),
        ];
        let crosses = |half: &Triangle| {
            query::distance(&Pose::IDENTITY, &axis, &Pose::IDENTITY, half)
                .is_ok_and(|gap| gap.distance <= radius)
        };
        swept.iter().any(crosses).then(|| nearest.distance(self.base))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn width_is_the_radius_of_a_swept_ball() {
        let centre = Vec3::new(0.35, 1.0, 1.0);
        let target = Capsule::new(centre, centre, 0.3);
        let blade =
            |width| Blade { base: Vec3::Y, direction: Vec3::Z, length: 1.5, width, wall: None };
        assert_eq!(blade(0.0).touches(None, &target), None);
        assert!((blade(0.1).touches(None, &target).unwrap() - 0.80635).abs() < 1e-4);
    }

    #[test]
    fn a_thin_post_between_two_poses_is_struck() {
        let blade = |x| Blade {
            base: Vec3::X * x,
            direction: Vec3::Z,
            length: 1.0,
            width: 0.0,
            wall: None,
        };
        let post = |z| Capsule::new(Vec3::new(0.05, -1.0, z), Vec3::new(0.05, 1.0, z), 0.005);
        assert_eq!(blade(0.1).touches(None, &post(0.9)), None);
        assert!((blade(0.1).touches(Some(&blade(0.0)), &post(0.9)).unwrap() - 0.9).abs() < 1e-4);
        assert_eq!(blade(0.1).touches(Some(&blade(0.0)), &post(1.01)), None);
    }
}
