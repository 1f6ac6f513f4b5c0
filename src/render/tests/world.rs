//! Lights, detail, wind, streaks, timers and the reloading of shaders.

use super::props::{ball, balls, banner, lamp, sized};
use super::*;
use crate::render::shader_watch::Watch;
use crate::scene::Streak;

fn bright(picture: &RgbaImage) -> usize {
    picture.pixels().filter(|pixel| pixel[0] > 60).count()
}

#[test]
fn each_of_four_hundred_lights_reaches_its_own_patch() {
    let (mut frame, wall) = (night(), Affine3A::from_rotation_x(0.3));
    frame.add(&square(matte()), &[wall * sized(4.0)], &[]);
    let patch = |index: u16| {
        let cell = Vec2::new(f32::from(index % 20), f32::from(index / 20));
        wall.transform_point3(((cell - 9.5) * 0.24).extend(-0.02))
    };
    let light = |index: u16| {
        let color = Vec3::AXES[usize::from(index % 3)] * 3.0;
        Light { position: patch(index), color, range: 0.12 }
    };
    frame.effects.lights = (0..400).map(light).collect();
    let mut offscreen = offscreen(Quality::HIGH);
    let picture = offscreen.draw(&frame, None).unwrap();
    assert_eq!(offscreen.renderer.stats().lights, 400);
    for index in 0..400 {
        let pixel = seen(&picture, &frame, patch(index));
        assert!(pixel[usize::from(index % 3)] > 100, "light {index}: {pixel:?}");
    }
}

#[test]
fn a_spot_lights_only_its_cone_and_a_flame_flickers() {
    let cone = json!({ "innerConeAngle": 0.3, "outerConeAngle": 0.4 });
    let spot =
        json!({ "type": "spot", "intensity": 4000, "spot": cone, "extras": { "flicker": 0.5 } });
    let (mut frame, mut offscreen) = (night(), offscreen(Quality::LOW));
    frame.add(&square(matte()), &[sized(4.0)], &[]);
    frame.add(
        &lamp(spot),
        &[at(0.0, 0.0, -2.0) * Affine3A::from_rotation_y(std::f32::consts::PI)],
        &[],
    );
    let centres = [0.0, 0.3, 0.6].map(|seconds| {
        frame.seconds = seconds;
        let picture = offscreen.draw(&frame, None).unwrap();
        let [inside, outside] = [0.4, 1.0].map(|x| seen(&picture, &frame, Vec3::X * x)[0]);
        assert!(inside > 100 && outside < 20, "{inside} {outside}");
        inside
    });
    assert!(centres.iter().any(|centre| centre.abs_diff(centres[0]) > 4), "{centres:?}");
}

#[test]
fn a_far_mesh_has_fewer_triangles_and_as_much_of_the_picture() {
    let model = ball(unlit([1.0; 4]));
    let mut frame = night();
    frame.shadow_focus.0.y = 500.0;
    for mirror in [1.0, -1.0] {
        frame.instances.clear();
        frame.add(
            &model,
            &[at(0.0, 0.0, 4.0) * Affine3A::from_scale(Vec3::new(mirror, 1.0, 1.0))],
            &[],
        );
        let [whole, simple] = [0.0, 1.0].map(|mesh_error| {
            let mut offscreen = offscreen(Quality { mesh_error, ..Quality::LOW });
            (bright(&offscreen.draw(&frame, None).unwrap()), offscreen.renderer.stats().triangles)
        });
        assert!(whole.1 == 1152 && simple.1 < 450, "{whole:?} {simple:?}");
        assert!(whole.0 > 100 && whole.0.abs_diff(simple.0) < whole.0 / 8, "{whole:?} {simple:?}");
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
        let mut frame = night();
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
    let (mut frame, mut offscreen) = (night(), offscreen(Quality::LOW));
    for copy in 0..400_u16 {
        frame.add(&models[usize::from(copy % 2)], &[at(0.0, 0.0, f32::from(copy) * 0.01)], &[]);
    }
    offscreen.draw(&frame, None).unwrap();
    assert_eq!(offscreen.renderer.stats().draws, 2);
}

#[test]
fn wind_moves_the_free_end_of_a_banner_and_not_the_pinned_one() {
    let (mut frame, mut offscreen) = (night(), offscreen(Quality::LOW));
    frame.add(&banner(unlit([1.0; 4])), &[Affine3A::IDENTITY], &[]);
    let mut left_edges = |wind, seconds| {
        (frame.wind, frame.seconds) = (wind, seconds);
        let picture = offscreen.draw(&frame, None).unwrap();
        [0.93, -0.75].map(|y| {
            let row = project(&frame, Vec3::Y * y).y as u32;
            (0..SIDE).find(|x| picture[(*x, row)][0] > 100).unwrap()
        })
    };
    let still = left_edges(Vec3::ZERO, 0.0);
    assert_eq!(left_edges(Vec3::ZERO, 1.0), still);
    let blown = [0.0, 0.5, 1.0, 1.5].map(|seconds| left_edges(Vec3::X * 4.0, seconds));
    assert!(blown.iter().all(|[top, _]| top.abs_diff(still[0]) <= 1), "{still:?} {blown:?}");
    assert!(blown.iter().any(|[_, hem]| hem + 4 < still[1]), "{still:?} {blown:?}");
}

#[test]
fn a_body_and_its_shadow_burn_away_together() {
    let (model, mut offscreen) = (square(matte()), offscreen(Quality::LOW));
    let mut lit = |place: Affine3A, has_wall: bool, burnt| {
        let mut frame = night();
        let look = &mut frame.environment;
        (look.sun_azimuth, look.sun_elevation, look.sun_strength.0) = (180.0, 0.0, 1.0);
        look.clouds.0 = 0.0;
        frame.add(&model, &[place], &[]).dissolve.w = burnt;
        frame.add(&model, &[sized(2.0)], &[]).hidden = [!has_wall].into();
        bright(&offscreen.draw(&frame, None).unwrap())
    };
    let shares = [0.0, 0.4, 0.6, 1.0];
    let body = shares.map(|burnt| lit(sized(2.0), false, burnt));
    let wall = shares.map(|burnt| lit(at(0.0, 0.0, -8.0) * sized(2.0), true, burnt));
    assert!(body.is_sorted_by(|a, b| a > b) && body[3] == 0, "{body:?}");
    assert!(wall.is_sorted_by(|a, b| a < b), "{wall:?}");
}

#[test]
fn streaks_are_one_draw_show_end_on_and_hide_behind_walls() {
    let (mut frame, mut offscreen) = (night(), offscreen(Quality::LOW));
    let away = |head: Vec3| {
        let tail = head.lerp(frame.camera.position, 0.2);
        Streak { head, width: 0.1, tail, glow: 6.0, color: [1.0; 4] }
    };
    let heads = [Vec3::new(-3.0, 0.0, 9.0), Vec3::new(3.0, 0.0, 9.0)];
    frame.streaks.resize(100_000, away(Vec3::Z * -30.0));
    frame.streaks.extend(heads.map(away));
    frame.add(&square(matte()), &[at(1.2, 0.0, 0.0)], &[]);
    let picture = offscreen.draw(&frame, None).unwrap();
    assert_eq!(heads.map(|head| seen(&picture, &frame, head)[0] > 60), [true, false]);
    assert!(bright(&picture) < 10 && offscreen.renderer.stats().effect_draws == 1);
}

#[test]
fn every_pass_is_timed_where_the_gpu_can() {
    let mut offscreen = offscreen(Quality::HIGH);
    (0..10).for_each(|_| drop(offscreen.draw(&night(), None).unwrap()));
    let names: Vec<_> = offscreen.renderer.stats().timings.iter().map(|(name, _)| *name).collect();
    let is_able = Gpu::shared().device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
    let all = "reflections shadows depth occlusion surfaces particles effects bloom tone map";
    assert_eq!(names.join(" "), if is_able { all } else { "" });
}

#[test]
fn a_saved_shader_is_used_and_a_broken_one_is_reported_and_ignored() {
    let (folder, mut offscreen) = (tempfile::tempdir().unwrap(), offscreen(Quality::LOW));
    offscreen.renderer.watch = Some(Watch::new(folder.path().into()));
    let mut save = |name: &str, color: &str| {
        let text = format!(
            "// include: screen\noverride FINE: bool;\n@fragment fn {name}() -> @location(0) vec4f {{\n\
             return vec4f({color}, 1.0); }}"
        );
        std::fs::write(folder.path().join("sky.wgsl"), text).unwrap();
        let [r, g, ..] = offscreen.draw(&night(), None).unwrap()[(32, 32)].0;
        ([r > 100, g > 100], offscreen.renderer.stats().shader_problem)
    };
    assert_eq!(save("sky", "1, 0, 0"), ([true, false], None));
    let (color, problem) = save("sky", "0, 1, oops");
    let place = problem.map(|problem| (problem.file, problem.place.unwrap().line));
    assert_eq!((color, place), ([true, false], Some(("shaders/sky.wgsl".into(), 4))));
    let (color, problem) = save("no_entry_point", "0, 1, 0");
    assert_eq!((color, problem.is_some()), ([true, false], true));
    assert_eq!(save("sky", "0, 1.0, 0"), ([false, true], None));
}
