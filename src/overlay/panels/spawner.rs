//! The Spawn panel, which adds fighters to the fight, and restores or removes the selected one.

use egui::Ui;
use glam::Vec3;

use super::Panel;
use crate::math::yaw_direction;
use crate::overlay::context::PanelContext;
use crate::overlay::widgets::fighter_label;
use crate::physics::Layers;
use crate::sim::{Command, FighterId, Side, Sim};

/// A fighter spawns this many metres in front of the viewer, unless the ground has been clicked.
const SPAWN_DISTANCE: f32 = 3.0;
const WALL_CLEARANCE: f32 = 0.5;

#[derive(Default)]
pub struct SpawnPanel {
    is_ally: bool,
    stands_still: bool,
}

impl Panel for SpawnPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        if !context.may_change_fight(ui) {
            ui.disable();
        }
        let (sim, mut command) = (context.sim(), None);
        context.with_selected_fighter(|fighter| {
            ui.horizontal_wrapped(|ui| {
                ui.label(format!("{}:", fighter_label(sim, fighter)));
                let restore =
                    ui.add_enabled(fighter.vitals.is_alive(), egui::Button::new("Restore"));
                if restore
                    .on_hover_text(
                        "Refill health, stamina and mana, and end timed statuses and cooldowns",
                    )
                    .clicked()
                {
                    command = Some(Command::Restore(fighter.id.serial));
                }
                if ui
                    .add_enabled(fighter.id != context.viewer(), egui::Button::new("Remove"))
                    .clicked()
                {
                    command = Some(Command::Remove(fighter.id.serial));
                }
            });
        });
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            ui.checkbox(&mut self.is_ally, "Ally");
            ui.checkbox(&mut self.stands_still, "Stands still");
        });
        ui.weak(match context.picked.ground {
            Some(_) => "Spawn at the mark:",
            None => "Spawn ahead, or click the ground first:",
        });
        ui.horizontal_wrapped(|ui| {
            for (character, _) in sim.content().characters.iter() {
                if ui.button(sim.content().name(character)).clicked() {
                    let position =
                        context.picked.ground.unwrap_or_else(|| point_ahead(sim, context.viewer()));
                    let (ally, thinks) = (self.is_ally, !self.stands_still);
                    let side = if ally { Side::Ally } else { Side::Enemy };
                    command = Some(Command::Spawn {
                        character,
                        position,
                        yaw: None,
                        side,
                        has_ai: thinks,
                    });
                }
            }
        });
        if let Some(command) = command {
            context.controls.send_command(command);
        }
    }
}

/// A point on the ground in front of the viewer, short of any wall.
fn point_ahead(sim: &Sim, viewer: FighterId) -> Vec3 {
    let (fighters, walls) = (sim.fighters(), sim.collision());
    let Some(viewer) = fighters.get(viewer) else { return Vec3::ZERO };
    let (chest, direction) = (viewer.chest(), yaw_direction(viewer.body.now.yaw));
    let distance = walls
        .cast_ray(Layers::BODIES, chest, direction, SPAWN_DISTANCE)
        .map_or(SPAWN_DISTANCE, |hit| hit.distance - WALL_CLEARANCE);
    let above = chest + direction * distance.max(0.0);
    walls.ground_below(above, f32::MAX).unwrap_or(viewer.body.now.position)
}
