//! Where a game's files come from: a folder, or one of the games inside the binary.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::unknown_name;

static DEMO_DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");
static DEMO_ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static STARTER_DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/starter/data");
const BORROWED: &str = include_str!("../../starter/borrowed.txt");

const LARGEST_FILE: u64 = 512 << 20;

/// Paths are relative to the game's folder, and are matched without regard to letter case or the
/// kind of slash, so that a game made on one system opens on the others.
#[derive(Clone, Debug)]
pub enum Files {
    Folder(PathBuf),
    Demo,
    /// What `quillon new` writes, laid over the demo. It can read any of the demo's files, and
    /// lists only the data files that it borrows.
    Starter,
}

impl Files {
    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::Folder(folder) => Some(folder),
            Self::Demo | Self::Starter => None,
        }
    }

    /// The error says what is wrong with the path and names the nearest file.
    pub fn read(&self, path: &str) -> Result<Cow<'static, [u8]>, String> {
        let path = self.locate(path)?;
        let Self::Folder(folder) = self else {
            let file = self.trees(&path).find_map(|(tree, inner)| tree.get_file(inner));
            return file.map(|file| file.contents().into()).ok_or(format!("`{path}` is a folder"));
        };
        let unreadable = |error| format!("cannot read `{path}`: {error}");
        let metadata = folder.join(&path).metadata().map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(format!("`{path}` is not a file"));
        }
        if metadata.len() > LARGEST_FILE {
            return Err(format!("`{path}` is over the limit of {} MB", LARGEST_FILE >> 20));
        }
        fs::read(folder.join(&path)).map(Cow::Owned).map_err(unreadable)
    }

    /// Where a file is on the disk. The demo's are nowhere.
    pub fn on_disk(&self, path: &str) -> Option<PathBuf> {
        Some(self.folder()?.join(self.locate(path).ok()?))
    }

    /// The sorted names in a folder, leaving out editors' droppings. None if it is absent.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let Ok(folder) = self.locate(folder) else { return Vec::new() };
        let mut names = self.entries(&folder);
        names.retain(|name| !is_editor_dropping(name));
        if matches!(self, Self::Starter) {
            names.retain(|name| starter_lists(&Path::new(&folder).join(name)));
        }
        names
    }

    /// The path of every file in a folder and the folders within it.
    pub fn walk(&self, folder: &str) -> Vec<String> {
        /// A link can make a folder hold itself.
        const DEEPEST_FOLDER: usize = 10;
        let paths = self.list(folder).into_iter().map(|name| format!("{folder}/{name}"));
        let within = |path: String| match self.is_folder(&path) {
            true if path.matches('/').count() < DEEPEST_FOLDER => self.walk(&path),
            true => Vec::new(),
            false => vec![path],
        };
        paths.flat_map(within).collect()
    }

    fn is_folder(&self, path: &str) -> bool {
        match self {
            Self::Folder(root) => self.locate(path).is_ok_and(|path| root.join(path).is_dir()),
            _ => self.trees(path).any(|(tree, inner)| tree.get_dir(inner).is_some()),
        }
    }

    /// The path as it is really spelt.
    fn locate(&self, path: &str) -> Result<String, String> {
        let path = normalise(path)?;
        let mut found = String::new();
        for wanted in path.split_terminator('/') {
            let names = self.entries(&found);
            let lower = wanted.to_lowercase();
            let exact = names.iter().find(|name| *name == wanted);
            let Some(name) =
                exact.or_else(|| names.iter().find(|name| name.to_lowercase() == lower))
            else {
                let rest = path.split('/').skip(found.matches('/').count() + 1);
                let rest: String = rest.flat_map(|part| ["/", part]).collect();
                let names = names.iter().filter(|name| !is_editor_dropping(name));
                let choices: Vec<_> = names.map(|name| format!("{found}{name}{rest}")).collect();
                return Err(match rest.is_empty() && !choices.is_empty() {
                    true => unknown_name("file", &path, choices),
                    false => format!("no file `{path}`"),
                });
            };
            found = format!("{found}{name}/");
        }
        found.pop();
        Ok(found)
    }

    fn entries(&self, folder: &str) -> Vec<String> {
        let name = |path: &Path| Some(path.file_name()?.to_str()?.to_owned());
        let mut names: Vec<String> = match self {
            Self::Folder(root) => {
                let entries = fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
                entries.filter_map(|entry| name(&entry.path())).collect()
            }
            _ if folder.is_empty() => vec!["assets".into(), "data".into()],
            _ => self
                .trees(folder.trim_end_matches('/'))
                .filter_map(
                    |(tree, inner)| if inner.is_empty() { Some(tree) } else { tree.get_dir(inner) },
                )
                .flat_map(|dir| dir.entries().iter().filter_map(|entry| name(entry.path())))
                .collect(),
        };
        names.sort();
        names.dedup();
        names
    }

    /// The embedded trees that a path may be in, uppermost first, and the path inside them.
    fn trees<'a>(&self, path: &'a str) -> impl Iterator<Item = (&'static Dir<'static>, &'a str)> {
        let (top, inner) = path.split_once('/').unwrap_or((path, ""));
        let trees = match (self, top) {
            (Self::Starter, "data") => vec![&STARTER_DATA, &DEMO_DATA],
            (_, "data") => vec![&DEMO_DATA],
            (_, "assets") => vec![&DEMO_ASSETS],
            _ => Vec::new(),
        };
        trees.into_iter().map(move |tree| (tree, inner))
    }
}

fn starter_lists(path: &Path) -> bool {
    let Ok(inner) = path.strip_prefix("data") else { return true };
    STARTER_DATA.contains(inner) || BORROWED.lines().any(|own| Path::new(own).starts_with(path))
}

/// Forward slashes and no `.` or `..`. A path that climbs out of the game is refused.
pub fn normalise(path: &str) -> Result<String, String> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." {
            parts.push(part);
        } else if parts.pop().is_none() {
            return Err(format!("`{path}` leaves the game's folder; copy the file into it"));
        }
    }
    Ok(parts.join("/"))
}

/// Writes a file whole or not at all. A link stays a link, and the file keeps its permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    // Two copies of the game may be saving at once. Loading and watching pass over this ending.
    let draft = path.with_extension(format!("{}.tmp", std::process::id()));
    let write = || {
        let mut file = File::create(&draft)?;
        if let Ok(old) = path.metadata() {
            file.set_permissions(old.permissions()).ok();
        }
        file.write_all(bytes)?;
        file.sync_all()
    };
    write().and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Swap, lock and backup files.
pub fn is_editor_dropping(name: &str) -> bool {
    let endings = ["~", ".swp", ".swx", ".tmp", ".bak", ".blend1", "___jb_tmp___", "___jb_old___"];
    name.starts_with(['.', '#', '~'])
        || name == "4913"
        || endings.iter().any(|end| name.ends_with(end))
}

/// UTF-8, or UTF-16 as Windows editors write it, without the byte-order mark.
pub fn decode_text(bytes: &[u8]) -> Result<String, String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|pair| unit(*pair)).collect();
        String::from_utf16(&units).ok()
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => String::from_utf8(rest.to_vec()).ok(),
    }
    .map(|text| if text.contains('\n') { text } else { text.replace('\r', "\n") })
    .ok_or_else(|| "this is not Unicode text; save it as UTF-8".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_forgive_case_and_slashes_and_stay_inside() {
        let folder = Files::Folder(env!("CARGO_MANIFEST_DIR").into());
        for files in [Files::Demo, folder] {
            assert_eq!(
                files.read("Data\\fx\\..\\GAME.toml"),
                Ok(include_bytes!("../../data/game.toml")[..].into())
            );
            assert!(
                files
                    .read("data/gaem.toml")
                    .unwrap_err()
                    .ends_with("did you mean `data/game.toml`?")
            );
            assert!(files.read("data/../../x").unwrap_err().contains("leaves the game's folder"));
            assert!(files.read("data").is_err());
        }
    }

    #[test]
    fn text_is_read_as_editors_save_it() {
        for bytes in
            [&b"\xC3\xA9"[..], b"\xEF\xBB\xBF\xC3\xA9", b"\xFF\xFE\xE9\x00", b"\xFE\xFF\x00\xE9"]
        {
            assert_eq!(decode_text(bytes).as_deref(), Ok("é"));
        }
        assert!(decode_text(b"\xE9 ").is_err());
        assert_eq!(decode_text(b"a\rb\r").as_deref(), Ok("a\nb\n"));
    }
}
