//! Rigid parts and the joints between them, solved by position in many small steps (as in "Detailed
//! Rigid Body Simulation with Extended Position Based Dynamics", 2020).
//!
//! Rotations are measured from the pose in which the ragdoll started, and so are the offsets on a part.

use glam::{Quat, Vec3};
use parry3d::math::Pose;
use parry3d::query::details::closest_points_segment_segment_with_locations;
use parry3d::shape::Segment;

use crate::scene::bodies::joint_springs::rotation_vector;

/// Where a part's centre is, and how it has turned.
#[derive(Clone, Copy)]
pub struct Placement {
    pub position: Vec3,
    pub rotation: Quat,
}

#[derive(Clone, Copy)]
pub struct Part {
    pub now: Placement,
    /// Before the current substep.
    pub before: Placement,
    pub velocity: Vec3,
    /// Its axis times its speed, in radians a second.
    pub spin: Vec3,
    pub inverse_mass: f32,
    /// The same about every axis. That is too much for the twist of a limb, which steadies it.
    pub inverse_inertia: f32,
}

pub struct Joint {
    /// The parent and the child.
    pub parts: [usize; 2],
    pub anchors: [Vec3; 2],
    /// The turn from the first frame to the second must lie between `min` and `max`.
    pub frames: [Quat; 2],
    pub min: Vec3,
    pub max: Vec3,
}

/// Two capsules of one ragdoll that must not pass through each other.
pub struct Pair {
    pub parts: [usize; 2],
    pub axes: [[Vec3; 2]; 2],
    pub min_distance: f32,
}

impl Placement {
    pub fn point(&self, offset: Vec3) -> Vec3 {
        self.position + self.rotation * offset
    }

    pub fn lerp(&self, other: &Self, fraction: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, fraction),
            rotation: self.rotation.lerp(other.rotation, fraction),
        }
    }

    /// `turn` must be small.
    pub fn turn(&mut self, turn: Vec3) {
        self.rotation = (Quat::from_vec4((turn / 2.0).extend(1.0)) * self.rotation).normalize();
    }
}

impl Part {
    pub fn integrate(&mut self, gravity: Vec3, seconds: f32) {
        self.before = self.now;
        self.velocity += gravity * seconds;
        self.now.position += self.velocity * seconds;
        self.now.turn(self.spin * seconds);
    }

    /// The axis times the angle of its turn in the current substep.
    pub fn turned(&self) -> Vec3 {
        let turn = self.now.rotation * self.before.rotation.inverse();
        turn.xyz() * turn.w.signum() * 2.0
    }

    /// Its velocity is whatever the constraints have left of its movement.
    pub fn finish(&mut self, seconds: f32, kept: f32) {
        self.velocity = (self.now.position - self.before.position) / seconds * kept;
        self.spin = self.turned() / seconds * kept;
    }

    /// How far a unit push along `direction` moves the point at `arm` from its centre.
    pub fn compliance(&self, arm: Vec3, direction: Vec3) -> f32 {
        self.inverse_mass + self.inverse_inertia * arm.cross(direction).length_squared()
    }

    pub fn push(&mut self, arm: Vec3, push: Vec3) {
        self.now.position += push * self.inverse_mass;
        self.now.turn(arm.cross(push) * self.inverse_inertia);
    }
}

/// Moves a point of the first part and one of the second towards each other by `gap`.
fn close_gap(parts: &mut [Part], [a, b]: [usize; 2], points: [Vec3; 2], gap: Vec3) {
    let Some(direction) = gap.try_normalize() else { return };
    let arms = [points[0] - parts[a].now.position, points[1] - parts[b].now.position];
    let push =
        gap / (parts[a].compliance(arms[0], direction) + parts[b].compliance(arms[1], direction));
    parts[a].push(arms[0], push);
    parts[b].push(arms[1], -push);
}

impl Joint {
    pub fn turn(&self, parts: &[Part]) -> Vec3 {
        let [parent, child] =
            [0, 1].map(|end| parts[self.parts[end]].now.rotation * self.frames[end]);
        rotation_vector(parent.inverse() * child)
    }

    pub fn solve(&self, parts: &mut [Part]) {
        let ([a, b], turn) = (self.parts, self.turn(parts));
        let allowed = turn.clamp(self.min, self.max);
        if allowed != turn {
            let wanted = parts[a].now.rotation * self.frames[0] * Quat::from_scaled_axis(allowed);
            let error =
                rotation_vector(wanted * (parts[b].now.rotation * self.frames[1]).inverse());
            let share = self.child_share(parts);
            let error = error.clamp_length_max(0.05);
            parts[a].now.turn(error * (share - 1.0));
            parts[b].now.turn(error * share);
        }
        let points = [parts[a].now.point(self.anchors[0]), parts[b].now.point(self.anchors[1])];
        close_gap(parts, self.parts, points, points[1] - points[0]);
    }

    /// Takes away a fraction of the speed at which it turns, as flesh does.
    pub fn damp(&self, parts: &mut [Part], fraction: f32) {
        let ([a, b], share) = (self.parts, self.child_share(parts));
        let change = (parts[a].spin - parts[b].spin) * fraction;
        parts[a].spin += change * (share - 1.0);
        parts[b].spin += change * share;
    }

    fn child_share(&self, parts: &[Part]) -> f32 {
        let [parent, child] = self.parts.map(|part| parts[part].inverse_inertia);
        child / (parent + child)
    }
}

impl Pair {
    pub fn nearest_points(&self, parts: &[Part]) -> [Vec3; 2] {
        let [first, second] = [0, 1].map(|side| {
            let [a, b] = self.axes[side].map(|end| parts[self.parts[side]].now.point(end));
            Segment::new(a, b)
        });
        let (on_first, on_second) =
            closest_points_segment_segment_with_locations(&Pose::IDENTITY, &first, &second);
        [first.point_at(&on_first), second.point_at(&on_second)]
    }

    /// Parts them by at most `max_push` metres.
    pub fn solve(&self, parts: &mut [Part], max_push: f32) {
        let points = self.nearest_points(parts);
        let (apart, distance) = (points[1] - points[0]).normalize_and_length();
        if distance < self.min_distance {
            close_gap(
                parts,
                self.parts,
                points,
                -apart * (self.min_distance - distance).min(max_push),
            );
        }
    }
}
