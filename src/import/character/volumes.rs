//! Fits hurt volumes (hurtboxes) around the model's vertices, and groups them into zones.

use glam::Vec3;

use super::anatomy::{BodyPart, PartKind};
use super::hooks::HookTable;
use super::{MeasuredBody, distance_to_segment, max_by, quantile};
use crate::anim::retarget::Humanoid;
use crate::import::toml_writer::{TomlWriter, number, quoted};
use crate::math::{Bounds, FloatOps};

const MIN_RADIUS: f32 = 0.07;
/// A creature's trunk is no thinner than this, or a sword would pass over a snake.
const MIN_TRUNK_RADIUS: f32 = 0.16;
/// The most parts of a creature that get volumes. The smallest go without.
const MAX_PARTS: usize = 16;
/// The fraction of the vertices that a volume encloses. The rest are horns, capes and the like.
const ENCLOSED_FRACTION: f32 = 0.85;

#[derive(Default)]
pub struct HurtVolumes {
    /// A creature leads with its head, so nearly every blow lands there.
    leads_with_head: bool,
    head: Vec<String>,
    body: Vec<String>,
    legs: Vec<String>,
    wings: Vec<String>,
    tail: Vec<String>,
}

struct ZoneEntry<'a> {
    name: &'static str,
    rows: &'a [String],
    /// The damage multiplier.
    scale: f32,
    /// The `high_pain_threshold`.
    threshold: Option<u32>,
}

impl HurtVolumes {
    pub fn fit(body: &MeasuredBody, hooks: &mut HookTable) -> Self {
        let mut volumes = Self { leads_with_head: body.humanoid.is_none(), ..Self::default() };
        let mut joint_vertices = body.joint_vertices.clone();
        if let Some(head) = body.head() {
            let part = body.anatomy.parts.iter().find(|part| part.kind == PartKind::Head);
            let joints =
                part.map_or(body.skeleton().subtree(head).collect(), |it| it.joints.clone());
            let skull: Vec<Vec3> = joints
                .into_iter()
                .flat_map(|joint| std::mem::take(&mut joint_vertices[joint]))
                .collect();
            let centre = if skull.is_empty() {
                body.position(head)
            } else {
                Bounds::from_points(skull.clone()).centre()
            };
            hooks.add("skull", head, centre, None);
            let radius = fit_radius(&skull, [centre; 2]).at_least(0.08 * body.height());
            volumes.head.push(format!("{{ from = \"skull\", radius = {} }}", number(radius)));
        }
        match &body.humanoid {
            Some(humanoid) => volumes.fit_to_bones(body, humanoid, &joint_vertices),
            None => volumes.fit_to_parts(body, hooks),
        }
        volumes
    }

    fn fit_to_bones(
        &mut self,
        body: &MeasuredBody,
        humanoid: &Humanoid,
        joint_vertices: &[Vec<Vec3>],
    ) {
        let limbs = humanoid.arms.iter().chain(&humanoid.legs);
        let limb_joints: Vec<usize> = limbs.flatten().copied().collect();
        let owner = |joint| {
            std::iter::once(joint)
                .chain(body.skeleton().ancestors(joint))
                .find(|ancestor| limb_joints.contains(ancestor))
        };
        let fit = |owned_by: Option<usize>, [from, to]: [usize; 2], min_radius: f32| {
            let joints = (0..joint_vertices.len()).filter(|&joint| owner(joint) == owned_by);
            let points: Vec<Vec3> =
                joints.flat_map(|joint| joint_vertices[joint].iter().copied()).collect();
            let radius = fit_radius(&points, [body.position(from), body.position(to)])
                .clamp(min_radius, min_radius.at_least(0.2 * body.height()));
            capsule_toml(&body.joint_name(from), &body.joint_name(to), radius)
        };
        self.body.push(fit(None, [humanoid.hips(), humanoid.neck[0]], 0.12 * body.height()));
        for (limbs, rows) in [(humanoid.arms, &mut self.body), (humanoid.legs, &mut self.legs)] {
            let bones = limbs.iter().flat_map(|limb| limb.windows(2));
            rows.extend(bones.map(|bone| fit(Some(bone[0]), [bone[0], bone[1]], MIN_RADIUS)));
        }
    }

    /// Lays a chain of capsules along each part of a creature.
    fn fit_to_parts(&mut self, body: &MeasuredBody, hooks: &mut HookTable) {
        let size = |part: &BodyPart| body.bounds_of([part]).size().length();
        let mut parts: Vec<_> =
            body.anatomy.parts.iter().filter(|part| part.kind != PartKind::Head).collect();
        parts.sort_by(|a, b| size(b).total_cmp(&size(a)));
        // A paw that hangs from the root is a leg of its own, so no leg is too small to matter.
        parts.retain(|it| {
            matches!(it.kind, PartKind::Trunk | PartKind::Leg)
                || size(it) > 0.12 * body.core.size().length()
        });
        for (index, part) in parts.into_iter().take(MAX_PARTS).enumerate() {
            let (rows, name, pieces, min_radius) = match part.kind {
                PartKind::Leg => (&mut self.legs, "leg", 1, MIN_RADIUS),
                PartKind::Wing => (&mut self.wings, "wing", 2, MIN_RADIUS),
                PartKind::Tail => (&mut self.tail, "tail", 2, MIN_RADIUS),
                PartKind::Arm => (&mut self.body, "arm", 1, MIN_RADIUS),
                PartKind::Trunk | PartKind::Head => (&mut self.body, "trunk", 3, MIN_TRUNK_RADIUS),
            };
            let vertices: Vec<_> = part.vertices(&body.joint_vertices).collect();
            let knots = knots(&vertices, pieces.min(part.joints.len()));
            let hook = |knot: usize| format!("part_{}_{name}_{}", index + 1, knot + 1);
            for (knot, &position) in knots.iter().enumerate() {
                let nearest = max_by(&vertices, |(_, vertex)| -vertex.distance(position));
                hooks.add(&hook(knot), nearest.map_or(part.joints[0], |it| it.0), position, None);
            }
            let segments: Vec<[Vec3; 2]> = knots.windows(2).map(|it| [it[0], it[1]]).collect();
            for (piece, &ends) in segments.iter().enumerate() {
                let is_nearest = |point: &Vec3| {
                    let distance = distance_to_segment(*point, ends);
                    segments
                        .iter()
                        .all(|&other| distance_to_segment(*point, other) >= 0.99 * distance)
                };
                let points: Vec<Vec3> = vertices.iter().map(|it| it.1).filter(is_nearest).collect();
                // One capsule around an arched leg would be mostly air.
                let widest = if part.kind == PartKind::Leg { 0.15 * size(part) } else { f32::MAX };
                let radius = fit_radius(&points, ends).at_most(widest).at_least(min_radius);
                rows.push(capsule_toml(&hook(piece), &hook(piece + 1), radius));
            }
        }
    }

    pub fn summary(&self) -> String {
        let zones =
            self.zones().map(|ZoneEntry { name, rows, .. }| format!("{name} {}", rows.len()));
        format!("hurt volumes by zone: {}", zones.collect::<Vec<_>>().join(", "))
    }

    /// The zones that have any volumes.
    fn zones(&self) -> impl Iterator<Item = ZoneEntry<'_>> {
        let head_scale = if self.leads_with_head { 1.25 } else { 1.5 };
        let zones = [
            ZoneEntry { name: "head", rows: &self.head, scale: head_scale, threshold: Some(45) },
            ZoneEntry { name: "body", rows: &self.body, scale: 1.0, threshold: Some(70) },
            ZoneEntry { name: "legs", rows: &self.legs, scale: 0.75, threshold: None },
            ZoneEntry { name: "wings", rows: &self.wings, scale: 0.75, threshold: None },
            ZoneEntry { name: "tail", rows: &self.tail, scale: 0.5, threshold: None },
        ];
        zones.into_iter().filter(|zone| !zone.rows.is_empty())
    }

    pub fn write(&self, writer: &mut TomlWriter) {
        writer.comment("Where it can be hit. `quillon capture --debug` draws the volumes.");
        for ZoneEntry { name, rows, scale, threshold } in self.zones() {
            writer.table(&format!("zones.{name}")).key("scale", scale);
            if let Some(threshold) = threshold {
                writer.key("high_pain_threshold", threshold).key("high_pain_reset_time", 8);
            }
            writer.rows("volumes", rows);
        }
    }
}

/// At least two points along the middle of a part, from end to end of its longest side.
fn knots(vertices: &[(usize, Vec3)], pieces: usize) -> Vec<Vec3> {
    let points = || vertices.iter().map(|(_, position)| *position);
    let bounds = Bounds::from_points(points());
    let axis = bounds.size().max_position();
    let mut slices = vec![Bounds::EMPTY; pieces + 1];
    for point in points() {
        let along = (point[axis] - bounds.min[axis]) / bounds.size()[axis];
        let slice = &mut slices[((along * pieces as f32).round() as usize).min(pieces)];
        *slice = slice.including(point);
    }
    slices.retain(|slice| !slice.is_empty());
    let mut knots: Vec<Vec3> = slices.iter().map(Bounds::centre).collect();
    // A capsule's cap reaches one radius past its end, so each end lies that far inside the part.
    let last = knots.len() - 1;
    for (knot, tip, inwards) in [(0, bounds.min, 1.0), (last, bounds.max, -1.0)] {
        let mut across = slices[knot].size();
        across[axis] = 0.0;
        let inset = (across.max_element() / 2.0).at_most(bounds.size()[axis] / 2.0);
        knots[knot][axis] = tip[axis] + inwards * inset;
    }
    knots.resize(knots.len().max(2), knots[0]);
    knots
}

fn capsule_toml(from: &str, to: &str, radius: f32) -> String {
    format!("{{ from = {}, to = {}, radius = {} }}", quoted(from), quoted(to), number(radius))
}

fn fit_radius(points: &[Vec3], ends: [Vec3; 2]) -> f32 {
    quantile(points.iter().map(|&position| distance_to_segment(position, ends)), ENCLOSED_FRACTION)
        .unwrap_or(0.0)
        .at_least(MIN_RADIUS)
}
