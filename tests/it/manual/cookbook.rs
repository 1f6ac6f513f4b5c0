//! Holds the cookbook's samples to the files of its template.

use super::page::{Block, Page, files_in, read};
use super::{BlockKind, assert_no_failures, blocks_of};

const TEMPLATE: &str = "templates/cookbook";

/// The first line is `# FILE` for a whole file, or `# From FILE` for some of its paragraphs.
fn matches_its_file(block: &Block) -> bool {
    let (heading, sample) = block.text.split_once('\n').unwrap_or_default();
    let heading = heading.trim_start_matches(['#', '/', ' ']);
    match heading.strip_prefix("From ") {
        None => read(&format!("{TEMPLATE}/{heading}")) == sample,
        Some(file) => {
            let text = format!("\n{}", read(&format!("{TEMPLATE}/{file}")));
            sample.trim_end().split("\n\n").all(|lines| text.contains(&format!("\n{lines}\n")))
        }
    }
}

#[test]
fn every_recipe_is_as_the_template_has_it() {
    let blocks = blocks_of(BlockKind::Recipe);
    let stale = blocks.iter().filter(|block| !matches_its_file(block));
    assert_no_failures(stale.map(|block| format!("{block}: this differs from {TEMPLATE}")));
}

#[test]
fn every_scenario_of_the_cookbook_has_a_section() {
    let page = Page::open("docs/cookbook.md").prose;
    let files = files_in(&format!("{TEMPLATE}/data/scenarios"));
    let names = files.iter().filter_map(|file| file.rsplit('/').next()?.strip_suffix(".toml"));
    let missing = names.filter(|name| !page.contains(&format!("\n## {name}\n")));
    assert_no_failures(missing.map(|name| format!("docs/cookbook.md has no section for {name}")));
}
