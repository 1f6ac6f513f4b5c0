//! What the level has to tell the player, the picture and the bot.

use glam::Vec3;

use super::beats::is_ripe;
use super::muster;
use super::progress::{Progress, Since};
use super::verdict::CURTAIN;
use crate::content::character::Role;
use crate::content::level::{Banner, Beat, Deed, Shot, Timed};
use crate::content::{Cue, Id, Phrase};
use crate::math::FloatOps;
use crate::sim::fighter::Fighter;
use crate::sim::pain::Pain;
use crate::sim::vitals::Vitals;
use crate::sim::{Event, Message, Sim, Verdict, What, aim};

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
    pub fn shot(&self) -> Option<Showing<'_, Shot>> {
        self.showing(self.progress().shot, |beat| &beat.shot)
    }

    /// How dark the picture is between levels, from 0 to 1.
    pub fn curtain(&self) -> f32 {
        let share = |since: u32| ((self.tick() - since) as f32 / CURTAIN as f32).at_most(1.0);
        let Progress { arrived, leaving, .. } = *self.progress();
        leaving.map(share).or(arrived.map(|since| 1.0 - share(since))).unwrap_or(0.0)
    }

    /// Whether the last tick was the first of a level that follows another.
    pub fn has_just_arrived(&self) -> bool {
        self.progress().arrived == Some(self.tick())
    }

    /// What a beat has put on in place of the level's own music.
    pub fn music(&self) -> Option<Id<Cue>> {
        self.level().beats.get(self.progress().music?)?.music?
    }

    /// Where the player should go: to what the next step waits for or, while no foe is in sight,
    /// to the nearest.
    pub fn goal(&self) -> Option<Vec3> {
        let (level, progress, roster) = (self.level(), self.progress(), self.roster());
        let is_over = self.verdict() != Verdict::Running || progress.leaving.is_some();
        let me = roster.get(self.player()).filter(|_| !is_over && !level.practice)?;
        let step = level.beats[..level.steps].get(progress.steps_run);
        let step =
            step.filter(|step| is_ripe(self, &step.when, progress.watches[progress.steps_run]));
        let place = step.and_then(|Beat { when, .. }| {
            let lying = progress.pickups.iter().find(|lying| Some(lying.kind) == when.taken);
            let wanted = when.taken.filter(|&kind| !progress.has_taken(kind));
            let bearer = wanted.and_then(|kind| {
                roster
                    .iter()
                    .find(|seen| seen.fighter.drops == Some(kind) && seen.vitals.is_alive())
            });
            let bearer = bearer.map(|seen| seen.body.now.position);
            lying.map(|lying| lying.position).or(bearer).or(when.reach.map(|area| area.centre))
        });
        let (range, around) = (me.character.movement.lock_range.0, self.outlook().around);
        if place.is_some() || aim::foes_in_sight(&me, range, around).next().is_some() {
            return place;
        }
        let foes = self.grid.spots.iter().filter(|spot| spot.is_foe_of(me.fighter.faction));
        let distance = |place: &Vec3| place.distance(me.body.now.position);
        foes.map(|spot| spot.position).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Of the player's, with those who wait for room to arrive. Props do not count.
    pub fn foes_left(&self) -> u32 {
        let (level, arrivals) = (self.level(), self.progress().arrivals.iter());
        let foes = arrivals.filter(|arrivals| {
            let group = muster::groups(level).nth(arrivals.group as usize);
            group.is_some_and(|group| group.is_foe(&self.content, level))
        });
        foes.fold(self.foes_present(), |all, arrivals| all.saturating_add(arrivals.count))
    }

    pub(super) fn foes_present(&self) -> u32 {
        let mut fighters = self.state.world.query::<(&Fighter, &Vitals)>();
        let Ok(me) = self.state.world.get::<&Fighter>(self.player().entity) else { return 0 };
        let fights = |own: &Fighter| {
            self.content.characters.get(own.character).is_some_and(|own| own.role != Role::Prop)
        };
        let is_foe = |(other, vitals): &(&Fighter, &Vitals)| {
            other.faction.opposes(me.faction) && vitals.is_alive() && fights(other)
        };
        if fights(&me) { fighters.iter().filter(is_foe).count() as u32 } else { 0 }
    }

    /// What the player has done, if the event tells of that.
    pub(in crate::sim) fn deed(&self, event: &Event) -> Option<Deed> {
        let (player, is_own) = (self.player(), event.who == self.player());
        let is_victim = || {
            let pain = self.state.world.get::<&Pain>(event.who.entity);
            pain.is_ok_and(|pain| pain.attacker.is_some_and(|by| by.0 == player)) && {
                let roster = self.roster();
                let pair = roster.get(event.who).zip(roster.get(player));
                pair.is_some_and(|(victim, me)| victim.is_hostile_to(&me))
            }
        };
        match &event.what {
            What::Hit(impact) if impact.attacker == Some(player) && !impact.is_lingering => {
                is_victim().then_some(Deed::Hit)
            }
            What::Death => is_victim().then_some(Deed::Kill),
            What::HighPain => is_victim().then_some(Deed::HighPain),
            _ if !is_own => None,
            What::Combo(_) => Some(Deed::Combo),
            What::Parry(_) | What::Reflected { .. } => Some(Deed::Parry),
            What::Block(_) => Some(Deed::Block),
            What::LockedOn(_) => Some(Deed::LockOn),
            What::WeaponSwitched(_) => Some(Deed::SwitchWeapon),
            What::Letter(letter) => {
                matches!(letter.message, Message::CastStarted { .. }).then_some(Deed::Cast)
            }
            _ => None,
        }
    }

    pub(super) fn is_player_alive(&self) -> bool {
        self.state.world.get::<&Vitals>(self.player().entity).is_ok_and(|own| own.is_alive())
    }

    pub(super) fn player_position(&self) -> Option<Vec3> {
        self.with_roster(|roster| roster.get(self.player()).map(|me| me.body.now.position))
    }

    fn showing<T>(
        &self,
        since: Option<Since>,
        part: fn(&Beat) -> &Option<Timed<T>>,
    ) -> Option<Showing<'_, T>> {
        let Timed { what, life } = part(self.level().beats.get(since?.beat)?).as_ref()?;
        let age = self.tick() - since?.tick;
        (age < *life).then_some(Showing { what, age, life: *life })
    }
}
