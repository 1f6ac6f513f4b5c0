//! Text with placeholders for buttons, which are drawn as the player's current bindings.

use super::{ButtonNames, Buttons};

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
    pub fn parse(mut text: &str, buttons: &ButtonNames) -> Result<Self, String> {
        let mut parts = Vec::new();
        while let Some((before, rest)) = text.split_once('{') {
            let (name, after) = rest.split_once('}').ok_or("a `{` is never closed; add `}`")?;
            parts.push(PhrasePart::Text(before.into()));
            parts.push(match name.trim() {
                "move" => PhrasePart::Move,
                "look" => PhrasePart::Look,
                name => PhrasePart::Button(buttons.find(name)?),
            });
            text = after;
        }
        parts.push(PhrasePart::Text(text.into()));
        parts.retain(|part| *part != PhrasePart::Text(String::new()));
        Ok(Self { parts })
    }
}
