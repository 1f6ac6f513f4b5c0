//! Normalises file names and paths, which systems and editors spell differently.

use unicode_normalization::UnicodeNormalization;

/// Converts a path to forward slashes, with no `.` or `..`. Fails if it leaves the game's folder.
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

/// Composes accents (Unicode NFC), because macOS may store a letter and its accent separately.
pub(super) fn to_nfc(name: &str) -> String {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

/// A key that is equal for all spellings that any file system treats as the same name.
pub fn fold_name(name: &str) -> String {
    to_nfc(name).to_lowercase()
}

/// Whether a name is that of a swap, lock or backup file, or of a file manager's metadata.
pub fn is_editor_temp_file(name: &str) -> bool {
    const NAMES: [&str; 4] = ["4913", "thumbs.db", "desktop.ini", "__macosx"];
    const EXTENSIONS: [&str; 12] = [
        "swp", "swo", "swx", "crswap", "tmp", "bak", "old", "orig", "rej", "save", "autosave",
        "blend1",
    ];
    let name = name.to_ascii_lowercase();
    name.starts_with(['.', '#', '~'])
        || ["~", "___jb_tmp___", "___jb_old___"].iter().any(|suffix| name.ends_with(suffix))
        || NAMES.contains(&name.as_str())
        || name.rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&extension))
}
