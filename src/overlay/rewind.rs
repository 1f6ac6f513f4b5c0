//! The rewind panel: scrubs the recent past, takes over from it, and loops a span of it.

use std::collections::BTreeMap;

use egui::{Align2, Button, Color32, FontId, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::Transport;
use super::panel::{Bench, Panel, Tick};
use crate::math::time::{TICK_SECONDS, TICKS_PER_SECOND};
use crate::session::Span;
use crate::sim::EventKind;

/// Ticks that are looped when none have been marked.
const USUAL_LOOP: u32 = 3 * TICKS_PER_SECOND;
const STRIP_HEIGHT: f32 = 44.0;
const LOOP_COLOR: Color32 = Color32::from_rgb(70, 130, 200);
const DEALT_COLOR: Color32 = Color32::GOLD;
const TAKEN_COLOR: Color32 = Color32::LIGHT_RED;
/// Over twice as many as the strip has ticks.
const MAX_HITS: usize = 4096;

#[derive(Default)]
pub struct Scrubber {
    /// The ticks on which the player struck or was struck, to steer by.
    hits: BTreeMap<u32, Color32>,
}

impl Panel for Scrubber {
    fn tick(&mut self, &Tick { sim, .. }: &Tick) {
        let color = sim.report().events.iter().find_map(|event| match &event.kind {
            EventKind::Hit(hit) if hit.is_over_time => None,
            EventKind::Hit(_) if event.fighter == sim.player() => Some(TAKEN_COLOR),
            EventKind::Hit(hit) => (hit.attacker == Some(sim.player())).then_some(DEALT_COLOR),
            _ => None,
        });
        // A tick that is played again may turn out otherwise.
        self.hits.remove(&sim.tick());
        self.hits.extend(color.map(|color| (sim.tick(), color)));
        if self.hits.len() > MAX_HITS {
            self.hits.retain(|tick, _| tick.abs_diff(sim.tick()) < MAX_HITS as u32 / 2);
        }
    }

    fn ui(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let (reach, now) = (bench.rewind.reach(bench.session), bench.sim().tick());
        let may_take_over = !bench.session.is_played_by_person();
        let transport = &mut *bench.transport;
        ui.horizontal_wrapped(|ui| {
            show_steps(ui, transport, reach, now);
            let take_over = ui.add_enabled(may_take_over, Button::new("Take over"));
            let hint = "Play on from this tick yourself. What came after it is forgotten.";
            transport.takes_over |= take_over.on_hover_text(hint).clicked();
            ui.separator();
            show_marks(ui, transport, reach, now);
        });
        self.show_strip(ui, transport, reach, now);
        let seconds = |ticks: u32| ticks as f32 * TICK_SECONDS;
        let held = format!(
            "{:.1} s in {:.1} MB",
            seconds(reach.to - reach.from),
            bench.rewind.bytes() as f32 / 1e6
        );
        ui.label(match transport.looped() {
            Some(Span { from, to }) => {
                format!(
                    "Looping ticks {from} to {to}. Save a file, and the same input plays under it."
                )
            }
            None if now < reach.to => {
                format!(
                    "{:.2} s back, of {held}. The recorded input plays on from here.",
                    seconds(reach.to - now)
                )
            }
            None => format!("Drag along the strip to go back. It holds {held}."),
        });
    }

    fn scrolls(&self) -> bool {
        false
    }
}

fn show_steps(ui: &mut Ui, transport: &mut Transport, reach: Span, now: u32) {
    for (label, ticks) in [("Back 10", 10), ("Back 1", 1)] {
        if ui.add_enabled(now > reach.from, Button::new(label)).clicked() {
            transport.go_to(now.saturating_sub(ticks));
        }
    }
    for (label, ticks) in [("On 1", 1), ("On 10", 10)] {
        if ui.button(label).clicked() {
            (transport.is_paused, transport.steps) = (true, ticks);
        }
    }
    if ui.button(if transport.is_paused { "Play" } else { "Stop" }).clicked() {
        transport.is_paused ^= true;
    }
}

fn show_marks(ui: &mut Ui, transport: &mut Transport, reach: Span, now: u32) {
    let marked = transport.span;
    if ui.button("Mark in").on_hover_text("Start the loop at this tick").clicked() {
        let to = marked.map(|span| span.to).filter(|&to| to > now);
        transport.span = Some(Span { from: now, to: to.unwrap_or(u32::MAX) });
    }
    if ui.button("Mark out").on_hover_text("End the loop at this tick").clicked() {
        let from = marked.map(|span| span.from).filter(|&from| from < now);
        transport.span =
            Some(Span { from: from.unwrap_or(now.saturating_sub(USUAL_LOOP)), to: now });
    }
    let looping = ui.toggle_value(&mut transport.is_looping, "Loop");
    let hint = "Play the marked span, or else the last three seconds, again and again";
    if looping.on_hover_text(hint).clicked() && transport.is_looping {
        let usual = Span { from: now.saturating_sub(USUAL_LOOP), to: now };
        transport.span = marked.and_then(|span| span.within(reach)).or(usual.within(reach));
        (transport.goes_to, transport.is_paused) = (transport.span.map(|span| span.from), false);
    }
    if ui.add_enabled(marked.is_some(), Button::new("Clear marks")).clicked() {
        transport.span = None;
    }
}

impl Scrubber {
    fn show_strip(&self, ui: &mut Ui, transport: &mut Transport, reach: Span, now: u32) {
        let size = vec2(ui.available_width().max(1.0), STRIP_HEIGHT);
        let (strip, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "The recent past"));
        let points_a_tick = strip.width() / (reach.to - reach.from).max(1) as f32;
        let x =
            |tick: u32| strip.left() + (reach.nearest(tick) - reach.from) as f32 * points_a_tick;
        if let Some(at) = response.interact_pointer_pos() {
            let ticks_in = ((at.x - strip.left()) / points_a_tick).round() as u32;
            transport.go_to(reach.from.saturating_add(ticks_in));
        }

        let painter = ui.painter_at(strip.expand(1.0));
        painter.rect_filled(strip, 3.0, ui.visuals().extreme_bg_color);
        if let Some(Span { from, to }) = transport.span {
            let color = LOOP_COLOR.gamma_multiply(if transport.is_looping { 0.7 } else { 0.35 });
            painter.rect_filled(
                Rect::from_x_y_ranges(x(from)..=x(to), strip.y_range()),
                0.0,
                color,
            );
        }
        let faint = ui.visuals().weak_text_color();
        let seconds_apart =
            (40.0 / (points_a_tick * TICKS_PER_SECOND as f32)).ceil().max(1.0) as usize;
        let seconds = (reach.from..=reach.to).rev().step_by(TICKS_PER_SECOND as usize).enumerate();
        for (back, tick) in seconds.step_by(seconds_apart).skip(1) {
            painter.vline(x(tick), strip.top()..=strip.top() + 14.0, (1.0, faint));
            let at = egui::pos2(x(tick) + 3.0, strip.top() + 2.0);
            painter.text(
                at,
                Align2::LEFT_TOP,
                format!("-{back} s"),
                FontId::proportional(11.0),
                faint,
            );
        }
        for (&tick, &color) in self.hits.range(reach.from..=reach.to) {
            painter.vline(x(tick), strip.center().y..=strip.bottom(), (2.0, color));
        }
        painter.vline(x(now), strip.y_range(), (2.0, Color32::WHITE));
    }
}
