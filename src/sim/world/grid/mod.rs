//! The broadphase: a uniform grid that finds the fighters near a point.

mod build;
mod proxy;
mod queries;

use glam::Vec2;

pub use proxy::Proxy;

use crate::content::Id;
use crate::content::level::Faction;
use crate::math::FloatOps;
use crate::sim::FighterId;

/// More fighters than this are a crowd, in which those who are not fighting a player are simulated
/// more roughly. `docs/enemies.md` lists how.
pub const CROWD_SIZE: usize = 256;
/// Metres, for a few fighters and for a crowd. Cells grow beyond this where fighters are so far apart that most would be empty.
const MIN_CELL_SIZE: [f32; 2] = [2.0, 1.0];
const CELLS_PER_FIGHTER: f32 = 4.0;
const NO_PROXY: u32 = u32::MAX;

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
    /// The fighters whose paired moves have yet to seize a victim, in spawn order.
    pub seekers: Vec<FighterId>,
    /// For each entity id, its fighter's serial and the index of its proxy.
    proxy_indices: Vec<[u32; 2]>,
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
    cells_per_metre: f32,
    last_cell: [usize; 2],
    /// How far any capsule may extend outside the cell that it is in.
    max_overhang: f32,
    pub tallest: f32,
    /// The world height of the top of the highest capsule.
    pub top: f32,
}

impl Grid {
    #[inline]
    pub fn is_crowded(&self) -> bool {
        self.proxies.len() > CROWD_SIZE
    }

    #[inline]
    pub fn entry(&self, index: u32) -> &CellEntry {
        &self.entries[self.slots[index as usize] as usize]
    }

    /// All the entries, with neighbours close together.
    pub fn entries(&self) -> &[CellEntry] {
        &self.entries
    }

    /// Each cell's minimum and maximum X and Z, and the number of fighters in it.
    pub fn cells(&self) -> impl Iterator<Item = ([Vec2; 2], u32)> {
        let (columns, side) = (self.last_cell[0] + 1, 1.0 / self.cells_per_metre);
        self.starts.windows(2).enumerate().map(move |(slot, cell_entries)| {
            let min =
                self.corner + Vec2::new((slot % columns) as f32, (slot / columns) as f32) * side;
            ([min, min + side], cell_entries[1] - cell_entries[0])
        })
    }

    #[inline]
    pub fn find(&self, id: FighterId) -> Option<&Proxy> {
        self.index_of(id).map(|index| &self.proxies[index])
    }

    #[inline]
    pub fn index_of(&self, id: FighterId) -> Option<usize> {
        let [serial, index] = *self.proxy_indices.get(id.entity.id() as usize)?;
        (serial == id.serial && index != NO_PROXY).then_some(index as usize)
    }

    /// The fighters whose moves are aimed at this one.
    pub fn attackers_of(&self, id: FighterId) -> impl Iterator<Item = &Proxy> {
        let linked = |index: usize, link: usize| {
            Some(self.attackers[index][link]).filter(|&next| next != NO_PROXY)
        };
        let first = self.index_of(id).and_then(|index| linked(index, 0));
        let all = std::iter::successors(first, move |&index| linked(index as usize, 1));
        all.map(|index| &self.proxies[index as usize])
    }

    pub fn with_serial(&self, serial: u32) -> Option<&Proxy> {
        let index = self.proxies.binary_search_by_key(&serial, |proxy| proxy.id.serial);
        index.ok().map(|index| &self.proxies[index])
    }

    /// A point outside the grid belongs to the nearest cell at its edge.
    #[inline]
    fn cell(&self, point: Vec2) -> [usize; 2] {
        let cells = (point - self.corner) * self.cells_per_metre;
        let along = |cells: f32, last: usize| ((cells as i32).max(0) as usize).min(last);
        [along(cells.x, self.last_cell[0]), along(cells.y, self.last_cell[1])]
    }
}
