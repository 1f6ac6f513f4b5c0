//! A projectile's components, other than its mover. Only [`Flight`] is read on every tick.

use glam::{Quat, Vec3};
use hecs::Entity;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::content::damage::Damage;
use crate::content::level::Faction;
use crate::content::{Content, Id, Projectile};
use crate::sim::FighterId;
use crate::sim::combat::attack::{AttackSource, Instigator};
use crate::sim::world::timer::Timer;

/// A projectile. The handle stays safe to use after it is gone or has been reused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProjectileId {
    /// Its number in launch order, which breaks every tie.
    pub serial: u32,
    pub(in crate::sim) entity: Entity,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Flight {
    pub kind: Id<Projectile>,
    pub serial: u32,
    pub position: Vec3,
    pub last: Vec3,
    pub faction: Faction,
    /// Ticks that it has been stepped for.
    pub age: u32,
    /// Ticks of its life that were gone at launch.
    pub head_start: u32,
    /// The health that it has lost.
    pub contacts: u32,
    /// It deals no damage while this runs. Its clock is `age`.
    pub damage_cooldown: Timer,
    pub is_active: bool,
    /// It has already had a hit with no victims, which happens at most once.
    pub has_burst: bool,
    /// Whether [`Ignored`] holds anyone, which saves fetching it.
    pub is_ignoring: bool,
    /// Whether [`ProjectileSource`] differs from its default, which saves fetching it.
    pub has_source: bool,
    /// An index into the level's storms.
    pub storm: Option<u8>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Orientation {
    pub now: Quat,
    pub last: Quat,
}

/// The serials of the fighters that it has hurt, and may not hurt again yet.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ignored(pub SmallVec<[u32; 4]>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ProjectileSource {
    pub instigator: Instigator,
    /// It may be hit whatever its faction, since it was aimed at.
    pub target: Option<FighterId>,
    /// The serials of the fighters that it never hits, besides its instigator.
    pub excluded: SmallVec<[u32; 4]>,
    /// 0 unless another projectile launched it.
    pub generation: u8,
}

impl ProjectileSource {
    pub fn of(instigator: Instigator) -> Self {
        Self { instigator, ..Self::default() }
    }

    /// A projectile that a weapon shoots deals the weapon's damage instead of its own.
    pub fn damage(&self, projectile: &Projectile, content: &Content) -> Damage {
        let of_attack = self.direct_attack().and_then(|attack| attack.definition.damage(content));
        of_attack.unwrap_or(projectile.damage)
    }

    /// The attack that launched this very projectile, and not an ancestor.
    pub fn direct_attack(&self) -> Option<AttackSource> {
        self.instigator.attack.filter(|_| self.generation == 0)
    }
}
