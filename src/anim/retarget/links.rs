//! Pairs each joint of one humanoid with the joints of another that lead it.

use glam::{Quat, Vec3};

use super::{Body, Limb, Words};
use crate::math::FloatOps;

const FINGERS: [&str; 5] = ["thumb", "index", "middle", "ring", "pinky little"];
/// How far each joint of a finger bends in a fist, in radians.
const FIST: f32 = 1.25;

/// A joint that turns from its rest as its leaders turn from theirs.
pub(super) struct Link {
    pub joint: usize,
    /// The link that carries it, whether or not the file hangs it there.
    pub parent: Option<usize>,
    /// Two joints of the source, and how far it is from the first to the second.
    pub leaders: (usize, usize, f32),
    /// Turns it from its own rest pose to the source's.
    pub align: Quat,
}

/// Parents come first, and the hips first of all.
pub(super) fn between(source: &Body, target: &Body) -> Vec<Link> {
    let mut linker = Linker { source, target, links: Vec::new() };
    let (from, to) = (&source.parts, &target.parts);
    let hips = linker.add(None, to.hips(), from.hips(), Quat::IDENTITY);
    let chest = linker.spread(hips, &to.spine[1..], &from.spine);
    linker.spread(chest, &to.neck, &[&[from.chest()], &from.neck[..]].concat());
    for side in 0..2 {
        let collar = to.collars[side].map_or(chest, |collar| {
            let leader = from.collars[side].unwrap_or(from.chest());
            linker.add(Some(chest), collar, leader, Quat::IDENTITY)
        });
        let forearm = linker.limb(collar, to.arms[side], from.arms[side]);
        linker.hand(forearm, side);
        let shin = linker.limb(hips, to.legs[side], from.legs[side]);
        // Feet rest flat on the ground, however the legs are spread.
        let foot = linker.add(Some(shin), to.legs[side][2], from.legs[side][2], Quat::IDENTITY);
        if let Some((toe, leader)) = to.toes[side].zip(from.toes[side]) {
            linker.add(Some(foot), toe, leader, Quat::IDENTITY);
        }
    }
    linker.links
}

struct Linker<'a> {
    source: &'a Body<'a>,
    target: &'a Body<'a>,
    links: Vec<Link>,
}

impl Linker<'_> {
    fn add(&mut self, parent: Option<usize>, joint: usize, leader: usize, align: Quat) -> usize {
        self.links.push(Link { joint, parent, leaders: (leader, leader, 0.0), align });
        self.links.len() - 1
    }

    /// Shares the bend of `leaders`, the first of which leads `parent`, among any number of joints.
    fn spread(&mut self, mut parent: usize, joints: &[usize], leaders: &[usize]) -> usize {
        let last = leaders.len() - 1;
        for (index, &joint) in joints.iter().enumerate() {
            let place = ((index + 1) * last) as f32 / joints.len() as f32;
            let below = (place as usize).min(last);
            let leaders = (leaders[below], leaders[(below + 1).min(last)], place.fract());
            self.links.push(Link { joint, parent: Some(parent), leaders, align: Quat::IDENTITY });
            parent = self.links.len() - 1;
        }
        parent
    }

    /// Links the two long bones, each turned to lie as its leader does.
    fn limb(&mut self, mut parent: usize, limb: Limb, leaders: Limb) -> usize {
        let mut align = Quat::IDENTITY;
        for bone in 0..2 {
            let own = self.target.direction(limb[bone], limb[bone + 1]);
            let wanted = self.source.direction(leaders[bone], leaders[bone + 1]);
            align = Quat::from_rotation_arc((align * own).normalize(), wanted) * align;
            parent = self.add(Some(parent), limb[bone], leaders[bone], align);
        }
        parent
    }

    fn hand(&mut self, forearm: usize, side: usize) {
        let (source, target, align) = (self.source, self.target, self.links[forearm].align);
        let ([_, elbow, wrist], leader) = (target.parts.arms[side], source.parts.arms[side][2]);
        let hand = self.add(Some(forearm), wrist, leader, align);
        // Some rigs have no wrist, and hang each palm bone from the forearm.
        let reach = target.at(wrist).distance(target.at(elbow));
        for joint in target.skeleton.subtree(elbow) {
            let is_beside = target.at(joint).distance(target.at(wrist)) < 0.25 * reach;
            if joint != wrist && target.skeleton.parent(joint) == Some(elbow) && is_beside {
                self.add(Some(hand), joint, leader, align);
            }
        }

        let along = target.direction(elbow, wrist);
        let inwards = [Vec3::NEG_X, Vec3::X][side];
        let palm = Quat::from_rotation_arc(Vec3::NEG_Y, along) * inwards;
        let has_fingers = !finger(source, leader, FINGERS[1]).is_empty();
        for terms in FINGERS {
            let (joints, leaders) = (finger(target, wrist, terms), finger(source, leader, terms));
            let (mut parent, mut curl, mut before) = (hand, Quat::IDENTITY, along);
            for (index, &joint) in joints.iter().enumerate() {
                if let Some(&leader) = leaders.get(index).filter(|_| has_fingers) {
                    parent = self.add(Some(parent), joint, leader, align);
                } else if !has_fingers && terms != FINGERS[0] {
                    // Clips without fingers were made for a hand that is closed on a hilt.
                    let next = joints.get(index + 1);
                    let own = next.map_or(before, |&next| target.direction(joint, next));
                    let bend = (FIST - own.angle_between(before)).at_least(0.0);
                    curl *= Quat::from_axis_angle(along.cross(palm).normalize(), bend);
                    (parent, before) = (self.add(Some(parent), joint, leader, align * curl), own);
                }
            }
        }
    }
}

/// Up to three joints, from the knuckle out.
fn finger(body: &Body, hand: usize, terms: &str) -> Vec<usize> {
    let is_part = |&joint: &usize| {
        let words = Words::of(&body.skeleton.names()[joint]);
        words.has(terms) && !words.has("metacarpal palm") && !words.is_helper()
    };
    body.skeleton.subtree(hand).skip(1).filter(is_part).take(3).collect()
}
