//! Finds a game's notices (licences, credits and readmes) among its other documents.

use super::{Files, TextFile, fold_name};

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
/// Words that may follow a notice word: parts of licence names, and a few common qualifiers.
const QUALIFIERS: &str = "agpl apache artistic boost bsd bsl by cc clause epl gpl isc later \
    lesser lgpl gplv lgplv agplv lib llvm exception mit mpl nc nd only or and sa sil ubuntu ufl unicode wtfpl zlib v \
    third party thirdparty rd art assets audio code font fonts models music sounds textures \
    en de es fr it ja ko pl pt ru zh";
const TEXT_EXTENSIONS: [&str; 6] = ["txt", "md", "rst", "rtf", "html", "pdf"];
const LICENCE_WORDS: [&str; 4] = ["licence", "licences", "license", "licenses"];
const PRIVATE_WORDS: &str = "key keys serial serials codes password passwords secret secrets \
    private internal draft drafts todo ideas notes spoilers invoice receipt contract contracts nda";
/// Every common licence has one of these, and so do most lines of credit.
#[cfg_attr(not(feature = "client"), allow(dead_code))]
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

/// How likely a file is to be a notice, judging by its path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoticeConfidence {
    Certain,
    /// It could be a personal document, such as a driver's licence, so its text must be checked.
    Possible,
    /// It is named or placed like a notice, but a word in its path suggests a private file.
    Private,
}

impl NoticeConfidence {
    /// Fails with the reason if a file with these bytes is not a notice.
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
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

/// Finds possible notices in the game's root folder, in its top-level notice folders, and under
/// `assets/` and `data/`.
pub fn find_notices(files: &Files) -> Vec<(String, NoticeConfidence)> {
    let (folders, mut paths): (Vec<_>, Vec<_>) = files
        .list("")
        .into_iter()
        .partition(|name| files.on_disk(name).is_none_or(|path| path.is_dir()));
    let is_searched = |name: &&String| {
        ["assets", "data"].contains(&fold_name(name).as_str()) || is_notice_name(&fold_name(name))
    };
    paths.extend(folders.iter().filter(is_searched).flat_map(|name| files.walk(name)));
    paths
        .into_iter()
        .filter_map(|path| confidence(&path).map(|confidence| (path, confidence)))
        .collect()
}

fn confidence(path: &str) -> Option<NoticeConfidence> {
    let path = fold_name(path);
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
        return Some(NoticeConfidence::Private);
    }
    Some(if is_named && is_qualifier_list(stem) {
        NoticeConfidence::Certain
    } else {
        NoticeConfidence::Possible
    })
}

/// Whether a name has a notice word that is followed only by qualifiers. Anything may precede it.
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
        confidence(path).is_some_and(|confidence| confidence.check(text.as_bytes()).is_ok())
    }

    #[test]
    fn an_uncertain_notice_must_contain_legal_wording() {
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
    fn a_name_that_merely_contains_a_notice_word_is_not_a_notice() {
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
