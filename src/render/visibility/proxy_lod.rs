//! Builds the proxy LOD of a skinned mesh, which replaces each limb with a prism of eight
//! triangles.
//!
//! A body consists of many thin plates and bones. Simplifying it to a few hundred triangles erodes
//! most of them, so an army would fade away with distance.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use glam::{Mat3, Vec3, Vec4};

use super::triangle_visibility::visible_pixel_counts;
use crate::content::model::Vertex;

/// A limb proxy has three corners at each end. The even-numbered corners are at the upper end.
const CORNERS: u8 = 6;
const FACES: [[usize; 3]; 8] =
    [[0, 1, 2], [1, 3, 2], [2, 3, 4], [3, 5, 4], [4, 5, 0], [5, 1, 0], [0, 2, 4], [1, 5, 3]];
/// A limb with less than this fraction of the mesh's surface area is left out.
const MIN_LIMB_AREA: f32 = 0.006;
/// A limb is split in three only if that removes this much squared error, for a mesh of area 1.
const MIN_SPLIT_GAIN: f32 = 4e-6;
/// The direction in which a corner is sought has this component along the limb, and 1 across it.
const AXIAL_WEIGHT: f32 = 1.1;
/// The fraction of a limb's surface that is averaged to place a corner.
const CORNER_AREA: f32 = 0.12;
/// The fraction of a limb's surface that is averaged to measure its extent in a direction.
const EXTENT_AREA: f32 = 0.09;
/// A proxy is longer than its limb by this factor, so that it meets the next one.
const LENGTH_SCALE: f32 = 1.15;

/// The maximum number of triangles that [`extreme_centroid`] samples.
const MAX_SAMPLES: usize = 1024;

/// The geometry of one primitive of the full mesh.
pub struct IndexedTriangles<'a> {
    pub vertices: &'a [Vertex],
    pub indices: &'a [u32],
}

#[derive(Clone, Default)]
pub struct ProxyMesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

pub struct ProxyLod {
    /// For each primitive, the proxy triangles that use its material.
    pub meshes: Vec<ProxyMesh>,
    /// The root mean square distance from the proxy to the full mesh.
    pub error: f32,
}

/// One triangle of the full mesh.
#[derive(Clone, Copy)]
struct Triangle<'a> {
    primitive: usize,
    corners: [&'a Vertex; 3],
    centre: Vec3,
    area: f32,
    /// How much of it is visible from outside the mesh, in pixels.
    visibility: f32,
}

/// The prism that replaces the triangles of a limb.
struct LimbProxy<'a> {
    triangles: Vec<Triangle<'a>>,
    corners: Vec<Vertex>,
    /// Its mean squared distance from those triangles, multiplied by their area.
    squared_error: f32,
}

/// The colour that one primitive contributes near one corner of a limb proxy.
#[derive(Clone, Copy, Default)]
struct CornerColor<'a> {
    visibility: f32,
    /// The sum of the triangles' colours, weighted by visibility.
    color_sum: Vec4,
    /// The triangle that supplies the texture coordinates.
    most_visible: Option<&'a Triangle<'a>>,
}

impl ProxyLod {
    pub fn new(primitives: &[IndexedTriangles]) -> Self {
        let limbs = group_by_joint(primitives);
        let total_area: f32 = limbs.iter().map(|limb| area(limb)).sum();
        let (mut meshes, mut squared_error) = (vec![ProxyMesh::default(); primitives.len()], 0.0);
        for limb in limbs {
            if area(&limb) <= total_area * MIN_LIMB_AREA {
                squared_error += area(&limb).powi(2);
                continue;
            }
            let (thirds, single) = (split_in_three(&limb), LimbProxy::new(limb));
            let split: Vec<_> = thirds.into_iter().map(LimbProxy::new).collect();
            let gain =
                single.squared_error - split.iter().map(|proxy| proxy.squared_error).sum::<f32>();
            for proxy in
                if gain > MIN_SPLIT_GAIN * total_area * total_area { split } else { vec![single] }
            {
                proxy.add_to(&mut meshes);
                squared_error += proxy.squared_error;
            }
        }
        Self { meshes, error: (squared_error / total_area).sqrt() }
    }
}

/// Groups the triangles into limbs, by the joint that influences each most.
fn group_by_joint<'a>(primitives: &[IndexedTriangles<'a>]) -> Vec<Vec<Triangle<'a>>> {
    let mut triangles = Vec::new();
    for (primitive, &IndexedTriangles { vertices, indices }) in primitives.iter().enumerate() {
        let corners =
            |triangle: &[u32; 3]| (primitive, triangle.map(|index| &vertices[index as usize]));
        triangles.extend(indices.as_chunks().0.iter().map(corners));
    }
    let positions: Vec<_> = triangles.iter().map(|(_, corners)| corners.map(position_of)).collect();
    let mut limbs: BTreeMap<usize, Vec<Triangle>> = BTreeMap::new();
    for ((primitive, corners), pixels) in
        triangles.into_iter().zip(visible_pixel_counts(&positions))
    {
        let [a, b, c] = corners.map(position_of);
        let (centre, area) = ((a + b + c) / 3.0, (b - a).cross(c - a).length() / 2.0);
        let joint = corners[0].influences().max_by(|a, b| a.1.total_cmp(&b.1));
        let triangle =
            Triangle { primitive, corners, centre, area, visibility: pixels as f32 + 1e-3 };
        limbs.entry(joint.map_or(0, |(joint, _)| joint)).or_default().push(triangle);
    }
    limbs.into_values().collect()
}

/// Cuts a limb across its long axis into three, which separates a skull from its horns, for
/// example.
fn split_in_three<'a>(limb: &[Triangle<'a>]) -> Vec<Vec<Triangle<'a>>> {
    let axis = long_axis(limb);
    let [low, high] =
        [-axis, axis].map(|direction| extreme_centroid(limb, direction, EXTENT_AREA).dot(axis));
    let mut thirds = vec![Vec::new(); 3];
    for triangle in limb {
        let fraction = (triangle.centre.dot(axis) - low) / (high - low);
        thirds[usize::from(fraction > 0.25) + usize::from(fraction > 0.75)].push(*triangle);
    }
    thirds.retain(|third| area(third) > 0.0);
    thirds
}

fn area(triangles: &[Triangle]) -> f32 {
    triangles.iter().map(|triangle| triangle.area).sum()
}

fn position_of(vertex: &Vertex) -> Vec3 {
    vertex.position.into()
}

impl<'a> LimbProxy<'a> {
    fn new(triangles: Vec<Triangle<'a>>) -> Self {
        let corners = fit_corners(&triangles);
        let squared_distance = |face: &[usize; 3]| {
            let centre =
                face.iter().map(|&corner| position_of(&corners[corner])).sum::<Vec3>() / 3.0;
            triangles
                .iter()
                .map(|triangle| triangle.centre.distance_squared(centre))
                .fold(f32::MAX, f32::min)
        };
        let squared_error =
            FACES.iter().map(squared_distance).sum::<f32>() / FACES.len() as f32 * area(&triangles);
        Self { triangles, corners, squared_error }
    }

    /// Appends the prism's faces. Each face takes the most visible material near its corners, and
    /// each corner takes the mean colour of the triangles near it.
    fn add_to(&self, meshes: &mut [ProxyMesh]) {
        let mut colors = vec![[CornerColor::default(); CORNERS as usize]; meshes.len()];
        for triangle in &self.triangles {
            let distance_squared = |corner: &usize| {
                position_of(&self.corners[*corner]).distance_squared(triangle.centre)
            };
            let nearest = (0..self.corners.len())
                .min_by(|a, b| distance_squared(a).total_cmp(&distance_squared(b)));
            let corner = &mut colors[triangle.primitive][nearest.unwrap_or(0)];
            let color =
                triangle.corners.iter().map(|vertex| Vec4::from(vertex.color)).sum::<Vec4>() / 3.0;
            corner.visibility += triangle.visibility;
            corner.color_sum += color * triangle.visibility;
            if corner.most_visible.is_none_or(|best| triangle.visibility > best.visibility) {
                corner.most_visible = Some(triangle);
            }
        }
        let mut vertex_indices = BTreeMap::new();
        for face in FACES {
            let visibility = |primitive: &usize| {
                face.map(|corner| colors[*primitive][corner].visibility).iter().sum::<f32>()
            };
            let primitive =
                (0..meshes.len()).max_by(|a, b| visibility(a).total_cmp(&visibility(b)));
            let Some(primitive) = primitive.filter(|primitive| visibility(primitive) > 0.0) else {
                continue;
            };
            let mesh = &mut meshes[primitive];
            for corner in face {
                let index = vertex_indices.entry((corner, primitive)).or_insert_with(|| {
                    let mut near =
                        [corner].into_iter().chain(face).map(|corner| colors[primitive][corner]);
                    let mut vertex = self.corners[corner];
                    if let Some(color) = near.find(|color| color.visibility > 0.0)
                        && let Some(triangle) = color.most_visible
                    {
                        vertex.color = (color.color_sum / color.visibility).into();
                        vertex.uvs = triangle.corners[0].uvs;
                    }
                    mesh.vertices.push(vertex);
                    mesh.vertices.len() as u32 - 1
                });
                mesh.indices.push(*index);
            }
        }
    }
}

/// Returns a proxy's corners, alternating between its ends. Each starts at the centroid of the
/// limb's outermost surface in its direction, so that a horn has little effect. All are then moved
/// outwards until the proxy is as large as the limb.
fn fit_corners(limb: &[Triangle]) -> Vec<Vertex> {
    let axis = long_axis(limb);
    let across = axis.any_orthonormal_vector();
    let axes = Mat3::from_cols(across, axis.cross(across), axis);
    let limb_width = |direction: Vec3| {
        (extreme_centroid(limb, direction, EXTENT_AREA)
            - extreme_centroid(limb, -direction, EXTENT_AREA))
        .dot(direction)
        .max(1e-9)
    };
    let size = Vec3::new(limb_width(across), limb_width(axes.y_axis), limb_width(axis));
    let corner = |index: u8| {
        let (sin, cos) = (TAU * f32::from(index) / f32::from(CORNERS)).sin_cos();
        let direction = axes
            * (Vec3::new(cos, sin, [AXIAL_WEIGHT, -AXIAL_WEIGHT][usize::from(index % 2)]) / size);
        let point = extreme_centroid(limb, direction, CORNER_AREA);
        let distance_squared = |vertex: &Vertex| position_of(vertex).distance_squared(point);
        let nearest = limb
            .iter()
            .flat_map(|triangle| triangle.corners)
            .min_by(|a, b| distance_squared(a).total_cmp(&distance_squared(b)));
        let (position, normal) = (point.into(), direction.normalize_or(axis).into());
        Vertex { position, normal, ..*nearest.unwrap_or(limb[0].corners[0]) }
    };
    let mut corners: Vec<Vertex> = (0..CORNERS).map(corner).collect();

    let proxy_width = |direction: Vec3| {
        let extent = |direction: Vec3| {
            corners.iter().map(|corner| position_of(corner).dot(direction)).fold(f32::MIN, f32::max)
        };
        (extent(direction) + extent(-direction)).max(1e-9)
    };
    let directions =
        (0..6_u8).map(|sixth| axes * Mat3::from_rotation_z(PI * f32::from(sixth) / 6.0).x_axis);
    let width_scale =
        directions.clone().map(limb_width).sum::<f32>() / directions.map(proxy_width).sum::<f32>();
    let scale = Vec3::new(width_scale, width_scale, size.z / proxy_width(axis) * LENGTH_SCALE)
        .min(Vec3::splat(2.0));
    let scale = axes * Mat3::from_diagonal(scale) * axes.transpose();
    let centre = corners.iter().map(position_of).sum::<Vec3>() / corners.len() as f32;
    for corner in &mut corners {
        corner.position = (centre + scale * (position_of(corner) - centre)).into();
    }
    corners
}

/// Returns the principal axis of the limb's surface, found by power iteration.
fn long_axis(limb: &[Triangle]) -> Vec3 {
    let centre = extreme_centroid(limb, Vec3::Y, 1.0);
    let refine = |axis: Vec3, _| {
        let contribution = |triangle: &Triangle| {
            (triangle.centre - centre) * (triangle.centre - centre).dot(axis) * triangle.area
        };
        limb.iter().map(contribution).sum::<Vec3>().normalize_or(axis)
    };
    (0..16).fold(Vec3::new(0.48, 0.8, 0.36), refine)
}

/// Returns the centroid of the given fraction of the limb's surface that lies farthest in a
/// direction.
fn extreme_centroid(limb: &[Triangle], direction: Vec3, fraction: f32) -> Vec3 {
    let points = limb
        .iter()
        .step_by(limb.len().div_ceil(MAX_SAMPLES))
        .flat_map(|triangle| triangle.corners.map(|vertex| (position_of(vertex), triangle.area)));
    let mut points: Vec<_> = points.collect();
    points.sort_unstable_by(|a, b| b.0.dot(direction).total_cmp(&a.0.dot(direction)));
    let target_area = points.iter().map(|(_, area)| area).sum::<f32>() * fraction;
    let add = |(sum, taken): (Vec3, f32), (point, area): (Vec3, f32)| {
        let area = area.min(target_area - taken);
        (sum + point * area, taken + area)
    };
    points.into_iter().fold((Vec3::ZERO, 0.0), add).0 / target_area.max(f32::MIN_POSITIVE)
}
