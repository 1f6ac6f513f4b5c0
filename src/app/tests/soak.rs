//! A soak test: one long fight whose files change every few seconds. It must not leak memory or
//! stall.
//!
//! It lasts three minutes of game time, times `QUILLON_ROUNDS`.

use std::collections::BTreeMap;

use allocation_counter::measure;
use fastrand::Rng;
use winit::keyboard::KeyCode::{self, *};

use crate::app::play::{Gameplay, SimulatedTick};
use crate::content::tests::rounds;
use crate::content::{AssetCache, Content};
use crate::math::time::TICK_SECONDS;
use crate::render::OffscreenRenderer;
use crate::session::{InputSource, Session};
use crate::sim::tests::lab::{Game, on_threads};
use crate::sim::{EventKind, Intent, Outcome, Setup};

const LEVEL: &str = "
extends = '_courtyard'
endless = true
corpse_time = 2
# Random keys would take the player out of the yard, and out of everyone's sight.
gates.gatehouse = { look = 'portcullis', position = [0, 0, -14.3], width = 4.4, height = 4.6 }
fighters = [
  { character = 'foe', position = [0, 0, 3], count = 3, area = [6, 3], reinforced = true },
  { character = 'archer', position = [-4, 0, 3], reinforced = true },
  { character = 'caster', position = [4, 0, 3], reinforced = true },
]";
const KEYS: [KeyCode; 20] = [
    KeyW, KeyA, KeyS, KeyD, KeyJ, KeyJ, KeyK, KeyL, KeyC, KeyQ, KeyE, KeyF, Space, ShiftLeft,
    Digit1, Digit2, Digit3, Digit4, Digit5, Digit6,
];
const WEAPONS: [&str; 3] = ["longsword", "sawblade", "crossbow"];
const TRAIL: &str = "trails/blade.fx";

/// Whether the game still loads after a change to its files, and the change. Each is undone before
/// the next.
type Edit = (bool, fn(&mut EditedGame));

/// These are spread over one minute.
const EDITS: [Edit; 17] = [
    (true, |files| files.replace("data/weapons/longsword.toml", "amount = 14", "amount = 40")),
    (false, |files| files.replace("data/weapons/longsword.toml", "timeline = [", "timeline = ")),
    (true, |files| files.without_moves()),
    (true, |_| {}),
    (false, |files| files.change("data/weapons/longsword.toml", None)),
    (true, |files| files.without_weapons()),
    (true, |_| {}),
    (false, |files| files.without_clip()),
    (true, |files| {
        files.without_clip();
        files.without_moves();
    }),
    (true, |_| {}),
    (false, |files| files.change(&format!("data/fx/{TRAIL}"), None)),
    (true, |files| files.without_trail()),
    (false, |files| files.copy("assets/models/hound.glb", "assets/models/knight.glb")),
    (true, |files| files.set_characters("hound", "knight")),
    (true, |files| files.set_characters("colossus", "hound")),
    (false, |files| files.change("assets/models/revenant.glb", Some(b"glTF\x02\0\0".into()))),
    (true, |files| files.copy("assets/models/archer.glb", "assets/models/knight.glb")),
];

/// The demo with a single level, and the original contents of the files that have been changed.
struct EditedGame {
    game: Game,
    originals: BTreeMap<String, Vec<u8>>,
}

impl EditedGame {
    fn new() -> Self {
        let game = Game::copy_of_demo();
        for path in game.files().walk("data") {
            let is_level = path.starts_with("data/levels/") && !path.contains("/_");
            if is_level
                || ["/scenarios/", "/stress_", "/menus.", "/pickups/"]
                    .iter()
                    .any(|part| path.contains(part))
            {
                std::fs::remove_file(game.0.path().join(path)).unwrap();
            }
        }
        game.write("data/game.toml", "format = 1\ntitle = 'Soak'\nstart = 'soak'\nplayer = 'hero'");
        game.write("data/levels/soak.toml", LEVEL);
        let mut files = Self { game, originals: BTreeMap::new() };
        files.set_characters("knight", "husk");
        // Some edits take away all of the knight's moves.
        files.replace("data/items/flask.toml", "move = \"drink\"", "");
        files.originals.clear();
        files
    }

    fn read(&self, path: &str) -> Vec<u8> {
        std::fs::read(self.game.0.path().join(path)).unwrap_or_default()
    }

    fn change(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        let old = self.read(path);
        self.originals.entry(path.into()).or_insert(old);
        match bytes {
            Some(bytes) => self.game.write(path, bytes),
            None => std::fs::remove_file(self.game.0.path().join(path)).unwrap(),
        }
    }

    fn undo(&mut self) {
        std::mem::take(&mut self.originals)
            .iter()
            .for_each(|(path, old)| self.game.write(path, old));
    }

    fn copy(&mut self, from: &str, to: &str) {
        self.change(to, Some(self.read(from)));
    }

    fn replace(&mut self, path: &str, old: &str, new: &str) {
        self.change(path, Some(self.game.read(path).replace(old, new).into()));
    }

    fn cut_from(&mut self, path: &str, start: &str) {
        self.change(path, self.game.read(path).split(start).next().map(Into::into));
    }

    fn set_characters(&mut self, hero: &str, foe: &str) {
        let hero = format!("extends = '{hero}'\nrole = 'fighter'\nhealth = 1000000");
        self.change("data/characters/hero.toml", Some(hero.into()));
        // Otherwise the fight would stall whenever random keys took the player behind the enemies.
        let foe = format!("extends = '{foe}'\nai = {{ field_of_view = 360, sight = 200 }}");
        self.change("data/characters/foe.toml", Some(foe.into()));
    }

    fn without_moves(&mut self) {
        WEAPONS
            .iter()
            .for_each(|weapon| self.cut_from(&format!("data/weapons/{weapon}.toml"), "[moves"));
        self.cut_from("data/characters/knight.toml", "[ai]");
    }

    fn without_weapons(&mut self) {
        WEAPONS.iter().for_each(|weapon| self.change(&format!("data/weapons/{weapon}.toml"), None));
        self.cut_from("data/characters/knight.toml", "weapons =");
    }

    fn without_clip(&mut self) {
        let (path, name) = ("assets/clips/humanoid.glb", b"\"rising_cut\"");
        let mut bytes = self.read(path);
        let start = bytes.windows(name.len()).position(|window| window == name).unwrap();
        bytes[start + 1] = b'x';
        self.change(path, Some(bytes));
    }

    fn without_trail(&mut self) {
        self.change(&format!("data/fx/{TRAIL}"), None);
        for path in self.game.files().walk("data").iter() {
            if self.game.read(path).contains(TRAIL) {
                self.replace(path, TRAIL, "trails/blade_heavy.fx");
            }
        }
    }
}

struct Soak {
    files: EditedGame,
    cache: AssetCache,
    play: Gameplay,
    renderer: OffscreenRenderer,
    random: Rng,
    /// The number of moves that the player started in this minute, and the number of hits on
    /// anyone.
    activity: [u32; 2],
}

impl Soak {
    fn new(source: InputSource) -> Self {
        let files = EditedGame::new();
        let content = files.game.load();
        let play =
            Gameplay::new(Session::new(content.clone(), Setup::of(content.start), source).unwrap());
        let (renderer, random) = (OffscreenRenderer::low_quality([64, 36]), Rng::with_seed(1));
        Self { files, cache: AssetCache::default(), play, renderer, random, activity: [0; 2] }
    }

    fn tick(&mut self) {
        let Self { play, random, activity: [moves, hits], .. } = self;
        if random.u8(..3) == 0 {
            play.people.key(random.choice(KEYS).unwrap(), random.u8(..3) == 0);
            play.move_mouse(glam::vec2(random.f32() - 0.5, random.f32() - 0.5) * 200.0);
        }
        play.advance(TICK_SECONDS, |SimulatedTick { sim, .. }| {
            for event in &sim.report().events {
                let is_players = event.fighter == sim.first_player();
                *moves += u32::from(is_players && matches!(event.kind, EventKind::MoveStarted(_)));
                *hits += u32::from(matches!(event.kind, EventKind::Hit(_)));
            }
        });
        let frame = play.frame();
        assert!(
            frame.camera.matrix().is_finite() && frame.joints.iter().all(|joint| joint.is_finite())
        );
        if play.session.sim.tick().is_multiple_of(60) {
            self.renderer.draw(&frame, None).unwrap();
        }
    }

    /// The serial numbers of each living fighter and of its current move.
    fn moves(&self) -> Vec<(u32, u32)> {
        let fighters = self.play.session.sim.fighters();
        let living = fighters.iter().filter(|fighter| fighter.vitals.is_alive());
        living
            .filter_map(|fighter| Some((fighter.id.serial, fighter.playing()?.active.serial)))
            .collect()
    }

    fn minute(&mut self) {
        let (start, moves) = (self.play.session.sim.tick(), self.moves());
        for (number, (loads, edit)) in (1..).zip(EDITS) {
            // The change waits up to a second for the player to be in mid-attack.
            let due = start + 3600 * number / EDITS.len() as u32;
            while self.play.session.sim.tick() < due - if self.is_attacking() { 60 } else { 0 } {
                self.tick();
            }
            self.files.undo();
            edit(&mut self.files);
            let names = self.play.session.sim.content().names.clone();
            let loaded = Content::load(&self.files.game.files(), names, &mut self.cache);
            let first = loaded.problems.first().map(ToString::to_string);
            assert_eq!(loaded.content.is_some(), loads, "edit {number}: {first:?}");
            let restarted = loaded.content.map(|content| self.play.reload(content.into()).unwrap());
            assert_ne!(restarted, Some(true), "edit {number}");
        }
        while self.play.session.sim.tick() < start + 3600 {
            self.tick();
        }
        assert_eq!(self.play.session.sim.outcome(), Outcome::Running);
        assert!(
            self.moves().iter().all(|current| !moves.contains(current)),
            "stuck among {moves:?}"
        );
        let activity = std::mem::take(&mut self.activity);
        let is_active = activity.iter().all(|&count| count >= 10);
        assert!(is_active, "{activity:?} from tick {start}, at {:.1?}", self.positions());
    }

    fn positions(&self) -> Vec<[f32; 3]> {
        self.play
            .session
            .sim
            .fighters()
            .iter()
            .map(|fighter| fighter.body.now.position.into())
            .collect()
    }

    fn is_attacking(&self) -> bool {
        let (sim, fighters) = (&self.play.session.sim, self.play.session.sim.fighters());
        let playing = fighters.get(sim.first_player()).and_then(|fighter| fighter.playing());
        playing.is_some_and(|playing| playing.definition.is_attack())
    }
}

fn soak(source: InputSource) {
    let megabytes = on_threads(1, || {
        let (mut soak, mut bytes, mut megabytes) = (None, 0, Vec::new());
        for _ in 0..3 * rounds() {
            let minute = || soak.get_or_insert_with(|| Soak::new(source.clone())).minute();
            bytes += measure(minute).bytes_current;
            // The input recording is the only thing that is meant to grow.
            let ticks = (megabytes.len() + 1) * 3600;
            let recording = ticks.next_power_of_two() * size_of::<Intent>();
            megabytes.push((bytes - recording as i64) as f32 / 1e6);
        }
        megabytes
    });
    println!("megabytes on the heap after each minute, less the recording: {megabytes:.1?}");
    let (first, last) = (megabytes[1], megabytes[megabytes.len() - 1]);
    assert!(last < first * 1.05, "from {first} MB to {last}");
}

#[test]
fn the_bot_fights_on_through_reloads_in_flat_memory() {
    soak(InputSource::Bot);
}

#[test]
fn random_keys_fight_on_through_reloads_in_flat_memory() {
    soak(InputSource::Person);
}
