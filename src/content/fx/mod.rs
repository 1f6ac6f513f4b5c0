//! Compiles effect scripts and the files that they name. `docs/effects.md` is the language's manual.

mod ambience;
mod behaviour;
mod cape;
mod cargo;
mod compiler;
mod event;
mod keys;
mod particles;
mod script;
mod settings;
mod shapes;
mod sprite;
mod syntax;

use std::collections::BTreeMap;
use std::path::Path;

pub use ambience::{Ambience, AmbienceData, Grid};
pub use behaviour::{Behaviour, Body, Force, ForceWay, JointKind};
pub use cape::Cape;
pub use cargo::{Group, Puppet, Reaction, SoundUse};
pub use event::{Action, Channels, Event, Name, Pivot, Reference};
pub use keys::ByPower;
#[cfg(test)]
pub use keys::keys_asked;
pub use particles::{Blend, MAX_COLORS, Particles};
pub use script::{Bit, Condition, Script, Trigger};
pub use settings::{Settings, SettingsData};
pub use shapes::grey_box;
pub use sprite::{Sprite, noise};

use super::files::{fold, normalise};
use super::{Cues, Files, Id, Loader, Problem, Table, unknown_name};
use compiler::Compiler;

const ROOT: &str = "data/fx";

/// Every effect under `data/fx`, for other files to refer to.
#[derive(Default)]
pub struct Scripts {
    pub table: Table<Script>,
    /// Those that did not compile as well, so that their users are not blamed too. By folded path.
    paths: BTreeMap<String, String>,
}

impl Scripts {
    pub fn load(loader: &mut Loader, cues: &Cues) -> Self {
        let mut paths = loader.files.walk(ROOT);
        paths.retain(|path| fold(path).ends_with(".fx"));
        let paths: Vec<String> = paths.iter().map(|path| path[ROOT.len() + 1..].into()).collect();
        let settings = Settings::load(loader).unwrap_or_default();
        let mut compiler = Compiler::new(loader, cues, settings);
        let compiled: Vec<_> = paths.iter().map(|path| compiler.script(path)).collect();
        compiler.finish();
        let mut table = Table::default();
        for (path, script) in paths.iter().zip(compiled) {
            match script {
                Ok(Some(script)) => table.insert(loader.names.intern(path), script),
                Ok(None) => {}
                Err(error) => {
                    loader.problems.push(Problem::error(&format!("{ROOT}/{path}"), error))
                }
            }
        }
        Self { table, paths: paths.into_iter().map(|path| (fold(&path), path)).collect() }
    }

    /// `path` is relative to `data/fx`.
    pub fn find(&self, loader: &mut Loader, path: &str) -> Result<Id<Script>, String> {
        let found = self.paths.get(&fold(&normalise(path)?));
        found
            .map(|path| loader.names.intern(path))
            .ok_or_else(|| unknown_name("effect", path, self.paths.values()))
    }
}

impl Script {
    /// Compiles one script, which is a file anywhere or else one of the game's own. A file's root
    /// is the `data/fx` that it lies in, or its own folder. The settings of that `data/fx`, if it
    /// has any, replace the game's. Problems go to the loader.
    pub fn load(loader: &mut Loader, cues: &Cues, file: &Path) -> Option<Self> {
        let whole = file.canonicalize().ok();
        let home = whole
            .iter()
            .flat_map(|whole| whole.ancestors().skip(1))
            .find(|folder| folder.ends_with(ROOT));
        let own_game = home.and_then(|home| home.ancestors().nth(2));
        let settings = own_game.and_then(|game| Settings::of_game(game, &mut loader.problems));
        let settings = settings.or_else(|| Settings::load(loader)).unwrap_or_default();
        let mut compiler = Compiler::new(loader, cues, settings);
        let mut path = file;
        if let Some(whole) = &whole {
            let root = home.or(whole.parent());
            path = root.and_then(|root| whole.strip_prefix(root).ok()).unwrap_or(whole);
            compiler.outside = root.map(|root| Files::Folder(root.into()));
        }
        let path = path.to_string_lossy().replace('\\', "/");
        let script = compiler.script(path.strip_prefix("data/fx/").unwrap_or(&path));
        compiler.finish();
        let report = |error| loader.problems.push(Problem::error(&file.to_string_lossy(), error));
        script.map_err(report).ok()?
    }
}
