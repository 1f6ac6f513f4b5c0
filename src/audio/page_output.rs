//! Plays through a page's Web Audio. With no thread to mix on, each frame mixes a little ahead.

use glam::Vec2;
use wasm_bindgen::prelude::wasm_bindgen;

use super::mixer::{Mixer, UserVolumes};
use super::voice::{Voice, VoiceInfo};
use crate::content::{Cue, Table};
use crate::scene::Frame;

/// As many as a device takes at a time, so that the mix is the same.
const BLOCK_FRAMES: usize = 128;

#[wasm_bindgen(raw_module = "./speakers.js")]
extern "C" {
    /// `None` while the browser allows no sound.
    #[wasm_bindgen(js_name = sampleRate)]
    fn sample_rate() -> Option<u32>;

    #[wasm_bindgen(js_name = framesWanted)]
    fn frames_wanted() -> usize;

    /// Left and right samples alternate.
    fn queue(samples: &[f32]);
}

pub struct AudioOutput {
    /// `None` while there is no sound, so that sounds do not pile up until there is.
    mixer: Option<Mixer>,
    samples: Vec<Vec2>,
}

impl AudioOutput {
    pub fn open() -> Self {
        Self { mixer: None, samples: Vec::new() }
    }

    /// Call this once per rendered frame.
    pub fn play(&mut self, frame: &Frame, cues: &Table<Cue>, volumes: UserVolumes) {
        let Some(rate) = sample_rate() else { return self.mixer = None };
        let mixer = self.mixer.get_or_insert_default();
        mixer.volumes = volumes;
        mixer.update(frame, cues);
        self.samples.resize(frames_wanted().next_multiple_of(BLOCK_FRAMES), Vec2::ZERO);
        self.samples.chunks_mut(BLOCK_FRAMES).for_each(|block| mixer.mix(rate, block));
        queue(bytemuck::cast_slice(&self.samples));
    }

    /// Describes the playing voices. `None` while there is no sound.
    pub fn voices(&self) -> Option<Vec<VoiceInfo>> {
        Some(self.mixer.as_ref()?.voices.iter().map(Voice::info).collect())
    }
}
