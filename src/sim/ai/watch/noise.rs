//! Sudden noises: landings, fights and the `noise` action. Each is left with the fighters in its
//! range, who test for walls at their next scan.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Watch;
use crate::content::character::Hearing;
use crate::content::level::Faction;
use crate::content::rulebook::Stat;
use crate::math::FloatOps;
use crate::physics::Layers;
use crate::sim::ai::Perception;
use crate::sim::combat::targeting;
use crate::sim::{Event, EventKind, FighterRef, Fighters, Sim};

/// The highest `noise` stat that counts.
const MAX_LOUDNESS: f32 = 3.0;
/// A tick spreads this many noises that players have a part in, and as many others.
const MAX_EVENT_NOISES: u32 = 16;
/// A tick spreads this many noises for commands.
const MAX_COMMAND_NOISES: u32 = 64;
/// Metres above a noise from which it is tested for walls, as it is usually on the ground.
const HEIGHT: f32 = 0.9;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Noise {
    pub position: Vec3,
    /// Metres within which one listener hears it in the open.
    pub range: f32,
}

impl Noise {
    /// The metres by which a point is within its range.
    pub(super) fn margin(self, listener: Vec3) -> f32 {
        self.range - self.position.distance(listener)
    }

    pub(super) fn reaches(self, perception: &Perception) -> bool {
        let Some(hearing) = perception.awareness().hearing else { return false };
        let distance = self.position.distance(perception.position());
        let (ear, source) = (targeting::eye(&perception.fighter), self.position + Vec3::Y * HEIGHT);
        distance < self.range * hearing.through_walls.0
            || distance < self.range
                && !perception.spatial.collision.blocks_line(Layers::SIGHT, ear, source)
    }
}

pub(super) fn loudness(fighter: &FighterRef) -> f32 {
    fighter.stat(Stat::Noise).clamp(0.0, MAX_LOUDNESS)
}

pub(super) fn max_loudness(sim: &Sim) -> f32 {
    if sim.content.rulebook.needs.stealth_stats { MAX_LOUDNESS } else { 1.0 }
}

/// The noise of an event.
struct Source {
    position: Vec3,
    is_landing: bool,
    loudness: f32,
    /// The factions that have a part in it. Only their foes take notice.
    sides: [Faction; 2],
    is_of_player: bool,
}

impl Source {
    fn of(event: &Event, fighters: &Fighters) -> Option<Self> {
        let (attacker, point) = match &event.kind {
            EventKind::Hit(hit)
            | EventKind::Block(hit)
            | EventKind::Parry(hit)
            | EventKind::GuardBreak(hit) => {
                // One that dies before it has noticed anybody makes no sound.
                let is_silent = hit.is_lethal && fighters.get(event.fighter)?.is_off_guard();
                (Some(hit.attacker.filter(|_| hit.is_direct && !is_silent)?), None)
            }
            EventKind::Scenery { point, .. } => (None, Some(*point - Vec3::Y * HEIGHT)),
            EventKind::Shot { .. } | EventKind::Land(_) => (None, None),
            _ => return None,
        };
        let fighter = fighters.get(event.fighter)?;
        let maker = attacker.and_then(|id| fighters.get(id)).unwrap_or(fighter);
        Some(Self {
            position: point.unwrap_or(fighter.body.now.position),
            is_landing: matches!(event.kind, EventKind::Land(_)),
            loudness: loudness(&maker),
            sides: [maker, fighter].map(|party| party.identity.faction),
            is_of_player: maker.identity.is_player || fighter.identity.is_player,
        })
    }
}

/// Spreads the noises of this tick's events, if anybody is listening.
pub fn spread_noises(sim: &mut Sim) {
    let earshot = sim.ai_scheduler.earshot();
    if earshot == 0.0 {
        return;
    }
    let mut counts = [0; 2];
    let mut next = 0;
    loop {
        let source = sim.with_fighters(|fighters| {
            let sources = sim.report.events[next..].iter().inspect(|_| next += 1);
            let mut sources = sources.filter_map(|event| Source::of(event, fighters));
            sources.find(|source| counts[usize::from(source.is_of_player)] < MAX_EVENT_NOISES)
        });
        let Some(source) = source else { return };
        counts[usize::from(source.is_of_player)] += 1;
        sim.spread_noise(source.position, earshot * source.loudness, |hearing, faction| {
            let range = if source.is_landing { hearing.landing } else { hearing.fighting };
            let is_of_foe = source.sides.iter().any(|side| side.opposes(faction));
            if is_of_foe { range.0 * source.loudness } else { 0.0 }
        });
    }
}

impl Sim {
    /// A noise that every fighter who can hear takes notice of, within `radius` metres.
    pub(in crate::sim) fn make_noise(&mut self, position: Vec3, radius: f32) {
        if radius > 0.0 && self.report.noises < MAX_COMMAND_NOISES {
            self.report.noises += 1;
            self.refresh_grid();
            let radius = radius.at_most(1e6);
            self.spread_noise(position, radius, |_, _| radius);
        }
    }

    /// `range_for` gives the metres at which a listener of some faction hears it, up to `reach`.
    fn spread_noise(
        &mut self,
        position: Vec3,
        reach: f32,
        range_for: impl Fn(&Hearing, Faction) -> f32,
    ) {
        let Self { state, content, grid, .. } = self;
        for proxy in grid.within(position, reach).filter(|proxy| proxy.is_alive && !proxy.is_prop) {
            let Some(mut listener) = state.fighter_mut(content, proxy.id) else { continue };
            let Some(hearing) = &listener.character.behaviour.awareness.hearing else { continue };
            let noise = Noise { position, range: range_for(hearing, proxy.faction) };
            let Some(brain) = listener.brain.take().filter(|brain| brain.target.is_none()) else {
                continue;
            };
            let watch = brain.watch.get_or_insert_with(|| Watch::new(&listener.as_ref()));
            if noise.margin(proxy.position)
                > watch.heard.map_or(0.0, |it| it.margin(proxy.position))
            {
                watch.heard = Some(noise);
            }
        }
    }
}
