//! The context of a running rule: its event, and the fighters that the event is about.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::content::character::Zone;
use crate::content::damage::DamageType;
use crate::content::moves::{HitOutcome, Move};
use crate::content::rulebook::Trigger;
use crate::content::{Id, Projectile};
use crate::sim::FighterId;

/// A fighter that is not there is `FighterId::NOBODY`, and a missing name is `Id::NONE`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct RuleContext {
    pub trigger: Option<Trigger>,
    /// `self` in expressions.
    pub subject: FighterId,
    pub other: FighterId,
    /// The fighter that a `target` has picked.
    pub it: Option<FighterId>,
    pub name: Id<()>,
    pub amount: f32,
    pub point: Option<Vec3>,
    /// Whether actions with no position happen at `point`, as they do for a thing or a projectile.
    pub acts_at_point: bool,
    pub hit: Option<HitInfo>,
    /// Whoever added the status whose rule this is.
    pub source: FighterId,
    /// The fighter that a `by` has named, who acts in place of the subject.
    pub by: Option<FighterId>,
    pub author: Author,
}

/// On whose behalf the actions happen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Author {
    /// The rule is the subject's own, so what it spawns and launches is on the subject's side.
    Subject,
    /// A rule of the level or the game, with a `for`. Its projectiles are the subject's.
    ForSubject,
    /// A rule of the level or the game, about something that the subject did.
    Level,
    /// The event is the level's, and the subject is only the player who is nearest to it.
    LevelAlone,
    /// As `LevelAlone`, but its actions apply to every player.
    Step,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct HitInfo {
    pub amount: i32,
    /// As much of `amount` as the victim had left.
    pub lost: i32,
    pub kind: Id<DamageType>,
    pub by: Id<Move>,
    pub projectile: Id<Projectile>,
    pub zone: Id<Zone>,
    /// The move that the victim was in.
    pub interrupted: Id<Move>,
    pub outcome: HitOutcome,
    pub is_melee: bool,
    pub is_direct: bool,
    pub is_critical: bool,
    pub is_from_behind: bool,
    pub is_lethal: bool,
}

impl RuleContext {
    pub fn new(subject: FighterId, other: FighterId, author: Author) -> Self {
        Self {
            trigger: None,
            subject,
            other,
            it: None,
            name: Id::NONE,
            amount: 0.0,
            point: None,
            acts_at_point: false,
            hit: None,
            source: FighterId::NOBODY,
            by: None,
            author,
        }
    }

    /// For a fighter's own condition or action.
    pub fn of(subject: FighterId, other: Option<FighterId>) -> Self {
        Self::new(subject, other.unwrap_or(FighterId::NOBODY), Author::Subject)
    }

    /// For something of the level's that a player has set off.
    pub fn of_level(player: FighterId) -> Self {
        Self::new(player, FighterId::NOBODY, Author::Level)
    }

    pub fn of_step(player: FighterId) -> Self {
        Self::new(player, FighterId::NOBODY, Author::Step)
    }

    pub fn at(self, point: Vec3) -> Self {
        Self { point: Some(point), acts_at_point: true, ..self }
    }

    /// The fighter that an action applies to.
    pub fn target(&self) -> FighterId {
        self.it.unwrap_or(self.subject)
    }

    /// The fighter that is credited with what an action does to `victim`.
    pub fn instigator(&self, victim: u32) -> Option<u32> {
        if let Some(by) = self.by {
            return Some(by.serial).filter(|_| by != FighterId::NOBODY);
        }
        let is_agent = !matches!(self.author, Author::LevelAlone | Author::Step);
        let candidates = [is_agent.then_some(self.subject), Some(self.source)];
        let serials = candidates.into_iter().flatten().map(|id| id.serial);
        serials.into_iter().find(|&serial| serial != victim && serial != FighterId::NOBODY.serial)
    }
}
