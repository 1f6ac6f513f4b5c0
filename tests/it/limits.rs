//! The messages for files that are too large, and for a replay that was made with other content.

use crate::game::Game;

#[cfg(target_os = "linux")]
#[test]
fn files_that_would_fill_the_memory_are_refused_under_a_cap_of_two_gigabytes() {
    let game = Game::starter();
    let model = r#"{ "asset": { "version": "2.0" },
        "accessors": [{ "componentType": 5126, "count": 21000000, "type": "VEC3" }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }] }"#;
    game.append("assets/hollow.gltf", model);
    std::fs::File::create(game.path("assets/huge.glb")).unwrap().set_len(3 << 30).unwrap();
    game.append("data/levels/hollow.toml", "model = 'hollow.gltf'\nplayer = {}");
    game.append("data/levels/huge.toml", "model = 'huge.glb'\nplayer = {}");
    game.append("data/levels/long.toml", &format!("a = [{}]", "0,".repeat(5_000_000)));
    let mut capped = assert_cmd::Command::new("sh");
    capped.args(["-c", "ulimit -v 2000000 && exec \"$0\" check", env!("CARGO_BIN_EXE_quillon")]);
    // The cap counts the address space that each thread reserves, used or not.
    let run = capped.env("RAYON_NUM_THREADS", "4").current_dir(game.path("")).assert().code(1);
    let stderr = String::from_utf8_lossy(&run.get_output().stderr);
    for limit in ["4000000 vertices", "limit of 256 MB", "limit of 1 MB"] {
        assert!(stderr.contains(limit), "{stderr}");
    }
}

#[test]
fn sim_decodes_no_pixels_and_check_finds_a_damaged_image() {
    let game = Game::starter();
    let icon = include_bytes!("../../assets/icon.png");
    std::fs::write(game.path("assets/cut.png"), &icon[..icon.len() / 2]).unwrap();
    game.write("data/skills/cut.toml", "icon = 'cut.png'\n[[sections]]\ndamage.amount = 1");
    game.command("sim --ticks 1").assert().success().stderr("");
    let stderr = game.fails("check", 1);
    assert!(
        stderr.contains("error: assets/cut.png: ") && stderr.contains("save it again"),
        "{stderr}"
    );
}

#[test]
fn a_replay_made_with_other_content_says_so() {
    let (game, weapon) = (Game::starter(), "data/weapons/longsword.toml");
    let warns = || {
        let run = game.command("sim --replay fight.json").assert().success();
        String::from_utf8_lossy(&run.get_output().stderr).contains("changed since this replay")
    };
    game.json("sim --bot --ticks 30 --record fight.json");
    std::fs::write(game.path(weapon), game.read(weapon).replace('\n', "\r\n")).unwrap();
    assert!(!warns());
    game.append(weapon, "\n[moves.idle]\n");
    assert!(warns());
}
