//! Turns keyboard, mouse and gamepad events into button presses, releases and movement.

use gilrs::{Axis, EventType};
use glam::Vec2;
use smallvec::SmallVec;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::control_names::{PAD_BUTTONS, is_bindable, key_name, mouse_name};
use super::stick;
use crate::content::input::{Binding, Bindings, Buttons};
use crate::sim::{ButtonEdge, Intent};

const STICK_PREFIXES: [&str; 2] = ["left_stick_", "right_stick_"];
/// Only these axes show that a pad is in use. Others, such as a throttle or an unmapped trigger,
/// may rest at one end of their range.
pub(super) const STICK_AXES: [Axis; 4] =
    [Axis::LeftStickX, Axis::LeftStickY, Axis::RightStickX, Axis::RightStickY];

/// An action that a control triggers in the application, not in the fighter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortcut {
    Pause,
    Help,
    Retry,
}

/// What one person plays with. Pads have the numbers that gilrs gives them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Device {
    /// With the mouse.
    Keyboard,
    Pad(usize),
    /// The pad that the person had.
    Unplugged(usize),
}

/// A press or release of a key or button, for the menus to handle.
pub struct ControlChange {
    pub control: String,
    pub is_down: bool,
    /// Whether it also pressed one of the fighter's buttons.
    pub is_for_fighter: bool,
    pub shortcut: Option<Shortcut>,
}

#[derive(Default)]
pub struct InputDevices {
    pub bindings: Bindings,
    /// While the debugger has the keyboard or the pointer, its presses are ignored. Releases always
    /// get through, so no button sticks.
    debugger_has_keyboard: bool,
    debugger_has_pointer: bool,
    changes: Vec<ControlChange>,
    /// Each control that is down, and the buttons that it pressed.
    down: Vec<(String, Buttons)>,
    /// The presses and releases since the last tick. They are queued so that none is lost or
    /// repeated at any frame rate.
    edges: SmallVec<[ButtonEdge; 2]>,
    /// The pad that controls the player.
    pad: Option<usize>,
    sticks: [Vec2; 2],
    /// An axis that has moved, but whose stick's direction buttons are not yet updated. A movement
    /// arrives as one event for each axis, and the tilt between the two events is not real.
    pending_axis: Option<usize>,
    wheel: f32,
    /// Whether a pad was used more recently than the keyboard or the mouse.
    pub is_on_pad: bool,
}

impl InputDevices {
    pub fn new(bindings: Bindings) -> Self {
        Self { bindings, ..Self::default() }
    }

    /// Gives the debugger, if it is open, the input devices that it asked for on its last frame.
    pub fn share_with_debugger(&mut self, debugger: Option<&egui::Context>) {
        self.debugger_has_keyboard = debugger.is_some_and(egui::Context::egui_wants_keyboard_input);
        // A click can arrive before egui has seen the pointer enter a panel, so it gets every
        // click.
        self.debugger_has_pointer = debugger.is_some();
    }

    /// Discards the presses made during a pause, except for directions that are still held.
    pub fn discard_presses(&mut self) {
        let directions = (self.held() & Buttons::DIRECTIONS).each().map(ButtonEdge::Down);
        self.edges = [ButtonEdge::ReleaseAll].into_iter().chain(directions).collect();
    }

    pub fn key(&mut self, code: KeyCode, is_down: bool) {
        self.is_on_pad = false;
        if !(is_down && self.debugger_has_keyboard) {
            self.set_control(&key_name(code), is_down);
        }
    }

    pub fn mouse_button(&mut self, button: MouseButton, is_down: bool) {
        self.is_on_pad = false;
        if let Some(name) = mouse_name(button).filter(|_| !(is_down && self.debugger_has_pointer)) {
            self.set_control(name, is_down);
        }
    }

    pub fn wheel(&mut self, notches: f32) {
        // What is left of a turn one way must not hold back a turn the other way.
        if self.wheel * notches < 0.0 {
            self.wheel = 0.0;
        }
        self.wheel += if self.debugger_has_pointer { 0.0 } else { notches };
        // The fractions of one notch may add up to slightly less.
        if self.wheel.abs() >= 0.99 {
            let name =
                if std::mem::take(&mut self.wheel) > 0.0 { "wheel_up" } else { "wheel_down" };
            self.set_control(name, true);
            self.set_control(name, false);
        }
    }

    /// Pressing a button gives a pad control. If no pad has control, pushing a stick does too.
    pub fn pad_event(&mut self, pad: usize, event: EventType) {
        let deflection = match event {
            EventType::AxisChanged(axis, value, _) if STICK_AXES.contains(&axis) => value.abs(),
            _ => 0.0,
        };
        let takes_control = matches!(event, EventType::ButtonPressed(button, _) if is_bindable(button))
            || (self.pad.is_none() && deflection > self.bindings.dead_zones[0]);
        self.is_on_pad |= takes_control || deflection > 0.5;
        if takes_control && self.pad != Some(pad) {
            self.release_pad();
            self.pad = Some(pad);
        }
        match event {
            _ if self.pad != Some(pad) => {}
            EventType::Disconnected => {
                self.release_pad();
                self.is_on_pad = false;
            }
            EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
                self.update_stick_buttons();
                if let Some((_, name)) = PAD_BUTTONS.iter().find(|(known, _)| *known == button) {
                    self.set_control(name, matches!(event, EventType::ButtonPressed(..)));
                }
            }
            EventType::AxisChanged(axis, value, _) => {
                if let Some(index) =
                    STICK_AXES.iter().position(|known| *known == axis).filter(|_| value.is_finite())
                {
                    let completes_pair =
                        self.pending_axis.take_if(|first| *first == index ^ 1).is_some();
                    self.update_stick_buttons();
                    self.sticks[index / 2][index % 2] = value;
                    self.pending_axis = Some(index);
                    if completes_pair {
                        self.update_stick_buttons();
                    }
                }
            }
            _ => {}
        }
    }

    /// Clears all held controls without triggering release actions, as when the window loses focus.
    pub fn clear_held(&mut self) {
        self.down.clear();
        self.sticks = Default::default();
        self.edges = [ButtonEdge::ReleaseAll].into_iter().collect();
    }

    /// Lets go of everything, because from now on only this device's events will come.
    pub fn hand_over(&mut self, device: Device) {
        self.clear_held();
        self.pad = if let Device::Pad(pad) = device { Some(pad) } else { None };
        self.is_on_pad = device != Device::Keyboard;
    }

    /// The device that one of the controls that are down is on.
    pub fn device_of(&self, control: &str) -> Device {
        self.pad.filter(|_| Binding::is_pad_control(control)).map_or(Device::Keyboard, Device::Pad)
    }

    pub fn has_pad(&self, pad: usize) -> bool {
        self.pad == Some(pad)
    }

    /// The pad that has control, unless the keyboard or mouse was used more recently.
    pub fn pad_in_use(&self) -> Option<usize> {
        self.pad.filter(|_| self.is_on_pad)
    }

    /// Returns the presses and releases since the last call, in order.
    pub fn take_changes(&mut self) -> Vec<ControlChange> {
        self.update_stick_buttons();
        std::mem::take(&mut self.changes)
    }

    /// Builds the next tick's intent from the input since the last call. The caller sets the view.
    pub fn intent(&mut self) -> Intent {
        self.update_stick_buttons();
        let value = |button| {
            let bound =
                self.bindings.buttons.iter().filter(|(bound_button, _)| *bound_button == button);
            bound.map(|(_, bound)| self.value(bound)).sum::<f32>()
        };
        let stick = Vec2::new(
            value(Buttons::RIGHT) - value(Buttons::LEFT),
            value(Buttons::FORWARD) - value(Buttons::BACKWARD),
        );
        let (edges, double_taps) =
            (std::mem::take(&mut self.edges), self.bindings.double_tap_dodge);
        let mut intent = Intent { edges, double_taps, assist: self.is_on_pad, ..Intent::default() };
        intent.set_stick(stick);
        intent
    }

    /// The camera input. X is leftwards and Y is upwards, each from -1 to 1.
    pub fn look(&self) -> Vec2 {
        let [left, right, up, down] = self.bindings.look.each_ref().map(|bound| self.value(bound));
        Vec2::new(left - right, up - down)
    }

    fn release_pad(&mut self) {
        if self.pad.take().is_some() {
            let still_down = std::mem::take(&mut self.down).into_iter().map(|(control, _)| control);
            let still_down: Vec<String> =
                still_down.filter(|control| !Binding::is_pad_control(control)).collect();
            self.clear_held();
            // These controls were never released, so the menus must not see them pressed again.
            let change_count = self.changes.len();
            still_down.iter().for_each(|control| self.set_control(control, true));
            self.changes.truncate(change_count);
        }
    }

    fn update_stick_buttons(&mut self) {
        let Some(index) = self.pending_axis.take().map(|axis| axis / 2) else { return };
        let tilt = stick::tilt(self.sticks[index], self.bindings.dead_zones[index]);
        for (direction_name, direction) in stick::DIRECTIONS {
            let name = format!("{}{direction_name}", STICK_PREFIXES[index]);
            self.set_control(&name, stick::is_direction_held(tilt, direction, self.is_down(&name)));
        }
    }

    fn set_control(&mut self, name: &str, is_down: bool) {
        if is_down == self.is_down(name) {
            return;
        }
        let before = self.held();
        self.down.retain(|(control, _)| control != name);
        let mut change =
            ControlChange { control: name.into(), is_down, is_for_fighter: false, shortcut: None };
        if is_down {
            let Bindings { buttons, help, retry, .. } = &self.bindings;
            // While a modifier is held, a control triggers only the bindings that use that
            // modifier.
            let is_modified = |binding: &Binding| {
                binding.control == name
                    && binding.modifier.as_ref().is_some_and(|modifier| self.is_down(modifier))
            };
            let any_modified = buttons
                .iter()
                .flat_map(|(_, bound)| bound)
                .chain(help)
                .chain(retry)
                .any(is_modified);
            let is_triggered = |bound: &[Binding]| {
                bound.iter().any(|binding| {
                    if any_modified {
                        is_modified(binding)
                    } else {
                        binding.control == name && binding.modifier.is_none()
                    }
                })
            };
            let pressed = buttons
                .iter()
                .filter(|(_, bound)| is_triggered(bound))
                .fold(Buttons::NONE, |all, (button, _)| all | *button);
            change.is_for_fighter = !pressed.is_empty();
            change.shortcut = match name {
                _ if is_triggered(help) => Some(Shortcut::Help),
                _ if is_triggered(retry) => Some(Shortcut::Retry),
                "escape" | "pad_start" | "mouse_back" if pressed.is_empty() => {
                    Some(Shortcut::Pause)
                }
                _ => None,
            };
            self.down.push((name.into(), pressed));
        }
        self.changes.push(change);
        let after = self.held();
        self.edges.extend(
            (before - after)
                .each()
                .map(ButtonEdge::Up)
                .chain((after - before).each().map(ButtonEdge::Down)),
        );
    }

    pub fn is_down(&self, name: &str) -> bool {
        self.down.iter().any(|(control, _)| control == name)
    }

    fn held(&self) -> Buttons {
        self.down.iter().fold(Buttons::NONE, |all, (_, buttons)| all | *buttons)
    }

    /// The largest value among these bindings' controls, from 0 to 1.
    fn value(&self, bound: &[Binding]) -> f32 {
        let enabled = bound.iter().filter(|binding| {
            binding.modifier.as_ref().is_none_or(|modifier| self.is_down(modifier))
        });
        let values = enabled.map(|binding| {
            let tilted = (0..STICK_PREFIXES.len()).find_map(|index| {
                let (_, direction) = stick::DIRECTIONS.iter().find(|(direction, _)| {
                    binding.control.strip_prefix(STICK_PREFIXES[index]) == Some(direction)
                })?;
                Some(
                    stick::tilt(self.sticks[index], self.bindings.dead_zones[index])
                        .dot(*direction),
                )
            });
            tilted.unwrap_or(f32::from(self.is_down(&binding.control)))
        });
        values.fold(0.0, f32::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_stick_axis_marks_a_pad_as_in_use() {
        let (mut devices, code) = (InputDevices::default(), gilrs::Button::South.to_nec().unwrap());
        for axis in [Axis::LeftZ, Axis::Unknown] {
            devices.pad_event(0, EventType::AxisChanged(axis, -1.0, code));
            assert!(!devices.is_on_pad);
        }
        devices.pad_event(1, EventType::AxisChanged(Axis::LeftStickX, -1.0, code));
        assert_eq!(devices.pad_in_use(), Some(1));
    }
}
