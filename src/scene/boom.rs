//! The third-person camera: behind the player, and never behind a wall.

use glam::{FloatExt, Quat, Vec3};

use super::Camera;
use crate::content::level::Cutscene;
use crate::math::{facing, turn_between};
use crate::sim::{FighterRef, Sim};

/// Metres kept between the camera and the level.
pub const CLEARANCE: f32 = 0.25;
/// Shares of the way that are made up each tick: the height, and the length once a wall is passed.
const RISE: f32 = 0.16;
const RETURN: f32 = 0.06;
/// A foe this many times the player's height, within this many metres, draws the camera back and up.
const GIANT: f32 = 1.4;
const GIANT_RANGE: f32 = 16.0;
const ROOM_A_METRE: f32 = 1.6;
const RISE_WITH_ROOM: f32 = 0.26;
/// So does a crowd within this many metres: by so much for each foe past the second, up to a limit.
const CROWD_RANGE: f32 = 7.0;
const ROOM_A_FOE: f32 = 0.3;
const MAX_FOR_A_CROWD: f32 = 3.0;
/// Each tick's share of the way between following and sighting.
const MOVE_IN: f32 = 0.14;
/// Rather than let a wall push it nearer than this many metres, and a share of its room, it cranes
/// up and looks down, as steeply as so many radians.
const NEAREST: f32 = 2.2;
const ROOM_KEPT: f32 = 0.5;
const STEEPEST: f32 = -1.45;
/// Metres by which the camera may trail a jump or a fall.
const MAX_TRAIL: f32 = 0.9;

/// Where the camera looks, in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gaze {
    pub yaw: f32,
    /// Upwards.
    pub pitch: f32,
}

impl Gaze {
    pub fn of_player(sim: &Sim, alpha: f32) -> Self {
        let fighters = sim.fighters();
        let Some(player) = fighters.get(sim.player()) else { return Self::default() };
        let (last, now) = (player.controls.last_view, player.controls.intent.view);
        let yaw = last.yaw() + turn_between(last.yaw(), now.yaw()) * alpha;
        Self { yaw, pitch: last.pitch().lerp(now.pitch(), alpha) }
    }

    fn craned(self, share: f32) -> Self {
        Self { pitch: self.pitch.lerp(STEEPEST.min(self.pitch), share), ..self }
    }

    fn rotation(self) -> Quat {
        Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(-self.pitch)
    }
}

#[derive(Default)]
pub struct Boom {
    /// Metres by which the pivot trails the player's height, on the last tick and this one.
    trail: [f32; 2],
    last_height: Option<f32>,
    /// The share of its length that walls have taken, likewise.
    shortened: [f32; 2],
    /// How far it has moved in to the shoulder, likewise.
    sighting: [f32; 2],
    /// How far it is bound to the reticle's line, likewise. With a lock it need not be.
    aiming: [f32; 2],
    /// Metres by which it has drawn back to fit a giant or a crowd in, likewise.
    room: [f32; 2],
    /// How far it has craned up, likewise.
    crane: [f32; 2],
}

impl Boom {
    /// Returns the camera as of this tick.
    pub fn tick(&mut self, sim: &Sim) -> Camera {
        let (fighters, gaze) = (sim.fighters(), Gaze::of_player(sim, 1.0));
        let Some(player) = fighters.get(sim.player()) else { return self.camera(sim, 1.0, gaze) };
        let wanted = f32::from(player.moveset.has_sights && player.vitals.is_alive());
        let last = if self.last_height.is_some() { self.sighting[1] } else { wanted };
        self.sighting = [last, last.lerp(wanted, MOVE_IN)];
        let is_bound = player.moveset.has_sights && player.lock.target.is_none();
        self.aiming = [self.aiming[1], self.aiming[1].lerp(is_bound.into(), MOVE_IN)];
        self.room = [self.room[1], self.room[1].lerp(room_needed(sim, &player), RETURN / 2.0)];
        let height = player.pivot(sim.content().camera.framing(0.0), 1.0).y;
        let risen = height - self.last_height.replace(height).unwrap_or(height);
        let last = self.trail[1];
        self.trail = [last, ((last - risen) * (1.0 - RISE)).clamp(-MAX_TRAIL, MAX_TRAIL)];
        let (last, wanted) = (self.crane[1], self.crane_needed(sim, &player, gaze));
        self.crane = [last, last.lerp(wanted, if wanted > last { MOVE_IN } else { RETURN / 2.0 })];
        let gaze = gaze.craned(self.crane[1]);
        let (eye, arm, clear) = self.arm(sim, &player, 1.0, gaze);
        let last = self.shortened[1];
        self.shortened = [last, (1.0 - clear).max(last * (1.0 - RETURN))];
        self.place(sim, (eye, arm, clear), 1.0, gaze)
    }

    /// Metres by which it has drawn back.
    pub fn room(&self, alpha: f32) -> f32 {
        between(self.room, alpha)
    }

    pub fn camera(&self, sim: &Sim, alpha: f32, gaze: Gaze) -> Camera {
        let crane = between(self.crane, alpha) * (1.0 - between(self.aiming, alpha));
        let (fighters, gaze) = (sim.fighters(), gaze.craned(crane));
        let arm = fighters.get(sim.player()).map(|player| self.arm(sim, &player, alpha, gaze));
        self.place(sim, arm.unwrap_or_default(), alpha, gaze)
    }

    /// The least that keeps its distance, or else whatever keeps the most.
    fn crane_needed(&self, sim: &Sim, player: &FighterRef, gaze: Gaze) -> f32 {
        // A player who aims, or looks up from the floor, means to be where they are.
        if self.aiming[1] > 0.5 || gaze.pitch > 0.0 {
            return 0.0;
        }
        let mut best = (0.0, 0.0);
        for crane in [0.0, 0.2, 0.4, 0.6, 0.8, 1.0] {
            let (_, arm, clear) = self.arm(sim, player, 1.0, gaze.craned(crane));
            let length = arm.length() * clear;
            if clear > 0.99 || length >= NEAREST + self.room[1] * ROOM_KEPT {
                return crane;
            }
            best = if length > best.1 + CLEARANCE { (crane, length) } else { best };
        }
        best.0
    }

    fn place(
        &self,
        sim: &Sim,
        (eye, arm, clear): (Vec3, Vec3, f32),
        alpha: f32,
        gaze: Gaze,
    ) -> Camera {
        if let Some(shot) = sim.cutscene() {
            let along = ((shot.age as f32 + alpha) / shot.life as f32).min(1.0);
            let Cutscene { path: [from, to], look } = *shot.what;
            let position = from.lerp(to, along * along * (3.0 - 2.0 * along));
            let field_of_view = sim.content().camera.framing(0.0).field_of_view;
            let rotation = facing(look - position);
            return Camera { position, rotation, field_of_view, ..Camera::default() };
        }
        Camera {
            position: eye + arm * clear.min(1.0 - between(self.shortened, alpha)),
            rotation: gaze.rotation(),
            field_of_view: sim
                .content()
                .camera
                .framing(between(self.sighting, alpha))
                .field_of_view,
            ..Camera::default()
        }
    }

    /// A point beside the player, the way back from it to the camera, and the share that is clear.
    /// While sighting, a wall slides the camera along its line of sight, so the reticle stays true.
    fn arm(&self, sim: &Sim, player: &FighterRef, alpha: f32, gaze: Gaze) -> (Vec3, Vec3, f32) {
        let (sighting, level) = (between(self.sighting, alpha), &sim.level().terrain.solid);
        let framing = sim.content().camera.framing(sighting);
        let towards = |from: Vec3, way: Vec3, radius: f32| {
            let (direction, length) = way.normalize_and_length();
            if length < 1e-4 {
                1.0
            } else {
                level.cast_ball(from, radius, direction, length) / length
            }
        };
        // The middle of the body is the one place that is sure to be clear of the level.
        let middle = player.body.position_at(alpha) + Vec3::Y * player.height() * 0.6;
        let pivot =
            player.pivot(framing, alpha) + Vec3::Y * between(self.trail, alpha) * (1.0 - sighting);
        let room = between(self.room, alpha) * (1.0 - between(self.aiming, alpha));
        let shoulder = player.shoulder(framing, gaze.yaw);
        // Pushed in by a wall, a raised camera would look over the player's head.
        let rise = room * RISE_WITH_ROOM * (1.0 - between(self.shortened, alpha)).powi(2);
        let way = pivot + Vec3::Y * rise + shoulder * sighting - middle;
        let eye = middle + way * towards(middle, way, CLEARANCE);
        let distance = framing.distance * player.stature() + room;
        let arm = gaze.rotation() * Vec3::NEG_Z * distance + shoulder * (1.0 - sighting);
        (eye, arm, towards(eye, arm, CLEARANCE * 0.9))
    }
}

fn room_needed(sim: &Sim, player: &FighterRef) -> f32 {
    let position = player.body.now.position;
    let grid = sim.grid();
    let foes: Vec<_> = grid.foes_within(position, GIANT_RANGE, player.identity.faction).collect();
    let tallest = foes.iter().map(|spot| spot.height).fold(0.0, f32::max);
    let crowd = foes.iter().filter(|spot| spot.gap(position) < CROWD_RANGE).skip(2).count();
    let for_giant = (tallest - player.character.body.height.0 * GIANT) * ROOM_A_METRE;
    for_giant.max((crowd as f32 * ROOM_A_FOE).min(MAX_FOR_A_CROWD))
}

fn between([last, now]: [f32; 2], alpha: f32) -> f32 {
    last.lerp(now, alpha)
}
