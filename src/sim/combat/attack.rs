//! The fighter, move and attack that a shot, a projectile or a hit comes from.

use serde::{Deserialize, Serialize};

use crate::content::character::Weapon;
use crate::content::damage::{Damage, PainMode};
use crate::content::moves::Move;
use crate::content::skill::{Composer, Section};
use crate::content::weapon::ShotKind;
use crate::content::{Character, Content, Id, Skill};
use crate::sim::{FighterId, MoveCause, PlayingMove};

/// Who is responsible for a hit. Whatever is in flight carries it. The default is nobody.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Instigator {
    pub fighter: Option<FighterId>,
    pub stamp: Option<MoveStamp>,
    /// Only skills, scheduled shots and projectiles have one. A hit that has one is also reported
    /// in a [`Message`](crate::sim::Message).
    pub attack: Option<AttackSource>,
}

/// What a move's timeline said at the moment that it struck or fired. The hit may land much later.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveStamp {
    pub action: Id<Move>,
    /// The running move's `serial`, which tells whether the fighter has started another since.
    pub serial: u32,
    pub pain: PainMode,
    pub is_combo: bool,
}

impl Instigator {
    /// The skill or the move that events name as the cause.
    pub fn action(self) -> Option<Id<Move>> {
        let of_attack = self.attack.map(|attack| attack.definition.action());
        of_attack.or(self.stamp.map(|stamp| stamp.action))
    }
}

impl MoveStamp {
    pub fn of(playing: PlayingMove) -> Self {
        Self {
            action: playing.active.action,
            serial: playing.active.serial,
            pain: playing.setting(|entry| entry.pain).unwrap_or_default(),
            is_combo: playing.active.cause == MoveCause::Combo,
        }
    }

    /// Stamps a later moment of the same attack. It keeps `is_combo`, so that a skill which a combo
    /// started still counts as one in its later moves.
    pub fn renewed(self, playing: PlayingMove) -> Self {
        Self { is_combo: self.is_combo, ..Self::of(playing) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttackSource {
    /// The caster's running number for this attack. All the sections of a cast share it.
    pub attack: u32,
    pub definition: AttackDefinition,
    pub shot: u32,
}

/// Where an attack is defined. It is looked up each time, so an edit reaches what is in flight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum AttackDefinition {
    Skill {
        skill: Id<Skill>,
        section: u8,
    },
    Weapon {
        character: Id<Character>,
        weapon: Option<Id<Weapon>>,
        action: Id<Move>,
        entry: u8,
        tracer: u8,
    },
}

impl AttackDefinition {
    /// For a skill, this is the move id with the skill's name.
    pub fn action(self) -> Id<Move> {
        match self {
            Self::Skill { skill, .. } => skill.cast(),
            Self::Weapon { action, .. } => action,
        }
    }

    pub fn skill(self, content: &Content) -> Option<&Skill> {
        let Self::Skill { skill, .. } = self else { return None };
        content.skill(skill)
    }

    pub fn section(self, content: &Content) -> Option<&Section> {
        let Self::Skill { section, .. } = self else { return None };
        self.skill(content)?.sections.get(usize::from(section))
    }

    pub fn composer(self, content: &Content) -> Option<&Composer> {
        let Self::Weapon { character, weapon, .. } = self else {
            return self.section(content).map(|section| &section.composer);
        };
        match &content.characters.get(character)?.moveset(weapon).shot_kind {
            Some(ShotKind::Scheduled(composer)) => Some(composer),
            _ => None,
        }
    }

    /// `None` for a section that is only visual, or whose projectiles have their own damage.
    pub fn damage(self, content: &Content) -> Option<Damage> {
        let Self::Weapon { character, weapon, action, entry, tracer } = self else {
            return self.section(content)?.damage;
        };
        let definition = content.characters.get(character)?.moveset(weapon).moves.get(action)?;
        let shot = definition.timeline.entries.get(usize::from(entry))?.shoot.as_ref()?;
        let damage = shot.tracers.get(usize::from(tracer))?.damage;
        Some(Damage { amount: damage.amount * shot.mult, melee: false, ..damage })
    }
}
