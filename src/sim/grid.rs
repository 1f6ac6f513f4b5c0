//! Who is near whom.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Roster, Who};
use crate::anim::time::TICK_SECONDS;
use crate::anim::{Bounds, yaw_of};
use crate::content::character::Role;
use crate::content::level::Faction;

/// Metres. Cells grow beyond this where fighters are so far apart that most would be empty.
const SMALLEST_CELL: f32 = 2.0;
const CELLS_FOR_EACH: f32 = 4.0;

/// What one fighter may know of another while it is being changed itself.
#[derive(Clone, Debug)]
pub struct Spot {
    pub who: Who,
    pub position: Vec3,
    /// How far it has come this tick.
    pub stride: Vec3,
    pub radius: f32,
    pub height: f32,
    pub faction: Faction,
    pub is_alive: bool,
    pub is_fixed: bool,
    pub is_prop: bool,
    pub is_exposed: bool,
    pub is_invulnerable: bool,
    pub is_parrying: bool,
    pub has_posed_volumes: bool,
}

/// The least that a sweep needs of a spot, so that a row of cells fits few cache lines.
#[derive(Clone, Copy, Default)]
pub struct Peg {
    pub centre: Vec2,
    pub radius: f32,
    /// In the grid's spots.
    pub index: u32,
}

#[derive(Default)]
pub struct Grid {
    /// In order of spawning.
    pub spots: Vec<Spot>,
    /// Cell by cell, a row of X at a time.
    pegs: Vec<Peg>,
    /// Where each cell's pegs start, and then their end.
    starts: Vec<u32>,
    corner: Vec2,
    cells_a_metre: f32,
    last_cell: [usize; 2],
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

    pub fn centre(&self) -> Vec3 {
        self.position + Vec3::Y * self.height * 0.5
    }

    /// The ends of its capsule's axis.
    pub fn axis(&self) -> [Vec3; 2] {
        let half = Vec3::Y * (self.height * 0.5 - self.radius).max(0.0);
        [self.centre() - half, self.centre() + half]
    }

    pub fn velocity(&self) -> Vec3 {
        self.stride / TICK_SECONDS
    }

    pub fn is_foe_of(&self, faction: Faction) -> bool {
        self.can_be_hurt_by(faction) && !self.is_prop
    }

    pub fn can_be_hurt_by(&self, faction: Faction) -> bool {
        self.is_alive && self.faction.opposes(faction)
    }
}

impl Grid {
    pub fn rebuild(&mut self, roster: &Roster) {
        self.spots.clear();
        self.spots.extend(roster.iter().map(|seen| Spot {
            who: seen.who,
            position: seen.body.now.position,
            stride: seen.body.now.position - seen.body.last.position,
            radius: seen.character.body.radius.0,
            height: seen.height(),
            faction: seen.fighter.faction,
            is_alive: seen.vitals.is_alive(),
            is_fixed: seen.character.body.fixed,
            is_prop: seen.character.role == Role::Prop,
            is_exposed: seen.is_exposed(),
            is_invulnerable: seen.is_invulnerable(),
            is_parrying: seen.playing().is_some_and(|own| own.is_in(|entry| entry.parry)),
            has_posed_volumes: seen.character.has_posed_volumes,
        }));
        self.sort();
    }

    /// Puts the spots in their cells. Call it after moving any.
    pub fn sort(&mut self) {
        let most = |size: fn(&Spot) -> f32| self.spots.iter().map(size).fold(0.0, f32::max);
        (self.widest, self.tallest) = (most(|spot| spot.radius), most(|spot| spot.height));
        let bounds = Bounds::around(self.spots.iter().map(|spot| spot.position));
        let size = bounds.size().xz().max(Vec2::ZERO);
        let across = (self.spots.len().max(1) as f32 * CELLS_FOR_EACH).sqrt();
        self.cells_a_metre = 1.0 / (size.max_element() / across).max(SMALLEST_CELL);
        self.corner = bounds.min.xz();
        self.last_cell = (size * self.cells_a_metre).to_array().map(|cells| cells as usize);

        let mut starts = std::mem::take(&mut self.starts);
        starts.clear();
        starts.resize((self.last_cell[0] + 1) * (self.last_cell[1] + 1) + 1, 0);
        let slot = |grid: &Self, spot: &Spot| {
            let [x, z] = grid.cell(spot.position.xz());
            z * (grid.last_cell[0] + 1) + x
        };
        self.spots.iter().for_each(|spot| starts[slot(self, spot)] += 1);
        let mut total = 0;
        for end in &mut starts {
            total += *end;
            *end = total;
        }
        self.pegs.resize(self.spots.len(), Peg::default());
        for (index, spot) in self.spots.iter().enumerate().rev() {
            let start = &mut starts[slot(self, spot)];
            *start -= 1;
            self.pegs[*start as usize] =
                Peg { centre: spot.position.xz(), radius: spot.radius, index: index as u32 };
        }
        self.starts = starts;
    }

    /// Each cell's least and greatest X and Z, and how many stand in it.
    pub fn cells(&self) -> impl Iterator<Item = ([Vec2; 2], u32)> {
        let (columns, side) = (self.last_cell[0] + 1, 1.0 / self.cells_a_metre);
        self.starts.windows(2).enumerate().map(move |(slot, pegs)| {
            let least =
                self.corner + Vec2::new((slot % columns) as f32, (slot / columns) as f32) * side;
            ([least, least + side], pegs[1] - pegs[0])
        })
    }

    pub fn find(&self, who: Who) -> Option<&Spot> {
        self.with_serial(who.serial)
    }

    pub fn with_serial(&self, serial: u32) -> Option<&Spot> {
        let index = self.spots.binary_search_by_key(&serial, |spot| spot.who.serial);
        index.ok().map(|index| &self.spots[index])
    }

    /// Those whose skin is within `range` of a point, over the ground, in order of spawning.
    pub fn near(&self, point: Vec3, range: f32) -> Vec<&Spot> {
        let pegs = self.rows(point.xz() - range, point.xz() + range).flatten();
        let spots = pegs.map(|peg| &self.spots[peg.index as usize]);
        let mut found: Vec<&Spot> = spots.filter(|spot| spot.gap(point) <= range).collect();
        found.sort_unstable_by_key(|spot| spot.who);
        found
    }

    /// Everyone who may reach into a rectangle of X and Z.
    #[inline]
    pub fn rows(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = &[Peg]> {
        let ([left, near], [right, far]) =
            (self.cell(low - self.widest), self.cell(high + self.widest));
        let width = self.last_cell[0] + 1;
        (near..far + 1).filter_map(move |z| {
            let cells = self.starts.get(z * width + left..z * width + right + 2)?;
            self.pegs.get(*cells.first()? as usize..*cells.last()? as usize)
        })
    }

    /// Whatever is beyond the grid counts as in its outermost cells.
    #[inline]
    fn cell(&self, point: Vec2) -> [usize; 2] {
        let cells = (point - self.corner) * self.cells_a_metre;
        let along = |cells: f32, last: usize| ((cells as i32).max(0) as usize).min(last);
        [along(cells.x, self.last_cell[0]), along(cells.y, self.last_cell[1])]
    }
}
