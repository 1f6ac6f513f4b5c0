//! The settings screen, with tabs for the game, controls, sound and display.

use std::ops::RangeInclusive;

use super::{Menu, MenuContext, MenuScreen, RowAction};
use crate::app::input::rebinding::BindingSlot;
use crate::app::storage::settings::{
    DEAD_ZONES, INTERFACE_SCALES, PERCENTAGES, QualityPreset, SENSITIVITIES, Settings,
};
use crate::content::menus::MenuText;
use crate::ui::menu::{PageLayout, RangeValue, Row, RowValue};

/// Stores a widget's new value in the settings.
pub type SetValue = fn(&mut Settings, u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SettingsTab {
    Game,
    Controls,
    Sound,
    Display,
}

const TABS: [SettingsTab; 4] =
    [SettingsTab::Game, SettingsTab::Controls, SettingsTab::Sound, SettingsTab::Display];
const PRESETS: [QualityPreset; 4] =
    [QualityPreset::Automatic, QualityPreset::Low, QualityPreset::Medium, QualityPreset::High];

impl SettingsTab {
    pub fn reset(self, settings: &mut Settings) {
        match self {
            Self::Game => settings.game = Default::default(),
            Self::Controls => settings.controls.clear(),
            Self::Sound => settings.sound = Default::default(),
            Self::Display => settings.display = Default::default(),
        }
    }
}

pub fn menu(context: &MenuContext, tab: usize) -> Menu {
    let (text, tab) = (context.text(), TABS[tab % TABS.len()]);
    let mut menu = Menu::new(PageLayout::Table, &text.settings);
    menu.page.tabs =
        [&text.game, &text.controls, &text.sound, &text.display].map(String::clone).into();
    match tab {
        SettingsTab::Game => {
            language(&mut menu, context);
            game(&mut menu, context);
        }
        SettingsTab::Controls => controls(&mut menu, context),
        SettingsTab::Sound => sound(&mut menu, text, &context.profile.settings),
        SettingsTab::Display => display(&mut menu, text, &context.profile.settings),
    }
    menu.add(
        Row::new(&text.reset).about(&text.reset_about),
        RowAction::Open(MenuScreen::Reset(tab)),
    );
    menu
}

/// It is the first row of the first tab, so that a player who cannot read the menu finds it.
fn language(menu: &mut Menu, context: &MenuContext) {
    let (languages, current) = (&context.content().languages, context.language());
    let titles: Vec<_> = languages.iter().map(|language| &language.title).collect();
    let at = languages.iter().position(|language| language.name == current.name);
    if let Some(at) = at.filter(|_| titles.len() > 1) {
        let value = RowValue::Range(choice(at, &titles));
        menu.add(Row::new(&context.text().language).with_value(value), RowAction::SetLanguage);
    }
}

fn game(menu: &mut Menu, context: &MenuContext) {
    let (text, current, bindings) = (context.text(), context.settings().game, context.bindings());
    let [left, right] = bindings.dead_zones.map(|fraction| (fraction * 100.0).round() as u32);
    let [invert_x, invert_y] = bindings.invert_look;
    menu.add_setting(
        &text.mouse_sensitivity,
        "",
        slider(text, current.mouse_sensitivity, SENSITIVITIES, 10),
        |settings, value| {
            settings.game.mouse_sensitivity = value;
        },
    );
    let stick = slider(text, current.stick_sensitivity, SENSITIVITIES, 10);
    menu.add_setting(
        &text.stick_sensitivity,
        &text.stick_sensitivity_about,
        stick,
        |settings, value| {
            settings.game.stick_sensitivity = value;
        },
    );
    menu.add_setting(&text.invert_vertical, "", toggle(text, invert_y), |settings, value| {
        settings.game.invert_vertical = Some(value == 1);
    });
    menu.add_setting(&text.invert_horizontal, "", toggle(text, invert_x), |settings, value| {
        settings.game.invert_horizontal = value == 1;
    });
    menu.add_setting(
        &text.double_tap,
        "",
        toggle(text, bindings.double_tap_dodge),
        |settings, value| {
            settings.game.double_tap = Some(value == 1);
        },
    );
    menu.add_setting(
        &text.left_dead_zone,
        &text.dead_zone_about,
        slider(text, left, DEAD_ZONES, 2),
        |settings, value| {
            settings.game.left_dead_zone = Some(value);
        },
    );
    menu.add_setting(
        &text.right_dead_zone,
        &text.dead_zone_about,
        slider(text, right, DEAD_ZONES, 2),
        |settings, value| {
            settings.game.right_dead_zone = Some(value);
        },
    );
    if !context.profile.hardware.lacks_rumble {
        menu.add_setting(
            &text.rumble,
            "",
            slider(text, current.rumble, PERCENTAGES, 10),
            |settings, value| settings.game.rumble = value,
        );
    }
}

fn controls(menu: &mut Menu, context: &MenuContext) {
    let text = context.text();
    menu.page.columns = [&text.key, &text.other_key, &text.pad].map(String::clone).into();
    for (action, bound) in context.bindings().actions() {
        let cells = BindingSlot::ALL.map(|slot| slot.binding_in(bound).cloned());
        let row = Row::new(&context.control(&action));
        menu.add(row.with_value(RowValue::Bindings(cells.into())), RowAction::Rebind(action));
    }
}

fn sound(menu: &mut Menu, text: &MenuText, Settings { sound, .. }: &Settings) {
    let volume = |percent| slider(text, percent, PERCENTAGES, 5);
    menu.add_setting(&text.master_volume, "", volume(sound.master), |settings, value| {
        settings.sound.master = value
    });
    menu.add_setting(&text.music_volume, "", volume(sound.music), |settings, value| {
        settings.sound.music = value
    });
    menu.add_setting(&text.effects_volume, "", volume(sound.effects), |settings, value| {
        settings.sound.effects = value
    });
    menu.add_setting(&text.interface_volume, "", volume(sound.interface), |settings, value| {
        settings.sound.interface = value
    });
}

fn display(menu: &mut Menu, text: &MenuText, Settings { display, .. }: &Settings) {
    let mode = choice(display.fullscreen.into(), &[&text.windowed, &text.fullscreen]);
    menu.add_setting(&text.window_mode, "", mode, |settings, value| {
        settings.display.fullscreen = value == 1
    });
    menu.add_setting(
        &text.vsync,
        &text.vsync_about,
        toggle(text, display.vsync),
        |settings, value| {
            settings.display.vsync = value == 1;
        },
    );
    let presets = [&text.automatic, &text.low, &text.medium, &text.high];
    let quality = choice(display.quality as usize, &presets);
    menu.add_setting(&text.quality, &text.quality_about, quality, |settings, value| {
        settings.display.quality = PRESETS[value as usize];
    });
    // This is not a slider, because a slider would change size while it was being dragged.
    let scale = RangeValue {
        is_slider: false,
        ..slider(text, display.interface_scale, INTERFACE_SCALES, 10)
    };
    menu.add_setting(&text.interface_scale, "", scale, |settings, value| {
        settings.display.interface_scale = value
    });
    menu.add_setting(
        &text.shake,
        "",
        slider(text, display.shake, PERCENTAGES, 10),
        |settings, value| settings.display.shake = value,
    );
    menu.add_setting(
        &text.flashes,
        &text.flashes_about,
        slider(text, display.flashes, PERCENTAGES, 10),
        |settings, value| {
            settings.display.flashes = value;
        },
    );
    menu.add_setting(
        &text.connection,
        &text.connection_about,
        toggle(text, display.show_connection),
        |settings, value| settings.display.show_connection = value == 1,
    );
}

impl Menu {
    fn add_setting(&mut self, label: &str, about: &str, range: RangeValue, set: SetValue) {
        self.add(
            Row::new(label).about(about).with_value(RowValue::Range(range)),
            RowAction::SetValue(set),
        );
    }
}

fn slider(text: &MenuText, percent: u32, range: RangeInclusive<u32>, step: u32) -> RangeValue {
    let at = percent.clamp(*range.start(), *range.end());
    RangeValue {
        value: at,
        range,
        step,
        text: text.percent.replace("{}", &at.to_string()),
        is_slider: true,
    }
}

fn choice(at: usize, names: &[&String]) -> RangeValue {
    let range = 0..=names.len() as u32 - 1;
    RangeValue { value: at as u32, range, step: 1, text: names[at].clone(), is_slider: false }
}

fn toggle(text: &MenuText, is_on: bool) -> RangeValue {
    choice(is_on.into(), &[&text.off, &text.on])
}
