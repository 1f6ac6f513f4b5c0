//! Compiles the entries of a level's file into its [`Layout`].

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::budget::{Cost, GameBudget};
use super::grid::PieceGrid;
use super::prefab::Prefabs;
use super::shape::Shape;
use super::{Layout, Light, Markers, NodeRoles, Origin, Origins, Shapes, with_piece_keys};
use crate::content::context::LoadContext;
use crate::content::data::{Name, Spanned};
use crate::content::level::{LevelData, decor};

/// A file is not read past this many faulty pieces.
const MAX_FAILED_PIECES: usize = 50;
/// How far from the origin anything may be placed, in metres.
const MAX_DISTANCE: f32 = 1e7;
/// A piece whose volume is scaled by less than this has lost its shape to rounding.
const MIN_VOLUME_SCALE: f32 = 1e-15;

with_piece_keys! {
    #[derive(Deserialize, JsonSchema)]
    #[serde(deny_unknown_fields)]
    #[schemars(title = "Piece")]
    pub struct PieceData {
        /// Another file in `data/levels/`, without its extension. Its model, pieces, decor, lights,
        /// ladders, markers, effects and fighters are placed here.
        prefab: Option<Name>,
        /// Lets the level use the markers of a prefab, or the nodes of a model, as `NAME.MARKER`.
        /// If several copies have one name, they are `NAME_1`, `NAME_2` and so on. Default: for a
        /// prefab, its file's name without a leading `_`.
        name: Option<Name>,
        /// Repeats it in a row, a grid or a stack.
        #[serde(default)]
        grid: PieceGrid,
        /// If false, everything passes through it. Default: true.
        solid: Option<bool>,
    }
}

pub struct LayoutBuilder<'a, 'files> {
    pub(super) context: &'a mut LoadContext<'files>,
    budget: &'a mut GameBudget,
    pub(super) shapes: Shapes,
    pub(super) prefabs: Prefabs,
    /// A limit was passed or a prefab failed, so compiling more could only waste time.
    pub(super) has_given_up: bool,
}

impl<'a, 'files> LayoutBuilder<'a, 'files> {
    pub fn new(
        context: &'a mut LoadContext<'files>,
        budget: &'a mut GameBudget,
        level: &str,
    ) -> Self {
        let (shapes, prefabs) = (Shapes::default(), Prefabs::within(level));
        Self { context, budget, shapes, prefabs, has_given_up: false }
    }

    /// Returns `None` if some geometry is missing, so that one mistake does not also cause an error
    /// for everything that stands on it.
    pub(in super::super) fn build(&mut self, data: &LevelData) -> Option<Layout> {
        let mut layout = Layout::empty();
        if let Some(name) = &data.model {
            self.add_model(&mut layout, name)?;
        }
        let mut markers = Markers::of_model(layout.model.clone());
        markers.add_table(&self.context.loader, &data.markers);

        let (mut origins, mut failed) = (Origins::of("pieces"), 0);
        for entry in &data.pieces {
            let origin = origins.next(&self.context.loader, &entry.span());
            failed +=
                usize::from(self.add_piece(&mut layout, &mut markers, entry, &origin).is_none());
            if self.has_given_up || failed == MAX_FAILED_PIECES {
                return None;
            }
        }
        self.add_decor(&mut layout, &markers, &data.decor)?;
        self.add_ladders(&mut layout, &markers, &data.ladders)?;

        let mut origins = Origins::of("lights");
        for entry in &data.lights {
            self.spend(&mut layout, Cost::of_things(1), 1, entry.span())?;
            let loader = &mut self.context.loader;
            let origin = origins.next(loader, &entry.span());
            layout.lights.extend(Light::compile(loader, &markers, entry, origin));
        }
        if let Some(first) = data.effects.first() {
            let effects = decor::effects(self.context, &markers, &data.effects);
            self.spend(&mut layout, Cost::of_things(effects.len()), 1, first.fx.span())?;
            layout.effects.splice(..0, effects);
        }
        layout.markers = Arc::new(markers);
        (failed == 0).then_some(layout)
    }

    fn add_model(&mut self, layout: &mut Layout, name: &Name) -> Option<()> {
        let loader = &mut self.context.loader;
        let model = loader.named_model(name)?;
        let roles = NodeRoles::of_level(&model);
        if let Some(question) = roles.doubtful_barriers(&model) {
            loader.warn(name.span(), question);
        }
        let origin = Origins::of("model").next(loader, &name.span());
        let inner = Layout::of_shape(Shape::new(model.clone(), roles));
        self.spend(layout, inner.cost, 1, name.span())?;
        layout.add_copy(&inner, Affine3A::IDENTITY, &origin);
        layout.model = Some(model);
        Some(())
    }

    fn add_decor(
        &mut self,
        layout: &mut Layout,
        markers: &Markers,
        entries: &[decor::DecorData],
    ) -> Option<()> {
        let mut origins = Origins::of("decor");
        for data in entries {
            let loader = &mut self.context.loader;
            let origin = origins.next(loader, &data.model.span());
            let shape = self.shapes.model(loader, &data.model);
            let placement = markers.placement(loader, &data.marker, data.position, data.yaw);
            if let Some((shape, placement)) = shape.zip(placement) {
                self.spend(layout, shape.cost, 1, data.model.span())?;
                let inner = Layout::of_shape(shape).without_collision();
                layout.add_copy(&inner, placement.matrix(), &origin);
            }
        }
        Some(())
    }

    fn add_piece(
        &mut self,
        layout: &mut Layout,
        markers: &mut Markers,
        entry: &Spanned<PieceData>,
        origin: &Origin,
    ) -> Option<()> {
        let (data, keys) = (entry.get_ref(), entry.get_ref().piece_keys());
        let placement = keys.placement(&mut self.context.loader, entry.span(), markers);
        let name = self.report(entry, data.marker_prefix())?;
        let mut inner = self.contents(entry)?;
        let placement = placement?;
        self.spend(layout, inner.cost, data.grid.count(), entry.span())?;
        if data.solid == Some(false) {
            inner = Rc::new(inner.without_collision());
        }

        let offsets = self.report(entry, data.grid.offsets(inner.size() * keys.scale().abs()))?;
        let scale = Affine3A::from_scale(keys.scale());
        let copies: Vec<Affine3A> =
            offsets.map(|offset| placement * Affine3A::from_translation(offset) * scale).collect();
        for copy in &copies {
            self.report(entry, check_range(&inner, *copy))?;
            self.report(entry, layout.check_ladders(&inner, *copy))?;
            layout.add_copy(&inner, *copy, origin);
        }
        if let Some(name) = name {
            markers.add_copies(&name, &copies, &inner.markers);
        }
        layout.depth = layout.depth.max(inner.depth);
        Some(())
    }

    /// What one copy of an entry holds.
    fn contents(&mut self, entry: &Spanned<PieceData>) -> Option<Rc<Layout>> {
        let keys = entry.get_ref().piece_keys();
        let Some(prefab) = &entry.get_ref().prefab else {
            let shape = self.shapes.compile(&mut self.context.loader, entry.span(), &keys)?;
            return Some(Rc::new(Layout::of_shape(shape)));
        };
        if let Some(key) = keys.shape_keys().first() {
            return self.report(entry, Err(format!("a prefab has its own shapes; remove `{key}`")));
        }
        self.prefab(prefab)
    }

    fn report<T>(
        &mut self,
        entry: &Spanned<PieceData>,
        result: Result<T, impl Into<String>>,
    ) -> Option<T> {
        result.map_err(|message| self.context.loader.error_in(entry.span(), message)).ok()
    }

    pub(super) fn spend(
        &mut self,
        layout: &mut Layout,
        each: Cost,
        copies: u64,
        entry: Range<usize>,
    ) -> Option<()> {
        let result = layout.cost.add(each, copies, self.budget);
        self.has_given_up |= result.is_err();
        result.map_err(|message| self.context.loader.error_in(entry, message)).ok()
    }
}

impl PieceData {
    /// The name under which the level knows this entry's markers, if it does.
    fn marker_prefix(&self) -> Result<Option<String>, &'static str> {
        let Some(name) = self.name.as_ref().map(Name::get_ref) else {
            let file = self.prefab.as_ref().map(Name::get_ref);
            return Ok(file.map(|file| file.trim_start_matches('_').replace('.', "_")));
        };
        if self.prefab.is_none() && self.model.is_none() {
            return Err("only a prefab or a model has markers to `name`; remove it");
        }
        if name.is_empty() || name.contains('.') {
            return Err("a `name` cannot be empty or hold a full stop; change it");
        }
        Ok(Some(name.clone()))
    }
}

/// Scales multiply through prefabs, so numbers that are each in range can give one that is not.
fn check_range(inner: &Layout, at: Affine3A) -> Result<(), &'static str> {
    let is_near = |point: Vec3| point.abs().cmple(Vec3::splat(MAX_DISTANCE)).all();
    let is_in_range = |local: Affine3A| {
        let placed = at * local;
        placed.to_cols_array_2d().into_iter().map(Vec3::from).all(is_near)
            && placed.matrix3.determinant().abs() >= MIN_VOLUME_SCALE
    };
    let pieces = inner.pieces.iter().map(|piece| piece.transform);
    let lights = inner.lights.iter().map(|light| light.transform);
    let effects = inner.effects.iter().map(|(_, transform)| *transform);
    let fighters = inner.fighters.iter().map(|start| start.prefab * start.local);
    let bounds = inner.bounds.transformed(&at);
    let fits = (bounds.is_empty() || is_near(bounds.min) && is_near(bounds.max))
        && pieces.chain(lights).chain(effects).chain(fighters).all(is_in_range);
    let error = "this comes out too large, too small or too far away; change its `scale` or `grid`";
    fits.then_some(()).ok_or(error)
}
