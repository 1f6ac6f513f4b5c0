//! The Rules panel: the rules in play, a log of those that ran, and why the selected one did not.

mod history;

use std::sync::Arc;

use egui::{Color32, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2};

use super::Panel;
use super::files::show_problem;
use crate::content::rulebook::{Rule, RuleSet, Scope};
use crate::overlay::context::{PanelContext, TickContext};
use crate::overlay::widgets::{fighter_label, matches_search, search_box, virtual_list};
use crate::sim::{FighterId, FighterRef, Sim, Verdict};
use history::History;

/// In a dock that is narrower than this many points, the three parts stand above one another.
const MIN_WIDTH_FOR_COLUMNS: f32 = 600.0;

#[derive(Default)]
pub struct RulesPanel {
    history: History,
    search: String,
    only_selected: bool,
    selected: Option<Arc<Rule>>,
}

/// A rule that is in play, and what it stands in.
struct Listed<'a> {
    rule: &'a Arc<Rule>,
    owner: String,
}

impl Panel for RulesPanel {
    fn tick(&mut self, tick: &TickContext) {
        self.history.record(tick, self.selected.as_ref().map(|rule| rule.limits.id));
    }

    fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ui.horizontal_wrapped(|ui| {
            search_box(ui, &mut self.search, "Search rules");
            ui.checkbox(&mut self.only_selected, "Only the selected fighter");
            if ui.button("Clear log").clicked() {
                self.history = History::default();
            }
        });
        let (sim, fighters) = (context.sim(), context.sim().fighters());
        let selected = context.selected.and_then(|id| fighters.get(id));
        let fighter = selected.or(fighters.get(context.viewer()));
        let id = fighter.as_ref().map_or(context.viewer(), |fighter| fighter.id);
        let rules = rules_in_play(sim, fighter.as_ref());
        // A reload, or a click on an old line of the log, leaves an outdated copy selected.
        if let Some(current) = rules.iter().find(|listed| self.is_selected(listed.rule)) {
            self.selected = Some(current.rule.clone());
        }
        let [mut list, mut log, mut details] = split(ui);
        self.show_list(&mut list, sim, &rules);
        self.show_log(&mut log, context, id);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(
            &mut details,
            |ui| {
                self.show_selected(ui, sim, id);
                for failure in context.session.failures() {
                    ui.separator();
                    show_problem(ui, failure);
                }
            },
        );
        context.controls.watched_rule = self.selected.as_ref().map(|rule| rule.limits.id);
    }

    fn needs_scroll_area(&self) -> bool {
        false
    }
}

impl RulesPanel {
    fn is_selected(&self, rule: &Rule) -> bool {
        self.selected.as_ref().is_some_and(|selected| selected.limits.id == rule.limits.id)
    }

    fn show_list(&mut self, ui: &mut Ui, sim: &Sim, rules: &[Listed]) {
        ui.strong(format!("In play: {}", rules.len()));
        let rows = rules.iter().map(|Listed { rule, owner }| {
            let (place, timing) = (rule.place(), rule.explain_timing(sim.content()));
            let name =
                if *rule.label == place { String::new() } else { format!("{}, ", rule.label) };
            (*rule, format!("{owner}: {name}{}, {timing}", place.trim_start_matches("data/")))
        });
        let rows: Vec<_> = rows.filter(|(_, text)| matches_search(text, &self.search)).collect();
        virtual_list(ui, rows.len(), false, |ui, row| {
            let (rule, text) = &rows[row];
            if ui.selectable_label(self.is_selected(rule), text).clicked() {
                self.selected = (!self.is_selected(rule)).then(|| Arc::clone(rule));
            }
        });
    }

    fn show_log(&mut self, ui: &mut Ui, context: &mut PanelContext, fighter: FighterId) {
        let (sim, content) = (context.sim(), context.sim().content());
        let runs = self.history.runs.until(sim.tick()).filter(|(_, run)| {
            (!self.only_selected || run.firing.fighter == fighter)
                && (self.search.is_empty() || matches_search(run.line(content), &self.search))
        });
        let (runs, mut clicked) = (runs.collect::<Vec<_>>(), None);
        ui.strong(format!("Runs: {}", runs.len()));
        virtual_list(ui, runs.len(), true, |ui, row| {
            let (tick, run) = runs[row];
            let color = if self.is_selected(&run.firing.rule) {
                Color32::GOLD
            } else {
                Color32::LIGHT_GRAY
            };
            let text = RichText::new(format!("{tick}  {}", run.line(content))).color(color);
            if ui.add(egui::Button::new(text).frame(false)).clicked() {
                clicked = Some(run.firing.clone());
            }
        });
        if let Some(firing) = clicked {
            context.select(firing.fighter);
            self.selected = Some(firing.rule);
        }
    }

    fn show_selected(&self, ui: &mut Ui, sim: &Sim, fighter: FighterId) {
        let Some(rule) = &self.selected else {
            return drop(ui.weak("Select a rule to see why it did or did not run."));
        };
        let content = sim.content();
        ui.strong(rule.place());
        ui.label(rule.explain(content));
        let is_fighters = rule.scope.is_owned() && !matches!(rule.scope, Scope::Projectile(_));
        let attempts = self.history.attempts(sim, rule, is_fighters.then_some(fighter));
        if attempts.is_empty() {
            let reason = rule.explain_silence(self.history.forgotten());
            ui.colored_label(ui.visuals().warn_fg_color, reason);
        }
        for (tick, attempt) in &attempts {
            let verdict = &attempt.firing.verdict;
            let color = if *verdict == Verdict::Ran {
                Color32::LIGHT_GREEN
            } else {
                ui.visuals().warn_fg_color
            };
            ui.colored_label(
                color,
                format!("Tick {tick}, {}: {verdict}", attempt.occasion(content)),
            );
        }
        let lacks_values = |verdict: &Verdict| *verdict == Verdict::ConditionFalse(Vec::new());
        if attempts.first().is_some_and(|(_, attempt)| lacks_values(&attempt.firing.verdict)) {
            ui.weak(
                "Values are noted while a rule is selected. Play on, or rewind and play again.",
            );
        }
    }
}

/// In the order in which they hear of an event.
fn rules_in_play<'a>(sim: &'a Sim, fighter: Option<&FighterRef<'a>>) -> Vec<Listed<'a>> {
    let (content, mut all) = (sim.content(), Vec::new());
    let mut add = |set: &'a RuleSet, owner: &dyn Fn() -> String| {
        all.extend(set.rules.iter().map(|rule| {
            let owner = match rule.scope {
                Scope::Move(action, _) => format!("move {}", content.name(action)),
                _ => owner(),
            };
            Listed { rule, owner }
        }));
    };
    for (id, projectile) in content.projectiles.iter() {
        add(&projectile.rules, &|| format!("projectile {}", content.name(id)));
    }
    if let Some(fighter) = fighter {
        let weapon = fighter.identity.weapon.map_or("", |id| content.name(id));
        add(&fighter.moveset.rules, &|| format!("weapon {weapon}"));
        add(&fighter.character.rules, &|| fighter_label(sim, fighter));
        for active in fighter.statuses.distinct() {
            if let Some(status) = content.rulebook.statuses.get(active.status) {
                add(&status.rules, &|| format!("status {}", content.name(active.status)));
            }
        }
        for held in fighter.inventory.all() {
            if let Some(item) = content.rulebook.items.get(held.item) {
                let state = if item.slot.is_some() && !held.is_worn { " (not worn)" } else { "" };
                add(&item.rules, &|| format!("item {}{state}", content.name(held.item)));
            }
        }
    }
    add(&sim.level().rules, &|| "level".into());
    add(&content.rulebook.rules, &|| "game".into());
    all
}

/// Divides the space that is left into three equal parts.
fn split(ui: &mut Ui) -> [Ui; 3] {
    let space = ui.available_rect_before_wrap();
    let axis = if space.width() >= MIN_WIDTH_FOR_COLUMNS { vec2(1.0, 0.0) } else { vec2(0.0, 1.0) };
    let stride = space.size() * axis / 3.0;
    let size = (space.size() - stride * 2.0 - axis * 8.0).max(egui::Vec2::ZERO);
    [0u8, 1, 2].map(|index| {
        let rect = Rect::from_min_size(space.min + stride * f32::from(index), size);
        let mut part = ui.new_child(UiBuilder::new().id_salt(index).max_rect(rect));
        part.shrink_clip_rect(rect.expand(2.0));
        part
    })
}
