//! Finds the ladders that nobody can climb.

use glam::Vec3;

use super::coordinates;
use crate::content::data::SourceMap;
use crate::content::{Content, Level, Problem};
use crate::physics::CollisionWorld;
use crate::physics::climbing::{LADDER_HALF_WIDTH, Ladder, MIN_FACING};
use crate::physics::controller::CharacterController;

/// For one level.
const MAX_WARNINGS: usize = 20;

/// It judges by the player's body if the player climbs, and else by the narrowest that does.
pub fn useless_ladders(content: &Content, level: &Level, sources: &SourceMap) -> Vec<Problem> {
    let Some(first) = level.ladders.first() else { return Vec::new() };
    let player = level.player_character.unwrap_or(content.player);
    let climbers = content.characters.iter().filter(|(_, it)| it.modes.ladder.is_some());
    let climber = climbers.min_by_key(|(id, it)| (*id != player, it.body.radius.0.to_bits()));
    let Some((id, character)) = climber else {
        let message = "no character can climb this; add `modes.ladder = true` to one";
        return vec![sources.warning(first.span.clone(), message)];
    };
    let (collision, who) =
        (&CollisionWorld::new(level.terrain.collision().clone()), content.name(id));
    let controller = CharacterController { capsule: character.body.capsule(false), collision };
    let warnings = level.ladders.iter().filter_map(|placed| {
        let ladder = &placed.ladder;
        // One that ends in the air may be jumped onto.
        let [low, high] = [controller.ladder_base(ladder).unwrap_or(ladder.foot).y, ladder.top()]
            .map(|height| ladder.climber_at(height, controller.capsule.radius));
        let fault = if controller.ladder_exit(ladder).is_none() {
            format!(
                "has no floor at its top where the {who} can stand; make its `height` reach one, and turn its `yaw` away from the wall"
            )
        } else if !controller.is_line_clear(low, high) {
            format!("has something in the way of the {who}; move it further from the wall")
        } else if is_off_plane(level, ladder, low) {
            "cannot be climbed under the side-on camera; put it on the plane, and turn its `yaw` along the plane".into()
        } else {
            return None;
        };
        let message = format!("the ladder at {} {fault}", coordinates(ladder.foot));
        Some(sources.warning(placed.span.clone(), message))
    });
    warnings.take(MAX_WARNINGS).collect()
}

/// Whether the camera at the foot of a ladder holds fighters to a plane from which they cannot take it.
fn is_off_plane(level: &Level, ladder: &Ladder, climber: Vec3) -> bool {
    let areas = level.areas.iter().filter(|area| area.camera.is_some());
    let area = areas.rev().find(|area| area.bounds.contains(climber));
    let point = area.map_or(level.player.position, |area| area.bounds.centre);
    level.cameras.get(area.and_then(|area| area.camera)).plane_normal().is_some_and(|normal| {
        ladder.inwards.cross(normal).length() < MIN_FACING
            || (climber - point).dot(normal).abs() > LADDER_HALF_WIDTH
    })
}
