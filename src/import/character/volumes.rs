//! Fits hurt volumes (hurtboxes) around the model's vertices, and groups them into zones.

use glam::Vec3;

use super::hooks::HookTable;
use super::{MeasuredBody, distance_to_segment, max_by, quantile};
use crate::anim::retarget::Humanoid;
use crate::import::toml_writer::{TomlWriter, number, quoted};
use crate::math::{Bounds, FloatOps};

const MIN_RADIUS: f32 = 0.07;
const MAX_CLUSTERS: usize = 8;
/// The fraction of the vertices that a volume encloses. The rest are horns, capes and the like.
const ENCLOSED_FRACTION: f32 = 0.85;

#[derive(Default)]
pub struct HurtVolumes {
    head: Vec<String>,
    body: Vec<String>,
    legs: Vec<String>,
}

struct ZoneEntry<'a> {
    name: &'static str,
    rows: &'a [String],
    /// The damage multiplier.
    scale: f32,
    /// The `high_pain_threshold`.
    threshold: Option<u32>,
}

/// Vertices that will share one volume.
struct Cluster {
    joint: usize,
    /// The bounds of the joint's own vertices, before any merging.
    bounds: Bounds,
    points: Vec<Vec3>,
}

impl HurtVolumes {
    pub fn fit(body: &MeasuredBody, hooks: &mut HookTable) -> Self {
        let mut volumes = Self::default();
        let mut joint_vertices = body.joint_vertices.clone();
        if let Some(head) = body.head() {
            let skull: Vec<Vec3> = joint_vertices[body.skeleton().subtree(head)]
                .iter_mut()
                .flat_map(std::mem::take)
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
            None => volumes.fit_to_clusters(joint_vertices, hooks),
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

    /// Merges the smallest clusters of vertices into their nearest neighbours, and fits a capsule
    /// around each remaining one.
    fn fit_to_clusters(&mut self, joint_vertices: Vec<Vec<Vec3>>, hooks: &mut HookTable) {
        let bounded = |(joint, points): (usize, Vec<Vec3>)| {
            (!points.is_empty()).then(|| Cluster {
                joint,
                bounds: Bounds::from_points(points.iter().copied()),
                points,
            })
        };
        let mut clusters: Vec<_> =
            joint_vertices.into_iter().enumerate().filter_map(bounded).collect();
        clusters.sort_by(|a, b| b.bounds.size().length().total_cmp(&a.bounds.size().length()));
        for Cluster { bounds: small, points, .. } in
            clusters.split_off(clusters.len().min(MAX_CLUSTERS))
        {
            let nearest =
                max_by(&mut clusters, |cluster| -cluster.bounds.centre().distance(small.centre()));
            nearest.into_iter().for_each(|cluster| cluster.points.extend(&points));
        }
        for (index, Cluster { joint, points, .. }) in clusters.into_iter().enumerate() {
            let bounds = Bounds::from_points(points.iter().copied());
            let long_axis =
                Vec3::AXES[bounds.size().max_position()] * bounds.size().max_element() / 2.0;
            let radius =
                fit_radius(&points, [bounds.centre() - long_axis, bounds.centre() + long_axis]);
            let half = long_axis.clamp_length_max((long_axis.length() - radius).at_least(0.0));
            let [from, to] = ["a", "b"].map(|end| format!("part_{}{end}", index + 1));
            hooks.add(&from, joint, bounds.centre() - half, None);
            hooks.add(&to, joint, bounds.centre() + half, None);
            self.body.push(capsule_toml(&from, &to, radius));
        }
    }

    pub fn summary(&self) -> String {
        let zones =
            self.zones().map(|ZoneEntry { name, rows, .. }| format!("{name} {}", rows.len()));
        format!("hurt volumes by zone: {}", zones.collect::<Vec<_>>().join(", "))
    }

    /// The zones that have any volumes.
    fn zones(&self) -> impl Iterator<Item = ZoneEntry<'_>> {
        let zones = [
            ZoneEntry { name: "head", rows: &self.head, scale: 1.5, threshold: Some(45) },
            ZoneEntry { name: "body", rows: &self.body, scale: 1.0, threshold: Some(70) },
            ZoneEntry { name: "legs", rows: &self.legs, scale: 0.75, threshold: None },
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

fn capsule_toml(from: &str, to: &str, radius: f32) -> String {
    format!("{{ from = {}, to = {}, radius = {} }}", quoted(from), quoted(to), number(radius))
}

fn fit_radius(points: &[Vec3], ends: [Vec3; 2]) -> f32 {
    quantile(points.iter().map(|&position| distance_to_segment(position, ends)), ENCLOSED_FRACTION)
        .unwrap_or(0.0)
        .at_least(MIN_RADIUS)
}
