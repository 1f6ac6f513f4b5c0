//! Saves the pickups that outlast their level. A checkpoint has the others.

use std::ops::RangeInclusive;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::content::level::Pickup;
use crate::content::rulebook::{Keep, MAX_COUNT};
use crate::content::{Content, Id, Level};
use crate::sim::Sim;
use crate::sim::level::pickups::MAX_PICKUPS;
use crate::sim::level::{PlacedPickup, is_valid_position};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct KeptPickup {
    pub(super) pickup: String,
    level: String,
    position: Vec3,
    amount: f32,
}

impl KeptPickup {
    fn ids(&self, content: &Content) -> Option<(Id<Pickup>, Id<Level>)> {
        let kind = content.names.find(&self.pickup).filter(|&id| content.pickups.get(id).is_some());
        kind.zip(content.names.find(&self.level))
    }
}

/// Those of `before` that the game no longer knows are carried along.
pub(super) fn capture(
    sim: &Sim,
    keeps: &RangeInclusive<Keep>,
    before: &[KeptPickup],
) -> Vec<KeptPickup> {
    let (content, progress) = (&*sim.content, sim.progress());
    let is_kept = |(_, placed): &(Id<Level>, PlacedPickup)| {
        content
            .pickups
            .get(placed.kind)
            .is_some_and(|it| it.keep >= Keep::Run && keeps.contains(&it.keep))
    };
    let here = progress.pickups.iter().map(|placed| (sim.level().name, *placed));
    let kept = here.chain(progress.pickups_elsewhere.iter().copied()).filter(is_kept);
    let saved = kept.map(|(level, PlacedPickup { kind, position, amount, .. })| KeptPickup {
        pickup: content.name(kind).into(),
        level: content.name(level).into(),
        position,
        amount,
    });
    saved.chain(before.iter().filter(|saved| saved.ids(content).is_none()).cloned()).collect()
}

/// They replace any others of their kinds.
pub(super) fn restore(sim: &mut Sim, saved: &[KeptPickup]) {
    let (content, here) = (&*sim.content, sim.level().name);
    let valid =
        saved.iter().filter(|it| is_valid_position(it.position) && it.amount.abs() <= MAX_COUNT);
    let known: Vec<_> =
        valid.filter_map(|it| Some((it.ids(content)?, it))).take(MAX_PICKUPS).collect();
    let progress = &mut sim.state.progress;
    progress.remove_pickups(|kind| known.iter().any(|((other, _), _)| *other == kind));
    for ((kind, level), &KeptPickup { position, amount, .. }) in known {
        match level == here {
            true => progress.place_pickup(kind, position, amount, 0),
            false => progress.pickups_elsewhere.push((
                level,
                PlacedPickup { serial: 0, kind, position, amount, age: 0, dropped_by: None },
            )),
        }
    }
}
