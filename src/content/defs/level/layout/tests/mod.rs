//! Tests of what a level places.

mod mistakes;
mod pieces;
mod prefabs;
mod terrain;

use std::sync::Arc;

use glam::Vec3;
use serde_json::json;

use super::{Blocks, Piece};
use crate::content::model::fixture::GltfFixture;
use crate::content::{Level, Names};
use crate::math::Bounds;
use crate::sim::tests::lab::Game;

/// Its top is at a height of 0.
const FLOOR: &str = "{ box = [200, 1, 200], position = [0, -1, 0] }";

/// A game whose level has `FLOOR` and then `pieces`, on line 2, followed by `rest`.
fn game_with(pieces: &str, rest: &str) -> Game {
    let game = Game::new("");
    write(&game, "room", &format!("player = {{}}\npieces = [{FLOOR}, {pieces}]\n{rest}"));
    game
}

fn write(game: &Game, level: &str, text: &str) {
    game.write(&format!("data/levels/{level}.toml"), text);
}

/// A model whose nodes each hold a triangle that reaches 2 m along X and 3 m up.
fn model_of(names: &[&str]) -> GltfFixture {
    let mut model =
        GltfFixture::new(names.iter().map(|name| json!({ "name": name, "mesh": 0 })).collect());
    model.mesh(&[[0.0; 3], [2.0, 0.0, 0.0], [0.0, 3.0, 0.0]]);
    model
}

fn level(game: &Game) -> Level {
    let content = game.load();
    content.level(content.start).clone()
}

/// The first line of each problem.
fn problems(game: &Game) -> Vec<String> {
    let problems = game.try_load(Names::default()).problems;
    problems.iter().map(|problem| problem.to_string().lines().next().unwrap().into()).collect()
}

#[track_caller]
fn assert_only_problem(game: &Game, place: &str, message: &str) {
    let found = problems(game);
    let is_expected = |only: &String| only.contains(place) && only.contains(message);
    assert!(matches!(&found[..], [only] if is_expected(only)), "no \"{message}\" in {found:#?}");
}

#[track_caller]
fn assert_near(found: impl Into<Vec3>, expected: [f32; 3]) {
    let found = found.into();
    assert!(found.distance(expected.into()) < 1e-3, "{found} is not {expected:?}");
}

fn corners(Piece { model, transform, .. }: &Piece) -> impl Iterator<Item = Vec3> {
    let vertices = model.meshes[0].primitives[0].vertices.iter();
    vertices.map(|vertex| transform.transform_point3(vertex.position.into()))
}

#[track_caller]
fn assert_fills(piece: &Piece, min: [f32; 3], max: [f32; 3]) {
    let bounds = Bounds::from_points(corners(piece));
    assert_near(bounds.min, min);
    assert_near(bounds.max, max);
}
