//! Flies the free camera with the mouse and the keyboard.

use egui::{Key, PointerButton, Response};
use glam::{EulerRot, Quat, Vec3};

use crate::overlay::context::PanelContext;

/// Radians per point of pointer movement.
const LOOK_SENSITIVITY: f32 = 0.004;
/// Metres per point of pointer movement or scrolling.
const PAN_SENSITIVITY: f32 = 0.012;
/// Metres per second.
const FLY_SPEED: f32 = 5.0;
/// Multiplies the speed while Shift is held.
const BOOST: f32 = 4.0;
/// In radians.
pub const MAX_PITCH: f32 = 1.55;

/// Applies this frame's input. Any movement turns the free camera on. Unless `has_keys`, the keys
/// fly it only while the right button is held.
pub fn update(viewport: &Response, context: &mut PanelContext, has_keys: bool) {
    let is_looking = viewport.is_pointer_button_down_on()
        && viewport.ctx.input(|input| input.pointer.secondary_down());
    // While the viewport has focus, key presses do not reach the game.
    if is_looking {
        viewport.request_focus()
    } else {
        viewport.surrender_focus()
    }
    let (mut translation, drag) = (Vec3::ZERO, viewport.drag_delta());
    let (is_hovered, is_panning) = (viewport.hovered(), viewport.dragged_by(PointerButton::Middle));
    viewport.ctx.input(|input| {
        let axis = |positive, negative| {
            f32::from(input.key_down(positive)) - f32::from(input.key_down(negative))
        };
        if is_looking || has_keys {
            let direction =
                Vec3::new(axis(Key::A, Key::D), axis(Key::E, Key::Q), axis(Key::W, Key::S));
            let speed = FLY_SPEED * if input.modifiers.shift { BOOST } else { 1.0 };
            translation += direction * speed * input.unstable_dt.min(0.25);
        }
        if is_hovered {
            translation.z += input.smooth_scroll_delta.y * PAN_SENSITIVITY;
        }
    });
    if is_panning {
        translation += Vec3::new(drag.x, drag.y, 0.0) * PAN_SENSITIVITY;
    }
    let turn = if is_looking { drag * LOOK_SENSITIVITY } else { egui::Vec2::ZERO };
    if translation != Vec3::ZERO || turn != egui::Vec2::ZERO {
        let camera = context.controls.free_camera.get_or_insert(context.camera);
        let (yaw, pitch, _) = camera.rotation.to_euler(EulerRot::YXZ);
        let pitch = (pitch + turn.y).clamp(-MAX_PITCH, MAX_PITCH);
        camera.rotation = Quat::from_euler(EulerRot::YXZ, yaw - turn.x, pitch, 0.0);
        camera.position += camera.rotation * translation;
    }
}
