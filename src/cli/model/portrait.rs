//! Builds a frame that shows a row of models under neutral lighting.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3};

use super::PosedModel;
use crate::content::{Color, Environment};
use crate::math;
use crate::math::{Bounds, FloatOps};
use crate::scene::{Camera, Frame, Instance};

/// The fraction of the image that the models may fill.
const FILL: f32 = 0.9;
/// The gap between models, as a fraction of their height.
const GAP: f32 = 0.08;

/// Views the models from the front, slightly above and to one side. `turn` is in radians.
pub fn frame(row: &[PosedModel], turn: f32, aspect: f32) -> Result<Frame, String> {
    if row.iter().any(|posed| posed.model.parts.is_empty()) {
        return Err("the model has no meshes to draw; leave out --out to list what it has".into());
    }
    let facing = Quat::from_rotation_y(PI + 0.45);
    // A narrow field of view keeps a deep model from looking larger than its neighbours.
    let (pitch, field_of_view) = if row.len() == 1 { (0.28, 0.5) } else { (0.1, 0.16) };
    let rotation = facing * Quat::from_rotation_x(pitch);
    let mut frame = Frame {
        camera: Camera { rotation, field_of_view, ..Camera::default() },
        environment: neutral_lighting(),
        shadow_focus: (Vec3::ZERO, 1.0),
        ..Frame::default()
    };
    let transforms = line_up(row, facing.inverse() * Quat::from_rotation_y(turn));
    for (posed, transform) in row.iter().zip(transforms) {
        let transform = Affine3A::from_quat(facing) * transform;
        let joints: Vec<_> = posed.joints.iter().map(|joint| transform * *joint).collect();
        frame.add(&posed.model, &joints, &posed.morph_weights);
    }
    frame.camera.position = rotation * Vec3::NEG_Z * distance(&frame, aspect);
    Ok(frame)
}

/// Places the models along -X at equal heights. The row is scaled to a fixed size at the origin, so
/// that models in any units get the same lighting and shadows.
fn line_up(row: &[PosedModel], turn: Quat) -> Vec<Affine3A> {
    let (mut transforms, mut row_bounds, turn) =
        (Vec::new(), Bounds::EMPTY, Affine3A::from_quat(turn));
    for PosedModel { model, joints, morph_weights, .. } in row {
        let joints: Vec<_> = joints.iter().map(|joint| turn * *joint).collect();
        let bounds = model.bounds(&joints, morph_weights);
        let height = bounds.size().y.at_least(bounds.size().max_element() * 0.1).at_least(1e-12);
        let corner = bounds.centre().with_x(bounds.max.x).with_y(bounds.min.y);
        let transform = Affine3A::from_translation(Vec3::X * (row_bounds.min.x.at_most(0.0) - GAP))
            * Affine3A::from_scale(Vec3::splat(height.recip()))
            * Affine3A::from_translation(-corner);
        row_bounds = row_bounds.union(bounds.transformed(&transform));
        transforms.push(transform * turn);
    }
    let fit = Affine3A::from_scale(Vec3::splat(2.0 / row_bounds.size().length().at_least(1e-12)))
        * Affine3A::from_translation(-row_bounds.centre());
    transforms.into_iter().map(|transform| fit * transform).collect()
}

/// The closest camera distance at which every vertex is in view.
fn distance(frame: &Frame, aspect: f32) -> f32 {
    let (slope, to_camera) =
        (math::tan(frame.camera.field_of_view / 2.0) * FILL, frame.camera.rotation.inverse());
    let mut distance = 1.1_f32;
    for Instance { model, joints, morph_weights, .. } in &frame.instances {
        let (joints, weights) =
            (&frame.joints[joints.clone()], &frame.morph_weights[morph_weights.clone()]);
        for part in model.visible_parts(weights) {
            for primitive in &model.meshes[part.mesh].primitives {
                for position in model.positions(part, primitive, joints, weights) {
                    let in_view = to_camera * position;
                    let needed =
                        (in_view.x.abs() / aspect).at_least(in_view.y.abs()) / slope - in_view.z;
                    distance = distance.at_least(needed);
                }
            }
        }
    }
    distance
}

fn neutral_lighting() -> Environment {
    let mut environment = Environment {
        sun_azimuth: -25.0,
        sun_elevation: 48.0,
        sun_color: Color::from_hex(0xffffff),
        sky_color: Color::from_hex(0xdcdee4),
        horizon_color: Color::from_hex(0x74777e),
        ground_color: Color::from_hex(0x444242),
        ..Environment::default()
    };
    (environment.ambient_strength.0, environment.haze_distance.0) = (1.3, f32::MAX);
    (environment.clouds.0, environment.bloom.0, environment.exposure.0) = (0.0, 0.15, 0.8);
    environment
}
