//! What every pass knows: the camera, the level's look, the lights and the reflections.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3};

use super::gpu::{Gpu, binding};
use super::lights::Lights;
use super::quality::Quality;
use super::reflections::Reflections;
use super::sight::Sight;
use crate::scene::{Frame, Frustum};

/// `View` in `view.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Uniform {
    view_projection: Mat4,
    eye: Vec3,
    near: f32,
    right: Vec3,
    haze_density: f32,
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
    stars: f32,
    ground_color: Vec3,
    light_words: u32,
    indoor_color: Vec3,
    indoor: f32,
    rim_light: Vec3,
    occlusion: f32,
    fog_color: Vec3,
    fog_density: f32,
    shadow_tint: Vec3,
    contrast: f32,
    highlight_tint: Vec3,
    saturation: f32,
    wind: Vec3,
    seconds: f32,
    room_centre: Vec3,
    sunbeams: f32,
    room_reach: Vec3,
    vignette: f32,
    size: Vec2,
    spread: Vec2,
    fog_height: f32,
    fog_falloff: f32,
    clearing_radius: f32,
    clearing_floor: f32,
    clearing: Vec3,
    padding: f32,
}

/// Group 0 of any shader that includes `view.wgsl`. Only a fragment shader sees all of it.
pub struct View {
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
    /// It starts with the camera's matrix.
    pub buffer: wgpu::Buffer,
    pub lights: Lights,
    pub reflections: Reflections,
}

impl View {
    pub fn new(gpu: &Gpu) -> Self {
        use wgpu::ShaderStages as Stages;
        let mut bindings = vec![(Stages::VERTEX_FRAGMENT | Stages::COMPUTE, binding::UNIFORM)];
        let lighting = Lights::BINDINGS.into_iter().chain(Reflections::BINDINGS);
        bindings.extend(lighting.map(|binding| (Stages::FRAGMENT, binding)));
        let layout = gpu.mixed_layout("view", bindings);
        let buffer = gpu.buffer("view", wgpu::BufferUsages::UNIFORM, size_of::<Uniform>());
        let (lights, reflections) = (Lights::new(gpu), Reflections::new(gpu, &buffer));
        let lighting = lights.resources().into_iter().chain(reflections.resources());
        let group = gpu.group(&layout, [buffer.as_entire_binding()].into_iter().chain(lighting));
        Self { layout, group, buffer, lights, reflections }
    }

    /// Returns what the camera sees. `size` is the HDR target's.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        quality: &Quality,
        size: [u32; 2],
        aspect: f32,
    ) -> Sight {
        let (camera, look) = (&frame.camera, &frame.environment);
        let view_projection = camera.view_projection(aspect);
        let frustum = Frustum::new(view_projection);
        let spread = Vec2::new(aspect, 1.0) * (camera.field_of_view / 2.0).tan();
        let clearing = frame.clearing.unwrap_or_default();
        self.reflections.follow(look);
        let uniform = Uniform {
            view_projection,
            eye: camera.position,
            near: camera.near,
            right: camera.rotation * Vec3::NEG_X,
            haze_density: look.haze_distance.0.recip(),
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
            stars: look.stars.0,
            ground_color: look.ground_color.0,
            light_words: self.lights.update(gpu, frame, &frustum, spread, quality),
            indoor_color: look.indoor_color.0,
            indoor: look.indoor.0,
            rim_light: look.rim_color.0 * look.rim_strength.0,
            occlusion: look.occlusion.0,
            fog_color: look.fog_color.0,
            fog_density: look.fog_distance.0.recip(),
            shadow_tint: hue(look.shadow_tint.0),
            contrast: look.contrast.0,
            highlight_tint: hue(look.highlight_tint.0),
            saturation: look.saturation.0,
            wind: frame.wind,
            seconds: frame.seconds,
            room_centre: look.room.from.midpoint(look.room.to),
            sunbeams: look.sunbeams.0,
            room_reach: (look.room.to - look.room.from).abs() / 2.0,
            vignette: look.vignette.0,
            size: size.map(|side| side as f32).into(),
            spread,
            fog_height: look.fog_height,
            fog_falloff: look.fog_falloff.0,
            clearing_radius: clearing.radius,
            clearing_floor: clearing.floor,
            clearing: clearing.end,
            padding: 0.0,
        };
        gpu.write(&self.buffer, 0, bytemuck::bytes_of(&uniform));
        let pixel = 2.0 * spread.y / size[1] as f32;
        Sight {
            frustum,
            overhead: None,
            eye: camera.position,
            blur: pixel * quality.mesh_error,
            finest: 0.0,
        }
    }
}

/// The colour, made as bright as white.
fn hue(color: Vec3) -> Vec3 {
    let color = color + 1e-4;
    color / color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}
