//! Times Quillon beside Bevy and parry, and prints a table. `scripts/bench` builds and runs it.

mod bevy_crowd;
mod ours;
mod parry_volley;

use std::error::Error;
use std::process::{Command, ExitCode};
use std::time::Instant;

use Bound::{AtLeast, AtMost};
use ours::Run;

/// The same allocator as Quillon's, so that it does not affect the ratios.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The benchmarks are interleaved, so that a busy spell on the machine slows both sides of a ratio.
const ROUNDS: usize = 9;

struct Round {
    bevy: f64,
    parry: f64,
    crowd: Run,
    volley: Run,
    horde: Run,
    horde_with_rules: Run,
    small_volley: Run,
    small_horde: Run,
    posed_volley: Run,
    rollback: Run,
    guest: Run,
    /// The demo, loaded and stepped once.
    start: Run,
}

#[derive(Clone, Copy)]
enum Bound {
    AtLeast(f64),
    AtMost(f64),
}

/// A name, how to measure it, the required value and the target value.
type Row = (&'static str, fn(&Round) -> f64, Option<Bound>, Option<Bound>);

#[rustfmt::skip]
const ROWS: [Row; 29] = [
    ("Bevy's crowd, ms", |r| r.bevy, None, None),
    ("`stress_crowd` poses, ms", |r| r.crowd.number("/system_ms/pose"), None, None),
    ("Its poses a tick", |r| r.crowd.number("/mean/poses"), Some(AtLeast(1000.0)), None),
    ("Times as fast as Bevy", |r| r.bevy / r.crowd.number("/system_ms/pose"), Some(AtLeast(12.0)), Some(AtLeast(20.0))),
    ("parry's volley, ms", |r| r.parry, None, None),
    ("`stress_volley` sweeps, ms", |r| r.volley.sweeps(), None, None),
    ("Its projectiles in flight", |r| r.volley.number("/mean/projectiles"), Some(AtLeast(100_000.0)), None),
    ("Its hits a tick", |r| r.volley.each_tick("/events/hit"), Some(AtLeast(5000.0)), None),
    ("Times as fast as parry", |r| r.parry / r.volley.sweeps(), Some(AtLeast(10.0)), Some(AtLeast(15.0))),
    ("The same with posed targets, ms", |r| r.posed_volley.sweeps(), None, None),
    ("Its hits a tick", |r| r.posed_volley.each_tick("/events/hit"), None, None),
    ("`stress_horde` whole tick, ms", |r| r.horde.tick(), None, None),
    ("As a share of Bevy's crowd", |r| r.horde.tick() / r.bevy, Some(AtMost(1.0)), Some(AtMost(0.5))),
    ("Its p99 over its p50", |r| r.horde.number("/tick_ms/p99") / r.horde.tick(), None, Some(AtMost(2.0))),
    ("Its fighters, with the dead", |r| r.horde.number("/mean/actors"), Some(AtLeast(10_000.0)), None),
    ("Of them, mid-attack", |r| r.horde.number("/mean/attacking"), Some(AtLeast(1000.0)), None),
    ("Its blade hits a tick", |r| r.horde.number("/mean/blade_hits"), Some(AtLeast(30.0)), None),
    ("Its projectiles in flight", |r| r.horde.number("/mean/projectiles"), Some(AtLeast(10_000.0)), None),
    ("Its deaths a tick", |r| r.horde.each_tick("/events/death"), None, None),
    ("Its peak memory, MB", |r| r.horde.megabytes, Some(AtMost(500.0)), None),
    ("With a status and a rule each: time", |r| r.horde_with_rules.tick() / r.horde.tick(), Some(AtMost(1.15)), None),
    ("Ten times the fighters: time", |r| r.horde.tick() / r.small_horde.tick(), Some(AtMost(12.0)), None),
    ("Ten times the projectiles: time", |r| r.volley.tick() / r.small_volley.tick(), Some(AtMost(12.0)), None),
    ("`stress_rollback` of 8 ticks, ms", |r| r.rollback.number("/system_ms/rollback"), None, None),
    ("As a share of Bevy's crowd", |r| r.rollback.number("/system_ms/rollback") / r.bevy, Some(AtMost(0.25)), Some(AtMost(0.1))),
    ("Its fighters", |r| r.rollback.number("/mean/actors"), Some(AtLeast(108.0)), None),
    ("What a guest receives, kbit/s", |r| r.guest.each_tick("/net/bytes_received") * 60.0 * 8.0 / 1e3, Some(AtMost(100.0)), None),
    ("Loading the demo, MB", |r| r.start.megabytes, None, None),
    ("Loading the demo, s", |r| r.start.seconds, Some(AtMost(1.0)), None),
];

impl Round {
    fn measure(quillon: &str) -> Result<Self, Box<dyn Error>> {
        let run = |arguments, ticks| Run::of(quillon, arguments, ticks);
        Ok(Self {
            crowd: run("--level stress_crowd --scene", 300)?,
            bevy: peer("bevy")?,
            horde: run("--level stress_horde", 1200)?,
            horde_with_rules: run("--level stress_horde_rules", 1200)?,
            small_horde: run("--level stress_horde_tenth", 1200)?,
            parry: peer("parry")?,
            volley: run("--level stress_volley", 120)?,
            small_volley: run("--level stress_volley_tenth", 1200)?,
            posed_volley: run("--level stress_volley_posed", 60)?,
            rollback: run("--level stress_rollback --players 8 --bot --rollback 8", 900)?,
            guest: Run::of_guest(quillon, "stress_rollback", 900)?,
            start: run("", 1)?,
        })
    }
}

impl Bound {
    fn holds(self, value: f64) -> bool {
        match self {
            AtLeast(min) => value >= min,
            AtMost(max) => value <= max,
        }
    }

    fn judge(self, value: f64) -> String {
        let suffix = if self.holds(value) { "" } else { ": missed" };
        match self {
            AtLeast(min) => format!("{min} or more{suffix}"),
            AtMost(max) => format!("{max} or less{suffix}"),
        }
    }
}

/// Runs a peer in its own process, as Quillon is run, so that no idle threads are left behind.
fn peer(name: &str) -> Result<f64, Box<dyn Error>> {
    let output = Command::new(std::env::current_exe()?).args(["--peer", name]).output()?;
    let failure = |_| format!("{name}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8_lossy(&output.stdout).trim().parse().map_err(failure)?)
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn median_milliseconds(ticks: usize, mut step: impl FnMut(usize)) -> f64 {
    median((0..ticks).map(|tick| {
        let start = Instant::now();
        step(tick);
        start.elapsed().as_secs_f64() * 1e3
    }))
}

fn compare(quillon: &str) -> Result<bool, Box<dyn Error>> {
    let measure = |round| {
        eprintln!("round {round} of {ROUNDS}");
        Round::measure(quillon)
    };
    let rounds: Vec<Round> = (1..=ROUNDS).map(measure).collect::<Result<_, _>>()?;
    println!(
        "| {:<34} | {:>8} | {:<22} | {:<19} |\n|---|--:|---|---|",
        "", "Median", "Must", "Aim"
    );
    let mut all_hold = true;
    for (name, measure, must, aim) in ROWS {
        if rounds.iter().map(measure).any(f64::is_nan) {
            return Err(format!("a run gave no figure for: {name}").into());
        }
        let value = median(rounds.iter().map(measure));
        all_hold &= must.is_none_or(|must| must.holds(value));
        let [must, aim] =
            [must, aim].map(|bound| bound.map(|bound| bound.judge(value)).unwrap_or_default());
        let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
        println!("| {name:<34} | {value:>8.decimals$} | {must:<22} | {aim:<19} |");
    }
    Ok(all_hold)
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--peer", "bevy"] => println!("{}", bevy_crowd::run()),
        ["--peer", "parry"] => println!("{}", parry_volley::run()),
        [quillon] => {
            return Ok(if compare(quillon)? { ExitCode::SUCCESS } else { ExitCode::FAILURE });
        }
        _ => return Err("usage: peers PATH_OF_QUILLON".into()),
    }
    Ok(ExitCode::SUCCESS)
}
