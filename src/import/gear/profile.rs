//! Cuts a long object into cross-sections, and finds the line of its shaft.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::surface::{Surface, widest_across};
use crate::import::{max_by, quantile};
use crate::math::FloatOps;

pub const SECTIONS: usize = 64;
const REFINEMENTS: usize = 3;
/// No section counts as thinner than this, so that a point does not outweigh a shaft.
const MIN_SHAFT_WIDTH: f32 = 0.015;

/// The bounds of one slice along X, Y and the two diagonals.
#[derive(Clone, Copy)]
pub struct Section {
    min: Vec4,
    max: Vec4,
}

impl Section {
    const EMPTY: Self = Self { min: Vec4::INFINITY, max: Vec4::NEG_INFINITY };

    fn include(&mut self, Vec2 { x, y }: Vec2) {
        let point = Vec4::new(x, y, (x + y) * FRAC_1_SQRT_2, (x - y) * FRAC_1_SQRT_2);
        (self.min, self.max) = (self.min.min(point), self.max.max(point));
    }

    pub fn centre(&self) -> Vec2 {
        (self.min + self.max).xy() / 2.0
    }

    pub fn width(&self) -> f32 {
        (self.max - self.min).max_element().at_least(1e-4)
    }

    pub fn thickness(&self) -> f32 {
        (self.max - self.min).min_element().at_least(1e-4)
    }

    /// About 1 for a round section, and more for a flat one.
    pub fn flatness(&self) -> f32 {
        self.width() / self.thickness()
    }
}

/// Cross-sections at equal steps along the Z axis of a frame.
pub struct Profile {
    pub frame: Mat3,
    /// The point of the axis at which the first section starts.
    pub start: Vec3,
    pub length: f32,
    pub sections: [Section; SECTIONS],
}

/// A line on which the centres of many thin sections lie.
struct Shaft {
    point: Vec3,
    direction: Vec3,
    /// Higher for a longer and thinner shaft.
    score: f32,
}

impl Profile {
    /// Cuts along the line through `point`. The frame's Y is the direction `wide`.
    pub fn cut(surface: &Surface, point: Vec3, axis: Vec3, wide: Vec3) -> Self {
        let frame = Mat3::from_cols(wide.cross(axis), wide, axis);
        let [min, max] = surface.span(axis);
        let (start, length) = (point + axis * (min - point.dot(axis)), (max - min).at_least(1e-6));
        let (to_frame, scale) = (frame.transpose(), Vec3::new(1.0, 1.0, SECTIONS as f32 / length));
        let mut sections = [Section::EMPTY; SECTIONS];
        let index = |point: Vec3| (point.z as usize).min(SECTIONS - 1);
        for corners in &surface.triangles {
            let [a, b, c] = corners.map(|corner| to_frame * (corner - start) * scale);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                sections[index(from)].include(from.xy());
                for plane in index(from).min(index(to)) + 1..=index(from).max(index(to)) {
                    let crossing = from.lerp(to, (plane as f32 - from.z) / (to.z - from.z)).xy();
                    sections[plane - 1..=plane].iter_mut().for_each(|it| it.include(crossing));
                }
            }
        }
        // A gap, as under a floating gem, continues what comes before it.
        for index in 1..SECTIONS {
            if !sections[index].min.is_finite() {
                sections[index] = sections[index - 1];
            }
        }
        Self { frame, start, length, sections }
    }

    /// Cuts along the object's shaft, in either direction unless `axis` gives one.
    pub fn along_shaft(surface: &Surface, axis: Option<Vec3>) -> Self {
        let cut = |point: Vec3, axis: Vec3| {
            Self::cut(surface, point, axis, axis.any_orthonormal_vector()).shaft()
        };
        let refine = |guess: Vec3| {
            (1..REFINEMENTS).fold(cut(Vec3::ZERO, guess), |last, _| cut(last.point, last.direction))
        };
        let (point, axis) = if let Some(axis) = axis {
            (cut(Vec3::ZERO, axis).point, axis)
        } else {
            // A broad head pulls the longest axis away from the shaft, or even across it.
            let [long, wide, _] = surface.principal_axes();
            let is_broad = surface.extent(wide) > 0.35 * surface.extent(long);
            let guesses = [long, wide, (long + wide).normalize(), (long - wide).normalize()];
            let shafts = guesses.into_iter().take(if is_broad { 4 } else { 1 }).map(refine);
            max_by(shafts, |shaft| shaft.score)
                .map_or((Vec3::ZERO, long), |shaft| (shaft.point, shaft.direction))
        };
        Self::cut(surface, point, axis, widest_across(surface.second_moment(point, |_| true), axis))
    }

    /// The same cut, from the other end.
    pub fn reversed(&self, surface: &Surface) -> Self {
        Self::cut(surface, self.start, -self.frame.z_axis, self.frame.y_axis)
    }

    /// The centre of the section at this fraction of the length.
    pub fn centre_at(&self, fraction: f32) -> Vec3 {
        let index = ((fraction * SECTIONS as f32) as usize).min(SECTIONS - 1);
        self.start + self.frame * self.sections[index].centre().extend(fraction * self.length)
    }

    /// Finds the line that most thin sections agree on, so that a head or a guard cannot tilt it.
    fn shaft(&self) -> Shaft {
        let step = self.length / SECTIONS as f32;
        let thin = quantile(self.sections.iter().map(Section::width), 0.25).unwrap_or_default();
        let thin = thin.at_least(MIN_SHAFT_WIDTH);
        let centres = self.sections.map(|section| section.centre());
        let weights = self.sections.map(|section| step / section.width().at_least(thin));
        let supporters = |[first, last]: [usize; 2]| {
            let slope = (centres[last] - centres[first]) / (last - first) as f32;
            (0..SECTIONS).filter(move |&index| {
                let expected = centres[first] + slope * (index as f32 - first as f32);
                expected.distance_squared(centres[index]) <= (0.2 * thin).squared()
            })
        };
        let pairs = (1..SECTIONS)
            .step_by(3)
            .flat_map(|first| (first + 6..SECTIONS).step_by(4).map(move |last| [first, last]));
        let scored = pairs.map(|pair| (pair, supporters(pair).map(|at| weights[at]).sum::<f32>()));
        let (best, total) = max_by(scored, |(_, total)| *total).unwrap_or(([0, SECTIONS - 1], 1.0));

        // A weighted least-squares fit to the supporters.
        let position = |index: usize| centres[index].extend((index as f32 + 0.5) * step);
        let mean = supporters(best).map(|at| position(at) * weights[at]).sum::<Vec3>() / total;
        let offsets = supporters(best).map(|at| (position(at) - mean, weights[at]));
        let direction: Vec3 = offsets.map(|(offset, weight)| offset * offset.z * weight).sum();
        Shaft {
            point: self.start + self.frame * if mean.is_finite() { mean } else { Vec3::ZERO },
            direction: self.frame * direction.normalize_or(Vec3::Z),
            score: total * self.length,
        }
    }
}
