//! Hurt volumes and their zones, fitted round the flesh.

use glam::Vec3;

use super::hooks::Hooks;
use super::sheet::{Sheet, number, text};
use super::{Body, gap, most, quantile};
use crate::anim::retarget::Humanoid;
use crate::math::{Bounds, FloatOps};

const THINNEST: f32 = 0.07;
const MAX_LUMPS: usize = 8;
/// The share of the flesh that a volume holds. The rest is horns, capes and the like.
const HELD: f32 = 0.85;

#[derive(Default)]
pub struct Volumes {
    head: Vec<String>,
    body: Vec<String>,
    legs: Vec<String>,
}

impl Volumes {
    pub fn fit(body: &Body, hooks: &mut Hooks) -> Self {
        let mut volumes = Self::default();
        let mut flesh = body.flesh.clone();
        if let Some(head) = body.head() {
            let skull: Vec<Vec3> =
                flesh[body.skeleton().subtree(head)].iter_mut().flat_map(std::mem::take).collect();
            let centre = if skull.is_empty() {
                body.at(head)
            } else {
                Bounds::around(skull.clone()).centre()
            };
            hooks.place("skull", head, centre, None);
            let radius = radius(&skull, [centre; 2]).at_least(0.08 * body.height());
            volumes.head.push(format!("{{ from = \"skull\", radius = {} }}", number(radius)));
        }
        match &body.humanoid {
            Some(parts) => volumes.along_bones(body, parts, &flesh),
            None => volumes.round_lumps(flesh, hooks),
        }
        volumes
    }

    fn along_bones(&mut self, body: &Body, parts: &Humanoid, flesh: &[Vec<Vec3>]) {
        let limbs = parts.arms.iter().chain(&parts.legs);
        let starts: Vec<usize> = limbs.flatten().copied().collect();
        let owner = |joint| {
            std::iter::once(joint)
                .chain(body.skeleton().ancestors(joint))
                .find(|own| starts.contains(own))
        };
        let fit = |owned_by: Option<usize>, [from, to]: [usize; 2], least: f32| {
            let joints = (0..flesh.len()).filter(|&joint| owner(joint) == owned_by);
            let points: Vec<Vec3> = joints.flat_map(|joint| flesh[joint].iter().copied()).collect();
            let radius = radius(&points, [body.at(from), body.at(to)])
                .clamp(least, least.at_least(0.2 * body.height()));
            row(&body.name(from), &body.name(to), radius)
        };
        self.body.push(fit(None, [parts.hips(), parts.neck[0]], 0.12 * body.height()));
        for (limbs, rows) in [(parts.arms, &mut self.body), (parts.legs, &mut self.legs)] {
            let bones = limbs.iter().flat_map(|limb| limb.windows(2));
            rows.extend(bones.map(|bone| fit(Some(bone[0]), [bone[0], bone[1]], THINNEST)));
        }
    }

    /// Joins the smallest lumps to their neighbours, and puts a capsule round each that is left.
    fn round_lumps(&mut self, flesh: Vec<Vec<Vec3>>, hooks: &mut Hooks) {
        let bounded = |(joint, points): (usize, Vec<Vec3>)| {
            (!points.is_empty()).then(|| (joint, Bounds::around(points.iter().copied()), points))
        };
        let mut lumps: Vec<_> = flesh.into_iter().enumerate().filter_map(bounded).collect();
        lumps.sort_by(|a, b| b.1.size().length().total_cmp(&a.1.size().length()));
        for (_, small, points) in lumps.split_off(lumps.len().min(MAX_LUMPS)) {
            let nearest = most(&mut lumps, |lump| -lump.1.centre().distance(small.centre()));
            nearest.into_iter().for_each(|lump| lump.2.extend(&points));
        }
        for (index, (joint, _, points)) in lumps.into_iter().enumerate() {
            let bounds = Bounds::around(points.iter().copied());
            let long = Vec3::AXES[bounds.size().max_position()] * bounds.size().max_element() / 2.0;
            let radius = radius(&points, [bounds.centre() - long, bounds.centre() + long]);
            let half = long.clamp_length_max((long.length() - radius).at_least(0.0));
            let [from, to] = ["a", "b"].map(|end| format!("part_{}{end}", index + 1));
            hooks.place(&from, joint, bounds.centre() - half, None);
            hooks.place(&to, joint, bounds.centre() + half, None);
            self.body.push(row(&from, &to, radius));
        }
    }

    pub fn summary(&self) -> String {
        let zones = self.zones().map(|(name, rows, ..)| format!("{name} {}", rows.len()));
        format!("hurt volumes by zone: {}", zones.collect::<Vec<_>>().join(", "))
    }

    /// With their damage scales and gauges.
    fn zones(&self) -> impl Iterator<Item = (&str, &Vec<String>, f32, Option<u32>)> {
        let zones = [
            ("head", &self.head, 1.5, Some(45)),
            ("body", &self.body, 1.0, Some(70)),
            ("legs", &self.legs, 0.75, None),
        ];
        zones.into_iter().filter(|zone| !zone.1.is_empty())
    }

    pub fn write(&self, sheet: &mut Sheet) {
        sheet.comment("Where it is hurt. `quillon capture --debug` draws the volumes.");
        for (name, rows, scale, threshold) in self.zones() {
            sheet.table(&format!("zones.{name}")).key("scale", scale);
            if let Some(threshold) = threshold {
                sheet.key("high_pain_threshold", threshold).key("high_pain_reset_time", 8);
            }
            sheet.rows("volumes", rows);
        }
    }
}

fn row(from: &str, to: &str, radius: f32) -> String {
    format!("{{ from = {}, to = {}, radius = {} }}", text(from), text(to), number(radius))
}

fn radius(points: &[Vec3], ends: [Vec3; 2]) -> f32 {
    quantile(points.iter().map(|&at| gap(at, ends)), HELD).unwrap_or(0.0).at_least(THINNEST)
}
