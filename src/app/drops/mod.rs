//! Imports the files and folders that are dropped on the window, one at a time, on another thread.

mod panel;
mod receipt;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::thread::JoinHandle;

use crate::content::{Files, panic_message};
use crate::import::naming::free_name;
use crate::import::{AssetKind, ImportReport, ImportRequest, Trial, import};
use receipt::Receipt;

const NO_FOLDER: &str = "The built-in demo has no folder to import into. Make a game with \
    `quillon new DIR`, run it there, and drop the file again.";
/// Loading a model recurses, so the thread gets as much stack as the main one has.
const STACK_BYTES: usize = 8 << 20;

#[derive(Default)]
pub struct DroppedFiles {
    /// Whether a file is being dragged over the window.
    pub is_hovering: bool,
    /// The fight that the user has asked to try.
    pub wanted_trial: Option<Trial>,
    waiting: VecDeque<Job>,
    running: Option<(PathBuf, JoinHandle<Outcome>)>,
    /// The oldest is first.
    finished: Vec<Finished>,
}

struct Job {
    path: PathBuf,
    /// Without one, it is guessed.
    kind: Option<AssetKind>,
}

type Outcome = Result<(ImportReport, Receipt), String>;

struct Finished {
    path: PathBuf,
    outcome: Outcome,
    /// Why its files could not be removed.
    refusal: Option<String>,
}

impl DroppedFiles {
    pub fn add(&mut self, path: PathBuf) {
        self.waiting.push_back(Job { path, kind: None });
    }

    pub fn is_open(&self) -> bool {
        self.is_busy() || !self.finished.is_empty()
    }

    fn is_busy(&self) -> bool {
        self.running.is_some() || !self.waiting.is_empty()
    }

    /// Collects an import that has ended, and starts the next.
    pub fn poll(&mut self, game: &Files) {
        if let Some((path, thread)) = self.running.take_if(|(_, thread)| thread.is_finished()) {
            let outcome = thread.join().unwrap_or_else(|panic| {
                Err(format!(
                    "the import failed with an internal error ({})",
                    panic_message(&*panic)
                ))
            });
            self.finish(path, outcome);
        }
        if self.running.is_none()
            && let Some(job) = self.waiting.pop_front()
        {
            let (path, game) = (job.path.clone(), game.clone());
            let thread = std::thread::Builder::new().name("import".into()).stack_size(STACK_BYTES);
            match thread.spawn(move || job.run(&game)) {
                Ok(thread) => self.running = Some((path, thread)),
                Err(error) => self.finish(path, Err(format!("the import cannot start: {error}"))),
            }
        }
    }

    fn finish(&mut self, path: PathBuf, outcome: Outcome) {
        self.finished.push(Finished { path, outcome, refusal: None });
    }

    /// Removes what an import wrote. With a `kind`, its file is then imported again as that.
    fn take_back(&mut self, index: usize, kind: Option<AssetKind>) {
        let entry = &mut self.finished[index];
        entry.refusal = entry.outcome.as_ref().ok().and_then(|(_, files)| files.remove_all().err());
        if entry.refusal.is_none() {
            let Finished { path, .. } = self.finished.remove(index);
            self.waiting.extend(kind.is_some().then_some(Job { path, kind }));
        }
    }
}

impl Drop for DroppedFiles {
    /// Closing the window must not leave half of an import in the game.
    fn drop(&mut self) {
        if let Some((_, thread)) = self.running.take() {
            thread.join().ok();
        }
    }
}

impl Job {
    fn run(self, game: &Files) -> Outcome {
        let folder = game.folder().ok_or(NO_FOLDER)?;
        let request = ImportRequest {
            name: free_name(game, &self.path),
            file: self.path,
            kind: self.kind,
            guesses_pieces: true,
            ..ImportRequest::default()
        };
        let report = import(folder, &request)?;
        let receipt = Receipt::of(folder, &report.written);
        Ok((report, receipt))
    }
}
