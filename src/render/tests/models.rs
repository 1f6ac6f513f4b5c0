//! Skinning, morphing, materials, wind, dissolving and projectile trails.

use super::fixtures::{banner, scaled, skinned_square};
use super::*;
use crate::scene::Streak;

#[test]
fn the_gpu_puts_vertices_where_the_cpu_does() {
    let mut offscreen = offscreen(Quality::LOW);
    let poses = [(0.0, 0.5, [1.0, 0.0]), (100.0, -0.8, [0.3, 0.9])];
    let cases = [false, true].into_iter().flat_map(|has_eight| poses.map(|pose| (has_eight, pose)));
    for (has_eight_joints, (distance, angle, weights)) in cases {
        let model = skinned_square(has_eight_joints);
        let mut frame = black_frame();
        frame.camera.position.x = distance;
        // Another instance comes first, so that this one's data does not start at offset zero.
        frame.add(&model, &[at(distance, 0.0, -9.0); 3], &[0.7, 0.7]);
        let bent = at(distance + 0.4, -0.5, 0.0) * Affine3A::from_rotation_z(angle);
        let joints = [at(9.0, 9.0, 9.0), at(distance, 0.0, 0.5), bent];
        frame.add(&model, &joints, &weights);
        let image = offscreen.draw(&frame, None).unwrap();

        let corners =
            model.positions(&model.parts[0], &model.meshes[0].primitives[0], &joints, &weights);
        let corners: Vec<_> = corners.map(|corner| project(&frame, corner)).collect();
        let mut covered = 0;
        for (x, y, pixel) in image.enumerate_pixels() {
            let centre = Vec2::new(x as f32, y as f32) + 0.5;
            let inset = |t: &[Vec2]| {
                let edge = |i: usize| (centre - t[i]).perp_dot((t[(i + 1) % 3] - t[i]).normalize());
                edge(0).min(edge(1)).min(edge(2))
            };
            let inset = corners.chunks(3).map(inset).fold(f32::MIN, f32::max);
            if inset.abs() > 0.02 {
                assert_eq!(pixel[0] > 100, inset > 0.0, "pixel {x}, {y}");
            }
            covered += u32::from(pixel[0] > 100);
        }
        assert!(covered > 200, "{covered}");
    }
}

#[test]
fn a_shadow_follows_all_eight_joints() {
    let mut offscreen = offscreen(Quality::LOW);
    // The last four joints have 40% of the weight, so either way the square ends up at X = 1.
    let [eight, four] = [(0.1, [0.0, 2.5]), (0.0, [1.0, 0.0])].map(|(weight, [first, second])| {
        let mut fixture = GltfFixture::new(json!([{ "mesh": 0, "skin": 0 }, {}, {}]));
        fixture.mesh(&SQUARE);
        fixture.json["skins"] = json!([{ "joints": [1, 2] }]);
        fixture.add_weights(0, &[[0; 4]; 6], &[[0.15; 4]; 6]);
        fixture.add_weights(1, &[[1; 4]; 6], &[[weight; 4]; 6]);
        let mut frame = black_frame();
        let environment = &mut frame.environment;
        (environment.sun_azimuth, environment.sun_elevation) = (180.0, 0.0);
        (environment.sun_strength.0, environment.clouds.0) = (1.0, 0.0);
        let joints = [0.0, first, second].map(|x| at(x, 0.0, -8.0));
        frame.add(&with_material(fixture, matte()), &joints, &[]);
        frame.add(&square(matte()), &[scaled(2.5)], &[]);
        let image = offscreen.draw(&frame, None).unwrap();
        [-0.5, 0.5, 1.5].map(|x| pixel_at(&image, &frame, Vec3::X * x)[0] > 60)
    });
    assert_eq!([eight, four], [[true, false, false]; 2]);
}

#[test]
fn gpu_instances_add_no_draws_and_a_pose_can_hide_them() {
    let mut fixture = GltfFixture::new(json!([{ "mesh": 0 }]));
    fixture.mesh(&SQUARE);
    let places = [[-2.0, 0.0, 0.0], [0.0, 2.0, 0.0], [2.0, 0.0, 0.0]];
    fixture.instances(0, "TRANSLATION", &places);
    fixture.instances(0, "SCALE", &[[0.5; 3]; 3]);
    fixture.animate_pointer("/nodes/0/extensions/KHR_node_visibility/visible", &[(0.0, [0.0])]);
    let (model, mut offscreen) = (with_material(fixture, unlit([1.0; 4])), offscreen(Quality::LOW));
    for is_visible in [false, true] {
        let mut frame = black_frame();
        frame.add(&model, &[Affine3A::IDENTITY], &[f32::from(is_visible)]);
        let image = offscreen.draw(&frame, None).unwrap();
        let is_lit = |at: [f32; 3]| pixel_at(&image, &frame, at.into())[0] > 100;
        assert_eq!((places.map(is_lit), is_lit([0.0; 3])), ([is_visible; 3], false));
    }
    let (draws, mut one) = (offscreen.stats().draws, black_frame());
    one.add(&square(unlit([1.0; 4])), &[Affine3A::IDENTITY], &[]);
    offscreen.draw(&one, None).unwrap();
    assert_eq!(draws, offscreen.stats().draws);
}

#[test]
fn back_faces_show_only_if_double_sided_and_mirroring_changes_nothing() {
    let mut offscreen = offscreen(Quality::LOW);
    let turned = Affine3A::from_quat(Quat::from_rotation_y(std::f32::consts::PI));
    let mirror = Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0));
    for double_sided in [false, true] {
        let mut material = matte();
        material["doubleSided"] = double_sided.into();
        let model = square(material);
        for (transform, front) in [(mirror, true), (turned, false), (turned * mirror, false)] {
            let mut frame = black_frame();
            frame.effects.lights.push(PointLight {
                position: -Vec3::Z,
                color: Vec3::ONE,
                range: 9.0,
            });
            frame.add(&model, &[transform], &[]);
            let image = offscreen.draw(&frame, None).unwrap();
            assert_eq!(pixel_at(&image, &frame, Vec3::ZERO)[0] > 150, front || double_sided);
        }
    }
}

#[test]
fn a_normal_map_tilts_towards_the_right_and_the_top_of_its_image() {
    let mut fixture = GltfFixture::new(json!([{ "mesh": 0 }]));
    fixture.mesh(&SQUARE);
    let uvs = fixture.floats(&SQUARE.map(|[x, y, _]| [(1.0 - x) / 2.0, (1.0 - y) / 2.0]));
    fixture.json["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = uvs.into();
    let mut png = std::io::Cursor::new(Vec::new());
    let tilted = RgbaImage::from_pixel(2, 2, [200, 200, 200, 255].into());
    tilted.write_to(&mut png, image::ImageFormat::Png).unwrap();
    fixture.json["images"] = json!([{ "bufferView": fixture.view(png.get_ref()) }]);
    fixture.json["textures"] = json!([{ "source": 0 }]);
    let mut material = matte();
    material["normalTexture"] = json!({ "index": 0 });

    let mut frame = black_frame();
    frame.add(&with_material(fixture, material), &[Affine3A::IDENTITY], &[]);
    let mut offscreen = offscreen(Quality::LOW);
    for (side, lit) in [(-Vec3::X, true), (Vec3::Y, true), (Vec3::X, false), (-Vec3::Y, false)] {
        let position = side - Vec3::Z * 0.2;
        frame.effects.lights = vec![PointLight { position, color: Vec3::ONE, range: 9.0 }];
        let image = offscreen.draw(&frame, None).unwrap();
        assert_eq!(pixel_at(&image, &frame, Vec3::ZERO)[0] > 100, lit, "from {side}");
    }
}

#[test]
fn the_nearer_blended_surface_is_on_top_and_a_mask_cuts_out() {
    let with_mode = |color, mode: &str| {
        let mut material = unlit(color);
        material["alphaMode"] = mode.into();
        square(material)
    };
    let (red, blue) =
        (with_mode([1., 0., 0., 0.7], "BLEND"), with_mode([0., 0., 1., 0.7], "BLEND"));
    let (cut, mut offscreen) = (with_mode([0., 1., 0., 0.4], "MASK"), offscreen(Quality::LOW));
    for red_depth in [-1.0, 1.0] {
        let mut frame = black_frame();
        frame.add(&red, &[at(0.0, 0.0, red_depth)], &[]);
        frame.add(&blue, &[at(0.0, 0.0, 0.0)], &[]);
        frame.add(&cut, &[at(0.0, 0.0, -2.0)], &[]);
        let [r, g, b, _] = pixel_at(&offscreen.draw(&frame, None).unwrap(), &frame, Vec3::ZERO);
        assert_eq!(r > b, red_depth < 0.0);
        assert!(r.min(b) > 100 && g < 60, "{r} {g} {b}");
    }
}

#[test]
fn wind_moves_the_free_end_of_a_banner_and_not_the_pinned_one() {
    let (mut frame, mut offscreen) = (black_frame(), offscreen(Quality::LOW));
    frame.add(&banner(unlit([1.0; 4])), &[Affine3A::IDENTITY], &[]);
    let mut left_edges = |wind, seconds| {
        (frame.wind, frame.seconds) = (wind, seconds);
        let image = offscreen.draw(&frame, None).unwrap();
        [0.93, -0.75].map(|y| {
            let row = project(&frame, Vec3::Y * y).y as u32;
            (0..IMAGE_SIZE).find(|x| image[(*x, row)][0] > 100).unwrap()
        })
    };
    let still = left_edges(Vec3::ZERO, 0.0);
    assert_eq!(left_edges(Vec3::ZERO, 1.0), still);
    let blown = [0.0, 0.5, 1.0, 1.5].map(|seconds| left_edges(Vec3::X * 4.0, seconds));
    assert!(blown.iter().all(|[top, _]| top.abs_diff(still[0]) <= 1), "{still:?} {blown:?}");
    assert!(blown.iter().any(|[_, hem]| hem + 4 < still[1]), "{still:?} {blown:?}");
}

#[test]
fn a_model_and_its_shadow_dissolve_together() {
    let (model, mut offscreen) = (square(matte()), offscreen(Quality::LOW));
    let mut lit = |transform: Affine3A, has_wall: bool, dissolve| {
        let mut frame = black_frame();
        let environment = &mut frame.environment;
        (environment.sun_azimuth, environment.sun_elevation, environment.sun_strength.0) =
            (180.0, 0.0, 1.0);
        environment.clouds.0 = 0.0;
        frame.add(&model, &[transform], &[]).dissolve.w = dissolve;
        frame.add(&model, &[scaled(2.0)], &[]).hidden = [!has_wall].into();
        count_bright_pixels(&offscreen.draw(&frame, None).unwrap())
    };
    let amounts = [0.0, 0.4, 0.6, 1.0];
    let body = amounts.map(|dissolve| lit(scaled(2.0), false, dissolve));
    let wall = amounts.map(|dissolve| lit(at(0.0, 0.0, -8.0) * scaled(2.0), true, dissolve));
    assert!(body.is_sorted_by(|a, b| a > b) && body[3] == 0, "{body:?}");
    assert!(wall.is_sorted_by(|a, b| a < b), "{wall:?}");
}

#[test]
fn streaks_are_one_draw_show_end_on_and_hide_behind_walls() {
    let (mut frame, mut offscreen) = (black_frame(), offscreen(Quality::LOW));
    let away = |head: Vec3| {
        let tail = head.lerp(frame.camera.position, 0.2);
        Streak { head, width: 0.1, tail, glow: 6.0, color: [1.0; 4] }
    };
    let heads = [Vec3::new(-3.0, 0.0, 9.0), Vec3::new(3.0, 0.0, 9.0)];
    frame.streaks.resize(100_000, away(Vec3::Z * -30.0));
    frame.streaks.extend(heads.map(away));
    frame.add(&square(matte()), &[at(1.2, 0.0, 0.0)], &[]);
    let image = offscreen.draw(&frame, None).unwrap();
    assert_eq!(heads.map(|head| pixel_at(&image, &frame, head)[0] > 60), [true, false]);
    assert!(count_bright_pixels(&image) < 10 && offscreen.renderer.stats().effect_draws == 1);
}
