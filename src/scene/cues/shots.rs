//! Starts and cancels the effects of scheduled shots.
//!
//! It reads cast messages from the tick's events and ignores whom they are addressed to. A
//! fighter's inbox holds only what happens near that fighter, and the camera can be anywhere.

use glam::{Affine3A, Vec3};

use super::events;
use super::spawner::{EffectSpawner, power_of};
use crate::fx::{HostId, Origin, ShotEffects, ShotRequest, Target};
use crate::scene::camera::culling::CullingView;
use crate::scene::spatial::is_crowded;
use crate::scene::view::SceneView;
use crate::sim::{AttackDefinition, EventKind, Message, Release, ShotTiming, Sim};

/// What all the shots of one release have in common.
struct ReleasedAttack {
    /// The caster's serial.
    caster: u32,
    /// The attack's number among its caster's attacks.
    attack: u32,
    definition: AttackDefinition,
    by_companion: bool,
    /// Where a shot that has no target lands.
    point: Vec3,
}

/// Every cast message of the last tick.
fn cast_messages(sim: &Sim) -> impl Iterator<Item = &Message> {
    sim.report().events.iter().filter_map(|event| match &event.kind {
        EventKind::Message(addressed) => Some(&addressed.message),
        _ => None,
    })
}

pub fn handle_cast_events(
    shots: &mut ShotEffects,
    spawner: &mut EffectSpawner,
    view: &SceneView,
    culling: &CullingView,
) {
    let sim = view.sim;
    for message in cast_messages(sim) {
        match *message {
            Message::AttackReleased(ref release) => {
                let is_significant = view.significant.find_by_serial(release.caster).is_some();
                if is_significant
                    || !is_crowded(sim)
                    || spawner.try_reserve(sim, culling, release.point)
                {
                    let attack = ReleasedAttack::of(release);
                    release
                        .shots
                        .iter()
                        .for_each(|&timing| attack.play(shots, spawner, sim, timing));
                }
            }
            Message::CastInterrupted { caster, attack, tick } => {
                let caster = HostId(caster.into());
                shots.cancel(caster, attack, tick);
                if let Some(caster) = view.host_fighter(caster) {
                    let origin = Origin::Fixed(Affine3A::from_translation(caster.chest()));
                    spawner.play_feedback(
                        view,
                        caster.character.on.interrupted,
                        origin,
                        caster.chest(),
                    );
                }
            }
            Message::CastRejected { caster, .. } => {
                if let Some(&viewer) = view.viewers.iter().find(|viewer| viewer.serial == caster) {
                    events::play_refusal(spawner, view, viewer);
                }
            }
            _ => {}
        }
    }
}

/// After a rewind, plays the shots that were released earlier and have not landed yet.
pub fn restore(shots: &mut ShotEffects, spawner: &mut EffectSpawner, sim: &Sim) {
    for shot in sim.scheduled_shots() {
        let attack = ReleasedAttack {
            caster: shot.attack.caster.serial,
            attack: shot.attack.source.attack,
            definition: shot.attack.source.definition,
            by_companion: shot.attack.is_by_companion,
            point: shot.attack.aim.point,
        };
        // A shot that was released on this very tick is played by its event.
        let has_event = cast_messages(sim).any(
            |message| matches!(message, Message::AttackReleased(release) if attack.is_from(release)),
        );
        if !has_event {
            attack.play(shots, spawner, sim, shot.timing());
        }
    }
}

impl ReleasedAttack {
    fn of(release: &Release) -> Self {
        let Release { caster, attack, by_companion, point, .. } = *release;
        Self { caster, attack, definition: release.recipe, by_companion, point }
    }

    fn is_from(&self, release: &Release) -> bool {
        (self.caster, self.attack, self.definition)
            == (release.caster, release.attack, release.recipe)
    }

    /// Plays one shot. An attack that launches real projectiles is shown by their cues instead.
    fn play(
        &self,
        shots: &mut ShotEffects,
        spawner: &mut EffectSpawner,
        sim: &Sim,
        timing: ShotTiming,
    ) {
        let content = sim.content();
        let launches =
            self.definition.section(content).is_some_and(|section| section.launch.is_some());
        let Some(composer) = self.definition.composer(content).filter(|_| !launches) else {
            return;
        };
        let target = timing.target.map(|serial| Target::Host(HostId(serial.into())));
        shots.play(ShotRequest {
            composer: composer.clone(),
            caster: HostId(self.caster.into()),
            attack: self.attack,
            by_companion: self.by_companion,
            target: target.unwrap_or(Target::Point(self.point)),
            launch_tick: timing.launch_tick,
            impact_tick: timing.impact_tick,
            power: power_of(self.definition, content),
            seed: spawner.next_seed(sim),
        });
    }
}
