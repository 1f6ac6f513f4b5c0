//! The page's own functions, which are in `web/page.js`.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// Replaces the game with a message.
    #[wasm_bindgen(js_name = showFailure)]
    pub fn show_failure(message: &str);

    pub fn log(line: &str);

    #[wasm_bindgen(js_name = copyText)]
    fn copy_text(text: &str);

    /// Asks the player to paste, because a page cannot read the clipboard at once.
    #[wasm_bindgen(js_name = askForText)]
    fn ask_for_text() -> Option<String>;

    /// What the key with this `KeyboardEvent.code` types, if the browser can say.
    #[wasm_bindgen(js_name = keyLabel)]
    pub fn key_label(code: &str) -> Option<String>;

    /// Something that a browser grants only after a click or a key, and that the player can end.
    pub type Privilege;

    #[wasm_bindgen(js_name = pointerLock)]
    pub fn pointer_lock() -> Privilege;

    pub fn fullscreen() -> Privilege;

    #[wasm_bindgen(method, js_name = setWanted)]
    pub fn set_wanted(this: &Privilege, is_wanted: bool);

    #[wasm_bindgen(method, js_name = isHeld)]
    pub fn is_held(this: &Privilege) -> bool;

    /// Whether the player has ended it since the last call.
    #[wasm_bindgen(method, js_name = takeRevoked)]
    pub fn take_revoked(this: &Privilege) -> bool;
}

/// It has the methods of the native clipboard.
pub struct Clipboard;

impl Clipboard {
    pub fn new() -> Result<Self, String> {
        Ok(Self)
    }

    pub fn set_text(&mut self, text: &str) -> Result<(), String> {
        copy_text(text);
        Ok(())
    }

    pub fn get_text(&mut self) -> Result<String, String> {
        ask_for_text().ok_or("nothing was pasted".into())
    }
}
