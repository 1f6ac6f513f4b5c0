//! Plays effect scripts on the shared device, and reads back particles and pixels.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3};
use image::RgbaImage;

use super::SystemParams;
use super::particles::{PARTICLE_BYTES, counters};
use crate::content::{Color, Files};
use crate::fx::tests::keys::PARTICLE_ROWS;
use crate::fx::tests::{EffectFixture, HERO, assert_near, at, play, with_and_without};
use crate::fx::{Birth, EmitterState, Origin};
use crate::render::OffscreenRenderer;
use crate::render::gpu::shaders;
use crate::render::gpu::{self, Gpu};
use crate::render::quality::Quality;
use crate::scene::Frame;

const IMAGE_SIZE: u32 = 48;

struct EffectRenderer(OffscreenRenderer);

impl EffectRenderer {
    fn new() -> Self {
        Self::with_gpu(Gpu::shared())
    }

    fn with_gpu(gpu: Gpu) -> Self {
        Self(
            OffscreenRenderer::with_gpu(
                gpu,
                Quality {
                    shadow_map_size: 64,
                    msaa_samples: 1,
                    has_occlusion: false,
                    ..Quality::HIGH
                },
                [IMAGE_SIZE; 2],
            )
            .unwrap(),
        )
    }

    /// Draws the fixture's effects in a black world, from its camera.
    fn draw(&mut self, fixture: &EffectFixture, alpha: f32) -> RgbaImage {
        self.draw_frame(fixture, Frame { effects: fixture.visuals(alpha), ..Frame::default() })
    }

    fn draw_frame(&mut self, fixture: &EffectFixture, mut frame: Frame) -> RgbaImage {
        frame.shadow_focus = (Vec3::ZERO, 4.0);
        (_, frame.camera.rotation, frame.camera.position) =
            fixture.world.camera.to_scale_rotation_translation();
        frame.add_effect_models(None);
        let environment = &mut frame.environment;
        [environment.sky_color, environment.horizon_color] = [Color(Vec3::ZERO); 2];
        (environment.sun_strength.0, environment.bloom.0) = (0.0, 0.0);
        self.0.draw(&frame, None).unwrap()
    }

    fn centre(&mut self, fixture: &EffectFixture) -> [u8; 4] {
        self.draw(fixture, 1.0)[(IMAGE_SIZE / 2, IMAGE_SIZE / 2)].0
    }

    fn read(&self, buffer: &wgpu::Buffer, offset: u64, bytes: usize) -> Vec<u32> {
        let gpu = &self.0.renderer.gpu;
        let copy = gpu.buffer("copy", wgpu::BufferUsages::MAP_READ, bytes.max(4));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_buffer(buffer, offset, &copy, 0, bytes as u64);
        gpu.queue.submit([encoder.finish()]);
        let (sender, receiver) = std::sync::mpsc::channel();
        copy.map_async(wgpu::MapMode::Read, .., move |result| sender.send(result).unwrap());
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        receiver.recv().unwrap().unwrap();
        bytemuck::cast_slice(&copy.get_mapped_range(..).unwrap()[..bytes]).to_vec()
    }

    /// Returns the position of every live particle, in buffer order.
    fn positions(&mut self, fixture: &EffectFixture) -> Vec<Vec3> {
        self.draw(fixture, 1.0);
        let particles = &self.0.renderer.passes.effects.particles;
        let count = self.read(&particles.counters, counters::COUNT_OFFSET, 4)[0] as usize;
        let words = self.read(&particles.buffers[0], 0, count * PARTICLE_BYTES);
        words
            .chunks(PARTICLE_BYTES / 4)
            .map(|words| Vec3::from_slice(bytemuck::cast_slice(words)))
            .collect()
    }
}

#[test]
fn particle_structs_are_the_same_size_in_both_languages() {
    let size = |name| shaders::struct_size("effects/sort", name);
    let rust_sizes = [
        size_of::<SystemParams>(),
        size_of::<EmitterState>(),
        size_of::<Birth>(),
        PARTICLE_BYTES,
        counters::BYTES as usize,
    ];
    assert_eq!(["SystemParams", "Emitter", "Birth", "Particle", "Counters"].map(size), rust_sizes);
}

#[test]
fn particles_move_by_the_update_rule_however_often_they_are_drawn() {
    let (mut position, mut velocity, h) = (Vec3::Y * 2.0, Vec3::new(0.1, 0.2, 0.0), 0.5);
    let mut bounces = 0;
    for _ in 0..80 {
        let acceleration = (Vec3::Z * 10.0 - position).normalize() * 0.002 - Vec3::Y * 0.03;
        position += velocity * h + acceleration * h * h / 2.0;
        velocity = (velocity + acceleration * h) * 0.98_f32.powf(h);
        if position.y <= 0.0 {
            (position.y, velocity, bounces) =
                (0.0, velocity * Vec3::new(0.7, -0.5, 0.7), bounces + 1);
        }
    }
    assert!(bounces > 0);
    let mut renderer = EffectRenderer::new();
    for ticks_per_frame in [1, 5, 80] {
        let mut fixture = play(
            "C{E{PMagnet Target; B{PositionOffset 0 2 0}; Part part{Burst 1; InitialVelocity .1 .2 0; Gravity .03; Drag .02; Magnetism .002; Bounce .5; FadeOutBy 41}}}",
        );
        for _ in 0..80 / ticks_per_frame {
            renderer.draw(fixture.ticks(ticks_per_frame), 0.3);
        }
        assert_near(renderer.positions(&fixture)[0], position);
        assert_eq!(renderer.positions(fixture.ticks(2)), []);
    }
}

#[test]
fn particles_are_born_in_their_shape_turned_and_scaled_by_their_node() {
    let mut renderer = EffectRenderer::new();
    let mut spawn = |shape: &str| {
        let part = format!("Burst 300; EmissionRadius 1; EmissionType {shape}");
        renderer.positions(&play(&format!(
            "C{{E{{POther Target; B{{Scale 2; PyrRotate 90 0 0}}; Part part{{{part}}}}}}}"
        )))
    };
    let mean = |points: &[Vec3], of: fn(&Vec3) -> f32| points.iter().map(of).sum::<f32>() / 300.0;
    let [sphere, ring, disc, line] = ["Sphere", "Ring", "Disc", "Line"].map(&mut spawn);
    assert!(sphere.iter().chain(&ring).all(|point| (point.length() - 2.0).abs() < 1e-2));
    assert!((mean(&sphere, |point| point.z.abs()) - 1.0).abs() < 0.1);
    assert!(ring.iter().chain(&disc).all(|point| point.z.abs() < 1e-4));
    assert!((mean(&disc, |point| point.length()) - 4.0 / 3.0).abs() < 0.1);
    assert!(
        line.iter()
            .all(|point| point.truncate().length() < 1e-4 && (0.0..=10.0).contains(&point.z))
    );
    assert!((mean(&line, |point| point.z) - 5.0).abs() < 0.5);
}

#[test]
fn a_first_particle_is_at_the_hand_of_a_host_just_spawned() {
    let mut fixture = EffectFixture::on_hero();
    fixture.world.place(HERO, Some(at(100.0, 0.0, 0.0)));
    fixture.play("C{E{Type Local; At hand; Part part{Burst 1}}}");
    assert_near(EffectRenderer::new().positions(&fixture)[0], [100.5, 1.0, 0.0]);
}

#[test]
fn a_fast_emitter_spaces_its_particles_evenly_at_any_frame_rate() {
    let mut renderer = EffectRenderer::new();
    for (ticks, frames) in [(4, 1), (1, 4)] {
        let mut fixture = play("C{E{B{InitialVelocity 2 0 0}; Part part{NewPerFrame 20}}}");
        for _ in 0..8 / ticks {
            fixture.ticks(ticks);
            (0..frames).for_each(|frame| drop(renderer.draw(&fixture, frame as f32 / 4.0)));
        }
        let mut positions = renderer.positions(&fixture);
        positions.sort_by(|a, b| a.x.total_cmp(&b.x));
        assert_eq!(positions.len(), 80);
        positions.windows(2).for_each(|pair| assert_near(pair[1] - pair[0], Vec3::X * 0.1));
    }
}

#[test]
fn the_nearer_sprite_is_on_top_from_both_sides_whatever_the_order_of_play() {
    let mut renderer = EffectRenderer::new();
    // The last two pairs are too close together for the buckets alone to order them.
    for (red, blue) in [(-0.2, 0.2), (0.2, -0.2), (0.0001, 0.0), (0.0, 0.0001)] {
        let mut fixture = EffectFixture::new();
        for (z, color) in [(red, "255 0 0"), (blue, "0 0 255")] {
            fixture.origin = Origin::Fixed(at(0.0, 1.0, z));
            fixture.play(&format!("C{{E{{Part part{{Burst 1; StartSize 4; Color 0 {color}}}}}}}"));
        }
        for (z, yaw) in [(-5.0, 0.0), (5.0, PI)] {
            fixture.world.camera = Affine3A::from_rotation_translation(
                Quat::from_rotation_y(yaw),
                Vec3::new(0.0, 1.0, z),
            );
            let [r, _, b, _] = renderer.centre(&fixture);
            let is_red_nearer = (red < blue) == (z < 0.0);
            assert!(r.abs_diff(b) > 100 && (r > b) == is_red_nearer, "{red} {blue} from {z}");
        }
    }
}

#[test]
fn particles_are_drawn_back_to_front_and_culled_outside_the_view() {
    let fixture = play("C{E{Part part{Burst 4000; EmissionStartJitter 9 9 9; StartSize .01}}}");
    let mut renderer = EffectRenderer::new();
    let positions = renderer.positions(&fixture);
    let particles = &renderer.0.renderer.passes.effects.particles;
    let visible = renderer.read(&particles.counters, 0, 4)[0] as usize / 6;
    let offset = |position: &Vec3| position - Vec3::new(0.0, 1.0, -5.0);
    let is_inside =
        |offset: &Vec3| offset.truncate().abs().max_element() < offset.z * 0.5_f32.tan();
    let inside = positions.iter().map(offset).filter(is_inside).count();
    assert!(inside > 500 && (inside..inside + 20).contains(&visible), "{visible} for {inside}");
    let draw_order = renderer.read(&particles.draw_order, 0, 8 * visible);
    let distances: Vec<_> =
        draw_order.chunks(2).map(|pair| offset(&positions[pair[1] as usize]).length()).collect();
    assert!(distances.is_sorted_by(|a, b| *a >= b - 1e-5));
}

#[test]
fn every_key_of_a_particle_system_changes_the_image() {
    let mut renderer = EffectRenderer::new();
    let mut render = |part: &str| {
        let mut fixture = EffectFixture::new().with_assets().playing(&format!(
            "C{{E{{EName m; B{{PositionOffset 0 2 0}}}} E{{Part part{{Burst 1; Mesh box; StartSize 2; FadeOutStart 30}}; B{{PositionOffset 0 1 4}}}}
               E{{PMagnet m; B{{PositionOffset 0 1 0; InitialVelocity .1 0 0}}; Part part{{Burst 8; StartSize 1; {part}}}}}}}"
        ));
        assert_eq!(fixture.problems, []);
        renderer.draw(fixture.frames(6), 1.0)
    };
    let is_ignored = |row: &&&str| {
        let [with, without] = with_and_without(row).0.map(|part| render(&part));
        with.iter().zip(without.iter()).all(|(a, b)| a.abs_diff(*b) < 8)
    };
    assert_eq!(PARTICLE_ROWS.iter().filter(is_ignored).collect::<Vec<_>>(), [] as [&&str; 0]);
}

const ONE_OF_EACH: &str = "C{E{Part part{NewPerFrame 1; StartSize .01}; Part part{Burst 1; Blend Additive; TextureName spark; StartSize .01}
    Part part{Burst 1; Mesh box; StartSize .01}; Ribbon part{StartSize .01}; Decal part{StartSize .01}; Geom box
    B{Blend Additive; Scale .1; InitialVelocity .1 0 0}}}";

#[test]
fn two_thousand_effects_take_no_more_draws_or_dispatches_than_twenty() {
    let (mut renderer, mut fixture) = (EffectRenderer::new(), EffectFixture::new());
    fixture.save("a.fx", ONE_OF_EACH);
    let costs = [20, 1980].map(|count| {
        (0..count).for_each(|_| _ = fixture.play_file("a.fx"));
        renderer.draw(fixture.frames(1), 1.0);
        let stats = renderer.0.renderer.stats();
        (stats.effect_draws, stats.dispatches)
    });
    assert_eq!(costs, [(5, 4); 2]);
}

#[test]
fn ribbons_decals_and_blended_meshes_are_drawn_in_their_colours() {
    let mut renderer = EffectRenderer::new();
    for attachment in [
        "Ribbon part{StartSize 3; Color 0 0 255 0}; B{PositionOffset -1 1 0; InitialVelocity .2 0 0}",
        "Decal part{StartSize 9; Color 0 0 255 0}; B{PositionOffset 0 0 0}",
        "Geom sphere; B{Blend Additive; StartColor 0 255 0; Scale 2}",
    ] {
        let mut fixture = play(&format!("C{{E{{{attachment}}}}}"));
        fixture.world.camera = at(0.0, 3.0, -3.0) * Affine3A::from_rotation_x(PI / 4.0);
        let [r, g, b, _] = renderer.centre(fixture.frames(14));
        assert!(g > 60 && r < g / 2 && b < g / 2, "{attachment}: {r} {g} {b}");
    }
}

#[test]
fn reduced_flashes_dim_additive_particles_and_leave_smoke_as_it_is() {
    let mut renderer = EffectRenderer::new();
    let mut greens = |keys| {
        let script = format!(
            "C{{E{{Part part{{Burst 1; StartSize 4; {keys}}}; B{{PositionOffset 0 1 0}}}}}}"
        );
        let fixture = &mut play(&script);
        fixture.frames(2);
        [0.0, 0.5, 1.0].map(|flash_reduction| {
            let frame =
                Frame { effects: fixture.visuals(1.0), flash_reduction, ..Frame::default() };
            renderer.draw_frame(fixture, frame)[(IMAGE_SIZE / 2, IMAGE_SIZE / 2)].0[1]
        })
    };
    let [full, half, least] = greens("Blend Additive; Color 0 255 255 255");
    assert!(full > half && half > least + 20 && least > 40, "{full} {half} {least}");
    let [full, half, least] = greens("Color 0 150 150 150");
    assert!(full > 40 && full == half && half == least, "{full} {half} {least}");
}

#[test]
fn a_ribbon_does_not_cover_a_particle_in_front_of_it() {
    let fixture = &mut play(
        "C{E{Ribbon part{StartSize 3; Color 0 0 255 0}; B{PositionOffset -1 1 0; InitialVelocity .2 0 0}}
           E{Part part{Burst 1; StartSize 4; Color 0 255 0 0; FadeOutStart 29}; B{PositionOffset 0 1 -1}}}",
    );
    let [r, g, ..] = EffectRenderer::new().centre(fixture.frames(14));
    assert!(r > 150 && g < r / 2, "{r} {g}");
}

/// This test uses its own device, so that the pipelines of other tests are not counted.
#[test]
fn no_effect_makes_a_pipeline_or_uploads_a_model_when_it_first_plays() {
    let instance = gpu::create_instance(wgpu::InstanceDescriptor::new_without_display_handle());
    let pipelines = || {
        let hub = instance.generate_report().unwrap().hub;
        [hub.render_pipelines, hub.compute_pipelines].map(|created| created.num_kept_from_user)
    };
    let (mut renderer, mut fixture) = (
        EffectRenderer::with_gpu(pollster::block_on(Gpu::open(&instance, None)).unwrap()),
        EffectFixture::new(),
    );
    renderer.draw(fixture.load(&Files::Demo).ticks(1), 1.0);
    let (created, uploaded, mut props) = (pipelines(), renderer.0.renderer.stats().models, 0);
    assert!(created.iter().all(|count| *count > 0));
    for name in fixture.script_names() {
        let handle = fixture.play_file(&name);
        for frames in [2, 32] {
            props += fixture.frames(frames).visuals(1.0).models.len();
            renderer.draw(&fixture, 1.0);
        }
        fixture.effects.stop(handle);
        assert_eq!(
            (pipelines(), renderer.0.renderer.stats().models),
            (created, uploaded),
            "{name}"
        );
    }
    assert!(props > 10);
}

#[test]
fn a_model_takes_its_nodes_colour_and_opacity() {
    let mut renderer = EffectRenderer::new();
    let mut red_and_blue = |behaviour: &str| {
        let lamp = "E{Light 255 255 255 9 20; B{PositionOffset 0 1 -4}}";
        let fixture = play(&format!(
            "C{{{lamp} E{{Geom box; B{{PositionOffset 0 1 0; Scale 2; {behaviour}}}}}}}"
        ));
        let image = renderer.draw(&fixture, 1.0);
        [0, 2].map(|channel| image.pixels().filter(|pixel| pixel.0[channel] > 128).count())
    };
    let [opaque, _] = red_and_blue("");
    assert_eq!(red_and_blue("StartColor 255 0 0"), [opaque, 0]);
    assert!(opaque > 200 && red_and_blue("Alpha 64")[0].abs_diff(opaque / 4) < opaque / 20);
}
