//! `quillon new`: creates a game to start from.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use toml_edit::{DocumentMut, Value};

use super::{load, print, schema};
use crate::content::Files;
use crate::content::files::outputs::{is_taken, output_folder};
use crate::content::files::{Template, decode_text, write_error, write_new};
use crate::content::identity::folder_for;
use crate::content::menus::label_from_name;

const GAME_FILE: &str = "data/game.toml";

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to write it in. The game is titled after it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The game to start from
    #[arg(long, value_name = "NAME", default_value = "starter", value_parser = template_parser())]
    template: Template,
    /// Write out the whole demo, in place of a template
    #[arg(long, conflicts_with = "template")]
    demo: bool,
}

fn template_parser() -> impl TypedValueParser<Value = Template> {
    PossibleValuesParser::new(Template::all().map(Template::name))
        .try_map(|name| Template::named(&name).ok_or("there is no such template"))
}

pub fn run(Arguments { folder, template, demo }: Arguments) -> Result<(), String> {
    let source = if demo { Files::Demo } else { Files::Template(template) };
    let mut paths = match demo {
        true => [source.walk("assets"), source.walk("data")].concat(),
        // Loading a template finds which of the demo's assets it needs.
        false => load(&source)?.files.keys().cloned().collect(),
    };
    let editor_files: BTreeMap<_, _> =
        schema::schemas().chain([schema::editor_settings()]).collect();
    paths.extend(editor_files.keys().cloned());
    // The game file is written last, so that a half-written folder is not mistaken for a game.
    paths.sort_by_key(|path| path == GAME_FILE);
    if let Some(taken) =
        paths.iter().rev().map(|path| folder.join(path)).find(|path| is_taken(path))
    {
        let advice = "nothing was written, so choose another folder";
        return Err(format!("`{}` is already there; {advice}", taken.display()));
    }
    let real_folder = output_folder(&folder)?;
    let title = title_for(&real_folder);
    for path in &paths {
        let mut bytes = match editor_files.get(path) {
            Some(text) => text.as_bytes().into(),
            None => source.read(path)?,
        };
        if path == GAME_FILE {
            bytes = retitled(&decode_text(&bytes)?, &title)?.into_bytes().into();
        }
        let target = real_folder.join(path);
        write_new(&target, &bytes).map_err(|error| write_error(&target, error))?;
    }
    print(format_args!(
        "Made {title} in `{}`: {} files. There, try:",
        folder.display(),
        paths.len()
    ));
    print(
        "  quillon                                play it; each file takes effect as you save it",
    );
    print("  quillon import MODEL.glb --name NAME   bring in a character of your own");
    Ok(())
}

fn title_for(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().replace('-', " ");
    Some(label_from_name(name.trim()))
        .filter(|title| !title.is_empty())
        .unwrap_or("New game".into())
}

/// The name has a random part, because two games may have the same title.
fn unique_save_folder(title: &str) -> String {
    let random = RandomState::new().hash_one(title) >> 16;
    format!("{}-{random:012x}", folder_for(title))
}

/// Sets the title and the save folder, and preserves the file's comments and layout.
fn retitled(game_file: &str, title: &str) -> Result<String, String> {
    let mut game: DocumentMut = game_file.parse().map_err(|error| format!("{error}"))?;
    for (key, text) in [("title", title), ("save_folder", &unique_save_folder(title))] {
        if let Some(value) = game.get_mut(key).and_then(|item| item.as_value_mut()) {
            let decor = value.decor().clone();
            *value = Value::from(text);
            *value.decor_mut() = decor;
        }
    }
    Ok(game.to_string())
}
