//! The `[style]` of `data/game.toml`: how style points are scored, and how a run is graded.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::data::values::{Fraction, NonNegative, Numbers, Positive};

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Style")]
pub struct StyleRules {
    /// The names of the style meter's ranks, from lowest to highest. If the list is empty, there is
    /// no meter.
    pub ranks: Vec<String>,
    /// The points needed to fill one rank.
    pub rank_size: Positive,
    /// Points that the meter loses each second.
    pub drain: NonNegative,
    /// Points for a hit.
    pub hit: NonNegative,
    /// Points for a kill.
    pub kill: NonNegative,
    /// Points for a parry.
    pub parry: NonNegative,
    /// Points for causing high pain (a stagger).
    pub high_pain: NonNegative,
    /// The number of recent hits that are remembered for `stale`.
    pub memory: u8,
    /// A hit's points are multiplied by this once for each remembered hit by the same move or
    /// skill.
    pub stale: Fraction,
    /// Seconds without a hit after which the combo count resets.
    pub combo_time: Positive,
    /// The names of the grades, from best to worst.
    pub grades: Vec<String>,
}

impl Default for StyleRules {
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

/// A level's `grades`: the thresholds for the best and the worst grade in each measure.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Grades")]
pub struct GradeThresholds {
    /// The times that earn the best and the worst grade, as `[best, worst]` in seconds.
    time: Numbers<2>,
    /// The amounts of damage taken that earn the best and the worst grade, as `[best, worst]`.
    damage: Numbers<2>,
    /// The style points that earn the best and the worst grade, as `[best, worst]`.
    style: Numbers<2>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grades<'a> {
    pub time: &'a str,
    pub damage: &'a str,
    pub style: &'a str,
    pub overall: &'a str,
}

impl GradeThresholds {
    /// The keys whose thresholds are in the wrong order, and so would reward a worse run.
    pub fn reversed_measures(&self) -> impl Iterator<Item = &'static str> + use<> {
        let rises = |Numbers([best, worst]): &Numbers<2>| best < worst;
        let Numbers([best_points, worst_points]) = self.style;
        let measures = [
            ("time", rises(&self.time)),
            ("damage", rises(&self.damage)),
            ("style", best_points > worst_points),
        ];
        measures.into_iter().filter_map(|(key, is_in_order)| (!is_in_order).then_some(key))
    }
}

impl StyleRules {
    /// `measures` holds the time in seconds, the damage taken and the style points.
    pub fn grade(&self, thresholds: &GradeThresholds, measures: [f32; 3]) -> Option<Grades<'_>> {
        let last_grade = self.grades.len().checked_sub(1)? as f32;
        let grade_index = |index: usize| {
            let [best, worst] = [&thresholds.time, &thresholds.damage, &thresholds.style][index].0;
            let shortfall = (measures[index] - best) / (worst - best);
            // The best grade needs the best threshold, and the worst grade is given only from the
            // worst threshold on.
            let grade_index =
                if shortfall > 0.0 { (shortfall * (last_grade - 1.0)).floor() + 1.0 } else { 0.0 };
            grade_index.clamp(0.0, last_grade)
        };
        let [time, damage, style] = [0, 1, 2].map(grade_index);
        let overall = ((time + damage + style) / 3.0).round();
        let [time, damage, style, overall] = [time, damage, style, overall]
            .map(|grade_index| self.grades[grade_index as usize].as_str());
        Some(Grades { time, damage, style, overall })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_style_thresholds_count_as_reversed() {
        let with_style = |style| GradeThresholds {
            time: Numbers([1.0, 9.0]),
            damage: Numbers([0.0, 9.0]),
            style: Numbers(style),
        };
        let thresholds = [[9.0, 0.0], [0.0, 0.0], [0.0, 9.0]];
        assert_eq!(
            thresholds.map(|style| with_style(style).reversed_measures().eq(["style"])),
            [false, true, true]
        );
    }
}
