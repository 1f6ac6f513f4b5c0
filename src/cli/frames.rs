//! `quillon frames`: prints frame data, reach and damage for each of a weapon's attacks.

use serde::Serialize;
use serde_json::json;

use super::{load, print};
use crate::content::character::Moveset;
use crate::content::moves::{Move, Strike, TimelineEntry};
use crate::content::weapon::ShotKind;
use crate::content::{Content, Files, unknown_name};
use crate::math::time::Interval;
use crate::sim::multiplied;

/// Ten minutes. This bounds a move that has been slowed almost to a stop.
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

/// Times are in ticks, and do not include hit-stop.
#[derive(Serialize)]
struct FrameData<'a> {
    name: &'a str,
    input: Vec<&'a str>,
    startup: usize,
    /// From the start of the first strike to the end of the last.
    active: usize,
    recovery: usize,
    /// The recovery ticks before a cancel window opens that does not depend on the move's result.
    cancel: Option<usize>,
    /// `None` if the move launches a projectile, which has its own range.
    reach: Option<f64>,
    /// The damage of each strike.
    damage: Vec<u32>,
    cost: f32,
}

pub fn run(files: &Files, arguments: Arguments) -> Result<(), String> {
    let content = load(files)?;
    let (character, moveset) = find_moveset(&content, &arguments)?;
    let rows = moveset
        .moves
        .iter()
        .filter_map(|(id, definition)| FrameData::of(content.name(id), definition, moveset));
    let rows: Vec<FrameData> = rows.collect();
    let weapon = moveset.weapon.map(|id| content.name(id));
    if arguments.json {
        print(json!({ "weapon": weapon, "character": character, "moves": rows }));
        return Ok(());
    }
    print(format_args!("{character} with {}, in ticks of 1/60 s\n", weapon.unwrap_or("no weapon")));
    let heading =
        ["move", "start-up", "active", "recovery", "cancel", "reach", "damage", "cost", "input"];
    let lines: Vec<_> =
        [heading.map(String::from)].into_iter().chain(rows.iter().map(FrameData::cells)).collect();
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

fn find_moveset<'a>(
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
        for moveset in
            content.characters.get(id).into_iter().flat_map(|character| character.movesets())
        {
            let weapon = moveset.weapon.map(|id| content.name(id));
            if arguments.weapon.is_none() || arguments.weapon.as_deref() == weapon {
                return Ok((content.name(id), moveset));
            }
            weapons.extend(weapon.filter(|name| !weapons.contains(name)));
        }
    }
    Err(unknown_name("held weapon", arguments.weapon.as_deref().unwrap_or_default(), weapons))
}

impl<'a> FrameData<'a> {
    /// Returns `None` for a move that neither strikes nor shoots.
    fn of(name: &'a str, definition: &'a Move, moveset: &Moveset) -> Option<Self> {
        let timeline = &definition.timeline;
        let next = |step: &Interval| {
            let is_over = step.upto >= timeline.duration;
            (!is_over)
                .then(|| Interval { after: step.upto, upto: timeline.advance(step.upto, 1.0) })
        };
        let steps: Vec<Interval> =
            std::iter::successors(Some(Interval::FIRST), next).take(MAX_TICKS).collect();
        let overlaps = |step: &Interval, is_wanted: fn(&TimelineEntry) -> bool| {
            let mut entries = timeline.entries.iter().filter(|entry| is_wanted(entry));
            entries.any(|entry| step.is_window_open(entry.from, entry.to.unwrap_or(entry.from)))
        };
        let is_active = |step: &Interval| {
            overlaps(step, |entry| entry.strike.is_some() || entry.shoot.is_some())
        };
        let (startup, end) =
            (steps.iter().position(is_active)?, steps.iter().rposition(is_active)? + 1);
        let can_cancel = |step: &Interval| {
            overlaps(step, |entry| entry.cancel.as_ref().is_some_and(|cancel| cancel.on.is_empty()))
        };
        let strikes =
            timeline.entries.iter().flat_map(|entry| entry.strike.iter().chain(&entry.shoot));
        let launches = matches!(moveset.shot_kind, Some(ShotKind::Projectile(_)))
            && timeline.entries.iter().any(|entry| entry.shoot.is_some());
        Some(Self {
            name,
            input: definition.inputs.iter().map(|input| input.text.as_str()).collect(),
            startup,
            active: end - startup,
            recovery: steps.len() - end,
            cancel: steps[end..].iter().position(can_cancel),
            reach: (!launches).then(|| (f64::from(definition.reach()) * 100.0).round() / 100.0),
            damage: strikes.map(damage).collect(),
            cost: definition.cost,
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

/// The damage of the strike's strongest tracer.
fn damage(strike: &Strike) -> u32 {
    let amounts =
        strike.tracers.iter().map(|tracer| multiplied(tracer.damage.amount, strike.mult) as u32);
    amounts.max().unwrap_or(0)
}
