//! The machine's gamepads: their events, and their motors.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{EventType, Filter, Gilrs, GilrsBuilder};

use super::rumble::Pulse;

/// Pulses that may sound at once. An effect stops when it is dropped.
const MAX_PULSES: usize = 4;

pub struct Pads {
    gilrs: Option<Gilrs>,
    playing: Vec<Effect>,
}

impl Pads {
    pub fn open() -> Self {
        // The default filters have a dead zone of their own, under ours.
        let gilrs = GilrsBuilder::new().with_default_filters(false).set_update_state(false).build();
        match &gilrs {
            Ok(gilrs) if gilrs.gamepads().next().is_some() => {}
            Ok(_) => tracing::info!("no gamepad; one can be plugged in at any time"),
            Err(error) => tracing::info!("no gamepad: {error}"),
        }
        Self { gilrs: gilrs.ok(), playing: Vec::new() }
    }

    pub fn next_event(&mut self) -> Option<(usize, EventType)> {
        let gilrs = self.gilrs.as_mut()?;
        let event = gilrs.next_event().filter_ev(&gilrs::ev::filter::axis_dpad_to_button, gilrs)?;
        // The filter releases only what gilrs knows to be down, so it must see the filter's presses.
        gilrs.update(&event);
        Some((event.id.into(), event.event))
    }

    /// A pad that has gone, or has no motors, is passed over.
    pub fn rumble(&mut self, pad: usize, pulse: Pulse) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let Some((id, _)) = gilrs.gamepads().find(|(id, _)| usize::from(*id) == pad) else {
            return;
        };
        let length = Ticks::from_ms(pulse.milliseconds);
        let magnitude = |share: f32| (share * f32::from(u16::MAX)) as u16;
        let motor = |kind| BaseEffect {
            kind,
            // gilrs runs an effect one tick past its end, which with no delay starts it again.
            scheduling: Replay { play_for: length, with_delay: length, ..Replay::default() },
            ..BaseEffect::default()
        };
        let effect = EffectBuilder::new()
            .add_effect(motor(BaseEffectType::Strong { magnitude: magnitude(pulse.strong) }))
            .add_effect(motor(BaseEffectType::Weak { magnitude: magnitude(pulse.weak) }))
            .repeat(Repeat::For(length))
            .gamepads(&[id])
            .finish(gilrs);
        if let Ok(effect) = effect.and_then(|effect| effect.play().map(|()| effect)) {
            self.playing.insert(0, effect);
            self.playing.truncate(MAX_PULSES);
        }
    }
}
