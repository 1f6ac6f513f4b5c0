//! The HUDs of everybody who is shown the fight, each in its own view or all in a shared one.

use egui::Color32;

use super::shared::{self, Member};
use super::{Hud, onlooker};
use crate::scene::{View, Viewport};
use crate::sim::{FighterId, Sim};
use crate::ui::{Canvas, ControlScheme, Wording};

#[derive(Default)]
pub struct Huds {
    huds: Vec<(FighterId, Hud)>,
    /// Stands in for that of a viewer who has not seen a tick yet.
    blank: Hud,
}

impl Huds {
    /// Call this after every simulation tick.
    pub fn tick(&mut self, sim: &Sim, viewers: &[FighterId]) {
        self.huds.retain(|(viewer, _)| viewers.contains(viewer));
        for &viewer in viewers {
            self.of_mut(viewer).tick(sim, viewer);
        }
    }

    pub fn of(&self, viewer: FighterId) -> &Hud {
        self.huds.iter().find(|(id, _)| *id == viewer).map_or(&self.blank, |(_, hud)| hud)
    }

    pub fn of_mut(&mut self, viewer: FighterId) -> &mut Hud {
        let index = self.huds.iter().position(|(id, _)| *id == viewer).unwrap_or(self.huds.len());
        if index == self.huds.len() {
            self.huds.push((viewer, Hud::default()));
        }
        &mut self.huds[index].1
    }

    /// `canvas` is the whole window's. `controls_of` gives a viewer's controls, and whether a menu
    /// takes the place of its HUD.
    pub fn draw<'a>(
        &self,
        canvas: &Canvas,
        (sim, alpha): (&Sim, f32),
        views: &[View],
        controls_of: impl Fn(FighterId) -> (ControlScheme<'a>, bool),
    ) {
        for View { camera, viewport, viewers } in views {
            let canvas = &canvas.in_viewport(*viewport).looking_through(camera);
            match viewers[..] {
                [viewer] => {
                    if let (controls, false) = controls_of(viewer) {
                        self.of(viewer).draw(canvas, sim, viewer, alpha, controls);
                    }
                }
                _ => self.draw_shared(canvas, (sim, alpha), viewers, &controls_of),
            }
            if views.len() > 1 {
                let rect = canvas.rect();
                let corners =
                    [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
                canvas.line(corners.into_iter().chain([rect.min]), 4.0, Color32::BLACK);
            }
        }
    }

    fn draw_shared<'a>(
        &self,
        canvas: &Canvas,
        (sim, alpha): (&Sim, f32),
        viewers: &[FighterId],
        controls_of: &impl Fn(FighterId) -> (ControlScheme<'a>, bool),
    ) {
        let (fighters, interface, key_labels) =
            (sim.fighters(), &*canvas.interface, &canvas.key_labels);
        let wording = |viewer| Wording {
            sim,
            interface,
            key_labels,
            controls: controls_of(viewer).0,
            viewer,
        };
        let member = |&id: &FighterId| {
            Some(Member { hud: self.of(id), fighter: fighters.get(id)?, wording: wording(id) })
        };
        let members: Vec<_> = viewers.iter().filter_map(member).collect();
        if !viewers.iter().all(|&viewer| sim.offer(viewer).is_some()) {
            shared::draw(canvas, &fighters, &members, alpha);
        }
        // Each choice has the part of the window that its viewer would have in a split screen.
        for (index, &viewer) in viewers.iter().enumerate() {
            if let Some(offer) = sim.offer(viewer).filter(|_| !controls_of(viewer).1) {
                let viewport = Viewport::split(index, viewers.len(), canvas.aspect());
                onlooker::draw(&canvas.in_viewport(viewport), &offer, &wording(viewer));
            }
        }
    }
}
