//! Shadows, point lights and spot lights.

use super::fixtures::{lamp, scaled};
use super::*;

#[test]
fn shadows_fall_away_from_the_sun_but_not_from_hidden_parts() {
    let model = square(matte());
    for quality in [Quality::LOW, Quality::HIGH] {
        let mut offscreen = offscreen(quality);
        for hidden in [false, true] {
            let mut frame = black_frame();
            let environment = &mut frame.environment;
            (environment.sun_azimuth, environment.sun_elevation, environment.sun_strength.0) =
                (135.0, 0.0, 1.0);
            frame.add(&model, &[Affine3A::from_scale(Vec3::splat(4.0))], &[]);
            // This caster is behind the camera and off to one side.
            frame.add(&model, &[at(7.0, 0.0, -8.0)], &[]).hidden = [hidden].into();
            let image = offscreen.draw(&frame, None).unwrap();
            assert!(pixel_at(&image, &frame, Vec3::X)[0] > 150);
            assert_eq!(pixel_at(&image, &frame, Vec3::NEG_X)[0] < 40, !hidden);
        }
    }
}

#[test]
fn point_lights_and_glow_colour_only_what_they_reach() {
    let (model, mut frame) = (square(matte()), black_frame());
    frame.add(&model, &[at(-1.5, 0.0, 0.0)], &[]);
    frame.add(&model, &[at(1.5, 0.0, 0.0)], &[]).glow = Vec3::Z;
    let light = PointLight { position: Vec3::new(-1.5, 0.0, -1.0), color: Vec3::X, range: 2.5 };
    // These lights exceed the limit, but none of them reaches the models.
    frame.effects.lights = vec![PointLight { position: Vec3::Z * 90.0, ..light }; 200];
    frame.effects.lights.push(light);
    let image = offscreen(Quality::LOW).draw(&frame, None).unwrap();
    let [lit, glowing] = [-1.5, 1.5].map(|x| pixel_at(&image, &frame, Vec3::X * x));
    assert!(lit[0] > 180 && lit[2] < 60, "{lit:?}");
    assert!(glowing[2] > 120 && glowing[0] < 40, "{glowing:?}");
}

#[test]
fn each_of_four_hundred_lights_reaches_its_own_patch() {
    let (mut frame, wall) = (black_frame(), Affine3A::from_rotation_x(0.3));
    frame.add(&square(matte()), &[wall * scaled(4.0)], &[]);
    let patch = |index: u16| {
        let cell = Vec2::new(f32::from(index % 20), f32::from(index / 20));
        wall.transform_point3(((cell - 9.5) * 0.24).extend(-0.02))
    };
    let light = |index: u16| {
        let color = Vec3::AXES[usize::from(index % 3)] * 3.0;
        PointLight { position: patch(index), color, range: 0.12 }
    };
    frame.effects.lights = (0..400).map(light).collect();
    let mut offscreen = offscreen(Quality::HIGH);
    let image = offscreen.draw(&frame, None).unwrap();
    assert_eq!(offscreen.renderer.stats().lights, 400);
    for index in 0..400 {
        let pixel = pixel_at(&image, &frame, patch(index));
        assert!(pixel[usize::from(index % 3)] > 100, "light {index}: {pixel:?}");
    }
}

#[test]
fn a_spot_lights_only_its_cone_and_a_flame_flickers() {
    let cone = json!({ "innerConeAngle": 0.3, "outerConeAngle": 0.4 });
    let spot =
        json!({ "type": "spot", "intensity": 4000, "spot": cone, "extras": { "flicker": 0.5 } });
    let (mut frame, mut offscreen) = (black_frame(), offscreen(Quality::LOW));
    frame.add(&square(matte()), &[scaled(4.0)], &[]);
    frame.add(
        &lamp(spot),
        &[at(0.0, 0.0, -2.0) * Affine3A::from_rotation_y(std::f32::consts::PI)],
        &[],
    );
    let brightness = [0.0, 0.3, 0.6].map(|seconds| {
        frame.seconds = seconds;
        let image = offscreen.draw(&frame, None).unwrap();
        let [inside, outside] = [0.4, 1.0].map(|x| pixel_at(&image, &frame, Vec3::X * x)[0]);
        assert!(inside > 100 && outside < 20, "{inside} {outside}");
        inside
    });
    assert!(brightness.iter().any(|value| value.abs_diff(brightness[0]) > 4), "{brightness:?}");
}
