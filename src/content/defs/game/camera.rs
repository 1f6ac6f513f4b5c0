//! Cameras: the `[camera]` of `data/game.toml`, and the named `cameras` of a game or a level.

use std::sync::Arc;

use glam::{FloatExt, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::Id;
use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::data::values::{NamedTable, NonNegative, Positive};
use crate::content::rulebook::NameKind;
use crate::math::{FloatOps, yaw_direction};

/// The name of the game's `[camera]`.
const DEFAULT_NAME: &str = "default";
/// The degrees by which a shared camera looks down, unless the game has fixed it.
const SHARED_PITCH: f32 = 38.0;
/// The least metres between such a camera and the players.
const SHARED_DISTANCE: f32 = 8.0;

// Every camera is this one rig. Any of `yaw`, `pitch`, `aim` and `plane` fixes its direction.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Camera")]
pub struct CameraRig {
    /// The distance from the player, in metres. Default: 4, or 11 for a fixed camera.
    distance: Option<NonNegative>,
    /// The height above the player's feet, in metres. Default: 1.45.
    height: Option<NonNegative>,
    /// The offset to the right, in metres. Default: 0.55, or 0 for a fixed camera.
    shoulder: Option<f32>,
    /// The vertical field of view, from 5 to 150 degrees. Default: 52.
    field_of_view: Option<Positive>,
    /// Fixes the camera, which then looks along this yaw, in degrees. Default: the player turns it.
    yaw: Option<f32>,
    /// Fixes the camera, which then looks down by this many degrees, from -89 to 89. Default: 10,
    /// or 55 with `aim` and no `plane`.
    pitch: Option<f32>,
    /// Fixes the camera, and has the mouse and the look stick aim the player's attacks.
    pub aim: bool,
    /// Fixes the camera, and holds fighters to an upright plane that faces it. The plane passes
    /// through the centre of the camera's area, or else the player's start, or where an action found
    /// the player.
    plane: bool,
    /// The camera also keeps in view the players and enemies within this many metres of the player,
    /// and draws back as far as that takes.
    pub frame: Option<Positive>,
    /// Seconds by which the camera trails behind the player. Default: 0, or 0.12 for a fixed camera.
    lag: Option<NonNegative>,
    /// Seconds that a change to this camera takes. Default: 0.8.
    blend: Option<NonNegative>,
    /// The camera while the player holds a weapon with `sights`. A fixed camera changes only by the
    /// keys that are given.
    sights: SightsCamera,
}

/// The camera for aiming over the shoulder.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Sights")]
struct SightsCamera {
    /// The distance behind the player, in metres. Default: 2.5.
    distance: Option<NonNegative>,
    /// The height above the player's feet, in metres. Default: 1.68.
    height: Option<NonNegative>,
    /// The offset to the player's right, in metres. Default: 0.8.
    shoulder: Option<f32>,
    /// The vertical field of view, from 5 to 150 degrees. Default: 46.
    field_of_view: Option<Positive>,
    /// Aim assist: the angle from the reticle, in degrees, within which a pad's aim is pulled
    /// towards an enemy. Default: 6.
    assist: Option<NonNegative>,
}

/// Where the camera sits. Lengths are in metres, for a player of human size.
#[derive(Clone, Copy, Debug)]
pub struct CameraFraming {
    pub distance: f32,
    /// The height of the pivot above the player's feet.
    pub height: f32,
    /// The offset to the right, so that the player does not hide the enemy.
    pub shoulder: f32,
    /// The vertical field of view, in radians.
    pub field_of_view: f32,
}

impl CameraRig {
    /// Whether the player cannot turn it.
    pub fn is_fixed(&self) -> bool {
        self.yaw.is_some() || self.pitch.is_some() || self.aim || self.plane
    }

    /// The yaw and the upward pitch of a fixed camera, in radians.
    pub fn fixed_angles(&self) -> Option<(f32, f32)> {
        let down = self.pitch.unwrap_or(if self.aim && !self.plane { 55.0 } else { 10.0 });
        let angles = (self.yaw.unwrap_or(0.0).to_radians(), -down.clamp(-89.0, 89.0).to_radians());
        self.is_fixed().then_some(angles)
    }

    /// This camera as several people share it. Nobody can turn it, so one that is not fixed looks
    /// down along `yaw`, which is in radians, and has the players aim.
    pub fn shared(&self, yaw: f32) -> Self {
        if self.is_fixed() {
            return *self;
        }
        Self {
            distance: Some(NonNegative(self.framing(0.0).distance.at_least(SHARED_DISTANCE))),
            shoulder: None,
            yaw: Some(yaw.to_degrees()),
            pitch: Some(SHARED_PITCH),
            aim: true,
            ..*self
        }
    }

    /// The normal of the plane that it holds fighters to.
    pub fn plane_normal(&self) -> Option<Vec3> {
        self.plane.then(|| yaw_direction(self.yaw.unwrap_or(0.0).to_radians()))
    }

    /// `sights_blend` goes from 0 for the normal camera to 1 for the `sights` camera.
    pub fn framing(&self, sights_blend: f32) -> CameraFraming {
        let blend = |[normal, sights]: [Option<f32>; 2], [free, aiming, fixed]: [f32; 3]| {
            let normal = normal.unwrap_or(if self.is_fixed() { fixed } else { free });
            let sights = sights.unwrap_or(if self.is_fixed() { normal } else { aiming });
            normal.lerp(sights, sights_blend)
        };
        let metres = |both: [Option<NonNegative>; 2]| both.map(|value| value.map(|value| value.0));
        let degrees =
            [self.field_of_view, self.sights.field_of_view].map(|value| value.map(|value| value.0));
        CameraFraming {
            distance: blend(metres([self.distance, self.sights.distance]), [4.0, 2.5, 11.0]),
            height: blend(metres([self.height, self.sights.height]), [1.45, 1.68, 1.45]),
            shoulder: blend([self.shoulder, self.sights.shoulder], [0.55, 0.8, 0.0]),
            field_of_view: blend(degrees, [52.0, 46.0, 52.0]).clamp(5.0, 150.0).to_radians(),
        }
    }

    /// The aim assist angle for a pad, in radians from the reticle.
    pub fn assist(&self) -> f32 {
        self.sights.assist.map_or(6.0, |degrees| degrees.0).to_radians()
    }

    /// Seconds.
    pub fn lag(&self) -> f32 {
        self.lag.map_or(if self.is_fixed() { 0.12 } else { 0.0 }, |seconds| seconds.0)
    }

    /// Seconds.
    pub fn blend(&self) -> f32 {
        self.blend.map_or(0.8, |seconds| seconds.0)
    }
}

type NamedCameras = Arc<[(Id<CameraRig>, CameraRig)]>;

/// The cameras that one level can use.
#[derive(Clone)]
pub struct Cameras {
    /// The level's own, and then the game's.
    lists: [NamedCameras; 2],
    /// The one that is used where nothing chooses another.
    pub usual: (Id<CameraRig>, CameraRig),
    /// Whether any of them holds fighters to a plane.
    pub has_plane: bool,
    /// Whether several people at one machine each have a view, or share one camera.
    pub split_screen: bool,
}

impl Cameras {
    pub(in crate::content) fn of_game(
        context: &mut LoadContext,
        default: CameraRig,
        named: &NamedTable<CameraRig>,
        split_screen: Option<bool>,
    ) -> Self {
        let split_screen = split_screen.unwrap_or(true);
        let usual = (context.declare(NameKind::Camera, DEFAULT_NAME), default);
        let game: NamedCameras = declare(context, named).chain([usual]).collect();
        let has_plane = game.iter().any(|(_, rig)| rig.plane);
        Self { lists: [Arc::default(), game], usual, has_plane, split_screen }
    }

    /// The game's cameras with a level's added. `chosen` is the level's `camera`.
    pub(in crate::content) fn of_level(
        &self,
        context: &mut LoadContext,
        named: &NamedTable<CameraRig>,
        chosen: Option<&Name>,
        split_screen: Option<bool>,
    ) -> Self {
        let split_screen = split_screen.unwrap_or(self.split_screen);
        let own: NamedCameras = declare(context, named).collect();
        let has_plane = self.has_plane || own.iter().any(|(_, rig)| rig.plane);
        let lists = [own, self.lists[1].clone()];
        let cameras = Self { lists, usual: self.usual, has_plane, split_screen };
        let id = chosen.map_or(self.usual.0, |name| context.refer(NameKind::Camera, name));
        Self { usual: cameras.find(id).map_or(self.usual, |rig| (id, *rig)), ..cameras }
    }

    pub fn ids(&self) -> impl Iterator<Item = Id<CameraRig>> {
        self.lists.iter().flat_map(|list| list.iter()).map(|(id, _)| *id)
    }

    pub fn find(&self, id: Id<CameraRig>) -> Option<&CameraRig> {
        let mut all = self.lists.iter().flat_map(|list| list.iter());
        all.find(|(known, _)| *known == id).map(|(_, rig)| rig)
    }

    /// Falls back to the usual camera, as when a reload has removed this one.
    pub fn get(&self, id: Option<Id<CameraRig>>) -> &CameraRig {
        id.and_then(|id| self.find(id)).unwrap_or(&self.usual.1)
    }
}

fn declare(
    context: &mut LoadContext,
    named: &NamedTable<CameraRig>,
) -> impl Iterator<Item = (Id<CameraRig>, CameraRig)> {
    named.0.iter().map(|(name, rig)| (context.declare(NameKind::Camera, name.get_ref()), *rig))
}
