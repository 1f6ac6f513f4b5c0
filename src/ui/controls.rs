//! Which control to show a player for each button.

use std::sync::LazyLock;

use super::canvas::Piece;
use crate::content::input::{Binding, Bindings, Buttons};
use crate::content::interface::Words;
use crate::content::phrase::{Part, Phrase};

/// Nothing can be bound to a whole device, but a cap can show one.
static DEVICES: LazyLock<[Binding; 3]> = LazyLock::new(|| {
    ["mouse", "left_stick", "right_stick"]
        .map(|own| Binding { control: own.into(), modifier: None })
});

/// The bindings in force, and the device that was used last.
#[derive(Clone, Copy)]
pub struct Controls<'a> {
    pub bindings: &'a Bindings,
    pub is_on_pad: bool,
}

impl<'a> Controls<'a> {
    pub fn of(&self, button: Buttons) -> Option<&'a Binding> {
        let (_, bound) = self.bindings.buttons.iter().find(|(own, _)| *own == button)?;
        self.among(bound)
    }

    pub fn named(&self, button: &str) -> Option<&'a Binding> {
        self.of(self.bindings.names.get(button)?)
    }

    /// The first on the device in hand or, if it has none, on the other.
    pub fn among<'b>(&self, bound: &'b [Binding]) -> Option<&'b Binding> {
        bound.iter().find(|own| own.is_on_pad() == self.is_on_pad).or(bound.first())
    }

    /// A phrase, with this player's controls in place of its buttons.
    pub fn spell(&self, phrase: &'a Phrase, words: &'a Words) -> Vec<Piece<'a>> {
        let [mouse, sticks @ ..] = &*DEVICES;
        let cap = |binding: Option<_>| binding.map_or(Piece::Text(&words.unbound), Piece::Cap);
        let four_ways = |ways: [Option<&'a Binding>; 4]| {
            let is_all_of = |stick: &&Binding| {
                ways.iter()
                    .all(|way| way.is_some_and(|own| own.control.starts_with(&stick.control)))
            };
            sticks.iter().find(is_all_of).map_or(ways.map(cap).into(), |own| vec![Piece::Cap(own)])
        };
        let walk = [Buttons::FORWARD, Buttons::LEFT, Buttons::BACKWARD, Buttons::RIGHT];
        let spell = |part: &'a Part| match part {
            Part::Text(text) => vec![Piece::Text(text)],
            Part::Button(button) => vec![cap(self.of(*button))],
            Part::Move => four_ways(walk.map(|way| self.of(way))),
            Part::Look if self.is_on_pad => {
                four_ways(self.bindings.look.each_ref().map(|own| self.among(own)))
            }
            Part::Look => vec![Piece::Cap(mouse)],
        };
        phrase.parts.iter().flat_map(spell).collect()
    }
}
