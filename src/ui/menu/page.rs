//! What one screen of a menu shows. It is plain data, made afresh whenever it is needed.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Nav;
use crate::content::Image;
use crate::content::input::Binding;

#[derive(Default)]
pub struct Page {
    pub layout: Layout,
    pub title: String,
    pub subtitle: String,
    pub tabs: Vec<String>,
    /// Headings over the rows' [`Value::Cells`].
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    /// Along the foot: what the menu's own controls do here.
    pub hints: Vec<(Nav, String)>,
}

#[derive(Default)]
pub enum Layout {
    /// The game's name over a column, with the fight on show beside it.
    Title,
    #[default]
    Column,
    /// Tabs over a table.
    Sheet,
    /// A question in a box.
    Dialog,
    /// One large word across the middle.
    Banner,
    Results(Card),
}

/// How a fight went.
#[derive(Default)]
pub struct Card {
    pub lines: Vec<Tally>,
    /// What it all comes to, shown large, with its `grade` as a remark under it.
    pub total: Tally,
    pub is_record: bool,
}

#[derive(Default)]
pub struct Tally {
    pub label: String,
    pub value: String,
    pub grade: String,
}

#[derive(Default)]
pub struct Row {
    pub label: String,
    /// Before the label, in a table.
    pub icon: Option<Arc<Image>>,
    /// Shown while the cursor is on it.
    pub about: String,
    pub value: Value,
}

#[derive(Default)]
pub enum Value {
    #[default]
    None,
    Note(String),
    Dial(Dial),
    /// Controls to press in turn.
    Input(Vec<Token>),
    /// Controls that can each be chosen.
    Cells(Vec<Option<Binding>>),
}

pub struct Dial {
    pub at: u32,
    pub range: RangeInclusive<u32>,
    pub step: u32,
    pub text: String,
    /// A bar can be dragged, and stops at its ends. Anything else has arrows, and goes round.
    pub is_bar: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Cap(Binding),
    Word(String),
    /// Between one step of an input and the next.
    Then,
}

impl Row {
    pub fn new(label: &str) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    pub fn about(self, about: &str) -> Self {
        Self { about: about.into(), ..self }
    }

    pub fn with(self, value: Value) -> Self {
        Self { value, ..self }
    }
}

impl Card {
    /// Seconds from the screen's opening until a line is stamped. The total follows the last.
    pub fn due(line: usize) -> f32 {
        0.45 + 0.3 * line as f32
    }

    /// When each grade, and the total, is stamped.
    pub fn stamps(&self) -> impl Iterator<Item = f32> {
        let graded = self.lines.iter().enumerate().filter(|(_, line)| !line.grade.is_empty());
        graded.map(|(index, _)| index).chain([self.lines.len()]).map(Self::due)
    }
}

impl Dial {
    /// How far along its range it is, from 0 to 1.
    pub fn share(&self) -> f32 {
        let (least, most) = (*self.range.start(), *self.range.end());
        (self.at.clamp(least, most) - least) as f32 / (most - least).max(1) as f32
    }

    pub(super) fn at_share(&self, share: f32) -> u32 {
        let (least, most) = (*self.range.start(), *self.range.end());
        let steps = (share * (most - least) as f32 / self.step as f32).round() as u32;
        (least + steps * self.step).min(most)
    }

    pub(super) fn stepped(&self, is_up: bool) -> u32 {
        let (least, most) = (*self.range.start(), *self.range.end());
        match (self.at.clamp(least, most), is_up) {
            (at, true) if at == most && !self.is_bar => least,
            (at, false) if at == least && !self.is_bar => most,
            (at, true) => (at + self.step).min(most),
            (at, false) => at.saturating_sub(self.step).max(least),
        }
    }
}
