//! The event loop, which connects the window, the devices and the speakers to the [`Shell`].

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod cursor_grab;
mod egui_clipboard;
mod game_window;
mod preload;
mod tile_builder;
mod waiting;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use glam::Vec2;
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::window::{Window, WindowAttributes, WindowId};

use super::input::gamepads::Gamepads;
use super::input::layout;
use super::input::wheel::Wheel;
use super::shell::Shell;
use crate::audio::AudioOutput;
use crate::session::launch::catch_interrupts;
use crate::sim::Sim;
#[cfg(target_family = "wasm")]
pub use browser::spawn;
use game_window::GameWindow;
use preload::Preloader;
use tile_builder::TileBuilder;
use waiting::Waiting;

const INITIAL_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
/// For this long after the window moves, pointer movement comes from the window and not the user.
const POINTER_SETTLE_TIME: Duration = Duration::from_millis(300);

struct App<'a> {
    shell: &'a mut Shell,
    on_tick: &'a mut dyn FnMut(&Sim),
    attributes: WindowAttributes,
    window: Option<GameWindow>,
    audio: AudioOutput,
    preloader: Preloader,
    tile_builder: TileBuilder,
    gamepads: Gamepads,
    last_frame: Instant,
    last_drawn: Instant,
    window_moved_at: Instant,
    modifiers: ModifiersState,
    failure: Option<String>,
    is_interrupted: Arc<AtomicBool>,
}

/// Runs the event loop until the window is closed.
pub fn run(shell: &mut Shell, on_tick: &mut dyn FnMut(&Sim)) -> Result<(), String> {
    let event_loop = event_loop()?;
    let mut app =
        App::new(shell, on_tick, Window::default_attributes().with_inner_size(INITIAL_SIZE));
    event_loop.run_app(&mut app).map_err(|error| format!("the window failed: {error}"))?;
    app.failure.map_or(Ok(()), Err)
}

fn event_loop() -> Result<EventLoop<()>, &'static str> {
    let mut builder = EventLoop::builder();
    // On Windows the program runs on a second thread, which has a larger stack.
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
    // The default menu's Quit ends the process before progress and the recording are saved.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    builder.build().map_err(|error| match error {
        EventLoopError::RecreationAttempt => "a program can open its window only once",
        _ => {
            "there is no display to open a window on; `quillon sim` and `quillon capture` need none"
        }
    })
}

impl<'a> App<'a> {
    fn new(
        shell: &'a mut Shell,
        on_tick: &'a mut dyn FnMut(&Sim),
        attributes: WindowAttributes,
    ) -> Self {
        Self {
            shell,
            on_tick,
            attributes,
            window: None,
            audio: AudioOutput::open(),
            preloader: Preloader::default(),
            tile_builder: TileBuilder::default(),
            gamepads: Gamepads::open(),
            last_frame: Instant::now(),
            last_drawn: Instant::now(),
            window_moved_at: Instant::now(),
            modifiers: ModifiersState::empty(),
            failure: None,
            is_interrupted: catch_interrupts(),
        }
    }

    fn take_elapsed_seconds(&mut self) -> f32 {
        let now = Instant::now();
        (now - std::mem::replace(&mut self.last_frame, now)).as_secs_f32()
    }

    fn redraw(&mut self) -> Result<(), String> {
        let (seconds, shell) = (self.take_elapsed_seconds(), &mut *self.shell);
        shell.read_pads(seconds, std::iter::from_fn(|| self.gamepads.next_event()));
        shell.profile.hardware.lacks_rumble = !self.gamepads.has_rumble;
        #[cfg(target_family = "wasm")]
        browser::follow_escape(shell);
        let mut frame = shell.advance(seconds, &mut self.on_tick)?;
        let play = shell.live.play.as_ref();
        frame.preload = play.and_then(|play| self.preloader.update(&play.session.sim));
        if let Some(play) = play {
            self.tile_builder.update(&play.session.sim, play.viewer());
        }
        while let Some((pad, pulse)) = shell.take_rumble() {
            self.gamepads.rumble(pad, pulse);
        }
        let Some(window) = &mut self.window else { return Ok(()) };
        if let Some(content) = shell.live.play.as_ref().map(|play| play.session.sim.content()) {
            self.audio.play(&frame, &content.cues, shell.profile.settings.volumes());
            shell.voices = shell.debugger.is_open.then(|| self.audio.voices()).flatten();
            window.update_title_and_icon(content, shell.profile.language(content));
        }
        window.apply_settings(&shell.profile.settings.display)?;
        window.set_cursor_grab(shell.wants_cursor_grab());
        window.draw(&frame, self.last_frame, |context, stats| {
            shell.draw_ui(context, &frame.camera, stats)
        })?;
        let tools = shell.shows_tools().then(|| window.context());
        if let Some(play) = &mut shell.live.play {
            play.people.share_with_debugger(tools);
        }
        Ok(())
    }

    fn handle_input(&mut self, event: &WindowEvent) -> Result<(), String> {
        self.shell.on_file_event(event);
        match (event, &self.window) {
            (&WindowEvent::Focused(has_focus), _) => {
                self.shell.set_focus(has_focus);
                if has_focus {
                    self.shell.read_keyboard_layout();
                }
            }
            (WindowEvent::KeyboardInput { event, is_synthetic: false, .. }, _) => {
                if let Some(press) = layout::unmodified(event, self.modifiers) {
                    self.shell.learn_key(press);
                }
            }
            (WindowEvent::Occluded(true), _) => self.shell.save_now(),
            (&WindowEvent::CursorMoved { position, .. }, Some(window)) => {
                let position = window.normalized_position(position);
                match self.window_moved_at.elapsed() < POINTER_SETTLE_TIME {
                    true => self.shell.menus.navigation.pointer = position,
                    false => self.shell.on_pointer_moved(position),
                }
            }
            (WindowEvent::Moved(_) | WindowEvent::Resized(_), _) => {
                self.window_moved_at = Instant::now();
            }
            _ => {}
        }
        let Some(play) = &mut self.shell.live.play else { return Ok(()) };
        match *event {
            // Losing focus sends synthetic releases, which would fire a charged attack.
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(code), state, repeat: false, .. },
                is_synthetic: false,
                ..
            } => match (code, state.is_pressed()) {
                (KeyCode::F1, is_down) => {
                    self.shell.debugger.is_open ^= is_down && self.shell.has_debugger
                }
                (code, is_down) => play.people.key(code, is_down),
            },
            WindowEvent::MouseInput { button, state, .. } => {
                play.people.mouse_button(button, state.is_pressed())
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let wheel = Wheel {
                    is_accelerated: cfg!(target_os = "macos"),
                    is_shifted: self.modifiers.shift_key(),
                    scale_factor: self.window.as_ref().map_or(1.0, GameWindow::scale_factor),
                };
                play.people.wheel(wheel.notches(delta))
            }
            _ => {}
        }
        // Input is handled at once, so that a click uses the pointer position at the time of the
        // click.
        self.shell.process_input()
    }

    fn is_ending(&self) -> bool {
        self.shell.has_quit || self.is_interrupted.load(Ordering::Relaxed)
    }

    fn is_command_q(&self, key: &KeyEvent) -> bool {
        let is_command = cfg!(target_os = "macos") && self.modifiers.super_key();
        is_command && key.state.is_pressed() && key.logical_key.to_text() == Some("q")
    }

    fn exit_on_error(&mut self, result: Result<(), String>, event_loop: &ActiveEventLoop) {
        if let Err(failure) = result {
            #[cfg(target_family = "wasm")]
            crate::platform::page::show_failure(&failure);
            self.failure = Some(failure);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            let opened = GameWindow::open(
                event_loop,
                self.attributes.clone(),
                &self.shell.profile.settings.display,
            )
            .map(|window| self.window = Some(window));
            self.shell.read_keyboard_layout();
            self.exit_on_error(opened, event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(window) = &mut self.window {
            window.forward_to_egui(&event, self.shell.debugger.is_open);
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            _ if self.is_ending() => event_loop.exit(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { ref event, .. } if self.is_command_q(event) => {
                event_loop.exit()
            }
            WindowEvent::RedrawRequested => {
                let drawn = self.redraw();
                self.last_drawn = Instant::now();
                self.exit_on_error(drawn, event_loop);
            }
            _ => {
                let handled = self.handle_input(&event);
                self.exit_on_error(handled, event_loop);
            }
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta }, Some(play)) = (event, &mut self.shell.live.play)
            && self.window.as_ref().is_some_and(GameWindow::is_cursor_grabbed)
        {
            play.move_mouse(Vec2::new(delta.0 as f32, delta.1 as f32));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let is_online = self.shell.live.play.as_ref().is_some_and(|play| play.network.is_online());
        let time = match Waiting::choose(self.is_ending(), is_online, self.last_drawn.elapsed()) {
            Waiting::Exit => return event_loop.exit(),
            Waiting::Sleep(time) => time,
            Waiting::Advance(time) => {
                let seconds = self.take_elapsed_seconds();
                let advanced = self.shell.advance(seconds, &mut self.on_tick);
                self.exit_on_error(advanced.map(drop), event_loop);
                time
            }
        };
        event_loop.set_control_flow(ControlFlow::wait_duration(time));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must be dropped before its display connection.
        self.window = None;
    }
}
