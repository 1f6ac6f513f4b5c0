//! What the references in a node's event, such as `At` and `Magnet`, have been resolved to.

use std::sync::Arc;

use crate::fx::world::HostId;

/// What one reference is bound to.
#[derive(Clone, PartialEq)]
pub enum Binding {
    Origin,
    Target,
    /// A child effect's third input.
    ThirdInput,
    Camera,
    /// The node with this serial.
    Node(u32),
    /// The bone is kept by name, so that the binding survives a change of weapon or skeleton.
    Bone {
        host: HostId,
        is_on_hanger: bool,
        name: Arc<str>,
    },
}

/// An event's references other than `At`. Each is bound for good on the first tick that it resolves.
#[derive(Clone, Default)]
pub struct Links {
    pub magnet: Option<Binding>,
    pub look_at: Option<Binding>,
    pub particle_magnet: Option<Binding>,
    pub particle_other: Option<Binding>,
    pub ribbon_edge: Option<Binding>,
}
