//! Tells licences, credits and readmes from a game's other documents, by their names.

use super::{Files, fold};

const NOTICE_WORDS: [&str; 13] = [
    "licence",
    "licences",
    "license",
    "licenses",
    "unlicense",
    "copying",
    "copyright",
    "notice",
    "notices",
    "credits",
    "attribution",
    "readme",
    "ofl",
];
/// What may follow one of those: the parts of licences' names, and a few common qualifiers.
const QUALIFIERS: &str = "agpl apache artistic boost bsd bsl by cc clause epl gpl isc later \
    lesser lgpl gplv lgplv agplv lib llvm exception mit mpl nc nd only or and sa sil ubuntu ufl unicode wtfpl zlib v \
    third party thirdparty rd art assets audio code font fonts models music sounds textures \
    en de es fr it ja ko pl pt ru zh";
const TEXT_EXTENSIONS: [&str; 6] = ["txt", "md", "rst", "rtf", "html", "pdf"];

/// The notices at the game's top, in its top-level notice folders, and under `assets/` and `data/`.
pub fn notices(files: &Files) -> Vec<String> {
    let (folders, mut paths): (Vec<_>, Vec<_>) = files
        .list("")
        .into_iter()
        .partition(|name| files.on_disk(name).is_none_or(|path| path.is_dir()));
    let is_searched = |name: &&String| {
        ["assets", "data"].contains(&fold(name).as_str()) || is_notice_name(&fold(name))
    };
    paths.extend(folders.iter().filter(is_searched).flat_map(|name| files.walk(name)));
    paths.retain(|path| is_notice(path));
    paths
}

fn is_notice(path: &str) -> bool {
    let path = fold(path);
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", &path));
    let stem = match name.rsplit_once('.') {
        Some((stem, extension)) if TEXT_EXTENSIONS.contains(&extension) => stem,
        // As in `LICENSE-APACHE-2.0` and `COPYING.LESSER`.
        Some((_, extension)) if !is_qualifier_list(extension) => return false,
        _ => name,
    };
    // A file in `LICENSES/` is named after its licence or its subject, so only its folder can tell.
    let is_in_notice_folder =
        folders.split('/').any(|folder| is_notice_name(folder) && is_qualifier_list(folder));
    is_notice_name(stem) || (is_in_notice_folder && !hints_at_private_file(stem))
}

/// A notice word, which any subject may come before and only qualifiers may follow.
fn is_notice_name(stem: &str) -> bool {
    let words: Vec<_> = words(stem).collect();
    let last_subject = words.iter().rposition(|word| !is_qualifier(word));
    let tail = &words[last_subject.map_or(0, |index| index + 1)..];
    tail.iter().any(|word| NOTICE_WORDS.contains(word)) && !hints_at_private_file(stem)
}

fn hints_at_private_file(stem: &str) -> bool {
    const HINTS: &str = "key keys serial serials password passwords secret secrets private \
        internal draft drafts todo ideas notes spoilers invoice receipt";
    words(stem).any(|word| HINTS.split(' ').any(|hint| hint == word))
}

fn is_qualifier_list(text: &str) -> bool {
    words(text).all(is_qualifier)
}

fn is_qualifier(word: &str) -> bool {
    NOTICE_WORDS.contains(&word) || QUALIFIERS.split(' ').any(|qualifier| qualifier == word)
}

/// Digits separate words too, so version numbers drop out.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn licences_credits_and_readmes_are_notices() {
        let paths = "LICENSE LICENSE-MIT LICENSE-APACHE-2.0 COPYING.LESSER CREDITS.md README.txt \
            THIRD_PARTY_NOTICES.txt LICENSE.CC0.txt LICENSE-GPLv3 assets/fonts/OFL.txt \
            assets/fonts/Inter-OFL.txt assets/models/Knight_credits.txt LICENSES/CC-BY-4.0 \
            assets/licences/kenney.md LICENSES/GPL-3.0-or-later.txt";
        for path in paths.split(' ') {
            assert!(is_notice(path), "{path}");
        }
    }

    #[test]
    fn a_name_that_only_contains_such_a_word_is_not() {
        let paths = "roofline_ideas.txt steam_license_keys.txt license_keys.txt license.key \
            assets/heroflame/plan.txt assets/unnoticed_ending_spoilers.md notice_board.txt \
            assets/notice_board/quests.txt credits_scene_script.md assets/credits.blend \
            licenses/steam_keys.txt private_readme.md assets/end_credits/script.txt mit.txt";
        for path in paths.split(' ') {
            assert!(!is_notice(path), "{path}");
        }
    }
}
