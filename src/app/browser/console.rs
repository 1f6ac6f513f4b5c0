//! Sends the log to the browser's console, and shows a panic on the page.

use std::io;

use crate::platform::page;
use crate::session::launch::start_logging;

struct Console;

/// The logger writes each message with one call.
impl io::Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        page::log(String::from_utf8_lossy(bytes).trim());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn install() {
    start_logging(|| Console);
    std::panic::set_hook(Box::new(|panic| {
        page::show_failure(&format!(
            "the game stopped with an internal error; reload the page to go on from your last \
            save\n\n{panic}"
        ));
    }));
}
