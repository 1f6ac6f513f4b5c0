//! The Rewind panel, which scrubs through recent ticks, loops a range of them, or resumes play from
//! one.

use std::collections::BTreeMap;

use egui::{Align2, Button, Color32, FontId, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::Panel;
use crate::math::time::{TICK_SECONDS, TICKS_PER_SECOND};
use crate::overlay::DebugControls;
use crate::overlay::context::{PanelContext, TickContext};
use crate::session::TickRange;
use crate::sim::EventKind;

/// The length of the loop if no range is marked.
const DEFAULT_LOOP_TICKS: u32 = 3 * TICKS_PER_SECOND;
const STRIP_HEIGHT: f32 = 44.0;
const LOOP_COLOR: Color32 = Color32::from_rgb(70, 130, 200);
const DEALT_COLOR: Color32 = Color32::GOLD;
const TAKEN_COLOR: Color32 = Color32::LIGHT_RED;
/// More than twice the number of ticks that the strip can show.
const MAX_HITS: usize = 4096;

#[derive(Default)]
pub struct RewindPanel {
    /// The ticks on which the viewer dealt or took a hit. They are marked on the strip as
    /// landmarks.
    hits: BTreeMap<u32, Color32>,
}

impl Panel for RewindPanel {
    fn tick(&mut self, &TickContext { sim, viewer, .. }: &TickContext) {
        let color = sim.report().events.iter().find_map(|event| match &event.kind {
            EventKind::Hit(hit) if hit.is_over_time => None,
            EventKind::Hit(_) if event.fighter == viewer => Some(TAKEN_COLOR),
            EventKind::Hit(hit) => (hit.attacker == Some(viewer)).then_some(DEALT_COLOR),
            _ => None,
        });
        // A replayed tick may have a different result.
        self.hits.remove(&sim.tick());
        self.hits.extend(color.map(|color| (sim.tick(), color)));
        if self.hits.len() > MAX_HITS {
            self.hits.retain(|tick, _| tick.abs_diff(sim.tick()) < MAX_HITS as u32 / 2);
        }
    }

    fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let (recorded, now) = (context.rewind.range(context.session), context.sim().tick());
        let can_take_over = !context.session.is_played_by_person();
        let controls = &mut *context.controls;
        ui.horizontal_wrapped(|ui| {
            show_step_buttons(ui, controls, recorded, now);
            let take_over = ui.add_enabled(can_take_over, Button::new("Take over"));
            let hint = "Take control from this tick. The rest of the recording is discarded.";
            controls.wants_take_over |= take_over.on_hover_text(hint).clicked();
            ui.separator();
            show_loop_buttons(ui, controls, recorded, now);
        });
        self.show_strip(ui, controls, recorded, now);
        let seconds = |ticks: u32| ticks as f32 * TICK_SECONDS;
        let buffer_size = format!(
            "{:.1} s in {:.1} MB",
            seconds(recorded.to - recorded.from),
            context.rewind.bytes() as f32 / 1e6
        );
        ui.label(match controls.active_loop() {
            Some(TickRange { from, to }) => {
                format!(
                    "Looping ticks {from} to {to}. Save a file to replay the same input with your changes."
                )
            }
            None if now < recorded.to => {
                format!(
                    "{:.2} s back, of {buffer_size}. The recorded input continues from here.",
                    seconds(recorded.to - now)
                )
            }
            None => format!("Drag along the strip to go back. It holds {buffer_size}."),
        });
    }

    fn needs_scroll_area(&self) -> bool {
        false
    }
}

fn show_step_buttons(ui: &mut Ui, controls: &mut DebugControls, recorded: TickRange, now: u32) {
    for (label, ticks) in [("Back 10", 10), ("Back 1", 1)] {
        if ui.add_enabled(now > recorded.from, Button::new(label)).clicked() {
            controls.seek(now.saturating_sub(ticks));
        }
    }
    for (label, ticks) in [("Forward 1", 1), ("Forward 10", 10)] {
        if ui.button(label).clicked() {
            (controls.is_paused, controls.pending_steps) = (true, ticks);
        }
    }
    if ui.button(if controls.is_paused { "Play" } else { "Stop" }).clicked() {
        controls.is_paused ^= true;
    }
}

fn show_loop_buttons(ui: &mut Ui, controls: &mut DebugControls, recorded: TickRange, now: u32) {
    let marked = controls.loop_span;
    if ui.button("Mark in").on_hover_text("Start the loop at this tick").clicked() {
        let to = marked.map(|span| span.to).filter(|&to| to > now);
        controls.loop_span = Some(TickRange { from: now, to: to.unwrap_or(u32::MAX) });
    }
    if ui.button("Mark out").on_hover_text("End the loop at this tick").clicked() {
        let from = marked.map(|span| span.from).filter(|&from| from < now);
        controls.loop_span = Some(TickRange {
            from: from.unwrap_or(now.saturating_sub(DEFAULT_LOOP_TICKS)),
            to: now,
        });
    }
    let looping = ui.toggle_value(&mut controls.is_looping, "Loop");
    let hint = "Repeat the marked range or, if there is none, the last three seconds";
    if looping.on_hover_text(hint).clicked() && controls.is_looping {
        let default_span = TickRange { from: now.saturating_sub(DEFAULT_LOOP_TICKS), to: now };
        controls.loop_span =
            marked.and_then(|span| span.within(recorded)).or(default_span.within(recorded));
        (controls.seek_to, controls.is_paused) = (controls.loop_span.map(|span| span.from), false);
    }
    if ui.add_enabled(marked.is_some(), Button::new("Clear marks")).clicked() {
        controls.loop_span = None;
    }
}

impl RewindPanel {
    fn show_strip(&self, ui: &mut Ui, controls: &mut DebugControls, recorded: TickRange, now: u32) {
        let size = vec2(ui.available_width().max(1.0), STRIP_HEIGHT);
        let (strip, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "The recent past"));
        let points_per_tick = strip.width() / (recorded.to - recorded.from).max(1) as f32;
        let x = |tick: u32| {
            strip.left() + (recorded.clamp(tick) - recorded.from) as f32 * points_per_tick
        };
        if let Some(pos) = response.interact_pointer_pos() {
            let ticks_in = ((pos.x - strip.left()) / points_per_tick).round() as u32;
            controls.seek(recorded.from.saturating_add(ticks_in));
        }

        let painter = ui.painter_at(strip.expand(1.0));
        painter.rect_filled(strip, 3.0, ui.visuals().extreme_bg_color);
        if let Some(TickRange { from, to }) = controls.loop_span {
            let color = LOOP_COLOR.gamma_multiply(if controls.is_looping { 0.7 } else { 0.35 });
            painter.rect_filled(
                Rect::from_x_y_ranges(x(from)..=x(to), strip.y_range()),
                0.0,
                color,
            );
        }
        let faint = ui.visuals().weak_text_color();
        let seconds_apart =
            (40.0 / (points_per_tick * TICKS_PER_SECOND as f32)).ceil().max(1.0) as usize;
        let seconds =
            (recorded.from..=recorded.to).rev().step_by(TICKS_PER_SECOND as usize).enumerate();
        for (seconds_ago, tick) in seconds.step_by(seconds_apart).skip(1) {
            painter.vline(x(tick), strip.top()..=strip.top() + 14.0, (1.0, faint));
            let pos = egui::pos2(x(tick) + 3.0, strip.top() + 2.0);
            painter.text(
                pos,
                Align2::LEFT_TOP,
                format!("-{seconds_ago} s"),
                FontId::proportional(11.0),
                faint,
            );
        }
        for (&tick, &color) in self.hits.range(recorded.from..=recorded.to) {
            painter.vline(x(tick), strip.center().y..=strip.bottom(), (2.0, color));
        }
        painter.vline(x(now), strip.y_range(), (2.0, Color32::WHITE));
    }
}
