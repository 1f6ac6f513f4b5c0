//! Read-only views of the projectiles in flight.

use glam::{Quat, Vec3};
use hecs::{Entity, World};

use super::components::{Flight, Ignored, Orientation};
use super::victims::Victims;
use super::{ProjectileId, ProjectileSource};
use crate::content::level::Faction;
use crate::content::projectile::PayloadTrigger;
use crate::content::{Id, Projectile};
use crate::sim::combat::attack::AttackDefinition;
use crate::sim::event::{ProjectileCue, ProjectileInfo};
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
    pub fn birth_cue(&self) -> ProjectileCue {
        let info =
            ProjectileInfo { kind: self.kind, serial: self.id.serial, point: self.positions[1] };
        ProjectileCue {
            info,
            id: self.id,
            moment: PayloadTrigger::Birth,
            rotation: self.rotations[1],
            attack: self.attack,
        }
    }
}

type ViewQuery<'a> = (Entity, &'a Flight, &'a Orientation, &'a ProjectileSource);

impl Sim {
    pub fn projectile_count(&self) -> u32 {
        self.state.projectiles.count
    }

    /// In no particular order.
    pub fn for_each_projectile<'a>(&'a self, mut visit: impl FnMut(ProjectileRef<'a>)) {
        self.state
            .world
            .query::<ViewQuery>()
            .iter()
            .filter_map(|components| self.view(components))
            .for_each(&mut visit);
    }

    /// Visits those that would hit a fighter if they touched it, in no particular order.
    /// Invulnerability is left out, because it may have ended by the time that one arrives.
    pub(in crate::sim) fn for_each_projectile_against<'a>(
        &'a self,
        target: FighterId,
        mut visit: impl FnMut(ProjectileRef<'a>, &ProjectileSource),
    ) {
        let Some(proxy) = self.grid.find(target) else { return };
        for (components, ignored) in self.state.world.query::<(ViewQuery, &Ignored)>().iter() {
            let (Some(view), (_, flight, _, source)) = (self.view(components), components) else {
                continue;
            };
            let victims = Victims { flight, ignored, source, friendly_fire: self.friendly_fire() };
            if victims.of_hitbox(view.definition, proxy)
                || view.definition.area.as_ref().is_some_and(|area| victims.of_area(area, proxy))
            {
                visit(view, source);
            }
        }
    }

    pub fn projectile(&self, id: ProjectileId) -> Option<ProjectileRef<'_>> {
        let entity = self.state.world.entity(id.entity).ok()?;
        let (flight, orientation, source) = (
            entity.get::<&Flight>()?,
            entity.get::<&Orientation>()?,
            entity.get::<&ProjectileSource>()?,
        );
        self.view((id.entity, &flight, &orientation, &source))
            .filter(|projectile| projectile.id == id)
    }

    #[inline]
    fn view(&self, (entity, flight, orientation, source): ViewQuery) -> Option<ProjectileRef<'_>> {
        Some(ProjectileRef {
            id: ProjectileId { serial: flight.serial, entity },
            kind: flight.kind,
            definition: self.content.projectiles.get(flight.kind).filter(|_| flight.is_active)?,
            faction: flight.faction,
            positions: [flight.last, flight.position],
            rotations: [orientation.last, orientation.now],
            age: flight.age,
            attack: source.direct_attack().map(|attack_source| attack_source.definition),
        })
    }
}

/// The projectiles in flight, in the order of launching.
pub fn in_launch_order(world: &World) -> Vec<Entity> {
    let mut query = world.query::<(Entity, &Flight)>();
    let active = query.iter().filter(|(_, flight)| flight.is_active);
    let mut active: Vec<_> = active.map(|(entity, flight)| (flight.serial, entity)).collect();
    active.sort_unstable_by_key(|(serial, _)| *serial);
    active.into_iter().map(|(_, entity)| entity).collect()
}
