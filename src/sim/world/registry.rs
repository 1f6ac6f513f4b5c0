//! The one list of components. It drives snapshots, the state hash and the inspector.

use hecs::{EntityBuilder, EntityRef};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::clock::Clock;
use super::fighter::Identity;
use super::snapshot;
use super::state_hash::StateHasher;
use crate::sim::ai::Brain;
use crate::sim::combat::pain::Pain;
use crate::sim::combat::targeting::Lock;
use crate::sim::combat::vitals::Vitals;
use crate::sim::input::controls::Controls;
use crate::sim::movement::body::Body;
use crate::sim::movement::modes::ModeState;
use crate::sim::moves::animation::Animation;
use crate::sim::moves::state::MoveState;
use crate::sim::projectiles::components::{Flight, Ignored, Orientation, ProjectileSource};
use crate::sim::projectiles::movers::{Carried, Guided, Homing, Still, Straight, Thrown};
use crate::sim::rules::holdings::{Counters, Inventory, Statuses};
use crate::sim::skills::Caster;

pub const COMPONENTS: [Component; 25] = [
    Component::of::<Identity>("fighter"),
    Component::of::<Clock>("clock"),
    Component::of::<Body>("body"),
    Component::of::<ModeState>("modes"),
    Component::of::<Controls>("controls"),
    Component::of::<MoveState>("action"),
    Component::of::<Animation>("animation"),
    Component::of::<Vitals>("vitals"),
    Component::of::<Pain>("pain"),
    Component::of::<Lock>("lock"),
    Component::of::<Caster>("caster"),
    Component::of::<Counters>("counters"),
    Component::of::<Statuses>("statuses"),
    Component::of::<Inventory>("inventory"),
    Component::of::<Brain>("brain"),
    Component::of::<Flight>("flight"),
    Component::of::<Orientation>("orientation"),
    Component::of::<Ignored>("ignored"),
    Component::of::<ProjectileSource>("source"),
    Component::of::<Still>("still"),
    Component::of::<Straight>("straight"),
    Component::of::<Guided>("guided"),
    Component::of::<Thrown>("thrown"),
    Component::of::<Homing>("homing"),
    Component::of::<Carried>("carried"),
];

pub struct Component {
    pub name: &'static str,
    /// Writes the given tag and then the component, if the entity has it.
    pub write: fn(EntityRef, u8, &mut Vec<u8>),
    pub read: fn(&mut &[u8], &mut EntityBuilder) -> postcard::Result<()>,
    pub hash: fn(EntityRef, &mut StateHasher),
    pub inspect: fn(EntityRef) -> Option<serde_json::Value>,
}

impl Component {
    const fn of<T: hecs::Component + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        Self {
            name,
            write: |entity, tag, bytes| {
                if let Some(component) = entity.get::<&T>() {
                    snapshot::write(&(tag, &*component), bytes);
                }
            },
            read: |bytes, builder| {
                snapshot::read::<T>(bytes).map(|component| _ = builder.add(component))
            },
            hash: |entity, hasher| hasher.add(&entity.get::<&T>().as_deref()),
            inspect: |entity| serde_json::to_value(&*entity.get::<&T>()?).ok(),
        }
    }
}
