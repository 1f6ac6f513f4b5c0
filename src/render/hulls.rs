//! Stands in for a distant skinned mesh with one small drum round each limb.
//!
//! A body is many thin plates and bones. Simplifying them to a few hundred triangles wears most of
//! them away, and an army would fade with distance.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use glam::{Mat3, Vec3, Vec4};

use super::exposure::exposure;
use crate::content::model::Vertex;

/// A drum has three corners at each end, and the even ones are at the upper.
const CORNERS: u8 = 6;
const FACES: [[usize; 3]; 8] =
    [[0, 1, 2], [1, 3, 2], [2, 3, 4], [3, 5, 4], [4, 5, 0], [5, 1, 0], [0, 2, 4], [1, 5, 3]];
/// A limb with less than this share of the surface is left out.
const SMALLEST_LIMB: f32 = 0.006;
/// The misfit, for a surface whose area is 1, that two more drums must take away.
const WORTH_SPLITTING: f32 = 4e-6;
/// How far towards its ends a drum's corners are looked for, against 1 sideways.
const ENDWARD: f32 = 1.1;
/// The shares of a limb's surface that make a corner, and that mark how far the limb reaches.
const CORNER: f32 = 0.12;
const RIM: f32 = 0.09;
/// A drum is this much longer than its limb, so that it meets the next.
const OVERLAP: f32 = 1.15;

const MAX_SAMPLES: usize = 1024;

#[derive(Clone, Default)]
pub struct Patch {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

pub struct Hulls {
    /// For each primitive, the faces that take its material.
    pub patches: Vec<Patch>,
    /// How far they usually lie from the true surface.
    pub error: f32,
}

/// One triangle of the true surface.
#[derive(Clone, Copy)]
struct Facet<'a> {
    primitive: usize,
    corners: [&'a Vertex; 3],
    centre: Vec3,
    area: f32,
    /// How much of it is seen.
    exposure: f32,
}

/// What stands in for some facets.
struct Drum<'a> {
    facets: Vec<Facet<'a>>,
    corners: Vec<Vertex>,
    /// The square of how far it lies from them, times their area.
    misfit: f32,
}

impl Hulls {
    /// Each primitive is its vertices and its triangles.
    pub fn round(primitives: &[(&[Vertex], &[u32])]) -> Self {
        let limbs = limbs(primitives);
        let whole: f32 = limbs.iter().map(|limb| area(limb)).sum();
        let (mut patches, mut misfit) = (vec![Patch::default(); primitives.len()], 0.0);
        for limb in limbs {
            if area(&limb) <= whole * SMALLEST_LIMB {
                misfit += area(&limb).powi(2);
                continue;
            }
            let (thirds, one) = (thirds(&limb), Drum::round(limb));
            let three: Vec<_> = thirds.into_iter().map(Drum::round).collect();
            let gain = one.misfit - three.iter().map(|drum| drum.misfit).sum::<f32>();
            for drum in if gain > WORTH_SPLITTING * whole * whole { three } else { vec![one] } {
                drum.add_to(&mut patches);
                misfit += drum.misfit;
            }
        }
        Self { patches, error: (misfit / whole).sqrt() }
    }
}

/// The facets that each joint moves most.
fn limbs<'a>(primitives: &[(&'a [Vertex], &[u32])]) -> Vec<Vec<Facet<'a>>> {
    let mut triangles = Vec::new();
    for (primitive, (vertices, indices)) in primitives.iter().enumerate() {
        let corners = |own: &[u32; 3]| (primitive, own.map(|index| &vertices[index as usize]));
        triangles.extend(indices.as_chunks().0.iter().map(corners));
    }
    let places: Vec<_> = triangles.iter().map(|(_, corners)| corners.map(place)).collect();
    let mut limbs: BTreeMap<usize, Vec<Facet>> = BTreeMap::new();
    for ((primitive, corners), pixels) in triangles.into_iter().zip(exposure(&places)) {
        let [a, b, c] = corners.map(place);
        let (centre, area) = ((a + b + c) / 3.0, (b - a).cross(c - a).length() / 2.0);
        let joint = corners[0].influences().max_by(|a, b| a.1.total_cmp(&b.1));
        let facet = Facet { primitive, corners, centre, area, exposure: pixels as f32 + 1e-3 };
        limbs.entry(joint.map_or(0, |(joint, _)| joint)).or_default().push(facet);
    }
    limbs.into_values().collect()
}

/// A limb cut across in three, such as a skull and its horns.
fn thirds<'a>(limb: &[Facet<'a>]) -> Vec<Vec<Facet<'a>>> {
    let along = long_axis(limb);
    let [low, high] = [-along, along].map(|way| cap(limb, way, RIM).dot(along));
    let mut thirds = vec![Vec::new(); 3];
    for facet in limb {
        let share = (facet.centre.dot(along) - low) / (high - low);
        thirds[usize::from(share > 0.25) + usize::from(share > 0.75)].push(*facet);
    }
    thirds.retain(|third| area(third) > 0.0);
    thirds
}

fn area(facets: &[Facet]) -> f32 {
    facets.iter().map(|facet| facet.area).sum()
}

fn place(vertex: &Vertex) -> Vec3 {
    vertex.position.into()
}

impl<'a> Drum<'a> {
    fn round(facets: Vec<Facet<'a>>) -> Self {
        let corners = corners(&facets);
        let square = |face: &[usize; 3]| {
            let middle = face.iter().map(|&at| place(&corners[at])).sum::<Vec3>() / 3.0;
            facets.iter().map(|own| own.centre.distance_squared(middle)).fold(f32::MAX, f32::min)
        };
        let misfit = FACES.iter().map(square).sum::<f32>() / FACES.len() as f32 * area(&facets);
        Self { facets, corners, misfit }
    }

    /// A face takes the material that is seen most near its corners, and a corner the mean colour.
    fn add_to(&self, patches: &mut [Patch]) {
        let mut paints = vec![[(0.0, Vec4::ZERO, None); CORNERS as usize]; patches.len()];
        for facet in &self.facets {
            let gap = |at: &usize| place(&self.corners[*at]).distance_squared(facet.centre);
            let nearest = (0..self.corners.len()).min_by(|a, b| gap(a).total_cmp(&gap(b)));
            let (seen, color, sample) = &mut paints[facet.primitive][nearest.unwrap_or(0)];
            let own = facet.corners.iter().map(|own| Vec4::from(own.color)).sum::<Vec4>() / 3.0;
            (*seen, *color) = (*seen + facet.exposure, *color + own * facet.exposure);
            let is_better = sample.is_none_or(|best: &Facet| facet.exposure > best.exposure);
            *sample = Some(facet).filter(|_| is_better).or(*sample);
        }
        let mut made = BTreeMap::new();
        for face in FACES {
            let seen =
                |primitive: &usize| face.map(|at| paints[*primitive][at].0).iter().sum::<f32>();
            let primitive = (0..patches.len()).max_by(|a, b| seen(a).total_cmp(&seen(b)));
            let Some(primitive) = primitive.filter(|own| seen(own) > 0.0) else { continue };
            let patch = &mut patches[primitive];
            for at in face {
                let index = made.entry((at, primitive)).or_insert_with(|| {
                    let mut near = [at].into_iter().chain(face).map(|at| paints[primitive][at]);
                    let mut vertex = self.corners[at];
                    if let Some((seen, color, Some(sample))) = near.find(|own| own.0 > 0.0) {
                        (vertex.color, vertex.uvs) = ((color / seen).into(), sample.corners[0].uvs);
                    }
                    patch.vertices.push(vertex);
                    patch.vertices.len() as u32 - 1
                });
                patch.indices.push(*index);
            }
        }
    }
}

/// By turns at each end. Each is the middle of the limb's outermost part in its direction, so that a
/// horn counts for little, and then all are moved out until the drum is as large as the limb.
fn corners(limb: &[Facet]) -> Vec<Vertex> {
    let along = long_axis(limb);
    let across = along.any_orthonormal_vector();
    let axes = Mat3::from_cols(across, along.cross(across), along);
    let limb_width = |way: Vec3| (cap(limb, way, RIM) - cap(limb, -way, RIM)).dot(way).max(1e-9);
    let size = Vec3::new(limb_width(across), limb_width(axes.y_axis), limb_width(along));
    let corner = |index: u8| {
        let (sin, cos) = (TAU * f32::from(index) / f32::from(CORNERS)).sin_cos();
        let way = axes * (Vec3::new(cos, sin, [ENDWARD, -ENDWARD][usize::from(index % 2)]) / size);
        let point = cap(limb, way, CORNER);
        let gap = |vertex: &Vertex| place(vertex).distance_squared(point);
        let nearest =
            limb.iter().flat_map(|own| own.corners).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let (position, normal) = (point.into(), way.normalize_or(along).into());
        Vertex { position, normal, ..*nearest.unwrap_or(limb[0].corners[0]) }
    };
    let mut corners: Vec<Vertex> = (0..CORNERS).map(corner).collect();

    let drum_width = |way: Vec3| {
        let reach =
            |way: Vec3| corners.iter().map(|own| place(own).dot(way)).fold(f32::MIN, f32::max);
        (reach(way) + reach(-way)).max(1e-9)
    };
    let ways =
        (0..6_u8).map(|sixth| axes * Mat3::from_rotation_z(PI * f32::from(sixth) / 6.0).x_axis);
    let wider = ways.clone().map(limb_width).sum::<f32>() / ways.map(drum_width).sum::<f32>();
    let swell = Vec3::new(wider, wider, size.z / drum_width(along) * OVERLAP).min(Vec3::splat(2.0));
    let swell = axes * Mat3::from_diagonal(swell) * axes.transpose();
    let centre = corners.iter().map(place).sum::<Vec3>() / corners.len() as f32;
    for corner in &mut corners {
        corner.position = (centre + swell * (place(corner) - centre)).into();
    }
    corners
}

/// The way in which the limb's surface is most spread out.
fn long_axis(limb: &[Facet]) -> Vec3 {
    let centre = cap(limb, Vec3::Y, 1.0);
    let refine = |axis: Vec3, _| {
        let pull = |own: &Facet| (own.centre - centre) * (own.centre - centre).dot(axis) * own.area;
        limb.iter().map(pull).sum::<Vec3>().normalize_or(axis)
    };
    (0..16).fold(Vec3::new(0.48, 0.8, 0.36), refine)
}

/// The middle of the share of the limb's surface that lies farthest in a direction.
fn cap(limb: &[Facet], way: Vec3, share: f32) -> Vec3 {
    let points = limb
        .iter()
        .step_by(limb.len().div_ceil(MAX_SAMPLES))
        .flat_map(|facet| facet.corners.map(|own| (place(own), facet.area)));
    let mut points: Vec<_> = points.collect();
    points.sort_unstable_by(|a, b| b.0.dot(way).total_cmp(&a.0.dot(way)));
    let wanted = points.iter().map(|(_, area)| area).sum::<f32>() * share;
    let add = |(sum, taken): (Vec3, f32), (point, area): (Vec3, f32)| {
        let area = area.min(wanted - taken);
        (sum + point * area, taken + area)
    };
    points.into_iter().fold((Vec3::ZERO, 0.0), add).0 / wanted.max(f32::MIN_POSITIVE)
}
