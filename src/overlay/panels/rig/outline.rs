//! Outlines the item that is being nudged, where its numbers put it, before they have been saved.

use egui::Color32;
use glam::{Affine3A, EulerRot, Quat, Vec3};

use crate::anim::{Hook, HookRef, RigHierarchy};
use crate::content::edit::{RigItem, RigTarget};
use crate::math::{Bounds, without_scale};
use crate::overlay::viewport::debug_draw::DebugDraw;
use crate::sim::FighterRef;

const COLOR: Color32 = Color32::GOLD;
/// In metres.
const AXIS_LENGTH: f32 = 0.25;

/// Draws nothing if the loaded rig lacks the item.
pub fn draw(debug: &DebugDraw, item: &RigItem, fighter: &FighterRef, alpha: f32) -> Option<()> {
    let (rig, posed, scale) = (&fighter.moveset.rig, fighter.pose(alpha), fighter.character.scale);
    let world = |hook: HookRef| rig.hierarchy.hook_world(&posed.world, hook);
    let find = |name: &str| rig.hierarchy.find_hook(RigHierarchy::BODY, name, true);
    let number = |key: &str| item.values(key).first().map(|value| *value as f32);
    let vector = |key: &str| Some(glam::DVec3::from(*item.values(key).first_chunk()?).as_vec3());
    let rotation = || {
        let Vec3 { x: pitch, y: yaw, z: roll } = vector("rotation")?.map(f32::to_radians);
        Some(Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll))
    };
    // An offset runs along the axes of the hook's joint, whatever the hook's own rotation.
    let moved = |HookRef { piece, hook }: HookRef, key: &str| {
        let (offset, rotation) = (vector(key).unwrap_or(hook.offset), Quat::IDENTITY);
        world(HookRef { piece, hook: Hook { offset, rotation, fixed_direction: false, ..hook } })
    };
    match &item.target {
        RigTarget::Hanger(name) => {
            let piece = rig.hierarchy.find_hanger(name)?;
            let (hanger, model) = (rig.hierarchy.hanger(piece)?, rig.models.get(piece)?);
            let (size, offset) = (Vec3::splat(number("scale")?), vector("offset")?);
            let hook = world(hanger.from);
            let hook = if hanger.inherit_scale { hook } else { without_scale(&hook) };
            let root = hook * Affine3A::from_scale_rotation_translation(size, rotation()?, offset);
            let parts =
                model.parts.iter().map(|it| it.loose_bounds(model.skeleton.rest_matrices()));
            draw_box(debug, parts.fold(Bounds::EMPTY, Bounds::union), &root);
            draw_axes(debug, &(hook * Affine3A::from_translation(offset)));
        }
        RigTarget::Hook(hanger, name) => {
            let piece = hanger.as_ref().map(|name| rig.hierarchy.find_hanger(name));
            let at =
                rig.hierarchy.find_hook(piece.unwrap_or(Some(RigHierarchy::BODY))?, name, false)?;
            let (offset, rotation) = (vector("offset")?, rotation()?);
            let hook = world(HookRef { hook: Hook { offset, rotation, ..at.hook }, ..at });
            draw_axes(debug, &moved(at, "offset"));
            let ahead = hook.transform_point3(Vec3::Z * 2.0 * AXIS_LENGTH);
            debug.arrow(hook.translation.into(), ahead, COLOR);
        }
        RigTarget::Tracer(hook) => {
            let hook = world(find(hook)?);
            let ends = [0.0, number("length")?].map(|along| hook.transform_point3(Vec3::Z * along));
            debug.capsule(ends, number("width")? * scale, COLOR);
        }
        RigTarget::Volume([from, to]) => {
            let to_key = if from == to { "from" } else { "to" };
            let ends = [moved(find(from)?, "from"), moved(find(to)?, to_key)];
            debug.capsule(ends.map(|end| end.translation.into()), number("radius")? * scale, COLOR);
            ends.iter().for_each(|end| draw_axes(debug, end));
        }
    }
    Some(())
}

fn draw_axes(debug: &DebugDraw, transform: &Affine3A) {
    let origin = Vec3::from(transform.translation);
    for (axis, (_, color)) in Vec3::AXES.into_iter().zip(super::AXES) {
        let direction = transform.transform_vector3(axis).normalize_or_zero();
        debug.path(&[origin, origin + direction * AXIS_LENGTH], 2.5, color);
    }
}

fn draw_box(debug: &DebugDraw, bounds: Bounds, transform: &Affine3A) {
    let corner = |bits: usize| {
        let is_max = glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
        transform.transform_point3(Vec3::select(is_max, bounds.max, bounds.min))
    };
    for (from, bit) in (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, bit))) {
        if from & bit == 0 && !bounds.is_empty() {
            debug.path(&[corner(from), corner(from | bit)], 1.3, COLOR);
        }
    }
}
