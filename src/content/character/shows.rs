//! A character's `[on]` table: what is heard and seen when something happens to it.

use serde::Deserialize;

use crate::content::library::{Library, Show, ShowData};

macro_rules! shows {
    ($($(#[$doc:meta])* $name:ident),*) => {
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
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
    step,
    land,
    /// In place of the blow's own.
    hit,
    pain,
    block,
    parry,
    guard_break,
    death,
    heal,
    reflect,
    interrupted,
    /// Only for the player.
    refused
);
