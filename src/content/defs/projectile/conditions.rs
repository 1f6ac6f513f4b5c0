//! The conditions that can hold for a projectile on a tick, and bit sets of them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ProjectileCondition {
    /// Its `life` has run out.
    LifeExpired,
    /// It has made `health` contacts. Contacts with the level count only if `hit_obstacle` is in
    /// `remove_on` or `apply_on`.
    NoHealth,
    /// It has hit level geometry on this tick.
    HitObstacle,
    /// Its mover has reached its destination.
    Arrived,
    /// It has touched a fighter on this tick.
    HitAgent,
    /// Always true. Use it for fields and beams.
    EveryTick,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ProjectileConditions(u8);

impl ProjectileConditions {
    pub(super) fn of(members: &[ProjectileCondition]) -> Self {
        members.iter().fold(Self::default(), |all, &member| all.with(member, true))
    }

    pub fn with(self, condition: ProjectileCondition, holds: bool) -> Self {
        Self(self.0 | u8::from(holds) << condition as u8)
    }

    pub fn has(self, condition: ProjectileCondition) -> bool {
        self.0 >> condition as u8 & 1 == 1
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn members(self) -> Vec<ProjectileCondition> {
        use ProjectileCondition::*;
        let all = [LifeExpired, NoHealth, HitObstacle, Arrived, HitAgent, EveryTick];
        all.into_iter().filter(|&condition| self.has(condition)).collect()
    }
}
