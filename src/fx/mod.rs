//! Runs effect scripts, and yields what to draw and play. It needs no GPU and never changes the fight.

use glam::{Affine3A, Vec3};

use crate::anim::{Anchor, Figure, FigurePose};
use crate::content::fx::Script;
use crate::content::{Cue, Id, Table};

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
}

/// Where an effect plays.
#[derive(Clone, Debug)]
pub enum Origin {
    Fixed(Affine3A),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle(u64);

/// A sound to start now.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub cue: Id<Cue>,
    /// `None` is heard evenly, wherever the listener is.
    pub position: Option<Vec3>,
    /// Multiplies the cue's own.
    pub volume: f32,
    /// Radius and fade in metres, in place of the cue's own.
    pub reach: Option<(f32, f32)>,
}

/// A shadowless point light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub position: Vec3,
    /// Linear: how bright a white matte surface is that faces it from one metre.
    pub color: Vec3,
    /// Metres at which it has faded to nothing.
    pub range: f32,
}

/// All that effects add to one picture.
#[derive(Default)]
pub struct Visuals {
    pub lights: Vec<Light>,
    /// Metres by which to move the camera.
    pub shake: Vec3,
}

/// Every running effect.
#[derive(Default)]
pub struct Effects;

impl Effects {
    pub fn play(&mut self, _play: Play, _scripts: &Table<Script>, _stage: &dyn Stage) -> Handle {
        Handle(0)
    }

    /// Tells an effect to die. One that is already gone is ignored.
    pub fn stop(&mut self, _handle: Handle) {}

    /// Advances by one 60 Hz tick. It comes before that tick's calls to [`Self::play`].
    pub fn tick(&mut self, _scripts: &Table<Script>, _stage: &dyn Stage) {}

    /// The picture `alpha` of the way from the last tick to this one, where `stage` now stands.
    pub fn frame(&self, _alpha: f32, _stage: &dyn Stage, _out: &mut Visuals) {}

    /// The sounds started since the last call.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        Vec::new()
    }

    /// Ends everything at once, as for a retry or a rewind.
    pub fn reset(&mut self) {}

    /// Effects that are running or still fading.
    pub fn live(&self) -> usize {
        0
    }
}
