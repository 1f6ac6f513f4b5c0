//! The panels of a practice level: the input history and the move list.

use egui::{Align2, Pos2, Rect, vec2};

use crate::content::input::{InputPattern, InputPriority};
use crate::content::interface::{Interface, TextTemplate};
use crate::content::menus::label_from_name;
use crate::content::moves::{Move, MoveRequirement};
use crate::sim::{FighterRef, Sim};
use crate::ui::ControlScheme;
use crate::ui::canvas::{Canvas, TextSpan, TextStyle};

const ROW_HEIGHT: f32 = 23.0;
const FONT_SIZE: f32 = 14.0;
const PADDING: f32 = 9.0;
const TITLE_HEIGHT: f32 = 22.0;

/// Lists the viewer's inputs, newest first, each with the ticks for which it was held.
pub fn draw_input_history(
    canvas: &Canvas,
    area: Rect,
    viewer: &FighterRef,
    controls: ControlScheme,
) {
    let (colors, entries) = (canvas.colors, viewer.controls.history.entries());
    let rows = draw_panel(canvas, area, &canvas.interface.words.inputs, entries.len());
    let mut until = viewer.clock.now;
    for (change, row) in entries.iter().rev().zip(rows) {
        let ticks = std::mem::replace(&mut until, change.since).saturating_sub(change.since);
        let (pos, ticks) = (row.left_center() + vec2(16.0, 0.0), ticks.min(99).to_string());
        canvas.styled_text(
            pos,
            Align2::RIGHT_CENTER,
            &ticks,
            TextStyle::body(FONT_SIZE, colors.muted),
        );
        let icons = change
            .held
            .each()
            .filter_map(|button| controls.binding_for(button))
            .map(TextSpan::Icon);
        let mut icons: Vec<_> = icons.collect();
        let (style, available) = (TextStyle::body(FONT_SIZE, colors.text), row.width() - 24.0);
        while canvas.measure_rich_text(&icons, style, available).x > available {
            icons.pop();
        }
        canvas.rich_text(pos + vec2(8.0, 0.0), Align2::LEFT_CENTER, &icons, style, available);
    }
}

/// Lists the equipped weapon's attacks, and then the follow-ups of the current move.
pub fn draw_move_list(
    canvas: &Canvas,
    area: Rect,
    sim: &Sim,
    viewer: &FighterRef,
    controls: ControlScheme,
) {
    let (colors, interface, moves) = (canvas.colors, &*canvas.interface, &viewer.moveset.moves);
    let attacks =
        moves.iter().filter(|(_, definition)| definition.is_attack() && definition.skill.is_none());
    let openers = attacks.filter_map(|(id, definition)| {
        Some((
            id,
            definition,
            describe_input(definition.inputs.first()?, definition, interface, controls),
        ))
    });
    let chain = viewer.playing().map_or(&[][..], |playing| &playing.definition.chain);
    let follow_ups = chain.iter().filter_map(|(input, id)| {
        Some((
            *id,
            moves.get(*id)?,
            fill_template(&interface.words.follow_up, input, interface, controls),
        ))
    });
    let listed: Vec<_> =
        openers.take(row_capacity(area).saturating_sub(chain.len())).chain(follow_ups).collect();
    let rows = draw_panel(canvas, area, canvas.tr(&viewer.moveset.title), listed.len());
    for ((id, definition, spans), row) in listed.into_iter().zip(rows) {
        let is_playing = viewer.playing().is_some_and(|playing| playing.active.action == id);
        let color = match viewer.is_ready_for(id, definition) {
            _ if is_playing => colors.accent,
            true => colors.text,
            false => colors.muted.gamma_multiply(0.6),
        };
        let name = sim.content().name(id);
        let title = sim.content().menus.moves.get(name).and_then(|caption| caption.title.clone());
        let name = title.unwrap_or_else(|| label_from_name(name));
        let style = TextStyle::body(FONT_SIZE, color).shrink_to_fit(row.width() * 0.4);
        let name =
            canvas.styled_text(row.left_center(), Align2::LEFT_CENTER, canvas.tr(&name), style);
        let available = vec2(row.right() - name.right() - PADDING, ROW_HEIGHT);
        let style = canvas.fit_rich_text(
            &spans,
            TextStyle::body(FONT_SIZE, color.gamma_multiply(0.85)),
            available,
        );
        canvas.rich_text(row.right_center(), Align2::RIGHT_CENTER, &spans, style, available.x);
    }
}

/// An input pattern as the designer wrote it, with an input icon in place of each button's name.
fn pattern_spans<'a>(
    input: &'a str,
    interface: &'a Interface,
    controls: ControlScheme<'a>,
) -> Vec<TextSpan<'a>> {
    let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let spans = |chunk: &'a str| {
        let (word, separator) = chunk.split_at(chunk.trim_end_matches(is_separator).len());
        let text = if InputPattern::KEYWORDS.contains(&word) { interface.tr(word) } else { word };
        [
            controls.binding_by_name(word).map_or(TextSpan::Text(text), TextSpan::Icon),
            TextSpan::Text(separator),
        ]
    };
    input.split_inclusive(is_separator).flat_map(spans).collect()
}

fn row_capacity(area: Rect) -> usize {
    ((area.height() - 2.0 * PADDING - TITLE_HEIGHT) / ROW_HEIGHT) as usize
}

/// Draws a panel and its title. Returns the areas of as many rows as fit.
fn draw_panel(canvas: &Canvas, area: Rect, title: &str, rows: usize) -> Vec<Rect> {
    let (rows, inside) = (rows.min(row_capacity(area)), area.shrink(PADDING));
    let top_of = |row: usize| {
        Pos2::new(inside.left(), inside.top() + TITLE_HEIGHT + ROW_HEIGHT * row as f32)
    };
    canvas
        .panel(area.with_max_y(top_of(rows).y + PADDING), canvas.colors.panel.gamma_multiply(0.8));
    let style = TextStyle::heading(13.0, canvas.colors.accent).shrink_to_fit(inside.width());
    canvas.styled_text(inside.min, Align2::LEFT_TOP, title, style);
    (0..rows)
        .map(|row| Rect::from_min_size(top_of(row), vec2(inside.width(), ROW_HEIGHT)))
        .collect()
}

fn describe_input<'a>(
    input: &'a InputPattern,
    definition: &Move,
    interface: &'a Interface,
    controls: ControlScheme<'a>,
) -> Vec<TextSpan<'a>> {
    let words = &interface.words;
    match definition.when {
        MoveRequirement::Air => fill_template(&words.in_air, input, interface, controls),
        MoveRequirement::Riposte => fill_template(&words.riposte, input, interface, controls),
        _ if input.priority == InputPriority::DoubleTap => {
            fill_template(&words.double_tap, input, interface, controls)
        }
        _ => pattern_spans(&input.text, interface, controls),
    }
}

fn fill_template<'a>(
    template: &'a TextTemplate,
    input: &'a InputPattern,
    interface: &'a Interface,
    controls: ControlScheme<'a>,
) -> Vec<TextSpan<'a>> {
    let parts: Vec<_> = template.parts().map(|text| vec![TextSpan::Text(text)]).collect();
    parts.join(pattern_spans(&input.text, interface, controls).as_slice())
}
