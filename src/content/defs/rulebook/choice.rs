//! Choices: dialogue, cards and shops. Each is some text, and options that have actions.

use std::num::NonZeroU16;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::rule::{OnceData, SaveKeys};
use super::{Action, Block, Item, Limits, NameKind, WithActions};
use crate::content::context::LoadContext;
use crate::content::data::values::{NamedTable, NonNegative, OneOrMany};
use crate::content::data::{Name, Spanned};
use crate::content::scripting::Amount;
use crate::content::{Id, Image};

const MAX_OPTIONS: usize = 256;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Choice")]
pub struct ChoiceData {
    /// How it is shown. Default: `dialogue`.
    style: ChoiceStyle,
    /// A heading.
    title: Option<Name>,
    /// The name of whoever is speaking.
    speaker: Option<Name>,
    /// An image under `assets/`, such as the speaker's portrait.
    icon: Option<Name>,
    /// A line, or a list of lines that are shown one after another. The options come with the last.
    text: Option<Spanned<OneOrMany<String>>>,
    /// What the player can choose. One whose `if` is false is left out, and one whose `cost` cannot
    /// be paid is shown but cannot be chosen.
    options: Vec<Spanned<WithActions<OptionData>>>,
    /// Shows only this many options, drawn at random by their `weight`. Default: all.
    pick: Option<NonZeroU16>,
    /// Whether the player can leave without choosing. It is always so if nothing can be chosen.
    /// Default: true for a shop, else false.
    can_leave: Option<bool>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Option")]
struct OptionData {
    /// The option's words. Default: the title of its `item`.
    text: Option<Name>,
    /// A line that explains it. Default: that of its `item`.
    about: Option<Name>,
    /// An image under `assets/`. Default: that of its `item`.
    icon: Option<Name>,
    /// An item that it gives. It is left out while the player can carry no more.
    item: Option<Name>,
    /// Whether it can be chosen only once: `true` for once in a level, or `run` or `profile`.
    once: Option<OnceData>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChoiceStyle {
    /// Lines at the foot of the screen, with a list of replies.
    #[default]
    Dialogue,
    /// A row of cards.
    Cards,
    /// A list with prices, which stays open after each purchase.
    Shop,
}

pub struct Choice {
    pub style: ChoiceStyle,
    pub title: Arc<str>,
    pub speaker: Arc<str>,
    pub icon: Option<Arc<Image>>,
    pub lines: Vec<Arc<str>>,
    pub options: Vec<ChoiceOption>,
    pub pick: Option<usize>,
    pub can_leave: bool,
}

/// Where `text`, `about` or `icon` is empty, that of the `item` is meant.
pub struct ChoiceOption {
    pub text: Arc<str>,
    pub about: Arc<str>,
    pub icon: Option<Arc<Image>>,
    pub item: Option<Id<Item>>,
    pub limits: Limits,
    pub block: Arc<Block>,
}

impl LoadContext<'_> {
    /// Choices share one set of names, wherever they are written.
    pub fn add_choices(&mut self, table: &NamedTable<ChoiceData>) -> Vec<Id<Choice>> {
        let mut ids = Vec::new();
        for (name, data) in &table.0 {
            let id = self.declare(NameKind::Choice, name.get_ref());
            let (file, _) = self.loader.sources.origin(&name.span());
            let first = self.rulebook.choice_files.entry(id).or_insert_with(|| file.into());
            // Each level that extends a file loads that file's choices again.
            if first != file {
                let message = format!("{first} has a choice of this name too; rename one");
                self.loader.error(name.span(), message);
            }
            let choice = self.choice(name, data);
            self.rulebook.choices.insert(id, choice);
            ids.push(id);
        }
        ids
    }

    fn choice(&mut self, name: &Name, data: &ChoiceData) -> Choice {
        if data.options.len() > MAX_OPTIONS {
            let message = format!("a choice has at most {MAX_OPTIONS} `options`; split it");
            self.loader.error_in(name.span(), message);
        } else if data.options.is_empty() && data.text.is_none() {
            self.loader.error(name.span(), "there is nothing to show; add `text` or `options`");
        }
        for heading in data.title.iter().chain(&data.speaker) {
            self.loader.shown_heading(heading);
        }
        let (options, mut keys) = (data.options.iter().take(MAX_OPTIONS), SaveKeys::default());
        Choice {
            style: data.style,
            title: self.optional_text(&data.title),
            speaker: self.optional_text(&data.speaker),
            icon: data.icon.as_ref().and_then(|file| self.loader.named_image(file)),
            lines: data
                .text
                .iter()
                .flat_map(OneOrMany::names)
                .map(|line| self.text(&line))
                .collect(),
            options: options.map(|option| self.option(name.get_ref(), option, &mut keys)).collect(),
            pick: data.pick.map(|count| count.get().into()),
            can_leave: data.can_leave.unwrap_or(data.style == ChoiceStyle::Shop),
        }
    }

    fn option(
        &mut self,
        choice: &str,
        entry: &Spanned<WithActions<OptionData>>,
        keys: &mut SaveKeys,
    ) -> ChoiceOption {
        let WithActions { keys: data, actions } = entry.get_ref();
        let words = data.item.as_ref().or(data.text.as_ref()).map(Name::get_ref);
        if words.is_none() {
            self.loader.error(entry.span(), "this option has no words; add `text` or `item`");
        }
        let item = data.item.as_ref().map(|name| self.refer(NameKind::Item, name));
        let gift = item.map(|item: Id<Item>| Action::Add(item.cast(), Amount::Constant(1.0)));
        let key = keys.unique(format!("choice {choice} {}", words.map_or("", String::as_str)));
        ChoiceOption {
            text: self.optional_text(&data.text),
            about: self.optional_text(&data.about),
            icon: data.icon.as_ref().and_then(|file| self.loader.named_image(file)),
            item,
            limits: self.limits(&key, data.once, NonNegative(0.0)),
            block: self.block_after(gift.into_iter().collect(), actions, true),
        }
    }
}
