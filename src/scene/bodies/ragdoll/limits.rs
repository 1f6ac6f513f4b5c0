//! Joint limits, learnt from the character's own clips. So a knee bends only the way that it is
//! animated to, whatever the skeleton and its axes.

use glam::{Affine3A, Quat, Vec3};

use super::shape::{Figure, Shape};
use crate::anim::RigHierarchy;
use crate::content::character::{Motion, ReactionKind};
use crate::math::without_scale;
use crate::scene::bodies::joint_springs::rotation_vector;
use crate::sim::{FighterRef, Posed};

const SAMPLES_PER_CLIP: u8 = 10;
// The radians by which a joint can go beyond its clips.
const HINGE_SLACK: f32 = 0.08;
const TRUNK_SLACK: f32 = 0.25;
const BALL_SLACK: f32 = 0.5;
const GRIP_SLACK: f32 = 1.0;
/// A joint in the middle of a limb is a hinge if its clips bend it by this many radians.
const MIN_HINGE_RANGE: f32 = 0.5;

/// The child's rotation is `parent * rest * turn * axes⁻¹`. The axis of `turn`, times its angle, must
/// lie between `min` and `max`.
#[derive(Clone, Copy, Default)]
pub struct Limit {
    pub rest: Quat,
    pub axes: Quat,
    pub min: Vec3,
    pub max: Vec3,
}

pub fn rotation_of(matrix: &Affine3A) -> Quat {
    Quat::from_affine3a(&without_scale(matrix)).normalize()
}

/// `idle` is the pose that turns are measured from.
pub fn learn(shape: &mut Shape, fighter: &FighterRef, idle: Figure) {
    let relative = |figure: Figure| -> Vec<Quat> {
        let rotation = |part: usize| rotation_of(figure.joint(shape.parts[part].joint));
        let parts = shape.parts.iter().enumerate();
        parts.map(|(index, part)| rotation(part.parent).inverse() * rotation(index)).collect()
    };
    let (rests, mut turns) = (relative(idle), vec![Vec::new(); shape.parts.len()]);
    for_each_pose(fighter, |figure| {
        for ((turns, rest), now) in turns.iter_mut().zip(&rests).zip(relative(figure)) {
            turns.push(rotation_vector(rest.inverse() * now));
        }
    });
    for (index, (turns, rest)) in turns.into_iter().zip(rests).enumerate() {
        let widest = turns.iter().max_by(|a, b| a.length().total_cmp(&b.length()));
        let axes =
            Quat::from_rotation_arc(Vec3::X, widest.map_or(Vec3::X, |it| it.normalize_or(Vec3::X)));
        let turns = turns.iter().map(|turn| axes.inverse() * *turn);
        let (min, max) =
            turns.fold((Vec3::ZERO, Vec3::ZERO), |(min, max), it| (min.min(it), max.max(it)));
        let children = |of: usize| shape.parts.iter().filter(|part| part.parent == of).count();
        let part = &shape.parts[index];
        let is_mid_limb = part.parent != shape.root && children(part.parent) == 1;
        let slack = match children(index) {
            _ if part.is_grip => GRIP_SLACK,
            2.. => TRUNK_SLACK,
            _ if is_mid_limb && max.x - min.x > MIN_HINGE_RANGE => HINGE_SLACK,
            _ => BALL_SLACK,
        };
        shape.parts[index].limit =
            Limit { rest: rest * axes, axes, min: min - slack, max: max + slack };
    }
}

/// The rest pose, and poses from walking, running, falling over and dying.
fn for_each_pose(fighter: &FighterRef, mut visit: impl FnMut(Figure)) {
    let (moveset, gaits) = (fighter.moveset, &fighter.character.locomotion.standing.gaits);
    let (hierarchy, mut posed) = (&moveset.rig.hierarchy, Posed::default());
    let skeleton = hierarchy.skeleton(RigHierarchy::BODY);
    let mut visit = |posed: &mut Posed| {
        hierarchy.write_world_pose(&posed.body, &Affine3A::IDENTITY, &mut posed.world);
        visit(Figure { hierarchy, pose: &posed.world });
    };
    posed.body.reset(skeleton);
    visit(&mut posed);
    let strides = [0.01, 1e3].into_iter().flat_map(|speed| gaits.blend(Vec3::Z * speed).0);
    let reactions = [ReactionKind::Death, ReactionKind::Knockdown].into_iter();
    let reactions =
        reactions.filter_map(|kind| moveset.moves.get(moveset.reactions.move_for(kind)?));
    let motions: Vec<&Motion> =
        strides.map(|(gait, _)| &*gait.clip).chain(reactions.map(|it| &*it.motion)).collect();
    for motion in motions {
        for sample in 0..=SAMPLES_PER_CLIP {
            let time = motion.clip.duration * f32::from(sample) / f32::from(SAMPLES_PER_CLIP);
            posed.body.set_from_sample(&motion.sample(skeleton, time));
            visit(&mut posed);
        }
    }
}
