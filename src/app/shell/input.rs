//! Routes input and focus changes to the menus or the fight.

use gilrs::EventType;

use super::Shell;
use crate::app::input::devices::Shortcut;
use crate::app::input::rumble::RumblePulse;
use crate::app::menus::{MenuRequest, MenuScreen};
use crate::sim::Outcome;

impl Shell {
    /// Handles the file changes and input since the last call.
    pub fn process_input(&mut self) -> Result<(), String> {
        self.sync_content_and_settings()?;
        let changes = self.live.play.as_mut().map(|play| play.devices.take_changes());
        let is_editing = self.debugger.is_editing();
        let mut was_in_menu = self.menus.is_open() || is_editing;
        for change in changes.filter(|_| !is_editing).unwrap_or_default() {
            let may_retry = self.may_be_editing();
            let Some(play) = &self.live.play else { break };
            let is_over = play.session.sim.outcome() != Outcome::Running;
            let sim = &play.session.sim;
            let is_lost = sim.outcome_for(sim.first_player()) == Outcome::Lost;
            let request = match change.shortcut {
                _ if self.menus.is_open() => {
                    self.menus.handle_control(&change, &play.session.sim, &mut self.profile)
                }
                // Outside practice, an accidental press must not throw away a fight in progress.
                Some(Shortcut::Retry) => (may_retry || is_lost).then_some(MenuRequest::Retry),
                Some(Shortcut::Help) if !is_over => {
                    self.menus.push_screen(MenuScreen::Moves, play.session.sim.content());
                    None
                }
                Some(Shortcut::Pause) if !is_over => {
                    self.menus.push_screen(MenuScreen::Pause, play.session.sim.content());
                    None
                }
                _ => None,
            };
            request.map(|request| self.handle_request(request)).transpose()?;
            was_in_menu |= self.menus.is_open();
        }
        if let Some(play) = &mut self.live.play {
            play.is_input_blocked = self.menus.is_open() || is_editing;
            // Presses are kept while the debugger is open, so that a move can be stepped from its
            // input.
            if was_in_menu || (play.debug_controls.is_paused && !self.debugger.is_open) {
                play.devices.discard_presses();
            }
        }
        // A setting may just have changed.
        self.sync_content_and_settings()
    }

    pub fn set_focus(&mut self, has_focus: bool) {
        if std::mem::replace(&mut self.has_focus, has_focus) && !has_focus {
            self.live.play.iter_mut().for_each(|play| play.devices.clear_held());
            self.auto_pause();
        }
    }

    pub fn pad_event(&mut self, pad: usize, event: EventType) {
        let Some(play) = &mut self.live.play else { return };
        let is_disconnected = event == EventType::Disconnected;
        let is_lost = is_disconnected && play.devices.pad_in_use() == Some(pad);
        if self.has_focus || is_disconnected {
            play.devices.pad_event(pad, event);
        }
        if is_lost {
            let text = self.profile.language(play.session.sim.content()).menu_text.pad_lost.clone();
            self.live.show_notice(text);
            self.auto_pause();
        }
    }

    /// Handles pointer movement. `position` is in fractions of the window's size.
    pub fn on_pointer_moved(&mut self, position: egui::Pos2) {
        let has_moved = std::mem::replace(&mut self.menus.navigation.pointer, position) != position;
        let is_for_menu = has_moved && self.menus.is_open() && !self.debugger.is_open;
        if let Some(play) = self.live.play.as_mut().filter(|_| is_for_menu) {
            play.devices.is_on_pad = false;
            let is_pressed = play.devices.is_down("mouse_left");
            self.menus.on_pointer_moved(is_pressed, &play.session.sim, &mut self.profile);
        }
    }

    pub fn wants_cursor_grab(&self) -> bool {
        let is_playing = (self.live.play.as_ref()).is_some_and(|play| {
            !play.debug_controls.is_paused && play.session.is_played_by_person()
        });
        let is_covered =
            self.menus.is_open() || self.debugger.is_open || !self.live.errors.is_empty();
        is_playing && self.has_focus && !is_covered
    }

    /// The pad to rumble and the pulse to play, if one is due.
    pub fn take_rumble(&mut self) -> Option<(usize, RumblePulse)> {
        let pulse = self.pulse.take()?.scaled(self.profile.settings.rumble())?;
        Some((self.live.play.as_ref()?.devices.pad_in_use()?, pulse))
    }

    /// Whether the user may be editing the game's files in another window.
    fn may_be_editing(&self) -> bool {
        let is_practice =
            self.live.play.as_ref().is_some_and(|play| play.session.sim.level().practice);
        is_practice || self.debugger.is_open
    }

    /// Opens the pause menu, because the player has lost the window's focus or their pad.
    fn auto_pause(&mut self) {
        let is_fighting = self.live.play.as_ref().is_some_and(|play| {
            play.session.is_played_by_person() && play.session.sim.outcome() == Outcome::Running
        });
        if is_fighting && !self.may_be_editing() && !self.menus.is_open() {
            self.menus.show(Some(MenuScreen::Pause));
        }
    }
}
