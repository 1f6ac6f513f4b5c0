//! Watches folders for changes, and reloads a game's content on a background thread.
//!
//! The renderer uses the same [`FolderWatcher`] to reload shaders.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use notify_debouncer_full::notify::{self, EventKindMask, RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{Config, DebounceEventResult, Debouncer, NoCache, new_debouncer_opt};

use super::files::is_editor_temp_file;
use super::{AssetCache, Content, Files, Loaded, Names, Problem};

/// Long enough for an editor to finish writing, and short enough to feel immediate.
const DEBOUNCE_TIME: Duration = Duration::from_millis(120);

/// Reports changes to the files in some folders, ignoring editors' temporary files.
pub struct FolderWatcher {
    changes: Receiver<()>,
    /// Dropping this stops the watching and closes `changes`.
    debouncer: Debouncer<RecommendedWatcher, NoCache>,
}

impl FolderWatcher {
    /// Watches each folder and its subfolders. A folder that does not exist is skipped.
    pub fn new(folders: impl IntoIterator<Item = PathBuf>) -> notify::Result<Self> {
        let (sender, changes) = channel();
        let on_events = move |events: DebounceEventResult| {
            let is_relevant = |event: &notify_debouncer_full::DebouncedEvent| {
                let mut names = event.paths.iter().filter_map(|path| path.file_name()?.to_str());
                event.need_rescan() || names.any(|name| !is_editor_temp_file(name))
            };
            if events.map_or(true, |events| events.iter().any(is_relevant)) {
                sender.send(()).ok();
            }
        };
        let notify_config = notify::Config::default()
            // A symbolic link could lead out of the folder, to the whole disk.
            .with_follow_symlinks(false)
            // Reloading reads the files, which must not count as a change.
            .with_event_kinds(EventKindMask::CORE);
        let config =
            Config::default().with_timeout(DEBOUNCE_TIME).with_notify_config(notify_config);
        let mut debouncer: Debouncer<RecommendedWatcher, _> =
            new_debouncer_opt(config, on_events, NoCache)?;
        for folder in folders.into_iter().filter_map(|folder| folder.canonicalize().ok()) {
            debouncer.watch(folder, RecursiveMode::Recursive)?;
        }
        Ok(Self { changes, debouncer })
    }

    /// Returns whether any file has changed since the last call.
    #[cfg(feature = "client")]
    pub fn has_changed(&self) -> bool {
        self.changes.try_iter().count() > 0
    }
}

/// Collects changes while the first load runs, but does not reload yet.
pub struct PendingReloader(FolderWatcher);

/// Reloads a game's content whenever its files change.
pub struct ContentReloader {
    loads: Receiver<Loaded>,
    _debouncer: Debouncer<RecommendedWatcher, NoCache>,
}

impl ContentReloader {
    /// Returns `None` for a game that is not on disk.
    pub fn watch(files: &Files) -> Result<Option<PendingReloader>, String> {
        let Some(folder) = files.folder() else { return Ok(None) };
        let folders = ["data", "assets"].into_iter().filter_map(|name| files.on_disk(name));
        let watcher = FolderWatcher::new(folders)
            .map_err(|error| format!("cannot watch `{}` for changes: {error}", folder.display()))?;
        Ok(Some(PendingReloader(watcher)))
    }

    /// Returns the oldest finished load that has not been returned yet.
    pub fn poll(&self) -> Option<Loaded> {
        self.loads.try_recv().ok()
    }
}

impl PendingReloader {
    /// Starts the thread that reloads.
    pub fn start_reloading(self, mut reloads: Reloads) -> ContentReloader {
        let Self(FolderWatcher { changes, debouncer }) = self;
        let loads = spawn_loader(changes, move || reloads.load());
        ContentReloader { loads, _debouncer: debouncer }
    }
}

/// What each load of a running game passes on to the next.
pub struct Reloads {
    pub files: Files,
    names: Names,
    pub cache: AssetCache,
}

impl Reloads {
    pub fn of(files: &Files) -> Self {
        Self { files: files.clone(), names: Names::default(), cache: AssetCache::default() }
    }

    pub fn load(&mut self) -> Loaded {
        // The cache is moved out, so that a panic cannot leave it half updated for the next load.
        let mut cache = std::mem::take(&mut self.cache);
        let load = Content::load(&self.files, self.names.clone(), &mut cache);
        // From now on, a file that is damaged or half written must not replace one that works.
        cache.verifies = true;
        self.cache = cache;
        if let Some(content) = &load.content {
            self.names.clone_from(&content.names);
        }
        load
    }
}

/// Calls `load` on a new thread after each burst of changes, until `changes` is closed.
fn spawn_loader(
    changes: Receiver<()>,
    mut load: impl FnMut() -> Loaded + Send + 'static,
) -> Receiver<Loaded> {
    let (sender, loads) = channel();
    std::thread::spawn(move || {
        while changes.recv().is_ok() {
            changes.try_iter().count();
            let result = catch_unwind(AssertUnwindSafe(&mut load));
            if sender.send(result.unwrap_or_else(|panic| failed_load(&*panic))).is_err() {
                break;
            }
        }
    });
    loads
}

fn failed_load(panic: &(dyn std::any::Any + Send)) -> Loaded {
    let reason = super::panic_message(panic);
    let message = format!(
        "loading failed with an internal error ({reason}); `quillon check` writes a report of it, \
         and undoing the last change may avoid it"
    );
    Loaded { content: None, problems: vec![Problem::error("data", message)] }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_a_problem_and_the_next_change_loads_again() {
        let ((changed, changes), mut count) = (channel(), 0);
        let loads = spawn_loader(changes, move || {
            count += 1;
            assert!(count > 1, "load {count} broke");
            Loaded { content: None, problems: Vec::new() }
        });
        let [first, second] = [(); 2].map(|()| {
            changed.send(()).unwrap();
            loads.recv().unwrap().problems
        });
        assert!(first[0].is_error() && first[0].message.contains("load 1 broke"), "{first:?}");
        assert_eq!(second, []);
    }
}
