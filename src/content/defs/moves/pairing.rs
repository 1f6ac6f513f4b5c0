//! A move's `pair`, which makes it seize a victim.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Move;
use super::compiler::MoveCompiler;
use crate::anim::HookRef;
use crate::content::Id;
use crate::content::data::Name;
use crate::content::data::values::{NonNegative, Positive};
use crate::content::defs::rig::Rig;
use crate::content::rulebook::NameKind;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Pair")]
pub struct PairData {
    /// The move that the victim plays, frame for frame with this one. A fighter that lacks it, or
    /// that a status forbids it to, cannot be seized.
    victim: Name,
    /// The hook (socket) or joint that holds the victim, such as a hand.
    hook: Name,
    /// Degrees between the way that the holder faces and the way that the victim does. Use 0 to
    /// hold it from behind. Default: 180.
    facing: Option<f32>,
    /// When input, the AI or a rule starts the move, the victim's capsule must be within this many
    /// metres. The character's `scale` multiplies it. Default: 1.2.
    range: Option<NonNegative>,
    /// The tallest victim, as a multiple of the holder's height. Default: 1.5.
    max_size: Option<Positive>,
    /// Seconds in which the victim is brought to the hook. Default: 0.12.
    align: Option<NonNegative>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Release")]
pub struct ReleaseData {
    /// The way that a `hit` in the same entry throws the victim, in degrees to the left of the way
    /// that the holder faces. Default: 0.
    #[serde(default)]
    pub direction: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    pub victim_move: Id<Move>,
    pub hook: HookRef,
    /// Radians.
    pub facing: f32,
    /// Metres, already scaled.
    pub range: f32,
    pub max_size: f32,
    /// Seconds.
    pub align: f32,
}

impl PairData {
    pub(super) fn compile(&self, compiler: &mut MoveCompiler) -> Option<Pairing> {
        Some(Pairing {
            victim_move: compiler.context.act_on(NameKind::Move, &self.victim),
            hook: Rig::hook(compiler.context, &compiler.rig.hierarchy, &self.hook)?,
            facing: self.facing.unwrap_or(180.0).to_radians(),
            range: self.range.map_or(1.2, |range| range.0) * compiler.scale,
            max_size: self.max_size.map_or(1.5, |size| size.0),
            align: self.align.map_or(0.12, |seconds| seconds.0),
        })
    }
}
