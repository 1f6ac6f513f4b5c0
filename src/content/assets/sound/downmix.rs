//! Mixes surround sound down to stereo, with the coefficients of ITU-R BS.775.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec2;
use symphonia::core::audio::{Channels, Position};

const CENTRE: Vec2 = Vec2::splat(FRAC_1_SQRT_2);
const LEFT_SURROUND: Vec2 = Vec2::new(FRAC_1_SQRT_2, 0.0);
const RIGHT_SURROUND: Vec2 = Vec2::new(0.0, FRAC_1_SQRT_2);
const REAR_CENTRE: Vec2 = Vec2::splat(0.5);
const LOW_FREQUENCY: Vec2 = Vec2::ZERO;

/// How much of each channel goes to the left and to the right. Channels past the end are left out.
pub fn gains(channels: &Channels, lacks_speakers: bool) -> Vec<Vec2> {
    match channels {
        Channels::Positioned(speakers) if !lacks_speakers => speakers.iter().map(gain).collect(),
        // The first channel of an ambisonic sound is the whole sound, with no direction.
        Channels::Ambisonic(_) | Channels::Custom(_) => vec![Vec2::ONE],
        _ => usual_gains(channels.count()),
    }
}

fn gain(speaker: Position) -> Vec2 {
    use Position as At;
    match speaker {
        At::FRONT_LEFT | At::FRONT_LEFT_CENTER | At::FRONT_LEFT_WIDE => Vec2::X,
        At::FRONT_RIGHT | At::FRONT_RIGHT_CENTER | At::FRONT_RIGHT_WIDE => Vec2::Y,
        At::FRONT_CENTER => CENTRE,
        At::LFE1 | At::LFE2 => LOW_FREQUENCY,
        At::REAR_LEFT | At::SIDE_LEFT | At::BOTTOM_FRONT_LEFT => LEFT_SURROUND,
        At::TOP_FRONT_LEFT | At::TOP_SIDE_LEFT | At::TOP_REAR_LEFT => LEFT_SURROUND,
        At::REAR_RIGHT | At::SIDE_RIGHT | At::BOTTOM_FRONT_RIGHT => RIGHT_SURROUND,
        At::TOP_FRONT_RIGHT | At::TOP_SIDE_RIGHT | At::TOP_REAR_RIGHT => RIGHT_SURROUND,
        _ => REAR_CENTRE,
    }
}

/// For a file that names no speakers: 3.0, quadraphonic, 5.0, 5.1, 6.1, 7.1 and so on.
fn usual_gains(count: usize) -> Vec<Vec2> {
    let middle: &[Vec2] = match count {
        4 => &[],
        3 | 5 => &[CENTRE],
        7 => &[CENTRE, LOW_FREQUENCY, REAR_CENTRE],
        _ => &[CENTRE, LOW_FREQUENCY],
    };
    let surrounds = [LEFT_SURROUND, RIGHT_SURROUND].iter().cycle();
    [Vec2::X, Vec2::Y].iter().chain(middle).chain(surrounds).take(count).copied().collect()
}
