//! Events: what a tick reports to the rest of the program.

use glam::{Quat, Vec3};

use smallvec::SmallVec;

use super::combat::attack::Instigator;
use super::skills::message::{AddressedMessage, Refusal};
use super::{AttackDefinition, FighterId, ProjectileId};
use crate::content::character::{Volume, Weapon, Zone};
use crate::content::damage::DamageType;
use crate::content::level::{Ability, Pickup, PlotStep};
use crate::content::moves::Move;
use crate::content::projectile::{PayloadTrigger, ProjectileConditions};
use crate::content::rulebook::{Notice, Trigger};
use crate::content::{Feedback, Id, Level, Problem, Projectile, Skill};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The fighter that it happened to, or that owns the projectile. It may be `FighterId::NOBODY`.
    pub fighter: FighterId,
    pub kind: EventKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EventKind {
    MoveStarted(Id<Move>),
    /// The move that has just started was a combo.
    Combo(Id<Move>),
    MoveEnded {
        action: Id<Move>,
        interrupted: bool,
    },
    /// A timeline has reached an entry with a sound, an effect or actions.
    Cue {
        action: Id<Move>,
        entry: usize,
        has_actions: bool,
    },
    Hit(HitEvent),
    Block(HitEvent),
    Parry(HitEvent),
    GuardBreak(HitEvent),
    /// An attack would have hit the fighter, but the fighter was invulnerable. Each swing, shot or
    /// projectile reports this once for each fighter.
    Evaded {
        attacker: Option<FighterId>,
        /// The move or skill that would have dealt the hit.
        by: Option<Id<Move>>,
    },
    /// The fighter has been seized by a paired move.
    Grab {
        attacker: FighterId,
        by: Id<Move>,
    },
    /// A cry comes with every hit that gets past the pain delay, whether or not it causes a flinch.
    Cry,
    Pain,
    HighPain,
    /// The zone's stagger gauge has overflowed.
    ZoneBroken(Id<Zone>),
    /// Knockback has thrown the fighter against a wall, at this speed in metres a second.
    WallStruck {
        speed: f32,
        normal: Vec3,
    },
    /// The fighter has regained this much health.
    Healed(i32),
    Death,
    Step,
    /// The speed of the fall, in metres a second.
    Land(f32),
    /// The fighter's blade or shot has met the level.
    Scenery {
        point: Vec3,
        normal: Vec3,
    },
    Shot {
        action: Id<Move>,
        entry: usize,
        from: Vec3,
        to: Vec3,
    },
    /// Holds the victims' serials. The list is empty when a projectile explodes on empty ground.
    ProjectileHit(ProjectileInfo, SmallVec<[u32; 4]>),
    ProjectileDeath(ProjectileInfo, ProjectileConditions),
    /// A projectile has reached a moment that has a sound or an effect.
    ProjectileCue(Box<ProjectileCue>),
    /// The fighter's parry has reflected a projectile.
    Reflected {
        point: Vec3,
        direction: Vec3,
    },
    /// The fighter's own check has refused a skill, so nothing was asked of the authority.
    Refused {
        skill: Id<Skill>,
        reason: Refusal,
    },
    Message(Box<AddressedMessage>),
    LimitReached(Limit),
    WeaponSwitched(Option<Id<Weapon>>),
    LockedOn(FighterId),
    /// A step or a trigger has run. The number is its index in the level's plot.
    StepRan(usize),
    Checkpoint(Id<PlotStep>),
    Wave(u32),
    /// The fighter has been spawned after the start of the level.
    Arrived,
    Gate {
        gate: usize,
        is_shut: bool,
    },
    Pickup {
        kind: Id<Pickup>,
        point: Vec3,
        amount: f32,
    },
    Unlocked(Id<Ability>),
    /// The fighter has fallen out of the level.
    Fell,
    RankedUp,
    /// This level has replaced the previous one, of which no state is left.
    LevelStarted(Id<Level>),
    Won,
    Lost,
    /// Something has happened to a counter, a status, an item, an area, a thing or a choice, or a
    /// signal has been sent.
    Rule(RuleEvent),
    /// An action has asked for a sound or an effect: on the event's fighter, or else at the point.
    Played {
        feedback: Feedback,
        point: Option<Vec3>,
    },
    Notice(Box<Notice>),
    /// A rule or a script has been stopped. The fight goes on without it.
    RuleFailed(Box<Problem>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RuleEvent {
    pub trigger: Trigger,
    pub name: Id<()>,
    /// A counter's value or its change, a number of stacks or items, or the number of an option.
    pub amount: f32,
    pub other: Option<FighterId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HitEvent {
    pub attacker: Option<FighterId>,
    /// The move or skill that dealt it.
    pub by: Option<Id<Move>>,
    /// The health lost, before it is capped at what the victim had left.
    pub amount: i32,
    /// As much of `amount` as the victim had left.
    pub lost: i32,
    /// An index into the report's `breakdowns`, which keeps every event small.
    pub breakdown: u32,
    pub zone: Option<Id<Zone>>,
    /// The hurt volume (hurtbox) that was hit.
    pub joint: Option<Id<Volume>>,
    pub point: Vec3,
    /// The direction in which the blade or the shot was moving.
    pub direction: Vec3,
    pub feedback: Feedback,
    pub is_critical: bool,
    /// It is a part of damage over time.
    pub is_over_time: bool,
    /// It has an `AttackSource`, so cast messages report it too.
    pub has_attack_source: bool,
    pub kind: Id<DamageType>,
    /// These two are `Id::NONE` if there is none: the projectile that dealt it, and the move that
    /// its victim was in.
    pub projectile: Id<Projectile>,
    pub interrupted: Id<Move>,
    pub is_melee: bool,
    /// An attack dealt it, and not a rule, a status or a fall.
    pub is_direct: bool,
    pub is_from_behind: bool,
    pub is_lethal: bool,
}

/// Identifies a projectile in an event, and says where it was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProjectileInfo {
    pub kind: Id<Projectile>,
    pub serial: u32,
    pub point: Vec3,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProjectileCue {
    pub info: ProjectileInfo,
    pub id: ProjectileId,
    pub moment: PayloadTrigger,
    pub rotation: Quat,
    /// The attack that launched it.
    pub attack: Option<AttackDefinition>,
}

/// A limit that has prevented something from being spawned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Projectiles,
    Generations(Id<Projectile>),
    Fighters,
    Shots,
    Reach(Id<Projectile>),
}

impl Event {
    pub(in crate::sim) fn of_rule<T>(
        fighter: FighterId,
        trigger: Trigger,
        name: Id<T>,
        amount: f32,
    ) -> Self {
        Self {
            fighter,
            kind: EventKind::Rule(RuleEvent { trigger, name: name.cast(), amount, other: None }),
        }
    }

    pub(in crate::sim) fn with_other(mut self, other: FighterId) -> Self {
        if let EventKind::Rule(event) = &mut self.kind {
            event.other = Some(other).filter(|&other| other != FighterId::NOBODY);
        }
        self
    }

    pub(in crate::sim) fn evaded(victim: FighterId, instigator: Instigator) -> Self {
        let kind = EventKind::Evaded { attacker: instigator.fighter, by: instigator.action() };
        Self { fighter: victim, kind }
    }

    /// The fighter that dealt a hit, or whose attack was stopped or evaded.
    pub fn attacker(&self) -> Option<FighterId> {
        match &self.kind {
            EventKind::Hit(hit)
            | EventKind::Block(hit)
            | EventKind::Parry(hit)
            | EventKind::GuardBreak(hit) => hit.attacker,
            EventKind::Evaded { attacker, .. } => *attacker,
            EventKind::Grab { attacker, .. } => Some(*attacker),
            _ => None,
        }
    }

    pub fn key(&self) -> &'static str {
        match &self.kind {
            EventKind::MoveStarted(_) => "move_started",
            EventKind::Combo(_) => "combo",
            EventKind::MoveEnded { .. } => "move_ended",
            EventKind::Cue { .. } => "cue",
            EventKind::Hit(_) => "hit",
            EventKind::Block(_) => "block",
            EventKind::Parry(_) => "parry",
            EventKind::GuardBreak(_) => "guard_break",
            EventKind::Evaded { .. } => "evaded",
            EventKind::Grab { .. } => "grab",
            EventKind::Cry => "cry",
            EventKind::Pain => "pain",
            EventKind::HighPain => "high_pain",
            EventKind::Healed(_) => "healed",
            EventKind::Death => "death",
            EventKind::Step => "step",
            EventKind::Land(_) => "land",
            EventKind::Scenery { .. } => "scenery",
            EventKind::Shot { .. } => "shot",
            EventKind::ProjectileHit(..) => "projectile_hit",
            EventKind::ProjectileDeath(..) => "projectile_death",
            EventKind::ProjectileCue(_) => "projectile_cue",
            EventKind::Reflected { .. } => "reflected",
            EventKind::Refused { .. } => "cast_refused",
            EventKind::Message(addressed) => addressed.message.kind(),
            EventKind::LimitReached(_) => "limit_reached",
            EventKind::WeaponSwitched(_) => "weapon_switched",
            EventKind::LockedOn(_) => "locked_on",
            EventKind::StepRan(_) => "triggered",
            EventKind::Checkpoint(_) => "checkpoint",
            EventKind::Wave(_) => "wave",
            EventKind::Arrived => "arrived",
            EventKind::Gate { .. } => "gate",
            EventKind::Pickup { .. } => "pickup",
            EventKind::Unlocked(_) => "unlocked",
            EventKind::Fell => "fell",
            EventKind::RankedUp => "ranked_up",
            EventKind::LevelStarted(_) => "level_started",
            EventKind::Won => "won",
            EventKind::Lost => "lost",
            EventKind::ZoneBroken(_) => "zone_broken",
            EventKind::WallStruck { .. } => "wall_struck",
            EventKind::Rule(event) => event.trigger.key(),
            EventKind::Played { .. } => "played",
            EventKind::Notice(_) => "notice",
            EventKind::RuleFailed(_) => "rule_failed",
        }
    }
}
