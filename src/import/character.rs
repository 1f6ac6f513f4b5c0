//! Writes the character's file, and its weapon's.

use glam::{Quat, Vec3};

use super::hooks::Hooks;
use super::kit::strings;
use super::roles::Role;
use super::sheet::{Sheet, number, rotation, text, texts, vector};
use super::takes::Take;
use super::volumes::Volumes;
use super::weapon::Arsenal;
use super::{Body, File, Kit, Report, Source, gaits, most, moves, roles};
use crate::content::menus::spoken;
use crate::math::FloatOps;

/// In metres. A joint that ends a clip farther than this from its start has travelled.
const TRAVEL: f32 = 0.15;

/// The character's file comes first.
pub fn write(
    name: &str,
    body: &Body,
    (model, extras): (&Source, &[Source]),
    kit: &Kit,
    report: &mut Report,
) -> Result<Vec<File>, String> {
    let (takes, title) = (Take::all(body, extras)?, spoken(name));
    let root = root_joint(body, &takes);
    describe(body, report);
    let mut hooks = Hooks::new(body, kit);
    let volumes = Volumes::fit(body, &mut hooks);
    report.guess(volumes.summary());
    let arsenal = Arsenal::gather((body, kit), &takes, root, &hooks, report);
    let weapon = arsenal.map(|arsenal| arsenal.write(&title, &mut hooks, report));

    let mut sheet = Sheet::default();
    sheet.comment("Written by `quillon import`. Every value is a guess that you may change.");
    if let Some(base) = &kit.base {
        report.guess(format!("it extends `{}`, whose clips are retargeted to it", base.name));
        sheet.key("extends", text(&base.name));
    }
    sheet.key("title", text(&title)).key("health", kit.health.unwrap_or(100.0));
    let shared = kit.weapon.as_ref().map(|(name, _)| name.as_str());
    let mut weapons: Vec<&str> = weapon.iter().map(|_| name).chain(shared).collect();
    if kit.is_weapon_first {
        weapons.reverse();
    }
    report.guess(format!("weapons: {}", weapons.join(", then ")));
    sheet.comment("It holds the first at the start.").key("weapons", texts(weapons));

    write_model(&mut sheet, body, &model.path);
    let inherited = kit.base.iter().flat_map(|base| strings(&base.data, "clips"));
    let clips: Vec<&str> =
        extras.iter().map(|extra| extra.path.as_str()).chain(inherited).collect();
    if !extras.is_empty() {
        sheet.key("clips", texts(clips));
    }
    sheet.key("fps", kit.fps());
    write_joints(&mut sheet, body, root);

    let (radius, height) = (body.radius(), body.height());
    sheet.comment("The capsule that collides.").table("body");
    sheet.key("radius", number(radius)).key("height", number(height));
    sheet.key("crouch_height", number((height * 0.7).at_least(2.0 * radius)));
    hooks.write(&mut sheet);
    volumes.write(&mut sheet);
    gaits::write(&mut sheet, body, &takes, kit, report);
    sheet.comment("How it fights as the bot, or as an enemy.").table("ai");
    sheet.key("spacing", 1.6).key("pause", "[0.3, 0.9]").key("chain", 0.7);
    let has_move = |defence: &&toml::Value| {
        defence.get("move").and_then(|own| kit.inherited("moves", own.as_str()?)).is_some()
    };
    let defences: Vec<_> = kit.defences.iter().filter(has_move).map(ToString::to_string).collect();
    if !defences.is_empty() {
        sheet.rows("defences", &defences);
    }
    moves::write(&mut sheet, (body, kit), &takes, root, report);

    let sheets = [("characters", Some(sheet)), ("weapons", weapon)].into_iter();
    let file = |(folder, sheet): (&str, Option<Sheet>)| {
        Some((format!("data/{folder}/{name}.toml"), sheet?.into_bytes()))
    };
    Ok(sheets.filter_map(file).collect())
}

fn describe(body: &Body, report: &mut Report) {
    match &body.humanoid {
        Some(parts) => {
            let sign = if parts.is_named { "the names of its joints" } else { "its shape" };
            let [left, right] = parts.arms.map(|[.., hand]| body.name(hand));
            report.guess(format!("a humanoid, by {sign}, with hands `{left}` and `{right}`"));
        }
        None => report.guess("not a humanoid, so it plays only clips made for its own joints"),
    }
    let (tall, radius) = (body.bounds.size().y, body.radius());
    report.guess(format!(
        "{tall:.2} m tall at a scale of {}, with a capsule of radius {radius:.2}",
        body.scale
    ));
    let front = vector(body.rotation.inverse() * Vec3::Z);
    match body.facing_sign {
        Some(sign) => report.guess(format!("the file faces {front}, going by {sign}")),
        None => report.lack("a sign of its front, so +Z is taken; `model_rotation` turns it"),
    }
    for warning in &body.model.warnings {
        report.lack(warning);
    }
}

fn write_model(sheet: &mut Sheet, body: &Body, path: &str) {
    sheet.comment("These bring the file to metres, facing +Z, with its feet at the origin.");
    sheet.key("model", text(path)).key("model_scale", body.scale);
    if body.rotation.angle_between(Quat::IDENTITY) > 0.01 {
        sheet.key("model_rotation", rotation(body.rotation));
    }
    if body.offset != Vec3::ZERO {
        sheet.key("model_offset", vector(body.offset));
    }
    if !body.props.is_empty() {
        sheet.comment("What its hands come with. A weapon's `show` brings some back.");
        sheet.key("hide", texts(body.props.iter().map(|prop| body.name(prop.node))));
    }
}

fn write_joints(sheet: &mut Sheet, body: &Body, root: Option<usize>) {
    if let Some(root) = root {
        sheet.comment("This joint's travel moves the fighter.");
        sheet.key("root_joint", text(&body.name(root)));
    }
    let Some(parts) = &body.humanoid else { return };
    let is_chain =
        |[hip, knee, foot]: [usize; 3]| body.skeleton().ancestors(foot).take(2).eq([knee, hip]);
    let feet =
        parts.legs.into_iter().filter(|&leg| is_chain(leg)).map(|[.., foot]| body.name(foot));
    sheet.key("upper_body", text(&body.name(*parts.spine.get(1).unwrap_or(&parts.hips()))));
    sheet.key("feet", texts(feet));
    sheet.key("look", texts(parts.neck.iter().map(|&joint| body.name(joint))));
}

/// The topmost joint that carries the body in its own clips. Failing that, a humanoid has one
/// above its hips for borrowed clips to move.
fn root_joint(body: &Body, takes: &[Take]) -> Option<usize> {
    let skeleton = body.skeleton();
    let hips = body.humanoid.as_ref().map(|parts| parts.hips());
    let trunk = hips.or_else(|| {
        let all = body.flesh.iter().flatten().count();
        let carries_most = |&joint: &usize| body.flesh_from(joint).count() * 10 >= all * 9;
        most((0..skeleton.len()).filter(carries_most), |&joint| joint as f32)
    })?;
    let roles = [Role::Walk, Role::Run].into_iter().chain(moves::DODGES);
    let moving = roles.filter_map(|role| role.cast(takes)).chain(roles::attacks(takes));
    let films: Vec<_> =
        moving.filter(|take| !take.is_retargeted).map(|take| take.film(body)).collect();
    let chain = std::iter::once(trunk).chain(skeleton.ancestors(trunk));
    let travels = |&joint: &usize| films.iter().any(|film| film.drift(joint).length() > TRAVEL);
    let root =
        chain.filter(travels).last().or(hips.map(|hips| skeleton.parent(hips).unwrap_or(hips)));
    root.filter(|_| (body.rotation * Vec3::Y).y > 0.999)
}
