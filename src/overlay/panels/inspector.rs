//! The Inspector panel, which shows the state of the selected fighter or projectile.

use egui::{Color32, Sense, Ui, vec2};

use super::{Panel, components};
use crate::content::character::ModeKind;
use crate::content::moves::{HitOutcome, TimelineEntry};
use crate::overlay::context::PanelContext;
use crate::overlay::viewport::gizmos::zone_color;
use crate::overlay::widgets::{fighter_label, gauge, section, status_label};
use crate::sim::{FighterId, FighterRef, MoveCause, PlayingMove, Sim};

#[derive(Default)]
pub struct InspectorPanel;

impl Panel for InspectorPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let (sim, content) = (context.sim(), context.sim().content());
        if let Some(preview) = context.preview {
            ui.weak("In the timeline's move preview");
            let viewer = context.scene.viewers(preview)[0];
            if let Some(fighter) = preview.fighters().get(viewer) {
                show_fighter(ui, preview, &fighter, viewer);
            }
            return;
        }
        if let Some(projectile) = context.picked.projectile.and_then(|id| sim.projectile(id)) {
            ui.heading(format!("{} {}", content.name(projectile.kind), projectile.id.serial));
            ui.label(format!("A projectile, {} ticks old", projectile.age));
            return components::show(ui, &sim.inspect_projectile(projectile.id), content);
        }
        context.with_selected_fighter(|fighter| show_fighter(ui, sim, fighter, context.viewer()));
    }
}

fn show_fighter(ui: &mut Ui, sim: &Sim, fighter: &FighterRef, viewer: FighterId) {
    let content = sim.content();
    let weapon = fighter.identity.weapon.map(|weapon| format!(", with {}", content.name(weapon)));
    ui.heading(fighter_label(sim, fighter) + &*weapon.unwrap_or_default());
    show_vitals(ui, fighter);
    show_modes(ui, fighter);
    section(ui, "Zones", |ui| show_zones(ui, sim, fighter));
    section(ui, "Decision", |ui| show_decision(ui, sim, fighter, viewer));
    section(ui, "Statuses", |ui| show_statuses(ui, sim, fighter));
    section(ui, "Cooldowns", |ui| show_cooldowns(ui, sim, fighter));
    ui.collapsing("Components", |ui| components::show(ui, &sim.inspect(fighter.id), content));
    // These two change height with every move, so they go last.
    section(ui, "Animation layers", |ui| show_layers(ui, sim, fighter));
    section(ui, "Move", |ui| show_move(ui, sim, fighter));
}

fn show_vitals(ui: &mut Ui, FighterRef { vitals, counters, .. }: &FighterRef) {
    let pools = [
        ("health", vitals.health as f32, vitals.full_health as f32, Color32::RED),
        ("stamina", counters.stamina().value, counters.stamina().max, Color32::GREEN),
        ("mana", counters.mana().value, counters.mana().max, Color32::from_rgb(70, 130, 255)),
    ];
    for (name, current, max, color) in pools {
        gauge(ui, current / max, color, format!("{name} {current:.0} / {max:.0}"));
    }
}

fn show_modes(ui: &mut Ui, fighter: &FighterRef) {
    if !fighter.character.modes.has_any() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.label(format!("Movement mode: {}", fighter.modes.kind().map_or("none", ModeKind::name)));
        for kind in ModeKind::ALL.into_iter().filter(|&kind| fighter.modes.is_barred(kind)) {
            ui.weak(format!("({} is ruled out by its if or its cost)", kind.name()));
        }
    });
}

fn show_zones(ui: &mut Ui, sim: &Sim, fighter: &FighterRef) {
    for (index, zone) in fighter.character.zones.iter().enumerate() {
        let (name, gauge_level) = (sim.content().name(zone.name), fighter.pain.gauge(zone));
        let pain = match zone.threshold > 0.0 {
            true => format!("pain {gauge_level:.0} / {}", zone.threshold),
            false => "no gauge".into(),
        };
        ui.horizontal(|ui| {
            let (swatch, _) = ui.allocate_exact_size(vec2(8.0, 16.0), Sense::hover());
            ui.painter().rect_filled(swatch, 2.0, zone_color(Some(index)));
            gauge(
                ui,
                gauge_level / zone.threshold,
                zone_color(Some(index)),
                format!("{name} ×{}, {pain}", zone.scale),
            );
        });
    }
}

fn show_decision(ui: &mut Ui, sim: &Sim, fighter: &FighterRef, viewer: FighterId) {
    let Some(ai) = sim.ai_debug_info(fighter) else {
        ui.weak(if fighter.id == viewer { "It is the player" } else { "It has no AI" });
        return;
    };
    ui.label(ai.decision.to_string());
    let fighters = sim.fighters();
    let target = ai.target.and_then(|id| fighters.get(id)).map_or("none".into(), |target| {
        let distance = target.body.now.position.distance(fighter.body.now.position);
        format!("{}, at {distance:.1} m", fighter_label(sim, &target))
    });
    ui.label(format!("Phase {}. Target: {target}", ai.phase + 1));
    let Some(watch) = sim.watch_debug_info(fighter) else { return };
    let alert = fighter.alert();
    gauge(ui, alert.level, Color32::YELLOW, format!("Alert: {}", alert.state.key()));
    if let Some((patrol, next)) = watch.patrol {
        ui.label(format!("Patrol: point {} of {}", next + 1, patrol.points.len()));
    }
    if let Some(leader) = watch.leader.and_then(|id| fighters.get(id)) {
        ui.label(format!("Follows {}", fighter_label(sim, &leader)));
    }
}

fn show_statuses(ui: &mut Ui, sim: &Sim, fighter: &FighterRef) {
    for active in fighter.statuses.all() {
        ui.label(status_label(sim, active));
    }
    if fighter.statuses.all().is_empty() {
        ui.weak("None");
    }
}

fn show_cooldowns(ui: &mut Ui, sim: &Sim, fighter: &FighterRef) {
    let moves = fighter.moveset.moves.iter().map(|(id, definition)| {
        let skill_cooldown =
            definition.skill.as_ref().map_or(0, |skill| fighter.skill_cooldown_left(skill));
        (
            id,
            fighter.move_state.cooldown_left(id, definition, fighter.clock.now).max(skill_cooldown),
            "",
        )
    });
    let ai_cooldowns = sim.ai_debug_info(fighter).into_iter().flat_map(|ai| ai.cooldowns);
    let ai_cooldowns =
        ai_cooldowns.map(|(id, ticks_left)| (id, ticks_left, " before its AI picks it again"));
    let cooldowns: Vec<_> =
        moves.chain(ai_cooldowns).filter(|(_, ticks_left, _)| *ticks_left > 0).collect();
    for &(id, ticks_left, note) in &cooldowns {
        ui.label(format!("{}: {ticks_left} ticks{note}", sim.content().name(id)));
    }
    if cooldowns.is_empty() {
        ui.weak("None");
    }
}

fn show_layers(ui: &mut Ui, sim: &Sim, fighter: &FighterRef) {
    for layer in fighter.layers() {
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

fn show_move(ui: &mut Ui, sim: &Sim, fighter: &FighterRef) {
    let Some(playing) = fighter.playing() else { return drop(ui.weak("None")) };
    let (name, active) = (sim.content().name(playing.active.action), playing.active);
    let cause = match active.cause {
        MoveCause::Input => "by input",
        MoveCause::Combo => "by a combo",
        MoveCause::Circumstance => "automatically",
        MoveCause::Flinch | MoveCause::Fall | MoveCause::Launch | MoveCause::Death => "by a hit",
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
    for (index, entry) in
        playing.entries(u64::MAX).filter(|(_, entry)| !entry_keys(entry).is_empty())
    {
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
            ui.small(entry_keys(entry).join(", "));
        });
    }
}

fn entry_keys(entry: &TimelineEntry) -> Vec<&'static str> {
    let keys = [
        ("if", entry.condition.is_some()),
        ("strike", entry.strike.is_some()),
        ("shoot", entry.shoot.is_some()),
        ("hit", entry.hit.is_some()),
        ("release", entry.release.is_some()),
        ("escape", entry.escape.is_some()),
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
        ("shot", entry.shot.is_some()),
        ("ragdoll", entry.ragdoll),
        ("sound", entry.feedback.sound.is_some()),
        ("fx", entry.feedback.fx.is_some()),
    ];
    let actions = entry.actions.iter().flat_map(|block| block.keys.iter().copied());
    keys.into_iter().filter(|(_, is_used)| *is_used).map(|(key, _)| key).chain(actions).collect()
}
