//! Plays the real window on a virtual display, with real key presses.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::game::Game;

struct ChildGuard(Child);

impl Drop for ChildGuard {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Desktop {
    game: Game,
    display: String,
    quillon: ChildGuard,
    _server: ChildGuard,
}

fn launch(game: &Game, display: &str, arguments: &str) -> ChildGuard {
    let quillon = Command::new(env!("CARGO_BIN_EXE_quillon"))
        .args(arguments.split(' '))
        .current_dir(game.path(""))
        .env("DISPLAY", display)
        .env("ALSA_CONFIG_PATH", game.path("alsa.conf"))
        .env("XDG_CONFIG_HOME", game.path("config"))
        .env("XDG_DATA_HOME", game.path("share"))
        .env_remove("WAYLAND_DISPLAY")
        .stderr(File::create(game.path("log")).unwrap())
        .spawn();
    ChildGuard(quillon.unwrap())
}

fn wait_for<T>(game: &Game, what: &str, found: impl Fn() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(180), "no {what}:\n{}", game.read("log"));
        std::thread::sleep(Duration::from_millis(100));
    }
}

impl Desktop {
    fn open(game: Game, arguments: &str) -> Self {
        // Without `-noreset` the server would restart between one run of the game and the next.
        let options = "-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' ');
        let server =
            Command::new("Xvfb").args(options).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = ChildGuard(server.expect("Xvfb is needed: `scripts/test` installs it"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        // An empty ALSA configuration makes any machine behave as if it had no sound card.
        std::fs::write(game.path("alsa.conf"), "").unwrap();
        let quillon = launch(&game, &display, arguments);
        let desktop = Self { game, display, quillon, _server: server };
        desktop.focus();
        desktop
    }

    fn on_window(&self, commands: &str) -> bool {
        self.xdotool(&format!("search --onlyvisible --name Quillon {commands}"))
    }

    fn focus(&self) {
        self.wait_for("a window", || {
            self.on_window("windowsize 480 270 windowfocus").then_some(())
        });
    }

    /// Presses keys, and waits until they have led to a screen.
    fn navigate(&self, keys: &str, screen: &str) {
        self.expect_screen(screen, || assert!(self.xdotool(&format!("key --delay 0 {keys}"))));
    }

    /// Runs `action`, and waits until the log shows that `screen` has opened.
    fn expect_screen(&self, screen: &str, action: impl FnOnce()) {
        let log_length = self.game.read("log").len();
        action();
        let line = format!("screen: {screen}\n");
        self.wait_for(&line, || self.game.read("log")[log_length..].contains(&line).then_some(()));
    }

    fn wait_for_file(&self, file: &str, text: &str) {
        self.wait_for(text, || self.game.read(file).contains(text).then_some(()));
    }

    fn wait_for_exit(&mut self) {
        let quillon = std::cell::RefCell::new(&mut self.quillon.0);
        let status = wait_for(&self.game, "exit", || quillon.borrow_mut().try_wait().unwrap());
        let log = self.game.read("log");
        assert!(status.success() && !log.contains("not drawn properly"), "{log}");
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
        wait_for(&self.game, what, found)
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
        self.wait_for_file("log", text);
    }
}

#[test]
fn a_window_waits_for_valid_files_lands_a_hit_and_reloads_an_edit() {
    const SWORD: &str = "data/weapons/longsword.toml";
    let game = Game::demo();
    game.edit(SWORD, "amount = 14", "amount = fourteen");
    let desktop =
        Desktop::open(game, "play --level training --events events.jsonl --record fight.json");
    desktop.wait_for_log("longsword.toml:");
    desktop.game.edit(SWORD, "amount = fourteen", "amount = 14");
    let before = desktop.land_a_hit()["amount"].as_i64().unwrap();
    assert!((10..=34).contains(&before), "{before}");

    desktop.game.edit(SWORD, "amount = 14", "amount = 200");
    desktop.wait_for_log("Reloaded data/weapons/longsword.toml");
    let after = desktop.land_a_hit()["amount"].as_i64().unwrap();
    assert!((150..=480).contains(&after), "{after}");

    let log = desktop.game.read("log");
    let lines = |word: &str| log.lines().filter(|line| line.to_lowercase().contains(word)).count();
    assert_eq!((lines("without sound"), lines("alsa lib")), (1, 0), "{log}");
    // The machine that runs this may have a gamepad.
    let has_pad = std::path::Path::new("/dev/input/js0").exists();
    assert_eq!(lines("gamepad"), usize::from(!has_pad), "{log}");

    Command::new("sh")
        .args(["-c", &format!("kill -INT {}", desktop.quillon.0.id())])
        .status()
        .unwrap();
    desktop.wait_for("recording", || {
        desktop.game.read("fight.json").contains("+primary").then_some(())
    });
}

/// A game whose player is a post on flat ground. Walking forward reaches a checkpoint, and walking
/// back is fatal.
fn small_game() -> Game {
    let game = Game::with_demo_files(&["assets/stress", "data/input.toml"]);
    let files = [
        (
            "game",
            "format = 1\ntitle = 'Quillon test'\nsave_folder = 'small'\nstart = 'plain'\nplayer = 'post'",
        ),
        ("characters/post", "model = 'stress/post.glb'\nhealth = 10"),
        (
            "projectiles/blast",
            "life = 0\nhits = 'nobody'\nobstacles = 'none'\napply_on = ['life_expired']\n\
             radial = { radius = 30, hits = 'everyone' }\ndamage.amount = 100",
        ),
        (
            "levels/plain",
            "model = 'stress/plain.glb'\nplayer = {}\n\
             [[steps]]\nwhen.reach = { position = [0, 0, 3], area = [50, 2] }\n\
             name = 'ahead'\ncheckpoint = { position = [0, 0, 3] }\n\
             [[steps]]\nwhen.reach = { position = [0, 0, -2], area = [50, 2] }\n\
             launch = [{ projectile = 'blast', position = [0, 1, 0] }]",
        ),
    ];
    for (name, text) in files {
        let path = game.path(&format!("data/{name}.toml"));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    game
}

#[test]
fn keys_lead_from_the_title_to_quitting_and_a_restart_keeps_settings_and_checkpoint() {
    let (settings, progress) =
        ("config/quillon-small/settings.toml", "share/quillon-small/progress.toml");
    let mut desktop = Desktop::open(small_game(), "--events events.jsonl");
    desktop.wait_for_log("screen: title");
    desktop.navigate("Down Return", "settings");
    // Turn off vsync on the last tab, and then swap the keys for forward and back.
    desktop.navigate("q Down Return e e Return", "rebind");
    desktop.navigate("s Escape", "title");
    desktop.wait_for_file(settings, "forward = [\"s\"");

    desktop.navigate("Up Return", "fight");
    desktop.xdotool("keydown s");
    desktop.wait_for_file(progress, "checkpoint = \"ahead\"");
    desktop.xdotool("keyup s");
    desktop.navigate("Escape", "pause");
    for size in ["1 1", "800 1", "480 270"] {
        assert!(desktop.on_window(&format!("windowsize --sync {size}")));
        desktop.navigate("Escape Escape", "pause");
    }
    desktop.navigate("Return", "fight");
    let die = |desktop: &Desktop| {
        desktop.expect_screen("defeat", || assert!(desktop.xdotool("keydown w")));
        desktop.xdotool("keyup w");
    };
    die(&desktop);
    desktop.navigate("Return", "fight");
    desktop.navigate("Escape Up Return", "leave");
    desktop.xdotool("key Return");
    desktop.wait_for_exit();
    let events = desktop.game.read("events.jsonl");
    assert!(events.contains("\"checkpoint\"") && events.contains("\"death\""), "{events}");
    assert!(desktop.game.read(settings).contains("vsync = false"));

    desktop.quillon = launch(&desktop.game, &desktop.display, "play");
    desktop.focus();
    desktop.navigate("Return", "fight");
    // This is fatal only if the checkpoint and the swapped keys were both restored.
    die(&desktop);
    desktop.wait_for_file(progress, "deaths = 2");
    desktop.xdotool("key Up Return");
    desktop.wait_for_exit();
}
