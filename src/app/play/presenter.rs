//! Keeps the cameras, the scene and the HUDs up to date with a fight.

use super::camera_control::CameraContext;
use super::people::People;
use crate::app::input::rumble::RumblePulse;
use crate::scene::Scene;
use crate::sim::Sim;
use crate::ui::Huds;

pub struct Presenter<'a> {
    pub scene: &'a mut Scene,
    pub huds: &'a mut Huds,
    pub people: &'a mut People,
    pub has_rumble: bool,
    pub is_paused: bool,
}

impl Presenter<'_> {
    /// Call this after each tick that is to be shown.
    pub fn show_tick(&mut self, sim: &Sim) {
        let context = CameraContext { sim, scene: self.scene, is_paused: self.is_paused };
        for person in self.people.all_mut() {
            person.follow_camera_change(context);
            if let Some(fighter) = person.fighter(sim).filter(|_| self.has_rumble) {
                person.pulse = RumblePulse::for_last_tick(sim, fighter).or(person.pulse);
            }
            if sim.has_just_arrived() {
                person.reset_camera(sim);
                // The new level's fighter does not know which directions are held.
                person.input.discard_presses();
            }
        }
        self.scene.tick(sim);
        self.huds.tick(sim, &self.scene.viewers(sim));
    }

    /// Forgets the last fight, for this one to begin.
    pub fn reset(&mut self, sim: &Sim) {
        let slots = std::mem::take(&mut self.scene.slots);
        self.scene.reset();
        (self.scene.slots, *self.huds) = (slots, Huds::default());
        self.people.all_mut().iter_mut().for_each(|person| person.reset_camera(sim));
    }
}
