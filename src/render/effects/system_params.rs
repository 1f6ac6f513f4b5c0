//! A particle system's parameters, laid out for the GPU.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use crate::content::fx::{BlendMode, ByPower, MAX_COLORS, Particles};

/// The spin of a mesh particle that has none set, in radians per effect frame (1/30 s).
const DEFAULT_MESH_SPIN: f32 = 0.25;

/// Mirrors `SystemParams` in `shaders/effects/pool.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SystemParams {
    start_jitter: [Vec4; 2],
    velocity: [Vec4; 2],
    velocity_jitter: [Vec4; 2],
    colors: [Vec4; MAX_COLORS],
    turbulence: Vec3,
    color_count: u32,
    flipbook: Vec3,
    sprite: u32,
    start_size: Vec2,
    end_size: Vec2,
    alpha: Vec2,
    size_jitter: f32,
    radius: f32,
    radial_velocity: f32,
    gravity: f32,
    drag: f32,
    magnetism: f32,
    bounce: f32,
    fade_in_by: f32,
    fade_out_start: f32,
    life: f32,
    life_jitter: f32,
    spin: f32,
    spin_jitter: f32,
    roll_jitter: f32,
    streak: f32,
    soft_edge: f32,
    shape: u32,
    facing: u32,
    blend: u32,
    is_local: u32,
    dies_on_magnet: u32,
    mesh: u32,
}

impl SystemParams {
    /// `mesh` counts from 1, and is 0 for a system of sprites.
    pub fn new(system: &Particles, sprite: u32, mesh: u32) -> Self {
        let vectors = |ByPower(no_power, full_power): ByPower<Vec3>| {
            [no_power.extend(0.0), full_power.extend(0.0)]
        };
        let pair = |ByPower(no_power, full_power)| Vec2::new(no_power, full_power);
        let is_mesh_without_spin = mesh > 0 && system.spin == 0.0 && system.spin_jitter == 0.0;
        Self {
            start_jitter: vectors(system.start_jitter),
            velocity: vectors(system.velocity),
            velocity_jitter: vectors(system.velocity_jitter),
            colors: std::array::from_fn(|stop| {
                system.colors.get(stop).copied().unwrap_or_default()
            }),
            turbulence: system.turbulence,
            color_count: system.colors.len() as u32,
            flipbook: system.flipbook,
            sprite,
            start_size: pair(system.start_size),
            end_size: system.end_size.map_or(Vec2::NEG_ONE, pair),
            alpha: pair(system.alpha),
            size_jitter: system.size_jitter,
            radius: system.radius,
            radial_velocity: system.radial_velocity,
            gravity: system.gravity,
            drag: system.drag,
            magnetism: system.magnetism,
            bounce: system.bounce.unwrap_or(-1.0),
            fade_in_by: system.fade_in_by,
            fade_out_start: system.fade_out_start,
            life: system.life,
            life_jitter: system.life_jitter,
            spin: if is_mesh_without_spin { DEFAULT_MESH_SPIN } else { system.spin },
            spin_jitter: system.spin_jitter,
            roll_jitter: system.roll_jitter,
            streak: system.streak,
            soft_edge: system.soft_edge,
            shape: system.shape as u32,
            facing: system.facing as u32,
            blend: match system.blend {
                // A white mask is never premultiplied, so it uses plain alpha blending.
                BlendMode::Premultiplied if system.sprite.is_white() => BlendMode::Alpha,
                blend => blend,
            } as u32,
            is_local: system.is_local.into(),
            dies_on_magnet: system.dies_on_magnet.into(),
            mesh,
        }
    }
}
