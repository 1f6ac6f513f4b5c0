//! The one list of components. It drives snapshots, the state hash and the inspector.

use hecs::{EntityBuilder, EntityRef};
use serde::Serialize;

use super::action::Action;
use super::afflictions::Afflictions;
use super::aim::Lock;
use super::animation::Animation;
use super::body::Body;
use super::brain::Brain;
use super::controls::Controls;
use super::fighter::{Clock, Fighter};
use super::pain::Pain;
use super::projectiles::courses::{Carried, Guided, Homing, Still, Straight, Thrown};
use super::projectiles::parts::{Bearing, Flight, Ignored, Source};
use super::skills::Caster;
use super::state_hash::StateHasher;
use super::vitals::Vitals;

pub const COMPONENTS: [Component; 22] = [
    Component::of::<Fighter>("fighter"),
    Component::of::<Clock>("clock"),
    Component::of::<Body>("body"),
    Component::of::<Controls>("controls"),
    Component::of::<Action>("action"),
    Component::of::<Animation>("animation"),
    Component::of::<Vitals>("vitals"),
    Component::of::<Pain>("pain"),
    Component::of::<Lock>("lock"),
    Component::of::<Caster>("caster"),
    Component::of::<Afflictions>("afflictions"),
    Component::of::<Brain>("brain"),
    Component::of::<Flight>("flight"),
    Component::of::<Bearing>("bearing"),
    Component::of::<Ignored>("ignored"),
    Component::of::<Source>("source"),
    Component::of::<Still>("still"),
    Component::of::<Straight>("straight"),
    Component::of::<Guided>("guided"),
    Component::of::<Thrown>("thrown"),
    Component::of::<Homing>("homing"),
    Component::of::<Carried>("carried"),
];

pub struct Component {
    pub name: &'static str,
    pub copy: fn(EntityRef, &mut EntityBuilder),
    pub hash: fn(EntityRef, &mut StateHasher),
    pub inspect: fn(EntityRef) -> Option<serde_json::Value>,
}

impl Component {
    const fn of<T: hecs::Component + Clone + Serialize>(name: &'static str) -> Self {
        Self {
            name,
            copy: |entity, builder| {
                if let Some(component) = entity.get::<&T>() {
                    builder.add(T::clone(&component));
                }
            },
            hash: |entity, hasher| hasher.add(&entity.get::<&T>().as_deref()),
            inspect: |entity| serde_json::to_value(&*entity.get::<&T>()?).ok(),
        }
    }
}
