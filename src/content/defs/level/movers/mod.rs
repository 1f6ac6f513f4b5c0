//! Movers: the parts of a level that move, such as lifts, doors, traps and gates. Where one is
//! depends only on its clock.

mod data;
mod gate;
mod navigation;
mod schedule;

use std::borrow::Cow;
use std::sync::Arc;

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) use data::MoverData;
pub(super) use gate::GateData;
pub use gate::{GateLook, GateLookData};

use super::compiler::LevelCompiler;
use super::layout::{NodeRoles, Origin, Shapes};
use super::model_collider::ModelCollider;
use super::{Blocks, Piece};
use crate::anim::Pose;
use crate::content::damage::Damage;
use crate::content::data::Spanned;
use crate::content::data::values::NamedTable;
use crate::content::{Feedback, Id, Model};
use crate::math::{Bounds, FloatOps};
use crate::physics::Layers;
use crate::physics::collision::{Instance, MoverPart, Shape};
use schedule::Schedule;

/// Metres that a mover may rise and fall by, and still count as staying in place.
const MAX_BOB: f32 = 0.35;
/// Gates and `[movers]` together.
const MAX_MOVERS: usize = 1_000;
/// The most parts that a level's movers may have, since each is placed again on every tick.
const MAX_MOVING_PARTS: usize = 10_000;

/// Something that a mover or a gate can stop.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Blockable {
    Fighters,
    /// Blades, shots and projectiles.
    Attacks,
    Sight,
    Camera,
}

#[derive(Clone)]
pub struct Mover {
    /// Identifies it in steps and saves.
    pub name: String,
    /// Where it is placed, without its scale.
    pub placement: Affine3A,
    pub body: MoverBody,
    motion: MoverMotion,
    pub schedule: Schedule,
    /// Everywhere that its model goes. It is empty for a gate.
    pub swept_bounds: Bounds,
    /// Whether it hardly leaves the space that it starts in, as a turntable or a bobbing raft does.
    stays_in_place: bool,
    pub starts_open: bool,
    /// A rule, a thing or a script opens or shuts a mover of this name.
    pub is_worked_by_rule: bool,
    layers: Layers,
    pub damage: Option<Damage>,
    pub crush: Option<f32>,
    pub opens: Feedback,
    pub shuts: Feedback,
}

#[derive(Clone)]
pub enum MoverBody {
    Piece {
        model: Arc<Model>,
        roles: Arc<NodeRoles>,
        collider: Arc<ModelCollider>,
        scale: Affine3A,
    },
    /// A rectangle that is solid from the moment that it is shut until the moment that it is opened,
    /// so that nobody slips under it. Only its look rises and falls.
    Gate { look: Option<Id<GateLook>>, size: Vec2, wall: Shape },
}

#[derive(Clone, Debug)]
enum MoverMotion {
    Path {
        points: Vec<PathPoint>,
        pivot: Vec3,
    },
    /// An index into the model's clips.
    Clip(usize),
}

#[derive(Clone, Copy, Debug)]
struct PathPoint {
    position: Vec3,
    degrees: Vec3,
}

impl Blockable {
    fn layers(list: &[Self]) -> Layers {
        let layer = |blockable: &Self| match blockable {
            Self::Fighters => Layers::BODIES,
            Self::Attacks => Layers::ATTACKS,
            Self::Sight => Layers::SIGHT,
            Self::Camera => Layers::CAMERA,
        };
        list.iter().map(layer).fold(Layers::NONE, Layers::union)
    }
}

impl Mover {
    /// Where its path has taken it, without its scale.
    pub fn frame(&self, clock: f32) -> Affine3A {
        let MoverMotion::Path { points, pivot } = &self.motion else { return self.placement };
        let (from, to, fraction) = self.schedule.progress(clock);
        let position = points[from].position.lerp(points[to].position, fraction);
        let [pitch, yaw, roll] =
            points[from].degrees.lerp(points[to].degrees, fraction).to_array().map(f32::to_radians);
        let rotation = Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll);
        self.placement
            * Affine3A::from_rotation_translation(rotation, position + *pivot - rotation * *pivot)
    }

    /// The transforms of its model's joints, in the model's space.
    pub fn joints(&self, clock: f32) -> Cow<'_, [Affine3A]> {
        let MoverBody::Piece { model, .. } = &self.body else { return Cow::Borrowed(&[]) };
        let Some(pose) = self.pose(clock) else { return model.skeleton.rest_matrices().into() };
        let mut joints = Vec::new();
        model.skeleton.append_matrices(&pose, &Affine3A::IDENTITY, &mut joints);
        joints.into()
    }

    /// Its model's pose, if a clip moves it.
    pub fn pose(&self, clock: f32) -> Option<Pose> {
        let (MoverBody::Piece { model, .. }, MoverMotion::Clip(clip)) = (&self.body, &self.motion)
        else {
            return None;
        };
        let ((from, to, fraction), clip) = (self.schedule.progress(clock), &model.clips[*clip]);
        let time = (from as f32 + (to as f32 - from as f32) * fraction) * clip.duration;
        let mut pose = model.skeleton.rest().clone();
        clip.sample(&model.skeleton, time, &mut pose);
        Some(pose)
    }

    /// Its collision. `index` is its place among the level's movers.
    pub fn instances(&self, index: usize, clock: f32, is_shut: bool) -> Vec<Instance> {
        let own = |(joint, mut instance): (usize, Instance)| {
            instance.layers = instance.layers.intersection(self.layers);
            instance.mover = Some(MoverPart { mover: index as u16, joint: joint as u32 });
            instance
        };
        match &self.body {
            MoverBody::Piece { roles, collider, scale, .. } => collider
                .instances(roles, &self.joints(clock), self.frame(clock) * *scale)
                .map(own)
                .collect(),
            MoverBody::Gate { wall, .. } => {
                let wall = Instance::new(wall, self.placement, Layers::ALL).filter(|_| is_shut);
                wall.map(|wall| own((0, wall))).into_iter().collect()
            }
        }
    }

    /// How one of its joints moves between two times.
    pub fn displacement(&self, joint: u32, [before, after]: [f32; 2]) -> Affine3A {
        let MoverBody::Piece { scale, .. } = &self.body else { return Affine3A::IDENTITY };
        let matrix = |clock| self.frame(clock) * *scale * self.joints(clock)[joint as usize];
        matrix(after) * matrix(before).inverse()
    }

    /// Fills in `swept_bounds` and `stays_in_place`.
    fn measured(self) -> Self {
        let MoverBody::Piece { model, roles, scale, .. } = &self.body else { return self };
        let bounds_at = |clock: f32| {
            let (joints, parts) = (
                self.joints(clock),
                model.parts.iter().filter(|part| roles.blocks[part.joint] != Blocks::Nothing),
            );
            let bounds =
                parts.map(|part| part.loose_bounds(&joints)).fold(Bounds::EMPTY, Bounds::union);
            bounds.transformed(&(self.frame(clock) * *scale))
        };
        let samples: Vec<Bounds> = self.schedule.samples().map(bounds_at).collect();
        let swept_bounds = samples.iter().copied().fold(Bounds::EMPTY, Bounds::union);
        let always = samples.iter().fold(swept_bounds, |common, sample| Bounds {
            min: common.min.max(sample.min),
            max: common.max.min(sample.max),
        });
        let (first, kept) = (samples[0].size(), always.size().max(Vec3::ZERO));
        // A model with a clip may be a fixed frame round a part that goes a long way.
        let stays_in_place = matches!(self.motion, MoverMotion::Path { .. })
            && kept.x * kept.z >= 0.7 * first.x * first.z
            && swept_bounds.size().y - first.y <= MAX_BOB.at_least(0.2 * first.y);
        Self { swept_bounds, stays_in_place, ..self }
    }

    pub(super) fn pieces_at_stops(&self) -> Vec<Piece> {
        let MoverBody::Piece { model, roles, scale, .. } = &self.body else { return Vec::new() };
        let stops = self.schedule.stops().into_iter().map(|stop| stop.start);
        let piece = |clock| Piece {
            model: model.clone(),
            transform: self.frame(clock) * *scale,
            roles: roles.clone(),
            origin: Origin::default(),
        };
        let clocks = stops.chain([self.schedule.initial_clock(!self.starts_open)]);
        clocks.filter(|_| self.layers.meets(Layers::BODIES)).map(piece).collect()
    }

    /// Text that changes whenever its shape or its path does.
    pub fn describe_geometry(&self) -> String {
        let frame = self.placement.to_cols_array();
        match &self.body {
            MoverBody::Gate { size, .. } => format!("{frame:?} {size}"),
            MoverBody::Piece { model, scale, .. } => {
                format!("{frame:?} {} {scale} {:?}", model.id, self.motion)
            }
        }
    }
}

impl LevelCompiler<'_, '_> {
    /// The gates, and then the other movers.
    pub(super) fn movers(
        &mut self,
        gates: &NamedTable<GateData>,
        movers: &NamedTable<Spanned<MoverData>>,
    ) -> Vec<Mover> {
        let mut names =
            gates.0.iter().map(|(name, _)| name).chain(movers.0.iter().map(|(name, _)| name));
        if let Some(extra) = names.nth(MAX_MOVERS) {
            self.context
                .loader
                .error(extra.span(), format!("a level has at most {MAX_MOVERS} gates and movers"));
            return Vec::new();
        }
        let mut all: Vec<Mover> =
            gates.0.iter().filter_map(|(name, gate)| self.gate(name.get_ref(), gate)).collect();
        let (mut shapes, mut parts) = (Shapes::default(), 0);
        for (name, data) in &movers.0 {
            if gates.names().any(|gate| gate == name.get_ref()) {
                self.context.loader.error(name.span(), "a gate has this name; choose another");
            }
            let Some(mover) = self.mover(name, data, &mut shapes) else { continue };
            if let MoverBody::Piece { model, .. } = &mover.body {
                parts += model.transform_count();
            }
            if parts > MAX_MOVING_PARTS {
                let message = format!(
                    "a level's movers have at most {MAX_MOVING_PARTS} nodes in all; join the model's meshes"
                );
                self.context.loader.error(name.span(), message);
                break;
            }
            all.push(mover.measured());
        }
        all
    }
}
