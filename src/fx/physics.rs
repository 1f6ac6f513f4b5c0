//! The rigid bodies of all effects. They collide with the level, and with nothing else.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use glam::Vec3;
use rapier3d::prelude::{
    CoefficientCombineRule, ColliderBuilder, ColliderHandle, GenericJointBuilder, Group,
    ImpulseJointHandle, InteractionGroups, InteractionTestMode, JointAxesMask, PhysicsWorld, Pose,
    RigidBodyBuilder, RigidBodyHandle, SharedShape,
};

use super::emitter::GROUND_SLACK;
use super::node::Node;
use super::places::Place;
use super::shared::Push;
use super::{FRAMES_PER_SECOND, Stage};
use crate::content::fx::{Body, ForceWay, JointKind};
use crate::math::Transform;
use crate::math::time::TICK_SECONDS;

/// Beyond this many, a node moves as if it had no body.
const MAX_BODIES: usize = 2048;
/// The solver is kept to lengths and speeds below this.
const LARGEST: f32 = 1e4;

/// A body lasts while its node holds this.
pub type Claim = Arc<()>;

#[derive(Default)]
pub struct Physics {
    /// It exists only while there are bodies, so it costs nothing otherwise and its level is fresh.
    world: Option<Box<PhysicsWorld>>,
    /// By their nodes' serials.
    bodies: BTreeMap<u32, Simulated>,
}

struct Simulated {
    claim: Weak<()>,
    handle: RigidBodyHandle,
    collider: ColliderHandle,
    /// Before the last step.
    velocity: Vec3,
    /// The normal of what it was pressed against.
    touching: Option<Vec3>,
    joint: Option<Joint>,
    /// It stands in for a parent that has no body of its own.
    carrier: Option<RigidBodyHandle>,
}

struct Joint {
    handle: ImpulseJointHandle,
    anchor: Vec3,
    break_force: f32,
}

/// What the last step did to a body.
pub struct Outcome {
    pub place: Transform,
    pub contact: Option<Contact>,
    /// The anchor of its joint, if that has just broken.
    pub broke_at: Option<Vec3>,
}

pub struct Contact {
    pub point: Vec3,
    pub normal: Vec3,
    /// Metres a frame, along the normal.
    pub speed: f32,
}

fn pose(transform: &Transform) -> Option<Pose> {
    let is_sane = transform.translation.length() < LARGEST && transform.rotation.is_finite();
    is_sane.then(|| Pose::from_parts(transform.translation, transform.rotation.normalize()))
}

/// The node's collider, and how far it reaches below the node when level.
fn shape(node: &Node, body: &Body) -> Option<(ColliderBuilder, f32)> {
    let bounds = node.geom.as_ref().map(|model| model.rest_bounds()).filter(|own| !own.is_empty());
    let scale = node.world.scale;
    let centre = bounds.map_or(Vec3::ZERO, |bounds| bounds.centre() * scale);
    let half = bounds
        .map_or(Vec3::splat(body.radius * scale.max_element()), |own| own.size() * scale / 2.0);
    let half = half.max(Vec3::splat(0.005));
    let shape = match bounds {
        Some(_) => SharedShape::cuboid(half.x, half.y, half.z),
        None => SharedShape::ball(half.x),
    };
    let collider = ColliderBuilder::new(shape)
        .translation(centre)
        .mass(1.0)
        .restitution(body.restitution)
        .restitution_combine_rule(CoefficientCombineRule::Multiply)
        .friction(body.friction)
        .friction_combine_rule(CoefficientCombineRule::Multiply)
        .collision_groups(InteractionGroups::new(
            Group::GROUP_2,
            Group::GROUP_1,
            InteractionTestMode::And,
        ));
    (centre.length() + half.length() < LARGEST).then_some((collider, half.y - centre.y))
}

fn level(stage: &dyn Stage) -> Box<PhysicsWorld> {
    let mut world = Box::new(PhysicsWorld::new());
    world.integration_parameters.dt = TICK_SECONDS;
    if let Some(solid) = stage.solid() {
        // At 1, multiplying leaves each body its own numbers.
        let level = ColliderBuilder::new(SharedShape::new(solid.mesh().clone()));
        world.insert_collider(level.restitution(1.0).friction(1.0), None);
    }
    world
}

impl Physics {
    /// Launches a new node, whose parent is at `parent`.
    pub fn add(&mut self, node: &Node, parent: &Transform, stage: &dyn Stage) -> Option<Claim> {
        let body = node.event.behaviour.body.filter(|_| self.bodies.len() < MAX_BODIES)?;
        let (collider, depth) = shape(node, &body)?;
        let (mut start, parent) = (pose(&node.world)?, pose(parent)?);
        let ground = stage.ground(start.translation + Vec3::Y * GROUND_SLACK);
        if let Some(ground) = ground.filter(|_| body.joint.is_none()) {
            // Half sunk in a triangle, it would as likely leave by the underside.
            start.translation.y = start.translation.y.max(ground + depth);
        }
        let per_second = |rate: Vec3| (rate * FRAMES_PER_SECOND).clamp_length_max(LARGEST);
        let velocity = per_second(node.motion.velocity());
        let launched = RigidBodyBuilder::dynamic()
            .pose(start)
            .linvel(velocity)
            .angvel(start.rotation * per_second(node.motion.spin))
            .ccd_enabled(true);
        let world = self.world.get_or_insert_with(|| level(stage));
        let (handle, collider) = world.insert(launched, collider);

        let mut carrier = None;
        let joint = body.joint.map(|kind| {
            let own = match node.parent {
                Place::Node(serial) => self.bodies.get(&serial).map(|parent| parent.handle),
                _ => None,
            };
            let stand_in = RigidBodyBuilder::kinematic_position_based().pose(parent);
            let other = own.unwrap_or_else(|| *carrier.insert(world.insert_body(stand_in)));
            let anchor = (body.anchor * node.world.scale).clamp_length_max(LARGEST);
            let locked = match kind {
                JointKind::Ball => JointAxesMask::LOCKED_SPHERICAL_AXES,
                JointKind::Hinge => JointAxesMask::LOCKED_REVOLUTE_AXES,
                JointKind::Fixed => JointAxesMask::LOCKED_FIXED_AXES,
            };
            let frame = Pose::from_translation(anchor);
            let joint = GenericJointBuilder::new(locked)
                .local_frame1(world.bodies[other].position().inverse() * start * frame)
                .local_frame2(frame);
            Joint {
                handle: world.insert_impulse_joint(other, handle, joint),
                anchor,
                break_force: body.break_force,
            }
        });
        let claim = Claim::default();
        let simulated = Simulated {
            claim: Arc::downgrade(&claim),
            handle,
            collider,
            velocity,
            touching: None,
            joint,
            carrier,
        };
        self.bodies.insert(node.serial, simulated);
        Some(claim)
    }

    pub fn step<'a>(&mut self, pushes: impl Iterator<Item = &'a Push> + Clone) {
        let Some(world) = &mut self.world else { return };
        for (_, body) in self.bodies.extract_if(.., |_, body| body.claim.strong_count() == 0) {
            for handle in body.carrier.into_iter().chain([body.handle]) {
                world.remove_body(handle);
            }
        }
        if self.bodies.is_empty() {
            self.world = None;
            return;
        }
        for (serial, body) in &mut self.bodies {
            let rigid = &mut world.bodies[body.handle];
            let others = pushes.clone().filter(|push| push.node != *serial);
            let gain: Vec3 = others.map(|push| push.gain_at(rigid.translation())).sum();
            body.velocity = (rigid.linvel() + gain).clamp_length_max(LARGEST);
            if gain != Vec3::ZERO {
                rigid.set_linvel(body.velocity, true);
            }
        }
        world.step();
    }

    /// Reads a node's body after the step, and moves its joint to where its `parent` now is.
    pub fn follow(&mut self, node: u32, parent: Option<Transform>) -> Option<Outcome> {
        let (world, body) = (self.world.as_mut()?, self.bodies.get_mut(&node)?);
        if let Some((carrier, parent)) = body.carrier.zip(parent.as_ref().and_then(pose)) {
            world.bodies[carrier].set_next_kinematic_position(parent);
        }
        let now = *world.bodies[body.handle].position();
        let substeps = world.integration_parameters.num_solver_iterations as f32;
        let contact = body.new_contact(world);
        // The solver keeps only its last substep's impulse, so a jolt is read from the body itself.
        let change =
            world.bodies[body.handle].linvel() - body.velocity - world.gravity * TICK_SECONDS;
        let jolt = if body.touching.is_none() { change.length() } else { 0.0 };
        let is_overloaded = |joint: &mut Joint| {
            let impulse = world.impulse_joints.get(joint.handle).map_or(0.0, |joint| {
                Vec3::new(joint.impulses[0], joint.impulses[1], joint.impulses[2]).length()
            });
            joint.break_force > 0.0
                && jolt.max(impulse * substeps) / TICK_SECONDS > joint.break_force
        };
        let broke_at = body.joint.take_if(is_overloaded).map(|joint| {
            world.remove_impulse_joint(joint.handle);
            now * joint.anchor
        });
        let place =
            Transform { translation: now.translation, rotation: now.rotation, scale: Vec3::ONE };
        Some(Outcome { place, contact, broke_at })
    }
}

impl Simulated {
    fn new_contact(&mut self, world: &PhysicsWorld) -> Option<Contact> {
        let pair = world.contact_pairs_with(self.collider).next();
        let pressed = pair.and_then(|pair| {
            let ((impulse, normal), (_, contact)) =
                (pair.max_impulse(), pair.find_deepest_contact()?);
            let (normal, point) = match pair.collider1 == self.collider {
                true => (-normal, contact.local_p1),
                false => (normal, contact.local_p2),
            };
            let point = *world.colliders[self.collider].position() * point;
            (impulse > 0.0).then(|| Contact {
                point,
                normal,
                speed: -self.velocity.dot(normal) / FRAMES_PER_SECOND,
            })
        });
        let before =
            std::mem::replace(&mut self.touching, pressed.as_ref().map(|contact| contact.normal));
        pressed.filter(|contact| before.is_none_or(|before| before.dot(contact.normal) < 0.8))
    }
}

impl Push {
    /// The velocity, in metres a second, that it adds to a body.
    fn gain_at(&self, position: Vec3) -> Vec3 {
        let offset = position - self.position;
        let way = match self.force.way {
            ForceWay::Out => offset.normalize_or(Vec3::Y),
            ForceWay::In => -offset.normalize_or_zero(),
            ForceWay::Up => Vec3::Y,
            ForceWay::Forward => self.forward,
        };
        self.power_at(offset.length()).map_or(Vec3::ZERO, |power| way * power)
    }
}
