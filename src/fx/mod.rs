//! Runs effect scripts, and yields what to draw and play. It needs no GPU and never changes the fight.
//!
//! Scripts count in frames of 1/30 s. Conditions run on whole frames, and things move on every tick.

mod advance;
mod budget;
mod cloth;
mod composer;
mod conditions;
mod decal;
mod dye;
mod effect;
mod emitter;
mod events;
mod motion;
mod node;
mod outline;
mod path;
mod physics;
mod picture;
mod places;
mod puppet;
mod ribbon;
mod shared;
mod stage;
#[cfg(test)]
pub mod tests;
mod visuals;

use std::collections::HashSet;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

pub use composer::{Composers, Order, placed};
pub use outline::Branch;
pub use shared::Dropped;
pub use stage::{Host, HostId, Origin, Play, Stage, Target};
pub use visuals::{
    Birth, EmitterState, HostTint, Light, ParticlePool, Sheet, Shell, Sound, Visuals,
};

use crate::content::fx::Script;
use crate::content::{Model, Problem, Table};
use crate::math::Transform;
use effect::{Effect, Life};
use motion::decompose;
use picture::Picture;
use shared::{Context, Shared};

const FRAMES_PER_SECOND: f32 = 30.0;
/// Ticks over which a released effect fades.
const FADE: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle(u64);

/// Every running effect.
#[derive(Default)]
pub struct Effects {
    /// In the order that they were played.
    running: Vec<Running>,
    shared: Shared,
    /// It outlives a reset, so that an old handle never names a new effect.
    last_handle: u64,
    /// The models of all scripts, and the sum of those scripts' fingerprints.
    wardrobe: (Arc<[Arc<Model>]>, u64),
}

struct Running {
    handle: Handle,
    /// None for one that a collision started.
    play: Option<Play>,
    effect: Effect,
    is_dropped: bool,
    /// Where it was on the last tick, if the game carries it.
    last_origin: Option<Transform>,
    /// Ticks since it began to fade.
    faded: Option<u32>,
    may_shake: bool,
}

impl Running {
    fn new(handle: Handle, play: Option<Play>, effect: Effect) -> Self {
        Self {
            handle,
            play,
            effect,
            is_dropped: false,
            last_origin: None,
            faded: None,
            may_shake: true,
        }
    }
}

/// What is running, and what has been left out to stay within the limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Counts {
    pub effects: usize,
    pub nodes: usize,
    /// An upper bound: a particle is counted for its system's longest life.
    pub particles: u64,
    pub dropped: Dropped,
}

impl Effects {
    /// Runs the script's frame 0. If its script or its host is gone, nothing plays.
    pub fn play(&mut self, play: Play, scripts: &Table<Script>, stage: &dyn Stage) -> Handle {
        self.last_handle += 1;
        let handle = Handle(self.last_handle);
        if let Some(effect) = start(&play, scripts, stage, &mut self.shared) {
            self.running.push(Running::new(handle, Some(play), effect));
            self.keep_to_budget(stage);
        }
        handle
    }

    /// Tells an effect to die. One that is already gone is ignored.
    pub fn stop(&mut self, handle: Handle) {
        self.change(handle, |running| running.effect.stop());
    }

    /// Ends an effect at once, with no death and no fading.
    pub fn cut(&mut self, handle: Handle) {
        if let Some(index) = self.place_of(handle) {
            self.running.remove(index);
        }
    }

    /// Stops an effect, or else leaves it where it is to fade away.
    pub fn release(&mut self, handle: Handle, fades: bool) {
        if fades {
            self.change(handle, |running| running.faded = Some(0))
        } else {
            self.stop(handle)
        }
    }

    /// Where an effect with a carried origin, and perhaps its target, will be on the next tick.
    pub fn carry(&mut self, handle: Handle, frame: Affine3A, target: Option<Vec3>) {
        self.change(handle, |running| {
            if let Some(Play { origin: Origin::Carried(own, _), target: own_target, .. }) =
                &mut running.play
            {
                *own = frame;
                *own_target = target.map(Target::Point).or(*own_target);
                running.effect.target = *own_target;
            }
        });
    }

    pub fn allow_shake(&mut self, handle: Handle, may_shake: bool) {
        self.change(handle, |running| running.may_shake = may_shake);
    }

    pub fn is_running(&self, handle: Handle) -> bool {
        self.place_of(handle).is_some_and(|index| self.running[index].effect.life == Life::Running)
    }

    /// Plays a sound along with those that scripts start.
    pub fn sound(&mut self, sound: Option<Sound>) {
        self.shared.sounds.extend(sound);
    }

    fn place_of(&self, handle: Handle) -> Option<usize> {
        self.running.binary_search_by_key(&handle.0, |running| running.handle.0).ok()
    }

    fn change(&mut self, handle: Handle, change: impl FnOnce(&mut Running)) {
        if let Some(index) = self.place_of(handle) {
            change(&mut self.running[index]);
        }
    }

    /// Advances by one 60 Hz tick. It comes before that tick's calls to [`Self::play`].
    ///
    /// An effect whose script has changed starts again, unless it is already dying.
    pub fn tick(&mut self, scripts: &Table<Script>, stage: &dyn Stage) {
        self.stock_wardrobe(scripts);
        let mut nodes = 0;
        self.visit(|effect| nodes += effect.nodes.len());
        let shared = &mut self.shared;
        shared.nodes = nodes;
        shared.begin_tick();
        for Running { play, effect, last_origin, faded, .. } in &mut self.running {
            *faded = faded.map(|ticks| ticks + 1);
            if let Some(play) = play {
                *last_origin = matches!(play.origin, Origin::Carried(..)).then_some(effect.origin);
                let fingerprint = scripts.get(play.script).map(|script| script.fingerprint);
                if effect.life == Life::Running && fingerprint != Some(effect.script.fingerprint) {
                    if let Some(restarted) = start(play, scripts, stage, shared) {
                        *effect = restarted;
                        continue;
                    }
                    effect.stop();
                }
                effect.origin = origin_of(play, stage).unwrap_or(effect.origin);
            }
            effect.tick(&mut Context::new(effect, stage, shared));
        }
        for mut effect in std::mem::take(&mut shared.loose) {
            effect.start(&mut Context::new(&effect, stage, shared));
            self.last_handle += 1;
            self.running.push(Running::new(Handle(self.last_handle), None, effect));
        }
        let finished = self
            .running
            .extract_if(.., |running| running.effect.is_over() || running.faded >= Some(FADE));
        shared.spare_nodes.extend(finished.map(|running| running.effect.nodes));
        shared.spare_nodes.truncate(budget::MAX_EFFECTS);
        self.keep_to_budget(stage);
    }

    fn stock_wardrobe(&mut self, scripts: &Table<Script>) {
        let sum =
            scripts.iter().fold(0, |sum: u64, (_, script)| sum.wrapping_add(script.fingerprint));
        if sum != self.wardrobe.1 {
            let (mut seen, mut models) = (HashSet::new(), Vec::new());
            scripts.iter().for_each(|(_, script)| script.gather_models(&mut seen, &mut models));
            self.wardrobe = (models.into(), sum);
        }
    }

    /// The picture `alpha` of the way from the last tick to this one, where `stage` now stands.
    /// It replaces what `out` held.
    pub fn frame(&self, alpha: f32, stage: &dyn Stage, out: &mut Visuals) {
        let Shared { epoch, tick, births, .. } = &self.shared;
        let particles = ParticlePool {
            epoch: *epoch,
            tick: *tick,
            alpha,
            births: births.clone(),
            ..Default::default()
        };
        *out = Visuals { particles, wardrobe: self.wardrobe.0.clone(), ..Visuals::default() };
        let mut picture = Picture::new(alpha, stage, out);
        for running in &self.running {
            running.effect.visit(&mut |effect| picture.tint_host(effect));
        }
        for Running { play, effect, last_origin, faded, may_shake, .. } in &self.running {
            let origin =
                play.as_ref().and_then(|play| origin_of(play, stage)).unwrap_or(effect.origin);
            let origin = last_origin.map_or(origin, |last| last.blend(&origin, alpha));
            let faded = faded.map_or(0.0, |ticks| (ticks as f32 - 1.0 + alpha).max(0.0));
            picture.may_shake = *may_shake;
            picture.add(effect, origin, 1.0 - faded / FADE as f32);
        }
        picture.finish();
    }

    /// The sounds started since the last call.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.shared.sounds)
    }

    /// Ends everything at once, as for a retry or a rewind.
    pub fn reset(&mut self) {
        *self = Self { last_handle: self.last_handle, ..Self::default() };
    }

    /// Effects that are running or still fading.
    pub fn live(&self) -> usize {
        self.running.len()
    }

    pub fn counts(&self) -> Counts {
        let mut counts =
            Counts { effects: self.live(), dropped: self.shared.dropped, ..Counts::default() };
        self.visit(|effect| {
            counts.nodes += effect.living().count();
            let emitters = effect.nodes.iter().flat_map(|node| &node.emitters);
            counts.particles += emitters.map(|emitter| u64::from(emitter.live)).sum::<u64>();
        });
        counts
    }

    /// The name and position of every living node, oldest first.
    pub fn nodes(&self) -> Vec<(Option<&str>, Vec3)> {
        let mut nodes = Vec::new();
        self.visit(|effect| nodes.extend(effect.living()));
        nodes.sort_by_key(|node| node.serial);
        let named =
            nodes.into_iter().map(|node| (node.event.name.as_ref(), node.world.translation));
        named.map(|(name, position)| (name.map(|name| name.text.as_str()), position)).collect()
    }

    /// What has gone wrong in play, such as a bone that a host lacks.
    pub fn warnings(&self) -> &[Problem] {
        &self.shared.warnings
    }

    fn visit<'a>(&'a self, mut visit: impl FnMut(&'a Effect)) {
        self.running.iter().for_each(|running| running.effect.visit(&mut visit));
    }
}

fn origin_of(play: &Play, stage: &dyn Stage) -> Option<Transform> {
    play.origin.locate(stage).map(|origin| decompose(&origin))
}

fn start(
    play: &Play,
    scripts: &Table<Script>,
    stage: &dyn Stage,
    shared: &mut Shared,
) -> Option<Effect> {
    let origin = origin_of(play, stage)?;
    let mut effect = Effect::new(scripts.get(play.script)?, origin, play.power, play.seed, shared);
    (effect.host, effect.target) = (play.origin.host(), play.target);
    effect.hanger = play.origin.hanger().map(str::to_owned);
    effect.start(&mut Context::new(&effect, stage, shared));
    Some(effect)
}
