//! What a game already has that a new humanoid can share: a file to extend, its clips, and a weapon.

use std::sync::Arc;

use toml::{Table, Value};

use super::Body;
use crate::anim::retarget::Retarget;
use crate::content::character::DEFAULT_FPS;
use crate::content::{AssetCache, Files, Loader, Model, Names, unknown_name};

const USUAL_FPS: f32 = 30.0;

pub struct Kit {
    pub base: Option<Base>,
    /// One of the game's weapons, which plays the base's clips.
    pub weapon: Option<(String, Table)>,
    pub is_weapon_first: bool,
    /// The player's, so that the newcomer is a match for the same foes.
    pub health: Option<f32>,
    pub damage: Option<Value>,
    pub defences: Vec<Value>,
    /// The sound and the trail of the weapon's plain attack.
    pub swish: Option<Value>,
    pub trail: Option<Value>,
    /// The base's moves and groups that may cut that attack's wind-up short.
    pub escapes: Vec<String>,
    /// The strike of the weapon's riposte, if it can parry as the base does.
    pub riposte: Option<Table>,
}

/// A character file that is only for extending, with humanoid clips.
pub struct Base {
    pub name: String,
    pub data: Table,
    pub clips: Arc<Model>,
}

impl Kit {
    pub fn find(files: &Files, body: &Body, wanted: Option<&str>) -> Result<Self, String> {
        let mut cache = AssetCache::default();
        let mut loader = Loader::new(files, Names::default(), &mut cache);
        let game: Table = loader.single("game").unwrap_or_default();
        let player = game.get("player").and_then(Value::as_str);
        let player: Table =
            player.and_then(|name| loader.thing("characters", name)).unwrap_or_default();

        let bases = loader.things_in("characters").into_iter().filter(|name| name.starts_with('_'));
        let base = bases.into_iter().find_map(|name| {
            let data: Table = loader.thing("characters", &name)?;
            let mut models = strings(&data, "clips").filter_map(|path| loader.model(path).ok());
            let clips =
                models.find(|own| Retarget::new(&own.skeleton, &[], body.skeleton()).is_some())?;
            drop(models);
            Some(Base { name, data, clips })
        });

        let known = loader.whole_things_in("weapons");
        let choices: Vec<&str> = match wanted {
            Some(name) if !known.iter().any(|own| own == name) => {
                return Err(unknown_name("weapon", name, &known));
            }
            Some(name) => vec![name],
            None => strings(&player, "weapons").chain(known.iter().map(String::as_str)).collect(),
        };
        let weapon = choices.into_iter().find_map(|name| {
            let data: Table = loader.thing("weapons", name)?;
            let is_blade = data.contains_key("tracer") && data.contains_key("model");
            (is_blade || wanted.is_some()).then(|| (name.to_owned(), data))
        });
        let moves = weapon.as_ref().and_then(|(_, data)| data.get("moves")?.as_table());
        let plain = moves.into_iter().flat_map(Table::values).find(|own| is_plain_attack(own));
        let entries = || items(plain.and_then(|own| own.get("timeline")));
        let swish = entries().find_map(|entry| entry.get("sound").cloned());
        let trail = entries().find_map(|entry| entry.get("strike").and(entry.get("fx")).cloned());
        let shared = base.as_ref().and_then(|base| base.data.get("moves")?.as_table());
        let is_shared = |name: &&str| {
            let mut moves = shared.into_iter().flatten();
            moves.any(|(own, data)| own == name || has(data, "group", name))
        };
        let wind_up = entries().find_map(|entry| entry.get("to").and(entry.get("cancel")));
        let escapes = items(wind_up).filter_map(Value::as_str).filter(is_shared).map(Into::into);
        let riposte =
            moves.into_iter().flat_map(Table::values).find(|own| has(own, "when", "riposte"));
        let riposte = items(riposte.and_then(|own| own.get("timeline")))
            .find_map(|entry| entry.get("strike")?.as_table().cloned());
        Ok(Self {
            escapes: escapes.collect(),
            riposte: riposte.filter(|_| base.is_some()),
            swish,
            trail,
            defences: items(player.get("ai").and_then(|ai| ai.get("defences"))).cloned().collect(),
            damage: weapon.as_ref().and_then(|(_, data)| data.get("damage").cloned()),
            weapon: weapon.filter(|_| base.is_some() || wanted.is_some()),
            is_weapon_first: wanted.is_some(),
            health: player.get("health").and_then(figure),
            base,
        })
    }

    pub fn without_base(self) -> Self {
        Self { base: None, weapon: None, escapes: Vec::new(), riposte: None, ..self }
    }

    /// The base's rate holds for its moves, and so for the whole character.
    pub fn fps(&self) -> f32 {
        let of_base = |base: &Base| base.data.get("fps").and_then(figure).unwrap_or(DEFAULT_FPS);
        self.base.as_ref().map_or(USUAL_FPS, of_base)
    }

    /// What the base has under these nested keys.
    pub fn inherited(&self, table: &str, key: &str) -> Option<&Value> {
        self.base.as_ref()?.data.get(table)?.get(key)
    }
}

impl Base {
    pub fn retarget<'a>(&'a self, body: &'a Body) -> Option<Retarget<'a>> {
        Retarget::new(&self.clips.skeleton, &[], body.skeleton())
    }
}

fn has(data: &Value, key: &str, value: &str) -> bool {
    data.get(key).and_then(Value::as_str) == Some(value)
}

fn is_plain_attack(data: &Value) -> bool {
    let mut inputs = data.get("input").into_iter().chain(items(data.get("input")));
    data.get("when").is_none() && inputs.any(|input| input.as_str() == Some("primary"))
}

/// None, unless it is a list.
pub fn items(list: Option<&Value>) -> impl Iterator<Item = &Value> {
    list.and_then(Value::as_array).into_iter().flatten()
}

pub fn strings<'a>(table: &'a Table, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    items(table.get(key)).filter_map(Value::as_str)
}

pub fn figure(value: &Value) -> Option<f32> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).map(|value| value as f32)
}
