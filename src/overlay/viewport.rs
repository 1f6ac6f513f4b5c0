//! The picture between the docks: clicking in it picks, and dragging in it flies the camera.

use egui::{Key, PointerButton, Pos2, Rect, Response, Sense, Ui};
use glam::{EulerRot, Quat, Vec3};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::Capsule;

use super::panel::{Bench, Pointed};
use crate::scene::Camera;
use crate::sim::{FighterId, ProjectileId, Sim};

/// Radians that the camera turns, and metres that it slides, for each point that the pointer moves.
const TURN: f32 = 0.004;
const SLIDE: f32 = 0.012;
/// Metres a second, and how many times that with Shift.
const SPEED: f32 = 5.0;
const HURRY: f32 = 4.0;
const STEEPEST: f32 = 1.55;
/// Metres to the farthest thing that can be picked.
const REACH: f32 = 300.0;
/// Radians by which a click may miss a projectile.
const SLACK: f32 = 0.015;

/// The most that the view is widened, however little room the docks leave.
const WIDEST: f32 = 1.8;

/// Where the picture shows between the docks, in heights of the window.
#[derive(Clone, Copy)]
pub struct Opening {
    /// From its middle to the window's.
    offset: egui::Vec2,
    height: f32,
}

impl Opening {
    /// Widens and turns the camera, to show here what it would show in the whole window.
    pub fn fit(self, camera: &mut Camera) {
        let spread = (camera.field_of_view / 2.0).tan() / self.height.max(1.0 / WIDEST);
        let [across, up] = [self.offset.x, self.offset.y].map(|own| (2.0 * own * spread).atan());
        camera.field_of_view = 2.0 * spread.atan();
        camera.rotation =
            Quat::from_rotation_y(-across) * camera.rotation * Quat::from_rotation_x(up);
    }
}

enum Pick {
    Fighter(FighterId),
    Projectile(ProjectileId),
    Ground(Vec3),
}

/// Takes all the room that `root` has left.
pub fn show(root: &Ui, bench: &mut Bench) -> Opening {
    // The docks' grips lie on its edges.
    let rect = root.available_rect_before_wrap().shrink(4.0);
    let view = root.interact(rect, egui::Id::unique("viewport"), Sense::click_and_drag());
    view.widget_info(|| {
        egui::WidgetInfo::labeled(egui::accesskit::Role::Canvas, true, "The fight")
    });
    fly(&view, bench);
    // A rehearsal shows none of the fight's fighters.
    let picks = view.clicked() && bench.rehearsal.is_none();
    let window = root.ctx().content_rect();
    if let Some(at) = view.interact_pointer_pos().filter(|_| picks) {
        choose(bench, ray(&bench.camera, window, at));
    }
    let unit = window.height().max(1.0);
    Opening { offset: (window.center() - rect.center()) / unit, height: rect.height() / unit }
}

fn choose(bench: &mut Bench, ray: Ray) {
    match pick(bench.sim(), ray) {
        Some(Pick::Fighter(who)) => bench.select(who),
        Some(Pick::Projectile(which)) => bench.pointed.projectile = Some(which),
        Some(Pick::Ground(point)) => bench.pointed.ground = Some(point),
        None => bench.pointed = Pointed::default(),
    }
}

fn ray(camera: &Camera, window: Rect, at: Pos2) -> Ray {
    let offset =
        (window.center() - at) / (window.height() / 2.0) * (camera.field_of_view / 2.0).tan();
    Ray::new(camera.position, camera.rotation * Vec3::new(offset.x, offset.y, 1.0).normalize())
}

/// Fighters are drawn through walls, so they are picked through them too.
fn pick(sim: &Sim, ray: Ray) -> Option<Pick> {
    let mut nearest = (REACH, None);
    for spot in &sim.grid().proxies {
        let [a, b] = spot.axis();
        if let Some(distance) =
            Capsule::new(a, b, spot.radius).cast_local_ray(&ray, nearest.0, true)
        {
            nearest = (distance, Some(Pick::Fighter(spot.id)));
        }
    }
    sim.each_projectile(|flying| {
        let distance = (flying.positions[1] - ray.origin).dot(ray.dir);
        let miss = ray.point_at(distance).distance(flying.positions[1]);
        if (0.0..nearest.0).contains(&distance)
            && miss <= flying.definition.radius + distance * SLACK
        {
            nearest = (distance, Some(Pick::Projectile(flying.id)));
        }
    });
    nearest.1.or_else(|| {
        let hit = sim.level().terrain.solid.cast_ray(ray.origin, ray.dir, REACH)?;
        (hit.normal.y > 0.5).then(|| Pick::Ground(ray.point_at(hit.distance)))
    })
}

fn fly(view: &Response, bench: &mut Bench) {
    let is_looking =
        view.is_pointer_button_down_on() && view.ctx.input(|input| input.pointer.secondary_down());
    // While it has the focus, the keys do not reach the fighter.
    if is_looking {
        view.request_focus()
    } else {
        view.surrender_focus()
    }
    let (mut travel, drag) = (Vec3::ZERO, view.drag_delta());
    let (is_hovered, is_sliding) = (view.hovered(), view.dragged_by(PointerButton::Middle));
    view.ctx.input(|input| {
        let axis = |more, less| f32::from(input.key_down(more)) - f32::from(input.key_down(less));
        if is_looking {
            let way = Vec3::new(axis(Key::A, Key::D), axis(Key::E, Key::Q), axis(Key::W, Key::S));
            let speed = SPEED * if input.modifiers.shift { HURRY } else { 1.0 };
            travel += way * speed * input.unstable_dt.min(0.25);
        }
        if is_hovered {
            travel.z += input.smooth_scroll_delta.y * SLIDE;
        }
    });
    if is_sliding {
        travel += Vec3::new(drag.x, drag.y, 0.0) * SLIDE;
    }
    let turn = if is_looking { drag * TURN } else { egui::Vec2::ZERO };
    if travel != Vec3::ZERO || turn != egui::Vec2::ZERO {
        let camera = bench.transport.camera.get_or_insert(bench.camera);
        let (yaw, dip, _) = camera.rotation.to_euler(EulerRot::YXZ);
        let dip = (dip + turn.y).clamp(-STEEPEST, STEEPEST);
        camera.rotation = Quat::from_euler(EulerRot::YXZ, yaw - turn.x, dip, 0.0);
        camera.position += camera.rotation * travel;
    }
}
