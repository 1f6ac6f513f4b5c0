//! `data/interface.toml`: the fonts, colours and style of the HUD and the menus, and the HUD's
//! text.

mod font;
mod part;
mod translations;
mod words;

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::input::Binding;
use crate::content::data::Name;
use crate::content::data::values::{Fraction, NamedTable};
use crate::content::{Color, Image, Loader};
pub use font::{Font, FontList, Typeface};
pub use part::{HudPartData, HudPartList, PartKind, PartPlace};
pub use translations::{Translations, without_note};
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use words::{HudText, TextTemplate};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Interface")]
pub struct InterfaceData {
    /// A square image under `assets/`, shown beside the player's bars.
    emblem: Option<Name>,
    /// The fonts of the HUD and the menus.
    fonts: FontsData,
    /// The colours of the HUD and the menus.
    colors: Colors,
    /// How headings and bars are drawn.
    style: InterfaceStyle,
    /// The HUD's text. `{}` is replaced by a name or a number.
    words: HudText,
    /// Custom labels for controls, by control name. A label replaces the control's name or icon.
    controls: NamedTable<String>,
    /// Parts that are added to the HUD, or that change those that it has.
    hud: HudPartList,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Fonts")]
struct FontsData {
    /// The font for titles, names and ranks, or a list of fonts. Default: the `body` fonts.
    heading: Option<FontList>,
    /// The font for other text: a TTF or OTF file under `assets/`, or a list of up to 16. Each
    /// glyph comes from the first that has it, or else from the built-in font. A broken file is a
    /// load error. Default: the built-in font.
    body: Option<FontList>,
}

/// The default is neutral, so that a game without this file does not resemble another game.
#[derive(Clone, Default)]
pub struct Interface {
    /// Shown beside the player's bars.
    pub emblem: Option<Arc<Image>>,
    /// If there are none, headings use the body fonts.
    pub heading_fonts: Vec<Arc<Font>>,
    pub body_fonts: Vec<Arc<Font>>,
    pub colors: Colors,
    pub style: InterfaceStyle,
    pub words: HudText,
    /// Custom labels that replace a control's default name or icon.
    pub control_labels: BTreeMap<String, String>,
    pub translations: Translations,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Colours")]
pub struct Colors {
    /// Normal text. Default: `#ffffff`.
    pub text: Color,
    /// Secondary text. Default: `#b4b4b4`.
    pub muted: Color,
    /// Borders, dividers, the style meter, the goal marker, cast bars and critical hits.
    /// Default: `#7cc8ff`.
    pub accent: Color,
    /// The background of text and bars. Default: `#141414`.
    pub panel: Color,
    /// The health bars of enemies and bosses, damage taken, warnings and low health.
    /// Default: `#f04848`.
    pub danger: Color,
    /// The player's health bar. Default: `#58c060`.
    pub health: Color,
    /// The player's stamina bar. Default: `#d8d8d8`.
    pub stamina: Color,
    /// The player's mana bar. Default: `#4888f0`.
    pub mana: Color,
    /// The health bars of allies, and healing. Default: `#58c060`.
    pub friend: Color,
    /// The colours that tell several players apart, by slot. A slot that is left out keeps its
    /// default: blue, red, yellow, green, violet, orange, cyan and pink.
    pub players: Vec<Color>,
}

impl Default for Colors {
    fn default() -> Self {
        Self {
            text: Color::from_hex(0xffffff),
            muted: Color::from_hex(0xb4b4b4),
            accent: Color::from_hex(0x7cc8ff),
            panel: Color::from_hex(0x141414),
            danger: Color::from_hex(0xf04848),
            health: Color::from_hex(0x58c060),
            stamina: Color::from_hex(0xd8d8d8),
            mana: Color::from_hex(0x4888f0),
            friend: Color::from_hex(0x58c060),
            players: Vec::new(),
        }
    }
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Interface style")]
pub struct InterfaceStyle {
    /// Whether headings are written in capitals.
    pub capitals: bool,
    /// The extra letter spacing of headings, as a fraction of the font size.
    pub spacing: Fraction,
    /// How far the ends of a bar slant, as a fraction of its height.
    pub slant: Fraction,
    /// Whether health bars have borders, and markers are diamonds instead of dots.
    pub ornaments: bool,
}

impl Interface {
    /// Also returns the file's HUD parts, which are compiled with the rules.
    pub fn load(loader: &mut Loader) -> (Self, HudPartList) {
        if !loader.has_toml("interface") {
            return Default::default();
        }
        let InterfaceData { emblem, fonts, colors, style, words, controls, hud } =
            loader.read_toml("interface").unwrap_or_default();
        let [heading_fonts, body_fonts] =
            [fonts.heading, fonts.body].map(|list| Font::load_list(loader, list.as_ref()));
        let labelled = |(name, label): (Name, String)| {
            let control =
                Binding::parse(name.get_ref()).and_then(|binding| match binding.modifier {
                    None => Ok(binding.control),
                    Some(_) => Err("this is two controls; label each by itself".to_owned()),
                });
            Some((loader.report(&name, control)?, label))
        };
        let control_labels = controls.0.into_iter().filter_map(labelled).collect();
        let emblem = emblem.and_then(|name| loader.named_image(&name));
        let translations = Translations::default();
        let interface = Self {
            emblem,
            heading_fonts,
            body_fonts,
            colors,
            style,
            words,
            control_labels,
            translations,
        };
        (interface, hud)
    }

    /// This interface in a language, whose `fonts` are tried first.
    pub fn translated(&self, translations: Translations, fonts: &[Arc<Font>]) -> Self {
        let mut interface = self.clone();
        interface.body_fonts.splice(..0, fonts.iter().cloned());
        if !self.heading_fonts.is_empty() {
            interface.heading_fonts.splice(..0, fonts.iter().cloned());
        }
        Self { words: self.words.translated(&translations), translations, ..interface }
    }

    /// The text to show for a source text. A language's `words` are translated already.
    #[cfg(feature = "client")]
    pub fn tr<'a>(&'a self, source: &'a str) -> &'a str {
        self.translations.get(source)
    }

    /// The fonts to try in order, before the built-in ones.
    #[cfg(feature = "client")]
    pub fn fonts(&self, typeface: Typeface) -> &[Arc<Font>] {
        match typeface {
            Typeface::Heading if !self.heading_fonts.is_empty() => &self.heading_fonts,
            _ => &self.body_fonts,
        }
    }
}
