//! The system's clipboard, for invites and for the debugger's text.

#[cfg(not(target_family = "wasm"))]
use arboard::{Clipboard as System, Error};

#[cfg(target_family = "wasm")]
use crate::platform::page::Clipboard as System;
#[cfg(target_family = "wasm")]
type Error = String;

#[derive(Default)]
pub struct Clipboard {
    /// On X11 what was copied lasts only as long as this does.
    system: Option<System>,
    /// Tests put a text here, and never touch the system's.
    pub stand_in: Option<String>,
}

impl Clipboard {
    pub fn copy(&mut self, text: &str) -> Result<(), Error> {
        let Some(held) = &mut self.stand_in else { return self.system()?.set_text(text) };
        text.clone_into(held);
        Ok(())
    }

    pub fn paste(&mut self) -> Result<String, Error> {
        self.stand_in.clone().map_or_else(|| self.system()?.get_text(), Ok)
    }

    fn system(&mut self) -> Result<&mut System, Error> {
        let open = self.system.take().map_or_else(System::new, Ok)?;
        Ok(self.system.insert(open))
    }
}
