//! Explains why a place cannot be reached. It relaxes one limit of the body at a time until there
//! is a path, and then finds where the real body can follow that path no further.

use glam::Vec3;

use super::region::Region;
use super::targets::Subject;
use super::{Finding, coordinates, number};
use crate::content::Level;
use crate::content::level::MoverBody;
use crate::math::{Bounds, FloatOps};
use crate::physics::controller::Capsule;
use crate::physics::navmesh::{Agent, Goal, Layout, MAX_DROP, NavQuery, SearchLimit, Traversal};

/// Each relaxed body needs a navmesh of its own, so it searches only round the place itself.
const RELAXED_SEARCH: SearchLimit = SearchLimit { polygons: 20_000, tiles: 64 };
/// Metres between the points at which a path is compared with the ground that can be reached.
const SAMPLE_SPACING: f32 = 0.1;
const MAX_SAMPLES_PER_LEG: f32 = 2_000.0;
/// An obstacle within this many metres of the nearest ground is in the direct way.
const DIRECT_DISTANCE: f32 = 4.0;

/// What stops a body, and where.
#[derive(Clone, Copy)]
pub enum Obstacle {
    Solid(Vec3),
    NoFooting(Vec3),
    /// An index into the level's movers.
    Mover(Vec3, usize),
    Gap(Vec3),
    Ceiling(Vec3),
    Step(Vec3),
    Slope(Vec3),
    NoGround(Vec3),
    Unexplained(Vec3),
}

impl Obstacle {
    /// Whether a player might get past it to a point by jumping down further than a path would.
    pub fn may_be_fallen_past(self, point: Vec3) -> bool {
        matches!(self, Self::NoGround(at) | Self::Unexplained(at) if at.y - point.y > MAX_DROP)
    }
}

/// For each mover, whether it is shut for the whole level.
pub fn never_opened(level: &Level) -> Vec<bool> {
    let mut is_shut: Vec<_> =
        level.movers.iter().map(|mover| !mover.starts_open && !mover.is_worked_by_rule).collect();
    for &(index, shuts) in level.plot.iter().flat_map(|step| &step.movers) {
        is_shut[index] &= shuts;
    }
    is_shut
}

pub struct Explainer<'a> {
    pub level: &'a Level,
    pub layout: &'a Layout,
    pub agent: Agent,
    /// The name of the player's character.
    pub character: &'a str,
}

impl Explainer<'_> {
    /// `nearest` is the point of `region` that is nearest to the goal.
    pub fn explain(&self, region: &Region, nearest: Vec3, goal: Goal) -> Obstacle {
        let stop = |capsule: Capsule, layout: &Layout, limit| {
            let mut query = self.level.terrain.navigate(Agent { capsule, ..self.agent }, layout);
            let points = trace(&mut query, capsule, nearest, goal, limit)?;
            // A relaxed path cuts corners, so it may leave the region and come back.
            Some(points.into_iter().rev().find(|&point| region.contains(point)).unwrap_or(nearest))
        };
        let (own, is_shut) = (self.agent.capsule, never_opened(self.level));
        if is_shut.contains(&true)
            && let Some(at) = stop(own, &self.level.layout(|_| None), SearchLimit::PLAY)
            && let Some(index) = self.nearest_mover(at, &is_shut)
        {
            return Obstacle::Mover(at, index);
        }
        // A very high step also passes steep slopes, and the reverse, so each is tried gently first.
        let Capsule { radius, height, step_height, max_slope } = own;
        let step = |metres: f32| Capsule { step_height: step_height + metres, ..own };
        let slope = |degrees| Capsule { max_slope: max_slope.at_least(degrees), ..own };
        let relaxed: [(Capsule, fn(_) -> _); 6] = [
            (Capsule { radius: radius * 0.4, ..own }, Obstacle::Gap),
            (Capsule { height: height * 0.45, ..own }, Obstacle::Ceiling),
            (slope(70.0), Obstacle::Slope),
            (step(height * 0.3), Obstacle::Step),
            (slope(80.0), Obstacle::Slope),
            (step(height * 1.25), Obstacle::Step),
        ];
        // A way round may be opened too, but what stands in the direct way explains more.
        let mut roundabout = None;
        for (capsule, obstacle) in relaxed {
            match stop(capsule, self.layout, RELAXED_SEARCH) {
                Some(at) if at.distance(nearest) < DIRECT_DISTANCE => return obstacle(at),
                at => roundabout = roundabout.or(at.map(obstacle)),
            }
        }
        roundabout.unwrap_or(Obstacle::NoGround(nearest))
    }

    fn nearest_mover(&self, point: Vec3, is_candidate: &[bool]) -> Option<usize> {
        let movers = self.level.movers.iter().enumerate().filter(|&(index, _)| is_candidate[index]);
        let distances = movers.flat_map(|(index, mover)| {
            // A door is in the way where it is shut, and a bridge is missed where it is open.
            let clocks = [true, false].map(|is_shut| mover.schedule.initial_clock(is_shut));
            let parts = clocks.into_iter().flat_map(move |at| mover.instances(index, at, true));
            parts.map(move |part| {
                let Bounds { min, max } = part.bounds;
                (point.distance(point.max(min).min(max)), index)
            })
        });
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
    }

    pub fn finding(
        &self,
        subject: Subject,
        name: String,
        position: Vec3,
        obstacle: Obstacle,
    ) -> Finding {
        let (stopped_at, reason, remedy) = self.describe(obstacle);
        Finding { subject, name, position, stopped_at, reason, remedy }
    }

    /// The place, the reason and the remedy.
    fn describe(&self, obstacle: Obstacle) -> (Vec3, String, String) {
        let (who, capsule) = (self.character, self.agent.capsule);
        let limit = |key, value, unit| format!("the {who}'s `{key}` of {} {unit}", number(value));
        match obstacle {
            Obstacle::Solid(at) => {
                (at, "it is inside solid geometry".into(), "move it into the open".into())
            }
            Obstacle::NoFooting(at) => {
                (at, format!("the {who} cannot stand there"), "move it onto level ground".into())
            }
            Obstacle::Mover(at, index) => {
                let mover = &self.level.movers[index];
                let is_gate = matches!(mover.body, MoverBody::Gate { .. });
                let (kind, name) = (if is_gate { "gate" } else { "mover" }, &mover.name);
                let remedy = format!("add `open = \"{name}\"` to a step or a trigger");
                (at, format!("the {kind} `{name}` is never opened"), remedy)
            }
            Obstacle::Gap(at) => {
                let (place, limit) = (coordinates(at), limit("radius", capsule.radius, "m"));
                let remedy = format!("widen it to {} m", number(2.4 * capsule.radius));
                (at, format!("a gap at {place} is narrower than {limit} needs"), remedy)
            }
            Obstacle::Ceiling(at) => {
                let (place, limit) = (coordinates(at), limit("height", capsule.height, "m"));
                (at, format!("a ceiling at {place} is lower than {limit}"), "raise it".into())
            }
            Obstacle::Step(at) => {
                let (place, limit) = (coordinates(at), limit("step", capsule.step_height, "m"));
                let jump = if self.agent.jump_speed > 0.0 { ", and than its jump" } else { "" };
                let remedy = "lower it, add stairs or a ramp, or raise `body.step`";
                (at, format!("a step at {place} is higher than {limit}{jump}"), remedy.into())
            }
            Obstacle::Slope(at) => {
                let limit = limit("slope", capsule.max_slope, "degrees");
                let reason = format!("a slope at {} is steeper than {limit}", coordinates(at));
                (at, reason, "make it gentler, or raise `body.slope`".into())
            }
            Obstacle::NoGround(at) | Obstacle::Unexplained(at) => {
                let is_known = matches!(obstacle, Obstacle::NoGround(_));
                let cause = if is_known { "no ground joins it, and " } else { "" };
                let reason = format!("{cause}the nearest you can get is {}", coordinates(at));
                (at, reason, "build a way there, or move it".into())
            }
        }
    }
}

/// Points on the ground all along the path to a goal, if there is one.
fn trace(
    query: &mut NavQuery,
    capsule: Capsule,
    from: Vec3,
    goal: Goal,
    limit: SearchLimit,
) -> Option<Vec<Vec3>> {
    let path = Some(query.find_path(from, goal, limit)).filter(|path| path.is_complete)?;
    let (mut points, mut corner) = (Vec::new(), from);
    for waypoint in path.waypoints {
        let is_walk = matches!(waypoint.traversal, Traversal::Walk | Traversal::Board(_));
        let length = if is_walk { corner.distance(waypoint.position) } else { 0.0 };
        let (count, mut height) =
            ((length / SAMPLE_SPACING).ceil().at_most(MAX_SAMPLES_PER_LEG), corner.y);
        for sample in 1..count as u32 {
            // A leg is straight only as seen from above.
            let above = corner.lerp(waypoint.position, sample as f32 / count);
            let ground = query.locate(above.with_y(height + capsule.climb()), SAMPLE_SPACING);
            height = ground.map_or(height, |ground| ground.point.y);
            points.push(above.with_y(height));
        }
        corner = waypoint.position;
        points.push(corner);
    }
    Some(points)
}
