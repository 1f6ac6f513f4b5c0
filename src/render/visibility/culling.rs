//! Frustum-culls a frame's parts, for the camera and for each shadow cascade.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{FloatExt, Vec3};

use super::pass_view::PassView;
use crate::math::Bounds;
use crate::render::resources::matrix_palette::PosedPart;
use crate::render::resources::poses::{
    FIRST_CACHED_BATCH, PARTS_PER_GROUP, SCENERY_BATCH, UploadedPoses,
};
use crate::scene::{CrowdInstance, FighterTint, Frame, Instance, UprightTransform};

/// Must match the constant in `occluder_fade.wgsl`.
const OCCLUDER_FADE_FLAG: f32 = 2.0;
/// Fighters other than the player may have this multiple of the usual LOD error, because their
/// motion hides it.
const FIGHTER_LOD_BIAS: f32 = 1.3;
/// A fighter's shadow may be off by this many texels, because its edge is softer than that.
const FIGHTER_SHADOW_ERROR_TEXELS: f32 = 2.5;
/// Each crowd instance picks its own LOD bias from this range, so that no line shows where a crowd
/// changes LOD.
const CROWD_LOD_BIAS_RANGE: [f32; 2] = [1.0, 1.6];

/// The per-instance vertex attributes. Mirrors the end of `Vertex` in
/// `shaders/common/skinning.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct InstanceData {
    first_matrix: u32,
    first_weight: u32,
    glow: Vec3,
    /// 1 if the instance has rim lighting, plus [`OCCLUDER_FADE_FLAG`] if it may hide the player.
    flags: f32,
    tint: [f32; 4],
    dissolve: [f32; 4],
    transform: UprightTransform,
}

/// One instance of a part that is visible in one view.
pub struct VisiblePart {
    pub instance: InstanceData,
    /// The index of its pose batch.
    pub pose_batch: u32,
    /// Its index among that batch's parts.
    pub part_index: u32,
    pub key: BatchKey,
    /// The LOD error that it may have, in mesh units. Infinite if the part is too small to see.
    pub allowed_error: f32,
    /// The distance from the eye to its centre, in metres.
    pub distance: f32,
    /// The distance from the eye to its far side, in metres.
    pub far_distance: f32,
}

/// Parts with equal keys can be drawn in the same batches.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct BatchKey(pub u32);

/// The output of one culling job. It is kept between frames only to reuse its allocations.
#[derive(Default)]
pub struct Culler {
    /// One list for each view.
    pub visible: Vec<Vec<VisiblePart>>,
}

/// The data that all culling jobs read. The first view is the camera's.
#[derive(Clone, Copy)]
pub struct CullInput<'a> {
    pub frame: &'a Frame,
    pub pose_batches: &'a [UploadedPoses],
    pub views: &'a [PassView],
}

/// How a part is to be drawn.
#[derive(Clone, Copy)]
struct Appearance {
    colors: FighterTint,
    has_rim: bool,
    fades_as_occluder: bool,
    /// For a fighter, a multiplier on the allowed LOD error.
    lod_bias: Option<f32>,
    transform: UprightTransform,
    /// The transform of its shadow, or `None` if it casts no shadow.
    shadow: Option<UprightTransform>,
}

impl BatchKey {
    fn new(part: &PosedPart, fades: bool) -> Self {
        Self(part.mesh.serial << 2 | u32::from(part.mirrored) << 1 | u32::from(fades))
    }

    pub fn is_mirrored(self) -> bool {
        self.0 & 2 != 0
    }

    /// Returns whether the part is partly transparent, dissolving, or faded as an occluder.
    pub fn fades(self) -> bool {
        self.0 & 1 != 0
    }
}

impl Culler {
    pub fn clear(&mut self, view_count: usize) {
        self.visible.resize_with(view_count, Vec::new);
        self.visible.iter_mut().for_each(Vec::clear);
    }

    /// Culls a range of the parts of the frame's own instances, which are in the last pose batch.
    pub fn add_instance_parts(&mut self, input: CullInput, parts: Range<usize>) {
        self.add_parts(input, input.pose_batches.len() - 1, &input.frame.instances, parts);
    }

    /// Culls a range of the scenery's parts. It must start at the start of a group.
    pub fn add_scenery_parts(&mut self, input: CullInput, parts: Range<usize>) {
        let instances = &input.frame.scenery.poses.instances;
        for first in parts.clone().step_by(PARTS_PER_GROUP) {
            let bounds = &input.pose_batches[SCENERY_BATCH].group_bounds[first / PARTS_PER_GROUP];
            if input.views.iter().any(|view| view.is_visible(bounds)) {
                let group = first..parts.end.min(first + PARTS_PER_GROUP);
                self.add_parts(input, SCENERY_BATCH, instances, group);
            }
        }
    }

    fn add_parts(
        &mut self,
        input: CullInput,
        batch_index: usize,
        instances: &[Instance],
        parts: Range<usize>,
    ) {
        for part_index in parts {
            let instance =
                &instances[input.pose_batches[batch_index].palette.parts[part_index].instance];
            let appearance = Appearance {
                colors: FighterTint {
                    glow: instance.glow,
                    tint: instance.tint,
                    dissolve: instance.dissolve,
                    hanger_tint: instance.tint,
                },
                has_rim: instance.has_rim,
                fades_as_occluder: instance.fades_as_occluder,
                lod_bias: (instance.has_rim && instance.fades_as_occluder)
                    .then_some(FIGHTER_LOD_BIAS),
                transform: UprightTransform::IDENTITY,
                shadow: Some(UprightTransform::IDENTITY),
            };
            self.add(input, batch_index, part_index, &appearance);
        }
    }

    pub fn add_crowd_instance(&mut self, input: CullInput, instance: &CrowdInstance) {
        let CrowdInstance {
            cache_index,
            ref instances,
            transform,
            tint: colors,
            feet,
            shadow_scale,
            phase,
        } = *instance;
        let batch_index = FIRST_CACHED_BATCH + cache_index;
        let shadow = (shadow_scale > 0.0).then(|| transform.scaled_about(feet, shadow_scale));
        let lod_bias = Some(CROWD_LOD_BIAS_RANGE[0].lerp(CROWD_LOD_BIAS_RANGE[1], phase));
        let palette = &input.pose_batches[batch_index].palette;
        for part_index in palette.parts_of(instances) {
            let is_body = palette.parts[part_index].instance == instances.start;
            let colors = if is_body { colors } else { colors.for_hangers() };
            let appearance = Appearance {
                colors,
                has_rim: true,
                fades_as_occluder: true,
                lod_bias,
                transform,
                shadow,
            };
            self.add(input, batch_index, part_index, &appearance);
        }
    }

    fn add(
        &mut self,
        input: CullInput,
        batch_index: usize,
        part_index: usize,
        appearance: &Appearance,
    ) {
        let (batch, colors) = (&input.pose_batches[batch_index], &appearance.colors);
        let part = &batch.palette.parts[part_index];
        if part.bounds.is_empty() || colors.tint.w * (1.0 - colors.dissolve.w) <= 0.0 {
            return;
        }
        let visible_part =
            |view: &PassView, transform: UprightTransform, bounds: &Bounds, is_occluder: bool| {
                let (eye, size) = (view.eye, bounds.size());
                let near_distance = eye.distance(eye.max(bounds.min).min(bounds.max));
                let allowed_error =
                    appearance.lod_bias.map_or(view.allowed_error(near_distance), |lod_bias| {
                        view.allowed_error(near_distance * lod_bias)
                            .max(view.texel_size * FIGHTER_SHADOW_ERROR_TEXELS)
                    });
                let scale = if size.max_element() < allowed_error { 0.0 } else { part.scale };
                VisiblePart {
                    instance: InstanceData {
                        first_matrix: (batch.matrices.start + part.matrices.start) as u32,
                        first_weight: (batch.first_weight + part.first_weight) as u32,
                        glow: colors.glow,
                        flags: f32::from(appearance.has_rim)
                            + f32::from(is_occluder) * OCCLUDER_FADE_FLAG,
                        tint: colors.tint.into(),
                        dissolve: colors.dissolve.into(),
                        transform,
                    },
                    pose_batch: batch_index as u32,
                    part_index: part_index as u32,
                    key: BatchKey::new(
                        part,
                        is_occluder || colors.tint.w < 1.0 || colors.dissolve.w > 0.0,
                    ),
                    allowed_error: (allowed_error / (scale * transform.rotation_scale.length()))
                        .min(f32::INFINITY),
                    distance: eye.distance(bounds.centre()),
                    far_distance: ((bounds.centre() - eye).abs() + size / 2.0).length(),
                }
            };
        let mut views = input.views.iter().zip(&mut self.visible);
        let bounds = appearance.transform.transform_bounds(&part.bounds);
        if let Some((camera, visible)) = views.next().filter(|(view, _)| view.is_visible(&bounds)) {
            let fade = input.frame.occluder_fade.filter(|_| appearance.fades_as_occluder);
            let is_occluder = fade.is_some_and(|fade| fade.intersects(camera.eye, &bounds));
            visible.push(visible_part(camera, appearance.transform, &bounds, is_occluder));
        }
        // An object that fades as an occluder still casts its whole shadow.
        if let Some(transform) = appearance.shadow.filter(|_| colors.tint.w >= 0.5) {
            let bounds = transform.transform_bounds(&part.bounds);
            for (cascade, visible) in views.filter(|(cascade, _)| cascade.is_visible(&bounds)) {
                visible.push(visible_part(cascade, transform, &bounds, false));
            }
        }
    }
}
