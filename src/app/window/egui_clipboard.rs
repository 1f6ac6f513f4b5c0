//! Connects egui's cut, copy and paste to the system's clipboard.

use egui::{Event, Key, OutputCommand};

use crate::app::clipboard::Clipboard;

#[derive(Default)]
pub struct EguiClipboard {
    system: Clipboard,
    /// What the system has refused to take, which can still be pasted within the game.
    refused: Option<String>,
}

impl EguiClipboard {
    /// Replaces the shortcuts' key presses with the events that egui's widgets act on.
    pub fn handle_shortcuts(&mut self, input: &mut egui::RawInput) {
        for event in &mut input.events {
            let Event::Key { key, pressed: true, modifiers, .. } = *event else { continue };
            let is_command = modifiers.command_only();
            let is_shifted = modifiers.shift_only() && !cfg!(target_os = "macos");
            *event = match (key, is_command, is_shifted) {
                (Key::Cut, ..) | (Key::X, true, _) | (Key::Delete, _, true) => Event::Cut,
                (Key::Copy, ..) | (Key::C | Key::Insert, true, _) => Event::Copy,
                (Key::Paste, ..) | (Key::V, true, _) | (Key::Insert, _, true) => {
                    let text = self.refused.clone().or_else(|| self.system.paste().ok());
                    // An empty paste would delete the selection.
                    let Some(text) = text.filter(|text| !text.is_empty()) else { continue };
                    Event::Paste(text.replace("\r\n", "\n"))
                }
                _ => continue,
            };
        }
    }

    pub fn copy_from(&mut self, output: &egui::PlatformOutput) {
        for command in &output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.refused = self.system.copy(text).is_err().then(|| text.clone());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::Modifiers;

    use super::*;

    #[test]
    fn a_text_field_cuts_copies_and_pastes_through_the_clipboard() {
        let (context, mut clipboard) = (egui::Context::default(), EguiClipboard::default());
        let mut text = String::from("slash");
        // Returns the field's text and the clipboard's.
        let mut press = |keys: &[Key], modifiers, held: &str| {
            clipboard.system.stand_in = Some(held.into());
            let event = |&key| Event::Key {
                key,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers,
            };
            let events = keys.iter().map(event).collect();
            let mut input = egui::RawInput { events, ..Default::default() };
            clipboard.handle_shortcuts(&mut input);
            let (mut overlay, output) = crate::ui::paint(&context, input, |context| {
                egui::Area::new(egui::Id::unique("area"))
                    .show(context, |ui| ui.text_edit_multiline(&mut text).request_focus());
            });
            overlay.textures.clear();
            clipboard.copy_from(&output);
            [text.clone(), clipboard.system.paste().unwrap()]
        };
        for _ in 0..3 {
            assert_eq!(press(&[Key::V], Modifiers::NONE, "lunge"), ["slash", "lunge"]);
        }
        assert_eq!(press(&[Key::A, Key::C], Modifiers::COMMAND, ""), ["slash", "slash"]);
        assert_eq!(press(&[Key::V], Modifiers::COMMAND, ""), ["slash", ""]);
        assert_eq!(press(&[Key::V], Modifiers::COMMAND, "a\r\nb")[0], "a\nb");
        assert_eq!(press(&[Key::A, Key::X], Modifiers::COMMAND, ""), ["", "a\nb"]);
    }
}
