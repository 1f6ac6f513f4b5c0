//! The menus: the stack of open screens, and what choosing a row does.

pub mod character_select;
mod inventory;
mod move_list;
mod navigation;
mod offer;
mod online;
mod pages;
mod preview;
mod rebind_capture;
mod results;
mod screen;
mod settings_screen;

use glam::Quat;

pub use online::{NetworkRole, OnlineRequest};
pub use preview::MenuPreview;
pub use screen::{MenuScreen, MenuUser};

use super::input::devices::{ControlChange, InputDevices, Shortcut};
use super::input::rebinding::{BindingSlot, DisplacedAction, rebind};
use super::storage::profile::Profile;
use super::storage::progress::{Playthrough, SavedCheckpoint};
use crate::content::input::Binding;
use crate::content::{Content, Cue, Id};
use crate::scene::Camera;
use crate::sim::{Command, Setup, Sim};
use crate::ui::menu::{MenuEvent, MenuInput, PageLayout};
use crate::ui::{Canvas, ControlScheme, menu};
use navigation::MenuNavigation;
use rebind_capture::{CaptureResult, RebindCapture};
use screen::{Menu, MenuContext, OpenScreen, PLAYERS_INPUT, RowAction};

/// How many seconds an end screen ignores the fighter's buttons, which the player may still be
/// mashing.
const END_SCREEN_INPUT_DELAY: f32 = 0.8;

/// An action that the menus ask the shell to carry out.
#[derive(Clone)]
pub enum MenuRequest {
    /// Starts a new run. `overwritten` is the checkpoint that the player agreed to give up.
    Start {
        setup: Setup,
        overwritten: Option<Box<SavedCheckpoint>>,
    },
    Continue {
        setup: Setup,
        run: Box<Playthrough>,
    },
    Retry,
    /// Opens the character select.
    Players,
    Online(OnlineRequest),
    Title,
    Quit,
}

#[derive(Default)]
pub struct MenuStack {
    pub user: MenuUser,
    pub navigation: MenuNavigation,
    /// Sounds to play. The caller drains the list.
    pub sounds: Vec<Id<Cue>>,
    /// A command for the player's next intent. The caller takes it.
    pub command: Option<Command>,
    /// The last screen is on top.
    stack: Vec<OpenScreen>,
    /// Replaces the selected row's description until the next input.
    status_text: Option<String>,
    is_on_pad: bool,
}

impl MenuStack {
    pub fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    /// Whether it was opened in the middle of a fight.
    pub fn interrupts_fight(&self) -> bool {
        self.stack.iter().any(|open| matches!(open.screen, MenuScreen::Pause | MenuScreen::Moves))
    }

    pub fn shows_end_screen(&self) -> bool {
        matches!(self.root(), Some(MenuScreen::Defeat | MenuScreen::Results { .. }))
    }

    /// Whether the top screen is one that anybody may take over: the title, or an end screen.
    pub fn is_for_everybody(&self) -> bool {
        self.stack.len() == 1 && !self.interrupts_fight()
    }

    pub fn top(&self) -> Option<&MenuScreen> {
        self.stack.last().map(|open| &open.screen)
    }

    /// The name of the top screen.
    pub fn name(&self) -> &'static str {
        self.stack.last().map_or("fight", |open| open.screen.name())
    }

    #[cfg(test)]
    pub fn hit_areas(&self) -> &[(egui::Rect, menu::HitTarget)] {
        self.stack.last().map_or(&[], |open| &open.cursor.hit_areas)
    }

    /// Closes all open screens, and opens `screen` if there is one.
    pub fn show(&mut self, screen: Option<MenuScreen>) {
        self.stack.clear();
        self.stack.extend(screen.map(OpenScreen::new));
        self.on_screen_changed();
    }

    pub fn handle_control(
        &mut self,
        change: &ControlChange,
        sim: &Sim,
        profile: &mut Profile,
    ) -> Option<MenuRequest> {
        let has_just_ended = self.shows_end_screen() && self.stack[0].age < END_SCREEN_INPUT_DELAY;
        if let MenuScreen::Rebind(capture) = &mut self.stack.last_mut()?.screen {
            let (result, action, slot) =
                (capture.handle(change), capture.action.clone(), capture.slot);
            let sounds = &sim.content().menus.sounds;
            match result {
                CaptureResult::Waiting => {}
                CaptureResult::Unusable => self.sounds.extend(sounds.refuse),
                CaptureResult::Cancel => self.back(sounds.back),
                CaptureResult::Control(control) => {
                    self.back(None);
                    self.bind(&action, slot, Some(control), sim, profile);
                }
            }
            return None;
        }
        if !change.is_down || (has_just_ended && change.is_for_fighter) {
            return None;
        }
        match (self.navigation.press(&change.control), change.shortcut) {
            (Some(input), _) => return self.navigate(input, sim, profile),
            (_, Some(Shortcut::Retry))
                if self.shows_end_screen()
                    && self.stack.len() == 1
                    && self.user.role != NetworkRole::Guest =>
            {
                return self.activate_row(0, sim, profile);
            }
            (_, Some(Shortcut::Pause | Shortcut::Help)) if self.interrupts_fight() => {
                self.sounds.extend(sim.content().menus.sounds.back);
                self.show(None);
            }
            _ => {}
        }
        None
    }

    /// Hovers or drags at the pointer's new position.
    pub fn on_pointer_moved(&mut self, is_pressed: bool, sim: &Sim, profile: &mut Profile) {
        let position = self.navigation.pointer;
        let input = if is_pressed { MenuInput::Drag(position) } else { MenuInput::Hover(position) };
        self.navigate(input, sim, profile);
    }

    pub fn advance(
        &mut self,
        seconds: f32,
        devices: &InputDevices,
        sim: &Sim,
        profile: &mut Profile,
    ) {
        let sounds = &sim.content().menus.sounds;
        self.is_on_pad = devices.is_on_pad;
        if let Some(input) = self.navigation.repeat(seconds, devices) {
            self.navigate(input, sim, profile);
        }
        let Some(open) = self.stack.last_mut() else { return };
        let passed = open.age..open.age + seconds;
        open.age = passed.end;
        let context = MenuContext { sim, profile, user: self.user, is_on_pad: self.is_on_pad };
        match open.screen {
            MenuScreen::Rebind(_) if open.age > rebind_capture::TIMEOUT_SECONDS => {
                self.back(sounds.back)
            }
            MenuScreen::Results { .. } => {
                if let PageLayout::Results(card) = open.menu(&context).page.layout
                    && card.reveal_times().any(|due| passed.contains(&due))
                {
                    self.sounds.extend(sounds.grade);
                }
            }
            _ => {}
        }
    }

    pub fn draw(&mut self, canvas: &Canvas, sim: &Sim, profile: &Profile, is_on_pad: bool) {
        let Some(top) = self.stack.last_mut() else { return };
        let mut page = top.menu(&MenuContext { sim, profile, user: self.user, is_on_pad }).page;
        if let (Some(row), Some(status_text)) =
            (page.rows.get_mut(top.cursor.row), &self.status_text)
        {
            row.about.clone_from(status_text);
        }
        let bindings = profile.settings.of(self.user.number).bindings(&sim.content().bindings);
        let age = if top.fades_in { top.age } else { f32::MAX };
        menu::draw(
            canvas,
            &page,
            &mut top.cursor,
            age,
            ControlScheme { bindings: &bindings, is_on_pad },
        );
    }

    fn shows_offer(&self) -> bool {
        matches!(self.stack.last().map(|open| &open.screen), Some(MenuScreen::Offer(_)))
    }

    #[cfg(test)]
    pub fn first_label(&self, sim: &Sim, profile: &Profile) -> String {
        let menu = self.stack.last().unwrap().menu(&MenuContext {
            sim,
            profile,
            user: self.user,
            is_on_pad: false,
        });
        menu.page.rows[0].label.clone()
    }

    fn root(&self) -> Option<&MenuScreen> {
        self.stack.first().map(|open| &open.screen)
    }

    fn on_screen_changed(&mut self) {
        self.status_text = None;
        tracing::info!("screen: {}", self.name());
    }

    fn back(&mut self, sound: Option<Id<Cue>>) {
        self.sounds.extend(sound);
        self.stack.pop();
        self.on_screen_changed();
    }

    fn activate_row(
        &mut self,
        row: usize,
        sim: &Sim,
        profile: &mut Profile,
    ) -> Option<MenuRequest> {
        self.stack.last_mut()?.cursor.row = row;
        self.navigate(MenuInput::Accept, sim, profile)
    }

    fn navigate(
        &mut self,
        input: MenuInput,
        sim: &Sim,
        profile: &mut Profile,
    ) -> Option<MenuRequest> {
        let (can_go_back, is_offer) =
            (self.stack.len() > 1 || self.interrupts_fight(), self.shows_offer());
        let (open, content) = (self.stack.last_mut()?, sim.content());
        let Menu { page, actions } =
            open.menu(&MenuContext { sim, profile, user: self.user, is_on_pad: self.is_on_pad });
        if open.cursor.resolve_click(input) == PLAYERS_INPUT
            && open.screen.leads_to_players(content)
        {
            self.sounds.extend(content.menus.sounds.accept);
            return Some(MenuRequest::Players);
        }
        let (tab, outcome) = (open.cursor.tab, open.cursor.handle_input(input, &page)?);
        if open.cursor.tab != tab && self.is_on_pad {
            open.cursor.column = BindingSlot::Pad as usize;
        }
        let (sounds, slot) =
            (&content.menus.sounds, BindingSlot::ALL[open.cursor.column % BindingSlot::ALL.len()]);
        self.status_text = None;
        match (outcome, actions.into_iter().nth(open.cursor.row)) {
            (MenuEvent::Moved, _) => self.sounds.extend(sounds.moved),
            (MenuEvent::Back, _) if is_offer => self.leave_offer(sim),
            (MenuEvent::Chosen, None) if is_offer => _ = self.turn_line(sim),
            (
                MenuEvent::Chosen,
                Some(RowAction::Command(command) | RowAction::Commands(command, _)),
            )
            | (MenuEvent::Cleared, Some(RowAction::Commands(_, command))) => {
                self.sounds.extend(sounds.accept);
                self.command = Some(command);
            }
            (MenuEvent::Back, _) | (_, Some(RowAction::Back)) if can_go_back => {
                self.back(sounds.back)
            }
            (MenuEvent::Back, _) => {}
            (MenuEvent::Set(value), Some(RowAction::SetValue(set))) => {
                profile.settings.edit(self.user.number, |settings| set(settings, value));
                self.sounds.extend(sounds.moved);
            }
            (MenuEvent::Set(index), Some(RowAction::SetLanguage)) => {
                let language = content.languages.iter().nth(index as usize);
                profile.settings.language = language.map(|language| language.name.clone());
                profile.launch_language = None;
                self.sounds.extend(sounds.moved);
            }
            (MenuEvent::Cleared, Some(RowAction::Rebind(action))) => {
                self.bind(&action, slot, None, sim, profile);
            }
            (_, Some(RowAction::Rebind(action))) => {
                self.push_screen(MenuScreen::Rebind(RebindCapture::new(action, slot)), content);
            }
            (_, Some(RowAction::Open(screen))) => self.push_screen(screen, content),
            (_, Some(RowAction::Reset(tab))) => {
                profile.settings.edit(self.user.number, |settings| tab.reset(settings));
                self.back(sounds.accept);
            }
            (_, Some(RowAction::Send(request))) => {
                self.sounds.extend(sounds.accept);
                return Some(request);
            }
            (_, Some(RowAction::Disabled)) => self.sounds.extend(sounds.refuse),
            _ => {}
        }
        None
    }

    /// Opens a screen on top of the current one.
    pub fn push_screen(&mut self, screen: MenuScreen, content: &Content) {
        let mut open = OpenScreen::new(screen);
        if let MenuScreen::Difficulty(_) = open.screen {
            let mut all = content.difficulties.iter();
            open.cursor.row = all.position(|(id, _)| Some(id) == content.difficulty).unwrap_or(0);
        }
        self.sounds.extend(content.menus.sounds.accept);
        self.stack.push(open);
        self.on_screen_changed();
    }

    fn bind(
        &mut self,
        action: &str,
        slot: BindingSlot,
        control: Option<Binding>,
        sim: &Sim,
        profile: &mut Profile,
    ) {
        let Content { menus, bindings, .. } = &**sim.content();
        self.sounds.extend(menus.sounds.accept);
        let displaced = profile
            .settings
            .edit(self.user.number, |settings| rebind(settings, bindings, action, slot, control));
        let context = MenuContext { sim, profile, user: self.user, is_on_pad: self.is_on_pad };
        self.status_text = displaced.map(|displaced| {
            let (text, other) = match displaced {
                DisplacedAction::Swapped(other) => (&context.text().swapped, other),
                DisplacedAction::Taken(other) => (&context.text().taken, other),
            };
            text.replace("{}", &context.control(&other))
        });
    }
}

/// Turns the camera so that the attract-mode fight appears beside the title menu, not behind it.
pub fn make_room_for_title(camera: &mut Camera) {
    camera.rotation = Quat::from_rotation_y(camera.field_of_view * 0.3) * camera.rotation;
}
