//! Loads a game again whenever its files change, off the thread that plays it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use notify_debouncer_full::notify::{self, EventKindMask, RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{Config, DebounceEventResult, Debouncer, NoCache, new_debouncer_opt};

use super::files::is_editor_dropping;
use super::{AssetCache, Content, Files, Loaded, Names, Problem};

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
            let counts = |event: &notify_debouncer_full::DebouncedEvent| {
                let mut names = event.paths.iter().filter_map(|path| path.file_name()?.to_str());
                event.need_rescan() || names.any(|name| !is_editor_dropping(name))
            };
            if events.map_or(true, |events| events.iter().any(counts)) {
                changed.send(()).ok();
            }
        };
        // A link may lead out of the game, to the whole disk.
        let inside = notify::Config::default().with_follow_symlinks(false);
        // Loading reads the files, and that must not count as a change.
        let writes = inside.with_event_kinds(EventKindMask::CORE);
        let config = Config::default().with_timeout(QUIET).with_notify_config(writes);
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
        let loads = load_on_each(changes, move || {
            // Taken, so that a panic leaves nothing half made for the next load.
            let mut own = std::mem::take(&mut cache);
            let load = Content::load(&files, names.clone(), &mut own);
            cache = own;
            if let Some(content) = &load.content {
                names.clone_from(&content.names);
            }
            load
        });
        Watcher { loads, _debouncer: debouncer }
    }
}

fn load_on_each(
    changes: Receiver<()>,
    mut load: impl FnMut() -> Loaded + Send + 'static,
) -> Receiver<Loaded> {
    let (loaded, loads) = channel();
    std::thread::spawn(move || {
        while changes.recv().is_ok() {
            changes.try_iter().count();
            let outcome = catch_unwind(AssertUnwindSafe(&mut load));
            if loaded.send(outcome.unwrap_or_else(|panic| failed_load(&*panic))).is_err() {
                break;
            }
        }
    });
    loads
}

fn failed_load(panic: &(dyn std::any::Any + Send)) -> Loaded {
    let reason = super::panic_message(panic);
    let message = format!(
        "loading met a fault in the program ({reason}); `quillon check` writes a report of it, \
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
        let loads = load_on_each(changes, move || {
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
