//! Frames one model under a neutral light.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3};

use super::Posed;
use crate::content::{Color, Environment};
use crate::scene::{Camera, Frame};

const FIELD_OF_VIEW: f32 = 0.5;
/// The share of the picture that the model may fill.
const FILL: f32 = 0.9;

pub fn frame(posed: &Posed, aspect: f32) -> Result<Frame, String> {
    if posed.model.parts.is_empty() {
        return Err("the model has no meshes to draw; leave out --out to list what it has".into());
    }
    // Brought to one size at the origin, a model in any units gets the same light and shadow.
    let bounds = posed.bounds();
    let fit = Affine3A::from_scale(Vec3::splat(2.0 / bounds.size().length().max(1e-12)))
        * Affine3A::from_translation(-bounds.centre());
    let joints: Vec<_> = posed.joints.iter().map(|joint| fit * *joint).collect();

    let mut frame = Frame {
        camera: camera(posed, &joints, aspect),
        environment: studio(),
        shadow_focus: (Vec3::ZERO, 1.0),
        ..Frame::default()
    };
    frame.add(&posed.model, &joints, &posed.morph_weights);
    Ok(frame)
}

/// From the front, a little above and to one side, and as near as shows every vertex.
fn camera(Posed { model, morph_weights, .. }: &Posed, joints: &[Affine3A], aspect: f32) -> Camera {
    let rotation = Quat::from_rotation_y(PI + 0.45) * Quat::from_rotation_x(0.28);
    let slope = (FIELD_OF_VIEW / 2.0).tan() * FILL;
    let mut distance = 1.1_f32;
    for part in &model.parts {
        for primitive in &model.meshes[part.mesh].primitives {
            for position in model.positions(part, primitive, joints, morph_weights) {
                let seen = rotation.inverse() * position;
                distance = distance.max((seen.x.abs() / aspect).max(seen.y.abs()) / slope - seen.z);
            }
        }
    }
    let position = rotation * Vec3::NEG_Z * distance;
    Camera { position, rotation, field_of_view: FIELD_OF_VIEW, ..Camera::default() }
}

fn studio() -> Environment {
    let mut look = Environment {
        sun_azimuth: -25.0,
        sun_elevation: 48.0,
        sun_color: Color::from_hex(0xffffff),
        sky_color: Color::from_hex(0xb8babf),
        horizon_color: Color::from_hex(0x74777e),
        ground_color: Color::from_hex(0x626262),
        ..Environment::default()
    };
    (look.ambient_strength.0, look.haze_distance.0) = (1.5, f32::MAX);
    (look.clouds.0, look.bloom.0, look.exposure.0) = (0.0, 0.15, 0.8);
    look
}
