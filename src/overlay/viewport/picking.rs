//! Picks the fighter, projectile or point on the ground that is under the pointer.

use egui::{Pos2, Rect};
use glam::Vec3;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::Capsule;

use crate::overlay::context::{PanelContext, Picked};
use crate::physics::Layers;
use crate::scene::Camera;
use crate::sim::{FighterId, ProjectileId, Sim};

/// Nothing farther away than this many metres can be picked.
pub const MAX_DISTANCE: f32 = 300.0;
/// A click may miss a projectile by this many radians.
const PROJECTILE_TOLERANCE: f32 = 0.015;

enum PickTarget {
    Fighter(FighterId),
    Projectile(ProjectileId),
    Ground(Vec3),
}

pub fn select_at(context: &mut PanelContext, window: Rect, pointer: Pos2) {
    let ray = pointer_ray(&context.camera, window, pointer);
    match pick(context.sim(), ray) {
        Some(PickTarget::Fighter(id)) => context.select(id),
        Some(PickTarget::Projectile(id)) => context.picked.projectile = Some(id),
        Some(PickTarget::Ground(point)) => context.picked.ground = Some(point),
        None => context.picked = Picked::default(),
    }
}

pub fn pointer_ray(camera: &Camera, window: Rect, pointer: Pos2) -> Ray {
    let offset =
        (window.center() - pointer) / (window.height() / 2.0) * (camera.field_of_view / 2.0).tan();
    Ray::new(camera.position, camera.rotation * Vec3::new(offset.x, offset.y, 1.0).normalize())
}

/// Fighters can be picked through walls, because they are also drawn through them.
fn pick(sim: &Sim, ray: Ray) -> Option<PickTarget> {
    let mut nearest = (MAX_DISTANCE, None);
    for proxy in &sim.grid().proxies {
        let [a, b] = proxy.axis();
        if let Some(distance) =
            Capsule::new(a, b, proxy.radius).cast_local_ray(&ray, nearest.0, true)
        {
            nearest = (distance, Some(PickTarget::Fighter(proxy.id)));
        }
    }
    sim.for_each_projectile(|projectile| {
        let distance = (projectile.positions[1] - ray.origin).dot(ray.dir);
        let miss = ray.point_at(distance).distance(projectile.positions[1]);
        if (0.0..nearest.0).contains(&distance)
            && miss <= projectile.definition.radius + distance * PROJECTILE_TOLERANCE
        {
            nearest = (distance, Some(PickTarget::Projectile(projectile.id)));
        }
    });
    nearest.1.or_else(|| {
        let hit = sim.collision().cast_ray(Layers::CAMERA, ray.origin, ray.dir, MAX_DISTANCE)?;
        (hit.normal.y > 0.5).then(|| PickTarget::Ground(ray.point_at(hit.distance)))
    })
}
