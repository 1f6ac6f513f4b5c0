use super::*;
use crate::anim::{Binding, Joint, JointMesh};
use crate::math::Transform;

/// Hips, spine, chest, neck, head; then collar, arm, forearm, hand, thigh, shin and foot.
const NAMINGS: [&str; 5] = [
    "m:Hips m:Spine m:Spine2 m:Neck m:Head m:SIDEShoulder m:SIDEArm m:SIDEForeArm m:SIDEHand m:SIDEUpLeg m:SIDELeg m:SIDEFoot",
    "DEF-spine DEF-spine.001 DEF-spine.003 DEF-spine.004 DEF-spine.006 DEF-shoulder.% DEF-upper_arm.% DEF-forearm.% DEF-hand.% DEF-thigh.% DEF-shin.% DEF-foot.%",
    "pelvis spine_01 spine_03 neck_01 head clavicle_% upperarm_% lowerarm_% hand_% thigh_% calf_% foot_%",
    "hips spine chest neck head shoulder.% upperarm.% lowerarm.% wrist.% upperleg.% lowerleg.% foot.%",
    "Body Abdomen Torso Neck Head Shoulder.% UpperArm.% LowerArm.% Fist.% UpperLeg.% LowerLeg.% Foot.%",
];
const NAMELESS: &str = "a a a a a a a a a a a a";

#[derive(Clone, Copy)]
struct TestRig {
    naming: &'static str,
    /// The direction in which the left arm points.
    arm: Vec3,
    leg: f32,
    /// From character space to model space.
    to_model: Affine3A,
    /// Rotates each joint's axes a little further than the previous joint's.
    twist: f32,
    has_detached_feet: bool,
    /// Adds joints under the root, halfway along the left forearm and in front of the chest.
    has_strays: bool,
}

const DEFAULT_RIG: TestRig = TestRig {
    naming: NAMINGS[2],
    arm: Vec3::X,
    leg: 0.8,
    to_model: Affine3A::IDENTITY,
    twist: 0.0,
    has_detached_feet: false,
    has_strays: false,
};
const ARMS: [Limb; 2] = [[7, 8, 9], [11, 12, 13]];
const LEGS: [Limb; 2] = [[14, 15, 16], [17, 18, 19]];

impl TestRig {
    fn skeleton(self) -> Skeleton {
        let names: Vec<&str> = self.naming.split(' ').collect();
        let up = |height: f32| Vec3::Y * (self.leg + height);
        let mut joints = vec![("root".to_owned(), None, Vec3::ZERO)];
        let mut chain = |mut parent: usize, first: usize, side: usize, positions: &[Vec3]| {
            for (name, position) in names[first..].iter().zip(positions) {
                let name =
                    name.replace("SIDE", ["Left", "Right"][side]).replace('%', ["L", "R"][side]);
                joints.push((name, Some(parent), position.with_x(position.x * [1.0, -1.0][side])));
                parent = joints.len() - 1;
            }
        };
        chain(0, 0, 0, &[0.1, 0.2, 0.4, 0.6, 0.7].map(up));
        let arm = |along: f32| up(0.55).with_x(0.2) + self.arm * along;
        let leg = [self.leg + 0.08, self.leg / 2.0 + 0.08, 0.08].map(|y| Vec3::new(0.1, y, 0.0));
        (0..2).for_each(|side| {
            chain(3, 5, side, &[up(0.55).with_x(0.05), arm(0.0), arm(0.3), arm(0.6)])
        });
        (0..2).for_each(|side| chain(1, 9, side, &leg));
        if self.has_detached_feet {
            joints[LEGS[1][2]].1 = Some(0);
        }
        if self.has_strays {
            let strays = [arm(0.45), up(0.4).with_z(0.1)];
            joints.extend(strays.map(|position| ("stray".into(), Some(0), position)));
        }
        let world = |joint: usize| {
            let rotation =
                Quat::from_scaled_axis(Vec3::new(1.0, 2.0, 3.0) * self.twist * joint as f32);
            self.to_model * Affine3A::from_rotation_translation(rotation, joints[joint].2)
        };
        let joint = |(index, (name, parent, _)): (usize, &(String, Option<usize>, Vec3))| {
            let local = parent.map_or(Affine3A::IDENTITY, world).inverse() * world(index);
            let (scale, rotation, translation) = local.to_scale_rotation_translation();
            let rest = Transform { translation, rotation, scale };
            Joint { name: name.clone(), parent: *parent, rest, morph_weights: Vec::new() }
        };
        Skeleton::new(joints.iter().enumerate().map(joint).collect())
    }

    /// The joints' positions at the end of a clip, in character space.
    fn final_positions(self, skeleton: &Skeleton, clip: &Clip) -> Vec<Vec3> {
        let (mut pose, mut world) = (skeleton.rest().clone(), Vec::new());
        clip.sample(skeleton, clip.duration, &mut pose);
        skeleton.append_matrices(&pose, &self.to_model.inverse(), &mut world);
        world.iter().map(|joint| joint.translation.into()).collect()
    }
}

#[test]
fn limbs_are_found_by_every_naming_and_by_shape_alone() {
    for naming in NAMINGS.into_iter().chain([NAMELESS]) {
        let found = Humanoid::find(&TestRig { naming, ..DEFAULT_RIG }.skeleton()).expect(naming);
        assert_eq!((found.arms, found.legs), (ARMS, LEGS), "{naming}");
        assert_eq!((found.spine, found.neck), (vec![1, 2, 3], vec![4, 5]), "{naming}");
        assert_eq!(found.is_named, naming != NAMELESS);
    }
}

#[test]
fn a_body_with_its_hands_on_the_ground_is_no_humanoid() {
    assert_eq!(Humanoid::find(&TestRig { arm: Vec3::NEG_Y * 2.1, ..DEFAULT_RIG }.skeleton()), None);
}

#[test]
fn limbs_point_as_the_sources_do_whatever_the_rig() {
    let source = DEFAULT_RIG.skeleton();
    let kick = Clip::from_poses("kick".into(), &source, 0.5, |time| {
        let mut pose = source.rest().clone();
        pose.update_local(0, |local| local.translation.z = 4.0 * time);
        for (joint, axis) in
            [(2, Vec3::Y), (7, Vec3::Z), (8, Vec3::NEG_Y), (17, Vec3::NEG_X), (18, Vec3::X)]
        {
            pose.update_local(joint, |local| {
                local.rotation = Quat::from_scaled_axis(axis * 1.4 * time)
            });
        }
        pose
    });
    let original = DEFAULT_RIG.final_positions(&source, &kick);
    let backwards = Quat::from_rotation_y(std::f32::consts::PI);
    let other = TestRig {
        naming: NAMINGS[0],
        arm: Vec3::new(0.6, -0.8, 0.0),
        leg: 0.4,
        to_model: Affine3A::from_scale_rotation_translation(
            Vec3::splat(100.0),
            backwards,
            Vec3::ZERO,
        ),
        twist: 0.3,
        has_detached_feet: true,
        has_strays: false,
    };
    let target = other.skeleton();
    let retarget = Retargeter::new(&source, std::slice::from_ref(&kick), &target).unwrap();
    assert!(!retarget.is_same_rig());
    let retargeted = other.final_positions(&target, &retarget.retarget_clip(&kick, Some(0)));
    for bone in ARMS.iter().chain(&LEGS).flat_map(|limb| limb.windows(2)) {
        let [actual, expected] = [&retargeted, &original]
            .map(|positions| (positions[bone[1]] - positions[bone[0]]).normalize());
        assert!(actual.distance(expected) < 1e-3, "{bone:?}: {actual} should be {expected}");
    }
    // Legs of half the length travel half as far, and the standing foot stays on the ground.
    assert!(retargeted[0].distance(Vec3::Z) < 1e-3, "{}", retargeted[0]);
    assert!(retargeted[LEGS[0][2]].distance(Vec3::new(0.1, 0.08, 1.0)) < 1e-3);
}

#[test]
fn skinned_joints_outside_the_limbs_follow_the_bones_that_they_lie_on() {
    let (source, rig) =
        (DEFAULT_RIG.skeleton(), TestRig { has_strays: true, twist: 0.3, ..DEFAULT_RIG });
    let mut target = rig.skeleton();
    let meshes = vec![Some(JointMesh { centre: Vec3::ZERO, is_skinned: true }); target.len()];
    target.binding = Binding::new(&target, meshes, None);
    let bow = Clip::from_poses("bow".into(), &source, 0.5, |_| {
        let mut pose = source.rest().clone();
        for (joint, axis) in [(2, Vec3::X), (7, Vec3::Z), (8, Vec3::Y)] {
            pose.update_local(joint, |local| local.rotation = Quat::from_scaled_axis(axis));
        }
        pose
    });
    let clip = Retargeter::new(&source, &[], &target).unwrap().retarget_clip(&bow, None);
    let at = rig.final_positions(&target, &clip);
    assert!(at[20].distance(at[8].midpoint(at[9])) < 1e-3, "{}", at[20]);
    assert!(
        at[21].distance(at[3] + Quat::from_rotation_x(1.0) * Vec3::Z * 0.1) < 1e-3,
        "{}",
        at[21]
    );
}

#[test]
fn the_same_names_on_other_axes_are_another_rig() {
    let (plain, twisted) =
        (DEFAULT_RIG.skeleton(), TestRig { twist: 0.3, ..DEFAULT_RIG }.skeleton());
    assert!(Retargeter::new(&plain, &[], &plain).unwrap().is_same_rig());
    assert!(!Retargeter::new(&plain, &[], &twisted).unwrap().is_same_rig());
}

#[test]
fn a_low_cut_keeps_its_blade_out_of_the_floor_on_short_legs() {
    // The right hand doubles as the grip, so the blade lies along its +Z.
    let naming = NAMINGS[2].replace("hand_%", "hand_grip_%").leak();
    let (source, short) =
        (TestRig { naming, ..DEFAULT_RIG }.skeleton(), TestRig { leg: 0.3, ..DEFAULT_RIG });
    let (target, [shoulder, _, hand]) = (short.skeleton(), ARMS[1]);
    let cut = Clip::from_poses("cut".into(), &source, 1.0, |time| {
        let mut pose = source.rest().clone();
        pose.update_local(shoulder, |local| local.rotation = Quat::from_rotation_z(1.2));
        pose.update_local(hand, |local| local.rotation = Quat::from_rotation_y(-0.7 * time));
        pose
    });
    let retargeted = Retargeter::new(&source, &[], &target).unwrap().retarget_clip(&cut, None);
    let blade = |skeleton: &Skeleton, clip: &Clip, time| {
        let wrist = RestPose::of(skeleton).unwrap().sample_world(clip, time)[hand];
        (wrist.transform_point3(Vec3::Z * 1.08).y, wrist.z_axis)
    };
    let (original, _) = blade(&source, &cut, 1.0);
    assert!((0.11..0.3).contains(&original), "the source's tip is {original} over the floor");
    for time in [0.25, 0.5, 0.75, 1.0] {
        let (height, _) = blade(&target, &retargeted, time);
        assert!((0.08..0.15).contains(&height), "{height} at {time}");
    }
    // A blade that is clear of the floor keeps its direction.
    assert!(blade(&target, &retargeted, 0.0).1.distance(blade(&source, &cut, 0.0).1) < 1e-3);
}
