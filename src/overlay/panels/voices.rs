//! The Voices panel, which lists the sounds that the mixer is playing.

use egui::{Color32, Ui};

use super::Panel;
use crate::audio::{MAX_VOICES, VoiceRole};
use crate::overlay::context::PanelContext;
use crate::overlay::widgets::gauge;

#[derive(Default)]
pub struct VoicesPanel;

impl Panel for VoicesPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let Some(voices) = context.voices else {
            return drop(ui.label("There is no sound device, so nothing is playing."));
        };
        ui.weak(format!(
            "{} of {MAX_VOICES} voices. Each bar shows a voice's volume.",
            voices.len()
        ));
        for voice in voices {
            let role = match voice.role {
                _ if voice.is_fading_out => "fading",
                VoiceRole::Once => "once",
                VoiceRole::Loop(_) => "loop",
                VoiceRole::Music => "music",
            };
            let (name, percent_played) =
                (context.sim().content().name(voice.cue), voice.progress * 100.0);
            let text = format!("{name}: {role}, {percent_played:.0}%, priority {}", voice.priority);
            gauge(ui, voice.gains.max_element(), Color32::LIGHT_GREEN, text);
        }
    }
}
