//! Triangle meshes, and the instances that place them. However many instances a mesh has, its
//! triangles and their bounding volume hierarchy (BVH) are stored once.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use parry3d::bounding_volume::Aabb;
use parry3d::math::Pose;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhNode};
use parry3d::query::{self, Ray, RayCast, RayIntersection, ShapeCastOptions};
use parry3d::shape::{Ball, TriMesh, Triangle};

use super::triangle::{Contact, capsule_contact, upward_normal};
use super::{Layers, RayHit};
use crate::math::Bounds;

/// A transform that stretches one axis this many times more than another is too inexact to invert.
const MAX_DISTORTION: f32 = 1e4;

#[derive(Clone)]
pub struct Shape(Arc<TriMesh>);

#[derive(Clone)]
pub struct Instance {
    pub shape: Shape,
    pub transform: Affine3A,
    inverse: Affine3A,
    pub bounds: Bounds,
    pub layers: Layers,
    pub mover: Option<MoverPart>,
}

/// The index of a mover in its level, and of a joint in that mover's model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoverPart {
    pub mover: u16,
    pub joint: u32,
}

#[derive(Clone, Default)]
pub struct InstanceSet {
    instances: Vec<Instance>,
    bvh: Bvh,
}

impl Shape {
    /// `None` if no triangle has any area.
    pub fn new(vertices: Vec<Vec3>, mut indices: Vec<[u32; 3]>) -> Option<Self> {
        indices
            .retain(|triangle| upward_normal(triangle.map(|at| vertices[at as usize])).is_some());
        TriMesh::new(vertices, indices).ok().map(|mesh| Self(Arc::new(mesh)))
    }

    pub fn from_triangles(triangles: &[[Vec3; 3]]) -> Option<Self> {
        let indices = (0..triangles.len() as u32).map(|at| [0, 1, 2].map(|corner| at * 3 + corner));
        Self::new(triangles.as_flattened().to_vec(), indices.collect())
    }

    fn transformed(&self, transform: &Affine3A) -> Option<Self> {
        let vertices = self.0.vertices().iter().map(|&vertex| transform.transform_point3(vertex));
        Self::new(vertices.collect(), self.0.indices().to_vec())
    }
}

impl Instance {
    /// `None` if the transform leaves the shape with no area.
    pub fn new(shape: &Shape, transform: Affine3A, layers: Layers) -> Option<Self> {
        let inverse = transform.inverse();
        let stretch = |matrix: &Affine3A| (matrix.matrix3.abs() * Vec3::ONE).element_sum() / 3.0;
        if !inverse.is_finite() || stretch(&transform) * stretch(&inverse) > MAX_DISTORTION {
            return Self::new(&shape.transformed(&transform)?, Affine3A::IDENTITY, layers);
        }
        let Aabb { mins, maxs } = shape.0.local_aabb();
        let bounds = Bounds { min: mins, max: maxs }.transformed(&transform);
        let instance =
            Self { shape: shape.clone(), transform, inverse, bounds, layers, mover: None };
        bounds.size().is_finite().then_some(instance)
    }

    /// The mesh in world space, for a rigid-body solver.
    pub fn world_mesh(&self) -> Option<Arc<TriMesh>> {
        match self.transform == Affine3A::IDENTITY {
            true => Some(self.shape.0.clone()),
            false => self.shape.transformed(&self.transform).map(|shape| shape.0),
        }
    }

    fn local_triangle(&self, index: u32) -> [Vec3; 3] {
        let Triangle { a, b, c } = self.shape.0.triangle(index);
        [a, b, c]
    }

    /// Takes a triangle of its mesh to world space.
    #[inline(always)]
    pub(super) fn place(&self, [a, b, c]: [Vec3; 3]) -> [Vec3; 3] {
        let transform = &self.transform;
        [
            transform.transform_point3(a),
            transform.transform_point3(b),
            transform.transform_point3(c),
        ]
    }

    /// In world space. Some may be just outside the box.
    pub fn triangles_in(&self, bounds: Bounds) -> impl Iterator<Item = [Vec3; 3]> {
        self.local_triangles_in(bounds).map(|triangle| self.place(triangle))
    }

    /// The box is in world space.
    pub(super) fn local_triangles_in(&self, bounds: Bounds) -> impl Iterator<Item = [Vec3; 3]> {
        let own = self.bounds.expanded(Vec3::ONE);
        let finite = Bounds { min: bounds.min.max(own.min), max: bounds.max.min(own.max) };
        let local = finite.transformed(&self.inverse);
        // An empty box has its corners the wrong way round, and so meets nothing.
        leaves_in(self.shape.0.bvh(), local).map(|index| self.local_triangle(index))
    }

    pub fn deepest_contact(&self, ends: [Vec3; 2], radius: f32) -> Option<Contact> {
        let bounds = Bounds::from_points(ends).expanded(Vec3::splat(radius));
        self.bounds.intersects(&bounds).then_some(())?;
        let contacts = self
            .triangles_in(bounds)
            .filter_map(|triangle| capsule_contact(ends, radius, triangle));
        contacts.max_by(|a, b| a.push.length_squared().total_cmp(&b.push.length_squared()))
    }

    /// The direction is not normalised again, so distances stay in metres.
    #[inline(always)]
    pub(super) fn local_ray(&self, from: Vec3, direction: Vec3) -> Ray {
        Ray::new(self.inverse.transform_point3(from), self.inverse.transform_vector3(direction))
    }

    #[inline(always)]
    pub(super) fn world_hit(&self, hit: RayIntersection, direction: Vec3) -> RayHit {
        let normal = (self.inverse.matrix3.transpose() * hit.normal).normalize_or(-direction);
        let normal = if normal.dot(direction) > 0.0 { -normal } else { normal };
        RayHit { distance: hit.time_of_impact, normal, mover: self.mover }
    }

    fn cast_ray(&self, from: Vec3, direction: Vec3, max_distance: f32) -> Option<RayHit> {
        let ray = self.local_ray(from, direction);
        let hit = self.shape.0.cast_local_ray_and_get_normal(&ray, max_distance, true)?;
        Some(self.world_hit(hit, direction))
    }

    fn cast_sphere(
        &self,
        from: Vec3,
        radius: f32,
        direction: Vec3,
        max_distance: f32,
    ) -> Option<f32> {
        let ray = self.local_ray(from, direction);
        let margin = self.inverse.matrix3.abs() * Vec3::splat(radius);
        sweep(self.shape.0.bvh(), &ray, margin, max_distance, |index, nearest| {
            let [a, b, c] = self.place(self.local_triangle(index)).map(|corner| corner - from);
            let options = ShapeCastOptions {
                stop_at_penetration: false,
                ..ShapeCastOptions::with_max_time_of_impact(nearest)
            };
            let (ball, triangle, origin) =
                (Ball::new(radius), Triangle::new(a, b, c), Pose::IDENTITY);
            let hit = query::cast_shapes(
                &origin,
                direction,
                &ball,
                &origin,
                Vec3::ZERO,
                &triangle,
                options,
            );
            hit.ok().flatten().map(|hit| hit.time_of_impact)
        })
    }
}

impl InstanceSet {
    pub fn new(instances: Vec<Instance>) -> Self {
        // A flat instance's box is padded, so that rounding cannot make a ray miss it.
        let boxes = instances.iter().map(|instance| instance.bounds.expanded(Vec3::splat(1e-3)));
        let boxes = boxes.map(|bounds| Aabb::new(bounds.min, bounds.max)).enumerate();
        Self { bvh: Bvh::from_iter(BvhBuildStrategy::Binned, boxes), instances }
    }

    #[inline]
    pub fn all(&self) -> &[Instance] {
        &self.instances
    }

    pub fn bounds(&self) -> Bounds {
        let Aabb { mins, maxs } = self.bvh.root_aabb();
        Bounds { min: mins, max: maxs }
    }

    pub fn indices_in(&self, layers: Layers, bounds: Bounds) -> impl Iterator<Item = usize> {
        let indices = leaves_in(&self.bvh, bounds).map(|index| index as usize);
        indices.filter(move |&index| self.instances[index].layers.meets(layers))
    }

    pub(super) fn has_any_in(&self, bounds: Bounds) -> bool {
        self.indices_in(Layers::ALL, bounds).next().is_some()
    }

    pub fn overlapping(&self, layers: Layers, bounds: Bounds) -> impl Iterator<Item = &Instance> {
        self.indices_in(layers, bounds).map(|index| &self.instances[index])
    }

    pub fn triangles_in(&self, layers: Layers, bounds: Bounds) -> impl Iterator<Item = [Vec3; 3]> {
        self.overlapping(layers, bounds).flat_map(move |instance| instance.triangles_in(bounds))
    }

    pub fn cast_ray(
        &self,
        layers: Layers,
        from: Vec3,
        direction: Vec3,
        max_distance: f32,
    ) -> Option<RayHit> {
        let best = std::cell::Cell::new(None::<RayHit>);
        sweep(&self.bvh, &Ray::new(from, direction), Vec3::ZERO, max_distance, |index, nearest| {
            let instance = self.on_layers(index, layers)?;
            let hit = instance.cast_ray(from, direction, nearest)?;
            if best.get().is_none_or(|best| hit.distance < best.distance) {
                best.set(Some(hit));
            }
            Some(hit.distance)
        });
        best.get()
    }

    pub fn cast_sphere(
        &self,
        layers: Layers,
        from: Vec3,
        radius: f32,
        direction: Vec3,
        max_distance: f32,
    ) -> f32 {
        let (ray, margin) = (Ray::new(from, direction), Vec3::splat(radius));
        let nearest = sweep(&self.bvh, &ray, margin, max_distance, |index, nearest| {
            self.on_layers(index, layers)?.cast_sphere(from, radius, direction, nearest)
        });
        nearest.unwrap_or(max_distance)
    }

    fn on_layers(&self, index: u32, layers: Layers) -> Option<&Instance> {
        Some(&self.instances[index as usize]).filter(|instance| instance.layers.meets(layers))
    }
}

pub fn bounds_of<'a>(instances: impl IntoIterator<Item = &'a Instance>) -> Bounds {
    instances.into_iter().map(|instance| instance.bounds).fold(Bounds::EMPTY, Bounds::union)
}

fn leaves_in(bvh: &Bvh, bounds: Bounds) -> impl Iterator<Item = u32> {
    let query = BvhNode::leaf(Aabb::new(bounds.min, bounds.max), 0);
    bvh.leaves(move |node| node.intersects(&query))
}

/// The least distance that `test` returns for any leaf that a ray passes within `margin` of. It is
/// given the leaf, and the least distance so far.
fn sweep(
    bvh: &Bvh,
    ray: &Ray,
    margin: Vec3,
    max_distance: f32,
    test: impl Fn(u32, f32) -> Option<f32>,
) -> Option<f32> {
    let entry = |node: &BvhNode, nearest: f32| {
        let bounds = Aabb::new(node.mins() - margin, node.maxs() + margin);
        bounds.cast_local_ray(ray, nearest, true).unwrap_or(f32::MAX)
    };
    bvh.find_best(max_distance, entry, test).map(|(_, distance)| distance)
}
