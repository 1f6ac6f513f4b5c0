//! Stats: a base value, and the modifiers that statuses put on it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{NameKind, Resource, Status};
use crate::content::context::LoadContext;
use crate::content::damage::DamageType;
use crate::content::data::values::NamedTable;
use crate::content::data::{Name, Spanned};
use crate::content::scripting::{Amount, AmountData};
use crate::content::{Id, Names};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stat {
    DamageDealt,
    DamageTaken,
    CritChance,
    CritDamage,
    LifeSteal,
    PickupRadius,
    Knockback,
    PainThreshold,
    WalkSpeed,
    ActionSpeed,
    TimeScale,
    WorldTimeScale,
    Gravity,
    Cooldown,
    MaxHealth,
    Healing,
    Visibility,
    Noise,
    Dealt(Id<DamageType>),
    Taken(Id<DamageType>),
    Max(Id<Resource>),
    Min(Id<Resource>),
    Rate(Id<Resource>),
    /// Multiplies what moves, things and options cost in one counter.
    Cost(Id<Resource>),
    /// Multiplies how long one status lasts when the fighter gets it.
    Duration(Id<Status>),
    Declared(Id<Stat>),
}

impl Stat {
    pub const BUILT_IN: [(&str, Self); 18] = [
        ("damage_dealt", Self::DamageDealt),
        ("damage_taken", Self::DamageTaken),
        ("crit_chance", Self::CritChance),
        ("crit_damage", Self::CritDamage),
        ("life_steal", Self::LifeSteal),
        ("pickup_radius", Self::PickupRadius),
        ("knockback", Self::Knockback),
        ("pain_threshold", Self::PainThreshold),
        ("walk_speed", Self::WalkSpeed),
        ("action_speed", Self::ActionSpeed),
        ("time_scale", Self::TimeScale),
        ("world_time_scale", Self::WorldTimeScale),
        ("gravity", Self::Gravity),
        ("cooldown", Self::Cooldown),
        ("max_health", Self::MaxHealth),
        ("healing", Self::Healing),
        ("visibility", Self::Visibility),
        ("noise", Self::Noise),
    ];

    /// The base value, unless the character has another. Most built-in stats are multipliers.
    pub fn default_base(self) -> f32 {
        if matches!(self, Self::CritChance | Self::LifeSteal | Self::Declared(_)) {
            0.0
        } else {
            1.0
        }
    }

    pub fn name(self, names: &Names) -> String {
        match self {
            Self::Dealt(id) => format!("{}_dealt", DamageType::name(id, names)),
            Self::Taken(id) => format!("{}_taken", DamageType::name(id, names)),
            Self::Max(id) => format!("max_{}", names.text(id)),
            Self::Min(id) => format!("min_{}", names.text(id)),
            Self::Rate(id) => format!("{}_rate", names.text(id)),
            Self::Cost(id) => format!("{}_cost", names.text(id)),
            Self::Duration(id) => format!("{}_duration", names.text(id)),
            Self::Declared(id) => names.text(id).into(),
            _ => Self::BUILT_IN
                .iter()
                .find(|(_, stat)| *stat == self)
                .map_or("", |(name, _)| name)
                .into(),
        }
    }

    pub fn changes_hits(self) -> bool {
        use Stat::*;
        matches!(
            self,
            DamageDealt
                | DamageTaken
                | CritChance
                | CritDamage
                | LifeSteal
                | Knockback
                | Dealt(_)
                | Taken(_)
        )
    }
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Modifier")]
pub struct ModifierData {
    /// Added to the stat's base value, for each stack. An expression is worked out on every tick.
    add: Option<Spanned<AmountData>>,
    /// Multiplies the stat after all additions, for each stack. An expression is worked out on
    /// every tick.
    multiply: Option<Spanned<AmountData>>,
}

#[derive(Clone, Debug)]
pub struct Modifier {
    pub stat: Stat,
    pub is_multiplier: bool,
    pub amount: Amount,
}

impl LoadContext<'_> {
    fn stat(&mut self, name: &Name) -> Stat {
        self.rulebook.check_later(NameKind::Stat, name);
        let (text, vocabulary) = (name.get_ref().as_str(), &self.rulebook.vocabulary);
        let damage_type = |suffix| vocabulary.get(NameKind::DamageType, text.strip_suffix(suffix)?);
        let mut counter = |name: Option<&str>| Some(self.loader.names.intern(name?));
        let stat = (vocabulary.get(NameKind::Stat, text).map(Stat::Declared))
            .or(Stat::BUILT_IN.iter().find(|(known, _)| *known == text).map(|(_, stat)| *stat))
            .or(damage_type("_dealt").map(Stat::Dealt))
            .or(damage_type("_taken").map(Stat::Taken))
            .or_else(|| counter(text.strip_prefix("max_")).map(Stat::Max))
            .or_else(|| counter(text.strip_prefix("min_")).map(Stat::Min))
            .or_else(|| counter(text.strip_suffix("_rate")).map(Stat::Rate))
            .or_else(|| counter(text.strip_suffix("_cost")).map(Stat::Cost))
            .or_else(|| {
                counter(text.strip_suffix("_duration"))
                    .map(|id: Id<Resource>| Stat::Duration(id.cast()))
            })
            .unwrap_or(Stat::Declared(Id::NONE));
        self.rulebook.needs.hit_stats |= stat.changes_hits();
        self.rulebook.needs.world_time |= stat == Stat::WorldTimeScale;
        self.rulebook.needs.stealth_stats |= matches!(stat, Stat::Visibility | Stat::Noise);
        stat
    }

    /// A character's base values, followed by the game's.
    pub fn base_stats(&mut self, table: &NamedTable<f32>) -> Vec<(Stat, f32)> {
        let mut stats = Vec::new();
        for (name, base) in &table.0 {
            match self.stat(name) {
                Stat::MaxHealth | Stat::Max(_) | Stat::Min(_) | Stat::Rate(_) => {
                    let message =
                        "this stat's base is the character's `health` or counter; set that";
                    self.loader.error(name.span(), message);
                }
                stat => stats.push((stat, *base)),
            }
        }
        stats.extend(&self.rulebook.stats);
        stats
    }

    pub(super) fn modifiers(&mut self, table: &NamedTable<ModifierData>) -> Vec<Modifier> {
        let mut modifiers = Vec::new();
        for (name, ModifierData { add, multiply }) in &table.0 {
            let stat = self.stat(name);
            if add.is_none() && multiply.is_none() {
                self.loader.error(name.span(), "this changes nothing; give it `add` or `multiply`");
            }
            for (data, is_multiplier) in [(add, false), (multiply, true)] {
                let Some(amount) = data.as_ref().map(|data| self.amount(data)) else { continue };
                self.rulebook.needs.varying_modifiers |= matches!(amount, Amount::Expression(_));
                modifiers.push(Modifier { stat, is_multiplier, amount });
            }
        }
        modifiers
    }
}
