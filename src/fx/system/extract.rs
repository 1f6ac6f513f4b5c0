//! Extracts what effects show at a moment between two ticks.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec4};

use crate::content::Model;
use crate::content::fx::{EventAction, Particles, TransformChannels, noise};
use crate::fx::effect::resolver::Resolver;
use crate::fx::effect::{ChildEffect, Effect};
use crate::fx::node::Node;
use crate::fx::node::ribbon::RibbonView;
use crate::fx::util::ramp_down;
use crate::fx::visuals::{
    BlendedModel, EffectModel, EmitterState, HostTint, PointLight, Sound, Visuals,
};
use crate::fx::world::{EffectWorld, HostId};
use crate::math::Transform;

/// The limit on the total camera shake, in metres.
const MAX_SHAKE: f32 = 0.5;
/// How many times a shake changes direction in a frame.
const SHAKE_RATE: f32 = 0.9;
/// A new light counts as a flash for this many frames.
const FLASH_FRAMES: f32 = 30.0;

pub struct Extractor<'a> {
    /// Whether the effect that is being added may shake the camera.
    pub may_shake: bool,
    alpha: f32,
    world: &'a dyn EffectWorld,
    eye: Vec3,
    out: &'a mut Visuals,
    /// Each particle system's index in the pool's list.
    systems: HashMap<*const Particles, u32>,
    /// The interpolated node transforms of the effect that is being added and of its ancestors.
    drawn: Vec<Transform>,
}

impl<'a> Extractor<'a> {
    pub fn new(alpha: f32, world: &'a dyn EffectWorld, out: &'a mut Visuals) -> Self {
        let eye = world.camera().translation.into();
        Self { may_shake: true, alpha, world, eye, out, systems: HashMap::new(), drawn: Vec::new() }
    }

    pub fn finish(self) {
        self.out.shake = self.out.shake.clamp_length_max(MAX_SHAKE);
        self.out.particles.emitters.sort_unstable_by_key(|emitter| emitter.id);
    }

    fn clock(&self, effect: &Effect, node: &Node) -> f32 {
        (node.clock - effect.dt * (1.0 - self.alpha)).max(0.0)
    }

    /// Call this for every effect before adding any, because effects can inherit a host's tint.
    pub fn tint_host(&mut self, effect: &Effect) {
        let Some(host) = effect.host else { return };
        for node in &effect.nodes {
            let event = &node.event;
            if event.action == EventAction::Pulse && node.is_alive() {
                let age = ((effect.age - node.born) as f32 - 1.0 + self.alpha).max(0.0) / 2.0;
                let pulse = Vec3::splat(event.behaviour.pulse.at(age, node.lifespan)).extend(1.0);
                self.multiply_host(host, pulse, pulse);
            }
            if let Some(dissolve) = event.behaviour.dissolve.filter(|_| node.is_alive()) {
                let dissolved = dissolve.at(self.clock(effect, node));
                let strongest = &mut self.host_tint(host).dissolve;
                if dissolved > strongest.w {
                    *strongest = event.behaviour.tint.with_w(dissolved);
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
            Err(index) => self.out.host_tints.insert_mut(index, HostTint::plain(host)),
        }
    }

    /// `opacity` is what its parent effect passes down.
    pub fn add(&mut self, effect: &Effect, origin: Transform, opacity: f32) {
        let (script, first, first_model) =
            (&effect.script, self.drawn.len(), self.out.models.len());
        let is_suppressed = script.flags.can_be_suppressed
            && origin.translation.distance(self.eye) < script.settings.suppress_distance;
        let host = effect.host.filter(|_| script.flags.inherits_alpha);
        let inherited =
            host.and_then(|host| self.out.host_tints.get(self.out.find_tint(host).ok()?));
        let opacity = inherited.map_or(opacity, |tint| tint.hangers.w);
        let dissolve = inherited.map_or(Vec4::ZERO, |tint| tint.dissolve);
        for node in &effect.nodes {
            let mut state = node.motion.interpolate(self.alpha);
            // Following the parent's interpolated transform keeps an effect on a hand between
            // ticks.
            let resolver =
                Resolver { effect, world: self.world, origin, drawn: &self.drawn[first..] };
            if node.followed_channels() != TransformChannels::NONE
                && let Some(parent) = resolver.parent(&node.parent, node.event.pivot.as_ref())
            {
                state.follow(&parent, node.followed_channels());
            }
            let transform = state.transform(script);
            self.drawn.push(transform);
            let inherited_tint = Vec4::ONE.with_w(if is_suppressed { 0.0 } else { opacity });
            self.add_particles(effect, node, &transform, inherited_tint);
            self.add_light_shake_and_sound(effect, node, &transform, inherited_tint);
            self.add_models(effect, node, &transform, state.beam_length, inherited_tint);
        }
        for model in &mut self.out.models[first_model..] {
            (model.host, model.dissolve) = (effect.host, dissolve);
        }
        for ChildEffect { node, effect: child } in &effect.children {
            let origin =
                effect.index_of(*node).map_or(child.origin, |index| self.drawn[first + index]);
            self.add(child, origin, opacity);
        }
        self.drawn.truncate(first);
    }

    fn add_particles(
        &mut self,
        effect: &Effect,
        node: &Node,
        transform: &Transform,
        inherited_tint: Vec4,
    ) {
        let clock = self.clock(effect, node);
        let pool = &mut self.out.particles;
        for emitter in node.emitters.iter().filter(|emitter| emitter.live > 0) {
            let system = *self.systems.entry(Arc::as_ptr(&emitter.system)).or_insert_with(|| {
                pool.systems.push(emitter.system.clone());
                pool.systems.len() as u32 - 1
            });
            pool.live += emitter.live;
            pool.emitters.push(EmitterState {
                position: transform.translation,
                id: emitter.id,
                rotation: transform.rotation,
                scale: transform.scale,
                system,
                magnet: node.particle_magnet,
                step: effect.dt,
                tint: node.particle_tint(clock, emitter.system.death_fade) * inherited_tint,
            });
        }
        if inherited_tint.w == 0.0 {
            return;
        }
        if let Some(ribbon) = &node.ribbon {
            let tint = node.particle_tint(clock, ribbon.system.death_fade) * inherited_tint;
            ribbon.draw(&RibbonView { eye: self.eye, clock, power: effect.power, tint }, self.out);
        }
        if let Some(decal) = &node.decal {
            decal.draw(clock, effect.power, node.event.behaviour.tint * inherited_tint, self.out);
        }
    }

    fn add_light_shake_and_sound(
        &mut self,
        effect: &Effect,
        node: &Node,
        transform: &Transform,
        inherited_tint: Vec4,
    ) {
        let (clock, position) = (self.clock(effect, node), transform.translation);
        let tint = node.tint(clock) * inherited_tint;
        if let Some(light) = node.event.attachments.light.filter(|_| tint.w > 0.0) {
            let (color, range) = (
                light.color * tint.truncate() * tint.w,
                light.range * transform.scale.max_element(),
            );
            self.out.lights.push(PointLight { position, color, range });
            self.out.flash_fractions.push(ramp_down(clock, FLASH_FRAMES));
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
        if let Some(sound) = node.looping_sound.filter(|_| node.is_alive()) {
            let key = self.out.particles.epoch << 32 | u64::from(node.serial);
            self.out.loops.push((key, Sound::from_script(&sound, position)));
        }
    }

    fn add_models(
        &mut self,
        effect: &Effect,
        node: &Node,
        transform: &Transform,
        beam_length: f32,
        inherited_tint: Vec4,
    ) {
        let (clock, alpha) = (self.clock(effect, node), self.alpha);
        let tint = node.tint(clock) * inherited_tint;
        if tint.w <= 0.0 {
            return;
        }
        if let Some(model) = &node.geom {
            let matrix = node.geom_matrix(transform, beam_length);
            match node.event.behaviour.blend {
                Some(blend) => self.out.blended_models.push(BlendedModel {
                    model: model.clone(),
                    transform: matrix,
                    tint,
                    blend,
                }),
                None => self.add_at_rest(model, matrix, tint),
            }
        }
        if let Some(model) = &node.group {
            self.add_at_rest(model, transform.matrix(), tint);
        }
        if let Some(clip_player) = &node.clip_player {
            let pose =
                |joints: &mut _| clip_player.append_joints(clock, &transform.matrix(), joints);
            self.add_model(&clip_player.animated.model, tint, pose);
        }
        if let Some(cloth) = &node.cloth {
            self.add_model(&cloth.cape.model, tint, |joints| {
                cloth.append_joints(alpha, transform, joints)
            });
        }
    }

    fn add_at_rest(&mut self, model: &Arc<Model>, matrix: Affine3A, tint: Vec4) {
        let rest = model.skeleton.rest_matrices().iter();
        self.add_model(model, tint, |joints| joints.extend(rest.map(|joint| matrix * *joint)));
    }

    fn add_model(&mut self, model: &Arc<Model>, tint: Vec4, pose: impl FnOnce(&mut Vec<Affine3A>)) {
        let first = self.out.model_joints.len();
        pose(&mut self.out.model_joints);
        let joints = first..self.out.model_joints.len();
        self.out.models.push(EffectModel {
            host: None,
            model: model.clone(),
            joints,
            tint,
            dissolve: Vec4::ZERO,
        });
    }
}
