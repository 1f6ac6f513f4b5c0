//! What a practice level adds: damage numbers, the input history and the move list.

use egui::{Align2, Color32, Rect, pos2, vec2};
use glam::Vec3;

use super::Canvas;
use super::canvas::{BLOOD, GOLD, INK, MUTED, PARCHMENT};
use crate::content::input::{Pattern, Rank};
use crate::content::moves::{Move, When};
use crate::sim::{Seen, Sim, What};

/// Ticks for which a number shows.
const NUMBER_LIFE: f32 = 60.0;
const ROW: f32 = 18.0;

#[derive(Default)]
pub struct Numbers(Vec<Number>);

struct Number {
    text: String,
    color: Color32,
    point: Vec3,
    tick: u32,
}

impl Numbers {
    pub fn tick(&mut self, sim: &Sim) {
        self.0.retain(|number| ((sim.tick() - number.tick) as f32) < NUMBER_LIFE);
        for event in sim.report().events.iter().filter(|_| sim.level().practice) {
            let (impact, text, color) = match &event.what {
                What::Hit(impact) => {
                    let zone = impact.zone.map_or("", |zone| sim.content().name(zone));
                    let color = if event.who == sim.player() { BLOOD } else { PARCHMENT };
                    (impact, format!("{} {zone}", impact.amount), color)
                }
                What::Block(impact) => (impact, "blocked".into(), MUTED),
                What::Parry(impact) => (impact, "parried".into(), GOLD),
                What::GuardBreak(impact) => (impact, "guard broken".into(), GOLD),
                _ => continue,
            };
            self.0.push(Number { text, color, point: impact.point, tick: sim.tick() });
        }
    }

    pub fn draw(&self, canvas: &Canvas, sim: &Sim, alpha: f32) {
        for number in &self.0 {
            let Some(at) = canvas.project(number.point) else { continue };
            let age = ((sim.tick() - number.tick) as f32 + alpha) / NUMBER_LIFE;
            let at = at + vec2(26.0 + 40.0 * age, -20.0 - 90.0 * age.sqrt());
            canvas.text(
                at,
                Align2::LEFT_CENTER,
                &number.text,
                26.0,
                number.color.gamma_multiply((3.0 - 3.0 * age).clamp(0.0, 1.0)),
            );
        }
    }
}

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
    let attacks = moves.iter().filter(|(_, own)| own.is_attack());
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
