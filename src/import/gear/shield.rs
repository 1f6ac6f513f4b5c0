//! Writes a shield as an attachment (hanger) of a character that holds it.

use glam::Vec3;

use super::armoury::{self, Armoury};
use super::shield_shape::ShieldShape;
use super::{HeldItem, data_file};
use crate::anim::retarget::NameWords;
use crate::content::character::Guard;
use crate::import::toml_writer::{number, quoted, vector};
use crate::import::{ImportReport, ImportRequest, NewFile};
use crate::math::FloatOps;

const HANGER: &str = "shield";
const HOOK: &str = "grip_l";
/// Turns the face to the back of the hand, so that it looks ahead in a guard and aside at rest.
const ON_THE_ARM: &str = "[32, 90, 15]";
/// A shield widens a guard by this many degrees, and multiplies its stamina cost by the next.
const EXTRA_ARC: f32 = 40.0;
const COST_FACTOR: f32 = 0.6;

pub fn is_named_like_a_shield(words: &NameWords) -> bool {
    words.has("shield buckler")
}

/// Returns the files to add, with the character's first.
pub fn write(
    request: &ImportRequest,
    item: HeldItem,
    armoury: &Armoury,
    report: &mut ImportReport,
) -> Result<Vec<NewFile>, String> {
    let ShieldShape { placement, size, depth, face_clue, .. } =
        ShieldShape::measure(&item.surface, &request.gear);
    let [face, top] = [Vec3::Z, Vec3::Y].map(|axis| placement.direction_in_file(axis));
    let scale = placement.scale_text();
    report.note_guess(format!(
        "{:.2} m wide and {:.2} m tall, at a scale of {scale} (--length)",
        size.x, size.y
    ));
    match face_clue {
        Some(clue) => report.note_guess(format!(
            "in the file, it faces {face}, judging by {clue} (--axis, --flip)"
        )),
        None => report.note_missing(format!(
            "a clue to which side is its face, so {face} is assumed; if that is wrong, add --flip"
        )),
    }
    report.note_guess(format!("in the file, its top is towards {top} (--roll)"));

    let (model_path, model) = item.into_model(&request.name, placement)?;
    let holder = &armoury.holder;
    let to_keep = format!("move these tables to `{}`, and delete this file", holder.name);
    let (character, mut writer) = armoury.equipped_holder(&request.name, &to_keep);
    let has_shield =
        holder.data.get("hangers").is_some_and(|hangers| hangers.get(HANGER).is_some());
    if has_shield {
        writer.key("unset", format!("[\"hangers.{HANGER}\"]"));
    }
    writer.comment("The model is held at its origin, with its face towards +Z and its top at +Y.");
    writer.table(&format!("hangers.{HANGER}")).key("model", quoted(&model_path));
    writer.key("hook", quoted(HOOK)).key("rotation", ON_THE_ARM);
    writer.key("hooks.boss", format!("{{ offset = {} }}", vector(Vec3::Z * depth)));
    if !has_shield {
        let (guard, usual) = (holder.data.get("guard"), Guard::default());
        let inherited = |key: &str| armoury::number(guard.and_then(|guard| guard.get(key)));
        let arc = number((inherited("arc").unwrap_or(usual.arc.0) + EXTRA_ARC).at_most(360.0));
        let cost = number(inherited("cost").unwrap_or(usual.cost.0) * COST_FACTOR);
        writer.comment("With a shield, its guard is wider and takes less stamina.");
        writer.table("guard").key("arc", arc).key("cost", cost);
        report.note_guess(format!("its guard covers {arc} degrees, for {cost} stamina a point"));
    }
    let file = data_file("characters", &character, writer);
    report.trial.player = Some(character);
    Ok([file].into_iter().chain(model).collect())
}
