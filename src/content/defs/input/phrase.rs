//! Text with placeholders for buttons, which are drawn as the player's current bindings.

use super::{ButtonNames, Buttons};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase {
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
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
            parts.push(Part::Text(before.into()));
            parts.push(match name.trim() {
                "move" => Part::Move,
                "look" => Part::Look,
                name => Part::Button(buttons.find(name)?),
            });
            text = after;
        }
        parts.push(Part::Text(text.into()));
        parts.retain(|part| *part != Part::Text(String::new()));
        Ok(Self { parts })
    }
}
