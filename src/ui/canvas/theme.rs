//! A game's colours and fonts, in the form that egui takes.

use std::sync::Arc;

use egui::{Color32, FontData, FontDefinitions, FontFamily, Rgba};

use crate::content::Color;
use crate::content::interface::{Colors, Font, Interface};

/// How much of the fight a panel hides.
const PANEL_OPACITY: f32 = 0.82;

#[derive(Clone, Copy)]
pub struct Palette {
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    /// The fight shows through it a little.
    pub panel: Color32,
    /// The panel's colour, with nothing showing through.
    pub solid: Color32,
    pub danger: Color32,
    pub health: Color32,
    pub stamina: Color32,
    pub mana: Color32,
    pub friend: Color32,
}

impl Palette {
    pub(super) fn new(colors: &Colors) -> Self {
        let srgb = |Color(light): Color| Color32::from(Rgba::from_rgb(light.x, light.y, light.z));
        Self {
            text: srgb(colors.text),
            muted: srgb(colors.muted),
            accent: srgb(colors.accent),
            panel: srgb(colors.panel).gamma_multiply(PANEL_OPACITY),
            solid: srgb(colors.panel),
            danger: srgb(colors.danger),
            health: srgb(colors.health),
            stamina: srgb(colors.stamina),
            mana: srgb(colors.mana),
            friend: srgb(colors.friend),
        }
    }
}

/// The families for headings and for the body. Each is named after its file's hash, so that a
/// changed file is a new family. egui's own font supplies whatever letters they lack.
pub(super) fn install_fonts(context: &egui::Context, interface: &Interface) -> [FontFamily; 2] {
    let fonts = [&interface.heading_font, &interface.body_font];
    let name = |font: &Font| format!("{:x}", font.id);
    let family = |font: &Font| FontFamily::Name(name(font).into());
    let is_installed =
        |font: &Font| context.fonts(|own| own.definitions().families.contains_key(&family(font)));
    if !fonts.into_iter().flatten().all(|font| is_installed(font)) {
        let mut definitions = FontDefinitions::default();
        let spares = definitions.families.get(&FontFamily::Proportional).cloned();
        for font in fonts.into_iter().flatten() {
            let data = Arc::new(FontData::from_owned(font.bytes.clone()));
            definitions.font_data.insert(name(font), data);
            let chain = [name(font)].into_iter().chain(spares.iter().flatten().cloned());
            definitions.families.insert(family(font), chain.collect());
        }
        context.set_fonts(definitions);
    }
    // egui waits for the next picture if any text has been laid out in this one.
    let [heading, body] =
        fonts.map(|font| font.as_deref().filter(|font| is_installed(font)).map(family));
    let body = body.unwrap_or(FontFamily::Proportional);
    [heading.unwrap_or_else(|| body.clone()), body]
}
