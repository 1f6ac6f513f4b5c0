//! A match's timer, the rounds that each team has won, and the banners between rounds.

use egui::{Align2, Pos2, Rect, Vec2, vec2};

use crate::math::time::TICKS_PER_SECOND;
use crate::sim::{RoundPhase, RoundStatus, Sim};
use crate::ui::canvas::{Canvas, TextStyle};

pub const SIZE: Vec2 = vec2(176.0, 58.0);
/// How long the banner that starts a round is shown.
const FIGHT_BANNER_TICKS: u32 = 50;
/// The timer turns red for this many seconds at the end.
const LAST_SECONDS: u32 = 10;
/// A team that needs more wins than this has a number in place of pips.
const MAX_PIPS: u32 = 4;

/// Draws nothing in a level that has no rounds.
pub fn draw(canvas: &Canvas, centre_top: Pos2, sim: &Sim) {
    let Some(round) = sim.round().filter(|round| round.phase != RoundPhase::Waiting) else {
        return;
    };
    let (area, colors) = (Align2::CENTER_TOP.anchor_size(centre_top, SIZE), canvas.colors);
    canvas.fading_panel(area, [36.0; 2], colors.panel);
    let seconds = round.time_left.map(|ticks| ticks.div_ceil(TICKS_PER_SECOND));
    let text = seconds
        .map_or_else(|| canvas.interface.words.round.with(round.number), |it| it.to_string());
    let color =
        if seconds.is_some_and(|it| it <= LAST_SECONDS) { colors.danger } else { colors.text };
    let style = TextStyle::heading(27.0, color).shrink_to_fit(SIZE.x - 40.0);
    canvas.styled_text(centre_top + vec2(0.0, 20.0), Align2::CENTER_CENTER, &text, style);

    // A team has the colour of its first player.
    let first_of = |team| sim.present_slots().find(|&slot| sim.players()[slot].faction == team);
    let teams: Vec<_> =
        sim.level().teams().filter_map(|team| Some((team, first_of(team)?))).collect();
    let width = (SIZE.x - 30.0) / teams.len().max(1) as f32;
    for (index, (team, slot)) in teams.into_iter().enumerate() {
        let centre = area.left_top() + vec2(15.0 + width * (index as f32 + 0.5), 45.0);
        let (wins, color) = (sim.rounds_won(team), colors.player(slot));
        if round.wins_needed > MAX_PIPS || 15.0 * round.wins_needed as f32 > width {
            let style = TextStyle::body(16.0, color);
            canvas.styled_text(centre, Align2::CENTER_CENTER, &wins.to_string(), style);
            continue;
        }
        for pip in 0..round.wins_needed {
            let pos =
                centre + vec2(15.0 * (pip as f32 - (round.wins_needed - 1) as f32 / 2.0), 0.0);
            canvas.pip(pos, 7.0, color);
            if pip >= wins {
                canvas.pip(pos, 4.8, colors.opaque_panel);
            }
        }
    }
}

/// Returns whether there is a banner to draw.
pub fn draw_banner(canvas: &Canvas, area: Rect, sim: &Sim) -> bool {
    let Some(RoundStatus { number, phase, age, countdown, .. }) = sim.round() else { return false };
    let words = &canvas.interface.words;
    let title = match phase {
        RoundPhase::Waiting => words.waiting.clone(),
        RoundPhase::Countdown => words.round.with(number),
        RoundPhase::Fighting if age < FIGHT_BANNER_TICKS => words.fight.clone(),
        RoundPhase::Fighting => return false,
        RoundPhase::Over(winner) => match sim.level().teams().position(|team| Some(team) == winner)
        {
            Some(team) => words.team_wins.with(team + 1),
            None => words.draw.clone(),
        },
    };
    let seconds = countdown.map(|ticks| ticks.div_ceil(TICKS_PER_SECOND).max(1).to_string());
    super::banner::draw(canvas, area, &title, &seconds.unwrap_or_default(), age);
    true
}
