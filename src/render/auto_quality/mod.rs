//! Chooses a quality preset from the time that a window's frames take.
//!
//! Vsync hides how much time is to spare, and a browser may have no GPU timers. So it starts from the
//! best preset, goes down while frames are slow, and goes back if that has not made them faster.

#[cfg(test)]
mod tests;

use super::quality::Quality;

/// From the best down, each with the seconds per frame beyond which the next is tried. `low` looks
/// much worse than `medium`, so 30 frames a second is enough to stay out of it.
const PRESETS: [(Quality, f32); 3] =
    [(Quality::HIGH, 1.0 / 48.0), (Quality::MEDIUM, 1.0 / 27.0), (Quality::LOW, f32::INFINITY)];
/// A measurement takes a second, and at least this many frames.
const MIN_FRAMES: usize = 8;
/// These frames after a change are ignored, because they compile shaders and upload models.
const WARM_UP_FRAMES: u32 = 3;
/// The fraction of a measurement's frames that count. The slowest are left out as hitches.
const STEADY_FRACTION: f32 = 0.75;
/// This many slow measurements in a row lower the quality.
const SLOW_MEASUREMENTS: u32 = 2;
/// This many fast ones in a row raise it.
const FAST_MEASUREMENTS: u32 = 30;
/// A preset that has been too slow this many times is not tried again at this size of window.
const MAX_FAILURES: u32 = 2;
/// Two frame times differ only if one is this many times the other.
const MARGIN: f32 = 1.15;

/// The times are in seconds.
#[derive(Clone, Copy)]
pub struct FrameTime {
    /// Since the last frame.
    pub interval: f32,
    /// The CPU's work, without its waits for the GPU and the display.
    pub cpu: f32,
    /// The GPU's work, if it has timers. They may read low, so they only prevent a rise.
    pub gpu: Option<f32>,
}

pub struct AutoQuality {
    /// An index into [`PRESETS`].
    preset: usize,
    failures: [u32; PRESETS.len()],
    /// The window's pixels when the failures began to be counted.
    pixels: f32,
    /// A frame time that no preset improves on, such as that of a browser that is saving power.
    floor: f32,
    /// The preset that has been left and its frame time, until a lower one proves faster.
    trial: Option<(usize, f32)>,
    frames: Vec<FrameTime>,
    frames_to_skip: u32,
    slow_count: u32,
    fast_count: u32,
}

impl AutoQuality {
    /// A software adapter could take a minute to measure the better presets.
    pub fn new(is_software: bool) -> Self {
        Self {
            preset: if is_software { PRESETS.len() - 1 } else { 0 },
            failures: Default::default(),
            pixels: 0.0,
            floor: 0.0,
            trial: None,
            frames: Vec::new(),
            frames_to_skip: WARM_UP_FRAMES,
            slow_count: 0,
            fast_count: 0,
        }
    }

    pub fn quality(&self) -> Quality {
        PRESETS[self.preset].0
    }

    /// Starts to measure afresh, because the frames so far say nothing about the next.
    pub fn interrupt(&mut self) {
        self.frames.clear();
        (self.frames_to_skip, self.slow_count, self.fast_count) = (WARM_UP_FRAMES, 0, 0);
    }

    /// Returns whether the quality has changed. `refresh` gives the seconds between the display's
    /// refreshes, if the system knows them.
    pub fn add_frame(
        &mut self,
        frame: FrameTime,
        [width, height]: [u32; 2],
        refresh: impl FnOnce() -> Option<f32>,
    ) -> bool {
        let pixels = width as f32 * height as f32;
        if !(self.pixels / 1.5..self.pixels * 1.5).contains(&pixels) {
            (self.pixels, self.failures, self.trial) = (pixels, Default::default(), None);
            self.interrupt();
        }
        let Some(measured) = self.measure(frame) else { return false };
        let next = self.choose(measured, refresh);
        let has_changed = std::mem::replace(&mut self.preset, next) != next;
        if has_changed {
            self.interrupt();
        }
        has_changed
    }

    /// Returns the mean of the steady frames, once there are enough.
    fn measure(&mut self, frame: FrameTime) -> Option<FrameTime> {
        if self.frames_to_skip > 0 {
            self.frames_to_skip -= 1;
            return None;
        }
        self.frames.push(frame);
        let seconds: f32 = self.frames.iter().map(|frame| frame.interval).sum();
        if self.frames.len() < MIN_FRAMES || seconds < 1.0 {
            return None;
        }
        self.frames.sort_by(|a, b| a.interval.total_cmp(&b.interval));
        let steady = &self.frames[..(self.frames.len() as f32 * STEADY_FRACTION) as usize];
        let mean = |time: fn(&FrameTime) -> f32| {
            steady.iter().map(time).sum::<f32>() / steady.len() as f32
        };
        let (interval, cpu) = (mean(|frame| frame.interval), mean(|frame| frame.cpu));
        self.frames.clear();
        Some(FrameTime { interval, cpu, gpu: frame.gpu })
    }

    fn choose(&mut self, measured: FrameTime, refresh: impl FnOnce() -> Option<f32>) -> usize {
        let (FrameTime { interval, cpu, .. }, preset) = (measured, self.preset);
        if let Some((left, before)) = self.trial.take() {
            if interval * MARGIN < before || interval <= PRESETS[left].1 {
                self.failures[left..preset].iter_mut().for_each(|count| *count += 1);
            } else if interval > PRESETS[preset].1 {
                self.trial = Some((left, before));
                return preset + 1;
            } else {
                self.floor = before.max(interval);
                return left;
            }
        }
        let is_slow = interval > PRESETS[preset].1
            && interval > cpu.max(self.floor) * MARGIN
            && refresh().is_none_or(|refresh| interval > refresh * MARGIN);
        self.slow_count = if is_slow { self.slow_count + 1 } else { 0 };
        self.fast_count = if self.may_rise(measured) { self.fast_count + 1 } else { 0 };
        if self.slow_count >= SLOW_MEASUREMENTS {
            self.trial = Some((preset, interval));
            return preset + 1;
        }
        preset - usize::from(self.fast_count >= FAST_MEASUREMENTS)
    }

    fn may_rise(&self, FrameTime { interval, gpu, .. }: FrameTime) -> bool {
        let Some(better) = self.preset.checked_sub(1) else { return false };
        let (quality, max_interval) = PRESETS[better];
        let pixels = |quality: Quality| self.pixels.min(quality.max_pixels as f32);
        // Each preset costs about twice as much for a pixel as the one below.
        let cost = 2.0 * pixels(quality) / pixels(self.quality());
        self.failures[better] < MAX_FAILURES
            && interval <= max_interval
            && gpu.is_none_or(|gpu| gpu * cost <= max_interval)
    }
}
