//! A JSON Schema for each kind of data file, derived from the types that the files are read into.
//!
//! A field's doc comment is the key's help in an editor and its row in `docs/reference.md`. End it
//! with `Default: …` unless serde can serialise the default.

mod help;
#[cfg(test)]
mod reference;
mod simplify;
#[cfg(test)]
mod tests;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use crate::content::defs::{
    character, input, interface, languages, level, menus, projectile, rulebook, scenario, skill,
    sound, weapon,
};
use crate::content::{fx, game};

pub struct FileKind {
    pub name: &'static str,
    /// One path in a game's folder, or a pattern with a `*`.
    pub files: &'static str,
    derive: fn() -> Schema,
}

pub const FILE_KINDS: &[FileKind] = &[
    FileKind::of::<game::GameData>("game", "data/game.toml"),
    FileKind::of::<input::InputData>("input", "data/input.toml"),
    FileKind::of::<sound::SoundsData>("sounds", "data/sounds.toml"),
    FileKind::of::<weapon::WeaponData>("weapon", "data/weapons/*.toml"),
    FileKind::of::<character::CharacterData>("character", "data/characters/*.toml"),
    FileKind::of::<projectile::ProjectileData>("projectile", "data/projectiles/*.toml"),
    FileKind::of::<skill::SkillData>("skill", "data/skills/*.toml"),
    FileKind::of::<level::LevelData>("level", "data/levels/*.toml"),
    FileKind::of::<level::GateLookData>("gate", "data/gates/*.toml"),
    FileKind::of::<rulebook::WithActions<level::PickupData>>("pickup", "data/pickups/*.toml"),
    FileKind::of::<rulebook::RuleFileData>("rules", "data/rules/*.toml"),
    FileKind::of::<rulebook::StatusData>("status", "data/statuses/*.toml"),
    FileKind::of::<rulebook::ItemData>("item", "data/items/*.toml"),
    FileKind::of::<scenario::ScenarioData>("scenario", "data/scenarios/*.toml"),
    FileKind::of::<fx::FxSettingsData>("fx-settings", "data/fx/settings.toml"),
    FileKind::of::<interface::InterfaceData>("interface", "data/interface.toml"),
    FileKind::of::<menus::MenusData>("menus", "data/menus.toml"),
    FileKind::of::<languages::LanguageData>("language", "data/languages/*.toml"),
];

impl FileKind {
    const fn of<T: JsonSchema>(name: &'static str, files: &'static str) -> Self {
        Self { name, files, derive: derive::<T> }
    }

    pub fn schema(&self) -> Value {
        let mut schema = (self.derive)();
        simplify::for_toml(&mut schema);
        help::complete(&mut schema);
        let mut schema = schema.to_value();
        if self.files.contains('*') {
            let help = "The file in this folder to inherit from, without its extension. \
                Tables merge key by key, and any other value is replaced, except that `rules`, \
                and a level's `pieces` and `lights`, are added together.";
            schema["properties"]["extends"] = json!({ "type": "string", "description": help });
            let help = "The inherited keys to leave out, such as `moves.kick` or `player.marker`. \
                They are removed before this file's own keys are merged.";
            let forms =
                json!([{ "type": "string" }, { "type": "array", "items": { "type": "string" } }]);
            schema["properties"]["unset"] = json!({ "anyOf": forms, "description": help });
        }
        schema
    }
}

/// Uses draft 7, which every editor supports, and inlines subschemas so that there is no `$ref`.
fn derive<T: JsonSchema>() -> Schema {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>()
}

/// The alternatives of an `anyOf` or `oneOf`, flattened, or else the schema itself.
fn variants(schema: &Value) -> Vec<&Value> {
    match schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
        Some(all) => all.iter().flat_map(variants).collect(),
        None => vec![schema],
    }
}
