//! Finds what the keys type on the player's layout: from the system, and else as they are pressed.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;

use winit::event::KeyEvent;
use winit::keyboard::{Key, KeyCode, ModifiersState, PhysicalKey};

use super::control_names::key_name;
use crate::ui::KeyLabels;

/// The keys that layouts move. Players call the top row by its digits, even where those need Shift.
#[rustfmt::skip]
const KEYS: [KeyCode; 37] = {
    use KeyCode::*;
    [
        KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight,
        KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote,
        KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash,
        Backquote, Minus, Equal, Backslash,
    ]
};

/// The player's layouts, with the active one first if the system says which that is. It is empty
/// where the system cannot be asked.
pub fn system_layouts() -> Vec<KeyLabels> {
    std::cfg_select! {
        target_os = "linux" => { linux::layouts().unwrap_or_default() }
        target_os = "macos" => { vec![layout_of(macos::typed_by)] }
        windows => { vec![layout_of(windows::typed_by)] }
        target_family = "wasm" => {
            // A browser's codes are spelt as winit's are.
            let typed_by = |code| crate::platform::page::key_label(&format!("{code:?}"))?.parse().ok();
            Vec::from_iter(typed_by(KeyCode::KeyQ).map(|_| layout_of(typed_by)))
        }
        _ => { Vec::new() }
    }
}

/// `typed_by` gives what a key types with no modifier.
pub fn layout_of(typed_by: impl Fn(KeyCode) -> Option<char>) -> KeyLabels {
    KEYS.into_iter().filter_map(|code| Some((key_name(code), folded(typed_by(code)?)?))).collect()
}

/// The key of an event, and what it types with no modifier.
pub fn unmodified(event: &KeyEvent, modifiers: ModifiersState) -> Option<(KeyCode, Key)> {
    let PhysicalKey::Code(code) = event.physical_key else { return None };
    std::cfg_select! {
        target_family = "wasm" => { modifiers.is_empty().then(|| (code, event.logical_key.clone())) }
        _ => {
            use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
            let _ = modifiers;
            Some((code, event.key_without_modifiers()))
        }
    }
}

/// Follows a key press. One that `labels` does not expect means that the layout has been switched.
pub fn learn(
    labels: &mut KeyLabels,
    (code, key): (KeyCode, Key),
    system_layouts: impl FnOnce() -> Vec<KeyLabels>,
) {
    let typed = match key {
        Key::Character(text) => text.parse().ok(),
        Key::Dead(accent) => accent,
        _ => None,
    };
    let Some(typed) = typed.and_then(folded).filter(|_| KEYS.contains(&code)) else { return };
    let control = key_name(code);
    let expected = labels.typed_by(&control);
    if expected == Some(typed) {
        return;
    }
    let layouts = system_layouts();
    match layouts.iter().find(|layout| layout.typed_by(&control) == Some(typed)) {
        Some(layout) => labels.clone_from(layout),
        None if layouts.is_empty() && expected.is_some() => {
            *labels = [(control, typed)].into_iter().collect();
        }
        None => labels.insert(control, typed),
    }
}

/// Caps Lock must not look like another layout.
fn folded(typed: char) -> Option<char> {
    typed.to_lowercase().next().filter(|typed| !typed.is_control())
}

#[cfg(test)]
pub mod tests {
    use winit::keyboard::KeyCode::{BracketLeft, Digit1, KeyQ, KeyW};

    use super::*;
    use crate::content::Interface;
    use crate::content::interface::Typeface;
    use crate::ui::GlyphCoverage;

    const US: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,./`-=\\";
    pub const AZERTY: &str = "azertyuiop^$qsdfghjklmùwxcvbn,;:!²)=*";
    const QWERTZ: &str = "qwertzuiopü+asdfghjklöäyxcvbnm,.-^ß´#";
    const DVORAK: &str = "',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz`[]\\";
    const RUSSIAN: &str = "йцукенгшщзхъфывапролджэячсмитьбю.ё-=\\";
    const GREEK: &str = ";ςερτυθιοπ[]ασδφγηξκλ´'ζχψωβνμ,./`-=\\";
    const TURKISH: &str = "qwertyuıopğüasdfghjklşizxcvbnmöç.\"*-,";
    const HEBREW: &str = "/'קראטוןםפ][שדגכעיחלךף,זסבהנמצתץ.;-=\\";

    pub fn layout(typed: &str) -> KeyLabels {
        layout_of(|code| typed.chars().nth(KEYS.iter().position(|key| *key == code)?))
    }

    fn labels(layout: &KeyLabels, controls: &str) -> String {
        let label = |control| layout.label(control, &Interface::default());
        controls.split(' ').map(label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn keys_are_named_as_they_are_printed_and_every_name_can_be_drawn() {
        let mut coverage = GlyphCoverage::new(&Interface::default());
        for (typed, expected) in [
            (US, "Q W A Z I ' - 1 Space"),
            (AZERTY, "A Z Q W I Ù ) 1 Space"),
            (QWERTZ, "Q W A Y I Ä ß 1 Space"),
            (DVORAK, "' , A ; C - [ 1 Space"),
            (RUSSIAN, "Й Ц Ф Я Ш Э - 1 Space"),
            (GREEK, "; ς Α Ζ Ι ' - 1 Space"),
            (TURKISH, "Q W A Z I İ * 1 Space"),
            (HEBREW, "Q W A Z I ' - 1 Space"),
        ] {
            assert_eq!(labels(&layout(typed), "q w a z i quote minus 1 space"), expected);
            let all = labels(&layout(typed), &KEYS.map(key_name).join(" "));
            assert_eq!(coverage.missing(&all, Typeface::Body), Vec::<char>::new());
        }
    }

    #[test]
    fn with_no_system_to_ask_keys_are_learnt_until_the_layout_changes() {
        let mut known = KeyLabels::default();
        let mut press = |code, key| {
            learn(&mut known, (code, key), Vec::new);
            labels(&known, "q w bracket_left 1")
        };
        let text = |text: &str| Key::Character(text.into());
        assert_eq!(press(KeyQ, text("a")), "A W [ 1");
        assert_eq!(press(Digit1, text("&")), "A W [ 1");
        assert_eq!(press(BracketLeft, Key::Dead(Some('^'))), "A W ^ 1");
        assert_eq!(press(KeyQ, text("A")), "A W ^ 1");
        assert_eq!(press(KeyW, text("z")), "A Z ^ 1");
        assert_eq!(press(KeyW, text("ц")), "Q Ц [ 1");
    }

    #[test]
    fn one_unexpected_key_brings_in_the_whole_of_the_new_layout() {
        let mut known = layout(US);
        learn(&mut known, (KeyW, Key::Character("w".into())), || panic!("asked needlessly"));
        learn(&mut known, (KeyW, Key::Character("ц".into())), || [US, RUSSIAN].map(layout).into());
        assert_eq!(labels(&known, "q w e"), "Й Ц У");
    }
}
