//! Turns the fight's state and events into a [`Frame`]. It needs no GPU and never changes the fight.

mod bits;
mod boom;
mod cast;
mod clearing;
mod comfort;
mod frame;
mod kept;
mod missiles;
mod poise;
mod scenery;
mod shows;
mod stagehand;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use glam::Vec3;

pub use boom::Gaze;
pub use comfort::Comfort;
pub use frame::{Camera, Frame, Instance, Streak};

use crate::anim::Figure;
use crate::anim::time::TICK_SECONDS;
use crate::fx::Effects;
use crate::sim::{Seen, Sim, Verdict, What, Who};
use boom::Boom;
use cast::{Cast, host_id};
use clearing::Clearing;
use poise::Poises;
use shows::Shows;

/// Ticks for which a struck fighter glows.
const FLASH: f32 = 9.0;
const FLASH_COLOR: Vec3 = Vec3::new(1.0, 0.2, 0.05);
/// Ticks in which a fighter takes shape as it arrives, or its corpse burns away, and the edge's light.
const FORMING: f32 = 36.0;
const EMBERS: Vec3 = Vec3::new(6.0, 1.6, 0.3);
/// Metres round the player: of sharp shadows, and within which a living foe starts the fight music.
const SHADOW_RADIUS: f32 = 16.0;
const DANGER: f32 = 12.0;
/// A camera nearer than this to the player's head, in metres, would be inside the model.
const TOO_CLOSE: f32 = 0.55;

#[derive(Default)]
pub struct Scene {
    pub comfort: Comfort,
    /// The debugger's, in place of the one that follows the player.
    pub free_camera: Option<Camera>,
    boom: Boom,
    poises: Poises,
    shows: Shows,
    /// Who was struck, and on which tick.
    flashes: BTreeMap<Who, u32>,
    /// How long the last frame took to pose its fighters.
    pub pose_time: Duration,
}

impl Scene {
    /// Call it after every step of the fight.
    pub fn tick(&mut self, sim: &Sim) {
        if sim.has_just_arrived() {
            self.reset();
        }
        let (camera, roster) = (self.boom.tick(sim), sim.roster());
        self.poises.tick(sim, camera.position);
        self.shows.tick(sim, &Cast::new(sim, &roster, &self.poises, 1.0, camera));
        self.flashes.retain(|_, tick| ((sim.tick() - *tick) as f32) < FLASH);
        let struck = sim
            .report()
            .events
            .iter()
            .filter(|event| matches!(&event.what, What::Hit(own) if !own.is_lingering));
        self.flashes.extend(struck.map(|event| (event.who, sim.tick())));
    }

    /// Forgets the fight so far, for a new one.
    pub fn reset(&mut self) {
        self.shows.reset();
        *self = Self { shows: std::mem::take(&mut self.shows), ..Self::default() };
    }

    /// Drops the sounds of ticks that were only run to catch up.
    pub fn hush(&mut self) {
        self.shows.take_sounds();
    }

    pub fn effects(&self) -> &Effects {
        self.shows.effects()
    }

    /// The picture `alpha` of the way from the last tick to this one.
    pub fn frame(&mut self, sim: &Sim, alpha: f32, gaze: Gaze) -> Frame {
        let (roster, level) = (sim.roster(), sim.level());
        let camera = self.free_camera.unwrap_or_else(|| self.boom.camera(sim, alpha, gaze));
        let mut frame = Frame { camera, environment: level.look, ..Frame::default() };
        frame.seconds = (sim.tick() as f32 + alpha) * TICK_SECONDS;
        frame.wind = level.ambience.wind;
        scenery::draw(&mut frame, sim, alpha);

        let start = Instant::now();
        let cast = Cast::new(sim, &roster, &self.poises, alpha, camera);
        cast.pose_all();
        self.pose_time = start.elapsed();
        self.shows.effects().frame(alpha, &cast, &mut frame.effects);
        let mut unseen = None;
        for (seen, posed) in cast.iter() {
            let head = seen.body.position_at(alpha) + Vec3::Y * seen.height() * 0.8;
            if seen.who == sim.player() && head.distance(camera.position) < TOO_CLOSE {
                unseen = Some(host_id(seen.who));
                continue;
            }
            let absence = absence(seen, sim, alpha);
            if absence >= 1.0 {
                continue;
            }
            let mut tint = frame.effects.tint_of(host_id(seen.who));
            if absence > tint.dissolve.w {
                tint.dissolve = EMBERS.extend(absence);
            }
            let (rig, glow) = (&seen.stance.rig, self.glow(seen, sim.tick(), alpha));
            for (piece, model) in rig.models.iter().enumerate() {
                let pose = if piece == Figure::BODY { &posed.body } else { model.skeleton.rest() };
                let instance =
                    frame.add(model, rig.figure.joints(&posed.figure, piece), &pose.morph_weights);
                if piece == Figure::BODY {
                    (instance.hidden, instance.glow) = (rig.hidden.clone(), glow);
                }
                instance.tint = if piece == Figure::BODY { tint.body } else { tint.hangers };
                (instance.dissolve, instance.has_rim) = (tint.dissolve, true);
                instance.gives_way = seen.who != sim.player();
            }
        }

        missiles::draw(&mut frame, sim, alpha);
        frame.add_props(unseen);
        self.comfort.soften(&mut frame);
        frame.camera.position += frame.effects.shake.clamp_length_max(boom::CLEARANCE / 2.0);
        frame.sounds = self.shows.take_sounds();
        if let Some(player) = roster.get(sim.player()) {
            let position = player.body.position_at(alpha);
            frame.clearing =
                Clearing::before(&player, alpha, camera.position, self.boom.room(alpha))
                    .filter(|_| sim.shot().is_none() && self.free_camera.is_none());
            frame.shadow_focus =
                (sim.shot().map_or(position, |shot| shot.what.look), SHADOW_RADIUS);
            let is_threat = |other: Seen| {
                other.vitals.is_alive()
                    && other.is_hostile_to(&player)
                    && other.body.now.position.distance(position) < DANGER
            };
            let is_fighting = sim.verdict() == Verdict::Running
                && !level.practice
                && roster.iter().any(is_threat);
            let chosen = sim.music().filter(|_| sim.verdict() == Verdict::Running);
            frame.music =
                chosen.or(level.sounds.fight.filter(|_| is_fighting)).or(level.sounds.calm);
        }
        frame
    }

    fn glow(&self, seen: &Seen, tick: u32, alpha: f32) -> Vec3 {
        let latest = self.flashes.get(&seen.who);
        let age = latest.map_or(FLASH, |struck| (tick - struck) as f32 + alpha);
        FLASH_COLOR * (1.0 - age / FLASH).max(0.0).powi(2)
    }
}

/// The share of a fighter that is not there to be seen.
fn absence(seen: &Seen, sim: &Sim, alpha: f32) -> f32 {
    let since = |tick: u32| (sim.tick() - tick) as f32 + alpha;
    if seen.vitals.is_alive() || seen.who == sim.player() {
        return seen.fighter.arrived.map_or(0.0, |tick| 1.0 - since(tick) / FORMING);
    }
    1.0 - (sim.level().corpse_time as f32 - since(seen.vitals.wounded_at)) / FORMING
}
