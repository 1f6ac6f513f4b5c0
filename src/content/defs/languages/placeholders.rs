//! The parts of a text between braces, which are replaced when it is drawn.

use std::collections::BTreeSet;

use crate::content::placeholders::{UNCLOSED, find, has_unclosed, replace};

/// Each placeholder with its braces. A `{` that is never closed counts as one too.
fn placeholders(text: &str) -> BTreeSet<String> {
    // `{ jump }` names a button, but `{ }` is not replaced by anything.
    let found = find(text).map(|(name, range)| match name {
        "" => text[range].to_owned(),
        _ => format!("{{{name}}}"),
    });
    found.chain(has_unclosed(text).then(|| "{".to_owned())).collect()
}

/// A translation may reorder or repeat its source's placeholders, but not drop or add one.
pub fn compare(source: &str, translation: &str) -> Result<(), String> {
    let (wanted, found) = (placeholders(source), placeholders(translation));
    match (wanted.difference(&found).next(), found.difference(&wanted).next()) {
        (None, None) => Ok(()),
        (_, Some(extra)) if extra == "{" => Err(UNCLOSED.into()),
        (Some(lost), Some(extra)) => {
            Err(format!("the source text has `{lost}`, not `{extra}`; leave it untranslated"))
        }
        (Some(lost), None) => Err(format!("this translation lacks `{lost}`; put it back")),
        (None, Some(extra)) => Err(format!("the source text has no `{extra}`; take it out")),
    }
}

/// The part of a text that is drawn as letters.
pub fn without_placeholders(text: &str) -> String {
    replace(text, |_| Some(String::new()))
}
