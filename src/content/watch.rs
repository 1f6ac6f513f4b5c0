//! Loads a game again whenever its files change, off the thread that plays it.

use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use notify_debouncer_full::notify::{self, RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{Config, DebounceEventResult, Debouncer, NoCache, new_debouncer_opt};

use super::files::is_editor_dropping;
use super::{AssetCache, Content, Files, Loaded, Names};

/// Long enough for an editor to finish writing, and short enough to feel immediate.
const QUIET: Duration = Duration::from_millis(120);

/// Collects changes, and loads nothing yet.
pub struct Watch {
    files: Files,
    changes: Receiver<()>,
    debouncer: Debouncer<RecommendedWatcher, NoCache>,
}

pub struct Watcher {
    loads: Receiver<Loaded>,
    _debouncer: Debouncer<RecommendedWatcher, NoCache>,
}

impl Watcher {
    /// The demo in the binary cannot change, and gives `None`.
    pub fn watch(files: &Files) -> Result<Option<Watch>, String> {
        let Some(folder) = files.folder() else { return Ok(None) };
        let failed = |error| format!("cannot watch `{}` for changes: {error}", folder.display());
        let (changed, changes) = channel();
        let on_events = move |events: DebounceEventResult| {
            // Loading reads the files, and those reads are reported too.
            let counts = |event: &notify_debouncer_full::DebouncedEvent| {
                let mut names = event.paths.iter().filter_map(|path| path.file_name()?.to_str());
                !event.kind.is_access()
                    && (event.need_rescan() || names.any(|name| !is_editor_dropping(name)))
            };
            if events.map_or(true, |events| events.iter().any(counts)) {
                changed.send(()).ok();
            }
        };
        // A link may lead out of the game, to the whole disk.
        let inside = notify::Config::default().with_follow_symlinks(false);
        let config = Config::default().with_timeout(QUIET).with_notify_config(inside);
        let mut debouncer: Debouncer<RecommendedWatcher, _> =
            new_debouncer_opt(config, on_events, NoCache).map_err(failed)?;
        for name in ["data", "assets"] {
            if let Some(path) = files.on_disk(name).and_then(|path| path.canonicalize().ok()) {
                debouncer.watch(path, RecursiveMode::Recursive).map_err(failed)?;
            }
        }
        Ok(Some(Watch { files: files.clone(), changes, debouncer }))
    }

    /// The oldest load that has not been taken yet.
    pub fn poll(&self) -> Option<Loaded> {
        self.loads.try_recv().ok()
    }
}

impl Watch {
    /// `names` and `cache` are those of the load so far.
    pub fn load_after(self, mut names: Names, mut cache: AssetCache) -> Watcher {
        let Self { files, changes, debouncer } = self;
        let (loaded, loads) = channel();
        std::thread::spawn(move || {
            while changes.recv().is_ok() {
                changes.try_iter().count();
                let load = Content::load(&files, names.clone(), &mut cache);
                if let Some(content) = &load.content {
                    names.clone_from(&content.names);
                }
                if loaded.send(load).is_err() {
                    break;
                }
            }
        });
        Watcher { loads, _debouncer: debouncer }
    }
}
