//! What the level has to tell the player, the picture and the bot.

use glam::Vec3;

use super::outcome::FADE_TICKS;
use super::progress::{Progress, Since};
use super::spawning;
use super::steps::is_ripe;
use crate::content::character::Role;
use crate::content::level::{Banner, Cutscene, PlayerAction, PlotStep, Timed};
use crate::content::{Cue, Id, Phrase};
use crate::math::FloatOps;
use crate::sim::combat::pain::Pain;
use crate::sim::combat::targeting;
use crate::sim::combat::vitals::Vitals;
use crate::sim::world::fighter::Identity;
use crate::sim::{Event, EventKind, Message, Outcome, Sim};

/// Something that the level is showing.
#[derive(Clone, Copy)]
pub struct Showing<'a, T> {
    pub what: &'a T,
    /// Ticks so far, and in all.
    pub age: u32,
    pub life: u32,
}

impl Sim {
    pub fn progress(&self) -> &Progress {
        &self.state.progress
    }

    pub fn prompt(&self) -> Option<Showing<'_, Phrase>> {
        self.showing(self.progress().prompt, |beat| &beat.prompt)
    }

    pub fn banner(&self) -> Option<Showing<'_, Banner>> {
        self.showing(self.progress().banner, |beat| &beat.banner)
    }

    /// While there is one nobody thinks, the player cannot be hurt, and the run's clock stands.
    pub fn cutscene(&self) -> Option<Showing<'_, Cutscene>> {
        self.showing(self.progress().cutscene, |beat| &beat.cutscene)
    }

    /// How dark the picture is between levels, from 0 to 1.
    pub fn fade(&self) -> f32 {
        let share = |since: u32| ((self.tick() - since) as f32 / FADE_TICKS as f32).at_most(1.0);
        let Progress { arrived, leaving, .. } = *self.progress();
        leaving.map(share).or(arrived.map(|since| 1.0 - share(since))).unwrap_or(0.0)
    }

    /// Whether the last tick was the first of a level that follows another.
    pub fn has_just_arrived(&self) -> bool {
        self.progress().arrived == Some(self.tick())
    }

    /// What a beat has put on in place of the level's own music.
    pub fn music(&self) -> Option<Id<Cue>> {
        self.level().plot.get(self.progress().music?)?.music?
    }

    /// Where the player should go: to what the next step waits for or, while no foe is in sight,
    /// to the nearest.
    pub fn goal(&self) -> Option<Vec3> {
        let (level, progress, fighters) = (self.level(), self.progress(), self.fighters());
        let is_over = self.outcome() != Outcome::Running || progress.leaving.is_some();
        let me = fighters.get(self.player()).filter(|_| !is_over && !level.practice)?;
        let step = level.plot[..level.step_count].get(progress.steps_run);
        let step =
            step.filter(|step| is_ripe(self, &step.when, progress.waits[progress.steps_run]));
        let place = step.and_then(|PlotStep { when, .. }| {
            let lying = progress.pickups.iter().find(|lying| Some(lying.kind) == when.taken);
            let wanted = when.taken.filter(|&kind| !progress.has_taken(kind));
            let bearer = wanted.and_then(|kind| {
                fighters
                    .iter()
                    .find(|seen| seen.identity.drops == Some(kind) && seen.vitals.is_alive())
            });
            let bearer = bearer.map(|seen| seen.body.now.position);
            lying.map(|lying| lying.position).or(bearer).or(when.reach.map(|area| area.centre))
        });
        let (range, around) = (me.character.movement.lock_range.0, self.aim_context().around);
        if place.is_some() || targeting::foes_in_sight(&me, range, around).next().is_some() {
            return place;
        }
        let foes = self.grid.proxies.iter().filter(|proxy| proxy.is_foe_of(me.identity.faction));
        let distance = |place: &Vec3| place.distance(me.body.now.position);
        foes.map(|proxy| proxy.position).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Of the player's, with those who wait for room to arrive. Props do not count.
    pub fn foes_left(&self) -> u32 {
        let (level, arrivals) = (self.level(), self.progress().arrivals.iter());
        let foes = arrivals.filter(|arrivals| {
            let group = spawning::groups(level).nth(arrivals.group as usize);
            group.is_some_and(|group| group.is_foe(&self.content, level))
        });
        foes.fold(self.foes_present(), |all, arrivals| all.saturating_add(arrivals.count))
    }

    pub(super) fn foes_present(&self) -> u32 {
        let mut fighters = self.state.world.query::<(&Identity, &Vitals)>();
        let Ok(me) = self.state.world.get::<&Identity>(self.player().entity) else { return 0 };
        let fights = |own: &Identity| {
            self.content.characters.get(own.character).is_some_and(|own| own.role != Role::Prop)
        };
        let is_foe = |(other, vitals): &(&Identity, &Vitals)| {
            other.faction.opposes(me.faction) && vitals.is_alive() && fights(other)
        };
        if fights(&me) { fighters.iter().filter(is_foe).count() as u32 } else { 0 }
    }

    /// What the player has done, if the event tells of that.
    pub(in crate::sim) fn deed(&self, event: &Event) -> Option<PlayerAction> {
        let (player, is_own) = (self.player(), event.fighter == self.player());
        let is_victim = || {
            let pain = self.state.world.get::<&Pain>(event.fighter.entity);
            pain.is_ok_and(|pain| pain.attacker.is_some_and(|by| by.0 == player)) && {
                let fighters = self.fighters();
                let pair = fighters.get(event.fighter).zip(fighters.get(player));
                pair.is_some_and(|(victim, me)| victim.is_hostile_to(&me))
            }
        };
        match &event.kind {
            EventKind::Hit(impact) if impact.attacker == Some(player) && !impact.is_over_time => {
                is_victim().then_some(PlayerAction::Hit)
            }
            EventKind::Death => is_victim().then_some(PlayerAction::Kill),
            EventKind::HighPain => is_victim().then_some(PlayerAction::HighPain),
            _ if !is_own => None,
            EventKind::Combo(_) => Some(PlayerAction::Combo),
            EventKind::Parry(_) | EventKind::Reflected { .. } => Some(PlayerAction::Parry),
            EventKind::Block(_) => Some(PlayerAction::Block),
            EventKind::LockedOn(_) => Some(PlayerAction::LockOn),
            EventKind::WeaponSwitched(_) => Some(PlayerAction::SwitchWeapon),
            EventKind::Message(letter) => {
                matches!(letter.message, Message::CastStarted { .. }).then_some(PlayerAction::Cast)
            }
            _ => None,
        }
    }

    pub(super) fn is_player_alive(&self) -> bool {
        self.state.world.get::<&Vitals>(self.player().entity).is_ok_and(|own| own.is_alive())
    }

    pub(super) fn player_position(&self) -> Option<Vec3> {
        self.with_fighters(|fighters| fighters.get(self.player()).map(|me| me.body.now.position))
    }

    fn showing<T>(
        &self,
        since: Option<Since>,
        part: fn(&PlotStep) -> &Option<Timed<T>>,
    ) -> Option<Showing<'_, T>> {
        let Timed { what, life } = part(self.level().plot.get(since?.beat)?).as_ref()?;
        let age = self.tick() - since?.tick;
        (age < *life).then_some(Showing { what, age, life: *life })
    }
}
