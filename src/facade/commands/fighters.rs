//! The commands that hurt, move, add and remove fighters.

use super::{Commands, MAX_MEASURE, NOBODY, count, radians, vector, within};
use crate::content::damage::Damage;
use crate::content::rulebook::NameKind;
use crate::facade::error::{Error, unknown};
use crate::facade::{FighterId, World};
use crate::sim::{Command, Side};

impl Commands<'_> {
    /// Deals damage that has no attacker, and that no guard or resistance reduces.
    pub fn hurt(&mut self, fighter: FighterId, amount: u32) {
        self.queue.push(Command::Hurt { fighter: fighter.0, amount });
    }

    /// Deals damage of a type, such as `"normal"` or `"fire"`, as a rule's `damage` does.
    /// Resistances, stats and rules apply to it, and `by` is credited with it.
    pub fn damage(
        &mut self,
        fighter: FighterId,
        amount: u32,
        damage_type: &str,
        by: Option<FighterId>,
    ) -> Result<(), Error> {
        let (kind, amount) = (self.id(NameKind::DamageType, damage_type)?, amount as f32);
        self.push(Command::Damage {
            fighter: fighter.0,
            by: by.map(|by| by.0),
            damage: Damage { amount: count(amount)?, kind, ..Damage::of_rule() }.into(),
            can_be_evaded: by != Some(fighter),
        })
    }

    /// Restores health, up to the fighter's full health.
    pub fn heal(&mut self, fighter: FighterId, amount: u32) {
        self.queue.push(Command::Heal { fighter: fighter.0, amount });
    }

    /// Starts one of the fighter's moves at no cost, whatever it is doing. It casts no skill.
    pub fn start_move(&mut self, fighter: FighterId, name: &str) -> Result<(), Error> {
        let content = self.sim.content();
        let found =
            World(self.sim).read(fighter, |it| content.find("move", &it.moveset.moves, name));
        let Some(action) = found.transpose().map_err(unknown)? else { return Ok(()) };
        self.push(Command::StartMove { fighter: fighter.0, action })
    }

    /// Puts one of the fighter's own weapons in its hand, with no move to draw it.
    pub fn equip(&mut self, fighter: FighterId, weapon: &str) -> Result<(), Error> {
        self.push(Command::Equip { fighter: fighter.0, weapon: self.id(NameKind::Weapon, weapon)? })
    }

    /// Ends the cooldowns of the fighter's moves and skills.
    pub fn reset_cooldowns(&mut self, fighter: FighterId) {
        self.queue.push(Command::ResetCooldowns(fighter.0));
    }

    /// Throws the fighter along the ground, as a hit does. `velocity` is in metres a second.
    pub fn knock_back(&mut self, fighter: FighterId, velocity: [f32; 3]) -> Result<(), Error> {
        self.push(Command::KnockBack {
            fighter: fighter.0,
            velocity: vector(velocity)?.with_y(0.0),
        })
    }

    /// Throws the fighter upwards, in metres a second.
    pub fn leap(&mut self, fighter: FighterId, speed: f32) -> Result<(), Error> {
        let speed = within(MAX_MEASURE, "a speed", speed)?;
        self.push(Command::Leap { fighter: fighter.0, speed })
    }

    /// Puts the fighter's feet exactly at `position`. `yaw` is in degrees.
    pub fn teleport(
        &mut self,
        fighter: FighterId,
        position: [f32; 3],
        yaw: f32,
    ) -> Result<(), Error> {
        let (position, yaw) = (vector(position)?, Some(radians(yaw)?));
        self.push(Command::Teleport { fighter: fighter.0, position, yaw })
    }

    /// Moves the fighter to a faction that the game's files name.
    pub fn set_faction(&mut self, fighter: FighterId, faction: &str) -> Result<(), Error> {
        self.push(Command::SetFaction { fighter: fighter.0, faction: self.faction(faction)? })
    }

    /// Spawns an AI-controlled fighter. `faction` must be one that the game's files name, such as
    /// `"player"` or `"enemy"`. `yaw` is in degrees.
    pub fn spawn(
        &mut self,
        character: &str,
        faction: &str,
        position: [f32; 3],
        yaw: f32,
    ) -> Result<(), Error> {
        let content = self.sim.content();
        self.push(Command::Spawn {
            character: content
                .find("character", &content.characters, character)
                .map_err(unknown)?,
            side: Side::Faction(self.faction(faction)?),
            has_ai: true,
            position: vector(position)?,
            yaw: Some(radians(yaw)?),
        })
    }

    /// Sets a fighter's AI on a foe or, with none, makes it forget the one that it had.
    pub fn hunt(&mut self, fighter: FighterId, quarry: Option<FighterId>) {
        let quarry = quarry.map_or(NOBODY, |quarry| quarry.0);
        self.queue.push(Command::Hunt { fighter: fighter.0, quarry });
    }

    /// Puts the level's own `fighters` that have this tag back as they were at its start.
    pub fn respawn(&mut self, tag: &str) -> Result<(), Error> {
        self.push(Command::Respawn(self.id(NameKind::Tag, tag)?))
    }

    /// Brings a dead fighter back to life, with a fraction of its health.
    pub fn revive(&mut self, fighter: FighterId, fraction: f32) -> Result<(), Error> {
        self.push(Command::Revive {
            fighter: fighter.0,
            fraction: within(1.0, "a fraction", fraction)?,
        })
    }

    /// Removes a fighter or its corpse, with no death. A player cannot be removed.
    pub fn despawn(&mut self, fighter: FighterId) {
        self.queue.push(Command::Remove(fighter.0));
    }
}
