//! What a new character can take from the game: a base character to extend, its clips, a weapon and
//! some tuning.

use std::sync::Arc;

use toml::{Table, Value};

use super::MeasuredBody;
use crate::anim::retarget::Retargeter;
use crate::content::character::DEFAULT_FPS;
use crate::content::{AssetCache, Files, Loader, Model, Names, unknown_name};

const FPS_WITHOUT_BASE: f32 = 30.0;

pub struct GameDefaults {
    pub base: Option<BaseCharacter>,
    /// One of the game's weapons, which uses the base character's clips.
    pub weapon: Option<GameWeapon>,
    pub is_weapon_first: bool,
    /// The player's health, so that the new character is a match for the same enemies.
    pub health: Option<f32>,
    pub damage: Option<Value>,
    pub defences: Vec<Value>,
    /// The player's `[on]`, for its footsteps.
    pub feedback: Option<Value>,
    /// The sound and the trail of the weapon's basic attack.
    pub swing_sound: Option<Value>,
    pub trail: Option<Value>,
    /// The base character's moves and groups that can cancel that attack's wind-up.
    pub cancels: Vec<String>,
    /// The strike of the weapon's riposte, if there is a base character to inherit a parry from.
    pub riposte: Option<Table>,
}

/// A character file that exists only to be extended, and has humanoid clips.
pub struct BaseCharacter {
    pub name: String,
    pub data: Table,
    pub clips: Arc<Model>,
}

pub struct GameWeapon {
    pub name: String,
    pub data: Table,
}

impl GameDefaults {
    pub fn find(
        files: &Files,
        body: &MeasuredBody,
        requested_weapon: Option<&str>,
    ) -> Result<Self, String> {
        let mut cache = AssetCache::default();
        let mut loader = Loader::new(files, Names::default(), &mut cache);
        let game: Table = loader.read_toml("game").unwrap_or_default();
        let player = game.get("player").and_then(Value::as_str);
        let player: Table =
            player.and_then(|name| loader.read_definition("characters", name)).unwrap_or_default();

        let bases =
            loader.definition_names("characters").into_iter().filter(|name| name.starts_with('_'));
        let base = bases.filter(|_| body.humanoid.is_some()).find_map(|name| {
            let data: Table = loader.read_definition("characters", &name)?;
            let mut models = strings(&data, "clips").filter_map(|path| loader.model(path).ok());
            let clips = models
                .find(|model| Retargeter::new(&model.skeleton, &[], body.skeleton()).is_some())?;
            drop(models);
            Some(BaseCharacter { name, data, clips })
        });

        let known = loader.concrete_definition_names("weapons");
        let choices: Vec<&str> = match requested_weapon {
            Some(name) if !known.iter().any(|other| other == name) => {
                return Err(unknown_name("weapon", name, &known));
            }
            Some(name) => vec![name],
            None => strings(&player, "weapons").chain(known.iter().map(String::as_str)).collect(),
        };
        let weapon = choices.into_iter().find_map(|name| {
            let data: Table = loader.read_definition("weapons", name)?;
            let is_blade = data.contains_key("tracer") && data.contains_key("model");
            (is_blade || requested_weapon.is_some())
                .then(|| GameWeapon { name: name.to_owned(), data })
        });
        let moves = weapon.as_ref().and_then(|weapon| weapon.data.get("moves")?.as_table());
        let basic_attack =
            moves.into_iter().flat_map(Table::values).find(|data| is_basic_attack(data));
        let entries = || items(basic_attack.and_then(|data| data.get("timeline")));
        let swing_sound = entries().find_map(|entry| entry.get("sound").cloned());
        let trail = entries().find_map(|entry| entry.get("strike").and(entry.get("fx")).cloned());
        let shared = base.as_ref().and_then(|base| base.data.get("moves")?.as_table());
        let is_shared = |name: &&str| {
            let mut moves = shared.into_iter().flatten();
            moves.any(|(other, data)| other == name || has_value(data, "group", name))
        };
        let wind_up = entries().find_map(|entry| entry.get("to").and(entry.get("cancel")));
        let cancels = items(wind_up).filter_map(Value::as_str).filter(is_shared).map(Into::into);
        let riposte = moves
            .into_iter()
            .flat_map(Table::values)
            .find(|data| has_value(data, "when", "riposte"));
        let riposte = items(riposte.and_then(|data| data.get("timeline")))
            .find_map(|entry| entry.get("strike")?.as_table().cloned());
        Ok(Self {
            cancels: cancels.collect(),
            riposte: riposte.filter(|_| base.is_some()),
            swing_sound,
            feedback: player.get("on").cloned(),
            trail,
            defences: items(player.get("ai").and_then(|ai| ai.get("defences"))).cloned().collect(),
            damage: weapon.as_ref().and_then(|weapon| weapon.data.get("damage").cloned()),
            weapon: weapon.filter(|_| base.is_some() || requested_weapon.is_some()),
            is_weapon_first: requested_weapon.is_some(),
            health: player.get("health").and_then(as_f32),
            base,
        })
    }

    pub fn without_base(self) -> Self {
        Self { base: None, weapon: None, cancels: Vec::new(), riposte: None, ..self }
    }

    /// The base character's frame rate applies to its moves, and so to the whole character.
    pub fn fps(&self) -> f32 {
        let of_base =
            |base: &BaseCharacter| base.data.get("fps").and_then(as_f32).unwrap_or(DEFAULT_FPS);
        self.base.as_ref().map_or(FPS_WITHOUT_BASE, of_base)
    }

    /// The base character's value for `table.key`.
    pub fn inherited(&self, table: &str, key: &str) -> Option<&Value> {
        self.base.as_ref()?.data.get(table)?.get(key)
    }
}

impl BaseCharacter {
    pub fn retarget<'a>(&'a self, body: &'a MeasuredBody) -> Option<Retargeter<'a>> {
        Retargeter::new(&self.clips.skeleton, &[], body.skeleton())
    }
}

fn has_value(data: &Value, key: &str, value: &str) -> bool {
    data.get(key).and_then(Value::as_str) == Some(value)
}

fn is_basic_attack(data: &Value) -> bool {
    let mut inputs = data.get("input").into_iter().chain(items(data.get("input")));
    data.get("when").is_none() && inputs.any(|input| input.as_str() == Some("primary"))
}

/// The items of a list. It is empty if the value is missing or is not a list.
pub fn items(list: Option<&Value>) -> impl Iterator<Item = &Value> {
    list.and_then(Value::as_array).into_iter().flatten()
}

pub fn strings<'a>(table: &'a Table, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    items(table.get(key)).filter_map(Value::as_str)
}

pub fn as_f32(value: &Value) -> Option<f32> {
    value.as_float().or(value.as_integer().map(|integer| integer as f64)).map(|value| value as f32)
}
