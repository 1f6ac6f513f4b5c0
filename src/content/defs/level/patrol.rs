//! The route that a fighter walks while it has noticed nobody.

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::compiler::LevelCompiler;
use super::layout::Markers;
use crate::content::data::values::{NonNegative, Positive, ShortOr, vector};
use crate::content::data::{Name, Spanned};
use crate::content::moves::Move;
use crate::content::{Character, Id, Loader};
use crate::math::time::ticks;
use crate::math::{yaw_direction, yaw_of};

const MAX_POINTS: usize = 256;

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Patrol")]
pub struct PatrolData {
    /// The points that it walks to in turn: tables, or the names of markers. A single point is a
    /// post, where it stays.
    path: Spanned<Vec<Spanned<ShortOr<String, PointData>>>>,
    /// What it does after the last point. Default: `loop`.
    #[serde(default)]
    repeat: PatrolRepeat,
    /// Seconds that it waits at each point.
    #[serde(default)]
    wait: NonNegative,
    /// Metres a second. Default: the `speed` of its awareness, or else 1.4.
    speed: Option<Positive>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum PatrolRepeat {
    #[default]
    Loop,
    BackAndForth,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Patrol point")]
struct PointData {
    /// The name of a marker, which gives the position.
    marker: Option<Name>,
    /// The position in metres, relative to the marker, or to the origin if there is no marker.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Option<Vec3>,
    /// The yaw in degrees that it faces while it waits. Default: the marker's, or else unchanged.
    yaw: Option<f32>,
    /// Seconds that it waits here. Default: the patrol's.
    wait: Option<NonNegative>,
    /// A move that it plays while it waits. The move is cut short when the wait ends.
    #[serde(rename = "move")]
    action: Option<Name>,
}

#[derive(Debug, PartialEq)]
pub struct Patrol {
    /// There is at least one.
    pub points: Vec<PatrolPoint>,
    repeat: PatrolRepeat,
    pub speed: Option<f32>,
}

#[derive(Debug, PartialEq)]
pub struct PatrolPoint {
    pub position: Vec3,
    /// Radians.
    pub yaw: Option<f32>,
    /// Ticks.
    pub wait: u32,
    pub action: Option<Id<Move>>,
    pub span: Range<usize>,
}

impl Patrol {
    /// The number of legs after which it repeats. Each leg ends at a point.
    pub fn legs(&self) -> u32 {
        let count = self.points.len() as u32;
        if self.repeat == PatrolRepeat::Loop { count } else { (2 * count - 2).max(1) }
    }

    /// The index of the point that a leg ends at. Any number is a leg.
    pub fn end_of(&self, leg: u32) -> usize {
        let leg = leg % self.legs();
        (if (leg as usize) < self.points.len() { leg } else { self.legs() - leg }) as usize
    }
}

impl PatrolData {
    pub(super) fn point_count(&self) -> usize {
        self.path.get_ref().len()
    }

    /// The same patrol with positions in place of its markers. Those that are unknown are reported.
    pub(super) fn resolved(&self, loader: &mut Loader, markers: &Markers) -> Self {
        self.with_points(|point| {
            let offset = point.position.unwrap_or_default();
            let placement = markers.placement(loader, &point.marker, offset, point.yaw)?;
            let has_yaw = point.marker.is_some() || point.yaw.is_some();
            let yaw = has_yaw.then(|| placement.yaw.to_degrees());
            Some(PointData { marker: None, position: Some(placement.position), yaw, ..point })
        })
    }

    /// A resolved patrol of a prefab, in one copy of that prefab.
    pub(super) fn placed(&self, prefab: Affine3A) -> Self {
        let turned = |degrees: f32| {
            yaw_of(prefab.transform_vector3(yaw_direction(degrees.to_radians()))).to_degrees()
        };
        self.with_points(|point| {
            let position = point.position.map(|position| prefab.transform_point3(position));
            Some(PointData { position, yaw: point.yaw.map(turned), ..point })
        })
    }

    fn points(&self) -> impl Iterator<Item = (Range<usize>, PointData)> {
        self.path.get_ref().iter().map(|entry| match entry.get_ref() {
            ShortOr::Long(point) => (entry.span(), point.clone()),
            ShortOr::Short(name) => {
                let marker = Some(Name::new(entry.span(), name.clone()));
                (entry.span(), PointData { marker, ..PointData::default() })
            }
        })
    }

    fn with_points(&self, mut change: impl FnMut(PointData) -> Option<PointData>) -> Self {
        let points = self.points();
        let points = points
            .filter_map(|(span, point)| Some(Spanned::new(span, ShortOr::Long(change(point)?))));
        let path = Spanned::new(self.path.span(), points.collect());
        Self { path, repeat: self.repeat, wait: self.wait, speed: self.speed }
    }
}

impl LevelCompiler<'_, '_> {
    pub(super) fn patrol(&mut self, data: &PatrolData, character: Id<Character>) -> Option<Patrol> {
        let count = data.point_count();
        if !(1..=MAX_POINTS).contains(&count) {
            let message = format!("this patrol has {count} points; give it 1 to {MAX_POINTS}");
            self.context.loader.error(data.path.span(), message);
            return None;
        }
        let mut points = Vec::new();
        for (span, point) in data.resolved(&mut self.context.loader, self.markers).points() {
            let (position, wait) = (point.position?, ticks(point.wait.unwrap_or(data.wait).0));
            self.require_ground(span.clone(), position, Vec2::ZERO);
            if let Some(name) = point.action.as_ref().filter(|_| wait == 0 && count > 1) {
                let message = "it would walk on before this move played; add a `wait`";
                self.context.loader.error(name.span(), message);
            }
            let action = point.action.as_ref().and_then(|name| self.move_of([character], name));
            let yaw = point.yaw.map(f32::to_radians);
            points.push(PatrolPoint { position, yaw, wait, action, span });
        }
        let speed = data.speed.map(|speed| speed.0);
        (points.len() == count).then_some(Patrol { points, repeat: data.repeat, speed })
    }
}
