//! Writes the character's data file, and its weapon's.

mod anatomy;
mod attacks;
mod behaviour;
mod body;
mod clips;
mod defaults;
mod facing;
mod gaits;
mod held_items;
mod hooks;
mod motions;
mod moves;
mod plan;
mod roles;
mod springs;
mod strikers;
mod strikes;
mod volumes;
mod weapon;

use glam::{Quat, Vec3};

pub use body::MeasuredBody;
pub use defaults::GameDefaults;
pub use plan::BodyPlan;

use super::toml_writer::{TomlWriter, number, quoted, quoted_list, rotation, vector};
use super::{GltfFile, ImportReport, NewFile, distance_to_segment, max_by, quantile};
use crate::content::menus::label_from_name;
use crate::math::FloatOps;
use defaults::strings;
use hooks::HookTable;
use roles::ClipRole;
use volumes::HurtVolumes;
use weapon::GeneratedWeapon;

/// A joint has root motion if it ends a clip more than this many metres from where it started.
const MIN_ROOT_MOTION: f32 = 0.15;
/// A creature has this many times the player's health, as it can neither guard nor parry.
const CREATURE_TOUGHNESS: f32 = 1.3;
/// A character that is shorter than this many metres is hard to see and to hit.
const MIN_LIKELY_HEIGHT: f32 = 0.25;

/// Returns the files to add, with the character's first.
pub fn write(
    name: &str,
    body: &MeasuredBody,
    model: &GltfFile,
    clip_sources: &[GltfFile],
    defaults: &GameDefaults,
    report: &mut ImportReport,
) -> Vec<NewFile> {
    let (title, root) = (label_from_name(name), root_joint(body));
    describe(body, report);
    let mut hooks = HookTable::new(body, defaults);
    let volumes = HurtVolumes::fit(body, &mut hooks);
    report.note_guess(volumes.summary());
    let generated = GeneratedWeapon::gather(body, defaults, root, &hooks, report);
    let weapon = generated.as_ref().map(|generated| generated.write(&title, &mut hooks, report));
    hooks.add_inherited(defaults);

    let mut writer = TomlWriter::default();
    writer.comment("Written by `quillon import`. Every value is a guess that you may change.");
    if let Some(base) = &defaults.base {
        report.note_guess(format!("it extends `{}`, whose clips are retargeted to it", base.name));
        writer.key("extends", quoted(&base.name));
    }
    let toughness = if body.humanoid.is_some() { 1.0 } else { CREATURE_TOUGHNESS };
    let health = number(defaults.health.unwrap_or(100.0) * toughness);
    writer.key("title", quoted(&title)).key("health", health);
    let shared = defaults.weapon.as_ref().map(|weapon| weapon.name.as_str());
    let mut weapons: Vec<&str> = weapon.iter().map(|_| name).chain(shared).collect();
    if defaults.is_weapon_first {
        weapons.reverse();
    }
    report.note_guess(format!("weapons: {}", weapons.join(", then ")));
    writer.comment("It starts with the first weapon in hand.").key("weapons", quoted_list(weapons));

    write_model(&mut writer, body, &model.path);
    let inherited = defaults.base.iter().flat_map(|base| strings(&base.data, "clips"));
    let clip_files: Vec<&str> =
        clip_sources.iter().map(|source| source.path.as_str()).chain(inherited).collect();
    if !clip_sources.is_empty() {
        writer.key("clips", quoted_list(clip_files));
    }
    writer.key("fps", defaults.fps());
    write_joints(&mut writer, body, root);

    let (radius, height) = (body.radius(), body.height());
    writer.comment("The collision capsule.").table("body");
    writer.key("radius", number(radius)).key("height", number(height));
    writer.key("crouch_height", number((height * 0.7).at_least(2.0 * radius)));
    hooks.write(&mut writer);
    volumes.write(&mut writer);
    springs::write(&mut writer, body, model, report);
    gaits::write(&mut writer, body, defaults, report);
    behaviour::write(&mut writer, body, defaults, generated.as_ref());
    moves::write(&mut writer, body, defaults, root, report);

    let writers = [("characters", Some(writer)), ("weapons", weapon)].into_iter();
    let file = |(folder, writer): (&str, Option<TomlWriter>)| {
        Some(NewFile { path: format!("data/{folder}/{name}.toml"), bytes: writer?.into_bytes() })
    };
    writers.filter_map(file).collect()
}

fn describe(body: &MeasuredBody, report: &mut ImportReport) {
    let clue = &body.plan_clue;
    report.note_guess(match (&body.humanoid, body.plan) {
        (Some(humanoid), _) => {
            let [left, right] = humanoid.arms.map(|[.., hand]| body.joint_name(hand));
            format!("a humanoid, by {clue}, with hands `{left}` and `{right}`")
        }
        (None, plan) => {
            let kind = match plan {
                BodyPlan::Quadruped => "a four-legged animal",
                BodyPlan::Flier => "a flier",
                BodyPlan::Humanoid | BodyPlan::Other => "a creature",
            };
            format!("{kind}, by {clue}; it is not a humanoid, so it plays only its own clips")
        }
    });
    if body.humanoid.is_none() && !plan::has_skeleton(body.model) {
        report.note_missing(format!(
            "a skeleton, so it moves as one rigid object; {}, or give --as piece if it is scenery",
            plan::HOW_TO_RIG
        ));
    }
    for imported in body.clips.iter().filter(|imported| imported.is_labelled) {
        let (clip, label) = (&imported.reference, imported.words.list().join(" "));
        report.note_guess(format!("`{clip}` is its {label}, judging by its motion"));
    }
    let (height, radius) = (body.bounds.size().y, body.radius());
    report.note_guess(format!(
        "{height:.2} m tall at a scale of {}, with a capsule of radius {radius:.2}",
        body.scale
    ));
    if height < MIN_LIKELY_HEIGHT {
        report.note_missing(format!(
            "a likely size, as it is only {height:.2} m tall; give --height, or --as piece if it is scenery"
        ));
    }
    let front = vector(body.rotation.inverse() * Vec3::Z);
    match body.facing_clue {
        Some(facing::SHAPE_CLUE) => report.note_guess(format!(
            "the file faces {front}, judging by its shape alone; to turn it, set `model_rotation = [pitch, yaw, roll]` in the character's file"
        )),
        Some(clue) => report.note_guess(format!("the file faces {front}, judging by {clue}")),
        None => report.note_missing(
            "a clue to which way it faces, so +Z is assumed; set `model_rotation` to turn it",
        ),
    }
    for warning in &body.model.warnings {
        report.note_missing(warning);
    }
}

fn write_model(writer: &mut TomlWriter, body: &MeasuredBody, path: &str) {
    writer.comment("These convert the model to metres, facing +Z, with its feet at the origin.");
    writer.key("model", quoted(path)).key("model_scale", body.scale);
    if body.rotation.angle_between(Quat::IDENTITY) > 0.01 {
        writer.key("model_rotation", rotation(body.rotation));
    }
    if body.offset != Vec3::ZERO {
        writer.key("model_offset", vector(body.offset));
    }
    if !body.held_items.is_empty() {
        writer.comment("Items that the model holds. A weapon's `show` can reveal them.");
        writer.key(
            "hide",
            quoted_list(body.held_items.iter().map(|item| body.joint_name(item.node))),
        );
    }
}

fn write_joints(writer: &mut TomlWriter, body: &MeasuredBody, root: Option<usize>) {
    if let Some(root) = root {
        writer.comment("This joint's root motion moves the fighter.");
        writer.key("root_joint", quoted(&body.joint_name(root)));
    }
    let Some(humanoid) = &body.humanoid else {
        if let Some(head) = body.head() {
            writer.key("look", quoted_list([body.joint_name(head)]));
        }
        return;
    };
    let is_chain =
        |[hip, knee, foot]: [usize; 3]| body.skeleton().ancestors(foot).take(2).eq([knee, hip]);
    let feet = humanoid
        .legs
        .into_iter()
        .filter(|&leg| is_chain(leg))
        .map(|[.., foot]| body.joint_name(foot));
    writer.key(
        "upper_body",
        quoted(&body.joint_name(*humanoid.spine.get(1).unwrap_or(&humanoid.hips()))),
    );
    writer.key("feet", quoted_list(feet));
    writer.key("look", quoted_list(humanoid.neck.iter().map(|&joint| body.joint_name(joint))));
}

/// The topmost joint that moves the body in the model's own clips. If there is none, a humanoid
/// uses the parent of its hips, for borrowed clips to move.
fn root_joint(body: &MeasuredBody) -> Option<usize> {
    let (skeleton, clips) = (body.skeleton(), &body.clips);
    let hips = body.humanoid.as_ref().map(|humanoid| humanoid.hips());
    let trunk = hips.or_else(|| {
        let vertex_count = body.joint_vertices.iter().flatten().count();
        let carries_most =
            |&joint: &usize| body.subtree_vertices(joint).count() * 10 >= vertex_count * 9;
        max_by((0..skeleton.len()).filter(carries_most), |&joint| joint as f32)
    })?;
    let roles = [ClipRole::Walk, ClipRole::Run, ClipRole::Swim]
        .into_iter()
        .chain(ClipRole::FLYING)
        .chain(moves::DODGES);
    let moving = roles.filter_map(|role| role.find_clip(clips)).chain(roles::attacks(clips));
    let chain: Vec<usize> = std::iter::once(trunk).chain(skeleton.ancestors(trunk)).collect();
    // The samples are large, so only one clip's are held at a time.
    let highest_mover = moving.filter(|imported| !imported.is_retargeted).filter_map(|imported| {
        let sampled = imported.sample(body);
        chain.iter().rposition(|&joint| sampled.displacement(joint).length() > MIN_ROOT_MOTION)
    });
    let root = highest_mover.max().map(|index| chain[index]);
    root.or(hips.map(|hips| skeleton.parent(hips).unwrap_or(hips)))
}
