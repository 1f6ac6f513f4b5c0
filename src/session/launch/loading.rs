//! Finds a game's files and loads them.

use std::path::{Path, PathBuf};

use crate::content::{AssetCache, Content, Files, Loaded, Names, Problem};

/// The folder beside a packed program that holds its game. `quillon pack` never puts `_` in a
/// program's name, so the two cannot clash.
pub const PACKED_GAME_FOLDER: &str = "packed_game";

/// The folder of the game that this copy of the program was packed with, if there is one.
pub fn packed_game() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?;
    // Some of Windows' virtual drives have no canonical paths.
    let program = program.canonicalize().unwrap_or(program);
    Some(program.with_file_name(PACKED_GAME_FOLDER)).filter(|folder| folder.is_dir())
}

/// Fails if the folder has no data files.
pub fn open_game_folder(folder: &Path) -> Result<Files, String> {
    let files = Files::Folder(folder.into());
    match files.list("data").is_empty() {
        true => Err(format!("`{}` is not a game: it has no data/game.toml", folder.display())),
        false => Ok(files),
    }
}

/// Loads a game without reusing the names or assets of an earlier load.
pub fn load_uncached(files: &Files) -> Loaded {
    Content::load(files, Names::default(), &mut AssetCache::default())
}

/// The one-line error for a game that does not load.
pub fn load_failure(problems: &[Problem]) -> String {
    match problems.iter().filter(|problem| problem.is_error()).count() {
        1 => "the game does not load: 1 error".into(),
        errors => format!("the game does not load: {errors} errors"),
    }
}
