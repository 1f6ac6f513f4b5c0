//! Which move the timeline shows.

use egui::{ComboBox, Ui};

use crate::content::Content;
use crate::overlay::panel::Bench;
use crate::sim::PreviewSubject;

#[derive(Default)]
pub struct Picker {
    pub subject: Option<PreviewSubject>,
    /// Otherwise it is the selected fighter's latest.
    pub is_pinned: bool,
}

impl Picker {
    pub fn follow(&mut self, bench: &Bench) {
        self.subject.take_if(|own| own.definition(bench.sim().content()).is_none());
        bench.with_fighter(|seen| {
            if self.subject.is_none() || !self.is_pinned {
                self.subject = PreviewSubject::of(seen);
            }
        });
    }

    pub fn show(&mut self, ui: &mut Ui, content: &Content) {
        let mut follows = !self.is_pinned;
        ui.checkbox(&mut follows, "Follow")
            .on_hover_text("Show whatever the selected fighter does");
        self.is_pinned = !follows;
        let Some(now) = self.subject else { return };
        let all = content.characters.iter().flat_map(|(character, own)| {
            own.movesets().flat_map(move |moveset| {
                let weapon = moveset.weapon;
                moveset.moves.iter().map(move |(action, _)| PreviewSubject {
                    character,
                    weapon,
                    action,
                })
            })
        });
        let own = all.clone().filter(|other| other.character == now.character);
        let held = own.clone().filter(|other| other.weapon == now.weapon);
        self.choose(ui, "character", all, |own| content.name(own.character));
        self.choose(ui, "weapon", own, |own| {
            own.weapon.map_or("bare hands", |id| content.name(id))
        });
        self.choose(ui, "move", held, |own| content.name(own.action));
    }

    /// Offers the first of `choices` with each name.
    fn choose<'a>(
        &mut self,
        ui: &mut Ui,
        kind: &str,
        choices: impl Iterator<Item = PreviewSubject>,
        name: impl Fn(&PreviewSubject) -> &'a str,
    ) {
        let now = self.subject.as_ref().map_or("", &name);
        ComboBox::from_id_salt(kind).selected_text(now).height(420.0).show_ui(ui, |ui| {
            let mut choices: Vec<PreviewSubject> = choices.collect();
            choices.dedup_by_key(|choice| name(choice));
            for choice in choices {
                let is_chosen = name(&choice) == now;
                if ui.selectable_label(is_chosen, name(&choice)).clicked() {
                    self.subject = if is_chosen { self.subject } else { Some(choice) };
                    self.is_pinned = true;
                }
            }
        });
    }
}
