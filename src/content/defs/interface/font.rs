//! A font file. It is validated at load, so that rendering never gets a broken one.

use std::sync::Arc;

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};
use xxhash_rust::xxh3::xxh3_64;

use crate::content::Loader;
use crate::content::data::values::OneOrMany;
use crate::content::data::{Name, Spanned};
use crate::math::FloatOps;

/// The maximum size of a glyph, in ems. A larger glyph would take gigabytes to rasterise.
const MAX_GLYPH_EMS: f32 = 16.0;

const MAX_LISTED_FONTS: usize = 16;

/// The names of fonts, in the order in which they are tried.
pub type FontList = Spanned<OneOrMany<String>>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Typeface {
    Heading,
    Body,
}

pub struct Font {
    /// A hash of the file.
    pub id: u64,
    pub bytes: Vec<u8>,
}

impl Font {
    pub fn load_list(loader: &mut Loader, list: Option<&FontList>) -> Vec<Arc<Self>> {
        let Some(list) = list else { return Vec::new() };
        if list.get_ref().0.len() > MAX_LISTED_FONTS {
            let message = format!("a list has at most {MAX_LISTED_FONTS} fonts; take some out");
            loader.error(list.span(), message);
            return Vec::new();
        }
        OneOrMany::names(list).filter_map(|name| Self::load(loader, &name)).collect()
    }

    /// Loads the font under `assets/` that a data file names, and reports any failure at that name.
    fn load(loader: &mut Loader, name: &Name) -> Option<Arc<Self>> {
        let font = loader.asset(&format!("assets/{}", name.get_ref()), |_, bytes| {
            validate(bytes).map_err(|error| format!("{error}; save it again as TTF or OTF"))?;
            Ok(Self { id: xxh3_64(bytes), bytes: bytes.to_vec() })
        });
        loader.report(name, font)
    }
}

fn validate(bytes: &[u8]) -> Result<(), &'static str> {
    let font = FontRef::from_index(bytes, 0).map_err(|_| "this is not a font")?;
    let mut tables = font.table_directory.table_records().iter();
    if tables.any(|table| font.table_data(table.tag()).is_none()) {
        return Err("the font is cut short");
    }
    let (size, location) = (Size::unscaled(), LocationRef::default());
    let em = font.metrics(size, location).units_per_em;
    let (outlines, metrics) = (font.outline_glyphs(), font.glyph_metrics(size, location));
    let mut glyphs = font.charmap().mappings().map(|(_, glyph)| glyph).peekable();
    if em == 0 || glyphs.peek().is_none_or(|&glyph| outlines.get(glyph).is_none()) {
        return Err("the font has no letters");
    }
    let max_size = f32::from(em) * MAX_GLYPH_EMS;
    let mut bounds = glyphs.filter_map(|glyph| metrics.bounds(glyph));
    match bounds
        .any(|glyph| (glyph.x_max - glyph.x_min).at_least(glyph.y_max - glyph.y_min) > max_size)
    {
        true => Err("the font's letters are far larger than its size says"),
        false => Ok(()),
    }
}
