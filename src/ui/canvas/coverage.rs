//! Which letters a game's fonts can draw, asked of egui without a window.

use egui::epaint::text::{Fonts, TextOptions};
use egui::{FontFamily, FontId};
use unicode_normalization::UnicodeNormalization;

use super::theme::{family_of, font_definitions};
use crate::content::Interface;

#[derive(Clone, Copy, PartialEq)]
pub enum Typeface {
    Heading,
    Body,
}

pub struct Coverage {
    fonts: Fonts,
    /// For each typeface: its fonts with their fallbacks, and its first font alone.
    families: [[FontId; 2]; 2],
    has_capital_headings: bool,
}

impl Coverage {
    pub fn new(interface: &Interface) -> Self {
        let mut definitions = font_definitions(interface);
        let body = interface.body_font.as_deref().map_or(FontFamily::Proportional, family_of);
        let heading = interface.heading_font.as_deref().map_or(body.clone(), family_of);
        let families = [heading, body].map(|family| {
            let first = definitions.families.get(&family).into_iter().flatten().take(1).cloned();
            let (first, alone) =
                (first.collect(), FontFamily::Name(format!("{family} alone").into()));
            definitions.families.insert(alone.clone(), first);
            [family, alone].map(|family| FontId { family, ..FontId::default() })
        });
        Self {
            fonts: Fonts::new(TextOptions::default(), definitions),
            families,
            has_capital_headings: interface.style.capitals,
        }
    }

    /// The letters that would be drawn as boxes or left out, in the case in which they are drawn.
    pub fn missing(&mut self, text: &str, typeface: Typeface) -> Vec<char> {
        let is_capitals = typeface == Typeface::Heading && self.has_capital_headings;
        let text = if is_capitals { text.to_uppercase() } else { text.to_owned() };
        let [family, first] = &self.families[typeface as usize];
        let fonts = &mut self.fonts;
        // The shaper builds an accented letter from its parts, if the first font has them all.
        let mut is_drawn = |letter: char| {
            fonts.has_glyph(family, letter) || letter.nfd().all(|part| fonts.has_glyph(first, part))
        };
        text.nfc().filter(|&letter| !is_blank(letter) && !is_drawn(letter)).collect()
    }
}

/// White space, soft hyphens and variation selectors need no glyph.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{AD}' | '\u{FE00}'..='\u{FE0F}')
}
