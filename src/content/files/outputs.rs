//! Checks a command's output paths, so that it overwrites nothing by accident.

use std::collections::BTreeSet;
use std::fs::{self, OpenOptions};
use std::path::{Component, Path, PathBuf};

use file_id::FileId;

use super::{FileFinder, Files, find_notices, fold_name};
use crate::content::{AssetCache, Content, Names};

pub const SCHEMA_FOLDER: &str = "schemas";
pub const EDITOR_SETTINGS: &str = ".taplo.toml";
const CONTENT_FOLDERS: [&str; 2] = ["data", "assets"];
/// Loading finds files with these extensions in `data/` even if nothing refers to them.
const DISCOVERED_EXTENSIONS: [&str; 2] = ["toml", "fx"];
const MAX_LINKS: u32 = 40;

/// What one run reads and writes. A command declares both, and calls [`Self::check`] before it
/// writes anything.
#[derive(Default)]
#[must_use]
pub struct OutputGuard {
    game: Option<PathBuf>,
    inputs: Vec<PathBuf>,
    /// Each output file, with the command-line option that names it.
    files: Vec<(&'static str, PathBuf)>,
    may_overwrite_schemas: bool,
}

/// Equal for every spelling of a path, and for every link to the same file.
#[derive(PartialEq)]
enum FileIdentity {
    Existing(FileId),
    New(PathBuf),
}

impl OutputGuard {
    /// Protects this game's files, and those of any game that contains an input or an output.
    pub fn for_game(game: &Files) -> Self {
        Self { game: game.folder().map(resolve), ..Self::default() }
    }

    pub fn inputs(mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.inputs.extend(paths.into_iter().map(Into::into));
        self
    }

    /// Declares output files, which may overwrite the output of an earlier run.
    pub fn files(
        mut self,
        option: &'static str,
        paths: impl IntoIterator<Item = impl Into<PathBuf>>,
    ) -> Self {
        self.files.extend(paths.into_iter().map(|path| (option, path.into())));
        self
    }

    /// Lets the outputs replace the game's generated schemas.
    pub fn allow_schema_overwrite(self) -> Self {
        Self { may_overwrite_schemas: true, ..self }
    }

    /// Fails if an output is an input, another output or a file of a game, or is not writable.
    pub fn check(&self) -> Result<(), String> {
        // A pipe or a device has no contents to lose, and opening and closing a pipe would end its
        // reader's input.
        let is_stream = |path: &Path| path.exists() && !path.is_file() && !path.is_dir();
        let outputs: Vec<_> = self.files.iter().filter(|(_, path)| !is_stream(path)).collect();
        if outputs.is_empty() {
            return Ok(());
        }
        let mut protected = Vec::new();
        for path in self.inputs.iter().cloned().chain(std::env::current_exe()) {
            protected.push((identity(&path), format!("`{}`, which it reads", path.display())));
        }
        let paths = self.inputs.iter().chain(outputs.iter().map(|(_, path)| path));
        let games: BTreeSet<_> =
            paths.flat_map(|path| enclosing_games(path)).chain(self.game.clone()).collect();
        // Listing a game's files takes a load, and only an existing output can be one of them.
        if outputs.iter().any(|(_, path)| resolve(path).is_file()) {
            for path in games.iter().flat_map(|game| self.files_of(game)) {
                let description = format!("`{}`, a file of the game", path.display());
                protected.push((identity(&path), description));
            }
        }
        for (option, path) in &outputs {
            let (target, display) = (identity(path), path.display());
            if let Some((_, description)) = protected.iter().find(|(other, _)| *other == target) {
                return Err(format!(
                    "`{option} {display}` would overwrite {description}; choose another file"
                ));
            }
            if games.iter().any(|game| would_change_game(game, path)) {
                return Err(format!(
                    "`{option} {display}` would overwrite or add to the files that the game loads; choose a file outside data/ and assets/"
                ));
            }
            protected.push((target, format!("the output of `{option} {display}`")));
        }
        outputs.iter().try_for_each(|(_, path)| check_writable(path))
    }

    fn files_of(&self, game: &Path) -> Vec<PathBuf> {
        let files = Files::Folder(game.into());
        let finder = FileFinder::new(&files);
        let mut paths: Vec<_> = find_notices(&files).into_iter().map(|(path, _)| path).collect();
        paths.push(EDITOR_SETTINGS.into());
        paths.extend(CONTENT_FOLDERS.iter().flat_map(|folder| finder.walk(folder)));
        if !self.may_overwrite_schemas {
            paths.extend(finder.walk(SCHEMA_FOLDER));
        }
        // A data file can name any file in the game's folder with `..`.
        let loaded = Content::load(&files, Names::default(), &mut AssetCache::default());
        paths.extend(loaded.content.iter().flat_map(|content| content.files.keys().cloned()));
        let on_disk = paths.into_iter().map(|path| game.join(finder.locate(&path).unwrap_or(path)));
        on_disk.filter(|path| path.exists()).collect()
    }
}

/// Whether anything already exists at this path, under any spelling.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
        || resolve(path).exists()
        || enclosing_games(path).iter().any(|game| game_has(game, path))
}

/// The canonical path of an output folder. Fails if it is inside a game's `data/` or `assets/`.
pub fn output_folder(path: &Path) -> Result<PathBuf, String> {
    match enclosing_games(path).iter().any(|game| content_folder(game, path).is_some()) {
        true => Err(format!(
            "`{}` is among a game's own files; choose a folder outside data/ and assets/",
            path.display()
        )),
        false => Ok(resolve(path)),
    }
}

pub fn write_error(path: &Path, error: impl std::fmt::Display) -> String {
    format!("cannot write `{}`: {error}", path.display())
}

/// The canonical folders of the games that contain a path, innermost first.
pub fn enclosing_games(path: &Path) -> Vec<PathBuf> {
    let is_game = |folder: &&Path| {
        // The first test saves listing every folder up to the root.
        ["data", "Data", "DATA"].iter().any(|name| folder.join(name).is_dir())
            && Files::Folder(folder.into()).on_disk("data/game.toml").is_some()
    };
    resolve(path).ancestors().skip(1).filter(is_game).map(Into::into).collect()
}

/// Which of `data` and `assets` contains a path, if either does.
pub fn content_folder(game: &Path, path: &Path) -> Option<&'static str> {
    let (files, path) = (Files::Folder(game.into()), resolve(path));
    CONTENT_FOLDERS.into_iter().find(|name| {
        path.starts_with(resolve(&files.on_disk(name).unwrap_or_else(|| game.join(name))))
    })
}

fn would_change_game(game: &Path, path: &Path) -> bool {
    let extension = fold_name(&resolve(path).extension().unwrap_or_default().to_string_lossy());
    content_folder(game, path).is_some_and(|folder| {
        game_has(game, path) || (folder == "data" && DISCOVERED_EXTENSIONS.contains(&&*extension))
    })
}

/// A game ignores letter case, so to it `Icon.png` is the file `icon.png`.
fn game_has(game: &Path, path: &Path) -> bool {
    let inside = |path: &Path| Files::Folder(game.into()).on_disk(path.to_str()?);
    resolve(path).strip_prefix(game).ok().and_then(inside).is_some()
}

fn identity(path: &Path) -> FileIdentity {
    let canonical = resolve(path);
    #[cfg(not(target_family = "wasm"))]
    if let Ok(id) = file_id::get_file_id(&canonical) {
        return FileIdentity::Existing(id);
    }
    match cfg!(any(windows, target_os = "macos")) {
        true => FileIdentity::New(fold_name(&canonical.to_string_lossy()).into()),
        false => FileIdentity::New(canonical),
    }
}

/// Like `canonicalize`, but the path, and the target of a link in it, need not exist yet.
fn resolve(path: &Path) -> PathBuf {
    fn follow(path: &Path, links_left: &mut u32) -> PathBuf {
        let mut canonical = PathBuf::new();
        for component in path.components() {
            if component == Component::ParentDir {
                canonical.pop();
                continue;
            }
            canonical.push(component);
            if let Ok(existing) = canonical.canonicalize() {
                canonical = existing;
            } else if let (Ok(target), 1..) = (canonical.read_link(), *links_left) {
                *links_left -= 1;
                canonical.pop();
                canonical = follow(&canonical.join(target), links_left);
            }
        }
        canonical
    }
    let mut links_left = MAX_LINKS;
    follow(&std::path::absolute(path).unwrap_or_else(|_| path.into()), &mut links_left)
}

/// Checks that a file can be written, without changing it, so that a long run does not fail at its
/// end.
fn check_writable(path: &Path) -> Result<(), String> {
    let existed = path.exists();
    let opened = OpenOptions::new().append(true).create(true).open(path);
    opened.map(drop).map_err(|error| write_error(path, error))?;
    if !existed {
        fs::remove_file(resolve(path)).ok();
    }
    Ok(())
}
