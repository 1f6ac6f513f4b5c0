//! The uniform that tells every pass about the camera, the sky and the lights.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3};

use super::frustum::Frustum;
use super::gpu::{Gpu, binding};
use crate::anim::Bounds;
use crate::fx::Light;
use crate::scene::Frame;

pub const MOST_LIGHTS: usize = 64;

/// `View` in `view.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Uniform {
    view_projection: Mat4,
    eye: Vec3,
    near: f32,
    right: Vec3,
    haze_distance: f32,
    up: Vec3,
    exposure: f32,
    forward: Vec3,
    bloom: f32,
    towards_sun: Vec3,
    clouds: f32,
    sun_color: Vec3,
    sun_strength: f32,
    sky_color: Vec3,
    ambient_strength: f32,
    horizon_color: Vec3,
    padding: f32,
    ground_color: Vec3,
    light_count: u32,
    size: Vec2,
    spread: Vec2,
    lights: [[glam::Vec4; 2]; MOST_LIGHTS],
}

/// Group 0 of any vertex, fragment or compute shader that includes `view.wgsl`.
pub struct View {
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
    buffer: wgpu::Buffer,
    most_lights: usize,
}

impl View {
    pub fn new(gpu: &Gpu, most_lights: usize) -> Self {
        let stages = wgpu::ShaderStages::VERTEX_FRAGMENT | wgpu::ShaderStages::COMPUTE;
        let layout = gpu.layout("view", stages, &[binding::UNIFORM]);
        let buffer = gpu.buffer("view", wgpu::BufferUsages::UNIFORM, size_of::<Uniform>());
        Self {
            group: gpu.group(&layout, [buffer.as_entire_binding()]),
            layout,
            buffer,
            most_lights,
        }
    }

    /// Returns what the camera sees. `size` is the HDR target's.
    pub fn update(&self, gpu: &Gpu, frame: &Frame, size: [u32; 2], aspect: f32) -> Frustum {
        let (camera, look) = (&frame.camera, &frame.environment);
        let view_projection = camera.view_projection(aspect);
        let frustum = Frustum::new(view_projection);
        let mut uniform = Uniform {
            view_projection,
            eye: camera.position,
            near: camera.near,
            right: camera.rotation * Vec3::NEG_X,
            haze_distance: look.haze_distance.0,
            up: camera.rotation * Vec3::Y,
            exposure: look.exposure.0,
            forward: camera.rotation * Vec3::Z,
            bloom: look.bloom.0,
            towards_sun: look.towards_sun(),
            clouds: look.clouds.0,
            sun_color: look.sun_color.0,
            sun_strength: look.sun_strength.0,
            sky_color: look.sky_color.0,
            ambient_strength: look.ambient_strength.0,
            horizon_color: look.horizon_color.0,
            ground_color: look.ground_color.0,
            size: size.map(|side| side as f32).into(),
            spread: Vec2::new(aspect, 1.0) * (camera.field_of_view / 2.0).tan(),
            ..Uniform::zeroed()
        };
        let lights = lights_by_importance(frame, &frustum);
        for (slot, light) in uniform.lights.iter_mut().zip(lights).take(self.most_lights) {
            *slot = [light.position.extend(light.range), light.color.extend(0.0)];
            uniform.light_count += 1;
        }
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&uniform));
        frustum
    }
}

/// The lights that reach into the picture, those that seem brightest first.
fn lights_by_importance<'a>(frame: &'a Frame, frustum: &Frustum) -> Vec<&'a Light> {
    let shows = |light: &&Light| {
        let reach = Bounds::around([light.position]).grown(Vec3::splat(light.range));
        light.range > 0.0 && light.color.is_finite() && frustum.touches(&reach)
    };
    let importance = |light: &Light| {
        let distance_squared = light.position.distance_squared(frame.camera.position);
        light.color.abs().max_element() * light.range / (1.0 + distance_squared)
    };
    let mut lights: Vec<_> = frame.effects.lights.iter().filter(shows).collect();
    lights.sort_by(|a, b| importance(b).total_cmp(&importance(a)));
    lights
}
