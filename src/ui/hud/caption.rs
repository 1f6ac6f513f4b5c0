//! Text that the HUD keeps from one tick to the next.

use std::fmt::Display;

use crate::content::Interface;
use crate::content::interface::TextTemplate;

/// It holds source text and is translated when drawn, so it follows a change of language.
#[derive(Clone, PartialEq)]
pub struct Caption {
    text: String,
    /// A number or a source text, which replaces `{}`.
    value: Option<String>,
}

impl Caption {
    pub fn new(text: impl Display) -> Self {
        Self { text: text.to_string(), value: None }
    }

    pub fn filled(template: &TextTemplate, value: impl Display) -> Self {
        Self { text: template.text().into(), value: Some(value.to_string()) }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn translated(&self, interface: &Interface) -> String {
        let text = interface.tr(&self.text);
        self.value.as_ref().map_or(text.into(), |value| text.replace("{}", interface.tr(value)))
    }
}
