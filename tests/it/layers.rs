//! Who may use whom, read from the table in `ARCHITECTURE.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const PAGE: &str = include_str!("../../ARCHITECTURE.md");
/// Libraries for the window, the GPU and the sound card, and the layers that may name each.
const DEVICES: [(&str, &[&str]); 5] = [
    ("wgpu", &["render"]),
    ("winit", &["app", "render"]),
    ("rodio", &["audio"]),
    ("gilrs", &["app"]),
    ("hecs", &["sim"]),
];

/// Each layer, and those that it may use.
fn layers() -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let table = PAGE.split("## Layers").nth(1).unwrap().split("\n## ").next().unwrap();
    let names = |cell: &'static str| cell.split('`').skip(1).step_by(2);
    let rows = table.lines().filter(|line| line.starts_with("| `"));
    let cells = rows.map(|row| row.split('|').collect::<Vec<_>>());
    cells.map(|cells| (names(cells[1]).next().unwrap(), names(cells[3]).collect())).collect()
}

/// All the code under a path, less its tests and comments.
fn code(path: &Path) -> String {
    let name = path.file_stem().unwrap().to_str().unwrap();
    match path.read_dir() {
        _ if name.ends_with("tests") => String::new(),
        Ok(entries) => entries.map(|entry| code(&entry.unwrap().path())).collect(),
        Err(_) => {
            let text = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
            let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            lines.map(|line| line.split("//").next().unwrap().to_owned() + "\n").collect()
        }
    }
}

#[test]
fn each_layer_uses_just_those_that_the_table_gives_it() {
    let (layers, source) = (layers(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let folders = source.read_dir().unwrap().flatten().filter(|entry| entry.path().is_dir());
    let folders: BTreeSet<_> =
        folders.map(|folder| folder.file_name().into_string().unwrap()).collect();
    assert!(folders.iter().eq(layers.keys()), "{folders:?}");
    for (&layer, allowed) in &layers {
        let code = code(&source.join(layer));
        assert!(!code.contains("crate::{"), "in {layer}, give each layer a `use` of its own");
        let is_used = |other: &&str| *other != layer && code.contains(&format!("crate::{other}"));
        assert_eq!(
            &layers.keys().copied().filter(is_used).collect::<BTreeSet<_>>(),
            allowed,
            "{layer}"
        );
        let row = |layer| PAGE.find(&format!("\n| `{layer}` |")).unwrap();
        assert!(allowed.iter().all(|other| row(*other) < row(layer)), "{layer} uses a later layer");
        for (library, users) in DEVICES {
            let is_named =
                [" ", "(", "<"].iter().any(|before| code.contains(&format!("{before}{library}::")));
            assert_eq!(is_named, users.contains(&layer), "{library} in {layer}");
        }
    }
}

#[test]
fn no_folder_has_more_than_twenty_entries_or_a_module_file_beside_it() {
    let mut folders = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src")];
    while let Some(folder) = folders.pop() {
        let entries: Vec<_> =
            folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
        assert!(entries.len() <= 20, "{folder:?} needs subfolders");
        assert!(!folder.with_extension("rs").exists(), "{folder:?} should have a mod.rs");
        folders.extend(entries.into_iter().filter(|path| path.is_dir()));
    }
}

#[test]
fn every_source_path_that_the_page_names_exists() {
    let (layers, root) = (layers(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let is_in_layer =
        |path: &&str| path.split_once('/').is_some_and(|(first, _)| layers.contains_key(first));
    let paths: Vec<&str> = PAGE.split(['`', '\n']).filter(is_in_layer).collect();
    assert!(paths.len() > 30);
    for path in paths {
        assert!(root.join("src").join(path).exists(), "{path}");
    }
}
