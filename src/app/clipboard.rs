//! The system's clipboard, for invites and for the debugger's text.

#[derive(Default)]
pub struct Clipboard {
    /// On X11 what was copied lasts only as long as this does.
    system: Option<arboard::Clipboard>,
    /// Tests put a text here, and never touch the system's.
    pub stand_in: Option<String>,
}

impl Clipboard {
    pub fn copy(&mut self, text: &str) -> Result<(), arboard::Error> {
        let Some(held) = &mut self.stand_in else { return self.system()?.set_text(text) };
        text.clone_into(held);
        Ok(())
    }

    pub fn paste(&mut self) -> Result<String, arboard::Error> {
        self.stand_in.clone().map_or_else(|| self.system()?.get_text(), Ok)
    }

    fn system(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let open = self.system.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.system.insert(open))
    }
}
