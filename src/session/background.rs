//! Navigation work that runs beside a fight in a window, and never changes it.

use std::cell::OnceCell;
use std::sync::{Arc, OnceLock, Weak};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::content::{Content, Id, Level};
use crate::sim::Sim;

const MAX_THREADS: usize = 2;

/// Runs one job at a time on threads of its own, since the simulation needs the global pool.
/// Starting another job cancels the last, and so does dropping the worker.
pub struct Worker<T> {
    pool: OnceCell<Option<ThreadPool>>,
    result: Arc<OnceLock<T>>,
}

/// Tells a job whether its result is still wanted.
pub type IsWanted<'a> = &'a (dyn Fn() -> bool + Sync);

impl<T> Default for Worker<T> {
    fn default() -> Self {
        Self { pool: OnceCell::new(), result: Arc::default() }
    }
}

impl<T: Send + Sync + 'static> Worker<T> {
    /// If no thread can be started, the job runs at once on this one.
    pub fn start(&mut self, job: impl FnOnce(IsWanted) -> T + Send + 'static) {
        self.result = Arc::default();
        let result = Arc::downgrade(&self.result);
        let Some(pool) = self.pool.get_or_init(new_pool) else {
            self.result.get_or_init(|| job(&|| true));
            return;
        };
        pool.spawn(move || {
            let is_wanted = || result.strong_count() > 0;
            let value = is_wanted().then(|| job(&is_wanted));
            if let Some((result, value)) = result.upgrade().zip(value) {
                result.get_or_init(|| value);
            }
        });
    }

    /// The last job's result, once it has finished.
    pub fn result(&self) -> Option<&T> {
        self.result.get()
    }
}

fn new_pool() -> Option<ThreadPool> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let builder = ThreadPoolBuilder::new().num_threads((cores / 4).clamp(1, MAX_THREADS));
    // The panic hook has already reported a panic. With no handler, it would also end the game.
    builder.thread_name(|_| "navigation".into()).panic_handler(drop).build().ok()
}

/// Changes when another level is played, or the game's files are loaded again.
#[derive(Clone)]
pub struct LevelStamp(Weak<Content>, Id<Level>);

impl LevelStamp {
    pub fn of(sim: &Sim) -> Self {
        Self(Arc::downgrade(sim.content()), sim.setup().level)
    }
}

impl PartialEq for LevelStamp {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0) && self.1 == other.1
    }
}

/// Also changes when a mover is opened or shut, and when it comes to rest.
#[derive(Clone, PartialEq)]
pub struct LayoutStamp {
    level: LevelStamp,
    is_shut: Vec<bool>,
    /// A mover that is under way has a part for each of its stops.
    parts: usize,
}

impl LayoutStamp {
    pub fn of(sim: &Sim) -> Self {
        let is_shut = sim.progress().movers.iter().map(|state| state.is_shut).collect();
        Self { level: LevelStamp::of(sim), is_shut, parts: sim.layout().parts.len() }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn a_job_is_cancelled_by_the_next_and_by_a_drop() {
        let (mut worker, (sender, events)) = (Worker::default(), channel());
        let start = |worker: &mut Worker<()>| {
            let sender = sender.clone();
            worker.start(move |is_wanted| {
                sender.send("started").unwrap();
                while is_wanted() {
                    std::thread::yield_now();
                }
                sender.send("stopped").unwrap();
            });
        };
        let next = || events.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
        start(&mut worker);
        assert_eq!(next(), "started");
        start(&mut worker);
        assert_ne!(next(), next());
        assert!(worker.result().is_none());
        drop(worker);
        assert_eq!(next(), "stopped");
    }
}
