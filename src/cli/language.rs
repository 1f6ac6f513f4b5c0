//! `quillon language`: writes a language file, or adds the texts that it lacks.

use std::collections::HashSet;

use toml_edit::{DocumentMut, Item, Key, Table, value};

use super::{count, print};
use crate::content::files::{TextFile, write_atomically, write_error};
use crate::content::{
    AssetCache, Content, Files, Loaded, Names, Problem, SourceMap, SourceText, TextOrigin,
    languages, source_texts, texts_to_translate,
};
use crate::session::launch::load_failure;

const MAX_NAME_LENGTH: usize = 40;

#[derive(clap::Args)]
pub struct Arguments {
    /// The name of the file in data/languages/, such as `de` or `pt-BR`
    #[arg(value_parser = language_name)]
    name: String,
}

fn language_name(name: &str) -> Result<String, String> {
    let name = name.strip_suffix(".toml").unwrap_or(name);
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    if !is_plain || !name.starts_with(char::is_alphabetic) || name.len() > MAX_NAME_LENGTH {
        return Err(format!(
            "use up to {MAX_NAME_LENGTH} letters, digits, `-` and `_`, and start with a letter"
        ));
    }
    match name.eq_ignore_ascii_case(languages::ORIGINAL) {
        true => Err("this means the game's own language; choose another name".into()),
        false => Ok(name.into()),
    }
}

pub fn run(files: &Files, Arguments { name }: Arguments) -> Result<(), String> {
    let no_game = "there is no game here to write to; run this in its folder, or give --game DIR";
    let folder = files.folder().ok_or(no_game)?;
    let (Loaded { content, problems }, sources) =
        Content::load_with_sources(files, Names::default(), &mut AssetCache::default());
    Problem::report(&problems);
    let content = content.ok_or_else(|| load_failure(&problems))?;
    let language = content.languages.find(&name).ok();
    let name = language.map_or(&name, |language| &language.name);
    let path = languages::path_of(name);

    let texts = source_texts(&content, &sources);
    let needed = texts_to_translate(&texts);
    let lacking = language.map_or_else(|| needed.clone(), |language| language.lacks(&needed));
    // This includes the keys that the file inherits, and those that await a translation.
    let document = sources.outline.document(&format!("{}/{name}", languages::FOLDER));
    let entries = document.into_iter().flat_map(|document| document.select("text.*"));
    let listed: HashSet<&str> = entries.map(|entry| entry.key()).collect();
    let added: Vec<_> =
        lacking.iter().copied().filter(|source| !listed.contains(source.text.as_str())).collect();

    if !added.is_empty() {
        let bytes = match language {
            Some(_) => files.read(&path)?.into_owned(),
            None => new_file(name).into_bytes(),
        };
        let needs_fixing = |error| format!("`{path}` must be fixed first: {error}");
        // Saving would turn bytes that could not be decoded into U+FFFD.
        let file = TextFile::decode(&bytes).well_formed().map_err(needs_fixing)?;
        let text = append(&file.text, &added, &sources).map_err(needs_fixing)?;
        let bytes = file.encode(&text);
        // A file that no longer loads would stop the whole game from loading.
        TextFile::decode_data(&bytes).map_err(|error| format!("`{path}` cannot grow: {error}"))?;
        let new_path = || {
            let parent = files.on_disk(&format!("data/{}", languages::FOLDER));
            let parent = parent.or_else(|| Some(files.on_disk("data")?.join(languages::FOLDER)));
            parent.map_or_else(|| folder.join(&path), |parent| parent.join(format!("{name}.toml")))
        };
        let target = files.on_disk(&path).unwrap_or_else(new_path);
        write_atomically(&target, &bytes).map_err(|error| write_error(&target, error))?;
    }
    let (added, left) = (count(added.len(), "text"), lacking.len());
    print(format_args!(
        "Added {added} to `{path}`. Left to translate: {left} of {}.",
        needed.len()
    ));
    Ok(())
}

fn new_file(name: &str) -> String {
    format!(
        "# The language's name in that language.\ntitle = \"{name}\"\n\n\
        # Write each translation between the empty quotes. Keep whatever is in braces as it is.\n\
        [text]\n"
    )
}

/// Adds an empty translation of each text, under a comment that says where it comes from.
fn append(file: &str, texts: &[&SourceText], sources: &SourceMap) -> Result<String, String> {
    let parsed = file.replace("\r\n", "\n").parse::<DocumentMut>();
    let mut document = parsed.map_err(|error| error.message().to_owned())?;
    let item = document.entry("text").or_insert(Item::Table(Table::new()));
    // An inline table could hold neither comments nor a line for each text.
    let is_inline = item.is_inline_table();
    let table = std::mem::take(item).into_table().map_err(|_| "`text` is not a table")?;
    let mut groups: Vec<(&str, &SourceText)> =
        texts.iter().map(|&source| (heading(source, sources), source)).collect();
    groups.sort_by_key(|(heading, _)| *heading);
    let (mut table, mut last_heading) = (table, None);
    for (heading, source) in groups {
        // The key is always quoted, so that the file reads evenly.
        let quoted = serde_json::Value::from(source.text.as_str()).to_string();
        let key = quoted.parse::<Key>().ok().filter(|key| key.get() == source.text);
        let mut key = key.unwrap_or_else(|| Key::new(&source.text));
        if last_heading.replace(heading) != Some(heading) {
            key.leaf_decor_mut()
                .set_prefix(format!("\n# {}\n", heading.replace(char::is_control, " ")));
        }
        table.insert_formatted(&key, value(""));
    }
    *item = Item::Table(table);
    if let Some(mut key) = document.key_mut("text").filter(|_| is_inline) {
        key.leaf_decor_mut().clear();
    }
    let text = document.to_string();
    Ok(if file.contains("\r\n") { text.replace('\n', "\r\n") } else { text })
}

/// Definitions that hold one title each are grouped by folder.
fn heading<'a>(source: &SourceText, sources: &'a SourceMap) -> &'a str {
    match &source.origin {
        TextOrigin::BuiltIn(group) => group,
        TextOrigin::File(span) => {
            let (path, _) = sources.origin(span);
            let folder = path.rsplit_once('/').map_or(path, |(folder, _)| folder);
            let is_grouped = folder.contains('/') && !folder.eq_ignore_ascii_case("data/levels");
            if is_grouped { folder } else { path }
        }
    }
}
