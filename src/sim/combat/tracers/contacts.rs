//! Finds the hurtboxes that a tracer touches. Only fighters near enough to be touched are posed.

use glam::{Vec3, Vec3Swizzles};
use parry3d::query::PointQuery;
use parry3d::shape::Capsule;
use smallvec::SmallVec;

use super::Trace;
use super::sweep::Blade;
use crate::math::{Bounds, FloatOps};
use crate::physics::sphere_cast::closest_point_on_segment;
use crate::sim::FighterId;
use crate::sim::world::grid::{CellEntry, Proxy};

/// Limbs may reach outside a fighter's capsule by this fraction of the tallest fighter's height.
/// A rough strike allows for the second, and so misses the end of an outstretched limb.
const LIMB_REACH: [f32; 2] = [1.0, 0.4];

pub struct Contact {
    /// The step of the sweep at which it happened.
    pub time: usize,
    pub distance: f32,
    pub tracer: usize,
    pub victim: FighterId,
    pub is_invulnerable: bool,
    pub volume: usize,
    /// The point of that volume's axis that is nearest to the hilt.
    pub axis: Vec3,
}

impl Trace<'_> {
    /// Finds each victim's nearest contact with each sample of each tracer, sorted by time and then
    /// by distance. Those in `evaders` are left out for as long as they are invulnerable.
    pub(super) fn find_contacts(
        &self,
        samples: &[Blade],
        ignored: &[FighterId],
        evaders: &[u32],
        contacts: &mut Vec<Contact>,
    ) {
        let (grid, faction) = (&self.sim.grid, self.attacker.identity.faction);
        let (friendly_fire, attacker) = (self.sim.friendly_fire(), Some(self.attacker.id));
        for (tracer, sweep) in samples.chunks(self.samples_per_tracer(samples)).enumerate() {
            let width = sweep.iter().map(|blade| blade.width).fold(0.0, f32::at_least);
            let ends = sweep.iter().flat_map(|blade| [blade.base, blade.tip()]);
            let (bounds, limbs) = (
                Bounds::from_points(ends).expanded(Vec3::splat(width)),
                grid.tallest * LIMB_REACH[usize::from(self.is_rough)],
            );
            let (low, high) = (bounds.min.xz(), bounds.max.xz());
            let is_close = |cell_entry: &&CellEntry| {
                let outside = cell_entry.centre - cell_entry.centre.max(low).min(high);
                outside.length_squared() <= (limbs + cell_entry.radius).squared()
            };
            for cell_entry in grid.rows(low - limbs, high + limbs).flatten().filter(is_close) {
                let (index, proxy) =
                    (cell_entry.index as usize, &grid.proxies[cell_entry.index as usize]);
                let is_near = |blade: &Blade| {
                    let level = [blade.base, blade.tip()].map(|end| end.with_y(proxy.position.y));
                    proxy.gap(closest_point_on_segment(level, proxy.position)) <= limbs + width
                };
                let may_be_hit = (proxy.can_be_hurt_by(faction)
                    || friendly_fire.allows(attacker, proxy))
                    && !(proxy.is_invulnerable && evaders.contains(&proxy.id.serial))
                    && !ignored.contains(&proxy.id)
                    && sweep.iter().any(is_near);
                if let Some(victim) = may_be_hit.then(|| self.fighters.get(proxy.id)).flatten() {
                    self.sim.hurtboxes.with(index, &victim, |capsules| {
                        sweep_hurtboxes(tracer, sweep, bounds, proxy, capsules, contacts);
                    });
                }
            }
        }
        contacts.sort_unstable_by(|a, b| {
            let nearer = self
                .contact_key(a)
                .cmp(&self.contact_key(b))
                .then(a.distance.total_cmp(&b.distance));
            nearer.then((a.tracer, a.time, a.victim).cmp(&(b.tracer, b.time, b.victim)))
        });
    }
}

fn sweep_hurtboxes(
    tracer: usize,
    sweep: &[Blade],
    bounds: Bounds,
    proxy: &Proxy,
    capsules: &[Capsule],
    contacts: &mut Vec<Contact>,
) {
    let is_inside = |(_, Capsule { segment, radius }): &(usize, &Capsule)| {
        (segment.a.min(segment.b) - radius).cmple(bounds.max).all()
            && (segment.a.max(segment.b) + radius).cmpge(bounds.min).all()
    };
    let near: SmallVec<[_; 16]> = capsules.iter().enumerate().filter(is_inside).collect();
    for (time, blade) in sweep.iter().enumerate().filter(|(_, blade)| blade.length > 0.0) {
        let before = time.checked_sub(1).map(|before| &sweep[before]);
        let touches = near
            .iter()
            .filter_map(|&(volume, capsule)| Some((volume, blade.touches(before, capsule)?)));
        if let Some((volume, distance)) = touches.min_by(|a, b| a.1.total_cmp(&b.1)) {
            let axis = capsules[volume].segment.project_local_point(blade.base, true).point;
            let (victim, is_invulnerable) = (proxy.id, proxy.is_invulnerable);
            contacts.push(Contact {
                time,
                distance,
                tracer,
                victim,
                is_invulnerable,
                volume,
                axis,
            });
        }
    }
}
