//! The Events panel: a log of simulation events, in which each hit shows its damage breakdown.

use std::cell::OnceCell;
use std::collections::{BTreeSet, VecDeque};

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Color32, PopupCloseBehavior, RichText, Ui};

use super::Panel;
use super::components::format_compact;
use crate::content::{Character, Content, Id};
use crate::overlay::TickKind;
use crate::overlay::context::{PanelContext, TickContext};
use crate::overlay::widgets::{matches_search, search_box, virtual_list};
use crate::sim::{DamageBreakdown, Event, EventKind, FighterId, HitEvent};

const MAX_ENTRIES: usize = 3000;
/// A crowd can produce thousands of events in one tick, and keeping them all would be slow.
const MAX_PER_TICK: usize = 100;
/// These kinds are so frequent that they are hidden until the user asks for them.
const HIDDEN_BY_DEFAULT: [&str; 6] = ["cry", "cue", "land", "move_ended", "projectile_cue", "step"];

pub struct EventsPanel {
    entries: VecDeque<LogEntry>,
    search: String,
    hidden: BTreeSet<&'static str>,
    only_selected: bool,
    skipped: usize,
}

struct LogEntry {
    tick: u32,
    event: Event,
    /// The characters of the event's fighter and of the attacker. They are stored because either
    /// may have despawned by the time that the entry is shown.
    characters: [Option<Id<Character>>; 2],
    breakdown: Option<DamageBreakdown>,
    /// Formatted on first use, so that the log costs little while it is closed.
    text: OnceCell<String>,
}

impl Default for EventsPanel {
    fn default() -> Self {
        let (entries, search) = Default::default();
        Self { entries, search, hidden: HIDDEN_BY_DEFAULT.into(), only_selected: false, skipped: 0 }
    }
}

impl Panel for EventsPanel {
    fn tick(&mut self, tick: &TickContext) {
        let now = tick.sim.tick();
        let mut later =
            self.entries.split_off(self.entries.partition_point(|entry| entry.tick <= now));
        let previous =
            self.entries.split_off(self.entries.partition_point(|entry| entry.tick < now));
        let start = self.entries.len();
        self.record(tick);
        // Later entries stay valid as long as the replay produces the same events.
        let events = self.entries.range(start..).map(|entry| &entry.event);
        if tick.kind == TickKind::Replayed && events.eq(previous.iter().map(|entry| &entry.event)) {
            self.entries.append(&mut later);
        }
        self.entries.drain(..self.entries.len().saturating_sub(MAX_ENTRIES));
    }

    fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ui.horizontal_wrapped(|ui| self.show_filters(ui));
        let (sim, content) = (context.sim(), context.sim().content());
        let selected = Some(context.selected.unwrap_or(context.viewer()));
        let is_shown = |entry: &&LogEntry| {
            entry.tick <= sim.tick()
                && !self.hidden.contains(entry.event.key())
                && (!self.only_selected || participants(&entry.event).contains(&selected))
                && (self.search.is_empty() || matches_search(entry.text(content), &self.search))
        };
        let visible: Vec<_> = self.entries.iter().filter(is_shown).collect();
        virtual_list(ui, visible.len(), true, |ui, row| {
            let entry = visible[row];
            let color = if entry.breakdown.is_some() {
                Color32::from_rgb(255, 190, 110)
            } else {
                Color32::LIGHT_GRAY
            };
            let text = RichText::new(entry.text(content)).monospace().color(color);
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
    /// Logs a tick's events. If there are too many, those that involve the viewer or the selected
    /// fighter take priority, and the others are kept only while the panel is visible.
    fn record(&mut self, &TickContext { sim, kind, is_visible, viewer, selected }: &TickContext) {
        let (report, fighters, start) = (sim.report(), sim.fighters(), self.entries.len());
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
        self.entries.extend(
            kept.map(|(_, event)| LogEntry {
                tick: sim.tick(),
                event: event.clone(),
                characters: participants(event).map(character),
                breakdown: hit_of(event)
                    .and_then(|hit| report.breakdowns.get(hit.breakdown as usize).copied()),
                text: OnceCell::new(),
            }),
        );
        if kind == TickKind::Live {
            self.skipped += report.events.len() - (self.entries.len() - start);
        }
    }

    fn show_filters(&mut self, ui: &mut Ui) {
        search_box(ui, &mut self.search, "Search events");
        let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new("Kinds").config(stays_open).ui(ui, |ui| {
            egui::ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
                let kinds: BTreeSet<_> =
                    self.entries.iter().map(|entry| entry.event.key()).collect();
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
    fn text(&self, content: &Content) -> &str {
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
                None => {
                    let mut fields = self.event.to_json(self.tick, content);
                    for key in ["tick", "kind", "fighter"] {
                        fields[key].take();
                    }
                    format_compact(&fields)
                }
            };
            format!(
                "{:>5} {:<14} {:<14} {details}",
                self.tick,
                self.event.key(),
                subject.unwrap_or_default()
            )
        })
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
    [Some(event.fighter), event.attacker()]
}
