//! `quillon fx`, on scripts outside any game.

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::TempDir;

fn temp_folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

fn fx(folder: &Path, arguments: &str) -> assert_cmd::assert::Assert {
    cargo_bin_cmd!("quillon").current_dir(folder).arg("fx").args(arguments.split(' ')).assert()
}

fn nodes(folder: &Path, arguments: &str) -> Vec<Value> {
    let run = fx(folder, &format!("{arguments} --json")).success();
    let report: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    let frames = report["frames"].as_array().unwrap();
    frames.iter().zip(0..).for_each(|(frame, number)| assert_eq!(frame["frame"], number));
    frames.iter().map(|frame| frame["nodes"].clone()).collect()
}

#[test]
fn a_trace_lists_the_live_nodes_of_each_frame_including_child_effects() {
    let folder = temp_folder(&[
        (
            "a.fx",
            "FxInfo\nCondition Time 1\nEvent EName Ball\nLifeSpan 2\nBhvr Parts\\Move.bhvr\nChildFX :b.fx\nColour 1\nEnd\nEnd\nEnd",
        ),
        ("b.fx", "FxInfo Condition Event At Target\nEnd\nEnd\nEnd"),
        ("parts/move.bhvr", "InitialVelocity 1 0 0"),
    ]);
    let alive = |x| json!([{"name": "Ball", "position": [x, 0.0, 0.0]}, {"name": null, "position": [0.0, 0.0, 10.0]}]);
    assert_eq!(
        nodes(folder.path(), "a.fx --frames 4"),
        [json!([]), alive(0.0), alive(1.0), json!([])]
    );
}

#[test]
fn paths_resolve_in_the_scripts_own_effects_folder_and_then_in_the_games() {
    let script = "FxInfo Condition Event Bhvr up.bhvr\nPart common/sparks.part\nEnd End End";
    let folder = temp_folder(&[
        ("mod/data/fx/deep/a.fx", script),
        ("mod/data/fx/up.bhvr", "PositionOffset 0 2 0"),
    ]);
    assert_eq!(nodes(folder.path(), "mod/data/fx/deep/a.fx")[0][0]["position"][1], 2.0);
    assert_ne!(nodes(folder.path(), "hits/steel.fx")[0], json!([]));
}

#[test]
fn a_script_uses_the_settings_of_its_own_effects_folder() {
    let folder = temp_folder(&[
        (
            "mod/data/fx/a.fx",
            "FxInfo Condition Event BhvrOverride PositionOffset 0 2 0\nEnd End End End",
        ),
        ("mod/data/fx/settings.toml", "fx_unit = 0.25"),
    ]);
    assert_eq!(nodes(folder.path(), "mod/data/fx/a.fx")[0][0]["position"][1], 0.5);
}

#[test]
fn a_broken_script_fails_with_its_file_line_and_a_suggested_fix() {
    let folder = temp_folder(&[
        ("a.fx", "FxInfo\nCondition\nOn Cylce\nEnd\nEnd"),
        ("b.fx", "FxInfo Condition Event Bhvr gone/b.bhvr\nEnd End End"),
    ]);
    let stderr_of = |arguments| {
        let run = fx(folder.path(), arguments).code(1).stdout("");
        String::from_utf8_lossy(&run.get_output().stderr).into_owned()
    };
    assert!(stderr_of("a.fx").contains("a.fx:3:4: `On`: no choice `Cylce`; did you mean `Cycle`?"));
    assert!(stderr_of("b.fx").contains("`Bhvr`: no file `gone/b.bhvr`; paths start at `"));
    assert!(stderr_of("hits/stel.fx").contains("steel.fx"));
    let failure = "{\"error\":\"a.fx does not load\",\"ok\":false}\n";
    fx(folder.path(), "a.fx --json").code(1).stdout(failure);
    fx(folder.path(), "a.fx --power 11").code(2);
}

/// Assembles the guide's snippets as the guide instructs.
#[test]
fn the_guides_fireball_flies_and_bursts() {
    let blocks: Vec<_> =
        include_str!("../../docs/effects-guide.md").split("```").skip(1).step_by(2).collect();
    let body = blocks[0].trim_end().trim_end_matches("End");
    let script =
        body.replace("Magnet Target", &format!("Magnet Target{}", blocks[2])) + blocks[3] + "End";
    let folder = temp_folder(&[("fireball.fx", &script), ("fireball.part", blocks[1])]);
    fx(folder.path(), "fireball.fx").success().stderr("");
    let frames = nodes(folder.path(), "fireball.fx");
    assert_eq!(frames[20][0]["name"], "Prime");
    assert_eq!(frames[21][0], json!({"name": null, "position": [0.0, 0.0, 10.0]}));
}

#[cfg(feature = "client")]
#[test]
fn a_contact_sheet_shows_an_effect_flash_and_fade() {
    let folder = temp_folder(&[]);
    fx(folder.path(), "hits/parry.fx --height 1 --size 48x36 --out sheet.png").success();
    let sheet = image::open(folder.path().join("sheet.png")).unwrap().into_luma8();
    assert_eq!(sheet.dimensions(), (4 * 48, 3 * 36));
    let (first, last) = (sheet[(24, 18)].0[0], sheet[(3 * 48 + 24, 2 * 36 + 18)].0[0]);
    assert!(first > 230 && last < 120, "{first} {last}");
}
