//! What a practice level adds: the input history and the move list.

use egui::{Align2, Pos2, Rect, vec2};

use crate::content::input::{Pattern, Rank};
use crate::content::interface::{Template, Words};
use crate::content::menus::spoken;
use crate::content::moves::{Move, When};
use crate::sim::{FighterRef, Sim};
use crate::ui::Controls;
use crate::ui::canvas::{Canvas, Pen, Piece};

const ROW: f32 = 23.0;
const SIZE: f32 = 14.0;
const PADDING: f32 = 9.0;
const TITLE: f32 = 22.0;

/// Newest first, each with the ticks that it lasted.
pub fn draw_history(canvas: &Canvas, place: Rect, player: &FighterRef, controls: Controls) {
    let (colors, entries) = (canvas.colors, player.controls.history.entries());
    let rows = draw_panel(canvas, place, &canvas.interface.words.inputs, entries.len());
    let mut until = player.clock.now;
    for (change, row) in entries.iter().rev().zip(rows) {
        let ticks = std::mem::replace(&mut until, change.since).saturating_sub(change.since);
        let (at, ticks) = (row.left_center() + vec2(16.0, 0.0), ticks.min(99).to_string());
        canvas.write(at, Align2::RIGHT_CENTER, &ticks, Pen::body(SIZE, colors.muted));
        let caps = change.held.each().filter_map(|button| controls.of(button)).map(Piece::Cap);
        let mut caps: Vec<_> = caps.collect();
        let (pen, room) = (Pen::body(SIZE, colors.text), row.width() - 24.0);
        while canvas.measure_sentence(&caps, pen, room).x > room {
            caps.pop();
        }
        canvas.sentence(at + vec2(8.0, 0.0), Align2::LEFT_CENTER, &caps, pen, room);
    }
}

/// The held weapon's attacks, and then what the move that is playing leads to.
pub fn draw_moves(
    canvas: &Canvas,
    place: Rect,
    sim: &Sim,
    player: &FighterRef,
    controls: Controls,
) {
    let (colors, words, moves) = (canvas.colors, &canvas.interface.words, &player.moveset.moves);
    let attacks = moves.iter().filter(|(_, own)| own.is_attack() && own.skill.is_none());
    let openers = attacks.filter_map(|(id, own)| {
        Some((id, own, describe(own.inputs.first()?, own, words, controls)))
    });
    let chain = player.playing().map_or(&[][..], |playing| &playing.definition.chain);
    let follow_ups = chain.iter().filter_map(|(input, id)| {
        Some((*id, moves.get(*id)?, fill(&words.follow_up, input, controls)))
    });
    let listed: Vec<_> =
        openers.take(rows_in(place).saturating_sub(chain.len())).chain(follow_ups).collect();
    let rows = draw_panel(canvas, place, &player.moveset.title, listed.len());
    for ((id, own, pieces), row) in listed.into_iter().zip(rows) {
        let is_playing = player.playing().is_some_and(|playing| playing.active.action == id);
        let color = match player.is_ready_for(id, own) {
            _ if is_playing => colors.accent,
            true => colors.text,
            false => colors.muted.gamma_multiply(0.6),
        };
        let name = sim.content().name(id);
        let title = sim.content().menus.moves.get(name).and_then(|own| own.title.clone());
        let name = title.unwrap_or_else(|| spoken(name));
        let pen = Pen::body(SIZE, color).within(row.width() * 0.4);
        let name = canvas.write(row.left_center(), Align2::LEFT_CENTER, &name, pen);
        let room = vec2(row.right() - name.right() - PADDING, ROW);
        let pen = canvas.fit_sentence(&pieces, Pen::body(SIZE, color.gamma_multiply(0.85)), room);
        canvas.sentence(row.right_center(), Align2::RIGHT_CENTER, &pieces, pen, room.x);
    }
}

/// An input as the designer wrote it, with the player's control in place of each button's name.
fn with_caps<'a>(input: &'a str, controls: Controls<'a>) -> Vec<Piece<'a>> {
    let is_gap = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let pieces = |chunk: &'a str| {
        let (word, gap) = chunk.split_at(chunk.trim_end_matches(is_gap).len());
        [controls.named(word).map_or(Piece::Text(word), Piece::Cap), Piece::Text(gap)]
    };
    input.split_inclusive(is_gap).flat_map(pieces).collect()
}

fn rows_in(place: Rect) -> usize {
    ((place.height() - 2.0 * PADDING - TITLE) / ROW) as usize
}

/// Returns the places of as many of the rows as there is room for.
fn draw_panel(canvas: &Canvas, place: Rect, title: &str, rows: usize) -> Vec<Rect> {
    let (rows, inside) = (rows.min(rows_in(place)), place.shrink(PADDING));
    let top_of = |row: usize| Pos2::new(inside.left(), inside.top() + TITLE + ROW * row as f32);
    canvas
        .panel(place.with_max_y(top_of(rows).y + PADDING), canvas.colors.panel.gamma_multiply(0.8));
    let pen = Pen::heading(13.0, canvas.colors.accent).within(inside.width());
    canvas.write(inside.min, Align2::LEFT_TOP, title, pen);
    (0..rows).map(|row| Rect::from_min_size(top_of(row), vec2(inside.width(), ROW))).collect()
}

fn describe<'a>(
    input: &'a Pattern,
    definition: &Move,
    words: &'a Words,
    controls: Controls<'a>,
) -> Vec<Piece<'a>> {
    match definition.when {
        When::Air => fill(&words.in_air, input, controls),
        When::Riposte => fill(&words.riposte, input, controls),
        _ if input.rank == Rank::DoubleTap => fill(&words.double_tap, input, controls),
        _ => with_caps(&input.text, controls),
    }
}

fn fill<'a>(template: &'a Template, input: &'a Pattern, controls: Controls<'a>) -> Vec<Piece<'a>> {
    let parts: Vec<_> = template.parts().map(|text| vec![Piece::Text(text)]).collect();
    parts.join(with_caps(&input.text, controls).as_slice())
}
