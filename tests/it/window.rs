//! The real window, on a display of its own, played with real key presses.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::game::Game;

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Desk {
    game: Game,
    display: String,
    quillon: Process,
    _server: Process,
}

impl Desk {
    fn open(game: Game) -> Self {
        let options = ["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"];
        let server =
            Command::new("Xvfb").args(options).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb is needed: `scripts/test` installs it"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        // A configuration with no devices in it makes any machine one with no sound card.
        std::fs::write(game.path("alsa.conf"), "").unwrap();
        let quillon = Command::new(env!("CARGO_BIN_EXE_quillon"))
            .args([
                "play",
                "--level",
                "training",
                "--events",
                "events.jsonl",
                "--record",
                "fight.json",
            ])
            .current_dir(game.path(""))
            .env("DISPLAY", &display)
            .env("ALSA_CONFIG_PATH", game.path("alsa.conf"))
            .env_remove("WAYLAND_DISPLAY")
            .stderr(File::create(game.path("log")).unwrap())
            .spawn();
        let desk = Self { game, display, quillon: Process(quillon.unwrap()), _server: server };
        desk.wait_for("a window", || {
            desk.xdotool("search --onlyvisible --name Quillon windowsize 480 270 windowfocus")
                .then_some(())
        });
        desk
    }

    fn xdotool(&self, arguments: &str) -> bool {
        let mut xdotool = Command::new("xdotool");
        xdotool
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap()
            .status
            .success()
    }

    fn wait_for<T>(&self, what: &str, found: impl Fn() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = found() {
                return found;
            }
            assert!(
                start.elapsed() < Duration::from_secs(180),
                "no {what}:\n{}",
                self.game.read("log")
            );
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    fn hits(&self) -> Vec<Value> {
        let events = self.game.read("events.jsonl");
        let events = events.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        events.filter(|event| event["kind"] == "hit" && event["attacker"] == 0).collect()
    }

    /// Walks at the dummy and swings until a new hit lands.
    fn land_a_hit(&self) -> Value {
        let before = self.hits().len();
        self.xdotool("keydown w");
        let hit = self.wait_for("hit", || {
            self.xdotool("key j");
            self.hits().get(before).cloned()
        });
        self.xdotool("keyup w");
        hit
    }

    fn wait_for_log(&self, text: &str) {
        self.wait_for(text, || self.game.read("log").contains(text).then_some(()));
    }
}

#[test]
fn a_window_waits_for_its_files_lands_a_hit_and_takes_an_edit() {
    const SWORD: &str = "data/weapons/longsword.toml";
    let game = Game::demo();
    game.edit(SWORD, "amount = 14", "amount = fourteen");
    let desk = Desk::open(game);
    desk.wait_for_log("longsword.toml:");
    desk.game.edit(SWORD, "amount = fourteen", "amount = 14");
    let before = desk.land_a_hit()["amount"].as_i64().unwrap();
    assert!((10..=34).contains(&before), "{before}");

    desk.game.edit(SWORD, "amount = 14", "amount = 200");
    desk.wait_for_log("Reloaded data/weapons/longsword.toml");
    let after = desk.land_a_hit()["amount"].as_i64().unwrap();
    assert!((150..=480).contains(&after), "{after}");

    let log = desk.game.read("log");
    let lines = |word: &str| log.lines().filter(|line| line.to_lowercase().contains(word)).count();
    assert_eq!((lines("without sound"), lines("alsa lib")), (1, 0), "{log}");
    // The machine that runs this may have a pad.
    let has_pad = std::path::Path::new("/dev/input/js0").exists();
    assert_eq!(lines("gamepad"), usize::from(!has_pad), "{log}");

    Command::new("sh")
        .args(["-c", &format!("kill -INT {}", desk.quillon.0.id())])
        .status()
        .unwrap();
    desk.wait_for("recording", || desk.game.read("fight.json").contains("+primary").then_some(()));
}
