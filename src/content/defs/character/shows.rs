//! A character's `[on]` table: what is heard and seen when something happens to it.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::context::{Library, Show, ShowData};

macro_rules! shows {
    ($($(#[$doc:meta])* $name:ident),*) => {
        #[derive(Default, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        #[schemars(title = "On", bound = "S: Default + JsonSchema")]
        pub struct Shows<S> {
            $($(#[$doc])* pub $name: S,)*
        }

        impl Shows<ShowData> {
            pub(super) fn resolve(&self, library: &mut Library) -> Shows<Show> {
                Shows { $($name: self.$name.resolve(library),)* }
            }
        }
    };
}

shows!(
    /// A footfall.
    step,
    /// A landing.
    land,
    /// It is struck. This replaces the blow's own, as for a fighter made of wood.
    hit,
    /// It cries out.
    pain,
    /// It blocks a blow.
    block,
    /// It parries a blow.
    parry,
    /// Its guard breaks.
    guard_break,
    /// It dies.
    death,
    /// A drain heals it.
    heal,
    /// It sends a projectile back.
    reflect,
    /// Its cast is broken.
    interrupted,
    /// A skill is refused. Only for the player.
    refused
);
