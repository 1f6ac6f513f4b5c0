//! What the game tells effects: the world that they play in, and where each is to play.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use crate::anim::{Anchor, Figure, FigurePose};
use crate::content::fx::Script;
use crate::content::{Id, Image, Model};
use crate::physics::Collider;

/// A character that effects can be played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HostId(pub u64);

pub struct Host<'a> {
    pub figure: &'a Figure,
    pub pose: &'a FigurePose,
    pub height: f32,
}

/// What effects may know of the world, as of the tick or the picture that is being made.
pub trait Stage {
    fn host(&self, id: HostId) -> Option<Host<'_>>;
    /// The height of the first solid surface below a point.
    fn ground(&self, above: Vec3) -> Option<f32>;
    /// The camera's frame: it looks along +Z.
    fn camera(&self) -> Affine3A;

    /// Where a host stands, which may be known without posing it.
    fn root(&self, id: HostId) -> Option<Affine3A> {
        self.host(id).map(|host| host.figure.root(host.pose, Figure::BODY))
    }

    /// What rigid bodies land on.
    fn solid(&self) -> Option<&Collider> {
        None
    }

    /// Whether a host's state has this bit, which is in upper case.
    fn has_bit(&self, _host: HostId, _bit: &str) -> bool {
        false
    }

    /// Whom a host is fighting.
    fn target_of(&self, _host: HostId) -> Option<HostId> {
        None
    }

    /// Where a host's companion is.
    fn companion(&self, _host: HostId) -> Option<Vec3> {
        None
    }

    /// How fast a host's animation is playing, where 1 is as it was made.
    fn pace(&self, _host: HostId) -> f32 {
        1.0
    }

    /// The model that `WorldGroup External` shows.
    fn prefab(&self, _host: HostId) -> Option<Arc<Model>> {
        None
    }

    /// The texture that a `Geom` wears on one of a host's hangers, or on its body.
    fn costume(&self, _host: HostId, _hanger: Option<&str>) -> Option<Arc<Image>> {
        None
    }

    /// From 0 to 24.
    fn hour(&self) -> f32 {
        12.0
    }

    /// Metres a second.
    fn wind(&self) -> Vec3 {
        Vec3::ZERO
    }
}

/// Where an effect plays.
#[derive(Clone, Debug)]
pub enum Origin {
    Fixed(Affine3A),
    /// The game moves it. It may belong to a host, whose bones it can then use.
    Carried(Affine3A, Option<HostId>),
    /// With no anchor, at the host's root.
    Host(HostId, Option<Anchor>),
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    Point(Vec3),
    Host(HostId),
}

#[derive(Clone, Debug)]
pub struct Play {
    pub script: Id<Script>,
    pub origin: Origin,
    pub target: Option<Target>,
    /// From 0 to 10.
    pub power: f32,
    /// Starts the effect's own random stream.
    pub seed: u64,
}

impl Origin {
    pub fn host(&self) -> Option<HostId> {
        match self {
            Self::Fixed(_) => None,
            Self::Carried(_, host) => *host,
            Self::Host(id, _) => Some(*id),
        }
    }

    pub fn hanger(&self) -> Option<&str> {
        let Self::Host(_, Some(anchor)) = self else { return None };
        anchor.hanger.as_deref()
    }

    /// None if the host is gone.
    pub fn locate(&self, stage: &dyn Stage) -> Option<Affine3A> {
        match self {
            Self::Fixed(frame) | Self::Carried(frame, _) => Some(*frame),
            Self::Host(id, None) => stage.root(*id),
            Self::Host(id, Some(anchor)) => {
                let Host { figure, pose, height } = stage.host(*id)?;
                Some(anchor.resolve(figure, pose, height))
            }
        }
    }
}
