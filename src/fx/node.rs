//! A node: a moving frame that carries emitters, models, cloth and the rest.

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec4};
use smallvec::SmallVec;

use super::cloth::Cloth;
use super::decal::Decal;
use super::emitter::Emitter;
use super::motion::{Motion, decompose};
use super::physics::Claim;
use super::places::Place;
use super::puppet::Playback;
use super::ribbon::Ribbon;
use crate::content::Model;
use crate::content::fx::{Bit, Channels, Event, Pivot, SoundUse};
use crate::math::Transform;

pub struct Node {
    pub serial: u32,
    pub event: Arc<Event>,
    /// The effect's age in ticks when it was made.
    pub born: u32,
    /// Frames.
    pub lifespan: Option<u32>,
    /// Its age in frames, at the effect's own speed.
    pub clock: f32,
    /// The `clock` when it died.
    pub died: Option<f32>,
    pub is_death_made: bool,
    pub parent: Place,
    pub links: Links,
    pub motion: Motion,
    pub world: Transform,
    pub bits: Vec<Bit>,
    /// The hit conditions that have been told of its arrival.
    pub answered: SmallVec<[usize; 2]>,
    pub geom: Option<Arc<Model>>,
    pub group: Option<Arc<Model>>,
    pub playback: Option<Playback>,
    pub emitters: Vec<Emitter>,
    /// Where its particles are drawn to.
    pub particle_magnet: Vec3,
    /// Its particles live out their time when it dies.
    pub spares_particles: bool,
    pub ribbon: Option<Ribbon>,
    pub decal: Option<Decal>,
    pub cloth: Option<Cloth>,
    pub looping: Option<SoundUse>,
    pub body: Option<Claim>,
}

/// The event's other references, each bound for good on the first tick that it resolves.
#[derive(Clone, Default)]
pub struct Links {
    pub magnet: Option<Place>,
    pub look_at: Option<Place>,
    pub particle_magnet: Option<Place>,
    pub particle_other: Option<Place>,
    pub ribbon_edge: Option<Place>,
}

/// From 1 down to 0 over `length`.
pub fn ramp_down(elapsed: f32, length: f32) -> f32 {
    if length > 0.0 { (1.0 - elapsed / length).clamp(0.0, 1.0) } else { 0.0 }
}

impl Node {
    pub fn is_alive(&self) -> bool {
        self.died.is_none()
    }

    /// What it takes from its parent on each tick.
    pub fn follows(&self) -> Channels {
        if self.body.is_some() { Channels::NONE } else { self.event.update }
    }

    /// Its colour and opacity at `clock`.
    pub fn tint(&self, clock: f32) -> Vec4 {
        let fade_out = self.event.behaviour.fade_out;
        self.faded(clock, self.died.map_or(1.0, |died| ramp_down(clock - died, fade_out)))
    }

    /// The same for particles and ribbons, which may outlast a node that has no fade of its own.
    pub fn particle_tint(&self, clock: f32, death_fade: Option<f32>) -> Vec4 {
        let Some(died) = self.died.filter(|_| !self.spares_particles) else {
            return self.faded(clock, 1.0);
        };
        let fades =
            [death_fade, Some(self.event.behaviour.fade_out).filter(|frames| *frames > 0.0)];
        self.faded(
            clock,
            fades.iter().flatten().map(|&fade| ramp_down(clock - died, fade)).product(),
        )
    }

    fn faded(&self, clock: f32, share: f32) -> Vec4 {
        let behaviour = &self.event.behaviour;
        let risen = 1.0 - ramp_down(clock, behaviour.fade_in);
        behaviour.tint.with_w(behaviour.tint.w * risen * share)
    }

    /// Whether it is dead and has nothing left to show.
    pub fn is_spent(&self) -> bool {
        let Some(died) = self.died else { return false };
        let behaviour = &self.event.behaviour;
        let shows = |fade| self.particle_tint(self.clock, fade).w > 0.0;
        self.clock >= died + behaviour.fade_out
            && behaviour.shake.is_none_or(|shake| self.clock >= shake.frames)
            && self.decal.is_none()
            && !self.emitters.iter().any(|own| own.live > 0 && shows(own.system.death_fade))
            && !self
                .ribbon
                .as_ref()
                .is_some_and(|own| !own.is_empty() && shows(own.system.death_fade))
    }

    /// The frame of its `Geom`: a beam's is as long as it has grown.
    pub fn geom_frame(&self, world: &Transform, beam_length: f32) -> Affine3A {
        match self.event.behaviour.stretch {
            Some(_) => Transform { scale: world.scale.with_z(beam_length), ..*world }.matrix(),
            None => world.matrix(),
        }
    }

    pub fn pivot(&self, pivot: &Pivot, world: &Transform) -> Option<Transform> {
        let frame = match pivot {
            Pivot::Geom(name) => {
                let skeleton = &self.geom.as_ref()?.skeleton;
                self.geom_frame(world, self.motion.now.beam_length)
                    * skeleton.rest_matrices()[skeleton.find(name)?]
            }
            Pivot::Anim(name) => {
                self.playback.as_ref()?.joint(name, self.clock, &world.matrix())?
            }
        };
        // A rig's own unit is no reason to shrink what sits on it.
        Some(Transform { scale: world.scale, ..decompose(&frame) })
    }
}
