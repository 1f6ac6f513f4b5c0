//! A spring on every joint, which pulls it back to its animation. A hit kicks the springs of the
//! struck limb. Where the pose jumps, they start out stretched by the jump (inertial blending).

use glam::{Affine3A, FloatExt, Quat, Vec3};

use super::skeleton_of;
use crate::anim::RigHierarchy;
use crate::content::Id;
use crate::content::character::Weapon;
use crate::math::time::{Flicks, TICK_SECONDS};
use crate::math::{Transform, angle_delta, without_scale};
use crate::physics::sphere_cast::closest_point_on_segment;
use crate::sim::{FighterRef, HitEvent, Posed, hurt_capsules};

/// Radians a second. A jump has all but gone after 0.15 s.
const FREQUENCY: f32 = 24.0;
/// A little under critical damping, so that a struck limb swings back just past its place.
const DAMPING: f32 = 0.7;
/// A turn of more than this many radians in one tick is a jump.
const YAW_JUMP: f32 = 0.6;
/// The radians a second that the lightest and the heaviest hit give a fighter of human size.
const KICK: [f32; 2] = [9.0, 16.0];
/// A hit that takes this fraction of full health is the heaviest.
const HEAVIEST_HIT: f32 = 0.3;
/// The fraction of a kick that the struck joint and each of its ancestors takes.
const KICK_SHARES: [f32; 3] = [1.0, 0.45, 0.25];
/// A kick starts this many seconds in, so that it shows during hit-stop.
const KICK_HEAD_START: f32 = 0.012;

#[derive(Default)]
pub struct JointSprings {
    /// The rotation of each joint in its parent's space, as an axis times an angle, and then its
    /// translation. It is empty while all are at rest.
    joints: Vec<[Spring; 2]>,
    /// A turn of the whole body.
    turn: Spring,
    /// The animated pose on the tick before the last, and on the last.
    history: [Vec<Transform>; 2],
    source: Option<PoseSource>,
}

#[derive(Clone, Copy, Default)]
struct Spring {
    last: Vec3,
    now: Vec3,
    velocity: Vec3,
}

/// What a pose is being made from.
#[derive(Clone, Copy)]
struct PoseSource {
    weapon: Option<Id<Weapon>>,
    /// The running move's serial and time, and whether it ends with no blend.
    playing: Option<(u32, Flicks, bool)>,
}

impl Spring {
    /// The exact solution, which is stable for any step.
    fn advance(&mut self, seconds: f32, damping: f32) {
        let (decay, swing) = (damping * FREQUENCY, FREQUENCY * (1.0 - damping * damping).sqrt());
        let ((sin, cos), fade) = ((swing * seconds).sin_cos(), (-decay * seconds).exp());
        let lead = (self.velocity + self.now * decay) / swing;
        let now = (self.now * cos + lead * sin) * fade;
        let velocity = (lead * cos - self.now * sin) * swing * fade - now * decay;
        *self = Self { last: self.now, now, velocity };
    }

    fn at(&self, alpha: f32) -> Vec3 {
        self.last.lerp(self.now, alpha)
    }

    fn is_at_rest(&self) -> bool {
        self.last.length_squared() + self.now.length_squared() < 1e-8
            && self.velocity.length_squared() < 1e-4
    }
}

impl PoseSource {
    fn of(fighter: &FighterRef) -> Self {
        let playing = fighter.playing().map(|playing| {
            let ends_at_once = playing.definition.blend_out <= TICK_SECONDS;
            (playing.active.serial, playing.active.step.upto, ends_at_once)
        });
        Self { weapon: fighter.identity.weapon, playing }
    }

    /// Whether the simulation has gone from `self` to `next` without blending.
    fn jumps_to(self, next: Self, fighter: &FighterRef) -> bool {
        // A flinch that starts at once is meant to be seen through its hit-stop.
        let starts_at_once = fighter.clock.hit_stop == 0
            && fighter.playing().is_some_and(|playing| playing.definition.blend_in <= TICK_SECONDS);
        self.weapon != next.weapon
            || match (self.playing, next.playing) {
                (Some((serial, time, _)), Some((same, now, _))) if serial == same => now < time,
                (_, Some(_)) => starts_at_once,
                (Some((_, _, ends_at_once)), None) => ends_at_once,
                (None, None) => false,
            }
    }
}

impl JointSprings {
    /// `posed` is the animated pose of this tick. A rollback may have `reposed` the fighter.
    pub fn tick(&mut self, fighter: &FighterRef, posed: &Posed, step: f32, reposed: bool) {
        self.joints.iter_mut().flatten().for_each(|spring| spring.advance(step, DAMPING));
        if self.joints.iter().flatten().all(Spring::is_at_rest) {
            self.joints.clear();
        }
        self.turn.advance(step, 0.999);
        let turned = angle_delta(fighter.body.last.yaw, fighter.body.now.yaw);
        if turned.abs() > YAW_JUMP {
            self.turn.now.y -= turned;
        }

        let (count, source) = (skeleton_of(fighter).len(), PoseSource::of(fighter));
        if self.source.replace(source).is_some_and(|last| reposed || last.jumps_to(source, fighter))
        {
            self.joints.resize(count, Default::default());
            let [before, last] = &self.history;
            for (joint, (last, [rotation, translation])) in
                last.iter().zip(&mut self.joints).enumerate()
            {
                // It carries on from where the old pose would have gone next.
                let (before, now) = (before.get(joint).unwrap_or(last), posed.body.local(joint));
                let expected = last.rotation * before.rotation.inverse() * last.rotation;
                let drawn = Quat::from_scaled_axis(rotation.now) * expected;
                rotation.now = rotation_vector(drawn * now.rotation.inverse());
                translation.now += 2.0 * last.translation - before.translation - now.translation;
            }
            // The poses from before the jump say nothing of how the new one is moving.
            self.history[1].clear();
        }
        self.history.swap(0, 1);
        self.history[1].clear();
        self.history[1].extend((0..count).map(|joint| posed.body.local(joint)));
    }

    /// Kicks the limb that a hit has struck.
    pub fn strike(&mut self, fighter: &FighterRef, hit: &HitEvent, posed: &Posed) -> Option<()> {
        let (rig, skeleton) = (&fighter.moveset.rig, skeleton_of(fighter));
        let volumes = fighter.character.volumes.iter().zip(hurt_capsules(fighter, posed));
        let named = volumes.filter(|(volume, _)| Some(volume.name) == hit.joint);
        let gaps = named.map(|(volume, capsule)| {
            let axis = [capsule.segment.a, capsule.segment.b];
            (closest_point_on_segment(axis, hit.point) - hit.point, capsule.center(), volume)
        });
        let (inwards, centre, volume) =
            gaps.min_by(|a, b| a.0.length().total_cmp(&b.0.length()))?;
        // A cut pushes into the body as well as along it.
        let push = hit.direction.normalize_or_zero() + inwards.normalize_or_zero();
        // It acts on the bone, as a push on the skin would only twist the limb.
        let point = (hit.point + inwards).midpoint(centre);
        let [from, to] =
            volume.ends.map(|end| end.hook.joint.filter(|_| end.piece == RigHierarchy::BODY));
        let (from, to) = (from?, to?);
        // Turning the hips would swing the legs, so a hit on them bends the spine.
        let is_trunk = |joint: usize| {
            let below = skeleton.subtree(joint);
            skeleton.parent(joint).is_none()
                || rig.legs.iter().filter(|leg| below.contains(&leg[0])).count() > 1
        };
        let towards_root = || std::iter::once(to).chain(skeleton.ancestors(to));
        let shared = towards_root().find(|&joint| skeleton.subtree(joint).contains(&from))?;
        let above = towards_root().take_while(|&joint| joint != shared).filter(|&it| !is_trunk(it));
        let struck = if is_trunk(shared) { above.last()? } else { shared };

        let weight = hit.amount as f32 / fighter.vitals.full_health.max(1) as f32 / HEAVIEST_HIT;
        let speed = KICK[0].lerp(KICK[1], weight.clamp(0.0, 1.0)) / fighter.camera_scale().max(1.0);
        let world = rig.hierarchy.joints(&posed.world, RigHierarchy::BODY);
        let chain = std::iter::once(struck).chain(skeleton.ancestors(struck));
        self.joints.resize(skeleton.len(), Default::default());
        for (joint, share) in chain.take_while(|&joint| !is_trunk(joint)).zip(KICK_SHARES) {
            let lever = point - Vec3::from(world[joint].translation);
            let spin = lever.cross(push).normalize_or_zero() * speed * share;
            let spin = without_scale(&world[skeleton.parent(joint)?]).matrix3.transpose() * spin;
            // Many hits at once must not wind the joint up.
            let spring = &mut self.joints[joint][0];
            let velocity = (spring.velocity + spin).clamp_length_max(KICK[1]);
            spring.now += (velocity - spring.velocity) * KICK_HEAD_START;
            spring.velocity = velocity;
        }
        Some(())
    }

    pub fn apply(&self, fighter: &FighterRef, alpha: f32, posed: &mut Posed) {
        if self.joints.is_empty() && self.turn.is_at_rest() {
            return;
        }
        for (joint, [rotation, translation]) in self.joints.iter().enumerate() {
            posed.body.update_local(joint, |local| {
                local.rotation = Quat::from_scaled_axis(rotation.at(alpha)) * local.rotation;
                local.translation += translation.at(alpha);
            });
        }
        let hierarchy = &fighter.moveset.rig.hierarchy;
        let root = hierarchy.root(&posed.world, RigHierarchy::BODY)
            * Affine3A::from_rotation_y(self.turn.at(alpha).y);
        hierarchy.write_world_pose(&posed.body, &root, &mut posed.world);
    }
}

/// A rotation's axis times its angle, the short way round.
pub fn rotation_vector(rotation: Quat) -> Vec3 {
    let rotation = if rotation.w < 0.0 { -rotation } else { rotation };
    let (axis, sine) = rotation.xyz().normalize_and_length();
    if sine > 1e-7 { axis * 2.0 * sine.atan2(rotation.w) } else { Vec3::ZERO }
}
