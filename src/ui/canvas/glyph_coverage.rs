//! Finds the characters that a game's fonts cannot draw. It needs no window.

use egui::epaint::text::{Fonts, TextOptions};
use egui::{FontFamily, FontId};
use unicode_normalization::UnicodeNormalization;

use super::theme::{family_of, font_definitions};
use crate::content::Interface;
use crate::content::interface::Typeface;

pub struct GlyphCoverage {
    fonts: Fonts,
    heading: TypefaceFonts,
    body: TypefaceFonts,
    has_capital_headings: bool,
}

struct TypefaceFonts {
    with_fallbacks: FontId,
    primary_only: FontId,
}

impl GlyphCoverage {
    pub fn new(interface: &Interface) -> Self {
        let mut definitions = font_definitions(interface);
        let [heading, body] = [Typeface::Heading, Typeface::Body].map(|typeface| {
            let family = family_of(interface, typeface);
            let primary = definitions.families.get(&family).into_iter().flatten().take(1).cloned();
            let primary = primary.collect();
            let primary_family = FontFamily::Name(format!("{family} alone").into());
            definitions.families.insert(primary_family.clone(), primary);
            let font_id = |family| FontId { family, ..FontId::default() };
            TypefaceFonts { with_fallbacks: font_id(family), primary_only: font_id(primary_family) }
        });
        Self {
            fonts: Fonts::new(TextOptions::default(), definitions),
            heading,
            body,
            has_capital_headings: interface.style.capitals,
        }
    }

    /// The characters that would be drawn as boxes or skipped, after any change to upper case.
    pub fn missing(&mut self, text: &str, typeface: Typeface) -> Vec<char> {
        let is_uppercase = typeface == Typeface::Heading && self.has_capital_headings;
        let text = if is_uppercase { text.to_uppercase() } else { text.to_owned() };
        let TypefaceFonts { with_fallbacks, primary_only } = match typeface {
            Typeface::Heading => &self.heading,
            Typeface::Body => &self.body,
        };
        let fonts = &mut self.fonts;
        // The shaper composes an accented letter from its parts, if the primary font has them all.
        let mut can_draw = |letter: char| {
            fonts.has_glyph(with_fallbacks, letter)
                || letter.nfd().all(|part| fonts.has_glyph(primary_only, part))
        };
        text.nfc().filter(|&letter| !is_blank(letter) && !can_draw(letter)).collect()
    }
}

/// White space, soft hyphens and variation selectors need no glyph.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{AD}' | '\u{FE00}'..='\u{FE0F}')
}
