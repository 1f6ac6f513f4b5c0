//! Starts the effects and sounds that the fight's events and messages call for.

use glam::{Affine3A, Vec3};

use super::cast::{Cast, host_id};
use super::kept::Kept;
use super::missiles::Followers;
use super::nearby::is_crowded;
use super::stagehand::{FULL_POWER, Stagehand};
use crate::content::Show;
use crate::fx::{Composers, Effects, HostId, Order, Origin, Sound, Target};
use crate::math::facing;
use crate::sim::{
    AttackDefinition, Event, EventKind, FighterRef, HitEvent, Message, Release, Sim, Timing,
};

/// Sounds kept for a frame that is slow to come.
const MAX_WAITING: usize = 256;

#[derive(Default)]
pub struct Shows {
    hand: Stagehand,
    sounds: Vec<Sound>,
    kept: Kept,
    followers: Followers,
    composers: Composers,
    has_ticked: bool,
}

impl Shows {
    pub fn effects(&self) -> &Effects {
        &self.hand.effects
    }

    pub fn tick(&mut self, sim: &Sim, cast: &Cast) {
        let (scripts, hand) = (&sim.content().scripts, &mut self.hand);
        hand.begin_tick();
        self.kept.steer(hand, sim, cast);
        self.followers.steer(hand, sim);
        self.composers.steer(sim.tick(), &mut hand.effects, cast);
        hand.effects.tick(scripts, cast);

        if !std::mem::replace(&mut self.has_ticked, true) {
            self.followers.adopt(hand, sim, cast);
            self.adopt_shots(sim);
        }
        self.kept.settle(&mut self.hand, sim, cast);
        sim.inbox(sim.player()).for_each(|message| self.hear(sim, cast, message));
        self.composers.settle(sim.tick(), &mut self.hand.effects, scripts, cast);
        for event in &sim.report().events {
            if let EventKind::ProjectileCue(cue) = &event.kind {
                self.followers.show(&mut self.hand, (sim, cast), cue, false);
            } else if (cast.limelight.has(event.fighter) || carries_far(&event.kind))
                && let Some(seen) = cast.fighter(event.fighter)
            {
                self.show_event(sim, cast, &seen, event);
            }
        }
        self.sounds.extend(self.hand.effects.take_sounds());
        self.sounds.drain(..self.sounds.len().saturating_sub(MAX_WAITING));
    }

    pub fn reset(&mut self) {
        let mut effects = std::mem::take(&mut self.hand.effects);
        effects.reset();
        *self = Self::default();
        self.hand.effects = effects;
    }

    pub fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.sounds)
    }

    /// What happens to the level as a whole is filed under the player.
    fn show_level(&mut self, sim: &Sim, cast: &Cast, what: &EventKind) {
        let (content, level) = (sim.content(), sim.level());
        match *what {
            EventKind::StepRan(index) => {
                let Some(beat) = level.plot.get(index) else { return };
                let prompts = beat.prompt.as_ref().is_some_and(|prompt| prompt.life > 0);
                self.hand.sound(beat.sound.or(level.sounds.prompt.filter(|_| prompts)), None);
            }
            EventKind::Gate { gate, is_shut } => {
                let Some(gate) = level.gates.get(gate) else { return };
                let Some(look) = gate.look.and_then(|id| content.gate_looks.get(id)) else {
                    return;
                };
                let show = if is_shut { look.shuts } else { look.opens };
                self.hand.sound(show.sound, Some(gate.frame.translation.into()));
                for (script, frame) in gate.panels(look).filter_map(|at| Some((show.fx?, at))) {
                    self.hand.play(sim, cast, script, Origin::Fixed(frame), None);
                }
            }
            EventKind::Pickup { kind, point } => {
                let show = content.pickups.get(kind).map(|own| own.taken).unwrap_or_default();
                let origin = Origin::Fixed(Affine3A::from_translation(point));
                self.hand.show(sim, cast, show, origin, point);
            }
            EventKind::RankedUp => self.hand.sound(level.sounds.rank, None),
            EventKind::LockedOn(_) => self.hand.sound(level.sounds.lock_on, None),
            EventKind::Won => self.hand.sound(level.sounds.won, None),
            EventKind::Lost => self.hand.sound(level.sounds.lost, None),
            _ => {}
        }
    }

    fn hear(&mut self, sim: &Sim, cast: &Cast, message: &Message) {
        match *message {
            Message::AttackReleased(ref release) => {
                let is_lit = cast.limelight.with_serial(release.caster).is_some();
                if is_lit || !is_crowded(sim) || self.hand.admits(cast, release.point) {
                    self.compose(sim, release);
                }
            }
            Message::CastInterrupted { caster, attack, tick } => {
                self.composers.cancel(HostId(caster.into()), attack, tick);
                if let Some(seen) = cast.with_id(HostId(caster.into())) {
                    let origin = Origin::Fixed(Affine3A::from_translation(seen.chest()));
                    self.hand.show(sim, cast, seen.character.on.interrupted, origin, seen.chest());
                }
            }
            Message::CastRejected { .. } => self.refuse(sim, cast),
            _ => {}
        }
    }

    fn compose(&mut self, sim: &Sim, release: &Release) {
        for shot in &release.shots {
            let ids = (release.caster, release.attack);
            self.order(sim, (release.recipe, release.by_companion), ids, release.point, *shot);
        }
    }

    /// After a rewind, shows the shots that were released before it.
    fn adopt_shots(&mut self, sim: &Sim) {
        let is_news = |caster, attack, recipe| {
            sim.inbox(sim.player()).any(|message| {
                matches!(message, Message::AttackReleased(own) if (own.caster, own.attack, own.recipe) == (caster, attack, recipe))
            })
        };
        for shot in sim.scheduled_shots() {
            let (own, credit) = (shot.attack, shot.attack.credit);
            if !is_news(own.caster.serial, credit.attack, credit.recipe) {
                self.order(
                    sim,
                    (credit.recipe, own.is_companions),
                    (own.caster.serial, credit.attack),
                    own.sight.point,
                    shot.timing(),
                );
            }
        }
    }

    /// What launches real projectiles is shown by their own cues instead.
    fn order(
        &mut self,
        sim: &Sim,
        (recipe, by_companion): (AttackDefinition, bool),
        (caster, attack): (u32, u32),
        point: Vec3,
        shot: Timing,
    ) {
        let content = sim.content();
        let launches = recipe.section(content).is_some_and(|own| own.launch.is_some());
        let Some(composer) = recipe.composer(content).filter(|_| !launches) else { return };
        self.composers.play(Order {
            composer: composer.clone(),
            caster: HostId(caster.into()),
            attack,
            by_companion,
            target: shot
                .target
                .map_or(Target::Point(point), |own| Target::Host(HostId(own.into()))),
            launch: shot.launch_tick,
            impact: shot.impact_tick,
            power: recipe.skill(content).map_or(FULL_POWER, |skill| skill.level.into()),
            seed: self.hand.seed(sim),
        });
    }

    fn refuse(&mut self, sim: &Sim, cast: &Cast) {
        if let Some(me) = cast.fighter(sim.player()) {
            self.hand.show(
                sim,
                cast,
                me.character.on.refused,
                Origin::Host(host_id(me.id), None),
                me.chest(),
            );
        }
    }

    fn show_event(&mut self, sim: &Sim, cast: &Cast, seen: &FighterRef, event: &Event) {
        let (on, feet, chest) = (&seen.character.on, seen.body.now.position, seen.chest());
        let entry_of =
            |action, entry: usize| seen.moveset.moves.get(action)?.timeline.entries.get(entry);
        let at = |point, way| {
            (Origin::Fixed(Affine3A::from_rotation_translation(facing(way), point)), point)
        };
        let at_impact = |impact: &HitEvent| at(impact.point, impact.direction);
        let on_fighter = (Origin::Host(host_id(seen.id), None), chest);
        let is_player = seen.id == sim.player();
        let (show, (origin, point)) = match &event.kind {
            EventKind::Cue { action, entry } => {
                let Some(entry) = entry_of(*action, *entry) else { return };
                let fx = entry.show.fx.filter(|_| entry.to.is_none() && entry.shoot.is_none());
                let origin = Origin::Host(host_id(seen.id), entry.anchor.clone());
                let hooked = entry.anchor.as_ref().and_then(|_| origin.locate(cast));
                let point = hooked.map_or(chest, |frame| frame.translation.into());
                let channel = entry.channel.map(|name| name.wrapping_add(host_id(seen.id).0));
                let sound =
                    entry.show.sound.map(|cue| Sound { channel, ..Sound::of(cue, Some(point)) });
                self.hand.effects.sound(sound);
                (Show { fx, sound: None }, (origin, point))
            }
            EventKind::Shot { action, entry, from, to } => {
                if let Some(script) = entry_of(*action, *entry).and_then(|entry| entry.show.fx) {
                    self.hand.play(
                        sim,
                        cast,
                        script,
                        at(*from, to - from).0,
                        Some(Target::Point(*to)),
                    );
                }
                return;
            }
            EventKind::Hit(impact) if impact.is_over_time => return,
            EventKind::Hit(impact) => (on.hit.or(impact.show), at_impact(impact)),
            EventKind::Block(impact) => (on.block, at_impact(impact)),
            EventKind::Parry(impact) => (on.parry, at_impact(impact)),
            EventKind::GuardBreak(impact) => (on.guard_break, at_impact(impact)),
            EventKind::Reflected { point, direction } => (on.reflect, at(*point, *direction)),
            EventKind::Healed(_) => (on.heal, at(chest, Vec3::Z)),
            EventKind::Scenery { point, normal } => (seen.moveset.scenery, at(*point, *normal)),
            EventKind::Step => (on.step, (on_fighter.0, feet)),
            EventKind::Land => (on.land, (on_fighter.0, feet)),
            EventKind::Cry => (on.pain, on_fighter),
            EventKind::Death => (on.death, on_fighter),
            EventKind::Refused { .. } if is_player => return self.refuse(sim, cast),
            EventKind::Arrived => (sim.level().arrival, at(feet, Vec3::Z)),
            what if is_player => return self.show_level(sim, cast, what),
            _ => return,
        };
        self.hand.show(sim, cast, show, origin, point);
    }
}

/// Whether it may be shown for a fighter who is out of the limelight. None of these needs a pose.
fn carries_far(what: &EventKind) -> bool {
    matches!(
        what,
        EventKind::Hit(_) | EventKind::Block(_) | EventKind::Parry(_) | EventKind::GuardBreak(_)
    )
}
