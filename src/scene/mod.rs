//! Turns the fight's state and events into a [`Frame`]. It needs no GPU and never changes the fight.

mod bits;
mod boom;
mod cast;
mod clearing;
mod comfort;
mod frame;
mod frustum;
mod kept;
mod lens;
mod lent;
mod limelight;
mod missiles;
mod nearby;
#[cfg(feature = "client")]
mod overlay;
mod paint;
mod poise;
mod posing;
mod scenery;
mod shows;
mod stagehand;
mod stills;
#[cfg(test)]
pub mod tests;
mod troupe;

use std::cell::OnceCell;
use std::sync::{Arc, Weak};
use std::time::Duration;

use glam::{Affine3A, Vec3};

pub use boom::Gaze;
pub use comfort::Comfort;
pub use frame::{Camera, Frame, Instance, Streak};
pub use frustum::Frustum;
pub use nearby::{Bosses, FEW, is_crowded, nearest};
#[cfg(feature = "client")]
pub use overlay::Overlay;
pub use paint::Paint;
pub use stills::{Drift, Extra, Stills};

use crate::content::Content;
use crate::fx::Effects;
use crate::math::time::TICK_SECONDS;
use crate::sim::{FighterRef, Fighters, Outcome, Posed, Sim};
use boom::Boom;
use cast::{Cast, host_id};
use clearing::Clearing;
use lens::Lens;
use lent::Shelf;
use limelight::Limelight;
use paint::Painter;
use poise::Poises;
use posing::Tally;
use shows::Shows;
use troupe::Troupe;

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
    /// The picture's width over its height, if that is known. If not, a crowd is posed for any.
    pub aspect: Option<f32>,
    /// The poses made for the last frame and the ticks since the one before, and the time they took.
    pub poses: usize,
    pub pose_time: Duration,
    boom: Boom,
    company: Company,
    shows: Shows,
    painter: Painter,
    troupe: Troupe,
    /// What the troupe's poses and the painter's dyes were made from.
    content: Weak<Content>,
    shelves: (Shelf<Instance>, Shelf<Affine3A>, Shelf<Extra>, Shelf<Streak>),
}

/// What a [`Cast`] borrows.
#[derive(Default)]
struct Company {
    limelight: Limelight,
    poises: Poises,
    tally: Tally,
    poses: Vec<OnceCell<Box<Posed>>>,
}

impl Company {
    fn cast<'a>(
        &'a mut self,
        (sim, fighters): (&'a Sim, &'a Fighters),
        alpha: f32,
        (camera, aspect): (Camera, Option<f32>),
    ) -> Cast<'a> {
        let Self { limelight, poises, tally, poses } = self;
        poses.clear();
        poses.resize_with(sim.grid().proxies.len(), OnceCell::new);
        let lens = Lens::new(&camera, aspect, sim.level().look.towards_sun());
        Cast { sim, fighters, alpha, camera, lens, limelight, poises, tally, poses }
    }
}

impl Scene {
    /// Call it after every step of the fight.
    pub fn tick(&mut self, sim: &Sim) {
        if sim.has_just_arrived() {
            self.reset();
        }
        let (camera, fighters, company) = (self.boom.tick(sim), sim.fighters(), &mut self.company);
        company.limelight.tick(sim, &self.free_camera.unwrap_or(camera));
        company.poises.tick(sim, camera.position, &company.tally);
        self.shows.tick(sim, &company.cast((sim, &fighters), 1.0, (camera, self.aspect)));
        self.painter.tick(sim);
    }

    /// Forgets the fight so far, for a new one.
    pub fn reset(&mut self) {
        self.shows.reset();
        *self =
            Self { shows: std::mem::take(&mut self.shows), aspect: self.aspect, ..Self::default() };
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
        let (fighters, level) = (sim.fighters(), sim.level());
        let camera = self.free_camera.unwrap_or_else(|| self.boom.camera(sim, alpha, gaze));
        if !self.content.ptr_eq(&Arc::downgrade(sim.content())) {
            (self.content, self.troupe) = (Arc::downgrade(sim.content()), Troupe::default());
            self.painter.forget_dyes();
        }
        let mut frame = Frame {
            camera,
            environment: level.look,
            seconds: (sim.tick() as f32 + alpha) * TICK_SECONDS,
            wind: level.ambience.wind,
            instances: self.shelves.0.lend(),
            joints: self.shelves.1.lend(),
            extras: self.shelves.2.lend(),
            streaks: self.shelves.3.lend(),
            ..Frame::default()
        };
        scenery::draw(&mut frame, sim, alpha);

        let cast = self.company.cast((sim, &fighters), alpha, (camera, self.aspect));
        self.shows.effects().frame(alpha, &cast, &mut frame.effects);
        if is_crowded(sim) {
            self.painter.mix_dyes(sim, &cast);
        }
        let player = fighters.get(sim.player());
        let holds_the_camera = |player: &FighterRef| {
            let head = player.body.position_at(alpha) + Vec3::Y * player.height() * 0.8;
            head.distance(camera.position) < TOO_CLOSE
        };
        let unseen = player.filter(holds_the_camera).map(|player| player.id);
        self.troupe.draw(&mut frame, &cast, &self.painter, unseen);
        missiles::draw(&mut frame, sim, &cast.lens, alpha);
        (self.poses, self.pose_time) = cast.tally.take();

        frame.add_props(unseen.map(host_id));
        self.comfort.soften(&mut frame);
        frame.camera.position += frame.effects.shake.clamp_length_max(boom::CLEARANCE / 2.0);
        frame.sounds = self.shows.take_sounds();
        if let Some(player) = player {
            let position = player.body.position_at(alpha);
            frame.clearing =
                Clearing::before(&player, alpha, camera.position, self.boom.room(alpha))
                    .filter(|_| sim.cutscene().is_none() && self.free_camera.is_none());
            frame.shadow_focus =
                (sim.cutscene().map_or(position, |shot| shot.what.look), SHADOW_RADIUS);
            let is_fighting = sim.outcome() == Outcome::Running
                && !level.practice
                && nearest(sim, position, (FEW, DANGER), Some(player.identity.faction))
                    .into_iter()
                    .filter_map(|who| fighters.get(who))
                    .any(|foe| foe.body.now.position.distance(position) < DANGER);
            let chosen = sim.music().filter(|_| sim.outcome() == Outcome::Running);
            frame.music =
                chosen.or(level.sounds.fight.filter(|_| is_fighting)).or(level.sounds.calm);
        }
        frame
    }
}
