//! Follows a script's links to other files, and compiles each file once.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::keys::Keys;
use super::syntax::{self, Line, Source};
use super::{Cape, Particles, Puppet, ROOT, Script, Settings, Sprite, shapes};
use crate::content::files::{fold, normalise};
use crate::content::{Cue, Cues, Files, Id, Image, Loader, Model, unknown_name};

const DEEPEST_CHAIN: usize = 8;
/// Under `assets/`, in the order tried.
const MODEL_FOLDERS: [&str; 3] = ["fx", "models", "levels"];

/// A compiled file, if it compiled, and its fingerprint.
type Cache<T> = HashMap<String, (Option<T>, u64)>;

pub struct Compiler<'a, 'b> {
    pub settings: Settings,
    /// A folder that is searched before the game's own effects.
    pub outside: Option<Files>,
    loader: &'a mut Loader<'b>,
    cues: &'a Cues,
    sources: Vec<Rc<Source>>,
    scripts: Cache<Script>,
    behaviours: Cache<Vec<Line>>,
    particles: Cache<Arc<Particles>>,
    capes: Cache<Arc<Cape>>,
    /// The scripts being compiled, outermost first.
    open: Vec<String>,
    /// For each compiled script, the longest chain of links below it.
    chains: HashMap<String, Vec<String>>,
    /// Of all that the file being compiled has read so far.
    fingerprint: u64,
}

impl<'a, 'b> Compiler<'a, 'b> {
    pub fn new(loader: &'a mut Loader<'b>, cues: &'a Cues, settings: Settings) -> Self {
        Self {
            settings,
            outside: None,
            loader,
            cues,
            sources: Vec::new(),
            scripts: Cache::new(),
            behaviours: Cache::new(),
            particles: Cache::new(),
            capes: Cache::new(),
            open: Vec::new(),
            chains: HashMap::new(),
            fingerprint: 0,
        }
    }

    /// Hands every problem found to the loader.
    pub fn finish(self) {
        for source in self.sources {
            let mut problems = source.problems.take();
            problems.sort_by(|a, b| a.place.cmp(&b.place));
            self.loader.problems.extend(problems);
        }
    }

    /// The error is that the file cannot be read; other problems are reported where they lie.
    pub fn script(&mut self, path: &str) -> Result<Option<Script>, String> {
        self.once(
            path,
            |own| &mut own.scripts,
            |own, source| {
                own.open.push(fold(path));
                let script = syntax::script(source).map(|block| Script::read(&block, own));
                own.open.pop();
                own.mix(xxh3_64(format!("{:?}", own.settings).as_bytes()));
                script.map(|script| Script { fingerprint: own.fingerprint, ..script })
            },
        )
    }

    pub fn linked_script(&mut self, line: &Line) -> Option<Script> {
        let path = locate(line, line.name()?)?;
        let key = fold(&path);
        let is_circle = self.open.contains(&key);
        let mut script = None;
        if !is_circle && self.open.len() < DEEPEST_CHAIN {
            script = self.script(&path).map_err(|error| line.error(error)).ok()?;
        }
        let mut below = self.chains.get(&key).filter(|_| !is_circle).cloned().unwrap_or_default();
        below.insert(0, key);
        let chain = || [&self.open[..], &below].concat().join(" -> ");
        if is_circle {
            line.error(format!(
                "these effects start each other for ever ({}); remove a link",
                chain()
            ));
            return None;
        }
        if self.open.len() + below.len() > DEEPEST_CHAIN {
            line.error(format!(
                "this chain is over {DEEPEST_CHAIN} files deep ({}); shorten it",
                chain()
            ));
            return None;
        }
        let longest = self.chains.entry(self.open.last()?.clone()).or_default();
        if below.len() > longest.len() {
            *longest = below;
        }
        script
    }

    pub fn behaviour(&mut self, line: &Line) -> Option<Vec<Line>> {
        let path = locate(line, line.name()?)?;
        let read = |_: &mut Self, source: &Rc<Source>| syntax::companion(source, "Behavior");
        self.once(&path, |own| &mut own.behaviours, read).map_err(|error| line.error(error)).ok()?
    }

    pub fn particles(&mut self, line: &Line, name: &str) -> Option<Arc<Particles>> {
        let read = |own: &mut Self, source: &Rc<Source>| {
            own.companion(source, "System", |keys, own| Some(Particles::read(keys, own)))
        };
        let path = locate(line, name)?;
        self.once(&path, |own| &mut own.particles, read).map_err(|error| line.error(error)).ok()?
    }

    pub fn cape(&mut self, line: &Line) -> Option<Arc<Cape>> {
        let read = |own: &mut Self, source: &Rc<Source>| own.companion(source, "Cape", Cape::read);
        let path = locate(line, line.name()?)?;
        self.once(&path, |own| &mut own.capes, read).map_err(|error| line.error(error)).ok()?
    }

    fn companion<T>(
        &mut self,
        source: &Rc<Source>,
        kind: &str,
        read: impl FnOnce(&Keys, &mut Self) -> Option<T>,
    ) -> Option<Arc<T>> {
        let lines = syntax::companion(source, kind)?;
        let keys = Keys::new(&lines, self.settings.unit);
        let value = read(&keys, self);
        keys.finish();
        value.map(Arc::new)
    }

    fn once<T: Clone>(
        &mut self,
        path: &str,
        cache: fn(&mut Self) -> &mut Cache<T>,
        compile: impl FnOnce(&mut Self, &Rc<Source>) -> Option<T>,
    ) -> Result<Option<T>, String> {
        let key = fold(path);
        if !cache(self).contains_key(&key) {
            let source = self.source(path)?;
            let outer = std::mem::replace(&mut self.fingerprint, xxh3_64(source.text.as_bytes()));
            let value = compile(self, &source);
            let own = std::mem::replace(&mut self.fingerprint, outer);
            cache(self).insert(key.clone(), (value, own));
        }
        let (value, fingerprint) = cache(self)[&key].clone();
        self.mix(fingerprint);
        Ok(value)
    }

    fn mix(&mut self, hash: u64) {
        self.fingerprint = xxh3_64_with_seed(&hash.to_le_bytes(), self.fingerprint);
    }

    fn source(&mut self, path: &str) -> Result<Rc<Source>, String> {
        let inside = format!("{ROOT}/{path}");
        let (file, text) = match &self.outside {
            Some(files) => match files.read(path) {
                Ok(bytes) => {
                    self.loader.outside_files.extend(files.on_disk(path));
                    let file = files.folder().map(|folder| folder.join(path)).unwrap_or_default();
                    let file = file.display().to_string();
                    let text = self.loader.decode(&file, &bytes)?;
                    (file, text)
                }
                Err(error) => {
                    let root = files.folder().unwrap_or(Path::new(ROOT)).display();
                    let text = self.loader.text(&inside).map_err(|_| with_remedy(error, root))?;
                    (inside, text)
                }
            },
            None => {
                let text = self.loader.text(&inside).map_err(|error| with_remedy(error, ROOT))?;
                (inside, text)
            }
        };
        let source = Source { file, path: path.into(), text, problems: Default::default() };
        Ok(self.sources.push_mut(Rc::new(source)).clone())
    }

    /// A built-in image, or one among the effects, or one under `assets/fx`.
    pub fn sprite(&mut self, line: &Line) -> Option<Arc<Sprite>> {
        let name = line.name()?;
        if let Some(sprite) = Sprite::built_in(name) {
            return Some(sprite);
        }
        let path = locate(line, name)?;
        let decode = |bytes: &[u8]| Image::decode(bytes).map(|image| Sprite::new(image.into()));
        let beside = format!("{ROOT}/{path}");
        let own = Some(beside).filter(|path| self.loader.files.locate(path).is_ok());
        let own = own.unwrap_or_else(|| format!("assets/fx/{path}"));
        self.loader
            .outside_files
            .extend(self.outside.iter().flat_map(|files| files.on_disk(&path)));
        let (sprite, is_there) = match self.outside.as_ref().map(|files| files.read(&path)) {
            Some(Ok(bytes)) => (decode(&bytes).map(Arc::new), true),
            _ => {
                (self.loader.asset(&own, |_, b| decode(b)), self.loader.files.locate(&own).is_ok())
            }
        };
        let report = |error| if is_there { line.error(error) } else { line.warn(error) };
        let sprite = sprite.map_err(report).ok()?;
        self.mix(sprite.image.id);
        Some(sprite)
    }

    /// A missing model is shown as a box.
    pub fn model(&mut self, line: &Line, name: &str) -> Option<Arc<Model>> {
        let model = shapes::built_in(name).or_else(|| self.library_model(line, name));
        let model = model.or_else(|| shapes::built_in("box"))?;
        self.mix(model.id);
        Some(model)
    }

    fn library_model(&mut self, line: &Line, name: &str) -> Option<Arc<Model>> {
        let files: Vec<_> =
            MODEL_FOLDERS.iter().flat_map(|folder| self.models_in(folder)).collect();
        let wanted = fold(name);
        let Some((_, path)) = files.iter().find(|(stem, _)| fold(stem) == wanted) else {
            let names = files.iter().map(|(stem, _)| stem.as_str()).chain(shapes::NAMES);
            line.warn(unknown_name("model", name, names));
            return None;
        };
        self.loader.model(path).map_err(|error| line.error(error)).ok()
    }

    /// The name and path of each glTF file in a folder of `assets/`.
    fn models_in(&self, folder: &str) -> Vec<(String, String)> {
        let model = |file: &String| {
            let (stem, ending) = file.rsplit_once('.')?;
            let is_gltf = ["glb", "gltf"].contains(&ending.to_lowercase().as_str());
            is_gltf.then(|| (stem.to_owned(), format!("{folder}/{file}")))
        };
        self.loader.files.list(&format!("assets/{folder}")).iter().filter_map(model).collect()
    }

    /// A model with its own clips, and those under `assets/clips` that name its joints.
    pub fn puppet(&mut self, line: &Line) -> Option<Arc<Puppet>> {
        let model = self.model(line, line.name()?)?;
        let mut clips = model.clips.clone();
        for (_, path) in self.models_in("clips") {
            let Ok(library) = self.loader.model(&path).map_err(|error| line.warn(error)) else {
                continue;
            };
            self.mix(library.id);
            let source = &library.skeleton;
            let joints: Vec<_> =
                source.names().iter().map(|name| model.skeleton.find(name)).collect();
            let rebound = library.clips.iter().map(|clip| clip.rebound(source, &joints));
            clips.extend(rebound.filter(|clip| clip.joints().next().is_some()));
        }
        let clip_bits = clips.iter().map(|clip| clip.name.to_uppercase().into()).collect();
        Some(Arc::new(Puppet { model, clips, clip_bits }))
    }

    /// The cue, and whether it loops.
    pub fn cue(&mut self, line: &Line, name: &str) -> Option<(Id<Cue>, bool)> {
        let id = self.cues.find(self.loader, name).map_err(|error| line.warn(error)).ok()?;
        let loops = self.cues.table.get(id).is_some_and(|cue| cue.loops);
        self.mix(1 + u64::from(loops));
        Some((id, loops))
    }
}

/// A message's remedy follows a semicolon. A missing file has none if no other is like it.
fn with_remedy(error: String, root: impl Display) -> String {
    match error.contains(';') {
        true => error,
        false => format!("{error}; paths start at `{root}`, or after a `:` at this file's folder"),
    }
}

/// From the effects' root, or after a `:` from the folder of the line's own file.
fn locate(line: &Line, name: &str) -> Option<String> {
    let path = match name.strip_prefix(':') {
        Some(beside) => format!("{}/../{beside}", line.source.path),
        None => name.to_owned(),
    };
    let message = || format!("`{name}` leaves the effects' folder; copy the file into `{ROOT}`");
    normalise(&path).map_err(|_| line.error(message())).ok()
}
