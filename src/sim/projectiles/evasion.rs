//! Reports the fighters that a projectile would have hit, had they not been invulnerable.

use std::collections::BTreeSet;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::contacts::is_caught;
use super::victims::Victims;
use super::{StepContext, WorkerOutput};
use crate::content::Projectile;
use crate::content::projectile::{ProjectileCondition, ProjectileConditions};
use crate::sim::Event;
use crate::sim::world::grid::Proxy;

/// The serials of each projectile in flight and each fighter that has evaded it. They are kept
/// apart from the projectiles, so that those which nobody evades pay nothing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Evasions(BTreeSet<(u32, u32)>);

impl Evasions {
    /// Returns whether this is the first time that the fighter has evaded the projectile.
    pub fn add(&mut self, projectile: u32, fighter: u32) -> bool {
        self.0.insert((projectile, fighter))
    }

    #[inline]
    pub fn forget(&mut self, projectile: u32) {
        if !self.0.is_empty() {
            self.0.extract_if((projectile, 0)..=(projectile, u32::MAX), |_| true).for_each(drop);
        }
    }

    #[cfg(test)]
    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// One tick's movement of a projectile that could deal damage.
pub struct Pass<'a> {
    pub victims: Victims<'a>,
    pub definition: &'a Projectile,
    pub rotation: Quat,
    /// The movement, if nothing had stopped it.
    pub step: Vec3,
    /// The fraction of `step` that it covered.
    pub reach: f32,
    /// The conditions that would hold if it were stopped by a fighter.
    pub conditions: ProjectileConditions,
}

impl StepContext<'_> {
    /// Reports each invulnerable fighter that a projectile has passed through.
    #[cold]
    pub fn report_pass(&self, pass: Pass, output: &mut WorkerOutput) {
        let Pass { victims, definition, rotation, step, reach, conditions } = pass;
        let conditions = conditions
            .with(ProjectileCondition::HitAgent, true)
            .with(ProjectileCondition::NoHealth, victims.flight.contacts + 1 >= definition.health);
        if conditions.intersection(definition.apply_on).is_empty() {
            return;
        }
        let from = victims.flight.last;
        let is_evading = |proxy: &Proxy| {
            proxy.is_invulnerable
                && victims.of_hitbox(definition, proxy)
                && !self.has_evaded(victims, proxy)
        };
        let touched = self.touched_fighters(from, step, definition.radius, is_evading);
        let reached = touched.filter(|contact| contact.time <= reach).filter(|contact| {
            definition.area.as_ref().is_none_or(|area| {
                let (start, span) = area.shape.world_axis(from + step * contact.time, rotation);
                victims.of_area(area, contact.proxy) && is_caught(area, start, span, contact.proxy)
            })
        });
        for contact in reached.take(self.max_victims) {
            output.add_evasion(victims, contact.proxy);
        }
    }

    /// Whether an earlier tick has reported this.
    pub fn has_evaded(&self, victims: Victims, proxy: &Proxy) -> bool {
        self.evasions.0.contains(&(victims.flight.serial, proxy.id.serial))
    }
}

impl WorkerOutput {
    pub(super) fn add_evasion(&mut self, Victims { flight, source, .. }: Victims, proxy: &Proxy) {
        let event = Event::evaded(proxy.id, source.instigator);
        self.evasions.push((flight.serial, (flight.serial, event)));
    }
}
