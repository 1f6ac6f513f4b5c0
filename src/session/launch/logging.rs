//! The log, which holds only Quillon's own messages.

use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::fmt::MakeWriter;
use tracing_subscriber::prelude::*;

pub fn start_logging(writer: impl for<'a> MakeWriter<'a> + Send + Sync + 'static) {
    let filter = Targets::new().with_target("quillon", LevelFilter::INFO);
    let format =
        tracing_subscriber::fmt::layer().without_time().with_target(false).with_writer(writer);
    tracing_subscriber::registry().with(format).with(filter).try_init().ok();
}
