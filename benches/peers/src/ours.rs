//! Runs the `quillon` program on one level.

use std::error::Error;
use std::io::read_to_string;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use wait4::Wait4;

pub struct Run {
    summary: Value,
    /// At its peak.
    pub megabytes: f64,
    /// From its start to its exit.
    pub seconds: f64,
}

impl Run {
    /// `arguments` are those of `quillon sim`.
    pub fn of(program: &str, arguments: &str) -> Result<Self, Box<dyn Error>> {
        let (start, mut command) = (Instant::now(), Command::new(program));
        command.args(["sim", "--json"]).args(arguments.split(' ')).stdout(Stdio::piped());
        let mut child = command.spawn().map_err(|error| format!("{program}: {error}"))?;
        let text = read_to_string(child.stdout.take().ok_or("no output")?)?;
        let megabytes = child.wait4()?.rusage.maxrss as f64 / 1e6;
        let summary =
            serde_json::from_str(&text).map_err(|_| format!("`sim {arguments}` failed"))?;
        Ok(Self { summary, megabytes, seconds: start.elapsed().as_secs_f64() })
    }

    /// A figure that is missing meets no target.
    pub fn number(&self, pointer: &str) -> f64 {
        self.summary.pointer(pointer).and_then(Value::as_f64).unwrap_or(f64::NAN)
    }

    pub fn tick(&self) -> f64 {
        self.number("/tick_ms/p50")
    }

    pub fn sweeps(&self) -> f64 {
        self.number("/system_ms/grid") + self.number("/system_ms/projectiles")
    }

    pub fn each_tick(&self, pointer: &str) -> f64 {
        self.number(pointer) / self.number("/ticks")
    }
}
