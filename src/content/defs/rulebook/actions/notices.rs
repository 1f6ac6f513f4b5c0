//! Text that an action shows for a time: speech, a prompt or a banner.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::data::values::{Positive, ShortOr};
use crate::math::time::ticks;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Speech")]
pub struct SpeechData {
    /// The line. It can name buttons, counters and items in braces, as a prompt can.
    text: Name,
    /// The name of whoever speaks it.
    speaker: Option<Name>,
    /// How long it is shown, in seconds. Default: long enough to read it.
    time: Option<Positive>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Prompt")]
pub struct PromptData {
    /// The prompt's text. It can name buttons, as in `{primary}`.
    text: Name,
    /// How long it is shown, in seconds. Default: 8.
    time: Option<Positive>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Banner")]
pub struct BannerData {
    /// The large heading.
    title: Name,
    /// A smaller line under the heading.
    line: Option<Name>,
    /// How long it is shown, in seconds. Default: 4.
    time: Option<Positive>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NoticeKind {
    Prompt,
    Banner,
    Speech,
}

/// It replaces the last one of its kind. Its words are as the game wrote them, and are translated
/// and filled in only as they are drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    pub kind: NoticeKind,
    pub text: String,
    /// A banner's smaller line, or who is speaking. It may be empty.
    pub detail: String,
    /// Ticks.
    pub life: u32,
}

impl Notice {
    pub fn new(kind: NoticeKind, text: &str, detail: &str, seconds: Option<f32>) -> Self {
        let seconds = seconds.unwrap_or(match kind {
            NoticeKind::Prompt => 8.0,
            NoticeKind::Banner => 4.0,
            NoticeKind::Speech => 2.0 + text.chars().count() as f32 / 16.0,
        });
        let life = if text.is_empty() && detail.is_empty() { 0 } else { ticks(seconds) };
        Self { kind, text: text.into(), detail: detail.into(), life }
    }
}

/// A table's text, its detail and its time.
pub(super) trait NoticeData {
    const KIND: NoticeKind;

    fn parts(&self) -> (&Name, Option<&Name>, Option<Positive>);
}

impl NoticeData for SpeechData {
    const KIND: NoticeKind = NoticeKind::Speech;

    fn parts(&self) -> (&Name, Option<&Name>, Option<Positive>) {
        (&self.text, self.speaker.as_ref(), self.time)
    }
}

impl NoticeData for PromptData {
    const KIND: NoticeKind = NoticeKind::Prompt;

    fn parts(&self) -> (&Name, Option<&Name>, Option<Positive>) {
        (&self.text, None, self.time)
    }
}

impl NoticeData for BannerData {
    const KIND: NoticeKind = NoticeKind::Banner;

    fn parts(&self) -> (&Name, Option<&Name>, Option<Positive>) {
        (&self.title, self.line.as_ref(), self.time)
    }
}

impl LoadContext<'_> {
    pub(super) fn notice<T: NoticeData>(
        &mut self,
        span: Range<usize>,
        data: &ShortOr<String, T>,
    ) -> Notice {
        let (text, detail, time) = match data {
            ShortOr::Short(text) => (&Name::new(span, text.clone()), None, None),
            ShortOr::Long(table) => table.parts(),
        };
        let text = if T::KIND == NoticeKind::Banner {
            // A step's banner may hold braces as plain text.
            if !self.rulebook.mention.is_in_plot {
                [text].into_iter().chain(detail).for_each(|text| self.check_placeholders(text));
            }
            self.loader.shown_heading(text).into()
        } else {
            self.text(text)
        };
        let detail = detail.map(|detail| self.plain_text(detail)).unwrap_or_default();
        Notice::new(T::KIND, &text, &detail, time.map(|seconds| seconds.0))
    }
}
