//! Draws one menu screen for `quillon capture`, with a new profile and its animations finished.

use super::character_select::{CharacterSelect, SelectPurpose};
use super::rebind_capture::RebindCapture;
use super::settings_screen::SettingsTab;
use super::{MenuScreen, MenuStack, OpenScreen};
use crate::app::input::devices::Device;
use crate::app::input::rebinding::BindingSlot;
use crate::app::play::Gameplay;
use crate::app::storage::profile::Profile;
use crate::content::languages::Language;
use crate::scene::Camera;
use crate::session::{InputSource, Session};
use crate::sim::{Setup, Sim};
use crate::ui::Canvas;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum MenuPreview {
    Title,
    Difficulty,
    Replace,
    Players,
    Online,
    Pause,
    Leave,
    Moves,
    Inventory,
    Settings,
    Rebind,
    Reset,
    Defeat,
    Results,
}

impl MenuPreview {
    pub fn adjust_camera(self, camera: &mut Camera) {
        if matches!(self, Self::Title | Self::Difficulty | Self::Replace | Self::Online) {
            super::make_room_for_title(camera);
        }
    }

    /// `tab` counts from 0.
    pub fn draw(
        self,
        tab: usize,
        canvas: &Canvas,
        sim: &Sim,
        language: &Language,
        is_on_pad: bool,
    ) {
        let first = Setup { checkpoint: None, world: Default::default(), ..sim.setup().clone() };
        let action = sim.content().bindings.actions().next().map(|(name, _)| name);
        let capture = RebindCapture::new(action.unwrap_or_default(), BindingSlot::Key);
        let mut profile = Profile::default();
        profile.settings.language = Some(language.name.clone());
        let screen = match self {
            Self::Players => return draw_select(canvas, sim, &profile, is_on_pad),
            Self::Title => MenuScreen::Title,
            Self::Difficulty => MenuScreen::Difficulty(first.level),
            Self::Replace => MenuScreen::Replace(first.level),
            Self::Online => MenuScreen::Online { is_in_fight: false },
            Self::Pause => MenuScreen::Pause,
            Self::Leave => MenuScreen::Leave { quits: false },
            Self::Moves => MenuScreen::Moves,
            Self::Inventory => MenuScreen::Inventory,
            Self::Settings => MenuScreen::Settings,
            Self::Rebind => MenuScreen::Rebind(capture),
            Self::Reset => MenuScreen::Reset(SettingsTab::Game),
            Self::Defeat => MenuScreen::Defeat,
            Self::Results => MenuScreen::Results { first, is_record: true },
        };
        let mut stack = vec![OpenScreen { age: f32::MAX, ..OpenScreen::new(screen) }];
        stack[0].cursor.tab = tab;
        MenuStack { stack, ..MenuStack::default() }.draw(canvas, sim, &profile, is_on_pad);
    }
}

/// With a person for each of the fight's players. All but the first have a pad.
fn draw_select(canvas: &Canvas, sim: &Sim, profile: &Profile, is_on_pad: bool) {
    let (content, setup) = (sim.content(), sim.setup());
    let Ok(session) = Session::new(content.clone(), setup.clone(), InputSource::Person) else {
        return;
    };
    let mut play = Gameplay::new(session);
    play.people.all_mut()[0].device = if is_on_pad { Device::Pad(0) } else { Device::Keyboard };
    for pad in 1..sim.present_slots().count().min(content.local_players) {
        play.people.add(Device::Pad(pad));
    }
    let mut select = CharacterSelect::new(SelectPurpose::Title, setup.level);
    select.age = f32::MAX;
    select.draw(canvas, &play, profile);
}
