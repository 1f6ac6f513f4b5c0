//! The edit that is under way: numbers that are being dragged or typed, and are not yet saved.

use std::ops::RangeInclusive;

use egui::{DragValue, Response, Ui};

use crate::content::edit::Number;

#[derive(Default)]
pub struct Draft {
    numbers: Vec<Number>,
    is_dragged: bool,
    is_typed_in: bool,
    /// Where along its track a bar was taken hold of.
    grip: f32,
}

impl Draft {
    /// Returns whether an edit was under way on the last frame.
    pub fn begin_frame(&mut self) -> bool {
        let was_in_hand = self.is_in_hand();
        (self.is_dragged, self.is_typed_in) = (false, false);
        was_in_hand
    }

    pub fn is_in_hand(&self) -> bool {
        self.is_dragged || self.is_typed_in
    }

    /// The numbers to save, once they have been let go.
    pub fn finished(&mut self) -> Option<Vec<Number>> {
        if self.is_dragged || self.numbers.is_empty() {
            return None;
        }
        // Tab may have moved on to another field, and that must start from the saved text.
        self.is_typed_in = false;
        Some(std::mem::take(&mut self.numbers))
    }

    pub fn value(&self, number: &Number) -> f64 {
        self.numbers.iter().find(|own| own.is(number)).unwrap_or(number).value
    }

    pub fn set(&mut self, number: &Number, value: f64) {
        self.numbers.retain(|own| !own.is(number));
        self.numbers.extend((value != number.value).then(|| number.at(value)));
    }

    /// How many points a bar has been dragged along, if it is in hand.
    pub fn pull(&mut self, ui: &Ui, bar: &Response) -> Option<f32> {
        let at = bar.interact_pointer_pos().filter(|_| bar.dragged() || bar.drag_stopped())?;
        if bar.drag_started() {
            self.grip = ui.input(|input| input.pointer.press_origin()).unwrap_or(at).x;
        }
        self.is_dragged |= bar.dragged();
        Some(at.x - self.grip)
    }

    /// A field to drag or type in.
    pub fn field(
        &mut self,
        ui: &mut Ui,
        number: &Number,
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
            let is_rounded = number.is_whole() || is_whole && response.dragged();
            self.set(number, if is_rounded { value.round() } else { value });
        }
        self.is_dragged |= response.dragged();
        self.is_typed_in |= response.has_focus();
        response
    }
}
