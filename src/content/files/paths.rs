//! Names and paths, as different systems and editors spell them.

use unicode_normalization::UnicodeNormalization;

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

/// With accents as keyboards type them. macOS may store a letter and its accent apart.
pub(super) fn composed(name: &str) -> String {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

/// The same for all spellings that some system takes for one name.
pub fn fold(name: &str) -> String {
    composed(name).to_lowercase()
}

/// Swap, lock and backup files, and what file managers leave behind.
pub fn is_editor_dropping(name: &str) -> bool {
    const WHOLE: [&str; 4] = ["4913", "thumbs.db", "desktop.ini", "__macosx"];
    const ENDINGS: [&str; 12] = [
        "swp", "swo", "swx", "crswap", "tmp", "bak", "old", "orig", "rej", "save", "autosave",
        "blend1",
    ];
    let name = name.to_ascii_lowercase();
    name.starts_with(['.', '#', '~'])
        || ["~", "___jb_tmp___", "___jb_old___"].iter().any(|end| name.ends_with(end))
        || WHOLE.contains(&name.as_str())
        || name.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.contains(&ending))
}
