//! Imports what is not a character: weapons, shields and the pieces of levels.

mod anatomy;
mod armoury;
mod class;
mod glb;
mod kit;
mod kit_files;
mod moveset;
mod profile;
mod shield;
mod shield_shape;
mod source;
mod surface;
#[cfg(test)]
mod tests;
mod weapon;
mod weapon_shape;

use std::ops::RangeInclusive;
use std::path::Path;

use glam::{Quat, Vec3};

pub use class::WeaponClass;
pub use kit::import_pieces;
pub use kit_files::ModelFiles;

use super::toml_writer::{TomlWriter, vector};
use super::{AssetKind, ImportReport, ImportRequest, NewFile, add_files};
use crate::anim::retarget::NameWords;
use crate::content::Files;
use crate::content::files::outputs::is_taken;
use armoury::Armoury;
use shield::is_named_like_a_shield;
use shield_shape::ShieldShape;
use source::SourceModel;
use surface::Surface;
use weapon::{RANGED_TERMS, is_named_like_a_weapon};
use weapon_shape::WeaponShape;

const SCENERY_TERMS: &str = "wall floor door doorway gate stairs stair pillar column tile roof \
    fence rack stand table chest barrel crate torch lamp lantern tree rock post sign banner statue";

/// What the user says in place of a guess.
#[derive(Clone, Default)]
pub struct GearOptions {
    /// The only node to import, with its children.
    pub node: Option<String>,
    /// The character that is to hold it.
    pub holder: Option<String>,
    pub class: Option<WeaponClass>,
    /// In metres.
    pub length: Option<f32>,
    /// In the file: the direction of a weapon's tip, a shield's face or a piece's top.
    pub axis: Option<Vec3>,
    pub flip: bool,
    /// In degrees.
    pub roll: Option<f32>,
    /// As a fraction of the length, from the butt.
    pub grip: Option<f32>,
    pub scale: Option<f32>,
}

/// The transform from a file's space to the game's.
#[derive(Clone, Copy)]
struct Placement {
    translation: Vec3,
    rotation: Quat,
    scale: f32,
}

impl Placement {
    /// `origin` is the point of the file that becomes the origin.
    fn new(origin: Vec3, rotation: Quat, scale: f32) -> Self {
        let rotation = rotation.normalize();
        Self { translation: -(rotation * origin * scale), rotation, scale }
    }

    fn apply(self, point: Vec3) -> Vec3 {
        self.rotation * point * self.scale + self.translation
    }

    /// Names the direction in the file that becomes `direction`.
    fn direction_in_file(self, direction: Vec3) -> String {
        let direction = self.rotation.inverse() * direction;
        let axis = direction.abs().max_position();
        match direction[axis] {
            along if along.abs() < 0.999 => vector(direction),
            along => format!("{}{}", if along > 0.0 { '+' } else { '-' }, ['X', 'Y', 'Z'][axis]),
        }
    }

    /// The scale, to three significant figures.
    fn scale_text(self) -> String {
        format!("{:.2e}", self.scale).parse().unwrap_or(self.scale).to_string()
    }
}

/// The unit in which a length is in a likely range: metres, centimetres or millimetres.
fn metres_per_unit(length: f32, likely: &RangeInclusive<f32>) -> Option<f32> {
    [1.0, 0.01, 0.001].into_iter().find(|metres| likely.contains(&(length * metres)))
}

/// A weapon or a shield that has been picked out of its file.
struct HeldItem {
    source: SourceModel,
    surface: Surface,
    /// What it is called, with the most telling name first.
    names: Vec<NameWords>,
    game: Files,
}

impl HeldItem {
    /// Returns the model's path under `assets/`, and its file unless the game has it already.
    fn into_model(self, name: &str, at: Placement) -> Result<(String, Option<NewFile>), String> {
        if !(1e-6..=1e6).contains(&at.scale) || !at.translation.is_finite() {
            return Err("it is too large or too small to measure; export it in metres".into());
        }
        let mut glb = self.source.into_glb()?;
        glb.place(at);
        let (bytes, mut path) = (glb.to_bytes()?, format!("models/{name}.glb"));
        for number in 2.. {
            let asset = format!("assets/{path}");
            if self.game.read(&asset).is_ok_and(|existing| *existing == *bytes) {
                break;
            }
            if !self.game.folder().is_some_and(|folder| is_taken(&folder.join(&asset))) {
                return Ok((path, Some(NewFile { path: asset, bytes })));
            }
            path = format!("models/{name}_{number}.glb");
        }
        Ok((path, None))
    }
}

/// Imports a weapon or a shield.
pub fn import_held_item(
    game: &Path,
    request: &ImportRequest,
    kind: AssetKind,
) -> Result<ImportReport, String> {
    let (files, mut report) = (Files::Folder(game.into()), ImportReport::default());
    let in_file = |error: String| format!("`{}`: {error}", request.file.display());
    let armoury = Armoury::find(&files, request.gear.holder.as_deref(), request.weapon.as_deref())?;
    let mut source = SourceModel::read(&request.file, &request.allowed_folders)?;
    let is_shield = kind == AssetKind::Shield;
    let is_wanted = if is_shield { is_named_like_a_shield } else { is_named_like_a_weapon };
    match &request.gear.node {
        Some(node) => source.choose_node(node),
        None => source.choose_item(kind.name(), is_wanted, &mut report),
    }
    .map_err(in_file)?;
    report.read.extend(source.files_read.iter().map(|path| path.display().to_string()));
    report.missing.append(&mut source.warnings);
    report.licence.append(&mut source.licence);

    let stem = request.file.file_stem().unwrap_or_default().to_string_lossy();
    let names = source.node.as_deref().into_iter().chain([&*stem, &request.name]);
    let (names, surface) = (names.map(NameWords::of).collect(), source.surface().map_err(in_file)?);
    let item = HeldItem { source, surface, names, game: files };
    let write = if is_shield { shield::write } else { weapon::write };
    let new_files = write(request, item, &armoury, &mut report)?;
    report.note_guess(format!("`{}` holds it (--for)", armoury.holder.name));
    report.written = new_files.iter().map(|file| file.path.clone()).collect();
    report.trial.level = armoury.practice_level;
    match add_files(game, &new_files, report.trial.player.as_deref().unwrap_or_default())? {
        None => Ok(report),
        Some(problem) if problem.message.contains("no hook or joint `grip_") => Err(format!(
            "`{}` has no hands (the hooks `grip_l` and `grip_r`), so nothing was written; a creature cannot hold a {}, so choose a humanoid with --for",
            armoury.holder.name,
            kind.name()
        )),
        Some(problem) => Err(format!(
            "`{}` could not hold it, so nothing was written; choose another character with --for\n{problem}",
            armoury.holder.name
        )),
    }
}

/// What a model most likely is, and the clue to that.
pub fn guess_kind(request: &ImportRequest) -> Result<(AssetKind, &'static str), String> {
    let mut source = SourceModel::read(&request.file, &request.allowed_folders)?;
    let (model, stem) = (&source.model, request.file.file_stem().unwrap_or_default());
    let mut names = vec![stem.to_string_lossy().into_owned(), request.name.clone()];
    if let Some(node) = &request.gear.node {
        source
            .choose_node(node)
            .map_err(|error| format!("`{}`: {error}", request.file.display()))?;
        names = vec![node.clone()];
    } else if source.is_character() {
        return Ok((AssetKind::Character, "its skeleton"));
    } else if let [part] = &model.parts[..] {
        names.push(model.skeleton.names()[part.joint].clone());
    }
    let by_name = names.iter().map(|name| NameWords::of(name)).find_map(|words| match () {
        _ if words.has(SCENERY_TERMS) || words.has(RANGED_TERMS) => Some(AssetKind::Piece),
        _ if is_named_like_a_shield(&words) => Some(AssetKind::Shield),
        _ => is_named_like_a_weapon(&words).then_some(AssetKind::Weapon),
    });
    if let Some(kind) = by_name {
        return Ok((kind, "its name"));
    }
    if source.is_rigged() && request.gear.node.is_none() {
        return Ok((AssetKind::Character, "its skeleton"));
    }
    Ok((source.surface().map_or(AssetKind::Piece, |surface| kind_by_shape(&surface)), "its shape"))
}

fn kind_by_shape(surface: &Surface) -> AssetKind {
    let [length, _, thickness] = surface.principal_axes().map(|axis| surface.extent(axis));
    let options = GearOptions::default();
    match () {
        // In metres this is too large to hold, and in centimetres too small.
        _ if (3.0..20.0).contains(&(length * surface.unit)) => AssetKind::Piece,
        _ if thickness > 0.4 * length => AssetKind::Piece,
        _ if WeaponShape::measure(surface, None, &options).is_convincing => AssetKind::Weapon,
        _ if ShieldShape::measure(surface, &options).is_convincing => AssetKind::Shield,
        _ => AssetKind::Piece,
    }
}

fn data_file(folder: &str, name: &str, writer: TomlWriter) -> NewFile {
    NewFile { path: format!("data/{folder}/{name}.toml"), bytes: writer.into_bytes() }
}
