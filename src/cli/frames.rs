//! `quillon frames`: how quick, how long and how heavy each of a weapon's attacks is.

use serde::Serialize;
use serde_json::json;

use super::{load, print};
use crate::content::character::Moveset;
use crate::content::moves::{Entry, Move, Strike};
use crate::content::weapon::Missile;
use crate::content::{Content, Files, unknown_name};
use crate::math::time::Interval;
use crate::sim::multiplied;

/// Ten minutes, for a move that has been slowed almost to a stop.
const MAX_TICKS: usize = 36_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The weapon [default: the one that the character starts with]
    weapon: Option<String>,
    /// Who holds it [default: the game's `player`, or else the first who has it]
    #[arg(long, value_name = "NAME")]
    character: Option<String>,
    /// Print the table as JSON
    #[arg(long)]
    json: bool,
}

/// Times are in ticks, and leave out hit-stop.
#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    input: Vec<&'a str>,
    startup: usize,
    /// From the first blow to the end of the last.
    active: usize,
    recovery: usize,
    /// How much of the recovery passes before a cancel window is open, whatever came of the move.
    cancel: Option<usize>,
    /// None if it launches a projectile, which has a range of its own.
    reach: Option<f64>,
    /// Of each blow.
    damage: Vec<u32>,
    cost: f32,
}

pub fn run(files: &Files, arguments: Arguments) -> Result<(), String> {
    let content = load(files)?;
    let (character, moveset) = holder(&content, &arguments)?;
    let rows = moveset.moves.iter().filter_map(|(id, own)| Row::of(content.name(id), own, moveset));
    let rows: Vec<Row> = rows.collect();
    let weapon = moveset.weapon.map(|id| content.name(id));
    if arguments.json {
        print(json!({ "weapon": weapon, "character": character, "moves": rows }));
        return Ok(());
    }
    print(format_args!("{character} with {}, in ticks of 1/60 s\n", weapon.unwrap_or("no weapon")));
    let heading =
        ["move", "start-up", "active", "recovery", "cancel", "reach", "damage", "cost", "input"];
    let lines: Vec<_> =
        [heading.map(String::from)].into_iter().chain(rows.iter().map(Row::cells)).collect();
    let width =
        |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    for line in &lines {
        let padded = line.iter().enumerate().map(|(column, cell)| match column {
            0 | 8 => format!("{cell:<0$}", width(column)),
            _ => format!("{cell:>0$}", width(column)),
        });
        print(padded.collect::<Vec<_>>().join("  ").trim_end());
    }
    Ok(())
}

fn holder<'a>(
    content: &'a Content,
    arguments: &Arguments,
) -> Result<(&'a str, &'a Moveset), String> {
    let characters = match &arguments.character {
        Some(name) => vec![content.find("character", &content.characters, name)?],
        None => [content.player]
            .into_iter()
            .chain(content.characters.iter().map(|(id, _)| id))
            .collect(),
    };
    let mut weapons = Vec::new();
    for id in characters {
        for moveset in content.characters.get(id).into_iter().flat_map(|own| own.movesets()) {
            let weapon = moveset.weapon.map(|id| content.name(id));
            if arguments.weapon.is_none() || arguments.weapon.as_deref() == weapon {
                return Ok((content.name(id), moveset));
            }
            weapons.extend(weapon.filter(|name| !weapons.contains(name)));
        }
    }
    Err(unknown_name("held weapon", arguments.weapon.as_deref().unwrap_or_default(), weapons))
}

impl<'a> Row<'a> {
    /// None for a move that neither strikes nor shoots.
    fn of(name: &'a str, own: &'a Move, moveset: &Moveset) -> Option<Self> {
        let timeline = &own.timeline;
        let next = |step: &Interval| {
            let is_over = step.upto >= timeline.duration;
            (!is_over)
                .then(|| Interval { after: step.upto, upto: timeline.advance(step.upto, 1.0) })
        };
        let steps: Vec<Interval> =
            std::iter::successors(Some(Interval::FIRST), next).take(MAX_TICKS).collect();
        let is_in = |step: &Interval, is_wanted: fn(&Entry) -> bool| {
            let mut entries = timeline.entries.iter().filter(|entry| is_wanted(entry));
            entries.any(|entry| step.is_inside(entry.from, entry.to.unwrap_or(entry.from)))
        };
        let hurts =
            |step: &Interval| is_in(step, |entry| entry.strike.is_some() || entry.shoot.is_some());
        let (startup, end) = (steps.iter().position(hurts)?, steps.iter().rposition(hurts)? + 1);
        let is_free = |step: &Interval| {
            is_in(step, |entry| entry.cancel.as_ref().is_some_and(|own| own.on.is_empty()))
        };
        let blows =
            timeline.entries.iter().flat_map(|entry| entry.strike.iter().chain(&entry.shoot));
        let launches = matches!(moveset.missile, Some(Missile::Projectile(_)))
            && timeline.entries.iter().any(|entry| entry.shoot.is_some());
        Some(Self {
            name,
            input: own.inputs.iter().map(|input| input.text.as_str()).collect(),
            startup,
            active: end - startup,
            recovery: steps.len() - end,
            cancel: steps[end..].iter().position(is_free),
            reach: (!launches).then(|| (f64::from(own.reach()) * 100.0).round() / 100.0),
            damage: blows.map(damage).collect(),
            cost: own.cost,
        })
    }

    fn cells(&self) -> [String; 9] {
        let damage: Vec<String> = self.damage.iter().map(u32::to_string).collect();
        [
            self.name.into(),
            self.startup.to_string(),
            self.active.to_string(),
            self.recovery.to_string(),
            self.cancel.map_or("-".into(), |ticks| ticks.to_string()),
            self.reach.map_or("-".into(), |metres| format!("{metres:.2}")),
            damage.join("+"),
            self.cost.to_string(),
            self.input.join(" | "),
        ]
    }
}

/// That of its heaviest tracer.
fn damage(blow: &Strike) -> u32 {
    let amounts =
        blow.tracers.iter().map(|tracer| multiplied(tracer.damage.amount, blow.mult) as u32);
    amounts.max().unwrap_or(0)
}
