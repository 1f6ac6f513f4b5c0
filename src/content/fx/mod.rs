//! Compiles effect scripts and the files that they name. `docs/effects.md` is the language's manual.

mod ambience;
mod attachments;
mod behaviour;
mod cape;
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

pub use ambience::{Ambience, AmbienceData, EffectGrid};
pub use attachments::{AnimatedModel, PhysicsResponse, SoundAttachment, WorldGroup};
pub use behaviour::{Behaviour, Force, ForceDirection, JointKind, RigidBodySettings};
pub use cape::Cape;
pub use event::{EventAction, FxEvent, NodeName, NodeReference, Pivot, TransformChannels};
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use keys::ByPower;
#[cfg(test)]
pub use keys::take_queried_keys;
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use particles::{BlendMode, MAX_COLORS, Particles};
pub use script::{FxCondition, FxTrigger, Script, StateBit};
pub use settings::{FxSettings, FxSettingsData};
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use shapes::grey_box;
pub use sprite::{Sprite, noise};

use super::files::{fold_name, normalise};
use super::{Cues, Files, Id, Loader, Problem, Table, unknown_name};
use compiler::ScriptCompiler;

const FX_FOLDER: &str = "data/fx";

/// Every effect under `data/fx`, for other files to refer to.
#[derive(Default)]
pub struct Scripts {
    pub table: Table<Script>,
    /// The path of every script, by folded path. It includes scripts that failed to compile, so
    /// that references to them are not reported as errors too.
    paths: BTreeMap<String, String>,
}

impl Scripts {
    pub fn load(loader: &mut Loader, cues: &Cues) -> Self {
        let mut paths = loader.files.walk(FX_FOLDER);
        paths.retain(|path| fold_name(path).ends_with(".fx"));
        let paths: Vec<String> =
            paths.iter().map(|path| path[FX_FOLDER.len() + 1..].into()).collect();
        let settings = FxSettings::load(loader).unwrap_or_default();
        let mut compiler = ScriptCompiler::new(loader, cues, settings);
        let compiled: Vec<_> = paths.iter().map(|path| compiler.script(path)).collect();
        compiler.finish();
        let mut table = Table::default();
        for (path, script) in paths.iter().zip(compiled) {
            match script {
                Ok(Some(script)) => table.insert(loader.names.intern(path), script),
                Ok(None) => {}
                Err(error) => {
                    loader.problems.push(Problem::error(&format!("{FX_FOLDER}/{path}"), error))
                }
            }
        }
        Self { table, paths: paths.into_iter().map(|path| (fold_name(&path), path)).collect() }
    }

    /// `path` is relative to `data/fx`.
    pub fn find(&self, loader: &mut Loader, path: &str) -> Result<Id<Script>, String> {
        let found = self.paths.get(&fold_name(&normalise(path)?));
        found
            .map(|path| loader.names.intern(path))
            .ok_or_else(|| unknown_name("effect", path, self.paths.values()))
    }
}

impl Script {
    /// Compiles one script, given a file anywhere on disk or the name of one of the game's scripts.
    /// A file's paths are relative to the `data/fx` that contains it, or else to its folder. If
    /// that `data/fx` has settings, they replace the game's. Problems are reported to the loader.
    pub fn load(loader: &mut Loader, cues: &Cues, file: &Path) -> Option<Self> {
        let canonical = file.canonicalize().ok();
        let fx_folder = canonical
            .iter()
            .flat_map(|canonical| canonical.ancestors().skip(1))
            .find(|folder| folder.ends_with(FX_FOLDER));
        let enclosing_game = fx_folder.and_then(|fx_folder| fx_folder.ancestors().nth(2));
        let settings =
            enclosing_game.and_then(|game| FxSettings::of_game(game, &mut loader.problems));
        let settings = settings.or_else(|| FxSettings::load(loader)).unwrap_or_default();
        let mut compiler = ScriptCompiler::new(loader, cues, settings);
        let mut path = file;
        if let Some(canonical) = &canonical {
            let root = fx_folder.or(canonical.parent());
            path = root.and_then(|root| canonical.strip_prefix(root).ok()).unwrap_or(canonical);
            compiler.external_root = root.map(|root| Files::Folder(root.into()));
        }
        let path = path.to_string_lossy().replace('\\', "/");
        let script = compiler.script(path.strip_prefix("data/fx/").unwrap_or(&path));
        compiler.finish();
        let report = |error| loader.problems.push(Problem::error(&file.to_string_lossy(), error));
        script.map_err(report).ok()?
    }
}
