//! Where blades and projectiles have lately been: one tick of either is gone too soon to see.

use std::collections::{BTreeMap, VecDeque};

use egui::Color32;
use glam::Vec3;

use super::gizmos::{Gizmos, MAX_DRAWN};
use super::pen::Pen;
use crate::sim::Sim;

/// Ticks for which each is kept.
const BLADE_LIFE: u32 = 40;
const PATH_LIFE: u32 = 120;
const MAX_BLADES: usize = 600;

#[derive(Default)]
pub struct Trails {
    tick: u32,
    /// Each with its tick.
    blades: VecDeque<(u32, [Vec3; 2])>,
    /// By serial, each with the tick of its last point.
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
        self.blades.retain(|(tick, _)| now - tick < BLADE_LIFE);
        self.paths.retain(|_, (tick, _)| now - *tick < PATH_LIFE);
        sim.each_projectile(|flying| {
            let ([from, to], serial) = (flying.positions, flying.id.serial);
            if self.paths.len() < MAX_DRAWN {
                self.paths.entry(serial).or_insert_with(|| (now, [from].into()));
            }
            if let Some((tick, points)) = self.paths.get_mut(&serial) {
                *tick = now;
                points.push_back(to);
                points.drain(..points.len().saturating_sub(PATH_LIFE as usize));
            }
        });
    }

    pub fn draw(&self, pen: &Pen, gizmos: &Gizmos, now: u32) {
        // After a jump in time, what is yet to come and what is long gone are both left out.
        let left = |tick: u32, life: u32| {
            now.checked_sub(tick)
                .filter(|&age| age < life)
                .map(|age| 1.0 - age as f32 / life as f32)
        };
        for (tick, ends) in self.blades.iter().filter(|_| gizmos.blades) {
            if let Some(left) = left(*tick, BLADE_LIFE) {
                pen.path(ends, 1.0, Color32::LIGHT_RED.gamma_multiply(left));
            }
        }
        for (tick, points) in self.paths.values().filter(|_| gizmos.projectiles) {
            if let Some(left) = left(*tick, PATH_LIFE) {
                let points: Vec<_> = points.iter().copied().collect();
                pen.path(&points, 1.3, Color32::ORANGE.gamma_multiply(left));
            }
        }
    }
}
