//! A node: a moving transform with emitters, models, cloth and other things attached to it.

pub mod animation;
pub mod binding;
pub mod birth_log;
pub mod cloth;
pub mod decal;
pub mod emitter;
pub mod motion;
pub mod ribbon;

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec4};
use smallvec::SmallVec;

use crate::content::Model;
use crate::content::fx::{FxEvent, Pivot, SoundAttachment, StateBit, TransformChannels};
use crate::fx::util::{decompose, ramp_down};
use crate::math::Transform;
use animation::ClipPlayer;
use binding::{Binding, Links};
use cloth::Cloth;
use decal::Decal;
use emitter::Emitter;
use motion::Motion;
use ribbon::Ribbon;

/// A rigid body exists for as long as its node holds this.
pub type BodyLease = Arc<()>;

pub struct Node {
    pub serial: u32,
    pub event: Arc<FxEvent>,
    /// The effect's age in ticks when it was made.
    pub born: u32,
    /// In frames.
    pub lifespan: Option<u32>,
    /// Its age in frames, at the effect's own speed.
    pub clock: f32,
    /// The `clock` when it died.
    pub died: Option<f32>,
    pub made_on_death: bool,
    pub parent: Binding,
    pub links: Links,
    pub motion: Motion,
    /// In world space.
    pub transform: Transform,
    pub bits: Vec<StateBit>,
    /// The indices of the hit conditions that have already counted its arrival.
    pub notified_conditions: SmallVec<[usize; 2]>,
    pub geom: Option<Arc<Model>>,
    pub group: Option<Arc<Model>>,
    pub clip_player: Option<ClipPlayer>,
    pub emitters: Vec<Emitter>,
    /// The point that attracts its particles.
    pub particle_magnet: Vec3,
    /// Whether its particles live out their lifetimes after it dies.
    pub keeps_particles: bool,
    pub ribbon: Option<Ribbon>,
    pub decal: Option<Decal>,
    pub cloth: Option<Cloth>,
    pub looping_sound: Option<SoundAttachment>,
    pub body: Option<BodyLease>,
}

impl Node {
    pub fn is_alive(&self) -> bool {
        self.died.is_none()
    }

    /// The channels that it copies from its parent on each tick.
    pub fn followed_channels(&self) -> TransformChannels {
        if self.body.is_some() { TransformChannels::NONE } else { self.event.update }
    }

    /// Its colour and opacity at `clock`.
    pub fn tint(&self, clock: f32) -> Vec4 {
        let fade_out = self.event.behaviour.fade_out;
        self.faded(clock, self.died.map_or(1.0, |died| ramp_down(clock - died, fade_out)))
    }

    /// The tint of its particles and ribbons, which may outlast a node that has no fade of its own.
    pub fn particle_tint(&self, clock: f32, death_fade: Option<f32>) -> Vec4 {
        let Some(died) = self.died.filter(|_| !self.keeps_particles) else {
            return self.faded(clock, 1.0);
        };
        let fades =
            [death_fade, Some(self.event.behaviour.fade_out).filter(|frames| *frames > 0.0)];
        self.faded(
            clock,
            fades.iter().flatten().map(|&fade| ramp_down(clock - died, fade)).product(),
        )
    }

    fn faded(&self, clock: f32, opacity: f32) -> Vec4 {
        let behaviour = &self.event.behaviour;
        let faded_in = 1.0 - ramp_down(clock, behaviour.fade_in);
        behaviour.tint.with_w(behaviour.tint.w * faded_in * opacity)
    }

    /// Whether it is dead and has nothing left to show.
    pub fn is_finished(&self) -> bool {
        let Some(died) = self.died else { return false };
        let behaviour = &self.event.behaviour;
        let is_visible = |fade| self.particle_tint(self.clock, fade).w > 0.0;
        self.clock >= died + behaviour.fade_out
            && behaviour.shake.is_none_or(|shake| self.clock >= shake.frames)
            && self.decal.is_none()
            && !self
                .emitters
                .iter()
                .any(|emitter| emitter.live > 0 && is_visible(emitter.system.death_fade))
            && !self
                .ribbon
                .as_ref()
                .is_some_and(|ribbon| !ribbon.is_empty() && is_visible(ribbon.system.death_fade))
    }

    /// The transform of its `Geom`. A beam is scaled to the length that it has grown to.
    pub fn geom_matrix(&self, transform: &Transform, beam_length: f32) -> Affine3A {
        match self.event.behaviour.stretch {
            Some(_) => {
                Transform { scale: transform.scale.with_z(beam_length), ..*transform }.matrix()
            }
            None => transform.matrix(),
        }
    }

    pub fn pivot(&self, pivot: &Pivot, transform: &Transform) -> Option<Transform> {
        let matrix = match pivot {
            Pivot::Geom(name) => {
                let skeleton = &self.geom.as_ref()?.skeleton;
                self.geom_matrix(transform, self.motion.now.beam_length)
                    * skeleton.rest_matrices()[skeleton.find(name)?]
            }
            Pivot::Anim(name) => {
                self.clip_player.as_ref()?.joint(name, self.clock, &transform.matrix())?
            }
        };
        // The joint's scale is ignored, so that a rig's units do not resize what is attached to it.
        Some(Transform { scale: transform.scale, ..decompose(&matrix) })
    }
}
