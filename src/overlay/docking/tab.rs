//! A panel together with its title and its placement.

use super::layout::{DebuggerLayout, TabPlacement};
use crate::overlay::panels::Panel;

pub struct Tab {
    pub title: &'static str,
    default_placement: TabPlacement,
    /// Whether it was open when the debugger was last drawn.
    pub was_open: bool,
    pub panel: Box<dyn Panel>,
}

impl Tab {
    pub fn new<P: Panel + Default + 'static>(
        title: &'static str,
        default_placement: TabPlacement,
    ) -> Self {
        Self { title, default_placement, was_open: false, panel: Box::new(P::default()) }
    }

    pub fn placement(&self, layout: &DebuggerLayout) -> TabPlacement {
        layout.panels.get(self.title).copied().unwrap_or(self.default_placement)
    }
}
