//! Real hosts and guests, each a process, over QUIC on loopback.

mod relay;

use std::fs::File;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::game::Game;
use relay::Relay;

/// It is killed when it is dropped.
struct Process<'a> {
    game: &'a Game,
    name: &'a str,
    child: Child,
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn wait_for<T>(what: &str, minutes: u64, mut found: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(60 * minutes), "no {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl<'a> Process<'a> {
    fn start(game: &'a Game, name: &'a str, arguments: &str) -> Self {
        let file = |extension| File::create(game.path(&format!("{name}.{extension}"))).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_quillon"));
        command.args(arguments.split(' ')).current_dir(game.path(""));
        Self {
            game,
            name,
            child: command.stdout(file("json")).stderr(file("log")).spawn().unwrap(),
        }
    }

    /// Also returns its invite.
    fn host(game: &'a Game, arguments: &str) -> (Self, String) {
        let options = "--listen 127.0.0.1:0 --invite-file invite.txt --json";
        let host = Self::start(game, "host", &format!("host {options} {arguments}"));
        let invite =
            wait_for("invite", 3, || Some(game.read("invite.txt")).filter(|it| !it.is_empty()));
        (host, invite.trim().into())
    }

    fn bot(game: &'a Game, name: &'a str, invite: &str) -> Self {
        Self::start(game, name, &format!("sim --join {invite} --bot --json"))
    }

    fn log(&self) -> String {
        self.game.read(&format!("{}.log", self.name))
    }

    fn wait_for_log(&self, text: &str, times: usize) {
        wait_for(text, 3, || (self.log().matches(text).count() >= times).then_some(()));
    }

    fn summary(&mut self, minutes: u64) -> Value {
        let status = wait_for(self.name, minutes, || self.child.try_wait().unwrap());
        let summary: Value =
            serde_json::from_str(&self.game.read(&format!("{}.json", self.name))).unwrap();
        assert_eq!(status.success(), summary.get("error").is_none(), "{}", self.log());
        summary
    }

    fn error(&mut self) -> String {
        self.summary(3)["error"].as_str().unwrap_or("no error").into()
    }
}

/// `scripts/test-network` sets `QUILLON_WHOLE_STORY`, because the story is played in real time.
#[test]
fn guests_on_bad_links_end_with_the_hosts_hash_though_one_is_late_and_one_drops() {
    let (game, is_whole) = (Game::demo(), std::env::var_os("QUILLON_WHOLE_STORY").is_some());
    let limit = if is_whole { "--retries 5" } else { "--ticks 2700" };
    let (mut host, invite) =
        Process::host(&game, &format!("--level story --record match.json {limit}"));
    let relays = [1, 2, 3, 4].map(|seed| Relay::to(&invite, seed));
    let first = Process::bot(&game, "first", &relays[0].invite);
    host.wait_for_log("player 1 has joined", 1);
    let dropping = Process::bot(&game, "dropping", &relays[1].invite);
    host.wait_for_log("player 2 has joined", 1);
    let late = Process::bot(&game, "late", &relays[2].invite);
    host.wait_for_log("player 3 has joined", 1);
    drop(dropping);
    let returned = Process::bot(&game, "returned", &relays[3].invite);

    let hosts = host.summary(if is_whole { 60 } else { 5 });
    assert_eq!(hosts["outcome"], if is_whole { "won" } else { "running" }, "{}", host.log());
    for (mut guest, slot) in [(first, 0), (late, 2), (returned, 1)] {
        let summary = guest.summary(3);
        println!("{}: {} after {} ticks", guest.name, summary["net"], summary["ticks"]);
        for key in ["state_hash", "ticks", "outcome", "score"] {
            assert_eq!(summary[key], hosts[key], "{key} of {}: {summary}", guest.name);
        }
        let net = &summary["net"];
        assert_eq!([&net["desyncs"], &net["slot"]], [0, slot]);
        assert!(net["round_trip_ms"].as_f64() > Some(90.0) && net["bytes_sent"].as_u64() > Some(0));
    }
    let replayed = game.json("sim --replay match.json");
    assert_eq!(replayed["state_hash"], hosts["state_hash"]);
}

#[test]
fn a_wrong_invite_other_rules_a_full_match_a_port_in_use_and_a_lost_host_are_each_explained() {
    let (game, other) = (Game::starter(), Game::starter());
    other.write("data/game.toml", &game.read("data/game.toml"));
    other.append("data/input.toml", "# An edit.\n");
    let (host, invite) = Process::host(&game, "--level training --players 1");
    assert!(host.log().contains(&invite) && invite.starts_with("127.0.0.1:"));
    let (head, last) = invite.split_at(invite.len() - 1);
    let wrong = format!("{head}{}", if last == "0" { 1 } else { 0 });
    for (game, invite, message) in [
        (&game, head, "cut short"),
        (&game, &wrong, "wrong or out of date"),
        (&other, &invite, "other rules: `data/input.toml` differs"),
    ] {
        let error = Process::bot(game, "refused", invite).error();
        assert!(error.contains(message), "{error}");
    }
    let second_host = format!("host --json --listen {}", invite.split_once('/').unwrap().0);
    assert!(Process::start(&game, "second", &second_host).error().contains("is in use"));

    let arguments = format!("sim --join {invite} --events events.jsonl --bot --json");
    let mut guest = Process::start(&game, "guest", &arguments);
    wait_for("event", 3, || (!game.read("events.jsonl").is_empty()).then_some(()));
    assert_eq!(Process::bot(&game, "extra", &invite).error(), "the match is full");
    drop(host);
    assert!(guest.error().contains("the host is gone"));
}

#[test]
fn an_edit_at_the_host_reaches_a_guest_with_two_players_and_a_spectator() {
    let (game, copy) = (Game::starter(), Game::starter());
    copy.write("data/game.toml", &game.read("data/game.toml"));
    let (mut host, invite) = Process::host(&game, "--level training --ticks 900");
    let watcher =
        Process::start(&copy, "watcher", &format!("sim --join {invite} --spectate --json"));
    host.wait_for_log("a guest has connected", 1);
    let pair =
        Process::start(&copy, "pair", &format!("sim --join {invite} --players 2 --bot --json"));
    host.wait_for_log("player 2 has joined", 1);
    game.write("data/rules/coins.toml", "[counters.coins]\nstart = 7\n");
    host.wait_for_log("reloaded", 1);
    let hosts = host.summary(5);
    assert_eq!(hosts["counters"]["coins"], 7);
    for mut guest in [watcher, pair] {
        assert_eq!(guest.summary(3)["state_hash"], hosts["state_hash"]);
    }
    assert!(!copy.path("data/rules/coins.toml").exists());
}

#[test]
fn a_fight_that_is_rolled_back_on_every_tick_ends_as_it_would_have() {
    let (game, fight) = (Game::demo(), "sim --level stress_rollback --players 8 --bot --ticks 40");
    let (plain, rolled_back) = (game.json(fight), game.json(&format!("{fight} --rollback 8")));
    assert_eq!(plain["state_hash"], rolled_back["state_hash"]);
    assert!(rolled_back["system_ms"]["rollback"].is_number());
}
