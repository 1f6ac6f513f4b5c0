//! Trails behind blades and projectiles, because a single tick's position passes too quickly to
//! see.

use std::collections::{BTreeMap, VecDeque};

use egui::Color32;
use glam::Vec3;

use super::debug_draw::DebugDraw;
use super::gizmos::{Gizmos, MAX_DRAWN};
use crate::sim::Sim;

const BLADE_TICKS: u32 = 40;
const PATH_TICKS: u32 = 120;
const MAX_BLADES: usize = 600;

#[derive(Default)]
pub struct Trails {
    tick: u32,
    /// The tick, base and tip of each blade position.
    blades: VecDeque<(u32, [Vec3; 2])>,
    /// For each projectile's serial number, its points and the tick of the last one.
    paths: BTreeMap<u32, (u32, VecDeque<Vec3>)>,
}

impl Trails {
    pub fn tick(&mut self, sim: &Sim) {
        let now = sim.tick();
        if now != self.tick + 1 || sim.has_just_arrived() {
            *self = Self::default();
        }
        self.tick = now;
        self.blades
            .extend(sim.report().blades.iter().map(|blade| (now, [blade.base, blade.tip()])));
        self.blades.drain(..self.blades.len().saturating_sub(MAX_BLADES));
        self.blades.retain(|(tick, _)| now - tick < BLADE_TICKS);
        self.paths.retain(|_, (tick, _)| now - *tick < PATH_TICKS);
        sim.for_each_projectile(|projectile| {
            let ([from, to], serial) = (projectile.positions, projectile.id.serial);
            if self.paths.len() < MAX_DRAWN {
                self.paths.entry(serial).or_insert_with(|| (now, [from].into()));
            }
            if let Some((tick, points)) = self.paths.get_mut(&serial) {
                *tick = now;
                points.push_back(to);
                points.drain(..points.len().saturating_sub(PATH_TICKS as usize));
            }
        });
    }

    pub fn draw(&self, debug: &DebugDraw, gizmos: &Gizmos, now: u32) {
        // After a seek, this skips both trails from the future and ones that have expired.
        let opacity_at = |tick: u32, lifetime: u32| {
            now.checked_sub(tick)
                .filter(|&age| age < lifetime)
                .map(|age| 1.0 - age as f32 / lifetime as f32)
        };
        for (tick, ends) in self.blades.iter().filter(|_| gizmos.blades) {
            if let Some(opacity) = opacity_at(*tick, BLADE_TICKS) {
                debug.path(ends, 1.0, Color32::LIGHT_RED.gamma_multiply(opacity));
            }
        }
        for (tick, points) in self.paths.values().filter(|_| gizmos.projectiles) {
            if let Some(opacity) = opacity_at(*tick, PATH_TICKS) {
                let points: Vec<_> = points.iter().copied().collect();
                debug.path(&points, 1.3, Color32::ORANGE.gamma_multiply(opacity));
            }
        }
    }
}
