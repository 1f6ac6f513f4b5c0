use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Quat, vec3};

use super::*;
use crate::anim::{Hanger, Hook, HookRef, Skeleton};
use crate::math::{Transform, without_scale};

#[track_caller]
fn assert_at(actual: impl Into<Vec3>, expected: Vec3) {
    let actual = actual.into();
    assert!(actual.abs_diff_eq(expected, 1e-4), "{actual} is not {expected}");
}

/// A model at (1,0,3) with scale 2. Its one bone is at (1,2,3), rotated by 90 degrees.
fn scaled_rig(hook: Hook, bone_scale: Vec3) -> (RigHierarchy, RigPose) {
    let skeleton = Arc::new(Skeleton::of(&[("bone", None)]));
    let mut pose = skeleton.rest().clone();
    pose.set_local(
        0,
        Transform {
            translation: Vec3::Y,
            rotation: Quat::from_rotation_y(FRAC_PI_2),
            scale: bone_scale,
        },
    );
    let rig = RigHierarchy::new(skeleton, vec![("hook".into(), hook)], Affine3A::IDENTITY);
    let world = Affine3A::from_scale_rotation_translation(
        Vec3::splat(2.0),
        Quat::IDENTITY,
        vec3(1.0, 0.0, 3.0),
    );
    let mut world_pose = RigPose::default();
    rig.write_world_pose(&pose, &world, &mut world_pose);
    (rig, world_pose)
}

fn bone_hook() -> Hook {
    Hook { offset: Vec3::Z * 0.5, ..Hook::on(Some(0)) }
}

fn hook_world(hook: Hook, bone_scale: Vec3) -> Affine3A {
    let (rig, pose) = scaled_rig(hook, bone_scale);
    rig.hook_world(&pose, HookRef { piece: RigHierarchy::BODY, hook })
}

#[test]
fn a_bone_hook_follows_its_bone_at_the_models_scale() {
    let world = hook_world(bone_hook(), Vec3::ONE);
    assert_at(world.translation, vec3(2.0, 2.0, 3.0));
    assert_at(world.transform_point3(Vec3::Z), vec3(4.0, 2.0, 3.0));
    assert_at(without_scale(&world).transform_point3(Vec3::Z), vec3(3.0, 2.0, 3.0));
    let fixed = hook_world(Hook { fixed_direction: true, ..bone_hook() }, Vec3::ONE);
    assert_at(fixed.transform_point3(Vec3::Z), vec3(2.0, 2.0, 5.0));
}

#[test]
fn a_stretched_bone_moves_its_hook_without_stretching_it() {
    let world = hook_world(bone_hook(), vec3(1.0, 1.0, 3.0));
    assert_at(world.translation, vec3(4.0, 2.0, 3.0));
    assert_at(world.transform_vector3(Vec3::Z), vec3(2.0, 0.0, 0.0));
}

#[test]
fn a_root_hook_follows_the_model() {
    let skeleton = Arc::new(Skeleton::of(&[]));
    let rig = RigHierarchy::new(skeleton.clone(), Vec::new(), Affine3A::IDENTITY);
    let turn = Quat::from_rotation_y(FRAC_PI_2);
    let world = Affine3A::from_scale_rotation_translation(Vec3::splat(2.0), turn, Vec3::X * 10.0);
    let mut pose = RigPose::default();
    rig.write_world_pose(skeleton.rest(), &world, &mut pose);
    let hook = Hook { offset: vec3(0.0, 1.0, 0.5), ..Hook::on(None) };
    assert_at(rig.hook_world(&pose, HookRef { piece: 0, hook }).translation, vec3(11.0, 2.0, 0.0));
}

#[test]
fn an_offset_turns_with_the_hook_or_the_model() {
    let (rig, pose) = scaled_rig(bone_hook(), Vec3::ONE);
    let position_of = |space| {
        let anchor =
            Anchor { hook: Some("hook".into()), offset: Vec3::Z * 0.5, space, ..Anchor::default() };
        anchor.resolve(&rig, &pose, 1.8).translation
    };
    assert_at(position_of(OffsetSpace::Hook), vec3(3.0, 2.0, 3.0));
    assert_at(position_of(OffsetSpace::Model), vec3(2.0, 2.0, 4.0));
}

fn attach(
    rig: &mut RigHierarchy,
    name: &str,
    parent: usize,
    joint: &str,
    inherit_scale: bool,
) -> usize {
    let from = HookRef { piece: parent, hook: Hook::on(Some(0)) };
    let local = Affine3A::from_translation(Vec3::Y);
    let hanger = Hanger { name: name.into(), from, local, inherit_scale };
    rig.attach(hanger, Arc::new(Skeleton::of(&[(joint, None)])), Vec::new())
}

#[test]
fn hook_lookup_is_depth_first_and_anchors_fall_back() {
    let skeleton = Arc::new(Skeleton::of(&[("bone", None)]));
    let mut rig = RigHierarchy::new(skeleton.clone(), Vec::new(), Affine3A::IDENTITY);
    let sword = attach(&mut rig, "sword", RigHierarchy::BODY, "hilt", true);
    attach(&mut rig, "pet", RigHierarchy::BODY, "tip", true);
    let gem = attach(&mut rig, "gem", sword, "tip", true);
    assert_eq!(rig.find_hook(RigHierarchy::BODY, "tip", true).map(|hook| hook.piece), Some(gem));
    assert_eq!(rig.find_hook(RigHierarchy::BODY, "tip", false), None);

    let mut pose = RigPose::default();
    rig.write_world_pose(
        skeleton.rest(),
        &Affine3A::from_translation(vec3(4.0, 0.0, 2.0)),
        &mut pose,
    );
    let position_of = |hanger: &str, hook: &str, fallback| {
        let (hook, hanger) = (Some(hook.into()), Some(hanger.into()));
        let anchor = Anchor { hook, hanger, offset: Vec3::X, fallback, ..Anchor::default() };
        anchor.resolve(&rig, &pose, 1.8).translation
    };
    assert_at(position_of("sword", "tip", Fallback::Centre), vec3(4.0, 1.35, 2.0));
    assert_at(position_of("sword", "tip", Fallback::Bottom), vec3(4.0, 0.0, 2.0));
    assert_at(position_of("absent", "bone", Fallback::Bottom), vec3(4.0, 0.0, 2.0));
    assert_at(position_of("gem", "tip", Fallback::Bottom), vec3(5.0, 2.0, 2.0));
}

#[test]
fn a_hanger_takes_its_parents_scale_only_if_it_inherits_it() {
    for (inherit_scale, height) in [(true, 2.0), (false, 1.0)] {
        let skeleton = Arc::new(Skeleton::of(&[("bone", None)]));
        let mut rig = RigHierarchy::new(skeleton.clone(), Vec::new(), Affine3A::IDENTITY);
        let prop = attach(&mut rig, "prop", RigHierarchy::BODY, "tip", inherit_scale);
        let mut pose = RigPose::default();
        rig.write_world_pose(skeleton.rest(), &Affine3A::from_scale(Vec3::splat(2.0)), &mut pose);
        assert_at(rig.joints(&pose, prop)[0].translation, Vec3::Y * height);
    }
}
