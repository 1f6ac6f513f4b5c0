//! What a fighter is aiming at: a locked target, a likely foe, or what lies under the reticle.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::content::character::BodyCapsule;
use crate::content::{CameraFraming, Cameras, Content};
use crate::math::{FloatOps, look_rotation, yaw_direction};
use crate::physics::sphere_cast::time_of_impact;
use crate::physics::{CollisionWorld, Layers};
use crate::sim::world::grid::{Grid, Proxy};
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::{FighterId, FighterRef, Sim, ViewAngles};

/// The maximum range of the reticle, in metres.
const MAX_AIM_DISTANCE: f32 = 80.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AimTarget {
    pub target: Option<FighterId>,
    pub point: Vec3,
}

/// The parts of the world that aiming and casting read.
#[derive(Clone, Copy)]
pub struct AimContext<'a> {
    pub spatial: SpatialQueries<'a>,
    pub content: &'a Content,
    cameras: &'a Cameras,
    pub tick: u32,
}

impl AimTarget {
    pub fn at(point: Vec3) -> Self {
        Self { target: None, point }
    }

    pub fn on(proxy: &Proxy) -> Self {
        Self { target: Some(proxy.id), point: proxy.chest() }
    }

    /// Where its target stands, or else its point.
    pub fn position(self, grid: &Grid) -> Vec3 {
        self.target.and_then(|target| grid.find(target)).map_or(self.point, |proxy| proxy.position)
    }

    /// A copy whose point is where the target is now. If the target is gone, the point stays.
    pub fn refreshed(self, grid: &Grid) -> Self {
        self.target.and_then(|target| grid.find(target)).map_or(self, Self::on)
    }
}

impl<'a> AimContext<'a> {
    pub(in crate::sim) fn new(
        state: &crate::sim::State,
        content: &'a Content,
        grid: &'a Grid,
        collision: &'a CollisionWorld,
    ) -> Self {
        let spatial = SpatialQueries::new(grid, collision);
        let cameras = &content.level(state.setup.level).cameras;
        Self { spatial, content, cameras, tick: state.tick }
    }

    pub fn locked(&self, fighter: &FighterRef) -> Option<&'a Proxy> {
        fighter.lock.target.and_then(|target| self.spatial.grid.find(target))
    }

    /// What the player aims at through a weapon's sights.
    pub fn through_sights(&self, fighter: &FighterRef) -> AimTarget {
        self.locked(fighter).map_or_else(|| self.reticle(fighter), AimTarget::on)
    }

    /// What is under the player's reticle. With aim assist, it snaps to a foe that is near it.
    pub fn reticle(&self, fighter: &FighterRef) -> AimTarget {
        let SpatialQueries { grid, collision } = self.spatial;
        let eye = self.eye(fighter);
        let end = self.end_of_view(eye, fighter.aim_direction());
        let foes = grid.near(eye, MAX_AIM_DISTANCE).into_iter();
        let foes: Vec<&Proxy> =
            foes.filter(|proxy| proxy.can_be_hurt_by(fighter.identity.faction)).collect();
        let touches = foes.iter().filter_map(|proxy| {
            Some((time_of_impact(eye, end - eye, proxy.axis(), proxy.radius)?, *proxy))
        });
        if let Some((_, proxy)) = touches.min_by(|a, b| a.0.total_cmp(&b.0)) {
            // A shot comes from one side, so it must meet the ray inside the body and not at its
            // surface.
            let (vector, level) = (end - eye, (end - eye).xz());
            let deepest =
                (proxy.position - eye).xz().dot(level) / level.length_squared().at_least(1e-6);
            return AimTarget {
                target: Some(proxy.id),
                point: eye + vector * deepest.clamp(0.0, 1.0),
            };
        }
        let angle_to = |proxy: &Proxy| (proxy.chest() - eye).angle_between(end - eye);
        let assisted = foes.into_iter().filter(|proxy| {
            fighter.controls.intent.assist
                && angle_to(proxy) <= self.cameras.get(fighter.controls.camera).assist()
                && !collision.blocks_line(Layers::ATTACKS, eye, proxy.chest())
        });
        assisted
            .min_by(|a, b| angle_to(a).total_cmp(&angle_to(b)))
            .map_or(AimTarget::at(end), AimTarget::on)
    }

    /// Where a fighter with no target and no reticle aims. It is horizontal at the resting pitch.
    pub fn ahead(&self, fighter: &FighterRef) -> AimTarget {
        let view = fighter.controls.intent.view;
        let rest = if fighter.identity.is_player { ViewAngles::RESTING_PITCH } else { 0.0 };
        let direction = match fighter.controls.intent.aim {
            Some(_) => fighter.aim_direction(),
            None => ViewAngles::new(view.yaw(), view.pitch() - rest).direction(),
        };
        AimTarget::at(self.end_of_view(self.eye(fighter), direction))
    }

    /// The ground that is looked at, or else the ground under the end of the range.
    pub fn ground(&self, fighter: &FighterRef, range: f32) -> Vec3 {
        let (level, feet) = (self.spatial.collision, fighter.body.now.position);
        let (eye, direction) = (self.eye(fighter), fighter.aim_direction());
        let end = self.end_of_view(eye, direction) - direction * 0.1;
        let looked_at = match fighter.controls.intent.aim {
            Some(_) => {
                eye.move_towards(end, fighter.aim_offset().map_or(range / 2.0, Vec3::length))
            }
            None => end,
        };
        let above = feet + (looked_at - feet).clamp_length_max(range);
        let drop =
            level.cast_ray(Layers::ATTACKS, above + Vec3::Y * 0.1, Vec3::NEG_Y, MAX_AIM_DISTANCE);
        let ground = above.with_y(drop.map_or(feet.y, |hit| above.y + 0.1 - hit.distance));
        feet + (ground - feet).clamp_length_max(range * 0.999)
    }

    fn end_of_view(&self, eye: Vec3, direction: Vec3) -> Vec3 {
        let wall =
            self.spatial.collision.cast_ray(Layers::ATTACKS, eye, direction, MAX_AIM_DISTANCE);
        eye + direction * wall.map_or(MAX_AIM_DISTANCE, |hit| hit.distance)
    }

    /// The point beside the player through which the camera looks, or the chest under a fixed one.
    fn eye(&self, fighter: &FighterRef) -> Vec3 {
        if !fighter.identity.is_player || fighter.controls.intent.aim.is_some() {
            return fighter.chest();
        }
        let framing = self
            .cameras
            .get(fighter.controls.camera)
            .framing(f32::from(fighter.moveset.has_sights));
        let pivot = fighter.pivot(framing, 1.0);
        let eye = pivot + fighter.shoulder(framing, fighter.controls.intent.view.yaw());
        if self.spatial.collision.blocks_line(Layers::ATTACKS, pivot, eye) { pivot } else { eye }
    }
}

impl FighterRef<'_> {
    /// Whether it is a player whose shots and skills go exactly where it aims.
    pub fn has_reticle(&self) -> bool {
        self.identity.is_player && (self.moveset.has_sights || self.aim_offset().is_some())
    }

    /// What the camera's distances are multiplied by: a giant may be built at its full size.
    pub fn camera_scale(&self) -> f32 {
        self.character
            .scale
            .at_least(self.character.body.height.0 / BodyCapsule::default().height.0)
    }

    /// The point that the camera turns about.
    pub fn pivot(&self, framing: CameraFraming, alpha: f32) -> Vec3 {
        let posture = self.height() / self.character.body.height.0;
        self.body.position_at(alpha)
            + Vec3::Y * framing.height * self.camera_scale() * posture.sqrt()
    }

    /// The offset from the pivot to the camera's line of sight.
    pub fn shoulder(&self, framing: CameraFraming, yaw: f32) -> Vec3 {
        yaw_direction(yaw).cross(Vec3::Y) * framing.shoulder * self.camera_scale()
    }

    /// The maximum angle in radians by which a shot may deviate.
    pub fn spread(&self) -> f32 {
        let degrees =
            self.moveset.spread.degrees(self.body.velocity.length(), self.body.is_crouching);
        degrees.at_most(90.0).to_radians()
    }
}

impl Sim {
    pub fn aim_context(&self) -> AimContext<'_> {
        AimContext::new(&self.state, &self.content, &self.grid, &self.collision)
    }
}

/// Turns a vector leftwards and upwards, in radians.
pub fn deflect(vector: Vec3, turn: Vec2) -> Vec3 {
    if turn == Vec2::ZERO {
        return vector;
    }
    Quat::from_rotation_y(turn.x)
        * look_rotation(vector)
        * Quat::from_rotation_x(-turn.y)
        * Vec3::Z
        * vector.length()
}
