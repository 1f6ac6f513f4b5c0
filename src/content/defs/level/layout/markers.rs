//! The named places of a level: its `[markers]`, the nodes of its model, and those of its prefabs.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Quat, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Origin, Origins};
use crate::content::data::Name;
use crate::content::data::values::{NamedTable, vector};
use crate::content::{Loader, Model, unknown_name};
use crate::math::{without_scale, yaw_of};

/// Suggesting a name compares it with every other, so these bound the cost of many mistakes.
const MAX_COMPARED_NAMES: usize = 2_000;
const MAX_PROBLEMS_WITH_SUGGESTIONS: usize = 200;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Marker")]
pub struct MarkerData {
    /// The position in metres.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// The yaw in degrees. At 0 it faces +Z, and at 90 it faces +X.
    #[serde(default)]
    yaw: f32,
}

/// An entry of `[markers]`.
#[derive(Clone, Debug)]
pub struct Marker {
    pub transform: Affine3A,
    pub origin: Origin,
}

#[derive(Default)]
pub struct Markers {
    /// The level's own `[markers]`, by name.
    pub named: BTreeMap<String, Marker>,
    /// Each of its nodes is a marker.
    model: Option<Arc<Model>>,
    /// The first joint of each name, so that a lookup does not search the whole model.
    joints: OnceLock<HashMap<String, usize>>,
    /// The copies that are placed under each `name`. Their markers are looked up when they are
    /// needed, so a copy costs the same however many it has.
    copies: BTreeMap<String, Vec<(Affine3A, Arc<Markers>)>>,
}

pub struct ResolvedPlacement {
    pub position: Vec3,
    /// Radians.
    pub yaw: f32,
}

impl ResolvedPlacement {
    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_rotation_translation(Quat::from_rotation_y(self.yaw), self.position)
    }
}

impl Markers {
    pub(super) fn of_model(model: Option<Arc<Model>>) -> Self {
        Self { model, ..Self::default() }
    }

    pub(super) fn add_table(&mut self, loader: &Loader, table: &NamedTable<MarkerData>) {
        for (name, MarkerData { position, yaw }) in &table.0 {
            let transform =
                ResolvedPlacement { position: *position, yaw: yaw.to_radians() }.matrix();
            // Of the files that `extends` merges, the last to set a key decides where it is.
            let origin = Origins::of("markers")
                .next(loader, &loader.locate(name.span(), &["position", "yaw"]));
            self.named.insert(name.get_ref().clone(), Marker { transform, origin });
        }
    }

    pub(super) fn add_copies(&mut self, name: &str, transforms: &[Affine3A], inner: &Arc<Self>) {
        if inner.model.is_some() || !inner.named.is_empty() || !inner.copies.is_empty() {
            let copies = transforms.iter().map(|transform| (*transform, inner.clone()));
            self.copies.entry(name.into()).or_default().extend(copies);
        }
    }

    /// A marker's transform, which has no scale.
    pub fn find(&self, name: &str) -> Option<Affine3A> {
        let in_model = || {
            let skeleton = &self.model.as_ref()?.skeleton;
            let names = skeleton.names().iter().cloned().enumerate().rev();
            let named =
                names.filter(|(_, name)| !name.is_empty()).map(|(joint, name)| (name, joint));
            let joint = self.joints.get_or_init(|| named.collect()).get(name).copied();
            Some(without_scale(&skeleton.rest_matrices()[joint.or_else(|| skeleton.find(name))?]))
        };
        let in_copy = || {
            let (copy, rest) = name.split_once('.')?;
            let (transform, inner) = self.copy(copy)?;
            Some(without_scale(&(*transform * inner.find(rest)?)))
        };
        self.named.get(name).map(|marker| marker.transform).or_else(in_copy).or_else(in_model)
    }

    /// `room` is the only copy of that name, and `room_2` is the second of several.
    fn copy(&self, name: &str) -> Option<&(Affine3A, Arc<Self>)> {
        if let Some([only]) = self.copies.get(name).map(Vec::as_slice) {
            return Some(only);
        }
        let (name, number) = name.rsplit_once('_')?;
        self.copies.get(name)?.get(number.parse::<usize>().ok()?.checked_sub(1)?)
    }

    /// The name of every marker.
    pub fn names(&self) -> Box<dyn Iterator<Item = String> + '_> {
        let nodes = self.model.iter().flat_map(|model| model.skeleton.names());
        let in_copies = self.copies.iter().flat_map(|(name, copies)| {
            copies.iter().zip(1..).flat_map(move |((_, inner), number)| {
                inner.names().map(move |marker| match copies.len() {
                    _ if marker.is_empty() => marker,
                    1 => format!("{name}.{marker}"),
                    _ => format!("{name}_{number}.{marker}"),
                })
            })
        });
        Box::new(self.named.keys().chain(nodes).cloned().chain(in_copies))
    }

    /// As [`Self::find`], but reports an unknown name.
    pub fn resolve(&self, loader: &mut Loader, name: &Name) -> Option<Affine3A> {
        let text = name.get_ref();
        let unknown = || match loader.problems.len() < MAX_PROBLEMS_WITH_SUGGESTIONS {
            _ if text.is_empty() => "a marker needs a name; to drop an inherited one, remove this \
                and add a line such as `unset = [\"player.marker\"]`"
                .into(),
            true => unknown_name("marker", text, self.names().take(MAX_COMPARED_NAMES)),
            false => format!("no marker `{text}`; add it to `markers`"),
        };
        let found = self.find(text).ok_or_else(unknown);
        loader.report(name, found)
    }

    /// Resolves a `position` that is relative to the marker, or to the origin if there is no
    /// marker. The yaw is the marker's unless `degrees` is given.
    pub fn placement(
        &self,
        loader: &mut Loader,
        marker: &Option<Name>,
        position: Vec3,
        degrees: Option<f32>,
    ) -> Option<ResolvedPlacement> {
        let transform =
            marker.as_ref().map_or(Some(Affine3A::IDENTITY), |name| self.resolve(loader, name))?;
        let marker_yaw = yaw_of(Quat::from_affine3a(&transform) * Vec3::Z);
        let yaw = degrees.map_or(marker_yaw, f32::to_radians);
        Some(ResolvedPlacement { position: Vec3::from(transform.translation) + position, yaw })
    }
}
