//! Samples of data files, laid into the demo.

use serde_json::Value as Json;
use toml::{Table, Value};

use super::page::{Block, read};
use super::{Kind, assert_none, blocks, blocks_of, kind};
use crate::game::Game;

const SCENARIOS: &str = "data/scenarios/";

fn parse(block: &Block, text: &str) -> Table {
    text.parse().unwrap_or_else(|error| panic!("{block}: {error}"))
}

/// As `extends` does it: tables merge, and anything else replaces.
fn merge(under: &mut Table, over: Table) {
    for (key, value) in over {
        match (under.get_mut(&key), value) {
            (Some(Value::Table(under)), Value::Table(over)) => merge(under, over),
            (_, value) => drop(under.insert(key, value)),
        }
    }
}

/// The text of `file` once the sample is in it.
fn with_sample(game: &Game, block: &Block, file: &str, list: Option<&str>) -> String {
    if !file.ends_with(".toml") {
        return block.text.clone();
    }
    let mut whole = parse(block, &game.read(file));
    let Some(list) = list else {
        merge(&mut whole, parse(block, &block.text));
        return whole.to_string();
    };
    let mut whole = Value::Table(whole);
    let items = list.split('.').try_fold(&mut whole, |table, key| table.get_mut(key));
    let items = items.and_then(Value::as_array_mut);
    let items = items.unwrap_or_else(|| panic!("{block}: {file} has no list {list}"));
    for item in parse(block, &format!("items = [{}]", block.text))["items"].as_array().unwrap() {
        if !items.contains(item) {
            items.push(item.clone());
        }
    }
    toml::to_string(&whole).unwrap()
}

/// One game holds them all, since a load is slow.
fn demo_with_samples(is_wanted: impl Fn(&str) -> bool) -> Game {
    let (game, blocks) = (Game::demo(), blocks());
    let samples = blocks.iter().filter_map(|block| match kind(block) {
        Some(Kind::Data { file, list }) if is_wanted(file) => Some((block, file, list)),
        _ => None,
    });
    assert!(samples.clone().next().is_some(), "the manual has no such sample");
    for (block, file, list) in samples.clone() {
        game.write(file, &with_sample(&game, block, file, list));
    }
    let replaced = samples
        .filter(|&(block, file, list)| with_sample(&game, block, file, list) != game.read(file));
    assert_none(
        replaced.map(|(block, file, _)| format!("{block}: another sample of {file} hides it")),
    );
    game
}

#[test]
fn every_sample_loads_without_a_problem() {
    let game = demo_with_samples(|file| !file.starts_with(SCENARIOS));
    let output = game.command("check --json").output().unwrap();
    let report: Json = serde_json::from_slice(&output.stdout).unwrap();
    // A sample may be named by nothing, or take the place of all that named a file.
    let is_unused =
        |problem: &Json| problem["message"].as_str().unwrap().contains("uses this file");
    let problems = report["problems"].as_array().unwrap().iter();
    assert_none(problems.filter(|problem| !is_unused(problem)).map(Json::to_string));
    assert_eq!(report["ok"], true);
}

/// Their numbers are the demo's, which the other samples would change.
#[test]
fn every_sample_scenario_passes() {
    let game = demo_with_samples(|file| file.starts_with(SCENARIOS));
    for block in blocks() {
        let Some(Kind::Data { file, .. }) = kind(&block) else { continue };
        let Some(name) = file.strip_prefix(SCENARIOS) else { continue };
        game.command("test").arg(name.trim_end_matches(".toml")).assert().success();
    }
}

#[test]
fn a_sample_manifest_asks_for_this_crate_and_its_own_dependencies() {
    let own: Table = read("Cargo.toml").parse().unwrap();
    for block in blocks_of(Kind::Manifest) {
        let mut wanted = parse(&block, &block.text)["dependencies"].as_table().unwrap().clone();
        assert!(wanted.remove(env!("CARGO_PKG_NAME")).is_some(), "{block}");
        for (name, dependency) in &wanted {
            assert_eq!(own["dependencies"].get(name), Some(dependency), "{block}");
        }
    }
}
