//! Decides which of a level's targets can be reached. It tries the cheapest proof first: a straight
//! line, then a few searches, and then one flood that answers for all the rest.

use std::cell::OnceCell;
use std::collections::VecDeque;

use glam::Vec3;

use super::Finding;
use super::obstacle::{Explainer, Obstacle, never_opened};
use super::region::Region;
use super::targets::{Subject, Target, TargetFinder, best_agent, landing};
use crate::content::{Content, Level};
use crate::physics::CollisionWorld;
use crate::physics::navmesh::{Agent, Goal, Layout, NavQuery, SearchLimit};
use crate::physics::solids::{is_inside_solid, thickness_around};

/// For one level. Each finding takes a pass over the ground, and each explanation several searches.
const MAX_FINDINGS: usize = 50;
const MAX_EXPLAINED: usize = 12;
/// After this many searches, a flood is likely to be cheaper than more of them.
const MAX_SEARCHES: usize = 24;
/// Metres round the start within which tiles are built in parallel before a flood.
const PREPARED_RANGE: f32 = 50.0;
/// Enough to find the way down from a tower.
const NEARBY: SearchLimit = SearchLimit { polygons: 500, tiles: 9 };
const MAX_REMEMBERED_FLOODS: usize = 64;
/// A player who has fewer square metres than this, and nothing in them, is in the wrong place.
const MIN_PLAY_AREA: f32 = 30.0;

/// One way for the player to get about: standing or crouching, with the movers in one layout.
struct Approach<'a> {
    level: &'a Level,
    agent: Agent,
    layout: &'a Layout,
    start: Vec3,
    region: OnceCell<Region>,
    is_cut_short: OnceCell<bool>,
}

struct Survey<'a> {
    level: &'a Level,
    collision: &'a CollisionWorld,
    layouts: &'a [Layout],
    /// The first is standing, in the best layout.
    approaches: Vec<Approach<'a>>,
    searches_left: usize,
    /// Recent floods from other fighters' starts, and whether each may lead to the player.
    floods: VecDeque<(Agent, Region, bool)>,
    /// The polygons that further thorough floods from other starts may cover.
    polygons_left: usize,
}

/// Everything that the player cannot reach. It stops early once `is_wanted` is false.
pub fn survey(content: &Content, level: &Level, is_wanted: &dyn Fn() -> bool) -> Vec<Finding> {
    let id = level.player_character.unwrap_or(content.player);
    let Some(player) = content.characters.get(id) else { return Vec::new() };
    let (agent, collision) = (best_agent(content, player), initial_collision(level));
    let (start, layouts) = (landing(&collision, level.player.position), layouts(level));
    let crouching = Agent { capsule: player.body.capsule(true), ..agent };
    let agents = [agent, crouching];
    let agents = &agents[..if player.locomotion.crouching.is_some() { 2 } else { 1 }];
    let mut survey = Survey::new(level, &collision, &layouts, agents, start);
    let explainer = Explainer { level, layout: &layouts[0], agent, character: content.name(id) };
    let player_finding = |obstacle| {
        vec![explainer.finding(Subject::Player, "the player's start".into(), start, obstacle)]
    };
    let chest = |feet: Vec3, height: f32| feet + Vec3::Y * 0.55 * height;
    // A mover may uncover what is inside it.
    let fixed = CollisionWorld::new(collision.level.clone());
    if is_inside_solid(&fixed, chest(start, agent.capsule.height)) {
        return player_finding(Obstacle::Solid(start));
    }
    let is_enclosed = |feet| thickness_around(&fixed, chest(feet, agent.capsule.height)).is_some();

    let targets = TargetFinder { content, level, collision: &collision, player, agent }.all();
    let (mut findings, mut has_reached_any) = (Vec::new(), false);
    for target in targets.into_iter().take_while(|_| is_wanted()) {
        let position = target.position;
        let is_buried = |height| is_inside_solid(&fixed, chest(position, height));
        let obstacle = if target.body_height.is_some_and(is_buried) {
            Obstacle::Solid(position)
        } else if !target.must_meet || player.modes.fly.is_some() {
            continue;
        } else if survey.may_meet(&target) {
            has_reached_any = true;
            continue;
        } else if is_enclosed(position) && !is_enclosed(start) {
            Obstacle::Solid(position)
        } else {
            let region = survey.approaches[0].region();
            let Some(nearest) = region.nearest(position) else {
                return player_finding(Obstacle::NoFooting(start));
            };
            let obstacle = match findings.len() < MAX_EXPLAINED {
                true => explainer.explain(region, nearest, target.goal),
                false => Obstacle::Unexplained(nearest),
            };
            if obstacle.may_be_fallen_past(position) {
                continue;
            }
            obstacle
        };
        findings.push((target, obstacle));
        if findings.len() == MAX_FINDINGS {
            break;
        }
    }

    // One misplaced start is a likelier mistake than that everything else is misplaced.
    let mut obstacles = findings.iter().map(|(_, obstacle)| *obstacle);
    let barrier = obstacles.find(|obstacle| !matches!(obstacle, Obstacle::Solid(_)));
    if let Some(barrier) = barrier.filter(|_| !has_reached_any) {
        if is_enclosed(start) && !findings.iter().any(|(target, _)| is_enclosed(target.position)) {
            return player_finding(Obstacle::Solid(start));
        } else if findings.len() > 1 && survey.approaches[0].region().area() < MIN_PLAY_AREA {
            return player_finding(barrier);
        }
    }
    let finding = |(target, obstacle): (Target, _)| {
        explainer.finding(target.subject, target.name, target.position, obstacle)
    };
    findings.into_iter().map(finding).collect()
}

pub fn initial_collision(level: &Level) -> CollisionWorld {
    let mut collision = CollisionWorld::new(level.terrain.collision().clone());
    let instances = level.movers.iter().enumerate().flat_map(|(index, mover)| {
        let is_shut = !mover.starts_open;
        mover.instances(index, mover.schedule.initial_clock(is_shut), is_shut)
    });
    collision.set_movers(instances.collect());
    collision
}

/// The best layout, and the one in which everything that the plot opens is open.
pub fn layouts(level: &Level) -> Vec<Layout> {
    let is_shut = never_opened(level);
    let opens_any =
        level.movers.iter().zip(&is_shut).any(|(mover, is_shut)| !mover.starts_open && !is_shut);
    let open = opens_any.then(|| level.layout(|index| Some(is_shut[index])));
    std::iter::once(level.best_layout()).chain(open).collect()
}

impl<'a> Approach<'a> {
    fn query(&self) -> NavQuery<'a> {
        self.level.terrain.navigate(self.agent, self.layout)
    }

    fn region(&self) -> &Region {
        self.region.get_or_init(|| {
            let navmesh = self.level.terrain.navmesh(self.agent);
            navmesh.prepare(self.layout, self.start, PREPARED_RANGE, || true);
            Region::flood(&mut self.query(), self.start, SearchLimit::THOROUGH)
        })
    }

    fn may_reach(&self, goal: Goal) -> bool {
        let is_cut_short =
            || Region::is_cut_short(&mut self.query(), self.start, SearchLimit::THOROUGH);
        self.region().touches(goal) || *self.is_cut_short.get_or_init(is_cut_short)
    }
}

impl<'a> Survey<'a> {
    fn new(
        level: &'a Level,
        collision: &'a CollisionWorld,
        layouts: &'a [Layout],
        agents: &[Agent],
        start: Vec3,
    ) -> Self {
        let approaches = agents.iter().flat_map(|&agent| {
            layouts.iter().map(move |layout| {
                let (region, is_cut_short) = Default::default();
                Approach { level, agent, layout, start, region, is_cut_short }
            })
        });
        Self {
            level,
            collision,
            layouts,
            approaches: approaches.collect(),
            searches_left: MAX_SEARCHES,
            floods: VecDeque::new(),
            polygons_left: SearchLimit::THOROUGH.polygons,
        }
    }

    /// It is false only if every search ran to its end.
    fn may_meet(&mut self, target: &Target) -> bool {
        self.is_plainly_reachable(target.goal)
            || self.approaches[0].may_reach(target.goal)
            || target.walker.is_some_and(|agent| self.may_come(agent, target.position))
            || self.approaches[1..].iter().any(|approach| approach.may_reach(target.goal))
    }

    /// Looks for a way that takes no flood to find.
    fn is_plainly_reachable(&mut self, goal: Goal) -> bool {
        let first = &self.approaches[0];
        let (start, capsule) = (first.start, first.agent.capsule);
        if first.region.get().is_some() {
            return false;
        }
        let ground = self.collision.open_ground_at(start, goal.centre, capsule.radius, capsule);
        if ground.is_some_and(|gap| (goal.centre.y - gap.start).abs() <= goal.half_size.y) {
            return true;
        }
        self.searches_left = self.searches_left.saturating_sub(1);
        self.searches_left > 0
            && first.query().find_path(start, goal, SearchLimit::PLAY).is_complete
    }

    /// Whether a body may get from a point to any ground that the player can.
    fn may_come(&mut self, agent: Agent, from: Vec3) -> bool {
        let mut floods = self.floods.iter();
        let known = floods.find(|(other, region, _)| *other == agent && region.contains(from));
        if let Some(&(.., may_come)) = known {
            return may_come;
        }
        let mut last = None;
        let may_come = self.layouts.iter().any(|layout| {
            let mut query = self.level.terrain.navigate(agent, layout);
            let meets = |region: &Region| region.overlaps(self.approaches[0].region());
            if meets(last.insert(Region::flood(&mut query, from, NEARBY)))
                || self.polygons_left == 0
            {
                return true;
            }
            let region = last.insert(Region::flood(&mut query, from, SearchLimit::THOROUGH));
            self.polygons_left = self.polygons_left.saturating_sub(region.polygon_count());
            meets(region) || Region::is_cut_short(&mut query, from, SearchLimit::THOROUGH)
        });
        self.floods.truncate(MAX_REMEMBERED_FLOODS);
        last.into_iter().for_each(|region| self.floods.push_front((agent, region, may_come)));
        may_come
    }
}
