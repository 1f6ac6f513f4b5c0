//! Foot IK, look-at and aim offset: plants feet on the ground, turns heads towards their targets
//! and tilts aimed weapons.

use glam::{Affine3A, FloatExt, Quat, Vec2, Vec3};
use smallvec::SmallVec;

use super::foot_lock::FootLocks;
use crate::anim::{IkSolver, RigHierarchy};
use crate::math::{angle_delta, yaw_direction, yaw_of};
use crate::physics::Layers;
use crate::scene::spatial;
use crate::sim::{FighterRef, PlayingMove, Posed, Sim};

/// The fraction of the way to their goals that the feet and the aim move in a tick.
const FOOT_RATE: f32 = 0.6;
/// The same for the head.
const LOOK_RATE: f32 = 0.14;
/// How far a foot may be raised or lowered, as a fraction of the fighter's height.
const MAX_STEP: f32 = 0.28;
/// How far ahead of the ankle each ground probe is, as a fraction of the fighter's height.
const SOLE_PROBES: [f32; 3] = [0.0, -0.035, 0.125];
/// A foot that is animated this fraction of the fighter's height above rest is off the ground.
const LIFTED_HEIGHT: f32 = 0.08;
/// Ground whose height differs by less than this many metres counts as level.
const LEVEL_TOLERANCE: f32 = 1e-3;
/// The limits of a head's yaw and pitch, in radians.
const MAX_LOOK: Vec2 = Vec2::new(1.1, 0.55);
/// The limit of an aimed weapon's pitch, in radians.
const MAX_AIM: f32 = 0.8;
/// A fighter looks at an enemy within this many metres.
const LOOK_RANGE: f32 = 12.0;

/// A fighter's IK state on the last tick and on this one.
#[derive(Default)]
pub struct Ik([IkState; 2]);

#[derive(Clone, Default)]
struct IkState {
    feet: SmallVec<[FootGround; 4]>,
    /// The weight of foot IK, from 0 in the air to 1 on the ground.
    foot_weight: f32,
    /// The head's yaw and pitch.
    look: Vec2,
    aim_pitch: f32,
}

/// The ground under one foot.
#[derive(Clone, Copy)]
struct FootGround {
    /// This is in world space, because a height relative to the body would lag as the body climbs.
    height: f32,
    /// The ground's normal minus the Y axis, so it is zero on level ground.
    lean: Vec3,
}

impl Ik {
    pub fn tick(&mut self, sim: &Sim, fighter: &FighterRef, posed: &Posed, locks: &FootLocks) {
        let goal = IkState::goal(sim, fighter, posed, locks);
        self.0.swap(0, 1);
        self.0[1] = self.0[0].lerp(&goal, FOOT_RATE, LOOK_RATE);
    }

    pub fn apply(&self, fighter: &FighterRef, alpha: f32, locks: &FootLocks, posed: &mut Posed) {
        self.0[0].lerp(&self.0[1], alpha, alpha).apply(fighter, alpha, locks, posed);
    }

    /// Whether the body may be drawn lower than it stands, so that a foot can reach lower ground.
    pub fn may_lower_body(&self, fighter: &FighterRef, alpha: f32) -> bool {
        let mut feet = self.0.iter().flat_map(|state| &state.feet);
        feet.any(|foot| foot.height < fighter.body.position_at(alpha).y - LEVEL_TOLERANCE)
    }
}

impl IkState {
    fn goal(sim: &Sim, fighter: &FighterRef, posed: &Posed, locks: &FootLocks) -> Self {
        let rig = &fighter.moveset.rig;
        // A ragdoll must not start with its feet inside the stairs.
        let will_go_limp = |playing: PlayingMove| {
            let mut entries = playing.definition.timeline.entries.iter();
            entries.any(|entry| entry.ragdoll && entry.from > playing.active.step.after)
        };
        let is_standing = fighter.body.is_grounded
            && (fighter.vitals.is_alive() || fighter.playing().is_some_and(will_go_limp));
        let (floor, max_step) = (fighter.body.position_at(1.0).y, fighter.height() * MAX_STEP);
        let ground = |(leg, &[_, _, foot]): (usize, &[usize; 3])| {
            is_standing.then_some(())?;
            let ankle = rig.hierarchy.joints(&posed.world, RigHierarchy::BODY)[foot].translation;
            let ankle = Vec3::from(ankle) + locks.offset(leg, 1.0);
            let probed = SOLE_PROBES.into_iter().filter_map(|probe| {
                let ahead = yaw_direction(fighter.body.now.yaw) * probe * fighter.height();
                let hit = sim.collision().cast_ray(
                    Layers::ATTACKS,
                    ankle.with_y(floor + max_step) + ahead,
                    Vec3::NEG_Y,
                    2.0 * max_step,
                )?;
                // On a slope, all three probes give the height under the ankle. On stairs, the
                // highest step wins.
                let height = floor + max_step - hit.distance + ahead.dot(hit.normal) / hit.normal.y;
                (hit.normal.y > 0.6).then_some(FootGround { height, lean: hit.normal - Vec3::Y })
            });
            probed.max_by(|a, b| a.height.total_cmp(&b.height))
        };
        let angles = |point: Vec3| {
            let offset = point - fighter.chest();
            Vec2::new(
                angle_delta(fighter.body.now.yaw, yaw_of(offset)),
                offset.y.atan2(offset.with_y(0.0).length()),
            )
        };
        let may_look =
            fighter.vitals.is_alive() && fighter.playing().is_none() && !fighter.moveset.has_sights;
        let locked = fighter.lock.target.and_then(|target| spatial::chest_of(sim, target));
        let target = locked.or_else(|| {
            let (feet, faction) = (fighter.body.now.position, fighter.identity.faction);
            spatial::chest_of(sim, spatial::nearest_enemy(sim, feet, LOOK_RANGE, faction)?)
        });
        let look = target.filter(|_| may_look).map(angles);
        // A target far behind is ignored, or the head would whip round as the target changed sides.
        let look = look.filter(|look| look.x.abs() < 2.0 * MAX_LOOK.x);
        let is_aiming = fighter.moveset.has_sights
            && fighter.playing().is_none_or(|playing| playing.leaves_legs_free());
        let aim_pitch = match locked {
            _ if !is_aiming || !fighter.vitals.is_alive() => 0.0,
            Some(chest) => angles(chest).y,
            None => fighter.aim_direction().y.clamp(-1.0, 1.0).asin(),
        };
        Self {
            feet: rig
                .legs
                .iter()
                .enumerate()
                .map(|leg| ground(leg).unwrap_or(FootGround { height: floor, lean: Vec3::ZERO }))
                .collect(),
            foot_weight: f32::from(is_standing),
            look: look.unwrap_or_default().clamp(-MAX_LOOK, MAX_LOOK),
            aim_pitch: aim_pitch.clamp(-MAX_AIM, MAX_AIM),
        }
    }

    fn lerp(&self, other: &Self, foot_rate: f32, look_rate: f32) -> Self {
        let blend = |(index, other): (usize, &FootGround)| {
            let current = self.feet.get(index).unwrap_or(other);
            FootGround {
                height: current.height.lerp(other.height, foot_rate),
                lean: current.lean.lerp(other.lean, foot_rate),
            }
        };
        Self {
            feet: other.feet.iter().enumerate().map(blend).collect(),
            foot_weight: self.foot_weight.lerp(other.foot_weight, foot_rate),
            look: self.look.lerp(other.look, look_rate),
            aim_pitch: self.aim_pitch.lerp(other.aim_pitch, foot_rate),
        }
    }

    fn apply(&self, fighter: &FighterRef, alpha: f32, locks: &FootLocks, posed: &mut Posed) {
        let (rig, root) = (
            &fighter.moveset.rig,
            fighter.moveset.rig.hierarchy.root(&posed.world, RigHierarchy::BODY),
        );
        let (skeleton, correction) =
            (rig.hierarchy.skeleton(RigHierarchy::BODY), *rig.hierarchy.correction());
        let (floor, max_step) = (fighter.body.position_at(alpha).y, fighter.height() * MAX_STEP);
        let joints = rig.hierarchy.joints(&posed.world, RigHierarchy::BODY);
        let rise = |(&[_, _, foot], ground): (&[usize; 3], &FootGround)| {
            let rise = (ground.height - floor).clamp(-max_step, max_step) * self.foot_weight;
            let lift = joints[foot].translation.y
                - (root * correction * skeleton.rest_matrices()[foot]).translation.y;
            // A foot that is in the air need not reach down.
            rise.max(rise * (1.0 - lift / (fighter.height() * LIFTED_HEIGHT)).clamp(0.0, 1.0))
        };
        let rises: SmallVec<[f32; 4]> = rig.legs.iter().zip(&self.feet).map(rise).collect();
        // The whole body comes down to the lower foot, and the other leg bends.
        let body_offset = rises.iter().copied().fold(0.0, f32::min);
        let root = Affine3A::from_translation(Vec3::Y * body_offset) * root;
        let mut solver = IkSolver::new(skeleton, &mut posed.body, root * correction);
        for (index, ((&leg, ground), rise)) in
            rig.legs.iter().zip(&self.feet).zip(rises).enumerate()
        {
            let offset = Vec3::Y * (rise - body_offset) + locks.offset(index, alpha);
            if offset.length() > 1e-3 {
                solver.solve_two_bone(leg, solver.position(leg[2]) + offset);
            }
            if ground.lean.length() > 1e-2 {
                solver.rotate(
                    leg[2],
                    Quat::from_rotation_arc(Vec3::Y, (Vec3::Y + ground.lean).normalize()),
                );
            }
        }
        let yaw = yaw_of(root.transform_vector3(Vec3::Z));
        let tilt = |yaw, pitch| Quat::from_axis_angle(yaw_direction(yaw).cross(Vec3::Y), pitch);
        if let Some(waist) =
            rig.upper_body.iter().find_map(|mask| mask.iter().position(|&weight| weight > 0.0))
        {
            solver.rotate(waist, tilt(yaw, self.aim_pitch));
        }
        let per_joint = self.look / rig.look_at_joints.len().max(1) as f32;
        for &joint in &rig.look_at_joints {
            solver.rotate(
                joint,
                tilt(yaw + self.look.x, per_joint.y) * Quat::from_rotation_y(per_joint.x),
            );
        }
        rig.hierarchy.write_world_pose(&posed.body, &root, &mut posed.world);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::content::model::fixture::GltfFixture;
    use crate::scene::bodies::Bodies;
    use crate::sim::tests::lab::{Game, Lab};

    /// The demo's knight stands at the origin, where the ground left of x = 0.05 is `rise` higher.
    fn stand(rise: f32, fighters: &str) -> (Lab, Bodies) {
        let quad = |from: f32, to: f32, y: f32| {
            [
                [from, y, -9.0],
                [from, y, 9.0],
                [to, y, 9.0],
                [from, y, -9.0],
                [to, y, 9.0],
                [to, y, -9.0],
            ]
        };
        let mut steps = GltfFixture::new(json!([{ "name": "steps", "mesh": 0 }]));
        steps.mesh(&[quad(-9.0, 0.05, 0.0), quad(0.05, 9.0, rise)].concat());
        let game = Game::copy_of_demo();
        game.write("assets/steps.gltf", steps.bytes());
        game.write(
            "data/levels/steps.toml",
            format!("model = 'steps.gltf'\nplayer = {{}}\nfighters = [{fighters}]"),
        );
        let (mut lab, mut ik) = (Lab::new(game.load(), "steps"), Bodies::default());
        let viewer = lab.sim.first_player();
        (0..40)
            .for_each(|_| ik.tick(&lab.run(1).sim, &[viewer], &[Vec3::ZERO], &Default::default()));
        (lab, ik)
    }

    /// How far IK moves and rotates a joint from its animated pose.
    fn ik_offset((lab, ik): &(Lab, Bodies), name: &str) -> (Vec3, Quat) {
        lab.with_fighter(0, |fighter| {
            let hierarchy = &fighter.moveset.rig.hierarchy;
            let joint = hierarchy.skeleton(RigHierarchy::BODY).find(name).unwrap();
            let [drawn, plain] = [ik.pose(&fighter, 1.0), fighter.pose(1.0)]
                .map(|posed| hierarchy.joints(&posed.world, RigHierarchy::BODY)[joint]);
            (
                (drawn.translation - plain.translation).into(),
                Quat::from_affine3a(&drawn) * Quat::from_affine3a(&plain).inverse(),
            )
        })
    }

    #[test]
    fn each_foot_meets_its_own_step() {
        for rise in [0.2, -0.2] {
            let stood = stand(rise, "");
            assert!(ik_offset(&stood, "foot_l").0.abs_diff_eq(Vec3::Y * rise, 5e-3));
            assert!(ik_offset(&stood, "foot_r").0.abs_diff_eq(Vec3::ZERO, 5e-3));
        }
    }

    #[test]
    fn a_head_turns_to_an_enemy() {
        let stood = stand(0.0, "{ character = 'dummy', position = [4, 0, 4] }");
        assert!((yaw_of(ik_offset(&stood, "head").1 * Vec3::Z).to_degrees() - 45.0).abs() < 1.0);
    }
}
