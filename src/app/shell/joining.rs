//! People join and leave by pressing a button, and the character select comes before a fight.

use super::Shell;
use crate::app::input::devices::Device;
use crate::app::menus::character_select::{
    CharacterSelect, SelectEvent, SelectPurpose, has_choices, team_of,
};
use crate::app::menus::{MenuRequest, MenuScreen};
use crate::app::play::people::{JOIN_CONTROLS, People, Press};
use crate::content::Content;
use crate::session::InputSource;
use crate::sim::{MAX_PLAYERS, Seat, Setup};
use crate::ui::menu::MenuInput;

impl Shell {
    /// Returns whether the press has been used up.
    pub(super) fn handle_joining(&mut self, Press { number, device, change }: &Press) -> bool {
        let Some(play) = self.live.play.as_mut().filter(|_| change.is_down) else { return false };
        let is_join = JOIN_CONTROLS.contains(&change.control.as_str());
        if let Some(number) = *number {
            let is_playing = match self.run {
                Some(_) => change.is_for_fighter && !self.menus.is_open(),
                None => change.control != "pad_start",
            };
            let is_alone = play.people.is_alone();
            if let Some(person) = play.people.get_mut(number).filter(|_| is_alone && is_playing) {
                person.device = *device;
            }
            return false;
        }
        let is_pad_button = change.control.starts_with("pad_");
        if (is_join || is_pad_button) && play.people.replace_unplugged(*device) {
            return true;
        }
        let asks_to_join = match self.select {
            Some(_) => {
                is_join || MenuInput::from_control(&change.control) == Some(MenuInput::Accept)
            }
            None => is_join && self.may_drop_in(*device),
        };
        asks_to_join && self.admit(*device)
    }

    pub(super) fn follow_join_hold(&mut self, seconds: f32) {
        let held = self.live.play.as_mut().and_then(|play| play.people.follow_join_hold(seconds));
        if let Some(device) = held.filter(|&device| self.may_drop_in(device)) {
            self.admit(device);
        }
    }

    /// Start has paused for somebody who is alone by the time that it joins. In a menu, Enter only
    /// chooses a row.
    fn may_drop_in(&self, device: Device) -> bool {
        let is_pad = device != Device::Keyboard;
        !self.debugger.is_editing()
            && (!self.menus.is_open()
                || is_pad
                    && self
                        .menus
                        .top()
                        .is_some_and(|top| matches!(top, MenuScreen::Pause | MenuScreen::Title)))
    }

    /// Adds a person with this device, and returns whether there was room.
    fn admit(&mut self, device: Device) -> bool {
        let Some(play) = &mut self.live.play else { return false };
        let (content, level) = (play.session.sim.content().clone(), play.session.sim.setup().level);
        let has_room = (1..content.local_players).contains(&play.people.all().len());
        if !has_room || self.run.is_some() && !play.is_played_by_people() {
            return false;
        }
        let (was_alone, is_taking_over) =
            (play.people.is_alone(), play.unattended_slot().is_some());
        let number = play.people.add(device);
        self.menus.sounds.extend(content.menus.sounds.accept);
        let has_choice = has_choices(&content, level) && !is_taking_over;
        if self.run.is_some()
            && !has_choice
            && self.select.as_ref().is_none_or(|it| it.is_in_fight())
        {
            play.join(number);
        }
        match &mut self.select {
            Some(select) => select.is_ready[number] = false,
            None if self.run.is_none() => {}
            None if has_choice => {
                self.menus.show(Some(MenuScreen::Pause));
                self.open_select(SelectPurpose::DropIn, Some(number));
            }
            None if was_alone => self.menus.show(None),
            None => {}
        }
        true
    }

    /// Returns the request, unless the character select opens in its place or ahead of it.
    pub(super) fn ask_who_plays(&mut self, request: MenuRequest) -> Option<MenuRequest> {
        let content = self.live.play.as_ref()?.session.sim.content();
        let purpose = match &request {
            MenuRequest::Players if self.run.is_some() => SelectPurpose::Pause,
            MenuRequest::Players => SelectPurpose::Title,
            MenuRequest::Start { setup, .. }
                if self.run.is_none() && has_choices(content, setup.level) =>
            {
                SelectPurpose::Start(request.clone().into())
            }
            _ => return Some(request),
        };
        self.open_select(purpose, Some(self.menus.user.number));
        None
    }

    /// In a fight, if there is an `opener`, everybody else is ready at once.
    pub(super) fn open_select(&mut self, purpose: SelectPurpose, opener: Option<usize>) {
        let Some(play) = &mut self.live.play else { return };
        let level = match &purpose {
            SelectPurpose::Start(request) if let MenuRequest::Start { setup, .. } = &**request => {
                setup.level
            }
            _ => play.session.sim.setup().level,
        };
        let select = self.select.insert(CharacterSelect::new(purpose, level));
        for person in play.people.all() {
            select.is_ready[person.number] =
                select.is_in_fight() && opener.is_some_and(|it| it != person.number);
        }
        play.people.set_gathering(true);
        tracing::info!("screen: players");
    }

    pub(super) fn press_on_select(&mut self, press: &Press) -> Option<MenuRequest> {
        let (play, select) = (self.live.play.as_mut()?, self.select.as_mut()?);
        let input = match press.change.control.as_str() {
            _ if !press.change.is_down => return None,
            "mouse_left" => {
                select.cursor.resolve_click(MenuInput::Click(self.menus.navigation.pointer))
            }
            "pad_start" => MenuInput::Accept,
            control => MenuInput::from_control(control)?,
        };
        let event = match press.number {
            Some(number) => select.press(play, number, input)?,
            None => (input == MenuInput::Back).then_some(SelectEvent::Back)?,
        };
        let sounds = &play.session.sim.content().menus.sounds;
        self.menus.sounds.extend(match event {
            SelectEvent::Moved => sounds.moved,
            SelectEvent::Accepted => sounds.accept,
            SelectEvent::Leave | SelectEvent::Back => sounds.back,
        });
        if let Some(number) = press.number.filter(|_| event == SelectEvent::Leave) {
            play.leave(number);
        }
        let is_confirmed = event != SelectEvent::Back && select.is_everybody_ready(play);
        if is_confirmed || event == SelectEvent::Back {
            self.close_select(is_confirmed)
        } else {
            None
        }
    }

    /// Confirming it also removes those who have no pad.
    fn close_select(&mut self, is_confirmed: bool) -> Option<MenuRequest> {
        let (play, select) = (self.live.play.as_mut()?, self.select.take()?);
        let unplugged = play.people.all().iter().filter(|it| is_confirmed && it.is_unplugged());
        for number in unplugged.map(|person| person.number).collect::<Vec<_>>() {
            play.leave(number);
        }
        play.people.set_gathering(false);
        if select.is_in_fight() {
            play.join_all();
        } else {
            play.people.renumber();
        }
        match select.purpose {
            SelectPurpose::Start(request) if is_confirmed => return Some(*request),
            SelectPurpose::DropIn => self.menus.show(None),
            SelectPurpose::Pause if is_confirmed => self.menus.show(None),
            _ => tracing::info!("screen: {}", self.menus.name()),
        }
        None
    }
}

/// Fills a new fight's slots with the people, and then with idle players up to `least`. If they are
/// all on one of several teams, the bot is their opponent, unless a guest may be.
pub(super) fn seat_people(
    content: &Content,
    setup: Setup,
    people: &People,
    least: usize,
    is_hosting: bool,
) -> (Setup, Vec<InputSource>) {
    let count = least.max(people.all().len());
    let seat = |slot: usize| {
        // A saved run remembers what was chosen for it.
        let (saved, chosen) =
            (setup.seat(slot), people.all().get(slot).map(|it| it.seat).unwrap_or_default());
        Seat { character: saved.character.or(chosen.character), team: saved.team.or(chosen.team) }
    };
    let (mut seats, mut sources): (Vec<_>, Vec<_>) =
        (0..count).map(|slot| (seat(slot), InputSource::Person)).unzip();
    let level = content.level(setup.level);
    let teams: Vec<_> =
        seats.iter().enumerate().map(|(slot, &seat)| team_of(level, slot, seat)).collect();
    if level.teams().count() > 1
        && !is_hosting
        && count < MAX_PLAYERS
        && teams.iter().all(|team| *team == teams[0])
    {
        seats.push(Seat { character: None, team: Some(u8::from(teams.first() == Some(&0))) });
        sources.push(InputSource::Bot);
    }
    (setup.with_roster(&seats.into_iter().map(Some).collect::<Vec<_>>()), sources)
}
