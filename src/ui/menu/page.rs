//! The contents of one menu screen. It is plain data, and is rebuilt whenever it is needed.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::MenuInput;
use crate::content::Image;
use crate::content::input::Binding;
use crate::content::rulebook::ChoiceStyle;
use crate::ui::Price;

#[derive(Default)]
pub struct Page {
    pub layout: PageLayout,
    pub title: String,
    pub subtitle: String,
    pub tabs: Vec<String>,
    /// The column headings, for rows that hold [`RowValue::Bindings`].
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    /// The input hints in the footer, each with its label.
    pub hints: Vec<(MenuInput, String)>,
}

#[derive(Default)]
pub enum PageLayout {
    /// The game's title above a column of choices, with the scene visible beside it.
    Title,
    #[default]
    Column,
    /// Tabs over a table.
    Table,
    /// A question in a box.
    Dialog,
    /// One large word across the middle.
    Banner,
    Results(ResultsCard),
    /// Tabs over a list of things, which says `empty` if it has no rows.
    Inventory {
        empty: String,
    },
    /// Dialogue, cards or a shop.
    Offer(OfferHeading),
    /// A card for each person, and then `vacancies` that say `join`.
    Players {
        cards: Vec<PlayerCard>,
        vacancies: usize,
        join: String,
    },
}

/// What one person has chosen.
pub struct PlayerCard {
    pub slot: usize,
    pub character: String,
    /// Empty in a level with one team.
    pub team: String,
    /// Whether the character, and the team, can be changed now.
    pub can_change: [bool; 2],
    pub status: String,
    pub is_ready: bool,
    pub is_on_pad: bool,
}

/// What an offer shows besides its title and its options.
pub struct OfferHeading {
    pub style: ChoiceStyle,
    pub speaker: String,
    pub portrait: Option<Arc<Image>>,
    /// It may name buttons in braces.
    pub line: String,
    /// How much the player has of each thing that an option costs.
    pub purse: Vec<Price>,
    /// What a shop with no options says.
    pub empty: String,
}

/// The results of a fight.
#[derive(Default)]
pub struct ResultsCard {
    pub lines: Vec<ResultLine>,
    /// The overall result. It is drawn large, with its `grade` as a caption below it.
    pub total: ResultLine,
    pub is_record: bool,
}

#[derive(Default)]
pub struct ResultLine {
    pub label: String,
    pub value: String,
    pub grade: String,
}

#[derive(Default)]
pub struct Row {
    pub label: String,
    /// Drawn before the label, except in a column of choices.
    pub icon: Option<Arc<Image>>,
    /// A description, shown while the cursor is on the row.
    pub about: String,
    pub value: RowValue,
    pub prices: Vec<Price>,
    /// Whether it is drawn as something that cannot be chosen.
    pub is_dimmed: bool,
}

#[derive(Default)]
pub enum RowValue {
    #[default]
    None,
    Note(String),
    Range(RangeValue),
    /// A sequence of inputs, such as a combo.
    Input(Vec<InputToken>),
    /// One selectable binding for each column.
    Bindings(Vec<Option<Binding>>),
}

/// A number that the player can adjust within a range.
pub struct RangeValue {
    pub value: u32,
    pub range: RangeInclusive<u32>,
    pub step: u32,
    pub text: String,
    /// A slider can be dragged, and stops at its ends. Otherwise it is a stepper, which has arrows
    /// and wraps around.
    pub is_slider: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum InputToken {
    Icon(Binding),
    Word(String),
    /// The separator between two steps of a sequence.
    Separator,
}

impl Row {
    pub fn new(label: &str) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    pub fn about(self, about: &str) -> Self {
        Self { about: about.into(), ..self }
    }

    pub fn with_value(self, value: RowValue) -> Self {
        Self { value, ..self }
    }

    pub fn with_note(self, note: String) -> Self {
        self.with_value(RowValue::Note(note))
    }

    pub fn note(&self) -> &str {
        if let RowValue::Note(note) = &self.value { note.trim() } else { "" }
    }
}

impl ResultsCard {
    /// Seconds after the page opens at which a line is revealed. The total follows the last line.
    pub fn reveal_time(line: usize) -> f32 {
        0.45 + 0.3 * line as f32
    }

    /// The times at which each grade, and the total, is revealed.
    pub fn reveal_times(&self) -> impl Iterator<Item = f32> {
        let graded = self.lines.iter().enumerate().filter(|(_, line)| !line.grade.is_empty());
        graded.map(|(index, _)| index).chain([self.lines.len()]).map(Self::reveal_time)
    }
}

impl RangeValue {
    /// The position of the value in its range, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        let (min, max) = (*self.range.start(), *self.range.end());
        (self.value.clamp(min, max) - min) as f32 / (max - min).max(1) as f32
    }

    pub(super) fn value_at(&self, fraction: f32) -> u32 {
        let (min, max) = (*self.range.start(), *self.range.end());
        let steps = (fraction * (max - min) as f32 / self.step as f32).round() as u32;
        (min + steps * self.step).min(max)
    }

    pub(super) fn stepped(&self, is_increase: bool) -> u32 {
        let (min, max) = (*self.range.start(), *self.range.end());
        match (self.value.clamp(min, max), is_increase) {
            (value, true) if value == max && !self.is_slider => min,
            (value, false) if value == min && !self.is_slider => max,
            (value, true) => (value + self.step).min(max),
            (value, false) => value.saturating_sub(self.step).max(min),
        }
    }
}
