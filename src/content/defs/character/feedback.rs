//! A character's `[on]` table: the sound and effect for each event that happens to it.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::context::{Feedback, FeedbackData, LoadContext};

macro_rules! event_feedback {
    ($($(#[$doc:meta])* $name:ident),*) => {
        #[derive(Default, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        #[schemars(title = "On", bound = "S: Default + JsonSchema")]
        pub struct EventFeedback<S> {
            $($(#[$doc])* pub $name: S,)*
        }

        impl EventFeedback<FeedbackData> {
            pub(super) fn resolve(&self, context: &mut LoadContext) -> EventFeedback<Feedback> {
                EventFeedback { $($name: self.$name.resolve(context),)* }
            }
        }
    };
}

event_feedback!(
    /// Plays on each footstep.
    step,
    /// Plays when it lands.
    land,
    /// Plays when it is hit. It replaces the hit's own sound and effect, as for a fighter made of
    /// wood.
    hit,
    /// Plays when it cries out in pain.
    pain,
    /// Plays when it blocks a hit.
    block,
    /// Plays when it parries a hit.
    parry,
    /// Plays when its guard breaks.
    guard_break,
    /// Plays when it bounces off a wall or the ground.
    bounce,
    /// Plays when it dies.
    death,
    /// Plays when `drain` (life steal) heals it.
    heal,
    /// Plays when it reflects a projectile.
    reflect,
    /// Plays when its cast is interrupted.
    interrupted,
    /// Plays when its cast is refused. This applies only to the player.
    refused
);
