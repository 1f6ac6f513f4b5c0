//! Read-only views of the projectiles in flight.

use glam::{Quat, Vec3};
use hecs::{Entity, World};

use super::components::{Flight, Ignored, Orientation};
use super::{ProjectileId, ProjectileSource, step};
use crate::content::level::Faction;
use crate::content::projectile::Moment;
use crate::content::{Id, Projectile};
use crate::sim::combat::attack::AttackDefinition;
use crate::sim::event::{ProjectileCue, ProjectileInfo};
use crate::sim::world::grid::Proxy;
use crate::sim::{FighterId, Sim};

/// A read-only view of one projectile.
pub struct ProjectileRef<'a> {
    pub id: ProjectileId,
    pub kind: Id<Projectile>,
    pub definition: &'a Projectile,
    pub faction: Faction,
    /// On the last tick and this one.
    pub positions: [Vec3; 2],
    pub rotations: [Quat; 2],
    /// Ticks.
    pub age: u32,
    pub attack: Option<AttackDefinition>,
}

impl ProjectileRef<'_> {
    /// The birth cue that it would have if it were launched from where it is now.
    pub fn birth(&self) -> ProjectileCue {
        let passing =
            ProjectileInfo { kind: self.kind, serial: self.id.serial, point: self.positions[1] };
        ProjectileCue {
            info: passing,
            id: self.id,
            moment: Moment::Birth,
            rotation: self.rotations[1],
            attack: self.attack,
        }
    }
}

type Looks<'a> = (Entity, &'a Flight, &'a Orientation, &'a ProjectileSource);

impl Sim {
    pub fn projectile_count(&self) -> u32 {
        self.state.projectiles.count
    }

    /// In no particular order.
    pub fn each_projectile<'a>(&'a self, mut visit: impl FnMut(ProjectileRef<'a>)) {
        self.state
            .world
            .query::<Looks>()
            .iter()
            .filter_map(|looks| self.flying(looks))
            .for_each(&mut visit);
    }

    /// Visits those that would hit a fighter if they touched it, in no particular order.
    pub(in crate::sim) fn each_projectile_against<'a>(
        &'a self,
        target: FighterId,
        mut visit: impl FnMut(ProjectileRef<'a>, &ProjectileSource),
    ) {
        let Some(proxy) = self.grid.find(target) else { return };
        // Invulnerability may have ended by the time that one arrives.
        let proxy = Proxy { is_invulnerable: false, ..proxy.clone() };
        for (looks, ignored) in self.state.world.query::<(Looks, &Ignored)>().iter() {
            let (Some(flying), (_, flight, _, source)) = (self.flying(looks), looks) else {
                continue;
            };
            let filters = [
                Some(flying.definition.hits),
                flying.definition.area.as_ref().map(|area| area.hits),
            ];
            let mut filters = filters.into_iter().flatten();
            if filters.any(|filter| step::may_hit(&proxy, filter, flight, ignored, source)) {
                visit(flying, source);
            }
        }
    }

    pub fn projectile(&self, which: ProjectileId) -> Option<ProjectileRef<'_>> {
        let entity = self.state.world.entity(which.entity).ok()?;
        let (flight, bearing, source) = (
            entity.get::<&Flight>()?,
            entity.get::<&Orientation>()?,
            entity.get::<&ProjectileSource>()?,
        );
        self.flying((which.entity, &flight, &bearing, &source)).filter(|own| own.id == which)
    }

    #[inline]
    fn flying(&self, (entity, flight, bearing, source): Looks) -> Option<ProjectileRef<'_>> {
        Some(ProjectileRef {
            id: ProjectileId { serial: flight.serial, entity },
            kind: flight.kind,
            definition: self.content.projectiles.get(flight.kind).filter(|_| flight.is_active)?,
            faction: flight.faction,
            positions: [flight.last, flight.position],
            rotations: [bearing.last, bearing.now],
            age: flight.age,
            attack: source.own_credit().map(|credit| credit.recipe),
        })
    }
}

/// The projectiles in flight, in the order of launching.
pub fn in_order(world: &World) -> Vec<Entity> {
    let mut query = world.query::<(Entity, &Flight)>();
    let active = query.iter().filter(|(_, flight)| flight.is_active);
    let mut active: Vec<_> = active.map(|(entity, flight)| (flight.serial, entity)).collect();
    active.sort_unstable_by_key(|(serial, _)| *serial);
    active.into_iter().map(|(_, entity)| entity).collect()
}
