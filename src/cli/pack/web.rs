//! Writes a page that plays a game in a browser. It is static files, which ask nothing of their host.

use std::collections::BTreeMap;
use std::path::Path;

use include_dir::{Dir, include_dir};
use serde_json::json;
use xxhash_rust::xxh3::Xxh3;

use super::runtime;
use crate::content::files::{FileFinder, archive, write_error, write_new};
use crate::content::{AssetCache, Content, Files, Names};
use crate::session::launch::load_failure;

pub const PAGE_FILE: &str = "index.html";
/// What wasm-bindgen writes beside the runtime.
const GLUE_FILE: &str = "quillon.js";
const ICON_FILE: &str = "icon.png";
/// The place in the page for all that differs between games.
const PLACEHOLDER: &str = "<!-- game -->";
/// Some hosts refuse a file of over 25 MB.
const MAX_PART_BYTES: usize = 20_000_000;
const COMPRESSION_LEVEL: u8 = 6;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

/// `game` holds only what is shipped. Returns a line that describes each file written.
pub fn write(
    folder: &Path,
    runtime: &Path,
    game: &Files,
    has_debugger: bool,
) -> Result<Vec<String>, String> {
    let mut cache = AssetCache::default();
    let whole = Content::load(game, Names::default(), &mut cache);
    let content = whole.content.ok_or_else(|| load_failure(&whole.problems))?;
    // The start level may need a name that only a later one declares. Then the title waits for all.
    let title = Content::load_title(game, &mut cache);
    let is_early = |path: &&String| title.as_ref().is_none_or(|it| it.files.contains_key(*path));
    let (early, late): (Vec<_>, Vec<_>) = content.files.keys().partition(is_early);
    // A level is known by its file's name, even while it is not loaded.
    let (levels, late): (Vec<_>, Vec<_>) =
        late.into_iter().partition(|path| path.to_lowercase().starts_with("data/levels/"));

    let mut files = BTreeMap::from([(
        GLUE_FILE.to_owned(),
        runtime::read(&runtime.with_file_name(GLUE_FILE))?,
    )]);
    let scripts = PAGE.files().filter(|file| file.path().extension().is_some_and(|it| it == "js"));
    files.extend(scripts.map(|file| (file.path().display().to_string(), file.contents().into())));
    files.extend(icon(&content).map(|png| (ICON_FILE.into(), png)));
    let mut download = |name: &str, bytes: Vec<u8>| {
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&bytes, COMPRESSION_LEVEL);
        let mut names = Vec::new();
        for (index, part) in packed.chunks(MAX_PART_BYTES).enumerate() {
            // A host may unpack, or pack again, a file whose name says that it is compressed.
            names.push(format!("{name}-{}.bin", index + 1));
            files.insert(names[index].clone(), part.into());
        }
        json!({ "files": names, "bytes": packed.len() })
    };
    let mut pack = json!({
        "runtime": download("runtime", runtime::read(runtime)?),
        "title": download("title", archive_of(game, &[early, levels].concat())?),
        "rest": download("rest", archive_of(game, &late)?),
        "shows_title_early": title.is_some(),
        "has_debugger": has_debugger,
    });

    // The folder's name changes with its files, so a browser's cache never mixes two versions.
    let mut hash = Xxh3::new();
    files.values().for_each(|bytes| hash.update(bytes));
    let inner = format!("game-{:08x}", hash.digest() as u32);
    pack["folder"] = inner.as_str().into();
    let icon = if files.contains_key(ICON_FILE) {
        format!("{inner}/{ICON_FILE}")
    } else {
        "data:,".into()
    };
    let page = page(&content.title, &icon, &pack.to_string());
    let files = files.into_iter().map(|(name, bytes)| (format!("{inner}/{name}"), bytes));
    let write = |(name, bytes): (String, Vec<u8>)| {
        let path = folder.join(&name);
        write_new(&path, &bytes).map_err(|error| write_error(&path, error))?;
        Ok(format!("{name} ({} KB)", bytes.len().div_ceil(1000)))
    };
    files.chain([(PAGE_FILE.into(), page.into_bytes())]).map(write).collect()
}

fn archive_of(game: &Files, paths: &[&String]) -> Result<Vec<u8>, String> {
    let finder = FileFinder::new(game);
    let files: Vec<_> = paths.iter().map(|path| finder.read(path)).collect::<Result<_, _>>()?;
    Ok(archive(&Vec::from_iter(files.iter().map(|(path, bytes)| (path.as_str(), &**bytes)))))
}

fn icon(content: &Content) -> Option<Vec<u8>> {
    let mut png = std::io::Cursor::new(Vec::new());
    content.identity.icon.as_ref()?.icon()?.write_to(&mut png, image::ImageFormat::Png).ok()?;
    Some(png.into_inner())
}

/// Only the title is the user's text. The page's script copies it elsewhere as text.
fn page(title: &str, icon: &str, pack: &str) -> String {
    let title = title.replace('&', "&amp;").replace('<', "&lt;");
    let head = format!(
        "<title>{title}</title>\n<link rel=\"icon\" href=\"{icon}\">\n\
        <script type=\"application/json\" id=\"pack\">{pack}</script>"
    );
    include_str!("../../../web/index.html").replacen(PLACEHOLDER, &head, 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::files::MemoryFolder;
    use crate::session::launch::LiveContent;
    use crate::sim::tests::lab::Game;

    #[test]
    fn a_title_stays_text() {
        let page = page("</title><script>a&lt;b</script><!-- game -->", "data:,", "{}");
        let escaped = "<title>&lt;/title>&lt;script>a&amp;lt;b&lt;/script>&lt;!-- game --></title>";
        assert!(page.contains(escaped) && !page.contains(PLACEHOLDER), "{page}");
    }

    #[test]
    fn the_title_loads_before_a_later_levels_model_arrives_and_then_the_game_reloads_as_edited() {
        let (game, output) = (Game::new(""), tempfile::tempdir().unwrap());
        game.write("assets/late.gltf", game.read("assets/rig.gltf"));
        let decor = "extends = 'room'\ndecor = [{ model = 'late.gltf', position = [0, 0, 9] }]";
        game.write("data/levels/later.toml", decor);
        for name in ["quillon.wasm", GLUE_FILE] {
            std::fs::write(output.path().join(name), name).unwrap();
        }
        let (site, runtime) = (output.path().join("site"), output.path().join("quillon.wasm"));
        let listing = write(&site, &runtime, &Files::Folder(game.0.path().into()), false).unwrap();
        let download = |name: &str| {
            let line = listing.iter().find(|line| line.contains(name)).unwrap();
            let packed = std::fs::read(site.join(line.split(' ').next().unwrap())).unwrap();
            miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap()
        };
        assert_eq!(download("runtime-1"), b"quillon.wasm");

        let memory = MemoryFolder::default();
        let files = Files::Memory(memory.clone());
        memory.unpack(&download("title-1"), false).unwrap();
        let (mut live, title) = LiveContent::watch(&files);
        assert!(files.read("assets/late.gltf").is_err());
        assert_eq!(title.content.unwrap().levels.len(), 1);
        assert!(live.is_partial() && live.next_load().is_none());

        memory.unpack(&download("rest-1"), true).unwrap();
        let (whole, on_disk) = (live.next_load().unwrap().content.unwrap(), game.load());
        assert_eq!(whole.hash(), on_disk.hash());
        assert!(whole.names.texts().eq(on_disk.names.texts()));
        assert!(!live.is_partial() && live.next_load().is_none());

        files.write("data/levels/later.toml", b"extends = 'nothing'").unwrap();
        assert!(live.next_load().unwrap().problems[0].message.contains("nothing"));
    }
}
