//! The keys of the actions, as files write them.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::MapAccess;

use super::compile::CostData;
use super::notices::{BannerData, PromptData, SpeechData};
use super::places::{
    DropData, EffectData, LaunchData, NoiseData, RemovalData, SummonsData, TeleportData,
};
use super::table::Branch;
use super::time_scale::TimeScaleData;
use crate::content::damage::{DamageData, RuleDamageData};
use crate::content::data::Spanned;
use crate::content::data::values::{NamedTable, OneOrMany, ShortOr};
use crate::content::defs::level::LevelEnding;
use crate::content::scripting::AmountData;

pub type Amounts = NamedTable<Spanned<AmountData>>;
/// A name, a list of names, or a table with a count for each.
pub type Counted = OneOrMany<ShortOr<String, Amounts>>;
type Names = OneOrMany<String>;

/// The action keys of one table, in the order in which they are written.
#[derive(Default)]
pub struct ActionsData(pub(super) Vec<(&'static str, Spanned<ActionData>)>);

macro_rules! action_keys {
    ($($(#[doc = $help:literal])* $key:literal $variant:ident($kind:ty),)*) => {
        pub enum ActionData {
            $($variant($kind),)*
        }

        impl ActionsData {
            pub(super) const KEYS: &[&str] = &[$($key,)*];

            /// Reads the value of one of [`Self::KEYS`].
            pub(super) fn read<'de, A: MapAccess<'de>>(&mut self, key: &str, map: &mut A) -> Result<(), A::Error> {
                match key {
                    $($key => {
                        let value: Spanned<$kind> = map.next_value()?;
                        self.0.push(($key, Spanned::new(value.span(), ActionData::$variant(value.into_inner()))));
                    })*
                    _ => {}
                }
                Ok(())
            }
        }

        impl JsonSchema for ActionsData {
            fn schema_name() -> Cow<'static, str> {
                "Actions".into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                let mut keys = serde_json::Map::new();
                $(
                    let mut schema = generator.subschema_for::<$kind>();
                    schema.insert("description".into(), concat!($($help),*).trim().into());
                    schema.insert(Self::MARKER.into(), true.into());
                    keys.insert($key.into(), schema.into());
                )*
                json_schema!({ "title": "Actions", "type": "object", "properties": keys, "additionalProperties": false })
            }
        }
    };
}

action_keys! {
    /// A condition. The actions happen only if it is true.
    "if" If(String),
    /// What `self` pays, by counter or item. The actions happen only if it can. A plain number is
    /// stamina.
    "cost" Cost(CostData),
    /// Actions that happen in place of these if `if` is false, or `cost` cannot be paid.
    "else" Else(Box<Branch>),
    /// Whom the actions apply to: `other`, `players`, or any expression that gives a fighter or a
    /// list, such as `foes_within(4)`. They happen once for each, who is `it` in expressions.
    /// Default: `self`, or in a step every player.
    "target" Target(String),
    /// An expression that gives the fighter who deals the damage, adds the statuses and launches the
    /// projectiles, and so gets the kills. Default: `self`.
    "by" By(String),
    /// Seconds to wait before the actions happen. `if` and `cost` do not wait.
    "delay" Delay(AmountData),
    /// Its relative chance, in `one_of`, `loot` or a choice with `pick`. Default: 1.
    "weight" Weight(AmountData),
    /// Further tables of actions, each with its own `if`, `target` or `delay`. They run in order.
    "do" Do(Vec<Branch>),
    /// Tables of actions, of which one is drawn by `weight` from those whose `if` is true.
    "one_of" OneOf(Vec<Branch>),
    /// Deals damage: an amount, or a table like a weapon's. Unless it says otherwise, it is not
    /// melee, cannot be blocked and causes no flinch.
    "damage" Damage(ShortOr<AmountData, RuleDamageData>),
    /// Heals by this fraction of maximum health.
    "heal" Heal(AmountData),
    /// Adds to counters, items or `health`, by name. An amount may be negative.
    "add" Add(Amounts),
    /// Sets counters, items, variables or `health`, by name.
    "set" Set(Amounts),
    /// Raises counters, items or `health` to their maximum.
    "fill" Fill(Names),
    /// Adds statuses. A table gives the number of stacks of each.
    "add_status" AddStatus(Counted),
    /// Removes statuses, by name or by tag. A table gives the number of stacks of each.
    "remove_status" RemoveStatus(Counted),
    /// Gives items. A table gives the number of each.
    "give" Give(Counted),
    /// Takes items away. A table gives the number of each.
    "take" Take(Counted),
    /// Puts on items that the fighter holds.
    "wear" Wear(Names),
    /// Uses an item that the fighter holds.
    "use_item" UseItem(String),
    /// Puts down one of an item that has a `pickup`.
    "drop_item" DropItem(String),
    /// Starts a move at no cost, whatever the fighter is doing.
    "start_move" StartMove(String),
    /// Puts one of the fighter's weapons in its hand.
    "equip" Equip(String),
    /// Whether to end the cooldowns of the fighter's moves and skills.
    "reset_cooldowns" ResetCooldowns(bool),
    /// Sets the seconds that are left of cooldowns, by move or skill. A skill's cannot exceed its own. That of a
    /// move that is playing starts when the move ends.
    "set_cooldown" SetCooldown(Amounts),
    /// Sets the seconds that are left of statuses that the fighter has.
    "set_time_left" SetTimeLeft(Amounts),
    /// Pushes the fighter away from `self` or, if it is `self`, backwards, in metres a second. A
    /// negative speed pulls, or dashes forwards.
    "knock_back" KnockBack(AmountData),
    /// Sets the fighter's upward speed, in metres a second.
    "leap" Leap(AmountData),
    /// Moves the fighter to a marker, or to a place. It stops short of any wall between it and a
    /// point that is worked out, and never lands inside a wall or over a bottomless drop.
    "teleport" Teleport(ShortOr<String, TeleportData>),
    /// Slows, stops or speeds up time for a while.
    "time_scale" TimeScale(TimeScaleData),
    /// Changes the fighter's faction.
    "faction" Faction(String),
    /// An expression that gives the foe which the fighter's AI turns on, as after a taunt.
    "hunt" Hunt(String),
    /// Makes a noise, which fighters that have `awareness` go to look into. A plain number is its
    /// radius in metres. It plays no sound.
    "noise" Noise(ShortOr<AmountData, NoiseData>),
    /// Whether to remove the fighter or its corpse, with no death. A player cannot be removed.
    "despawn" Despawn(bool),
    /// Brings a dead fighter back to life, with this fraction of its health.
    "revive" Revive(AmountData),
    /// Removes the projectiles of the fighter's foes within this many metres of it. They do nothing
    /// as they go.
    "remove_projectiles" RemoveProjectiles(AmountData),
    /// Reflects the projectiles of the fighter's foes within this many metres of it, as a parry does.
    "reflect_projectiles" ReflectProjectiles(AmountData),
    /// Shows the player one of the `choices`: a dialogue, cards or a shop.
    "offer" Offer(String),
    /// Launches projectiles.
    "launch" Launch(OneOrMany<ShortOr<String, LaunchData>>),
    /// Spawns fighters.
    "spawn" Spawn(OneOrMany<ShortOr<String, SummonsData>>),
    /// Puts the level's own `fighters` that have these tags or characters back as they started,
    /// whether they are alive or dead. `fighter` leaves out bosses and props.
    "respawn" Respawn(Names),
    /// Places pickups.
    "drop" Drop(OneOrMany<ShortOr<String, DropData>>),
    /// Removes the pickups of these kinds: those `within` a distance, or else all, in every level.
    "remove_pickups" RemovePickups(OneOrMany<ShortOr<String, RemovalData>>),
    /// Gates and movers to open.
    "open" Open(Names),
    /// Gates and movers to shut.
    "shut" Shut(Names),
    /// Weapons or skills to unlock for every player, in this level and in those that follow.
    "unlock" Unlock(Names),
    /// A sound cue to play.
    "sound" Sound(String),
    /// An effect to play.
    "fx" Effect(ShortOr<String, EffectData>),
    /// A cue that replaces the level's music, until a later `music = ""`.
    "music" Music(String),
    /// The name of a camera that replaces the player's, until a later `camera = ""`.
    "camera" Camera(String),
    /// A line of speech, shown as a subtitle while play goes on.
    "say" Say(ShortOr<String, SpeechData>),
    /// A line of text that is shown for 8 s, or for its `time`. A button's name in braces, such as
    /// `{primary}`, is drawn as the player's key or pad button, and so are `{move}` and `{look}`. A
    /// counter's or an item's name in braces is its number. `""` clears the previous prompt.
    "prompt" Prompt(ShortOr<String, PromptData>),
    /// A large heading at the top of the screen.
    "banner" Banner(ShortOr<String, BannerData>),
    /// Sends signals, with any names, which every rule that is `on` `signal` hears.
    "signal" Signal(Names),
    /// Whether to save a checkpoint where the player stands.
    "checkpoint" Checkpoint(bool),
    /// Leaves for a level, with all that the run keeps.
    "go_to" GoTo(String),
    /// Ends the level with a win or a loss.
    "end" End(LevelEnding),
    /// The name of a function in `data/scripts/`, or statements in the script language.
    "run" Run(String),
    /// Before a hit: multiplies its damage.
    "multiply" Multiply(AmountData),
    /// Before a hit: adds to its damage, after all multipliers. It may be negative.
    "bonus" Bonus(AmountData),
    /// Before a hit: a counter, such as a shield, that takes as much of the damage as it can.
    "absorb" Absorb(String),
    /// Before a hit: whether to cancel it, as if it had missed.
    "cancel" Cancel(bool),
    /// Before a hit: overrides its damage keys, such as `type`, `pain` or `unblockable`.
    "change" Change(DamageData),
}

impl ActionsData {
    /// Marks each action key in a schema, so that the reference lists it only once.
    pub const MARKER: &str = "x-action";

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text of its `if`.
    pub fn condition(&self) -> Option<&str> {
        self.0.iter().find_map(|(_, data)| match data.get_ref() {
            ActionData::If(text) => Some(text.as_str()),
            _ => None,
        })
    }
}
