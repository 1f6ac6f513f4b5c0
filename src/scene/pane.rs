//! One view of the fight: its camera, and the frame that is drawn through it.

use super::camera::arm;
use super::camera::director::{Director, Viewpoint};
use super::camera::follow::framed_players;
use super::camera::occluder_fade::{OccluderFade, viewer_opacity};
use super::characters::drawing::CharacterDrawer;
use super::frame::FramePools;
use super::view::{SceneView, host_id};
use super::viewers::{Viewers, Viewport, shares_camera};
use super::{Frame, Scene, is_crowded, projectiles};
use crate::math::Bounds;
use crate::math::time::TICK_SECONDS;
use crate::sim::{FighterId, Sim};

/// Shadows are sharp within this many metres of the viewer.
const SHADOW_RADIUS: f32 = 16.0;

/// What the scene keeps for each view. Effects, sounds and bodies are kept once, for all of them.
#[derive(Default)]
pub struct Pane {
    pub viewers: Viewers,
    pub director: Director,
    pub characters: CharacterDrawer,
    pools: FramePools,
}

impl Scene {
    /// Gives each viewer a pane, or one to all. A pane whose viewers are unchanged carries on.
    pub(super) fn arrange_panes(&mut self, sim: &Sim, viewers: &[FighterId]) {
        let groups = viewers.chunks(if shares_camera(sim, viewers) { viewers.len() } else { 1 });
        if self.panes.iter().map(|pane| &pane.viewers[..]).eq(groups.clone()) {
            return;
        }
        let mut before = std::mem::take(&mut self.panes);
        self.panes.extend(groups.map(|group| {
            match before.iter().position(|pane| pane.viewers[..] == *group) {
                Some(index) => before.remove(index),
                None => Pane { viewers: group.into(), ..Pane::default() },
            }
        }));
    }

    /// Builds one view's frame, without the sounds and the music, which belong to all.
    pub(super) fn draw_pane(
        &mut self,
        sim: &Sim,
        alpha: f32,
        index: usize,
        viewport: Viewport,
        viewpoint: Viewpoint,
    ) -> Frame {
        let Viewpoint { camera, pullback, listener_distance, shot, .. } = viewpoint;
        let (fighters, level) = (sim.fighters(), sim.level());
        let culling = self.culling_view(sim, &camera, viewport);
        let Pane { viewers, characters, pools, .. } = &mut self.panes[index];
        let viewers = &*viewers;
        let mut frame = Frame {
            camera,
            viewport,
            viewers: viewers.clone(),
            listener_distance,
            environment: level.look,
            seconds: (sim.tick() as f32 + alpha) * TICK_SECONDS,
            wind: level.ambience.wind,
            time_scale: Some(sim.world_time().scale()).filter(|&scale| scale != 1.0),
            ..pools.empty_frame()
        };
        self.scenery.draw(&mut frame, sim, alpha);

        let view = SceneView {
            sim,
            fighters: &fighters,
            viewers,
            alpha,
            camera,
            culling,
            significant: &self.significant,
            poses: &self.pose_cache,
        };
        self.cues.effects().extract(alpha, &view, &mut frame.effects);
        if is_crowded(sim) {
            self.tints.bake_worn_tints(&view);
        }
        let viewer = fighters.get(view.viewer());
        let opacity = viewer.filter(|_| viewers.len() == 1).map_or(1.0, |viewer| {
            let distance = sim.camera_of(viewer.id).1.framing(0.0).distance * viewer.camera_scale();
            viewer_opacity(&viewer, alpha, camera.position, distance)
        });
        characters.draw(&mut frame, &view, &self.tints, opacity);
        projectiles::draw(&mut frame, sim, &view.culling, alpha);

        frame.add_effect_models(Some((host_id(view.viewer()), opacity)));
        self.accessibility.apply(&mut frame);
        let clearance = viewer.as_ref().map_or(arm::CLEARANCE, arm::clearance);
        frame.camera.position += frame.effects.shake.clamp_length_max(clearance / 2.0);
        if let Some(viewer) = viewer {
            let framed = framed_players(&fighters, viewers);
            let bounds = Bounds::from_points(framed.iter().map(|it| it.body.position_at(alpha)));
            let (feet, spread) =
                (bounds.centre().with_y(bounds.min.y), bounds.size().length() / 2.0);
            let height = viewer.character.body.height.0;
            frame.occluder_fade =
                OccluderFade::new((feet, spread), height, camera.position, pullback).filter(|_| {
                    sim.cutscene().is_none() && self.free_camera.is_none() && shot < 0.25
                });
            let focus = sim.cutscene().map_or(feet, |cutscene| cutscene.item.look);
            frame.shadow_focus = (focus, shadow_radius(spread));
        }
        frame
    }
}

/// It grows in steps, because shadows shimmer while it changes.
fn shadow_radius(spread: f32) -> f32 {
    SHADOW_RADIUS * (spread / SHADOW_RADIUS + 0.5).ceil()
}
