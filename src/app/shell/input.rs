//! Routes input and focus changes to the menus or the fight.

use gilrs::EventType;

use super::Shell;
use crate::app::input::devices::{Device, Shortcut};
use crate::app::input::rumble::RumblePulse;
use crate::app::menus::{MenuRequest, MenuScreen};
use crate::app::play::people::Press;
use crate::sim::Outcome;
use crate::ui::menu::MenuInput;

impl Shell {
    /// Handles the file changes and input since the last call.
    pub fn process_input(&mut self) -> Result<(), String> {
        self.sync_content_and_settings()?;
        let presses = self.live.play.as_mut().map(|play| play.people.take_presses());
        let is_editing = self.debugger.is_editing();
        let is_listening = !is_editing && !self.live.is_partial();
        let mut was_in_menu = self.menus.is_open() || is_editing;
        for press in presses.filter(|_| is_listening).unwrap_or_default() {
            let request = if self.handle_joining(&press) {
                None
            } else if self.select.is_some() {
                self.press_on_select(&press)
            } else {
                self.handle_press(&press).and_then(|request| self.ask_who_plays(request))
            };
            request.map(|request| self.handle_request(request)).transpose()?;
            was_in_menu |= self.menus.is_open();
        }
        if let Some(play) = &mut self.live.play {
            // Presses are kept while the debugger is open, so that a move can be stepped from its
            // input.
            let is_stopped = play.debug_controls.is_paused && !self.debugger.is_open;
            for person in play.people.all_mut() {
                let is_choosing = self.offers[person.number].is_open();
                person.is_input_blocked = self.menus.is_open() || is_editing || is_choosing;
                if was_in_menu || is_choosing || is_stopped {
                    person.input.discard_presses();
                }
            }
        }
        // A setting may just have changed.
        self.sync_content_and_settings()
    }

    fn handle_press(&mut self, press: &Press) -> Option<MenuRequest> {
        if self.menus.is_open() {
            return self.press_on_menu(press);
        }
        let (may_retry, change) = (self.may_be_editing(), &press.change);
        let play = self.live.play.as_mut()?;
        let sim = &play.session.sim;
        let offer = press.number.map(|number| &mut self.offers[number]);
        let shortcut = match offer.filter(|offer| offer.is_open()) {
            Some(offer) => {
                offer.navigation.pointer = self.menus.navigation.pointer;
                offer.press_on_offer(change, sim, &mut self.profile)
            }
            None => change.shortcut,
        };
        let screen = match shortcut {
            // Outside practice, an accidental press must not throw away a fight in progress.
            Some(Shortcut::Retry) => {
                let is_lost = play.outcome() == Outcome::Lost;
                return ((may_retry || is_lost) && !play.network.is_guest())
                    .then_some(MenuRequest::Retry);
            }
            Some(Shortcut::Help) => MenuScreen::Moves,
            Some(Shortcut::Pause) => MenuScreen::Pause,
            None => {
                let input = MenuInput::from_control(&change.control);
                if let Some(input @ (MenuInput::PreviousTab | MenuInput::NextTab)) = input
                    && change.is_down
                    && !play.is_played_by_people()
                {
                    play.watch_next(input == MenuInput::NextTab);
                }
                return None;
            }
        };
        if sim.outcome() == Outcome::Running {
            self.menus.push_screen(screen, sim.content());
            self.give_menus_to(press.number);
        }
        None
    }

    /// A menu obeys the person who opened it, and devices that nobody has. The others can only end a
    /// pause, because they may still be pressing buttons for the fight.
    fn press_on_menu(&mut self, press: &Press) -> Option<MenuRequest> {
        let Press { number, change, .. } = press;
        if change.is_down && self.menus.is_for_everybody() {
            self.give_menus_to(*number);
        }
        if number.is_some_and(|number| number != self.menus.user.number) {
            if change.shortcut == Some(Shortcut::Pause) && self.menus.interrupts_fight() {
                self.menus.show(None);
            }
            return None;
        }
        self.menu_operator = *number;
        self.menus.handle_control(change, &self.live.play.as_ref()?.session.sim, &mut self.profile)
    }

    /// `None` is a device that nobody has, which opens the first person's menus.
    pub(super) fn give_menus_to(&mut self, number: Option<usize>) {
        (self.menus.user.number, self.menu_operator) = (number.unwrap_or(0), number);
        self.update_menu_users();
    }

    /// Follows the people as they come and go, and as they are given slots.
    pub(super) fn update_menu_users(&mut self) {
        self.menus.user.role = self.role();
        self.menus.user.awaits_files = self.live.is_partial();
        let Some(play) = &self.live.play else { return };
        let people = &play.people;
        let owner = people.get(self.menus.user.number).or(people.all().first());
        self.menus.user.number = owner.map_or(0, |person| person.number);
        self.menus.user.slot =
            owner.and_then(|person| person.slot).or(play.scene.slots.first().copied());
        if people.is_alone() || self.menu_operator.is_some() {
            self.menu_operator = owner.map(|person| person.number);
        }
        for (number, offer) in self.offers.iter_mut().enumerate() {
            (offer.user.number, offer.user.slot) =
                (number, people.get(number).and_then(|it| it.slot));
        }
    }

    pub fn set_focus(&mut self, has_focus: bool) {
        if std::mem::replace(&mut self.has_focus, has_focus) && !has_focus {
            self.live.play.iter_mut().for_each(|play| play.people.clear_held());
            self.auto_pause();
        }
    }

    /// Takes an event that has been through the filters of [`Self::read_pads`].
    pub fn pad_event(&mut self, pad: usize, event: EventType) {
        let Some(play) = &mut self.live.play else { return };
        let is_plug = matches!(event, EventType::Connected | EventType::Disconnected);
        if (self.has_focus || is_plug) && play.people.pad_event(pad, event) {
            let text = &self.profile.language(play.session.sim.content()).menu_text;
            let unplugged = play.people.all().iter().find(|it| it.device == Device::Unplugged(pad));
            let text = match unplugged.map(|person| person.slot.unwrap_or(person.number)) {
                Some(slot) => text.player_pad_lost.replace("{}", &(slot + 1).to_string()),
                None => text.pad_lost.clone(),
            };
            self.live.show_notice(text);
            self.auto_pause();
        }
    }

    /// Handles pointer movement. `position` is in fractions of the window's size.
    pub fn on_pointer_moved(&mut self, position: egui::Pos2) {
        let has_moved = std::mem::replace(&mut self.menus.navigation.pointer, position) != position;
        let is_for_menu = has_moved && !self.shows_tools() && self.select.is_none();
        let Some(play) = self.live.play.as_mut().filter(|_| is_for_menu) else {
            return;
        };
        let menus = match play.people.holder_of(Device::Keyboard) {
            Some(number) if !self.menus.is_open() => &mut self.offers[number],
            Some(number) if number != self.menus.user.number && !self.menus.is_for_everybody() => {
                return;
            }
            _ => &mut self.menus,
        };
        if menus.is_open() {
            let input = play.people.input_of_device(Device::Keyboard);
            (input.is_on_pad, menus.navigation.pointer) = (false, position);
            menus.on_pointer_moved(
                input.is_down("mouse_left"),
                &play.session.sim,
                &mut self.profile,
            );
        }
    }

    pub fn wants_cursor_grab(&self) -> bool {
        let is_playing = self.live.play.as_ref().is_some_and(|play| {
            let holder = play.people.holder_of(Device::Keyboard);
            let is_fighting = holder.is_some_and(|number| !self.offers[number].is_open());
            is_fighting && !play.debug_controls.is_paused && play.is_played_by_people()
        });
        let is_covered = self.menus.is_open() || self.shows_tools() || !self.live.errors.is_empty();
        is_playing && self.has_focus && !is_covered
    }

    /// A pad to rumble and the pulse to play. Call it until there is none.
    pub fn take_rumble(&mut self) -> Option<(usize, RumblePulse)> {
        self.live.play.as_mut()?.people.all_mut().iter_mut().find_map(|person| {
            let pulse =
                person.pulse.take()?.scaled(self.profile.settings.of(person.number).rumble())?;
            Some((person.input.pad_in_use()?, pulse))
        })
    }

    /// Whether the user may be editing the game's files in another window.
    fn may_be_editing(&self) -> bool {
        let is_practice =
            self.live.play.as_ref().is_some_and(|play| play.session.sim.level().practice);
        is_practice || self.debugger.is_open
    }

    /// Opens the pause menu, because the window has lost the focus or a person their pad.
    fn auto_pause(&mut self) {
        let Some(play) = &self.live.play else { return };
        let is_fighting =
            play.is_played_by_people() && play.session.sim.outcome() == Outcome::Running;
        let is_waiting = self.menus.is_open() || play.session.sim.is_choosing();
        if is_fighting
            && !is_waiting
            && !play.network.has_remote_players()
            && !self.may_be_editing()
        {
            let mut people = play.people.all().iter();
            let able = people.find(|person| !person.is_unplugged());
            self.give_menus_to(able.map(|person| person.number));
            self.menus.show(Some(MenuScreen::Pause));
        }
    }
}
