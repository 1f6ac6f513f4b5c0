//! The player's settings, and the values derived from them. Amounts are stored as percentages.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::save_file::SaveData;
use crate::audio::UserVolumes;
use crate::content::input::{Binding, Bindings};
use crate::render::Quality;
use crate::scene::Accessibility;

pub const PERCENTAGES: RangeInclusive<u32> = 0..=100;
pub const SENSITIVITIES: RangeInclusive<u32> = 10..=400;
pub const DEAD_ZONES: RangeInclusive<u32> = 0..=90;
pub const INTERFACE_SCALES: RangeInclusive<u32> = 80..=150;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The name of a language. It belongs to no tab, so that resetting one leaves the menus readable.
    pub language: Option<String>,
    pub game: GameSettings,
    pub sound: SoundSettings,
    pub display: DisplaySettings,
    /// The full list of controls for each rebound action. Other actions use the game's bindings.
    pub controls: BTreeMap<String, Vec<String>>,
    /// `game` and `controls` are the first person's. These are the others', under `2`, `3` and `4`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    players: BTreeMap<String, PersonalSettings>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct PersonalSettings {
    game: GameSettings,
    controls: BTreeMap<String, Vec<String>>,
}

/// A field that is `None` uses the value in the game's files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameSettings {
    pub mouse_sensitivity: u32,
    pub stick_sensitivity: u32,
    pub invert_horizontal: bool,
    pub invert_vertical: Option<bool>,
    pub left_dead_zone: Option<u32>,
    pub right_dead_zone: Option<u32>,
    pub double_tap: Option<bool>,
    pub rumble: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SoundSettings {
    pub master: u32,
    pub music: u32,
    pub effects: u32,
    pub interface: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DisplaySettings {
    pub fullscreen: bool,
    pub vsync: bool,
    pub quality: QualityPreset,
    pub interface_scale: u32,
    pub shake: u32,
    pub flashes: u32,
    pub show_connection: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum QualityPreset {
    Automatic,
    Low,
    Medium,
    High,
}

impl SaveData for Settings {
    /// Format 1 has no `players`.
    const FORMAT: u32 = 2;
}

impl Default for GameSettings {
    fn default() -> Self {
        Self {
            mouse_sensitivity: 100,
            stick_sensitivity: 100,
            invert_horizontal: false,
            invert_vertical: None,
            left_dead_zone: None,
            right_dead_zone: None,
            double_tap: None,
            rumble: 100,
        }
    }
}

impl Default for SoundSettings {
    fn default() -> Self {
        Self { master: 100, music: 100, effects: 100, interface: 100 }
    }
}

impl Default for DisplaySettings {
    fn default() -> Self {
        Self {
            fullscreen: false,
            vsync: true,
            quality: QualityPreset::Automatic,
            interface_scale: 100,
            shake: 100,
            flashes: 100,
            show_connection: false,
        }
    }
}

/// Clamps the value first, because the player may have edited the file by hand.
fn to_fraction(percent: u32, range: RangeInclusive<u32>) -> f32 {
    percent.clamp(*range.start(), *range.end()) as f32 / 100.0
}

impl Settings {
    /// The settings as the person with this number has them.
    pub fn of(&self, number: usize) -> Self {
        self.clone().edit(number, |own| own.clone())
    }

    /// Lets `change` edit the settings as the person with this number has them.
    pub fn edit<T>(&mut self, number: usize, change: impl FnOnce(&mut Self) -> T) -> T {
        if number == 0 {
            return change(self);
        }
        let key = (number + 1).to_string();
        let mut own = self.players.remove(&key).unwrap_or_default();
        self.swap(&mut own);
        let result = change(self);
        self.swap(&mut own);
        if own != PersonalSettings::default() {
            self.players.insert(key, own);
        }
        result
    }

    fn swap(&mut self, other: &mut PersonalSettings) {
        std::mem::swap(&mut self.game, &mut other.game);
        std::mem::swap(&mut self.controls, &mut other.controls);
    }

    /// The game's bindings, with the player's overrides applied.
    pub fn bindings(&self, game: &Bindings) -> Bindings {
        let (mut bindings, overrides) = (game.clone(), &self.game);
        for (action, controls) in &self.controls {
            if let Some(bound) = bindings.action_mut(action) {
                *bound = controls.iter().filter_map(|text| Binding::parse(text).ok()).collect();
            }
        }
        bindings.mouse_sensitivity *= to_fraction(overrides.mouse_sensitivity, SENSITIVITIES);
        bindings.look_speed *= to_fraction(overrides.stick_sensitivity, SENSITIVITIES);
        bindings.invert_look =
            [overrides.invert_horizontal, overrides.invert_vertical.unwrap_or(game.invert_look[1])];
        let dead_zones = [overrides.left_dead_zone, overrides.right_dead_zone];
        for (zone, percent) in bindings.dead_zones.iter_mut().zip(dead_zones) {
            *zone = percent.map_or(*zone, |percent| to_fraction(percent, DEAD_ZONES));
        }
        bindings.double_tap_dodge = overrides.double_tap.unwrap_or(game.double_tap_dodge);
        bindings
    }

    pub fn rumble(&self) -> f32 {
        to_fraction(self.game.rumble, PERCENTAGES)
    }

    pub fn volumes(&self) -> UserVolumes {
        let SoundSettings { master, music, effects, interface } = self.sound;
        // The gain is squared so that each step of a slider sounds about the same size.
        let gain = |percent| {
            (to_fraction(master, PERCENTAGES) * to_fraction(percent, PERCENTAGES)).powi(2)
        };
        UserVolumes { music: gain(music), effects: gain(effects), interface: gain(interface) }
    }
}

impl DisplaySettings {
    pub fn quality(&self) -> Option<Quality> {
        match self.quality {
            QualityPreset::Automatic => None,
            QualityPreset::Low => Some(Quality::LOW),
            QualityPreset::Medium => Some(Quality::MEDIUM),
            QualityPreset::High => Some(Quality::HIGH),
        }
    }

    pub fn scale(&self) -> f32 {
        to_fraction(self.interface_scale, INTERFACE_SCALES)
    }

    pub fn accessibility(&self) -> Accessibility {
        Accessibility {
            shake: to_fraction(self.shake, PERCENTAGES),
            flashes: to_fraction(self.flashes, PERCENTAGES),
        }
    }
}
