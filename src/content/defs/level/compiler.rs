//! The context in which a level's file is compiled. It resolves markers, positions and names.
//! The sibling modules add a method for each of their tables.

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::ground::GroundChecks;
use super::layout::Markers;
pub use super::layout::ResolvedPlacement;
use super::pickup::Pickup;
use super::{Mover, Piece};
use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::moves::Move;
use crate::content::{Character, Id, Table, unknown_name};

/// Everything that a level's file, or a scenario set in that level, can refer to.
pub struct LevelCompiler<'a, 'files> {
    pub context: &'a mut LoadContext<'files>,
    pub characters: &'a Table<Character>,
    pub markers: &'a Markers,
    ground_checks: GroundChecks,
}

impl<'a, 'files> LevelCompiler<'a, 'files> {
    pub fn new(
        context: &'a mut LoadContext<'files>,
        characters: &'a Table<Character>,
        markers: &'a Markers,
    ) -> Self {
        Self { context, characters, markers, ground_checks: GroundChecks::default() }
    }

    /// Resolves a `position` that is relative to the marker, or to the origin if there is no
    /// marker.
    pub fn point(&mut self, marker: &Option<Name>, position: Vec3) -> Option<Vec3> {
        self.placement(marker, position, None).map(|placement| placement.position)
    }

    /// Like [`Self::point`], but with a yaw. It is the marker's yaw unless `degrees` is given.
    pub fn placement(
        &mut self,
        marker: &Option<Name>,
        position: Vec3,
        degrees: Option<f32>,
    ) -> Option<ResolvedPlacement> {
        self.markers.placement(&mut self.context.loader, marker, position, degrees)
    }

    /// [`Self::check_ground`] will report an error unless there is ground under every corner of the area.
    pub fn require_ground(&mut self, span: Range<usize>, centre: Vec3, area: Vec2) {
        let corners = [[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]];
        for [x, z] in corners {
            // On a hillside, the ground may rise as far as the corner is from the centre.
            let offset = Vec3::new(area.x * x, 0.0, area.y * z);
            self.ground_checks.add(span.clone(), centre + offset, offset.length());
        }
    }

    pub fn check_ground(&mut self, pieces: &[Piece], movers: &[Mover]) {
        std::mem::take(&mut self.ground_checks).report(&mut self.context.loader, pieces, movers);
    }

    pub fn character(&mut self, name: &Name) -> Option<Id<Character>> {
        self.context.loader.resolve_in_folder("characters", "character", name)
    }

    pub fn pickup(&mut self, name: &Name) -> Option<Id<Pickup>> {
        self.context.loader.resolve_in_folder("pickups", "pickup", name)
    }

    /// Finds a move that one of `characters` has. If none of them loaded, it reports nothing,
    /// because their own errors have been reported.
    pub fn move_of(
        &mut self,
        characters: impl IntoIterator<Item = Id<Character>>,
        name: &Name,
    ) -> Option<Id<Move>> {
        let loader = &mut self.context.loader;
        let characters: Vec<_> =
            characters.into_iter().filter_map(|id| self.characters.get(id)).collect();
        let movesets = characters.iter().flat_map(|character| character.movesets());
        let has_move =
            |id: &Id<Move>| movesets.clone().any(|moveset| moveset.moves.get(*id).is_some());
        let found = loader.names.find(name.get_ref()).filter(has_move);
        let known = movesets.flat_map(|moveset| moveset.moves.iter());
        let known = known.map(|(id, _)| loader.names.text(id));
        let found = found.ok_or_else(|| unknown_name("move", name.get_ref(), known));
        (!characters.is_empty()).then(|| loader.report(name, found))?
    }

    pub fn move_of_any_character(&mut self, name: &Name) -> Option<Id<Move>> {
        let characters = self.characters;
        self.move_of(characters.iter().map(|(id, _)| id), name)
    }
}
