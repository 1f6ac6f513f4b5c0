//! Actions, which rules, timeline entries, steps, pickups, things and options all share.

mod compile;
mod keys;
mod notices;
mod places;
mod table;
mod time_scale;

use std::sync::Arc;

pub use compile::CostData;
pub use keys::ActionsData;
pub use notices::{Notice, NoticeKind};
pub use places::{Place, Position, Salvo, Summons};
pub use table::{Branch, WithActions};

use super::{Choice, Item, Resource, Status, Tag};
use crate::content::damage::{Damage, DamageKeys};
use crate::content::defs::faction::Faction;
use crate::content::defs::level::{LevelEnding, Mover, Pickup};
use crate::content::defs::weapon::{Ability, Weapon};
use crate::content::fx::Script;
use crate::content::moves::Move;
use crate::content::scripting::{Amount, Expression};
use crate::content::{CameraRig, Cue, Id, Level};

/// Actions, and what decides whether, when and to whom they happen.
#[derive(Debug, Default)]
pub struct Block {
    pub condition: Option<Expression>,
    pub cost: Cost,
    /// It runs in place of the actions if the condition is false, or the cost cannot be paid.
    pub otherwise: Option<Arc<Block>>,
    pub target: Option<Target>,
    pub by: Option<Expression>,
    /// Seconds, and the name that the block is found by once they have passed.
    pub delay: Option<(Amount, Id<Arc<Block>>)>,
    pub weight: Option<Amount>,
    /// In the order in which they are written.
    pub actions: Vec<Action>,
    /// The keys that its table has, for the debugger.
    pub keys: Vec<&'static str>,
}

#[derive(Clone, Debug, Default)]
pub struct Cost(pub Vec<(Id<Resource>, Amount)>);

#[derive(Debug)]
pub enum Target {
    Subject,
    Other,
    /// It gives a fighter, or a list of them.
    Expression(Expression),
}

#[derive(Debug)]
pub enum Action {
    Damage(Box<Damage>, Amount),
    /// A fraction of full health.
    Heal(Amount),
    Add(Id<Resource>, Amount),
    Take(Id<Resource>, Amount),
    /// With an expression, the name may be a variable's.
    Set(Id<Resource>, Amount),
    AddStatus(Id<Status>, Amount),
    RemoveStatus(Id<Tag>, Amount),
    Wear(Id<Item>),
    UseItem(Id<Item>),
    DropItem(Id<Item>),
    StartMove(Id<Move>),
    Equip(Id<Weapon>),
    ResetCooldowns,
    SetCooldown(Id<Move>, Amount),
    SetTimeLeft(Id<Status>, Amount),
    KnockBack(Amount),
    Leap(Amount),
    Teleport {
        place: Place,
        through_walls: Option<bool>,
    },
    SetFaction(Id<Faction>),
    Hunt(Expression),
    /// Its radius in metres.
    Noise(Amount, Place),
    Despawn,
    /// A fraction of full health.
    Revive(Amount),
    Respawn(Id<Tag>),
    Offer(Id<Choice>),
    Launch(Box<Salvo>),
    Spawn(Box<Summons>),
    Drop {
        kind: Id<Pickup>,
        count: Amount,
        amount: Amount,
        place: Place,
    },
    /// With metres from a place, only those that are so near.
    RemovePickups(Id<Pickup>, Option<(Amount, Place)>),
    StopProjectiles {
        radius: Amount,
        reflects: bool,
    },
    SetMover {
        mover: Id<Mover>,
        is_shut: bool,
    },
    Unlock(Id<Ability>),
    Sound(Id<Cue>),
    Effect(Id<Script>, Place),
    /// `None` restores the level's own.
    Music(Option<Id<Cue>>),
    /// `None` restores the level's own.
    SetCamera(Option<Id<CameraRig>>),
    Show(Notice),
    Signal(Id<()>),
    Checkpoint,
    GoTo(Id<Level>),
    End(LevelEnding),
    Run(Expression),

    Multiply(Amount),
    Bonus(Amount),
    Absorb(Id<Resource>),
    Cancel,
    Change(Box<DamageKeys>),
    /// Each block in turn.
    Do(Vec<Arc<Block>>),
    /// One of the blocks whose conditions hold, by weight.
    OneOf(Vec<Arc<Block>>),
    /// Counts the event towards the `when` of the step with this index.
    CountFor(usize),
}

impl Action {
    /// Whether it may win the level, or leave it. A script counts if its own text says so.
    pub fn wins(&self) -> bool {
        match self {
            Self::End(LevelEnding::Won) | Self::GoTo(_) => true,
            Self::Run(statements) => statements.calls(&["win", "go_to"]),
            _ => false,
        }
    }
}

impl Block {
    /// Whether any action in it passes a test, at any depth.
    pub fn has(&self, test: &impl Fn(&Action) -> bool) -> bool {
        let is_found = |action: &Action| match action {
            Action::Do(blocks) | Action::OneOf(blocks) => {
                blocks.iter().any(|block| block.has(test))
            }
            Action::Spawn(summons) => {
                test(action) || summons.each.iter().any(|block| block.has(test))
            }
            _ => test(action),
        };
        self.actions.iter().any(is_found) || self.otherwise.iter().any(|block| block.has(test))
    }

    /// The weapons and skills that it is sure to unlock, if it runs.
    pub fn unlocks(&self) -> Vec<Id<Ability>> {
        let ability =
            |action: &Action| if let Action::Unlock(id) = action { Some(*id) } else { None };
        self.actions.iter().filter_map(ability).collect()
    }
}
