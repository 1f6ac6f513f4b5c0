//! What the player has chosen, and what follows from it. Amounts are percentages.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::store::Stored;
use crate::audio::Volumes;
use crate::content::input::{Binding, Bindings};
use crate::render::Quality;
use crate::scene::Comfort;

pub const SHARES: RangeInclusive<u32> = 0..=100;
pub const SENSITIVITIES: RangeInclusive<u32> = 10..=400;
pub const DEAD_ZONES: RangeInclusive<u32> = 0..=90;
pub const INTERFACE_SCALES: RangeInclusive<u32> = 80..=150;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub game: Handling,
    pub sound: Loudness,
    pub display: Display,
    /// Each action that has been rebound, and all its controls. The rest follow the game's files.
    pub controls: BTreeMap<String, Vec<String>>,
}

/// `None` follows the game's files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Handling {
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
pub struct Loudness {
    pub master: u32,
    pub music: u32,
    pub effects: u32,
    pub interface: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Display {
    pub fullscreen: bool,
    pub vsync: bool,
    pub quality: Preset,
    pub interface_scale: u32,
    pub shake: u32,
    pub flashes: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    Automatic,
    Low,
    Medium,
    High,
}

impl Stored for Settings {
    const FORMAT: u32 = 1;
}

impl Default for Handling {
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

impl Default for Loudness {
    fn default() -> Self {
        Self { master: 100, music: 100, effects: 100, interface: 100 }
    }
}

impl Default for Display {
    fn default() -> Self {
        Self {
            fullscreen: false,
            vsync: true,
            quality: Preset::Automatic,
            interface_scale: 100,
            shake: 100,
            flashes: 100,
        }
    }
}

/// The file may have been edited, so each amount is brought into range as it is used.
fn share(percent: u32, range: RangeInclusive<u32>) -> f32 {
    percent.clamp(*range.start(), *range.end()) as f32 / 100.0
}

impl Settings {
    /// The game's bindings with the player's laid over them.
    pub fn bindings(&self, game: &Bindings) -> Bindings {
        let (mut bindings, own) = (game.clone(), &self.game);
        for (action, controls) in &self.controls {
            if let Some(bound) = bindings.action_mut(action) {
                *bound = controls.iter().filter_map(|text| Binding::parse(text).ok()).collect();
            }
        }
        bindings.mouse_sensitivity *= share(own.mouse_sensitivity, SENSITIVITIES);
        bindings.look_speed *= share(own.stick_sensitivity, SENSITIVITIES);
        bindings.invert_look =
            [own.invert_horizontal, own.invert_vertical.unwrap_or(game.invert_look[1])];
        let chosen = [own.left_dead_zone, own.right_dead_zone];
        for (zone, percent) in bindings.dead_zones.iter_mut().zip(chosen) {
            *zone = percent.map_or(*zone, |percent| share(percent, DEAD_ZONES));
        }
        bindings.double_tap_dodge = own.double_tap.unwrap_or(game.double_tap_dodge);
        bindings
    }

    pub fn rumble(&self) -> f32 {
        share(self.game.rumble, SHARES)
    }

    pub fn volumes(&self) -> Volumes {
        let Loudness { master, music, effects, interface } = self.sound;
        // Squared, so that each step of a slider sounds about as large as the last.
        let gain = |own| (share(master, SHARES) * share(own, SHARES)).powi(2);
        Volumes { music: gain(music), effects: gain(effects), interface: gain(interface) }
    }
}

impl Display {
    pub fn quality(&self) -> Option<Quality> {
        match self.quality {
            Preset::Automatic => None,
            Preset::Low => Some(Quality::LOW),
            Preset::Medium => Some(Quality::MEDIUM),
            Preset::High => Some(Quality::HIGH),
        }
    }

    pub fn scale(&self) -> f32 {
        share(self.interface_scale, INTERFACE_SCALES)
    }

    pub fn comfort(&self) -> Comfort {
        Comfort { shake: share(self.shake, SHARES), flashes: share(self.flashes, SHARES) }
    }
}
