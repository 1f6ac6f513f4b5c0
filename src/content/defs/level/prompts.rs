//! What a level shows to the player: prompts, banners and cutscenes.

use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use super::compiler::LevelCompiler;
use crate::content::Phrase;
use crate::content::data::values::{Positive, ShortOr, vector};
use crate::content::data::{Name, Spanned};
use crate::math::time::ticks;

pub type PromptData = Spanned<ShortOr<String, TimedPromptData>>;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Prompt")]
pub struct TimedPromptData {
    /// The prompt's text. It can name buttons, as in `{primary}`.
    text: String,
    /// How long it is shown, in seconds.
    time: Positive,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Banner")]
pub struct BannerData {
    /// The large heading.
    title: String,
    /// A smaller line under the heading.
    #[serde(default)]
    line: String,
    /// How long it is shown, in seconds. Default: 4.
    time: Option<Positive>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Camera shot")]
pub struct CutsceneData {
    /// The name of a marker. `from`, `to` and `look` are relative to its position.
    marker: Option<Name>,
    /// Where the camera starts, in metres.
    #[serde(deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    from: Vec3,
    /// Where the camera ends, in metres. Default: `from`.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    to: Option<Vec3>,
    /// The point that the camera looks at, in metres.
    #[serde(deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    look: Vec3,
    /// The length of the cutscene, in seconds.
    time: Positive,
}

/// Something that is shown for `life` ticks.
#[derive(Clone, Debug)]
pub struct Timed<T> {
    pub value: T,
    pub life: u32,
}

#[derive(Clone, Debug)]
pub struct Banner {
    pub title: String,
    /// Shown under the title. It may be empty.
    pub line: String,
}

/// The camera moves along a straight line while it looks at one point.
#[derive(Clone, Copy, Debug)]
pub struct Cutscene {
    pub path: [Vec3; 2],
    pub look: Vec3,
}

impl LevelCompiler<'_, '_> {
    pub fn prompt(&mut self, data: &PromptData) -> Option<Timed<Phrase>> {
        let (text, seconds) = match data.get_ref() {
            ShortOr::Short(text) => (text, 8.0),
            ShortOr::Long(long) => (&long.text, long.time.0),
        };
        let phrase = Phrase::parse(text, &self.context.buttons);
        let what = phrase.map_err(|error| self.context.loader.error(data.span(), error)).ok()?;
        Some(Timed { value: what, life: if text.is_empty() { 0 } else { ticks(seconds) } })
    }

    pub fn cutscene(&mut self, data: &CutsceneData) -> Option<Timed<Cutscene>> {
        let origin = self.point(&data.marker, Vec3::ZERO)?;
        let path = [data.from, data.to.unwrap_or(data.from)].map(|point| origin + point);
        Some(Timed { value: Cutscene { path, look: origin + data.look }, life: ticks(data.time.0) })
    }
}

impl BannerData {
    pub fn compile(&self) -> Timed<Banner> {
        let what = Banner { title: self.title.clone(), line: self.line.clone() };
        Timed { value: what, life: ticks(self.time.map_or(4.0, |time| time.0)) }
    }
}
