//! Repeats a piece in rows, grids and stacks.

use std::num::NonZeroU32;

use glam::{UVec3, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::data::values::PerAxis;

/// Copies that are closer than this, in metres, would be drawn over each other.
const MIN_SPACING: f32 = 1e-3;

/// Copies of a piece along its own axes. Columns and rows are centred on its position, and layers
/// are stacked on it.
#[derive(Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Piece grid")]
pub struct PieceGrid {
    /// Copies along the piece's X, centred on its position.
    columns: NonZeroU32,
    /// Copies along the piece's Z, centred on its position.
    rows: NonZeroU32,
    /// Copies along the piece's Y, upwards from its position.
    layers: NonZeroU32,
    /// Metres from one copy to the next, as one number or as `[x, y, z]`. Default: the piece's
    /// size, so that the copies touch.
    spacing: Option<PerAxis>,
}

impl Default for PieceGrid {
    fn default() -> Self {
        let one = NonZeroU32::MIN;
        Self { columns: one, rows: one, layers: one, spacing: None }
    }
}

impl PieceGrid {
    fn counts(&self) -> UVec3 {
        UVec3::new(self.columns.get(), self.layers.get(), self.rows.get())
    }

    pub fn count(&self) -> u64 {
        self.counts().to_array().into_iter().map(u64::from).fold(1, u64::saturating_mul)
    }

    /// The offset of each copy of a piece of this size: by column, then by row, then by layer.
    pub fn offsets(&self, size: Vec3) -> Result<impl Iterator<Item = Vec3>, &'static str> {
        let (counts, spacing) = (self.counts(), self.spacing.map_or(size, |spacing| spacing.0));
        if (counts.cmpgt(UVec3::ONE) & spacing.abs().cmplt(Vec3::splat(MIN_SPACING))).any() {
            return Err("the copies of this `grid` are all in one place; give it a `spacing`");
        }
        let centre = (counts - 1).with_y(0).as_vec3() / 2.0;
        let layer = move |y| {
            (0..counts.z).flat_map(move |z| (0..counts.x).map(move |x| UVec3::new(x, y, z)))
        };
        Ok((0..counts.y).flat_map(layer).map(move |cell| (cell.as_vec3() - centre) * spacing))
    }
}
