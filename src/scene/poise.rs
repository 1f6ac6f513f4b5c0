//! Sets feet on the ground, turns heads to their targets and tilts aimed weapons.
//!
//! It changes only what is drawn. The fight tests the poses as they were animated.

use std::collections::BTreeMap;

use glam::{Affine3A, FloatExt, Quat, Vec2, Vec3};
use smallvec::SmallVec;

use super::nearby::nearest;
use super::posing::Tally;
use crate::anim::{Bender, Figure};
use crate::math::{heading, turn_between, yaw_of};
use crate::sim::{FighterId, FighterRef, Posed, Sim};

/// The fighters that get it: the nearest to the camera, within this many metres.
const MOST: usize = 24;
const FARTHEST: f32 = 30.0;
/// Shares of the way that are made up each tick.
const FOOT_FOLLOW: f32 = 0.6;
const LOOK_FOLLOW: f32 = 0.14;
/// The share of its height by which a fighter's foot may be raised or lowered.
const MAX_STEP: f32 = 0.28;
/// As shares of its height: where a sole is felt for, ahead of the ankle, and the lift at which a foot is off the ground.
const SOLE: [f32; 3] = [0.0, -0.035, 0.125];
const LIFTED: f32 = 0.08;
/// Metres by which ground may differ and still be level.
const LEVEL: f32 = 1e-3;
/// Radians: sideways and up for a head, and up for an aim.
const MAX_LOOK: Vec2 = Vec2::new(1.1, 0.55);
const MAX_AIM: f32 = 0.8;
/// Metres within which a foe is looked at.
const NOTICE: f32 = 12.0;

#[derive(Default)]
pub struct Poises(BTreeMap<FighterId, [Poise; 2]>);

#[derive(Clone, Default)]
struct Poise {
    feet: SmallVec<[Footing; 4]>,
    /// From 0, in the air, to 1.
    grip: f32,
    look: Vec2,
    aim: f32,
}

#[derive(Clone, Copy)]
struct Footing {
    /// Of the ground, in the world: a height above the body would lag as the body climbs.
    height: f32,
    /// The ground's normal, less Y.
    lean: Vec3,
}

impl Poises {
    pub fn tick(&mut self, sim: &Sim, eye: Vec3, tally: &Tally) {
        let (fighters, mut posed) = (sim.fighters(), Posed::default());
        let next = nearest(sim, eye, (MOST, FARTHEST), None).into_iter().filter_map(|who| {
            let (seen, [_, last]) = (fighters.get(who)?, self.0.remove(&who).unwrap_or_default());
            let wanted = Poise::wanted(sim, &seen, (&mut posed, tally));
            let now = last.towards(&wanted, FOOT_FOLLOW, LOOK_FOLLOW);
            Some((who, [last, now]))
        });
        self.0 = next.collect();
    }

    pub fn pose(&self, seen: &FighterRef, alpha: f32) -> Posed {
        let mut posed = Posed::default();
        self.pose_into(seen, alpha, &mut posed);
        posed
    }

    pub fn pose_into(&self, seen: &FighterRef, alpha: f32, posed: &mut Posed) {
        seen.pose_into(alpha, posed);
        if let Some([last, now]) = self.0.get(&seen.id) {
            last.towards(now, alpha, alpha).bend(seen, alpha, posed);
        }
    }

    /// Whether its body may be drawn lower than it stands, to reach down with a foot.
    pub fn may_sink(&self, seen: &FighterRef, alpha: f32) -> bool {
        let mut feet = self.0.get(&seen.id).into_iter().flatten().flat_map(|own| &own.feet);
        feet.any(|foot| foot.height < seen.body.position_at(alpha).y - LEVEL)
    }
}

impl Poise {
    fn wanted(sim: &Sim, seen: &FighterRef, (posed, tally): (&mut Posed, &Tally)) -> Self {
        let (rig, outlook) = (&seen.moveset.rig, sim.aim_context());
        let is_up = seen.vitals.is_alive() && seen.body.is_grounded;
        let (floor, most) = (seen.body.position_at(1.0).y, seen.height() * MAX_STEP);
        let posed = (is_up && !rig.legs.is_empty()).then(|| {
            tally.count(1, || seen.pose_into(1.0, posed));
            &*posed
        });
        let footing = |&[_, _, foot]: &[usize; 3]| {
            let ankle =
                Vec3::from(rig.figure.joints(&posed?.figure, Figure::BODY)[foot].translation);
            let felt = SOLE.into_iter().filter_map(|share| {
                let ahead = heading(seen.body.now.yaw) * share * seen.height();
                let hit = outlook.spatial.terrain.solid.cast_ray(
                    ankle.with_y(floor + most) + ahead,
                    Vec3::NEG_Y,
                    2.0 * most,
                )?;
                // On a slope all three give the height under the ankle. On stairs the highest step wins.
                let height = floor + most - hit.distance + ahead.dot(hit.normal) / hit.normal.y;
                (hit.normal.y > 0.6).then_some(Footing { height, lean: hit.normal - Vec3::Y })
            });
            felt.max_by(|a, b| a.height.total_cmp(&b.height))
        };
        let angles = |point: Vec3| {
            let way = point - seen.chest();
            Vec2::new(
                turn_between(seen.body.now.yaw, yaw_of(way)),
                way.y.atan2(way.with_y(0.0).length()),
            )
        };
        let is_free =
            seen.vitals.is_alive() && seen.playing().is_none() && !seen.moveset.has_sights;
        let target = outlook.locked(seen).or_else(|| {
            let (feet, faction) = (seen.body.now.position, seen.identity.faction);
            outlook.spatial.grid.find(nearest(sim, feet, (1, NOTICE), Some(faction)).pop()?)
        });
        let look = target.filter(|_| is_free).map(|spot| angles(spot.chest()));
        // A head gives up on what is behind it, or it would whip round as that passes.
        let look = look.filter(|look| look.x.abs() < 2.0 * MAX_LOOK.x);
        let is_aiming =
            seen.moveset.has_sights && seen.playing().is_none_or(|own| own.spares_legs());
        let aim = match outlook.locked(seen) {
            _ if !is_aiming || !seen.vitals.is_alive() => 0.0,
            Some(spot) => angles(spot.chest()).y,
            None => seen.controls.intent.view.pitch(),
        };
        Self {
            feet: rig
                .legs
                .iter()
                .map(|leg| footing(leg).unwrap_or(Footing { height: floor, lean: Vec3::ZERO }))
                .collect(),
            grip: f32::from(is_up),
            look: look.unwrap_or_default().clamp(-MAX_LOOK, MAX_LOOK),
            aim: aim.clamp(-MAX_AIM, MAX_AIM),
        }
    }

    fn towards(&self, other: &Self, feet: f32, look: f32) -> Self {
        let between = |(index, other): (usize, &Footing)| {
            let own = self.feet.get(index).unwrap_or(other);
            Footing {
                height: own.height.lerp(other.height, feet),
                lean: own.lean.lerp(other.lean, feet),
            }
        };
        Self {
            feet: other.feet.iter().enumerate().map(between).collect(),
            grip: self.grip.lerp(other.grip, feet),
            look: self.look.lerp(other.look, look),
            aim: self.aim.lerp(other.aim, feet),
        }
    }

    fn bend(&self, seen: &FighterRef, alpha: f32, posed: &mut Posed) {
        let (rig, root) =
            (&seen.moveset.rig, seen.moveset.rig.figure.root(&posed.figure, Figure::BODY));
        let (skeleton, correction) = (rig.figure.skeleton(Figure::BODY), *rig.figure.correction());
        let (floor, most) = (seen.body.position_at(alpha).y, seen.height() * MAX_STEP);
        let joints = rig.figure.joints(&posed.figure, Figure::BODY);
        let rise = |(&[_, _, foot], footing): (&[usize; 3], &Footing)| {
            let rise = (footing.height - floor).clamp(-most, most) * self.grip;
            let lift = joints[foot].translation.y
                - (root * correction * skeleton.rest_matrices()[foot]).translation.y;
            // A foot that is in the air need not reach down.
            rise.max(rise * (1.0 - lift / (seen.height() * LIFTED)).clamp(0.0, 1.0))
        };
        let rises: SmallVec<[f32; 4]> = rig.legs.iter().zip(&self.feet).map(rise).collect();
        // The whole body comes down to the lower foot, and the other leg bends.
        let sink = rises.iter().copied().fold(0.0, f32::min);
        let root = Affine3A::from_translation(Vec3::Y * sink) * root;
        let mut bender = Bender::new(skeleton, &mut posed.body, root * correction);
        for ((&leg, footing), rise) in rig.legs.iter().zip(&self.feet).zip(rises) {
            if rise - sink > 1e-3 {
                bender.reach(leg, bender.position(leg[2]) + Vec3::Y * (rise - sink));
            }
            if footing.lean.length() > 1e-2 {
                bender.turn(
                    leg[2],
                    Quat::from_rotation_arc(Vec3::Y, (Vec3::Y + footing.lean).normalize()),
                );
            }
        }
        let yaw = yaw_of(root.transform_vector3(Vec3::Z));
        let tilt = |yaw, pitch| Quat::from_axis_angle(heading(yaw).cross(Vec3::Y), pitch);
        if let Some(waist) =
            rig.upper_body.iter().find_map(|mask| mask.iter().position(|&share| share > 0.0))
        {
            bender.turn(waist, tilt(yaw, self.aim));
        }
        let share = self.look / rig.look.len().max(1) as f32;
        for &joint in &rig.look {
            bender.turn(joint, tilt(yaw + self.look.x, share.y) * Quat::from_rotation_y(share.x));
        }
        rig.figure.place(&posed.body, &root, &mut posed.figure);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::content::model::fixture::Fixture;
    use crate::sim::tests::lab::{Game, Lab};

    /// The demo's knight stands at the origin, where the ground left of x = 0.05 is `rise` higher.
    fn stand(rise: f32, fighters: &str) -> (Lab, Poises) {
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
        let mut steps = Fixture::new(json!([{ "name": "steps", "mesh": 0 }]));
        steps.mesh(&[quad(-9.0, 0.05, 0.0), quad(0.05, 9.0, rise)].concat());
        let game = Game::copy_of_demo();
        game.write("assets/steps.gltf", steps.bytes());
        game.write(
            "data/levels/steps.toml",
            format!("model = 'steps.gltf'\nplayer = {{}}\nfighters = [{fighters}]"),
        );
        let (mut lab, mut poises) = (Lab::new(game.load(), "steps"), Poises::default());
        (0..40).for_each(|_| poises.tick(&lab.run(1).sim, Vec3::ZERO, &Tally::default()));
        (lab, poises)
    }

    /// How a joint is drawn, against how it is animated.
    fn change((lab, poises): &(Lab, Poises), name: &str) -> (Vec3, Quat) {
        lab.see(0, |seen| {
            let figure = &seen.moveset.rig.figure;
            let joint = figure.skeleton(Figure::BODY).find(name).unwrap();
            let [drawn, plain] = [poises.pose(&seen, 1.0), seen.pose(1.0)]
                .map(|own| figure.joints(&own.figure, Figure::BODY)[joint]);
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
            assert!(change(&stood, "foot_l").0.abs_diff_eq(Vec3::Y * rise, 5e-3));
            assert!(change(&stood, "foot_r").0.abs_diff_eq(Vec3::ZERO, 5e-3));
        }
    }

    #[test]
    fn a_head_turns_to_a_foe() {
        let stood = stand(0.0, "{ character = 'dummy', position = [4, 0, 4] }");
        assert!((yaw_of(change(&stood, "head").1 * Vec3::Z).to_degrees() - 45.0).abs() < 1.0);
    }
}
