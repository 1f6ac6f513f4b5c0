//! Chooses the strike in each attack, and the distance from which it lands.

use super::clips::ImportedClip;
use super::strikes::DetectedStrike;
use super::{MeasuredBody, max_by, strikers};
use crate::anim::PlaceholderClip;
use crate::math::FloatOps;

/// The radii of a typical enemy's capsule and of the thinner body inside it, in metres.
const ENEMY_CAPSULE_RADIUS: f32 = 0.45;
const ENEMY_BODY_RADIUS: f32 = 0.12;
/// A creature's tracer is widened, within these limits, until it would hit.
pub const CREATURE_WIDTHS: [f32; 2] = [0.25, 0.45];

pub struct Attack {
    pub name: String,
    pub clip: String,
    pub seconds: f32,
    pub strike: DetectedStrike,
}

/// The distance from the fighter to an enemy's capsule at which the strike lands well.
pub fn aim_distance(body: &MeasuredBody, strike: &DetectedStrike) -> f32 {
    // A blade cuts with its middle, and jaws with their tip.
    let overlap = if body.humanoid.is_some() { 0.2 } else { 0.0 };
    (strike.reach - ENEMY_CAPSULE_RADIUS - overlap).at_least(body.radius())
}

/// The width at which a tracer would touch an enemy at that distance.
pub fn needed_width(body: &MeasuredBody, strike: &DetectedStrike) -> f32 {
    strike.miss_distance(aim_distance(body, strike) + ENEMY_CAPSULE_RADIUS) - ENEMY_BODY_RADIUS
}

/// The hardest strike. A creature has no other attacks to borrow, so if no part of it would reach a
/// foe, it keeps the clip and strikes the space in front of it.
pub fn choose_strike(
    body: &MeasuredBody,
    imported: &ImportedClip,
    strikes: Vec<DetectedStrike>,
) -> Option<DetectedStrike> {
    let hardest = |strikes| max_by(strikes, |strike: &DetectedStrike| strike.force);
    if body.humanoid.is_some() {
        return hardest(strikes);
    }
    let (reaching, short) =
        strikes.into_iter().partition(|it| needed_width(body, it) < CREATURE_WIDTHS[1] - 0.1);
    // A horse kicks backwards.
    let is_backwards = imported.words.has("kick") && body.anatomy.feet.len() > 2;
    hardest(reaching).or_else(|| {
        let middle = [0.4, 0.55].map(|fraction| fraction * imported.clip.duration);
        let window = hardest(short).map_or(middle, |strike| strike.window);
        (!is_backwards).then(|| DetectedStrike::fixed(strikers::ahead(body, 0.5), window))
    })
}

/// A placeholder attack that throws the whole body forward.
pub fn ram(body: &MeasuredBody) -> Attack {
    let striker = strikers::ahead(body, PlaceholderClip::LUNGE.reach());
    let (clip, seconds) = (PlaceholderClip::LUNGE.name.into(), PlaceholderClip::LUNGE.duration());
    Attack {
        name: "ram".into(),
        clip,
        seconds,
        strike: DetectedStrike::fixed(striker, PlaceholderClip::LUNGE_SPAN),
    }
}
