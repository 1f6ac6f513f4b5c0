//! Chooses which key or pad button to show the player for each action.

use std::sync::LazyLock;

use super::canvas::TextSpan;
use super::phrase::{Phrase, PhrasePart};
use crate::content::input::{Binding, Bindings, Buttons};
use crate::content::interface::HudText;

/// An action cannot be bound to a whole mouse or stick, but an input icon can show one.
static DEVICES: LazyLock<[Binding; 3]> = LazyLock::new(|| {
    ["mouse", "left_stick", "right_stick"]
        .map(|device| Binding { control: device.into(), modifier: None })
});

/// The current bindings, and the device that was used last.
#[derive(Clone, Copy)]
pub struct ControlScheme<'a> {
    pub bindings: &'a Bindings,
    pub is_on_pad: bool,
}

impl<'a> ControlScheme<'a> {
    /// The binding to show for a button.
    pub fn binding_for(&self, button: Buttons) -> Option<&'a Binding> {
        let (_, bindings) = self.bindings.buttons.iter().find(|(bound, _)| *bound == button)?;
        self.preferred(bindings)
    }

    pub fn binding_by_name(&self, button: &str) -> Option<&'a Binding> {
        self.binding_for(self.bindings.names.get(button)?)
    }

    /// The first binding on the active device or, if there is none, the first on any device.
    fn preferred(&self, bindings: &'a [Binding]) -> Option<&'a Binding> {
        bindings.iter().find(|binding| binding.is_on_pad() == self.is_on_pad).or(bindings.first())
    }

    /// Finds the buttons in a translated text. One that cannot be parsed is shown as it is.
    pub fn phrase(&self, text: &str) -> Phrase {
        Phrase::parse(text, &self.bindings.names)
            .unwrap_or_else(|_| Phrase { parts: vec![PhrasePart::Text(text.into())] })
    }

    /// Turns a phrase into rich text, with this player's input icons in place of its buttons.
    pub fn phrase_spans(&self, phrase: &'a Phrase, words: &'a HudText) -> Vec<TextSpan<'a>> {
        let [mouse, sticks @ ..] = &*DEVICES;
        let icon =
            |binding: Option<_>| binding.map_or(TextSpan::Text(&words.unbound), TextSpan::Icon);
        // Four directions on the same stick are shown as that stick.
        let direction_icons = |directions: [Option<&'a Binding>; 4]| {
            let has_all_directions = |stick: &&Binding| {
                directions.iter().all(|direction| {
                    direction.is_some_and(|binding| binding.control.starts_with(&stick.control))
                })
            };
            let stick = sticks.iter().find(has_all_directions);
            stick.map_or(directions.map(icon).into(), |stick| vec![TextSpan::Icon(stick)])
        };
        let movement = [Buttons::FORWARD, Buttons::LEFT, Buttons::BACKWARD, Buttons::RIGHT];
        let part_spans = |part: &'a PhrasePart| match part {
            PhrasePart::Text(text) => vec![TextSpan::Text(text)],
            PhrasePart::Button(button) => vec![icon(self.binding_for(*button))],
            PhrasePart::Move => direction_icons(movement.map(|button| self.binding_for(button))),
            PhrasePart::Look if self.is_on_pad => direction_icons(
                self.bindings.look.each_ref().map(|bindings| self.preferred(bindings)),
            ),
            PhrasePart::Look => vec![TextSpan::Icon(mouse)],
        };
        phrase.parts.iter().flat_map(part_spans).collect()
    }
}
