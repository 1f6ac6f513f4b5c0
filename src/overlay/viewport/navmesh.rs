//! The Navmesh switch: where a body can go, and why the player cannot get to something. All the
//! searching is done in the background, so a frame only draws what was last found.

use std::sync::Arc;

use egui::Color32;
use glam::Vec3;

use super::debug_draw::DebugDraw;
use crate::content::level::Terrain;
use crate::content::lints::navigation::{Finding, Region, survey};
use crate::physics::navmesh::{Agent, Layout, SearchLimit, Traversal};
use crate::physics::solids::is_inside_solid;
use crate::physics::{CollisionWorld, Layers};
use crate::platform::HAS_THREADS;
use crate::scene::Camera;
use crate::session::background::{LayoutStamp, LevelStamp, Worker};
use crate::sim::{FighterRef, Sim};

/// Metres round the place that the camera looks at.
const RANGE: f32 = 20.0;
/// The furthest that this place is from the camera, in metres.
const MAX_FOCUS_DISTANCE: f32 = 30.0;
/// The mesh is found again once that place or the fighter has moved this many metres.
const REFRESH_DISTANCES: [f32; 2] = [5.0, 1.5];
const MAX_POLYGONS: usize = 2_500;
const MAX_ARROWS: usize = 200;
/// Metres between the starts of two arrows of one kind.
const ARROW_SPACING: f32 = 1.5;

const REACHABLE: Color32 = Color32::CYAN;
const UNREACHABLE: Color32 = Color32::from_rgb(255, 90, 90);
const DROP: Color32 = Color32::ORANGE;
const JUMP: Color32 = Color32::LIGHT_GREEN;

#[derive(Default)]
pub struct NavmeshView {
    findings: Worker<Vec<Finding>>,
    surveyed: Option<LevelStamp>,
    next_sketch: Worker<Arc<Sketch>>,
    request: Option<Request>,
    /// It is drawn until the next is ready.
    sketch: Option<Arc<Sketch>>,
}

#[derive(Clone)]
struct Request {
    stamp: LayoutStamp,
    agent: Agent,
    focus: Vec3,
    feet: Vec3,
}

/// The part of a navmesh that is drawn.
struct Sketch {
    /// Each polygon's outline, and whether the fighter can get to it.
    polygons: Vec<([Vec3; 4], bool)>,
    /// The ends of each link, and whether it is a jump.
    arrows: Vec<([Vec3; 2], bool)>,
}

impl NavmeshView {
    /// What cannot be reached in the level that is being played. It is empty until that is known.
    pub fn findings(&mut self, sim: &Sim) -> &[Finding] {
        let stamp = Some(LevelStamp::of(sim));
        // A survey can take seconds, which would freeze a game that has only one thread.
        if self.surveyed != stamp && HAS_THREADS {
            let (content, id) = (sim.content().clone(), sim.setup().level);
            self.surveyed = stamp;
            self.findings.start(move |is_wanted| {
                let level = content.levels.get(id);
                level.map_or(Vec::new(), |level| survey(&content, level, is_wanted))
            });
        }
        self.findings.result().map_or(&[], Vec::as_slice)
    }

    pub fn draw(&mut self, debug: &DebugDraw, camera: &Camera, sim: &Sim, fighter: &FighterRef) {
        self.refresh(camera, sim, fighter);
        if let Some(sketch) = &self.sketch {
            sketch.draw(debug);
        }
        if let Some(info) = sim.ai_debug_info(fighter) {
            info.route.iter().for_each(|&corner| debug.dot(corner, 4.0, Color32::WHITE));
            let route = [&[fighter.body.now.position], &info.route[..]].concat();
            debug.path(&route, 3.0, Color32::WHITE);
        }
        let findings = self.findings(sim);
        for (index, finding) in findings.iter().enumerate() {
            let Finding { name, position, stopped_at, reason, .. } = finding;
            debug.ring(*position, 0.5, UNREACHABLE);
            debug.tag(*position, name, UNREACHABLE);
            debug.path(&[*stopped_at, *position], 1.5, Color32::YELLOW);
            // One obstacle often stops the way to several things.
            let is_near = |other: &Finding| other.stopped_at.distance(*stopped_at) < 1.0;
            if !findings[..index].iter().any(is_near) {
                let top = *stopped_at + Vec3::Y * 1.5;
                debug.ring(*stopped_at, 0.3, Color32::YELLOW);
                debug.path(&[*stopped_at, top], 2.0, Color32::YELLOW);
                debug.tag(top, reason, Color32::YELLOW);
            }
        }
    }

    fn refresh(&mut self, camera: &Camera, sim: &Sim, fighter: &FighterRef) {
        let finished = self.next_sketch.result().cloned();
        let forward = camera.rotation * Vec3::Z;
        let hit =
            sim.collision().cast_ray(Layers::CAMERA, camera.position, forward, MAX_FOCUS_DISTANCE);
        let request = Request {
            stamp: LayoutStamp::of(sim),
            agent: fighter.character.agent(fighter.moveset, &sim.content().rules),
            focus: camera.position + forward * hit.map_or(RANGE / 2.0, |hit| hit.distance),
            feet: fighter.body.now.position,
        };
        let is_current = self.request.as_ref().is_some_and(|last| {
            let is_near = last.focus.distance(request.focus) < REFRESH_DISTANCES[0]
                && last.feet.distance(request.feet) < REFRESH_DISTANCES[1];
            // Movement does not cancel a job, or none might ever finish.
            (&last.stamp, last.agent) == (&request.stamp, request.agent)
                && (is_near || finished.is_none())
        });
        self.sketch = finished.or(self.sketch.take());
        if !is_current {
            let (terrain, layout) = (sim.level().terrain.clone(), sim.layout().clone());
            self.request = Some(request.clone());
            self.next_sketch.start(move |_| Arc::new(Sketch::new(&terrain, &layout, &request)));
        }
    }
}

impl Sketch {
    fn new(terrain: &Terrain, layout: &Layout, request: &Request) -> Self {
        let Request { agent, focus, feet, .. } = *request;
        let mut query = terrain.navigate(agent, layout);
        let region = Region::flood(&mut query, feet, SearchLimit::PLAY);
        let collision = CollisionWorld::new(terrain.collision().clone());
        let ids = query.polygons_near(focus, RANGE).into_iter();
        let mut ids: Vec<_> =
            ids.map(|id| (query.polygon(id).clamp(focus).distance(focus), id)).collect();
        ids.retain(|&(distance, _)| distance < RANGE);
        ids.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut sketch = Self { polygons: Vec::new(), arrows: Vec::new() };
        for (_, id) in ids.into_iter().take(MAX_POLYGONS) {
            let outline = query.polygon(id).outline();
            let centre = outline.iter().sum::<Vec3>() / 4.0;
            let is_reachable = region.contains(centre);
            // The floor inside a hollow block is on the mesh too, but would only confuse.
            if is_reachable || !is_inside_solid(&collision, centre + Vec3::Y * 0.1) {
                sketch.polygons.push((outline, is_reachable));
            }
            if is_reachable {
                for link in query.links(id).iter().chain(&query.climbs(id)) {
                    sketch.add_arrow([link.from, link.to.point], link.traversal != Traversal::Drop);
                }
            }
        }
        sketch
    }

    fn add_arrow(&mut self, ends: [Vec3; 2], is_jump: bool) {
        let is_like = |(other, kind): &([Vec3; 2], bool)| {
            *kind == is_jump && other[0].distance(ends[0]) < ARROW_SPACING
        };
        if self.arrows.len() < MAX_ARROWS && !self.arrows.iter().any(is_like) {
            self.arrows.push((ends, is_jump));
        }
    }

    fn draw(&self, debug: &DebugDraw) {
        for &(outline, is_reachable) in &self.polygons {
            let color = if is_reachable { REACHABLE } else { UNREACHABLE };
            debug.outline(outline, 1.0, color.gamma_multiply(0.7));
        }
        for &([from, to], is_jump) in &self.arrows {
            let bend = from.midpoint(to).with_y(from.y.max(to.y) + if is_jump { 0.5 } else { 0.0 });
            let color = if is_jump { JUMP } else { DROP };
            debug.path(&[from, bend], 1.5, color);
            debug.arrow(bend, to, color);
        }
    }
}
