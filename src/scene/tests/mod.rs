//! The scene's tests, and a crowd fixture that the renderer's tests use too.

mod bodies;
mod camera;
mod crowds;
mod directing;
mod parts;
mod ragdolls;
mod shots;

use glam::Vec3;

use super::{Camera, CameraAngles, Frame, Scene};
use crate::math::look_rotation;
use crate::sim::tests::lab::{Game, Lab};

/// A level full of the demo's husks, which advance on the player.
pub struct CrowdFixture {
    pub lab: Lab,
    pub scene: Scene,
}

impl CrowdFixture {
    /// The player stands at the origin and looks along +Z. Each group is a count, a centre and an
    /// area. `level_keys` is extra TOML for the level.
    pub fn new(groups: &[(u32, [f32; 2], [f32; 2])], level_keys: &str) -> Self {
        Self::in_game(&Game::copy_of_demo(), groups, level_keys)
    }

    fn in_game(game: &Game, groups: &[(u32, [f32; 2], [f32; 2])], level_keys: &str) -> Self {
        let group = |(count, [x, z], area): &(u32, [f32; 2], [f32; 2])| {
            format!(
                "{{ character = 'husk', count = {count}, position = [{x}, 0, {z}], area = {area:?} }}"
            )
        };
        let groups: Vec<_> = groups.iter().map(group).collect();
        let level = "model = 'stress/plain.glb'\npractice = true\nplayer = {}";
        let level = format!("{level}\nfighters = [{}]\n{level_keys}", groups.join(", "));
        game.write("data/levels/field.toml", level);
        let scene = Scene { aspect: Some(16.0 / 9.0), ..Scene::default() };
        Self { lab: Lab::new(game.load(), "field"), scene }
    }

    pub fn set_free_camera(&mut self, position: Vec3, direction: Vec3) -> &mut Self {
        self.scene.free_camera =
            Some(Camera { position, rotation: look_rotation(direction), ..Camera::default() });
        self
    }

    pub fn step(&mut self) -> Frame {
        self.scene.tick(&self.lab.run(1).sim);
        self.scene.frame(&self.lab.sim, 1.0, CameraAngles::default())
    }
}
