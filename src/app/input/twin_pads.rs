//! Silences the second copy of a pad that the system lists twice, as it does under Steam Input.
//!
//! The copies share no name or id, so they are recognised by pressing the same thing at one time.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use gilrs::{Axis, Button, EventType};

use super::control_names::is_bindable;
use super::devices::STICK_AXES;
use super::gamepads::PadEvent;
use super::triggers::is_trigger;

/// The longest that a copy lags behind its pad.
const MAX_LAG: Duration = Duration::from_millis(50);
/// The copies have different dead zones, so a slow pull presses their triggers further apart.
const MAX_TRIGGER_LAG: Duration = Duration::from_millis(300);
/// A stick is pushed beyond the first of these, and let go within the second.
const STICK_THRESHOLDS: [f32; 2] = [0.5, 0.3];
const MAX_REMEMBERED: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Gesture {
    Press(Button),
    /// Along an axis, and whether towards its positive end.
    Push(Axis, bool),
}

#[derive(Default)]
pub struct TwinPads {
    /// A pad stays here while it is unplugged, because its copy will return with it.
    twins: BTreeSet<usize>,
    /// The latest gestures of the pads that are not twins.
    recent: VecDeque<(PadEvent, Gesture)>,
    pushed: Vec<(usize, Gesture)>,
    /// The twins' events, which wait for the other copy's, with the seconds that each has waited.
    waiting: VecDeque<(PadEvent, f32)>,
}

impl TwinPads {
    /// Call this on every frame, before its events.
    pub fn age(&mut self, seconds: f32) {
        self.waiting.iter_mut().for_each(|(_, waited)| *waited += seconds);
    }

    /// Returns what to pass on in place of an event. A pad that somebody plays with is never a twin,
    /// so two people may press the same button at once.
    pub fn filter(&mut self, event: PadEvent, is_in_use: impl Fn(usize) -> bool) -> Vec<PadEvent> {
        let gesture = self.gesture(event);
        if is_in_use(event.pad) {
            self.twins.remove(&event.pad);
        }
        let is_plug = matches!(event.kind, EventType::Connected | EventType::Disconnected);
        if self.twins.contains(&event.pad) && !is_plug {
            self.waiting.push_back((event, 0.0));
            return Vec::new();
        }
        let Some(gesture) = gesture else { return vec![event] };
        let first = self.others_near(event, gesture).find(|(_, other)| gesture.mirrors(*other));
        let twin = first
            .and_then(|(first, _)| [event.pad, first].into_iter().find(|&pad| !is_in_use(pad)));
        let mut passed = Vec::new();
        if let Some(pad) = twin {
            tracing::info!("gamepad {pad} repeats another, so it is ignored");
            self.twins.insert(pad);
            self.recent.retain(|(earlier, _)| earlier.pad != pad);
            // This lets go of whatever it holds.
            passed.push(PadEvent { pad, kind: EventType::Disconnected, ..event });
        }
        if twin != Some(event.pad) {
            self.remember(event, gesture);
            passed.push(event);
        }
        passed
    }

    /// Call this after a frame's events. A twin that has pressed a button by itself is a pad of its
    /// own after all, and this returns its events.
    pub fn take_unmatched(&mut self) -> Vec<PadEvent> {
        let mut passed = Vec::new();
        while let Some((event, _)) =
            self.waiting.pop_front_if(|(_, waited)| *waited > MAX_LAG.as_secs_f32())
        {
            let EventType::ButtonPressed(button, _) = event.kind else { continue };
            // Steam may have remapped any button. Start joins, so it must not be lost by chance.
            let gesture = Gesture::Press(button);
            let is_start = |gesture| gesture == Gesture::Press(Button::Start);
            let is_matched = self.others_near(event, gesture).any(|(_, other)| {
                matches!(other, Gesture::Press(_)) && is_start(other) == is_start(gesture)
            });
            if is_matched || is_trigger(button) || !is_bindable(button) {
                continue;
            }
            self.twins.remove(&event.pad);
            self.remember(event, gesture);
            passed.push(event);
            self.waiting.retain(|&(later, _)| {
                passed.extend((later.pad == event.pad).then_some(later));
                later.pad != event.pad
            });
        }
        passed
    }

    fn gesture(&mut self, PadEvent { pad, kind, .. }: PadEvent) -> Option<Gesture> {
        match kind {
            EventType::ButtonPressed(button, _) if is_bindable(button) => {
                Some(Gesture::Press(button))
            }
            EventType::AxisChanged(axis, value, _) if STICK_AXES.contains(&axis) => {
                let (push, opposite) =
                    (Gesture::Push(axis, value > 0.0), Gesture::Push(axis, value <= 0.0));
                let was_pushed = self.pushed.contains(&(pad, push));
                self.pushed.retain(|held| ![(pad, push), (pad, opposite)].contains(held));
                let is_pushed = value.abs() > STICK_THRESHOLDS[usize::from(was_pushed)];
                self.pushed.extend(is_pushed.then_some((pad, push)));
                (is_pushed && !was_pushed).then_some(push)
            }
            _ => None,
        }
    }

    /// The other pads' gestures at about the time of this one.
    fn others_near(
        &self,
        event: PadEvent,
        gesture: Gesture,
    ) -> impl Iterator<Item = (usize, Gesture)> {
        let is_pull = matches!(gesture, Gesture::Press(button) if is_trigger(button));
        let max_lag = if is_pull { MAX_TRIGGER_LAG } else { MAX_LAG };
        let is_near = move |other: &PadEvent| {
            other.pad != event.pad && other.time.abs_diff(event.time) <= max_lag
        };
        self.recent.iter().filter(move |(it, _)| is_near(it)).map(|(it, made)| (it.pad, *made))
    }

    fn remember(&mut self, event: PadEvent, gesture: Gesture) {
        self.recent.push_front((event, gesture));
        self.recent.truncate(MAX_REMEMBERED);
    }
}

impl Gesture {
    /// Steam swaps the face buttons of a Nintendo pad.
    fn mirrors(self, other: Self) -> bool {
        let swaps = [[Button::South, Button::East], [Button::West, Button::North]];
        let swaps = swaps.map(|pair| pair.map(Self::Press));
        self == other || swaps.contains(&[self, other]) || swaps.contains(&[other, self])
    }
}
