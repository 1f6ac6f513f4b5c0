//! How a fighter is coloured: the flash of a hit, the tints of its effects, and burning away.

use std::collections::BTreeMap;

use glam::{Vec3, Vec4};

use super::Instance;
use super::cast::{Cast, host_id};
use crate::content::Id;
use crate::content::fx::Script;
use crate::fx::{Effects, HostTint, Visuals};
use crate::sim::{EventKind, FighterId, FighterRef, Sim};

/// Ticks for which a struck fighter glows.
const FLASH: f32 = 9.0;
const FLASH_COLOR: Vec3 = Vec3::new(1.0, 0.2, 0.05);
/// Ticks in which a fighter takes shape as it arrives, or its corpse burns away, and the edge's light.
const FORMING: f32 = 36.0;
const EMBERS: Vec3 = Vec3::new(6.0, 1.6, 0.3);

/// What an [`Instance`] has of the same names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub glow: Vec3,
    pub tint: Vec4,
    pub dissolve: Vec4,
    /// In place of `tint`, on all but the body.
    pub hangers: Vec4,
}

#[derive(Default)]
pub struct Painter {
    /// Who was struck, and on which tick.
    flashes: BTreeMap<FighterId, u32>,
    /// The tint that each worn effect gives, for those who are too far away to play it.
    dyes: Vec<(Id<Script>, HostTint)>,
}

impl Paint {
    pub fn of_hangers(self) -> Self {
        Self { glow: Vec3::ZERO, tint: self.hangers, ..self }
    }

    pub(super) fn apply(self, instance: &mut Instance) {
        (instance.glow, instance.tint, instance.dissolve) = (self.glow, self.tint, self.dissolve);
    }
}

impl Painter {
    pub fn tick(&mut self, sim: &Sim) {
        self.flashes.retain(|_, tick| ((sim.tick() - *tick) as f32) < FLASH);
        let events = sim.report().events.iter();
        let struck =
            events.filter(|event| matches!(&event.kind, EventKind::Hit(own) if !own.is_over_time));
        self.flashes.extend(struck.map(|event| (event.fighter, sim.tick())));
    }

    pub fn forget_dyes(&mut self) {
        self.dyes.clear();
    }

    /// Call it before painting anyone who is out of the limelight.
    pub fn mix_dyes(&mut self, sim: &Sim, cast: &Cast) {
        if self.dyes.is_empty() {
            let (content, wearer) = (sim.content(), host_id(sim.player()));
            let worn = content.characters.iter().filter_map(|(_, character)| character.worn_fx);
            let dye = |script| (script, Effects::dye(script, wearer, &content.scripts, cast));
            self.dyes.extend(worn.map(dye));
        }
    }

    /// None if nothing of it is there to be seen.
    pub fn paint(
        &self,
        (sim, alpha): (&Sim, f32),
        effects: &Visuals,
        seen: &FighterRef,
        is_lit: bool,
    ) -> Option<Paint> {
        let absence = absence(seen, sim, alpha);
        let HostTint { mut body, mut hangers, dissolve, .. } = effects.tint_of(host_id(seen.id));
        let worn = seen.character.worn_fx.filter(|_| !is_lit);
        if let Some((_, dye)) = self.dyes.iter().find(|(script, _)| Some(*script) == worn) {
            (body, hangers) = (body * dye.body, hangers * dye.hangers);
        }
        let struck = self.flashes.get(&seen.id);
        let age = struck.map_or(FLASH, |struck| (sim.tick() - struck) as f32 + alpha);
        (absence < 1.0).then(|| Paint {
            glow: FLASH_COLOR * (1.0 - age / FLASH).max(0.0).powi(2),
            tint: body,
            dissolve: if absence > dissolve.w { EMBERS.extend(absence) } else { dissolve },
            hangers,
        })
    }
}

/// The share of a fighter that is not there to be seen.
fn absence(seen: &FighterRef, sim: &Sim, alpha: f32) -> f32 {
    let since = |tick: u32| (sim.tick() - tick) as f32 + alpha;
    if seen.vitals.is_alive() || seen.id == sim.player() {
        return seen.identity.arrived.map_or(0.0, |tick| 1.0 - since(tick) / FORMING);
    }
    1.0 - (sim.level().corpse_time as f32 - since(seen.vitals.damaged_at)) / FORMING
}
