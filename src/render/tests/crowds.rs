//! What a crowd costs, and that its distant fighters look as they should.

use super::*;
use crate::render::Stats;
use crate::scene::tests::Field;

/// Husks from near to far, of whom some are fading or burning, and as many arrows.
fn battle(count: u32) -> Stats {
    let storm = format!(
        "{{ projectile = 'arrow', count = {count}, position = [0, 9, 30], size = [30, 6, 60] }}"
    );
    let mut field =
        Field::new(&[(count, [0.0, 70.0], [30.0, 130.0])], &format!("storms = [{storm}]"));
    let mut offscreen = offscreen(Quality { mesh_error: 0.2, ..Quality::LOW });
    for _ in 0..3 {
        let mut frame = field.look(Vec3::new(0.0, 6.0, -12.0), Vec3::Z).step();
        for (index, extra) in frame.extras.iter_mut().enumerate() {
            extra.paint.tint.x = index as f32 / count as f32;
            extra.paint.tint.w = [1.0, 0.7, 1.0][index % 3];
            extra.paint.dissolve.w = [0.0, 0.0, 0.4][index % 3];
        }
        offscreen.draw(&frame, None).unwrap();
    }
    offscreen.stats()
}

#[test]
fn four_times_the_fighters_and_arrows_take_no_more_draws() {
    let [few, many] = [1000, 4000].map(battle);
    assert!(many.instances > 3 * few.instances, "{few:?} {many:?}");
    assert!(many.draws <= few.draws && many.effect_draws <= few.effect_draws, "{few:?} {many:?}");
}

#[test]
fn a_distant_crowd_takes_few_triangles_and_few_bytes() {
    let mut field = Field::new(&[(1000, [0.0, 160.0], [60.0, 60.0])], "");
    // As fine as the best quality is at 1080p.
    let mesh_error = Quality::HIGH.mesh_error * SIDE as f32 / 1080.0;
    let mut offscreen = offscreen(Quality { mesh_error, ..Quality::LOW });
    (0..12).for_each(|_| drop(offscreen.draw(&field.step(), None).unwrap()));
    let Stats { instances, triangles, uploaded, .. } = offscreen.stats();
    // A hull of some twenty drums and a weapon, in the depth and surface passes.
    assert!(instances > 2000 && triangles < 1000 * 2 * 200, "{instances} {triangles}");
    assert!(uploaded < 450_000, "{uploaded}");
}

#[test]
fn a_held_pose_is_drawn_as_one_that_was_made_in_place() {
    let mut field = Field::new(&[(80, [0.0, 8.0], [14.0, 10.0])], "");
    let quality = Quality { mesh_error: 0.0, ..Quality::LOW };
    let [mut holding, mut fresh] = [(); 2].map(|()| offscreen(quality));
    field.look(Vec3::new(0.0, 3.0, -150.0), Vec3::Z);
    for tick in 0..24 {
        let mut frame = field.step();
        // Close enough to see, and with no shadows, which the distant lack.
        (frame.camera.position.z, frame.shadow_focus.0.y) = (-3.0, 500.0);
        let held = holding.draw(&frame, None).unwrap();
        assert!(frame.extras.len() == 80 && (tick == 0 || field.scene.poses < 50));
        for extra in std::mem::take(&mut *frame.extras) {
            let (stills, turn) = (frame.stills[extra.stills].clone(), extra.drift.turn);
            let drift = Affine3A::from_translation(extra.drift.shift)
                * Affine3A::from_rotation_y(turn.to_angle());
            for (piece, own) in stills.instances[extra.instances].iter().enumerate() {
                let joints = stills.joints[own.joints.clone()].iter().map(|joint| drift * *joint);
                let copy = frame.add(&own.model, &joints.collect::<Vec<_>>(), &[]);
                copy.tint = if piece == 0 { extra.paint.tint } else { extra.paint.hangers };
                (copy.glow, copy.has_rim) = (extra.paint.glow, true);
            }
        }
        let made = fresh.draw(&frame, None).unwrap();
        let unlike = held.pixels().zip(made.pixels()).filter(|(a, b)| a[2].abs_diff(b[2]) > 8);
        assert!(unlike.count() < 8, "tick {tick}");
    }
}

#[test]
fn a_body_covers_as_much_of_the_picture_at_every_level_of_detail() {
    let mut field = Field::new(&[(1, [0.0, 6.0], [0.0; 2])], "");
    let mut frame = field.look(Vec3::new(0.0, 1.0, 3.5), Vec3::Z).step();
    frame.instances.retain(|own| own.has_rim && own.gives_way && !own.model.skins.is_empty());
    (frame.environment, frame.instances[0].glow) = (night().environment, Vec3::ONE * 1e4);
    frame.shadow_focus.0.y = 500.0;
    let levels = [0.0, 0.4, 0.7, 1.0, 2.0, 6.0].map(|mesh_error| {
        let mut offscreen = offscreen(Quality { mesh_error, ..Quality::LOW });
        let picture = offscreen.draw(&frame, None).unwrap();
        (picture.pixels().filter(|pixel| pixel[2] > 100).count(), offscreen.stats().triangles)
    });
    let [(whole, finest), .., (_, coarsest)] = levels;
    assert!(whole > 200 && coarsest * 25 < finest, "{levels:?}");
    assert!(levels.iter().all(|(covered, _)| covered.abs_diff(whole) * 6 < whole), "{levels:?}");
}
