//! The list of fighters, and all about one of them.

use egui::{Color32, Sense, Ui, vec2};

use super::panel::{Bench, Panel};
use crate::content::moves::Entry;
use crate::sim::{Playing, Seen, Sim, Who};

const MOST_LISTED: usize = 40;

#[derive(Default)]
pub struct Entities {
    filter: String,
}

impl Panel for Entities {
    fn ui(&mut self, ui: &mut Ui, bench: &mut Bench) {
        draw_list(ui, bench.sim(), &mut self.filter, &mut bench.selected);
    }
}

#[derive(Default)]
pub struct Inspector;

impl Panel for Inspector {
    fn ui(&mut self, ui: &mut Ui, bench: &mut Bench) {
        bench.with_fighter(|seen| draw_fighter(ui, bench.sim(), seen));
    }
}

fn draw_list(ui: &mut Ui, sim: &Sim, filter: &mut String, selected: &mut Option<Who>) {
    ui.add(egui::TextEdit::singleline(filter).hint_text("Filter fighters"));
    let (roster, content) = (sim.roster(), sim.content());
    let lines = roster.iter().map(|seen| {
        let doing = seen.playing().map_or("", |playing| content.name(playing.active.action));
        let (name, vitals) = (content.name(seen.fighter.character), seen.vitals);
        (
            seen.who,
            format!(
                "{} {name}  {}/{}  {doing}",
                seen.who.serial, vitals.health, vitals.full_health
            ),
        )
    });
    for (who, line) in lines.filter(|(_, line)| line.contains(filter.as_str())).take(MOST_LISTED) {
        if ui.selectable_label(who == selected.unwrap_or(sim.player()), line).clicked() {
            *selected = Some(who);
        }
    }
}

fn draw_fighter(ui: &mut Ui, sim: &Sim, seen: &Seen) {
    let content = sim.content();
    for zone in seen.character.zones.iter().filter(|zone| zone.threshold > 0.0) {
        let gauge = seen.pain.gauge(zone);
        let text = format!("{} pain {gauge:.0} / {}", content.name(zone.name), zone.threshold);
        ui.add(egui::ProgressBar::new(gauge / zone.threshold).text(text).desired_height(14.0));
    }
    ui.collapsing("Components", |ui| {
        for (name, value) in sim.inspect(seen.who) {
            ui.collapsing(name, |ui| ui.monospace(format!("{value:#}")));
        }
    });
    match seen.playing() {
        None => drop(ui.label("No move")),
        Some(playing) => {
            let (name, active) = (content.name(playing.active.action), playing.active);
            ui.strong(format!(
                "{name}  frame {:.1}  {:?}, {:?}",
                playing.frame(),
                active.cause,
                active.outcome
            ));
            draw_timeline(ui, playing);
        }
    }
}

fn draw_timeline(ui: &mut Ui, playing: Playing) {
    let duration = playing.definition.duration();
    for (index, entry) in playing.entries(u64::MAX).filter(|(_, entry)| !words(entry).is_empty()) {
        ui.horizontal(|ui| {
            let (track, _) = ui.allocate_exact_size(vec2(170.0, 10.0), Sense::hover());
            let x = |time: i64| {
                track.left() + track.width() * time.min(duration) as f32 / duration as f32
            };
            let span = x(entry.from)..=x(entry.to.unwrap_or(0)).max(x(entry.from) + 2.0);
            let color = if entry.strike.is_some() || entry.shoot.is_some() {
                Color32::LIGHT_RED
            } else {
                Color32::LIGHT_BLUE
            };
            let is_open = playing.active.open >> index & 1 == 1;
            ui.painter().rect_filled(track, 0.0, Color32::from_gray(40));
            let bar = egui::Rect::from_x_y_ranges(span, track.y_range());
            ui.painter().rect_filled(
                bar,
                0.0,
                color.gamma_multiply(if is_open { 1.0 } else { 0.45 }),
            );
            ui.painter().vline(
                x(playing.active.step.upto),
                track.y_range().expand(4.0),
                (1.0, Color32::WHITE),
            );
            ui.small(words(entry).join(", "));
        });
    }
}

fn words(entry: &Entry) -> Vec<&'static str> {
    let keys = [
        ("strike", entry.strike.is_some()),
        ("shoot", entry.shoot.is_some()),
        ("fire", entry.fire),
        ("cancel", entry.cancel.is_some()),
        ("invulnerable", entry.invulnerable),
        ("armour", entry.armour),
        ("guard", entry.guard),
        ("parry", entry.parry),
        ("exposed", entry.exposed),
        ("leap", entry.leap.is_some()),
        ("gravity", entry.gravity.is_some()),
        ("pain", entry.pain.is_some()),
        ("speed", entry.speed.is_some()),
        ("travel", entry.travel.is_some()),
        ("walk", entry.walk.is_some()),
        ("turn", entry.turn.is_some()),
        ("override_legs", entry.override_legs),
        ("switch_weapon", entry.switch_weapon),
        ("sound", entry.show.sound.is_some()),
        ("fx", entry.show.fx.is_some()),
    ];
    keys.into_iter().filter(|(_, is_used)| *is_used).map(|(word, _)| word).collect()
}
