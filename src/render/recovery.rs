//! Gets a texture to draw to from a surface that may be stale or lost, or on a device that has died.

use std::time::Duration;

use wgpu::CurrentSurfaceTexture as Status;

/// Restarts in a row, with no picture shown between them, after which we give up.
const MAX_RESTARTS: u32 = 20;
/// Each failed restart waits this much longer than the last, as a driver takes seconds to reset.
const BACKOFF: Duration = Duration::from_millis(50);
/// A hidden window has no vertical sync to keep the game from spinning.
pub const HIDDEN_FRAME: Duration = Duration::from_millis(16);

/// What must be done before the next picture, least first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repair {
    Nothing,
    #[default]
    Configure,
    NewSurface,
    NewDevice,
}

/// The part of a window's surface and device that recovery needs.
pub trait Output {
    type Texture;

    fn is_device_lost(&self) -> bool;
    /// Makes a new surface, and perhaps a new device for it.
    fn restart(&mut self, with_device: bool) -> Result<(), String>;
    fn configure(&mut self, size: [u32; 2]) -> Result<(), String>;
    /// wgpu panics unless the surface has been configured.
    fn acquire(&mut self) -> (Option<Self::Texture>, Repair);
    fn rest(&mut self, time: Duration);
}

#[derive(Default)]
pub struct Recovery {
    repair: Repair,
    restarts: u32,
    size: [u32; 2],
}

impl Recovery {
    /// `None` if this picture must be skipped. An error is for good.
    pub fn next_texture<O: Output>(
        &mut self,
        output: &mut O,
        size: [u32; 2],
    ) -> Result<Option<O::Texture>, String> {
        if let Err(error) = self.mend(output, size) {
            if self.restarts >= MAX_RESTARTS {
                return Err(error);
            }
            output.rest(BACKOFF * self.restarts);
            return Ok(None);
        }
        let texture;
        (texture, self.repair) = output.acquire();
        if texture.is_none() && self.repair == Repair::Nothing {
            output.rest(HIDDEN_FRAME);
        }
        Ok(texture)
    }

    pub fn note_picture_shown(&mut self) {
        self.restarts = 0;
    }

    pub fn ask_for(&mut self, repair: Repair) {
        self.repair = self.repair.max(repair);
    }

    fn mend(&mut self, output: &mut impl Output, size: [u32; 2]) -> Result<(), String> {
        if output.is_device_lost() {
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
            output.restart(self.repair == Repair::NewDevice)?;
        }
        if std::mem::replace(&mut self.size, size) != size || self.repair >= Repair::Configure {
            output.configure(size).inspect_err(|_| self.repair = Repair::NewSurface)?;
        }
        Ok(())
    }
}

/// The texture to draw to, if there is one, and what to do before asking for the next.
pub fn accept(status: Status) -> (Option<wgpu::SurfaceTexture>, Repair) {
    match status {
        Status::Success(texture) => (Some(texture), Repair::Nothing),
        Status::Suboptimal(texture) => (Some(texture), Repair::Configure),
        Status::Timeout | Status::Occluded => (None, Repair::Nothing),
        Status::Outdated => (None, Repair::Configure),
        Status::Lost => (None, Repair::NewSurface),
        // This is all that a dying device says, until it is next polled.
        Status::Validation => (None, Repair::NewDevice),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default)]
    struct Fake {
        /// What it answers next, in place of a texture.
        fault: Option<Status>,
        is_lost: bool,
        refusals: u32,
        is_configured: bool,
        log: Vec<&'static str>,
        rested: Duration,
        /// No new device can be had until it has rested for so long.
        reset_time: Duration,
    }

    impl Output for Fake {
        type Texture = ();

        fn is_device_lost(&self) -> bool {
            self.is_lost
        }

        fn restart(&mut self, with_device: bool) -> Result<(), String> {
            self.log.push(if with_device { "device" } else { "surface" });
            if self.rested < self.reset_time {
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
            self.fault.take().map_or((Some(()), Repair::Nothing), |fault| (None, accept(fault).1))
        }

        fn rest(&mut self, time: Duration) {
            self.rested += time;
        }
    }

    fn shows(recovery: &mut Recovery, fake: &mut Fake) -> Result<bool, String> {
        let texture = recovery.next_texture(fake, [8, 8])?;
        Ok(texture.map(|()| recovery.note_picture_shown()).is_some())
    }

    #[test]
    fn every_status_costs_one_picture_even_on_the_first_frame() {
        for good_frames in [0, 3] {
            let faults: [(_, &[&str]); 5] = [
                (Status::Timeout, &[]),
                (Status::Occluded, &[]),
                (Status::Outdated, &["configure"]),
                (Status::Lost, &["surface", "configure"]),
                (Status::Validation, &["device", "configure"]),
            ];
            for (fault, repairs) in faults {
                let (mut recovery, mut fake) = Default::default();
                assert!((0..good_frames).all(|_| shows(&mut recovery, &mut fake) == Ok(true)));
                fake.fault = Some(fault);
                assert_eq!(
                    [(); 3].map(|()| shows(&mut recovery, &mut fake)),
                    [false, true, true].map(Ok)
                );
                assert_eq!(fake.log[1..], *repairs);
            }
        }
    }

    #[test]
    fn a_lost_device_comes_back_any_number_of_times() {
        let (mut recovery, mut fake): (_, Fake) = Default::default();
        for _ in 0..2 * MAX_RESTARTS {
            (fake.is_lost, fake.refusals) = (true, 1);
            assert_eq!([(); 2].map(|()| shows(&mut recovery, &mut fake)), [false, true].map(Ok));
        }
    }

    #[test]
    fn a_driver_is_given_seconds_to_reset_and_then_its_error_is_the_message() {
        for (seconds, outcome) in [(5, Ok(true)), (60, Err("no adapter".into()))] {
            let reset_time = Duration::from_secs(seconds);
            let mut fake = Fake { is_lost: true, reset_time, ..Fake::default() };
            let mut recovery = Recovery::default();
            let mut pictures = (0..100).map(|_| shows(&mut recovery, &mut fake));
            assert_eq!(pictures.find(|shown| *shown != Ok(false)), Some(outcome));
        }
    }

    #[test]
    fn only_a_hidden_window_rests() {
        let (mut recovery, mut fake): (_, Fake) = Default::default();
        fake.fault = Some(Status::Occluded);
        assert_eq!([(); 2].map(|()| shows(&mut recovery, &mut fake)), [false, true].map(Ok));
        assert_eq!(fake.rested, HIDDEN_FRAME);
    }

    #[test]
    fn one_that_never_comes_back_ends_with_a_message() {
        let (mut recovery, mut fake): (_, Fake) = Default::default();
        let failure = (0..100).find_map(|_| {
            fake.fault = Some(Status::Validation);
            shows(&mut recovery, &mut fake).err()
        });
        assert!(failure.unwrap().contains("keeps failing"));
    }
}
