//! Frames a row of models under a neutral light.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3};

use super::Posed;
use crate::content::{Color, Environment};
use crate::math;
use crate::math::{Bounds, FloatOps};
use crate::scene::{Camera, Frame, Instance};

/// The share of the picture that the model may fill.
const FILL: f32 = 0.9;
/// Between models, in their height.
const GAP: f32 = 0.08;

/// From the front, a little above and to one side. `turn` is in radians.
pub fn frame(row: &[Posed], turn: f32, aspect: f32) -> Result<Frame, String> {
    if row.iter().any(|posed| posed.model.parts.is_empty()) {
        return Err("the model has no meshes to draw; leave out --out to list what it has".into());
    }
    let facing = Quat::from_rotation_y(PI + 0.45);
    // A long lens keeps a deep model from seeming larger than its neighbours.
    let (pitch, field_of_view) = if row.len() == 1 { (0.28, 0.5) } else { (0.1, 0.16) };
    let rotation = facing * Quat::from_rotation_x(pitch);
    let mut frame = Frame {
        camera: Camera { rotation, field_of_view, ..Camera::default() },
        environment: studio(),
        shadow_focus: (Vec3::ZERO, 1.0),
        ..Frame::default()
    };
    let places = line_up(row, facing.inverse() * Quat::from_rotation_y(turn));
    for (posed, place) in row.iter().zip(places) {
        let place = Affine3A::from_quat(facing) * place;
        let joints: Vec<_> = posed.joints.iter().map(|joint| place * *joint).collect();
        frame.add(&posed.model, &joints, &posed.morph_weights);
    }
    frame.camera.position = rotation * Vec3::NEG_Z * distance(&frame, aspect);
    Ok(frame)
}

/// Equally tall, along -X. Brought to one size at the origin, models in any units get the same
/// light and shadow.
fn line_up(row: &[Posed], turn: Quat) -> Vec<Affine3A> {
    let (mut places, mut all, turn) = (Vec::new(), Bounds::EMPTY, Affine3A::from_quat(turn));
    for Posed { model, joints, morph_weights } in row {
        let joints: Vec<_> = joints.iter().map(|joint| turn * *joint).collect();
        let bounds = model.bounds(&joints, morph_weights);
        let height = bounds.size().y.at_least(bounds.size().max_element() * 0.1).at_least(1e-12);
        let corner = bounds.centre().with_x(bounds.max.x).with_y(bounds.min.y);
        let place = Affine3A::from_translation(Vec3::X * (all.min.x.at_most(0.0) - GAP))
            * Affine3A::from_scale(Vec3::splat(height.recip()))
            * Affine3A::from_translation(-corner);
        all = all.union(bounds.transformed(&place));
        places.push(place * turn);
    }
    let fit = Affine3A::from_scale(Vec3::splat(2.0 / all.size().length().at_least(1e-12)))
        * Affine3A::from_translation(-all.centre());
    places.into_iter().map(|place| fit * place).collect()
}

/// As near as shows every vertex.
fn distance(frame: &Frame, aspect: f32) -> f32 {
    let (slope, to_camera) =
        (math::tan(frame.camera.field_of_view / 2.0) * FILL, frame.camera.rotation.inverse());
    let mut distance = 1.1_f32;
    for Instance { model, joints, morph_weights, .. } in &frame.instances {
        let (joints, weights) =
            (&frame.joints[joints.clone()], &frame.morph_weights[morph_weights.clone()]);
        for part in &model.parts {
            for primitive in &model.meshes[part.mesh].primitives {
                for position in model.positions(part, primitive, joints, weights) {
                    let seen = to_camera * position;
                    let needed = (seen.x.abs() / aspect).at_least(seen.y.abs()) / slope - seen.z;
                    distance = distance.at_least(needed);
                }
            }
        }
    }
    distance
}

fn studio() -> Environment {
    let mut look = Environment {
        sun_azimuth: -25.0,
        sun_elevation: 48.0,
        sun_color: Color::from_hex(0xffffff),
        sky_color: Color::from_hex(0xdcdee4),
        horizon_color: Color::from_hex(0x74777e),
        ground_color: Color::from_hex(0x444242),
        ..Environment::default()
    };
    (look.ambient_strength.0, look.haze_distance.0) = (1.3, f32::MAX);
    (look.clouds.0, look.bloom.0, look.exposure.0) = (0.0, 0.15, 0.8);
    look
}
