//! Text that rules show to players. It is kept as it is written, so that it can be translated.

use std::sync::Arc;

use super::NameKind;
use crate::content::context::LoadContext;
use crate::content::data::Name;

/// The names between braces in a text, each with the whole placeholder.
pub fn placeholders(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.match_indices('{').filter_map(|(start, _)| {
        let rest = &text[start + 1..];
        let length = rest.find(['{', '}']).filter(|&end| rest[end..].starts_with('}'))?;
        Some((rest[..length].trim(), &text[start..start + length + 2]))
    })
}

impl LoadContext<'_> {
    /// Text in which `{NAME}` is a button, or the viewer's count of a counter or an item.
    pub fn text(&mut self, text: &Name) -> Arc<str> {
        self.check_placeholders(text);
        self.plain_text(text)
    }

    pub fn check_placeholders(&mut self, text: &Name) {
        if text.get_ref().matches('{').count() > placeholders(text.get_ref()).count() {
            self.loader.error(text.span(), "a `{` is never closed; add `}`");
        }
        for (name, _) in placeholders(text.get_ref()) {
            let name = Name::new(text.span(), name.into());
            if !["move", "look"].contains(&name.get_ref().as_str()) {
                self.rulebook.check_later(NameKind::Placeholder, &name);
            }
        }
    }

    /// Text in which braces are not checked.
    pub fn plain_text(&mut self, text: &Name) -> Arc<str> {
        self.loader.shown_text(text).into()
    }

    /// Empty if there is none.
    pub fn optional_text(&mut self, text: &Option<Name>) -> Arc<str> {
        text.as_ref().map_or_else(Arc::default, |text| self.text(text))
    }
}
