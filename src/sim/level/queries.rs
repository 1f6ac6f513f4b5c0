//! Where a player should go next, and how many foes are left.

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
use crate::sim::{Event, EventKind, FighterId, Message, Outcome, Sim};

/// A prompt, a banner or a cutscene that the level is showing.
#[derive(Clone, Copy)]
pub struct Showing<'a, T> {
    pub what: &'a T,
    /// The ticks that it has been shown for, and its total duration.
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

    /// During a cutscene the AI is paused, players cannot be hurt, and the run's clock is stopped.
    pub fn cutscene(&self) -> Option<Showing<'_, Cutscene>> {
        self.showing(self.progress().cutscene, |beat| &beat.cutscene)
    }

    /// How far the screen has faded out between levels, from 0 to 1.
    pub fn fade(&self) -> f32 {
        let share = |since: u32| ((self.tick() - since) as f32 / FADE_TICKS as f32).at_most(1.0);
        let Progress { arrived, leaving, .. } = *self.progress();
        leaving.map(share).or(arrived.map(|since| 1.0 - share(since))).unwrap_or(0.0)
    }

    /// Whether the last tick was the first of a level that follows another.
    pub fn has_just_arrived(&self) -> bool {
        self.progress().arrived == Some(self.tick())
    }

    /// The music that the plot has chosen in place of the level's own.
    pub fn music(&self) -> Option<Id<Cue>> {
        self.level().plot.get(self.progress().music?)?.music?
    }

    /// Where a player should go: to what the next step waits for or, while no foe is in sight, to
    /// the nearest foe.
    pub fn goal(&self, player: FighterId) -> Option<Vec3> {
        let (level, progress, fighters) = (self.level(), self.progress(), self.fighters());
        let is_over = self.outcome() != Outcome::Running || progress.leaving.is_some();
        let me = fighters.get(player).filter(|_| !is_over && !level.practice)?;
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

    /// The lead player's foes, with those who wait for room to arrive. Props do not count.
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
        let Some(me) = self.identity_of(self.lead_player()) else { return 0 };
        let fights = |own: &Identity| {
            self.content.characters.get(own.character).is_some_and(|own| own.role != Role::Prop)
        };
        let is_foe = |(other, vitals): &(&Identity, &Vitals)| {
            other.faction.opposes(me.faction) && vitals.is_alive() && fights(other)
        };
        if fights(&me) { fighters.iter().filter(is_foe).count() as u32 } else { 0 }
    }

    /// The player and the action that an event reports, if it reports one.
    #[inline]
    pub(in crate::sim) fn player_action(&self, event: &Event) -> Option<(FighterId, PlayerAction)> {
        let by_attacker = |action| Some((self.last_player_to_hit(event.fighter)?, action));
        let action = match &event.kind {
            EventKind::Hit(hit) => {
                let attacker =
                    hit.attacker.filter(|&id| self.is_player(id) && !hit.is_over_time)?;
                return self
                    .are_hostile(attacker, event.fighter)
                    .then_some((attacker, PlayerAction::Hit));
            }
            EventKind::Death => return by_attacker(PlayerAction::Kill),
            EventKind::HighPain => return by_attacker(PlayerAction::HighPain),
            _ if !self.is_player(event.fighter) => return None,
            EventKind::Combo(_) => PlayerAction::Combo,
            EventKind::Parry(_) | EventKind::Reflected { .. } => PlayerAction::Parry,
            EventKind::Block(_) => PlayerAction::Block,
            EventKind::LockedOn(_) => PlayerAction::LockOn,
            EventKind::WeaponSwitched(_) => PlayerAction::SwitchWeapon,
            EventKind::Message(addressed)
                if matches!(addressed.message, Message::CastStarted { .. }) =>
            {
                PlayerAction::Cast
            }
            _ => return None,
        };
        Some((event.fighter, action))
    }

    /// The victim's last attacker, if that is a hostile player.
    fn last_player_to_hit(&self, victim: FighterId) -> Option<FighterId> {
        let (attacker, _) = self.state.world.get::<&Pain>(victim.entity).ok()?.attacker?;
        (self.is_player(attacker) && self.are_hostile(attacker, victim)).then_some(attacker)
    }

    fn are_hostile(&self, one: FighterId, other: FighterId) -> bool {
        self.with_fighters(|fighters| {
            let pair = fighters.get(one).zip(fighters.get(other));
            pair.is_some_and(|(one, other)| one.is_hostile_to(&other))
        })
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
