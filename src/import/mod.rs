//! Turns a model into a character, a weapon, a shield or a piece of a game, by measuring it and
//! writing the data that a designer would.

mod character;
pub mod gear;
mod gltf_file;
mod kind;
pub mod naming;
mod toml_writer;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use glam::Vec3;
use serde::Serialize;

pub use kind::AssetKind;

use crate::content::files::outputs::is_taken;
use crate::content::{AssetCache, Content, Files, Names, Problem};
use crate::math::FloatOps;
pub use character::BodyPlan;
use character::{GameDefaults, MeasuredBody};
use gear::{GearOptions, ModelFiles};
use gltf_file::GltfFile;

#[derive(Clone, Default)]
pub struct ImportRequest {
    /// A model, or a folder of them.
    pub file: PathBuf,
    pub name: String,
    /// Without one, it is guessed.
    pub kind: Option<AssetKind>,
    /// Whether a single model may be guessed to be a piece. If not, it is taken for a character.
    pub guesses_pieces: bool,
    /// More files of clips.
    pub clips: Vec<PathBuf>,
    /// The folders that the files may read from, besides their own.
    pub allowed_folders: Vec<PathBuf>,
    /// In metres.
    pub height: Option<f32>,
    /// It overrules the guess.
    pub body: Option<BodyPlan>,
    /// One of the game's weapons, for a character to start with or a weapon to take its moves from.
    pub weapon: Option<String>,
    pub gear: GearOptions,
}

/// The fight in which to try what was imported. What it leaves out is the game's default.
#[derive(Clone, Default, Serialize)]
pub struct Trial {
    pub level: Option<String>,
    pub player: Option<String>,
}

#[derive(Default, Serialize)]
pub struct ImportReport {
    pub kind: AssetKind,
    pub name: String,
    #[serde(rename = "play")]
    pub trial: Trial,
    pub read: Vec<String>,
    pub written: Vec<String>,
    pub guessed: Vec<String>,
    pub missing: Vec<String>,
    /// The terms of use that the files state.
    pub licence: Vec<String>,
}

impl ImportReport {
    fn note_guess(&mut self, text: impl Into<String>) {
        self.guessed.push(text.into());
    }

    fn note_missing(&mut self, text: impl Into<String>) {
        self.missing.push(text.into());
    }
}

/// A file to add to the game.
#[derive(Clone)]
struct NewFile {
    /// Relative to the game's folder.
    path: String,
    bytes: Vec<u8>,
}

/// On an error, the game is left unchanged.
pub fn import(game: &Path, request: &ImportRequest) -> Result<ImportReport, String> {
    let (mut request, mut kit, mut skipped) = (request.clone(), None, Vec::new());
    if request.file.is_dir() {
        let found = ModelFiles::find(&request.file)?;
        // A download keeps its textures anywhere in its folder.
        request.allowed_folders.push(request.file.clone());
        let may_be_character = request.kind.is_none_or(|kind| kind == AssetKind::Character);
        match found.main_model(&request.allowed_folders, may_be_character)? {
            Some((file, clips)) => {
                (request.file, skipped) = (file, found.skipped);
                request.clips.extend(clips);
            }
            None => kit = Some(found),
        }
    }
    let (kind, clue) = match (request.kind, &kit) {
        (None | Some(AssetKind::Piece), Some(_)) => (AssetKind::Piece, None),
        (Some(kind), None) => (kind, None),
        (Some(kind), Some(_)) => {
            let (folder, kind) = (request.file.display(), kind.name());
            return Err(format!("`{folder}` holds several models; name the file of one {kind}"));
        }
        (None, None) => guess_kind(&request)?,
    };
    if let Some(option) = kind.unused_option(&request) {
        let kind = kind.name();
        return Err(format!(
            "{option} does nothing for a {kind}; leave it out, or give another --as"
        ));
    }
    let mut report = match kind {
        AssetKind::Character => import_character(game, &request)?,
        AssetKind::Weapon | AssetKind::Shield => gear::import_held_item(game, &request, kind)?,
        AssetKind::Piece => gear::import_pieces(game, &request, kit)?,
    };
    let guess = clue.map(|clue| format!("a {}, by {clue} (--as)", kind.name()));
    report.guessed.splice(..0, guess);
    report.missing.extend(skipped);
    // The files of one pack share their textures and their terms.
    for lines in [&mut report.read, &mut report.licence] {
        let mut seen = BTreeSet::new();
        lines.retain(|line| seen.insert(line.clone()));
    }
    if kind == AssetKind::Character {
        report.trial.player = Some(request.name.clone());
    }
    Ok(ImportReport { kind, name: request.name, ..report })
}

/// Chooses among the kinds that the options allow. Returns the clue too, if it is worth a mention.
fn guess_kind(request: &ImportRequest) -> Result<(AssetKind, Option<&'static str>), String> {
    let mut allowed = AssetKind::ALL.to_vec();
    allowed.retain(|kind| kind.unused_option(request).is_none());
    if allowed.contains(&AssetKind::Character) && !request.guesses_pieces {
        allowed.retain(|kind| *kind != AssetKind::Piece);
    }
    let fallback = allowed.first().copied().unwrap_or_default();
    if allowed.len() < 2 {
        return Ok((fallback, None));
    }
    Ok(match gear::guess_kind(request)? {
        (kind, _) if !allowed.contains(&kind) => (fallback, None),
        (kind, clue) => (kind, Some(clue).filter(|_| kind != AssetKind::Character)),
    })
}

fn import_character(game: &Path, request: &ImportRequest) -> Result<ImportReport, String> {
    let (files, name) = (Files::Folder(game.into()), &request.name);
    let model =
        GltfFile::read(&request.file, &format!("models/{name}"), &files, &request.allowed_folders)?;
    let clip_sources = GltfFile::read_clips(request, &files)?;
    let body = MeasuredBody::measure(&model, &clip_sources, request.height, request.body)
        .map_err(|error| format!("`{}`: {error}", request.file.display()))?;
    let attempt = |defaults: &GameDefaults| {
        let mut report = ImportReport::default();
        let mut new_files =
            character::write(name, &body, &model, &clip_sources, defaults, &mut report);
        new_files
            .extend(clip_sources.iter().chain([&model]).flat_map(|source| source.file.clone()));
        for source in [&model].into_iter().chain(&clip_sources) {
            report.read.extend(source.files_read.iter().map(|path| path.display().to_string()));
            report.missing.extend_from_slice(&source.warnings);
            report.licence.extend_from_slice(&source.notes.licence);
        }
        report.written = new_files.iter().map(|file| file.path.clone()).collect();
        Ok::<_, String>(add_files(game, &new_files, name)?.map_or(Ok(report), Err))
    };

    let defaults = GameDefaults::find(&files, &body, request.weapon.as_deref())?;
    let load_error =
        |problem| format!("the character would not load, so nothing was written\n{problem}");
    match attempt(&defaults)? {
        Ok(report) => Ok(report),
        Err(problem) if defaults.base.is_some() && request.weapon.is_none() => {
            let mut report = attempt(&defaults.without_base())?.map_err(load_error)?;
            let Problem { file, message, .. } = problem;
            report.note_missing(format!(
                "the game's shared moves, which do not fit it ({file}: {message})"
            ));
            Ok(report)
        }
        Err(problem) => Err(load_error(problem)),
    }
}

/// Writes the new files. If they or the character `name` then fail to load, it removes them and
/// returns the problem.
fn add_files(game: &Path, new_files: &[NewFile], name: &str) -> Result<Option<Problem>, String> {
    let files = Files::Folder(game.into());
    if let Some(NewFile { path, .. }) =
        new_files.iter().find(|file| is_taken(&game.join(&file.path)))
    {
        return Err(format!("`{path}` already exists; choose another --name, or remove it"));
    }
    let (mut created, mut cache) = (Vec::new(), AssetCache::default());
    let did_load = Content::load(&files, Names::default(), &mut cache).content.is_some();
    // A running game reloads after each file, so the character is written last.
    let written = new_files.iter().rev().try_for_each(|NewFile { path, bytes }| {
        create_file(&game.join(path), bytes, &mut created)
            .map_err(|error| format!("cannot write `{path}`: {error}"))
    });
    let outcome = written.map(|()| {
        let user = format!("character `{name}`");
        let problems = Content::load(&files, Names::default(), &mut cache).problems;
        problems.into_iter().filter(Problem::is_error).find(|problem| {
            // Going over the game's size limit is blamed on its largest file, which may be old.
            did_load
                || new_files.iter().any(|file| file.path == problem.file)
                || problem.users.iter().any(|name| name.starts_with(&user))
        })
    });
    if outcome != Ok(None) {
        for path in created.iter().rev() {
            std::fs::remove_file(path).or_else(|_| std::fs::remove_dir(path)).ok();
        }
    }
    outcome
}

/// Creates a file, and records it and each new folder in `created`.
fn create_file(path: &Path, bytes: &[u8], created: &mut Vec<PathBuf>) -> std::io::Result<()> {
    let absent: Vec<_> = path.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
    for folder in absent.into_iter().rev() {
        std::fs::create_dir(folder)?;
        created.push(folder.into());
    }
    let mut file = std::fs::File::create_new(path)?;
    created.push(path.into());
    file.write_all(bytes)
}

fn max_by<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> f32) -> Option<T> {
    items.into_iter().reduce(|best, next| if key(&next) > key(&best) { next } else { best })
}

/// The distance from a point to a line segment.
fn distance_to_segment(point: Vec3, [from, to]: [Vec3; 2]) -> f32 {
    let direction = (to - from).normalize_or_zero();
    point.distance(
        from + direction * (point - from).dot(direction).at_least(0.0).at_most(from.distance(to)),
    )
}

/// The value below which this fraction of the values lie.
fn quantile(values: impl IntoIterator<Item = f32>, fraction: f32) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    values.sort_by(f32::total_cmp);
    values.get((values.len().saturating_sub(1) as f32 * fraction).round() as usize).copied()
}
