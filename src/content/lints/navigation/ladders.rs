//! Finds the ladders that nobody can climb.

use super::coordinates;
use crate::content::data::SourceMap;
use crate::content::{Content, Level, Problem};
use crate::physics::CollisionWorld;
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
        } else {
            return None;
        };
        let message = format!("the ladder at {} {fault}", coordinates(ladder.foot));
        Some(sources.warning(placed.span.clone(), message))
    });
    warnings.take(MAX_WARNINGS).collect()
}
