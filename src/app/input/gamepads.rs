//! Reads gamepad events and plays rumble effects, through gilrs.

use std::time::{Duration, UNIX_EPOCH};

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{EventType, Filter, Gilrs, GilrsBuilder};

use super::rumble::RumblePulse;

/// How many pulses can play at once. An effect stops when it is dropped.
const MAX_PULSES: usize = 4;

#[derive(Clone, Copy)]
pub struct PadEvent {
    pub pad: usize,
    pub kind: EventType,
    /// When it happened, on the system's clock.
    pub time: Duration,
}

pub struct Gamepads {
    /// Whether any pad that is plugged in can rumble. gilrs has no rumble on macOS or in a browser.
    pub has_rumble: bool,
    gilrs: Option<Gilrs>,
    playing: Vec<Effect>,
}

impl Gamepads {
    pub fn open() -> Self {
        // The default filters would apply a second dead zone on top of ours.
        let gilrs = GilrsBuilder::new().with_default_filters(false).set_update_state(false).build();
        match &gilrs {
            Ok(gilrs) if gilrs.gamepads().next().is_some() => {}
            Ok(_) => tracing::info!("no gamepad; one can be plugged in at any time"),
            Err(error) => tracing::info!("no gamepad: {error}"),
        }
        Self {
            has_rumble: gilrs.as_ref().is_ok_and(has_rumble),
            gilrs: gilrs.ok(),
            playing: Vec::new(),
        }
    }

    pub fn next_event(&mut self) -> Option<PadEvent> {
        let gilrs = self.gilrs.as_mut()?;
        let event = gilrs.next_event().filter_ev(&gilrs::ev::filter::axis_dpad_to_button, gilrs)?;
        // The filter releases only buttons that gilrs knows are down, so gilrs must see its
        // presses.
        gilrs.update(&event);
        if matches!(event.event, EventType::Connected | EventType::Disconnected) {
            self.has_rumble = has_rumble(gilrs);
        }
        let time = event.time.duration_since(UNIX_EPOCH).unwrap_or_default();
        Some(PadEvent { pad: event.id.into(), kind: event.event, time })
    }

    /// Does nothing if the pad is disconnected or has no motors.
    pub fn rumble(&mut self, pad: usize, pulse: RumblePulse) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let Some((id, _)) = gilrs.gamepads().find(|(id, _)| usize::from(*id) == pad) else {
            return;
        };
        let length = Ticks::from_ms(pulse.milliseconds);
        let magnitude = |fraction: f32| (fraction * f32::from(u16::MAX)) as u16;
        let motor = |kind| BaseEffect {
            kind,
            // gilrs runs an effect one tick past its end. Without a delay, that would restart it.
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

fn has_rumble(gilrs: &Gilrs) -> bool {
    gilrs.gamepads().any(|(_, pad)| pad.is_ff_supported())
}
