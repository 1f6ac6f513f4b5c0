//! meshopt's `QUATERNION` filter. The library's own rounds differently on Arm, and rotations decide fights.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::math::FloatOps;

/// Each key holds its three smallest components, and then their scale and the place of the largest.
/// It becomes a unit quaternion of normalised shorts.
pub fn decode(keys: &mut [[i16; 4]]) {
    for key in keys {
        let [a, b, c, last] = *key;
        let unit = FRAC_1_SQRT_2 / f32::from(last | 3);
        let [a, b, c] = [a, b, c].map(|component| f32::from(component) * unit);
        let largest = (1.0 - a * a - b * b - c * c).at_least(0.0).sqrt();
        *key = [largest, a, b, c].map(|component| (component * f32::from(i16::MAX)).round() as i16);
        key.rotate_right((last & 3) as usize);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    #[expect(unsafe_code, reason = "meshopt has no safe wrapper for its filters")]
    fn it_agrees_with_meshopt_but_for_rounding() {
        let mut random = fastrand::Rng::with_seed(1);
        let any = |place: i16| {
            let [a, b, c] = [(); 3].map(|()| random.i16(-1400..1400));
            [a, b, c, 2044 | place & 3]
        };
        let mut ours: Vec<[i16; 4]> = (0..400).map(any).collect();
        let mut theirs = ours.clone();
        super::decode(&mut ours);
        // SAFETY: the pointer is to so many keys of eight bytes each.
        unsafe { meshopt::ffi::meshopt_decodeFilterQuat(theirs.as_mut_ptr().cast(), 400, 8) };
        let pairs = ours.as_flattened().iter().zip(theirs.as_flattened());
        assert!(pairs.into_iter().all(|(ours, theirs)| ours.abs_diff(*theirs) <= 1));
    }
}
