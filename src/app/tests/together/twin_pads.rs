//! Pads that the system lists twice, and triggers, from gilrs's events inwards.

use std::time::Duration;

use gilrs::Button::{self, *};
use gilrs::{Axis, EventType};
use winit::keyboard::KeyCode;

use crate::app::input::devices::Device;
use crate::app::input::gamepads::PadEvent;
use crate::app::tests::harness::{TestApp, game};
use crate::math::time::TICK_SECONDS;
use crate::session::InputSource;
use crate::sim::ButtonEdge;
use crate::sim::tests::lab::Game;

struct Pads {
    app: TestApp,
    time: Duration,
    _game: Game,
}

impl Pads {
    fn new() -> Self {
        let game = game();
        let buttons = "primary = ['pad_west']\nsecondary = ['pad_north']\ncrouch = ['c']
            guard = ['pad_rt']\nskill_1 = ['pad_lt + pad_west']\nforward = ['left_stick_up']";
        game.write("data/input.toml", format!("[buttons]\n{buttons}"));
        let app = TestApp::open(&game, Some("yard"), InputSource::Person);
        Self { app, time: Duration::ZERO, _game: game }
    }

    fn frame(&mut self, events: &[(usize, EventType)]) -> &mut Self {
        self.time += Duration::from_secs_f32(TICK_SECONDS);
        let events = events.iter().map(|&(pad, kind)| PadEvent { pad, kind, time: self.time });
        self.app.shell.read_pads(TICK_SECONDS, events);
        self.app.wait(1);
        self
    }

    fn wait(&mut self, frames: u32) -> &mut Self {
        (0..frames).fold(self, |pads, _| pads.frame(&[]))
    }

    /// Each pad's events come a frame after the last one's.
    fn set(&mut self, pads: &[usize], button: Button, is_down: bool) -> &mut Self {
        let code = button.to_nec().unwrap();
        let edge = if is_down { EventType::ButtonPressed } else { EventType::ButtonReleased };
        for &pad in pads {
            let value = EventType::ButtonChanged(button, is_down.into(), code);
            self.frame(&[(pad, edge(button, code)), (pad, value)]);
        }
        self
    }

    fn hold(&mut self, pads: &[usize], button: Button, frames: u32) -> &mut Self {
        self.set(pads, button, true).wait(frames).set(pads, button, false).wait(6)
    }

    fn devices(&mut self) -> Vec<Device> {
        self.app.play().people.all().iter().map(|person| person.device).collect()
    }

    /// Every player's presses so far.
    fn presses(&mut self) -> String {
        let session = &self.app.play().session;
        let names = &session.sim.content().bindings.names;
        let edges = session.recorded().iter().flat_map(|intent| &intent.edges);
        let name = |edge: &ButtonEdge| match edge {
            ButtonEdge::Down(button) => Some(names.describe(*button)),
            _ => None,
        };
        edges.filter_map(name).collect::<Vec<_>>().join(" ")
    }

    fn is_down(&mut self, number: usize, control: &str) -> bool {
        self.app.play().people.input(Some(number)).is_down(control)
    }
}

#[test]
fn a_pad_that_appears_twice_presses_once_whichever_copy_is_first() {
    let mut pads = Pads::new();
    for (modifier, button) in [([0, 1], [1, 0]), ([1, 0], [0, 1]), ([1, 0], [1, 0])] {
        pads.set(&modifier, LeftTrigger2, true).wait(5).hold(&button, West, 0);
        // Only the real pad has the logo's button.
        pads.set(&modifier, LeftTrigger2, false).hold(&[1], Mode, 0).hold(&button, West, 0);
    }
    assert_eq!(pads.presses(), ["skill_1 primary"; 3].join(" "));
    assert_eq!(pads.hold(&[1, 0], Start, 70).devices(), [Device::Pad(0)]);
}

#[test]
fn a_twin_is_known_by_its_stick_or_by_swapped_face_buttons() {
    let mut pads = Pads::new();
    let push = EventType::AxisChanged(Axis::LeftStickY, 1.0, South.to_nec().unwrap());
    pads.frame(&[(0, push), (1, push)]).hold(&[1, 0], West, 0);
    assert!(pads.is_down(0, "left_stick_up"));
    assert_eq!(pads.presses(), "forward primary");

    let mut pads = Pads::new();
    for _ in 0..2 {
        pads.set(&[0], West, true).set(&[1], North, true).wait(3);
        pads.set(&[0], West, false).set(&[1], North, false).wait(6);
    }
    assert_eq!(pads.presses(), "primary primary");
}

#[test]
fn two_people_with_twinned_pads_join_once_each_and_may_press_together() {
    let mut pads = Pads::new();
    pads.app.keys(&[KeyCode::KeyC]);
    pads.hold(&[0, 1], Start, 70).hold(&[2, 3], Start, 0);
    let everybody = [Device::Keyboard, Device::Pad(0), Device::Pad(2)];
    assert_eq!(pads.devices(), everybody);
    pads.set(&[1, 0, 2, 3], West, true).wait(6);
    assert!(pads.is_down(1, "pad_west") && pads.is_down(2, "pad_west"));

    pads.frame(&[(0, EventType::Disconnected), (1, EventType::Disconnected)]);
    pads.frame(&[(1, EventType::Connected), (0, EventType::Connected)]);
    assert_eq!(pads.hold(&[1, 0], Start, 0).devices(), everybody);
}

#[test]
fn a_real_pad_that_once_pressed_with_another_is_heard_at_its_next_press() {
    let mut pads = Pads::new();
    pads.hold(&[0, 1], West, 0).hold(&[1], North, 0);
    assert_eq!(pads.presses(), "primary secondary");
    pads.hold(&[1, 0], West, 0).hold(&[0], Start, 70);
    assert_eq!(pads.devices(), [Device::Pad(1), Device::Pad(0)]);
}

#[test]
fn a_trigger_presses_early_and_does_not_flicker() {
    let (mut pads, code) = (Pads::new(), RightTrigger2.to_nec().unwrap());
    let held = [0.1, 0.25, 0.35, 0.25, 0.35, 0.9, 0.5, 0.15, 0.25].map(|value| {
        // This is what gilrs adds at its own thresholds.
        let own = match value {
            0.9 => EventType::ButtonPressed(RightTrigger2, code),
            0.5 => EventType::ButtonReleased(RightTrigger2, code),
            _ => EventType::Dropped,
        };
        pads.frame(&[(0, own), (0, EventType::ButtonChanged(RightTrigger2, value, code))]);
        u8::from(pads.is_down(0, "pad_rt"))
    });
    assert_eq!((held, pads.presses()), ([0, 0, 1, 1, 1, 1, 1, 0, 0], "guard".into()));
}
