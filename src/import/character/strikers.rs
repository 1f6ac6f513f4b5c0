//! The parts of a body that might strike in a clip.

use glam::Vec3;

use super::anatomy::{BodyPart, PartKind};
use super::clips::ImportedClip;
use super::{MeasuredBody, max_by};
use crate::math::FloatOps;

/// The length of a creature's striker, in metres. It must also catch a foe that is close.
const CREATURE_LENGTH: f32 = 0.55;
/// The words that say which parts an attack is made with.
const NAMED_ATTACKS: [(&str, &[PartKind]); 4] = [
    ("bite biting headbutt peck gore chomp", &[PartKind::Head]),
    ("kick kicking stomp", &[PartKind::Leg]),
    ("punch claw swipe scratch slash", &[PartKind::Arm, PartKind::Leg, PartKind::Wing]),
    ("tail sting", &[PartKind::Tail]),
];

/// A blade, fist, foot or snout: a segment attached to a joint, given at rest in character space.
#[derive(Clone)]
pub struct Striker {
    pub name: String,
    /// Without a joint, it is fixed relative to the fighter.
    pub joint: Option<usize>,
    pub from: Vec3,
    pub to: Vec3,
}

pub fn of_body(body: &MeasuredBody, imported: &ImportedClip) -> Vec<Striker> {
    let Some(humanoid) = &body.humanoid else { return of_creature(body, imported) };
    let (kind, limbs) = if imported.words.has("kick kicking") {
        ("boot", humanoid.legs)
    } else {
        ("fist", humanoid.arms)
    };
    let striker = |([_, middle, end], side): ([usize; 3], &str)| {
        let from = body.position(end);
        let direction = (from - body.position(middle)).normalize_or(Vec3::Z);
        let lengths = body.subtree_vertices(end).map(|position| (position - from).dot(direction));
        let to = from + direction * lengths.fold(0.1, f32::at_least);
        Striker { name: format!("{kind}_{side}"), joint: Some(end), from, to }
    };
    limbs.into_iter().zip(["l", "r"]).map(striker).collect()
}

fn of_creature(body: &MeasuredBody, imported: &ImportedClip) -> Vec<Striker> {
    let parts = &body.anatomy.parts;
    let is_fit = |(terms, kinds): &(&str, &[PartKind])| {
        imported.words.has(terms) && parts.iter().any(|part| kinds.contains(&part.kind))
    };
    let named = NAMED_ATTACKS.into_iter().find(is_fit);
    let may_strike = |(_, part): &(usize, &BodyPart)| match named {
        Some((_, kinds)) => kinds.contains(&part.kind),
        None => part.kind != PartKind::Trunk || body.anatomy.head.is_none(),
    };
    let striker = |(index, part): (usize, &BodyPart)| {
        let vertices = part.vertices(&body.joint_vertices);
        let (root, number) = (body.position(part.joints[0]), index + 1);
        let name = match part.kind {
            PartKind::Head => "jaws".into(),
            PartKind::Trunk => "bulk".into(),
            PartKind::Tail => "tail_tip".into(),
            _ => format!("limb_{number}"),
        };
        let (joint, to, direction) = match part.kind {
            PartKind::Head | PartKind::Trunk => {
                let (joint, front) = max_by(vertices, |(_, position)| position.z)?;
                let middle = body.bounds_of([part]).centre();
                (joint, middle.with_z(front.z), Vec3::Z)
            }
            _ => {
                let (joint, tip) = max_by(vertices, |(_, position)| position.distance(root))?;
                (joint, tip, (tip - root).normalize_or(Vec3::Z))
            }
        };
        Some(Striker { name, joint: Some(joint), from: to - direction * CREATURE_LENGTH, to })
    };
    parts.iter().enumerate().filter(may_strike).filter_map(striker).collect()
}

/// The space from the middle of the body to some way in front of it, for an attack that has no part
/// to follow.
pub fn ahead(body: &MeasuredBody, distance: f32) -> Striker {
    let from = Vec3::Y * body.core.centre().y.at_most(1.1);
    let to = from.with_z(body.core.max.z.at_least(body.radius()) + distance);
    Striker { name: "front".into(), joint: None, from, to }
}
