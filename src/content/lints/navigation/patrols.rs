//! Finds the patrols that their fighters cannot walk.

use glam::Vec3;

use super::obstacle::{Explainer, Obstacle};
use super::region::Region;
use super::survey::{initial_collision, layouts};
use super::targets::{Subject, best_agent, landing};
use super::{Finding, coordinates};
use crate::content::{Content, Level};
use crate::physics::navmesh::{Goal, SearchLimit};
use crate::physics::solids::is_inside_solid;

/// For one level. Each finding takes a pass over the ground, and several searches.
const MAX_FINDINGS: usize = 12;
/// Metres to either side of a point within which the feet count as having reached it.
const TOLERANCE: f32 = 0.5;

/// The first leg of each patrol that has no path. It stops early once `is_wanted` is false.
pub fn survey(content: &Content, level: &Level, is_wanted: &dyn Fn() -> bool) -> Vec<Finding> {
    if level.spawn_groups().all(|group| group.patrol.is_none()) {
        return Vec::new();
    }
    let (collision, layouts) = (initial_collision(level), layouts(level));
    let findings = level.spawn_groups().take_while(|_| is_wanted()).filter_map(|group| {
        let patrol = group.patrol.as_ref()?;
        let walker = content.characters.get(group.character).filter(|it| it.modes.fly.is_none())?;
        let agent = best_agent(content, walker);
        let (capsule, character) = (agent.capsule, content.name(group.character));
        let half_size = Vec3::new(TOLERANCE, capsule.height / 2.0, TOLERANCE);
        let has_way = |from: Vec3, goal: Goal| {
            collision.is_open_ground([from, goal.centre], capsule.radius, capsule, half_size.y)
                || layouts.iter().any(|layout| {
                    let mut query = level.terrain.navigate(agent, layout);
                    let path = query.find_path(from, goal, SearchLimit::THOROUGH);
                    path.is_complete || path.is_cut_short
                })
        };
        let mut from = landing(&collision, group.spawn.position);
        // The first leg leads from its start, so the one that closes the round comes last.
        let (index, goal) = (0..=patrol.legs()).find_map(|leg| {
            let index = patrol.end_of(leg);
            let centre = landing(&collision, patrol.points[index].position);
            let goal = Goal { centre, half_size };
            if !has_way(from, goal) {
                return Some((index, goal));
            }
            from = centre;
            None
        })?;
        let explainer = Explainer { level, layout: &layouts[0], agent, character };
        let obstacle = if is_inside_solid(&collision, goal.centre + Vec3::Y * half_size.y) {
            Obstacle::Solid(goal.centre)
        } else {
            let mut query = level.terrain.navigate(agent, &layouts[0]);
            let region = Region::flood(&mut query, from, SearchLimit::THOROUGH);
            let nearest = region.nearest(goal.centre);
            nearest.map_or(Obstacle::NoFooting(from), |at| explainer.explain(&region, at, goal))
        };
        let (span, from) = (&patrol.points[index].span, coordinates(from));
        let name = format!("from {from}, point {} of the patrol of `{character}`", index + 1);
        let subject = Subject::PatrolPoint { span: [span.start, span.end] };
        Some(explainer.finding(subject, name, goal.centre, obstacle))
    });
    findings.take(MAX_FINDINGS).collect()
}
