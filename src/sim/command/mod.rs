//! The one way to change a fight from outside its systems. Rules, scripts, a level's steps, a Rust
//! program's systems, the player's menus and the debugger all give commands.

mod fighters;
mod level;

use glam::Vec3;

use super::Sim;
use crate::content::character::Weapon;
use crate::content::damage::{Damage, DamageKeys};
use crate::content::level::{Ability, Faction, LevelEnding, Pickup};
use crate::content::moves::Move;
use crate::content::projectile::Volley;
use crate::content::rulebook::{
    Choice, Item, Notice, Resource, Status, Tag, Variable, VariableValue,
};
use crate::content::{CameraRig, Character, Cue, Feedback, Id, Level};

/// Fighters are named by their serials. A command that cannot be carried out does nothing, as when
/// its fighter has died since.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub enum Command {
    Spawn {
        character: Id<Character>,
        position: Vec3,
        /// Radians. With none, it faces the nearest player.
        yaw: Option<f32>,
        side: Side,
        has_ai: bool,
    },
    /// A shared variable needs no fighter.
    SetVariable {
        fighter: u32,
        variable: Id<Variable>,
        value: VariableValue,
    },
    /// A player cannot be removed.
    Remove(u32),
    /// Brings a corpse back to life, with a fraction of its health.
    Revive {
        fighter: u32,
        fraction: f32,
    },
    /// Fills health, stamina and mana, and ends cooldowns and the statuses that have a duration.
    Restore(u32),
    /// Takes health by a hit from nobody, which nothing lessens.
    Hurt {
        fighter: u32,
        amount: u32,
    },
    /// Takes health at once. It is a hit only if it kills.
    Lose {
        fighter: u32,
        amount: u32,
    },
    /// Deals a hit, to which resistances, stats and rules apply.
    Damage {
        fighter: u32,
        by: Option<u32>,
        damage: Box<Damage>,
        can_be_evaded: bool,
    },
    Heal {
        fighter: u32,
        amount: u32,
    },
    /// Adds to health, a counter or an item. A shared counter needs no fighter.
    Add {
        fighter: u32,
        resource: Id<Resource>,
        amount: f32,
    },
    Set {
        fighter: u32,
        resource: Id<Resource>,
        amount: f32,
    },
    AddStatus {
        fighter: u32,
        status: Id<Status>,
        stacks: u32,
        /// Ticks, in place of its own duration.
        duration: Option<u32>,
        by: Option<u32>,
    },
    /// `name` is a status's, or a tag.
    RemoveStatus {
        fighter: u32,
        name: Id<Tag>,
        stacks: u32,
    },
    Wear {
        fighter: u32,
        item: Id<Item>,
        is_worn: bool,
    },
    UseItem {
        fighter: u32,
        item: Id<Item>,
    },
    /// Takes one of an item, and puts its pickup on the ground.
    DropItem {
        fighter: u32,
        item: Id<Item>,
    },
    /// Starts a move at no cost, whatever the fighter is doing.
    StartMove {
        fighter: u32,
        action: Id<Move>,
    },
    /// Puts a weapon in the fighter's hand, with no move to draw it.
    Equip {
        fighter: u32,
        weapon: Id<Weapon>,
    },
    ResetCooldowns(u32),
    /// Sets what is left of the cooldown of a move or a skill.
    SetCooldown {
        fighter: u32,
        name: Id<Move>,
        ticks: u32,
    },
    /// Sets what is left of a status that the fighter has.
    SetTimeLeft {
        fighter: u32,
        status: Id<Status>,
        ticks: u32,
    },
    KnockBack {
        fighter: u32,
        velocity: Vec3,
    },
    Leap {
        fighter: u32,
        speed: f32,
    },
    Teleport {
        fighter: u32,
        position: Vec3,
        yaw: Option<f32>,
    },
    SetFaction {
        fighter: u32,
        faction: Faction,
    },
    /// Sets a fighter's AI on a foe or, with nobody, makes it forget the one that it had.
    Hunt {
        fighter: u32,
        quarry: u32,
    },
    /// Fighters that can hear go to look into it, if they are within `radius` metres.
    Noise {
        position: Vec3,
        radius: f32,
    },
    /// Puts the level's own `fighters` that have this tag back as they were at its start.
    Respawn(Id<Tag>),
    /// Changes the hit that `before_hit` rules are deciding on.
    ChangeHit(HitChange),
    Launch {
        volley: Volley,
        faction: Faction,
        from: Vec3,
        at: Vec3,
        /// The fighter that it is aimed at, and the one that it belongs to.
        target: Option<u32>,
        by: Option<u32>,
    },
    PlacePickup {
        kind: Id<Pickup>,
        position: Vec3,
        amount: f32,
        /// The player who puts it down, and so cannot take it before stepping away.
        by: Option<u32>,
    },
    /// Removes those within some metres of a point or, with none, those of every level.
    RemovePickups {
        kind: Id<Pickup>,
        near: Option<(Vec3, f32)>,
    },
    /// Removes the projectiles of a fighter's foes that are near it, or sends them back.
    StopProjectiles {
        fighter: u32,
        radius: f32,
        reflects: bool,
    },
    /// Gives every player a weapon or a skill, for the rest of the run.
    Unlock(Id<Ability>),
    /// `mover` is an index into the level's movers, and `by` is the player who caused it.
    SetMover {
        mover: usize,
        is_shut: bool,
        by: u32,
    },
    /// Plays on a fighter, or at a point. A sound with neither is heard everywhere.
    Play {
        feedback: Feedback,
        fighter: Option<u32>,
        point: Option<Vec3>,
    },
    /// `None` restores the level's own.
    Music(Option<Id<Cue>>),
    /// Gives a player a camera. `None` restores the level's own.
    SetCamera {
        fighter: u32,
        camera: Option<Id<CameraRig>>,
    },
    Show(Notice),
    Signal {
        name: Id<()>,
        amount: f32,
        from: u32,
    },
    Offer {
        fighter: u32,
        choice: Id<Choice>,
        other: u32,
    },
    /// Answers the player's open offer with an index into the choice's options, or leaves it.
    Choose {
        fighter: u32,
        option: Option<u16>,
    },
    /// Saves a checkpoint where this player stands.
    Checkpoint(u32),
    GoTo(Id<Level>),
    /// A win is for the side of `by` if that is a player, and else for the first living player's.
    End {
        ending: LevelEnding,
        by: u32,
    },
    /// Fills an empty slot. See [`Seat`](super::Seat) for the choices.
    Join {
        slot: u8,
        character: Option<Id<Character>>,
        team: Option<u8>,
    },
    /// Takes a player out of the fight. A `Join` of its slot brings it back as it was.
    Leave {
        slot: u8,
    },
}

impl Command {
    pub fn changes_roster(&self) -> bool {
        matches!(self, Self::Join { .. } | Self::Leave { .. })
    }
}

/// The faction of a fighter that is spawned.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub enum Side {
    /// That of the nearest player.
    Ally,
    /// `enemy`. It starts out hunting the nearest player.
    Enemy,
    Faction(Faction),
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub enum HitChange {
    Multiply(f32),
    Bonus(f32),
    Absorb { fighter: u32, counter: Id<Resource> },
    Cancel,
    Keys(Box<DamageKeys>),
}

impl Sim {
    /// Carries out a command at once. Between ticks, use [`Self::enqueue`] if rules should hear of
    /// what it does.
    pub fn execute(&mut self, command: Command) {
        self.apply(command);
        self.refresh_grid();
    }

    /// As [`Self::execute`], but it leaves the grid for the caller to refresh after many commands.
    pub(super) fn apply(&mut self, command: Command) {
        use Command::*;
        match command {
            Add { amount, .. } | Set { amount, .. } if !amount.is_finite() => None,
            Add { fighter, resource, amount } => {
                self.change_resource(fighter, resource, |count| count + amount)
            }
            Set { fighter, resource, amount } if resource == self.content.rulebook.ids.health => {
                fighters::set_health(self, fighter, amount)
            }
            Set { fighter, resource, amount } => {
                self.change_resource(fighter, resource, |_| amount)
            }
            SetVariable { fighter, variable, value } => self.set_variable(fighter, variable, value),
            UseItem { fighter, item } => fighters::use_item(self, fighter, item),
            DropItem { fighter, item } => fighters::drop_item(self, fighter, item),
            ChangeHit(change) => {
                self.change_hit(change);
                None
            }
            Restore(fighter)
            | ResetCooldowns(fighter)
            | SetCooldown { fighter, .. }
            | SetTimeLeft { fighter, .. }
            | Hurt { fighter, .. }
            | Lose { fighter, .. }
            | Damage { fighter, .. }
            | Heal { fighter, .. }
            | AddStatus { fighter, .. }
            | RemoveStatus { fighter, .. }
            | Wear { fighter, .. }
            | StartMove { fighter, .. }
            | Equip { fighter, .. }
            | KnockBack { fighter, .. }
            | Leap { fighter, .. }
            | Hunt { fighter, .. }
            | Teleport { fighter, .. }
            | SetFaction { fighter, .. } => fighters::apply(self, fighter, command),
            _ => level::apply(self, command),
        };
    }

    /// Rebuilds the grid if a command has moved, added or removed a fighter.
    pub(super) fn refresh_grid(&mut self) {
        if self.is_grid_stale {
            self.rebuild_grid();
        }
    }
}
