//! The results screen: a run's grades or, in an endless level, its score and the best score.

use super::{Menu, MenuContext, MenuRequest, NetworkRole, RowAction};
use crate::content::Grades;
use crate::math::time::TICKS_PER_SECOND;
use crate::sim::Setup;
use crate::ui::menu::{PageLayout, ResultLine, ResultsCard, Row};

pub fn menu(context: &MenuContext, first: &Setup, is_record: bool) -> Menu {
    let (sim, content, text) = (context.sim, context.content(), context.text());
    let (score, grades, is_endless) = (sim.score(), sim.grades(), sim.level().endless);
    let line = |label: &String, value: String, grade: Option<&str>| ResultLine {
        label: label.clone(),
        value,
        grade: context.tr(grade.unwrap_or_default()).into(),
    };
    let count = |label, count| line(label, format_thousands(count), None);
    let mut lines = vec![
        line(&text.time, format_time(score.ticks), grades.map(|grades| grades.time)),
        line(&text.damage, format_thousands(score.damage), grades.map(|grades| grades.damage)),
    ];
    lines.extend(
        grades.map(|grades| line(&text.style, format_thousands(score.style), Some(grades.style))),
    );
    lines.extend((score.wave > 0 && is_endless).then(|| count(&text.wave, score.wave)));
    lines.extend([count(&text.kills, score.kills), count(&text.best_combo, score.best_combo)]);
    lines.extend((score.deaths > 0).then(|| count(&text.deaths, score.deaths)));

    let began = first.save_point(content);
    let best = context.profile.progress.best_of(&began.level, began.difficulty.as_deref());
    let mut total = match grades {
        Some(Grades { overall, .. }) => line(&text.rank, context.tr(overall).into(), None),
        None => count(&text.score, score.style),
    };
    total.grade = match best {
        _ if is_record => text.new_best.clone(),
        Some(best) => format!("{} {}", text.best, format_thousands(best.score.style)),
        None => String::new(),
    };
    let title = if is_endless { &text.endless_over } else { &text.victory };
    let mut menu = Menu::new(PageLayout::Results(ResultsCard { lines, total, is_record }), title);
    menu.page.subtitle = context.tr(&first.difficulty_in(content).title).into();
    if sim.round().is_some() {
        show_match(&mut menu, context);
    }
    let play_again = MenuRequest::Start { setup: first.clone(), overwritten: None };
    match context.user.role {
        NetworkRole::Guest => {
            menu.add(Row::new(&text.play_again).about(&text.host_decides), RowAction::Disabled)
        }
        _ => menu.add(Row::new(&text.play_again), RowAction::Send(play_again)),
    }
    menu.add(Row::new(&text.to_title), RowAction::Send(MenuRequest::Title));
    menu
}

/// A match has the rounds that each team has won, in place of a score.
fn show_match(menu: &mut Menu, context: &MenuContext) {
    let (sim, text) = (context.sim, context.text());
    let line = |(index, team): (usize, _)| ResultLine {
        label: text.team.replace("{}", &(index + 1).to_string()),
        value: sim.rounds_won(team).to_string(),
        grade: String::new(),
    };
    let lines: Vec<_> = sim.level().teams().enumerate().map(line).collect();
    let wins: Vec<_> = lines.iter().map(|line| line.value.as_str()).collect();
    let total =
        ResultLine { label: text.score.clone(), value: wins.join(":"), grade: String::new() };
    if let Some(winner) = sim.level().teams().position(|team| Some(team) == sim.winner()) {
        menu.page.title = context.language().interface.words.team_wins.with(winner + 1);
    }
    menu.page.subtitle.clear();
    menu.page.layout = PageLayout::Results(ResultsCard { lines, total, is_record: false });
}

/// Formats a time as minutes and seconds.
pub fn format_time(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Separates thousands with spaces, because a comma or a dot is a decimal point in some languages.
pub fn format_thousands(number: u32) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{} {:03}", format_thousands(thousands), number % 1000),
    }
}
