//! How the debugger has been arranged. It is saved beside the settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Gizmos;

/// An edge of the window that panels dock to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Bottom,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub side: Side,
    pub open: bool,
}

/// Only what has been changed, so that a panel that is new takes its usual place.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub gizmos: Gizmos,
    /// Points across each dock.
    pub sizes: BTreeMap<Side, u16>,
    /// By title.
    pub panels: BTreeMap<String, Place>,
}

impl Side {
    pub const ALL: [Self; 3] = [Self::Bottom, Self::Left, Self::Right];

    pub const fn open(self) -> Place {
        Place { side: self, open: true }
    }

    pub const fn shut(self) -> Place {
        Place { side: self, open: false }
    }
}

impl Layout {
    pub fn size(&self, side: Side) -> f32 {
        self.sizes.get(&side).map(|&size| size.into()).unwrap_or(match side {
            Side::Bottom => 196.0,
            Side::Left => 220.0,
            Side::Right => 280.0,
        })
    }
}
