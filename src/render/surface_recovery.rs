//! Acquires a texture from a window's surface, recovering if the surface is outdated or lost, or if
//! the device is lost.

use std::time::Duration;

use wgpu::CurrentSurfaceTexture as Status;

/// Recovery gives up after this many restarts with no frame presented between them.
const MAX_RESTARTS: u32 = 20;
/// Each failed restart waits this much longer than the last, because a driver takes seconds to
/// reset.
const BACKOFF: Duration = Duration::from_millis(50);
/// A hidden window has no vsync to limit the frame rate, so each of its frames sleeps for this
/// long.
pub const HIDDEN_FRAME_TIME: Duration = Duration::from_millis(16);

/// What must be done before the next frame, from the least drastic to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repair {
    Nothing,
    #[default]
    Configure,
    NewSurface,
    NewDevice,
}

/// The operations that recovery needs from a window's surface and device.
pub trait Swapchain {
    type Texture;

    fn is_device_lost(&self) -> bool;
    /// Recreates the surface, and optionally the device.
    fn restart(&mut self, with_device: bool) -> Result<(), String>;
    fn configure(&mut self, size: [u32; 2]) -> Result<(), String>;
    /// wgpu panics unless the surface has been configured.
    fn acquire(&mut self) -> (Option<Self::Texture>, Repair);
    fn sleep(&mut self, time: Duration);
}

#[derive(Default)]
pub struct SurfaceRecovery {
    repair: Repair,
    restarts: u32,
    size: [u32; 2],
}

impl SurfaceRecovery {
    /// Returns `None` if this frame must be skipped. An error is fatal.
    pub fn next_texture<S: Swapchain>(
        &mut self,
        swapchain: &mut S,
        size: [u32; 2],
    ) -> Result<Option<S::Texture>, String> {
        if let Err(error) = self.apply_repair(swapchain, size) {
            if self.restarts >= MAX_RESTARTS {
                return Err(error);
            }
            swapchain.sleep(BACKOFF * self.restarts);
            return Ok(None);
        }
        let texture;
        (texture, self.repair) = swapchain.acquire();
        if texture.is_none() && self.repair == Repair::Nothing {
            swapchain.sleep(HIDDEN_FRAME_TIME);
        }
        Ok(texture)
    }

    pub fn note_frame_presented(&mut self) {
        self.restarts = 0;
    }

    pub fn request(&mut self, repair: Repair) {
        self.repair = self.repair.max(repair);
    }

    fn apply_repair(
        &mut self,
        swapchain: &mut impl Swapchain,
        size: [u32; 2],
    ) -> Result<(), String> {
        if swapchain.is_device_lost() {
            self.repair = Repair::NewDevice;
        }
        if self.repair >= Repair::NewSurface {
            self.restarts += 1;
            if self.restarts > MAX_RESTARTS {
                return Err(
                    "the graphics device keeps failing; start the game again, and if that \
                    does not help, update the graphics driver"
                        .into(),
                );
            }
            swapchain.restart(self.repair == Repair::NewDevice)?;
        }
        if std::mem::replace(&mut self.size, size) != size || self.repair >= Repair::Configure {
            swapchain.configure(size).inspect_err(|_| self.repair = Repair::NewSurface)?;
        }
        Ok(())
    }
}

/// Returns the texture to draw to, if there is one, and the repair that the next frame needs.
pub fn classify_status(status: Status) -> (Option<wgpu::SurfaceTexture>, Repair) {
    match status {
        Status::Success(texture) => (Some(texture), Repair::Nothing),
        Status::Suboptimal(texture) => (Some(texture), Repair::Configure),
        Status::Timeout | Status::Occluded => (None, Repair::Nothing),
        Status::Outdated => (None, Repair::Configure),
        Status::Lost => (None, Repair::NewSurface),
        // A lost device reports only a validation error until it is next polled.
        Status::Validation => (None, Repair::NewDevice),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default)]
    struct FakeSwapchain {
        /// The status that the next `acquire` returns instead of a texture.
        failure: Option<Status>,
        is_lost: bool,
        refusals: u32,
        is_configured: bool,
        log: Vec<&'static str>,
        slept: Duration,
        /// Restarting fails until this much time has been slept.
        reset_time: Duration,
    }

    impl Swapchain for FakeSwapchain {
        type Texture = ();

        fn is_device_lost(&self) -> bool {
            self.is_lost
        }

        fn restart(&mut self, with_device: bool) -> Result<(), String> {
            self.log.push(if with_device { "device" } else { "surface" });
            if self.slept < self.reset_time {
                return Err("no adapter".into());
            }
            (self.is_configured, self.is_lost) = (false, self.is_lost && !with_device);
            Ok(())
        }

        fn configure(&mut self, _: [u32; 2]) -> Result<(), String> {
            self.log.push("configure");
            self.is_configured = self.refusals == 0;
            self.refusals = self.refusals.saturating_sub(1);
            self.is_configured.then_some(()).ok_or("refused".into())
        }

        fn acquire(&mut self) -> (Option<()>, Repair) {
            assert!(self.is_configured && !self.is_lost);
            self.failure
                .take()
                .map_or((Some(()), Repair::Nothing), |failure| (None, classify_status(failure).1))
        }

        fn sleep(&mut self, time: Duration) {
            self.slept += time;
        }
    }

    fn draw_frame(
        recovery: &mut SurfaceRecovery,
        fake: &mut FakeSwapchain,
    ) -> Result<bool, String> {
        let texture = recovery.next_texture(fake, [8, 8])?;
        Ok(texture.map(|()| recovery.note_frame_presented()).is_some())
    }

    #[test]
    fn every_failure_skips_one_frame_even_on_the_first_frame() {
        for good_frames in [0, 3] {
            let failures: [(_, &[&str]); 5] = [
                (Status::Timeout, &[]),
                (Status::Occluded, &[]),
                (Status::Outdated, &["configure"]),
                (Status::Lost, &["surface", "configure"]),
                (Status::Validation, &["device", "configure"]),
            ];
            for (failure, repairs) in failures {
                let (mut recovery, mut fake) = Default::default();
                assert!((0..good_frames).all(|_| draw_frame(&mut recovery, &mut fake) == Ok(true)));
                fake.failure = Some(failure);
                assert_eq!(
                    [(); 3].map(|()| draw_frame(&mut recovery, &mut fake)),
                    [false, true, true].map(Ok)
                );
                assert_eq!(fake.log[1..], *repairs);
            }
        }
    }

    #[test]
    fn a_lost_device_is_recovered_any_number_of_times() {
        let (mut recovery, mut fake): (_, FakeSwapchain) = Default::default();
        for _ in 0..2 * MAX_RESTARTS {
            (fake.is_lost, fake.refusals) = (true, 1);
            assert_eq!(
                [(); 2].map(|()| draw_frame(&mut recovery, &mut fake)),
                [false, true].map(Ok)
            );
        }
    }

    #[test]
    fn a_driver_gets_some_seconds_to_reset_before_its_error_is_reported() {
        for (seconds, expected) in [(5, Ok(true)), (60, Err("no adapter".into()))] {
            let reset_time = Duration::from_secs(seconds);
            let mut fake = FakeSwapchain { is_lost: true, reset_time, ..FakeSwapchain::default() };
            let mut recovery = SurfaceRecovery::default();
            let mut frames = (0..100).map(|_| draw_frame(&mut recovery, &mut fake));
            assert_eq!(frames.find(|result| *result != Ok(false)), Some(expected));
        }
    }

    #[test]
    fn only_a_hidden_window_sleeps() {
        let (mut recovery, mut fake): (_, FakeSwapchain) = Default::default();
        fake.failure = Some(Status::Occluded);
        assert_eq!([(); 2].map(|()| draw_frame(&mut recovery, &mut fake)), [false, true].map(Ok));
        assert_eq!(fake.slept, HIDDEN_FRAME_TIME);
    }

    #[test]
    fn a_device_that_never_recovers_gives_an_error() {
        let (mut recovery, mut fake): (_, FakeSwapchain) = Default::default();
        let failure = (0..100).find_map(|_| {
            fake.failure = Some(Status::Validation);
            draw_frame(&mut recovery, &mut fake).err()
        });
        assert!(failure.unwrap().contains("keeps failing"));
    }
}
