//! Tells what a clip is from how the body moves, when its name does not say.

use glam::Vec3;

use super::clips::{ImportedClip, is_generic_name};
use super::roles::{self, ClipRole};
use super::strikes::DetectedStrike;
use super::{MeasuredBody, gaits, max_by, strikers};
use crate::math::FloatOps;

const MAX_CLIPS: usize = 32;
/// The seconds that one cycle or one action may last.
const DURATIONS: std::ops::Range<f32> = 0.25..8.0;
/// In metres a second.
const MIN_WALK_SPEED: f32 = 0.5;
const MIN_RUN_SPEED: f32 = 2.6;

/// Distances are averages over one vertex of each joint, as fractions of the body's size.
struct Motion {
    clip: usize,
    /// Whether it ends as it began.
    loops: bool,
    /// The farthest that it gets from its first frame.
    range: f32,
    /// Its height at the end, as a fraction of that at the start.
    final_height: f32,
    /// The speed of its planted feet.
    speed: f32,
}

impl Motion {
    fn measure(body: &MeasuredBody, clip: usize) -> Self {
        let frames = body.clips[clip].sample(body).frames;
        let joints = || (0..body.rest.len()).filter(|&it| !body.joint_vertices[it].is_empty());
        // A point on the skin shows a twist, which the joint's own position would not.
        let position = |frame: usize, joint: usize| {
            let to_frame = frames[frame][joint] * body.rest[joint].inverse();
            to_frame.transform_point3(body.joint_vertices[joint][0])
        };
        let mean =
            |of: &dyn Fn(usize) -> Vec3| joints().map(of).sum::<Vec3>() / joints().count() as f32;
        let distance = |frame: usize, drift: Vec3| {
            let moved = |joint| (position(frame, joint) - position(0, joint) - drift).abs();
            mean(&moved).length() / body.bounds.size().max_element()
        };
        let last = frames.len() - 1;
        let [start, end] = [0, last].map(|frame| mean(&|joint| position(frame, joint)));
        Self {
            clip,
            loops: distance(last, (end - start).with_y(0.0)) < 0.03,
            range: (0..=last).map(|frame| distance(frame, Vec3::ZERO)).fold(0.0, f32::at_least),
            final_height: end.y / start.y,
            speed: gaits::speed_of(body, &body.clips[clip]).unwrap_or(0.0),
        }
    }
}

/// Clips with a word for what each seems to be. Only roles that no name fills are given out.
pub fn labels(body: &MeasuredBody) -> Vec<(usize, &'static str)> {
    let clips = &body.clips;
    let lacks = |role: ClipRole| role.find_clip(clips).is_none();
    let (needs_gait, needs_attack) =
        (lacks(ClipRole::Walk) && lacks(ClipRole::Run), roles::attacks(clips).is_empty());
    // The names may be in another language.
    let is_foreign = needs_gait && needs_attack && body.idle().is_none() && lacks(ClipRole::Death);
    let is_unknown = |&index: &usize| {
        let imported: &ImportedClip = &clips[index];
        DURATIONS.contains(&imported.clip.duration)
            && (is_generic_name(&imported.title) || is_foreign && roles::may_idle(imported))
    };
    let unknown = (0..clips.len()).filter(is_unknown).take(MAX_CLIPS);
    let motions = unknown.map(|clip| Motion::measure(body, clip));
    let (strides, others): (Vec<_>, Vec<_>) =
        motions.partition(|it| it.loops && it.speed > MIN_WALK_SPEED);

    let mut labels = Vec::new();
    let [slowest, fastest] = [-1.0, 1.0].map(|sign| max_by(&strides, |it| it.speed * sign));
    if let Some((slowest, fastest)) = slowest.zip(fastest).filter(|_| needs_gait) {
        match fastest.speed > 1.3 * slowest.speed {
            true => labels.extend([(slowest.clip, "walk"), (fastest.clip, "run")]),
            false if fastest.speed > MIN_RUN_SPEED => labels.push((fastest.clip, "run")),
            false => labels.push((fastest.clip, "walk")),
        }
    }
    // A humanoid's still clip is its T-pose, and a borrowed idle is better.
    let least_range = if body.humanoid.is_some() { 1e-3 } else { 0.0 };
    let calm = others.iter().filter(|it| it.loops && (least_range..0.04).contains(&it.range));
    let idle = max_by(calm, |it| -it.range).map(|it| it.clip);
    labels.extend(idle.filter(|_| body.idle().is_none()).map(|clip| (clip, "idle")));
    let death = others.iter().find(|it| !it.loops && it.final_height < 0.6).map(|it| it.clip);
    labels.extend(death.filter(|_| lacks(ClipRole::Death)).map(|clip| (clip, "death")));
    // A humanoid's wave would pass for a punch, and it can borrow attacks.
    if needs_attack && body.humanoid.is_none() {
        let is_attack = |clip: &usize| {
            let strikers = strikers::of_body(body, &clips[*clip]);
            let strikes = DetectedStrike::find_all(body, &clips[*clip], &strikers, None);
            strikes.iter().any(|strike| strike.reach > strike.striker.to.z + 0.15)
        };
        let rest = others.iter().map(|it| it.clip).filter(|it| ![idle, death].contains(&Some(*it)));
        labels.extend(rest.filter(is_attack).map(|clip| (clip, "attack")));
    }
    labels
}
