//! Draws a contact sheet of an effect's frames, on a dim floor.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec3};
use image::{RgbaImage, imageops};

use super::{EffectPreview, FLOOR_EXTENT, FrameTrace};
use crate::content::fx::grey_box;
use crate::content::{Color, Environment};
use crate::math;
use crate::math::{Bounds, FloatOps};
use crate::render::OffscreenRenderer;
use crate::scene::{Camera, Frame};

const COLUMNS: u32 = 4;
const CELLS: u32 = 12;
const MAX_CELL_SIZE: u32 = 2048;
const FIELD_OF_VIEW: f32 = 0.7;
/// The space shown round the nodes for their particles, in metres.
const MARGIN: f32 = 1.6;

pub fn draw(
    preview: &mut EffectPreview,
    trace: &[FrameTrace],
    size: [u32; 2],
) -> Result<RgbaImage, String> {
    if size.iter().any(|side| *side > MAX_CELL_SIZE) {
        return Err(format!(
            "a frame is at most {MAX_CELL_SIZE} pixels a side; give a smaller --size"
        ));
    }
    let camera = camera(trace, preview.stage.floor_height, size[0] as f32 / size[1] as f32);
    preview.stage.camera = camera.matrix();
    let mut offscreen = OffscreenRenderer::new(size)?;
    let mut cells = Vec::new();
    let floor_model = grey_box();
    let chosen = chosen_frames(trace);
    preview.run(|number, effects| {
        if chosen.contains(&number) {
            let mut frame = Frame {
                camera,
                environment: dusk(),
                shadow_focus: (Vec3::ZERO, 12.0),
                ..Frame::default()
            };
            if let Some(floor_model) = &floor_model {
                let scale = Affine3A::from_scale(Vec3::new(FLOOR_EXTENT, 1.0, FLOOR_EXTENT));
                frame.add(
                    floor_model,
                    &[Affine3A::from_translation(Vec3::Y * (preview.stage.floor_height - 0.5))
                        * scale],
                    &[],
                );
            }
            effects.extract(1.0, &preview.stage, &mut frame.effects);
            frame.add_effect_models(None);
            cells.push(offscreen.draw(&frame, None));
        }
    });
    let rows = (cells.len() as u32).div_ceil(COLUMNS).max(1);
    let mut sheet = RgbaImage::new(size[0] * COLUMNS, size[1] * rows);
    for (index, cell) in (0..).zip(cells) {
        let (x, y) = (index % COLUMNS * size[0], index / COLUMNS * size[1]);
        imageops::replace(&mut sheet, &cell?, x.into(), y.into());
    }
    Ok(sheet)
}

/// Samples more frames near the start, where most effects are busiest, and none after the end.
fn chosen_frames(trace: &[FrameTrace]) -> Vec<u32> {
    let last = trace.iter().rposition(|frame| frame.counts.effects > 0).unwrap_or(0) as u32;
    let spare = last.saturating_sub(CELLS - 1);
    (0..CELLS).map(|cell| cell + spare * cell * cell / (CELLS - 1).pow(2)).collect()
}

/// Looks from the side and slightly above, with +Z to the right, from far enough to see every node.
fn camera(trace: &[FrameTrace], floor: f32, aspect: f32) -> Camera {
    let positions = trace.iter().flat_map(|frame| &frame.nodes).map(|node| node.position);
    let is_near = |position: &Vec3| position.length() < 40.0 && position.y >= floor;
    let bounds =
        Bounds::from_points(positions.filter(is_near).chain([Vec3::ZERO, Vec3::Y * (floor + 1.0)]));
    let half = bounds.size() / 2.0 + MARGIN;
    let distance = (half.z / aspect).at_least(half.y * 0.85) / math::tan(FIELD_OF_VIEW / 2.0)
        + bounds.size().x / 2.0;
    let rotation = Quat::from_rotation_y(FRAC_PI_2) * Quat::from_rotation_x(0.3);
    let position = bounds.centre() - rotation * Vec3::Z * distance;
    Camera { position, rotation, field_of_view: FIELD_OF_VIEW, ..Camera::default() }
}

fn dusk() -> Environment {
    let mut environment = Environment {
        sky_color: Color::from_hex(0x3a4a72),
        horizon_color: Color::from_hex(0x4d5670),
        ground_color: Color::from_hex(0x454040),
        sun_azimuth: -60.0,
        ..Environment::default()
    };
    (environment.sun_strength.0, environment.clouds.0) = (0.6, 0.0);
    environment
}
