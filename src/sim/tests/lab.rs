//! A fight that a test can steer and question, on the demo or on a stick figure of known shape.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use glam::{Quat, Vec3};
use serde_json::json;

use crate::content::input::Buttons;
use crate::content::model::fixture::Fixture;
use crate::content::{AssetCache, Content, Files, Loaded, Names};
use crate::sim::body::Body;
use crate::sim::brain::Brain;
use crate::sim::damage::Hit;
use crate::sim::fighter::Actor;
use crate::sim::{Edge, Event, Intent, Seen, Setup, Sim, What, Who};

pub static DEMO: LazyLock<Arc<Content>> = LazyLock::new(|| {
    sound(Content::load(&Files::Demo, Names::default(), &mut AssetCache::default()))
});

fn sound(Loaded { content, problems }: Loaded) -> Arc<Content> {
    let problems: Vec<String> = problems.iter().map(ToString::to_string).collect();
    Arc::new(content.unwrap_or_else(|| panic!("{}", problems.join("\n"))))
}

/// An arm at (0, 1, 0) with `melee` at its shoulder, a `core` there too, and a `head` 0.6 m above.
/// It is built in `unit`s of a metre, under a parent that turns and scales it back.
pub fn stick_figure(unit: f32, turn: Quat) -> Fixture {
    let local = |metres: Vec3| (turn.inverse() * metres / unit).to_array();
    let upright = turn.inverse();
    let mut rig = Fixture::new(json!([
        { "name": "root", "children": [1, 3, 4] },
        { "name": "arm", "translation": local(Vec3::Y), "rotation": upright, "children": [2] },
        { "name": "melee" },
        { "name": "head", "translation": local(Vec3::Y * 1.6), "rotation": upright },
        { "name": "core", "translation": local(Vec3::Y), "rotation": upright },
        { "name": "armature", "rotation": turn, "scale": [unit, unit, unit], "children": [0] },
        { "name": "skin", "mesh": 0, "skin": 0 },
    ]));
    rig.mesh(&[[0.0, 0.0, 1.0 / unit], [0.0; 3], [0.1, 0.0, 0.0]]);
    rig.weigh(0, &[[0; 4]; 3], &[[1.0, 0.0, 0.0, 0.0]; 3]);
    rig.json["skins"] = json!([{ "joints": [1] }]);
    for (clip, seconds, travel) in [
        ("still", 1.0, 0.0),
        ("short", 14.0 / 24.0, 0.0),
        ("stride", 0.5, 1.2),
        ("quarter", 0.517, 2.0),
        ("dash", 0.3, 3.0),
    ] {
        rig.animate(clip, 0, "translation", &[(0.0, [0.0; 3]), (seconds, local(Vec3::Z * travel))]);
    }
    let yaw = |degrees: f32| Quat::from_rotation_y(degrees.to_radians());
    rig.animate(
        "quarter",
        0,
        "rotation",
        &[(0.0, 0.0), (0.517, 90.0)]
            .map(|(time, to)| (time, (upright * yaw(to) * turn).to_array())),
    );
    let swing = [(0.0, -75.0), (0.1, -75.0), (0.1 + 1.0 / 60.0, 75.0), (0.5, 75.0)];
    rig.animate(
        "swing",
        1,
        "rotation",
        &swing.map(|(time, to)| (time, (upright * yaw(to)).to_array())),
    );
    rig.animate(
        "wave",
        1,
        "rotation",
        &[(0.0, -75.0), (0.5, 75.0)].map(|(time, to)| (time, (upright * yaw(to)).to_array())),
    );
    rig
}

/// A floor 60 m square, and a thin wall across z = -10.
fn room() -> Fixture {
    let quad = |a: [f32; 3], b, c, d| [a, b, c, a, c, d];
    let floor =
        quad([-30.0, 0.0, -30.0], [-30.0, 0.0, 30.0], [30.0, 0.0, 30.0], [30.0, 0.0, -30.0]);
    let wall = quad([-5.0, 0.0, -10.0], [5.0, 0.0, -10.0], [5.0, 4.0, -10.0], [-5.0, 4.0, -10.0]);
    let mut room = Fixture::new(json!([{ "name": "room", "mesh": 0 }]));
    room.mesh(&[floor, wall].concat());
    room
}

const BASE: &str = r#"
model = "rig.gltf"
root_joint = "root"
upper_body = "arm"
health = 1000
weapons = ["stick"]
body = { radius = 0.15 }
locomotion = { idle = "still" }
zones.body.volumes = [{ from = "core", radius = 0.3 }]
ai = { sight = 0, leash = 0, attacks = [] }
"#;

/// A game in a temporary folder: `hero` and `foe` both hold `stick`, and stand in `room`.
pub struct Game(pub tempfile::TempDir);

impl Game {
    /// `stick` is laid over a weapon that traces 1.5 m from `melee` for 25 damage.
    pub fn new(stick: &str) -> Self {
        let game = Self(tempfile::tempdir().unwrap());
        game.write("assets/rig.gltf", stick_figure(1.0, Quat::IDENTITY).bytes());
        game.write("assets/room.gltf", room().bytes());
        game.write(
            "data/game.toml",
            "format = 1\ntitle = 'Lab'\nstart = 'room'\nplayer = 'hero'\n",
        );
        game.write("data/input.toml", include_str!("../../../data/input.toml"));
        game.write("data/characters/_base.toml", BASE);
        game.write(
            "data/weapons/_base.toml",
            "tracer = { joint = 'melee', length = 1.5 }\ndamage.amount = 25",
        );
        game.with("characters/hero", "")
            .with("characters/foe", "")
            .with("weapons/stick", stick)
            .with_foes(&[])
    }

    pub fn copy_of_demo() -> Self {
        fn copy(game: &Game, folder: &Path) {
            for entry in
                Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap().flatten()
            {
                let path = folder.join(entry.file_name());
                match entry.path().is_dir() {
                    true => copy(game, &path),
                    false => {
                        game.write(path.to_str().unwrap(), std::fs::read(entry.path()).unwrap())
                    }
                }
            }
        }
        let game = Self(tempfile::tempdir().unwrap());
        ["data", "assets"].iter().for_each(|folder| copy(&game, Path::new(folder)));
        game
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    pub fn with(self, thing: &str, text: &str) -> Self {
        self.write(&format!("data/{thing}.toml"), format!("extends = '_base'\n{text}"));
        self
    }

    pub fn with_rules(self, rules: &str) -> Self {
        self.write("data/game.toml", self.read("data/game.toml") + "[rules]\n" + rules);
        self
    }

    /// Each stands at (x, 0, z), facing -Z.
    pub fn with_foes(self, places: &[[f32; 2]]) -> Self {
        let foe = |[x, z]: &[f32; 2]| {
            format!("{{ character = 'foe', position = [{x}, 0, {z}], yaw = 180 }},")
        };
        let foes: String = places.iter().map(foe).collect();
        self.write(
            "data/levels/room.toml",
            format!("model = 'room.gltf'\nplayer = {{}}\nfighters = [{foes}]"),
        );
        self
    }

    pub fn files(&self) -> Files {
        Files::Folder(self.0.path().into())
    }

    pub fn try_load(&self, names: Names) -> Loaded {
        Content::load(&self.files(), names, &mut AssetCache::default())
    }

    pub fn load(&self) -> Arc<Content> {
        sound(self.try_load(Names::default()))
    }

    pub fn start(&self) -> Lab {
        let content = self.load();
        Lab::new(content.clone(), content.name(content.start))
    }
}

pub struct Lab {
    pub sim: Sim,
    /// What the hero does on the next tick. Its edges and request are used once.
    pub intent: Intent,
    /// Each with its tick, where the first tick stepped is 0.
    pub log: Vec<(u32, Event)>,
    held: Buttons,
}

impl Lab {
    pub fn new(content: Arc<Content>, level: &str) -> Self {
        let level = content.find("level", &content.levels, level).unwrap();
        let sim = Sim::new(content, Setup { level, player: None, seed: 0 }).unwrap();
        Self {
            sim,
            intent: Intent { double_taps: true, ..Intent::default() },
            log: Vec::new(),
            held: Buttons::NONE,
        }
    }

    /// The demo's knight, alone in the courtyard.
    pub fn knight() -> Self {
        let mut lab = Self::new(DEMO.clone(), "training");
        while let Some(&other) = lab.sim.state.order.get(1) {
            lab.sim.state.despawn(other);
        }
        lab
    }

    pub fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            let (edges, request) =
                (std::mem::take(&mut self.intent.edges), self.intent.request.take());
            self.sim.step(Intent { edges, request, ..self.intent.clone() });
            let tick = self.sim.tick() - 1;
            self.log.extend(self.sim.report.events.iter().map(|event| (tick, event.clone())));
        }
        self
    }

    pub fn run_to(&mut self, tick: u32) -> &mut Self {
        self.run(tick - self.sim.tick())
    }

    pub fn ask(&mut self, action: &str) -> &mut Self {
        self.intent.request = Some(self.sim.content.names.find(action).unwrap());
        self
    }

    /// From the next tick, exactly these buttons are down: such as "crouch + forward", or "".
    pub fn hold(&mut self, buttons: &str) -> &mut Self {
        let names = buttons.split('+').map(str::trim).filter(|name| !name.is_empty());
        let wanted = names.fold(Buttons::NONE, |all, name| {
            all | self.sim.content.bindings.names.find(name).unwrap()
        });
        self.intent.edges.extend((self.held - wanted).each().map(Edge::Up));
        self.intent.edges.extend((wanted - self.held).each().map(Edge::Down));
        self.held = wanted;
        self
    }

    pub fn tap(&mut self, buttons: &str) -> &mut Self {
        self.hold(buttons).run(1).hold("")
    }

    pub fn play(&mut self, masks: &[(u32, &str)]) -> &mut Self {
        for (tick, buttons) in masks {
            self.run_to(*tick).hold(buttons);
        }
        self.run(1)
    }

    /// The hero is fighter 0.
    pub fn who(&self, fighter: u32) -> Who {
        *self.sim.state.order.iter().find(|who| who.serial == fighter).unwrap()
    }

    pub fn see<T>(&self, fighter: u32, look: impl FnOnce(Seen) -> T) -> T {
        look(self.sim.roster().get(self.who(fighter)).unwrap())
    }

    pub fn actor(&mut self, fighter: u32) -> Actor<'_> {
        let who = self.who(fighter);
        self.sim.state.actor(&self.sim.content, who).unwrap()
    }

    /// Takes away a fighter's brain, and makes it start a move on the next tick.
    pub fn command(&mut self, fighter: u32, action: &str) -> &mut Self {
        self.sim.state.world.remove_one::<Brain>(self.who(fighter).entity).ok();
        let action = self.sim.content.names.find(action).unwrap();
        let mut actor = self.actor(fighter);
        actor.controls.intent = Intent { view: actor.controls.intent.view, ..Intent::default() };
        let nowhere = (&Default::default(), &*DEMO.level(DEMO.start).terrain);
        crate::sim::moves::start(
            &mut actor,
            action,
            crate::sim::action::Cause::Input,
            nowhere,
            &mut Vec::new(),
        );
        self
    }

    pub fn place(&mut self, fighter: u32, position: [f32; 3]) -> &mut Self {
        let actor = self.actor(fighter);
        *actor.body = Body::at(position.into(), actor.body.now.yaw);
        actor.fighter.home = position.into();
        self.sim.index();
        self
    }

    pub fn despawn(&mut self, fighter: u32) {
        self.sim.state.despawn(self.who(fighter));
    }

    /// Lands on the next tick.
    pub fn wound(&mut self, fighter: u32, damage: crate::content::damage::Damage) -> &mut Self {
        self.sim.hits.push(Hit::on(self.who(fighter), damage));
        self
    }

    pub fn reload(&mut self, game: &Game) -> &mut Self {
        self.sim.reload(sound(game.try_load(self.sim.content.names.clone())));
        self.log
            .extend(self.sim.report.events.iter().map(|event| (self.sim.tick(), event.clone())));
        self
    }

    pub fn position(&self, fighter: u32) -> Vec3 {
        self.see(fighter, |seen| seen.body.now.position)
    }

    pub fn doing(&self, fighter: u32) -> String {
        self.see(fighter, |seen| {
            seen.playing().map_or("", |own| self.sim.content.name(own.active.action)).into()
        })
    }

    /// Tick, victim and amount.
    pub fn hits(&self) -> Vec<(u32, u32, i32)> {
        let hit = |(tick, event): &(u32, Event)| match &event.what {
            What::Hit(impact) => Some((*tick, event.who.serial, impact.amount)),
            _ => None,
        };
        self.log.iter().filter_map(hit).collect()
    }

    pub fn victims(&self) -> Vec<u32> {
        self.hits().iter().map(|hit| hit.1).collect()
    }

    /// Each move that a fighter has started, and its tick.
    pub fn starts(&self, fighter: u32) -> Vec<(u32, &str)> {
        let own = self.log.iter().filter(|(_, event)| event.who.serial == fighter);
        own.filter_map(|(tick, event)| match event.what {
            What::MoveStarted(action) => Some((*tick, self.sim.content.name(action))),
            _ => None,
        })
        .collect()
    }

    pub fn moves(&self, fighter: u32) -> Vec<&str> {
        self.starts(fighter).into_iter().map(|(_, name)| name).collect()
    }

    pub fn ticks_of(&self, kind: &str) -> Vec<u32> {
        self.log.iter().filter(|(_, event)| event.kind() == kind).map(|(tick, _)| *tick).collect()
    }
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: [f32; 3], within: f32) {
    assert!(
        found.distance(expected.into()) <= within,
        "{found} is not within {within} of {expected:?}"
    );
}
