//! The log of what has happened, in which a hit shows its arithmetic.

use std::cell::OnceCell;
use std::collections::{BTreeSet, VecDeque};

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Color32, PopupCloseBehavior, RichText, Ui};

use super::Pass;
use super::components::brief;
use super::panel::{Bench, Panel, Tick};
use super::widgets::{is_found, rows, search_box};
use crate::content::{Character, Content, Id};
use crate::sim::{DamageBreakdown, Event, EventKind, FighterId, HitEvent};

const MAX_KEPT: usize = 3000;
/// Of one tick. A horde yields thousands, and keeping them all would slow it.
const MAX_AT_ONCE: usize = 100;
/// Kinds that are too many to read, until they are asked for.
const CHATTER: [&str; 6] = ["cry", "cue", "land", "move_ended", "projectile_cue", "step"];

pub struct Events {
    lines: VecDeque<Line>,
    search: String,
    hidden: BTreeSet<&'static str>,
    is_of_selected: bool,
    left_out: usize,
}

struct Line {
    tick: u32,
    event: Event,
    /// Of whom it happened to, and of the attacker. Either may be gone by the time that it is read.
    characters: [Option<Id<Character>>; 2],
    sum: Option<DamageBreakdown>,
    /// Written when it is first needed, so that a log that is shut costs little.
    text: OnceCell<String>,
}

impl Default for Events {
    fn default() -> Self {
        let (lines, search) = Default::default();
        Self { lines, search, hidden: CHATTER.into(), is_of_selected: false, left_out: 0 }
    }
}

impl Panel for Events {
    fn tick(&mut self, tick: &Tick) {
        let now = tick.sim.tick();
        let mut later = self.lines.split_off(self.lines.partition_point(|line| line.tick <= now));
        let before = self.lines.split_off(self.lines.partition_point(|line| line.tick < now));
        let start = self.lines.len();
        self.note(tick);
        // What came after still stands, for as long as the fight repeats itself.
        let events = self.lines.range(start..).map(|line| &line.event);
        if tick.pass == Pass::Again && events.eq(before.iter().map(|line| &line.event)) {
            self.lines.append(&mut later);
        }
        self.lines.drain(..self.lines.len().saturating_sub(MAX_KEPT));
    }

    fn ui(&mut self, ui: &mut Ui, bench: &mut Bench) {
        ui.horizontal_wrapped(|ui| self.show_filters(ui));
        let (sim, content) = (bench.sim(), bench.sim().content());
        let chosen = Some(bench.selected.unwrap_or(sim.player()));
        let is_shown = |line: &&Line| {
            line.tick <= sim.tick()
                && !self.hidden.contains(line.event.key())
                && (!self.is_of_selected || parties(&line.event).contains(&chosen))
                && (self.search.is_empty() || is_found(line.text(content), &self.search))
        };
        let shown: Vec<_> = self.lines.iter().filter(is_shown).collect();
        rows(ui, shown.len(), true, |ui, row| {
            let line = shown[row];
            let color = if line.sum.is_some() {
                Color32::from_rgb(255, 190, 110)
            } else {
                Color32::LIGHT_GRAY
            };
            let text = RichText::new(line.text(content)).monospace().color(color);
            if ui.add(egui::Button::new(text).frame(false)).clicked() {
                bench.select(line.event.fighter);
            }
        });
    }

    fn scrolls(&self) -> bool {
        false
    }
}

impl Events {
    /// Of a crowded tick, what concerns the player or the selection is kept before all else. The
    /// rest is not worth the time unless someone is reading it.
    fn note(&mut self, &Tick { sim, pass, is_shown, selected }: &Tick) {
        let (report, fighters, start) = (sim.report(), sim.fighters(), self.lines.len());
        let followed = [sim.player(), selected.unwrap_or(sim.player())];
        let others = if is_shown || report.events.len() <= MAX_AT_ONCE { MAX_AT_ONCE } else { 0 };
        let is_kept = |(place, event): &(usize, &Event)| {
            *place < others || parties(event).iter().flatten().any(|who| followed.contains(who))
        };
        let character = |who: Option<FighterId>| Some(fighters.get(who?)?.identity.character);
        let kept = report.events.iter().enumerate().filter(is_kept).take(others + MAX_AT_ONCE);
        self.lines.extend(
            kept.map(|(_, event)| Line {
                tick: sim.tick(),
                event: event.clone(),
                characters: parties(event).map(character),
                sum: impact(event)
                    .and_then(|own| report.breakdowns.get(own.breakdown as usize).copied()),
                text: OnceCell::new(),
            }),
        );
        if pass == Pass::First {
            self.left_out += report.events.len() - (self.lines.len() - start);
        }
    }

    fn show_filters(&mut self, ui: &mut Ui) {
        search_box(ui, &mut self.search, "Search events");
        let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new("Kinds").config(stays_open).ui(ui, |ui| {
            egui::ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
                let kinds: BTreeSet<_> = self.lines.iter().map(|line| line.event.key()).collect();
                for kind in kinds {
                    let mut is_shown = !self.hidden.contains(kind);
                    if ui.checkbox(&mut is_shown, kind).changed() && !self.hidden.remove(kind) {
                        self.hidden.insert(kind);
                    }
                }
            });
        });
        ui.checkbox(&mut self.is_of_selected, "Only the selected fighter");
        if ui.button("Clear").clicked() {
            (self.lines, self.left_out) = Default::default();
        }
        if self.left_out > 0 {
            ui.weak(format!("{} left out of crowded ticks", self.left_out));
        }
    }
}

impl Line {
    fn text(&self, content: &Content) -> &str {
        self.text.get_or_init(|| {
            let parties = parties(&self.event);
            let [subject, attacker] = [0, 1].map(|party| {
                let named = self.characters[party].zip(parties[party]);
                named.map(|(character, who)| format!("{} {}", content.name(character), who.serial))
            });
            let details = match impact(&self.event).zip(self.sum) {
                Some((impact, sum)) => {
                    let parts = [
                        attacker.map(|attacker| format!(" from {attacker}")),
                        impact.by.map(|by| format!(" by {}", content.name(by))),
                        impact.zone.map(|zone| format!(" on {}", content.name(zone))),
                        impact.is_over_time.then(|| " over time".into()),
                    ];
                    let parts: String = parts.into_iter().flatten().collect();
                    format!("{}{parts}: {}", impact.amount, sum.explain())
                }
                None => {
                    let mut fields = self.event.to_json(self.tick, content);
                    for shown in ["tick", "kind", "fighter"] {
                        fields[shown].take();
                    }
                    brief(&fields)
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

fn impact(event: &Event) -> Option<&HitEvent> {
    match &event.kind {
        EventKind::Hit(own)
        | EventKind::Block(own)
        | EventKind::Parry(own)
        | EventKind::GuardBreak(own) => Some(own),
        _ => None,
    }
}

fn parties(event: &Event) -> [Option<FighterId>; 2] {
    [Some(event.fighter), impact(event).and_then(|own| own.attacker)]
}
