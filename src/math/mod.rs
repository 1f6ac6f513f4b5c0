//! Arithmetic that gives the same bits on every machine. `clippy.toml` lists what it replaces.
//!
//! The standard library leaves trigonometry and powers to the system, and systems differ in the
//! last bit. One such bit is enough to change the outcome of a fight.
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
pub use transform::{Transform, angle_delta, look_rotation, without_scale, yaw_direction, yaw_of};

/// Ignores the sign of a zero. Libraries may yield either sign, and it would flip the result
/// between pi and -pi.
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y + 0.0, x + 0.0)
}

/// Deterministic replacements for the float methods whose results depend on the processor or the
/// optimiser.
pub trait FloatOps {
    /// Like `f32::max`, but always returns `limit` when comparing 0 with -0.
    fn at_least(self, limit: Self) -> Self;
    /// Like `f32::min`, but always returns `limit` when comparing 0 with -0.
    fn at_most(self, limit: Self) -> Self;
    fn squared(self) -> Self;
    /// Uses repeated multiplication, so the exponent should be small.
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
    fn limits_give_zero_a_fixed_sign_and_ignore_nan() {
        for (value, limit) in [(0.0_f32, -0.0_f32), (-0.0, 0.0)] {
            assert_eq!(value.at_least(limit).to_bits(), limit.to_bits());
            assert_eq!(value.at_most(limit).to_bits(), limit.to_bits());
        }
        assert_eq!([f32::NAN.at_least(2.0), 2.0.at_least(f32::NAN), 1.0.at_least(2.0)], [2.0; 3]);
        assert_eq!([f32::NAN.at_most(2.0), 2.0.at_most(f32::NAN), 3.0.at_most(2.0)], [2.0; 3]);
    }

    #[test]
    fn atan2_ignores_the_sign_of_zero() {
        assert_eq!([atan2(0.0, -1.0), atan2(-0.0, -1.0)], [std::f32::consts::PI; 2]);
    }
}
