//! Ground from a height map, or from noise.

use std::io::Cursor;

use image::{ImageBuffer, ImageFormat, Luma};

use super::*;
use crate::physics::CollisionWorld;

/// The height of the level's ground at each X and Z.
fn heights(game: &Game, places: impl IntoIterator<Item = [f32; 2]>) -> Vec<f32> {
    let collision = CollisionWorld::new(level(game).terrain.collision().clone());
    let height = |[x, z]: [f32; 2]| collision.ground_below(Vec3::new(x, 99.0, z), 200.0).unwrap().y;
    places.into_iter().map(height).collect()
}

#[test]
fn a_height_map_is_stretched_over_the_size_with_all_its_bits() {
    let keys = "terrain = { size = [80, 10, 40], height_map = 'map.png', spacing = 1 }";
    let game = game_with(&format!("{{ {keys}, position = [0, 1, 0] }}"), "");
    let map = ImageBuffer::<Luma<u16>, _>::from_raw(2, 2, vec![0, 65_535, 100, 100]).unwrap();
    let mut bytes = Cursor::new(Vec::new());
    map.write_to(&mut bytes, ImageFormat::Png).unwrap();
    game.write("assets/map.png", bytes.into_inner());
    // The last is on the seam between two chunks.
    let found = heights(&game, [[39.999, -19.999], [0.0, -19.999], [0.0, 19.9999], [-8.0, 0.0]]);
    for (found, expected) in found.into_iter().zip([11.0, 6.0, 1.0153, 3.0076]) {
        assert!((found - expected).abs() < 2e-3, "{found} is not {expected}");
    }
}

#[test]
fn hills_roll_within_their_size_and_each_seed_has_its_own() {
    let [first, again, other] = [1, 1, 2].map(|seed| {
        let keys = format!("terrain = {{ size = [100, 4, 6], hills = 10, seed = {seed} }}");
        let game = game_with(&format!("{{ {keys}, position = [0, 1, 0] }}"), "");
        heights(&game, (-49..50).map(|x| [x as f32, 0.3]))
    });
    assert!(first == again && first != other);
    assert!(first.iter().all(|height| (1.0..=5.0).contains(height)), "{first:?}");
    assert!(first.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 1.0), "{first:?}");
    assert!(first.iter().any(|height| (height - first[0]).abs() > 0.5), "{first:?}");
}

#[test]
fn terrains_that_are_alike_share_a_model() {
    let terrain = |seed| format!("{{ terrain = {{ size = [4, 1, 4], seed = {seed} }} }}");
    let level = level(&game_with(&[terrain(1), terrain(1), terrain(2)].join(","), ""));
    let is_shared =
        |a: usize, b: usize| Arc::ptr_eq(&level.pieces[a].model, &level.pieces[b].model);
    assert!(is_shared(1, 2) && !is_shared(1, 3));
}
