//! An occupancy bitmap: one bit for each small square of ground says whether a fighter is near it.
//!
//! Most projectiles are over open ground at any time. Testing a bit that stays in the cache is much
//! faster than walking the grid's cells, whose lengths the processor cannot predict.

use glam::{IVec2, Vec2, Vec3Swizzles};

use crate::math::{Bounds, FloatOps};
use crate::sim::world::grid::Proxy;

/// Metres round each fighter that count as near. A longer sweep is tested at several points.
const MARGIN: f32 = 0.4;
/// A sweep that needs more points than this is left to the grid.
const MAX_POINTS: u32 = 8;
const MIN_SQUARE_SIZE: f32 = 0.5;
const MAX_ACROSS: f32 = 1024.0;

/// Until it is built, it reports no position as clear.
#[derive(Default)]
pub struct OccupancyBitmap {
    words: Vec<u64>,
    words_per_row: usize,
    corner: Vec2,
    squares_per_metre: f32,
    last: Vec2,
}

impl OccupancyBitmap {
    pub fn build(&mut self, proxies: &[Proxy]) {
        let bounds = Bounds::from_points(proxies.iter().map(|proxy| proxy.position));
        let size = bounds.size().xz().max(Vec2::ZERO);
        self.corner = bounds.min.xz();
        self.squares_per_metre = 1.0 / (size.max_element() / MAX_ACROSS).at_least(MIN_SQUARE_SIZE);
        self.last = (size * self.squares_per_metre).floor();
        self.words_per_row = self.last.x as usize / 64 + 1;
        self.words.clear();
        self.words.resize(self.words_per_row * (self.last.y as usize + 1), 0);
        for proxy in proxies {
            let reach = proxy.radius + MARGIN + 0.01;
            let [low, high] =
                [-reach, reach].map(|offset| self.square(proxy.position.xz() + offset));
            for word in low.x / 64..high.x / 64 + 1 {
                let (first, last) = ((low.x - word * 64).max(0), (high.x - word * 64).min(63));
                let bits = u64::MAX >> (63 - last) & u64::MAX << first;
                for row in low.y..high.y + 1 {
                    self.words[row as usize * self.words_per_row + word as usize] |= bits;
                }
            }
        }
    }

    pub fn clear(&mut self) {
        self.words.clear();
    }

    /// Whether a sphere swept from one point to another certainly touches no fighter, seen from
    /// above.
    #[inline(always)]
    pub fn is_clear(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let (step, spacing) = (to - from, 2.0 * (MARGIN - radius));
        if (spacing > 0.0) & (step.length_squared() <= spacing.squared()) {
            return self.is_empty_at(from.midpoint(to));
        }
        let points = ((step.length() / spacing) as u32).saturating_add(1);
        let stride = step / points as f32;
        let is_empty = |point: u32| self.is_empty_at(from + stride * (point as f32 + 0.5));
        spacing > 0.0
            && points <= MAX_POINTS
            && !self.words.is_empty()
            && (0..points).fold(true, |is_clear, point| is_clear & is_empty(point))
    }

    #[inline(always)]
    fn is_empty_at(&self, point: Vec2) -> bool {
        let square = self.square(point);
        let word = self.words.get(square.y as usize * self.words_per_row + square.x as usize / 64);
        word.is_some_and(|word| word >> (square.x & 63) & 1 == 0)
    }

    /// Whatever is beyond the map counts as in its outermost squares.
    #[inline]
    fn square(&self, point: Vec2) -> IVec2 {
        ((point - self.corner) * self.squares_per_metre).max(Vec2::ZERO).min(self.last).as_ivec2()
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::physics::sphere_cast::time_of_impact;
    use crate::sim::tests::lab::Game;

    #[test]
    fn a_clear_sweep_touches_nobody_and_most_are_clear() {
        let game = Game::new("").with("characters/foe", "body.radius = 0.4");
        let crowd = "fighters = [{ character = 'foe', count = 150, area = [55, 40] }]";
        game.write("data/levels/room.toml", format!("model = 'room.gltf'\nplayer = {{}}\n{crowd}"));
        let (lab, mut occupancy) = (game.start(), OccupancyBitmap::default());
        let proxies = &lab.sim.grid.proxies;
        assert!(!occupancy.is_clear(Vec2::splat(99.0), Vec2::splat(99.0), 0.0));
        occupancy.build(proxies);
        let mut random = fastrand::Rng::with_seed(1);
        for (length, size, min_clear) in [(1.2, 0.4, 10_000), (4.0, 0.9, 7_000)] {
            let mut clear = 0;
            for _ in 0..20_000 {
                let mut within =
                    |width: f32| Vec3::new(random.f32() - 0.5, 0.0, random.f32() - 0.5) * width;
                let (from, step) = (within(62.0) + Vec3::Y, within(length));
                let radius = within(size).x.abs();
                if occupancy.is_clear(from.xz(), (from + step).xz(), radius) {
                    assert!(proxies.iter().all(|proxy| {
                        time_of_impact(from, step, proxy.axis(), proxy.radius + radius).is_none()
                    }));
                    clear += 1;
                }
            }
            assert!(clear > min_clear, "{clear}");
        }
    }
}
