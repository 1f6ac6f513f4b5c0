//! The effects that last for as long as something in the fight's state does.
//!
//! They follow the state and not the events, so that no way of ending a thing leaves its effect on.

use std::collections::HashMap;

use glam::{Affine3A, Quat, Vec3};

use super::cast::{Cast, host_id};
use super::nearby::is_crowded;
use super::stagehand::Stagehand;
use crate::anim::Anchor;
use crate::content::fx::Script;
use crate::content::skill::Targeting;
use crate::content::{Id, Skill};
use crate::fx::{Handle, HostId, Origin, placed};
use crate::sim::{AimTarget, FighterRef, Sim};

/// Metres above the ground at which a mark lies.
const MARK_HEIGHT: f32 = 0.03;
/// Metres from the camera, in a crowd.
const FARTHEST_MARK: f32 = 40.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Reason {
    /// It is part of the character, or of something that ails it.
    Worn,
    /// Of which move, and which entry.
    Window(u32, usize),
    Companion,
    /// Of which attack. A preview takes the number of the attack that it would become.
    Mark(u32),
    /// It is part of the level, at this place, and it is this one of all that have stood there.
    Placed([u32; 3], u32),
}

/// Whose, why, and what.
type Key = (u32, Reason, Id<Script>);

#[derive(Default)]
pub struct Kept {
    running: HashMap<Key, Handle>,
    wanted: Vec<(Key, Origin)>,
}

impl Kept {
    /// Finds what should be playing, and moves what already is.
    pub fn steer(&mut self, hand: &mut Stagehand, sim: &Sim, cast: &Cast) {
        self.wanted.clear();
        self.want_of_level(sim);
        cast.lit().for_each(|seen| self.want_of(sim, &seen));
        for ((who, attack), skill, sight) in sim.bound_casts() {
            if !is_crowded(sim) || sight.point.distance(cast.camera.position) < FARTHEST_MARK {
                self.want_mark(sim, (who.serial, attack), skill, sight);
            }
        }
        if let Some(me) = cast.fighter(sim.player())
            && let Some(skill) = readied(&me)
        {
            let sight = sim.aim_context().pick(&me, skill, 0.0);
            self.want_mark(sim, (me.id.serial, me.caster.attacks + 1), skill, sight);
        }
        for (key, origin) in &self.wanted {
            if let (Some(&handle), Origin::Carried(frame, _)) = (self.running.get(key), origin) {
                hand.effects.carry(handle, *frame, None);
            }
        }
    }

    pub fn settle(&mut self, hand: &mut Stagehand, sim: &Sim, cast: &Cast) {
        let mut stale = std::mem::take(&mut self.running);
        for (key, origin) in self.wanted.drain(..) {
            let start =
                || stale.remove(&key).unwrap_or_else(|| hand.play(sim, cast, key.2, origin, None));
            self.running.entry(key).or_insert_with(start);
        }
        for ((serial, reason, _), handle) in stale {
            // Its dye takes over at once, and the two together would tint it twice.
            let has_left_the_light = reason == Reason::Worn
                && cast.limelight.with_serial(serial).is_none()
                && cast.with_id(HostId(serial.into())).is_some();
            if has_left_the_light { hand.effects.cut(handle) } else { hand.effects.stop(handle) }
        }
    }

    fn want_of_level(&mut self, sim: &Sim) {
        let (content, level, progress) = (sim.content(), sim.level(), sim.progress());
        let mut want = |owner: usize, turn: u32, script, frame: Affine3A| {
            let reason = Reason::Placed(frame.translation.to_array().map(f32::to_bits), turn);
            self.wanted.push(((owner as u32, reason, script), Origin::Fixed(frame)));
        };
        for (index, &(script, frame)) in level.effects.iter().enumerate() {
            want(index, 0, script, frame);
        }
        for (index, (beat, watch)) in level.plot.iter().zip(&progress.waits).enumerate() {
            let effects = beat.effects.iter().filter(|_| watch.runs > 0);
            effects.for_each(|&(script, frame)| want(index, watch.runs, script, frame));
        }
        for (gate, _) in level.gates.iter().zip(&progress.gates).filter(|(_, own)| own.is_shut) {
            let look = gate.look.and_then(|look| content.gate_looks.get(look));
            if let Some((look, script)) = look.zip(look.and_then(|look| look.fx)) {
                gate.panels(look).for_each(|frame| want(0, 0, script, frame));
            }
        }
        for lying in &progress.pickups {
            if let Some(script) = content.pickups.get(lying.kind).and_then(|own| own.fx) {
                want(0, lying.serial, script, Affine3A::from_translation(lying.position));
            }
        }
    }

    fn want_of(&mut self, sim: &Sim, seen: &FighterRef) {
        let (content, host) = (sim.content(), host_id(seen.id));
        let mut want = |reason, script: Option<Id<Script>>, origin: &dyn Fn() -> Origin| {
            self.wanted.extend(script.map(|script| ((seen.id.serial, reason, script), origin())));
        };
        let at_feet = || Origin::Host(host, None);
        want(Reason::Worn, seen.character.worn_fx, &at_feet);
        want(
            Reason::Worn,
            sim.level().ambience.player_fx.filter(|_| seen.id == sim.player()),
            &at_feet,
        );
        for script in seen.status_effects.wound_effects() {
            want(Reason::Worn, script, &|| Origin::Host(host, Some(Anchor::default())));
        }
        seen.status_effects.slow_effects().for_each(|script| want(Reason::Worn, script, &at_feet));
        if let Some(playing) = seen.playing() {
            for (index, entry) in playing.entries(playing.active.open) {
                let origin = || Origin::Host(host, entry.anchor.clone());
                want(Reason::Window(playing.active.serial, index), entry.show.fx, &origin);
            }
        }
        if let Some(familiar) = &seen.caster.companion {
            let frame = placed(familiar.position, Quat::from_rotation_y(seen.body.now.yaw), 1.0);
            let script = familiar.definition(content).map(|own| own.fx);
            want(Reason::Companion, script, &|| Origin::Carried(frame, None));
        }
    }

    fn want_mark(
        &mut self,
        sim: &Sim,
        (caster, attack): (u32, u32),
        skill: &Skill,
        sight: AimTarget,
    ) {
        let Some((script, radius)) = skill.mark else { return };
        let point = sight.place(sim.grid()) + Vec3::Y * MARK_HEIGHT;
        let origin = Origin::Carried(placed(point, Quat::IDENTITY, radius), None);
        self.wanted.push(((caster, Reason::Mark(attack), script), origin));
    }
}

/// The ground skill whose button is down, and which letting go would cast.
fn readied<'a>(me: &FighterRef<'a>) -> Option<&'a Skill> {
    let held = me.controls.history.held();
    let inputs = me
        .moveset
        .inputs
        .iter()
        .filter(|(input, _)| input.is_release() && held.has(input.trigger()));
    let mut skills = inputs.filter_map(|&(_, action)| {
        me.moveset.moves.get(action).filter(|own| me.is_ready_for(action, own))?.skill.as_deref()
    });
    skills.find(|skill| skill.target == Targeting::Ground && me.vitals.is_alive())
}
