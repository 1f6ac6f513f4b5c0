//! An occupancy bitmap: one bit for each small square of ground says whether a fighter is near it.
//!
//! Most projectiles are over open ground at any time. Testing a bit that stays in the cache is much
//! faster than walking the grid's cells, whose lengths the processor cannot predict.

use glam::{IVec2, Vec2, Vec3Swizzles};

use crate::math::{Bounds, FloatOps};
use crate::sim::world::grid::Proxy;

/// Metres round each fighter that count as near. A sweep that is longer gets no help.
const MARGIN: f32 = 0.4;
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
    #[inline]
    pub fn is_clear(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let square = self.square(from.midpoint(to));
        let word = self.words.get(square.y as usize * self.words_per_row + square.x as usize / 64);
        let is_short = (to - from).abs().max_element() / 2.0 + radius <= MARGIN;
        is_short & word.is_some_and(|word| word >> (square.x & 63) & 1 == 0)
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
        let (mut random, mut clear) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..20_000 {
            let mut within =
                |width: f32| Vec3::new(random.f32() - 0.5, 0.0, random.f32() - 0.5) * width;
            let (from, step, radius) = (within(62.0) + Vec3::Y, within(1.2), within(0.4).x.abs());
            if occupancy.is_clear(from.xz(), (from + step).xz(), radius) {
                assert!(proxies.iter().all(|proxy| {
                    time_of_impact(from, step, proxy.axis(), proxy.radius + radius).is_none()
                }));
                clear += 1;
            }
        }
        assert!(clear > 10_000, "{clear}");
    }
}
