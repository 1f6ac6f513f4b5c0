//! What a practice level adds: the input history and the move list.

use egui::{Align2, Rect, pos2, vec2};

use super::Canvas;
use super::canvas::{GOLD, INK, MUTED, PARCHMENT};
use crate::content::input::{Pattern, Rank};
use crate::content::moves::{Move, When};
use crate::sim::{Seen, Sim};

const ROW: f32 = 18.0;

/// Newest first, each with the ticks that it lasted.
pub fn draw_history(canvas: &Canvas, sim: &Sim, player: &Seen) {
    canvas.panel_behind(INK.gamma_multiply(0.75), || {
        let corner = pos2(36.0, 130.0);
        canvas.heading(corner, Align2::LEFT_TOP, "Inputs", 13.0, GOLD);
        let mut taken = Rect::from_min_size(corner, vec2(150.0, ROW));
        let mut until = player.clock.now;
        for change in player.controls.history.entries().iter().rev().take(16) {
            let at = taken.left_bottom() + vec2(0.0, 2.0);
            let ticks = std::mem::replace(&mut until, change.since) - change.since;
            canvas.text(
                at + vec2(20.0, 0.0),
                Align2::RIGHT_TOP,
                &ticks.min(99).to_string(),
                14.0,
                MUTED,
            );
            let color = if change.held.is_empty() { MUTED } else { PARCHMENT };
            let buttons = sim.content().bindings.names.describe(change.held);
            taken |= canvas.text(at + vec2(30.0, 0.0), Align2::LEFT_TOP, &buttons, 14.0, color);
        }
        taken
    });
}

/// The held weapon's attacks, and then what the move that is playing leads to.
pub fn draw_moves(canvas: &Canvas, sim: &Sim, player: &Seen) {
    let moves = &player.stance.moves;
    let attacks = moves.iter().filter(|(_, own)| own.is_attack() && own.skill.is_none());
    let openers =
        attacks.filter_map(|(id, own)| Some((id, own, describe(own.inputs.first()?, own))));
    let chain = player.playing().map_or(&[][..], |playing| &playing.definition.chain);
    let follow_ups = chain
        .iter()
        .filter_map(|(input, id)| Some((*id, moves.get(*id)?, format!("then {}", input.text))));
    canvas.panel_behind(INK.gamma_multiply(0.75), || {
        let corner = pos2(canvas.size.x - 390.0, 34.0);
        canvas.heading(corner, Align2::LEFT_TOP, &player.stance.title, 13.0, GOLD);
        let mut taken = Rect::from_min_size(corner, vec2(356.0, ROW + 4.0));
        for (id, own, input) in openers.chain(follow_ups).take(30) {
            let is_playing = player.playing().is_some_and(|playing| playing.active.action == id);
            let color = match player.is_ready_for(id, own) {
                _ if is_playing => GOLD,
                true => PARCHMENT,
                false => MUTED.gamma_multiply(0.6),
            };
            canvas.text(
                taken.left_bottom(),
                Align2::LEFT_TOP,
                &sim.content().name(id).replace('_', " "),
                14.0,
                color,
            );
            canvas.text(
                taken.right_bottom(),
                Align2::RIGHT_TOP,
                &input,
                14.0,
                color.gamma_multiply(0.85),
            );
            taken.max.y += ROW;
        }
        taken
    });
}

fn describe(input: &Pattern, definition: &Move) -> String {
    let condition = match definition.when {
        When::Air => ", in the air",
        When::Riposte => ", after a parry or guard break",
        _ if input.rank == Rank::DoubleTap => ", quickly",
        _ => "",
    };
    format!("{}{condition}", input.text)
}
