//! The settings screen: a tab each for the game, its controls, its sound and its display.

use std::ops::RangeInclusive;

use super::{Action, Facts, Menu, Screen};
use crate::app::rebinding::Slot;
use crate::app::settings::{DEAD_ZONES, INTERFACE_SCALES, Preset, SENSITIVITIES, SHARES, Settings};
use crate::content::menus::Text;
use crate::ui::menu::{Dial, Layout, Row, Value};

pub type Turn = fn(&mut Settings, u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Game,
    Controls,
    Sound,
    Display,
}

const TABS: [Tab; 4] = [Tab::Game, Tab::Controls, Tab::Sound, Tab::Display];
const PRESETS: [Preset; 4] = [Preset::Automatic, Preset::Low, Preset::Medium, Preset::High];

impl Tab {
    pub fn reset(self, settings: &mut Settings) {
        match self {
            Self::Game => settings.game = Default::default(),
            Self::Controls => settings.controls.clear(),
            Self::Sound => settings.sound = Default::default(),
            Self::Display => settings.display = Default::default(),
        }
    }
}

pub fn menu(facts: &Facts, tab: usize) -> Menu {
    let (text, tab) = (facts.text(), TABS[tab % TABS.len()]);
    let mut menu = Menu::new(Layout::Sheet, &text.settings);
    menu.page.tabs =
        [&text.game, &text.controls, &text.sound, &text.display].map(String::clone).into();
    match tab {
        Tab::Game => game(&mut menu, facts),
        Tab::Controls => controls(&mut menu, facts),
        Tab::Sound => sound(&mut menu, text, &facts.profile.settings),
        Tab::Display => display(&mut menu, text, &facts.profile.settings),
    }
    menu.add(Row::new(&text.reset).about(&text.reset_about), Action::Open(Screen::Reset(tab)));
    menu
}

fn game(menu: &mut Menu, facts: &Facts) {
    let (text, own, bindings) = (facts.text(), &facts.profile.settings.game, facts.bindings());
    let [left, right] = bindings.dead_zones.map(|share| (share * 100.0).round() as u32);
    let [sideways, upwards] = bindings.invert_look;
    menu.dial(
        &text.mouse_sensitivity,
        "",
        bar(own.mouse_sensitivity, SENSITIVITIES, 10),
        |s, to| {
            s.game.mouse_sensitivity = to;
        },
    );
    let stick = bar(own.stick_sensitivity, SENSITIVITIES, 10);
    menu.dial(&text.stick_sensitivity, &text.stick_sensitivity_about, stick, |s, to| {
        s.game.stick_sensitivity = to;
    });
    menu.dial(&text.invert_vertical, "", switch(text, upwards), |s, to| {
        s.game.invert_vertical = Some(to == 1);
    });
    menu.dial(&text.invert_horizontal, "", switch(text, sideways), |s, to| {
        s.game.invert_horizontal = to == 1;
    });
    menu.dial(&text.double_tap, "", switch(text, bindings.double_tap_dodge), |s, to| {
        s.game.double_tap = Some(to == 1);
    });
    menu.dial(&text.left_dead_zone, &text.dead_zone_about, bar(left, DEAD_ZONES, 2), |s, to| {
        s.game.left_dead_zone = Some(to);
    });
    menu.dial(&text.right_dead_zone, &text.dead_zone_about, bar(right, DEAD_ZONES, 2), |s, to| {
        s.game.right_dead_zone = Some(to);
    });
    menu.dial(&text.rumble, "", bar(own.rumble, SHARES, 10), |s, to| s.game.rumble = to);
}

fn controls(menu: &mut Menu, facts: &Facts) {
    let text = facts.text();
    menu.page.columns = [&text.key, &text.other_key, &text.pad].map(String::clone).into();
    for (action, bound) in facts.bindings().actions() {
        let cells = Slot::ALL.map(|slot| slot.of(bound).cloned());
        let row = Row::new(&facts.content().menus.control(&action));
        menu.add(row.with(Value::Cells(cells.into())), Action::Rebind(action));
    }
}

fn sound(menu: &mut Menu, text: &Text, Settings { sound, .. }: &Settings) {
    let volume = |at| bar(at, SHARES, 5);
    menu.dial(&text.master_volume, "", volume(sound.master), |s, to| s.sound.master = to);
    menu.dial(&text.music_volume, "", volume(sound.music), |s, to| s.sound.music = to);
    menu.dial(&text.effects_volume, "", volume(sound.effects), |s, to| s.sound.effects = to);
    menu.dial(&text.interface_volume, "", volume(sound.interface), |s, to| s.sound.interface = to);
}

fn display(menu: &mut Menu, text: &Text, Settings { display, .. }: &Settings) {
    let mode = choice(display.fullscreen.into(), &[&text.windowed, &text.fullscreen]);
    menu.dial(&text.window_mode, "", mode, |s, to| s.display.fullscreen = to == 1);
    menu.dial(&text.vsync, &text.vsync_about, switch(text, display.vsync), |s, to| {
        s.display.vsync = to == 1;
    });
    let presets = [&text.automatic, &text.low, &text.medium, &text.high];
    let quality = choice(display.quality as usize, &presets);
    menu.dial(&text.quality, &text.quality_about, quality, |s, to| {
        s.display.quality = PRESETS[to as usize];
    });
    // A bar would change its size under the pointer that drags it.
    let scale = Dial { is_bar: false, ..bar(display.interface_scale, INTERFACE_SCALES, 10) };
    menu.dial(&text.interface_scale, "", scale, |s, to| s.display.interface_scale = to);
    menu.dial(&text.shake, "", bar(display.shake, SHARES, 10), |s, to| s.display.shake = to);
    menu.dial(&text.flashes, &text.flashes_about, bar(display.flashes, SHARES, 10), |s, to| {
        s.display.flashes = to;
    });
}

impl Menu {
    fn dial(&mut self, label: &str, about: &str, dial: Dial, turn: Turn) {
        self.add(Row::new(label).about(about).with(Value::Dial(dial)), Action::Turn(turn));
    }
}

fn bar(percent: u32, range: RangeInclusive<u32>, step: u32) -> Dial {
    let at = percent.clamp(*range.start(), *range.end());
    Dial { at, range, step, text: format!("{at}%"), is_bar: true }
}

fn choice(at: usize, names: &[&String]) -> Dial {
    let range = 0..=names.len() as u32 - 1;
    Dial { at: at as u32, range, step: 1, text: names[at].clone(), is_bar: false }
}

fn switch(text: &Text, is_on: bool) -> Dial {
    choice(is_on.into(), &[&text.off, &text.on])
}
