//! Plays for minutes on imaginary machines. Their times are in milliseconds.

use super::*;

#[derive(Clone, Copy)]
struct Machine {
    /// For `high`, `medium` and `low`.
    gpu: [f32; 3],
    cpu: f32,
    /// The display's rate, or `None` with vsync off.
    hertz: Option<f32>,
    /// A browser has no timers, and does not know the display's rate.
    is_browser: bool,
    size: [u32; 2],
}

const DESKTOP: Machine = Machine {
    gpu: [8.0, 4.0, 1.0],
    cpu: 3.0,
    hertz: Some(60.0),
    is_browser: false,
    size: [1920, 1080],
};
const BROWSER: Machine = Machine { is_browser: true, ..DESKTOP };

impl Machine {
    /// Returns the presets that are changed to.
    fn play(self, auto: &mut AutoQuality, seconds: f32) -> String {
        let (mut changes, mut played) = (Vec::new(), 0.0);
        let refresh = self.hertz.map(f32::recip);
        while played < seconds {
            let (gpu, cpu) = (self.gpu[auto.preset] / 1e3, self.cpu / 1e3);
            let work = gpu.max(cpu);
            let interval = refresh.map_or(work, |refresh| (work / refresh).ceil() * refresh);
            let frame = FrameTime { interval, cpu, gpu: Some(gpu).filter(|_| !self.is_browser) };
            if auto.add_frame(frame, self.size, || refresh.filter(|_| !self.is_browser)) {
                changes.push(auto.quality().name);
            }
            played += interval;
        }
        changes.join(" ")
    }

    fn changes(self) -> String {
        self.play(&mut AutoQuality::new(false), 200.0)
    }
}

#[test]
fn a_fast_gpu_keeps_the_best_on_any_display_and_with_a_slow_cpu() {
    for hertz in [None, Some(30.0), Some(50.0), Some(60.0), Some(144.0)] {
        assert_eq!(Machine { hertz, ..DESKTOP }.changes(), "", "{hertz:?}");
    }
    assert_eq!(Machine { hertz: Some(144.0), gpu: [13.0, 6.0, 1.0], ..BROWSER }.changes(), "");
    assert_eq!(Machine { cpu: 60.0, ..BROWSER }.changes(), "");
}

#[test]
fn a_slow_gpu_goes_down_within_seconds_and_no_further_than_it_must() {
    for (gpu, expected) in [
        ([30.0, 14.0, 2.0], "medium"),
        ([70.0, 30.0, 3.0], "medium"),
        ([200.0, 90.0, 9.0], "medium low"),
        ([90.0, 85.0, 9.0], "medium low"),
    ] {
        for hertz in [None, Some(60.0), Some(144.0)] {
            let (machine, mut auto) = (Machine { gpu, hertz, ..DESKTOP }, AutoQuality::new(false));
            assert_eq!(machine.play(&mut auto, 8.0), expected, "{gpu:?} at {hertz:?}");
            assert_eq!(machine.play(&mut auto, 100.0), "", "{gpu:?} at {hertz:?}");
        }
    }
}

#[test]
fn a_limit_that_is_not_the_gpu_is_found_once_and_the_best_comes_back() {
    assert_eq!(Machine { hertz: Some(30.0), ..BROWSER }.changes(), "medium high");
    assert_eq!(Machine { hertz: Some(20.0), ..BROWSER }.changes(), "medium low high");
    assert_eq!(Machine { cpu: 20.0, ..DESKTOP }.changes(), "medium high");
}

#[test]
fn a_passing_load_is_recovered_from_but_a_preset_that_fails_twice_is_left() {
    let slow = Machine { gpu: [30.0, 14.0, 2.0], ..BROWSER };
    let mut auto = AutoQuality::new(false);
    assert_eq!(slow.play(&mut auto, 10.0), "medium");
    assert_eq!(BROWSER.play(&mut auto, 100.0), "high");

    let mut auto = AutoQuality::new(false);
    assert_eq!(slow.play(&mut auto, 300.0), "medium high medium");
    assert_eq!(Machine { size: [1280, 720], ..BROWSER }.play(&mut auto, 100.0), "high");
}

#[test]
fn hitches_and_a_hidden_window_change_nothing() {
    let mut auto = AutoQuality::new(false);
    for frame in 0..5000 {
        let (interval, cpu) = match frame % 500 {
            0..20 => (0.3, 0.29),
            100 => (60.0, 0.003),
            200..300 if frame % 5 == 0 => (0.4, 0.003),
            400..450 => {
                auto.interrupt();
                (1.0, 0.003)
            }
            _ => (1.0 / 60.0, 0.003),
        };
        assert!(!auto.add_frame(FrameTime { interval, cpu, gpu: None }, [1280, 720], || None));
    }
}

#[test]
fn a_software_adapter_starts_low_and_stays_there() {
    let mut auto = AutoQuality::new(true);
    assert_eq!(Machine { gpu: [900.0, 500.0, 15.0], ..DESKTOP }.play(&mut auto, 100.0), "");
    assert_eq!(auto.quality(), Quality::LOW);
}
