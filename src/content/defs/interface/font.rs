//! A font file, checked at load so that drawing never meets a broken one.

use std::sync::Arc;

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};
use xxhash_rust::xxh3::xxh3_64;

use crate::content::Loader;
use crate::content::data::Name;
use crate::math::FloatOps;

/// No letter reaches this many times its font's size. One that did would take gigabytes to draw.
const FARTHEST_REACH: f32 = 16.0;

pub struct Font {
    /// A hash of the file.
    pub id: u64,
    pub bytes: Vec<u8>,
}

impl Font {
    /// The font under `assets/` that a data file names, with any failure reported there.
    pub(super) fn load(loader: &mut Loader, name: &Name) -> Option<Arc<Self>> {
        let font = loader.asset(&format!("assets/{}", name.get_ref()), |_, bytes| {
            check(bytes).map_err(|flaw| format!("{flaw}; save it again as TTF or OTF"))?;
            Ok(Self { id: xxh3_64(bytes), bytes: bytes.to_vec() })
        });
        loader.report(name, font)
    }
}

fn check(bytes: &[u8]) -> Result<(), &'static str> {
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
    let reach = f32::from(em) * FARTHEST_REACH;
    let mut bounds = glyphs.filter_map(|glyph| metrics.bounds(glyph));
    match bounds.any(|own| (own.x_max - own.x_min).at_least(own.y_max - own.y_min) > reach) {
        true => Err("the font's letters are far larger than its size says"),
        false => Ok(()),
    }
}
