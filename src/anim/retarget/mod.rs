//! Plays one humanoid's clips on another, across joint names, rest poses and proportions.
//!
//! Each joint turns in the world as its counterpart does, once the two rest poses are lined up, so
//! the axes of neither rig matter. All the work is done with both bodies upright and facing +Z.

mod blade;
mod by_name;
mod by_shape;
mod humanoid;
mod links;
mod naming;
#[cfg(test)]
mod tests;

use glam::{Affine3A, Mat3A, Quat, Vec3};

pub use humanoid::{Humanoid, Limb, nearest_axis};
pub use naming::Words;

use super::{Bender, Clip, Pose, Skeleton};
use crate::math::{FloatOps, rigid};
use blade::Blade;
use links::Link;

/// A humanoid at rest.
struct Body<'a> {
    skeleton: &'a Skeleton,
    parts: Humanoid,
    rest: Vec<Affine3A>,
}

impl<'a> Body<'a> {
    fn of(skeleton: &'a Skeleton) -> Option<Self> {
        let mut body = Self { skeleton, parts: Humanoid::find(skeleton)?, rest: Vec::new() };
        body.rest = body.posed(skeleton.rest());
        Some(body)
    }

    fn space(&self) -> Affine3A {
        Affine3A::from_quat(self.parts.upright)
    }

    fn posed(&self, pose: &Pose) -> Vec<Affine3A> {
        let mut world = Vec::new();
        self.skeleton.append_matrices(pose, &self.space(), &mut world);
        world
    }

    fn playing(&self, clip: &Clip, time: f32) -> Vec<Affine3A> {
        let mut pose = self.skeleton.rest().clone();
        clip.sample(self.skeleton, time, &mut pose);
        self.posed(&pose)
    }

    /// How a joint has turned from its rest.
    fn turn(&self, world: &[Affine3A], joint: usize) -> Quat {
        Quat::from_affine3a(&rigid(&(world[joint] * self.rest[joint].inverse()))).normalize()
    }

    fn at(&self, joint: usize) -> Vec3 {
        self.rest[joint].translation.into()
    }

    fn direction(&self, from: usize, to: usize) -> Vec3 {
        (self.at(to) - self.at(from)).normalize_or(Vec3::Y)
    }

    fn length(&self, [top, middle, end]: Limb) -> f32 {
        self.at(top).distance(self.at(middle)) + self.at(middle).distance(self.at(end))
    }
}

pub struct Retarget<'a> {
    source: Body<'a>,
    target: Body<'a>,
    links: Vec<Link>,
    /// The source's joint that travels, if that is not left to its hips.
    source_root: Option<usize>,
    blade: Option<Blade>,
}

impl<'a> Retarget<'a> {
    /// `None` unless both are humanoids. `clips` are all of the source's.
    pub fn new(source: &'a Skeleton, clips: &[Clip], target: &'a Skeleton) -> Option<Self> {
        let (source, target) = (Body::of(source)?, Body::of(target)?);
        let source_root = source.skeleton.parent(source.parts.hips()).filter(|&root| {
            let ends = clips.iter().map(|clip| source.playing(clip, clip.duration)[root]);
            let least = 0.01 * source.length(source.parts.legs[0]);
            ends.into_iter().any(|end| source.at(root).distance(end.translation.into()) > least)
        });
        let links = links::between(&source, &target);
        let blade = Blade::between(&source, &target, &links);
        Some(Self { links, source, target, source_root, blade })
    }

    /// Whether the rigs are so alike that a clip's own keys serve. Broader shoulders do no harm.
    pub fn is_same_rig(&self) -> bool {
        let (source, target) = (&self.source, &self.target);
        let main = |body: &Body| [body.parts.arms, body.parts.legs].concat().concat();
        let near = 0.03 * source.length(source.parts.legs[0]);
        let hips_apart = source.at(source.parts.hips()).distance(target.at(target.parts.hips()));
        hips_apart < near
            && main(source).into_iter().zip(main(target)).all(|(from, to)| {
                target.skeleton.find(&source.skeleton.names()[from]) == Some(to)
                    && source
                        .skeleton
                        .rest()
                        .local(from)
                        .rotation
                        .angle_between(target.skeleton.rest().local(to).rotation)
                        < 0.05
            })
    }

    /// The target's units of travel for each of the source's: strides are as long as legs.
    pub fn stride(&self) -> f32 {
        let leg = |body: &Body| body.length(body.parts.legs[0]);
        leg(&self.target) / leg(&self.source)
    }

    pub fn source(&self) -> &Humanoid {
        &self.source.parts
    }

    /// The target's joint that a joint of the source leads, or else its nearest ancestor does; and
    /// how the source's joint would be turned on the target at rest, in the target file's space.
    pub fn counterpart(&self, joint: usize) -> Option<(usize, Quat)> {
        let mut chain = std::iter::once(joint).chain(self.source.skeleton.ancestors(joint));
        let link = chain.find_map(|own| self.links.iter().find(|link| link.leaders.0 == own))?;
        let turned = Quat::from_affine3a(&rigid(&self.source.rest[joint]));
        Some((link.joint, self.target.parts.upright.inverse() * link.align.inverse() * turned))
    }

    /// The joint that carries the travel of these clips, given the one that a character names.
    /// The hips sway and spin, so something above them does it better.
    pub fn carrier(&self, root: usize) -> usize {
        let above = self.target.skeleton.parent(root);
        above.filter(|_| root == self.target.parts.hips()).unwrap_or(root)
    }

    /// One of the source's clips for the target, with its travel on `carrier`.
    pub fn clip(&self, clip: &Clip, carrier: Option<usize>) -> Clip {
        let hips = self.source.parts.hips();
        let start = self.source.playing(clip, 0.0)[hips].translation;
        let drift = self.source.playing(clip, clip.duration)[hips].translation - start;
        let hips_travel =
            drift.with_y(0.0).length() > 0.5 * self.source.length(self.source.parts.legs[0]);
        Clip::bake(clip.name.clone(), self.target.skeleton, clip.duration, |time| {
            let led = self.source.playing(clip, time);
            let mut ground = match self.source_root {
                Some(root) => rigid(&(led[root] * self.source.rest[root].inverse())),
                None if hips_travel => {
                    Affine3A::from_translation((led[hips].translation - start).with_y(0.0).into())
                }
                None => Affine3A::IDENTITY,
            };
            ground.translation *= self.stride();
            let mut wanted = vec![None; self.target.rest.len()];
            if let Some(carrier) = carrier {
                wanted[carrier] = Some(ground * self.target.rest[carrier]);
            }
            for (link, (turn, place)) in self.links.iter().zip(self.follow(&led)) {
                let matrix3 = Mat3A::from_quat(turn) * self.target.rest[link.joint].matrix3;
                wanted[link.joint] = Some(Affine3A { matrix3, translation: place.into() });
            }
            let mut pose = self.pose_with(&wanted);
            let lift = self.blade.as_ref().map(|blade| blade.lift(&self.target, &led, &mut pose));
            self.join_hands(&led, lift.unwrap_or_default(), &mut pose);
            pose
        })
    }

    /// How each link is turned from its rest, and where it is.
    fn follow(&self, led: &[Affine3A]) -> Vec<(Quat, Vec3)> {
        let (source, target) = (&self.source, &self.target);
        let shift =
            |joint: usize| (Vec3::from(led[joint].translation) - source.at(joint)) * self.stride();
        let mut placed: Vec<(Quat, Vec3)> = Vec::new();
        for &Link { joint, parent, leaders: (first, second, share), align } in &self.links {
            let turn = source.turn(led, first).slerp(source.turn(led, second), share) * align;
            let place = parent.map_or(target.at(joint) + shift(first), |parent| {
                let (turn, place) = placed[parent];
                place + turn * (target.at(joint) - target.at(self.links[parent].joint))
            });
            placed.push((turn, place));
        }

        let height = |joint: usize| {
            let link = self.links.iter().position(|link| link.joint == joint);
            link.map_or(0.0, |link| placed[link].1.y)
        };
        let lowest = |body: &Body, rise: &dyn Fn(usize) -> f32| {
            let [left, right] = body.parts.legs.map(|[.., foot]| rise(foot));
            left.at_most(right)
        };
        // The lower foot is as far off the ground as its leader, and a fallen trunk lies on it.
        let to_stand = lowest(source, &|foot| shift(foot).y)
            - lowest(target, &|foot| height(foot) - target.at(foot).y);
        let [left, right] = target.parts.arms.map(|[shoulder, ..]| target.at(shoulder));
        let floor = target.at(target.parts.toes[0].unwrap_or(target.parts.legs[0][2])).y;
        let trunk = [target.parts.hips(), target.parts.chest(), target.parts.head()];
        let to_lie = trunk.map(|joint| {
            (floor + 0.25 * left.distance(right)).at_most(target.at(joint).y) - height(joint)
        });
        let lift = to_lie.into_iter().fold(to_stand, f32::at_least);
        placed.into_iter().map(|(turn, place)| (turn, place + Vec3::Y * lift)).collect()
    }

    /// The pose that puts these joints there, and leaves the others at rest on their parents.
    fn pose_with(&self, wanted: &[Option<Affine3A>]) -> Pose {
        let skeleton = self.target.skeleton;
        let (mut pose, mut world) = (skeleton.rest().clone(), Vec::new());
        for (joint, wanted) in wanted.iter().enumerate() {
            let mut local = pose.local(joint);
            let above: Affine3A =
                skeleton.parent(joint).map_or(self.target.space(), |above| world[above]);
            let own = wanted.map(|wanted| above.inverse() * wanted);
            let unscaled = own.map(|own| own * Affine3A::from_scale(local.scale.recip()));
            if let Some(own) = unscaled.filter(Affine3A::is_finite) {
                local.rotation = Quat::from_affine3a(&rigid(&own)).normalize();
                local.translation = own.translation.into();
                pose.set_local(joint, local);
            }
            world.push(above * local.matrix());
        }
        pose
    }

    /// Hands that meet on a hilt still meet, whatever the length of the arms. `lift` is how the
    /// hilt has been turned.
    fn join_hands(&self, led: &[Affine3A], lift: Quat, pose: &mut Pose) {
        let (source, target) = (&self.source, &self.target);
        let [left, right] = source.parts.arms.map(|[.., hand]| Vec3::from(led[hand].translation));
        let apart = lift * (left - right) / source.length(source.parts.arms[0]);
        let share = ((0.7 - apart.length()) / 0.25).at_most(1.0);
        let [arm, [.., other]] = target.parts.arms;
        if share > 0.0 && target.skeleton.subtree(arm[1]).contains(&arm[2]) {
            let mut bender = Bender::new(target.skeleton, pose, target.space());
            let goal = bender.position(other) + apart * target.length(arm);
            bender.reach(arm, bender.position(arm[2]).lerp(goal, share));
        }
    }
}
