//! The broadphase: a uniform grid that finds the fighters near a point.

mod proxy;

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use rayon::prelude::*;
use smallvec::SmallVec;

pub use proxy::Proxy;

use super::prefetch::{prefetch, prefetch_beyond};
use super::workers::BATCH;
use crate::content::Id;
use crate::content::level::Faction;
use crate::math::FloatOps;
use crate::sim::{FighterId, Fighters};

/// Metres. Cells grow beyond this where fighters are so far apart that most would be empty.
const SMALLEST_CELL: f32 = 2.0;
const CELLS_FOR_EACH: f32 = 4.0;
const NO_SPOT: u32 = u32::MAX;

/// The minimum that a sweep needs from a proxy, so that a row of cells fits in few cache lines.
#[derive(Clone, Copy, Default)]
pub struct CellEntry {
    pub centre: Vec2,
    pub radius: f32,
    /// An index into the grid's proxies.
    pub index: u32,
}

impl CellEntry {
    #[inline]
    fn is_within(&self, point: Vec2, range: f32) -> bool {
        self.centre.distance_squared(point) <= (range + self.radius).squared()
    }
}

#[derive(Default)]
pub struct Grid {
    /// In spawn order.
    pub proxies: Vec<Proxy>,
    /// The fighters whose move has a strike or a shot to trace on this tick, in spawn order.
    pub strikers: Vec<FighterId>,
    /// For each entity id, the index of its proxy. It may be stale.
    places: Vec<u32>,
    /// Linked lists. For each proxy: its first attacker, and the next attacker of its own target.
    attackers: Vec<[u32; 2]>,
    /// Sorted by cell, one row along X at a time.
    entries: Vec<CellEntry>,
    /// For each entry, its faction, or `Id::NONE` if it is nobody's foe.
    factions: Vec<Id<Faction>>,
    /// For each proxy, the index of its entry.
    slots: Vec<u32>,
    /// The index of each cell's first entry, followed by the total number of entries.
    starts: Vec<u32>,
    corner: Vec2,
    cells_a_metre: f32,
    last_cell: [usize; 2],
    /// How far any capsule may extend outside the cell that it is in.
    widest: f32,
    pub tallest: f32,
    /// The world height of the top of the highest capsule.
    pub top: f32,
}

impl Grid {
    pub fn rebuild(&mut self, fighters: &Fighters) {
        let order = fighters.order();
        self.proxies.resize(order.len(), Proxy::NOBODY);
        let place = |(proxy, &who): (&mut Proxy, &FighterId)| {
            *proxy = fighters
                .get(who)
                .map_or(Proxy { id: who, ..Proxy::NOBODY }, |seen| Proxy::of(&seen));
        };
        match order.len() > 4 * BATCH {
            true => self.proxies.par_iter_mut().zip(order).with_min_len(BATCH).for_each(place),
            false => self.proxies.iter_mut().zip(order).for_each(place),
        }
        let entities = order.iter().map(|who| who.entity.id() as usize + 1).max().unwrap_or(0);
        self.places.resize(self.places.len().max(entities), NO_SPOT);
        (0..).zip(order).for_each(|(index, who)| self.places[who.entity.id() as usize] = index);
        self.strikers.clear();
        self.attackers.clear();
        self.attackers.resize(order.len(), [NO_SPOT; 2]);
        for (index, proxy) in self.proxies.iter().enumerate() {
            prefetch_beyond(proxy);
            if proxy.is_striking {
                self.strikers.push(proxy.id);
            }
            if let Some(quarry) = proxy.target.and_then(|quarry| self.index_of(quarry)) {
                self.attackers[index][1] =
                    std::mem::replace(&mut self.attackers[quarry][0], index as u32);
            }
        }
        self.sort();
    }

    /// Sorts the proxies into their cells.
    fn sort(&mut self) {
        let (mut least, mut most) = (Vec4::INFINITY, [Vec4::NEG_INFINITY, Vec4::ZERO]);
        for Proxy { position, radius, height, .. } in &self.proxies {
            let place =
                Vec4::new(position.x, position.z, position.y + height.at_least(radius * 2.0), 0.0);
            least = least.min(place);
            most = [most[0].max(place), most[1].max(Vec4::new(*radius, *height, 0.0, 0.0))];
        }
        (self.top, self.widest, self.tallest) = (most[0].z, most[1].x, most[1].y);
        let size = (most[0] - least).xy().max(Vec2::ZERO);
        let across = (self.proxies.len().max(1) as f32 * CELLS_FOR_EACH).sqrt();
        self.cells_a_metre = 1.0 / (size.max_element() / across).at_least(SMALLEST_CELL);
        self.corner = least.xy();
        self.last_cell = (size * self.cells_a_metre).to_array().map(|cells| cells as usize);

        let (mut starts, mut slots) =
            (std::mem::take(&mut self.starts), std::mem::take(&mut self.slots));
        starts.clear();
        starts.resize((self.last_cell[0] + 1) * (self.last_cell[1] + 1) + 1, 0);
        slots.clear();
        slots.extend(self.proxies.iter().map(|proxy| {
            let [x, z] = self.cell(proxy.position.xz());
            let slot = z * (self.last_cell[0] + 1) + x;
            starts[slot] += 1;
            slot as u32
        }));
        let mut total = 0;
        for end in &mut starts {
            total += *end;
            *end = total;
        }
        // Writing them in order first brings them into the cache for the scattered writes below.
        self.entries.clear();
        self.factions.clear();
        self.entries.resize(self.proxies.len(), CellEntry::default());
        self.factions.resize(self.proxies.len(), Id::NONE);
        for (index, (proxy, slot)) in self.proxies.iter().zip(&mut slots).enumerate().rev() {
            let start = &mut starts[*slot as usize];
            *start -= 1;
            *slot = *start;
            self.entries[*start as usize] = CellEntry {
                centre: proxy.position.xz(),
                radius: proxy.radius,
                index: index as u32,
            };
            let takes_sides = proxy.is_alive & !proxy.is_prop & !proxy.faction.is_neutral;
            self.factions[*start as usize] =
                if takes_sides { proxy.faction.name } else { Id::NONE };
        }
        (self.starts, self.slots) = (starts, slots);
    }

    /// Moves some proxies a short distance. They stay in their cells, and later queries search
    /// further.
    pub fn shift(&mut self, moves: impl Iterator<Item = (u32, Vec3)>) {
        let mut farthest = 0.0_f32;
        for (index, position) in moves {
            let proxy = &mut self.proxies[index as usize];
            farthest = farthest.at_least(proxy.position.xz().distance_squared(position.xz()));
            proxy.position = position;
            self.top = self.top.at_least(position.y + proxy.height.at_least(proxy.radius * 2.0));
            self.entries[self.slots[index as usize] as usize].centre = position.xz();
        }
        self.widest += farthest.sqrt();
    }

    #[inline]
    pub fn entry(&self, index: u32) -> &CellEntry {
        &self.entries[self.slots[index as usize] as usize]
    }

    /// Whether another fighter overlaps this one, seen from above. It is fast because it reads no
    /// proxy.
    #[inline]
    pub fn is_overlapped(&self, own: &CellEntry) -> bool {
        let mut count = 0;
        for row in self.rows(own.centre - own.radius, own.centre + own.radius) {
            count += row
                .iter()
                .filter(|cell_entry| cell_entry.is_within(own.centre, own.radius))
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

    /// All the entries, with neighbours close together.
    pub fn entries(&self) -> &[CellEntry] {
        &self.entries
    }

    /// Each cell's minimum and maximum X and Z, and the number of fighters in it.
    pub fn cells(&self) -> impl Iterator<Item = ([Vec2; 2], u32)> {
        let (columns, side) = (self.last_cell[0] + 1, 1.0 / self.cells_a_metre);
        self.starts.windows(2).enumerate().map(move |(slot, cell_entries)| {
            let least =
                self.corner + Vec2::new((slot % columns) as f32, (slot / columns) as f32) * side;
            ([least, least + side], cell_entries[1] - cell_entries[0])
        })
    }

    #[inline]
    pub fn find(&self, who: FighterId) -> Option<&Proxy> {
        self.index_of(who).map(|index| &self.proxies[index])
    }

    #[inline]
    pub fn index_of(&self, who: FighterId) -> Option<usize> {
        let index = *self.places.get(who.entity.id() as usize)? as usize;
        (self.proxies.get(index)?.id == who).then_some(index)
    }

    /// The fighters whose moves are aimed at this one.
    pub fn attackers_of(&self, who: FighterId) -> impl Iterator<Item = &Proxy> {
        let linked = |index: usize, link: usize| {
            Some(self.attackers[index][link]).filter(|&own| own != NO_SPOT)
        };
        let first = self.index_of(who).and_then(|index| linked(index, 0));
        let all = std::iter::successors(first, move |&index| linked(index as usize, 1));
        all.map(|index| &self.proxies[index as usize])
    }

    pub fn with_serial(&self, serial: u32) -> Option<&Proxy> {
        let index = self.proxies.binary_search_by_key(&serial, |proxy| proxy.id.serial);
        index.ok().map(|index| &self.proxies[index])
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
            let corners = [low - self.widest, high + self.widest];
            starts.extend(corners.iter().filter_map(|&own| self.starts.get(slot(self.cell(own)))));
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
            (self.cell(low - self.widest), self.cell(high + self.widest));
        let width = self.last_cell[0] + 1;
        (near..far + 1).filter_map(move |z| {
            let cells = self.starts.get(z * width + left..z * width + right + 2)?;
            Some(*cells.first()? as usize..*cells.last()? as usize)
        })
    }

    /// A point outside the grid belongs to the nearest cell at its edge.
    #[inline]
    fn cell(&self, point: Vec2) -> [usize; 2] {
        let cells = (point - self.corner) * self.cells_a_metre;
        let along = |cells: f32, last: usize| ((cells as i32).max(0) as usize).min(last);
        [along(cells.x, self.last_cell[0]), along(cells.y, self.last_cell[1])]
    }
}
