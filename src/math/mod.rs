//! Arithmetic that gives the same bits on every machine. `clippy.toml` lists what it replaces.
//!
//! The standard library leaves trigonometry and powers to the system, and systems differ in the
//! last bit. One such bit is enough to turn a fight that was won into one that is lost.
//!
//! Units are metres and seconds. The axes are right-handed, with Y up and +Z forward, and a yaw of
//! +90 degrees turns +Z into +X.

mod affine;
mod bounds;
pub mod time;
mod transform;

pub use affine::compose;
pub use bounds::Bounds;
pub use libm::{
    asinf as asin, cosf as cos, expf as exp, powf, sincosf as sin_cos, sinf as sin, tanf as tan,
};
pub use transform::{Transform, facing, heading, rigid, turn_between, yaw_of};

/// The sign of a zero is ignored, since libraries may yield either and it would flip a half turn.
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y + 0.0, x + 0.0)
}

/// Stands in for the methods of floats whose results are left to the processor or the optimiser.
pub trait FloatOps {
    /// As `f32::max`, but of 0 and -0 it always takes `limit`.
    fn at_least(self, limit: Self) -> Self;
    /// As `f32::min`, but of 0 and -0 it always takes `limit`.
    fn at_most(self, limit: Self) -> Self;
    fn squared(self) -> Self;
    /// By repeated multiplication, for a small exponent.
    fn pow(self, exponent: u32) -> Self;
}

macro_rules! float_ops {
    ($($float:ty),*) => {$(
        impl FloatOps for $float {
            #[inline(always)]
            fn at_least(self, limit: Self) -> Self {
                if self > limit || limit.is_nan() { self } else { limit }
            }

            #[inline(always)]
            fn at_most(self, limit: Self) -> Self {
                if self < limit || limit.is_nan() { self } else { limit }
            }

            #[inline(always)]
            fn squared(self) -> Self {
                self * self
            }

            #[inline(always)]
            fn pow(self, exponent: u32) -> Self {
                (0..exponent).fold(1.0, |product, _| product * self)
            }
        }
    )*};
}

float_ops!(f32, f64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_settle_the_sign_of_zero_and_pass_over_nan() {
        for (value, limit) in [(0.0_f32, -0.0_f32), (-0.0, 0.0)] {
            assert_eq!(value.at_least(limit).to_bits(), limit.to_bits());
            assert_eq!(value.at_most(limit).to_bits(), limit.to_bits());
        }
        assert_eq!([f32::NAN.at_least(2.0), 2.0.at_least(f32::NAN), 1.0.at_least(2.0)], [2.0; 3]);
        assert_eq!([f32::NAN.at_most(2.0), 2.0.at_most(f32::NAN), 3.0.at_most(2.0)], [2.0; 3]);
    }

    #[test]
    fn straight_behind_is_one_angle_whatever_the_sign_of_zero() {
        assert_eq!([atan2(0.0, -1.0), atan2(-0.0, -1.0)], [std::f32::consts::PI; 2]);
    }
}
