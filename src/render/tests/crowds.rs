//! The cost of a crowd, and the appearance of its distant fighters.

use super::*;
use crate::render::RenderStats;
use crate::scene::tests::CrowdFixture;

/// Draws `count` husks from near to far, some of them fading or dissolving, and as many arrows.
fn battle(count: u32) -> RenderStats {
    let storm = format!(
        "{{ projectile = 'arrow', count = {count}, position = [0, 9, 30], size = [30, 6, 60] }}"
    );
    let mut fixture =
        CrowdFixture::new(&[(count, [0.0, 70.0], [30.0, 130.0])], &format!("storms = [{storm}]"));
    let mut offscreen = offscreen(Quality { lod_error_pixels: 0.2, ..Quality::LOW });
    for _ in 0..3 {
        let mut frame = fixture.set_free_camera(Vec3::new(0.0, 6.0, -12.0), Vec3::Z).step();
        for (index, instance) in frame.crowd.iter_mut().enumerate() {
            instance.tint.tint.x = index as f32 / count as f32;
            instance.tint.tint.w = [1.0, 0.7, 1.0][index % 3];
            instance.tint.dissolve.w = [0.0, 0.0, 0.4][index % 3];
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
    let mut fixture = CrowdFixture::new(&[(1000, [0.0, 160.0], [60.0, 60.0])], "");
    // This gives the same LODs as the high preset does at 1080p.
    let lod_error_pixels = Quality::HIGH.lod_error_pixels * IMAGE_SIZE as f32 / 1080.0;
    let mut offscreen = offscreen(Quality { lod_error_pixels, ..Quality::LOW });
    (0..12).for_each(|_| drop(offscreen.draw(&fixture.step(), None).unwrap()));
    let RenderStats { instances, triangles, uploaded_bytes: uploaded, .. } = offscreen.stats();
    // Each fighter is a proxy LOD of about twenty prisms plus a weapon, in the depth and surface
    // passes.
    assert!(instances > 2000 && triangles < 1000 * 2 * 200, "{instances} {triangles}");
    assert!(uploaded < 450_000, "{uploaded}");
}

#[test]
fn a_cached_pose_looks_the_same_as_a_fresh_one() {
    let mut fixture = CrowdFixture::new(&[(80, [0.0, 8.0], [14.0, 10.0])], "");
    let quality = Quality { lod_error_pixels: 0.0, ..Quality::LOW };
    let [mut cached, mut fresh] = [(); 2].map(|()| offscreen(quality));
    fixture.set_free_camera(Vec3::new(0.0, 3.0, -150.0), Vec3::Z);
    for tick in 0..24 {
        let mut frame = fixture.step();
        // The camera moves close enough to see. Shadows are moved away, because distant fighters
        // cast none.
        (frame.camera.position.z, frame.shadow_focus.0.y) = (-3.0, 500.0);
        let cached_image = cached.draw(&frame, None).unwrap();
        assert!(frame.crowd.len() == 80 && (tick == 0 || fixture.scene.pose_count < 50));
        for instance in std::mem::take(&mut *frame.crowd) {
            let (poses, rotation) = (
                frame.cached_poses[instance.cache_index].clone(),
                instance.transform.rotation_scale,
            );
            let transform = Affine3A::from_translation(instance.transform.translation)
                * Affine3A::from_rotation_y(rotation.to_angle());
            for (index, source) in poses.instances[instance.instances].iter().enumerate() {
                let joints =
                    poses.joints[source.joints.clone()].iter().map(|joint| transform * *joint);
                let copy = frame.add(&source.model, &joints.collect::<Vec<_>>(), &[]);
                copy.tint = if index == 0 { instance.tint.tint } else { instance.tint.hanger_tint };
                (copy.glow, copy.has_rim) = (instance.tint.glow, true);
            }
        }
        let fresh_image = fresh.draw(&frame, None).unwrap();
        let differing = cached_image
            .pixels()
            .zip(fresh_image.pixels())
            .filter(|(a, b)| a[2].abs_diff(b[2]) > 8);
        assert!(differing.count() < 8, "tick {tick}");
    }
}

#[test]
fn a_body_covers_as_many_pixels_at_every_lod() {
    let mut fixture = CrowdFixture::new(&[(1, [0.0, 6.0], [0.0; 2])], "");
    let mut frame = fixture.set_free_camera(Vec3::new(0.0, 1.0, 3.5), Vec3::Z).step();
    frame.scenery = Arc::default();
    frame.instances.retain(|instance| {
        instance.has_rim && instance.fades_as_occluder && !instance.model.skins.is_empty()
    });
    (frame.environment, frame.instances[0].glow) = (black_frame().environment, Vec3::ONE * 1e4);
    frame.shadow_focus.0.y = 500.0;
    let levels = [0.0, 0.4, 0.7, 1.0, 2.0, 6.0].map(|lod_error_pixels| {
        let mut offscreen = offscreen(Quality { lod_error_pixels, ..Quality::LOW });
        let image = offscreen.draw(&frame, None).unwrap();
        (image.pixels().filter(|pixel| pixel[2] > 100).count(), offscreen.stats().triangles)
    });
    let [(full_coverage, finest), .., (_, coarsest)] = levels;
    assert!(full_coverage > 200 && coarsest * 25 < finest, "{levels:?}");
    assert!(
        levels.iter().all(|(covered, _)| covered.abs_diff(full_coverage) * 6 < full_coverage),
        "{levels:?}"
    );
}
