//! The Rig panel, which nudges a fighter's hooks, hurtboxes, weapon and attachments. Each edit is
//! saved to its file as soon as it ends.

mod outline;

use egui::{Button, Color32, DragValue, Grid, Response, Ui};

use super::Panel;
use crate::anim::RigHierarchy;
use crate::content::edit::{EditHistory, RigEdit, RigItem, RigSheet};
use crate::content::{Character, Id};
use crate::overlay::context::PanelContext;
use crate::overlay::viewport::debug_draw::DebugDraw;
use crate::overlay::widgets::section;
use crate::sim::{FighterId, Sim};

/// The colours of the axes that are drawn on a hook.
const AXES: [(&str, Color32); 3] =
    [("x", Color32::LIGHT_RED), ("y", Color32::LIGHT_GREEN), ("z", Color32::LIGHT_BLUE)];
const ANGLES: [&str; 3] = ["pitch", "yaw", "roll"];

#[derive(Default)]
pub struct RigPanel {
    fighter: Option<(FighterId, Id<Character>)>,
    /// Read again in every frame, except during an edit, which must apply to the text that it began
    /// on.
    sheet: Option<Result<RigSheet, String>>,
    /// The chosen item's group, and its index in the group.
    chosen: Option<(&'static str, usize)>,
    /// The chosen item, with any numbers that are not saved yet.
    draft: Option<RigItem>,
    is_editing: bool,
    is_shared: bool,
    history: EditHistory,
    /// The result of the last save, undo or redo.
    last_result: Option<Result<String, String>>,
}

impl Panel for RigPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        if !std::mem::take(&mut self.is_editing) {
            self.read(context);
        }
        self.show_header(ui, context);
        let sheet = match self.sheet.take() {
            Some(Ok(sheet)) => sheet,
            Some(Err(error)) => return drop(ui.colored_label(ui.visuals().error_fg_color, error)),
            None => return,
        };
        for items in sheet.items.chunk_by(|a, b| a.group == b.group) {
            section(ui, items[0].group, |ui| {
                for (index, item) in items.iter().enumerate() {
                    let is_chosen = self.chosen == Some((item.group, index));
                    if ui.selectable_label(is_chosen, &item.label).clicked() {
                        (self.chosen, self.draft) =
                            ((!is_chosen).then_some((item.group, index)), None);
                    } else if is_chosen {
                        self.show_item(ui, &sheet, item, context);
                    }
                }
            });
        }
        self.sheet = Some(Ok(sheet));
    }

    fn draw_gizmos(&self, debug: &DebugDraw, sim: &Sim, alpha: f32) {
        let Some((item, (id, character))) = self.draft.as_ref().zip(self.fighter) else { return };
        let fighters = sim.fighters();
        // A move preview has a fighter of its own.
        let mut candidates = fighters.get(id).into_iter().chain(fighters.iter());
        if let Some(fighter) = candidates.find(|it| it.identity.character == character) {
            outline::draw(debug, item, &fighter, alpha);
        }
    }
}

impl RigPanel {
    fn read(&mut self, context: &PanelContext) {
        (self.sheet, self.draft) = (None, None);
        let content = context.sim().content();
        context.with_selected_fighter(|fighter| {
            let (character, moveset) = (fighter.identity.character, &fighter.moveset);
            let weapon = moveset.weapon.map(|id| content.name(id));
            let skeleton = moveset.rig.hierarchy.skeleton(RigHierarchy::BODY);
            let is_joint = |name: &str| skeleton.find(name).is_some();
            self.sheet =
                Some(RigSheet::open(context.files, content.name(character), weapon, is_joint));
            self.fighter = Some((fighter.id, character));
        });
    }

    fn show_header(&mut self, ui: &mut Ui, context: &PanelContext) {
        ui.horizontal_wrapped(|ui| {
            if ui.add_enabled(self.history.can_undo(), Button::new("Undo")).clicked() {
                self.last_result = Some(self.history.undo(context.files));
            }
            if ui.add_enabled(self.history.can_redo(), Button::new("Redo")).clicked() {
                self.last_result = Some(self.history.redo(context.files));
            }
            ui.checkbox(&mut self.is_shared, "Edit shared files").on_hover_text(
                "Change an inherited value in the file that sets it, for all that extend that file",
            );
        });
        match &self.last_result {
            _ if !context.files.is_editable() => {
                ui.colored_label(ui.visuals().warn_fg_color, EditHistory::BUILT_IN)
            }
            Some(Ok(report)) => ui.label(report),
            Some(Err(error)) => ui.colored_label(ui.visuals().error_fg_color, error),
            None => ui.weak("Edits are saved immediately."),
        };
    }

    fn show_item(&mut self, ui: &mut Ui, sheet: &RigSheet, item: &RigItem, context: &PanelContext) {
        let draft = self.draft.get_or_insert_with(|| item.clone());
        let (mut is_dragged, mut is_typing) = (false, false);
        ui.add_enabled_ui(context.files.is_editable(), |ui| {
            Grid::new("fields").min_col_width(48.0).show(ui, |ui| {
                for field in &mut draft.fields {
                    let (key, is_vector) = (field.key, field.values.len() > 1);
                    ui.label(key).on_hover_text(sheet.path_of(field, self.is_shared));
                    for (index, value) in field.values.iter_mut().enumerate() {
                        let response = number_field(ui, key, is_vector.then_some(index), value);
                        is_dragged |= response.dragged();
                        is_typing |= response.has_focus();
                    }
                    ui.end_row();
                }
            });
        });
        self.is_editing = is_dragged || is_typing;
        let changed =
            item.fields.iter().zip(&draft.fields).find(|(old, new)| old.values != new.values);
        if let Some((field, new)) = changed.filter(|_| !is_dragged) {
            let edit = RigEdit { field, values: &new.values, is_shared: self.is_shared };
            self.last_result = self.history.save_rig(context.files, sheet, edit).transpose();
            // Tab may have moved the focus to another field, whose edit must start from the saved text.
            self.is_editing = false;
        }
    }
}

/// `axis` is the number's index, if the key has three.
fn number_field(ui: &mut Ui, key: &str, axis: Option<usize>, value: &mut f64) -> Response {
    let (range, speed) = match key {
        "rotation" => (-360.0..=360.0, 0.5),
        "width" => (0.0..=100.0, 0.002),
        _ if axis.is_none() => (0.001..=1e4, 0.002),
        _ => (-100.0..=100.0, 0.002),
    };
    let field = DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .speed(speed)
        .custom_parser(|text| text.trim().parse().ok().filter(|value: &f64| value.is_finite()))
        .custom_formatter(|value, _| ((value * 1e3).round() / 1e3).to_string());
    let response = ui.scope(|ui| {
        ui.visuals_mut().override_text_color = axis.map(|axis| AXES[axis].1);
        ui.add(field)
    });
    let name = match axis {
        Some(axis) if key == "rotation" => ANGLES[axis].into(),
        Some(axis) => format!("{key} {}", AXES[axis].0),
        None => key.to_owned(),
    };
    ui.ctx().accesskit_node_builder(response.inner.id, |node| node.set_label(name.as_str()));
    response.inner.on_hover_text(name)
}
