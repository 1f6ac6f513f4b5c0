//! Runs the `quillon` program on one level.

use std::error::Error;
use std::io::{BufRead, BufReader, read_to_string};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use wait4::Wait4;

pub struct Run {
    summary: Value,
    /// Peak memory use.
    pub megabytes: f64,
    /// The time from start to exit.
    pub seconds: f64,
}

impl Run {
    /// `arguments` are those of `quillon sim`. A run that fails or ends early is an error.
    pub fn of(program: &str, arguments: &str, ticks: u32) -> Result<Self, Box<dyn Error>> {
        let (start, mut command) = (Instant::now(), Command::new(program));
        command.args(["sim", "--json", "--ticks", &ticks.to_string()]);
        command.args(arguments.split_whitespace()).stdout(Stdio::piped());
        let mut child = command.spawn().map_err(|error| format!("{program}: {error}"))?;
        let text = read_to_string(child.stdout.take().ok_or("no output")?)?;
        let (end, seconds) = (child.wait4()?, start.elapsed().as_secs_f64());
        let summary: Value = serde_json::from_str(&text).unwrap_or_default();
        if !end.status.success() || summary["ticks"] != ticks {
            return Err(format!("`sim {arguments}` did not run {ticks} ticks: {text}").into());
        }
        Ok(Self { summary, megabytes: end.rusage.maxrss as f64 / 1e6, seconds })
    }

    /// A guest in a real match on loopback, whose other seven players are the host's bots.
    pub fn of_guest(program: &str, level: &str, ticks: u32) -> Result<Self, Box<dyn Error>> {
        let options = format!("host --json --listen 127.0.0.1:0 --players 8 --bot --ticks {ticks}");
        let mut command = Command::new(program);
        command.args(options.split(' ')).args(["--level", level]);
        let mut host = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
        let mut lines = BufReader::new(host.stderr.take().ok_or("no output")?).lines();
        let invite = lines.by_ref().map_while(Result::ok).find(|it| it.starts_with("127.0.0.1:"));
        let run = Self::of(program, &format!("--bot --join {}", invite.unwrap_or_default()), ticks);
        host.kill()?;
        host.wait()?;
        run
    }

    /// The number at a JSON pointer in the summary, or NaN if it is missing.
    pub fn number(&self, pointer: &str) -> f64 {
        self.summary.pointer(pointer).and_then(Value::as_f64).unwrap_or(f64::NAN)
    }

    /// The median tick.
    pub fn tick(&self) -> f64 {
        self.number("/tick_ms/p50")
    }

    pub fn slow_tick(&self) -> f64 {
        self.number("/tick_ms/p99")
    }

    /// The sum of some systems' medians.
    pub fn time(&self, systems: [&str; 2]) -> f64 {
        systems.iter().map(|system| self.number(&format!("/system_ms/{system}"))).sum()
    }

    /// The sum of some systems' 99th percentiles.
    pub fn slow_time(&self, systems: [&str; 2]) -> f64 {
        systems.iter().map(|system| self.number(&format!("/system_p99_ms/{system}"))).sum()
    }

    pub fn each_tick(&self, pointer: &str) -> f64 {
        self.number(pointer) / self.number("/ticks")
    }
}
