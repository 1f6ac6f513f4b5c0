//! A node's motion: what it inherits from its parent, and how far it has moved by itself.

use fastrand::Rng;
use glam::{EulerRot, Quat, Vec3};

use crate::content::fx::{Behaviour, Script, TransformChannels};
use crate::fx::util::jitter;
use crate::math::{Transform, look_rotation};

/// A node has arrived when it is within this many metres of its target.
const ARRIVAL_DISTANCE: f32 = 0.001;
/// A move of more metres than this in one tick is a teleport, which leaves no trail.
pub const TELEPORT_DISTANCE: f32 = 5.0;

#[derive(Clone, Copy)]
pub struct MotionState {
    pub base: Transform,
    /// The rotation that turns `offset`.
    offset_rotation: Quat,
    offset: Vec3,
    /// The world-space displacement from gravity and homing.
    travel: Vec3,
    /// Overrides the base's rotation.
    aim: Option<Quat>,
    angles: Vec3,
    scale: Vec3,
    /// In metres.
    pub beam_length: f32,
}

pub struct Motion {
    pub now: MotionState,
    /// The state on the previous tick.
    pub before: MotionState,
    local_velocity: Vec3,
    world_velocity: Vec3,
    /// The angular velocity about its own axes, in radians a frame.
    pub spin: Vec3,
    pub has_arrived: bool,
    pub beam_has_hit: bool,
}

/// Where a node's magnet and look-at target are on this tick, if it has them.
#[derive(Clone, Copy)]
pub struct MotionTargets {
    pub magnet: Option<Vec3>,
    pub look_at: Option<Vec3>,
    /// Whether the event has a `LookAt`, even one that has not been found.
    pub has_look_at: bool,
}

impl MotionState {
    pub fn follow(&mut self, parent: &Transform, channels: TransformChannels) {
        if channels.has(TransformChannels::POSITION) {
            self.base.translation = parent.translation;
        }
        if channels.has(TransformChannels::ROTATION) {
            self.base.rotation = parent.rotation;
        }
        if channels.has(TransformChannels::SUPER_ROTATION) {
            self.offset_rotation = parent.rotation;
        }
        if channels.has(TransformChannels::SCALE) {
            self.base.scale = parent.scale;
        }
    }

    pub fn position(&self) -> Vec3 {
        self.base.translation + self.to_world(self.offset) + self.travel
    }

    fn to_world(self, local: Vec3) -> Vec3 {
        self.offset_rotation * (self.base.scale * local)
    }

    pub fn transform(&self, script: &Script) -> Transform {
        let mut rotation = self.aim.unwrap_or(self.base.rotation);
        if self.angles != Vec3::ZERO {
            rotation *=
                Quat::from_euler(EulerRot::YXZ, self.angles.y, self.angles.x, self.angles.z);
        }
        let scale = (self.base.scale * self.scale).max(script.min_scale).min(script.max_scale);
        Transform { translation: self.position(), rotation, scale }
    }

    fn aim_along(&mut self, direction: Vec3) {
        if direction.length_squared() > 1e-12 {
            self.aim = Some(look_rotation(direction));
        }
    }
}

impl Motion {
    pub fn new(
        behaviour: &Behaviour,
        parent: &Transform,
        channels: TransformChannels,
        targets: MotionTargets,
        random: &mut Rng,
    ) -> Self {
        let mut vary = |mean: Vec3, max: Vec3| {
            mean + Vec3::from(max.to_array().map(|max| jitter(random, max)))
        };
        let mut now = MotionState {
            base: Transform::IDENTITY,
            offset_rotation: Quat::IDENTITY,
            offset: vary(behaviour.offset, behaviour.offset_jitter),
            travel: Vec3::ZERO,
            aim: None,
            angles: behaviour.angles,
            scale: behaviour.scale.max(Vec3::ZERO),
            beam_length: 0.0,
        };
        now.follow(parent, channels);
        let mut motion = Self {
            now,
            before: now,
            local_velocity: vary(behaviour.velocity, behaviour.velocity_jitter),
            world_velocity: Vec3::ZERO,
            spin: vary(behaviour.spin, behaviour.spin_jitter),
            has_arrived: false,
            beam_has_hit: false,
        };
        motion.turn(behaviour, targets, motion.velocity(), 0.0);
        motion.before = motion.now;
        motion
    }

    /// In metres a frame.
    pub fn velocity(&self) -> Vec3 {
        self.now.to_world(self.local_velocity) + self.world_velocity
    }

    /// Advances by `dt` frames. The node must already have followed its parent on this tick.
    pub fn advance(&mut self, behaviour: &Behaviour, targets: MotionTargets, dt: f32) {
        if behaviour.stretch.is_none() {
            self.travel(behaviour, targets.magnet, dt);
        }
        self.turn(behaviour, targets, self.now.position() - self.before.position(), dt);
        self.now.angles += self.spin * dt;
        self.grow(behaviour, dt);
    }

    /// Moves to where its rigid body is. It is called instead of [`Self::advance`].
    pub fn follow_body(&mut self, behaviour: &Behaviour, body: &Transform, dt: f32) {
        let base = Transform { scale: self.now.base.scale, ..*body };
        let zero = Vec3::ZERO;
        self.now = MotionState { base, offset: zero, aim: None, angles: zero, ..self.now };
        self.grow(behaviour, dt);
    }

    fn grow(&mut self, behaviour: &Behaviour, dt: f32) {
        let old = self.now.scale;
        let mut new = old + behaviour.scale_rate * dt;
        if let Some(end) = behaviour.end_scale {
            new = Vec3::select(((old - end) * (new - end)).cmple(Vec3::ZERO), end, new);
        }
        self.now.scale = new.max(Vec3::ZERO);
    }

    fn travel(&mut self, behaviour: &Behaviour, magnet: Option<Vec3>, dt: f32) {
        let gap = magnet.map(|magnet| magnet - self.now.position());
        if self.has_arrived
            && let Some(gap) = gap
        {
            self.now.travel += gap;
            return;
        }
        let towards = gap.unwrap_or_default().normalize_or_zero();
        let acceleration = towards * behaviour.magnetism - Vec3::Y * behaviour.gravity;
        let local = self.local_velocity * dt;
        let global =
            (self.world_velocity + towards * behaviour.track_rate + acceleration * dt / 2.0) * dt;
        let homes = behaviour.track_rate > 0.0 || behaviour.magnetism > 0.0;
        let reach = (self.now.to_world(local) + global).length() + ARRIVAL_DISTANCE;
        if let Some(gap) = gap.filter(|gap| homes && gap.length() <= reach) {
            self.now.travel += gap;
            (self.local_velocity, self.world_velocity) = (Vec3::ZERO, Vec3::ZERO);
            self.has_arrived = true;
            return;
        }
        self.now.offset += local;
        self.now.travel += global;
        let damping = (1.0 - behaviour.drag).powf(dt);
        self.local_velocity *= damping;
        self.world_velocity = (self.world_velocity + acceleration * dt) * damping;
    }

    fn turn(&mut self, behaviour: &Behaviour, targets: MotionTargets, heading: Vec3, dt: f32) {
        let goal = targets.look_at.or(targets.magnet.filter(|_| behaviour.stretch.is_some()));
        let Some(gap) = goal.map(|goal| goal - self.now.position()) else {
            if behaviour.faces_travel && !targets.has_look_at {
                self.now.aim_along(heading);
            }
            return;
        };
        self.now.aim_along(gap);
        if let Some(speed) = behaviour.stretch {
            let length = if speed.is_finite() { self.now.beam_length + speed * dt } else { speed };
            self.beam_has_hit |= length + ARRIVAL_DISTANCE >= gap.length();
            self.now.beam_length = if self.beam_has_hit { gap.length() } else { length };
        }
    }

    pub fn has_teleported(&self) -> bool {
        self.now.base.translation.distance(self.before.base.translation) > TELEPORT_DISTANCE
    }

    /// The state `alpha` of the way from the last tick to this one.
    pub fn interpolate(&self, alpha: f32) -> MotionState {
        let (before, now) = (&self.before, &self.now);
        if self.has_teleported() {
            return *now;
        }
        MotionState {
            base: before.base.blend(&now.base, alpha),
            offset_rotation: before.offset_rotation.lerp(now.offset_rotation, alpha),
            offset: before.offset.lerp(now.offset, alpha),
            travel: before.travel.lerp(now.travel, alpha),
            aim: now.aim.map(|aim| before.aim.unwrap_or(aim).lerp(aim, alpha)),
            angles: before.angles.lerp(now.angles, alpha),
            scale: before.scale.lerp(now.scale, alpha),
            beam_length: before.beam_length + (now.beam_length - before.beam_length) * alpha,
        }
    }
}
