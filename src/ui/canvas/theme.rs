//! Converts a game's colours and fonts to egui's types.

use std::sync::Arc;

use egui::{Color32, FontData, FontDefinitions, FontFamily, Rgba};

use crate::content::Color;
use crate::content::interface::{Colors, Font, Interface, Typeface};
use crate::sim::MAX_PLAYERS;

const PANEL_OPACITY: f32 = 0.82;
const PLAYER_COLORS: [u32; MAX_PLAYERS] =
    [0x4aa3ff, 0xff5f57, 0xffd23f, 0x5fd47a, 0xb685ff, 0xff9a3d, 0x4fe0dc, 0xff8fcf];

#[derive(Clone, Copy)]
pub struct Palette {
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    /// Slightly translucent.
    pub panel: Color32,
    pub opaque_panel: Color32,
    pub danger: Color32,
    pub mana: Color32,
    pub friend: Color32,
    players: [Color32; MAX_PLAYERS],
}

pub fn screen_color(Color(linear): Color) -> Color32 {
    Rgba::from_rgb(linear.x, linear.y, linear.z).into()
}

impl Palette {
    pub(super) fn new(colors: &Colors) -> Self {
        Self {
            text: screen_color(colors.text),
            muted: screen_color(colors.muted),
            accent: screen_color(colors.accent),
            panel: screen_color(colors.panel).gamma_multiply(PANEL_OPACITY),
            opaque_panel: screen_color(colors.panel),
            danger: screen_color(colors.danger),
            mana: screen_color(colors.mana),
            friend: screen_color(colors.friend),
            players: std::array::from_fn(|slot| {
                let usual = Color::from_hex(PLAYER_COLORS[slot]);
                screen_color(colors.players.get(slot).copied().unwrap_or(usual))
            }),
        }
    }

    pub fn player(&self, slot: usize) -> Color32 {
        self.players[slot % MAX_PLAYERS]
    }
}

const TYPEFACES: [Typeface; 2] = [Typeface::Heading, Typeface::Body];

/// A font is named after its file's hash, so that a changed file becomes a new font.
fn name_of(font: &Font) -> String {
    format!("{:x}", font.id)
}

pub(super) fn family_of(interface: &Interface, typeface: Typeface) -> FontFamily {
    let names: Vec<_> = interface.fonts(typeface).iter().map(|font| name_of(font)).collect();
    if names.is_empty() {
        FontFamily::Proportional
    } else {
        FontFamily::Name(names.join(" ").into())
    }
}

/// Defines a family for each typeface: its fonts in order, and then egui's built-in ones.
pub(super) fn font_definitions(interface: &Interface) -> FontDefinitions {
    let mut definitions = FontDefinitions::default();
    let fallbacks = definitions.families.get(&FontFamily::Proportional).cloned();
    for typeface in TYPEFACES {
        let fonts = interface.fonts(typeface);
        for font in fonts {
            let data = || Arc::new(FontData::from_owned(font.bytes.clone()));
            definitions.font_data.entry(name_of(font)).or_insert_with(data);
        }
        let chain =
            fonts.iter().map(|font| name_of(font)).chain(fallbacks.iter().flatten().cloned());
        definitions.families.insert(family_of(interface, typeface), chain.collect());
    }
    definitions
}

#[derive(Clone)]
pub(super) struct FontFamilies {
    pub heading: FontFamily,
    pub body: FontFamily,
}

/// Gives egui the game's fonts if it lacks them, and returns the families to use in this frame.
pub(super) fn install_fonts(context: &egui::Context, interface: &Interface) -> FontFamilies {
    let families = TYPEFACES.map(|typeface| family_of(interface, typeface));
    let is_installed = |family: &FontFamily| {
        context.fonts(|installed| installed.definitions().families.contains_key(family))
    };
    if !families.iter().all(is_installed) {
        context.set_fonts(font_definitions(interface));
    }
    // If any text has been laid out in this frame, egui installs new fonts only in the next.
    let [heading, body] = families
        .map(|family| Some(family).filter(is_installed).unwrap_or(FontFamily::Proportional));
    FontFamilies { heading, body }
}
