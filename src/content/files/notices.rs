//! Tells licences, credits and readmes from a game's other documents.

use super::{Files, TextFile, fold};

const NOTICE_WORDS: [&str; 14] = [
    "authors",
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
const LICENCE_WORDS: [&str; 4] = ["licence", "licences", "license", "licenses"];
const PRIVATE_WORDS: &str = "key keys serial serials codes password passwords secret secrets \
    private internal draft drafts todo ideas notes spoilers invoice receipt contract contracts nda";
/// Every common licence has one of these, and so do most lines of credit.
const LEGAL_PHRASES: [&str; 19] = [
    "made by",
    "created by",
    "model by",
    "music by",
    "art by",
    "copyright",
    "©",
    "public domain",
    "creative commons",
    "creativecommons",
    "cc0",
    "cc-by",
    "cc by",
    "licensed under",
    "permission is hereby",
    "redistribut",
    "mit license",
    "apache license",
    "font license",
];

/// How sure a file's path makes it that the file is a notice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evidence {
    Certain,
    /// It may be somebody's own licence or notice, so only its text can tell.
    Possible,
    /// It is named or placed as a notice is, but a word in its path suggests a private file.
    Private,
}

impl Evidence {
    /// Says why a file with these bytes is not a notice.
    pub fn check(self, bytes: &[u8]) -> Result<(), String> {
        let is_legal = |text: String| LEGAL_PHRASES.iter().any(|phrase| text.contains(phrase));
        match self {
            Self::Certain => Ok(()),
            Self::Possible if is_legal(TextFile::decode(bytes).text.to_lowercase()) => Ok(()),
            Self::Possible => Err("it does not read like a licence or credits".into()),
            Self::Private => Err("a word in its path suggests that it is private".into()),
        }
    }
}

/// Files that may be notices: at the game's top, in its top-level notice folders, and under
/// `assets/` and `data/`.
pub fn notices(files: &Files) -> Vec<(String, Evidence)> {
    let (folders, mut paths): (Vec<_>, Vec<_>) = files
        .list("")
        .into_iter()
        .partition(|name| files.on_disk(name).is_none_or(|path| path.is_dir()));
    let is_searched = |name: &&String| {
        ["assets", "data"].contains(&fold(name).as_str()) || is_notice_name(&fold(name))
    };
    paths.extend(folders.iter().filter(is_searched).flat_map(|name| files.walk(name)));
    paths.into_iter().filter_map(|path| evidence(&path).map(|found| (path, found))).collect()
}

fn evidence(path: &str) -> Option<Evidence> {
    let path = fold(path);
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", &path));
    let stem = match name.rsplit_once('.') {
        Some((stem, extension)) if TEXT_EXTENSIONS.contains(&extension) => stem,
        // As in `LICENSE-APACHE-2.0` and `COPYING.LESSER`.
        Some((_, extension)) if !is_qualifier_list(extension) => return None,
        _ => name,
    };
    let is_in_notice_folder =
        folders.split('/').any(|folder| is_notice_name(folder) && is_qualifier_list(folder));
    let is_named = is_notice_name(stem)
        || words(stem).next().is_some_and(|word| LICENCE_WORDS.contains(&word));
    if !is_named && !is_in_notice_folder {
        return None;
    }
    if words(&path).any(|word| PRIVATE_WORDS.split(' ').any(|private| private == word)) {
        return Some(Evidence::Private);
    }
    Some(if is_named && is_qualifier_list(stem) { Evidence::Certain } else { Evidence::Possible })
}

/// A notice word, which any subject may come before and only qualifiers may follow.
fn is_notice_name(stem: &str) -> bool {
    let words: Vec<_> = words(stem).collect();
    let last_subject = words.iter().rposition(|word| !is_qualifier(word));
    let tail = &words[last_subject.map_or(0, |index| index + 1)..];
    tail.iter().any(|word| NOTICE_WORDS.contains(word))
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

    const LICENCE: &str = "Licensed under CC BY 4.0.";

    fn is_notice(path: &str, text: &str) -> bool {
        evidence(path).is_some_and(|found| found.check(text.as_bytes()).is_ok())
    }

    #[test]
    fn a_file_that_only_its_folder_or_a_subject_vouches_for_must_read_like_a_licence() {
        let paths = "licenses/id_rsa assets/credits/ending_script.txt drivers_license.pdf \
            steam_license.txt eviction_notice.txt unpaid_credits.txt License-Kenney.txt";
        for path in paths.split(' ') {
            assert!(!is_notice(path, "ABCD-1234") && is_notice(path, LICENCE), "{path}");
        }
        assert!(is_notice("Knight_credits.txt", "Made by us") && is_notice("AUTHORS", ""));
    }

    #[test]
    fn licences_credits_and_readmes_are_notices() {
        let paths = "LICENSE LICENSE-MIT LICENSE-APACHE-2.0 COPYING.LESSER CREDITS.md README.txt \
            THIRD_PARTY_NOTICES.txt LICENSE.CC0.txt LICENSE-GPLv3 assets/fonts/OFL.txt \
            assets/fonts/Inter-OFL.txt assets/models/Knight_credits.txt LICENSES/CC-BY-4.0 \
            assets/licences/kenney.md LICENSES/GPL-3.0-or-later.txt";
        for path in paths.split(' ') {
            assert!(is_notice(path, LICENCE), "{path}");
        }
    }

    #[test]
    fn a_name_that_only_contains_such_a_word_is_not() {
        let paths = "roofline_ideas.txt steam_license_keys.txt license_keys.txt license.key \
            assets/heroflame/plan.txt assets/unnoticed_ending_spoilers.md notice_board.txt \
            assets/notice_board/quests.txt credits_scene_script.md assets/credits.blend \
            licenses/steam_keys.txt private_readme.md assets/end_credits/script.txt mit.txt \
            licenses/keys/steam.txt licenses/steam_codes.txt licenses/publisher_contract.pdf \
            assets/private/README.md assets/drafts/readme.txt";
        for path in paths.split(' ') {
            assert!(!is_notice(path, LICENCE), "{path}");
        }
    }
}
