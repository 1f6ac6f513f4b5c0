//! Culling, LODs and batching.

use std::f32::consts::FRAC_PI_2;

use super::fixtures::{ball, balls, skinned_square};
use super::*;
use crate::render::resources::models::UNUSED_FRAMES_BEFORE_DROP;
use crate::scene::{CameraAngles, Scene};
use crate::sim::tests::lab::Game;

#[test]
fn a_part_is_culled_by_where_it_is_and_not_where_it_rests() {
    let (model, mut offscreen) = (skinned_square(false), offscreen(Quality::LOW));
    for (x, is_visible) in [(6.0, true), (0.0, false)] {
        let mut frame = black_frame();
        frame.camera.position.x = 6.0;
        frame.shadow_focus.0.y = 500.0;
        let moved = at(x, 0.0, 0.0);
        frame.add(&model, &[Affine3A::IDENTITY, moved, moved], &[0.0; 2]);
        let image = offscreen.draw(&frame, None).unwrap();
        assert_eq!(pixel_at(&image, &frame, Vec3::X * 6.0)[0] > 100, is_visible);
        assert_eq!(offscreen.renderer.stats().draws, u32::from(is_visible));
    }
}

#[test]
fn instances_add_no_draws_and_an_unloaded_model_is_dropped() {
    let (model, mut offscreen) = (square(matte()), offscreen(Quality::LOW));
    for count in [1, 300] {
        let mut frame = black_frame();
        for index in 0..count {
            frame.add(&model, &[at(0.0, 0.0, index as f32 * 0.001)], &[]);
        }
        offscreen.draw(&frame, None).unwrap();
        let stats = offscreen.renderer.stats();
        assert_eq!((stats.draws, stats.triangles, stats.models), (2, count * 4, 1));
    }
    drop(model);
    for _ in 0..UNUSED_FRAMES_BEFORE_DROP {
        offscreen.draw(&black_frame(), None).unwrap();
    }
    assert_eq!(offscreen.renderer.stats().models, 0);
}

#[test]
fn a_distant_mesh_has_fewer_triangles_and_covers_as_many_pixels() {
    let model = ball(unlit([1.0; 4]));
    let mut frame = black_frame();
    frame.shadow_focus.0.y = 500.0;
    for mirror in [1.0, -1.0] {
        frame.instances.clear();
        frame.add(
            &model,
            &[at(0.0, 0.0, 4.0) * Affine3A::from_scale(Vec3::new(mirror, 1.0, 1.0))],
            &[],
        );
        let [full, simplified] = [0.0, 1.0].map(|lod_error_pixels| {
            let mut offscreen = offscreen(Quality { lod_error_pixels, ..Quality::LOW });
            (
                count_bright_pixels(&offscreen.draw(&frame, None).unwrap()),
                offscreen.renderer.stats().triangles,
            )
        });
        assert!(full.1 == 1152 && simplified.1 < 450, "{full:?} {simplified:?}");
        assert!(
            full.0 > 100 && full.0.abs_diff(simplified.0) < full.0 / 8,
            "{full:?} {simplified:?}"
        );
    }
}

#[test]
fn the_nodes_of_a_level_are_culled_alone_and_drawn_together() {
    let row = |count: u16| {
        let node = |index| json!({ "mesh": 0, "translation": [f32::from(index) * 9.0, 0, 0] });
        balls((0..count).map(node).collect(), matte())
    };
    let mut offscreen = offscreen(Quality::LOW);
    let [one, many] = [1, 3000].map(|count| {
        let mut frame = black_frame();
        let model = row(count);
        frame.add(&model, model.skeleton.rest_matrices(), &[]);
        frame.environment.sun_elevation = 90.0;
        offscreen.draw(&frame, None).unwrap();
        let stats = offscreen.renderer.stats();
        (stats.draws, stats.triangles)
    });
    assert_eq!((one.0, one), (2, many));
}

#[test]
fn a_crowd_with_blended_parts_takes_few_draws() {
    let models = [0.3, 0.6].map(|alpha| {
        let mut material = unlit([1.0, 1.0, 1.0, alpha]);
        material["alphaMode"] = "BLEND".into();
        square(material)
    });
    let (mut frame, mut offscreen) = (black_frame(), offscreen(Quality::LOW));
    for index in 0..400_u16 {
        frame.add(&models[usize::from(index % 2)], &[at(0.0, 0.0, f32::from(index) * 0.01)], &[]);
    }
    offscreen.draw(&frame, None).unwrap();
    assert_eq!(offscreen.renderer.stats().draws, 2);
}

#[test]
fn scenery_fades_only_where_it_hides_the_player() {
    let mut lab = Game::new("").start();
    let mut scene = Scene::default();
    scene.tick(&lab.run(1).sim);
    let seen = scene.frame(&lab.sim, 1.0, CameraAngles::default());
    let (model, mut offscreen) = (square(unlit([1.0; 4])), offscreen(Quality::LOW));
    let mut faded_pixels = |transform: Affine3A| {
        let [solid, faded] = [None, seen.occluder_fade].map(|occluder_fade| {
            let mut frame = Frame { camera: seen.camera, occluder_fade, ..black_frame() };
            frame.add(&model, &[transform], &[]).fades_as_occluder = true;
            count_bright_pixels(&offscreen.draw(&frame, None).unwrap())
        });
        assert!(solid > 100, "{solid}");
        solid - faded
    };
    let wall = Affine3A::from_scale(Vec3::splat(5.0));
    let side_wall = at(0.5, 0.0, 0.0) * Affine3A::from_rotation_y(FRAC_PI_2) * wall;
    let ceiling = at(0.0, 1.9, 0.0) * Affine3A::from_rotation_x(-FRAC_PI_2) * wall;
    let door_post = at(1.5, 1.0, -1.5);
    assert_eq!([side_wall, ceiling, door_post].map(&mut faded_pixels), [0; 3]);
    assert!(faded_pixels(at(0.0, 1.0, -1.5)) > 200);
}
