//! A level's cutscenes.

use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use super::compiler::LevelCompiler;
use crate::content::data::Name;
use crate::content::data::values::{Positive, vector};
use crate::math::time::ticks;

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

/// The camera moves along a straight line while it looks at one point.
#[derive(Clone, Copy, Debug)]
pub struct Cutscene {
    pub path: [Vec3; 2],
    pub look: Vec3,
}

impl LevelCompiler<'_, '_> {
    pub fn cutscene(&mut self, data: &CutsceneData) -> Option<Timed<Cutscene>> {
        let origin = self.point(&data.marker, Vec3::ZERO)?;
        let path = [data.from, data.to.unwrap_or(data.from)].map(|point| origin + point);
        Some(Timed { value: Cutscene { path, look: origin + data.look }, life: ticks(data.time.0) })
    }
}
