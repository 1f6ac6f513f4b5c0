//! Divides a skeleton into the rigid parts of a ragdoll, by its hurt volumes.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};

use super::limits::{self, Limit};
use super::skin::{self, Vertex};
use crate::anim::{HookRef, RigHierarchy, RigPose, Skeleton};
use crate::sim::{FighterRef, Posed};

/// A character with more volumes than this has the rest left out.
const MAX_PARTS: usize = 32;
/// A volume that spans several bones bends at a joint that is this many radii from both its ends.
const MIN_BONE_RADII: f32 = 1.1;
/// A bone that has no volume is a part if it is this long, as a fraction of the fighter's height.
const MIN_BARE_BONE: f32 = 0.07;

/// Lengths are in metres, at the character's `scale`.
pub struct Shape {
    /// In the order of their joints.
    pub parts: Vec<PartShape>,
    /// The part that all others hang from.
    pub root: usize,
}

/// A joint, and all those below it that belong to no other part.
pub struct PartShape {
    pub joint: usize,
    /// The index of the part that it hangs from. The root has its own.
    pub parent: usize,
    pub capsules: Vec<Capsule>,
    /// The points of its model that stick out furthest from the capsules, such as toes and a blade.
    pub extremities: Vec<BonePoint>,
    /// It is a hand that holds something.
    pub is_grip: bool,
    pub limit: Limit,
}

pub struct Capsule {
    pub ends: [BonePoint; 2],
    pub radius: f32,
}

/// A point that follows one joint of a rig.
#[derive(Clone, Copy)]
pub struct BonePoint {
    piece: usize,
    joint: usize,
    local: Vec3,
}

/// A rig in one pose.
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pub hierarchy: &'a RigHierarchy,
    pub pose: &'a RigPose,
}

impl Figure<'_> {
    pub fn joint(&self, joint: usize) -> &Affine3A {
        &self.hierarchy.joints(self.pose, RigHierarchy::BODY)[joint]
    }

    pub fn position(&self, BonePoint { piece, joint, local }: BonePoint) -> Vec3 {
        self.hierarchy.joints(self.pose, piece)[joint].transform_point3(local)
    }

    /// Attaches a point of the world to a joint.
    pub fn pin(&self, piece: usize, joint: usize, point: Vec3) -> BonePoint {
        let local =
            self.hierarchy.joints(self.pose, piece)[joint].inverse().transform_point3(point);
        BonePoint { piece, joint, local: if local.is_finite() { local } else { Vec3::ZERO } }
    }

    /// The joint of the body that a hook follows, through any hangers.
    pub fn body_joint(&self, hook: HookRef) -> Option<usize> {
        match self.hierarchy.hanger(hook.piece) {
            Some(hanger) => self.body_joint(hanger.from),
            None => hook.hook.joint,
        }
    }
}

impl Shape {
    /// `None` if no volume follows a joint.
    pub fn measure(fighter: &FighterRef) -> Option<Self> {
        let (hierarchy, mut idle) = (&fighter.moveset.rig.hierarchy, Posed::default());
        let skeleton = hierarchy.skeleton(RigHierarchy::BODY);
        idle.body
            .set_from_sample(&fighter.character.locomotion.standing.idle.sample(skeleton, 0.0));
        let root = Affine3A::from_scale(Vec3::splat(fighter.character.scale));
        hierarchy.write_world_pose(&idle.body, &root, &mut idle.world);
        let figure = Figure { hierarchy, pose: &idle.world };

        let (vertices, mut draft) = (skin::vertices(fighter, figure), Draft::default());
        draft.add_volumes(fighter, figure);
        draft.add_bare_bones(fighter, figure, &vertices);
        draft.add_grips(figure);
        let mut parts: Vec<PartShape> = (draft.parts)
            .into_iter()
            .take(MAX_PARTS)
            .map(|(joint, (capsules, is_grip))| {
                let (parent, extremities, limit) = Default::default();
                PartShape { joint, parent, capsules, extremities, is_grip, limit }
            })
            .collect();
        let parents: Vec<_> = parts
            .iter()
            .map(|part| part_of(&parts, skeleton, skeleton.parent(part.joint)?))
            .collect();
        let reach = |index: &usize| skeleton.subtree(parts[*index].joint).len();
        let root = (0..parts.len()).filter(|&index| parents[index].is_none()).max_by_key(reach)?;
        for (part, parent) in parts.iter_mut().zip(parents) {
            part.parent = parent.unwrap_or(root);
        }
        let mut shape = Self { parts, root };
        skin::fit(&mut shape, fighter, figure, &vertices);
        limits::learn(&mut shape, fighter, figure);
        Some(shape)
    }
}

/// The index of the part that a joint moves with.
pub fn part_of(parts: &[PartShape], skeleton: &Skeleton, joint: usize) -> Option<usize> {
    let mut upwards = std::iter::once(joint).chain(skeleton.ancestors(joint));
    upwards.find_map(|joint| parts.binary_search_by_key(&joint, |part| part.joint).ok())
}

/// The parts, before they are fitted to the model.
#[derive(Default)]
struct Draft {
    /// By joint: the capsules, and whether it is a grip.
    parts: BTreeMap<usize, (Vec<Capsule>, bool)>,
    /// The joint at the far end of each capsule that runs along a limb, and its radius.
    tips: Vec<(usize, f32)>,
}

impl BonePoint {
    fn at(joint: usize) -> Self {
        Self { piece: RigHierarchy::BODY, joint, local: Vec3::ZERO }
    }
}

impl Draft {
    fn add(&mut self, joint: usize, ends: [BonePoint; 2], radius: f32) {
        self.parts.entry(joint).or_default().0.push(Capsule { ends, radius });
    }

    fn has_part_under(&self, skeleton: &Skeleton, joint: usize) -> bool {
        self.parts.range(skeleton.subtree(joint)).next().is_some()
    }

    /// A volume belongs to the lowest joint that both its ends follow.
    fn add_volumes(&mut self, fighter: &FighterRef, figure: Figure) {
        let skeleton = figure.hierarchy.skeleton(RigHierarchy::BODY);
        for volume in &fighter.character.volumes {
            let [Some(first), Some(second)] = volume.ends.map(|end| {
                let point = figure.hierarchy.hook_position(figure.pose, end);
                Some(figure.pin(RigHierarchy::BODY, figure.body_joint(end)?, point))
            }) else {
                continue;
            };
            let [mut from, to] =
                if first.joint <= second.joint { [first, second] } else { [second, first] };
            let radius = volume.radius * fighter.character.scale;
            let mut upwards = std::iter::once(to.joint).chain(skeleton.ancestors(to.joint));
            let Some(mut owner) = upwards.find(|&it| skeleton.subtree(it).contains(&from.joint))
            else {
                continue;
            };
            let is_limb = owner == from.joint;
            let between = skeleton.ancestors(to.joint).take_while(|&it| is_limb && it > owner);
            for bend in between.map(BonePoint::at).collect::<Vec<_>>().into_iter().rev() {
                let gap = |end| figure.position(end).distance(figure.position(bend));
                if gap(from).min(gap(to)) > radius * MIN_BONE_RADII {
                    self.add(owner, [from, bend], radius);
                    (owner, from) = (bend.joint, bend);
                }
            }
            self.add(owner, [from, to], radius);
            self.tips.extend(is_limb.then_some((to.joint, radius)));
        }
    }

    /// Arms that cannot be hit would otherwise stay as stiff as a statue's.
    fn add_bare_bones(&mut self, fighter: &FighterRef, figure: Figure, vertices: &[Vertex]) {
        let skeleton = figure.hierarchy.skeleton(RigHierarchy::BODY);
        let min_length = MIN_BARE_BONE * fighter.character.body.height.0;
        let mut is_skinned = vec![false; skeleton.len()];
        vertices.iter().filter(|it| it.is_skinned).for_each(|it| is_skinned[it.body_joint] = true);
        for child in 0..skeleton.len() {
            let Some(joint) = skeleton.parent(child).filter(|&it| is_skinned[it]) else { continue };
            let ends = [joint, child].map(BonePoint::at);
            let length = figure.position(ends[0]).distance(figure.position(ends[1]));
            let is_covered =
                |&(tip, _): &(usize, f32)| tip != joint && skeleton.subtree(joint).contains(&tip);
            if length > min_length
                && self.parts.len() < MAX_PARTS
                && skeleton.ancestors(joint).any(|above| self.parts.contains_key(&above))
                && !self.has_part_under(skeleton, joint)
                && !self.tips.iter().any(is_covered)
            {
                self.add(joint, ends, length / 2.0);
                self.tips.push((child, length / 2.0));
            }
        }
    }

    /// A weapon that is rigid with the forearm would prop the arm up.
    fn add_grips(&mut self, figure: Figure) {
        let (hierarchy, skeleton) =
            (figure.hierarchy, figure.hierarchy.skeleton(RigHierarchy::BODY));
        let hangers = (0..hierarchy.piece_count()).filter_map(|piece| hierarchy.hanger(piece));
        for held in hangers.filter_map(|hanger| figure.body_joint(hanger.from)) {
            let is_hand = |&&(tip, _): &&(usize, f32)| {
                skeleton.subtree(tip).contains(&held) && !self.has_part_under(skeleton, tip)
            };
            if let Some(&(hand, radius)) = self.tips.iter().find(is_hand) {
                let capsule = Capsule { ends: [BonePoint::at(hand); 2], radius };
                self.parts.insert(hand, (vec![capsule], true));
            }
        }
    }
}
