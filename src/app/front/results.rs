//! How a run went: its grades or, in an endless level, its score against the best.

use super::{Action, Facts, Menu, Request};
use crate::content::Grades;
use crate::math::time::TICKS_PER_SECOND;
use crate::sim::Setup;
use crate::ui::menu::{Card, Layout, Row, Tally};

pub fn menu(facts: &Facts, first: &Setup, is_record: bool) -> Menu {
    let (sim, content, text) = (facts.sim, facts.content(), facts.text());
    let (score, grades, is_endless) = (sim.score(), sim.grades(), sim.level().endless);
    let line = |label: &String, value: String, grade: Option<&str>| Tally {
        label: label.clone(),
        value,
        grade: grade.unwrap_or_default().into(),
    };
    let count = |label, count| line(label, grouped(count), None);
    let mut lines = vec![
        line(&text.time, clock(score.ticks), grades.map(|own| own.time)),
        line(&text.damage, grouped(score.damage), grades.map(|own| own.damage)),
    ];
    lines.extend(grades.map(|own| line(&text.style, grouped(score.style), Some(own.style))));
    lines.extend((score.wave > 0 && is_endless).then(|| count(&text.wave, score.wave)));
    lines.extend([count(&text.kills, score.kills), count(&text.best_combo, score.best_combo)]);
    lines.extend((score.deaths > 0).then(|| count(&text.deaths, score.deaths)));

    let began = first.save_point(content);
    let best = facts.profile.progress.best_of(&began.level, began.difficulty.as_deref());
    let mut total = match grades {
        Some(Grades { overall, .. }) => line(&text.rank, overall.into(), None),
        None => count(&text.score, score.style),
    };
    total.grade = match best {
        _ if is_record => text.new_best.clone(),
        Some(best) => format!("{} {}", text.best, grouped(best.score.style)),
        None => String::new(),
    };
    let title = if is_endless { &text.endless_over } else { &text.victory };
    let mut menu = Menu::new(Layout::Results(Card { lines, total, is_record }), title);
    menu.page.subtitle.clone_from(&first.difficulty_in(content).title);
    menu.add(Row::new(&text.play_again), Action::Ask(Request::Start(first.clone(), None)));
    menu.add(Row::new(&text.to_title), Action::Ask(Request::Title));
    menu
}

/// Minutes and seconds.
pub fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// In threes, with spaces, which no language reads as a decimal point.
pub fn grouped(number: u32) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{} {:03}", grouped(thousands), number % 1000),
    }
}
