//! Checks the samples of data files by merging them into the demo.

use serde_json::Value as Json;
use toml::{Table, Value};

use super::page::{Block, read};
use super::{BlockKind, assert_no_failures, blocks, blocks_of, kind};
use crate::game::Game;

const SCENARIOS: &str = "data/scenarios/";

fn parse(block: &Block, text: &str) -> Table {
    text.parse().unwrap_or_else(|error| panic!("{block}: {error}"))
}

/// Merges as `extends` does: tables are merged, rules add up, and any other value is replaced.
fn merge(base: &mut Table, overrides: Table) {
    for (key, value) in overrides {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(base)), Value::Table(overrides)) => merge(base, overrides),
            (Some(Value::Array(base)), Value::Array(mut rules)) if key == "rules" => {
                rules.retain(|rule| !base.contains(rule));
                base.extend(rules);
            }
            (_, value) => drop(base.insert(key, value)),
        }
    }
}

/// The text of `file` once the sample is in it.
fn with_sample(game: &Game, block: &Block, file: &str, list: Option<&str>) -> String {
    if !file.ends_with(".toml") {
        return block.text.clone();
    }
    let mut document = parse(block, &game.read(file));
    let Some(list) = list else {
        merge(&mut document, parse(block, &block.text));
        return document.to_string();
    };
    let mut document = Value::Table(document);
    let items = list.split('.').try_fold(&mut document, |table, key| table.get_mut(key));
    let items = items.and_then(Value::as_array_mut);
    let items = items.unwrap_or_else(|| panic!("{block}: {file} has no list {list}"));
    for item in parse(block, &format!("items = [{}]", block.text))["items"].as_array().unwrap() {
        if !items.contains(item) {
            items.push(item.clone());
        }
    }
    toml::to_string(&document).unwrap()
}

/// One game holds all the samples, because loading is slow.
fn demo_with_samples(is_wanted: impl Fn(&str) -> bool) -> Game {
    let (game, blocks) = (Game::demo(), blocks());
    // The samples reword texts that the demo's own language translates.
    std::fs::remove_file(game.path("data/languages/de.toml")).unwrap();
    let samples = blocks.iter().filter_map(|block| match kind(block) {
        Some(BlockKind::Data { file, list }) if is_wanted(file) => Some((block, file, list)),
        _ => None,
    });
    assert!(samples.clone().next().is_some(), "the manual has no such sample");
    for (block, file, list) in samples.clone() {
        game.write(file, &with_sample(&game, block, file, list));
    }
    let replaced = samples
        .filter(|&(block, file, list)| with_sample(&game, block, file, list) != game.read(file));
    assert_no_failures(
        replaced.map(|(block, file, _)| format!("{block}: another sample of {file} hides it")),
    );
    game
}

#[test]
fn every_sample_loads_without_a_problem() {
    let game = demo_with_samples(|file| !file.starts_with(SCENARIOS));
    let output = game.command("check --json").output().unwrap();
    let report: Json = serde_json::from_slice(&output.stdout).unwrap();
    // A sample may be unused, or may replace the only reference to another file.
    let is_unused =
        |problem: &Json| problem["message"].as_str().unwrap().contains("uses this file");
    let problems = report["problems"].as_array().unwrap().iter();
    assert_no_failures(problems.filter(|problem| !is_unused(problem)).map(Json::to_string));
    assert_eq!(report["ok"], true);
}

/// The scenarios expect the demo's numbers, which the other samples would change.
#[test]
fn every_sample_scenario_passes() {
    let game = demo_with_samples(|file| file.starts_with(SCENARIOS));
    for block in blocks() {
        let Some(BlockKind::Data { file, .. }) = kind(&block) else { continue };
        let Some(name) = file.strip_prefix(SCENARIOS) else { continue };
        game.command("test").arg(name.trim_end_matches(".toml")).assert().success();
    }
}

#[test]
fn a_sample_manifest_asks_for_this_crate_and_its_own_dependencies() {
    let manifest: Table = read("Cargo.toml").parse().unwrap();
    for block in blocks_of(BlockKind::Manifest) {
        let mut wanted = parse(&block, &block.text)["dependencies"].as_table().unwrap().clone();
        assert!(wanted.remove(env!("CARGO_PKG_NAME")).is_some(), "{block}");
        for (name, dependency) in &wanted {
            assert_eq!(manifest["dependencies"].get(name), Some(dependency), "{block}");
        }
    }
}
