//! Decides where the camera is: it blends from one of the level's cameras to the next, and lays
//! moves' shots and cutscenes over them.

use glam::{FloatExt, Vec3};

use super::angles::CameraAngles;
use super::arm::{clear_fraction, clearance};
use super::easing::{Interpolated, smoothstep};
use super::follow::Follow;
use super::move_shot::{MoveShot, OpenShot};
use super::projection::Camera;
use super::spring_arm::{BLEND_RATE, SpringArm};
use crate::content::level::Cutscene;
use crate::content::{CameraRig, Id};
use crate::math::{angle_delta, look_rotation, yaw_direction};
use crate::scene::viewers::{camera_of_view, rig_for};
use crate::sim::{FighterId, FighterRef, Sim};

/// The most cameras, and the most shots, that are blended at once.
const MAX_LAYERS: usize = 4;
/// Under a fixed camera, sounds are heard from no further than this many metres from the viewer.
const MAX_LISTENER_DISTANCE: f32 = 5.0;
/// A fixed camera passes through the level, so it fades more of it, as if it had pulled back by
/// this many metres.
const FIXED_PULLBACK: f32 = 1.5;

#[derive(Default)]
pub struct Director {
    /// Oldest first. Each is blended over those before it.
    layers: Vec<Layer>,
    shots: Vec<MoveShot>,
}

/// One of the level's cameras, while any of it shows.
struct Layer {
    id: Id<CameraRig>,
    weight: Interpolated,
    /// Where the viewer last looked through a camera that it can turn.
    angles: CameraAngles,
    follow: Follow,
    arm: SpringArm,
    /// How far a fixed camera has changed for a weapon with sights, from 0 to 1.
    sights: Interpolated,
}

/// The camera at one moment.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    pub camera: Camera,
    /// The point that it turns about.
    focus: Vec3,
    /// Metres by which it has pulled back to show more than the viewer.
    pub pullback: f32,
    /// How far in front of the camera sounds are heard from, in metres.
    pub listener_distance: f32,
    /// How much of it is a fixed camera, and how much a move's shot, each from 0 to 1.
    fixed: f32,
    pub shot: f32,
}

impl Director {
    /// Several `viewers` share the camera. `aspect` is the view's width divided by its height.
    pub fn tick(&mut self, sim: &Sim, viewers: &[FighterId], aspect: f32) {
        let fighters = sim.fighters();
        let Some(viewer) = fighters.get(viewers[0]) else { return };
        let id = camera_of_view(sim, viewers).0;
        let angles = CameraAngles::of_fighter(sim, viewer.id, 1.0);
        if self.layers.last().is_none_or(|top| top.id != id) {
            self.layers.push(Layer::new(id, angles));
        }
        for layer in &mut self.layers {
            let rig = &rig_for(sim, layer.id, viewers);
            // A fixed camera's view is only the direction of the stick.
            if viewer.controls.intent.aim.is_none() {
                layer.angles = angles;
            }
            layer.weight.fade(true, rig.blend());
            layer.tick(sim, (&viewer, viewers), rig, aspect);
        }
        drop_covered(&mut self.layers, |layer| layer.weight);

        // One player's shot would hide the others.
        let mut open = OpenShot::find(sim, &viewer).filter(|_| viewers.len() == 1);
        let new = open.filter(|open| self.shots.last().is_none_or(|top| !top.is_of(open)));
        self.shots.extend(new.map(|open| MoveShot::new(sim, open)));
        let is_covered = open.is_some();
        // The newest comes first, and takes the window.
        self.shots.iter_mut().rev().for_each(|shot| shot.tick(sim, open.take(), is_covered));
        self.shots.retain(|shot| shot.weight.last > 0.0 || shot.weight.now > 0.0);
        drop_covered(&mut self.shots, |shot| shot.weight);
    }

    /// `angles` are those of a camera that the viewer can turn. `orbit` turns a fixed one, and leaves
    /// out moves' shots.
    pub fn viewpoint(
        &self,
        sim: &Sim,
        viewers: &[FighterId],
        alpha: f32,
        angles: CameraAngles,
        orbit: Option<f32>,
    ) -> Viewpoint {
        let (fighters, (id, chosen)) = (sim.fighters(), camera_of_view(sim, viewers));
        let field_of_view = chosen.framing(0.0).field_of_view;
        let plain = Camera { rotation: angles.rotation(), field_of_view, ..Camera::default() };
        if let Some(cutscene) = sim.cutscene() {
            let progress = ((cutscene.age as f32 + alpha) / cutscene.duration as f32).min(1.0);
            let Cutscene { path: [from, to], look } = *cutscene.item;
            let position = from.lerp(to, smoothstep(progress));
            let camera = Camera { position, rotation: look_rotation(look - position), ..plain };
            return Viewpoint::of(camera, look);
        }
        let Some(viewer) = fighters.get(viewers[0]) else {
            return Viewpoint::of(plain, Vec3::ZERO);
        };
        let place = |layer: &Layer| {
            let angles = if chosen.is_fixed() { layer.angles } else { angles };
            let rig = rig_for(sim, layer.id, viewers);
            layer.viewpoint(sim, &viewer, &rig, alpha, angles, orbit.unwrap_or(0.0))
        };
        let first = self.layers.first().map_or_else(|| place(&Layer::new(id, angles)), place);
        let layers = self.layers.iter().skip(1).map(|layer| (place(layer), layer.weight));
        let shots = self.shots.iter().filter(|_| orbit.is_none()).map(|shot| {
            let (camera, look) = shot.camera(sim, alpha);
            (Viewpoint { shot: 1.0, ..Viewpoint::of(camera, look) }, shot.weight)
        });
        layers.chain(shots).fold(first, |under, (over, weight)| match weight.at(alpha) {
            ..=0.0 => under,
            1.0.. => over,
            weight => under.blend(over, smoothstep(weight)).inside(sim, clearance(&viewer)),
        })
    }
}

/// Removes what lies under a layer that has fully blended in, and the oldest of too many.
fn drop_covered<T>(layers: &mut Vec<T>, weight: impl Fn(&T) -> Interpolated) {
    let covering =
        layers.iter().rposition(|layer| weight(layer).last.min(weight(layer).now) >= 1.0);
    layers.drain(..covering.unwrap_or(0).max(layers.len().saturating_sub(MAX_LAYERS)));
}

impl Layer {
    fn new(id: Id<CameraRig>, angles: CameraAngles) -> Self {
        let (weight, follow, arm, sights) = Default::default();
        Self { id, weight, angles, follow, arm, sights }
    }

    fn tick(
        &mut self,
        sim: &Sim,
        (viewer, viewers): (&FighterRef, &[FighterId]),
        rig: &CameraRig,
        aspect: f32,
    ) {
        let fixed = rig.fixed_angles().map(|(yaw, pitch)| CameraAngles { yaw, pitch });
        self.follow.tick(
            sim,
            (viewer, viewers),
            rig,
            fixed.unwrap_or(self.angles).rotation(),
            aspect,
        );
        self.sights.approach((viewer.moveset.has_sights && viewers.len() == 1).into(), BLEND_RATE);
        if fixed.is_none() {
            self.arm.tick(sim, viewer, rig, self.angles, self.follow.offset(1.0));
        }
    }

    fn viewpoint(
        &self,
        sim: &Sim,
        viewer: &FighterRef,
        rig: &CameraRig,
        alpha: f32,
        angles: CameraAngles,
        orbit: f32,
    ) -> Viewpoint {
        let offset = self.follow.offset(alpha);
        let Some((yaw, pitch)) = rig.fixed_angles() else {
            let (camera, focus) = self.arm.camera(sim, viewer, rig, alpha, angles, offset);
            return Viewpoint {
                pullback: self.arm.pullback(alpha),
                ..Viewpoint::of(camera, focus)
            };
        };
        let (framing, scale) = (rig.framing(self.sights.at(alpha)), viewer.camera_scale());
        let rotation = CameraAngles { yaw: yaw + orbit, pitch }.rotation();
        let shoulder = yaw_direction(yaw + orbit).cross(Vec3::Y) * framing.shoulder;
        let focus = viewer.body.position_at(alpha)
            + (Vec3::Y * framing.height + shoulder) * scale
            + offset.shift;
        let distance = framing.distance * scale + offset.extra;
        let position = focus - rotation * Vec3::Z * distance;
        let field_of_view = framing.field_of_view;
        Viewpoint {
            pullback: FIXED_PULLBACK,
            listener_distance: (distance - MAX_LISTENER_DISTANCE).max(0.0),
            fixed: 1.0,
            ..Viewpoint::of(
                Camera { position, rotation, field_of_view, ..Camera::default() },
                focus,
            )
        }
    }
}

impl Viewpoint {
    pub fn of(camera: Camera, focus: Vec3) -> Self {
        Self { camera, focus, pullback: 0.0, listener_distance: 0.0, fixed: 0.0, shot: 0.0 }
    }

    /// Where sounds are heard from, and near which fighters get the most detail.
    pub fn listener(&self) -> Vec3 {
        self.camera.position + self.camera.rotation * Vec3::Z * self.listener_distance
    }

    /// The camera swings round the focus, since a straight path could pass through the fighters.
    fn blend(self, other: Self, weight: f32) -> Self {
        let [from, to] = [self, other].map(|it| CameraAngles::of_rotation(it.camera.rotation));
        let yaw = from.yaw + angle_delta(from.yaw, to.yaw) * weight;
        let rotation = CameraAngles { yaw, pitch: from.pitch.lerp(to.pitch, weight) }.rotation();
        let [near, far] =
            [self, other].map(|it| it.camera.rotation.inverse() * (it.camera.position - it.focus));
        let focus = self.focus.lerp(other.focus, weight);
        let mix = |part: fn(&Self) -> f32| part(&self).lerp(part(&other), weight);
        Self {
            camera: Camera {
                position: focus + rotation * near.lerp(far, weight),
                rotation,
                field_of_view: mix(|it| it.camera.field_of_view),
                near: mix(|it| it.camera.near),
            },
            focus,
            pullback: mix(|it| it.pullback),
            listener_distance: mix(|it| it.listener_distance),
            fixed: mix(|it| it.fixed),
            shot: mix(|it| it.shot),
        }
    }

    /// Keeps a blend of cameras that stay out of walls from swinging through one.
    fn inside(mut self, sim: &Sim, clearance: f32) -> Self {
        if self.fixed == 0.0 {
            let offset = self.camera.position - self.focus;
            let clear = clear_fraction(sim, self.focus, offset, clearance * 0.8);
            self.camera.position = self.focus + offset * clear;
        }
        self
    }
}
