//! Games for tests: the demo, and a stick figure of known shape in a bare room.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use glam::{Quat, Vec3};
use serde_json::json;

use super::lab::Lab;
use crate::content::model::fixture::GltfFixture;
use crate::content::{AssetCache, Content, Files, Loaded, Names};

pub static DEMO: LazyLock<Arc<Content>> = LazyLock::new(|| {
    expect_valid(Content::load(&Files::Demo, Names::default(), &mut AssetCache::default()))
});

pub fn expect_valid(Loaded { content, problems }: Loaded) -> Arc<Content> {
    let problems: Vec<String> = problems.iter().map(ToString::to_string).collect();
    Arc::new(content.unwrap_or_else(|| panic!("{}", problems.join("\n"))))
}

/// An arm at (0, 1, 0) with `melee` at its shoulder, a `core` there too, and a `head` 0.6 m above.
/// It is built in `unit`s of a metre, under a parent that turns and scales it back.
pub fn stick_figure(unit: f32, turn: Quat) -> GltfFixture {
    let local = |metres: Vec3| (turn.inverse() * metres / unit).to_array();
    let upright = turn.inverse();
    let mut rig = GltfFixture::new(json!([
        { "name": "root", "children": [1, 3, 4] },
        { "name": "arm", "translation": local(Vec3::Y), "rotation": upright, "children": [2] },
        { "name": "melee" },
        { "name": "head", "translation": local(Vec3::Y * 1.6), "rotation": upright },
        { "name": "core", "translation": local(Vec3::Y), "rotation": upright },
        { "name": "armature", "rotation": turn, "scale": [unit, unit, unit], "children": [0] },
        { "name": "skin", "mesh": 0, "skin": 0 },
    ]));
    rig.mesh(&[[0.0, 0.0, 1.0 / unit], [0.0; 3], [0.1, 0.0, 0.0]]);
    rig.add_weights(0, &[[0; 4]; 3], &[[1.0, 0.0, 0.0, 0.0]; 3]);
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
    rig.animate("rise", 0, "translation", &[(0.0, [0.0; 3]), (0.5, local(Vec3::Y * 2.0))]);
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
fn room() -> GltfFixture {
    let quad = |a: [f32; 3], b, c, d| [a, b, c, a, c, d];
    let floor =
        quad([-30.0, 0.0, -30.0], [-30.0, 0.0, 30.0], [30.0, 0.0, 30.0], [30.0, 0.0, -30.0]);
    let wall = quad([-5.0, 0.0, -10.0], [5.0, 0.0, -10.0], [5.0, 4.0, -10.0], [-5.0, 4.0, -10.0]);
    let mut room = GltfFixture::new(json!([{ "name": "room", "mesh": 0 }]));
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
        expect_valid(self.try_load(Names::default()))
    }

    pub fn start(&self) -> Lab {
        let content = self.load();
        Lab::new(content.clone(), content.name(content.start))
    }
}
