//! Text with placeholders for buttons, which are drawn as the player's current bindings.

use crate::content::input::{ButtonNames, Buttons};
use crate::content::placeholders;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase {
    pub parts: Vec<PhrasePart>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PhrasePart {
    Text(String),
    /// Written as `{primary}`.
    Button(Buttons),
    /// `{move}`: the controls for walking.
    Move,
    /// `{look}`: the controls for turning the camera.
    Look,
}

impl Phrase {
    pub fn parse(text: &str, buttons: &ButtonNames) -> Result<Self, String> {
        let (mut parts, mut end) = (Vec::new(), 0);
        for (name, range) in placeholders::find(text) {
            parts.push(PhrasePart::Text(text[end..range.start].into()));
            parts.push(match name {
                "move" => PhrasePart::Move,
                "look" => PhrasePart::Look,
                name => PhrasePart::Button(buttons.find(name)?),
            });
            end = range.end;
        }
        parts.push(PhrasePart::Text(text[end..].into()));
        parts.retain(|part| *part != PhrasePart::Text(String::new()));
        Ok(Self { parts })
    }
}
