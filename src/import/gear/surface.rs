//! A model's triangles, and the directions in which they spread.

use glam::{Mat3, Vec3};

use crate::content::Model;
use crate::content::model::Topology;
use crate::math::{Bounds, FloatOps};

/// Instances multiply a mesh, so a small file can have far more.
const MAX_TRIANGLES: usize = 2_000_000;

/// Triangles in a space that does not depend on the file's origin or units: the centre of their
/// area is at the origin, and the farthest corner is 0.5 from it.
pub struct Surface {
    pub triangles: Vec<[Vec3; 3]>,
    /// The origin of that space in the file.
    centre: Vec3,
    /// How many of the file's units make one unit of that space.
    pub unit: f32,
}

impl Surface {
    /// The rest pose of the meshes whose joints are shown.
    pub fn of(model: &Model, is_shown: &[bool]) -> Result<Self, String> {
        if Self::is_too_large(model, is_shown) {
            return Err(format!("it has over {MAX_TRIANGLES} triangles; simplify it"));
        }
        let (joints, morphs) =
            (model.skeleton.rest_matrices(), &model.skeleton.rest().morph_weights);
        let mut triangles = Vec::new();
        for part in model.parts.iter().filter(|part| is_shown[part.joint]) {
            let primitives = model.meshes[part.mesh].primitives.iter();
            for primitive in primitives.filter(|it| it.topology == Topology::Triangles) {
                let points: Vec<Vec3> = model.positions(part, primitive, joints, morphs).collect();
                let corners = primitive.indices.as_chunks::<3>().0.iter();
                triangles.extend(corners.map(|corners| corners.map(|at| points[at as usize])));
            }
        }
        Self::new(triangles).ok_or("it has no surface to measure; export it with its mesh".into())
    }

    pub fn is_too_large(model: &Model, is_shown: &[bool]) -> bool {
        let parts = model.parts.iter().filter(|part| is_shown[part.joint]);
        let mut count = 0;
        parts.flat_map(|part| &model.meshes[part.mesh].primitives).any(|primitive| {
            count += primitive.indices.len().max(primitive.vertices.len());
            count > 3 * MAX_TRIANGLES
        })
    }

    pub fn new(mut triangles: Vec<[Vec3; 3]>) -> Option<Self> {
        triangles.retain(|corners| corners.iter().all(|corner| corner.is_finite()));
        let bounds = Bounds::from_points(triangles.iter().flatten().copied());
        let mut surface = Self { triangles, centre: Vec3::ZERO, unit: 1.0 };
        // The first step keeps the areas within the range of a float.
        surface.rebase(bounds.centre(), bounds.size().max_element())?;
        surface.triangles.retain(|corners| area(corners) > 0.0);
        let total: f32 = surface.triangles.iter().map(area).sum();
        let moments = surface.triangles.iter().map(|corners| centroid(corners) * area(corners));
        let centre = moments.sum::<Vec3>() / total;
        let distances = surface.corners().map(|corner| corner.distance(centre));
        let radius = distances.fold(0.0, f32::at_least);
        surface.rebase(centre, 2.0 * radius)?;
        Some(surface)
    }

    fn rebase(&mut self, centre: Vec3, unit: f32) -> Option<()> {
        (centre.is_finite() && unit.is_normal() && unit > 0.0).then_some(())?;
        self.triangles.iter_mut().flatten().for_each(|corner| *corner = (*corner - centre) / unit);
        (self.centre, self.unit) = (self.in_file(centre), self.unit * unit);
        Some(())
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.triangles.iter().flatten().copied()
    }

    pub fn in_file(&self, point: Vec3) -> Vec3 {
        self.centre + point * self.unit
    }

    pub fn file_origin(&self) -> Vec3 {
        -self.centre / self.unit
    }

    /// The least and the greatest coordinate along a direction.
    pub fn span(&self, direction: Vec3) -> [f32; 2] {
        let coordinates = self.corners().map(|corner| corner.dot(direction));
        coordinates.fold([f32::MAX, f32::MIN], |[min, max], at| [min.at_most(at), max.at_least(at)])
    }

    pub fn extent(&self, direction: Vec3) -> f32 {
        let [min, max] = self.span(direction);
        max - min
    }

    /// The second moment of area about `origin`, of the triangles whose centroids are included.
    pub fn second_moment(&self, origin: Vec3, includes: impl Fn(Vec3) -> bool) -> Mat3 {
        let included = self.triangles.iter().filter(|corners| includes(centroid(corners)));
        let moment = |corners: &[Vec3; 3]| {
            let [a, b, c] = corners.map(|corner| corner - origin);
            (outer(a + b + c) + outer(a) + outer(b) + outer(c)) * (area(corners) / 12.0)
        };
        included.map(moment).sum()
    }

    /// The principal axes, from the longest to the shortest.
    pub fn principal_axes(&self) -> [Vec3; 3] {
        let moment = self.second_moment(Vec3::ZERO, |_| true);
        let long = dominant_direction(moment).unwrap_or(Vec3::Y);
        let wide = widest_across(moment, long);
        [long, wide, long.cross(wide)]
    }
}

/// The direction at right angles to `axis` in which a second moment is greatest.
pub fn widest_across(moment: Mat3, axis: Vec3) -> Vec3 {
    let projection = Mat3::IDENTITY - outer(axis);
    dominant_direction(projection * moment * projection)
        .and_then(|wide| wide.reject_from_normalized(axis).try_normalize())
        .unwrap_or(axis.any_orthonormal_vector())
}

/// The eigenvector of the largest eigenvalue, by repeated squaring.
fn dominant_direction(mut matrix: Mat3) -> Option<Vec3> {
    for _ in 0..12 {
        matrix /= matrix.x_axis.x + matrix.y_axis.y + matrix.z_axis.z;
        matrix *= matrix;
    }
    let columns = [matrix.x_axis, matrix.y_axis, matrix.z_axis];
    crate::import::max_by(columns, |column| column.length_squared())?.try_normalize()
}

fn outer(vector: Vec3) -> Mat3 {
    Mat3::from_cols(vector * vector.x, vector * vector.y, vector * vector.z)
}

pub fn area([a, b, c]: &[Vec3; 3]) -> f32 {
    (*b - *a).cross(*c - *a).length() / 2.0
}

pub fn centroid([a, b, c]: &[Vec3; 3]) -> Vec3 {
    (*a + *b + *c) / 3.0
}
