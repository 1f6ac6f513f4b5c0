//! The effect system's input: the world that effects play in, and requests to play them.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use crate::anim::{Anchor, RigHierarchy, RigPose};
use crate::content::fx::Script;
use crate::content::{Id, Image, Model};
use crate::physics::CollisionWorld;

/// A character that effects can be played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HostId(pub u64);

pub struct Host<'a> {
    pub hierarchy: &'a RigHierarchy,
    pub pose: &'a RigPose,
    pub height: f32,
}

/// What effects can ask about the world, as of the tick or the rendered frame that is being made.
pub trait EffectWorld {
    fn host(&self, id: HostId) -> Option<Host<'_>>;
    /// The height of the first solid surface below a point.
    fn ground_height(&self, above: Vec3) -> Option<f32>;
    /// The camera's transform. It looks along +Z.
    fn camera(&self) -> Affine3A;

    /// A host's root transform. An implementation may be able to find it without posing the host.
    fn root(&self, id: HostId) -> Option<Affine3A> {
        self.host(id).map(|host| host.hierarchy.root(host.pose, RigHierarchy::BODY))
    }

    /// The level geometry that rigid bodies collide with.
    fn collision(&self) -> Option<&CollisionWorld> {
        None
    }

    /// Whether a host's state bit is set. `bit` is in upper case.
    fn has_bit(&self, _host: HostId, _bit: &str) -> bool {
        false
    }

    /// The character that a host is fighting.
    fn target_of(&self, _host: HostId) -> Option<HostId> {
        None
    }

    /// The position of a host's companion.
    fn companion_position(&self, _host: HostId) -> Option<Vec3> {
        None
    }

    /// The playback speed of a host's animation, where 1 is as it was authored.
    fn animation_speed(&self, _host: HostId) -> f32 {
        1.0
    }

    /// How fast time passes for a host or, with none, for the world.
    fn time_scale(&self, _host: Option<HostId>) -> f32 {
        1.0
    }

    /// The model that `WorldGroup External` shows.
    fn prefab(&self, _host: HostId) -> Option<Arc<Model>> {
        None
    }

    /// The costume texture for a `Geom` on one of a host's hangers, or on its body.
    fn costume(&self, _host: HostId, _hanger: Option<&str>) -> Option<Arc<Image>> {
        None
    }

    /// The time of day, from 0 to 24.
    fn hour(&self) -> f32 {
        12.0
    }

    /// The wind's velocity, in metres a second.
    fn wind(&self) -> Vec3 {
        Vec3::ZERO
    }
}

/// Where an effect plays.
#[derive(Clone, Debug)]
pub enum Origin {
    Fixed(Affine3A),
    /// The game sets the transform on each tick. If a host is given, the effect can use its bones.
    Driven(Affine3A, Option<HostId>),
    /// It follows an anchor on a host, or the host's root if there is no anchor.
    Host(HostId, Option<Anchor>),
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    Point(Vec3),
    Host(HostId),
}

#[derive(Clone, Debug)]
pub struct PlayRequest {
    pub script: Id<Script>,
    pub origin: Origin,
    pub target: Option<Target>,
    /// From 0 to 10.
    pub power: f32,
    /// The seed of the effect's own random stream.
    pub seed: u64,
}

impl Origin {
    pub fn host(&self) -> Option<HostId> {
        match self {
            Self::Fixed(_) => None,
            Self::Driven(_, host) => *host,
            Self::Host(id, _) => Some(*id),
        }
    }

    pub fn hanger(&self) -> Option<&str> {
        let Self::Host(_, Some(anchor)) = self else { return None };
        anchor.hanger.as_deref()
    }

    /// Returns `None` if the host is gone.
    pub fn locate(&self, world: &dyn EffectWorld) -> Option<Affine3A> {
        match self {
            Self::Fixed(transform) | Self::Driven(transform, _) => Some(*transform),
            Self::Host(id, None) => world.root(*id),
            Self::Host(id, Some(anchor)) => {
                let Host { hierarchy, pose, height } = world.host(*id)?;
                Some(anchor.resolve(hierarchy, pose, height))
            }
        }
    }
}
