//! The effect system's interface: playing, controlling, ticking and drawing effects.

use std::collections::HashSet;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::budget;
use super::extract::Extractor;
use super::root::{EffectHandle, RootEffect};
use crate::content::fx::Script;
use crate::content::{Model, Problem, Table};
use crate::fx::effect::{Effect, EffectPhase};
use crate::fx::interpreter::context::{MIN_TIME_SCALE, TickContext};
use crate::fx::interpreter::shared::SharedState;
use crate::fx::util::decompose;
use crate::fx::visuals::{ParticlePool, Sound, Visuals};
use crate::fx::world::{EffectWorld, Origin, PlayRequest, Target};
use crate::math::Transform;

/// How long [`Effects::fade_out`] takes, in ticks.
const FADE_TICKS: u32 = 60;

/// Every running effect.
#[derive(Default)]
pub struct Effects {
    /// In the order that they were played.
    pub(super) roots: Vec<RootEffect>,
    pub(super) shared: SharedState,
    /// It survives a reset, so that an old handle never refers to a new effect.
    last_handle: u64,
    /// Every model that any script may show.
    preload_models: Arc<[Arc<Model>]>,
    /// The sum of the fingerprints of the scripts that those models were gathered from.
    preload_fingerprint: u64,
}

/// How many effects and sounds had been started at some moment in a tick.
#[derive(Clone, Copy, PartialEq)]
pub struct EffectMark {
    last_handle: u64,
    sounds: usize,
}

/// What has been left out to stay within the limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct DroppedCounts {
    pub effects: u64,
    pub nodes: u64,
    pub particles: u64,
}

/// What is running, and what has been left out to stay within the limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct EffectCounts {
    pub effects: usize,
    pub nodes: usize,
    /// An upper bound: a particle is counted for its system's longest life.
    pub particles: u64,
    pub dropped: DroppedCounts,
}

impl Effects {
    /// Runs the script's frame 0. If its script or its host is gone, nothing plays.
    pub fn play(
        &mut self,
        request: PlayRequest,
        scripts: &Table<Script>,
        world: &dyn EffectWorld,
    ) -> EffectHandle {
        self.last_handle += 1;
        let handle = EffectHandle(self.last_handle);
        if let Some(effect) = start_effect(&request, scripts, world, &mut self.shared) {
            self.roots.push(RootEffect::new(handle, Some(request), effect));
            budget::enforce(&mut self.roots, &mut self.shared, world);
        }
        handle
    }

    /// Asks an effect to stop, so that it runs its death conditions. One that is gone is ignored.
    pub fn stop(&mut self, handle: EffectHandle) {
        self.modify(handle, |root| root.effect.stop());
    }

    /// Ends an effect at once, without running its death conditions or fading.
    pub fn remove(&mut self, handle: EffectHandle) {
        if let Some(index) = self.index_of(handle) {
            self.roots.remove(index);
        }
    }

    /// Leaves an effect where it is, and fades it out over a second.
    pub fn fade_out(&mut self, handle: EffectHandle) {
        self.modify(handle, |root| root.fade_ticks = Some(0));
    }

    pub fn mark(&self) -> EffectMark {
        EffectMark { last_handle: self.last_handle, sounds: self.shared.sounds.len() }
    }

    pub fn tag_sounds_since(&mut self, mark: EffectMark, tag: u64) {
        self.shared.sounds.iter_mut().skip(mark.sounds).for_each(|sound| sound.tag = Some(tag));
    }

    /// Fades out the effects that were started between two marks, and stops their shaking.
    pub fn retract_between(&mut self, [from, to]: [EffectMark; 2]) {
        for handle in (from.last_handle + 1..=to.last_handle).map(EffectHandle) {
            self.fade_out(handle);
            self.allow_shake(handle, false);
        }
    }

    /// Sets where an effect with a driven origin, and optionally its target, will be on the next
    /// tick.
    pub fn set_transform(
        &mut self,
        handle: EffectHandle,
        transform: Affine3A,
        target: Option<Vec3>,
    ) {
        self.modify(handle, |root| {
            if let Some(PlayRequest {
                origin: Origin::Driven(current, _),
                target: current_target,
                ..
            }) = &mut root.request
            {
                *current = transform;
                *current_target = target.map(Target::Point).or(*current_target);
                root.effect.target = *current_target;
            }
        });
    }

    pub fn allow_shake(&mut self, handle: EffectHandle, may_shake: bool) {
        self.modify(handle, |root| root.may_shake = may_shake);
    }

    /// Keeps time scales from applying to an effect.
    pub fn keep_real_time(&mut self, handle: EffectHandle) {
        self.modify(handle, |root| root.keeps_real_time = true);
    }

    pub fn is_running(&self, handle: EffectHandle) -> bool {
        self.index_of(handle)
            .is_some_and(|index| self.roots[index].effect.phase == EffectPhase::Running)
    }

    /// Queues a sound along with those that scripts start.
    pub fn play_sound(&mut self, sound: Option<Sound>) {
        self.shared.sounds.extend(sound);
    }

    fn index_of(&self, handle: EffectHandle) -> Option<usize> {
        self.roots.binary_search_by_key(&handle.0, |root| root.handle.0).ok()
    }

    fn modify(&mut self, handle: EffectHandle, modify: impl FnOnce(&mut RootEffect)) {
        if let Some(index) = self.index_of(handle) {
            modify(&mut self.roots[index]);
        }
    }

    /// Advances by one 60 Hz tick. Call it before that tick's calls to [`Self::play`].
    ///
    /// An effect whose script has changed starts again, unless it is already dying.
    pub fn tick(&mut self, scripts: &Table<Script>, world: &dyn EffectWorld) {
        self.refresh_preload_models(scripts);
        let mut nodes = 0;
        self.visit(|effect| nodes += effect.nodes.len());
        let shared = &mut self.shared;
        shared.node_count = nodes;
        shared.begin_tick(world.time_scale(None).max(MIN_TIME_SCALE));
        for RootEffect { request, effect, last_origin, fade_ticks, keeps_real_time, .. } in
            &mut self.roots
        {
            *fade_ticks = fade_ticks.map(|ticks| ticks + 1);
            if let Some(request) = request {
                *last_origin =
                    matches!(request.origin, Origin::Driven(..)).then_some(effect.origin);
                let fingerprint = scripts.get(request.script).map(|script| script.fingerprint);
                if effect.phase == EffectPhase::Running
                    && fingerprint != Some(effect.script.fingerprint)
                {
                    if let Some(restarted) = start_effect(request, scripts, world, shared) {
                        *effect = restarted;
                        continue;
                    }
                    effect.stop();
                }
                effect.origin = origin_of(request, world).unwrap_or(effect.origin);
            }
            let mut context = TickContext::new(effect, world, shared);
            if *keeps_real_time {
                context.time_scale = 1.0;
            }
            effect.tick(&mut context);
        }
        for mut effect in std::mem::take(&mut shared.pending_effects) {
            effect.start(&mut TickContext::new(&effect, world, shared));
            self.last_handle += 1;
            self.roots.push(RootEffect::new(EffectHandle(self.last_handle), None, effect));
        }
        let finished = self.roots.extract_if(.., |root| {
            root.effect.is_finished() || root.fade_ticks >= Some(FADE_TICKS)
        });
        shared.node_pool.extend(finished.map(|root| root.effect.nodes));
        shared.node_pool.truncate(budget::MAX_EFFECTS);
        budget::enforce(&mut self.roots, &mut self.shared, world);
    }

    fn refresh_preload_models(&mut self, scripts: &Table<Script>) {
        let sum =
            scripts.iter().fold(0, |sum: u64, (_, script)| sum.wrapping_add(script.fingerprint));
        if sum != self.preload_fingerprint {
            let (mut visited, mut models) = (HashSet::new(), Vec::new());
            scripts.iter().for_each(|(_, script)| script.collect_models(&mut visited, &mut models));
            (self.preload_models, self.preload_fingerprint) = (models.into(), sum);
        }
    }

    /// Replaces `out` with what the effects show `alpha` of the way from the last tick to this one.
    /// `world` must be as of that same moment.
    pub fn extract(&self, alpha: f32, world: &dyn EffectWorld, out: &mut Visuals) {
        let SharedState { epoch, tick, births, .. } = &self.shared;
        let particles = ParticlePool {
            epoch: *epoch,
            tick: *tick,
            alpha,
            births: births.batches.clone(),
            ..Default::default()
        };
        *out = Visuals {
            particles,
            preload_models: self.preload_models.clone(),
            ..Visuals::default()
        };
        let mut extractor = Extractor::new(alpha, world, out);
        for root in &self.roots {
            root.effect.visit(&mut |effect| extractor.tint_host(effect));
        }
        for RootEffect { request, effect, last_origin, fade_ticks, may_shake, .. } in &self.roots {
            let origin = request
                .as_ref()
                .and_then(|request| origin_of(request, world))
                .unwrap_or(effect.origin);
            let origin = last_origin.map_or(origin, |last| last.blend(&origin, alpha));
            let fade_ticks = fade_ticks.map_or(0.0, |ticks| (ticks as f32 - 1.0 + alpha).max(0.0));
            extractor.may_shake = *may_shake;
            extractor.add(effect, origin, 1.0 - fade_ticks / FADE_TICKS as f32);
        }
        extractor.finish();
    }

    /// The sounds started since the last call.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.shared.sounds)
    }

    /// Ends everything at once, as for a retry or a rewind.
    pub fn reset(&mut self) {
        *self = Self { last_handle: self.last_handle, ..Self::default() };
    }

    /// The number of effects that are running or still fading.
    pub fn running_count(&self) -> usize {
        self.roots.len()
    }

    pub fn counts(&self) -> EffectCounts {
        let dropped = DroppedCounts {
            effects: self.shared.dropped_effects,
            nodes: self.shared.dropped_nodes,
            particles: self.shared.births.dropped_particles,
        };
        let mut counts =
            EffectCounts { effects: self.running_count(), dropped, ..EffectCounts::default() };
        self.visit(|effect| {
            counts.nodes += effect.living_nodes().count();
            let emitters = effect.nodes.iter().flat_map(|node| &node.emitters);
            counts.particles += emitters.map(|emitter| u64::from(emitter.live)).sum::<u64>();
        });
        counts
    }

    /// The name and position of every living node, oldest first.
    pub fn nodes(&self) -> Vec<(Option<&str>, Vec3)> {
        let mut nodes = Vec::new();
        self.visit(|effect| nodes.extend(effect.living_nodes()));
        nodes.sort_by_key(|node| node.serial);
        let named =
            nodes.into_iter().map(|node| (node.event.name.as_ref(), node.transform.translation));
        named.map(|(name, position)| (name.map(|name| name.text.as_str()), position)).collect()
    }

    /// Problems found while playing, such as a bone that a host lacks.
    pub fn warnings(&self) -> &[Problem] {
        &self.shared.warnings.problems
    }

    fn visit<'a>(&'a self, mut visit: impl FnMut(&'a Effect)) {
        self.roots.iter().for_each(|root| root.effect.visit(&mut visit));
    }
}

fn origin_of(request: &PlayRequest, world: &dyn EffectWorld) -> Option<Transform> {
    request.origin.locate(world).map(|origin| decompose(&origin))
}

fn start_effect(
    request: &PlayRequest,
    scripts: &Table<Script>,
    world: &dyn EffectWorld,
    shared: &mut SharedState,
) -> Option<Effect> {
    let origin = origin_of(request, world)?;
    let mut effect =
        shared.new_effect(scripts.get(request.script)?, origin, request.power, request.seed);
    (effect.host, effect.target) = (request.origin.host(), request.target);
    effect.hanger = request.origin.hanger().map(str::to_owned);
    effect.start(&mut TickContext::new(&effect, world, shared));
    Some(effect)
}
