//! The events that a rule can be `on`.

use serde::{Deserialize, Serialize};

use super::NameKind;

macro_rules! triggers {
    ($($variant:ident $key:literal $($kind:ident)?,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Trigger {
            $($variant,)*
        }

        impl Trigger {
            pub const KEYS: &[&str] = &[$($key,)*];
            const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn from_key(key: &str) -> Option<Self> {
                match key {
                    $($key => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// The kind of the event's name, which a rule's `of` picks among.
            pub fn name_kind(self) -> Option<NameKind> {
                match self {
                    $(Self::$variant => [$(NameKind::$kind)?].first().copied(),)*
                }
            }
        }
    };
}

// Most have the key of an event in the log. The others see one from another fighter's side.
triggers! {
    MoveStarted "move_started" Move,
    Combo "combo" Move,
    MoveEnded "move_ended" Move,
    Cue "cue" Move,
    BeforeHitDealt "before_hit_dealt" MoveOrSkill,
    BeforeHitTaken "before_hit_taken" MoveOrSkill,
    BeforeDeath "before_death" MoveOrSkill,
    Hit "hit" MoveOrSkill,
    HitDealt "hit_dealt" MoveOrSkill,
    HitTaken "hit_taken" MoveOrSkill,
    Block "block" MoveOrSkill,
    Parry "parry" MoveOrSkill,
    GuardBreak "guard_break" MoveOrSkill,
    AttackBlocked "attack_blocked" MoveOrSkill,
    AttackParried "attack_parried" MoveOrSkill,
    Evaded "evaded" MoveOrSkill,
    Grab "grab" Move,
    GrabDealt "grab_dealt" Move,
    Released "released" Move,
    Escaped "escaped" Move,
    Kill "kill" Character,
    Death "death",
    Cry "cry",
    Pain "pain",
    HighPain "high_pain",
    ZoneBroken "zone_broken" Zone,
    Severed "severed" Zone,
    WallStruck "wall_struck",
    WallBounce "wall_bounce" MoveOrSkill,
    GroundBounce "ground_bounce" MoveOrSkill,
    Healed "healed",
    Revived "revived",
    Step "step",
    Land "land",
    ModeStarted "mode_started" Mode,
    ModeEnded "mode_ended" Mode,
    Scenery "scenery",
    Shot "shot" Move,
    ProjectileHit "projectile_hit" Projectile,
    ProjectileDeath "projectile_death" Projectile,
    ProjectileCue "projectile_cue" Projectile,
    Reflected "reflected",
    CastRefused "cast_refused" Skill,
    CastRequest "cast_request" Skill,
    CastRejected "cast_rejected" Skill,
    CastStarted "cast_started" Skill,
    CastInterrupted "cast_interrupted",
    AttackReleased "attack_released" MoveOrSkill,
    HitSeen "hit_seen" MoveOrSkill,
    WeaponSwitched "weapon_switched" Weapon,
    LockedOn "locked_on" Character,
    AlertChanged "alert_changed" AlertState,
    CalledOut "called_out",
    Spawned "spawned",
    Arrived "arrived",
    Fell "fell",
    Pickup "pickup" Pickup,
    Unlocked "unlocked" Ability,
    RankedUp "ranked_up",
    Won "won",
    Lost "lost",
    Full "full" CounterOrStatus,
    Empty "empty" Counter,
    CounterChanged "counter_changed" Counter,
    StatusAdded "status_added" Status,
    StatusRemoved "status_removed" Status,
    StatusExpired "status_expired" Status,
    ItemGained "item_gained" Item,
    ItemLost "item_lost" Item,
    ItemUsed "item_used" Item,
    AreaEntered "area_entered" Area,
    AreaLeft "area_left" Area,
    Used "used" Thing,
    Offered "offered" Choice,
    Chosen "chosen" Choice,
    Signal "signal" Signal,
    LevelStarted "level_started" Level,
    LevelResumed "level_resumed" Level,
    Triggered "triggered" Step,
    Checkpoint "checkpoint" Step,
    Wave "wave",
    Gate "gate" Mover,
    Cleared "cleared",
    LimitReached "limit_reached",
    PlayerJoined "player_joined",
    PlayerLeft "player_left",
    RoundStarted "round_started",
    RoundEnded "round_ended" Faction,
}

const _: () = assert!(Trigger::KEYS.len() <= 8 * size_of::<Triggers>());

impl Trigger {
    pub fn level_wide() -> impl Iterator<Item = Self> {
        Self::ALL[Self::Signal as usize..].iter().copied()
    }

    pub fn key(self) -> &'static str {
        Self::KEYS[self as usize]
    }

    pub fn is_before_hit(self) -> bool {
        matches!(self, Self::BeforeHitDealt | Self::BeforeHitTaken | Self::BeforeDeath)
    }

    /// Whether it is the attacker's side of a hit.
    pub fn is_attack(self) -> bool {
        use Trigger::*;
        matches!(self, BeforeHitDealt | HitDealt | AttackBlocked | AttackParried | Kill)
    }

    pub fn has_hit(self) -> bool {
        use Trigger::*;
        self.is_attack()
            || matches!(
                self,
                BeforeHitTaken | BeforeDeath | Hit | HitTaken | Block | Parry | GuardBreak
            )
    }

    /// Whether it happens to the level, so that every fighter's rules hear of it.
    pub fn is_level_wide(self) -> bool {
        self as u8 >= Self::Signal as u8
    }
}

/// A set of triggers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Triggers([u32; 3]);

impl Triggers {
    pub const NONE: Self = Self([0; 3]);

    pub fn has(self, trigger: Trigger) -> bool {
        self.0[trigger as usize / 32] >> (trigger as u8 % 32) & 1 == 1
    }

    pub fn has_before_hit(self) -> bool {
        self.has(Trigger::BeforeHitDealt)
            || self.has(Trigger::BeforeHitTaken)
            || self.has(Trigger::BeforeDeath)
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn add(&mut self, trigger: Trigger) {
        self.0[trigger as usize / 32] |= 1 << (trigger as u8 % 32);
    }

    pub fn extend(&mut self, other: Self) {
        self.0 = std::array::from_fn(|index| self.0[index] | other.0[index]);
    }
}
