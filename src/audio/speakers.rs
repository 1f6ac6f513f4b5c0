//! Plays through the sound device, and keeps looking for one while there is none.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use glam::Vec2;

use super::device;
use super::mixer::{Mixer, Volumes};
use super::voice::{Heard, Voice};
use crate::content::{Cue, Table};
use crate::scene::Frame;

const CHECK_EVERY: Duration = Duration::from_secs(1);

pub struct Speakers {
    line: Line,
    /// Dropping this ends the thread that holds the device.
    _alive: mpsc::Sender<()>,
}

impl Speakers {
    /// Opening a device can block for seconds, so that happens on a thread of its own.
    pub fn open() -> Self {
        let (line, (alive, dropped)) = (Line::default(), mpsc::channel());
        let watched = line.clone();
        let watch = move || {
            let mut watch = Watch::new(watched);
            loop {
                if let Some(outage) = watch.check(device::open) {
                    tracing::warn!("playing without sound until a device appears: {outage}");
                }
                if dropped.recv_timeout(CHECK_EVERY) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
            }
        };
        if let Err(error) = std::thread::Builder::new().name("speakers".into()).spawn(watch) {
            tracing::warn!("playing without sound: {error}");
        }
        Self { line, _alive: alive }
    }

    /// Call once a picture.
    pub fn play(&mut self, frame: &Frame, cues: &Table<Cue>, volumes: Volumes) {
        if let Some(mixer) = &mut self.line.lock().mixer {
            mixer.volumes = volumes;
        }
        self.line.play(frame, cues);
    }

    /// `None` while there is no device.
    pub fn voices(&self) -> Option<Vec<Heard>> {
        Some(self.line.lock().mixer.as_ref()?.voices.iter().map(Voice::heard).collect())
    }
}

/// Joins the game, which feeds the mixer, to the device, which drains it.
#[derive(Clone, Default)]
pub struct Line(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// `None` with no device, so that sounds do not pile up for its return.
    mixer: Option<Mixer>,
    /// Whether the device has asked for sound since the last check.
    drained: bool,
    failure: Option<String>,
}

impl Line {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn play(&self, frame: &Frame, cues: &Table<Cue>) {
        if let Some(mixer) = &mut self.lock().mixer {
            mixer.update(frame, cues);
        }
    }

    pub fn drain(&self, rate: u32, out: &mut [Vec2]) {
        let mut state = self.lock();
        state.drained = true;
        match &mut state.mixer {
            Some(mixer) => mixer.mix(rate, out),
            None => out.fill(Vec2::ZERO),
        }
    }

    /// The device has stopped for good.
    pub fn fail(&self, reason: String) {
        self.lock().failure = Some(reason);
    }
}

/// Holds the open device, and replaces it when it fails.
pub struct Watch<Stream> {
    line: Line,
    stream: Option<Stream>,
    in_outage: bool,
}

impl<Stream> Watch<Stream> {
    pub fn new(line: Line) -> Self {
        Self { line, stream: None, in_outage: false }
    }

    /// Returns the reason for an outage, once, as it begins.
    pub fn check(&mut self, open: impl FnOnce(Line) -> Result<Stream, String>) -> Option<String> {
        let outage = if self.stream.is_some() { self.inspect() } else { self.connect(open).err() };
        outage.filter(|_| !std::mem::replace(&mut self.in_outage, true))
    }

    fn connect(&mut self, open: impl FnOnce(Line) -> Result<Stream, String>) -> Result<(), String> {
        *self.line.lock() = State::default();
        self.stream = Some(open(self.line.clone())?);
        self.line.lock().mixer = Some(Mixer::default());
        Ok(())
    }

    fn inspect(&mut self) -> Option<String> {
        let mut state = self.line.lock();
        if let Some(failure) = state.failure.take() {
            state.mixer = None;
            // Closing a stream waits for its thread, which may be waiting for the lock.
            drop(state);
            self.stream = None;
            return Some(failure);
        }
        if std::mem::take(&mut state.drained) {
            self.in_outage = false;
        } else {
            // It has stalled, and must not wake to old sounds.
            state.mixer = Some(Mixer::default());
        }
        None
    }
}
