//! Plays the one-off effect and sound that each simulation event calls for.

use glam::{Affine3A, Vec3};

use super::spawner::EffectSpawner;
use crate::anim::Anchor;
use crate::content::character::{Volume, Zone};
use crate::content::rulebook::{NoticeKind, Trigger};
use crate::content::{Feedback, Id};
use crate::fx::{Origin, Sound, Target};
use crate::math::look_rotation;
use crate::scene::view::{SceneView, host_id};
use crate::sim::{Event, EventKind, FighterId, FighterRef, HitEvent, Outcome, RuleEvent};

/// Where a cue plays.
struct CueLocation {
    origin: Origin,
    /// The point that its sound comes from, and by which it is culled.
    point: Vec3,
}

impl CueLocation {
    fn fixed(point: Vec3, direction: Vec3) -> Self {
        let transform = Affine3A::from_rotation_translation(look_rotation(direction), point);
        Self { origin: Origin::Fixed(transform), point }
    }

    fn of_hit(hit: &HitEvent) -> Self {
        Self::fixed(hit.point, hit.direction)
    }
}

pub fn play(spawner: &mut EffectSpawner, view: &SceneView, event: &Event) {
    match &event.kind {
        EventKind::Played { feedback, point } => {
            return play_requested(spawner, view, event, *feedback, *point);
        }
        EventKind::Notice(notice) if notice.kind == NoticeKind::Prompt => {
            return play_prompt_sound(spawner, view);
        }
        EventKind::Gate { .. } | EventKind::Pickup { .. } => {
            return play_level_event(spawner, view, &event.kind);
        }
        _ => {}
    }
    if (view.significant.contains(event.fighter) || plays_for_any_fighter(&event.kind))
        && let Some(fighter) = view.fighter(event.fighter)
    {
        play_fighter_event(spawner, view, &fighter, &event.kind);
    }
}

fn play_requested(
    spawner: &mut EffectSpawner,
    view: &SceneView,
    event: &Event,
    feedback: Feedback,
    point: Option<Vec3>,
) {
    let Some(point) = point else { return spawner.play_sound(feedback.sound, None) };
    let origin = match view.significant.contains(event.fighter) {
        true => Origin::Host(host_id(event.fighter), None),
        false => Origin::Fixed(Affine3A::from_translation(point)),
    };
    spawner.play_feedback(view, feedback, origin, point);
}

/// A sound of the level's own on the same tick takes its place.
fn play_prompt_sound(spawner: &mut EffectSpawner, view: &SceneView) {
    let is_announcement =
        |event: &Event| matches!(event.kind, EventKind::Played { point: None, .. });
    if !view.sim.report().events.iter().any(is_announcement) {
        spawner.play_sound(view.sim.level().sounds.prompt, None);
    }
}

/// Tells a viewer that their skill was refused.
pub fn play_refusal(spawner: &mut EffectSpawner, view: &SceneView, viewer: FighterId) {
    if let Some(viewer) = view.fighter(viewer) {
        let origin = Origin::Host(host_id(viewer.id), None);
        spawner.play_feedback(view, viewer.character.on.refused, origin, viewer.chest());
    }
}

/// Whether an event plays even if its fighter is not significant. None of these needs a pose.
fn plays_for_any_fighter(kind: &EventKind) -> bool {
    matches!(
        kind,
        EventKind::Hit(_) | EventKind::Block(_) | EventKind::Parry(_) | EventKind::GuardBreak(_)
    )
}

fn play_fighter_event(
    spawner: &mut EffectSpawner,
    view: &SceneView,
    fighter: &FighterRef,
    kind: &EventKind,
) {
    let (on, feet, chest) = (&fighter.character.on, fighter.body.now.position, fighter.chest());
    let host = host_id(fighter.id);
    let entry_of =
        |action, entry: usize| fighter.moveset.moves.get(action)?.timeline.entries.get(entry);
    let on_fighter = |point| CueLocation { origin: Origin::Host(host, None), point };
    let is_viewer = view.viewers.contains(&fighter.id);
    let (feedback, location) = match kind {
        EventKind::Cue { action, entry, .. } => {
            let Some(entry) = entry_of(*action, *entry) else { return };
            let fx = entry.feedback.fx.filter(|_| entry.to.is_none() && entry.shoot.is_none());
            let origin = Origin::Host(host, entry.anchor.clone());
            let anchor = entry.anchor.as_ref().and_then(|_| origin.locate(view));
            let point = anchor.map_or(chest, |transform| transform.translation.into());
            let channel = entry.channel.map(|name| name.wrapping_add(host.0));
            let time_scale = Some(fighter.clock.time.scale());
            let sound = entry.feedback.sound.map(|cue| Sound {
                channel,
                time_scale,
                ..Sound::new(cue, Some(point))
            });
            spawner.effects.play_sound(sound);
            (Feedback { fx, sound: None }, CueLocation { origin, point })
        }
        EventKind::Shot { action, entry, from, to } => {
            if let Some(script) = entry_of(*action, *entry).and_then(|entry| entry.feedback.fx) {
                let origin = CueLocation::fixed(*from, to - from).origin;
                spawner.play(view, script, origin, Some(Target::Point(*to)));
            }
            return;
        }
        EventKind::Hit(hit) if hit.is_over_time => return,
        EventKind::Hit(hit) => (on.hit.or(hit.feedback), CueLocation::of_hit(hit)),
        EventKind::Block(hit) => (on.block, CueLocation::of_hit(hit)),
        EventKind::Parry(hit) => (on.parry, CueLocation::of_hit(hit)),
        EventKind::GuardBreak(hit) => (on.guard_break, CueLocation::of_hit(hit)),
        EventKind::Reflected { point, direction } => {
            (on.reflect, CueLocation::fixed(*point, *direction))
        }
        EventKind::Healed(_) => (on.heal, CueLocation::fixed(chest, Vec3::Z)),
        EventKind::Scenery { point, normal } => {
            (fighter.moveset.scenery, CueLocation::fixed(*point, *normal))
        }
        EventKind::Step => (on.step, on_fighter(feet)),
        EventKind::Land(_) => (on.land, on_fighter(feet)),
        EventKind::Rule(RuleEvent {
            trigger: Trigger::WallBounce | Trigger::GroundBounce, ..
        }) => (on.bounce, on_fighter(chest)),
        EventKind::Rule(RuleEvent { trigger: Trigger::Severed, name, .. }) => {
            let Some((feedback, hook)) = broken_zone(fighter, name.cast()) else { return };
            let anchor =
                Anchor { hook: Some(view.sim.content().name(hook).into()), ..Anchor::default() };
            (feedback, CueLocation { origin: Origin::Host(host, Some(anchor)), point: chest })
        }
        EventKind::Cry => (on.pain, on_fighter(chest)),
        EventKind::Death => {
            let CueLocation { origin, point } = on_fighter(chest);
            return spawner.play_death(view, fighter.id, on.death, origin, point);
        }
        EventKind::Refused { .. } if is_viewer => return play_refusal(spawner, view, fighter.id),
        EventKind::Arrived => (view.sim.level().arrival, CueLocation::fixed(feet, Vec3::Z)),
        _ if is_viewer => return play_level_event(spawner, view, kind),
        _ => return,
    };
    spawner.play_feedback(view, feedback, location.origin, location.point);
}

/// What plays when a zone breaks, and the hook at which its first hurtbox starts.
fn broken_zone(fighter: &FighterRef, name: Id<Zone>) -> Option<(Feedback, Id<Volume>)> {
    let (zones, volumes) = (&fighter.character.zones, &fighter.character.volumes);
    let index = zones.iter().position(|zone| zone.name == name)?;
    let volume = volumes.iter().find(|volume| volume.zone == Some(index))?;
    Some((zones[index].breaks?.feedback, volume.name))
}

/// The simulation files events about the whole level under a player, whoever that is.
fn play_level_event(spawner: &mut EffectSpawner, view: &SceneView, kind: &EventKind) {
    let (content, level) = (view.sim.content(), view.sim.level());
    match *kind {
        EventKind::Gate { gate, is_shut } => {
            let Some((mover, state)) =
                level.movers.get(gate).zip(view.sim.progress().movers.get(gate))
            else {
                return;
            };
            let look =
                mover.gate_look(&content.gate_looks).map(|(look, _)| (look.opens, look.shuts));
            let (opens, shuts) = look.unwrap_or((mover.opens, mover.shuts));
            let feedback = if is_shut { shuts } else { opens };
            // A gate is heard from its doorway, and any other mover from where it has got to.
            let moved = if look.is_some() {
                Affine3A::IDENTITY
            } else {
                mover.frame(state.clock) * mover.placement.inverse()
            };
            spawner.play_sound(feedback.sound, Some((moved * mover.placement).translation.into()));
            let Some(script) = feedback.fx else { return };
            for panel in mover.panels(&content.gate_looks).map(|panel| moved * panel) {
                spawner.play(view, script, Origin::Fixed(panel), None);
            }
        }
        EventKind::Pickup { kind, point, .. } => {
            let feedback = content.pickups.get(kind).map(|pickup| pickup.taken).unwrap_or_default();
            spawner.play_feedback(
                view,
                feedback,
                Origin::Fixed(Affine3A::from_translation(point)),
                point,
            );
        }
        EventKind::RankedUp => spawner.play_sound(level.sounds.rank, None),
        EventKind::LockedOn(_) => spawner.play_sound(level.sounds.lock_on, None),
        EventKind::Won => spawner.play_sound(level.sounds.won, None),
        // Where rivals share the speakers, the winner's sound is the one that plays.
        EventKind::Lost
            if view.viewers.iter().any(|&id| view.sim.outcome_for(id) == Outcome::Won) => {}
        EventKind::Lost => spawner.play_sound(level.sounds.lost, None),
        _ => {}
    }
}
