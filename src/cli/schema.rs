//! `quillon schema`: prints a JSON Schema, or writes them all where editors will find them.

use std::path::Path;

use clap::builder::PossibleValuesParser;

use super::print;
use crate::content::Files;
use crate::content::files::outputs::{EDITOR_SETTINGS, SCHEMA_FOLDER, is_taken};
use crate::content::files::{
    MAX_FILE_BYTES, OutputGuard, TextFile, read_limited, write_error, write_new,
};
use crate::content::schema::{FILE_KINDS, FileKind};

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Arguments {
    /// The kind of file whose schema to print
    #[arg(value_parser = PossibleValuesParser::new(FILE_KINDS.iter().map(|kind| kind.name)))]
    kind: Option<String>,
    /// Write them all to the game's schemas/, with a .taplo.toml that points editors at them
    #[arg(long)]
    write: bool,
}

pub fn run(files: impl Fn() -> Result<Files, String>, arguments: Arguments) -> Result<(), String> {
    if let Some(kind) = FILE_KINDS.iter().find(|kind| arguments.kind.as_deref() == Some(kind.name))
    {
        print(format_args!("{:#}", kind.schema()));
        return Ok(());
    }
    let no_game = "there is no game here to write to; run this in its folder, or give --game DIR";
    write_all(files()?.folder().ok_or(no_game)?)
}

fn write_all(game: &Path) -> Result<(), String> {
    let folder = game.join(SCHEMA_FOLDER);
    std::fs::create_dir_all(&folder).map_err(|error| write_error(&folder, error))?;
    let paths = FILE_KINDS.iter().map(|kind| game.join(path_of(kind)));
    let outputs = OutputGuard::for_game(&Files::Folder(game.into()));
    outputs.allow_schema_overwrite().files("--write", paths).check()?;
    let write = |path: &str, text: &str| {
        let path = game.join(path);
        // The user did not name this path, so a link there is replaced and not followed.
        std::fs::remove_file(&path).ok();
        write_new(&path, text.as_bytes()).map_err(|error| write_error(&path, error))
    };
    schemas().try_for_each(|(path, text)| write(&path, &text))?;
    print(format_args!("Wrote {} schemas to `{}`.", FILE_KINDS.len(), folder.display()));

    let (path, text) = editor_settings();
    if !is_taken(&game.join(&path)) {
        write(&path, &text)?;
        print(format_args!("Wrote `{path}`, which points editors at them."));
        return Ok(());
    }
    // The existing file may hold the user's own settings, so it is not overwritten.
    let settings = read_limited(&game.join(&path), MAX_FILE_BYTES).unwrap_or_default();
    let settings = TextFile::decode(&settings).text;
    let missing_rules = FILE_KINDS.iter().filter(|kind| !settings.contains(&path_of(kind)));
    let missing_rules: String = missing_rules.map(rule).collect();
    if !missing_rules.is_empty() {
        print(format_args!("`{path}` was left as it is. Add to it:\n{missing_rules}"));
    }
    Ok(())
}

/// The path and text of each schema.
pub fn schemas() -> impl Iterator<Item = (String, String)> {
    FILE_KINDS.iter().map(|kind| (path_of(kind), format!("{:#}\n", kind.schema())))
}

/// The path and text of the file that tells Taplo, and editors that use it, which schema applies to
/// which files.
pub fn editor_settings() -> (String, String) {
    let header = "# Gives editors completion and help for data/. \
        `quillon schema --write` renews the schemas.\n";
    (EDITOR_SETTINGS.into(), header.to_owned() + &*FILE_KINDS.iter().map(rule).collect::<String>())
}

fn rule(kind: &FileKind) -> String {
    format!("\n[[rule]]\ninclude = [\"{}\"]\nschema.path = \"{}\"\n", kind.files, path_of(kind))
}

fn path_of(kind: &FileKind) -> String {
    format!("{SCHEMA_FOLDER}/{}.json", kind.name)
}
