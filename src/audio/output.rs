//! Plays through the sound device, and keeps trying to open one while there is none.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use glam::Vec2;

use super::device;
use super::mixer::{Mixer, UserVolumes};
use super::voice::{Voice, VoiceInfo};
use crate::content::{Cue, Table};
use crate::scene::Frame;

const CHECK_INTERVAL: Duration = Duration::from_secs(1);

pub struct AudioOutput {
    shared: SharedMixer,
    /// Dropping this ends the thread that holds the device.
    _keep_alive: mpsc::Sender<()>,
}

impl AudioOutput {
    /// Opening a device can block for seconds, so it happens on a separate thread.
    pub fn open() -> Self {
        let (shared, (keep_alive, dropped)) = (SharedMixer::default(), mpsc::channel());
        let monitored = shared.clone();
        let run_monitor = move || {
            let mut monitor = DeviceMonitor::new(monitored);
            loop {
                if let Some(outage) = monitor.check(device::open) {
                    tracing::warn!("playing without sound until a device appears: {outage}");
                }
                if dropped.recv_timeout(CHECK_INTERVAL) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
            }
        };
        if let Err(error) = std::thread::Builder::new().name("speakers".into()).spawn(run_monitor) {
            tracing::warn!("playing without sound: {error}");
        }
        Self { shared, _keep_alive: keep_alive }
    }

    /// Call this once per rendered frame.
    pub fn play(&mut self, frame: &Frame, cues: &Table<Cue>, volumes: UserVolumes) {
        if let Some(mixer) = &mut self.shared.lock().mixer {
            mixer.volumes = volumes;
        }
        self.shared.play(frame, cues);
    }

    /// Describes the playing voices. `None` while there is no device.
    pub fn voices(&self) -> Option<Vec<VoiceInfo>> {
        Some(self.shared.lock().mixer.as_ref()?.voices.iter().map(Voice::info).collect())
    }
}

/// The mixer, shared between the game, which updates it, and the device's thread, which reads
/// samples from it.
#[derive(Clone, Default)]
pub struct SharedMixer(Arc<Mutex<SharedState>>);

#[derive(Default)]
struct SharedState {
    /// `None` while there is no device, so that sounds do not pile up until it returns.
    mixer: Option<Mixer>,
    /// Whether the device has requested samples since the last check.
    was_read: bool,
    failure: Option<String>,
}

impl SharedMixer {
    fn lock(&self) -> MutexGuard<'_, SharedState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn play(&self, frame: &Frame, cues: &Table<Cue>) {
        if let Some(mixer) = &mut self.lock().mixer {
            mixer.update(frame, cues);
        }
    }

    pub fn read_samples(&self, rate: u32, out: &mut [Vec2]) {
        let mut state = self.lock();
        state.was_read = true;
        match &mut state.mixer {
            Some(mixer) => mixer.mix(rate, out),
            None => out.fill(Vec2::ZERO),
        }
    }

    /// Reports that the device has stopped permanently.
    pub fn fail(&self, reason: String) {
        self.lock().failure = Some(reason);
    }
}

/// Holds the open device, and replaces it when it fails.
pub struct DeviceMonitor<Stream> {
    shared: SharedMixer,
    stream: Option<Stream>,
    in_outage: bool,
}

impl<Stream> DeviceMonitor<Stream> {
    pub fn new(shared: SharedMixer) -> Self {
        Self { shared, stream: None, in_outage: false }
    }

    /// Opens or polls the device. Returns the reason for an outage only once, when it begins.
    pub fn check(
        &mut self,
        open: impl FnOnce(SharedMixer) -> Result<Stream, String>,
    ) -> Option<String> {
        let outage = if self.stream.is_some() { self.poll() } else { self.connect(open).err() };
        outage.filter(|_| !std::mem::replace(&mut self.in_outage, true))
    }

    fn connect(
        &mut self,
        open: impl FnOnce(SharedMixer) -> Result<Stream, String>,
    ) -> Result<(), String> {
        *self.shared.lock() = SharedState::default();
        self.stream = Some(open(self.shared.clone())?);
        self.shared.lock().mixer = Some(Mixer::for_device());
        Ok(())
    }

    fn poll(&mut self) -> Option<String> {
        let mut state = self.shared.lock();
        if let Some(failure) = state.failure.take() {
            state.mixer = None;
            // Closing a stream waits for its thread, which may be waiting for the lock.
            drop(state);
            self.stream = None;
            return Some(failure);
        }
        if std::mem::take(&mut state.was_read) {
            self.in_outage = false;
        } else {
            // The device has stalled. Clear the voices, so that it does not play old sounds when it
            // resumes.
            state.mixer = Some(Mixer::for_device());
        }
        None
    }
}
