//! The rigid bodies of all effects. They collide with the level, and with nothing else.

pub mod force;
mod level;

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use glam::Vec3;
use rapier3d::prelude::{
    CoefficientCombineRule, ColliderBuilder, ColliderHandle, GenericJointBuilder, Group,
    ImpulseJointHandle, InteractionGroups, InteractionTestMode, JointAxesMask, PhysicsWorld, Pose,
    RigidBodyBuilder, RigidBodyHandle, SharedShape,
};

use crate::content::fx::{JointKind, RigidBodySettings};
use crate::fx::node::binding::Binding;
use crate::fx::node::{BodyLease, Node};
use crate::fx::util::{FRAMES_PER_SECOND, GROUND_PROBE_HEIGHT};
use crate::fx::world::EffectWorld;
use crate::math::time::TICK_SECONDS;
use crate::math::{Bounds, Transform};
use force::AppliedForce;
use level::LevelColliders;

/// Once there are this many bodies, a new node moves as if it had none.
const MAX_BODIES: usize = 2048;
/// Lengths and speeds that reach the solver are kept below this.
const MAX_MAGNITUDE: f32 = 1e4;

#[derive(Default)]
pub struct Physics {
    /// The physics world exists only while there are bodies. It costs nothing otherwise, and it
    /// picks up the current level each time that it is created.
    world: Option<Box<PhysicsWorld>>,
    level: LevelColliders,
    /// Keyed by the serials of their nodes.
    bodies: BTreeMap<u32, NodeBody>,
}

struct NodeBody {
    lease: Weak<()>,
    handle: RigidBodyHandle,
    collider: ColliderHandle,
    /// Its velocity before the last step.
    velocity: Vec3,
    /// The normal of the surface that it was pressed against.
    touching: Option<Vec3>,
    joint: Option<BodyJoint>,
    /// A kinematic body for the joint to hold on to, if the node's parent has no body.
    kinematic_parent: Option<RigidBodyHandle>,
}

struct BodyJoint {
    handle: ImpulseJointHandle,
    anchor: Vec3,
    break_force: f32,
}

/// What the last step did to a body.
pub struct BodyUpdate {
    pub transform: Transform,
    pub contact: Option<Contact>,
    /// The anchor of its joint, if that has just broken.
    pub broke_at: Option<Vec3>,
}

pub struct Contact {
    pub point: Vec3,
    pub normal: Vec3,
    /// The impact speed along the normal, in metres a frame.
    pub speed: f32,
}

fn pose(transform: &Transform) -> Option<Pose> {
    let is_valid = transform.translation.length() < MAX_MAGNITUDE && transform.rotation.is_finite();
    is_valid.then(|| Pose::from_parts(transform.translation, transform.rotation.normalize()))
}

/// The node's collider, and how far it extends below the node when it is not rotated.
fn build_collider(node: &Node, body: &RigidBodySettings) -> Option<(ColliderBuilder, f32)> {
    let bounds =
        node.geom.as_ref().map(|model| model.rest_bounds()).filter(|bounds| !bounds.is_empty());
    let scale = node.transform.scale;
    let centre = bounds.map_or(Vec3::ZERO, |bounds| bounds.centre() * scale);
    let half = bounds.map_or(Vec3::splat(body.radius * scale.max_element()), |bounds| {
        bounds.size() * scale / 2.0
    });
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
    (centre.length() + half.length() < MAX_MAGNITUDE).then_some((collider, half.y - centre.y))
}

fn new_physics_world() -> Box<PhysicsWorld> {
    let mut world = Box::new(PhysicsWorld::new());
    world.integration_parameters.dt = TICK_SECONDS;
    world
}

impl Physics {
    /// Adds a body for a new node, if its behaviour has one. `parent` is its parent's transform.
    pub fn add(
        &mut self,
        node: &Node,
        parent: &Transform,
        effect_world: &dyn EffectWorld,
    ) -> Option<BodyLease> {
        let body = node.event.behaviour.body.filter(|_| self.bodies.len() < MAX_BODIES)?;
        let (collider, depth) = build_collider(node, &body)?;
        let (mut start, parent) = (pose(&node.transform)?, pose(parent)?);
        let ground = effect_world.ground_height(start.translation + Vec3::Y * GROUND_PROBE_HEIGHT);
        if let Some(ground) = ground.filter(|_| body.joint.is_none()) {
            // A body that starts half inside a triangle is as likely to come out underneath, so
            // lift it.
            start.translation.y = start.translation.y.max(ground + depth);
        }
        let per_second = |rate: Vec3| (rate * FRAMES_PER_SECOND).clamp_length_max(MAX_MAGNITUDE);
        let velocity = per_second(node.motion.velocity());
        let rigid_body = RigidBodyBuilder::dynamic()
            .pose(start)
            .linvel(velocity)
            .angvel(start.rotation * per_second(node.motion.spin))
            .ccd_enabled(true);
        if self.world.is_none() {
            self.level = LevelColliders::new(effect_world.collision());
        }
        let world = self.world.get_or_insert_with(new_physics_world);
        let (handle, collider) = world.insert(rigid_body, collider);

        let mut kinematic_parent = None;
        let joint = body.joint.map(|kind| {
            let parent_body = match node.parent {
                Binding::Node(serial) => self.bodies.get(&serial).map(|parent| parent.handle),
                _ => None,
            };
            let kinematic = RigidBodyBuilder::kinematic_position_based().pose(parent);
            let other = parent_body
                .unwrap_or_else(|| *kinematic_parent.insert(world.insert_body(kinematic)));
            let anchor = (body.anchor * node.transform.scale).clamp_length_max(MAX_MAGNITUDE);
            let locked = match kind {
                JointKind::Ball => JointAxesMask::LOCKED_SPHERICAL_AXES,
                JointKind::Hinge => JointAxesMask::LOCKED_REVOLUTE_AXES,
                JointKind::Fixed => JointAxesMask::LOCKED_FIXED_AXES,
            };
            let frame = Pose::from_translation(anchor);
            let joint = GenericJointBuilder::new(locked)
                .local_frame1(world.bodies[other].position().inverse() * start * frame)
                .local_frame2(frame);
            BodyJoint {
                handle: world.insert_impulse_joint(other, handle, joint),
                anchor,
                break_force: body.break_force,
            }
        });
        let lease = BodyLease::default();
        let node_body = NodeBody {
            lease: Arc::downgrade(&lease),
            handle,
            collider,
            velocity,
            touching: None,
            joint,
            kinematic_parent,
        };
        self.bodies.insert(node.serial, node_body);
        Some(lease)
    }

    pub fn step<'a>(
        &mut self,
        forces: impl Iterator<Item = &'a AppliedForce> + Clone,
        time_scale: f32,
    ) {
        let Some(world) = &mut self.world else { return };
        let seconds = TICK_SECONDS * time_scale;
        world.integration_parameters.dt = seconds;
        for (_, body) in self.bodies.extract_if(.., |_, body| body.lease.strong_count() == 0) {
            for handle in body.kinematic_parent.into_iter().chain([body.handle]) {
                world.remove_body(handle);
            }
        }
        if self.bodies.is_empty() {
            self.world = None;
            return;
        }
        for (serial, body) in &mut self.bodies {
            let rigid = &mut world.bodies[body.handle];
            let others = forces.clone().filter(|force| force.node != *serial);
            let velocity_change: Vec3 =
                others.map(|force| force.velocity_change_at(rigid.translation())).sum();
            body.velocity = (rigid.linvel() + velocity_change).clamp_length_max(MAX_MAGNITUDE);
            if velocity_change != Vec3::ZERO {
                rigid.set_linvel(body.velocity, true);
            }
            let bounds = world.colliders[body.collider].compute_aabb();
            let reach = Vec3::splat(body.velocity.length() * seconds + 1.0);
            self.level
                .add_within(world, Bounds { min: bounds.mins, max: bounds.maxs }.expanded(reach));
        }
        world.step();
    }

    /// Reads a node's body after the step, and moves its joint to where its `parent` now is.
    pub fn sync_node(&mut self, node: u32, parent: Option<Transform>) -> Option<BodyUpdate> {
        let (world, body) = (self.world.as_mut()?, self.bodies.get_mut(&node)?);
        if let Some((kinematic_parent, parent)) =
            body.kinematic_parent.zip(parent.as_ref().and_then(pose))
        {
            world.bodies[kinematic_parent].set_next_kinematic_position(parent);
        }
        let now = *world.bodies[body.handle].position();
        let substeps = world.integration_parameters.num_solver_iterations as f32;
        let seconds = world.integration_parameters.dt;
        let contact = body.new_contact(world);
        // The solver keeps only its last substep's impulse, so a jolt is read from the body itself.
        let change = world.bodies[body.handle].linvel() - body.velocity - world.gravity * seconds;
        let jolt = if body.touching.is_none() { change.length() } else { 0.0 };
        let is_overloaded = |joint: &mut BodyJoint| {
            let impulse = world.impulse_joints.get(joint.handle).map_or(0.0, |joint| {
                Vec3::new(joint.impulses[0], joint.impulses[1], joint.impulses[2]).length()
            });
            joint.break_force > 0.0 && jolt.max(impulse * substeps) / seconds > joint.break_force
        };
        let broke_at = body.joint.take_if(is_overloaded).map(|joint| {
            world.remove_impulse_joint(joint.handle);
            now * joint.anchor
        });
        let transform =
            Transform { translation: now.translation, rotation: now.rotation, scale: Vec3::ONE };
        Some(BodyUpdate { transform, contact, broke_at })
    }
}

impl NodeBody {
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
