//! Plays scripts on the shared device, and reads back particles and pixels.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3};
use image::RgbaImage;

use super::System;
use super::pool::{PARTICLE_BYTES, tally};
use crate::content::{Color, Files};
use crate::fx::tests::keys::PARTICLE_ROWS;
use crate::fx::tests::{Bench, HERO, assert_near, at, play, with_and_without};
use crate::fx::{Birth, EmitterState, Origin};
use crate::render::gpu::{self, Gpu};
use crate::render::quality::Quality;
use crate::render::{Offscreen, shaders};
use crate::scene::Frame;

const SIDE: u32 = 48;

struct Viewer(Offscreen);

impl Viewer {
    fn new() -> Self {
        Self::on(Gpu::shared())
    }

    fn on(gpu: Gpu) -> Self {
        Self(
            Offscreen::on(
                gpu,
                Quality { shadow_size: 64, samples: 1, has_occlusion: false, ..Quality::HIGH },
                [SIDE; 2],
            )
            .unwrap(),
        )
    }

    /// The bench's effects in a black world, from its camera.
    fn draw(&mut self, bench: &Bench, alpha: f32) -> RgbaImage {
        let mut frame = Frame {
            effects: bench.picture(alpha),
            shadow_focus: (Vec3::ZERO, 4.0),
            ..Frame::default()
        };
        (_, frame.camera.rotation, frame.camera.position) =
            bench.world.camera.to_scale_rotation_translation();
        frame.add_props(None);
        let look = &mut frame.environment;
        [look.sky_color, look.horizon_color] = [Color(Vec3::ZERO); 2];
        (look.sun_strength.0, look.bloom.0) = (0.0, 0.0);
        self.0.draw(&frame, None).unwrap()
    }

    fn centre(&mut self, bench: &Bench) -> [u8; 4] {
        self.draw(bench, 1.0)[(SIDE / 2, SIDE / 2)].0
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

    /// Every living particle's position, in the pool's order.
    fn positions(&mut self, bench: &Bench) -> Vec<Vec3> {
        self.draw(bench, 1.0);
        let pool = &self.0.renderer.passes.effects.pool;
        let count = self.read(&pool.tally, tally::COUNT, 4)[0] as usize;
        let words = self.read(&pool.particles[0], 0, count * PARTICLE_BYTES);
        words
            .chunks(PARTICLE_BYTES / 4)
            .map(|words| Vec3::from_slice(bytemuck::cast_slice(words)))
            .collect()
    }
}

#[test]
fn the_shaders_structs_match_ours() {
    let size = |name| shaders::size_in("effects/sort", name);
    let ours = [
        size_of::<System>(),
        size_of::<EmitterState>(),
        size_of::<Birth>(),
        PARTICLE_BYTES,
        tally::BYTES as usize,
    ];
    assert_eq!(["System", "Emitter", "Birth", "Particle", "Tally"].map(size), ours);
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
    let mut viewer = Viewer::new();
    for ticks_a_picture in [1, 5, 80] {
        let mut bench = play(
            "C{E{PMagnet Target; B{PositionOffset 0 2 0}; Part part{Burst 1; InitialVelocity .1 .2 0; Gravity .03; Drag .02; Magnetism .002; Bounce .5; FadeOutBy 41}}}",
        );
        for _ in 0..80 / ticks_a_picture {
            viewer.draw(bench.ticks(ticks_a_picture), 0.3);
        }
        assert_near(viewer.positions(&bench)[0], position);
        assert_eq!(viewer.positions(bench.ticks(2)), []);
    }
}

#[test]
fn particles_are_born_in_their_shape_turned_and_scaled_by_their_node() {
    let mut viewer = Viewer::new();
    let mut born = |shape: &str| {
        let part = format!("Burst 300; EmissionRadius 1; EmissionType {shape}");
        viewer.positions(&play(&format!(
            "C{{E{{POther Target; B{{Scale 2; PyrRotate 90 0 0}}; Part part{{{part}}}}}}}"
        )))
    };
    let mean = |points: &[Vec3], of: fn(&Vec3) -> f32| points.iter().map(of).sum::<f32>() / 300.0;
    let [sphere, ring, disc, line] = ["Sphere", "Ring", "Disc", "Line"].map(&mut born);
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
    let mut bench = Bench::on_hero();
    bench.world.place(HERO, Some(at(100.0, 0.0, 0.0)));
    bench.play("C{E{Type Local; At hand; Part part{Burst 1}}}");
    assert_near(Viewer::new().positions(&bench)[0], [100.5, 1.0, 0.0]);
}

#[test]
fn a_fast_emitter_spaces_its_particles_evenly_at_any_frame_rate() {
    let mut viewer = Viewer::new();
    for (ticks, pictures) in [(4, 1), (1, 4)] {
        let mut bench = play("C{E{B{InitialVelocity 2 0 0}; Part part{NewPerFrame 20}}}");
        for _ in 0..8 / ticks {
            bench.ticks(ticks);
            (0..pictures).for_each(|picture| drop(viewer.draw(&bench, picture as f32 / 4.0)));
        }
        let mut positions = viewer.positions(&bench);
        positions.sort_by(|a, b| a.x.total_cmp(&b.x));
        assert_eq!(positions.len(), 80);
        positions.windows(2).for_each(|pair| assert_near(pair[1] - pair[0], Vec3::X * 0.1));
    }
}

#[test]
fn the_nearer_sprite_is_on_top_from_both_sides_whatever_the_order_of_play() {
    let mut viewer = Viewer::new();
    // The last pair is too close for the buckets alone to part.
    for (red, blue) in [(-0.2, 0.2), (0.2, -0.2), (0.0001, 0.0), (0.0, 0.0001)] {
        let mut bench = Bench::new();
        for (z, color) in [(red, "255 0 0"), (blue, "0 0 255")] {
            bench.origin = Origin::Fixed(at(0.0, 1.0, z));
            bench.play(&format!("C{{E{{Part part{{Burst 1; StartSize 4; Color 0 {color}}}}}}}"));
        }
        for (z, yaw) in [(-5.0, 0.0), (5.0, PI)] {
            bench.world.camera = Affine3A::from_rotation_translation(
                Quat::from_rotation_y(yaw),
                Vec3::new(0.0, 1.0, z),
            );
            let [r, _, b, _] = viewer.centre(&bench);
            let is_red_nearer = (red < blue) == (z < 0.0);
            assert!(r.abs_diff(b) > 100 && (r > b) == is_red_nearer, "{red} {blue} from {z}");
        }
    }
}

#[test]
fn a_cloud_is_drawn_farthest_first_and_what_is_out_of_sight_is_culled() {
    let bench = play("C{E{Part part{Burst 4000; EmissionStartJitter 9 9 9; StartSize .01}}}");
    let mut viewer = Viewer::new();
    let positions = viewer.positions(&bench);
    let pool = &viewer.0.renderer.passes.effects.pool;
    let seen = viewer.read(&pool.tally, 0, 4)[0] as usize / 6;
    let offset = |position: &Vec3| position - Vec3::new(0.0, 1.0, -5.0);
    let is_inside =
        |offset: &Vec3| offset.truncate().abs().max_element() < offset.z * 0.5_f32.tan();
    let inside = positions.iter().map(offset).filter(is_inside).count();
    assert!(inside > 500 && (inside..inside + 20).contains(&seen), "{seen} for {inside}");
    let order = viewer.read(&pool.order, 0, 8 * seen);
    let distances: Vec<_> =
        order.chunks(2).map(|pair| offset(&positions[pair[1] as usize]).length()).collect();
    assert!(distances.is_sorted_by(|a, b| *a >= b - 1e-5));
}

#[test]
fn every_key_of_a_particle_system_changes_the_picture() {
    let mut viewer = Viewer::new();
    let mut picture = |part: &str| {
        let mut bench = Bench::new().with_assets().playing(&format!(
            "C{{E{{EName m; B{{PositionOffset 0 2 0}}}} E{{Part part{{Burst 1; Mesh box; StartSize 2; FadeOutStart 30}}; B{{PositionOffset 0 1 4}}}}
               E{{PMagnet m; B{{PositionOffset 0 1 0; InitialVelocity .1 0 0}}; Part part{{Burst 8; StartSize 1; {part}}}}}}}"
        ));
        assert_eq!(bench.problems, []);
        viewer.draw(bench.frames(6), 1.0)
    };
    let is_ignored = |row: &&&str| {
        let [with, without] = with_and_without(row).0.map(|part| picture(&part));
        with.iter().zip(without.iter()).all(|(a, b)| a.abs_diff(*b) < 8)
    };
    assert_eq!(PARTICLE_ROWS.iter().filter(is_ignored).collect::<Vec<_>>(), [] as [&&str; 0]);
}

const ONE_OF_EACH: &str = "C{E{Part part{NewPerFrame 1; StartSize .01}; Part part{Burst 1; Blend Additive; TextureName spark; StartSize .01}
    Part part{Burst 1; Mesh box; StartSize .01}; Ribbon part{StartSize .01}; Decal part{StartSize .01}; Geom box
    B{Blend Additive; Scale .1; InitialVelocity .1 0 0}}}";

#[test]
fn two_thousand_effects_take_no_more_draws_or_dispatches_than_twenty() {
    let (mut viewer, mut bench) = (Viewer::new(), Bench::new());
    bench.save("a.fx", ONE_OF_EACH);
    let costs = [20, 1980].map(|count| {
        (0..count).for_each(|_| _ = bench.play_file("a.fx"));
        viewer.draw(bench.frames(1), 1.0);
        let stats = viewer.0.renderer.stats();
        (stats.effect_draws, stats.dispatches)
    });
    assert_eq!(costs, [(5, 4); 2]);
}

#[test]
fn ribbons_decals_and_shells_show_in_their_colours() {
    let mut viewer = Viewer::new();
    for cargo in [
        "Ribbon part{StartSize 3; Color 0 0 255 0}; B{PositionOffset -1 1 0; InitialVelocity .2 0 0}",
        "Decal part{StartSize 9; Color 0 0 255 0}; B{PositionOffset 0 0 0}",
        "Geom sphere; B{Blend Additive; StartColor 0 255 0; Scale 2}",
    ] {
        let mut bench = play(&format!("C{{E{{{cargo}}}}}"));
        bench.world.camera = at(0.0, 3.0, -3.0) * Affine3A::from_rotation_x(PI / 4.0);
        let [r, g, b, _] = viewer.centre(bench.frames(14));
        assert!(g > 60 && r < g / 2 && b < g / 2, "{cargo}: {r} {g} {b}");
    }
}

#[test]
fn a_ribbon_does_not_cover_a_particle_in_front_of_it() {
    let bench = &mut play(
        "C{E{Ribbon part{StartSize 3; Color 0 0 255 0}; B{PositionOffset -1 1 0; InitialVelocity .2 0 0}}
           E{Part part{Burst 1; StartSize 4; Color 0 255 0 0; FadeOutStart 29}; B{PositionOffset 0 1 -1}}}",
    );
    let [r, g, ..] = Viewer::new().centre(bench.frames(14));
    assert!(r > 150 && g < r / 2, "{r} {g}");
}

/// It has a device of its own, so that no other test's pipelines are counted.
#[test]
fn no_effect_makes_a_pipeline_or_uploads_a_model_when_it_first_plays() {
    let instance = gpu::instance(wgpu::InstanceDescriptor::new_without_display_handle());
    let pipelines = || {
        let hub = instance.generate_report().unwrap().hub;
        [hub.render_pipelines, hub.compute_pipelines].map(|made| made.num_kept_from_user)
    };
    let (mut viewer, mut bench) = (Viewer::on(Gpu::open(&instance, None).unwrap()), Bench::new());
    viewer.draw(bench.load(&Files::Demo).ticks(1), 1.0);
    let (made, uploaded, mut props) = (pipelines(), viewer.0.renderer.stats().models, 0);
    assert!(made.iter().all(|count| *count > 0));
    for name in bench.script_names() {
        let handle = bench.play_file(&name);
        for frames in [2, 32] {
            props += bench.frames(frames).picture(1.0).props.len();
            viewer.draw(&bench, 1.0);
        }
        bench.effects.stop(handle);
        assert_eq!((pipelines(), viewer.0.renderer.stats().models), (made, uploaded), "{name}");
    }
    assert!(props > 10);
}

#[test]
fn a_model_takes_its_nodes_colour_and_opacity() {
    let mut viewer = Viewer::new();
    let mut red_and_blue = |looks: &str| {
        let lamp = "E{Light 255 255 255 9 20; B{PositionOffset 0 1 -4}}";
        let bench = play(&format!(
            "C{{{lamp} E{{Geom box; B{{PositionOffset 0 1 0; Scale 2; {looks}}}}}}}"
        ));
        let picture = viewer.draw(&bench, 1.0);
        [0, 2].map(|channel| picture.pixels().filter(|pixel| pixel.0[channel] > 128).count())
    };
    let [whole, _] = red_and_blue("");
    assert_eq!(red_and_blue("StartColor 255 0 0"), [whole, 0]);
    assert!(whole > 200 && red_and_blue("Alpha 64")[0].abs_diff(whole / 4) < whole / 20);
}
