//! Finds which way a creature stands and faces. Each clue has a vote, as any one may be misleading.

use std::collections::HashSet;

use glam::{Affine3A, Quat, Vec3};

use super::anatomy::Anatomy;
use super::clips::{ImportedClip, is_generic_name};
use super::max_by;
use super::roles::{self, ClipRole};
use crate::anim::Skeleton;
use crate::anim::retarget::{NameWords, nearest_axis};
use crate::math::{Bounds, FloatOps, yaw_of};

/// The weakest clue, which is reported only if no other agrees with it.
pub const SHAPE_CLUE: &str = "its shape";
/// The vote of glTF's convention, which is to face +Z.
const CONVENTION_WEIGHT: f32 = 0.75;
/// The frames at which a clip is looked at.
const SAMPLES: usize = 24;
const MAX_NAMELESS_CLIPS: usize = 16;
/// The cells along each axis of the grid that tests for symmetry. An odd count has none split by
/// the mirror.
const CELLS: i32 = 11;

/// A creature in its standing pose.
pub struct Figure<'a> {
    pub skeleton: &'a Skeleton,
    pub clips: &'a [ImportedClip],
    /// From the model's space to this figure's.
    pub rotation: Quat,
    pub joints: Vec<Affine3A>,
    /// For each joint, the vertices that it influences most.
    pub vertices: Vec<Vec<Vec3>>,
}

struct Vote {
    forward: Vec3,
    weight: f32,
    clue: &'static str,
}

impl Figure<'_> {
    /// The figure turned to stand along +Y and face +Z, and what its facing was inferred from.
    pub fn stood_up(&self) -> (Self, Option<&'static str>) {
        let (usual, clue) = self.faced();
        let floor = |figure: &Self| figure.bounds().min.y / figure.bounds().size().y;
        if floor(self) > -0.1 {
            return (usual, clue);
        }
        // A file with another axis up has its feet on that axis's zero.
        let tilts = [Vec3::Z, Vec3::NEG_Z].map(|up| Quat::from_rotation_arc(up, Vec3::Y));
        let tilted = tilts.into_iter().map(|tilt| self.turned(tilt));
        let mut standing = tilted.filter(|it| floor(it).abs() < 0.05).map(|it| it.faced());
        standing.find(|(it, _)| it.anatomy().feet.len() >= 2).unwrap_or((usual, clue))
    }

    pub fn anatomy(&self) -> Anatomy {
        let positions: Vec<Vec3> = self.joints.iter().map(|it| it.translation.into()).collect();
        Anatomy::find(self.skeleton, &positions, &self.vertices)
    }

    pub fn turned(&self, rotation: Quat) -> Self {
        let turn = |points: &Vec<Vec3>| points.iter().map(|point| rotation * *point).collect();
        Self {
            rotation: rotation * self.rotation,
            joints: self.joints.iter().map(|it| Affine3A::from_quat(rotation) * *it).collect(),
            vertices: self.vertices.iter().map(turn).collect(),
            ..*self
        }
    }

    fn points(&self) -> impl Iterator<Item = Vec3> {
        self.vertices.iter().flatten().copied()
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::from_points(self.points())
    }

    fn faced(&self) -> (Self, Option<&'static str>) {
        let bounds = self.bounds();
        let words: Vec<_> = self.skeleton.names().iter().map(|name| NameWords::of(name)).collect();
        let centre_of = |is_wanted: &dyn Fn(&NameWords) -> bool| {
            let joints = (0..words.len()).filter(|&joint| is_wanted(&words[joint]));
            let part = Bounds::from_points(joints.flat_map(|it| &self.vertices[it]).copied());
            (!part.is_empty()).then(|| part.centre())
        };
        let [left, right] = [0, 1].map(|side| centre_of(&|words| words.side() == Some(side)));
        let offset = |terms| Some(centre_of(&|words| words.has(terms))? - bounds.centre());
        let (shape, shape_weight) = self.heavier_end().unzip();
        let clues = [
            (self.walking_direction(), 4.0, "its walk"),
            (
                left.zip(right).map(|(it, other)| (it - other).cross(Vec3::Y)),
                3.0,
                "its left and right",
            ),
            (offset("head jaw mouth beak snout nose eye"), 2.5, "its head"),
            (offset("tail").map(|offset| -offset), 2.0, "its tail"),
            (self.lunge(), 1.0, "its attack"),
            (shape, shape_weight.unwrap_or(0.0), SHAPE_CLUE),
        ];
        let vote = |(forward, weight, clue): (Option<Vec3>, f32, &'static str)| {
            let level = forward?.with_y(0.0);
            (level.length()
                > (0.4 * forward?.length()).at_least(0.05 * bounds.size().max_element()))
            .then(|| Vote { forward: nearest_axis(level), weight, clue })
        };
        let votes: Vec<Vote> = clues.into_iter().filter_map(vote).collect();
        // The convention does not count if every clue says that the body lies across it.
        let is_across = !votes.is_empty() && votes.iter().all(|vote| vote.forward.z == 0.0);
        let support = |forward: &Vec3| {
            let cast = votes.iter().filter(|vote| vote.forward == *forward).map(|it| it.weight);
            cast.sum::<f32>()
                + if *forward == Vec3::Z && !is_across { CONVENTION_WEIGHT } else { 0.0 }
        };
        let forward =
            max_by([Vec3::Z, Vec3::NEG_Z, Vec3::X, Vec3::NEG_X], support).unwrap_or(Vec3::Z);
        let clue = votes.iter().find(|vote| vote.forward == forward).map(|vote| vote.clue);
        (self.turned(Quat::from_rotation_y(-yaw_of(forward))), clue)
    }

    /// The paths that points on some joints take through a clip.
    fn paths(&self, imported: &ImportedClip, points: &[(usize, Vec3)]) -> Vec<Vec<Vec3>> {
        let times = (0..=SAMPLES).map(|it| imported.clip.duration * it as f32 / SAMPLES as f32);
        let frames: Vec<_> =
            times.map(|it| self.skeleton.matrices_at(&imported.clip, it)).collect();
        let path = |&(joint, point): &(usize, Vec3)| {
            let local = self.joints[joint].inverse().transform_point3(point);
            frames.iter().map(|it| self.rotation * it[joint].transform_point3(local)).collect()
        };
        points.iter().map(path).collect()
    }

    /// Planted feet move backwards, unless the whole body travels forwards.
    fn walking_direction(&self) -> Option<Vec3> {
        let bounds = self.bounds();
        let sole = |(joint, points): (usize, &Vec<Vec3>)| {
            let sole = max_by(points, |point| -point.y)?;
            (sole.y < bounds.min.y + 0.12 * bounds.size().y).then_some((joint, *sole))
        };
        let soles: Vec<_> = self.vertices.iter().enumerate().filter_map(sole).collect();
        let slide = |path: &Vec<Vec3>| {
            let heights = Bounds::from_points(path.iter().copied());
            // A tail that sweeps the ground is never lifted.
            let is_lifted = heights.size().y > 0.01 * bounds.size().y;
            let is_planted =
                |it: &&[Vec3]| is_lifted && it[0].y + it[1].y < 2.0 * heights.centre().y;
            path.windows(2).filter(is_planted).map(|it| it[0] - it[1]).sum::<Vec3>()
        };
        let stride = |imported: &ImportedClip| {
            let paths = self.paths(imported, &soles);
            let travel = paths.iter().map(|path| path[SAMPLES] - path[0]).sum::<Vec3>();
            [paths.iter().map(slide).sum::<Vec3>(), travel].map(|it| it / soles.len() as f32)
        };
        let named = [ClipRole::Walk, ClipRole::Run].iter().find_map(|it| it.find_clip(self.clips));
        let stride = named.map(stride).map(|[slide, travel]| slide + travel).or_else(|| {
            // A nameless clip is a walk only if its feet come back to where they started.
            let nameless = self.clips.iter().filter(|it| is_generic_name(&it.title));
            let cycles = nameless.take(MAX_NAMELESS_CLIPS).map(stride);
            let cycles = cycles.filter(|[slide, travel]| travel.length() < 0.1 * slide.length());
            max_by(cycles.map(|[slide, _]| slide), |slide| slide.length())
        });
        stride.filter(|stride| stride.is_finite())
    }

    /// The farthest that the body as a whole gets in an attack.
    fn lunge(&self) -> Option<Vec3> {
        let first = |(joint, points): (usize, &Vec<Vec3>)| Some((joint, *points.first()?));
        let points: Vec<_> = self.vertices.iter().enumerate().filter_map(first).collect();
        let paths = self.paths(roles::attacks(self.clips).first()?, &points);
        let offset = |frame: usize| {
            paths.iter().map(|path| path[frame] - path[0]).sum::<Vec3>().with_y(0.0)
                / paths.len() as f32
        };
        max_by((0..=SAMPLES).map(offset), |offset| offset.length())
    }

    /// An animal is symmetric from side to side, and its head is higher, wider and more detailed
    /// than its tail. Returns the offset of that end, and the weight of its vote.
    fn heavier_end(&self) -> Option<(Vec3, f32)> {
        let bounds = self.bounds();
        let fraction = |point: Vec3| (point - bounds.min) / bounds.size();
        let cell = |point| (fraction(point) * CELLS as f32).as_ivec3().min([CELLS - 1; 3].into());
        let cells: HashSet<_> = self.points().map(cell).collect();
        let [across_x, across_z] = [0, 2].map(|axis| {
            let mirrored = cells.iter().copied().map(|mut cell| {
                cell[axis] = CELLS - 1 - cell[axis];
                cell
            });
            mirrored.filter(|cell| cells.contains(cell)).count() as f32 / cells.len() as f32
        });
        if (across_x - across_z).abs() < 0.15 {
            return None;
        }
        let (along, across) = if across_x > across_z { (2, 0) } else { (0, 2) };
        let [front, back] = [0.8..=1.0, 0.0..=0.2].map(|range| {
            let end = || self.points().map(fraction).filter(|it| range.contains(&it[along]));
            let part = Bounds::from_points(end());
            [end().count() as f32, part.centre().y, part.size()[across]]
        });
        let compare = |(a, b): (f32, f32)| f32::from(a > 1.1 * b) - f32::from(b > 1.1 * a);
        let lead: f32 = front.into_iter().zip(back).map(compare).sum();
        let offset = Vec3::AXES[along] * bounds.size()[along];
        Some(if lead < 0.0 { (-offset, -0.5 * lead) } else { (offset, (0.5 * lead).at_least(0.1)) })
    }
}
