//! Converts a game's colours and fonts to egui's types.

use std::sync::Arc;

use egui::{Color32, FontData, FontDefinitions, FontFamily, Rgba};

use crate::content::Color;
use crate::content::interface::{Colors, Font, Interface};

const PANEL_OPACITY: f32 = 0.82;

#[derive(Clone, Copy)]
pub struct Palette {
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    /// Slightly translucent.
    pub panel: Color32,
    pub opaque_panel: Color32,
    pub danger: Color32,
    pub health: Color32,
    pub stamina: Color32,
    pub mana: Color32,
    pub friend: Color32,
}

impl Palette {
    pub(super) fn new(colors: &Colors) -> Self {
        let srgb =
            |Color(linear): Color| Color32::from(Rgba::from_rgb(linear.x, linear.y, linear.z));
        Self {
            text: srgb(colors.text),
            muted: srgb(colors.muted),
            accent: srgb(colors.accent),
            panel: srgb(colors.panel).gamma_multiply(PANEL_OPACITY),
            opaque_panel: srgb(colors.panel),
            danger: srgb(colors.danger),
            health: srgb(colors.health),
            stamina: srgb(colors.stamina),
            mana: srgb(colors.mana),
            friend: srgb(colors.friend),
        }
    }
}

/// The family is named after the file's hash, so that a changed file becomes a new family.
pub(super) fn family_of(font: &Font) -> FontFamily {
    FontFamily::Name(format!("{:x}", font.id).into())
}

/// Defines a family for each of the game's fonts, with egui's built-in fonts as fallbacks.
pub(super) fn font_definitions(interface: &Interface) -> FontDefinitions {
    let mut definitions = FontDefinitions::default();
    let fallbacks = definitions.families.get(&FontFamily::Proportional).cloned();
    for font in [&interface.heading_font, &interface.body_font].into_iter().flatten() {
        let name = family_of(font).to_string();
        let data = Arc::new(FontData::from_owned(font.bytes.clone()));
        definitions.font_data.insert(name.clone(), data);
        let chain = [name].into_iter().chain(fallbacks.iter().flatten().cloned());
        definitions.families.insert(family_of(font), chain.collect());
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
    let fonts = [&interface.heading_font, &interface.body_font];
    let is_installed = |font: &Font| {
        context.fonts(|installed| installed.definitions().families.contains_key(&family_of(font)))
    };
    if !fonts.into_iter().flatten().all(|font| is_installed(font)) {
        context.set_fonts(font_definitions(interface));
    }
    // If any text has been laid out in this frame, egui installs new fonts only in the next.
    let [heading, body] =
        fonts.map(|font| font.as_deref().filter(|font| is_installed(font)).map(family_of));
    let body = body.unwrap_or(FontFamily::Proportional);
    FontFamilies { heading: heading.unwrap_or_else(|| body.clone()), body }
}
