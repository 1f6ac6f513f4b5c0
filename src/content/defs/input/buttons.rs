//! The game's logical buttons, which are independent of the input device.

use std::ops::{BitAnd, BitOr, Sub};

use serde::Serialize;

use crate::content::unknown_name;

/// A set of buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, serde::Deserialize)]
pub struct Buttons(u64);

/// The actions that can be bound besides the fighter's buttons.
pub const OTHER_ACTIONS: [&str; 6] =
    ["look_left", "look_right", "look_up", "look_down", "help", "retry"];

/// The keywords of the input notation, which no button can be named after.
const NOTATION_KEYWORDS: [&str; 7] = ["none", "any", "or", "hold", "for", "release", "after"];

const BUILT_IN: [&str; 23] = [
    "forward",
    "backward",
    "left",
    "right",
    "crouch",
    "primary",
    "secondary",
    "jump",
    "dodge",
    "guard",
    "lock_on",
    "target_left",
    "target_right",
    "switch_weapon",
    "skill_1",
    "skill_2",
    "skill_3",
    "skill_4",
    "skill_5",
    "skill_6",
    "skill_7",
    "skill_8",
    "force_attack",
];

impl Buttons {
    pub const NONE: Self = Self(0);
    pub const FORWARD: Self = Self(1);
    pub const BACKWARD: Self = Self(1 << 1);
    pub const LEFT: Self = Self(1 << 2);
    pub const RIGHT: Self = Self(1 << 3);
    pub const DIRECTIONS: Self = Self(0b1111);
    pub const CROUCH: Self = Self(1 << 4);
    pub const PRIMARY: Self = Self(1 << 5);
    pub const LOCK_ON: Self = Self(1 << 10);
    pub const TARGET_LEFT: Self = Self(1 << 11);
    pub const FORCE_ATTACK: Self = Self(1 << 22);
    /// The lock-on buttons. They are not part of combos, so they never break one.
    pub const TARGETING: Self = Self(0b111 << 10);

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has(self, all: Self) -> bool {
        self & all == all
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Iterates over the individual buttons in the set.
    pub fn each(self) -> impl Iterator<Item = Self> {
        let rest = |bits: &u64| Some(bits & bits.wrapping_sub(1));
        std::iter::successors(Some(self.0), rest)
            .take_while(|&bits| bits != 0)
            .map(|bits| Self(1 << bits.trailing_zeros()))
    }

    /// Opposite directions held together count as neither.
    pub fn without_opposites(self) -> Self {
        let pairs = [Self::FORWARD | Self::BACKWARD, Self::LEFT | Self::RIGHT];
        pairs.into_iter().filter(|&pair| self.has(pair)).fold(self, Sub::sub)
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Buttons {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Buttons {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The names of the built-in buttons, followed by those that the game adds.
#[derive(Clone, Debug)]
pub struct ButtonNames(Vec<String>);

impl Default for ButtonNames {
    fn default() -> Self {
        Self(BUILT_IN.map(String::from).into())
    }
}

impl ButtonNames {
    pub fn declare(&mut self, name: &str) -> Result<Buttons, String> {
        let is_plain =
            name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
        if name.is_empty() || !is_plain {
            return Err("a button's name is made of a-z, 0-9 and _".into());
        }
        let mut reserved = NOTATION_KEYWORDS.iter().chain(&OTHER_ACTIONS);
        if self.find(name).is_ok() || reserved.any(|word| *word == name) {
            return Err(format!("`{name}` already has a meaning; choose another name"));
        }
        if self.0.len() == u64::BITS as usize {
            let max = self.0.len() - BUILT_IN.len();
            return Err(format!("a game can add at most {max} buttons"));
        }
        self.0.push(name.into());
        self.find(name)
    }

    pub fn find(&self, name: &str) -> Result<Buttons, String> {
        self.get(name).ok_or_else(|| unknown_name("button", name, &self.0))
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn get(&self, name: &str) -> Option<Buttons> {
        self.0.iter().position(|known| known == name).map(|index| Buttons(1 << index))
    }

    /// Whether a set holds exactly one button, and that one has a name.
    pub fn is_one(&self, buttons: Buttons) -> bool {
        buttons.count() == 1 && (buttons.0.trailing_zeros() as usize) < self.0.len()
    }

    /// Formats a set of buttons, as in "forward + primary" or "none".
    pub fn describe(&self, buttons: Buttons) -> String {
        let name = |button: Buttons| self.0.get(button.0.trailing_zeros() as usize);
        let names: Vec<&str> = buttons.each().filter_map(name).map(String::as_str).collect();
        if names.is_empty() { "none".into() } else { names.join(" + ") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_match_the_button_names() {
        let names = ButtonNames::default();
        let named = [
            (Buttons::DIRECTIONS, "forward + backward + left + right"),
            (Buttons::FORWARD | Buttons::LEFT, "forward + left"),
            (Buttons::BACKWARD | Buttons::RIGHT | Buttons::CROUCH, "backward + right + crouch"),
            (Buttons::TARGETING - Buttons::LOCK_ON, "target_left + target_right"),
            (Buttons::TARGET_LEFT, "target_left"),
            (Buttons::FORCE_ATTACK, "force_attack"),
            (Buttons::NONE, "none"),
        ];
        for (buttons, text) in named {
            assert_eq!(names.describe(buttons), text);
        }
    }
}
