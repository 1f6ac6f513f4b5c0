//! The Stats panel, which shows and changes the selected fighter's counters, statuses and items, and
//! the shared counters.

use egui::{Button, DragValue, Response, Role, ScrollArea, Ui, WidgetInfo};

use super::Panel;
use crate::content::Id;
use crate::content::rulebook::{NameKind, Resource, Stat, VariableValue};
use crate::overlay::context::PanelContext;
use crate::overlay::widgets::{fighter_label, section, status_label};
use crate::sim::{Command, CounterState, FighterId, FighterRef, Sim, StatTerm};

#[derive(Default)]
pub struct StatsPanel {
    /// The number that is being dragged, and its owner. It is sent once, when the drag ends.
    draft: Option<((u32, Id<Resource>), f32)>,
}

/// The panel during one frame.
struct Sheet<'a> {
    sim: &'a Sim,
    can_edit: bool,
    draft: &'a mut Option<((u32, Id<Resource>), f32)>,
    command: Option<Command>,
}

impl Panel for StatsPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let (sim, can_edit) = (context.sim(), context.may_change_fight(ui));
        let mut sheet = Sheet { sim, can_edit, draft: &mut self.draft, command: None };
        context.with_selected_fighter(|fighter| {
            ui.heading(fighter_label(sim, fighter));
            section(ui, "Counters", |ui| sheet.show_own_counters(ui, fighter));
            section(ui, "Shared counters", |ui| {
                sheet.show_counters(ui, FighterId::NOBODY.serial, sim.rule_state().counters.all());
            });
            section(ui, "Items", |ui| sheet.show_items(ui, fighter));
            // These change height as the fight goes on, so they come last.
            section(ui, "Statuses", |ui| sheet.show_statuses(ui, fighter));
            section(ui, "Variables", |ui| show_variables(ui, sim, fighter));
            section(ui, "Locks", |ui| show_locks(ui, sim, fighter));
            section(ui, "Stat values", |ui| show_stats(ui, sim, fighter));
        });
        if let Some(command) = sheet.command {
            context.controls.send_command(command);
        }
    }
}

impl Sheet<'_> {
    fn show_own_counters(&mut self, ui: &mut Ui, fighter: &FighterRef) {
        let (serial, vitals) = (fighter.id.serial, fighter.vitals);
        ui.horizontal_wrapped(|ui| {
            let health = self.sim.content().rulebook.ids.health;
            self.show_number(ui, (serial, health), vitals.health.max(0) as f32);
            ui.weak(format!("0 to {}", vitals.full_health));
        });
        self.show_counters(ui, serial, fighter.counters.all());
    }

    fn show_counters(&mut self, ui: &mut Ui, owner: u32, counters: &[CounterState]) {
        for counter in counters {
            ui.horizontal_wrapped(|ui| {
                self.show_number(ui, (owner, counter.id), counter.value);
                ui.weak(counter.explain());
            });
        }
        if counters.is_empty() {
            ui.weak("None");
        }
    }

    fn show_number(&mut self, ui: &mut Ui, key: (u32, Id<Resource>), actual: f32) {
        let draft = self.draft.take_if(|(drafted, _)| *drafted == key).map(|(_, value)| value);
        let (mut value, name) = (draft.unwrap_or(actual), self.sim.content().name(key.1));
        let label = ui.label(name);
        // The id must not depend on the rows above, which come and go while one is typing.
        let field = ui.push_id(key, |ui| {
            let shortest = |number: f64, _| ((number * 100.0).round() / 100.0 + 0.0).to_string();
            let field = DragValue::new(&mut value).speed(0.25).custom_formatter(shortest);
            ui.add_enabled(self.can_edit, field.update_while_editing(false))
        });
        let field = field.inner.labelled_by(label.id);
        if field.dragged() {
            *self.draft = Some((key, if field.changed() { value.round() } else { value }));
        } else if (field.changed() || draft.is_some()) && value != actual && value.is_finite() {
            self.command = Some(Command::Set { fighter: key.0, resource: key.1, amount: value });
        }
    }

    fn show_statuses(&mut self, ui: &mut Ui, fighter: &FighterRef) {
        let (serial, content) = (fighter.id.serial, self.sim.content());
        if let Some(status) = self.pick(ui, "Add status", NameKind::Status) {
            let (stacks, duration, by) = (1, None, None);
            self.command =
                Some(Command::AddStatus { fighter: serial, status, stacks, duration, by });
        }
        for active in fighter.statuses.all() {
            ui.horizontal_wrapped(|ui| {
                let name = format!("Remove {}", content.name(active.status));
                if self.button(ui, "×", &name, !active.is_from_item).clicked() {
                    let (name, stacks) = (active.status.cast(), active.stacks);
                    self.command = Some(Command::RemoveStatus { fighter: serial, name, stacks });
                }
                ui.label(status_label(self.sim, active));
            });
        }
    }

    fn show_items(&mut self, ui: &mut Ui, fighter: &FighterRef) {
        let (serial, content) = (fighter.id.serial, self.sim.content());
        if let Some(resource) = self.pick(ui, "Give item", NameKind::Item) {
            self.command = Some(Command::Add { fighter: serial, resource, amount: 1.0 });
        }
        for held in fighter.inventory.all() {
            let (item, name) = (held.item, content.name(held.item));
            let Some(definition) = content.rulebook.items.get(item) else { continue };
            ui.horizontal_wrapped(|ui| {
                if self.button(ui, "×", &format!("Remove {name}"), true).clicked() {
                    self.command =
                        Some(Command::Set { fighter: serial, resource: item.cast(), amount: 0.0 });
                }
                self.show_number(ui, (serial, item.cast()), held.count as f32);
                if let Some(slot) = &definition.slot {
                    let mut is_worn = held.is_worn;
                    let checkbox = egui::Checkbox::new(&mut is_worn, format!("Worn: {slot}"));
                    if ui.add_enabled(self.can_edit, checkbox).changed() {
                        self.command = Some(Command::Wear { fighter: serial, item, is_worn });
                    }
                }
                let is_usable = definition.on_use.is_some() || definition.action.is_some();
                if is_usable && self.button(ui, "Use", &format!("Use {name}"), true).clicked() {
                    self.command = Some(Command::UseItem { fighter: serial, item });
                }
            });
        }
    }

    /// `name` is for its tooltip, and for screen readers.
    fn button(&self, ui: &mut Ui, text: &str, name: &str, is_possible: bool) -> Response {
        let is_enabled = self.can_edit && is_possible;
        let button = ui.add_enabled(is_enabled, Button::new(text).small()).on_hover_text(name);
        button.widget_info(|| WidgetInfo::labeled(Role::Button, is_enabled, name));
        button
    }

    /// A menu of all the game's names of one kind.
    fn pick<T>(&self, ui: &mut Ui, title: &str, kind: NameKind) -> Option<Id<T>> {
        let (vocabulary, mut picked) = (&self.sim.content().rulebook.vocabulary, None);
        let has_any = vocabulary.all::<T>(kind).next().is_some();
        let list = |ui: &mut Ui| {
            for (name, id) in vocabulary.all(kind) {
                picked = ui.button(name).clicked().then_some(id).or(picked);
            }
        };
        ui.add_enabled_ui(self.can_edit && has_any, |ui| {
            ui.menu_button(title, |ui| ScrollArea::vertical().max_height(400.0).show(ui, list));
        });
        picked
    }
}

/// The fighter's own, and the shared ones.
fn show_variables(ui: &mut Ui, sim: &Sim, fighter: &FighterRef) {
    let (content, fighters) = (sim.content(), sim.fighters());
    for (id, variable) in content.rulebook.variables.iter() {
        let value = match sim.variable(fighter.id.serial, id) {
            Some(VariableValue::Text(text)) => format!("\"{text}\""),
            Some(VariableValue::Point(point)) => format!("{point:.2}"),
            Some(&VariableValue::Fighter(serial)) => {
                let held = sim.grid().with_serial(serial).and_then(|proxy| fighters.get(proxy.id));
                held.map_or("nobody".into(), |held| fighter_label(sim, &held))
            }
            None => continue,
        };
        let note = if variable.is_per_fighter { "" } else { " (shared)" };
        ui.label(format!("{} = {value}{note}", content.name(id)));
    }
    if content.rulebook.variables.iter().next().is_none() {
        ui.weak("None");
    }
}

fn show_locks(ui: &mut Ui, sim: &Sim, fighter: &FighterRef) {
    let locks = fighter.explain_locks(sim.content());
    locks.iter().for_each(|lock| drop(ui.label(lock)));
    if locks.is_empty() {
        ui.weak("None");
    }
}

/// Those that are modified come first.
fn show_stats(ui: &mut Ui, sim: &Sim, fighter: &FighterRef) {
    let content = sim.content();
    let terms: Vec<StatTerm> = fighter.statuses.terms(content).collect();
    let declared =
        content.rulebook.vocabulary.all(NameKind::Stat).map(|(_, id)| Stat::Declared(id));
    let stats = (terms.iter().map(|term| term.stat))
        .chain(fighter.character.stats.iter().map(|(stat, _)| *stat))
        .chain(declared)
        .chain(Stat::BUILT_IN.map(|(_, stat)| stat));
    let mut shown = Vec::new();
    for stat in stats {
        if !shown.contains(&stat) {
            shown.push(stat);
            let text = fighter.explain_stat(sim, stat, &terms);
            let is_modified = terms.iter().any(|term| term.stat == stat);
            if is_modified {
                ui.strong(text)
            } else {
                ui.label(text)
            };
        }
    }
}
