//! Where a node is: what it takes from its parent, and how far it has moved of itself.

use fastrand::Rng;
use glam::{Affine3A, EulerRot, Quat, Vec3};

use crate::content::fx::{Behaviour, Channels, Script};
use crate::math::{Transform, facing, rigid};

/// Metres within which a node has reached its goal.
const ARRIVAL: f32 = 0.001;
/// A move of more metres than this in one tick is a teleport, which leaves no trail.
pub const JUMP: f32 = 5.0;

#[derive(Clone, Copy)]
pub struct Placement {
    pub base: Transform,
    /// The rotation that turns `offset`.
    frame: Quat,
    offset: Vec3,
    /// In the world, from gravity and homing.
    travel: Vec3,
    /// In place of the base's rotation.
    aim: Option<Quat>,
    angles: Vec3,
    scale: Vec3,
    /// Metres.
    pub beam_length: f32,
}

pub struct Motion {
    pub now: Placement,
    /// On the tick before.
    pub before: Placement,
    local_velocity: Vec3,
    world_velocity: Vec3,
    /// Radians a frame, about its own axes.
    pub spin: Vec3,
    pub has_arrived: bool,
    pub beam_has_hit: bool,
}

/// Where a node's goals are on this tick, if it has them.
#[derive(Clone, Copy)]
pub struct Goals {
    pub magnet: Option<Vec3>,
    pub look_at: Option<Vec3>,
    /// Whether the event names a `LookAt`, found or not.
    pub looks: bool,
}

pub fn jitter(random: &mut Rng, most: f32) -> f32 {
    if most == 0.0 { 0.0 } else { (random.f32() * 2.0 - 1.0) * most }
}

pub fn decompose(matrix: &Affine3A) -> Transform {
    let axes = matrix.matrix3;
    Transform {
        translation: matrix.translation.into(),
        rotation: Quat::from_mat3a(&rigid(matrix).matrix3).normalize(),
        scale: Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length()),
    }
}

pub fn point(translation: Vec3) -> Transform {
    Transform { translation, ..Transform::IDENTITY }
}

impl Placement {
    pub fn follow(&mut self, parent: &Transform, channels: Channels) {
        if channels.has(Channels::POSITION) {
            self.base.translation = parent.translation;
        }
        if channels.has(Channels::ROTATION) {
            self.base.rotation = parent.rotation;
        }
        if channels.has(Channels::SUPER_ROTATION) {
            self.frame = parent.rotation;
        }
        if channels.has(Channels::SCALE) {
            self.base.scale = parent.scale;
        }
    }

    pub fn position(&self) -> Vec3 {
        self.base.translation + self.to_world(self.offset) + self.travel
    }

    fn to_world(self, local: Vec3) -> Vec3 {
        self.frame * (self.base.scale * local)
    }

    pub fn world(&self, script: &Script) -> Transform {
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
            self.aim = Some(facing(direction));
        }
    }
}

impl Motion {
    pub fn new(
        behaviour: &Behaviour,
        parent: &Transform,
        channels: Channels,
        goals: Goals,
        random: &mut Rng,
    ) -> Self {
        let mut vary = |mean: Vec3, most: Vec3| {
            mean + Vec3::from(most.to_array().map(|most| jitter(random, most)))
        };
        let mut now = Placement {
            base: Transform::IDENTITY,
            frame: Quat::IDENTITY,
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
        motion.turn(behaviour, goals, motion.velocity(), 0.0);
        motion.before = motion.now;
        motion
    }

    /// Metres a frame.
    pub fn velocity(&self) -> Vec3 {
        self.now.to_world(self.local_velocity) + self.world_velocity
    }

    /// Moves on by `h` frames. The parent must have been followed.
    pub fn advance(&mut self, behaviour: &Behaviour, goals: Goals, h: f32) {
        if behaviour.stretch.is_none() {
            self.travel(behaviour, goals.magnet, h);
        }
        self.turn(behaviour, goals, self.now.position() - self.before.position(), h);
        self.now.angles += self.spin * h;
        self.grow(behaviour, h);
    }

    /// Goes where its rigid body has gone, in place of [`Self::advance`].
    pub fn ride(&mut self, behaviour: &Behaviour, body: &Transform, h: f32) {
        let base = Transform { scale: self.now.base.scale, ..*body };
        let still = Vec3::ZERO;
        self.now = Placement { base, offset: still, aim: None, angles: still, ..self.now };
        self.grow(behaviour, h);
    }

    fn grow(&mut self, behaviour: &Behaviour, h: f32) {
        let old = self.now.scale;
        let mut new = old + behaviour.scale_rate * h;
        if let Some(end) = behaviour.end_scale {
            new = Vec3::select(((old - end) * (new - end)).cmple(Vec3::ZERO), end, new);
        }
        self.now.scale = new.max(Vec3::ZERO);
    }

    fn travel(&mut self, behaviour: &Behaviour, magnet: Option<Vec3>, h: f32) {
        let gap = magnet.map(|magnet| magnet - self.now.position());
        if self.has_arrived
            && let Some(gap) = gap
        {
            self.now.travel += gap;
            return;
        }
        let towards = gap.unwrap_or_default().normalize_or_zero();
        let acceleration = towards * behaviour.magnetism - Vec3::Y * behaviour.gravity;
        let local = self.local_velocity * h;
        let world =
            (self.world_velocity + towards * behaviour.track_rate + acceleration * h / 2.0) * h;
        let homes = behaviour.track_rate > 0.0 || behaviour.magnetism > 0.0;
        let reach = (self.now.to_world(local) + world).length() + ARRIVAL;
        if let Some(gap) = gap.filter(|gap| homes && gap.length() <= reach) {
            self.now.travel += gap;
            (self.local_velocity, self.world_velocity) = (Vec3::ZERO, Vec3::ZERO);
            self.has_arrived = true;
            return;
        }
        self.now.offset += local;
        self.now.travel += world;
        let kept = (1.0 - behaviour.drag).powf(h);
        self.local_velocity *= kept;
        self.world_velocity = (self.world_velocity + acceleration * h) * kept;
    }

    fn turn(&mut self, behaviour: &Behaviour, goals: Goals, heading: Vec3, h: f32) {
        let goal = goals.look_at.or(goals.magnet.filter(|_| behaviour.stretch.is_some()));
        let Some(gap) = goal.map(|goal| goal - self.now.position()) else {
            if behaviour.faces_travel && !goals.looks {
                self.now.aim_along(heading);
            }
            return;
        };
        self.now.aim_along(gap);
        if let Some(speed) = behaviour.stretch {
            let length = if speed.is_finite() { self.now.beam_length + speed * h } else { speed };
            self.beam_has_hit |= length + ARRIVAL >= gap.length();
            self.now.beam_length = if self.beam_has_hit { gap.length() } else { length };
        }
    }

    pub fn has_jumped(&self) -> bool {
        self.now.base.translation.distance(self.before.base.translation) > JUMP
    }

    /// The placement `alpha` of the way from the last tick to this one.
    pub fn between(&self, alpha: f32) -> Placement {
        let (before, now) = (&self.before, &self.now);
        if self.has_jumped() {
            return *now;
        }
        Placement {
            base: before.base.blend(&now.base, alpha),
            frame: before.frame.lerp(now.frame, alpha),
            offset: before.offset.lerp(now.offset, alpha),
            travel: before.travel.lerp(now.travel, alpha),
            aim: now.aim.map(|aim| before.aim.unwrap_or(aim).lerp(aim, alpha)),
            angles: before.angles.lerp(now.angles, alpha),
            scale: before.scale.lerp(now.scale, alpha),
            beam_length: before.beam_length + (now.beam_length - before.beam_length) * alpha,
        }
    }
}
