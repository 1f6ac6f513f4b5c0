//! All about the selected fighter or projectile.

use egui::{Color32, Sense, Ui, vec2};

use super::components;
use super::gizmos::zone_color;
use super::panel::{Bench, Panel};
use super::widgets::{gauge, section, title};
use crate::content::moves::{Entry, HitOutcome};
use crate::sim::{FighterRef, MoveCause, PlayingMove, Sim};

#[derive(Default)]
pub struct Inspector;

impl Panel for Inspector {
    fn ui(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let (sim, content) = (bench.sim(), bench.sim().content());
        if let Some(stage) = bench.rehearsal {
            ui.weak("In the timeline's rehearsal");
            stage.fighters().get(stage.player()).inspect(|seen| show_fighter(ui, stage, seen));
            return;
        }
        if let Some(flying) = bench.pointed.projectile.and_then(|which| sim.projectile(which)) {
            ui.heading(format!("{} {}", content.name(flying.kind), flying.id.serial));
            ui.label(format!("A projectile, {} ticks old", flying.age));
            return components::show(ui, &sim.inspect_projectile(flying.id), content);
        }
        bench.with_fighter(|seen| show_fighter(ui, sim, seen));
    }
}

fn show_fighter(ui: &mut Ui, sim: &Sim, seen: &FighterRef) {
    let content = sim.content();
    let weapon = seen.identity.weapon.map(|weapon| format!(", with {}", content.name(weapon)));
    ui.heading(title(sim, seen) + &weapon.unwrap_or_default());
    show_vitals(ui, seen);
    section(ui, "Zones", |ui| show_zones(ui, sim, seen));
    section(ui, "Decision", |ui| show_decision(ui, sim, seen));
    section(ui, "Debuffs", |ui| show_debuffs(ui, seen));
    section(ui, "Cooldowns", |ui| show_cooldowns(ui, sim, seen));
    ui.collapsing("Components", |ui| components::show(ui, &sim.inspect(seen.id), content));
    // These two change height with every move, so nothing is put under them.
    section(ui, "Animation layers", |ui| show_layers(ui, sim, seen));
    section(ui, "Move", |ui| show_move(ui, sim, seen));
}

fn show_vitals(ui: &mut Ui, FighterRef { vitals, caster, character, .. }: &FighterRef) {
    let pools = [
        ("health", vitals.health as f32, vitals.full_health as f32, Color32::RED),
        ("stamina", vitals.stamina, character.stamina.max.0, Color32::GREEN),
        ("mana", caster.mana, character.mana.max.0, Color32::from_rgb(70, 130, 255)),
    ];
    for (name, left, most, color) in pools {
        gauge(ui, left / most, color, format!("{name} {left:.0} / {most:.0}"));
    }
}

fn show_zones(ui: &mut Ui, sim: &Sim, seen: &FighterRef) {
    for (index, zone) in seen.character.zones.iter().enumerate() {
        let (name, level) = (sim.content().name(zone.name), seen.pain.gauge(zone));
        let pain = match zone.threshold > 0.0 {
            true => format!("pain {level:.0} / {}", zone.threshold),
            false => "no gauge".into(),
        };
        ui.horizontal(|ui| {
            let (swatch, _) = ui.allocate_exact_size(vec2(8.0, 16.0), Sense::hover());
            ui.painter().rect_filled(swatch, 2.0, zone_color(Some(index)));
            gauge(
                ui,
                level / zone.threshold,
                zone_color(Some(index)),
                format!("{name} ×{}, {pain}", zone.scale),
            );
        });
    }
}

fn show_decision(ui: &mut Ui, sim: &Sim, seen: &FighterRef) {
    let Some(thoughts) = sim.ai_debug_info(seen) else {
        ui.weak(if seen.id == sim.player() { "It is the player" } else { "It does not think" });
        return;
    };
    ui.label(thoughts.decision.to_string());
    let fighters = sim.fighters();
    let target = thoughts.target.and_then(|who| fighters.get(who)).map_or("none".into(), |own| {
        let distance = own.body.now.position.distance(seen.body.now.position);
        format!("{}, at {distance:.1} m", title(sim, &own))
    });
    ui.label(format!("Phase {}. Target: {target}", thoughts.phase + 1));
}

fn show_debuffs(ui: &mut Ui, FighterRef { status_effects, character, .. }: &FighterRef) {
    for wound in &status_effects.damage_over_time {
        let (element, owed, parts) = (wound.element, wound.owed, wound.parts);
        ui.label(format!(
            "{element:?}: {owed:.0} more in {parts} parts, the next in {} ticks",
            wound.wait
        ));
    }
    for slow in &status_effects.slows {
        ui.label(format!("Slowed by {:.0}% for {} ticks", slow.strength * 100.0, slow.ticks));
    }
    if !status_effects.slows.is_empty() {
        ui.weak(format!(
            "It keeps {:.0}% of its speed",
            status_effects.pace(&character.resist) * 100.0
        ));
    } else if status_effects.damage_over_time.is_empty() {
        ui.weak("None");
    }
}

fn show_cooldowns(ui: &mut Ui, sim: &Sim, seen: &FighterRef) {
    let moves = seen.moveset.moves.iter().map(|(id, own)| {
        let of_skill = own.skill.as_ref().map_or(0, |skill| seen.caster.cooldown_left(skill));
        (id, seen.action.cooldown_left(id, own, seen.clock.now).max(of_skill), "")
    });
    let choices = sim.ai_debug_info(seen).into_iter().flat_map(|thoughts| thoughts.cooldowns);
    let choices = choices.map(|(id, left)| (id, left, " before its AI picks it again"));
    let cooling: Vec<_> = moves.chain(choices).filter(|(_, left, _)| *left > 0).collect();
    for &(id, left, note) in &cooling {
        ui.label(format!("{}: {left} ticks{note}", sim.content().name(id)));
    }
    if cooling.is_empty() {
        ui.weak("None");
    }
}

fn show_layers(ui: &mut Ui, sim: &Sim, seen: &FighterRef) {
    for layer in seen.layers() {
        let action = layer
            .action
            .map(|(id, frame)| format!(" for {}, frame {frame:.1}", sim.content().name(id)));
        let part = if layer.is_upper_body { ", upper body" } else { "" };
        let text = format!(
            "{:.0}% {}{}{part}",
            layer.weight * 100.0,
            layer.clip,
            action.unwrap_or_default()
        );
        gauge(ui, layer.weight, Color32::LIGHT_BLUE, text);
    }
}

fn show_move(ui: &mut Ui, sim: &Sim, seen: &FighterRef) {
    let Some(playing) = seen.playing() else { return drop(ui.weak("None")) };
    let (name, active) = (sim.content().name(playing.active.action), playing.active);
    let cause = match active.cause {
        MoveCause::Input => "by input",
        MoveCause::Combo => "by a combo",
        MoveCause::Circumstance => "by itself",
        MoveCause::Flinch | MoveCause::Fall | MoveCause::Launch | MoveCause::Death => "by a blow",
    };
    let outcome = match active.outcome {
        HitOutcome::Miss => "",
        HitOutcome::Hit => ", has hit",
        HitOutcome::Block => ", blocked",
        HitOutcome::Parry => ", has parried",
    };
    ui.strong(format!("{name}  frame {:.1}  {cause}{outcome}", playing.frame()));
    draw_timeline(ui, playing);
}

fn draw_timeline(ui: &mut Ui, playing: PlayingMove) {
    let duration = playing.definition.duration();
    for (index, entry) in playing.entries(u64::MAX).filter(|(_, entry)| !words(entry).is_empty()) {
        ui.horizontal(|ui| {
            let (track, _) = ui.allocate_exact_size(vec2(130.0, 10.0), Sense::hover());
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
