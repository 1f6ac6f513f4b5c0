//! Turns the events of a keyboard, a mouse and a pad into button edges and a movement.

use gilrs::{Axis, EventType};
use glam::Vec2;
use smallvec::SmallVec;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::keys::{PAD_BUTTONS, key_name, mouse_name};
use super::stick;
use crate::content::input::{Binding, Bindings, Buttons};
use crate::sim::{ButtonEdge, Intent};

const STICKS: [&str; 2] = ["left_stick_", "right_stick_"];
/// Other axes may rest at one end, as a throttle or an unmapped trigger does.
const STICK_AXES: [Axis; 4] =
    [Axis::LeftStickX, Axis::LeftStickY, Axis::RightStickX, Axis::RightStickY];

/// What a control can ask of the window, and not of the fighter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortcut {
    Pause,
    Help,
    Retry,
}

/// A control going down or coming up, as the menus see it.
pub struct Change {
    pub control: String,
    pub is_down: bool,
    /// It has pressed one of the fighter's buttons.
    pub is_for_fighter: bool,
    pub shortcut: Option<Shortcut>,
}

#[derive(Default)]
pub struct Devices {
    pub bindings: Bindings,
    /// The debugger has the keys, or the pointer. Releases always get through, so nothing sticks.
    is_keyboard_taken: bool,
    is_pointer_taken: bool,
    changes: Vec<Change>,
    /// Each control that is down, and the buttons that it pressed.
    down: Vec<(String, Buttons)>,
    /// Since the last tick. Queueing them means that no frame rate can lose or repeat a press.
    edges: SmallVec<[ButtonEdge; 2]>,
    /// The pad that has control.
    pad: Option<usize>,
    sticks: [Vec2; 2],
    /// An axis that has moved, and whose stick's direction buttons have not followed yet.
    /// The axes of one movement come as two events, and between them lies a tilt that never was.
    unsettled: Option<usize>,
    wheel: f32,
    /// A pad has been used more lately than the keys or the mouse.
    pub is_on_pad: bool,
}

impl Devices {
    pub fn new(bindings: Bindings) -> Self {
        Self { bindings, ..Self::default() }
    }

    /// Leaves to the debugger, if it is open, whatever its last pass wanted.
    pub fn yield_to(&mut self, debugger: Option<&egui::Context>) {
        self.is_keyboard_taken = debugger.is_some_and(egui::Context::egui_wants_keyboard_input);
        // A click can come before the pass that sees the pointer arrive, so it takes them all.
        self.is_pointer_taken = debugger.is_some();
    }

    /// Forgets the presses made during a pause, but for directions that are still held.
    pub fn drop_presses(&mut self) {
        let directions = (self.held() & Buttons::DIRECTIONS).each().map(ButtonEdge::Down);
        self.edges = [ButtonEdge::ReleaseAll].into_iter().chain(directions).collect();
    }

    pub fn key(&mut self, code: KeyCode, is_down: bool) {
        self.is_on_pad = false;
        if !(is_down && self.is_keyboard_taken) {
            self.control(&key_name(code), is_down);
        }
    }

    pub fn mouse_button(&mut self, button: MouseButton, is_down: bool) {
        self.is_on_pad = false;
        if let Some(name) = mouse_name(button).filter(|_| !(is_down && self.is_pointer_taken)) {
            self.control(name, is_down);
        }
    }

    pub fn wheel(&mut self, notches: f32) {
        self.wheel += if self.is_pointer_taken { 0.0 } else { notches };
        if self.wheel.abs() >= 1.0 {
            let name =
                if std::mem::take(&mut self.wheel) > 0.0 { "wheel_up" } else { "wheel_down" };
            self.control(name, true);
            self.control(name, false);
        }
    }

    /// The last pad to have a button pressed has control. With none, a pushed stick takes it too.
    pub fn pad_event(&mut self, pad: usize, event: EventType) {
        let push = match event {
            EventType::AxisChanged(axis, value, _) if STICK_AXES.contains(&axis) => value.abs(),
            _ => 0.0,
        };
        let claims = matches!(event, EventType::ButtonPressed(..))
            || (self.pad.is_none() && push > self.bindings.dead_zones[0]);
        self.is_on_pad |= claims || push > 0.5;
        if claims && self.pad != Some(pad) {
            self.drop_pad();
            self.pad = Some(pad);
        }
        match event {
            _ if self.pad != Some(pad) => {}
            EventType::Disconnected => {
                self.drop_pad();
                self.is_on_pad = false;
            }
            EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
                self.settle_stick();
                if let Some((_, name)) = PAD_BUTTONS.iter().find(|(own, _)| *own == button) {
                    self.control(name, matches!(event, EventType::ButtonPressed(..)));
                }
            }
            EventType::AxisChanged(axis, value, _) => {
                if let Some(index) =
                    STICK_AXES.iter().position(|own| *own == axis).filter(|_| value.is_finite())
                {
                    let is_second_half =
                        self.unsettled.take_if(|first| *first == index ^ 1).is_some();
                    self.settle_stick();
                    self.sticks[index / 2][index % 2] = value;
                    self.unsettled = Some(index);
                    if is_second_half {
                        self.settle_stick();
                    }
                }
            }
            _ => {}
        }
    }

    /// Lets go of everything without it counting as a release, as when the window loses the focus.
    pub fn forget(&mut self) {
        self.down.clear();
        self.sticks = Default::default();
        self.edges = [ButtonEdge::ReleaseAll].into_iter().collect();
    }

    /// The pad that is being played with.
    pub fn pad_in_use(&self) -> Option<usize> {
        self.pad.filter(|_| self.is_on_pad)
    }

    /// Those since the last call, in order.
    pub fn take_changes(&mut self) -> Vec<Change> {
        self.settle_stick();
        std::mem::take(&mut self.changes)
    }

    /// Takes the edges since the last call. The view is the caller's to set.
    pub fn intent(&mut self) -> Intent {
        self.settle_stick();
        let value = |button| {
            let bound = self.bindings.buttons.iter().filter(|(own, _)| *own == button);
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

    /// Leftwards and upwards, each within ±1.
    pub fn look(&self) -> Vec2 {
        let [left, right, up, down] = self.bindings.look.each_ref().map(|bound| self.value(bound));
        Vec2::new(left - right, up - down)
    }

    fn drop_pad(&mut self) {
        if self.pad.take().is_some() {
            let others = std::mem::take(&mut self.down).into_iter().map(|(control, _)| control);
            let others: Vec<String> =
                others.filter(|control| !Binding::is_pad_control(control)).collect();
            self.forget();
            // To the menus these were never let go.
            let known = self.changes.len();
            others.iter().for_each(|control| self.control(control, true));
            self.changes.truncate(known);
        }
    }

    fn settle_stick(&mut self) {
        let Some(index) = self.unsettled.take().map(|axis| axis / 2) else { return };
        let tilt = stick::tilt(self.sticks[index], self.bindings.dead_zones[index]);
        for (way_name, way) in stick::WAYS {
            let name = format!("{}{way_name}", STICKS[index]);
            self.control(&name, stick::holds(tilt, way, self.is_down(&name)));
        }
    }

    fn control(&mut self, name: &str, is_down: bool) {
        if is_down == self.is_down(name) {
            return;
        }
        let before = self.held();
        self.down.retain(|(control, _)| control != name);
        let mut change =
            Change { control: name.into(), is_down, is_for_fighter: false, shortcut: None };
        if is_down {
            let Bindings { buttons, help, retry, .. } = &self.bindings;
            // While its modifier is held, a control does nothing but its modified work.
            let is_modified = |binding: &Binding| {
                binding.control == name
                    && binding.modifier.as_ref().is_some_and(|first| self.is_down(first))
            };
            let any_modified = buttons
                .iter()
                .flat_map(|(_, bound)| bound)
                .chain(help)
                .chain(retry)
                .any(is_modified);
            let works = |bound: &[Binding]| {
                bound.iter().any(|own| {
                    if any_modified {
                        is_modified(own)
                    } else {
                        own.control == name && own.modifier.is_none()
                    }
                })
            };
            let pressed = buttons
                .iter()
                .filter(|(_, bound)| works(bound))
                .fold(Buttons::NONE, |all, (button, _)| all | *button);
            change.is_for_fighter = !pressed.is_empty();
            change.shortcut = match name {
                _ if works(help) => Some(Shortcut::Help),
                _ if works(retry) => Some(Shortcut::Retry),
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

    /// How far the most pressed of some controls is, from 0 to 1.
    fn value(&self, bound: &[Binding]) -> f32 {
        let enabled = bound
            .iter()
            .filter(|own| own.modifier.as_ref().is_none_or(|first| self.is_down(first)));
        let values = enabled.map(|own| {
            let tilted = (0..STICKS.len()).find_map(|index| {
                let (_, way) = stick::WAYS
                    .iter()
                    .find(|(way, _)| own.control.strip_prefix(STICKS[index]) == Some(way))?;
                Some(stick::tilt(self.sticks[index], self.bindings.dead_zones[index]).dot(*way))
            });
            tilted.unwrap_or(f32::from(self.is_down(&own.control)))
        });
        values.fold(0.0, f32::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_stick_s_axis_shows_that_a_pad_is_in_use() {
        let (mut devices, code) = (Devices::default(), gilrs::Button::South.to_nec().unwrap());
        for axis in [Axis::LeftZ, Axis::Unknown] {
            devices.pad_event(0, EventType::AxisChanged(axis, -1.0, code));
            assert!(!devices.is_on_pad);
        }
        devices.pad_event(1, EventType::AxisChanged(Axis::LeftStickX, -1.0, code));
        assert_eq!(devices.pad_in_use(), Some(1));
    }
}
