//! Turns the `marker` and `position` that a level file writes into places in its model.

use std::ops::Range;

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{SpawnData, SpawnGroup, Terrain};
use crate::content::context::Library;
use crate::content::data::{Name, Spanned};
use crate::content::rules::MAX_FIGHTERS;
use crate::content::{Character, Model, Table, unknown_name};
use crate::math::{rigid, yaw_of};

/// What everything in a level's file is read against.
pub struct Site<'a, 'files> {
    pub library: &'a mut Library<'files>,
    pub characters: &'a Table<Character>,
    pub model: &'a Model,
    pub terrain: &'a Terrain,
}

impl Site<'_, '_> {
    /// A level's own fighters. They all start at once, whatever the game's `most_fighters`.
    pub fn crowd(&mut self, written: &[Spanned<SpawnData>]) -> Vec<SpawnGroup> {
        let (mut bands, mut count) = (Vec::new(), 0);
        for own in written {
            let Some(band) = self.residents(own) else { continue };
            count += u32::from(band.count_in(0));
            if count > MAX_FIGHTERS {
                let message = format!("a level starts with at most {MAX_FIGHTERS} fighters");
                self.library.loader.error(own.span(), message + "; lower a `count`");
                break;
            }
            bands.push(band);
        }
        bands
    }

    pub fn marker(&mut self, name: &Name) -> Option<Affine3A> {
        let skeleton = &self.model.skeleton;
        let joint = skeleton.find(name.get_ref());
        let joint = joint.ok_or_else(|| unknown_name("marker", name.get_ref(), skeleton.names()));
        self.library.loader.report(name, joint).map(|joint| rigid(&skeleton.rest_matrices()[joint]))
    }

    /// `position` from the marker, or from the model's origin.
    pub fn point(&mut self, marker: &Option<Name>, position: Vec3) -> Option<Vec3> {
        self.stand(marker, position, None).map(|(point, _)| point)
    }

    /// The same with a yaw in radians, which is the marker's unless `degrees` are given.
    pub fn stand(
        &mut self,
        marker: &Option<Name>,
        position: Vec3,
        degrees: Option<f32>,
    ) -> Option<(Vec3, f32)> {
        let frame = marker.as_ref().map_or(Some(Affine3A::IDENTITY), |name| self.marker(name))?;
        let yaw = degrees.map_or(yaw_of(Quat::from_affine3a(&frame) * Vec3::Z), f32::to_radians);
        Some((Vec3::from(frame.translation) + position, yaw))
    }

    pub fn need_ground(&mut self, span: Range<usize>, centre: Vec3, area: Vec2) {
        let corners = [[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]];
        let corners = corners.map(|[x, z]| centre + Vec3::new(area.x * x, 0.0, area.y * z));
        let is_in_space = |corner: &Vec3| {
            self.terrain.walls.cast_ray(corner + Vec3::Y * 0.3, Vec3::NEG_Y, f32::MAX).is_none()
        };
        if let Some(position) = corners.into_iter().find(is_in_space) {
            let message = format!("there is no ground under {position}; move this onto the level");
            self.library.loader.error(span, message);
        }
    }
}
