//! Turns the simulation's state and events into a [`Frame`]. It needs no GPU and never changes the
//! simulation.

mod accessibility;
mod bodies;
mod camera;
mod characters;
mod crowd;
mod cues;
mod frame;
mod pane;
mod projectiles;
mod scenery;
mod spatial;
#[cfg(test)]
pub mod tests;
mod view;
mod viewers;

use std::sync::{Arc, Weak};
use std::time::Duration;

use smallvec::SmallVec;

pub use accessibility::Accessibility;
pub use camera::angles::CameraAngles;
pub use camera::frustum::Frustum;
pub use camera::projection::Camera;
pub use characters::tint::FighterTint;
pub use crowd::bosses::BossTracker;
pub use crowd::cached_poses::{CrowdInstance, UprightTransform};
pub use frame::{Frame, Instance, Streak};
#[cfg(feature = "client")]
pub use frame::{Preload, overlay::Overlay};
pub use spatial::{CROWD_THRESHOLD, is_crowded, nearest_fighters};
pub use viewers::{View, Viewers, Viewport, viewers};

use crate::content::{CameraRig, Content, Cue, Id};
use crate::fx::Effects;
use crate::sim::{FighterId, FighterRef, Outcome, Sim};
use camera::culling::CullingView;
use camera::director::{Director, Viewpoint};
use characters::drawing::CharacterDrawer;
use characters::pose_cache::PoseCache;
use characters::tint::TintTracker;
use crowd::significance::SignificanceSet;
use cues::CuePlayer;
use pane::Pane;
use scenery::SceneryDrawer;
use view::SceneView;
use viewers::{camera_of_view, shares_camera};

/// A living enemy within this many metres of the viewer starts the fight music.
const FIGHT_MUSIC_RANGE: f32 = 12.0;

#[derive(Default)]
pub struct Scene {
    /// The slots of the players who are shown the fight: at most four. See [`viewers()`].
    pub slots: Vec<usize>,
    /// Whether a split screen shows only its first view, which then fills the image.
    pub shows_first_view_only: bool,
    pub accessibility: Accessibility,
    /// The debugger's camera, which replaces the one that follows the viewer.
    pub free_camera: Option<Camera>,
    /// The image's width divided by its height. If it is unknown, crowds are culled for any width.
    pub aspect: Option<f32>,
    /// The same for a window, whose menus may turn the camera. Only the framing of groups uses it.
    pub window_aspect: Option<f32>,
    /// Radians by which a capture turns a fixed camera. With it, moves' shots are left out.
    pub orbit: Option<f32>,
    /// How many poses were computed for the last frame and for the ticks that led up to it.
    pub pose_count: usize,
    /// How long those poses took.
    pub pose_time: Duration,
    panes: Vec<Pane>,
    significant: SignificanceSet,
    pose_cache: PoseCache,
    cues: CuePlayer,
    tints: TintTracker,
    /// The content that the cached poses and tints were made from. A reload invalidates them.
    content: Weak<Content>,
    scenery: SceneryDrawer,
}

impl Scene {
    /// Call this after every step of the simulation.
    pub fn tick(&mut self, sim: &Sim) {
        if sim.has_just_arrived() {
            self.reset();
        }
        let (viewers, fighters) = (self.viewers(sim), sim.fighters());
        self.arrange_panes(sim, &viewers);
        let mut views = SmallVec::<[(Viewpoint, Viewport); 4]>::new();
        for index in 0..self.panes.len() {
            let viewport = Viewport::split(index, self.panes.len(), self.image_aspect());
            let aspect = viewport.aspect(self.image_aspect());
            let Pane { viewers, director, .. } = &mut self.panes[index];
            director.tick(sim, viewers, aspect);
            let angles = CameraAngles::of_fighter(sim, viewers[0], 1.0);
            views.push((director.viewpoint(sim, viewers, 1.0, angles, self.orbit), viewport));
        }
        let active = |viewpoint: &Viewpoint| self.free_camera.unwrap_or(viewpoint.camera);
        let cameras: SmallVec<[_; 4]> = views.iter().map(|(it, _)| active(it)).collect();
        let listeners: SmallVec<[_; 4]> = views.iter().map(|(it, _)| it.listener()).collect();
        self.significant.tick(sim, &viewers, &cameras);
        self.pose_cache.tick(sim, &viewers, &listeners);
        self.pose_cache.clear(sim);
        let culling = |camera: Option<Camera>| {
            let of_view = |(viewpoint, viewport): &(Viewpoint, Viewport)| {
                self.culling_view(sim, &camera.unwrap_or(viewpoint.camera), *viewport)
            };
            of_view(&views[0]).with_others(views[1..].iter().map(of_view))
        };
        let (culling, shot_culling) = (culling(None), culling(self.free_camera));
        let view = SceneView {
            sim,
            fighters: &fighters,
            viewers: &viewers,
            alpha: 1.0,
            camera: views[0].0.camera,
            culling,
            significant: &self.significant,
            poses: &self.pose_cache,
        };
        self.cues.tick(&view, &shot_culling);
        self.tints.tick(sim);
    }

    pub fn viewers(&self, sim: &Sim) -> Viewers {
        viewers(sim, self.slots.iter().copied().take(4))
    }

    /// Forgets everything about the current fight, ready for a new one.
    pub fn reset(&mut self) {
        self.cues.reset();
        let Self { aspect, window_aspect, orbit, .. } = *self;
        let (cues, slots) = (std::mem::take(&mut self.cues), std::mem::take(&mut self.slots));
        *self = Self { cues, slots, aspect, window_aspect, orbit, ..Self::default() };
    }

    /// Discards the queued sounds. Call it after ticks that were only run to catch up.
    pub fn discard_sounds(&mut self) {
        self.cues.take_sounds();
    }

    pub fn effects(&self) -> &Effects {
        self.cues.effects()
    }

    /// The camera of a viewer's view, and that view's width divided by its height.
    pub fn rig_and_aspect(&self, sim: &Sim, viewer: FighterId) -> (CameraRig, f32) {
        let (viewers, aspect) = (self.viewers(sim), self.image_aspect());
        if shares_camera(sim, &viewers) {
            return (camera_of_view(sim, &viewers).1, aspect);
        }
        (*sim.camera_of(viewer).1, Viewport::split(0, viewers.len(), aspect).aspect(aspect))
    }

    /// The camera that a viewer is seen through, as of this tick.
    pub fn camera(&self, sim: &Sim, viewer: FighterId, angles: CameraAngles) -> Camera {
        let viewpoint = match self.panes.iter().find(|pane| pane.viewers.contains(&viewer)) {
            Some(pane) => pane.director.viewpoint(sim, &pane.viewers, 1.0, angles, self.orbit),
            None => Director::default().viewpoint(sim, &[viewer], 1.0, angles, self.orbit),
        };
        viewpoint.camera
    }

    /// Builds the frame that lies `alpha` of the way from the last tick to this one, with all its
    /// views. `angles_of` says where a viewer has turned its camera.
    pub fn frame_with(
        &mut self,
        sim: &Sim,
        alpha: f32,
        angles_of: impl Fn(FighterId) -> CameraAngles,
    ) -> Frame {
        let viewers = self.viewers(sim);
        self.arrange_panes(sim, &viewers);
        if !self.content.ptr_eq(&Arc::downgrade(sim.content())) {
            self.content = Arc::downgrade(sim.content());
            self.panes.iter_mut().for_each(|pane| pane.characters = CharacterDrawer::default());
            self.tints.clear_baked_tints();
        }
        self.pose_cache.clear(sim);
        let is_whole =
            self.shows_first_view_only || self.free_camera.is_some() || sim.cutscene().is_some();
        let count = if is_whole { 1 } else { self.panes.len() };
        let mut draw = |index: usize| {
            let Pane { viewers, director, .. } = &self.panes[index];
            let viewpoint = match self.free_camera {
                Some(camera) => Viewpoint::of(camera, camera.position),
                None => director.viewpoint(sim, viewers, alpha, angles_of(viewers[0]), self.orbit),
            };
            let viewport = Viewport::split(index, count, self.image_aspect());
            self.draw_pane(sim, alpha, index, viewport, viewpoint)
        };
        let mut frame = draw(0);
        frame.other_views = (1..count).map(draw).collect();
        let totals = self.pose_cache.stats.take();
        (self.pose_count, self.pose_time) = (totals.count, totals.time);
        (frame.sounds, frame.silenced) = (self.cues.take_sounds(), self.cues.take_silenced());
        frame.music = choose_music(sim, &viewers, alpha);
        frame
    }

    /// With the same angles for every viewer.
    #[cfg(test)]
    pub fn frame(&mut self, sim: &Sim, alpha: f32, angles: CameraAngles) -> Frame {
        self.frame_with(sim, alpha, |_| angles)
    }

    fn image_aspect(&self) -> f32 {
        self.window_aspect.or(self.aspect).unwrap_or(16.0 / 9.0)
    }

    fn culling_view(&self, sim: &Sim, camera: &Camera, viewport: Viewport) -> CullingView {
        let aspect = self.aspect.map(|aspect| viewport.aspect(aspect));
        CullingView::new(camera, aspect, sim.level().look.towards_sun())
    }
}

/// Music that a level step chose comes first, then fight music near an enemy, then calm music.
fn choose_music(sim: &Sim, viewers: &[FighterId], alpha: f32) -> Option<Id<Cue>> {
    let (fighters, level) = (sim.fighters(), sim.level());
    let is_near_enemy = |viewer: FighterRef| {
        let (position, faction) = (viewer.body.position_at(alpha), viewer.identity.faction);
        nearest_fighters(sim, position, (CROWD_THRESHOLD, FIGHT_MUSIC_RANGE), Some(faction))
            .into_iter()
            .filter_map(|id| fighters.get(id))
            .filter(|enemy| !enemy.is_off_guard())
            .any(|enemy| enemy.body.now.position.distance(position) < FIGHT_MUSIC_RANGE)
    };
    let is_running = sim.outcome() == Outcome::Running;
    let is_fighting = is_running
        && !level.practice
        && viewers.iter().filter_map(|&id| fighters.get(id)).any(is_near_enemy);
    let chosen = sim.music().filter(|_| is_running);
    chosen.or(level.sounds.fight.filter(|_| is_fighting)).or(level.sounds.calm)
}
