//! Fits a ragdoll's parts to the model. Hurt volumes are generous, and a body would float on them.

use glam::{IVec3, Vec3};

use super::shape::{Capsule, Figure, PartShape, Shape, part_of};
use crate::anim::RigHierarchy;
use crate::math::without_scale;
use crate::physics::sphere_cast::closest_point_on_segment;
use crate::sim::FighterRef;

/// The radius of an extremity, and the least of a capsule, as a fraction of the fighter's height.
pub const MIN_RADIUS: f32 = 0.014;
/// A capsule is shrunk until it holds this fraction of its vertices.
const ENCLOSED_FRACTION: f32 = 0.5;
/// Extremities are at least this many of their radii apart.
const SPACING: f32 = 3.0;
/// Of a larger mesh, only about this many vertices are measured.
const MAX_VERTICES: usize = 8_000;

#[derive(Clone, Copy)]
pub struct Vertex {
    position: Vec3,
    piece: usize,
    /// The joint of its piece that moves it most, and the joint of the body that this follows.
    joint: usize,
    pub body_joint: usize,
    /// It is in a skinned mesh of the body.
    pub is_skinned: bool,
}

pub fn fit(shape: &mut Shape, fighter: &FighterRef, figure: Figure, vertices: &[Vertex]) {
    let min_radius = MIN_RADIUS * fighter.character.body.height.0;
    let skeleton = figure.hierarchy.skeleton(RigHierarchy::BODY);
    let owners: Vec<_> =
        (0..skeleton.len()).map(|it| part_of(&shape.parts, skeleton, it)).collect();
    for (index, part) in shape.parts.iter_mut().enumerate() {
        let own = vertices.iter().filter(|vertex| owners[vertex.body_joint] == Some(index));
        let vertices: Vec<Vertex> = own.copied().collect();
        shrink_capsules(part, &vertices, figure, min_radius);
        if part.is_grip {
            add_held_capsule(part, &vertices, figure, min_radius);
        }
        add_extremities(part, &vertices, figure, min_radius);
    }
}

/// It leaves out what is hidden, and what swings on spring bones.
pub fn vertices(fighter: &FighterRef, figure: Figure) -> Vec<Vertex> {
    let (rig, mut found) = (&fighter.moveset.rig, Vec::new());
    let is_firm = |joint: &usize| rig.springs.binary_search_by_key(joint, |it| it.joint).is_err();
    for (piece, model) in rig.models.iter().enumerate() {
        let joints = rig.hierarchy.joints(figure.pose, piece);
        let hanger = rig.hierarchy.hanger(piece).map(|hanger| figure.body_joint(hanger.from));
        for part in model.parts.iter().filter(|part| hanger.is_some() || !rig.hidden[part.joint]) {
            for primitive in &model.meshes[part.mesh].primitives {
                let weights = &model.skeleton.rest().morph_weights;
                let all =
                    model.positions(part, primitive, joints, weights).zip(&primitive.vertices);
                for (position, vertex) in all.step_by(primitive.vertices.len() / MAX_VERTICES + 1) {
                    let heaviest = vertex.influences().max_by(|a, b| a.1.total_cmp(&b.1));
                    let skinned = part.skin.zip(heaviest);
                    let joint = skinned
                        .map_or(part.joint, |(skin, (slot, _))| model.skins[skin].joints[slot]);
                    let is_skinned = skinned.is_some() && hanger.is_none();
                    if let Some(body_joint) = hanger.unwrap_or(Some(joint)).filter(is_firm) {
                        found.push(Vertex { position, piece, joint, body_joint, is_skinned });
                    }
                }
            }
        }
    }
    found
}

/// The index of the nearest capsule, and the vector from its axis to the point.
fn nearest_capsule(part: &PartShape, figure: Figure, point: Vec3) -> (usize, Vec3) {
    let offsets = part.capsules.iter().map(|capsule| {
        point - closest_point_on_segment(capsule.ends.map(|end| figure.position(end)), point)
    });
    let nearest = offsets.enumerate().min_by(|a, b| a.1.length().total_cmp(&b.1.length()));
    nearest.unwrap_or_default()
}

fn shrink_capsules(part: &mut PartShape, vertices: &[Vertex], figure: Figure, min_radius: f32) {
    let mut distances = vec![Vec::new(); part.capsules.len()];
    for vertex in vertices.iter().filter(|vertex| vertex.piece == RigHierarchy::BODY) {
        let (capsule, offset) = nearest_capsule(part, figure, vertex.position);
        distances[capsule].push(offset.length());
    }
    for (capsule, mut distances) in part.capsules.iter_mut().zip(distances) {
        distances.sort_unstable_by(f32::total_cmp);
        let fitted = distances.get((distances.len() as f32 * ENCLOSED_FRACTION) as usize);
        capsule.radius =
            fitted.map_or(f32::MAX, |it| *it).min(capsule.radius * 0.8).max(min_radius);
    }
}

/// From the hand to the far end of what it holds.
fn add_held_capsule(part: &mut PartShape, vertices: &[Vertex], figure: Figure, radius: f32) {
    let hand = part.capsules[0].ends[0];
    let reach = |vertex: &&Vertex| vertex.position.distance(figure.position(hand));
    if let Some(far) = vertices.iter().max_by(|a, b| reach(a).total_cmp(&reach(b))) {
        let end = figure.pin(far.piece, far.joint, far.position);
        part.capsules.push(Capsule { ends: [hand, end], radius });
    }
}

/// The vertices that lie furthest along the axes and the diagonals of the part's joint.
fn add_extremities(part: &mut PartShape, vertices: &[Vertex], figure: Figure, radius: f32) {
    let (axes, mut centres) = (without_scale(figure.joint(part.joint)), Vec::<Vec3>::new());
    for index in 0..27 {
        let direction = IVec3::new(index % 3, index / 3 % 3, index / 9) - 1;
        let direction = axes.transform_vector3(direction.as_vec3());
        let along = |vertex: &&Vertex| vertex.position.dot(direction);
        let Some(far) = vertices.iter().max_by(|a, b| along(a).total_cmp(&along(b))) else {
            return;
        };
        let (capsule, offset) = nearest_capsule(part, figure, far.position);
        let centre = far.position - offset.normalize_or_zero() * radius;
        let sticks_out = offset.length() > part.capsules[capsule].radius + radius / 2.0;
        let is_apart = centres.iter().all(|other| other.distance(centre) > radius * SPACING);
        if direction != Vec3::ZERO && sticks_out && is_apart {
            centres.push(centre);
            part.extremities.push(figure.pin(far.piece, far.joint, centre));
        }
    }
}
