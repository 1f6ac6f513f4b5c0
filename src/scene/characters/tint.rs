//! How a fighter is coloured: the flash of a hit, the tints of its effects, and dissolving.

use std::collections::BTreeMap;

use glam::{Vec3, Vec4};

use crate::content::Id;
use crate::content::fx::Script;
use crate::fx::{HostTint, Visuals, bake_tint};
use crate::scene::frame::Instance;
use crate::scene::view::{SceneView, host_id};
use crate::sim::{EventKind, FighterId, FighterRef, Sim};

/// A fighter glows for this many ticks after it is hit.
const FLASH_TICKS: f32 = 9.0;
const FLASH_COLOR: Vec3 = Vec3::new(1.0, 0.2, 0.05);
/// A fighter takes this many ticks to dissolve in as it arrives, and its corpse to dissolve away.
const DISSOLVE_TICKS: f32 = 36.0;
const DISSOLVE_EDGE_COLOR: Vec3 = Vec3::new(6.0, 1.6, 0.3);

/// `glow`, `tint` and `dissolve` mean the same as in an [`Instance`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FighterTint {
    pub glow: Vec3,
    pub tint: Vec4,
    pub dissolve: Vec4,
    /// Replaces `tint` on every piece except the body.
    pub hanger_tint: Vec4,
}

#[derive(Default)]
pub struct TintTracker {
    /// The tick on which each flashing fighter was last hit.
    flashes: BTreeMap<FighterId, u32>,
    /// The tint that each worn effect gives, for fighters that are not significant enough to play it.
    baked_tints: Vec<(Id<Script>, HostTint)>,
}

/// Works out the tints of one frame. Threads can share it.
pub struct FrameTints<'a> {
    tracker: &'a TintTracker,
    sim: &'a Sim,
    alpha: f32,
    effects: &'a Visuals,
}

impl FighterTint {
    /// The tint of the fighter's weapon and other hangers, which do not flash.
    pub fn for_hangers(self) -> Self {
        Self { glow: Vec3::ZERO, tint: self.hanger_tint, ..self }
    }

    pub(super) fn apply(self, instance: &mut Instance) {
        (instance.glow, instance.tint, instance.dissolve) = (self.glow, self.tint, self.dissolve);
    }
}

impl TintTracker {
    pub fn tick(&mut self, sim: &Sim) {
        self.flashes.retain(|_, tick| ((sim.tick() - *tick) as f32) < FLASH_TICKS);
        let events = sim.report().events.iter();
        let hits =
            events.filter(|event| matches!(&event.kind, EventKind::Hit(hit) if !hit.is_over_time));
        self.flashes.extend(hits.map(|event| (event.fighter, sim.tick())));
    }

    pub fn clear_baked_tints(&mut self) {
        self.baked_tints.clear();
    }

    /// Call this before asking for the tint of a fighter that is not significant.
    pub fn bake_worn_tints(&mut self, view: &SceneView) {
        if self.baked_tints.is_empty() {
            // Any host would do, and the viewer is always there.
            let (content, host) = (view.sim.content(), host_id(view.viewer()));
            let worn =
                content.characters.iter().filter_map(|(_, character)| character.persistent_fx);
            let bake = |script| (script, bake_tint(script, host, &content.scripts, view));
            self.baked_tints.extend(worn.map(bake));
        }
    }

    pub fn for_frame<'a>(
        &'a self,
        sim: &'a Sim,
        alpha: f32,
        effects: &'a Visuals,
    ) -> FrameTints<'a> {
        FrameTints { tracker: self, sim, alpha, effects }
    }
}

impl FrameTints<'_> {
    /// Returns `None` if the fighter has completely dissolved.
    pub fn of(&self, fighter: &FighterRef, is_significant: bool) -> Option<FighterTint> {
        let TintTracker { flashes, baked_tints } = self.tracker;
        let dissolved = self.dissolved_fraction(fighter);
        let HostTint { mut body, mut hangers, dissolve, .. } =
            self.effects.tint_of(host_id(fighter.id));
        let worn = fighter.character.persistent_fx.filter(|_| !is_significant);
        if let Some((_, baked)) = baked_tints.iter().find(|(script, _)| Some(*script) == worn) {
            (body, hangers) = (body * baked.body, hangers * baked.hangers);
        }
        let flash_age =
            flashes.get(&fighter.id).map_or(FLASH_TICKS, |&tick| self.ticks_since(tick));
        (dissolved < 1.0).then(|| FighterTint {
            glow: FLASH_COLOR * (1.0 - flash_age / FLASH_TICKS).max(0.0).powi(2),
            tint: body,
            dissolve: if dissolved > dissolve.w {
                DISSOLVE_EDGE_COLOR.extend(dissolved)
            } else {
                dissolve
            },
            hanger_tint: hangers,
        })
    }

    /// How much of a fighter has not appeared yet, or has dissolved since it died. A player's
    /// corpse never dissolves.
    fn dissolved_fraction(&self, fighter: &FighterRef) -> f32 {
        if fighter.vitals.is_alive() || self.sim.slot_of(fighter.id).is_some() {
            let arrived = fighter.identity.arrived;
            return arrived.map_or(0.0, |tick| 1.0 - self.ticks_since(tick) / DISSOLVE_TICKS);
        }
        let corpse_time = self.sim.level().corpse_time as f32;
        1.0 - (corpse_time - self.ticks_since(fighter.vitals.damaged_at)) / DISSOLVE_TICKS
    }

    fn ticks_since(&self, tick: u32) -> f32 {
        (self.sim.tick() - tick) as f32 + self.alpha
    }
}
