//! What a weapon or a shield takes from the game: a character to hold it, and a weapon to copy.

use toml::{Table, Value};

use crate::content::{AssetCache, Files, Loader, Names, unknown_name};
use crate::import::toml_writer::{TomlWriter, quoted};

/// Metres from the grip to the start of a blade whose model does not say.
const USUAL_BLADE_START: f32 = 0.12;

/// A character or a weapon, merged with the files that it extends.
pub struct Definition {
    pub name: String,
    pub data: Table,
}

/// One of the game's melee weapons.
pub struct BaseWeapon {
    pub name: String,
    pub data: Table,
    /// Metres from the grip to the end of its hitbox.
    pub reach: f32,
    /// The hooks and the nodes without a mesh that its moves may refer to.
    pub hooks: Vec<String>,
}

pub struct Armoury {
    pub holder: Definition,
    pub base: Option<BaseWeapon>,
    /// A level to practise in.
    pub practice_level: Option<String>,
}

impl Armoury {
    /// By default the holder is the player, or else the first character that has a melee weapon.
    pub fn find(files: &Files, holder: Option<&str>, base: Option<&str>) -> Result<Self, String> {
        let mut cache = AssetCache::default();
        let mut loader = Loader::new(files, Names::default(), &mut cache);
        let game: Table = loader.read_toml("game").unwrap_or_default();
        let [characters, weapons, levels] = ["characters", "weapons", "levels"].map(|folder| {
            let names = loader.concrete_definition_names(folder);
            let read = |name: String| {
                Some(Definition { data: loader.read_definition(folder, &name)?, name })
            };
            names.into_iter().filter_map(read).collect::<Vec<_>>()
        });
        let melee_weapon_of = |character: &Definition| {
            let held = strings(character.data.get("weapons"));
            held.into_iter().filter_map(|name| find(&weapons, "", name).ok()).find(is_melee)
        };
        let player = game.get("player").and_then(Value::as_str);
        let player = player.and_then(|name| find(&characters, "", name).ok());
        let holder = match holder {
            Some(name) => find(&characters, "character", name)?,
            None => (player.into_iter().chain(&characters))
                .find(|character| melee_weapon_of(character).is_some())
                .or(player)
                .ok_or("the game has no player to hold it; fix what `quillon check` reports")?,
        };
        let base = match base {
            Some(name) => Some(find(&weapons, "weapon", name)?).filter(is_melee).map(Some).ok_or(
                format!("`{name}` has no `model` and `tracer` to replace; name a melee weapon"),
            )?,
            None => {
                let nearest = melee_weapon_of(holder).or(player.and_then(melee_weapon_of));
                // The plainest of its family has had no style applied to it yet.
                nearest.or(weapons.iter().find(is_melee)).map(|weapon| {
                    let family = loader.ancestry("weapons", &weapon.name).iter().rev();
                    let mut family = family.filter_map(|name| find(&weapons, "", name).ok());
                    family.find(is_melee).unwrap_or(weapon)
                })
            }
        };
        let has_target = |level: &&Definition| {
            level.data.get("practice") == Some(&true.into())
                && !items(level.data.get("fighters")).is_empty()
        };
        let mut levels = find(&levels, "", "training").ok().into_iter().chain(&levels);
        Ok(Self {
            holder: Definition { name: holder.name.clone(), data: holder.data.clone() },
            base: base.map(|weapon| BaseWeapon::read(&mut loader, weapon)),
            practice_level: levels.find(has_target).map(|level| level.name.clone()),
        })
    }

    /// Starts the file of a character that is the holder with one more item. Returns its name too.
    pub fn equipped_holder(&self, item: &str, to_keep: &str) -> (String, TomlWriter) {
        let (holder, mut writer) = (&self.holder.name, TomlWriter::default());
        writer.comment(&format!(
            "Written by `quillon import`, to try `{item}`. To keep it, {to_keep}."
        ));
        writer.key("extends", quoted(holder));
        (format!("{holder}_with_{item}"), writer)
    }
}

impl BaseWeapon {
    fn read(loader: &mut Loader, Definition { name, data }: &Definition) -> Self {
        let model = data.get("model").and_then(|path| loader.model(path.as_str()?).ok());
        let declared = data.get("hooks").and_then(Value::as_table);
        let mut hooks: Vec<String> = declared.into_iter().flat_map(Table::keys).cloned().collect();
        let mut start = None;
        if let Some(model) = model {
            let skeleton = &model.skeleton;
            let is_empty = |joint: &usize| {
                skeleton.subtree(*joint).len() == 1
                    && model.parts.iter().all(|it| it.joint != *joint)
            };
            hooks.extend(
                (0..skeleton.len()).filter(is_empty).map(|it| skeleton.names()[it].clone()),
            );
            let scale = number(data.get("scale")).unwrap_or(1.0);
            start = skeleton.find("melee").map(|it| skeleton.rest_position(it).length() * scale);
        }
        let length = number(data.get("tracer").and_then(|tracer| tracer.get("length")));
        let reach = start.unwrap_or(USUAL_BLADE_START) + length.unwrap_or(1.0);
        Self { name: name.clone(), data: data.clone(), reach, hooks }
    }
}

fn find<'a>(all: &'a [Definition], kind: &str, name: &str) -> Result<&'a Definition, String> {
    let found = all.iter().find(|definition| definition.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| unknown_name(kind, name, all.iter().map(|definition| &definition.name)))
}

fn is_melee(weapon: &&Definition) -> bool {
    let has = |key: &str| weapon.data.contains_key(key);
    has("model") && has("tracer") && !has("projectile") && !has("sights")
}

/// The items of a list, or the one value that stands for a list.
pub fn items(value: Option<&Value>) -> &[Value] {
    match value {
        Some(Value::Array(items)) => items,
        value => value.map_or(&[], std::slice::from_ref),
    }
}

pub fn strings(value: Option<&Value>) -> Vec<&str> {
    items(value).iter().filter_map(Value::as_str).collect()
}

pub fn number(value: Option<&Value>) -> Option<f32> {
    let value = value?;
    value.as_float().or(value.as_integer().map(|it| it as f64)).map(|number| number as f32)
}
