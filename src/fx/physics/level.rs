//! Gives the rigid-body solver the parts of the level that bodies come near. The whole of a large
//! level would take too long to copy.

use std::collections::HashSet;
use std::sync::Arc;

use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, SharedShape};

use crate::math::Bounds;
use crate::physics::collision::StaticCollision;
use crate::physics::{CollisionWorld, Layers};

#[derive(Default)]
pub struct LevelColliders {
    level: Option<Arc<StaticCollision>>,
    /// The indices of the instances that the solver has.
    added: HashSet<usize>,
}

impl LevelColliders {
    pub fn new(collision: Option<&CollisionWorld>) -> Self {
        Self { level: collision.map(|collision| collision.level.clone()), added: HashSet::new() }
    }

    pub fn add_within(&mut self, world: &mut PhysicsWorld, bounds: Bounds) {
        let Some(level) = &self.level else { return };
        let new = level
            .instances
            .indices_in(Layers::ATTACKS, bounds)
            .filter(|&index| self.added.insert(index));
        for mesh in new.filter_map(|index| level.instances.all()[index].world_mesh()) {
            // Coefficients are multiplied together, so values of 1 leave each body with its own.
            let collider = ColliderBuilder::new(SharedShape(mesh)).restitution(1.0).friction(1.0);
            world.insert_collider(collider, None);
        }
    }
}
