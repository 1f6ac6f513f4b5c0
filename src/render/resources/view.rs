//! The bind group that all passes share: the camera, the environment, the lights and the
//! reflections.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3};

use super::lights::ClusteredLights;
use crate::render::gpu::{Gpu, binding};
use crate::render::passes::reflections::ReflectionProbe;
use crate::render::quality::Quality;
use crate::render::visibility::pass_view::PassView;
use crate::scene::{Frame, Frustum};

/// Mirrors `View` in `shaders/common/view.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ViewUniform {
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
    light_mask_words: u32,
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
    room_half_size: Vec3,
    vignette: f32,
    size: Vec2,
    tan_half_fov: Vec2,
    fog_height: f32,
    fog_falloff: f32,
    fade_radius: f32,
    fade_floor: f32,
    fade_target: Vec3,
    fade_height: f32,
    fade_chest: Vec3,
    flash_reduction: f32,
}

/// Group 0 of every shader that includes `view.wgsl`. Only fragment shaders can read the lights and
/// the reflections.
pub struct ViewBindings {
    pub layout: wgpu::BindGroupLayout,
    pub bind_group: wgpu::BindGroup,
    /// Holds a [`ViewUniform`], which starts with the camera's view-projection matrix.
    pub buffer: wgpu::Buffer,
    pub lights: ClusteredLights,
    pub reflections: ReflectionProbe,
}

impl ViewBindings {
    pub fn new(gpu: &Gpu) -> Self {
        use wgpu::ShaderStages as Stages;
        let mut bindings = vec![(Stages::VERTEX_FRAGMENT | Stages::COMPUTE, binding::UNIFORM)];
        let lighting = ClusteredLights::BINDINGS.into_iter().chain(ReflectionProbe::BINDINGS);
        bindings.extend(lighting.map(|binding| (Stages::FRAGMENT, binding)));
        let layout = gpu.bind_group_layout_with_stages("view", bindings);
        let buffer = gpu.buffer("view", wgpu::BufferUsages::UNIFORM, size_of::<ViewUniform>());
        let (lights, reflections) = (ClusteredLights::new(gpu), ReflectionProbe::new(gpu, &buffer));
        let lighting = lights.resources().into_iter().chain(reflections.resources());
        let bind_group =
            gpu.bind_group(&layout, [buffer.as_entire_binding()].into_iter().chain(lighting));
        Self { layout, bind_group, buffer, lights, reflections }
    }

    /// Uploads the uniform and the lights, and returns the camera's view for culling. `size` is the
    /// size of the HDR target.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        quality: &Quality,
        size: [u32; 2],
        aspect: f32,
    ) -> PassView {
        let (camera, environment) = (&frame.camera, &frame.environment);
        let view_projection = camera.view_projection(aspect);
        let frustum = Frustum::new(view_projection);
        let tan_half_fov = Vec2::new(aspect, 1.0) * (camera.field_of_view / 2.0).tan();
        let occluder_fade = frame.occluder_fade.unwrap_or_default();
        self.reflections.set_environment(environment);
        let uniform = ViewUniform {
            view_projection,
            eye: camera.position,
            near: camera.near,
            right: camera.rotation * Vec3::NEG_X,
            haze_density: environment.haze_distance.0.recip(),
            up: camera.rotation * Vec3::Y,
            exposure: environment.exposure.0,
            forward: camera.rotation * Vec3::Z,
            bloom: environment.bloom.0,
            towards_sun: environment.towards_sun(),
            clouds: environment.clouds.0,
            sun_color: environment.sun_color.0,
            sun_strength: environment.sun_strength.0,
            sky_color: environment.sky_color.0,
            ambient_strength: environment.ambient_strength.0,
            horizon_color: environment.horizon_color.0,
            stars: environment.stars.0,
            ground_color: environment.ground_color.0,
            light_mask_words: self.lights.update(gpu, frame, &frustum, tan_half_fov, quality),
            indoor_color: environment.indoor_color.0,
            indoor: environment.indoor.0,
            rim_light: environment.rim_color.0 * environment.rim_strength.0,
            occlusion: environment.occlusion.0,
            fog_color: environment.fog_color.0,
            fog_density: environment.fog_distance.0.recip(),
            shadow_tint: normalize_luminance(environment.shadow_tint.0),
            contrast: environment.contrast.0,
            highlight_tint: normalize_luminance(environment.highlight_tint.0),
            saturation: environment.saturation.0,
            wind: frame.wind,
            seconds: frame.seconds,
            room_centre: environment.room.from.midpoint(environment.room.to),
            sunbeams: environment.sunbeams.0,
            room_half_size: (environment.room.to - environment.room.from).abs() / 2.0,
            vignette: environment.vignette.0,
            size: size.map(|side| side as f32).into(),
            tan_half_fov,
            fog_height: environment.fog_height,
            fog_falloff: environment.fog_falloff.0,
            fade_radius: occluder_fade.radius,
            fade_floor: occluder_fade.floor,
            fade_target: occluder_fade.end,
            fade_height: occluder_fade.height,
            fade_chest: occluder_fade.chest,
            flash_reduction: frame.flash_reduction,
        };
        gpu.write(&self.buffer, 0, bytemuck::bytes_of(&uniform));
        let pixel_size = 2.0 * tan_half_fov.y / size[1] as f32;
        PassView {
            frustum,
            caster_volume: None,
            eye: camera.position,
            error_per_metre: pixel_size * quality.lod_error_pixels,
            texel_size: 0.0,
        }
    }
}

/// Scales a colour to the luminance of white.
fn normalize_luminance(color: Vec3) -> Vec3 {
    let color = color + 1e-4;
    color / color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}
