//! The edit in progress: numbers that are being dragged or typed, and are not saved yet.

use std::ops::RangeInclusive;

use egui::{DragValue, Response, Ui};

use crate::content::edit::EditableNumber;

#[derive(Default)]
pub struct PendingEdit {
    numbers: Vec<EditableNumber>,
    is_dragged: bool,
    is_typing: bool,
    /// The pointer's x coordinate when a bar's drag began.
    drag_start_x: f32,
}

impl PendingEdit {
    /// Returns whether an edit was in progress in the previous frame.
    pub fn begin_frame(&mut self) -> bool {
        let was_editing = self.is_active();
        (self.is_dragged, self.is_typing) = (false, false);
        was_editing
    }

    pub fn is_active(&self) -> bool {
        self.is_dragged || self.is_typing
    }

    /// Takes the numbers to save, unless they are still being dragged.
    pub fn take_finished(&mut self) -> Option<Vec<EditableNumber>> {
        if self.is_dragged || self.numbers.is_empty() {
            return None;
        }
        // Tab may have moved the focus to another field, whose edit must start from the saved text.
        self.is_typing = false;
        Some(std::mem::take(&mut self.numbers))
    }

    pub fn value(&self, number: &EditableNumber) -> f64 {
        self.numbers.iter().find(|edited| edited.is_same_key(number)).unwrap_or(number).value
    }

    pub fn set(&mut self, number: &EditableNumber, value: f64) {
        self.numbers.retain(|edited| !edited.is_same_key(number));
        self.numbers.extend((value != number.value).then(|| number.with_value(value)));
    }

    /// How many points a bar has been dragged horizontally, if it is being dragged.
    pub fn drag_distance(&mut self, ui: &Ui, bar: &Response) -> Option<f32> {
        let pointer = bar.interact_pointer_pos().filter(|_| bar.dragged() || bar.drag_stopped())?;
        if bar.drag_started() {
            self.drag_start_x = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer).x;
        }
        self.is_dragged |= bar.dragged();
        Some(pointer.x - self.drag_start_x)
    }

    /// Shows a number field that can be dragged or typed in.
    pub fn field(
        &mut self,
        ui: &mut Ui,
        number: &EditableNumber,
        range: RangeInclusive<f64>,
        is_whole: bool,
    ) -> Response {
        let mut value = self.value(number);
        let speed = if is_whole { 0.1 } else { (number.value.abs() / 100.0).max(0.01) };
        let field = DragValue::new(&mut value)
            .range(range)
            .clamp_existing_to_range(false)
            .update_while_editing(false)
            .speed(speed)
            .custom_parser(|text| text.trim().parse().ok().filter(|value: &f64| value.is_finite()))
            .custom_formatter(|value, _| ((value * 1e4).round() / 1e4).to_string());
        let response = ui.add(field);
        if response.changed() {
            let is_rounded = number.is_integer() || is_whole && response.dragged();
            self.set(number, if is_rounded { value.round() } else { value });
        }
        self.is_dragged |= response.dragged();
        self.is_typing |= response.has_focus();
        response
    }
}
