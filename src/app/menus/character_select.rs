//! The screen on which people join and leave, and choose a character and a team. Unlike the other
//! screens, it obeys everybody at once.

use super::MenuRequest;
use crate::app::input::devices::Device;
use crate::app::play::Gameplay;
use crate::app::play::people::Person;
use crate::app::storage::profile::Profile;
use crate::content::menus::MenuText;
use crate::content::{Character, Content, Id, Level, MAX_LOCAL_PLAYERS};
use crate::sim::{Seat, Setup};
use crate::ui::menu::{self, MenuCursor, MenuInput, Page, PageLayout, PlayerCard};
use crate::ui::{Canvas, ControlScheme};

/// Why the screen is open.
pub enum SelectPurpose {
    /// It was opened from the title screen.
    Title,
    /// It was opened from the pause menu.
    Pause,
    /// Somebody has joined in the middle of a fight.
    DropIn,
    /// This request starts a fight once everybody is ready.
    Start(Box<MenuRequest>),
}

/// What a press asks of the shell.
#[derive(Clone, Copy, PartialEq)]
pub enum SelectEvent {
    Moved,
    Accepted,
    Leave,
    Back,
}

pub struct CharacterSelect {
    pub purpose: SelectPurpose,
    pub cursor: MenuCursor,
    /// By the people's numbers.
    pub is_ready: [bool; MAX_LOCAL_PLAYERS],
    /// Seconds since it opened.
    pub age: f32,
    level: Id<Level>,
}

/// What a person will play as.
struct Choice {
    slot: usize,
    character: Id<Character>,
    team: usize,
    /// Somebody who is in the fight cannot change.
    is_fixed: bool,
}

/// Whether a level has several characters or several teams.
pub fn has_choices(content: &Content, level: Id<Level>) -> bool {
    content.playable(level).len() > 1 || content.level(level).teams().count() > 1
}

/// The team that a seat puts a slot in, as an index into the level's.
pub fn team_of(level: &Level, slot: usize, seat: Seat) -> usize {
    let chosen = seat.team.map(usize::from).filter(|&team| team < level.teams().count());
    let usual = || {
        level.teams().position(|team| level.starts().nth(slot).is_some_and(|it| it.faction == team))
    };
    chosen.or_else(usual).unwrap_or(0)
}

impl CharacterSelect {
    pub fn new(purpose: SelectPurpose, level: Id<Level>) -> Self {
        let (cursor, is_ready) = Default::default();
        Self { purpose, cursor, is_ready, age: 0.0, level }
    }

    pub fn is_in_fight(&self) -> bool {
        matches!(self.purpose, SelectPurpose::Pause | SelectPurpose::DropIn)
    }

    /// Nobody waits for somebody who has no pad.
    pub fn is_everybody_ready(&self, play: &Gameplay) -> bool {
        let mut able = play.people.all().iter().filter(|it| !it.is_unplugged()).peekable();
        able.peek().is_some() && able.all(|person| self.is_ready[person.number])
    }

    pub fn press(
        &mut self,
        play: &mut Gameplay,
        number: usize,
        input: MenuInput,
    ) -> Option<SelectEvent> {
        let choice = self.choice(play, play.people.get(number)?);
        // They may still be pressing buttons for the fight.
        if choice.is_fixed && matches!(self.purpose, SelectPurpose::DropIn) {
            return None;
        }
        let is_in_fight = self.is_in_fight();
        let (content, can_leave) = (play.session.sim.content(), play.people.all().len() > 1);
        let (characters, teams) =
            (content.playable(self.level), content.level(self.level).teams().count());
        let (seat, is_ready) = (&mut play.people.get_mut(number)?.seat, &mut self.is_ready[number]);
        let is_forward = matches!(input, MenuInput::Right | MenuInput::Down);
        let cycle =
            |index: usize, count: usize| (index + if is_forward { 1 } else { count - 1 }) % count;
        match input {
            MenuInput::Accept => {
                *is_ready = true;
                return Some(SelectEvent::Accepted);
            }
            MenuInput::Clear if can_leave => return Some(SelectEvent::Leave),
            MenuInput::Back if *is_ready && !choice.is_fixed => *is_ready = false,
            MenuInput::Back if is_in_fight && !choice.is_fixed && can_leave => {
                return Some(SelectEvent::Leave);
            }
            MenuInput::Back => return Some(SelectEvent::Back),
            _ if *is_ready || choice.is_fixed => return None,
            MenuInput::Left | MenuInput::Right if characters.len() > 1 => {
                let index = characters.iter().position(|&id| id == choice.character);
                seat.character =
                    Some(characters[index.map_or(0, |it| cycle(it, characters.len()))]);
            }
            MenuInput::Up | MenuInput::Down if teams > 1 => {
                seat.team = Some(cycle(choice.team, teams) as u8)
            }
            _ => return None,
        }
        Some(SelectEvent::Moved)
    }

    fn choice(&self, play: &Gameplay, person: &Person) -> Choice {
        let (sim, people) = (&play.session.sim, play.people.all().iter());
        let earlier = people.take_while(|other| other.number != person.number);
        let held = person.slot.filter(|_| self.is_in_fight());
        let slot = held.unwrap_or_else(|| match self.is_in_fight() {
            true => {
                let waiting = earlier.filter(|other| other.slot.is_none()).count();
                play.empty_slots().nth(waiting).unwrap_or(person.number)
            }
            false => earlier.count(),
        });
        let seat = if held.is_some() { sim.setup().seat(slot) } else { person.seat };
        let setup = Setup { player: sim.setup().player, ..Setup::of(self.level) };
        let setup = setup.with_roster(&vec![Some(seat); slot + 1]);
        Choice {
            slot,
            character: setup.character_of(slot, sim.content()),
            team: team_of(sim.content().level(self.level), slot, seat),
            is_fixed: held.is_some(),
        }
    }

    pub fn draw(&mut self, canvas: &Canvas, play: &Gameplay, profile: &Profile) {
        let (content, people) = (play.session.sim.content(), play.people.all());
        let text = &profile.language(content).menu_text;
        let cards = people.iter().map(|person| self.card(canvas, play, person, text)).collect();
        let vacancies = content.local_players.saturating_sub(people.len());
        let mut hints = vec![(MenuInput::Accept, text.ready.clone())];
        hints.extend((people.len() > 1).then(|| (MenuInput::Clear, text.leave.clone())));
        hints.push((MenuInput::Back, text.back.clone()));
        let layout = PageLayout::Players { cards, vacancies, join: text.join.clone() };
        let page = Page { layout, title: text.players.clone(), hints, ..Page::default() };
        // The hints are for those who have yet to answer.
        let asked = people.iter().find(|person| !self.is_ready[person.number]);
        let is_on_pad = asked.is_some_and(|person| person.device != Device::Keyboard);
        let controls = ControlScheme { bindings: &content.bindings, is_on_pad };
        menu::draw(canvas, &page, &mut self.cursor, self.age, controls);
    }

    fn card(
        &self,
        canvas: &Canvas,
        play: &Gameplay,
        person: &Person,
        text: &MenuText,
    ) -> PlayerCard {
        let (content, is_ready) = (play.session.sim.content(), self.is_ready[person.number]);
        let Choice { slot, character, team, is_fixed } = self.choice(play, person);
        let counts =
            [content.playable(self.level).len(), content.level(self.level).teams().count()];
        let title = content.characters.get(character).map_or("", |it| canvas.tr(&it.title));
        PlayerCard {
            slot,
            character: title.into(),
            team: if counts[1] > 1 {
                text.team.replace("{}", &(team + 1).to_string())
            } else {
                String::new()
            },
            can_change: counts.map(|count| count > 1 && !is_fixed && !is_ready),
            status: match is_ready {
                _ if person.is_unplugged() => text.no_pad.clone(),
                true => text.ready.clone(),
                false => String::new(),
            },
            is_ready,
            is_on_pad: person.device != Device::Keyboard,
        }
    }
}
