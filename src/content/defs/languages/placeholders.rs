//! The parts of a text between braces, which are replaced when it is drawn.

use std::collections::BTreeSet;

/// Each placeholder with its braces. A `{` that is never closed counts as one too.
fn placeholders(mut text: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    while let Some((_, rest)) = text.split_once('{') {
        let Some((name, after)) = rest.split_once('}') else {
            found.insert("{".into());
            break;
        };
        // `{ jump }` names a button, but `{ }` is not replaced by anything.
        let name = if name.trim().is_empty() { name } else { name.trim() };
        found.insert(format!("{{{name}}}"));
        text = after;
    }
    found
}

/// A translation may reorder or repeat its source's placeholders, but not drop or add one.
pub fn compare(source: &str, translation: &str) -> Result<(), String> {
    let (wanted, found) = (placeholders(source), placeholders(translation));
    match (wanted.difference(&found).next(), found.difference(&wanted).next()) {
        (None, None) => Ok(()),
        (_, Some(extra)) if extra == "{" => Err("a `{` is never closed; add `}`".into()),
        (Some(lost), Some(extra)) => {
            Err(format!("the source text has `{lost}`, not `{extra}`; leave it untranslated"))
        }
        (Some(lost), None) => Err(format!("this translation lacks `{lost}`; put it back")),
        (None, Some(extra)) => Err(format!("the source text has no `{extra}`; take it out")),
    }
}

/// The part of a text that is drawn as letters.
pub fn without_placeholders(text: &str) -> String {
    let mut parts = text.split('{');
    let first = parts.next();
    let rest = parts.map(|part| part.split_once('}').map_or(part, |(_, after)| after));
    first.into_iter().chain(rest).collect()
}
