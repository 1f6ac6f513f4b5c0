//! The work of `stress_crowd`, in Bevy: sampling and blending two clips, and computing every
//! joint's world transform.

use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::prelude::*;

use crate::median_milliseconds;

const CHARACTERS: u16 = 1000;
/// The same as the strider: a body, and five legs of eight joints each.
const JOINTS: u8 = 41;
const LINKS: u8 = 8;
const KEYS: u8 = 31;
const TICKS: usize = 120;

fn id(joint: u8) -> AnimationTargetId {
    AnimationTargetId::from_name(&Name::new(joint.to_string()))
}

/// A one-second clip that rotates and translates every joint.
fn clip(stride: f32) -> AnimationClip {
    let mut clip = AnimationClip::default();
    for joint in 0..JOINTS {
        let times = (0..KEYS).map(|key| f32::from(key) / f32::from(KEYS - 1));
        let sway = times.map(|time| (time, stride * (6.3 * time - 0.4 * f32::from(joint)).sin()));
        let rotations = sway.clone().map(|(time, sway)| (time, Quat::from_rotation_x(0.12 * sway)));
        let translations = sway.map(|(time, sway)| (time, Vec3::NEG_Y * (0.17 + 0.01 * sway)));
        let rotations = AnimatableKeyframeCurve::new(rotations).expect("there are keys");
        let translations = AnimatableKeyframeCurve::new(translations).expect("there are keys");
        let (rotation, translation) =
            (animated_field!(Transform::rotation), animated_field!(Transform::translation));
        clip.add_curve_to_target(id(joint), AnimatableCurve::new(rotation, rotations));
        clip.add_curve_to_target(id(joint), AnimatableCurve::new(translation, translations));
    }
    clip
}

/// Spawns the crowd, and returns the joint at the tip of one leg.
fn populate(world: &mut World) -> Entity {
    let mut clips = world.resource_mut::<Assets<AnimationClip>>();
    let (graph, nodes) = AnimationGraph::from_clips([clips.add(clip(0.3)), clips.add(clip(1.0))]);
    let graph = AnimationGraphHandle(world.resource_mut::<Assets<AnimationGraph>>().add(graph));
    let mut latest = Entity::PLACEHOLDER;
    for index in (0..CHARACTERS).map(f32::from) {
        let mut player = AnimationPlayer::default();
        for &node in &nodes {
            player.play(node).repeat().set_weight(0.5).seek_to(index / f32::from(CHARACTERS));
        }
        let owner =
            world.spawn((Transform::from_translation(Vec3::X * index), player, graph.clone())).id();
        let mut add = |joint, parent| {
            world.spawn((Transform::IDENTITY, id(joint), AnimatedBy(owner), ChildOf(parent))).id()
        };
        let body = add(0, owner);
        for joint in 1..JOINTS {
            latest = add(joint, if joint % LINKS == 1 { body } else { latest });
        }
    }
    latest
}

pub fn run() -> f64 {
    // By default, Bevy reserves some cores for I/O.
    let mut threads = TaskPoolPlugin::default();
    threads.task_pool_options.compute.min_threads = bevy::tasks::available_parallelism();
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins.set(threads),
        AssetPlugin::default(),
        TransformPlugin,
        AnimationPlugin,
    ));
    app.finish();
    let (tip, mut tip_transforms) = (populate(app.world_mut()), Vec::new());
    let time = median_milliseconds(TICKS, |_| {
        app.update();
        tip_transforms.push(app.world().get::<GlobalTransform>(tip).copied());
    });
    assert_ne!(tip_transforms[TICKS / 2], tip_transforms[TICKS - 1], "nothing was animated");
    time
}
