//! Output sizes, the overlay, pass timers and shader reloading.

use std::time::{Duration, Instant};

use super::*;
use crate::render::gpu::shader_reload::ShaderReloader;
use crate::render::{gpu, window};

#[test]
fn any_window_size_is_skipped_or_drawn() {
    let mut frame = black_frame();
    frame.add(&square(unlit([1.0; 4])), &[Affine3A::IDENTITY], &[]);
    for quality in [Quality { max_pixels: 900, ..Quality::LOW }, Quality::HIGH] {
        let mut offscreen = offscreen(quality);
        let before = offscreen.draw(&frame, None).unwrap();
        assert!(pixel_at(&before, &frame, Vec3::ZERO)[0] > 100);
        let windows = [[0, 0], [800, 0], [1, 1], [u32::MAX, 1], [1, 700], [33, 7]];
        let renderer = &mut offscreen.renderer;
        let sizes =
            windows.map(|size| window::drawable_size(size, renderer.gpu.max_texture_size()));
        assert_eq!(sizes[..3], [None, None, Some([1, 1])]);
        for size in sizes.into_iter().flatten() {
            let output = gpu::texture_descriptor("window", size, wgpu::TextureFormat::Rgba8Unorm);
            renderer.draw(&frame, None, &renderer.gpu.device.create_texture(&output));
        }
        assert!(offscreen.draw(&frame, None).unwrap() == before);
    }
    for size in [[0, 0], [800, 0], [u32::MAX, 1], [8000, 8000]] {
        let error = OffscreenRenderer::with_gpu(Gpu::shared(), Quality::LOW, size).err().unwrap();
        assert!(error.contains("pixels a side"), "{error}");
    }
}

#[test]
fn the_overlay_keeps_its_colours_and_its_textures_outlive_the_device() {
    let (context, color) = (egui::Context::default(), egui::Color32::from_rgb(200, 100, 30));
    let overlay = || {
        let output = context.run_ui(egui::RawInput::default(), |ui| {
            let area = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::Vec2::splat(20.0));
            ui.painter().rect_filled(area, 0.0, color);
        });
        let primitives = context.tessellate(output.shapes, 1.0);
        Some(Overlay { primitives, textures: output.textures_delta, pixels_per_point: 1.0 })
    };
    let mut lost =
        OffscreenRenderer::with_gpu(Gpu::headless().unwrap(), Quality::LOW, [IMAGE_SIZE; 2])
            .unwrap();
    assert_eq!(lost.draw(&black_frame(), overlay()).unwrap()[(10, 10)].0, color.to_array());
    lost.renderer.gpu.device.destroy();
    for _ in 0..2 {
        assert!(lost.draw(&black_frame(), overlay()).is_err());
    }
    assert!(lost.renderer.gpu.is_lost());

    let mut fresh = offscreen(Quality::LOW);
    fresh.renderer.overlay.restore(&Gpu::shared(), lost.renderer.overlay.history);
    assert_eq!(fresh.draw(&black_frame(), overlay()).unwrap()[(10, 10)].0, color.to_array());
}

#[test]
fn every_pass_is_timed_where_the_gpu_can() {
    let mut offscreen = offscreen(Quality::HIGH);
    (0..10).for_each(|_| drop(offscreen.draw(&black_frame(), None).unwrap()));
    let names: Vec<_> =
        offscreen.renderer.stats().pass_times.iter().map(|(name, _)| *name).collect();
    let is_supported = Gpu::shared().device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
    let all = "reflections shadows depth occlusion surfaces particles effects bloom tone map";
    assert_eq!(names.join(" "), if is_supported { all } else { "" });
}

#[test]
fn a_saved_shader_is_used_and_a_broken_one_is_reported_and_ignored() {
    let (folder, mut offscreen) = (tempfile::tempdir().unwrap(), offscreen(Quality::LOW));
    std::fs::create_dir(folder.path().join("passes")).unwrap();
    offscreen.renderer.shader_reloader = ShaderReloader::new(folder.path().into());
    let mut previous = ([false; 2], None);
    // Saves the sky's shader, and draws until the colour or the reported problem changes.
    let mut save = |entry_point: &str, color: &str| {
        let text = format!(
            "// include: common/fullscreen\noverride FULL_SHADING: bool;\n\
             @fragment fn {entry_point}() -> @location(0) vec4f {{\n\
             return vec4f({color}, 1.0); }}"
        );
        std::fs::write(folder.path().join("passes/sky.wgsl"), text).unwrap();
        let deadline = Instant::now() + Duration::from_secs(30);
        loop {
            let [r, g, ..] = offscreen.draw(&black_frame(), None).unwrap()[(32, 32)].0;
            let result = ([r > 100, g > 100], offscreen.renderer.stats().shader_problem);
            if result != previous {
                previous = result.clone();
                return result;
            }
            assert!(Instant::now() < deadline, "the saved shader was not reloaded");
            std::thread::sleep(Duration::from_millis(20));
        }
    };
    assert_eq!(save("fs_main", "1, 0, 0"), ([true, false], None));
    let (color, problem) = save("fs_main", "0, 1, oops");
    let place = problem.map(|problem| (problem.file, problem.location.unwrap().line));
    assert_eq!((color, place), ([true, false], Some(("shaders/passes/sky.wgsl".into(), 4))));
    let (color, problem) = save("no_entry_point", "0, 1, 0");
    assert_eq!((color, problem.is_some()), ([true, false], true));
    assert_eq!(save("fs_main", "0, 1.0, 0"), ([false, true], None));
}

#[test]
fn each_view_of_a_split_screen_is_what_it_would_be_alone() {
    use crate::scene::Viewport;
    use crate::scene::tests::CrowdFixture;

    let mut fixture = CrowdFixture::new(&[(4, [0.0, 4.0], [6.0, 2.0])], "");
    let mut view = |x: f32| fixture.set_free_camera(Vec3::new(x, 2.0, -3.0), Vec3::Z).step();
    let mut views: Vec<_> = [-2.0, 0.0, 2.0].map(&mut view).into();
    let quality = Quality { shadow_map_size: 256, ..Quality::HIGH };
    let renderer = |side| {
        super::OffscreenRenderer::with_gpu(super::Gpu::shared(), quality, [side; 2]).unwrap()
    };
    let mut small = renderer(48);
    let alone: Vec<_> = views.iter().map(|view| small.draw(view, None).unwrap()).collect();
    assert!(alone[0] != alone[1]);
    for (index, view) in views.iter_mut().enumerate() {
        view.viewport = Viewport::split(index, 3, 1.0);
    }
    let (mut frame, mut large) = (views.remove(0), renderer(96));
    frame.other_views = views;
    for _ in 0..2 {
        let image = large.draw(&frame, None).unwrap();
        let part = |x, y| image::imageops::crop_imm(&image, x, y, 48, 48).to_image();
        assert!([part(0, 0), part(48, 0), part(0, 48)] == alone[..]);
        assert!(part(48, 48).pixels().all(|pixel| pixel.0 == [0, 0, 0, 255]));
    }
}
