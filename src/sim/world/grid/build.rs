//! Fills the grid from the fighters, and updates it when separation moves them.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use rayon::prelude::*;

use super::{CELLS_PER_FIGHTER, CellEntry, Grid, MIN_CELL_SIZE, NO_PROXY, Proxy};
use crate::content::Id;
use crate::math::FloatOps;
use crate::sim::Grip;
use crate::sim::world::prefetch::prefetch_beyond;
use crate::sim::world::workers::BATCH;
use crate::sim::{FighterId, Fighters};

impl Grid {
    pub fn rebuild(&mut self, fighters: &Fighters) {
        let order = fighters.order();
        self.proxies.resize(order.len(), Proxy::NOBODY);
        let fill = |(proxy, &id): (&mut Proxy, &FighterId)| {
            *proxy = fighters
                .get(id)
                .map_or(Proxy { id, ..Proxy::NOBODY }, |fighter| Proxy::of(&fighter));
        };
        match order.len() > 4 * BATCH {
            true => self.proxies.par_iter_mut().zip(order).with_min_len(BATCH).for_each(fill),
            false => self.proxies.iter_mut().zip(order).for_each(fill),
        }
        let entities = order.iter().map(|id| id.entity.id() as usize + 1).max().unwrap_or(0);
        self.proxy_indices.clear();
        self.proxy_indices.resize(entities, [NO_PROXY; 2]);
        (0..).zip(order).for_each(|(index, id)| {
            self.proxy_indices[id.entity.id() as usize] = [id.serial, index]
        });
        self.strikers.clear();
        self.seekers.clear();
        self.attackers.clear();
        self.attackers.resize(order.len(), [NO_PROXY; 2]);
        for (index, proxy) in self.proxies.iter().enumerate() {
            prefetch_beyond(proxy);
            if proxy.is_striking {
                self.strikers.push(proxy.id);
            }
            if proxy.grip == Grip::Seeking {
                self.seekers.push(proxy.id);
            }
            if let Some(target) = proxy.target.and_then(|target| self.index_of(target)) {
                self.attackers[index][1] =
                    std::mem::replace(&mut self.attackers[target][0], index as u32);
            }
        }
        self.sort();
    }

    /// Sorts the proxies into their cells.
    fn sort(&mut self) {
        let (mut min, mut max) = (Vec4::INFINITY, [Vec4::NEG_INFINITY, Vec4::ZERO]);
        for Proxy { position, radius, height, .. } in &self.proxies {
            let extent =
                Vec4::new(position.x, position.z, position.y + height.at_least(radius * 2.0), 0.0);
            min = min.min(extent);
            max = [max[0].max(extent), max[1].max(Vec4::new(*radius, *height, 0.0, 0.0))];
        }
        (self.top, self.max_overhang, self.tallest) = (max[0].z, max[1].x, max[1].y);
        let size = (max[0] - min).xy().max(Vec2::ZERO);
        let across = (self.proxies.len().max(1) as f32 * CELLS_PER_FIGHTER).sqrt();
        let min_cell_size = MIN_CELL_SIZE[usize::from(self.is_crowded())];
        self.cells_per_metre = 1.0 / (size.max_element() / across).at_least(min_cell_size);
        self.corner = min.xy();
        self.last_cell = (size * self.cells_per_metre).to_array().map(|cells| cells as usize);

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
        self.max_overhang += farthest.sqrt();
    }
}
