//! The Input panel: the viewer's input history and buffer, and why a combo failed.

use std::collections::VecDeque;

use egui::{Color32, Ui};

use super::Panel;
use crate::content::Id;
use crate::content::input::{InputPattern, InputPriority};
use crate::content::moves::Move;
use crate::math::time::ticks;
use crate::overlay::TickKind;
use crate::overlay::context::{PanelContext, TickContext};
use crate::overlay::widgets::section;
use crate::sim::{BlockedReason, EventKind, FighterRef, MissReason, Sim};

const MAX_ATTEMPTS: usize = 30;
/// An input that is mistimed by more ticks than this does not count as an attempt.
const MAX_TIMING_ERROR: u32 = 30;

#[derive(Default)]
pub struct InputPanel {
    /// Newest first.
    attempts: VecDeque<Attempt>,
    /// The buffered move that was blocked on the last tick, and the reason.
    blocked: Option<(Id<Move>, BlockedReason)>,
}

#[derive(PartialEq)]
struct Attempt {
    tick: u32,
    /// The time on the fighter's clock, which stands still during hit-stop.
    fighter_time: u32,
    action: Id<Move>,
    /// `None` if the move started.
    failure: Option<String>,
}

impl Panel for InputPanel {
    fn tick(&mut self, &TickContext { sim, kind, viewer, .. }: &TickContext) {
        let fighters = sim.fighters();
        let Some(viewer) = fighters.get(viewer) else { return };
        let is_in_future = |tick| kind == TickKind::Replayed && tick > sim.tick();
        self.attempts.retain(|attempt| attempt.tick < sim.tick() || is_in_future(attempt.tick));
        let mut has_started = false;
        for event in sim.report().events.iter().filter(|event| event.fighter == viewer.id) {
            has_started |= matches!(event.kind, EventKind::MoveStarted(_));
            if let EventKind::Combo(action) = event.kind {
                self.record_attempt(sim, &viewer, action, None);
            }
        }
        let waiting = viewer.controls.buffered.first();
        let blocked = waiting.and_then(|&buffered| {
            Some((buffered.action, viewer.blocked_reason(buffered, sim.aim_context().spatial)?))
        });
        if let Some((action, reason)) = std::mem::replace(&mut self.blocked, blocked)
            && waiting.is_none()
            && !has_started
        {
            self.record_attempt(
                sim,
                &viewer,
                action,
                Some(format!("it left the buffer, as {reason}")),
            );
        }
        if viewer
            .controls
            .history
            .entries()
            .last()
            .is_some_and(|last| last.since == viewer.clock.now)
        {
            self.record_near_misses(sim, &viewer);
        }
    }

    fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let (sim, fighters) = (context.sim(), context.sim().fighters());
        let Some(viewer) = fighters.get(context.viewer()) else { return };
        section(ui, "History", |ui| show_history(ui, sim, &viewer));
        section(ui, "Buffer", |ui| show_buffer(ui, sim, &viewer));
        ui.collapsing("Every combo, against the history", |ui| show_combos(ui, sim, &viewer));
        section(ui, "Attempts", |ui| {
            if self.attempts.is_empty() {
                ui.weak("Try a combo");
            }
            for attempt in self.attempts.iter().filter(|attempt| attempt.tick <= sim.tick()) {
                let (color, outcome) = match &attempt.failure {
                    Some(failure) => (Color32::from_rgb(255, 190, 110), failure.as_str()),
                    None => (Color32::LIGHT_GREEN, "matched"),
                };
                let name = sim.content().name(attempt.action);
                ui.colored_label(color, format!("{}  {name}: {outcome}", attempt.tick));
            }
        });
    }
}

impl InputPanel {
    fn record_near_misses(&mut self, sim: &Sim, viewer: &FighterRef) {
        for (input, action) in combos(viewer) {
            let misses = viewer.controls.history.misses(input, step_timeout(sim));
            let near = misses.filter(|miss| match miss.reason {
                _ if miss.at != viewer.clock.now => false,
                MissReason::Overlong(by) | MissReason::Early(by) => by <= MAX_TIMING_ERROR,
                MissReason::Missing | MissReason::Wrong(_) => miss.steps_right >= 2,
            });
            if let Some(miss) = near.last() {
                self.record_attempt(
                    sim,
                    viewer,
                    *action,
                    Some(miss.explain(input, &sim.content().bindings.names)),
                );
            }
        }
    }

    fn record_attempt(
        &mut self,
        sim: &Sim,
        viewer: &FighterRef,
        action: Id<Move>,
        failure: Option<String>,
    ) {
        let (tick, fighter_time) = (sim.tick(), viewer.clock.now);
        if !self.attempts.iter().any(|attempt| {
            (attempt.fighter_time, attempt.action, &attempt.failure)
                == (fighter_time, action, &failure)
        }) {
            let index = self.attempts.partition_point(|attempt| attempt.tick > tick);
            self.attempts.insert(index, Attempt { tick, fighter_time, action, failure });
            self.attempts.truncate(MAX_ATTEMPTS);
        }
    }
}

fn combos<'a>(viewer: &FighterRef<'a>) -> impl Iterator<Item = &'a (InputPattern, Id<Move>)> {
    let double_taps = viewer.controls.intent.double_taps;
    let inputs = viewer.moveset.inputs.iter();
    inputs.filter(move |(input, _)| {
        input.priority == InputPriority::Combo
            || input.priority == InputPriority::DoubleTap && double_taps
    })
}

fn step_timeout(sim: &Sim) -> u32 {
    ticks(sim.content().rules.step_timeout.0)
}

fn show_history(ui: &mut Ui, sim: &Sim, viewer: &FighterRef) {
    let (entries, content) = (viewer.controls.history.entries(), sim.content());
    ui.weak(format!("Newest first. A step may last {} ticks.", step_timeout(sim)));
    let mut until = viewer.clock.now;
    for entry in entries.iter().rev() {
        let duration = std::mem::replace(&mut until, entry.since) - entry.since;
        let text = egui::RichText::new(format!(
            "{duration:>4}  {}",
            content.bindings.names.describe(entry.held)
        ));
        ui.monospace(if duration > step_timeout(sim) { text.weak() } else { text.strong() });
    }
    // Blank rows keep what is below from jumping with every press.
    for _ in entries.len()..(content.rules.input_history as usize).min(10) {
        ui.monospace("");
    }
}

fn show_buffer(ui: &mut Ui, sim: &Sim, viewer: &FighterRef) {
    let waited = viewer.clock.now - viewer.controls.buffered_at;
    let ticks_left = sim.content().rules.input_buffer.saturating_sub(waited);
    for &buffered in &viewer.controls.buffered {
        let reason = viewer
            .blocked_reason(buffered, sim.aim_context().spatial)
            .map_or_else(|| "it is about to start".into(), |reason| reason.to_string());
        ui.label(format!(
            "{}, for {ticks_left} more ticks: {reason}",
            sim.content().name(buffered.action)
        ));
    }
    if viewer.controls.buffered.is_empty() {
        ui.weak("Empty");
    }
}

fn show_combos(ui: &mut Ui, sim: &Sim, viewer: &FighterRef) {
    for (input, action) in combos(viewer) {
        ui.label(format!("{} = {}", sim.content().name(*action), input.text));
        let nearest = viewer
            .controls
            .history
            .misses(input, step_timeout(sim))
            .max_by_key(|miss| miss.steps_right);
        let reason = nearest.map(|miss| miss.explain(input, &sim.content().bindings.names));
        ui.weak(format!(
            "    {}",
            reason.as_deref().unwrap_or("its last step has not been played")
        ));
    }
}
