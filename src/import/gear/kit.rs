//! Imports one piece, or a folder of them as a kit, and writes a level that shows them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use glam::{Affine3A, Quat, Vec3};
use xxhash_rust::xxh3::xxh3_128;

use super::glb::EditableGlb;
use super::kit_files::ModelFiles;
use super::source::SourceModel;
use super::{Placement, data_file, metres_per_unit};
use crate::anim::retarget::NameWords;
use crate::import::naming::{piece_name, tidy_name, unique_name};
use crate::import::toml_writer::{TomlWriter, quoted, vector};
use crate::import::{ImportReport, ImportRequest, NewFile, add_files, quantile};
use crate::math::{Bounds, FloatOps};

/// A kit is held in memory until it is written.
const MAX_KIT_BYTES: usize = 1_000_000_000;
/// Metres between the pieces of the preview level.
const GAP: f32 = 2.0;
/// The height that is given to the walls of a kit in no known unit, in metres.
const WALL_HEIGHT: f32 = 3.0;

struct Piece {
    name: String,
    glb: EditableGlb,
    bounds: Bounds,
}

impl Piece {
    fn is_named(&self, terms: &str) -> bool {
        NameWords::of(&self.name).has(terms)
    }
}

/// A kit's images, each stored once.
#[derive(Default)]
struct SharedImages {
    /// Each image's URI, by the hash of its bytes.
    uris: BTreeMap<u128, String>,
    names: BTreeSet<String>,
    /// Their paths are relative to the kit's folder.
    files: Vec<NewFile>,
    use_count: usize,
}

impl SharedImages {
    fn store(&mut self, name: &str, mime_type: &str, bytes: &[u8]) -> String {
        self.use_count += 1;
        let add = || {
            let name = tidy_name(Path::new(name));
            // A URI would have to escape any other letters.
            let name = if name.is_empty() || !name.is_ascii() { "texture" } else { &name };
            let extension = mime_type.trim_start_matches("image/").replace("jpeg", "jpg");
            let path = format!("textures/{}.{extension}", unique_name(name, &mut self.names));
            self.files.push(NewFile { path: path.clone(), bytes: bytes.into() });
            path
        };
        self.uris.entry(xxh3_128(bytes)).or_insert_with(add).clone()
    }
}

/// `kit` lists the files if the request is for a folder.
pub fn import_pieces(
    game: &Path,
    request: &ImportRequest,
    kit: Option<ModelFiles>,
) -> Result<ImportReport, String> {
    let (mut report, mut images) = (ImportReport::default(), SharedImages::default());
    let (folder, mut pieces) = match kit {
        Some(kit) => (request.name.as_str(), read_kit(request, kit, &mut images, &mut report)?),
        None => {
            let piece = read_piece(&request.file, request, &mut report)?;
            ("pieces", vec![Piece { name: request.name.clone(), ..piece }])
        }
    };
    place(&mut pieces, request, &mut report)?;

    let level = format!("{}_preview", request.name);
    let mut new_files = vec![data_file("levels", &level, preview_level(folder, &pieces))];
    for Piece { name, glb, .. } in pieces {
        let path = format!("assets/{folder}/{name}.glb");
        new_files.push(NewFile { path, bytes: glb.to_bytes()? });
    }
    if images.use_count > images.files.len() {
        let (uses, count) = (images.use_count, images.files.len());
        report.note_guess(format!("its {uses} textures are copies of {count}, which they share"));
    }
    let in_folder =
        |file: NewFile| NewFile { path: format!("assets/{folder}/{}", file.path), ..file };
    new_files.extend(images.files.into_iter().map(in_folder));
    report.written = new_files.iter().map(|file| file.path.clone()).collect();
    report.trial.level = Some(level);
    match add_files(game, &new_files, "")? {
        None => Ok(report),
        Some(problem) => {
            Err(format!("the pieces would not load, so nothing was written\n{problem}"))
        }
    }
}

/// A file that cannot be read is reported, and the rest are still imported.
fn read_kit(
    request: &ImportRequest,
    kit: ModelFiles,
    images: &mut SharedImages,
    report: &mut ImportReport,
) -> Result<Vec<Piece>, String> {
    let (mut pieces, mut names, mut errors) = (Vec::new(), BTreeSet::new(), Vec::new());
    let mut mesh_bytes = 0;
    for file in &kit.models {
        match read_piece(file, request, report) {
            Ok(mut piece) => {
                piece.glb.move_images_out(|name, kind, bytes| images.store(name, kind, bytes));
                let name = Some(piece_name(&request.file, file)).filter(|name| !name.is_empty());
                piece.name = unique_name(name.as_deref().unwrap_or("piece"), &mut names);
                mesh_bytes += piece.glb.byte_count();
                pieces.push(piece);
            }
            Err(error) => errors.push(error),
        }
        let image_bytes: usize = images.files.iter().map(|file| file.bytes.len()).sum();
        if mesh_bytes + image_bytes > MAX_KIT_BYTES {
            let limit = MAX_KIT_BYTES / 1_000_000;
            return Err(format!("the kit is over the limit of {limit} MB; import it in parts"));
        }
    }
    if pieces.is_empty() {
        return Err(format!("none of its models can be imported\n{}", errors.join("\n")));
    }
    report.note_guess(format!("a kit, with {} of its {} models", pieces.len(), kit.models.len()));
    if kit.duplicates > 0 {
        let count = kit.duplicates;
        report.note_guess(format!("other formats of the same pieces are passed over: {count}"));
    }
    report.missing.extend(errors.iter().map(|error| format!("a piece is left out: {error}")));
    report.missing.extend(kit.skipped);
    Ok(pieces)
}

fn read_piece(
    file: &Path,
    request: &ImportRequest,
    report: &mut ImportReport,
) -> Result<Piece, String> {
    let in_file = |error: String| format!("`{}`: {error}", file.display());
    let mut source = SourceModel::read(file, &request.allowed_folders)?;
    if let Some(node) = &request.gear.node {
        source.choose_node(node).map_err(in_file)?;
    }
    let bounds = source.bounds().map_err(in_file)?;
    report.read.extend(source.files_read.iter().map(|path| path.display().to_string()));
    report.missing.append(&mut source.warnings);
    report.licence.append(&mut source.licence);
    Ok(Piece { name: String::new(), glb: source.into_glb().map_err(in_file)?, bounds })
}

/// Brings the pieces to metres with +Y up, all in the same way so that they still fit together.
fn place(
    pieces: &mut [Piece],
    request: &ImportRequest,
    report: &mut ImportReport,
) -> Result<(), String> {
    let sizes_of = |terms: &str| -> Vec<Vec3> {
        pieces.iter().filter(|it| it.is_named(terms)).map(|it| it.bounds.size()).collect()
    };
    let floors = sizes_of("floor ground");
    let is_z_up = !floors.is_empty() && floors.iter().all(|it| it.z < 0.25 * it.x.at_most(it.y));
    let up = request.gear.axis.unwrap_or(if is_z_up { Vec3::Z } else { Vec3::Y });
    let rotation = Quat::from_rotation_arc(up, Vec3::Y);
    let height = |size: Vec3| size.dot(up.abs());
    let wall = quantile(sizes_of("wall").into_iter().map(height), 0.75);
    let typical = quantile(pieces.iter().map(|it| it.bounds.size().max_element()), 0.5);
    let tallest = pieces.iter().map(|it| height(it.bounds.size())).fold(0.0, f32::at_least);
    let (scale, clue) = match request.gear.scale.or(request.height.map(|it| it / tallest)) {
        Some(scale) => (scale, "as you asked"),
        None => guess_scale(wall.filter(|_| pieces.len() > 1), typical.unwrap_or(1.0)),
    };
    if !(1e-6..=1e6).contains(&scale) {
        return Err("it is too large, too small or too flat to scale; give --scale".into());
    }
    let shared = Placement::new(Vec3::ZERO, rotation, scale);
    report.note_guess(format!("a scale of {}, {clue} (--scale)", shared.scale_text()));
    report.note_guess(format!("in the file, {} is up (--axis)", shared.direction_in_file(Vec3::Y)));

    let matrix =
        Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, Vec3::ZERO);
    let mut moved = Vec::new();
    for piece in pieces {
        let bounds = piece.bounds.transformed(&matrix);
        // An origin at or near a piece is where its maker meant it to meet the grid.
        let margin = Vec3::splat(bounds.size().max_element().at_least(WALL_HEIGHT));
        let is_near = bounds.expanded(margin).intersects(&Bounds::from_points([Vec3::ZERO]));
        let is_kept = is_near && request.gear.node.is_none();
        let translation = if is_kept { Vec3::ZERO } else { -bounds.centre().with_y(bounds.min.y) };
        moved.extend((!is_kept).then(|| format!("`{}`", piece.name)));
        if !is_kept || scale != 1.0 || up != Vec3::Y {
            piece.glb.place(Placement { translation, ..shared });
        }
        piece.bounds = bounds.transformed(&Affine3A::from_translation(translation));
    }
    if !moved.is_empty() {
        report.note_guess(format!("the origin is moved to the base of {}", moved.join(", ")));
    }
    Ok(())
}

/// Takes the height of a kit's walls and the size of a typical piece, in the file's units.
fn guess_scale(wall: Option<f32>, typical: f32) -> (f32, &'static str) {
    let Some(wall) = wall.filter(|height| *height > 0.0) else {
        let scale = metres_per_unit(typical, &(0.05..=40.0));
        return (
            scale.unwrap_or(if typical < 0.05 { 100.0 } else { 0.001 }),
            "judging by its size",
        );
    };
    // A round number keeps the pieces on the editor's grid.
    let round = || format!("{:.0e}", WALL_HEIGHT / wall).parse().unwrap_or(1.0);
    (metres_per_unit(wall, &(1.9..=12.0)).unwrap_or_else(round), "judging by its walls")
}

/// A floor with the pieces on it in rows, which face the player.
fn preview_level(folder: &str, pieces: &[Piece]) -> TomlWriter {
    let footprints = pieces.iter().map(|piece| piece.bounds.size() + GAP);
    let row_length = footprints.map(|size| size.x * size.z).sum::<f32>().sqrt() * 1.2;
    let (mut corner, mut all, mut rows) = (Vec3::ZERO, Bounds::EMPTY, Vec::new());
    for Piece { name, bounds, .. } in pieces {
        if corner.x > 0.0 && corner.x + bounds.size().x > row_length {
            corner = Vec3::Z * (all.min.z - GAP);
        }
        let position = corner - Vec3::new(bounds.min.x, bounds.min.y.at_most(0.0), bounds.max.z);
        all = all.union(bounds.transformed(&Affine3A::from_translation(position)));
        corner.x += bounds.size().x + GAP;
        let model = quoted(&format!("{folder}/{name}.glb"));
        rows.push(format!("{{ model = {model}, position = {} }}", vector(position)));
    }
    let (size, centre) = ((all.size() + 12.0 * GAP).ceil().with_y(1.0), all.centre().round());
    // It is a little low, so that it does not flicker through a flat piece.
    let floor =
        format!("{{ box = {}, position = {} }}", vector(size), vector(centre.with_y(-1.01)));
    rows.insert(0, floor);
    let mut writer = TomlWriter::default();
    writer.comment(
        "Written by `quillon import`, to show the pieces. Copy their lines to your levels.",
    );
    let start = vector(Vec3::new(centre.x, 0.0, 2.0 * GAP));
    writer.key("practice", true).key("player", format!("{{ position = {start}, yaw = 180 }}"));
    writer.rows("pieces", &rows);
    writer
}
