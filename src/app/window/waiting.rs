//! What the event loop does between frames. A hidden window may get no frames or events at all.

use std::time::Duration;

use crate::math::time::TICK_SECONDS;

/// After this long without a frame, a match goes on regardless.
const MAX_TIME_WITHOUT_FRAME: Duration = Duration::from_millis(50);
/// Ctrl-C only sets a flag, so the loop must wake to see it.
const INTERRUPT_POLL_TIME: Duration = Duration::from_millis(100);

#[derive(Debug, PartialEq)]
pub enum Waiting {
    Exit,
    /// Advances the game without drawing it, and then sleeps.
    Advance(Duration),
    Sleep(Duration),
}

impl Waiting {
    pub fn choose(is_ending: bool, is_online: bool, since_frame: Duration) -> Self {
        let tick = Duration::from_secs_f32(TICK_SECONDS);
        match (is_ending, is_online) {
            (true, _) => Self::Exit,
            (_, true) if since_frame > MAX_TIME_WITHOUT_FRAME => Self::Advance(tick),
            (_, true) => Self::Sleep(tick),
            (_, false) => Self::Sleep(INTERRUPT_POLL_TIME),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hidden_window_wakes_to_exit_and_only_a_match_goes_on_in_it() {
        let hidden = |is_ending, is_online| Waiting::choose(is_ending, is_online, Duration::MAX);
        assert!(matches!(hidden(false, false), Waiting::Sleep(time) if time.as_millis() < 250));
        assert!(matches!(hidden(false, true), Waiting::Advance(time) if time.as_millis() < 17));
        assert_eq!([hidden(true, false), hidden(true, true)], [Waiting::Exit, Waiting::Exit]);
        assert!(matches!(Waiting::choose(false, true, Duration::ZERO), Waiting::Sleep(_)));
    }
}
