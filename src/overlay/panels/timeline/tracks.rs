//! A move's ruler, and a track for each line of its timeline.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, CursorIcon, FontId, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::pending_edit::PendingEdit;
use crate::content::edit::{EditableNumber, MoveSheet, TimelineRow};
use crate::content::moves::{FrameClock, Move};
use crate::math::time::{Flicks, SECOND};

const TRACK_HEIGHT: f32 = 16.0;
/// The fraction of the panel's width that the tracks take. The number fields get the rest.
const TRACK_FRACTION: f32 = 0.4;
/// A drag within this many points of a bar's end moves that end instead of the whole bar.
const HANDLE_RADIUS: f32 = 4.0;
/// In frames: the shortest window, and the drag step while Shift is held.
const FINE_STEP: f64 = 0.1;
/// The width kept in each row for number fields. Other values are shown only if there is more.
const FIELDS_WIDTH: f32 = 300.0;

pub struct Tracks<'a> {
    pub sheet: &'a MoveSheet,
    pub definition: &'a Move,
    pub edit: &'a mut PendingEdit,
    pub can_save: bool,
    /// The playhead's position, in the clip's time.
    pub time: Option<Flicks>,
}

/// Maps frames, from 1 to one past the last, onto a rectangle.
#[derive(Clone, Copy)]
struct Track {
    rect: Rect,
    last_frame: f64,
}

impl Track {
    fn points_per_frame(self) -> f32 {
        self.rect.width() / self.last_frame as f32
    }

    fn x(self, frame: f64) -> f32 {
        self.rect.left()
            + (frame - 1.0).clamp(0.0, self.last_frame) as f32 * self.points_per_frame()
    }

    /// Converts a distance in points to whole frames, or to finer steps while Shift is held.
    fn frames(self, ui: &Ui, points: f32) -> f64 {
        let step = if ui.input(|input| input.modifiers.shift) { FINE_STEP } else { 1.0 };
        (f64::from(points / self.points_per_frame()) / step).round() * step
    }

    fn slice(self, from: f32, to: f32) -> Rect {
        Rect::from_x_y_ranges(from..=to, self.rect.y_range())
    }
}

impl Tracks<'_> {
    /// Returns the time under the pointer while the user is scrubbing.
    pub fn show_ruler(&mut self, ui: &mut Ui) -> Option<Flicks> {
        let width = ui.available_width();
        let response = ui.horizontal(|ui| {
            let track = self.allocate_track(ui, width);
            let ruler =
                ui.interact(track.rect, ui.scope_id().with("ruler"), Sense::click_and_drag());
            ruler.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Frames"));
            let ruler = ruler.on_hover_text("Drag to see the move on its character");
            let (color, label_step) =
                (ui.visuals().text_color(), (24.0 / track.points_per_frame()).ceil());
            for frame in (1..=track.last_frame as u32).step_by((label_step as usize).max(1)) {
                let x = track.x(frame.into());
                ui.painter().vline(x, track.rect.y_range(), (1.0, color.gamma_multiply(0.4)));
                let pos = pos2(x + 2.0, track.rect.center().y);
                ui.painter().text(
                    pos,
                    Align2::LEFT_CENTER,
                    frame,
                    FontId::proportional(11.0),
                    color,
                );
            }
            self.draw_playhead(ui, track);
            let frame = self.time.map_or("-".into(), |time| format!("{:.1}", self.frame(time)));
            ui.monospace(format!("frame {frame:>4}"));
            ui.label(format!(
                "of {} at {} fps, in {}",
                track.last_frame,
                self.definition.fps,
                self.sheet.path()
            ));
            let frames_in = track.frames(ui, ruler.interact_pointer_pos()?.x - track.rect.left());
            Some(
                FrameClock::time(self.definition.fps, frames_in)
                    .min(self.definition.duration())
                    .max(0),
            )
        });
        response.inner
    }

    pub fn show_rows(&mut self, ui: &mut Ui) {
        let (sheet, width) = (self.sheet, ui.available_width());
        if !self.can_save {
            ui.disable();
        }
        for (index, row) in sheet.rows.iter().enumerate() {
            let contents = |ui: &mut Ui| {
                let track = self.allocate_track(ui, width);
                self.show_bar(ui, track, row, index + 1);
                self.draw_playhead(ui, track);
                ui.horizontal_wrapped(|ui| self.show_fields(ui, row, track.last_frame));
            };
            ui.push_id(index, |ui| ui.horizontal_top(contents));
        }
        ui.horizontal_wrapped(|ui| {
            for (title, numbers) in [("Move", &sheet.numbers), ("Weapon's damage", &sheet.damage)] {
                if !numbers.is_empty() {
                    ui.strong(title);
                    self.show_numbers(ui, numbers);
                }
            }
        });
    }

    fn frame(&self, time: Flicks) -> f64 {
        1.0 + time as f64 / SECOND as f64 * f64::from(self.definition.fps)
    }

    fn allocate_track(&self, ui: &mut Ui, width: f32) -> Track {
        let (_, rect) = ui.allocate_space(vec2((width * TRACK_FRACTION).max(60.0), TRACK_HEIGHT));
        let rect = rect.shrink2(vec2(HANDLE_RADIUS, 0.0));
        ui.painter().rect_filled(rect, 2.0, ui.visuals().extreme_bg_color);
        Track { rect, last_frame: self.frame(self.definition.duration()).round() }
    }

    fn draw_playhead(&self, ui: &Ui, track: Track) {
        if let Some(time) = self.time {
            let y_range = track.rect.y_range().expand(2.0);
            ui.painter().vline(track.x(self.frame(time)), y_range, (1.5, Color32::WHITE));
        }
    }

    /// `line_number` counts from 1.
    fn show_bar(&mut self, ui: &Ui, track: Track, row: &TimelineRow, row_number: usize) {
        let TimelineRow { start, end, .. } = row;
        let (left, right) = self.bar_extent(track, row);
        let mut drag_handle = |part: &str, from: f32, to: f32, cursor| {
            let handle =
                ui.interact(track.slice(from, to), ui.scope_id().with(part), Sense::drag());
            let label = format!("Line {row_number} {part}");
            handle.widget_info(|| WidgetInfo::labeled(Role::Slider, ui.is_enabled(), &label));
            let points = self.edit.drag_distance(ui, &handle.on_hover_cursor(cursor))?;
            Some(track.frames(ui, points))
        };
        let bar_drag =
            drag_handle("bar", left - HANDLE_RADIUS, right + HANDLE_RADIUS, CursorIcon::Grab);
        let [start_drag, end_drag] = [("start", left), ("end", right)].map(|(part, x)| {
            end.as_ref().and_then(|_| {
                drag_handle(
                    part,
                    x - HANDLE_RADIUS,
                    x + HANDLE_RADIUS,
                    CursorIcon::ResizeHorizontal,
                )
            })
        });
        let FrameLimits { starts, ends } = frame_limits(row, track.last_frame);
        if let Some(frames) = bar_drag {
            let written_end = end.as_ref().filter(|end| end.value.is_finite());
            let max_shift = written_end.map_or(track.last_frame - start.value, |end| {
                (ends.end() - end.value).min(track.last_frame - start.value)
            });
            let frames = frames.min(max_shift).max(1.0 - start.value);
            for number in written_end.into_iter().chain([start]) {
                self.edit.set(number, number.value + frames);
            }
        } else if let Some(frames) = start_drag {
            self.edit.set(start, clamp_frame(starts, start.value + frames));
        } else if let Some((frames, end)) = end_drag.zip(end.as_ref()) {
            let from = end.value.min(*ends.end());
            let to = clamp_frame(ends, from + frames);
            self.edit.set(end, if to == from { end.value } else { to });
        }

        let (left, right) = self.bar_extent(track, row);
        let padding = if end.is_some() { 0.0 } else { HANDLE_RADIUS - 1.0 };
        let bar =
            track.slice(left - padding, (right + padding).max(left + 2.0)).shrink2(vec2(0.0, 2.0));
        ui.painter().rect_filled(bar, 3.0, color(row));
    }

    fn bar_extent(&self, track: Track, row: &TimelineRow) -> (f32, f32) {
        let x = |number| track.x(self.edit.value(number));
        (x(&row.start), x(row.end.as_ref().unwrap_or(&row.start)))
    }

    fn show_fields(&mut self, ui: &mut Ui, row: &TimelineRow, last_frame: f64) {
        let FrameLimits { starts, ends } = frame_limits(row, last_frame);
        self.show_number(ui, &row.start, starts, true);
        match &row.end {
            Some(end) if self.edit.value(end).is_finite() => self.show_number(ui, end, ends, true),
            Some(_) => drop(ui.label("to the end")),
            None => {}
        }
        let has_field = |key: &String| row.numbers.iter().any(|number| number.label == *key);
        for (key, source_text) in row.keys.iter().filter(|(key, _)| !has_field(key)) {
            let name = ui.colored_label(color(row), key);
            if !source_text.is_empty() {
                name.on_hover_text(source_text);
            }
            let summary = source_text.replace(['"', '\'', '[', ']'], "");
            let has_room =
                ui.available_size_before_wrap().x > 7.0 * summary.len() as f32 + FIELDS_WIDTH;
            if has_room && !matches!(&*summary, "" | "true") && !summary.contains('\n') {
                ui.weak(summary);
            }
        }
        self.show_numbers(ui, &row.numbers);
    }

    fn show_numbers(&mut self, ui: &mut Ui, numbers: &[EditableNumber]) {
        for number in numbers {
            self.show_number(ui, number, number.range(), number.is_integer());
        }
    }

    fn show_number(
        &mut self,
        ui: &mut Ui,
        number: &EditableNumber,
        range: RangeInclusive<f64>,
        is_whole: bool,
    ) {
        // Wrap early, so that a label is never separated from its field.
        if ui.available_size_before_wrap().x < 7.0 * number.label.len() as f32 + 56.0 {
            ui.end_row();
        }
        let label = ui.label(&number.label);
        let field = self.edit.field(ui, number, range, is_whole).labelled_by(label.id);
        field.on_hover_text(format!("In {}", self.sheet.path_of(number)));
    }
}

/// The frames that each end of a line may move to while the other end stays where it is.
struct FrameLimits {
    starts: RangeInclusive<f64>,
    ends: RangeInclusive<f64>,
}

fn frame_limits(row: &TimelineRow, last_frame: f64) -> FrameLimits {
    let length = row.end.as_ref().map_or(f64::INFINITY, |end| end.value - row.start.value);
    let min_length = length.clamp(FINE_STEP, 1.0);
    let latest = (row.start.value + length - min_length).min(last_frame).max(1.0);
    FrameLimits {
        starts: 1.0..=latest,
        ends: (row.start.value + min_length).min(last_frame + 1.0)..=last_frame + 1.0,
    }
}

fn clamp_frame(range: RangeInclusive<f64>, frame: f64) -> f64 {
    frame.min(*range.end()).max(*range.start())
}

fn color(row: &TimelineRow) -> Color32 {
    if row.is_attack() || row.has(&["fire"]) {
        Color32::from_rgb(235, 105, 95)
    } else if row.has(&["invulnerable", "armour", "guard", "parry"]) {
        Color32::from_rgb(110, 170, 235)
    } else if row.has(&["cancel"]) {
        Color32::from_rgb(120, 200, 130)
    } else {
        Color32::from_rgb(205, 185, 130)
    }
}
