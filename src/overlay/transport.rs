//! What the debugger asks of the game, which does it before its next tick.

#[derive(Default)]
pub struct Transport {
    pub is_paused: bool,
    /// Ticks to run although paused.
    pub steps: u32,
    /// Remember this moment.
    pub marks: bool,
    /// Return to the moment that was marked.
    pub goes_back: bool,
}
