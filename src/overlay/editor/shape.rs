//! An entry's shape in the world, and rays against it.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use parry3d::bounding_volume::Aabb;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::Triangle;

use crate::content::Model;
use crate::content::model::Topology;
use crate::math::Bounds;

#[derive(Clone)]
pub struct Placed {
    pub origin: Vec3,
    /// Degrees.
    pub yaw: f32,
    pub shape: Arc<Shape>,
    /// Metres from its origin up to its icon.
    pub icon_height: f32,
    /// Whether the game draws it. Anything else is shown and picked by an icon.
    pub is_solid: bool,
    /// Whether the size that its keys give is the size of its shape, along its own axes.
    pub is_resizable: bool,
    /// Whether the game is showing it as it is.
    pub is_loaded: bool,
}

/// Relative to an entry's origin and yaw.
pub struct Shape {
    pub bounds: Bounds,
    /// If there is none, the bounds stand in for the shape.
    pub parts: Vec<Part>,
}

pub struct Part {
    pub model: Arc<Model>,
    pub transform: Affine3A,
}

impl Shape {
    pub fn of(parts: Vec<Part>) -> Self {
        let bounds = parts.iter().map(Part::bounds).fold(Bounds::EMPTY, Bounds::union);
        // A model may hold only lights or markers.
        let stand_in = Bounds { min: Vec3::splat(-0.25), max: Vec3::splat(0.25) };
        if bounds.is_empty() {
            Self { bounds: stand_in, parts: Vec::new() }
        } else {
            Self { bounds, parts }
        }
    }
}

impl Part {
    fn bounds(&self) -> Bounds {
        let joints = self.model.skeleton.rest_matrices();
        let meshes = self.model.parts.iter().map(|part| part.loose_bounds(joints));
        meshes.fold(Bounds::EMPTY, Bounds::union).transformed(&self.transform)
    }

    /// Adds the distance to each triangle that a ray crosses.
    fn crossings(&self, ray: &Ray, distances: &mut Vec<f32>) {
        let (model, skeleton) = (&self.model, &self.model.skeleton);
        for part in &model.parts {
            let primitives = model.meshes[part.mesh].primitives.iter();
            for primitive in
                primitives.filter(|primitive| primitive.topology == Topology::Triangles)
            {
                let points = model.positions(
                    part,
                    primitive,
                    skeleton.rest_matrices(),
                    &skeleton.rest().morph_weights,
                );
                let points: Vec<_> =
                    points.map(|point| self.transform.transform_point3(point)).collect();
                distances.extend(primitive.indices.as_chunks::<3>().0.iter().filter_map(
                    |corners| {
                        let [a, b, c] = corners.map(|corner| points[corner as usize]);
                        Triangle::new(a, b, c).cast_local_ray(ray, f32::MAX, false)
                    },
                ));
            }
        }
    }
}

fn distance_to(bounds: Bounds, ray: &Ray) -> Option<f32> {
    Aabb::new(bounds.min - 1e-3, bounds.max + 1e-3).cast_local_ray(ray, f32::MAX, true)
}

impl Placed {
    pub fn frame(&self) -> Affine3A {
        Affine3A::from_rotation_translation(
            Quat::from_rotation_y(self.yaw.to_radians()),
            self.origin,
        )
    }

    pub fn world_bounds(&self) -> Bounds {
        let bounds = self.shape.bounds.transformed(&self.frame());
        if self.is_solid { bounds } else { bounds.expanded(Vec3::new(0.5, 0.0, 0.5)) }
    }

    /// A closed path round the bottom of its bounds. The second and third corners are towards +Z.
    pub fn footprint(&self) -> [Vec3; 5] {
        let (Bounds { min, max }, frame) = (self.shape.bounds, self.frame());
        [(min.x, min.z), (min.x, max.z), (max.x, max.z), (max.x, min.z), (min.x, min.z)]
            .map(|(x, z)| frame.transform_point3(Vec3::new(x, min.y, z)))
    }

    /// The distance to its nearest surface along a ray.
    pub fn cast_ray(&self, ray: &Ray) -> Option<f32> {
        self.crossings(ray).into_iter().min_by(f32::total_cmp)
    }

    /// Whether a point is inside it. A ray from inside a closed mesh crosses it an odd number of
    /// times. This one is slanted, to miss the edges of anything that is on the grid.
    pub fn encloses(&self, point: Vec3) -> bool {
        let ray = Ray::new(point, Vec3::new(0.0137, 1.0, 0.0071).normalize());
        let is_within = |bounds: Bounds| bounds.including(point) == bounds;
        self.is_solid && is_within(self.world_bounds()) && self.crossings(&ray).len() % 2 == 1
    }

    fn crossings(&self, ray: &Ray) -> Vec<f32> {
        let to_local = self.frame().inverse();
        let ray =
            Ray::new(to_local.transform_point3(ray.origin), to_local.transform_vector3(ray.dir));
        let Some(distance) = distance_to(self.shape.bounds, &ray) else { return Vec::new() };
        let mut distances = Vec::from_iter(self.shape.parts.is_empty().then_some(distance));
        for part in
            self.shape.parts.iter().filter(|part| distance_to(part.bounds(), &ray).is_some())
        {
            part.crossings(&ray, &mut distances);
        }
        distances
    }
}
