//! Starts effects and sounds. It gives each effect its own random seed, and culls one-off cues.

use glam::Vec3;

use crate::content::fx::Script;
use crate::content::{Content, Cue, Feedback, Id};
use crate::fx::{EffectHandle, Effects, FULL_POWER, Origin, PlayRequest, Sound, Target};
use crate::scene::camera::culling::CullingView;
use crate::scene::spatial::is_crowded;
use crate::scene::view::SceneView;
use crate::sim::{AttackDefinition, FighterId, Sim};

/// A storm of projectiles can ask for thousands of cues a tick, more than anyone could see or hear.
const MAX_CUES_PER_TICK: u32 = 96;
/// Cues further than this many metres from the camera are culled.
const MAX_CUE_DISTANCE: f32 = 90.0;
/// In a crowd, a cue further than this many metres from the camera is distant.
const DISTANT: f32 = 20.0;
/// A distant cue must be within this many metres of the frustum.
const FRUSTUM_MARGIN: f32 = 3.0;
/// Distant cues have a separate budget, so that they never displace near ones.
const MAX_DISTANT_CUES_PER_TICK: u32 = 8;

#[derive(Default)]
pub struct EffectSpawner {
    pub effects: Effects,
    /// The death effect of each corpse. One may hide its host for good.
    death_effects: Vec<(FighterId, EffectHandle)>,
    seeds_issued: u64,
    cues_this_tick: u32,
    distant_cues_this_tick: u32,
}

/// A skill's effects play at the skill's level, and a weapon's at full power.
pub fn power_of(attack: AttackDefinition, content: &Content) -> f32 {
    attack.skill(content).map_or(FULL_POWER, |skill| skill.level.into())
}

impl EffectSpawner {
    pub fn begin_tick(&mut self) {
        (self.cues_this_tick, self.distant_cues_this_tick) = (0, 0);
    }

    pub fn next_seed(&mut self, sim: &Sim) -> u64 {
        self.seeds_issued += 1;
        sim.setup().seed ^ self.seeds_issued
    }

    /// Plays an effect at full power, without culling.
    pub fn play(
        &mut self,
        view: &SceneView,
        script: Id<Script>,
        origin: Origin,
        target: Option<Target>,
    ) -> EffectHandle {
        self.play_with_power(view, script, origin, target, FULL_POWER)
    }

    pub fn play_with_power(
        &mut self,
        view: &SceneView,
        script: Id<Script>,
        origin: Origin,
        target: Option<Target>,
        power: f32,
    ) -> EffectHandle {
        let request = PlayRequest { script, origin, target, power, seed: self.next_seed(view.sim) };
        self.effects.play(request, &view.sim.content().scripts, view)
    }

    /// Whether a one-off cue at `point` should play. A visible cue uses up some of this tick's budget.
    pub fn try_reserve(&mut self, sim: &Sim, culling: &CullingView, point: Vec3) -> bool {
        let distance = culling.distance_to(point);
        let is_distant = distance > DISTANT && is_crowded(sim);
        let (count, max_count) = match is_distant {
            true => (&mut self.distant_cues_this_tick, MAX_DISTANT_CUES_PER_TICK),
            false => (&mut self.cues_this_tick, MAX_CUES_PER_TICK),
        };
        let is_visible = distance < MAX_CUE_DISTANCE
            && (!is_distant || culling.may_see_point(point, FRUSTUM_MARGIN));
        *count += u32::from(is_visible);
        is_visible && *count <= max_count
    }

    /// Plays a one-off effect at `origin` and its sound at `point`, unless they are culled.
    pub fn play_feedback(
        &mut self,
        view: &SceneView,
        feedback: Feedback,
        origin: Origin,
        point: Vec3,
    ) {
        self.play_culled(view, feedback, origin, point);
    }

    /// As [`Self::play_feedback`], for an effect that ends if its fighter is revived.
    pub fn play_death(
        &mut self,
        view: &SceneView,
        id: FighterId,
        feedback: Feedback,
        origin: Origin,
        point: Vec3,
    ) {
        let handle = self.play_culled(view, feedback, origin, point);
        self.death_effects.extend(handle.map(|handle| (id, handle)));
    }

    pub fn remove_death_effects_of_living(&mut self, view: &SceneView) {
        self.death_effects.retain(|&(id, handle)| match view.fighter(id) {
            Some(fighter) if fighter.vitals.is_alive() => {
                self.effects.remove(handle);
                false
            }
            found => found.is_some(),
        });
    }

    fn play_culled(
        &mut self,
        view: &SceneView,
        feedback: Feedback,
        origin: Origin,
        point: Vec3,
    ) -> Option<EffectHandle> {
        (feedback != Feedback::default() && self.try_reserve(view.sim, &view.culling, point))
            .then_some(())?;
        self.play_sound(feedback.sound, Some(point));
        Some(self.play(view, feedback.fx?, origin, None))
    }

    pub fn play_sound(&mut self, cue: Option<Id<Cue>>, position: Option<Vec3>) {
        self.effects.play_sound(cue.map(|cue| Sound::new(cue, position)));
    }
}
