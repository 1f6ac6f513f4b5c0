//! A ribbon: a trail that is sampled on each tick and smoothed between the samples.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};

use crate::content::fx::Particles;
use crate::fx::visuals::{QuadGrid, QuadGridVertex, Visuals};

const MAX_SAMPLES: usize = 512;
/// A segment is subdivided until each quad turns through no more than this many radians.
const MAX_ANGLE_PER_QUAD: f32 = 0.06;
const MAX_SUBDIVISIONS: f32 = 48.0;

pub struct Ribbon {
    pub system: Arc<Particles>,
    /// Oldest first.
    samples: VecDeque<RibbonSample>,
}

#[derive(Clone, Copy)]
pub struct RibbonSample {
    pub root: Vec3,
    /// The vector from the root to the other edge. Without one, the ribbon faces the camera.
    pub to_edge: Option<Vec3>,
    pub scale: f32,
    /// The node's clock when the sample was taken.
    pub clock: f32,
    /// If set, no quad joins this sample to the one before.
    pub follows_teleport: bool,
}

/// What a ribbon needs to know to be drawn in one rendered frame.
pub struct RibbonView {
    pub eye: Vec3,
    pub clock: f32,
    pub power: f32,
    pub tint: Vec4,
}

impl Ribbon {
    pub fn new(system: Arc<Particles>) -> Self {
        Self { system, samples: VecDeque::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.samples.is_empty()
    }

    pub fn tick(&mut self, clock: f32, sample: Option<RibbonSample>) {
        self.samples.extend(sample);
        // Samples just past the tail still shape its curve.
        let is_expired = |sample: &RibbonSample| clock - sample.clock > self.system.life;
        while self.samples.get(2).or(self.samples.back()).is_some_and(is_expired)
            || self.samples.len() > MAX_SAMPLES
        {
            self.samples.pop_front();
        }
    }

    pub fn draw(&self, view: &RibbonView, out: &mut Visuals) {
        let samples: Vec<RibbonSample> = self.samples.iter().copied().collect();
        for run in samples.chunk_by(|_, next| !next.follows_teleport) {
            let first = out.quad_grid_vertices.len();
            for segment in 0..run.len() - 1 {
                self.draw_segment(run, segment, view, first, &mut out.quad_grid_vertices);
            }
            if out.quad_grid_vertices.len() > first {
                out.quad_grids.push(QuadGrid {
                    system: self.system.clone(),
                    vertices: first..out.quad_grid_vertices.len(),
                    columns: 2,
                    age: view.clock,
                    is_decal: false,
                });
            }
        }
    }

    fn draw_segment(
        &self,
        run: &[RibbonSample],
        segment: usize,
        view: &RibbonView,
        first: usize,
        points: &mut Vec<QuadGridVertex>,
    ) {
        let (start, end) = (run[segment], run[segment + 1]);
        let fraction = |clock: f32| (clock - start.clock) / (end.clock - start.clock);
        let (from, to) =
            (fraction(view.clock - self.system.life).max(0.0), fraction(view.clock).min(1.0));
        if end.clock <= start.clock || from >= to {
            return;
        }
        let to_edge = |sample: &RibbonSample| sample.to_edge.unwrap_or_default();
        let path = Spline::through(run, segment, |sample| sample.root);
        let sweep = Spline::through(run, segment, |sample| to_edge(sample).normalize_or_zero());
        let turn = match start.to_edge {
            Some(_) => angle(to_edge(&start), to_edge(&end)),
            None => angle(path.slope(0.0), path.slope(1.0)),
        };
        let subdivisions = (turn / MAX_ANGLE_PER_QUAD).ceil().clamp(1.0, MAX_SUBDIVISIONS);
        for step in usize::from(points.len() > first)..=subdivisions as usize {
            let t = from + (to - from) * step as f32 / subdivisions;
            let lerp = |start: f32, end: f32| start + (end - start) * t;
            let age = (view.clock - lerp(start.clock, end.clock)).clamp(0.0, self.system.life);
            let root = path.at(t);
            let edges = if start.to_edge.is_some() {
                let length = lerp(to_edge(&start).length(), to_edge(&end).length());
                [root, root + sweep.at(t).normalize_or_zero() * length]
            } else {
                let width =
                    self.system.size_at(age, view.power, 0.0) * lerp(start.scale, end.scale);
                let half = path.slope(t).cross(view.eye - root).normalize_or_zero() * width / 2.0;
                [root - half, root + half]
            };
            let color = self.system.color_at(age, view.power) * view.tint;
            let point = |(position, v)| QuadGridVertex {
                position,
                uv: Vec2::new(age / self.system.life, v),
                color,
            };
            points.extend(edges.into_iter().zip([0.0, 1.0]).map(point));
        }
    }
}

fn angle(a: Vec3, b: Vec3) -> f32 {
    a.cross(b).length().atan2(a.dot(b))
}

/// One Catmull-Rom segment, as the coefficients of a cubic.
struct Spline([Vec3; 4]);

impl Spline {
    fn through(
        run: &[RibbonSample],
        segment: usize,
        value: impl Fn(&RibbonSample) -> Vec3,
    ) -> Self {
        let (start, end) = (value(&run[segment]), value(&run[segment + 1]));
        let chord = end - start;
        // A segment of zero length, as during hit-stop, must not bulge towards its neighbours.
        let slope = |across: Vec3| (across / 2.0).clamp_length_max(1.5 * chord.length());
        let leaving = segment.checked_sub(1).map(|before| slope(end - value(&run[before])));
        let arriving = run.get(segment + 2).map(|after| slope(value(after) - start));
        // At either end of the run, the curve continues as a parabola.
        let mirrored = |other: Option<Vec3>| other.map_or(chord, |slope| 2.0 * chord - slope);
        let (leaving, arriving) =
            (leaving.unwrap_or(mirrored(arriving)), arriving.unwrap_or(mirrored(leaving)));
        Self([
            start,
            leaving,
            3.0 * chord - 2.0 * leaving - arriving,
            leaving + arriving - 2.0 * chord,
        ])
    }

    fn at(&self, t: f32) -> Vec3 {
        let [a, b, c, d] = self.0;
        a + (b + (c + d * t) * t) * t
    }

    fn slope(&self, t: f32) -> Vec3 {
        let [_, b, c, d] = self.0;
        b + (2.0 * c + 3.0 * d * t) * t
    }
}
