//! Plays effects and sounds for the fight, each effect with a random stream of its own.

use glam::Vec3;

use super::cast::Cast;
use super::nearby::is_crowded;
use crate::content::fx::Script;
use crate::content::{Cue, Id, Show};
use crate::fx::{Effects, Handle, Origin, Play, Sound, Target};
use crate::sim::Sim;

pub const FULL_POWER: f32 = 10.0;
/// A storm of projectiles can call for thousands a tick, which nobody could see or hear.
const MAX_SHOWS_A_TICK: u32 = 96;
/// Metres from the camera.
const FARTHEST_SHOW: f32 = 90.0;
/// In a crowd, what is beyond this many metres must be within so many of the picture, and has a
/// share of its own, so that it never takes the place of what is close.
const CLOSE: f32 = 20.0;
const SHOW_REACH: f32 = 3.0;
const MAX_FAR_SHOWS_A_TICK: u32 = 8;

#[derive(Default)]
pub struct Stagehand {
    pub effects: Effects,
    played: u64,
    shows_this_tick: u32,
    far_shows_this_tick: u32,
}

impl Stagehand {
    pub fn begin_tick(&mut self) {
        (self.shows_this_tick, self.far_shows_this_tick) = (0, 0);
    }

    pub fn seed(&mut self, sim: &Sim) -> u64 {
        self.played += 1;
        sim.setup().seed ^ self.played
    }

    pub fn play(
        &mut self,
        sim: &Sim,
        cast: &Cast,
        script: Id<Script>,
        origin: Origin,
        target: Option<Target>,
    ) -> Handle {
        self.play_at(FULL_POWER, (sim, cast), script, origin, target)
    }

    pub fn play_at(
        &mut self,
        power: f32,
        (sim, cast): (&Sim, &Cast),
        script: Id<Script>,
        origin: Origin,
        target: Option<Target>,
    ) -> Handle {
        let play = Play { script, origin, target, power, seed: self.seed(sim) };
        self.effects.play(play, &sim.content().scripts, cast)
    }

    /// Whether something that passes is worth showing. It counts against this tick's share.
    pub fn admits(&mut self, cast: &Cast, point: Vec3) -> bool {
        let distance = point.distance(cast.camera.position);
        let is_far = distance > CLOSE && is_crowded(cast.sim);
        let (count, most) = match is_far {
            true => (&mut self.far_shows_this_tick, MAX_FAR_SHOWS_A_TICK),
            false => (&mut self.shows_this_tick, MAX_SHOWS_A_TICK),
        };
        let is_seen =
            distance < FARTHEST_SHOW && (!is_far || cast.lens.takes_in(point, SHOW_REACH));
        *count += u32::from(is_seen);
        is_seen && *count <= most
    }

    pub fn show(&mut self, sim: &Sim, cast: &Cast, show: Show, origin: Origin, point: Vec3) {
        if show != Show::default() && self.admits(cast, point) {
            self.sound(show.sound, Some(point));
            if let Some(script) = show.fx {
                self.play(sim, cast, script, origin, None);
            }
        }
    }

    pub fn sound(&mut self, cue: Option<Id<Cue>>, position: Option<Vec3>) {
        self.effects.sound(cue.map(|cue| Sound::of(cue, position)));
    }
}
