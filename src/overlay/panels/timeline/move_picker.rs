//! Chooses the move that the timeline shows.

use egui::{ComboBox, Ui};

use crate::content::Content;
use crate::overlay::context::PanelContext;
use crate::sim::PreviewSubject;

#[derive(Default)]
pub struct MovePicker {
    pub subject: Option<PreviewSubject>,
    /// Unless it is pinned, the picker follows the selected fighter's latest move.
    pub is_pinned: bool,
}

impl MovePicker {
    pub fn follow(&mut self, context: &PanelContext) {
        self.subject.take_if(|subject| subject.definition(context.sim().content()).is_none());
        context.with_selected_fighter(|fighter| {
            if self.subject.is_none() || !self.is_pinned {
                self.subject = PreviewSubject::of(fighter);
            }
        });
    }

    pub fn show(&mut self, ui: &mut Ui, content: &Content) {
        let mut follows = !self.is_pinned;
        ui.checkbox(&mut follows, "Follow")
            .on_hover_text("Show whatever the selected fighter does");
        self.is_pinned = !follows;
        let Some(current) = self.subject else { return };
        let all = content.characters.iter().flat_map(|(character, definition)| {
            definition.movesets().flat_map(move |moveset| {
                let weapon = moveset.weapon;
                moveset.moves.iter().map(move |(action, _)| PreviewSubject {
                    character,
                    weapon,
                    action,
                })
            })
        });
        let of_character = all.clone().filter(|other| other.character == current.character);
        let of_weapon = of_character.clone().filter(|other| other.weapon == current.weapon);
        self.show_dropdown(ui, "character", all, |choice| content.name(choice.character));
        self.show_dropdown(ui, "weapon", of_character, |choice| {
            choice.weapon.map_or("bare hands", |id| content.name(id))
        });
        self.show_dropdown(ui, "move", of_weapon, |choice| content.name(choice.action));
    }

    /// Shows a drop-down list with the first of `choices` that has each name.
    fn show_dropdown<'a>(
        &mut self,
        ui: &mut Ui,
        id_salt: &str,
        choices: impl Iterator<Item = PreviewSubject>,
        name: impl Fn(&PreviewSubject) -> &'a str,
    ) {
        let current = self.subject.as_ref().map_or("", &name);
        ComboBox::from_id_salt(id_salt).selected_text(current).height(420.0).show_ui(ui, |ui| {
            let mut choices: Vec<PreviewSubject> = choices.collect();
            choices.dedup_by_key(|choice| name(choice));
            for choice in choices {
                let is_selected = name(&choice) == current;
                if ui.selectable_label(is_selected, name(&choice)).clicked() {
                    self.subject = if is_selected { self.subject } else { Some(choice) };
                    self.is_pinned = true;
                }
            }
        });
    }
}
