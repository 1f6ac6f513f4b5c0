//! Maps each joint of the target humanoid to the source joints that drive it.

use glam::{Quat, Vec3};

use super::{Humanoid, Limb, NameWords, RestPose};
use crate::math::FloatOps;

const FINGERS: [&str; 5] = ["thumb", "index", "middle mid", "ring", "pinky little"];
/// How far each joint of a finger bends in a fist, in radians.
const FIST_BEND: f32 = 1.25;
/// A joint lies on a bone if it is within this fraction of a leg's length of it.
const ON_BONE: f32 = 0.02;

/// A target joint that rotates from its rest pose as its source joints rotate from theirs.
pub(super) struct JointLink {
    pub joint: usize,
    /// The link that it follows, which may not be its parent in the skeleton.
    pub parent: Option<usize>,
    /// The source joints whose rotations it takes.
    pub driver: Driver,
    /// Rotates the joint from its own rest pose to the source's.
    pub align: Quat,
}

/// An interpolation between the rotations of two source joints.
#[derive(Clone, Copy)]
pub(super) struct Driver {
    pub first: usize,
    pub second: usize,
    pub fraction: f32,
}

/// Builds the links. The hips come first, and every parent comes before its children.
pub(super) fn build(source: &RestPose, target: &RestPose) -> Vec<JointLink> {
    let mut builder = LinkBuilder { source, target, links: Vec::new() };
    let (from, to) = (&source.humanoid, &target.humanoid);
    let hips = builder.add(None, to.hips(), from.hips(), Quat::IDENTITY);
    let chest = builder.link_chain(hips, &to.spine[1..], &from.spine);
    builder.link_chain(chest, &to.neck, &[&[from.chest()], &from.neck[..]].concat());
    for side in 0..2 {
        let collar = to.collars[side].map_or(chest, |collar| {
            let source_joint = from.collars[side].unwrap_or(from.chest());
            builder.add(Some(chest), collar, source_joint, Quat::IDENTITY)
        });
        let forearm = builder.link_limb(collar, to.arms[side], from.arms[side]);
        builder.link_hand(forearm, side);
        let shin = builder.link_limb(hips, to.legs[side], from.legs[side]);
        // Feet rest flat on the ground, however the legs are spread.
        let foot = builder.add(Some(shin), to.legs[side][2], from.legs[side][2], Quat::IDENTITY);
        if let Some((toe, source_joint)) = to.toes[side].zip(from.toes[side]) {
            builder.add(Some(foot), toe, source_joint, Quat::IDENTITY);
        }
    }
    builder.link_strays();
    builder.links
}

struct LinkBuilder<'a> {
    source: &'a RestPose<'a>,
    target: &'a RestPose<'a>,
    links: Vec<JointLink>,
}

impl LinkBuilder<'_> {
    fn add(
        &mut self,
        parent: Option<usize>,
        joint: usize,
        source_joint: usize,
        align: Quat,
    ) -> usize {
        let driver = Driver { first: source_joint, second: source_joint, fraction: 0.0 };
        self.links.push(JointLink { joint, parent, driver, align });
        self.links.len() - 1
    }

    /// Distributes the bend of the `sources` chain over any number of joints. The first source
    /// joint is the one that drives `parent`.
    fn link_chain(&mut self, mut parent: usize, joints: &[usize], sources: &[usize]) -> usize {
        let last = sources.len() - 1;
        for (index, &joint) in joints.iter().enumerate() {
            let position = ((index + 1) * last) as f32 / joints.len() as f32;
            let below = (position as usize).min(last);
            let driver = Driver {
                first: sources[below],
                second: sources[(below + 1).min(last)],
                fraction: position.fract(),
            };
            self.links.push(JointLink {
                joint,
                parent: Some(parent),
                driver,
                align: Quat::IDENTITY,
            });
            parent = self.links.len() - 1;
        }
        parent
    }

    /// Links the limb's two long bones, each aligned with the source's.
    fn link_limb(&mut self, mut parent: usize, limb: Limb, sources: Limb) -> usize {
        let mut align = Quat::IDENTITY;
        for bone in 0..2 {
            let direction = self.target.direction(limb[bone], limb[bone + 1]);
            let source_direction = self.source.direction(sources[bone], sources[bone + 1]);
            align =
                Quat::from_rotation_arc((align * direction).normalize(), source_direction) * align;
            parent = self.add(Some(parent), limb[bone], sources[bone], align);
        }
        parent
    }

    /// Makes skinned joints that only constraints tied to the body follow the bone that they lie
    /// on. Twist joints beside a limb are such, and so are Rigify's deforming bones.
    fn link_strays(&mut self) {
        let (target, skeleton) = (self.target, self.target.skeleton);
        let tolerance = ON_BONE * target.length(target.humanoid.legs[0]);
        let bone = |(index, link): (usize, &JointLink)| {
            let child = self.links.iter().find(|child| child.parent == Some(index));
            [link.joint, child.map_or(link.joint, |child| child.joint)]
                .map(|end| target.position(end))
        };
        let bones: Vec<[Vec3; 2]> = self.links.iter().enumerate().map(bone).collect();
        let mut is_driven = vec![false; skeleton.len()];
        // For each joint, the link of the bone that it moves with.
        let mut follows = vec![None; skeleton.len()];
        for (index, link) in self.links.iter().enumerate() {
            follows[link.joint] = Some(index);
            is_driven[link.joint] = true;
            skeleton.ancestors(link.joint).for_each(|ancestor| is_driven[ancestor] = true);
        }
        let is_limb = |link: &JointLink| {
            let Humanoid { arms, legs, toes, .. } = &target.humanoid;
            arms.iter()
                .chain(legs)
                .flatten()
                .chain(toes.iter().flatten())
                .any(|&it| it == link.joint)
        };
        let limb_bones: Vec<usize> =
            (0..bones.len()).filter(|&it| is_limb(&self.links[it])).collect();
        for joint in 0..skeleton.len() {
            let inherited = skeleton.parent(joint).and_then(|parent| follows[parent]);
            follows[joint] = follows[joint].or(inherited);
            if is_driven[joint] || !skeleton.mesh(joint).is_some_and(|mesh| mesh.is_skinned) {
                continue;
            }
            let distance = |&bone: &usize| {
                let ([from, to], point) = (bones[bone], target.position(joint));
                let along = (to - from).normalize_or_zero();
                let length = (point - from).dot(along).at_most(from.distance(to)).at_least(0.0);
                point.distance(from + along * length)
            };
            // A joint where two bones meet belongs to the second.
            let on_limb = limb_bones.iter().rev().copied().find(|bone| distance(bone) < tolerance);
            let nearest =
                || (0..bones.len()).rev().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            // What hangs from a hand or a finger stays with it, however near the wrist it is.
            let bone =
                on_limb.filter(|&bone| inherited.is_none_or(|it| !self.hangs_from(it, bone)));
            if let Some(bone) =
                bone.or(inherited).or_else(nearest).filter(|&it| Some(it) != inherited)
            {
                let JointLink { driver, align, .. } = self.links[bone];
                self.links.push(JointLink { joint, parent: Some(bone), driver, align });
                follows[joint] = Some(bone);
            }
        }
    }

    fn hangs_from(&self, link: usize, ancestor: usize) -> bool {
        std::iter::successors(Some(link), |&link| self.links[link].parent).any(|it| it == ancestor)
    }

    fn link_hand(&mut self, forearm: usize, side: usize) {
        let (source, target, align) = (self.source, self.target, self.links[forearm].align);
        let ([_, elbow, wrist], source_joint) =
            (target.humanoid.arms[side], source.humanoid.arms[side][2]);
        let hand = self.add(Some(forearm), wrist, source_joint, align);
        // Some rigs have no wrist, and make each palm bone a child of the forearm.
        let forearm_length = target.position(wrist).distance(target.position(elbow));
        for joint in target.skeleton.subtree(elbow) {
            let is_beside =
                target.position(joint).distance(target.position(wrist)) < 0.25 * forearm_length;
            if joint != wrist && target.skeleton.parent(joint) == Some(elbow) && is_beside {
                self.add(Some(hand), joint, source_joint, align);
            }
        }

        let along = target.direction(elbow, wrist);
        let inwards = [Vec3::NEG_X, Vec3::X][side];
        let palm = Quat::from_rotation_arc(Vec3::NEG_Y, along) * inwards;
        let has_fingers = !finger_joints(source, source_joint, FINGERS[1]).is_empty();
        for terms in FINGERS {
            let (joints, sources) =
                (finger_joints(target, wrist, terms), finger_joints(source, source_joint, terms));
            let (mut parent, mut curl, mut previous) = (hand, Quat::IDENTITY, along);
            for (index, &joint) in joints.iter().enumerate() {
                if let Some(&source_joint) = sources.get(index).filter(|_| has_fingers) {
                    parent = self.add(Some(parent), joint, source_joint, align);
                } else if !has_fingers && terms != FINGERS[0] {
                    // Clips without fingers were made for a hand that is closed around a hilt.
                    let next = joints.get(index + 1);
                    let direction = next.map_or(previous, |&next| target.direction(joint, next));
                    let bend = (FIST_BEND - direction.angle_between(previous)).at_least(0.0);
                    curl *= Quat::from_axis_angle(along.cross(palm).normalize(), bend);
                    (parent, previous) =
                        (self.add(Some(parent), joint, source_joint, align * curl), direction);
                }
            }
        }
    }
}

/// Up to three joints, from the knuckle out.
fn finger_joints(body: &RestPose, hand: usize, terms: &str) -> Vec<usize> {
    let is_part = |&joint: &usize| {
        let words = NameWords::of(&body.skeleton.names()[joint]);
        words.has(terms) && !words.has("metacarpal palm carpal root") && !words.is_helper()
    };
    body.skeleton.subtree(hand).skip(1).filter(is_part).take(3).collect()
}
