//! Turns a glTF file into a character of a game: measures it, and writes the data that a designer would.

mod body;
mod character;
mod gaits;
mod hooks;
mod kit;
mod moves;
mod props;
mod roles;
mod sheet;
mod source;
mod strikes;
mod takes;
mod volumes;
mod weapon;

use std::io::Write;
use std::path::{Path, PathBuf};

use glam::Vec3;
use serde::Serialize;

use crate::content::files::outputs::is_taken;
use crate::content::{AssetCache, Content, Files, Names, Problem};
use crate::math::FloatOps;
use body::Body;
use kit::Kit;
use source::Source;

pub struct Request {
    pub file: PathBuf,
    pub name: String,
    /// More files of clips.
    pub clips: Vec<PathBuf>,
    /// Where the files may read, beside their own folders.
    pub allowed_folders: Vec<PathBuf>,
    /// In metres.
    pub height: Option<f32>,
    /// One of the game's weapons, to hold first.
    pub weapon: Option<String>,
}

#[derive(Default, Serialize)]
pub struct Report {
    pub read: Vec<String>,
    pub written: Vec<String>,
    pub guessed: Vec<String>,
    pub missing: Vec<String>,
}

impl Report {
    fn guess(&mut self, text: impl Into<String>) {
        self.guessed.push(text.into());
    }

    fn lack(&mut self, text: impl Into<String>) {
        self.missing.push(text.into());
    }
}

/// A path in the game, and what goes there.
type File = (String, Vec<u8>);

/// On an error the game is left as it was.
pub fn import(game: &Path, request: &Request) -> Result<Report, String> {
    let (files, name) = (Files::Folder(game.into()), &request.name);
    let model =
        Source::read(&request.file, &format!("models/{name}"), &files, &request.allowed_folders)?;
    let extras = Source::read_clips(request, &files)?;
    let body = Body::measure(&model.model, request.height)
        .map_err(|error| format!("`{}`: {error}", request.file.display()))?;
    let attempt = |kit: &Kit| {
        let mut report = Report::default();
        let mut all = character::write(name, &body, (&model, &extras), kit, &mut report)?;
        all.extend(extras.iter().chain([&model]).flat_map(|source| source.file.clone()));
        for source in [&model].into_iter().chain(&extras) {
            report.read.extend(source.files_read.iter().map(|path| path.display().to_string()));
            report.missing.extend_from_slice(&source.warnings);
        }
        report.written = all.iter().map(|(path, _)| path.clone()).collect();
        Ok::<_, String>(add(game, &all, name)?.map_or(Ok(report), Err))
    };

    let kit = Kit::find(&files, &body, request.weapon.as_deref())?;
    let refusal =
        |problem| format!("the character would not load, so nothing was written\n{problem}");
    match attempt(&kit)? {
        Ok(report) => Ok(report),
        Err(problem) if kit.base.is_some() && request.weapon.is_none() => {
            let mut report = attempt(&kit.without_base())?.map_err(refusal)?;
            let Problem { file, message, .. } = problem;
            report
                .lack(format!("the game's shared moves, which do not fit it ({file}: {message})"));
            Ok(report)
        }
        Err(problem) => Err(refusal(problem)),
    }
}

/// Writes new files, and takes them back if the character does not load, giving the reason.
fn add(game: &Path, all: &[File], name: &str) -> Result<Option<Problem>, String> {
    let files = Files::Folder(game.into());
    if let Some((path, _)) = all.iter().find(|(path, _)| is_taken(&game.join(path))) {
        return Err(format!("`{path}` is there already; choose another --name, or remove it"));
    }
    let mut made = Vec::new();
    // A running game reloads at each file, so the character goes last.
    let written = all.iter().rev().try_for_each(|(path, bytes)| {
        create(&game.join(path), bytes, &mut made)
            .map_err(|error| format!("cannot write `{path}`: {error}"))
    });
    let outcome = written.map(|()| {
        let user = format!("character `{name}`");
        let problems = Content::load(&files, Names::default(), &mut AssetCache::default()).problems;
        problems.into_iter().filter(Problem::is_error).find(|problem| {
            all.iter().any(|(path, _)| *path == problem.file)
                || problem.users.iter().any(|own| own.starts_with(&user))
        })
    });
    if outcome != Ok(None) {
        for path in made.iter().rev() {
            std::fs::remove_file(path).or_else(|_| std::fs::remove_dir(path)).ok();
        }
    }
    outcome
}

/// Notes each folder and file that it makes.
fn create(path: &Path, bytes: &[u8], made: &mut Vec<PathBuf>) -> std::io::Result<()> {
    let absent: Vec<_> = path.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
    for folder in absent.into_iter().rev() {
        std::fs::create_dir(folder)?;
        made.push(folder.into());
    }
    let mut file = std::fs::File::create_new(path)?;
    made.push(path.into());
    file.write_all(bytes)
}

fn most<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> f32) -> Option<T> {
    items.into_iter().reduce(|best, next| if key(&next) > key(&best) { next } else { best })
}

/// From a point to a line between two others.
fn gap(point: Vec3, [from, to]: [Vec3; 2]) -> f32 {
    let way = (to - from).normalize_or_zero();
    point.distance(from + way * (point - from).dot(way).at_least(0.0).at_most(from.distance(to)))
}

/// The value that this share of them lies below.
fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    values.sort_by(f32::total_cmp);
    values.get((values.len().saturating_sub(1) as f32 * share).round() as usize).copied()
}
