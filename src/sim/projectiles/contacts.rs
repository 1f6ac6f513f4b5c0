//! Collision queries for projectiles, against fighters and the level.

use glam::{Vec3, Vec3Swizzles};
use parry3d::math::Pose;
use parry3d::query::details::closest_points_segment_segment_with_locations;
use parry3d::shape::Segment;

use super::StepContext;
use crate::content::Projectile;
use crate::content::projectile::{Area, AreaShape};
use crate::math::{Bounds, FloatOps};
use crate::physics::sphere_cast::{closest_point_on_segment, time_of_impact};
use crate::sim::world::grid::Proxy;

#[derive(Clone, Copy)]
pub struct ProjectileContact<'a> {
    /// The fraction of this tick's movement at which the contact happened.
    pub time: f32,
    pub proxy: &'a Proxy,
    /// An index into the fighter's hurt volumes.
    pub volume: Option<usize>,
}

/// A fighter within an area.
pub struct AreaContact<'a> {
    pub contact: ProjectileContact<'a>,
    /// The nearest point of the area's centre or axis.
    pub nearest: Vec3,
}

impl<'a> StepContext<'a> {
    /// The first fighter that a swept sphere touches. A tie goes to the one that was spawned first.
    #[inline]
    pub fn first_fighter(
        &self,
        from: Vec3,
        step: Vec3,
        radius: f32,
        may_hit: impl Fn(&Proxy) -> bool,
    ) -> Option<ProjectileContact<'a>> {
        let mut first: Option<ProjectileContact> = None;
        self.for_each_near(from, step, radius, |index| {
            if let Some(contact) = self.sweep_fighter(index as usize, from, step, radius, &may_hit)
                && first.is_none_or(|first| {
                    (contact.time, contact.proxy.id) < (first.time, first.proxy.id)
                })
            {
                first = Some(contact);
            }
        });
        first
    }

    /// Visits the index of each proxy that a swept sphere touches as seen from above.
    #[inline(always)]
    pub fn for_each_near(&self, from: Vec3, step: Vec3, radius: f32, mut visit: impl FnMut(u32)) {
        let (start, vector) = (from.xz(), step.xz());
        let (end, per_square) = (start + vector, 1.0 / vector.length_squared().at_least(1e-12));
        for row in self.grid.rows(start.min(end) - radius, start.max(end) + radius) {
            for cell_entry in row {
                let offset = cell_entry.centre - start;
                let miss = offset - vector * (offset.dot(vector) * per_square).clamp(0.0, 1.0);
                if miss.length_squared() <= (cell_entry.radius + radius + 0.01).squared() {
                    visit(cell_entry.index);
                }
            }
        }
    }

    /// Every fighter that a swept sphere touches.
    pub fn touched_fighters(
        &self,
        from: Vec3,
        step: Vec3,
        radius: f32,
        may_hit: impl Fn(&Proxy) -> bool,
    ) -> impl Iterator<Item = ProjectileContact<'a>> {
        let (start, end) = (from.xz(), (from + step).xz());
        let near = self.grid.rows(start.min(end) - radius, start.max(end) + radius).flatten();
        near.filter_map(move |entry| {
            self.sweep_fighter(entry.index as usize, from, step, radius, &may_hit)
        })
    }

    fn sweep_fighter(
        &self,
        index: usize,
        from: Vec3,
        step: Vec3,
        radius: f32,
        may_hit: &impl Fn(&Proxy) -> bool,
    ) -> Option<ProjectileContact<'a>> {
        let proxy = &self.grid.proxies[index];
        let time = time_of_impact(from, step, proxy.axis(), proxy.radius + radius)?;
        if !may_hit(proxy) {
            return None;
        }
        if !proxy.has_posed_volumes {
            return Some(ProjectileContact { time, proxy, volume: None });
        }
        let (time, volume) = self.first_volume(index, from, step, radius)?;
        Some(ProjectileContact { time, proxy, volume: Some(volume) })
    }

    /// A fighter is posed the first time that anything reaches its capsule.
    fn first_volume(
        &self,
        index: usize,
        from: Vec3,
        step: Vec3,
        radius: f32,
    ) -> Option<(f32, usize)> {
        let swept = Bounds::from_points([from, from + step]).expanded(Vec3::splat(radius + 0.01));
        self.hurtboxes.with(index, &self.fighters.get(self.grid.proxies[index].id)?, |volumes| {
            let touches = volumes.iter().enumerate().filter_map(|(volume, capsule)| {
                let axis = [capsule.segment.a, capsule.segment.b];
                let (low, high) = (axis[0].min(axis[1]), axis[0].max(axis[1]));
                let apart = (low - swept.max).max(swept.min - high);
                (apart.max_element() <= capsule.radius).then_some(())?;
                Some((time_of_impact(from, step, axis, capsule.radius + radius)?, volume))
            });
            touches.min_by(|a, b| a.0.total_cmp(&b.0))
        })
    }

    /// The fraction of this tick's movement at which the projectile hits the level.
    #[inline]
    pub fn first_obstacle(&self, definition: &Projectile, from: Vec3, step: Vec3) -> Option<f32> {
        let (level, layers) = (self.collision, definition.obstacles.layers()?);
        let (direction, length) = step.normalize_and_length();
        let distance = match definition.obstacle_radius {
            _ if length < 1e-6 => None,
            0.0 => level.cast_ray(layers, from, direction, length).map(|hit| hit.distance),
            radius => Some(level.cast_sphere(layers, from, radius, direction, length))
                .filter(|&far| far < length),
        };
        distance.map(|distance| distance / length)
    }

    /// Everyone whose capsule touches an area that runs from `from` along `span`.
    pub fn caught(
        &self,
        area: &Area,
        from: Vec3,
        span: Vec3,
    ) -> impl Iterator<Item = AreaContact<'a>> {
        let (start, end) = (from.xz(), (from + span).xz());
        let cell_entries =
            self.grid.rows(start.min(end) - area.radius, start.max(end) + area.radius).flatten();
        cell_entries.filter_map(move |cell_entry| {
            let index = cell_entry.index as usize;
            let proxy = &self.grid.proxies[index];
            is_caught(area, from, span, proxy).then_some(())?;
            let is_beam = matches!(area.shape, AreaShape::Beam { .. });
            let volume = (is_beam && proxy.has_posed_volumes)
                .then(|| self.first_volume(index, from, span, area.radius));
            let contact = ProjectileContact {
                time: 0.0,
                proxy,
                volume: volume.flatten().map(|(_, volume)| volume),
            };
            Some(AreaContact {
                contact,
                nearest: closest_point_on_segment([from, from + span], proxy.centre()),
            })
        })
    }
}

/// Whether a fighter's capsule touches an area that runs from `from` along `span`.
#[inline]
pub fn is_caught(area: &Area, from: Vec3, span: Vec3, proxy: &Proxy) -> bool {
    time_of_impact(from, span, proxy.axis(), proxy.radius + area.radius).is_some()
}

/// The point on a fighter's body where a hit along a line lands.
pub fn contact_point(proxy: &Proxy, line: [Vec3; 2]) -> Vec3 {
    let [axis, line] = [proxy.axis(), line].map(|[a, b]| Segment::new(a, b));
    let (on_axis, _) = closest_points_segment_segment_with_locations(&Pose::IDENTITY, &axis, &line);
    axis.point_at(&on_axis).move_towards(line.a, proxy.radius * 0.6)
}
