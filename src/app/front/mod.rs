//! The menus: which screens are open, and what choosing something on one does.

mod listening;
mod move_list;
mod options;
mod pages;
mod results;
mod screen;
mod showcase;
mod steering;

use glam::Quat;

pub use screen::Screen;
pub use showcase::Showcase;

use super::devices::{Change, Devices, Shortcut};
use super::profile::Profile;
use super::progress::{Checkpoint, Run};
use super::rebinding::{Displaced, Slot, rebind};
use crate::content::input::Binding;
use crate::content::{Content, Cue, Id};
use crate::scene::Camera;
use crate::sim::{Setup, Sim};
use crate::ui::menu::{Layout, Nav, Outcome};
use crate::ui::{Canvas, menu};
use listening::{Heard, Listening};
use screen::{Action, Facts, Menu, Open};
use steering::Steering;

/// Seconds for which an ending ignores the fight's buttons, which may still be being mashed.
const GRACE: f32 = 0.8;

/// What the menus cannot do by themselves.
#[derive(Clone)]
pub enum Request {
    /// A new run, which may replace the checkpoint that the player has agreed to give up.
    Start(Setup, Option<Box<Checkpoint>>),
    Continue(Setup, Box<Run>),
    Retry,
    Title,
    Quit,
}

#[derive(Default)]
pub struct Front {
    pub steering: Steering,
    /// To be played, and taken away by whoever does.
    pub sounds: Vec<Id<Cue>>,
    /// The last is on top.
    stack: Vec<Open>,
    /// Stands in for the row's own `about` until the next move.
    remark: Option<String>,
    is_on_pad: bool,
}

impl Front {
    pub fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    pub fn stops_time(&self) -> bool {
        matches!(self.root(), Some(Screen::Pause | Screen::Moves))
    }

    pub fn shows_ending(&self) -> bool {
        matches!(self.root(), Some(Screen::Defeat | Screen::Results { .. }))
    }

    /// Of the screen on top.
    pub fn name(&self) -> &'static str {
        self.stack.last().map_or("fight", |open| open.screen.name())
    }

    #[cfg(test)]
    pub fn spots(&self) -> &[(egui::Rect, menu::Spot)] {
        self.stack.last().map_or(&[], |open| &open.cursor.spots)
    }

    /// In place of all that is open.
    pub fn show(&mut self, screen: Option<Screen>) {
        self.stack.clear();
        self.stack.extend(screen.map(Open::new));
        self.arrive();
    }

    pub fn take(
        &mut self,
        change: &Change,
        (sim, profile): (&Sim, &mut Profile),
    ) -> Option<Request> {
        let is_fresh_ending = self.shows_ending() && self.stack[0].age < GRACE;
        if let Screen::Listening(listening) = &mut self.stack.last_mut()?.screen {
            let (heard, action, slot) =
                (listening.hear(change), listening.action.clone(), listening.slot);
            let sounds = &sim.content().menus.sounds;
            match heard {
                Heard::Nothing => {}
                Heard::Unusable => self.sounds.extend(sounds.refuse),
                Heard::Cancel => self.back(sounds.back),
                Heard::Control(control) => {
                    self.back(None);
                    self.bind((&action, slot), Some(control), (sim, profile));
                }
            }
            return None;
        }
        if !change.is_down || (is_fresh_ending && change.is_for_fighter) {
            return None;
        }
        match (self.steering.press(&change.control), change.shortcut) {
            (Some(nav), _) => return self.act(nav, (sim, profile)),
            (_, Some(Shortcut::Retry)) if self.shows_ending() && self.stack.len() == 1 => {
                return self.act_on_row(0, (sim, profile));
            }
            (_, Some(Shortcut::Pause | Shortcut::Help)) if self.stops_time() => {
                self.sounds.extend(sim.content().menus.sounds.back);
                self.show(None);
            }
            _ => {}
        }
        None
    }

    /// The pointer has moved.
    pub fn point(&mut self, is_pressed: bool, context: (&Sim, &mut Profile)) {
        let at = self.steering.pointer;
        self.act(if is_pressed { Nav::Drag(at) } else { Nav::Hover(at) }, context);
    }

    pub fn pass_time(
        &mut self,
        seconds: f32,
        devices: &Devices,
        (sim, profile): (&Sim, &mut Profile),
    ) {
        let sounds = &sim.content().menus.sounds;
        self.is_on_pad = devices.is_on_pad;
        if let Some(nav) = self.steering.repeat(seconds, devices) {
            self.act(nav, (sim, profile));
        }
        let Some(open) = self.stack.last_mut() else { return };
        let passed = open.age..open.age + seconds;
        open.age = passed.end;
        let facts = Facts { sim, profile, is_on_pad: self.is_on_pad };
        match open.screen {
            Screen::Listening(_) if open.age > listening::PATIENCE => self.back(sounds.back),
            Screen::Results { .. } => {
                if let Layout::Results(card) = open.menu(&facts).page.layout
                    && card.stamps().any(|due| passed.contains(&due))
                {
                    self.sounds.extend(sounds.grade);
                }
            }
            _ => {}
        }
    }

    pub fn draw(&mut self, canvas: &Canvas, (sim, profile): (&Sim, &Profile), is_on_pad: bool) {
        let Some(top) = self.stack.last_mut() else { return };
        let mut page = top.menu(&Facts { sim, profile, is_on_pad }).page;
        if let (Some(row), Some(remark)) = (page.rows.get_mut(top.cursor.row), &self.remark) {
            row.about.clone_from(remark);
        }
        menu::draw(canvas, &page, &mut top.cursor, top.age, is_on_pad);
    }

    fn root(&self) -> Option<&Screen> {
        self.stack.first().map(|open| &open.screen)
    }

    fn arrive(&mut self) {
        self.remark = None;
        tracing::info!("screen: {}", self.name());
    }

    fn back(&mut self, sound: Option<Id<Cue>>) {
        self.sounds.extend(sound);
        self.stack.pop();
        self.arrive();
    }

    fn act_on_row(&mut self, row: usize, context: (&Sim, &mut Profile)) -> Option<Request> {
        self.stack.last_mut()?.cursor.row = row;
        self.act(Nav::Accept, context)
    }

    fn act(&mut self, nav: Nav, (sim, profile): (&Sim, &mut Profile)) -> Option<Request> {
        let can_go_back = self.stack.len() > 1 || self.stops_time();
        let (open, content) = (self.stack.last_mut()?, sim.content());
        let Menu { page, actions } = open.menu(&Facts { sim, profile, is_on_pad: self.is_on_pad });
        let (tab, outcome) = (open.cursor.tab, open.cursor.act(nav, &page)?);
        if open.cursor.tab != tab && self.is_on_pad {
            open.cursor.column = Slot::Pad as usize;
        }
        let (sounds, slot) =
            (&content.menus.sounds, Slot::ALL[open.cursor.column % Slot::ALL.len()]);
        self.remark = None;
        match (outcome, actions.into_iter().nth(open.cursor.row)) {
            (Outcome::Moved, _) => self.sounds.extend(sounds.moved),
            (Outcome::Back, _) | (_, Some(Action::Back)) if can_go_back => self.back(sounds.back),
            (Outcome::Back, _) => {}
            (Outcome::Set(to), Some(Action::Turn(turn))) => {
                turn(&mut profile.settings, to);
                self.sounds.extend(sounds.moved);
            }
            (Outcome::Cleared, Some(Action::Rebind(action))) => {
                self.bind((&action, slot), None, (sim, profile));
            }
            (_, Some(Action::Rebind(action))) => {
                self.enter(Screen::Listening(Listening::new(action, slot)), content);
            }
            (_, Some(Action::Open(screen))) => self.enter(screen, content),
            (_, Some(Action::Reset(tab))) => {
                tab.reset(&mut profile.settings);
                self.back(sounds.accept);
            }
            (_, Some(Action::Ask(request))) => {
                self.sounds.extend(sounds.accept);
                return Some(request);
            }
            (_, Some(Action::Refuse)) => self.sounds.extend(sounds.refuse),
            _ => {}
        }
        None
    }

    /// Over whatever is open.
    pub fn enter(&mut self, screen: Screen, content: &Content) {
        let mut open = Open::new(screen);
        if let Screen::Difficulty(_) = open.screen {
            let mut all = content.difficulties.iter();
            open.cursor.row = all.position(|(id, _)| Some(id) == content.difficulty).unwrap_or(0);
        }
        self.sounds.extend(content.menus.sounds.accept);
        self.stack.push(open);
        self.arrive();
    }

    fn bind(
        &mut self,
        place: (&str, Slot),
        control: Option<Binding>,
        (sim, profile): (&Sim, &mut Profile),
    ) {
        let Content { menus, bindings, .. } = &**sim.content();
        self.sounds.extend(menus.sounds.accept);
        self.remark = rebind(&mut profile.settings, bindings, place, control).map(|displaced| {
            let (text, other) = match displaced {
                Displaced::Swapped(other) => (&menus.text.swapped, other),
                Displaced::Taken(other) => (&menus.text.taken, other),
            };
            text.replace("{}", &menus.control(&other))
        });
    }
}

/// Turns the camera so that the title's fight is beside its menu, and not behind it.
pub fn make_room_for_title(camera: &mut Camera) {
    camera.rotation = Quat::from_rotation_y(camera.field_of_view * 0.3) * camera.rotation;
}
