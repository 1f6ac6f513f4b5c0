//! Switches to another level, or makes a new one.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{ComboBox, Key, PopupCloseBehavior, TextEdit, Ui};

use super::named;
use crate::content::edit::LevelSheet;
use crate::overlay::context::PanelContext;

#[derive(Default)]
pub struct LevelPicker {
    name: String,
    failure: Option<String>,
    /// A level that has been written, and is opened as soon as it loads.
    created: Option<String>,
}

impl LevelPicker {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let (content, current) = (context.sim().content(), context.sim().setup().level);
        let mut chosen = current;
        let picker =
            ComboBox::from_id_salt("level").selected_text(content.name(current)).height(500.0);
        let picker = picker.show_ui(ui, |ui| {
            for (level, _) in content.levels.iter() {
                ui.selectable_value(&mut chosen, level, content.name(level));
            }
        });
        named(picker.response, "Level");
        let created = self
            .created
            .as_ref()
            .and_then(|name| content.find("level", &content.levels, name).ok());
        if let Some(level) = created.or((chosen != current).then_some(chosen)) {
            (context.controls.start_level, self.created) = (Some(level), None);
        }
        let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new("New level").config(stays_open).ui(ui, |ui| self.show_form(ui, context));
    }

    fn show_form(&mut self, ui: &mut Ui, context: &PanelContext) {
        let field = named(
            ui.add(TextEdit::singleline(&mut self.name).hint_text("Name")),
            "Name of the level",
        );
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        if ui.button("Create").clicked() || is_entered {
            self.failure = LevelSheet::create(context.files, self.name.trim()).err();
            if self.failure.is_none() {
                self.created = Some(std::mem::take(&mut self.name).trim().into());
                ui.close();
            }
        }
        if let Some(failure) = &self.failure {
            ui.colored_label(ui.visuals().error_fg_color, failure);
        }
    }
}
