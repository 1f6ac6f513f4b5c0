//! The people at this machine, and which of them each device's events go to.

use gilrs::EventType;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::camera_control::CameraControl;
use crate::app::input::devices::{ControlChange, Device, InputDevices};
use crate::app::input::rumble::RumblePulse;
use crate::content::input::Bindings;
use crate::sim::{FighterId, Seat, Sim};

/// The controls that ask to join.
pub const JOIN_CONTROLS: [&str; 2] = ["pad_start", "enter"];
/// While one person has every device, a second device joins only if it holds one of them this long.
const JOIN_HOLD_SECONDS: f32 = 1.0;

pub struct Person {
    /// From 0 to 3. It says whose settings apply.
    pub number: usize,
    /// Somebody who is alone has every device, and this is the one that they last played with.
    pub device: Device,
    /// `None` while they wait for one.
    pub slot: Option<usize>,
    /// The character and the team that they have chosen.
    pub seat: Seat,
    pub input: InputDevices,
    /// Whether a menu has their controls, while the fight may continue behind it.
    pub is_input_blocked: bool,
    /// The rumble that is due.
    pub pulse: Option<RumblePulse>,
    pub(super) camera: CameraControl,
}

/// A press or a release, and who made it.
pub struct Press {
    /// `None` if nobody has the device.
    pub number: Option<usize>,
    pub device: Device,
    pub change: ControlChange,
}

/// With no people, the machine only watches.
#[derive(Default)]
pub struct People {
    /// In the order of their numbers.
    list: Vec<Person>,
    /// Takes the events of the devices that nobody has.
    spare: InputDevices,
    spare_presses: Vec<Press>,
    /// Whether others are invited to join, so that even somebody who is alone has only one device.
    is_gathering: bool,
    /// The seconds for which a second device has held a control that joins.
    join_held_for: f32,
}

impl Person {
    /// `None` unless their slot is in play.
    pub fn fighter(&self, sim: &Sim) -> Option<FighterId> {
        Some(sim.players().get(self.slot?).filter(|player| player.is_present())?.fighter)
    }

    pub fn is_unplugged(&self) -> bool {
        matches!(self.device, Device::Unplugged(_))
    }

    fn take_device(&mut self, device: Device) {
        self.device = device;
        self.input.hand_over(device);
    }
}

impl People {
    /// One person, with every device.
    pub fn alone(bindings: &Bindings) -> Self {
        let mut people = Self { spare: InputDevices::new(bindings.clone()), ..Self::default() };
        people.add(Device::Keyboard);
        people.list[0].input = InputDevices::new(bindings.clone());
        people
    }

    pub fn all(&self) -> &[Person] {
        &self.list
    }

    pub fn all_mut(&mut self) -> &mut [Person] {
        &mut self.list
    }

    pub fn get(&self, number: usize) -> Option<&Person> {
        self.list.iter().find(|person| person.number == number)
    }

    pub fn get_mut(&mut self, number: usize) -> Option<&mut Person> {
        self.list.iter_mut().find(|person| person.number == number)
    }

    /// Adds a person who has no slot yet, and returns their number, which is the lowest free one.
    pub fn add(&mut self, device: Device) -> usize {
        self.keep_to_own_device();
        let taken = self.list.iter().enumerate().take_while(|(index, it)| it.number == *index);
        let number = taken.count();
        let person = Person {
            number,
            device,
            slot: None,
            seat: Seat::default(),
            input: InputDevices::new(self.spare.bindings.clone()),
            is_input_blocked: false,
            pulse: None,
            camera: CameraControl::default(),
        };
        self.list.insert_mut(number, person).input.hand_over(device);
        // The release of the button that joined will go to the newcomer.
        self.spare.clear_held();
        number
    }

    pub fn remove(&mut self, number: usize) {
        self.list.retain(|person| person.number != number);
    }

    /// Closes the gaps that leavers have left in the numbers.
    pub fn renumber(&mut self) {
        self.list.iter_mut().enumerate().for_each(|(number, person)| person.number = number);
    }

    pub fn set_gathering(&mut self, is_gathering: bool) {
        self.keep_to_own_device();
        self.is_gathering = is_gathering;
    }

    /// Whether one person has every device.
    pub fn is_alone(&self) -> bool {
        self.list.len() == 1 && !self.is_gathering
    }

    fn keep_to_own_device(&mut self) {
        if self.is_alone() {
            let device = self.list[0].device;
            self.list[0].take_device(device);
        }
    }

    /// Gives a device that nobody has to the first person whose pad is unplugged, if there is one.
    pub fn replace_unplugged(&mut self, device: Device) -> bool {
        let unplugged = self.list.iter_mut().find(|person| person.is_unplugged());
        let Some(person) = unplugged else { return false };
        person.take_device(device);
        self.spare.clear_held();
        true
    }

    /// Whoever gets a device's events.
    pub fn holder_of(&self, device: Device) -> Option<usize> {
        let holder = self.list.iter().find(|person| person.device == device || self.is_alone());
        holder.map(|person| person.number)
    }

    /// A person's input or, for `None`, that of the devices which nobody has.
    pub fn input(&self, number: Option<usize>) -> &InputDevices {
        number.and_then(|number| self.get(number)).map_or(&self.spare, |person| &person.input)
    }

    pub fn input_of_device(&mut self, device: Device) -> &mut InputDevices {
        let holder = self.holder_of(device);
        let person = self.list.iter_mut().find(|person| Some(person.number) == holder);
        person.map_or(&mut self.spare, |person| &mut person.input)
    }

    fn inputs(&mut self) -> impl Iterator<Item = &mut InputDevices> {
        self.list.iter_mut().map(|person| &mut person.input).chain([&mut self.spare])
    }

    /// `bindings_of` is given a person's number. The devices that nobody has use the first's.
    pub fn set_bindings(&mut self, bindings_of: impl Fn(usize) -> Bindings) {
        self.spare.bindings = bindings_of(0);
        self.list.iter_mut().for_each(|person| person.input.bindings = bindings_of(person.number));
    }

    pub fn key(&mut self, code: KeyCode, is_down: bool) {
        self.input_of_device(Device::Keyboard).key(code, is_down);
    }

    pub fn mouse_button(&mut self, button: MouseButton, is_down: bool) {
        self.input_of_device(Device::Keyboard).mouse_button(button, is_down);
    }

    pub fn wheel(&mut self, notches: f32) {
        self.input_of_device(Device::Keyboard).wheel(notches);
    }

    /// Returns whether somebody has just lost the pad that they were playing with.
    pub fn pad_event(&mut self, pad: usize, event: EventType) -> bool {
        let returned = self.list.iter_mut().find(|person| person.device == Device::Unplugged(pad));
        if let Some(person) = returned.filter(|_| event == EventType::Connected) {
            person.take_device(Device::Pad(pad));
        }
        // Another pad may be about to take over from the one that made the presses so far.
        if matches!(event, EventType::ButtonPressed(..)) {
            self.collect_spare_presses();
        }
        let (is_alone, holder) = (self.is_alone(), self.holder_of(Device::Pad(pad)));
        let input = self.input_of_device(Device::Pad(pad));
        let was_in_use = input.pad_in_use() == Some(pad);
        input.pad_event(pad, event);
        let loser = holder.filter(|_| event == EventType::Disconnected);
        let Some(person) = loser.and_then(|number| self.get_mut(number)) else { return false };
        if !is_alone {
            person.take_device(Device::Unplugged(pad));
        } else if person.device == Device::Pad(pad) {
            person.device = Device::Keyboard;
        }
        was_in_use || !is_alone
    }

    pub fn share_with_debugger(&mut self, debugger: Option<&egui::Context>) {
        self.inputs().for_each(|input| input.share_with_debugger(debugger));
    }

    pub fn clear_held(&mut self) {
        self.inputs().for_each(InputDevices::clear_held);
    }

    pub fn discard_presses(&mut self) {
        self.inputs().for_each(InputDevices::discard_presses);
    }

    /// Returns the presses and releases since the last call.
    pub fn take_presses(&mut self) -> Vec<Press> {
        self.collect_spare_presses();
        let mut presses = Vec::new();
        for Person { number, input, .. } in &mut self.list {
            presses.extend(presses_of(input, Some(*number)));
        }
        presses.append(&mut self.spare_presses);
        presses
    }

    fn collect_spare_presses(&mut self) {
        self.spare_presses.extend(presses_of(&mut self.spare, None));
        self.spare.discard_presses();
    }

    /// Call this on every frame. Returns the second device that has now been held long enough to join.
    pub fn follow_join_hold(&mut self, seconds: f32) -> Option<Device> {
        let person = self.list.first().filter(|_| self.is_alone());
        let held = person.and_then(|Person { input, device, .. }| {
            let down = JOIN_CONTROLS.into_iter().filter(|control| input.is_down(control));
            down.map(|control| input.device_of(control)).find(|other| other != device)
        });
        self.join_held_for = if held.is_some() { self.join_held_for + seconds } else { 0.0 };
        held.filter(|_| self.join_held_for >= JOIN_HOLD_SECONDS)
    }
}

fn presses_of(input: &mut InputDevices, number: Option<usize>) -> impl Iterator<Item = Press> {
    let changes = input.take_changes().into_iter();
    changes.map(move |change| Press { number, device: input.device_of(&change.control), change })
}
