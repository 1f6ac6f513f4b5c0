//! How much memory an asset takes once it is decoded.

use std::iter::Sum;
use std::ops::Add;

/// Sizes in bytes, worked out from headers so that they are known before anything is allocated.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Footprint {
    /// What every run keeps in memory, such as meshes and clips.
    pub resident: u64,
    /// What is decoded only when it is needed, such as pixels and samples.
    pub on_demand: u64,
}

impl Footprint {
    pub fn resident(bytes: u64) -> Self {
        Self { resident: bytes, on_demand: 0 }
    }

    pub fn total(self) -> u64 {
        self.resident.saturating_add(self.on_demand)
    }
}

impl Add for Footprint {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            resident: self.resident.saturating_add(other.resident),
            on_demand: self.on_demand.saturating_add(other.on_demand),
        }
    }
}

impl Sum for Footprint {
    fn sum<I: Iterator<Item = Self>>(footprints: I) -> Self {
        footprints.fold(Self::default(), Add::add)
    }
}
