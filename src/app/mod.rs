//! The window: its event loop, and the devices that play the game in it.

mod devices;
mod grab;
mod keys;
mod live;
mod play;
mod screens;
mod stick;
#[cfg(test)]
mod tests;
mod window;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use glam::Vec2;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::WindowId;

pub use live::Live;

use crate::audio::Speakers;
use crate::scene::Frame;
use crate::sim::Sim;
use devices::Shell;
use screens::Screens;
use window::GameWindow;

/// Pixels of a touchpad's scroll that count as one notch of a wheel.
const NOTCH: f32 = 60.0;

struct App<'a> {
    live: &'a mut Live,
    on_tick: &'a mut dyn FnMut(&Sim),
    window: Option<GameWindow>,
    screens: Screens,
    speakers: Speakers,
    pads: Option<gilrs::Gilrs>,
    has_focus: bool,
    last_frame: Instant,
    failure: Option<String>,
    is_interrupted: Arc<AtomicBool>,
}

/// Returns when the window is closed.
pub fn run(live: &mut Live, on_tick: &mut dyn FnMut(&Sim)) -> Result<(), String> {
    let no_display = |_| "there is no display to open a window on; `quillon sim` and `quillon capture` need none";
    let event_loop = EventLoop::new().map_err(no_display)?;
    let mut app = App {
        live,
        on_tick,
        window: None,
        screens: Screens::default(),
        speakers: Speakers::open(),
        pads: open_pads(),
        has_focus: false,
        last_frame: Instant::now(),
        failure: None,
        is_interrupted: catch_interrupts(),
    };
    event_loop.run_app(&mut app).map_err(|error| format!("the window failed: {error}"))?;
    app.failure.map_or(Ok(()), Err)
}

/// Ctrl-C closes the window in good order, so that a recording is kept. A second one does not wait.
fn catch_interrupts() -> Arc<AtomicBool> {
    let is_interrupted = Arc::<AtomicBool>::default();
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register_conditional_default(signal, is_interrupted.clone()).ok();
        signal_hook::flag::register(signal, is_interrupted.clone()).ok();
    }
    is_interrupted
}

fn open_pads() -> Option<gilrs::Gilrs> {
    // The default filters have a dead zone of their own, under ours.
    let pads = gilrs::GilrsBuilder::new().with_default_filters(false).build();
    match &pads {
        Ok(pads) if pads.gamepads().next().is_some() => {}
        Ok(_) => tracing::info!("no gamepad; one can be plugged in at any time"),
        Err(error) => tracing::info!("no gamepad: {error}"),
    }
    pads.ok()
}

impl App<'_> {
    fn redraw(&mut self) -> Result<(), String> {
        self.live.poll()?;
        self.read_pads();
        self.drop_paused_presses();
        let now = Instant::now();
        let seconds = (now - std::mem::replace(&mut self.last_frame, now)).as_secs_f32();
        let mut frame = Frame::default();
        let Some(window) = &mut self.window else { return Ok(()) };
        let mut wants_pointer = false;
        if let Some(play) = &mut self.live.play {
            for asked in std::mem::take(&mut play.devices.shell) {
                match asked {
                    Shell::Help => self.screens.shows_help ^= true,
                    Shell::Retry => play.restart()?,
                }
            }
            play.follow_marks()?;
            play.advance(seconds, &mut self.on_tick);
            frame = play.frame();
            self.speakers.play(&frame, &play.bout.sim.content().cues);
            window.set_title(&play.bout.sim.content().title);
            wants_pointer = !play.transport.is_paused
                && play.bout.is_played_by_person()
                && self.live.errors.is_empty();
        }
        window.hold_pointer(wants_pointer && self.has_focus && !self.screens.debugger.is_open);
        window.draw(&frame, |context, stats| {
            self.screens.draw(context, self.live, &frame.camera, stats)
        })?;
        if let Some(play) = &mut self.live.play {
            play.devices.yield_to(self.screens.debugger.is_open.then(|| window.context()));
        }
        Ok(())
    }

    fn read_pads(&mut self) {
        use gilrs::Filter;
        let Some(pads) = &mut self.pads else { return };
        while let Some(event) =
            pads.next_event().filter_ev(&gilrs::ev::filter::axis_dpad_to_button, pads)
        {
            if let Some(play) = self.live.play.as_mut().filter(|_| self.has_focus) {
                play.devices.pad_event(event.id.into(), event.event);
            }
        }
    }

    fn input(&mut self, event: &WindowEvent) {
        if let WindowEvent::Focused(has_focus) = *event {
            self.has_focus = has_focus;
        }
        let Some(play) = &mut self.live.play else { return };
        match *event {
            WindowEvent::Focused(false) => play.devices.forget(),
            // Synthetic releases come with a loss of focus, and would fire a charged attack.
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(code), state, repeat: false, .. },
                is_synthetic: false,
                ..
            } => match (code, state.is_pressed()) {
                (KeyCode::F1, true) => self.screens.debugger.is_open ^= true,
                (KeyCode::Escape, true) if self.screens.shows_help => {
                    self.screens.shows_help = false
                }
                (KeyCode::Escape, true) => play.transport.is_paused ^= true,
                (code, is_down) => play.devices.key(code, is_down),
            },
            WindowEvent::MouseInput { button, state, .. } => {
                play.devices.mouse_button(button, state.is_pressed())
            }
            WindowEvent::MouseWheel { delta, .. } => play.devices.wheel(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches,
                MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / NOTCH,
            }),
            _ => {}
        }
        self.drop_paused_presses();
    }

    /// The debugger's pause keeps them, so that a move can be stepped through from its input.
    fn drop_paused_presses(&mut self) {
        let paused = self.live.play.as_mut().filter(|play| play.transport.is_paused);
        if let Some(play) = paused.filter(|_| !self.screens.debugger.is_open) {
            play.devices.drop_presses();
        }
    }

    fn stop_on(&mut self, result: Result<(), String>, event_loop: &ActiveEventLoop) {
        if let Err(failure) = result {
            self.failure = Some(failure);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            let opened = GameWindow::open(event_loop).map(|window| self.window = Some(window));
            self.stop_on(opened, event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(window) = &mut self.window {
            window.show_egui(&event, self.screens.debugger.is_open);
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            _ if self.is_interrupted.load(Ordering::Relaxed) => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let drawn = self.redraw();
                self.stop_on(drawn, event_loop);
            }
            _ => self.input(&event),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta }, Some(play)) = (event, &mut self.live.play)
            && self.window.as_ref().is_some_and(GameWindow::holds_pointer)
        {
            play.move_mouse(Vec2::new(delta.0 as f32, delta.1 as f32));
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the display that it is on.
        self.window = None;
    }
}
