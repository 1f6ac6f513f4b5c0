//! Where a move's strikes land as they were animated, which is what warping starts from.

use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::Move;
use crate::anim::{HookRef, Pose, RigHierarchy, RigPose};
use crate::content::character::BodyCapsule;
use crate::content::defs::rig::Rig;
use crate::math::FloatOps;
use crate::math::time::{Flicks, seconds};
use crate::physics::sphere_cast::closest_point_on_segment;

/// The number of steps in which a strike window is searched.
const STEPS: Flicks = 32;
/// The height of an opponent's chest, as a fraction of its own.
const CHEST_HEIGHT: f32 = 0.67;
/// A metre above or below the chest counts as much against a contact as this many metres of miss.
const HEIGHT_COST: f32 = 0.2;

/// The strikes of one move that can be aimed up and down.
#[derive(Debug)]
pub struct Blows {
    /// The joint at which the body bends to aim them.
    pub joint: usize,
    /// In order of time.
    pub all: Vec<Blow>,
}

/// One strike, at the moment when it is nearest to an opponent who stands at the move's ideal
/// distance. Points are in metres from the fighter's feet, with +Z ahead.
#[derive(Debug)]
pub struct Blow {
    /// The clip times at which it opens, lands and closes.
    pub from: Flicks,
    pub lands: Flicks,
    pub to: Flicks,
    /// The tracer's base and tip.
    pub blade: [Vec3; 2],
    /// The point of the tracer that lands.
    pub contact: Vec3,
    /// The position of the joint that bends.
    pub pivot: Vec3,
    /// The height of the opponent that it was animated against.
    pub opponent_height: f32,
}

impl Blows {
    /// Returns `None` if no strike follows a joint. `body` is already scaled.
    pub(super) fn measure(definition: &Move, rig: &Rig, body: &BodyCapsule) -> Option<Self> {
        let Move { timeline, motion, aim, scale, .. } = definition;
        let strikes =
            timeline.entries.iter().filter_map(|entry| Some((entry, entry.strike.as_ref()?)));
        let mut tracers = strikes.clone().flat_map(|(_, strike)| &strike.tracers);
        let joint = tracers.find_map(|tracer| bending_joint(rig, tracer.hook?))?;
        let (hierarchy, first_time) = (&rig.hierarchy, timeline.first_attack_time()?);
        let skeleton = hierarchy.skeleton(RigHierarchy::BODY);
        // A monster that is built at its full size is usually animated against a human.
        let usual_height = body.height.0.at_most(BodyCapsule::default().height.0 * scale);
        let radius = body.radius.0 * usual_height / body.height.0;
        let (mut pose, mut world) = (Pose::default(), RigPose::default());

        let all = strikes.filter_map(|(entry, strike)| {
            let from = entry.from;
            let to = entry.to.unwrap_or(from).min(timeline.duration).max(from);
            let mut best = None::<(f32, Blow)>;
            for lands in (0..=STEPS).map(|step| from + (to - from) * step / STEPS) {
                pose.set_from_sample(&motion.sample(skeleton, seconds(lands)));
                let root = Affine3A::from_scale(Vec3::splat(*scale));
                hierarchy.write_world_pose(&pose, &root, &mut world);
                let travel = timeline.travel(motion, first_time, lands).offset.z;
                let travel = if definition.root_motion { travel } else { 0.0 };
                let gap = (aim.distance - travel).at_least(aim.stop.at_most(aim.distance));
                let opponent = Vec3::Z * (gap.at_least(body.radius.0) + radius);
                for tracer in &strike.tracers {
                    let bends = |hook: &HookRef| bending_joint(rig, *hook) == Some(joint);
                    let Some(hook) = tracer.hook.filter(bends) else { continue };
                    let frame = hierarchy.hook_world(&world, hook);
                    let base = Vec3::from(frame.translation);
                    let along = Vec3::from(frame.matrix3.z_axis).normalize_or(Vec3::Z);
                    let blade = [base, base + along * tracer.length * *scale];
                    let chest = opponent.with_y(usual_height * CHEST_HEIGHT);
                    let squash = Vec3::new(1.0, HEIGHT_COST, 1.0);
                    let nearest =
                        closest_point_on_segment(blade.map(|end| end * squash), chest * squash);
                    let contact = nearest / squash;
                    let cost = contact.xz().distance(chest.xz())
                        + (contact.y - chest.y).abs() * HEIGHT_COST;
                    if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                        let pivot = hierarchy.joints(&world, RigHierarchy::BODY)[joint];
                        let pivot = pivot.translation.into();
                        let opponent_height =
                            (contact.y / CHEST_HEIGHT).clamp(usual_height, body.height.0);
                        let blow = Blow { from, lands, to, blade, contact, pivot, opponent_height };
                        best = Some((cost, blow));
                    }
                }
            }
            best.map(|(_, blow)| blow)
        });
        Some(Self { joint, all: all.collect() })
    }
}

/// The waist, if the hook is on the upper body. Otherwise it is the highest joint that moves the
/// hook and lifts no other foot, such as the hip for a kick and the neck for a bite.
fn bending_joint(rig: &Rig, mut hook: HookRef) -> Option<usize> {
    while let Some(hanger) = rig.hierarchy.hanger(hook.piece) {
        hook = hanger.from;
    }
    let (skeleton, joint) = (rig.hierarchy.skeleton(RigHierarchy::BODY), hook.hook.joint?);
    let chain = std::iter::once(joint).chain(skeleton.ancestors(joint));
    if let Some(mask) = rig.upper_body.as_ref().filter(|mask| mask[joint] > 0.0) {
        return chain.take_while(|&above| mask[above] > 0.0).last();
    }
    let planted = rig.legs.iter().filter(|[hip, ..]| !skeleton.subtree(*hip).contains(&joint));
    let is_free =
        |above: &usize| planted.clone().all(|[.., foot]| !skeleton.subtree(*above).contains(foot));
    chain.clone().take_while(is_free).last().or(chain.last())
}
