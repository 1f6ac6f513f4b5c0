//! Range queries on the grid.

use glam::{Vec2, Vec3, Vec3Swizzles};
use std::ops::Range;

use super::{CellEntry, Grid, Proxy};
use crate::content::Id;
use crate::content::level::Faction;
use crate::math::FloatOps;

impl Grid {
    /// The indices of the fighters that overlap this one, seen from above, as far as `found` has
    /// room. It reads no proxy, and has no branch that depends on a distance.
    #[inline]
    pub fn overlapping<'a>(&self, entry: &CellEntry, found: &'a mut [u32]) -> &'a [u32] {
        let mut count = 0;
        for row in self.rows(entry.centre - entry.radius, entry.centre + entry.radius) {
            for other in row {
                let Some(slot) = found.get_mut(count) else { return found };
                *slot = other.index;
                count += usize::from(
                    other.is_within(entry.centre, entry.radius) & (other.index != entry.index),
                );
            }
        }
        &found[..count]
    }

    /// The sum of the horizontal unit vectors to `point` from a faction's fighters within `range`.
    #[inline]
    pub fn away_from_friends(&self, point: Vec3, range: f32, faction: Faction) -> Vec3 {
        let (point, mut sum) = (point.xz(), Vec2::ZERO);
        for span in self.spans(point - range, point + range) {
            for (&side, cell_entry) in self.factions[span.clone()].iter().zip(&self.entries[span]) {
                let counts = (side == faction.name) & cell_entry.is_within(point, range);
                let away = point - cell_entry.centre;
                sum += away * (f32::from(counts) / away.length().at_least(1e-6));
            }
        }
        Vec3::new(sum.x, 0.0, sum.y)
    }

    /// Whether a fighter has walked into one of its own side, who is in its way along `direction`.
    #[inline]
    pub fn is_held_up(
        &self,
        position: Vec3,
        radius: f32,
        faction: Faction,
        direction: Vec3,
    ) -> bool {
        let (point, direction) = (position.xz(), direction.xz().normalize_or_zero());
        self.spans(point - radius, point + radius).any(|span| {
            self.factions[span.clone()].iter().zip(&self.entries[span]).any(|(&side, other)| {
                let offset = other.centre - point;
                (side == faction.name) & other.is_within(point, 0.9 * radius)
                    && offset.dot(direction) > 0.5 * offset.length()
                    && (self.proxies[other.index as usize].position.y - position.y).abs()
                        < 2.0 * radius
            })
        })
    }

    /// The fighters whose capsule is within `range` of a point horizontally, in spawn order.
    pub fn near(&self, point: Vec3, range: f32) -> Vec<&Proxy> {
        let mut found: Vec<&Proxy> = self.within(point, range).collect();
        found.sort_unstable_by_key(|proxy| proxy.id);
        found
    }

    /// Like [`Self::near`], but in cell order.
    #[inline]
    pub fn within(&self, point: Vec3, range: f32) -> impl Iterator<Item = &Proxy> {
        let cell_entries = self.rows(point.xz() - range, point.xz() + range).flatten();
        cell_entries
            .filter(move |cell_entry| cell_entry.is_within(point.xz(), range))
            .map(|cell_entry| &self.proxies[cell_entry.index as usize])
    }

    /// Like [`Self::within`], but only the foes of a faction.
    #[inline]
    pub fn foes_within(
        &self,
        point: Vec3,
        range: f32,
        faction: Faction,
    ) -> impl Iterator<Item = &Proxy> {
        let cell_entries = self.foe_entries_within(point, range, faction);
        cell_entries.map(|cell_entry| &self.proxies[cell_entry.index as usize])
    }

    /// Like [`Self::foes_within`], but it reads no proxy.
    #[inline]
    pub fn foe_entries_within(
        &self,
        point: Vec3,
        range: f32,
        faction: Faction,
    ) -> impl Iterator<Item = &CellEntry> {
        let spans =
            self.spans(point.xz() - range, point.xz() + range).filter(move |_| !faction.is_neutral);
        let cell_entries =
            spans.flat_map(|span| self.factions[span.clone()].iter().zip(&self.entries[span]));
        cell_entries
            .filter(move |&(&side, cell_entry)| {
                (side != faction.name) & (side != Id::NONE)
                    && cell_entry.is_within(point.xz(), range)
            })
            .map(|(_, cell_entry)| cell_entry)
    }

    /// The entries that may overlap a rectangle of X and Z, one row at a time.
    #[inline]
    pub fn rows(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = &[CellEntry]> {
        self.spans(low, high).map(|span| &self.entries[span])
    }

    #[inline]
    fn spans(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = Range<usize>> {
        let ([left, near], [right, far]) =
            (self.cell(low - self.max_overhang), self.cell(high + self.max_overhang));
        let width = self.last_cell[0] + 1;
        (near..far + 1).filter_map(move |z| {
            let cells = self.starts.get(z * width + left..z * width + right + 2)?;
            Some(*cells.first()? as usize..*cells.last()? as usize)
        })
    }
}
