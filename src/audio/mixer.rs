//! Decides which voices play and how loud, and sums them.

use glam::Vec2;

use super::limiter::Limiter;
use super::panning;
use super::stream::Decoding;
use super::voice::{Voice, VoiceRole};
use crate::content::{Bus, Cue, Id, Table};
use crate::fx::Sound;
use crate::scene::{Camera, Frame};

/// Music counts towards neither this limit nor the limit per cue.
pub const MAX_VOICES: usize = 48;
/// More copies of one cue would only be louder, and would crowd out other sounds.
pub const MAX_VOICES_PER_CUE: usize = 8;
/// This is far above full scale, but low enough that sums stay finite.
const MAX_GAIN: f32 = 100.0;
const MIN_PLAYBACK_SPEED: f32 = 0.4;

/// The player's volume setting for each bus, which multiplies the game's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UserVolumes {
    pub music: f32,
    pub effects: f32,
    pub interface: f32,
}

impl UserVolumes {
    pub const FULL: Self = Self { music: 1.0, effects: 1.0, interface: 1.0 };

    fn for_bus(self, bus: Bus) -> f32 {
        match bus {
            Bus::Music => self.music,
            Bus::Effects => self.effects,
            Bus::Interface => self.interface,
        }
    }
}

pub struct Mixer {
    pub volumes: UserVolumes,
    pub voices: Vec<Voice>,
    decoding: Decoding,
    limiter: Limiter,
    /// Seeded, so that a recording is the same every time.
    random: fastrand::Rng,
    last_takes: Vec<(Id<Cue>, usize)>,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            volumes: UserVolumes::FULL,
            voices: Vec::new(),
            decoding: Decoding::Inline,
            limiter: Limiter::default(),
            random: fastrand::Rng::with_seed(1),
            last_takes: Vec::new(),
        }
    }
}

impl Mixer {
    /// A mixer that never waits for a sound to be decoded.
    pub fn for_device() -> Self {
        Self { decoding: Decoding::Threaded, ..Self::default() }
    }

    pub fn update(&mut self, frame: &Frame, cues: &Table<Cue>) {
        self.sync_music(frame.music, cues);
        let listeners: Vec<_> = frame.with_other_views().map(Frame::listener).collect();
        self.sync_loops(&frame.effects.loops, &listeners, cues);
        for sound in &frame.sounds {
            for voice in self.voices.iter_mut().filter(|_| sound.channel.is_some()) {
                voice.is_fading_out |= voice.sound.channel == sound.channel;
            }
            self.start(VoiceRole::Once, sound, cues);
        }
        for voice in &mut self.voices {
            voice.is_fading_out |= voice.sound.tag.is_some_and(|tag| frame.silenced.contains(&tag));
            match cues.get(voice.sound.cue) {
                Some(cue) => {
                    voice.target_gains =
                        gains(&voice.sound, cue, &listeners) * self.volumes.for_bus(cue.bus);
                    voice.priority = cue.priority;
                    let scale = voice.sound.time_scale.or(frame.time_scale);
                    voice.time_scale = scale
                        .filter(|_| matches!(cue.bus, Bus::Effects))
                        .map_or(1.0, playback_speed);
                }
                None => voice.is_fading_out = true,
            }
        }
        self.limit_voices();
        self.voices.retain(|voice| !voice.is_finished());
        self.voices.iter_mut().for_each(|voice| voice.open(self.decoding));
    }

    /// Overwrites `out` with the next left and right samples.
    pub fn mix(&mut self, rate: u32, out: &mut [Vec2]) {
        out.fill(Vec2::ZERO);
        for voice in &mut self.voices {
            voice.mix_into(rate, out);
        }
        self.voices.retain(|voice| !voice.is_finished());
        self.limiter.apply(rate, out);
    }

    /// A track that is requested again while it fades out fades back in from its current position.
    fn sync_music(&mut self, requested: Option<Id<Cue>>, cues: &Table<Cue>) {
        let mut is_playing = false;
        for voice in self.voices.iter_mut().filter(|voice| voice.role == VoiceRole::Music) {
            voice.is_fading_out =
                is_playing || Some(voice.sound.cue) != requested || voice.is_stale(cues);
            is_playing |= !voice.is_fading_out;
        }
        if let Some(cue) = requested.filter(|_| !is_playing) {
            self.start(VoiceRole::Music, &Sound::new(cue, None), cues);
        }
    }

    /// A loop that is out of earshot uses no voice, and restarts when it is audible again.
    fn sync_loops(&mut self, loops: &[(u64, Sound)], listeners: &[Camera], cues: &Table<Cue>) {
        let is_audible = |(_, sound): &&(u64, Sound)| {
            cues.get(sound.cue).is_some_and(|cue| gains(sound, cue, listeners) != Vec2::ZERO)
        };
        let mut unassigned: Vec<_> = loops.iter().filter(is_audible).collect();
        for voice in self.voices.iter_mut().filter(|voice| !voice.is_fading_out) {
            let VoiceRole::Loop(voice_key) = voice.role else { continue };
            let found = unassigned
                .iter()
                .position(|(key, sound)| *key == voice_key && sound.cue == voice.sound.cue);
            match found.filter(|_| !voice.is_stale(cues)) {
                Some(index) => voice.sound = unassigned.swap_remove(index).1.clone(),
                None => voice.is_fading_out = true,
            }
        }
        for (key, sound) in unassigned {
            self.start(VoiceRole::Loop(*key), sound, cues);
        }
    }

    fn start(&mut self, role: VoiceRole, sound: &Sound, cues: &Table<Cue>) {
        let Some(cue) = cues.get(sound.cue).filter(|cue| !cue.variations.is_empty()) else {
            return;
        };
        let take = cue.variations[self.pick_take(sound.cue, cue.variations.len())].clone();
        let speed = 1.0 + cue.pitch_jitter * (self.random.f32() * 2.0 - 1.0);
        self.voices.push(Voice::new(role, sound.clone(), take, cue.pitch * speed.max(0.1)));
    }

    /// Picks a random take of the cue, other than the last one played.
    fn pick_take(&mut self, cue: Id<Cue>, count: usize) -> usize {
        let Some((_, last)) = self.last_takes.iter_mut().find(|(id, _)| *id == cue) else {
            return self.last_takes.push_mut((cue, self.random.usize(..count))).1;
        };
        *last = (*last + self.random.usize(1..count.max(2))) % count;
        *last
    }

    /// Enforces the voice limits. It keeps the voices of highest priority and, among equals, the
    /// most important.
    fn limit_voices(&mut self) {
        // The sort is stable, so a new voice never displaces an equal one.
        self.voices.sort_by(|a, b| {
            b.priority.cmp(&a.priority).then(b.importance().total_cmp(&a.importance()))
        });
        let mut kept = Vec::with_capacity(MAX_VOICES);
        for voice in self
            .voices
            .iter_mut()
            .filter(|voice| voice.role != VoiceRole::Music && !voice.is_fading_out)
        {
            let cue = voice.sound.cue;
            voice.is_fading_out = kept.len() == MAX_VOICES
                || voice.target_gains == Vec2::ZERO
                || kept.iter().filter(|other| **other == cue).count() == MAX_VOICES_PER_CUE;
            if !voice.is_fading_out {
                kept.push(cue);
            }
        }
    }
}

/// Sounds follow time only part of the way, or slow motion would be a rumble too low to hear.
fn playback_speed(time_scale: f32) -> f32 {
    time_scale.sqrt().max(MIN_PLAYBACK_SPEED)
}

/// In a split screen a sound still has one voice. Each ear has it as loud as any listener does.
fn gains(sound: &Sound, cue: &Cue, listeners: &[Camera]) -> Vec2 {
    let (radius, fade) = sound.falloff.unwrap_or((cue.radius, cue.fade));
    let panned = sound.position.map_or(Vec2::ONE, |position| {
        let heard = listeners.iter().map(|it| panning::gains(it, position, radius, fade));
        heard.fold(Vec2::ZERO, Vec2::max)
    });
    let gains = panned * sound.volume * cue.volume;
    if gains.is_finite() { gains.clamp(Vec2::ZERO, Vec2::splat(MAX_GAIN)) } else { Vec2::ZERO }
}
