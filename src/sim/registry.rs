//! The one list of components. It drives snapshots, the state hash and the inspector.

use hecs::{EntityBuilder, EntityRef};
use serde::Serialize;

use super::action::Action;
use super::aim::Lock;
use super::animation::Animation;
use super::body::Body;
use super::brain::Brain;
use super::controls::Controls;
use super::fighter::{Clock, Fighter};
use super::pain::Pain;
use super::vitals::Vitals;

pub const COMPONENTS: [Component; 10] = [
    Component::of::<Fighter>("fighter"),
    Component::of::<Clock>("clock"),
    Component::of::<Body>("body"),
    Component::of::<Controls>("controls"),
    Component::of::<Action>("action"),
    Component::of::<Animation>("animation"),
    Component::of::<Vitals>("vitals"),
    Component::of::<Pain>("pain"),
    Component::of::<Lock>("lock"),
    Component::of::<Brain>("brain"),
];

pub struct Component {
    pub name: &'static str,
    pub copy: fn(EntityRef, &mut EntityBuilder),
    pub encode: fn(EntityRef, &mut Vec<u8>),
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
            encode: |entity, bytes| {
                let component = entity.get::<&T>();
                *bytes = postcard::to_extend(&component.as_deref(), std::mem::take(bytes))
                    .unwrap_or_default();
            },
            inspect: |entity| serde_json::to_value(&*entity.get::<&T>()?).ok(),
        }
    }
}
