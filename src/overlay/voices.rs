//! The sounds that the mixer is playing.

use egui::{Color32, Ui};

use super::panel::{Bench, Panel};
use super::widgets::gauge;
use crate::audio::{MAX_VOICES, Role};

#[derive(Default)]
pub struct Voices;

impl Panel for Voices {
    fn ui(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let Some(voices) = bench.voices else {
            return drop(ui.label("There is no sound device, so nothing is playing."));
        };
        ui.weak(format!("{} of {MAX_VOICES} voices. A bar is how loud one is.", voices.len()));
        for voice in voices {
            let role = match voice.role {
                _ if voice.is_leaving => "fading",
                Role::Once => "once",
                Role::Loop(_) => "loop",
                Role::Music => "music",
            };
            let (name, played) = (bench.sim().content().name(voice.cue), voice.played * 100.0);
            let text = format!("{name}: {role}, {played:.0}%, priority {}", voice.priority);
            gauge(ui, voice.gains.max_element(), Color32::LIGHT_GREEN, text);
        }
    }
}
