//! Adds fighters to the fight, and restores or removes the selected one.

use egui::Ui;
use glam::Vec3;

use super::panel::{Bench, Panel};
use super::widgets::title;
use crate::math::heading;
use crate::sim::{Command, Side, Sim};

/// Metres before the player at which a fighter is put, unless the ground has been clicked.
const AHEAD: f32 = 3.0;
const WALL_ROOM: f32 = 0.5;

#[derive(Default)]
pub struct Spawner {
    is_ally: bool,
    stands_still: bool,
}

impl Panel for Spawner {
    fn ui(&mut self, ui: &mut Ui, bench: &mut Bench) {
        if bench.session.is_rewound() || bench.transport.is_looping {
            ui.label("A recording is playing. Take over to change the fight.");
            ui.disable();
        }
        let (sim, mut command) = (bench.sim(), None);
        bench.with_fighter(|seen| {
            ui.horizontal_wrapped(|ui| {
                ui.label(format!("{}:", title(sim, seen)));
                let restore = ui.add_enabled(seen.vitals.is_alive(), egui::Button::new("Restore"));
                if restore
                    .on_hover_text("Health, stamina and mana, with no debuffs or cooldowns")
                    .clicked()
                {
                    command = Some(Command::Restore(seen.id.serial));
                }
                if ui.add_enabled(seen.id != sim.player(), egui::Button::new("Remove")).clicked() {
                    command = Some(Command::Remove(seen.id.serial));
                }
            });
        });
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            ui.checkbox(&mut self.is_ally, "Ally");
            ui.checkbox(&mut self.stands_still, "Stands still");
        });
        ui.weak(match bench.pointed.ground {
            Some(_) => "Spawn at the mark:",
            None => "Spawn ahead, or click the ground first:",
        });
        ui.horizontal_wrapped(|ui| {
            for (character, _) in sim.content().characters.iter() {
                if ui.button(sim.content().name(character)).clicked() {
                    let position = bench.pointed.ground.unwrap_or_else(|| ahead(sim));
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
            bench.transport.order(command);
        }
    }
}

/// Short of any wall, and on the ground.
fn ahead(sim: &Sim) -> Vec3 {
    let (fighters, walls) = (sim.fighters(), &sim.level().terrain.walls);
    let Some(player) = fighters.get(sim.player()) else { return Vec3::ZERO };
    let (chest, way) = (player.chest(), heading(player.body.now.yaw));
    let clear = walls.cast_ray(chest, way, AHEAD).map_or(AHEAD, |hit| hit.distance - WALL_ROOM);
    let above = chest + way * clear.max(0.0);
    let ground = walls.cast_ray(above, Vec3::NEG_Y, f32::MAX);
    ground.map_or(player.body.now.position, |hit| above - Vec3::Y * hit.distance)
}
