//! A move's ruler, and a track for each line of its timeline.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, CursorIcon, FontId, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::draft::Draft;
use crate::content::edit::{Line, Number, Sheet};
use crate::content::moves::{Frames, Move};
use crate::math::time::{Flicks, SECOND};

const HEIGHT: f32 = 16.0;
/// The share of the panel's width that tracks take. Their numbers have the rest.
const SHARE: f32 = 0.4;
/// Points to either side of a bar's end within which it is that end that is dragged.
const GRIP: f32 = 4.0;
/// Frames: the shortest window, and the step of a drag with Shift.
const FINEST: f64 = 0.1;
/// Points of a row that are kept for its numbers. Names are spelt out only in what is left.
const NUMBERS_ROOM: f32 = 300.0;

pub struct Tracks<'a> {
    pub sheet: &'a Sheet,
    pub definition: &'a Move,
    pub draft: &'a mut Draft,
    pub can_save: bool,
    /// Where the move is being shown, on its clip's clock.
    pub time: Option<Flicks>,
}

/// Frames from 1 to one past the last, laid along a rectangle.
#[derive(Clone, Copy)]
struct Track {
    rect: Rect,
    last: f64,
}

impl Track {
    fn points_a_frame(self) -> f32 {
        self.rect.width() / self.last as f32
    }

    fn x(self, frame: f64) -> f32 {
        self.rect.left() + (frame - 1.0).clamp(0.0, self.last) as f32 * self.points_a_frame()
    }

    /// In whole frames, or finer with Shift.
    fn frames(self, ui: &Ui, points: f32) -> f64 {
        let step = if ui.input(|input| input.modifiers.shift) { FINEST } else { 1.0 };
        (f64::from(points / self.points_a_frame()) / step).round() * step
    }

    fn part(self, from: f32, to: f32) -> Rect {
        Rect::from_x_y_ranges(from..=to, self.rect.y_range())
    }
}

impl Tracks<'_> {
    /// Returns the moment that is being scrubbed to.
    pub fn show_ruler(&mut self, ui: &mut Ui) -> Option<Flicks> {
        let width = ui.available_width();
        let shown = ui.horizontal(|ui| {
            let track = self.lay_track(ui, width);
            let ruler =
                ui.interact(track.rect, ui.scope_id().with("ruler"), Sense::click_and_drag());
            ruler.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Frames"));
            let ruler = ruler.on_hover_text("Drag to see the move on its character");
            let (color, apart) =
                (ui.visuals().text_color(), (24.0 / track.points_a_frame()).ceil());
            for frame in (1..=track.last as u32).step_by((apart as usize).max(1)) {
                let x = track.x(frame.into());
                ui.painter().vline(x, track.rect.y_range(), (1.0, color.gamma_multiply(0.4)));
                let at = pos2(x + 2.0, track.rect.center().y);
                ui.painter().text(
                    at,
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
                track.last,
                self.definition.fps,
                self.sheet.path()
            ));
            let frames_in = track.frames(ui, ruler.interact_pointer_pos()?.x - track.rect.left());
            Some(
                Frames::time(self.definition.fps, frames_in).min(self.definition.duration()).max(0),
            )
        });
        shown.inner
    }

    pub fn show_lines(&mut self, ui: &mut Ui) {
        let (sheet, width) = (self.sheet, ui.available_width());
        if !self.can_save {
            ui.disable();
        }
        for (index, line) in sheet.lines.iter().enumerate() {
            let row = |ui: &mut Ui| {
                let track = self.lay_track(ui, width);
                self.show_bar(ui, track, line, index + 1);
                self.draw_playhead(ui, track);
                ui.horizontal_wrapped(|ui| self.show_fields(ui, line, track.last));
            };
            ui.push_id(index, |ui| ui.horizontal_top(row));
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

    fn lay_track(&self, ui: &mut Ui, width: f32) -> Track {
        let (_, rect) = ui.allocate_space(vec2((width * SHARE).max(60.0), HEIGHT));
        let rect = rect.shrink2(vec2(GRIP, 0.0));
        ui.painter().rect_filled(rect, 2.0, ui.visuals().extreme_bg_color);
        Track { rect, last: self.frame(self.definition.duration()).round() }
    }

    fn draw_playhead(&self, ui: &Ui, track: Track) {
        if let Some(time) = self.time {
            let reach = track.rect.y_range().expand(2.0);
            ui.painter().vline(track.x(self.frame(time)), reach, (1.5, Color32::WHITE));
        }
    }

    /// `place` counts lines from 1.
    fn show_bar(&mut self, ui: &Ui, track: Track, line: &Line, place: usize) {
        let Line { start, end, .. } = line;
        let (left, right) = self.ends(track, line);
        let mut pull = |part: &str, from: f32, to: f32, cursor| {
            let grip = ui.interact(track.part(from, to), ui.scope_id().with(part), Sense::drag());
            let label = format!("Line {place} {part}");
            grip.widget_info(|| WidgetInfo::labeled(Role::Slider, ui.is_enabled(), &label));
            let points = self.draft.pull(ui, &grip.on_hover_cursor(cursor))?;
            Some(track.frames(ui, points))
        };
        let whole = pull("bar", left - GRIP, right + GRIP, CursorIcon::Grab);
        let [opens, closes] = [("start", left), ("end", right)].map(|(part, x)| {
            end.as_ref().and_then(|_| pull(part, x - GRIP, x + GRIP, CursorIcon::ResizeHorizontal))
        });
        let (starts, ends) = limits(line, track.last);
        if let Some(frames) = whole {
            let written_end = end.as_ref().filter(|end| end.value.is_finite());
            let room = written_end.map_or(track.last - start.value, |end| {
                (ends.end() - end.value).min(track.last - start.value)
            });
            let frames = frames.min(room).max(1.0 - start.value);
            for number in written_end.into_iter().chain([start]) {
                self.draft.set(number, number.value + frames);
            }
        } else if let Some(frames) = opens {
            self.draft.set(start, nearest(starts, start.value + frames));
        } else if let Some((frames, end)) = closes.zip(end.as_ref()) {
            let from = end.value.min(*ends.end());
            let to = nearest(ends, from + frames);
            self.draft.set(end, if to == from { end.value } else { to });
        }

        let (left, right) = self.ends(track, line);
        let spread = if end.is_some() { 0.0 } else { GRIP - 1.0 };
        let bar =
            track.part(left - spread, (right + spread).max(left + 2.0)).shrink2(vec2(0.0, 2.0));
        ui.painter().rect_filled(bar, 3.0, color(line));
    }

    fn ends(&self, track: Track, line: &Line) -> (f32, f32) {
        let x = |number| track.x(self.draft.value(number));
        (x(&line.start), x(line.end.as_ref().unwrap_or(&line.start)))
    }

    fn show_fields(&mut self, ui: &mut Ui, line: &Line, last: f64) {
        let (starts, ends) = limits(line, last);
        self.show_number(ui, &line.start, starts, true);
        match &line.end {
            Some(end) if self.draft.value(end).is_finite() => self.show_number(ui, end, ends, true),
            Some(_) => drop(ui.label("to the end")),
            None => {}
        }
        let has_field = |key: &String| line.numbers.iter().any(|number| number.label == *key);
        for (key, written) in line.keys.iter().filter(|(key, _)| !has_field(key)) {
            let name = ui.colored_label(color(line), key);
            if !written.is_empty() {
                name.on_hover_text(written);
            }
            let brief = written.replace(['"', '\'', '[', ']'], "");
            let has_room =
                ui.available_size_before_wrap().x > 7.0 * brief.len() as f32 + NUMBERS_ROOM;
            if has_room && !matches!(&*brief, "" | "true") && !brief.contains('\n') {
                ui.weak(brief);
            }
        }
        self.show_numbers(ui, &line.numbers);
    }

    fn show_numbers(&mut self, ui: &mut Ui, numbers: &[Number]) {
        for number in numbers {
            self.show_number(ui, number, number.range(), number.is_whole());
        }
    }

    fn show_number(
        &mut self,
        ui: &mut Ui,
        number: &Number,
        range: RangeInclusive<f64>,
        is_whole: bool,
    ) {
        // A label that is left at the end of a row would seem to belong to nothing.
        if ui.available_size_before_wrap().x < 7.0 * number.label.len() as f32 + 56.0 {
            ui.end_row();
        }
        let label = ui.label(&number.label);
        let field = self.draft.field(ui, number, range, is_whole).labelled_by(label.id);
        field.on_hover_text(format!("In {}", self.sheet.path_of(number)));
    }
}

/// The frames that a line's start and end may each have, while the other stays.
fn limits(line: &Line, last: f64) -> (RangeInclusive<f64>, RangeInclusive<f64>) {
    let length = line.end.as_ref().map_or(f64::INFINITY, |end| end.value - line.start.value);
    let least = length.clamp(FINEST, 1.0);
    let latest = (line.start.value + length - least).min(last).max(1.0);
    (1.0..=latest, (line.start.value + least).min(last + 1.0)..=last + 1.0)
}

fn nearest(range: RangeInclusive<f64>, frame: f64) -> f64 {
    frame.min(*range.end()).max(*range.start())
}

fn color(line: &Line) -> Color32 {
    if line.is_blow() || line.has(&["fire"]) {
        Color32::from_rgb(235, 105, 95)
    } else if line.has(&["invulnerable", "armour", "guard", "parry"]) {
        Color32::from_rgb(110, 170, 235)
    } else if line.has(&["cancel"]) {
        Color32::from_rgb(120, 200, 130)
    } else {
        Color32::from_rgb(205, 185, 130)
    }
}
