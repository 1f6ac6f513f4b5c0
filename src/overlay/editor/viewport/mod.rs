//! The editor's view of the level: picking, dragging and adding with the pointer.

mod drawing;
mod gesture;
mod handles;
mod picking;
mod view;

use egui::{CursorIcon, Key, PointerButton, Pos2, Response, Ui};
use glam::{EulerRot, Quat};

use super::document::Document;
use super::shape::Placed;
use super::snapping::Snapping;
use super::{Tools, actions};
use crate::content::edit::LevelEntry;
use crate::overlay::context::PanelContext;
use crate::overlay::viewport::{self, free_camera};
use crate::scene::Camera;
use crate::sim::Sim;
use gesture::Gesture;
use handles::{Handle, Handles};
use view::View;

#[derive(Default)]
pub struct Viewport {
    gesture: Option<Gesture>,
    /// What the brush would add.
    preview: Option<(LevelEntry, Placed)>,
    /// The handle that is under the pointer, or is being dragged.
    hot: Option<Handle>,
    view: Option<View>,
    /// Whether a field had the keyboard on the last frame. Escape and Enter end that before the
    /// viewport sees them.
    was_typing: bool,
}

/// The camera's rotation when it looks down, with the world's axes square to the screen.
pub fn top_down(camera: &Camera) -> Quat {
    let (yaw, quarter) = (camera.rotation.to_euler(EulerRot::YXZ).0, std::f32::consts::FRAC_PI_2);
    Quat::from_euler(EulerRot::YXZ, (yaw / quarter).round() * quarter, free_camera::MAX_PITCH, 0.0)
}

impl Viewport {
    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn preview(&self) -> Option<(&LevelEntry, &Placed)> {
        self.preview.as_ref().map(|(entry, placed)| (entry, placed))
    }

    /// Drops an unfinished drag.
    pub fn cancel(&mut self, document: &mut Document) {
        (self.gesture, self.preview) = (None, None);
        document.set_draft(Vec::new());
    }

    pub fn show(
        &mut self,
        root: &Ui,
        document: &mut Document,
        tools: &mut Tools,
        context: &mut PanelContext,
    ) {
        let (egui, response) = (root.ctx(), viewport::interact(root));
        let is_typing = std::mem::replace(&mut self.was_typing, egui.text_edit_focused());
        let has_keys = !is_typing && !self.was_typing;
        let (modifiers, is_held) =
            egui.input(|input| (input.modifiers, input.pointer.primary_down()));
        free_camera::update(&response, context, has_keys && !modifiers.command);
        if self.is_dragging() && egui.input(|input| input.key_pressed(Key::Escape)) {
            self.cancel(document);
        } else if let Some(camera) = &mut context.controls.free_camera
            && has_keys
            && !is_held
            && !self.is_dragging()
        {
            actions::handle_keys(egui, document, tools, camera);
        }
        let view = View { camera: context.camera, window: egui.content_rect() };
        let snapping =
            Snapping { is_on: tools.snapping.is_on != modifiers.command, ..tools.snapping };
        self.view = Some(view);
        let pointer = Pointer { view, sim: context.sim(), snapping, toggles: modifiers.shift };
        self.use_pointer(&response, &pointer, document, tools);
    }

    fn use_pointer(
        &mut self,
        response: &Response,
        pointer: &Pointer,
        document: &mut Document,
        tools: &Tools,
    ) {
        let handles = Handles::of(document, tools, &pointer.view);
        let handle_at = |at: Pos2| handles.as_ref()?.at(&pointer.view, at);
        let at = response.interact_pointer_pos().or(response.hover_pos());
        let origin = response.ctx.input(|input| input.pointer.press_origin());
        if let Some(origin) = origin.filter(|_| response.drag_started_by(PointerButton::Primary)) {
            self.hot = handle_at(origin);
            self.gesture = Gesture::begin(origin, self.hot, pointer, document, tools);
        }
        let mut stroke = None;
        if let Some(gesture) = &mut self.gesture {
            stroke = at.and_then(|at| gesture.update(at, pointer, document, tools));
            if !response.dragged_by(PointerButton::Primary) {
                document.save_draft();
                stroke.take().into_iter().for_each(|entry| document.add(vec![entry]));
                self.gesture = None;
            }
        } else if let Some(brush) = &tools.brush {
            let point =
                at.and_then(|at| picking::point_for_brush(at, pointer, brush, tools.height));
            stroke = point.map(|point| brush.stroke(point, point, pointer.snapping));
            if let Some(entry) = stroke.take_if(|_| response.clicked()) {
                document.add(vec![entry]);
            }
        } else {
            self.hot = at.and_then(handle_at);
            if let Some(at) = at.filter(|_| response.clicked()) {
                let picked = picking::entry_at(at, pointer, document).map(|(path, _)| path);
                document.select(picked, pointer.toggles);
            }
        }
        self.preview = stroke.map(|entry| {
            let placed = document.geometry.place(&entry, &document.sheet);
            (entry, placed)
        });
        if self.hot.is_some() && tools.brush.is_none() {
            response.ctx.set_cursor_icon(CursorIcon::Grab);
        }
    }
}

/// What the pointer's position means on this frame.
struct Pointer<'a> {
    view: View,
    sim: &'a Sim,
    snapping: Snapping,
    /// Whether picking adds to the selection, or takes from it.
    toggles: bool,
}
