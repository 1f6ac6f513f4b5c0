//! The player's input history and buffer, and why a combo did not come out.

use std::collections::VecDeque;

use egui::{Color32, Ui};

use super::Pass;
use super::panel::{Bench, Panel, Tick};
use super::widgets::section;
use crate::content::Id;
use crate::content::input::{Pattern, Rank};
use crate::content::moves::Move;
use crate::math::time::ticks;
use crate::sim::{BlockedReason, EventKind, FighterRef, MissReason, Sim};

const MAX_ATTEMPTS: usize = 30;
/// Ticks. Timing that is further off than this was no attempt at all.
const NEAR: u32 = 30;

#[derive(Default)]
pub struct Input {
    /// Newest first.
    attempts: VecDeque<Attempt>,
    /// The move that was waiting on the last tick, and what for.
    held_back: Option<(Id<Move>, BlockedReason)>,
}

#[derive(PartialEq)]
struct Attempt {
    tick: u32,
    /// On the fighter's clock, which hit-stop holds for several ticks.
    at: u32,
    action: Id<Move>,
    /// `None` if it came out.
    fault: Option<String>,
}

impl Panel for Input {
    fn tick(&mut self, &Tick { sim, pass, .. }: &Tick) {
        let fighters = sim.fighters();
        let Some(me) = fighters.get(sim.player()) else { return };
        let is_ahead = |tick| pass == Pass::Again && tick > sim.tick();
        self.attempts.retain(|attempt| attempt.tick < sim.tick() || is_ahead(attempt.tick));
        let mut has_started = false;
        for event in sim.report().events.iter().filter(|event| event.fighter == me.id) {
            has_started |= matches!(event.kind, EventKind::MoveStarted(_));
            if let EventKind::Combo(action) = event.kind {
                self.note(sim, &me, action, None);
            }
        }
        let waiting = me.controls.buffered.first();
        let held_back = waiting.and_then(|&wish| {
            Some((wish.action, me.blocked_reason(wish, sim.aim_context().spatial)?))
        });
        if let Some((action, reason)) = std::mem::replace(&mut self.held_back, held_back)
            && waiting.is_none()
            && !has_started
        {
            self.note(sim, &me, action, Some(format!("it left the buffer, as {reason}")));
        }
        if me.controls.history.entries().last().is_some_and(|last| last.since == me.clock.now) {
            self.note_near_misses(sim, &me);
        }
    }

    fn ui(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let (sim, fighters) = (bench.sim(), bench.sim().fighters());
        let Some(me) = fighters.get(sim.player()) else { return };
        section(ui, "History", |ui| show_history(ui, sim, &me));
        section(ui, "Buffer", |ui| show_buffer(ui, sim, &me));
        ui.collapsing("Every combo, against the history", |ui| show_combos(ui, sim, &me));
        section(ui, "Attempts", |ui| {
            if self.attempts.is_empty() {
                ui.weak("Try a combo");
            }
            for attempt in self.attempts.iter().filter(|attempt| attempt.tick <= sim.tick()) {
                let (color, outcome) = match &attempt.fault {
                    Some(fault) => (Color32::from_rgb(255, 190, 110), fault.as_str()),
                    None => (Color32::LIGHT_GREEN, "matched"),
                };
                let name = sim.content().name(attempt.action);
                ui.colored_label(color, format!("{}  {name}: {outcome}", attempt.tick));
            }
        });
    }
}

impl Input {
    fn note_near_misses(&mut self, sim: &Sim, me: &FighterRef) {
        for (input, action) in combos(me) {
            let misses = me.controls.history.misses(input, timeout(sim));
            let near = misses.filter(|miss| match miss.fault {
                _ if miss.at != me.clock.now => false,
                MissReason::Overlong(by) | MissReason::Early(by) => by <= NEAR,
                MissReason::Missing | MissReason::Wrong(_) => miss.steps_right >= 2,
            });
            if let Some(miss) = near.last() {
                self.note(
                    sim,
                    me,
                    *action,
                    Some(miss.explain(input, &sim.content().bindings.names)),
                );
            }
        }
    }

    fn note(&mut self, sim: &Sim, me: &FighterRef, action: Id<Move>, fault: Option<String>) {
        let (tick, at) = (sim.tick(), me.clock.now);
        if !self.attempts.iter().any(|own| (own.at, own.action, &own.fault) == (at, action, &fault))
        {
            let place = self.attempts.partition_point(|own| own.tick > tick);
            self.attempts.insert(place, Attempt { tick, at, action, fault });
            self.attempts.truncate(MAX_ATTEMPTS);
        }
    }
}

fn combos<'a>(me: &FighterRef<'a>) -> impl Iterator<Item = &'a (Pattern, Id<Move>)> {
    let double_taps = me.controls.intent.double_taps;
    let inputs = me.moveset.inputs.iter();
    inputs.filter(move |(input, _)| {
        input.rank == Rank::Combo || input.rank == Rank::DoubleTap && double_taps
    })
}

fn timeout(sim: &Sim) -> u32 {
    ticks(sim.content().rules.step_timeout.0)
}

fn show_history(ui: &mut Ui, sim: &Sim, me: &FighterRef) {
    let (entries, content) = (me.controls.history.entries(), sim.content());
    ui.weak(format!("Newest first. A step may last {} ticks.", timeout(sim)));
    let mut until = me.clock.now;
    for entry in entries.iter().rev() {
        let lasted = std::mem::replace(&mut until, entry.since) - entry.since;
        let text = egui::RichText::new(format!(
            "{lasted:>4}  {}",
            content.bindings.names.describe(entry.held)
        ));
        ui.monospace(if lasted > timeout(sim) { text.weak() } else { text.strong() });
    }
    // Blank rows keep what is below from jumping with every press.
    for _ in entries.len()..(content.rules.input_history as usize).min(10) {
        ui.monospace("");
    }
}

fn show_buffer(ui: &mut Ui, sim: &Sim, me: &FighterRef) {
    let waited = me.clock.now - me.controls.buffered_at;
    let left = sim.content().rules.input_buffer.saturating_sub(waited);
    for &wish in &me.controls.buffered {
        let reason = me
            .blocked_reason(wish, sim.aim_context().spatial)
            .map_or_else(|| "it is about to start".into(), |reason| reason.to_string());
        ui.label(format!("{}, for {left} more ticks: {reason}", sim.content().name(wish.action)));
    }
    if me.controls.buffered.is_empty() {
        ui.weak("Empty");
    }
}

fn show_combos(ui: &mut Ui, sim: &Sim, me: &FighterRef) {
    for (input, action) in combos(me) {
        ui.label(format!("{} = {}", sim.content().name(*action), input.text));
        let nearest =
            me.controls.history.misses(input, timeout(sim)).max_by_key(|miss| miss.steps_right);
        let reason = nearest.map(|miss| miss.explain(input, &sim.content().bindings.names));
        ui.weak(format!(
            "    {}",
            reason.as_deref().unwrap_or("its last step has not been played")
        ));
    }
}
