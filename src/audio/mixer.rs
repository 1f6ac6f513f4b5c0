//! Decides which voices play and how loud, and sums them.

use glam::Vec2;

use super::limiter::Limiter;
use super::panning;
use super::voice::{Role, Voice};
use crate::content::{Bus, Cue, Id, Table};
use crate::fx::Sound;
use crate::scene::{Camera, Frame};

/// Music is outside both caps.
pub const MAX_VOICES: usize = 48;
/// More of one sound at once is only louder, and would crowd out the rest.
pub const MAX_OF_A_CUE: usize = 8;
/// Far above full scale, and low enough that sums stay finite.
const LOUDEST: f32 = 100.0;

/// The player's own gain for each bus, on top of the game's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub music: f32,
    pub effects: f32,
    pub interface: f32,
}

impl Volumes {
    pub const FULL: Self = Self { music: 1.0, effects: 1.0, interface: 1.0 };

    fn of(self, bus: Bus) -> f32 {
        match bus {
            Bus::Music => self.music,
            Bus::Effects => self.effects,
            Bus::Interface => self.interface,
        }
    }
}

pub struct Mixer {
    pub volumes: Volumes,
    pub voices: Vec<Voice>,
    limiter: Limiter,
    /// Seeded, so that a recording is the same every time.
    random: fastrand::Rng,
    last_takes: Vec<(Id<Cue>, usize)>,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            volumes: Volumes::FULL,
            voices: Vec::new(),
            limiter: Limiter::default(),
            random: fastrand::Rng::with_seed(1),
            last_takes: Vec::new(),
        }
    }
}

impl Mixer {
    pub fn update(&mut self, frame: &Frame, cues: &Table<Cue>) {
        self.follow_music(frame.music, cues);
        self.follow_loops(&frame.effects.loops, &frame.camera, cues);
        for sound in &frame.sounds {
            for voice in self.voices.iter_mut().filter(|_| sound.channel.is_some()) {
                voice.leaving |= voice.sound.channel == sound.channel;
            }
            self.start(Role::Once, sound, cues);
        }
        for voice in &mut self.voices {
            match cues.get(voice.sound.cue) {
                Some(cue) => {
                    voice.target =
                        gains(&voice.sound, cue, &frame.camera) * self.volumes.of(cue.bus);
                    voice.priority = cue.priority;
                }
                None => voice.leaving = true,
            }
        }
        self.cap();
        self.voices.retain(|voice| !voice.is_over());
    }

    /// Overwrites `out` with the next left and right samples.
    pub fn mix(&mut self, rate: u32, out: &mut [Vec2]) {
        out.fill(Vec2::ZERO);
        for voice in &mut self.voices {
            voice.add_to(rate, out);
        }
        self.voices.retain(|voice| !voice.is_over());
        self.limiter.apply(rate, out);
    }

    /// A piece that is wanted again while it fades out comes back from where it has got to.
    fn follow_music(&mut self, wanted: Option<Id<Cue>>, cues: &Table<Cue>) {
        let mut is_playing = false;
        for voice in self.voices.iter_mut().filter(|voice| voice.role == Role::Music) {
            voice.leaving = is_playing || Some(voice.sound.cue) != wanted || voice.is_stale(cues);
            is_playing |= !voice.leaving;
        }
        if let Some(cue) = wanted.filter(|_| !is_playing) {
            self.start(Role::Music, &Sound::of(cue, None), cues);
        }
    }

    /// A loop out of earshot holds no voice, and starts again when it is back within it.
    fn follow_loops(&mut self, loops: &[(u64, Sound)], listener: &Camera, cues: &Table<Cue>) {
        let is_heard = |(_, sound): &&(u64, Sound)| {
            cues.get(sound.cue).is_some_and(|cue| gains(sound, cue, listener) != Vec2::ZERO)
        };
        let mut waiting: Vec<_> = loops.iter().filter(is_heard).collect();
        for voice in self.voices.iter_mut().filter(|voice| !voice.leaving) {
            let Role::Loop(own) = voice.role else { continue };
            let found =
                waiting.iter().position(|(key, sound)| *key == own && sound.cue == voice.sound.cue);
            match found.filter(|_| !voice.is_stale(cues)) {
                Some(index) => voice.sound = waiting.swap_remove(index).1.clone(),
                None => voice.leaving = true,
            }
        }
        for (key, sound) in waiting {
            self.start(Role::Loop(*key), sound, cues);
        }
    }

    fn start(&mut self, role: Role, sound: &Sound, cues: &Table<Cue>) {
        let Some(cue) = cues.get(sound.cue).filter(|cue| !cue.takes.is_empty()) else { return };
        let take = cue.takes[self.pick_take(sound.cue, cue.takes.len())].clone();
        let speed = 1.0 + cue.pitch_jitter * (self.random.f32() * 2.0 - 1.0);
        self.voices.push(Voice::new(role, sound.clone(), take, cue.pitch * speed.max(0.1)));
    }

    /// Any but the last one played.
    fn pick_take(&mut self, cue: Id<Cue>, count: usize) -> usize {
        let Some((_, last)) = self.last_takes.iter_mut().find(|(own, _)| *own == cue) else {
            return self.last_takes.push_mut((cue, self.random.usize(..count))).1;
        };
        *last = (*last + self.random.usize(1..count.max(2))) % count;
        *last
    }

    /// Keeps the voices of highest priority and, among equals, those with most left to be heard.
    fn cap(&mut self) {
        // The sort is stable, so a newcomer never displaces its equal.
        self.voices
            .sort_by(|a, b| b.priority.cmp(&a.priority).then(b.worth().total_cmp(&a.worth())));
        let mut kept = Vec::with_capacity(MAX_VOICES);
        for voice in self.voices.iter_mut().filter(|own| own.role != Role::Music && !own.leaving) {
            let cue = voice.sound.cue;
            voice.leaving = kept.len() == MAX_VOICES
                || voice.target == Vec2::ZERO
                || kept.iter().filter(|own| **own == cue).count() == MAX_OF_A_CUE;
            if !voice.leaving {
                kept.push(cue);
            }
        }
    }
}

fn gains(sound: &Sound, cue: &Cue, listener: &Camera) -> Vec2 {
    let reach = sound.reach.unwrap_or((cue.radius, cue.fade));
    let ears =
        sound.position.map_or(Vec2::ONE, |position| panning::gains(listener, position, reach));
    let gains = ears * sound.volume * cue.volume;
    if gains.is_finite() { gains.clamp(Vec2::ZERO, Vec2::splat(LOUDEST)) } else { Vec2::ZERO }
}
