//! Creates a projectile's entity, or reuses one from the pool.

use glam::Vec3;

use super::Launch;
use super::components::{Flight, Ignored, Orientation, ProjectileSource};
use super::movers::MoverState;
use super::step::Parts;
use crate::content::Projectile;
use crate::math::look_rotation;
use crate::sim::State;
use crate::sim::world::prefetch::{AHEAD, prefetch};

impl State {
    pub(super) fn add_projectile<C: MoverState>(
        &mut self,
        mover: C,
        direction: Vec3,
        launch: Launch,
        definition: &Projectile,
    ) {
        let Launch { kind, faction, from, head_start, storm, .. } = launch;
        let source = ProjectileSource { target: launch.aim.target, ..launch.source };
        let flight = Flight {
            kind,
            serial: self.projectiles.launched,
            position: from,
            last: from,
            faction,
            age: 0,
            head_start,
            contacts: 0,
            damage_cooldown: Default::default(),
            is_active: true,
            has_burst: false,
            is_ignoring: false,
            has_source: source != ProjectileSource::default(),
            storm,
        };
        let rotation = look_rotation(direction);
        let parts = (
            flight,
            mover,
            Orientation { now: rotation, last: rotation },
            Ignored::default(),
            source,
        );
        self.projectiles.launched = self.projectiles.launched.wrapping_add(1);
        self.projectiles.count += 1;
        match definition.pool.then(|| self.projectiles.pools[C::INDEX].pop()).flatten() {
            Some(spare) => {
                self.prefetch_spare::<C>();
                drop(self.world.insert(spare, parts));
            }
            None => drop(self.world.spawn(parts)),
        }
    }

    /// Prefetches a pooled entity that will soon be reused, because they are scattered in memory.
    fn prefetch_spare<C: MoverState>(&mut self) {
        let Some(&spare) = self.projectiles.pools[C::INDEX].iter().nth_back(AHEAD) else { return };
        if let Ok((_, flight, mover, orientation, ignored, source)) =
            self.world.query_one_mut::<Parts<C>>(spare)
        {
            prefetch(flight);
            prefetch(mover);
            prefetch(orientation);
            prefetch(ignored);
            prefetch(source);
        }
    }
}
