//! meshopt's `QUATERNION` filter. The library's version rounds differently on Arm, and the
//! simulation depends on these rotations, so it would not be deterministic.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::math::FloatOps;

/// Decodes each key in place to a unit quaternion of normalised `i16`s. An encoded key holds the
/// three smallest components, and then a word with their scale and the index of the largest.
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
    fn decoding_matches_meshopt_except_for_rounding() {
        let mut random = fastrand::Rng::with_seed(1);
        let random_key = |largest_index: i16| {
            let [a, b, c] = [(); 3].map(|()| random.i16(-1400..1400));
            [a, b, c, 2044 | largest_index & 3]
        };
        let mut ours: Vec<[i16; 4]> = (0..400).map(random_key).collect();
        let mut theirs = ours.clone();
        super::decode(&mut ours);
        // SAFETY: the pointer is to 400 keys of eight bytes each.
        unsafe { meshopt::ffi::meshopt_decodeFilterQuat(theirs.as_mut_ptr().cast(), 400, 8) };
        let pairs = ours.as_flattened().iter().zip(theirs.as_flattened());
        assert!(pairs.into_iter().all(|(ours, theirs)| ours.abs_diff(*theirs) <= 1));
    }
}
