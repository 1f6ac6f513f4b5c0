//! Gathers what effects show at a moment between two ticks.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec4};

use super::effect::Effect;
use super::events::sound_at;
use super::node::{Node, ramp_down};
use super::places::Places;
use super::ribbon::Sight;
use super::visuals::{EmitterState, HostTint, Light, Prop, Shell, Visuals};
use super::{HostId, Stage};
use crate::content::Model;
use crate::content::fx::{Action, Channels, Particles, noise};
use crate::math::Transform;

/// Metres.
const MAX_SHAKE: f32 = 0.5;
/// Changes of direction a frame.
const SHAKE_RATE: f32 = 0.9;
const FLASH_FRAMES: f32 = 30.0;

pub struct Picture<'a> {
    /// Of the effect in hand.
    pub may_shake: bool,
    alpha: f32,
    stage: &'a dyn Stage,
    eye: Vec3,
    out: &'a mut Visuals,
    /// Each system's place in the pool's list.
    systems: HashMap<*const Particles, u32>,
    /// Where the nodes are drawn, for the effect in hand and each of its ancestors.
    drawn: Vec<Transform>,
}

impl<'a> Picture<'a> {
    pub fn new(alpha: f32, stage: &'a dyn Stage, out: &'a mut Visuals) -> Self {
        let eye = stage.camera().translation.into();
        Self { may_shake: true, alpha, stage, eye, out, systems: HashMap::new(), drawn: Vec::new() }
    }

    pub fn finish(self) {
        self.out.shake = self.out.shake.clamp_length_max(MAX_SHAKE);
        self.out.particles.emitters.sort_unstable_by_key(|emitter| emitter.id);
    }

    fn clock(&self, effect: &Effect, node: &Node) -> f32 {
        (node.clock - effect.h * (1.0 - self.alpha)).max(0.0)
    }

    /// Every effect's tints come before any effect is drawn, as others may inherit them.
    pub fn tint_host(&mut self, effect: &Effect) {
        let Some(host) = effect.host else { return };
        for node in &effect.nodes {
            let event = &node.event;
            if event.action == Action::Pulse && node.is_alive() {
                let age = ((effect.age - node.born) as f32 - 1.0 + self.alpha).max(0.0) / 2.0;
                let pulse = Vec3::splat(event.behaviour.pulse.at(age, node.lifespan)).extend(1.0);
                self.multiply_host(host, pulse, pulse);
            }
            if let Some(dissolve) = event.behaviour.dissolve.filter(|_| node.is_alive()) {
                let burnt = dissolve.at(self.clock(effect, node));
                let most = &mut self.host_tint(host).dissolve;
                if burnt > most.w {
                    *most = event.behaviour.tint.with_w(burnt);
                }
            }
            let tint = node.tint(self.clock(effect, node));
            let is_fading =
                node.died.is_none_or(|died| node.clock < died + event.behaviour.fade_out);
            if (event.adopts_host || effect.script.flags.adopts_host) && is_fading {
                let hangers = if effect.script.flags.is_armor { tint.with_w(1.0) } else { tint };
                self.multiply_host(host, tint, hangers);
            }
        }
    }

    fn multiply_host(&mut self, host: HostId, body: Vec4, hangers: Vec4) {
        let tint = self.host_tint(host);
        (tint.body, tint.hangers) = (tint.body * body, tint.hangers * hangers);
    }

    fn host_tint(&mut self, host: HostId) -> &mut HostTint {
        match self.out.find_tint(host) {
            Ok(found) => &mut self.out.host_tints[found],
            Err(place) => self.out.host_tints.insert_mut(place, HostTint::plain(host)),
        }
    }

    /// `opacity` is what its parent effect passes down.
    pub fn add(&mut self, effect: &Effect, origin: Transform, opacity: f32) {
        let (script, first, first_prop) = (&effect.script, self.drawn.len(), self.out.props.len());
        let is_suppressed = script.flags.can_be_suppressed
            && origin.translation.distance(self.eye) < script.settings.suppress_distance;
        let host = effect.host.filter(|_| script.flags.inherits_alpha);
        let inherited =
            host.and_then(|host| self.out.host_tints.get(self.out.find_tint(host).ok()?));
        let opacity = inherited.map_or(opacity, |tint| tint.hangers.w);
        let dissolve = inherited.map_or(Vec4::ZERO, |tint| tint.dissolve);
        for node in &effect.nodes {
            let mut placement = node.motion.between(self.alpha);
            // Following the parent as it is drawn keeps an effect on the hand between ticks.
            let places = Places { effect, stage: self.stage, origin, drawn: &self.drawn[first..] };
            if node.follows() != Channels::NONE
                && let Some(parent) = places.parent(&node.parent, node.event.pivot.as_ref())
            {
                placement.follow(&parent, node.follows());
            }
            let world = placement.world(script);
            self.drawn.push(world);
            let veil = Vec4::ONE.with_w(if is_suppressed { 0.0 } else { opacity });
            self.add_particles(effect, node, &world, veil);
            self.add_presence(effect, node, &world, veil);
            self.add_models(effect, node, &world, placement.beam_length, veil);
        }
        for prop in &mut self.out.props[first_prop..] {
            (prop.host, prop.dissolve) = (effect.host, dissolve);
        }
        for (serial, child) in &effect.children {
            let origin =
                effect.index_of(*serial).map_or(child.origin, |node| self.drawn[first + node]);
            self.add(child, origin, opacity);
        }
        self.drawn.truncate(first);
    }

    fn add_particles(&mut self, effect: &Effect, node: &Node, world: &Transform, veil: Vec4) {
        let clock = self.clock(effect, node);
        let pool = &mut self.out.particles;
        for emitter in node.emitters.iter().filter(|emitter| emitter.live > 0) {
            let system = *self.systems.entry(Arc::as_ptr(&emitter.system)).or_insert_with(|| {
                pool.systems.push(emitter.system.clone());
                pool.systems.len() as u32 - 1
            });
            pool.live += emitter.live;
            pool.emitters.push(EmitterState {
                position: world.translation,
                id: emitter.id,
                rotation: world.rotation,
                scale: world.scale,
                system,
                magnet: node.particle_magnet,
                step: effect.h,
                tint: node.particle_tint(clock, emitter.system.death_fade) * veil,
            });
        }
        if veil.w == 0.0 {
            return;
        }
        if let Some(ribbon) = &node.ribbon {
            let tint = node.particle_tint(clock, ribbon.system.death_fade) * veil;
            ribbon.draw(&Sight { eye: self.eye, clock, power: effect.power, tint }, self.out);
        }
        if let Some(decal) = &node.decal {
            decal.draw(clock, effect.power, node.event.behaviour.tint * veil, self.out);
        }
    }

    /// Light, shake and sound.
    fn add_presence(&mut self, effect: &Effect, node: &Node, world: &Transform, veil: Vec4) {
        let (clock, position) = (self.clock(effect, node), world.translation);
        let tint = node.tint(clock) * veil;
        if let Some(lamp) = node.event.cargo.light.filter(|_| tint.w > 0.0) {
            let (color, range) =
                (lamp.color * tint.truncate() * tint.w, lamp.range * world.scale.max_element());
            self.out.lights.push(Light { position, color, range });
            self.out.suddenness.push(ramp_down(clock, FLASH_FRAMES));
        }
        if let Some(shake) = node.event.behaviour.shake.filter(|_| self.may_shake) {
            let strength = ramp_down(clock, shake.frames)
                * ramp_down(position.distance(self.eye), shake.radius);
            let wave = |axis: f32| {
                noise(Vec2::new(clock * SHAKE_RATE, axis + (node.serial % 1024 * 3) as f32))
            };
            self.out.shake +=
                (Vec3::new(0.0, 1.0, 2.0).map(wave) * 2.0 - 1.0) * shake.amplitude * strength;
        }
        if let Some(sound) = node.looping.filter(|_| node.is_alive()) {
            let key = self.out.particles.epoch << 32 | u64::from(node.serial);
            self.out.loops.push((key, sound_at(position, &sound)));
        }
    }

    fn add_models(
        &mut self,
        effect: &Effect,
        node: &Node,
        world: &Transform,
        beam: f32,
        veil: Vec4,
    ) {
        let (clock, alpha) = (self.clock(effect, node), self.alpha);
        let tint = node.tint(clock) * veil;
        if tint.w <= 0.0 {
            return;
        }
        if let Some(model) = &node.geom {
            let place = node.geom_frame(world, beam);
            match node.event.behaviour.blend {
                Some(blend) => {
                    self.out.shells.push(Shell { model: model.clone(), place, tint, blend })
                }
                None => self.add_at_rest(model, place, tint),
            }
        }
        if let Some(model) = &node.group {
            self.add_at_rest(model, world.matrix(), tint);
        }
        if let Some(playback) = &node.playback {
            let pose = |joints: &mut _| playback.append_joints(clock, &world.matrix(), joints);
            self.add_prop(&playback.puppet.model, tint, pose);
        }
        if let Some(cloth) = &node.cloth {
            self.add_prop(&cloth.cape.model, tint, |joints| {
                cloth.append_joints(alpha, world, joints)
            });
        }
    }

    fn add_at_rest(&mut self, model: &Arc<Model>, place: Affine3A, tint: Vec4) {
        let rest = model.skeleton.rest_matrices().iter();
        self.add_prop(model, tint, |joints| joints.extend(rest.map(|joint| place * *joint)));
    }

    fn add_prop(&mut self, model: &Arc<Model>, tint: Vec4, pose: impl FnOnce(&mut Vec<Affine3A>)) {
        let first = self.out.prop_joints.len();
        pose(&mut self.out.prop_joints);
        let joints = first..self.out.prop_joints.len();
        self.out.props.push(Prop {
            host: None,
            model: model.clone(),
            joints,
            tint,
            dissolve: Vec4::ZERO,
        });
    }
}
