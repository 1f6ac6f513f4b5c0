//! Starts, moves and stops the effects and sounds that the simulation's events and state call for.

mod events;
mod persistent;
mod projectiles;
mod retraction;
mod shots;
mod spawner;

use crate::fx::{Effects, ShotEffects, Sound};
use crate::scene::camera::culling::CullingView;
use crate::scene::view::SceneView;
use crate::sim::EventKind;
use persistent::PersistentEffects;
use projectiles::ProjectileEffects;
use retraction::Retractions;
use spawner::EffectSpawner;

/// If the next frame is slow to come, only this many of the newest sounds are kept for it.
const MAX_QUEUED_SOUNDS: usize = 256;

#[derive(Default)]
pub struct CuePlayer {
    spawner: EffectSpawner,
    queued_sounds: Vec<Sound>,
    persistent: PersistentEffects,
    projectiles: ProjectileEffects,
    shots: ShotEffects,
    retractions: Retractions,
    has_ticked: bool,
}

impl CuePlayer {
    pub fn effects(&self) -> &Effects {
        &self.spawner.effects
    }

    /// `shot_culling` is the view of the camera in use, which may be the debugger's free camera.
    pub fn tick(&mut self, view: &SceneView, shot_culling: &CullingView) {
        let (sim, spawner) = (view.sim, &mut self.spawner);
        let scripts = &sim.content().scripts;

        // Running effects are moved before they tick.
        spawner.begin_tick();
        self.retractions.retract(sim, &mut spawner.effects, &mut self.shots);
        spawner.remove_death_effects_of_living(view);
        self.persistent.update_transforms(spawner, view);
        self.projectiles.update_transforms(spawner, sim);
        self.shots.update_transforms(sim.tick(), &mut spawner.effects, view);
        spawner.effects.tick(scripts, view);

        // New effects start afterwards, so that they are first drawn at age 0.
        if !std::mem::replace(&mut self.has_ticked, true) {
            self.projectiles.restore(spawner, view);
            shots::restore(&mut self.shots, spawner, sim);
        }
        self.persistent.start_and_stop(spawner, view);
        shots::handle_cast_events(&mut self.shots, spawner, view, shot_culling);
        self.shots.start_and_stop(sim.tick(), &mut spawner.effects, scripts, view);
        for event in &sim.report().events {
            let before = spawner.effects.mark();
            match &event.kind {
                EventKind::ProjectileCue(cue) => self.projectiles.play_cue(spawner, view, cue),
                _ => events::play(spawner, view, event),
            }
            self.retractions.note(event, sim.tick(), before, &mut spawner.effects);
        }
        // What is said to every player, such as a victory, is heard once.
        let first = self.queued_sounds.len();
        for sound in spawner.effects.take_sounds() {
            let is_same = |other: &Sound| other.position.is_none() && other.cue == sound.cue;
            if sound.position.is_some() || !self.queued_sounds[first..].iter().any(is_same) {
                self.queued_sounds.push(sound);
            }
        }
        self.queued_sounds.drain(..self.queued_sounds.len().saturating_sub(MAX_QUEUED_SOUNDS));
    }

    pub fn reset(&mut self) {
        let mut effects = std::mem::take(&mut self.spawner.effects);
        effects.reset();
        *self = Self::default();
        self.spawner.effects = effects;
    }

    /// The tags of the sounds whose events did not happen after all.
    pub fn take_silenced(&mut self) -> Vec<u64> {
        std::mem::take(&mut self.retractions.silenced)
    }

    pub fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.queued_sounds)
    }
}
