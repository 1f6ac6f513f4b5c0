//! The thread on which connections run, so that they stay alive however long a frame takes.

use std::thread::JoinHandle;

use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;
use web_transport_quinn::quinn::Endpoint;

use super::CLOSE_TIMEOUT;

/// Dropping it waits briefly for its connections to deliver their last messages.
pub struct NetworkThread {
    pub handle: Handle,
    stop: Option<oneshot::Sender<()>>,
    endpoints: std::sync::mpsc::Sender<Endpoint>,
    thread: Option<JoinHandle<()>>,
}

impl NetworkThread {
    pub fn start() -> Result<Self, String> {
        let failure = |error| format!("cannot start the network: {error}");
        let runtime = Builder::new_current_thread().enable_all().build().map_err(failure)?;
        let (handle, (stop, stopped)) = (runtime.handle().clone(), oneshot::channel::<()>());
        let (endpoints, open) = std::sync::mpsc::channel::<Endpoint>();
        let run = move || {
            runtime.block_on(async {
                stopped.await.ok();
                while let Ok(endpoint) = open.try_recv() {
                    tokio::time::timeout(CLOSE_TIMEOUT, endpoint.wait_idle()).await.ok();
                }
            });
            // A lookup of a host's name cannot be cancelled.
            runtime.shutdown_background();
        };
        let thread = std::thread::Builder::new().name("network".into()).spawn(run);
        Ok(Self { handle, stop: Some(stop), endpoints, thread: Some(thread.map_err(failure)?) })
    }

    /// Where to send each endpoint that the thread should wait for when it stops.
    pub fn endpoints(&self) -> std::sync::mpsc::Sender<Endpoint> {
        self.endpoints.clone()
    }
}

impl Drop for NetworkThread {
    fn drop(&mut self) {
        self.stop = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}
