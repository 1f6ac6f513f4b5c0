//! A stateless kinematic character controller, which moves a capsule through the collision world.
//!
//! The capsule floats one step height above the feet, and rays find the ground under it, so on open
//! floor a move costs one empty box query and one ray. The navmesh is made of the places at which
//! [`CharacterController::is_blocked_at`] is false, which is why walking and paths agree.

use glam::Vec3;
use smallvec::SmallVec;

use super::collision::{Contact, GroundHint, MoverPart, RayHit, capsule_contact, upward_normal};
use super::{CollisionWorld, Layers};
use crate::math::{self, Bounds, FloatOps};

/// The furthest that one move goes, in radii.
const MAX_MOVE: f32 = 32.0;
const MAX_DEPENETRATION_ITERATIONS: usize = 4;
/// Metres of overlap that may be left in a tight corner.
const MAX_OVERLAP: f32 = 0.02;
/// Metres by which a riser may exceed the step height, because models are not exact.
const STEP_TOLERANCE: f32 = 0.01;
/// A body at a ledge is held up by ground within this fraction of its radius.
pub const FOOT_RADIUS: f32 = 0.6;

/// The size of a body, and what it can climb.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    pub radius: f32,
    pub height: f32,
    /// The height of the tallest step that it can climb.
    pub step_height: f32,
    /// The steepest slope that it can climb, in degrees.
    pub max_slope: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct MoveResult {
    pub position: Vec3,
    pub is_grounded: bool,
    /// The total displacement that collisions have added.
    pub collision_push: Vec3,
}

#[derive(Clone, Copy)]
pub struct CharacterController<'a> {
    pub capsule: Capsule,
    pub collision: &'a CollisionWorld,
}

/// What a body stands on.
#[derive(Clone, Copy)]
pub struct Ground {
    pub height: f32,
    pub mover: Option<MoverPart>,
}

impl Capsule {
    /// How far the ground may rise at once.
    pub fn climb(&self) -> f32 {
        self.step_height.at_least(0.05) + STEP_TOLERANCE
    }

    #[inline]
    pub fn can_stand_on(&self, normal: Vec3) -> bool {
        // Most ground is gentler than 30 degrees, which saves working out a cosine.
        normal.y >= 1.0
            || normal.y >= 0.87 && self.max_slope >= 30.0
            || normal.y >= math::cos(self.max_slope.at_most(89.0).to_radians()) - 1e-3
    }

    /// The centres of its two ends, with the feet at `position`.
    #[inline]
    pub fn axis(&self, position: Vec3) -> [Vec3; 2] {
        let top = (self.height - self.radius).at_least(self.radius);
        let bottom = (self.climb() + self.radius).at_most(top);
        [bottom, top].map(|y| position + Vec3::Y * y)
    }

    #[inline]
    pub fn bounds(&self, position: Vec3) -> Bounds {
        let [bottom, top] = self.axis(position);
        Bounds { min: bottom - self.radius, max: top + self.radius }
    }

    /// The shallowest tread that it is sure to climb.
    pub fn min_tread(&self) -> f32 {
        (self.step_height / 3.0).at_least(0.1).at_most(self.radius / 2.0)
    }

    /// The furthest that it can go before the ground may have risen by more than it can climb.
    #[inline]
    fn max_stride(&self) -> f32 {
        let tread = self.min_tread();
        // The tangent of 60 degrees is less than 2, which saves working it out for most bodies.
        match self.max_slope <= 60.0 && self.climb() >= 2.0 * tread {
            true => tread,
            false => tread
                .at_most(self.climb() / math::tan(self.max_slope.clamp(1.0, 85.0).to_radians())),
        }
    }
}

impl CharacterController<'_> {
    pub fn move_and_slide(
        &self,
        position: Vec3,
        is_grounded: bool,
        displacement: Vec3,
    ) -> MoveResult {
        self.move_with_hint(position, is_grounded, displacement, None)
    }

    /// As [`Self::move_and_slide`]. A body that keeps a hint from move to move finds the ground sooner.
    pub fn move_with_hint(
        &self,
        position: Vec3,
        is_grounded: bool,
        displacement: Vec3,
        mut hint: Option<&mut GroundHint>,
    ) -> MoveResult {
        let displacement = displacement.clamp_length_max(self.capsule.radius * MAX_MOVE);
        // Substeps cannot tunnel through a wall, however thin it is, or cross two risers at once.
        let across = displacement.with_y(0.0).length() / self.capsule.max_stride();
        let substeps = (displacement.length() * 2.0 / self.capsule.radius).at_least(across);
        let substeps =
            if substeps <= 1.0 { 1.0 } else { substeps.ceil().clamp(1.0, 8.0 * MAX_MOVE) };
        let start = MoveResult { position, is_grounded, collision_push: Vec3::ZERO };
        (0..substeps as u32).fold(start, |result, _| {
            self.move_substep(result, displacement / substeps, hint.as_deref_mut())
        })
    }

    /// Where a small horizontal push takes a body that stands on the ground. It is far cheaper by a wall
    /// than a move is, because it gives up where it would have to work out whether it can climb.
    pub fn shove(&self, from: Vec3, push: Vec3, hint: &mut GroundHint) -> Vec3 {
        let max_length = self.capsule.radius / 2.0;
        let mut position = from + push.clamp_length_max(max_length);
        for _ in 0..2 {
            let ground =
                self.ground_by(position.with_y(from.y), self.capsule.climb(), 0.0, Some(hint));
            position.y = ground.map_or(from.y, |ground| ground.height);
            if self.collision.is_clear(self.capsule.bounds(position)) {
                return position;
            }
            let mut deepest = Vec3::ZERO;
            self.for_each_contact(position, |_, Contact { push, .. }| {
                deepest =
                    if push.length_squared() > deepest.length_squared() { push } else { deepest };
            });
            if deepest == Vec3::ZERO {
                return position;
            }
            position += horizontal_push(deepest).clamp_length_max(max_length);
        }
        from
    }

    pub fn has_headroom_at(&self, position: Vec3) -> bool {
        self.deepest_penetration(position).is_none_or(|push| push.y > -0.01)
    }

    /// Whether the body would overlap anything but ground that it can walk onto.
    pub fn is_blocked_at(&self, position: Vec3) -> bool {
        let mut is_blocked = false;
        self.for_each_contact(position, |triangle, contact| {
            is_blocked = is_blocked || !self.can_climb(position, triangle, contact);
        });
        is_blocked
    }

    /// The shortest displacement that frees the body from the obstacle that it is deepest in.
    #[inline]
    pub fn deepest_penetration(&self, position: Vec3) -> Option<Vec3> {
        if self.collision.is_clear(self.capsule.bounds(position)) {
            return None;
        }
        self.deepest_penetration_on_meshes(position)
    }

    fn deepest_penetration_on_meshes(&self, position: Vec3) -> Option<Vec3> {
        let mut contacts: SmallVec<[([Vec3; 3], Contact); 16]> = SmallVec::new();
        self.for_each_contact(position, |triangle, contact| contacts.push((triangle, contact)));
        contacts
            .sort_by(|(_, a), (_, b)| b.push.length_squared().total_cmp(&a.push.length_squared()));
        let obstacle = contacts
            .iter()
            .find(|(triangle, contact)| !self.can_climb(position, *triangle, *contact));
        obstacle.map(|(_, contact)| contact.push)
    }

    fn move_substep(
        &self,
        from: MoveResult,
        substep: Vec3,
        mut hint: Option<&mut GroundHint>,
    ) -> MoveResult {
        let snap_distance = match from.is_grounded {
            true => self.capsule.climb().at_least(substep.length() * 1.5),
            false => 0.0,
        };
        let fall_distance = -substep.y.at_most(0.0);
        let mut ground_at = |position| {
            self.ground_by(position, snap_distance, fall_distance, hint.as_deref_mut())
                .map(|ground| ground.height)
        };
        let mut desired =
            from.position + if from.is_grounded { substep.with_y(0.0) } else { substep };
        let mut ground = ground_at(desired);
        // The body is tested where it will stand, as the navmesh tests it.
        desired.y = ground.unwrap_or(desired.y);
        let mut position = desired;
        if let Some(push) = self.deepest_penetration(desired) {
            let is_low = from.is_grounded && push.y > 0.0;
            let rim_support = || is_low.then(|| self.rim_support(desired, from.position.y))?;
            if let Some(position) = self.top_of_enclosing_block(from.position).or_else(rim_support)
            {
                return MoveResult { position, is_grounded: true, ..from };
            }
            position = self.depenetrate(from, desired, push);
            // Measured from where it was, so that being pushed off a step does not add to its reach.
            ground = ground_at(if from.is_grounded {
                position.with_y(from.position.y)
            } else {
                position
            });
        }
        let collision_push = from.collision_push + position - desired;
        match ground {
            Some(y) => MoveResult {
                position: position.with_y(y),
                is_grounded: substep.y <= 0.0,
                collision_push,
            },
            None => {
                // A capsule wedged in a crack that the rays miss counts as grounded, so that it can
                // still jump out.
                let is_wedged = substep.y < -0.02 && position.y > from.position.y - 1e-3;
                MoveResult { position, is_grounded: is_wedged, collision_push }
            }
        }
    }

    /// Pushes the body out of what it overlaps at `desired`, or else leaves it where it was.
    fn depenetrate(&self, from: MoveResult, desired: Vec3, push: Vec3) -> Vec3 {
        let (mut position, mut penetration) = (desired, Some(push));
        for _ in 0..MAX_DEPENETRATION_ITERATIONS {
            let Some(push) = penetration else { break };
            position += if from.is_grounded { horizontal_push(push) } else { push };
            penetration = self.deepest_penetration(position);
        }
        let is_stuck =
            |push: Vec3| push.length() > MAX_OVERLAP || push.y.abs() > 0.9 * push.length();
        let is_worse = |push: Vec3| {
            let before = self.deepest_penetration(from.position).unwrap_or_default();
            before.length() < MAX_OVERLAP.at_most(push.length())
        };
        // A body that is squeezed must not come out on the other side of a wall.
        let [before, after] = [from.position, position].map(|feet| self.capsule.axis(feet)[0]);
        let has_tunnelled = position.distance(desired) > self.capsule.radius / 2.0
            && self.collision.blocks_line(Layers::BODIES, before, after);
        let is_refused =
            has_tunnelled || penetration.is_some_and(|push| is_stuck(push) && is_worse(push));
        if is_refused { from.position } else { position }
    }

    /// Where a body stands if the rim of its foot is on a step that lifts it clear of a low obstacle.
    /// Its centre may be over a crack, or just beside the step's corner.
    fn rim_support(&self, position: Vec3, height: f32) -> Option<Vec3> {
        let (climb, reach) = (self.capsule.climb(), self.capsule.radius * FOOT_RADIUS);
        let rim = [Vec3::X, Vec3::Z, Vec3::new(0.7, 0.0, 0.7), Vec3::new(0.7, 0.0, -0.7)];
        let probe = |offset: Vec3| {
            let from = (position + offset * reach).with_y(height + climb);
            self.probe(from, (from.y - position.y - STEP_TOLERANCE).at_least(0.0))
                .map(|ground| ground.height)
        };
        let highest = rim
            .into_iter()
            .flat_map(|offset| [offset, -offset])
            .filter_map(probe)
            .reduce(f32::at_least)?;
        Some(position.with_y(highest)).filter(|&raised| !self.is_blocked_at(raised))
    }

    /// Where a body stands once it is lifted out of a low block that it has been put inside.
    fn top_of_enclosing_block(&self, feet: Vec3) -> Option<Vec3> {
        let (height, climb) = (self.capsule.height / 2.0, self.capsule.climb());
        let top = feet
            .with_y(self.probe(feet + Vec3::Y * height, (height - climb).at_least(0.0))?.height);
        (!self.is_blocked_at(top)).then_some(top)
    }

    fn for_each_contact(&self, position: Vec3, mut visit: impl FnMut([Vec3; 3], Contact)) {
        let (axis, radius) = (self.capsule.axis(position), self.capsule.radius);
        self.collision.for_each_triangle(
            Layers::BODIES,
            self.capsule.bounds(position),
            |triangle| {
                if let Some(contact) = capsule_contact(axis, radius, triangle) {
                    visit(triangle, contact);
                }
            },
        );
    }

    /// Whether a contact is with ground that rises from the feet in steps that the body can climb.
    /// On steep stairs the capsule touches the treads ahead, and they must not stop it.
    fn can_climb(&self, feet: Vec3, triangle: [Vec3; 3], Contact { point, .. }: Contact) -> bool {
        let climb = self.capsule.climb();
        let top = Bounds::from_points(triangle).max.y;
        if top <= feet.y + climb {
            return true;
        }
        let is_ramp =
            upward_normal(triangle).is_some_and(|normal| self.capsule.can_stand_on(normal));
        let needed =
            (point.y - STEP_TOLERANCE).at_least(if is_ramp { f32::MIN } else { top - climb });
        // The tread is looked for a little past the contact, where a worn edge has flattened out.
        let (direction, distance) = (point - feet).with_y(0.0).normalize_and_length();
        let (spacing, length) =
            (self.capsule.max_stride() / 3.0, distance + self.capsule.min_tread() * 0.8);
        let direction = if distance > 1e-4 { direction } else { Vec3::ZERO };
        // Most contacts are with walls, which their height or one ray rules out.
        let beyond = (feet + direction * length).with_y(needed + 3.0 * climb);
        if needed > feet.y + climb * (1.0 + length / self.capsule.max_stride())
            || !is_ramp
                && self.collision.ground_below(beyond, 3.0 * climb + STEP_TOLERANCE).is_none()
        {
            return false;
        }
        let tread_at = |along: f32, height: f32| {
            let from = (feet + direction * along).with_y(height + climb);
            self.probe(from, climb + STEP_TOLERANCE).map(|ground| ground.height)
        };
        let samples = (length / spacing).ceil().at_most(64.0);
        let reached = (0..=samples as u32).fold(feet.y, |height, sample| {
            tread_at(length * sample as f32 / samples, height)
                .map_or(height, |tread| tread.at_least(height))
        });
        reached >= needed
    }

    /// The walkable ground under the capsule's centre or, at a ledge, under its rim.
    #[inline]
    pub fn ground(&self, position: Vec3, snap_distance: f32, fall_distance: f32) -> Option<Ground> {
        self.ground_by(position, snap_distance, fall_distance, None)
    }

    #[inline]
    fn ground_by(
        &self,
        position: Vec3,
        snap_distance: f32,
        fall_distance: f32,
        hint: Option<&mut GroundHint>,
    ) -> Option<Ground> {
        let start_height = self.capsule.climb() + fall_distance;
        let distance = start_height + snap_distance + 1e-4;
        let start = |offset: Vec3| {
            position + offset * self.capsule.radius * FOOT_RADIUS + Vec3::Y * start_height
        };
        let centre = start(Vec3::ZERO);
        let under_centre = match hint {
            Some(hint) => self.footing(centre, self.collision.cast_down(centre, distance, hint)),
            None => self.probe(centre, distance),
        };
        under_centre.or_else(|| {
            let rim = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter();
            rim.filter_map(|offset| self.probe(start(offset), distance))
                .max_by(|a, b| a.height.total_cmp(&b.height))
        })
    }

    /// The first surface below a point, if the body can stand on it.
    #[inline]
    pub(super) fn probe(&self, from: Vec3, distance: f32) -> Option<Ground> {
        self.footing(from, self.collision.cast_ray(Layers::BODIES, from, Vec3::NEG_Y, distance))
    }

    #[inline]
    fn footing(&self, from: Vec3, hit: Option<RayHit>) -> Option<Ground> {
        let hit = hit.filter(|hit| self.capsule.can_stand_on(hit.normal))?;
        Some(Ground { height: from.y - hit.distance, mover: hit.mover })
    }
}

/// Makes a push horizontal. A grounded capsule would otherwise ride up leaning walls.
fn horizontal_push(push: Vec3) -> Vec3 {
    let horizontal = push.with_y(0.0);
    horizontal * (push.length_squared() / horizontal.length_squared().at_least(1e-12)).at_most(9.0)
}
