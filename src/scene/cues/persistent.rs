//! The effects that last for as long as something in the simulation's state does.
//!
//! They are matched against the state on every tick instead of following events, so an effect
//! cannot be left playing however its cause ends.

use std::collections::HashMap;

use glam::{Affine3A, Quat, Vec3};

use super::spawner::EffectSpawner;
use crate::content::fx::Script;
use crate::content::rulebook::Status;
use crate::content::skill::Targeting;
use crate::content::{Id, Skill};
use crate::fx::{EffectHandle, HostId, Origin, uniform_transform};
use crate::scene::spatial::{self, is_crowded};
use crate::scene::view::{SceneView, host_id};
use crate::sim::{AimTarget, FighterId, FighterRef, Sim};

/// A skill's ground mark lies this many metres above the ground.
const MARK_HEIGHT: f32 = 0.03;
/// In a crowd, marks further than this many metres from the camera are not shown.
const MAX_MARK_DISTANCE: f32 = 40.0;

/// Why an effect is playing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum EffectCause {
    /// It belongs to the character.
    Worn,
    /// It belongs to a status. One that names a hook is given, so that one effect can play on several
    /// hooks.
    Status(Option<Id<Status>>),
    /// A window in the timeline of the running move is open.
    Window {
        move_serial: u32,
        entry: usize,
    },
    Companion,
    /// It marks where an attack will land. A preview uses the number that the attack would get.
    Mark {
        attack: u32,
    },
    /// It is part of the level. `position` holds the bits of its coordinates, and `generation`
    /// tells it from earlier effects at the same position.
    Level {
        position: [u32; 3],
        generation: u32,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct EffectKey {
    /// A fighter's serial, or for a level's effect, an index in one of the level's lists.
    owner: u32,
    cause: EffectCause,
    script: Id<Script>,
}

#[derive(Default)]
pub struct PersistentEffects {
    running: HashMap<EffectKey, EffectHandle>,
    /// What should be playing on this tick.
    wanted: Vec<(EffectKey, Origin)>,
}

impl PersistentEffects {
    /// Works out what should be playing, and moves the effects that already are.
    pub fn update_transforms(&mut self, spawner: &mut EffectSpawner, view: &SceneView) {
        let sim = view.sim;
        self.wanted.clear();
        self.collect_level_effects(sim);
        view.significant_fighters()
            .for_each(|fighter| self.collect_fighter_effects(view, &fighter));
        for ((caster, attack), skill, target) in sim.pending_casts() {
            if !is_crowded(sim) || view.culling.distance_to(target.point) < MAX_MARK_DISTANCE {
                self.collect_mark(sim, caster, attack, skill, target);
            }
        }
        for viewer in view.viewers.iter().filter_map(|&id| view.fighter(id)) {
            let Some(skill) = held_ground_skill(&viewer) else { continue };
            let target = sim.aim_context().pick(&viewer, skill, 0.0);
            self.collect_mark(sim, viewer.id, viewer.caster.attacks + 1, skill, target);
        }
        for (key, origin) in &self.wanted {
            if let (Some(&handle), Origin::Driven(transform, _)) = (self.running.get(key), origin) {
                spawner.effects.set_transform(handle, *transform, None);
            }
        }
    }

    /// Starts the wanted effects that are not playing, and stops those that are no longer wanted.
    pub fn start_and_stop(&mut self, spawner: &mut EffectSpawner, view: &SceneView) {
        let mut stale = std::mem::take(&mut self.running);
        for (key, origin) in self.wanted.drain(..) {
            let start = || {
                let handle = spawner.play(view, key.script, origin, None);
                // A status that freezes its fighter must still be seen.
                if matches!(key.cause, EffectCause::Status(_)) {
                    spawner.effects.keep_real_time(handle);
                }
                handle
            };
            self.running.entry(key).or_insert_with(|| stale.remove(&key).unwrap_or_else(start));
        }
        for (EffectKey { owner, cause, .. }, handle) in stale {
            let has_lost_significance = matches!(cause, EffectCause::Worn | EffectCause::Status(_))
                && view.significant.find_by_serial(owner).is_none()
                && view.host_fighter(HostId(owner.into())).is_some();
            if has_lost_significance {
                // The baked tint takes over at once, so a dying effect would tint the fighter twice.
                spawner.effects.remove(handle);
            } else {
                spawner.effects.stop(handle);
            }
        }
    }

    fn collect_level_effects(&mut self, sim: &Sim) {
        let (content, level, progress) = (sim.content(), sim.level(), sim.progress());
        let mut want = |owner: usize, generation: u32, script, transform: Affine3A| {
            let position = transform.translation.to_array().map(f32::to_bits);
            let cause = EffectCause::Level { position, generation };
            let key = EffectKey { owner: owner as u32, cause, script };
            self.wanted.push((key, Origin::Fixed(transform)));
        };
        for (index, &(script, transform)) in level.effects.iter().enumerate() {
            want(index, 0, script, transform);
        }
        for (index, (step, state)) in level.plot.iter().zip(&progress.waits).enumerate() {
            let effects = step.effects.iter().filter(|_| state.runs > 0);
            effects.for_each(|&(script, transform)| want(index, state.runs, script, transform));
        }
        for (gate, _) in
            level.movers.iter().zip(&progress.movers).filter(|(_, state)| state.is_shut)
        {
            if let Some(script) = gate.gate_look(&content.gate_looks).and_then(|(look, _)| look.fx)
            {
                gate.panels(&content.gate_looks).for_each(|panel| want(0, 0, script, panel));
            }
        }
        for thing in level.things.iter().filter(|thing| !sim.is_used_up(thing)) {
            thing
                .look
                .inspect(|&script| want(0, 0, script, Affine3A::from_translation(thing.position)));
        }
        for pickup in &progress.pickups {
            if let Some(script) = content.pickups.get(pickup.kind).and_then(|kind| kind.fx) {
                want(0, pickup.serial, script, Affine3A::from_translation(pickup.position));
            }
        }
    }

    fn collect_fighter_effects(&mut self, view: &SceneView, fighter: &FighterRef) {
        let (sim, owner, host) = (view.sim, fighter.id.serial, host_id(fighter.id));
        let mut want = |cause, script: Option<Id<Script>>, origin: &dyn Fn() -> Origin| {
            self.wanted.extend(script.map(|script| (EffectKey { owner, cause, script }, origin())));
        };
        let at_feet = || Origin::Host(host, None);
        want(EffectCause::Worn, fighter.character.persistent_fx, &at_feet);
        let ambience = sim.level().ambience.player_fx.filter(|_| carries_ambience(view, fighter));
        want(EffectCause::Worn, ambience, &at_feet);
        for (active, status) in fighter.active_statuses(sim.content()) {
            let has_hook = status.anchor.as_ref().is_some_and(|anchor| anchor.hook.is_some());
            let cause = EffectCause::Status(has_hook.then_some(active.status));
            want(cause, status.fx, &|| Origin::Host(host, status.anchor.clone()));
        }
        if let Some(playing) = fighter.playing() {
            for (index, entry) in playing.entries(playing.active.open) {
                let cause =
                    EffectCause::Window { move_serial: playing.active.serial, entry: index };
                want(cause, entry.feedback.fx, &|| Origin::Host(host, entry.anchor.clone()));
            }
        }
        if let Some(companion) = &fighter.caster.companion {
            let rotation = Quat::from_rotation_y(fighter.body.now.yaw);
            let transform = uniform_transform(companion.position, rotation, 1.0);
            let script = companion.definition(sim.content()).map(|definition| definition.fx);
            want(EffectCause::Companion, script, &|| Origin::Driven(transform, None));
        }
    }

    fn collect_mark(
        &mut self,
        sim: &Sim,
        caster: FighterId,
        attack: u32,
        skill: &Skill,
        target: AimTarget,
    ) {
        let Some((script, radius)) = skill.mark else { return };
        let point = spatial::position_of(sim, target) + Vec3::Y * MARK_HEIGHT;
        let origin = Origin::Driven(uniform_transform(point, Quat::IDENTITY, radius), None);
        let key = EffectKey { owner: caster.serial, cause: EffectCause::Mark { attack }, script };
        self.wanted.push((key, origin));
    }
}

/// The ground-targeted skill whose button is held, and which releasing the button would cast.
fn held_ground_skill<'a>(fighter: &FighterRef<'a>) -> Option<&'a Skill> {
    let held = fighter.controls.history.held();
    let inputs = fighter.moveset.inputs.iter();
    let inputs = inputs.filter(|(input, _)| input.is_release() && held.has(input.trigger()));
    let mut skills = inputs.filter_map(|&(_, action)| {
        let definition = fighter.moveset.moves.get(action)?;
        definition.skill.as_deref().filter(|_| fighter.is_ready_for(action, definition))
    });
    skills.find(|skill| skill.target == Targeting::Ground && fighter.vitals.is_alive())
}

/// A viewer who is near an earlier one stands in that one's ambience, or it would be twice as dense.
fn carries_ambience(view: &SceneView, fighter: &FighterRef) -> bool {
    const RANGE: f32 = 8.0;
    let earlier = view.viewers.iter().take_while(|&&id| id != fighter.id);
    view.viewers.contains(&fighter.id)
        && earlier
            .filter_map(|&id| view.fighter(id))
            .all(|other| other.body.now.position.distance(fighter.body.now.position) > RANGE)
}
