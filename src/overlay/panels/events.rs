//! The Events panel: a log of simulation events, in which each hit shows its damage breakdown.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Color32, PopupCloseBehavior, RichText, Ui};

use super::Panel;
use super::components::format_compact;
use super::tick_log::TickLog;
use crate::content::{Character, Content, Id};
use crate::overlay::TickKind;
use crate::overlay::context::{PanelContext, TickContext};
use crate::overlay::widgets::{matches_search, search_box, virtual_list};
use crate::sim::{DamageBreakdown, Event, EventKind, FighterId, HitEvent};

/// A crowd can produce thousands of events in one tick, and keeping them all would be slow.
const MAX_PER_TICK: usize = 100;
/// These kinds are so frequent that they are hidden until the user asks for them.
const HIDDEN_BY_DEFAULT: [&str; 7] =
    ["cry", "cue", "land", "move_ended", "played", "projectile_cue", "step"];

pub struct EventsPanel {
    entries: TickLog<LogEntry>,
    search: String,
    hidden: BTreeSet<&'static str>,
    only_selected: bool,
    skipped: usize,
}

struct LogEntry {
    event: Event,
    /// The characters of the event's fighter and of the other party. They are stored because either
    /// may have despawned by the time that the entry is shown.
    characters: [Option<Id<Character>>; 2],
    breakdown: Option<DamageBreakdown>,
    /// Formatted on first use, so that the log costs little while it is closed.
    text: OnceCell<String>,
}

impl PartialEq for LogEntry {
    fn eq(&self, other: &Self) -> bool {
        self.event == other.event
    }
}

impl Default for EventsPanel {
    fn default() -> Self {
        let (entries, search) = Default::default();
        Self { entries, search, hidden: HIDDEN_BY_DEFAULT.into(), only_selected: false, skipped: 0 }
    }
}

impl Panel for EventsPanel {
    fn tick(&mut self, tick: &TickContext) {
        let entries = self.entries_of(tick);
        self.entries.record(tick, entries);
    }

    fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ui.horizontal_wrapped(|ui| self.show_filters(ui));
        let (sim, content) = (context.sim(), context.sim().content());
        let selected = Some(context.selected.unwrap_or(context.viewer()));
        let is_shown = |(tick, entry): &&(u32, LogEntry)| {
            !self.hidden.contains(entry.event.key())
                && (!self.only_selected || participants(&entry.event).contains(&selected))
                && (self.search.is_empty()
                    || matches_search(entry.text(*tick, content), &self.search))
        };
        let visible: Vec<_> = self.entries.until(sim.tick()).filter(is_shown).collect();
        virtual_list(ui, visible.len(), true, |ui, row| {
            let (tick, entry) = visible[row];
            let color = match entry.event.kind {
                _ if entry.breakdown.is_some() => Color32::from_rgb(255, 190, 110),
                EventKind::RuleFailed(_) => Color32::LIGHT_RED,
                EventKind::Rule(_) => Color32::LIGHT_BLUE,
                _ => Color32::LIGHT_GRAY,
            };
            let text = RichText::new(entry.text(*tick, content)).monospace().color(color);
            if ui.add(egui::Button::new(text).frame(false)).clicked() {
                context.select(entry.event.fighter);
            }
        });
    }

    fn needs_scroll_area(&self) -> bool {
        false
    }
}

impl EventsPanel {
    /// A tick's events. If there are too many, those that involve the viewer or the selected
    /// fighter take priority, and the others are kept only while the panel is visible.
    fn entries_of(&mut self, tick: &TickContext) -> Vec<LogEntry> {
        let &TickContext { sim, kind, is_visible, viewer, selected } = tick;
        let (report, fighters) = (sim.report(), sim.fighters());
        let followed = [viewer, selected.unwrap_or(viewer)];
        let max_unrelated =
            if is_visible || report.events.len() <= MAX_PER_TICK { MAX_PER_TICK } else { 0 };
        let is_kept = |(index, event): &(usize, &Event)| {
            *index < max_unrelated
                || participants(event).iter().flatten().any(|id| followed.contains(id))
        };
        let character = |id: Option<FighterId>| Some(fighters.get(id?)?.identity.character);
        let kept =
            report.events.iter().enumerate().filter(is_kept).take(max_unrelated + MAX_PER_TICK);
        let entries =
            Vec::from_iter(kept.map(|(_, event)| {
                LogEntry {
                    event: event.clone(),
                    characters: participants(event).map(character),
                    breakdown: hit_of(event)
                        .and_then(|hit| report.breakdowns.get(hit.breakdown as usize).copied()),
                    text: OnceCell::new(),
                }
            }));
        if kind == TickKind::Live {
            self.skipped += report.events.len() - entries.len();
        }
        entries
    }

    fn show_filters(&mut self, ui: &mut Ui) {
        search_box(ui, &mut self.search, "Search events");
        let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new("Kinds").config(stays_open).ui(ui, |ui| {
            egui::ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
                let kinds: BTreeSet<_> =
                    self.entries.until(u32::MAX).map(|(_, entry)| entry.event.key()).collect();
                for kind in kinds {
                    let mut is_shown = !self.hidden.contains(kind);
                    if ui.checkbox(&mut is_shown, kind).changed() && !self.hidden.remove(kind) {
                        self.hidden.insert(kind);
                    }
                }
            });
        });
        ui.checkbox(&mut self.only_selected, "Only the selected fighter");
        if ui.button("Clear").clicked() {
            (self.entries, self.skipped) = Default::default();
        }
        if self.skipped > 0 {
            ui.weak(format!("{} left out of crowded ticks", self.skipped));
        }
    }
}

impl LogEntry {
    fn text(&self, tick: u32, content: &Content) -> &str {
        self.text.get_or_init(|| {
            let participants = participants(&self.event);
            let [subject, attacker] = [0, 1].map(|index| {
                let named = self.characters[index].zip(participants[index]);
                named.map(|(character, id)| format!("{} {}", content.name(character), id.serial))
            });
            let details = match hit_of(&self.event).zip(self.breakdown) {
                Some((hit, breakdown)) => {
                    let parts = [
                        attacker.map(|attacker| format!(" from {attacker}")),
                        hit.by.map(|by| format!(" by {}", content.name(by))),
                        hit.zone.map(|zone| format!(" on {}", content.name(zone))),
                        hit.is_over_time.then(|| " over time".into()),
                    ];
                    let parts: String = parts.into_iter().flatten().collect();
                    format!("{}{parts}: {}", hit.amount, breakdown.explain())
                }
                None => describe(&self.event, attacker, content),
            };
            format!(
                "{:>5} {:<15} {:<14} {details}",
                tick,
                self.event.key(),
                subject.unwrap_or_default()
            )
        })
    }
}

/// For any event but a hit. `other` names the other party.
fn describe(event: &Event, other: Option<String>, content: &Content) -> String {
    match &event.kind {
        EventKind::Rule(happened) => {
            let other = other.map(|other| format!(", with {other}"));
            happened.explain(content) + &*other.unwrap_or_default()
        }
        EventKind::RuleFailed(problem) => {
            let line = problem.location.as_ref().map_or(0, |place| place.line);
            format!("{}:{line}: {}", problem.file, problem.message.replace('\n', " "))
        }
        _ => {
            let mut fields = event.to_json(0, content);
            for key in ["tick", "kind", "fighter"] {
                fields[key].take();
            }
            format_compact(&fields)
        }
    }
}

fn hit_of(event: &Event) -> Option<&HitEvent> {
    match &event.kind {
        EventKind::Hit(hit)
        | EventKind::Block(hit)
        | EventKind::Parry(hit)
        | EventKind::GuardBreak(hit) => Some(hit),
        _ => None,
    }
}

fn participants(event: &Event) -> [Option<FighterId>; 2] {
    let other = match event.kind {
        EventKind::Rule(happened) => happened.other,
        _ => event.attacker(),
    };
    [Some(event.fighter), other]
}
