//! What presses, the pointer, pads and the window's focus do to the menus and the fight.

use gilrs::EventType;

use super::Shell;
use crate::app::devices::Shortcut;
use crate::app::front::{Request, Screen};
use crate::app::rumble::Pulse;
use crate::sim::Outcome;

impl Shell {
    /// Acts on whatever the files and the devices have done since the last call.
    pub fn react(&mut self) -> Result<(), String> {
        self.catch_up()?;
        let changes = self.live.play.as_mut().map(|play| play.devices.take_changes());
        let mut was_in_menu = self.front.is_open();
        for change in changes.unwrap_or_default() {
            let may_retry = self.is_workshop();
            let Some(play) = &self.live.play else { break };
            let is_over = play.session.sim.outcome() != Outcome::Running;
            let is_lost = play.session.sim.outcome() == Outcome::Lost;
            let request = match change.shortcut {
                _ if self.front.is_open() => {
                    self.front.take(&change, (&play.session.sim, &mut self.profile))
                }
                // In a fight that counts, a slip of the finger must not throw it away.
                Some(Shortcut::Retry) => (may_retry || is_lost).then_some(Request::Retry),
                Some(Shortcut::Help) if !is_over => {
                    self.front.enter(Screen::Moves, play.session.sim.content());
                    None
                }
                Some(Shortcut::Pause) if !is_over => {
                    self.front.enter(Screen::Pause, play.session.sim.content());
                    None
                }
                _ => None,
            };
            request.map(|request| self.serve(request)).transpose()?;
            was_in_menu |= self.front.is_open();
        }
        if let Some(play) = &mut self.live.play {
            play.is_hands_off = self.front.is_open();
            // The debugger's pause keeps them, so that a move can be stepped through from its input.
            if was_in_menu || (play.transport.is_paused && !self.debugger.is_open) {
                play.devices.drop_presses();
            }
        }
        // A setting may just have changed.
        self.catch_up()
    }

    pub fn focus(&mut self, has_focus: bool) {
        if std::mem::replace(&mut self.has_focus, has_focus) && !has_focus {
            self.live.play.iter_mut().for_each(|play| play.devices.forget());
            self.interrupt();
        }
    }

    pub fn pad_event(&mut self, pad: usize, event: EventType) {
        let Some(play) = &mut self.live.play else { return };
        let is_gone = event == EventType::Disconnected;
        let is_lost = is_gone && play.devices.pad_in_use() == Some(pad);
        if self.has_focus || is_gone {
            play.devices.pad_event(pad, event);
        }
        if is_lost {
            let text = play.session.sim.content().menus.text.pad_lost.clone();
            self.live.tell(text);
            self.interrupt();
        }
    }

    /// The pointer has moved to here, in shares of the window.
    pub fn point(&mut self, at: egui::Pos2) {
        let has_moved = std::mem::replace(&mut self.front.steering.pointer, at) != at;
        let is_heeded = has_moved && self.front.is_open() && !self.debugger.is_open;
        if let Some(play) = self.live.play.as_mut().filter(|_| is_heeded) {
            play.devices.is_on_pad = false;
            let is_pressed = play.devices.is_down("mouse_left");
            self.front.point(is_pressed, (&play.session.sim, &mut self.profile));
        }
    }

    pub fn wants_pointer(&self) -> bool {
        let is_playing = (self.live.play.as_ref())
            .is_some_and(|play| !play.transport.is_paused && play.session.is_played_by_person());
        let is_covered =
            self.front.is_open() || self.debugger.is_open || !self.live.errors.is_empty();
        is_playing && self.has_focus && !is_covered
    }

    /// Which pad to shake, and how.
    pub fn take_rumble(&mut self) -> Option<(usize, Pulse)> {
        let pulse = self.pulse.take()?.scaled(self.profile.settings.rumble())?;
        Some((self.live.play.as_ref()?.devices.pad_in_use()?, pulse))
    }

    /// Someone may be editing the game beside it.
    fn is_workshop(&self) -> bool {
        let is_practice =
            self.live.play.as_ref().is_some_and(|play| play.session.sim.level().practice);
        is_practice || self.debugger.is_open
    }

    /// The player can no longer play.
    fn interrupt(&mut self) {
        let is_fighting = self.live.play.as_ref().is_some_and(|play| {
            play.session.is_played_by_person() && play.session.sim.outcome() == Outcome::Running
        });
        if is_fighting && !self.is_workshop() && !self.front.is_open() {
            self.front.show(Some(Screen::Pause));
        }
    }
}
