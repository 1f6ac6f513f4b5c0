//! A fighter's skill cooldowns, cast and companion.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::companion::CompanionState;
use crate::content::moves::Move;
use crate::content::skill::Section;
use crate::content::{Id, Skill};
use crate::physics::{CollisionWorld, Layers};
use crate::sim::FighterRef;
use crate::sim::combat::aim::AimTarget;
use crate::sim::world::timer::{Cooldowns, Timer};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Caster {
    /// The clock of its cooldowns, which hit-stop does not pause.
    age: u32,
    cooldowns: Cooldowns<Skill>,
    pub cast: Option<ActiveCast>,
    pub companion: Option<Box<CompanionState>>,
    /// The number of attacks made so far, which gives each its number.
    pub attacks: u32,
    /// After a refusal, a button that is only being held does not ask again while this runs.
    pub retry_delay: Timer,
}

/// It lasts from being accepted until the caster's last move for it ends.
#[derive(Clone, Serialize, Deserialize)]
pub struct ActiveCast {
    pub attack: u32,
    pub skill: Id<Skill>,
    pub aim: AimTarget,
    /// Radians to either side within which it may pick another target.
    pub angle: f32,
    /// The serial of the move that it belongs to. The cast ends with that move.
    pub action: u32,
    pub started: u32,
    /// The tick of its release, or `None` once it has been released.
    pub release: Option<u32>,
}

impl Caster {
    pub fn advance(&mut self) {
        self.age += 1;
    }

    pub fn clear_cooldowns(&mut self) {
        self.cooldowns.clear();
    }

    pub fn start_cooldown(&mut self, skill: &Skill, ticks: u32) {
        self.cooldowns.start(skill.id, self.age, ticks);
    }

    pub fn set_cooldown(&mut self, skill: &Skill, ticks: u32) {
        self.cooldowns.set(skill.id, self.age, ticks);
    }

    pub fn next_attack(&mut self) -> u32 {
        self.attacks += 1;
        self.attacks
    }

    /// Whether the move with this serial is a cast that has yet to be released.
    pub fn is_waiting_in(&self, action: u32) -> bool {
        self.cast.as_ref().is_some_and(|cast| cast.action == action && cast.release.is_some())
    }

    /// How full the cast bar is. A cast that takes no time has none.
    pub fn progress(&self, tick: u32) -> Option<f32> {
        let cast = self.cast.as_ref()?;
        let total = cast.release?.saturating_sub(cast.started);
        (total > 0).then(|| (tick - cast.started) as f32 / total as f32)
    }
}

impl FighterRef<'_> {
    /// Ticks until a skill has cooled down. An edit or a status that shortens its cooldown counts at
    /// once.
    pub fn skill_cooldown_left(&self, skill: &Skill) -> u32 {
        let left = self.caster.cooldowns.remaining(skill.id, self.caster.age);
        if left == 0 { 0 } else { left.min(self.scaled_cooldown(skill.cooldown)) }
    }

    /// Ticks until the moves or skills that have a name have all cooled down. A move that is playing
    /// has all of its cooldown to come.
    pub fn cooldown_of(&self, name: Id<Move>) -> u32 {
        let named = self.moveset.moves.iter().filter(|(id, it)| it.is_named_by(*id, name));
        let left = named.map(|(id, definition)| {
            let of_skill = definition.skill.as_ref().map_or(0, |it| self.skill_cooldown_left(it));
            let playing = self.playing().filter(|playing| playing.active.action == id);
            let to_come = playing.map_or(0, |playing| {
                playing.active.cooldown.unwrap_or_else(|| self.scaled_cooldown(definition.cooldown))
            });
            self.move_state.cooldown_left(id, definition, self.clock.now).max(of_skill).max(to_come)
        });
        left.max().unwrap_or(0)
    }

    pub fn can_cast(&self, skill: &Skill) -> bool {
        self.skill_cooldown_left(skill) == 0
            && self.counters.mana().value >= self.mana_cost(skill.mana)
    }

    /// Where a section's projectiles start: the hand, or the chest if the hand is through a wall.
    pub fn hand(
        &self,
        section: &Section,
        is_by_companion: bool,
        collision: &CollisionWorld,
    ) -> Vec3 {
        let companion =
            self.caster.companion.as_ref().filter(|_| is_by_companion || section.by_companion);
        let hand = companion.map(|companion| companion.position).unwrap_or_else(|| {
            let (hierarchy, start) = (&self.moveset.rig.hierarchy, &section.composer.fly_start);
            self.with_pose(1.0, |posed| {
                start.resolve(hierarchy, &posed.world, self.height()).translation.into()
            })
        });
        if collision.blocks_line(Layers::ATTACKS, self.chest(), hand) { self.chest() } else { hand }
    }
}
