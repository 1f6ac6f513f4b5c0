//! What is worth points, and how a run is graded: `[style]` in `data/game.toml`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::data::values::{Fraction, NonNegative, Numbers, Positive};

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Style")]
pub struct Style {
    /// The names of the meter's ranks, from the lowest. With none there is no meter.
    pub ranks: Vec<String>,
    /// Points that fill one rank.
    pub rank_size: Positive,
    /// Points that the meter loses each second.
    pub drain: NonNegative,
    /// Points for a hit.
    pub hit: NonNegative,
    /// Points for a kill.
    pub kill: NonNegative,
    /// Points for a parry.
    pub parry: NonNegative,
    /// Points for causing high pain.
    pub high_pain: NonNegative,
    /// How many of the latest hits are remembered, for `stale`.
    pub memory: u8,
    /// Multiplies a hit's worth for each remembered one that was by the same move or skill.
    pub stale: Fraction,
    /// Seconds without a hit after which the count of them starts again.
    pub combo_time: Positive,
    /// The names of the grades, from the best.
    pub grades: Vec<String>,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            ranks: Vec::new(),
            rank_size: Positive(100.0),
            drain: NonNegative(5.0),
            hit: NonNegative(20.0),
            kill: NonNegative(10.0),
            parry: NonNegative(40.0),
            high_pain: NonNegative(15.0),
            memory: 8,
            stale: Fraction(0.5),
            combo_time: Positive(3.0),
            grades: ["S", "A", "B", "C", "D"].map(String::from).into(),
        }
    }
}

/// A level's `grades`: of each measure, what earns the best grade and what the worst.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Grades")]
pub struct Par {
    /// Seconds: the mark that earns the best grade, and the one that earns the worst.
    time: Numbers<2>,
    /// Damage taken: the mark that earns the best grade, and the one that earns the worst.
    damage: Numbers<2>,
    /// Points: the mark that earns the best grade, and the one that earns the worst.
    style: Numbers<2>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grades<'a> {
    pub time: &'a str,
    pub damage: &'a str,
    pub style: &'a str,
    pub overall: &'a str,
}

impl Par {
    pub fn reversed_measures(&self) -> impl Iterator<Item = &'static str> + use<> {
        let rises = |Numbers([best, worst]): &Numbers<2>| best < worst;
        let Numbers([most_points, fewest_points]) = self.style;
        let measures = [
            ("time", rises(&self.time)),
            ("damage", rises(&self.damage)),
            ("style", most_points > fewest_points),
        ];
        measures.into_iter().filter_map(|(key, is_in_order)| (!is_in_order).then_some(key))
    }
}

impl Style {
    /// `measures` are seconds, damage taken and points.
    pub fn grade(&self, par: &Par, measures: [f32; 3]) -> Option<Grades<'_>> {
        let worst = self.grades.len().checked_sub(1)? as f32;
        let place = |index: usize| {
            let [best, least] = [&par.time, &par.damage, &par.style][index].0;
            let short = (measures[index] - best) / (least - best);
            // Only the best mark earns the best grade, and only the worst mark the worst.
            let place = if short > 0.0 { (short * (worst - 1.0)).floor() + 1.0 } else { 0.0 };
            place.clamp(0.0, worst)
        };
        let [time, damage, style] = [0, 1, 2].map(place);
        let overall = ((time + damage + style) / 3.0).round();
        let [time, damage, style, overall] =
            [time, damage, style, overall].map(|place| self.grades[place as usize].as_str());
        Some(Grades { time, damage, style, overall })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_marks_for_style_count_as_reversed() {
        let par = |style| Par {
            time: Numbers([1.0, 9.0]),
            damage: Numbers([0.0, 9.0]),
            style: Numbers(style),
        };
        let marks = [[9.0, 0.0], [0.0, 0.0], [0.0, 9.0]];
        assert_eq!(
            marks.map(|style| par(style).reversed_measures().eq(["style"])),
            [false, true, true]
        );
    }
}
