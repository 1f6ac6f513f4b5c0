//! Text that rules show to players. It is kept as it is written, so that it can be translated.

use std::sync::Arc;

use super::NameKind;
use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::menus::label_from_name;
use crate::content::placeholders;

impl LoadContext<'_> {
    /// Text in which `{NAME}` is a button, or the viewer's count of a counter or an item.
    pub fn text(&mut self, text: &Name) -> Arc<str> {
        self.check_placeholders(text);
        self.plain_text(text)
    }

    pub fn check_placeholders(&mut self, text: &Name) {
        if placeholders::has_unclosed(text.get_ref()) {
            self.loader.error(text.span(), placeholders::UNCLOSED);
        }
        for (name, _) in placeholders::find(text.get_ref()) {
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

    /// A title, or else a label made of the name.
    pub(super) fn title(&mut self, title: &Option<Name>, name: &str) -> Arc<str> {
        title.as_ref().map_or_else(|| label_from_name(name).into(), |title| self.text(title))
    }

    /// Empty if there is none.
    pub fn optional_text(&mut self, text: &Option<Name>) -> Arc<str> {
        text.as_ref().map_or_else(Arc::default, |text| self.text(text))
    }
}
