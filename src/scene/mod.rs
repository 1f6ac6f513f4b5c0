//! Turns the simulation's state and events into a [`Frame`]. It needs no GPU and never changes the
//! simulation.

mod accessibility;
mod bodies;
mod camera;
mod characters;
mod crowd;
mod cues;
mod frame;
mod projectiles;
mod scenery;
mod spatial;
#[cfg(test)]
pub mod tests;
mod view;

use std::sync::{Arc, Weak};
use std::time::Duration;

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

use crate::content::{Content, Cue, Id};
use crate::fx::Effects;
use crate::math::time::TICK_SECONDS;
use crate::sim::{FighterId, FighterRef, Outcome, Sim};
use camera::arm;
use camera::culling::CullingView;
use camera::director::{Director, Viewpoint};
use camera::occluder_fade::{OccluderFade, viewer_opacity};
use characters::drawing::CharacterDrawer;
use characters::pose_cache::PoseCache;
use characters::tint::TintTracker;
use crowd::significance::SignificanceSet;
use cues::CuePlayer;
use frame::FramePools;
use scenery::SceneryDrawer;
use view::{SceneView, host_id};

/// Shadows are sharp within this many metres of the viewer.
const SHADOW_RADIUS: f32 = 16.0;
/// A living enemy within this many metres of the viewer starts the fight music.
const FIGHT_MUSIC_RANGE: f32 = 12.0;

/// The fighter whom the camera follows. This is the only place where the scene asks who the player
/// is. Everything else is handed the viewer.
fn viewer(sim: &Sim) -> FighterId {
    sim.first_player()
}

impl CameraAngles {
    /// Where the viewer is looking, `alpha` of the way from the last tick to this one.
    pub fn of_viewer(sim: &Sim, alpha: f32) -> Self {
        Self::of_fighter(sim, viewer(sim), alpha)
    }
}

#[derive(Default)]
pub struct Scene {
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
    director: Director,
    significant: SignificanceSet,
    pose_cache: PoseCache,
    cues: CuePlayer,
    tints: TintTracker,
    characters: CharacterDrawer,
    /// The content that the cached poses and tints were made from. A reload invalidates them.
    content: Weak<Content>,
    pools: FramePools,
    scenery: SceneryDrawer,
}

impl Scene {
    /// Call this after every step of the simulation.
    pub fn tick(&mut self, sim: &Sim) {
        if sim.has_just_arrived() {
            self.reset();
        }
        let (viewer, fighters) = (viewer(sim), sim.fighters());
        self.director.tick(sim, viewer, self.window_aspect.or(self.aspect).unwrap_or(16.0 / 9.0));
        let viewpoint = self.viewpoint(sim, 1.0, CameraAngles::of_viewer(sim, 1.0));
        let follow_camera = viewpoint.camera;
        let active_camera = self.free_camera.unwrap_or(follow_camera);
        self.significant.tick(sim, viewer, &active_camera);
        self.pose_cache.tick(sim, viewer, viewpoint.listener());
        self.pose_cache.clear(sim);
        let view = SceneView {
            sim,
            fighters: &fighters,
            viewer,
            alpha: 1.0,
            camera: follow_camera,
            culling: self.culling_view(sim, &follow_camera),
            significant: &self.significant,
            poses: &self.pose_cache,
        };
        let shot_culling = self.culling_view(sim, &active_camera);
        self.cues.tick(&view, &shot_culling);
        self.tints.tick(sim);
    }

    /// Forgets everything about the current fight, ready for a new one.
    pub fn reset(&mut self) {
        self.cues.reset();
        let Self { aspect, window_aspect, orbit, .. } = *self;
        let cues = std::mem::take(&mut self.cues);
        *self = Self { cues, aspect, window_aspect, orbit, ..Self::default() };
    }

    /// Discards the queued sounds. Call it after ticks that were only run to catch up.
    pub fn discard_sounds(&mut self) {
        self.cues.take_sounds();
    }

    pub fn effects(&self) -> &Effects {
        self.cues.effects()
    }

    /// The viewer's camera as of this tick.
    pub fn camera(&self, sim: &Sim, angles: CameraAngles) -> Camera {
        self.viewpoint(sim, 1.0, angles).camera
    }

    fn viewpoint(&self, sim: &Sim, alpha: f32, angles: CameraAngles) -> Viewpoint {
        self.director.viewpoint(sim, viewer(sim), alpha, angles, self.orbit)
    }

    /// Builds the frame that lies `alpha` of the way from the last tick to this one.
    pub fn frame(&mut self, sim: &Sim, alpha: f32, angles: CameraAngles) -> Frame {
        let (viewer, fighters, level) = (viewer(sim), sim.fighters(), sim.level());
        let Viewpoint { camera, pullback, listener_distance, shot, .. } = match self.free_camera {
            Some(camera) => Viewpoint::of(camera, camera.position),
            None => self.viewpoint(sim, alpha, angles),
        };
        if !self.content.ptr_eq(&Arc::downgrade(sim.content())) {
            self.content = Arc::downgrade(sim.content());
            self.characters = CharacterDrawer::default();
            self.tints.clear_baked_tints();
        }
        let mut frame = Frame {
            camera,
            listener_distance,
            environment: level.look,
            seconds: (sim.tick() as f32 + alpha) * TICK_SECONDS,
            wind: level.ambience.wind,
            time_scale: Some(sim.world_time().scale()).filter(|&scale| scale != 1.0),
            ..self.pools.empty_frame()
        };
        self.scenery.draw(&mut frame, sim, alpha);

        self.pose_cache.clear(sim);
        let view = SceneView {
            sim,
            fighters: &fighters,
            viewer,
            alpha,
            camera,
            culling: self.culling_view(sim, &camera),
            significant: &self.significant,
            poses: &self.pose_cache,
        };
        self.cues.effects().extract(alpha, &view, &mut frame.effects);
        if is_crowded(sim) {
            self.tints.bake_worn_tints(&view);
        }
        let viewer = fighters.get(viewer);
        let opacity = viewer.map_or(1.0, |viewer| {
            let distance = sim.camera_of(viewer.id).1.framing(0.0).distance * viewer.camera_scale();
            viewer_opacity(&viewer, alpha, camera.position, distance)
        });
        self.characters.draw(&mut frame, &view, &self.tints, opacity);
        projectiles::draw(&mut frame, sim, &view.culling, alpha);
        let totals = self.pose_cache.stats.take();
        (self.pose_count, self.pose_time) = (totals.count, totals.time);

        frame.add_effect_models(Some((host_id(view.viewer), opacity)));
        self.accessibility.apply(&mut frame);
        let clearance = viewer.as_ref().map_or(arm::CLEARANCE, arm::clearance);
        frame.camera.position += frame.effects.shake.clamp_length_max(clearance / 2.0);
        frame.sounds = self.cues.take_sounds();
        if let Some(viewer) = viewer {
            frame.occluder_fade = OccluderFade::new(&viewer, alpha, camera.position, pullback)
                .filter(|_| sim.cutscene().is_none() && self.free_camera.is_none() && shot < 0.25);
            let position = viewer.body.position_at(alpha);
            let focus = sim.cutscene().map_or(position, |cutscene| cutscene.item.look);
            frame.shadow_focus = (focus, SHADOW_RADIUS);
            frame.music = choose_music(&view, &viewer);
        }
        frame
    }

    fn culling_view(&self, sim: &Sim, camera: &Camera) -> CullingView {
        CullingView::new(camera, self.aspect, sim.level().look.towards_sun())
    }
}

/// Music that a level step chose comes first, then fight music near an enemy, then calm music.
fn choose_music(view: &SceneView, viewer: &FighterRef) -> Option<Id<Cue>> {
    let (sim, level) = (view.sim, view.sim.level());
    let position = viewer.body.position_at(view.alpha);
    let is_running = sim.outcome() == Outcome::Running;
    let is_fighting = is_running
        && !level.practice
        && nearest_fighters(
            sim,
            position,
            (CROWD_THRESHOLD, FIGHT_MUSIC_RANGE),
            Some(viewer.identity.faction),
        )
        .into_iter()
        .filter_map(|id| view.fighter(id))
        .filter(|enemy| !enemy.is_off_guard())
        .any(|enemy| enemy.body.now.position.distance(position) < FIGHT_MUSIC_RANGE);
    let chosen = sim.music().filter(|_| is_running);
    chosen.or(level.sounds.fight.filter(|_| is_fighting)).or(level.sounds.calm)
}
