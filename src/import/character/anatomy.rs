//! Finds a creature's head, tail, legs and wings, from where each joint's vertices lie. A joint with
//! no vertices, such as an IK pole, is part of nothing.

use glam::Vec3;

use super::max_by;
use crate::anim::Skeleton;
use crate::anim::retarget::NameWords;
use crate::math::{Bounds, FloatOps};

/// A vertex touches the ground if it is in this lowest fraction of the body.
const GROUND_FRACTION: f32 = 0.12;
/// A limb has at least this fraction of its vertices on one side of the body.
const ONE_SIDED: f32 = 0.9;
const MAX_LIMBS: usize = 64;
const MAX_CONTACTS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PartKind {
    Trunk,
    Head,
    Tail,
    Leg,
    Wing,
    /// Any other limb, such as a claw or a fin.
    Arm,
}

pub struct BodyPart {
    pub kind: PartKind,
    /// Those that have vertices, in order. There is at least one.
    pub joints: Vec<usize>,
}

pub struct Anatomy {
    pub parts: Vec<BodyPart>,
    /// The lowest joint of each leg. Left feet come first.
    pub feet: Vec<usize>,
    pub head: Option<usize>,
    /// In the units that it was found in.
    pub bounds: Bounds,
}

/// A body that stands along +Y and faces +Z, in any units.
struct Survey<'a> {
    skeleton: &'a Skeleton,
    positions: &'a [Vec3],
    vertices: &'a [Vec<Vec3>],
    words: Vec<NameWords>,
    bounds: Bounds,
    /// For each joint, the vertices of its subtree on the right, on the left and in all.
    counts: Vec<[usize; 3]>,
}

impl Anatomy {
    pub const NONE: Self =
        Self { parts: Vec::new(), feet: Vec::new(), head: None, bounds: Bounds::EMPTY };

    pub fn find(skeleton: &Skeleton, positions: &[Vec3], vertices: &[Vec<Vec3>]) -> Self {
        let survey = Survey::new(skeleton, positions, vertices);
        let limbs = survey.limbs();
        let legs: Vec<usize> =
            limbs.iter().copied().filter(|&limb| !survey.is_called(limb, "wing wings")).collect();
        let feet = survey.feet(&legs);
        let is_free =
            |joint: usize| !feet.iter().any(|foot| skeleton.subtree(joint).contains(foot));
        let head = survey.head(&limbs).filter(|&head| is_free(head));
        let tail = survey.tail(&limbs, head).filter(|&tail| is_free(tail));

        let mut is_taken: Vec<bool> = vertices.iter().map(Vec::is_empty).collect();
        let mut parts = Vec::new();
        let mut take = |kind, mut joints: Vec<usize>| {
            joints.sort_unstable();
            joints.retain(|&joint| !std::mem::replace(&mut is_taken[joint], true));
            parts.push(BodyPart { kind, joints });
        };
        // Wings and arms may hang from the head, but ears and horns are part of it.
        let is_on_head =
            |limb: &usize| head.is_some_and(|head| skeleton.subtree(head).contains(limb));
        let is_on_tail =
            |limb: &usize| tail.is_some_and(|tail| skeleton.subtree(tail).contains(limb));
        // A rig may hang them from the neck instead, so a small limb is judged by where it lies.
        let skull = head.map(|head| survey.extent(head));
        let skull = skull.map(|it| it.expanded(Vec3::splat(0.1 * it.size().length())));
        let mut head_joints: Vec<usize> =
            head.into_iter().flat_map(|head| skeleton.subtree(head)).collect();
        for limb in limbs {
            let middle = Bounds::from_points([survey.extent(limb).centre()]);
            let kind = survey.limb_kind(limb, &feet);
            let is_small =
                survey.extent(limb).size().length() < 0.15 * survey.bounds.size().length();
            if kind != PartKind::Arm || !(is_small || is_on_head(&limb) || is_on_tail(&limb)) {
                take(kind, skeleton.subtree(limb).collect());
            } else if !is_on_tail(&limb) && skull.is_some_and(|it| it.intersects(&middle)) {
                head_joints.extend(skeleton.subtree(limb));
            }
        }
        take(PartKind::Head, head_joints);
        take(PartKind::Tail, tail.into_iter().flat_map(|tail| skeleton.subtree(tail)).collect());
        take(PartKind::Trunk, (0..skeleton.len()).collect());
        parts.retain(|part| !part.joints.is_empty());
        Self { parts, feet, head, bounds: survey.bounds }
    }

    /// A flier's widest pair of limbs are its wings, whatever they are called.
    pub fn assume_wings(&mut self, vertices: &[Vec<Vec3>]) {
        if self.parts.iter().any(|part| part.kind == PartKind::Wing) {
            return;
        }
        for side in [1.0, -1.0] {
            let reach = |part: &&mut BodyPart| {
                let offsets = part.vertices(vertices).map(|(_, it)| it.x - self.bounds.centre().x);
                offsets.map(|offset| offset * side).fold(0.0, f32::at_least)
            };
            let is_limb = |part: &&mut BodyPart| matches!(part.kind, PartKind::Arm | PartKind::Leg);
            let widest = max_by(self.parts.iter_mut().filter(is_limb), reach);
            if let Some(part) = widest.filter(|part| reach(part) > 0.45 * self.bounds.size().x) {
                part.kind = PartKind::Wing;
            }
        }
    }
}

impl BodyPart {
    /// Its vertices, each with its joint.
    pub fn vertices<'a>(
        &'a self,
        vertices: &'a [Vec<Vec3>],
    ) -> impl Iterator<Item = (usize, Vec3)> + Clone {
        self.joints.iter().flat_map(|&joint| vertices[joint].iter().map(move |it| (joint, *it)))
    }
}

impl<'a> Survey<'a> {
    fn new(skeleton: &'a Skeleton, positions: &'a [Vec3], vertices: &'a [Vec<Vec3>]) -> Self {
        let all = || vertices.iter().flatten();
        let middle = (all().map(|it| f64::from(it.x)).sum::<f64>() / all().count() as f64) as f32;
        let bounds = Bounds::from_points(all().copied());
        let count = |points: &Vec<Vec3>| {
            let beside = |side: f32| {
                points.iter().filter(|it| (it.x - middle) * side > -0.01 * bounds.size().x).count()
            };
            [beside(-1.0), beside(1.0), points.len()]
        };
        let mut counts: Vec<[usize; 3]> = vertices.iter().map(count).collect();
        for joint in (0..skeleton.len()).rev() {
            if let Some(parent) = skeleton.parent(joint) {
                counts[parent] =
                    [0, 1, 2].map(|index| counts[parent][index] + counts[joint][index]);
            }
        }
        let words = skeleton.names().iter().map(|name| NameWords::of(name)).collect();
        Self { skeleton, positions, vertices, words, bounds, counts }
    }

    /// Whether a joint's subtree is all on the left, or all on the right.
    fn is_left(&self, joint: usize) -> Option<bool> {
        let [right, left, all] = self.counts[joint];
        (all > 0 && left != right && left.max(right) as f32 >= ONE_SIDED * all as f32)
            .then_some(left > right)
    }

    fn extent(&self, joint: usize) -> Bounds {
        Bounds::from_points(self.vertices[self.skeleton.subtree(joint)].iter().flatten().copied())
    }

    fn is_called(&self, root: usize, terms: &str) -> bool {
        self.words[self.skeleton.subtree(root)].iter().any(|words| words.has(terms))
    }

    /// The top joint of each limb. A limb has a twin on the other side, unlike a curled tail.
    fn limbs(&self) -> Vec<usize> {
        let is_top = |&joint: &usize| {
            self.is_left(joint).is_some()
                && self.skeleton.ancestors(joint).all(|above| self.is_left(above).is_none())
        };
        let mut tops: Vec<usize> = (0..self.skeleton.len()).filter(is_top).collect();
        tops.sort_by_key(|&top| std::cmp::Reverse(self.counts[top][2]));
        tops.truncate(MAX_LIMBS);
        let has_twin = |&top: &usize| {
            tops.iter().any(|&other| {
                let [count, others] = [top, other].map(|joint| self.counts[joint][2]);
                let apart = (self.positions[top] - self.positions[other]).with_x(0.0).length();
                self.is_left(top) != self.is_left(other)
                    && count.max(others) <= 4 * count.min(others)
                    && apart < 0.25 * self.bounds.size().max_element()
            })
        };
        let is_spine = |&top: &usize| self.words[top].has("head neck tail");
        let mut limbs: Vec<usize> =
            tops.iter().copied().filter(has_twin).filter(|top| !is_spine(top)).collect();
        limbs.sort_unstable();
        limbs
    }

    fn feet(&self, limbs: &[usize]) -> Vec<usize> {
        let (skeleton, height) = (self.skeleton, self.bounds.size().y);
        let contact = |joint: usize| {
            let is_low = |it: &Vec3| it.y < self.bounds.min.y + GROUND_FRACTION * height;
            let low = Bounds::from_points(self.vertices[joint].iter().copied().filter(is_low));
            (!low.is_empty()).then_some((joint, low))
        };
        // Toes, a foot and a shin may all touch the ground, and the foot may not be their child.
        let is_same_foot = |(a, a_low): (usize, Bounds), (b, b_low): (usize, Bounds)| {
            let mut chain = std::iter::once(a).chain(skeleton.ancestors(a));
            let fork = chain.find(|&above| skeleton.subtree(above).contains(&b));
            let is_ankle = |fork: usize| {
                self.is_left(fork).is_some()
                    && (fork == a || self.positions[fork].y < self.bounds.min.y + 0.25 * height)
            };
            let touches = a_low.expanded(Vec3::new(0.0, height, 0.0)).intersects(&b_low);
            self.is_left(a) == self.is_left(b) && (touches || fork.is_some_and(is_ankle))
        };
        let mut feet: Vec<Vec<(usize, Bounds)>> = Vec::new();
        let contacts = limbs.iter().flat_map(|&limb| skeleton.subtree(limb)).filter_map(contact);
        for contact in contacts.take(MAX_CONTACTS) {
            let is_joined =
                |foot: &mut Vec<(usize, Bounds)>| foot.iter().any(|&it| is_same_foot(it, contact));
            let joined = feet.extract_if(.., is_joined).flatten().chain([contact]).collect();
            feet.push(joined);
        }
        let lowest = |foot| Some(max_by(foot, |(_, low): &(usize, Bounds)| -low.min.y)?.0);
        let mut feet: Vec<usize> = feet.into_iter().filter_map(lowest).collect();
        feet.sort_by_key(|&foot| (self.is_left(foot) != Some(true), foot));
        if feet.len() < 2 { Vec::new() } else { feet }
    }

    fn limb_kind(&self, limb: usize, feet: &[usize]) -> PartKind {
        let joints = self.skeleton.subtree(limb);
        let lowest = max_by(self.vertices[joints.clone()].iter().flatten(), |it| -it.y);
        let ends_at = |&foot: &usize| {
            let gap = |lowest: &Vec3| lowest.distance(self.extent(foot).centre());
            joints.contains(&foot) || lowest.is_some_and(|it| gap(it) < 0.25 * self.bounds.size().y)
        };
        match () {
            _ if self.is_called(limb, "wing wings") => PartKind::Wing,
            _ if feet.iter().any(ends_at) => PartKind::Leg,
            _ => PartKind::Arm,
        }
    }

    fn named(&self, terms: &'static str) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.skeleton.len()).filter(move |&joint| {
            self.words[joint].has(terms)
                && !self.words[joint].is_helper()
                && self.counts[joint][2] > 0
        })
    }

    /// The joint, outside the limbs, whose vertices reach farthest in a direction.
    fn extremity(&self, limbs: &[usize], direction: Vec3) -> Option<usize> {
        let limbs: Vec<_> = limbs.iter().map(|&limb| self.skeleton.subtree(limb)).collect();
        let joints =
            (0..self.skeleton.len()).filter(|it| !limbs.iter().any(|limb| limb.contains(it)));
        let vertices =
            joints.flat_map(|joint| self.vertices[joint].iter().map(move |it| (joint, it)));
        Some(max_by(vertices, |(_, it)| it.dot(direction))?.0)
    }

    /// A blob whose head is most of it has none.
    fn head(&self, limbs: &[usize]) -> Option<usize> {
        let size = self.bounds.size();
        let is_smaller = |joint: usize, fraction: f32| {
            self.extent(joint).size().length() < fraction * size.length()
        };
        let by_shape = || {
            let end =
                self.extremity(limbs, if size.y > 1.3 * size.z { Vec3::Y } else { Vec3::Z })?;
            // The end may be a jaw or a crest.
            let above = self.skeleton.ancestors(end).take_while(|&joint| is_smaller(joint, 0.2));
            Some(above.last().unwrap_or(end))
        };
        let head = self.named("head").next().or_else(|| self.named("neck").next_back());
        head.or_else(by_shape).filter(|&head| is_smaller(head, 0.75))
    }

    fn tail(&self, limbs: &[usize], head: Option<usize>) -> Option<usize> {
        let by_shape = || {
            let hips = limbs.iter().map(|&limb| self.positions[limb].z).reduce(f32::at_most)?;
            let end = self.extremity(limbs, Vec3::NEG_Z)?;
            let is_tail = |&joint: &usize| {
                let joints = self.skeleton.subtree(joint);
                self.positions[joint].z < hips
                    && !limbs.iter().chain(&head).any(|it| joints.contains(it))
            };
            std::iter::once(end).chain(self.skeleton.ancestors(end)).take_while(is_tail).last()
        };
        // A fish may be all tail.
        let is_part = |&tail: &usize| self.extent(tail).size().z < 0.7 * self.bounds.size().z;
        self.named("tail").find(is_part).or_else(|| by_shape().filter(is_part))
    }
}
