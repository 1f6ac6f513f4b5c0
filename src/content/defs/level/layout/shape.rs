//! Loads or generates the model that a piece's keys describe.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;

use super::budget::Cost;
use super::roles::select_nodes;
use super::{NodeRoles, PieceKeys};
use crate::content::data::Name;
use crate::content::model::BlockOut;
use crate::content::{Color, Loader, Model};
use crate::math::Bounds;

const BOX_COLOR: u32 = 0x91_969e;
const SLOPE_COLOR: u32 = 0xc9_a46e;
const TERRAIN_COLOR: u32 = 0x6b_7d45;

/// A model that is ready to be placed.
#[derive(Clone)]
pub struct Shape {
    pub model: Arc<Model>,
    pub roles: Arc<NodeRoles>,
    /// Scales the model to its size, before it is placed. It is 1 except for block-out shapes.
    pub size: Vec3,
    /// The bounds of what is drawn, before `size` is applied.
    pub(super) bounds: Bounds,
    pub(super) cost: Cost,
}

/// The shapes that a level has used, so that each is loaded or generated once.
#[derive(Default)]
pub struct Shapes {
    models: HashMap<String, Option<Shape>>,
    block_outs: HashMap<(BlockOut, [u32; 3]), Shape>,
}

impl Shape {
    pub(super) fn new(model: Arc<Model>, roles: NodeRoles) -> Self {
        let joints = model.skeleton.rest_matrices();
        let parts = model
            .parts
            .iter()
            .filter(|part| !roles.hidden[part.joint])
            .map(|part| part.loose_bounds(joints));
        let (bounds, cost) = (parts.fold(Bounds::EMPTY, Bounds::union), Cost::of_model(&model));
        Self { model, roles: Arc::new(roles), size: Vec3::ONE, bounds, cost }
    }

    fn of_piece(model: Arc<Model>) -> Self {
        let roles = NodeRoles::of_piece(&model, vec![true; model.skeleton.len()]);
        Self::new(model, roles)
    }
}

impl Shapes {
    pub(super) fn model(&mut self, loader: &mut Loader, name: &Name) -> Option<Shape> {
        let shape = self.models.entry(name.get_ref().clone());
        shape.or_insert_with(|| loader.named_model(name).map(Shape::of_piece)).clone()
    }

    fn model_nodes(&mut self, loader: &mut Loader, keys: &PieceKeys) -> Option<Shape> {
        let whole = self.model(loader, keys.model?)?;
        if keys.only.or(keys.without).is_none() {
            return Some(whole);
        }
        let is_placed = select_nodes(loader, &whole.model, keys.only, keys.without)?;
        let roles = NodeRoles::of_piece(&whole.model, is_placed);
        Some(Shape::new(whole.model, roles))
    }

    /// Compiles the shape keys of the table at `table`.
    pub fn compile(
        &mut self,
        loader: &mut Loader,
        table: Range<usize>,
        keys: &PieceKeys,
    ) -> Option<Shape> {
        // A key whose value was refused is left out, and has been reported already.
        let written =
            loader.locate(table.clone(), &["model", "box", "ramp", "stairs", "terrain", "prefab"]);
        if keys.has_no_shape() && written != table {
            return None;
        }
        let block_out =
            keys.block_out().map_err(|message| loader.error_in(table.clone(), message)).ok()?;
        if let Some(terrain) = keys.terrain {
            let Color(color) = keys.color.unwrap_or_else(|| Color::from_hex(TERRAIN_COLOR));
            return terrain.model(loader, table, color).map(Shape::of_piece);
        }
        let Some((block_out, size)) = block_out else { return self.model_nodes(loader, keys) };
        let default = if keys.cuboid.is_some() { BOX_COLOR } else { SLOPE_COLOR };
        let color = keys.color.unwrap_or_else(|| Color::from_hex(default));
        Some(self.block_out(block_out, color, size))
    }

    pub(super) fn block_out(
        &mut self,
        block_out: BlockOut,
        Color(color): Color,
        size: Vec3,
    ) -> Shape {
        let shape = self.block_outs.entry((block_out, color.to_array().map(f32::to_bits)));
        let shape = shape.or_insert_with(|| Shape::of_piece(Arc::new(block_out.model(color))));
        Shape { size, ..shape.clone() }
    }
}
