//! Who is near whom.

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::{Roster, Who};
use crate::anim::yaw_of;
use crate::content::Id;
use crate::content::level::Faction;

const CELL: f32 = 3.0;
/// How far separation may move a fighter before the grid is built again.
const DRIFT: f32 = 1.0;

/// What one fighter may know of another while it is being changed itself.
#[derive(Clone, Debug)]
pub struct Spot {
    pub who: Who,
    pub position: Vec3,
    /// How far it has come this tick.
    pub stride: Vec3,
    pub radius: f32,
    pub height: f32,
    pub faction: Id<Faction>,
    pub is_alive: bool,
    pub is_exposed: bool,
}

#[derive(Default)]
pub struct Grid {
    /// In order of spawning.
    pub spots: Vec<Spot>,
    /// Each spot's cell and index, sorted.
    cells: Vec<([i32; 2], usize)>,
    widest: f32,
    pub tallest: f32,
}

impl Spot {
    /// Metres over the ground from a point to this fighter's skin.
    pub fn gap(&self, from: Vec3) -> f32 {
        self.position.xz().distance(from.xz()) - self.radius
    }

    pub fn bearing(&self, from: Vec3) -> f32 {
        yaw_of(self.position - from)
    }

    pub fn chest(&self) -> Vec3 {
        self.position + Vec3::Y * self.height * 0.7
    }
}

impl Grid {
    pub fn new(roster: &Roster) -> Self {
        let spots = roster.iter().map(|seen| Spot {
            who: seen.who,
            position: seen.body.now.position,
            stride: seen.body.now.position - seen.body.last.position,
            radius: seen.character.body.radius.0,
            height: seen.height(),
            faction: seen.fighter.faction,
            is_alive: seen.vitals.is_alive(),
            is_exposed: seen.is_exposed(),
        });
        let spots: Vec<Spot> = spots.collect();
        let mut cells: Vec<_> =
            spots.iter().map(|spot| cell(spot.position).to_array()).zip(0..).collect();
        cells.sort_unstable();
        let most = |size: fn(&Spot) -> f32| spots.iter().map(size).fold(0.0, f32::max);
        Self { widest: most(|spot| spot.radius), tallest: most(|spot| spot.height), spots, cells }
    }

    pub fn find(&self, who: Who) -> Option<&Spot> {
        self.index_of(who).map(|index| &self.spots[index])
    }

    pub fn index_of(&self, who: Who) -> Option<usize> {
        self.spots.binary_search_by_key(&who, |spot| spot.who).ok()
    }

    /// Those whose skin is within `range` of a point, over the ground, in order of spawning.
    pub fn near(&self, point: Vec3, range: f32) -> Vec<&Spot> {
        let reach = range + self.widest + DRIFT;
        let (low, high) = (cell(point - reach), cell(point + reach));
        let from = |corner: [i32; 2]| self.cells.partition_point(|(cell, _)| *cell < corner);
        let mut found: Vec<&Spot> = Vec::new();
        let mut next = from(low.to_array());
        while let Some(&([x, z], index)) = self.cells.get(next).filter(|([x, _], _)| *x <= high.x) {
            next = match z {
                _ if z < low.y => from([x, low.y]),
                _ if z > high.y => from([x + 1, low.y]),
                _ => {
                    found.extend(Some(&self.spots[index]).filter(|spot| spot.gap(point) <= range));
                    next + 1
                }
            };
        }
        found.sort_unstable_by_key(|spot| spot.who);
        found
    }
}

fn cell(point: Vec3) -> IVec2 {
    (point.xz() / CELL).floor().as_ivec2().min(IVec2::MAX - 1)
}
