//! Follows a script's links to other files, and compiles each file once.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::keys::KeyReader;
use super::syntax::{self, ScriptFile, ScriptLine};
use super::{AnimatedModel, Cape, FX_FOLDER, FxSettings, Particles, Script, Sprite, shapes};
use crate::content::files::{fold_name, normalise};
use crate::content::{Cue, Cues, Files, Id, Image, ImageName, Loader, Model, unknown_name};

const MAX_CHAIN_DEPTH: usize = 8;
/// The folders under `assets/` that are searched for models, in order.
const MODEL_FOLDERS: [&str; 3] = ["fx", "models", "levels"];

/// By folded path, each compiled file (`None` if it failed) and its fingerprint.
type Cache<T> = HashMap<String, (Option<T>, u64)>;

pub struct ScriptCompiler<'a, 'b> {
    pub settings: FxSettings,
    /// A folder that is searched before the game's own effects.
    pub external_root: Option<Files>,
    loader: &'a mut Loader<'b>,
    cues: &'a Cues,
    sources: Vec<Rc<ScriptFile>>,
    scripts: Cache<Script>,
    behaviours: Cache<Vec<ScriptLine>>,
    particles: Cache<Arc<Particles>>,
    capes: Cache<Arc<Cape>>,
    /// The scripts being compiled, outermost first.
    stack: Vec<String>,
    /// For each compiled script, the longest chain of links below it.
    chains: HashMap<String, Vec<String>>,
    /// A hash of everything read so far for the file being compiled.
    fingerprint: u64,
}

impl<'a, 'b> ScriptCompiler<'a, 'b> {
    pub fn new(loader: &'a mut Loader<'b>, cues: &'a Cues, settings: FxSettings) -> Self {
        Self {
            settings,
            external_root: None,
            loader,
            cues,
            sources: Vec::new(),
            scripts: Cache::new(),
            behaviours: Cache::new(),
            particles: Cache::new(),
            capes: Cache::new(),
            stack: Vec::new(),
            chains: HashMap::new(),
            fingerprint: 0,
        }
    }

    /// Passes all the problems to the loader.
    pub fn finish(self) {
        for source in self.sources {
            let mut problems = source.problems.take();
            problems.sort_by(|a, b| a.location.cmp(&b.location));
            self.loader.problems.extend(problems);
        }
    }

    /// Compiles a script. It fails only if the file cannot be read; other problems are reported at
    /// their lines.
    pub fn script(&mut self, path: &str) -> Result<Option<Script>, String> {
        self.compile_cached(
            path,
            |compiler| &mut compiler.scripts,
            |compiler, source| {
                compiler.stack.push(fold_name(path));
                let script =
                    syntax::parse_script(source).map(|block| Script::read(&block, compiler));
                compiler.stack.pop();
                compiler.add_to_fingerprint(xxh3_64(format!("{:?}", compiler.settings).as_bytes()));
                script.map(|script| Script { fingerprint: compiler.fingerprint, ..script })
            },
        )
    }

    pub fn linked_script(&mut self, line: &ScriptLine) -> Option<Script> {
        let path = locate(line, line.name()?)?;
        let key = fold_name(&path);
        let is_cycle = self.stack.contains(&key);
        let mut script = None;
        if !is_cycle && self.stack.len() < MAX_CHAIN_DEPTH {
            script = self.script(&path).map_err(|error| line.error(error)).ok()?;
        }
        let mut below = self.chains.get(&key).filter(|_| !is_cycle).cloned().unwrap_or_default();
        below.insert(0, key);
        let chain = || [&self.stack[..], &below].concat().join(" -> ");
        if is_cycle {
            line.error(format!(
                "these effects start each other in a cycle ({}); remove a link",
                chain()
            ));
            return None;
        }
        if self.stack.len() + below.len() > MAX_CHAIN_DEPTH {
            line.error(format!(
                "this chain is over {MAX_CHAIN_DEPTH} files deep ({}); shorten it",
                chain()
            ));
            return None;
        }
        let longest = self.chains.entry(self.stack.last()?.clone()).or_default();
        if below.len() > longest.len() {
            *longest = below;
        }
        script
    }

    pub fn behaviour(&mut self, line: &ScriptLine) -> Option<Vec<ScriptLine>> {
        let path = locate(line, line.name()?)?;
        let read =
            |_: &mut Self, source: &Rc<ScriptFile>| syntax::parse_single_block(source, "Behavior");
        self.compile_cached(&path, |compiler| &mut compiler.behaviours, read)
            .map_err(|error| line.error(error))
            .ok()?
    }

    pub fn particles(&mut self, line: &ScriptLine, name: &str) -> Option<Arc<Particles>> {
        let read = |compiler: &mut Self, source: &Rc<ScriptFile>| {
            compiler.read_single_block(source, "System", |keys, compiler| {
                Some(Particles::read(keys, compiler))
            })
        };
        let path = locate(line, name)?;
        self.compile_cached(&path, |compiler| &mut compiler.particles, read)
            .map_err(|error| line.error(error))
            .ok()?
    }

    pub fn cape(&mut self, line: &ScriptLine) -> Option<Arc<Cape>> {
        let read = |compiler: &mut Self, source: &Rc<ScriptFile>| {
            compiler.read_single_block(source, "Cape", Cape::read)
        };
        let path = locate(line, line.name()?)?;
        self.compile_cached(&path, |compiler| &mut compiler.capes, read)
            .map_err(|error| line.error(error))
            .ok()?
    }

    fn read_single_block<T>(
        &mut self,
        source: &Rc<ScriptFile>,
        kind: &str,
        read: impl FnOnce(&KeyReader, &mut Self) -> Option<T>,
    ) -> Option<Arc<T>> {
        let lines = syntax::parse_single_block(source, kind)?;
        let keys = KeyReader::new(&lines, self.settings.unit);
        let value = read(&keys, self);
        keys.finish();
        value.map(Arc::new)
    }

    fn compile_cached<T: Clone>(
        &mut self,
        path: &str,
        cache: fn(&mut Self) -> &mut Cache<T>,
        compile: impl FnOnce(&mut Self, &Rc<ScriptFile>) -> Option<T>,
    ) -> Result<Option<T>, String> {
        let key = fold_name(path);
        if !cache(self).contains_key(&key) {
            let source = self.read_file(path)?;
            let outer = std::mem::replace(&mut self.fingerprint, xxh3_64(source.text.as_bytes()));
            let value = compile(self, &source);
            let fingerprint = std::mem::replace(&mut self.fingerprint, outer);
            cache(self).insert(key.clone(), (value, fingerprint));
        }
        let (value, fingerprint) = cache(self)[&key].clone();
        self.add_to_fingerprint(fingerprint);
        Ok(value)
    }

    fn add_to_fingerprint(&mut self, hash: u64) {
        self.fingerprint = xxh3_64_with_seed(&hash.to_le_bytes(), self.fingerprint);
    }

    fn read_file(&mut self, path: &str) -> Result<Rc<ScriptFile>, String> {
        let game_path = format!("{FX_FOLDER}/{path}");
        let (file, text) = match &self.external_root {
            Some(files) => match files.read(path) {
                Ok(bytes) => {
                    self.loader.external_files.extend(files.on_disk(path));
                    let file = files.folder().map(|folder| folder.join(path)).unwrap_or_default();
                    let file = file.display().to_string();
                    let text = self.loader.decode(&file, &bytes)?;
                    (file, text)
                }
                Err(error) => {
                    let root = files.folder().unwrap_or(Path::new(FX_FOLDER)).display();
                    let text =
                        self.loader.text(&game_path).map_err(|_| with_path_hint(error, root))?;
                    (game_path, text)
                }
            },
            None => {
                let text = self
                    .loader
                    .text(&game_path)
                    .map_err(|error| with_path_hint(error, FX_FOLDER))?;
                (game_path, text)
            }
        };
        let source = ScriptFile { file, path: path.into(), text, problems: Default::default() };
        Ok(self.sources.push_mut(Rc::new(source)).clone())
    }

    /// Finds a built-in image, or else one in the effects' folder, or else one under `assets/fx`.
    pub fn sprite(&mut self, line: &ScriptLine) -> Option<Arc<Sprite>> {
        let name = line.name()?;
        if let Some(sprite) = Sprite::built_in(name) {
            return Some(sprite);
        }
        let path = locate(line, name)?;
        let in_fx_folder = format!("{FX_FOLDER}/{path}");
        let game_path = Some(in_fx_folder).filter(|path| self.loader.files.locate(path).is_ok());
        let game_path = game_path.unwrap_or_else(|| format!("assets/fx/{path}"));
        self.loader
            .external_files
            .extend(self.external_root.iter().flat_map(|files| files.on_disk(&path)));
        let (sprite, exists) = match self.external_root.as_ref().map(|files| files.read(&path)) {
            Some(Ok(bytes)) => {
                let image = Image::open(&bytes, ImageName::of_file(&path), || None);
                let image = image.and_then(|image| self.loader.add_image(image));
                (image.map(|image| Arc::new(Sprite::new(image))), true)
            }
            _ => (
                self.loader.asset(&game_path, |loader, bytes| {
                    loader.open_image(&game_path, bytes).map(Sprite::new)
                }),
                self.loader.files.locate(&game_path).is_ok(),
            ),
        };
        let report = |error| if exists { line.error(error) } else { line.warn(error) };
        let sprite = sprite.map_err(report).ok()?;
        self.add_to_fingerprint(sprite.image.id);
        Some(sprite)
    }

    /// Finds a model by name. A missing one is replaced by a box.
    pub fn model(&mut self, line: &ScriptLine, name: &str) -> Option<Arc<Model>> {
        let model = shapes::built_in(name).or_else(|| self.library_model(line, name));
        let model = model.or_else(|| shapes::built_in("box"))?;
        self.add_to_fingerprint(model.id);
        Some(model)
    }

    fn library_model(&mut self, line: &ScriptLine, name: &str) -> Option<Arc<Model>> {
        let files: Vec<_> =
            MODEL_FOLDERS.iter().flat_map(|folder| self.models_in(folder)).collect();
        let wanted = fold_name(name);
        let Some((_, path)) = files.iter().find(|(stem, _)| fold_name(stem) == wanted) else {
            let names = files.iter().map(|(stem, _)| stem.as_str()).chain(shapes::NAMES);
            line.warn(unknown_name("model", name, names));
            return None;
        };
        self.loader.model(path).map_err(|error| line.error(error)).ok()
    }

    /// The name and path of each glTF file in a folder of `assets/`.
    fn models_in(&self, folder: &str) -> Vec<(String, String)> {
        let model = |file: &String| {
            let (stem, extension) = file.rsplit_once('.')?;
            let is_gltf = ["glb", "gltf"].contains(&extension.to_lowercase().as_str());
            is_gltf.then(|| (stem.to_owned(), format!("{folder}/{file}")))
        };
        self.loader.files.list(&format!("assets/{folder}")).iter().filter_map(model).collect()
    }

    /// Loads a model with its clips, and with any clips under `assets/clips` that animate its
    /// joints.
    pub fn animated_model(&mut self, line: &ScriptLine) -> Option<Arc<AnimatedModel>> {
        let model = self.model(line, line.name()?)?;
        let mut clips = model.clips.clone();
        for (_, path) in self.models_in("clips") {
            let Ok(library) = self.loader.model(&path).map_err(|error| line.warn(error)) else {
                continue;
            };
            self.add_to_fingerprint(library.id);
            let source = &library.skeleton;
            let joints: Vec<_> =
                source.names().iter().map(|name| model.skeleton.find(name)).collect();
            let remapped = library.clips.iter().map(|clip| clip.remapped(source, &joints));
            clips.extend(remapped.filter(|clip| clip.joints().next().is_some()));
        }
        let clip_bits = clips.iter().map(|clip| clip.name.to_uppercase().into()).collect();
        Some(Arc::new(AnimatedModel { model, clips, clip_bits }))
    }

    /// The cue, and whether it loops.
    pub fn cue(&mut self, line: &ScriptLine, name: &str) -> Option<(Id<Cue>, bool)> {
        let id = self.cues.find(self.loader, name).map_err(|error| line.warn(error)).ok()?;
        let loops = self.cues.table.get(id).is_some_and(|cue| cue.loops);
        self.add_to_fingerprint(1 + u64::from(loops));
        Some((id, loops))
    }
}

/// Adds a hint to an error that has none. A hint follows a semicolon, and a missing file gets one
/// only if a similar file exists.
fn with_path_hint(error: String, root: impl Display) -> String {
    match error.contains(';') {
        true => error,
        false => format!("{error}; paths start at `{root}`, or after a `:` at this file's folder"),
    }
}

/// Resolves a path from the effects' root or, if it starts with `:`, from the folder of the line's
/// file.
fn locate(line: &ScriptLine, name: &str) -> Option<String> {
    let path = match name.strip_prefix(':') {
        Some(relative) => format!("{}/../{relative}", line.source.path),
        None => name.to_owned(),
    };
    let message =
        || format!("`{name}` leaves the effects' folder; copy the file into `{FX_FOLDER}`");
    normalise(&path).map_err(|_| line.error(message())).ok()
}
