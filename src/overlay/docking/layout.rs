//! The user's arrangement of the debugger. It is saved beside the settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::overlay::Gizmos;

/// An edge of the window that panels dock to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DockSide {
    Bottom,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TabPlacement {
    pub side: DockSide,
    pub open: bool,
}

/// Holds only what the user has changed, so that a newly added panel gets its default placement.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DebuggerLayout {
    pub gizmos: Gizmos,
    /// The width or height of each dock, in points.
    pub sizes: BTreeMap<DockSide, u16>,
    /// Keyed by the panel's title.
    pub panels: BTreeMap<String, TabPlacement>,
}

impl DockSide {
    pub const ALL: [Self; 3] = [Self::Bottom, Self::Left, Self::Right];

    pub const fn open(self) -> TabPlacement {
        TabPlacement { side: self, open: true }
    }

    pub const fn closed(self) -> TabPlacement {
        TabPlacement { side: self, open: false }
    }
}

impl DebuggerLayout {
    pub fn size(&self, side: DockSide) -> f32 {
        self.sizes.get(&side).map(|&size| size.into()).unwrap_or(match side {
            DockSide::Bottom => 196.0,
            DockSide::Left => 220.0,
            DockSide::Right => 280.0,
        })
    }
}
