//! A fixture that plays scripts written in shorthand, and the tests that use it.
//!
//! `;` ends a line. `C{}`, `E{}`, `B{}` and `I{}` are `Condition`, `Event`, `BhvrOverride` and
//! `Input` blocks. `fx{}`, `bhvr{}`, `part{}` and `cape{}` write a file, and stand for its path.

mod attachments;
mod bodies;
mod budgets;
mod diagnostics;
mod examples;
mod fight;
pub mod keys;
mod language;
#[cfg(feature = "client")]
mod reloading;
mod world;

use glam::{Affine3A, Vec3};
use tempfile::TempDir;

pub use world::{FOE, HAND, HERO, TIP};

use super::{EffectHandle, Effects, Origin, PlayRequest, Target, Visuals};
use crate::content::fx::Scripts;
use crate::content::{AssetCache, Cues, Files, Loader, Names, Problem};
use world::TestWorld;

pub struct EffectFixture {
    pub effects: Effects,
    pub world: TestWorld,
    pub scripts: Scripts,
    pub problems: Vec<Problem>,
    pub origin: Origin,
    pub target: Option<Target>,
    pub power: f32,
    pub seed: u64,
    pub names: Names,
    folder: TempDir,
    files_written: usize,
}

pub fn at(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::new(x, y, z))
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    assert!(found.distance(expected) < 1e-3, "{found} is not {expected}");
}

impl EffectFixture {
    /// It plays at the origin, at power 10, with a target at (0, 0, 10).
    pub fn new() -> Self {
        Self {
            effects: Effects::default(),
            world: TestWorld::new(),
            scripts: Scripts::default(),
            problems: Vec::new(),
            origin: Origin::Fixed(Affine3A::IDENTITY),
            target: Some(Target::Point(Vec3::Z * 10.0)),
            power: 10.0,
            seed: 1,
            names: Names::default(),
            folder: TempDir::new().unwrap(),
            files_written: 0,
        }
    }

    pub fn on_hero() -> Self {
        Self { origin: Origin::Host(HERO, None), ..Self::new() }
    }

    /// Gives the game a model with pivots, an animated one, an image, a sound and a looping sound.
    pub fn with_assets(self) -> Self {
        let mut rig = crate::content::model::fixture::GltfFixture::new(serde_json::json!([
            { "name": "body", "mesh": 0 },
            { "name": "altpivot_01", "translation": [0, 2, 0] },
            { "name": "paw" },
        ]));
        rig.mesh(&[[-1.0, -1.0, 0.0], [0.0, 1.0, 0.0], [1.0, -1.0, 0.0]]);
        rig.animate("idle", 2, "translation", &[(0.0, [0.0; 3]), (1.0, [3.0, 0.0, 0.0])]);
        rig.animate("wave", 2, "translation", &[(0.0, [0.0; 3]), (1.0, [0.0, 3.0, 0.0])]);
        self.write("assets/models/pet.gltf", rig.json.to_string());
        self.write("assets/fx/flame.png", include_bytes!("../../../assets/fx/flame.png"));
        self.write("assets/a.ogg", include_bytes!("../../../assets/sounds/step_1.ogg"));
        self.write(
            "data/sounds.toml",
            "tap.files = ['a.ogg']\nhum = { files = ['a.ogg'], loop = true }",
        );
        self
    }

    pub fn write_settings(&self, settings: &str) {
        self.write("data/fx/settings.toml", settings);
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    /// Expands up to the brace that closes the block, or the end.
    fn expand(&mut self, shorthand: &mut std::str::Chars) -> String {
        let mut text = String::new();
        while let Some(next) = shorthand.next().filter(|next| *next != '}') {
            if next != '{' {
                text.push(if next == ';' { '\n' } else { next });
                continue;
            }
            let word = text.split_off(text.trim_end_matches(char::is_alphabetic).len());
            let inner = self.expand(shorthand);
            let blocks =
                [("C", "Condition"), ("E", "Event"), ("B", "BhvrOverride"), ("I", "Input")];
            if let Some((_, block)) = blocks.iter().find(|(short, _)| *short == word) {
                text += &format!("{block}\n{inner}\nEnd\n");
                continue;
            }
            self.files_written += 1;
            let name = format!("file{}.{word}", self.files_written);
            let inner = if word == "fx" { format!("FxInfo\n{inner}\nEnd") } else { inner };
            self.write(&format!("data/fx/{name}"), inner);
            text += &name;
        }
        text
    }

    /// Writes a script, and loads all that the game now has.
    pub fn save(&mut self, name: &str, shorthand: &str) -> &mut Self {
        let text = self.expand(&mut shorthand.chars());
        self.write(&format!("data/fx/{name}"), format!("FxInfo\n{text}\nEnd\n"));
        self.load(&Files::Folder(self.folder.path().into()))
    }

    pub fn load(&mut self, files: &Files) -> &mut Self {
        let mut cache = AssetCache::default();
        let mut loader = Loader::new(files, self.names.clone(), &mut cache);
        let cues = Cues::load(&mut loader);
        self.scripts = Scripts::load(&mut loader, &cues);
        (self.names, self.problems) = (loader.names, loader.problems);
        self
    }

    pub fn script_names(&self) -> Vec<String> {
        self.scripts.table.iter().map(|(id, _)| self.names.text(id).to_owned()).collect()
    }

    pub fn play_file(&mut self, name: &str) -> EffectHandle {
        assert!(!self.problems.iter().any(Problem::is_error), "{:#?}", self.problems);
        let script = self.names.find(name).unwrap();
        let Self { target, power, seed, .. } = *self;
        let play = PlayRequest { script, origin: self.origin.clone(), target, power, seed };
        self.effects.play(play, &self.scripts.table, &self.world)
    }

    pub fn play(&mut self, shorthand: &str) -> EffectHandle {
        self.files_written += 1;
        let name = format!("script{}.fx", self.files_written);
        self.save(&name, shorthand).play_file(&name)
    }

    pub fn playing(mut self, shorthand: &str) -> Self {
        self.play(shorthand);
        self
    }

    pub fn ticks(&mut self, count: u32) -> &mut Self {
        (0..count).for_each(|_| self.effects.tick(&self.scripts.table, &self.world));
        self
    }

    pub fn frames(&mut self, count: u32) -> &mut Self {
        self.ticks(2 * count)
    }

    pub fn positions_of(&self, name: &str) -> Vec<Vec3> {
        let nodes = self.effects.nodes().into_iter();
        nodes.filter(|(found, _)| *found == Some(name)).map(|(_, position)| position).collect()
    }

    #[track_caller]
    pub fn position_of(&self, name: &str) -> Vec3 {
        let all = self.positions_of(name);
        assert_eq!(all.len(), 1, "there is not one `{name}`");
        all[0]
    }

    /// Runs for `frames` frames. For each name, returns a string with one digit a frame: the number
    /// of living nodes of that name.
    pub fn count_by_frame<const N: usize>(&mut self, frames: u32, names: [&str; N]) -> [String; N] {
        let mut rows = names.map(|_| String::new());
        for _ in 0..frames {
            rows.iter_mut()
                .zip(names)
                .for_each(|(row, name)| *row += &self.positions_of(name).len().to_string());
            self.frames(1);
        }
        rows
    }

    pub fn visuals(&self, alpha: f32) -> Visuals {
        let mut visuals = Visuals::default();
        self.effects.extract(alpha, &self.world, &mut visuals);
        visuals
    }
}

pub fn play(shorthand: &str) -> EffectFixture {
    EffectFixture::new().playing(shorthand)
}

/// Returns the shorthand with and without its line in square brackets, and the key on that line.
pub fn with_and_without(marked: &str) -> ([String; 2], &str) {
    let (before, rest) = marked.split_once('[').unwrap();
    let (line, after) = rest.split_once(']').unwrap();
    (
        [format!("{before}{line}{after}"), format!("{before}{after}")],
        line.split(' ').next().unwrap(),
    )
}
