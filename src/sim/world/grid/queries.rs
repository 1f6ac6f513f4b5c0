//! Range queries on the grid.

use glam::{Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;
use std::ops::Range;

use super::{CellEntry, Grid, Proxy};
use crate::content::Id;
use crate::content::level::Faction;
use crate::math::FloatOps;
use crate::sim::world::prefetch::prefetch;
use crate::sim::world::workers::BATCH;

impl Grid {
    /// Whether another fighter overlaps this one, seen from above. It is fast because it reads no
    /// proxy.
    #[inline]
    pub fn is_overlapped(&self, entry: &CellEntry) -> bool {
        let mut count = 0;
        for row in self.rows(entry.centre - entry.radius, entry.centre + entry.radius) {
            count += row
                .iter()
                .filter(|cell_entry| cell_entry.is_within(entry.centre, entry.radius))
                .count();
            if count > 1 {
                return true;
            }
        }
        false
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
        let spans =
            self.spans(point.xz() - range, point.xz() + range).filter(move |_| !faction.is_neutral);
        let cell_entries =
            spans.flat_map(|span| self.factions[span.clone()].iter().zip(&self.entries[span]));
        cell_entries
            .filter(move |&(&side, cell_entry)| {
                (side != faction.name) & (side != Id::NONE)
                    && cell_entry.is_within(point.xz(), range)
            })
            .map(|(_, cell_entry)| &self.proxies[cell_entry.index as usize])
    }

    /// Prefetches what queries of these rectangles will read. Each read depends on the one before,
    /// so all the corners take one step before any takes the next.
    #[inline]
    pub fn prefetch(&self, rectangles: impl Iterator<Item = [Vec2; 2]>) {
        let slot = |[x, z]: [usize; 2]| z * (self.last_cell[0] + 1) + x;
        let mut starts = SmallVec::<[_; 2 * BATCH]>::new();
        for [low, high] in rectangles {
            let corners = [low - self.max_overhang, high + self.max_overhang];
            starts.extend(
                corners.iter().filter_map(|&corner| self.starts.get(slot(self.cell(corner)))),
            );
        }
        starts.iter().for_each(|&start| prefetch(start));
        let cell_entries = || starts.iter().filter_map(|&&start| self.entries.get(start as usize));
        cell_entries().for_each(|cell_entry| prefetch(cell_entry));
        cell_entries().for_each(|cell_entry| prefetch(&self.proxies[cell_entry.index as usize]));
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
