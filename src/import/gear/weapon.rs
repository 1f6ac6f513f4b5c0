//! Writes a weapon, and a character that holds it.

use glam::Vec3;
use toml::Value;
use toml_edit::Key;

use super::armoury::{Armoury, BaseWeapon, items, strings};
use super::class::{Style, WeaponClass};
use super::moveset::AdaptedMoves;
use super::weapon_shape::WeaponShape;
use super::{HeldItem, data_file};
use crate::anim::retarget::NameWords;
use crate::content::menus::label_from_name;
use crate::import::toml_writer::{TomlWriter, number, quoted, quoted_list, vector};
use crate::import::{ImportReport, ImportRequest, NewFile};
use crate::math::FloatOps;

pub const RANGED_TERMS: &str = "bow longbow crossbow gun pistol rifle shotgun blaster";

pub fn is_named_like_a_weapon(words: &NameWords) -> bool {
    WeaponClass::from_name(words).is_some() || words.has("weapon blade cleaver sickle")
}

/// Returns the files to add, with the character's first.
pub fn write(
    request: &ImportRequest,
    item: HeldItem,
    armoury: &Armoury,
    report: &mut ImportReport,
) -> Result<Vec<NewFile>, String> {
    let (name, options) = (&request.name, &request.gear);
    let base = armoury.base.as_ref().ok_or(
        "the game has no melee weapon to take moves from; copy one, such as `longsword`, from a game that `quillon new` makes",
    )?;
    let named_class = item.names.iter().find_map(WeaponClass::from_name);
    let shape = WeaponShape::measure(&item.surface, options.class.or(named_class), options);
    let traits = shape.class.traits();
    let clue = match (options.class, named_class) {
        (Some(_), _) => "as you asked",
        (None, Some(_)) => "by its name",
        (None, None) => "by its shape",
    };
    report.note_guess(format!("class: {}, {clue} (--class)", traits.name));
    describe(&shape, report);
    if item.names.iter().any(|words| words.has(RANGED_TERMS)) {
        report.note_missing("shots, which are not guessed, so it is swung; give it a `projectile`");
    }

    let style = Some(&traits).filter(|_| request.weapon.is_none() || options.class.is_some());
    let moves = AdaptedMoves::new(base, shape.tip.z, style);
    let mut summary = format!("moves: those of `{}`", base.name);
    summary.extend(style.filter(|traits| traits.style != Style::Balanced).map(|traits| {
        let (style, speed, damage) = (traits.style.name(), traits.speed, traits.damage);
        format!(" in a {style} style, at {speed} times the speed and {damage} times the damage")
    }));
    summary.extend(moves.opener.as_ref().map(|opener| format!(", opening with `{opener}`")));
    report.note_guess(summary + " (--weapon)");

    let (model_path, model) = item.into_model(name, shape.placement)?;
    let weapon = write_weapon(name, &model_path, &shape, base, &moves);
    let holder = &armoury.holder;
    let to_keep = format!("add it to the `weapons` of `{}`, and delete this file", holder.name);
    let (character, mut writer) = armoury.equipped_holder(name, &to_keep);
    let weapons = [vec![name.as_str()], strings(holder.data.get("weapons"))].concat();
    writer.key("weapons", quoted_list(weapons));
    let attacks = items(holder.data.get("ai").and_then(|ai| ai.get("attacks")));
    let is_new = |opener: &String| {
        let mut known = attacks.iter().filter_map(|attack| attack.get("move")?.as_str());
        !attacks.is_empty() && known.all(|action| action != opener)
    };
    if let Some(opener) = moves.opener.filter(is_new) {
        let first = format!("{{ move = {}, weight = 3 }}", quoted(&opener));
        let rows: Vec<_> =
            [first].into_iter().chain(attacks.iter().map(Value::to_string)).collect();
        writer.comment("The bot uses the weapon's first attack too.").table("ai");
        writer.rows("attacks", &rows);
    }
    let files = [data_file("characters", &character, writer), data_file("weapons", name, weapon)];
    report.trial.player = Some(character);
    Ok(files.into_iter().chain(model).collect())
}

fn describe(shape: &WeaponShape, report: &mut ImportReport) {
    let WeaponShape { placement, length, grip, .. } = *shape;
    let [tip, edge] = [Vec3::Z, Vec3::NEG_Y].map(|axis| placement.direction_in_file(axis));
    report.note_guess(format!(
        "{length:.2} m long, at a scale of {} (--length)",
        placement.scale_text()
    ));
    report.note_guess(format!("in the file, its tip points along {tip} (--axis, --flip)"));
    report.note_guess(format!("in the file, its edge faces {edge} (--roll)"));
    report.note_guess(format!("it is held {grip:.2} of the way from its butt to its tip (--grip)"));
    if shape.is_symmetric {
        report.note_missing("a clue to which end is held; if it is the wrong one, add --flip");
    }
}

fn write_weapon(
    name: &str,
    model: &str,
    shape: &WeaponShape,
    base: &BaseWeapon,
    moves: &AdaptedMoves,
) -> TomlWriter {
    let mut writer = TomlWriter::default();
    writer.comment("Written by `quillon import`. Every value is a guess that you may change.");
    writer.key("extends", quoted(&base.name));
    let of_old_model =
        ["scale", "hooks", "show"].into_iter().filter(|it| base.data.contains_key(*it));
    let unset: Vec<&str> = of_old_model.chain(moves.unset.iter().map(String::as_str)).collect();
    if !unset.is_empty() {
        writer.key("unset", quoted_list(unset));
    }
    writer.key("title", quoted(&label_from_name(name)));
    writer.comment(
        "The model is held at its origin, with its tip towards +Z and its edge towards -Y.",
    );
    writer.key("model", quoted(model));
    let length = number((shape.tip.z - shape.blade_start).at_least(0.05));
    let width = number(shape.radius);
    writer.key("tracer", format!("{{ joint = \"melee\", length = {length}, width = {width} }}"));
    for (key, table) in [("damage", &moves.damage), ("aim", &moves.aim)] {
        if !table.is_empty() {
            writer.key(key, Value::from(table.clone()));
        }
    }
    writer.comment("The hitbox starts at `melee`, and trails run from there to `tip`.");
    let at = |point: Vec3| format!("{{ offset = {} }}", vector(point));
    writer.table("hooks").key("melee", at(Vec3::Z * shape.blade_start));
    let mut written = vec!["melee", ""];
    for hook in ["tip"].into_iter().chain(base.hooks.iter().map(String::as_str)) {
        if !written.iter().any(|other| other.eq_ignore_ascii_case(hook)) {
            written.push(hook);
            writer.key(&Key::new(hook).to_string(), at(shape.tip));
        }
    }
    if !moves.moves.is_empty() {
        writer.comment(&format!("How its moves differ from those of `{}`.", base.name));
        writer.table("moves");
        for (action, keys) in &moves.moves {
            writer.key(&Key::new(action).to_string(), keys);
        }
    }
    writer
}
