//! An effect that is not the child of another, with the controls that the game has over it.

use crate::fx::effect::Effect;
use crate::fx::world::PlayRequest;
use crate::math::Transform;

/// Identifies a root effect. It is safe to use after the effect has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EffectHandle(pub(super) u64);

pub struct RootEffect {
    pub handle: EffectHandle,
    /// `None` for an effect that a collision or a broken joint started.
    pub request: Option<PlayRequest>,
    pub effect: Effect,
    /// Marks it for removal by the budget.
    pub is_dropped: bool,
    /// Its origin on the last tick, if the game drives it.
    pub last_origin: Option<Transform>,
    /// How many ticks it has been fading out for.
    pub fade_ticks: Option<u32>,
    pub may_shake: bool,
    /// No time scale applies to it.
    pub keeps_real_time: bool,
}

impl RootEffect {
    pub fn new(handle: EffectHandle, request: Option<PlayRequest>, effect: Effect) -> Self {
        Self {
            handle,
            request,
            effect,
            is_dropped: false,
            last_origin: None,
            fade_ticks: None,
            may_shake: true,
            keeps_real_time: false,
        }
    }
}
