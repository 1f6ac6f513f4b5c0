//! The shot that a move carries: where it puts the camera, and how far it has blended in.

use glam::{Quat, Vec3};

use super::arm::{clear_fraction, clearance};
use super::easing::{Interpolated, smoothstep};
use super::projection::Camera;
use crate::content::moves::CameraShot;
use crate::math::{look_rotation, yaw_of};
use crate::scene::spatial;
use crate::sim::{FighterId, FighterRef, Sim};

/// The mirror image of a shot is used if it has this much more of its length clear.
const MIRROR_GAIN: f32 = 0.15;
/// The fraction of the remaining way that the camera moves out in a tick, once a wall is passed.
const RECOVERY_RATE: f32 = 0.08;

/// One window of one playing of a move.
#[derive(Clone, Copy, PartialEq)]
struct WindowId {
    mover: FighterId,
    serial: u32,
    entry: usize,
}

/// A window with a shot that is open on this tick.
#[derive(Clone, Copy)]
pub struct OpenShot {
    id: WindowId,
    shot: CameraShot,
    /// How much of the window has passed, from 0 to 1.
    progress: f32,
    origin: Vec3,
    /// The middle of the mover's body, which is sure to be outside the level.
    middle: Vec3,
    yaw: f32,
    scale: f32,
    clearance: f32,
}

#[derive(Clone, Copy)]
struct Placement {
    look: Vec3,
    /// From `look` to where the camera would be in the open.
    offset: Vec3,
    /// The fraction of the offset that is used.
    length: f32,
}

pub struct MoveShot {
    open: OpenShot,
    /// From the shot's own axes to the world's. They stay as they were when the window opened,
    /// because fighters who swing each other round would spin the camera.
    rotation: Quat,
    axes: Vec3,
    /// On the last tick and on this one.
    placements: [Placement; 2],
    pub weight: Interpolated,
}

impl OpenShot {
    /// The viewer's own shot, or else that of a move which is aimed at it.
    pub fn find(sim: &Sim, viewer: &FighterRef) -> Option<Self> {
        let fighters = sim.fighters();
        let others = spatial::attackers_of(sim, viewer.id).filter_map(|id| fighters.get(id));
        std::iter::once(*viewer).chain(others).find_map(|mover| {
            let playing = mover.playing()?;
            let mut open = playing.entries(playing.active.open).rev();
            let (index, entry, shot) =
                open.find_map(|(index, entry)| Some((index, entry, **entry.shot.as_ref()?)))?;
            let target = playing.active.target.and_then(|target| fighters.get(target));
            let [feet, other] = [mover, target.unwrap_or(mover)].map(|it| it.body.position_at(1.0));
            let apart = (other - feet).with_y(0.0);
            let length = entry.to?.min(playing.definition.duration()) - entry.from;
            let passed = playing.active.step.upto - entry.from;
            Some(Self {
                id: WindowId { mover: mover.id, serial: playing.active.serial, entry: index },
                shot,
                progress: (passed as f32 / length.max(1) as f32).clamp(0.0, 1.0),
                origin: feet.lerp(other, shot.origin()),
                middle: feet + Vec3::Y * mover.height() * 0.6,
                yaw: if apart.length() > 0.2 { yaw_of(apart) } else { mover.body.now.yaw },
                scale: mover.camera_scale().max(target.map_or(0.0, |it| it.camera_scale())),
                clearance: clearance(viewer),
            })
        })
    }

    fn place(&self, sim: &Sim, rotation: Quat, axes: Vec3, progress: f32) -> Placement {
        let CameraShot { from, to, .. } = self.shot;
        let in_world = |point: Vec3| self.origin + rotation * (point * axes * self.scale);
        let to_look = in_world(self.shot.look()) - self.middle;
        // It leaves a little more room than the sphere that starts from it needs.
        let look =
            self.middle + to_look * clear_fraction(sim, self.middle, to_look, self.clearance * 1.1);
        let offset = in_world(from.lerp(to.unwrap_or(from), smoothstep(progress))) - look;
        Placement { look, offset, length: clear_fraction(sim, look, offset, self.clearance) }
    }
}

impl MoveShot {
    pub fn new(sim: &Sim, open: OpenShot) -> Self {
        let (rotation, mirrored) = (Quat::from_rotation_y(open.yaw), Vec3::new(-1.0, 1.0, 1.0));
        let room = |axes| {
            let lengths = [0.0, 0.5, 1.0].map(|at| open.place(sim, rotation, axes, at).length);
            lengths.into_iter().fold(1.0, f32::min)
        };
        let axes =
            if room(mirrored) > room(Vec3::ONE) + MIRROR_GAIN { mirrored } else { Vec3::ONE };
        let placements = [open.place(sim, rotation, axes, open.progress); 2];
        Self { open, rotation, axes, placements, weight: Interpolated::default() }
    }

    pub fn is_of(&self, open: &OpenShot) -> bool {
        self.open.id == open.id
    }

    /// `open` is its own window, if that is still open. After that the camera stays where it was,
    /// and fades out unless `is_covered` by a later shot.
    pub fn tick(&mut self, sim: &Sim, open: Option<OpenShot>, is_covered: bool) {
        let (last, is_open) = (self.placements[1], open.is_some());
        self.placements = [last; 2];
        if let Some(open) = open {
            let now = open.place(sim, self.rotation, self.axes, open.progress);
            let length = now.length.min(last.length + (now.length - last.length) * RECOVERY_RATE);
            (self.open, self.placements[1]) = (open, Placement { length, ..now });
        }
        let shot = &self.open.shot;
        match (is_open, is_covered) {
            (true, _) => self.weight.fade(true, shot.blend_in()),
            (false, true) => self.weight.advance(self.weight.now),
            (false, false) => self.weight.fade(false, shot.blend_out()),
        }
    }

    /// The camera, and the point that it looks at.
    pub fn camera(&self, sim: &Sim, alpha: f32) -> (Camera, Vec3) {
        let [last, now] = self.placements;
        let (look, offset) = (last.look.lerp(now.look, alpha), last.offset.lerp(now.offset, alpha));
        let length = last.length + (now.length - last.length) * alpha;
        let length = length.min(clear_fraction(sim, look, offset, self.open.clearance));
        let camera = Camera {
            position: look + offset * length,
            rotation: look_rotation(-offset),
            field_of_view: self.open.shot.field_of_view(),
            near: Camera::default().near.min(self.open.clearance / 3.0),
        };
        (camera, look)
    }
}
