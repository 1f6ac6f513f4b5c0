//! Components that only some fighters have. A crate has no input history, lock-on or casts.

use std::ops::Deref;
use std::sync::LazyLock;

use crate::sim::combat::targeting::Lock;
use crate::sim::input::controls::Controls;
use crate::sim::movement::modes::ModeState;
use crate::sim::skills::Caster;

/// A component that reads as its default in a fighter that lacks it, so readers need no check.
pub trait OptionalComponent: 'static {
    fn absent() -> &'static Self;
}

macro_rules! optional_components {
    ($($component:ty),*) => {$(
        impl OptionalComponent for $component {
            #[cold]
            fn absent() -> &'static Self {
                static ABSENT: LazyLock<$component> = LazyLock::new(Default::default);
                &ABSENT
            }
        }
    )*};
}

optional_components!(Controls, Lock, Caster, ModeState);

/// Mutable access to an optional component. Reading always works, and writing needs `get_mut`.
pub struct Optional<'a, T>(pub(super) Option<&'a mut T>);

impl<T> Optional<'_, T> {
    #[inline(always)]
    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.0.as_deref_mut()
    }
}

impl<T: OptionalComponent> Deref for Optional<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.0.as_deref().unwrap_or_else(|| T::absent())
    }
}
