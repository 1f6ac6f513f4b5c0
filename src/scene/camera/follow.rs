//! What a camera is centred on: its viewer, a little late, or the middle of a group.

use glam::{Quat, Vec3};
use smallvec::SmallVec;

use super::easing::Interpolated;
use crate::content::CameraRig;
use crate::math::Bounds;
use crate::math::time::TICK_SECONDS;
use crate::scene::spatial;
use crate::sim::{FighterId, FighterRef, Fighters, Sim};

/// A group holds the players, and at most this many of the nearest enemies.
const MAX_ENEMIES: usize = 12;
/// The fraction of the way from the middle of the image to its edge that a group may fill.
const FILL: f32 = 0.8;
/// Under a shared camera, the HUD takes up the top and the bottom.
const SHARED_FILL: f32 = 0.65;
// Each rate is the fraction of the remaining distance that is covered in a tick.
const CENTRING_RATE: f32 = 0.1;
const SHARED_CENTRING_RATE: f32 = 0.2;
/// The camera draws back quickly, so that nobody leaves the image, and comes in slowly.
const OUT_RATE: f32 = 0.12;
const IN_RATE: f32 = 0.025;
/// The most metres by which the camera trails, or a long fall would leave it behind.
const MAX_TRAIL: f32 = 3.0;
/// A shared camera leaves a dead player behind once no living one is within this many metres.
const FALLEN_RANGE: f32 = 14.0;

/// How a camera differs from one that is rigidly attached to its viewer.
#[derive(Clone, Copy, Default)]
pub struct FollowOffset {
    /// From the viewer's pivot to the point that the camera turns about.
    pub shift: Vec3,
    /// Metres by which it draws back.
    pub extra: f32,
}

/// Everything is relative to the first viewer. A teleport takes the camera along, unless it is shared.
#[derive(Default)]
pub struct Follow {
    trail: Vec3,
    /// The middle of the group, eased once and then again so that it starts gently too.
    centre: [Vec3; 2],
    /// On the last tick and on this one.
    shift: [Vec3; 2],
    extra: Interpolated,
    /// Where the viewer stood on the last tick.
    last_feet: Option<Vec3>,
}

impl Follow {
    /// `viewer` is the first of `viewers`.
    pub fn tick(
        &mut self,
        sim: &Sim,
        (viewer, viewers): (&FighterRef, &[FighterId]),
        rig: &CameraRig,
        rotation: Quat,
        aspect: f32,
    ) {
        let (feet, is_shared) = (viewer.body.position_at(1.0), viewers.len() > 1);
        let last_feet = self.last_feet.replace(feet);
        let is_first = last_feet.is_none();
        let rate = |usual: f32| if is_first { 1.0 } else { usual };
        let moved = feet - viewer.body.position_at(0.0);
        if is_shared {
            // It stays where it is in the world, so that it follows nobody more than the others.
            let travelled = feet - last_feet.unwrap_or(feet);
            self.centre = self.centre.map(|centre| centre - travelled);
            self.shift[1] -= travelled - moved;
        } else {
            let kept = if rig.lag() > 0.0 { (-TICK_SECONDS / rig.lag()).exp() } else { 0.0 };
            self.trail = ((self.trail - moved) * kept).clamp_length_max(MAX_TRAIL);
        }

        let is_framing = is_shared || rig.frame.is_some();
        let group = if is_framing { group(sim, viewers, rig) } else { Vec::new() };
        let middle = Bounds::from_points(group.iter().map(|capsule| capsule.feet)).centre();
        let goal = if group.is_empty() { Vec3::ZERO } else { middle - viewer.body.now.position };
        let centring = rate(if is_shared { SHARED_CENTRING_RATE } else { CENTRING_RATE });
        self.centre[0] = self.centre[0].lerp(goal, centring);
        self.centre[1] = self.centre[1].lerp(self.centre[0], centring);
        let shift = self.trail + self.centre[1];
        self.shift = [if is_first { shift } else { self.shift[1] }, shift];

        let (framing, scale) = (rig.framing(0.0), viewer.camera_scale());
        let focus = feet + shift + Vec3::Y * framing.height * scale;
        let slope =
            (framing.field_of_view / 2.0).tan() * if is_shared { SHARED_FILL } else { FILL };
        let needed = group.iter().flat_map(|capsule| {
            [0.0, capsule.height].map(|height| {
                let local = rotation.inverse() * (capsule.feet + Vec3::Y * height - focus);
                let across = local.x.abs() + capsule.radius + framing.shoulder.abs() * scale;
                (across / aspect).max(local.y.abs()) / slope - local.z
            })
        });
        let extra = (needed.fold(0.0, f32::max) - framing.distance * scale).max(0.0);
        self.extra.approach(extra, rate(if extra > self.extra.now { OUT_RATE } else { IN_RATE }));
        if is_first {
            self.extra = Interpolated::still(extra);
        }
    }

    pub fn offset(&self, alpha: f32) -> FollowOffset {
        FollowOffset {
            shift: self.shift[0].lerp(self.shift[1], alpha),
            extra: self.extra.at(alpha),
        }
    }
}

/// The viewers whom their camera keeps in view: the living, and the dead who lie near them.
pub fn framed_players<'a>(
    fighters: &'a Fighters,
    viewers: &[FighterId],
) -> SmallVec<[FighterRef<'a>; 4]> {
    let all = viewers.iter().filter_map(|&id| fighters.get(id));
    let living = all.clone().filter(|viewer| viewer.vitals.is_alive());
    let is_framed = |viewer: &FighterRef| {
        let distances =
            living.clone().map(|it| it.body.now.position.distance(viewer.body.now.position));
        distances.reduce(f32::min).is_none_or(|nearest| nearest <= FALLEN_RANGE)
    };
    all.filter(is_framed).collect()
}

/// The viewers, and the living players and enemies within the camera's `frame` of the first.
fn group(sim: &Sim, viewers: &[FighterId], rig: &CameraRig) -> Vec<spatial::FighterCapsule> {
    let fighters = sim.fighters();
    let mut all = framed_players(&fighters, viewers);
    if let Some((viewer, range)) = all.first().copied().zip(rig.frame) {
        let (feet, faction) = (viewer.body.now.position, viewer.identity.faction);
        let players = sim.players().iter().filter_map(|player| fighters.get(player.fighter));
        all.extend(players.filter(|player| {
            player.vitals.is_alive() && player.body.now.position.distance(feet) <= range.0
        }));
        let enemies = spatial::nearest_fighters(sim, feet, (MAX_ENEMIES, range.0), Some(faction));
        all.extend(enemies.into_iter().filter_map(|id| fighters.get(id)));
    }
    all.iter()
        .map(|fighter| spatial::FighterCapsule {
            id: fighter.id,
            feet: fighter.body.now.position,
            height: fighter.character.body.height.0,
            radius: fighter.character.body.radius.0,
        })
        .collect()
}
