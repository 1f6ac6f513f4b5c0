//! What a fighter is aiming at: a locked target, a likely foe, or what lies under the reticle.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use serde::Serialize;

use super::aim::Surroundings;
use super::grid::{Grid, Spot};
use super::projectiles::geometry::first_touch;
use super::{Seen, Sim, View, Who};
use crate::anim::{facing, heading};
use crate::content::character::Build;
use crate::content::{Content, Framing};
use crate::math::FloatOps;

/// Metres that the reticle reaches.
const FARTHEST: f32 = 80.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sight {
    pub target: Option<Who>,
    pub point: Vec3,
}

/// What aiming and casting need of the world.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    pub around: Surroundings<'a>,
    pub content: &'a Content,
    /// The one fighter who looks through a camera.
    pub player: Who,
    pub tick: u32,
}

impl Sight {
    pub fn at(point: Vec3) -> Self {
        Self { target: None, point }
    }

    pub fn on(spot: &Spot) -> Self {
        Self { target: Some(spot.who), point: spot.chest() }
    }

    /// Where its target stands, or else its point.
    pub fn place(self, grid: &Grid) -> Vec3 {
        self.target.and_then(|target| grid.find(target)).map_or(self.point, |spot| spot.position)
    }

    /// With its target where that is now, or was last.
    pub fn refreshed(self, grid: &Grid) -> Self {
        self.target.and_then(|target| grid.find(target)).map_or(self, Self::on)
    }
}

impl<'a> Outlook<'a> {
    pub(super) fn new(state: &super::State, content: &'a Content, grid: &'a Grid) -> Self {
        let around = (grid, &*content.level(state.setup.level).terrain);
        Self { around, content, player: state.player, tick: state.tick }
    }

    pub fn locked(&self, me: &Seen) -> Option<&'a Spot> {
        me.lock.target.and_then(|target| self.around.0.find(target))
    }

    /// What the player aims at through a weapon's sights.
    pub fn through_sights(&self, me: &Seen) -> Sight {
        self.locked(me).map_or_else(|| self.reticle(me), Sight::on)
    }

    /// Where the player's reticle lies. A pad's is drawn to a foe that is near it.
    pub fn reticle(&self, me: &Seen) -> Sight {
        let (grid, terrain) = self.around;
        let eye = self.eye(me);
        let end = self.end_of_view(eye, me.controls.intent.view.direction());
        let foes = grid.near(eye, FARTHEST).into_iter();
        let foes: Vec<&Spot> =
            foes.filter(|spot| spot.can_be_hurt_by(me.fighter.faction)).collect();
        let touches = foes.iter().filter_map(|spot| {
            Some((first_touch(eye, end - eye, spot.axis(), spot.radius)?, *spot))
        });
        if let Some((_, spot)) = touches.min_by(|a, b| a.0.total_cmp(&b.0)) {
            // A bolt comes from one side, so it must meet the ray inside the body and not at its skin.
            let (way, level) = (end - eye, (end - eye).xz());
            let deepest =
                (spot.position - eye).xz().dot(level) / level.length_squared().at_least(1e-6);
            return Sight { target: Some(spot.who), point: eye + way * deepest.clamp(0.0, 1.0) };
        }
        let off = |spot: &Spot| (spot.chest() - eye).angle_between(end - eye);
        let helped = foes.into_iter().filter(|spot| {
            me.controls.intent.assist
                && off(spot) <= self.content.camera.assist()
                && !terrain.solid.is_between(eye, spot.chest())
        });
        helped.min_by(|a, b| off(a).total_cmp(&off(b))).map_or(Sight::at(end), Sight::on)
    }

    /// Where a fighter with no target and no reticle aims: level while its view is at rest.
    pub fn ahead(&self, me: &Seen) -> Sight {
        let view = me.controls.intent.view;
        let rest = if me.who == self.player { View::RESTING_PITCH } else { 0.0 };
        let direction = View::new(view.yaw(), view.pitch() - rest).direction();
        Sight::at(self.end_of_view(self.eye(me), direction))
    }

    /// The ground that is looked at, or else the ground under the end of the range.
    pub fn ground(&self, me: &Seen, range: f32) -> Vec3 {
        let (level, feet) = (&self.around.1.solid, me.body.now.position);
        let direction = me.controls.intent.view.direction();
        let seen = self.end_of_view(self.eye(me), direction) - direction * 0.1;
        let above = feet + (seen - feet).clamp_length_max(range);
        let drop = level.cast_ray(above + Vec3::Y * 0.1, Vec3::NEG_Y, FARTHEST);
        let ground = above.with_y(drop.map_or(feet.y, |hit| above.y + 0.1 - hit.distance));
        feet + (ground - feet).clamp_length_max(range * 0.999)
    }

    fn end_of_view(&self, eye: Vec3, direction: Vec3) -> Vec3 {
        let wall = self.around.1.solid.cast_ray(eye, direction, FARTHEST);
        eye + direction * wall.map_or(FARTHEST, |hit| hit.distance)
    }

    /// The point beside the player through which the camera looks.
    fn eye(&self, me: &Seen) -> Vec3 {
        if me.who != self.player {
            return me.chest();
        }
        let framing = self.content.camera.framing(f32::from(me.stance.has_sights));
        let pivot = me.pivot(framing, 1.0);
        let eye = pivot + me.shoulder(framing, me.controls.intent.view.yaw());
        if self.around.1.solid.is_between(pivot, eye) { pivot } else { eye }
    }
}

impl Seen<'_> {
    /// What the camera's distances are multiplied by: a giant may be built at its full size.
    pub fn stature(&self) -> f32 {
        self.character.scale.at_least(self.character.body.height.0 / Build::default().height.0)
    }

    /// The point that the camera turns about.
    pub fn pivot(&self, framing: Framing, alpha: f32) -> Vec3 {
        let posture = self.height() / self.character.body.height.0;
        self.body.position_at(alpha) + Vec3::Y * framing.height * self.stature() * posture.sqrt()
    }

    /// From there to the camera's line of sight.
    pub fn shoulder(&self, framing: Framing, yaw: f32) -> Vec3 {
        heading(yaw).cross(Vec3::Y) * framing.shoulder * self.stature()
    }

    /// Radians by which a shot may stray.
    pub fn spread(&self) -> f32 {
        let degrees =
            self.stance.spread.degrees(self.body.velocity.length(), self.body.is_crouching);
        degrees.at_most(90.0).to_radians()
    }
}

impl Sim {
    pub fn outlook(&self) -> Outlook<'_> {
        Outlook::new(&self.state, &self.content, &self.grid)
    }
}

/// Turns a vector leftwards and upwards, in radians.
pub fn deflect(way: Vec3, turn: Vec2) -> Vec3 {
    if turn == Vec2::ZERO {
        return way;
    }
    Quat::from_rotation_y(turn.x)
        * facing(way)
        * Quat::from_rotation_x(-turn.y)
        * Vec3::Z
        * way.length()
}
