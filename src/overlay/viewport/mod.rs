//! The view of the game between the docks, and the debug drawing over it.

pub mod debug_draw;
pub mod free_camera;
pub mod gizmos;
pub mod navmesh;
pub mod picking;
mod senses;
pub mod trails;

use egui::{Response, Sense, Ui};
use glam::Quat;

use super::context::PanelContext;
use crate::scene::Camera;

/// The view is widened by at most this factor, however little space the docks leave.
const MAX_WIDENING: f32 = 1.8;

/// Where the viewport lies between the docks, in units of the window's height.
#[derive(Clone, Copy)]
pub struct ViewportBounds {
    /// From the viewport's centre to the window's centre.
    offset: egui::Vec2,
    height: f32,
}

impl ViewportBounds {
    /// Widens and turns the camera, so that the viewport shows what the whole window otherwise
    /// would.
    pub fn fit(self, camera: &mut Camera) {
        let half_fov_tan = (camera.field_of_view / 2.0).tan() / self.height.max(1.0 / MAX_WIDENING);
        let [yaw, pitch] =
            [self.offset.x, self.offset.y].map(|offset| (2.0 * offset * half_fov_tan).atan());
        camera.field_of_view = 2.0 * half_fov_tan.atan();
        camera.rotation =
            Quat::from_rotation_y(-yaw) * camera.rotation * Quat::from_rotation_x(pitch);
    }
}

/// Senses the pointer in the space that is left in `root`.
pub fn interact(root: &Ui) -> Response {
    // Leave the edges to the docks' resize handles.
    let rect = root.available_rect_before_wrap().shrink(4.0);
    let response = root.interact(rect, egui::Id::unique("viewport"), Sense::click_and_drag());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::accesskit::Role::Canvas, true, "The fight")
    });
    response
}

/// Fills the space that is left in `root`, and handles picking and the free camera there.
pub fn show(root: &Ui, context: &mut PanelContext) -> ViewportBounds {
    let response = interact(root);
    let rect = response.rect;
    free_camera::update(&response, context, false);
    // A move preview shows none of the fight's fighters, so there is nothing to pick.
    let should_pick = response.clicked() && context.preview.is_none();
    let window = root.ctx().content_rect();
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| should_pick) {
        picking::select_at(context, window, pointer);
    }
    let window_height = window.height().max(1.0);
    ViewportBounds {
        offset: (window.center() - rect.center()) / window_height,
        height: rect.height() / window_height,
    }
}
