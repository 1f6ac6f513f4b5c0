//! Fills the grid from the fighters, and updates it when separation moves them.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use rayon::prelude::*;

use super::{CELLS_FOR_EACH, CellEntry, Grid, NO_SPOT, Proxy, SMALLEST_CELL};
use crate::content::Id;
use crate::math::FloatOps;
use crate::sim::world::prefetch::prefetch_beyond;
use crate::sim::world::workers::BATCH;
use crate::sim::{FighterId, Fighters};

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
}
