//! The names of the keys on the player's keyboard layout.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::content::Interface;
use crate::content::input::control_label;

/// What each key types, by the name of its control. A key that is not here has its US name.
#[derive(Clone, Debug, Default)]
pub struct KeyLabels(Arc<BTreeMap<String, char>>);

impl FromIterator<(String, char)> for KeyLabels {
    fn from_iter<Keys: IntoIterator<Item = (String, char)>>(keys: Keys) -> Self {
        Self(Arc::new(keys.into_iter().collect()))
    }
}

impl KeyLabels {
    /// The game's own label for a control comes first, then the layout's, and then the usual name.
    pub fn label(&self, control: &str, interface: &Interface) -> String {
        match (interface.control_labels.get(control), self.printed_on(control)) {
            (Some(label), _) => interface.tr(label).into(),
            (None, Some(character)) => character.into(),
            (None, None) => interface.tr(&control_label(control)).into(),
        }
    }

    pub fn typed_by(&self, control: &str) -> Option<char> {
        self.0.get(control).copied()
    }

    pub fn insert(&mut self, control: String, character: char) {
        Arc::make_mut(&mut self.0).insert(control, character);
    }

    fn printed_on(&self, control: &str) -> Option<char> {
        let typed = self.typed_by(control).filter(|&typed| can_draw(typed))?;
        // The keyboards of other scripts also have the US legends, and a mixture would repeat some.
        let is_other_script = |(key, &typed): (&String, &char)| {
            key.len() == 1 && typed.is_alphabetic() && !can_draw(typed)
        };
        if self.0.iter().any(is_other_script) {
            return None;
        }
        let capital = typed.to_uppercase().next()?;
        Some(match typed {
            // Turkish has a key for each.
            'ı' => 'I',
            'i' if self.0.values().any(|&other| other == 'ı') => 'İ',
            // Letters such as ß have no capital of their own.
            _ if capital.to_lowercase().eq([typed]) => capital,
            _ => typed,
        })
    }
}

/// Latin, Greek and Cyrillic, which the built-in font has.
fn can_draw(character: char) -> bool {
    matches!(character, '!'..='~' | '¡'..='¬' | '®'..='ɏ' | 'Ά'..='ώ' | 'Ѐ'..='ӹ')
}
